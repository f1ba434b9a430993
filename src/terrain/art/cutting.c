// Only a triangle that the area's border crosses goes through the overlay, and each goes alone,
// since a mesh's triangles may overlap. Two that share an edge meet the border at the same point of
// it, so a cut leaves no T-junction and no crack.
#include "terrain/art/cutting.h"

#include "geometry/decompose/triangulate.h"
#include "geometry/overlay/overlay.h"
#include "terrain/edit/brush.h"

// The first two are also the materials that the overlay paints.
typedef enum side {
    OUTSIDE,
    INSIDE,
    CROSSED,
    FLAT,
} side;

typedef struct segment {
    gw_point a, b;
} segment;

typedef struct cutter {
    gw_arena *arena, *scratch;
    gw_grid grid;
    const gw_art_mesh *mesh;
    GW_ARRAY(gw_ring) rings; // the area's, simplified beyond the mesh
    GW_ARRAY(segment) edges; // of those
    gw_growing_mesh *results[2];
    int *copies[2]; // where each of the mesh's vertices is in each result, or GW_NONE
} cutter;

static void take_border(cutter *c, gw_regions area)
{
    gw_bounds reach = gw_bounds_grow(gw_bounds_of_art(c->mesh), 2 * c->grid.step);
    for (int k = 0; k < area.count; k++) {
        const gw_region *region = &area.items[k];
        for (int r = 0; r < region->ring_count; r++) {
            gw_ring ring = region->rings[r];
            if (!gw_bounds_overlap(reach, gw_bounds_of_points(ring.points, ring.count))) {
                continue;
            }
            ring = gw_outline_near(c->scratch, ring, reach);
            GW_PUSH(c->scratch, c->rings, ring);
            for (int i = 0; i < ring.count; i++) {
                GW_PUSH(c->scratch, c->edges,
                        (segment){gw_snap(c->grid, ring.points[i]),
                                  gw_snap(c->grid, ring.points[gw_after(i, ring.count)])});
            }
        }
    }
}

// Whether the edge enters the anticlockwise triangle: none of their four lines separates them.
static bool crosses(segment edge, const gw_point corners[3])
{
    int left = 0;
    int right = 0;
    for (int i = 0; i < 3; i++) {
        int64_t turn = gw_orient(edge.a, edge.b, corners[i]);
        left += turn > 0;
        right += turn < 0;
    }
    for (int i = 0; i < 3 && left > 0 && right > 0; i++) {
        gw_point next = corners[(i + 1) % 3];
        if (gw_orient(corners[i], next, edge.a) <= 0 && gw_orient(corners[i], next, edge.b) <= 0) {
            return false;
        }
    }
    return left > 0 && right > 0;
}

static side side_of_triangle(const cutter *c, int index)
{
    gw_point corners[3];
    gw_vec2 centroid = {0, 0};
    for (int i = 0; i < 3; i++) {
        gw_art_vertex vertex = c->mesh->vertices[c->mesh->triangles[3 * index + i]];
        corners[i] = gw_snap(c->grid, gw_position_of(vertex));
        centroid = gw_mul_add(centroid, 1.0 / 3, gw_as_vector(corners[i]));
    }
    int64_t turn = gw_orient(corners[0], corners[1], corners[2]);
    if (turn == 0) {
        return FLAT;
    }
    gw_point anticlockwise[] = {corners[0], corners[turn > 0 ? 1 : 2], corners[turn > 0 ? 2 : 1]};
    bool is_inside = false;
    for (int e = 0; e < c->edges.count; e++) {
        const segment *edge = &c->edges.items[e];
        if (crosses(*edge, anticlockwise)) {
            return CROSSED;
        }
        gw_vec2 a = gw_as_vector(edge->a);
        gw_vec2 b = gw_as_vector(edge->b);
        if ((a.y <= centroid.y) != (b.y <= centroid.y)) {
            is_inside ^= (gw_cross(gw_sub(b, a), gw_sub(centroid, a)) > 0) == (a.y < b.y);
        }
    }
    return is_inside ? INSIDE : OUTSIDE;
}

