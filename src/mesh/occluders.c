// Casts rays through bounding volume hierarchies, against the outlines of rock and the triangles of
// scenery.
#include "mesh/occluders.h"

// How far rock that meets the canvas's sides or bottom is taken to go on, in metres.
#define BEYOND_CANVAS 16.0

// Rock is on its right.
typedef struct gw_rock_edge {
    gw_vec2 from, to;
} rock_edge;

typedef struct gw_occluding_triangle {
    gw_xyz corners[3];
} occluding_triangle;

// Outwards from each of those borders that a point of the level lies on.
static gw_vec2 outwards(const gw_level *level, gw_vec2 point)
{
    gw_bounds canvas = level->bounds;
    return (gw_vec2){(point.x == canvas.max.x) - (point.x == canvas.min.x),
                     -(point.y == canvas.max.y)};
}

static void add_ring(gw_arena *arena, gw_occluders *occluders, const gw_level *level, gw_ring ring)
{
    double scale = 1 / level->pixels_per_meter;
    for (int i = 0; i < ring.count; i++) {
        gw_vec2 a = ring.points[i];
        gw_vec2 b = ring.points[gw_after(i, ring.count)];
        gw_vec2 from = {a.x * scale, -a.y * scale};
        gw_vec2 to = {b.x * scale, -b.y * scale};
        gw_vec2 out_a = outwards(level, a);
        gw_vec2 out_b = outwards(level, b);
        if (out_a.x * out_b.x > 0 || out_a.y * out_b.y > 0) {
            gw_vec2 far_from = gw_mul_add(from, BEYOND_CANVAS, out_a);
            gw_vec2 far_to = gw_mul_add(to, BEYOND_CANVAS, out_b);
            GW_PUSH(arena, occluders->edges, (rock_edge){from, far_from});
            GW_PUSH(arena, occluders->edges, (rock_edge){far_to, to});
            from = far_from;
            to = far_to;
        }
        GW_PUSH(arena, occluders->edges, (rock_edge){from, to});
    }
}

static void gather_rock(gw_arena *arena, gw_occluders *occluders, const gw_level *level)
{
    for (int b = 0; b < level->body_count; b++) {
        const gw_body *body = level->bodies[b];
        for (int r = 0; body->type == GW_BODY_STATIC && !body->sensor && r < body->region_count;
             r++) {
            for (int i = 0; i < body->regions[r].ring_count; i++) {
                add_ring(arena, occluders, level, body->regions[r].rings[i]);
            }
        }
    }
    gw_bounds *boxes = GW_ALLOC(arena, gw_bounds, occluders->edges.count);
    for (int i = 0; i < occluders->edges.count; i++) {
        rock_edge edge = occluders->edges.items[i];
        boxes[i] = gw_bounds_include((gw_bounds){edge.from, edge.from}, edge.to);
    }
    occluders->edge_tree = gw_make_bvh(arena, boxes, occluders->edges.count);
    occluders->extent = occluders->edge_tree.nodes[1];
}

static void gather_scenery(gw_arena *arena, gw_occluders *occluders, const gw_mesh_builder *builder)
{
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
            GW_PUSH(arena, occluders->triangles, face);
            GW_PUSH(arena, boxes, box);
        }
    }
    occluders->triangle_tree = gw_make_bvh(arena, boxes.items, boxes.count);
}

gw_occluders gw_gather_occluders(gw_arena *arena, const gw_mesh_builder *builder,
                                 const gw_level *level)
{
    gw_occluders occluders = {0};
    gather_rock(arena, &occluders, level);
    gather_scenery(arena, &occluders, builder);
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
    gw_bounds box = gw_bounds_include((gw_bounds){from, from}, gw_add(from, way));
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

// 1 where the ray enters rock at the edge, -1 where it leaves, else 0. `part` is how far along.
static int crossing(const ray *walk, rock_edge edge, double *part)
{
    double from_side = gw_cross(walk->way, gw_sub(edge.from, walk->from));
    double to_side = gw_cross(walk->way, gw_sub(edge.to, walk->from));
    *part = 0;
    if ((from_side > 0) == (to_side > 0)) {
        return 0;
    }
    *part =
        gw_cross(gw_sub(edge.from, walk->from), gw_sub(edge.to, edge.from)) / (to_side - from_side);
    if (*part < 0 || *part > 1) {
        return 0;
    }
    return to_side > 0 ? 1 : -1;
}

int gw_rock_at(const gw_occluders *occluders, gw_vec2 point)
{
    gw_vec2 up = {0, gw_most(occluders->extent.max.y - point.y, 0) + 1};
    ray walk = cast(&occluders->edge_tree, point, up);
    int rock = 0;
    for (int edge; (edge = next_on_ray(&walk)) != GW_NONE;) {
        double part;
        rock -= crossing(&walk, occluders->edges.items[edge], &part);
    }
    return rock;
}

// Each crossing changes the count for all the rest of the way, so they need no sorting.
double gw_rock_along(const gw_occluders *occluders, gw_vec2 from, int rock, gw_vec2 way)
{
    ray walk = cast(&occluders->edge_tree, from, way);
    double sum = rock;
    for (int edge; (edge = next_on_ray(&walk)) != GW_NONE;) {
        double part;
        int change = crossing(&walk, occluders->edges.items[edge], &part);
        sum += change * (1 - part);
    }
    return gw_clamp(sum, 0, 1);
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
    ray walk = cast(&occluders->triangle_tree, gw_xy(from), gw_xy(way));
    for (int face; (face = next_on_ray(&walk)) != GW_NONE;) {
        if (hits(&occluders->triangles.items[face], from, way)) {
            return true;
        }
    }
    return false;
}
