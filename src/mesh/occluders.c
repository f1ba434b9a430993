// Casts rays against the triangles of scenery, through a BVH of their boxes as seen from the front.
#include "mesh/occluders.h"

typedef struct gw_occluding_triangle {
    gw_xyz corners[3];
} occluding_triangle;

gw_occluders gw_gather_occluders(gw_arena *arena, const gw_mesh_builder *builder)
{
    gw_occluders occluders = {0};
    GW_ARRAY(gw_bounds) boxes = {0};
    for (int i = 0; i < builder->triangles.count; i++) {
        const gw_builder_triangle *triangle = &builder->triangles.items[i];
        if (builder->nodes.items[triangle->node].type == GW_NODE_SCENERY) {
            occluding_triangle face;
            gw_bounds box = GW_NO_BOUNDS;
            for (int k = 0; k < 3; k++) {
                int point = builder->vertices.items[triangle->vertices[k]].point;
                face.corners[k] = gw_widen(builder->points.items[point]);
                box = gw_bounds_include(box, gw_xy(face.corners[k]));
            }
            GW_PUSH(arena, occluders.triangles, face);
            GW_PUSH(arena, boxes, box);
        }
    }
    occluders.tree = gw_make_bvh(arena, boxes.items, boxes.count);
    return occluders;
}

// A walk over the boxes that a segment may touch.
typedef struct ray {
    const gw_bvh *tree;
    gw_vec2 from, way;
    gw_bounds box;
    int stack[32], height;
} ray;

static ray cast(const gw_bvh *tree, gw_vec2 from, gw_vec2 way)
{
    gw_bounds box = gw_bounds_of_segment(from, gw_add(from, way));
    return (ray){tree, from, way, box, {1}, 1};
}

static bool passes_through(const ray *walk, gw_bounds box)
{
    if (!gw_bounds_overlap(box, walk->box)) {
        return false;
    }
    gw_vec2 half = gw_mul(gw_sub(box.max, box.min), 0.5);
    double off_line = gw_cross(walk->way, gw_sub(gw_add(box.min, half), walk->from));
    return fabs(off_line) <= fabs(walk->way.x) * half.y + fabs(walk->way.y) * half.x + 1e-9;
}

static int next_on_ray(ray *walk)
{
    const gw_bvh *tree = walk->tree;
    while (walk->height > 0) {
        int node = walk->stack[--walk->height];
        for (; passes_through(walk, tree->nodes[node]); node *= 2) {
            if (node >= tree->leaf_count) {
                return tree->boxes[node - tree->leaf_count];
            }
            walk->stack[walk->height++] = 2 * node + 1;
        }
    }
    return GW_NONE;
}

// Moller and Trumbore's test, from either side.
static bool hits(const occluding_triangle *face, gw_xyz from, gw_xyz way)
{
    gw_xyz first = gw_sub3(face->corners[1], face->corners[0]);
    gw_xyz second = gw_sub3(face->corners[2], face->corners[0]);
    gw_xyz across = gw_cross3(way, second);
    double volume = gw_dot3(first, across);
    if (volume == 0) {
        return false;
    }
    gw_xyz offset = gw_mul3(gw_sub3(from, face->corners[0]), 1 / volume);
    gw_xyz upright = gw_cross3(offset, first);
    double u = gw_dot3(offset, across);
    double v = gw_dot3(way, upright);
    double part = gw_dot3(second, upright);
    return u >= 0 && v >= 0 && u + v <= 1 && part > 0 && part < 1;
}

bool gw_scenery_blocks(const gw_occluders *occluders, gw_xyz from, gw_xyz way)
{
    if (occluders->triangles.count == 0) {
        return false;
    }
    ray walk = cast(&occluders->tree, gw_xy(from), gw_xy(way));
    for (int face; (face = next_on_ray(&walk)) != GW_NONE;) {
        if (hits(&occluders->triangles.items[face], from, way)) {
            return true;
        }
    }
    return false;
}

bool gw_scenery_is_near(const gw_occluders *occluders, gw_vec2 point, double distance)
{
    gw_bvh_search search = {.tree = &occluders->tree,
                            .within = gw_bounds_grow((gw_bounds){point, point}, distance)};
    return occluders->triangles.count > 0 && gw_next_box(&search) != GW_NONE;
}