static void copy_triangle(cutter *c, int index, side to)
{
    gw_growing_mesh *result = c->results[to];
    for (int i = 0; result && i < 3; i++) {
        int vertex = c->mesh->triangles[3 * index + i];
        if (c->copies[to][vertex] == GW_NONE) {
            c->copies[to][vertex] = result->vertices.count;
            GW_PUSH(c->arena, result->vertices, c->mesh->vertices[vertex]);
        }
        GW_PUSH(c->arena, result->triangles, c->copies[to][vertex]);
    }
}

static gw_area split_triangle(const cutter *c, gw_arena *work, const gw_art_vertex corners[3])
{
    gw_vec2 points[] = {gw_position_of(corners[0]), gw_position_of(corners[1]),
                        gw_position_of(corners[2])};
    gw_bounds reach = gw_bounds_grow(gw_bounds_of_points(points, 3), 2 * c->grid.step);
    gw_overlay_input overlay = {.arena = work, .grid = c->grid};
    gw_overlay_add_shape(&overlay, GW_FILL_NONZERO, GW_MASK_ONLY, GW_NONE);
    for (int i = 0; i < c->rings.count; i++) {
        gw_ring ring = gw_outline_near(work, c->rings.items[i], reach);
        gw_overlay_add_ring(&overlay, ring.points, ring.count);
    }
    int mask = gw_overlay_add_mask(&overlay, 0, GW_NONE);
    gw_overlay_add_shape(&overlay, GW_FILL_NONZERO, OUTSIDE, GW_NONE);
    gw_overlay_add_ring(&overlay, points, 3);
    gw_overlay_add_shape(&overlay, GW_FILL_NONZERO, INSIDE, mask);
    gw_overlay_add_ring(&overlay, points, 3);
    return gw_resolve_overlay(work, &overlay);
}

static void cut_triangle(cutter *c, int index)
{
    gw_arena *work = gw_arena_open(c->scratch);
    gw_art_vertex corners[3];
    gw_get_art_triangle(c->mesh, index, corners);
    gw_area parts = split_triangle(c, work, corners);
    for (int f = 0; f < parts.faces.count; f++) {
        const gw_face *face = &parts.faces.items[f];
        gw_growing_mesh *result = c->results[face->material];
        if (!result) {
            continue;
        }
        gw_triangulation cells = gw_triangulate_face(work, &parts, face);
        for (int i = 0; i < 3 * cells.triangle_count; i++) {
            GW_PUSH(c->arena, result->triangles, result->vertices.count + cells.origin[i]);
        }
        for (int i = 0; i < gw_face_points(&parts, face).count; i++) {
            GW_PUSH(c->arena, result->vertices,
                    gw_art_vertex_at(corners, gw_unsnap(c->grid, cells.points[i])));
        }
    }
    gw_arena_close(work);
}

bool gw_cut_art_mesh(gw_arena *arena, gw_grid grid, const gw_art_mesh *mesh, gw_regions area,
                     gw_growing_mesh *outside, gw_growing_mesh *inside)
{
    cutter c = {arena, gw_arena_open(arena), grid, mesh, .results = {outside, inside}};
    take_border(&c, area);
    side *sides = GW_ALLOC(c.scratch, side, mesh->triangle_count);
    bool is_hit = false;
    for (int t = 0; c.edges.count > 0 && t < mesh->triangle_count; t++) {
        sides[t] = side_of_triangle(&c, t);
        is_hit = is_hit || sides[t] == INSIDE || sides[t] == CROSSED;
    }
    if (is_hit && (outside || inside)) {
        c.copies[OUTSIDE] = gw_filled_ints(c.scratch, mesh->vertex_count, GW_NONE);
        c.copies[INSIDE] = gw_filled_ints(c.scratch, mesh->vertex_count, GW_NONE);
        for (int t = 0; t < mesh->triangle_count; t++) {
            if (sides[t] == CROSSED) {
                cut_triangle(&c, t);
            } else if (sides[t] != FLAT) {
                copy_triangle(&c, t, sides[t]);
            }
        }
    }
    gw_arena_close(c.scratch);
    return is_hit;
}
