// Derives a chunk's data from its polygons: the connected components, by union-find over shared
// edges; the intervals where they lie against the square's sides; and the triangles and convex
// pieces.
#include "terrain/chunks/ground.h"

#include "base/sets.h"
#include "base/sort.h"
#include "geometry/decompose/triangulate.h"
#include "geometry/overlay/overlay.h"

bool gw_same_ground(const gw_area *a, const gw_area *b)
{
    if (a->points.count != b->points.count || a->faces.count != b->faces.count) {
        return false;
    }
    return a->faces.count == 0 ||
           (memcmp(a->points.items, b->points.items, (size_t)a->points.count * sizeof(gw_point)) ==
                0 &&
            memcmp(a->faces.items, b->faces.items, (size_t)a->faces.count * sizeof(gw_face)) == 0);
}

// Numbers the components in the order of their first faces, and returns their count.
static int label_components(gw_arena *arena, const gw_area *area, int *component_of_face)
{
    int *sets = gw_make_sets(arena, area->faces.count);
    bool has_seams = false;
    for (int e = 0; e < area->across.count; e++) {
        has_seams = has_seams || area->across.items[e] != GW_EMPTY;
    }
    if (has_seams) {
        const int *twins = gw_twin_edges(arena, area);
        int *face_of = GW_ALLOC(arena, int, area->points.count);
        for (int f = 0; f < area->faces.count; f++) {
            gw_span points = gw_face_points(area, &area->faces.items[f]);
            for (int e = points.first; e < points.first + points.count; e++) {
                face_of[e] = f;
                if (twins[e] != GW_NONE && twins[e] < e) {
                    gw_join_sets(sets, f, face_of[twins[e]]);
                }
            }
        }
    }
    int count = 0;
    for (int f = 0; f < area->faces.count; f++) {
        int leader = gw_set_of(sets, f);
        component_of_face[f] = leader == f ? count++ : component_of_face[leader];
    }
    return count;
}

// Lists the edges that lie along the square's sides, in order. Each is also marked as having solid
// beyond it, so that convex pieces are never cut short there and leave no crack between chunks.
static void find_border_intervals(gw_arena *arena, gw_chunk *chunk, gw_grid_box square)
{
    gw_area *area = &chunk->area;
    GW_ARRAY(gw_border_interval) found = {0};
    GW_ARRAY(gw_keyed) order = {0};
    memset(chunk->first_interval, 0, sizeof chunk->first_interval);
    for (int f = 0; f < area->faces.count; f++) {
        const gw_face *face = &area->faces.items[f];
        gw_span outer = area->rings.items[face->rings.first];
        const gw_point *points = area->points.items + outer.first;
        for (int i = 0; i < outer.count; i++) {
            int side = gw_side_along(square, points[i], points[gw_after(i, outer.count)]);
            if (side == GW_NONE) {
                continue;
            }
            int32_t from = gw_position_along(side, points[i]);
            int32_t to = gw_position_along(side, points[gw_after(i, outer.count)]);
            uint64_t key = (uint64_t)side << 32 | (uint64_t)(gw_min(from, to) + GW_GRID_LIMIT);
            GW_PUSH(arena, order, (gw_keyed){key, found.count});
            GW_PUSH(arena, found,
                    (gw_border_interval){gw_min(from, to), gw_max(from, to),
                                         chunk->component_of_face[f]});
            area->across.items[outer.first + i] = face->material;
            for (int later = side + 1; later <= GW_SIDE_COUNT; later++) {
                chunk->first_interval[later]++;
            }
        }
    }
    gw_sort_keyed(arena, order.items, order.count);
    gw_border_interval *sorted = GW_ALLOC(arena, gw_border_interval, found.count);
    for (int i = 0; i < found.count; i++) {
        sorted[i] = found.items[order.items[i].index];
    }
    chunk->intervals = sorted;
}

// A component's `inside` is the centre of its largest triangle.
static gw_component *measure_components(gw_arena *arena, const gw_terrain *terrain,
                                        const gw_chunk *chunk)
{
    gw_component *components = GW_ALLOC(arena, gw_component, chunk->component_count);
    double *largest = GW_ZEROED(arena, double, chunk->component_count);
    for (int i = 0; i < chunk->component_count; i++) {
        components[i] = (gw_component){.bounds = GW_NO_BOUNDS};
    }
    for (int f = 0; f < chunk->view.region_count; f++) {
        const gw_region *region = &chunk->view.regions[f];
        const gw_vec2 *points = region->rings[0].points;
        int index = chunk->component_of_face[f];
        gw_component *component = &components[index];
        component->indestructible |= terrain->materials.items[region->material]->indestructible;
        component->bounds =
            gw_bounds_union(component->bounds, gw_bounds_of_points(points, region->rings[0].count));
        for (const int *t = region->triangles; t < region->triangles + 3 * region->triangle_count;
             t += 3) {
            gw_vec2 u = gw_sub(points[t[1]], points[t[0]]);
            gw_vec2 v = gw_sub(points[t[2]], points[t[0]]);
            double area = gw_cross(u, v) / 2;
            component->area += area;
            if (area > largest[index]) {
                largest[index] = area;
                component->inside = gw_mul_add(points[t[0]], 1.0 / 3, gw_add(u, v));
            }
        }
    }
    return components;
}

static void add_triangles(gw_arena *arena, gw_region *regions, const gw_area *area)
{
    for (int f = 0; f < area->faces.count; f++) {
        gw_triangulation mesh = gw_triangulate_face(arena, area, &area->faces.items[f]);
        regions[f].triangles = mesh.origin;
        regions[f].triangle_count = mesh.triangle_count;
    }
}

void gw_set_ground(gw_transaction *transaction, gw_cell cell, gw_area area)
{
    const gw_chunk *present = gw_current_chunk(transaction, cell);
    if (present ? gw_same_ground(&present->area, &area) : area.faces.count == 0) {
        return;
    }
    gw_arena *arena = transaction->arena;
    const gw_terrain *terrain = transaction->terrain;
    gw_staged_chunk *staged = gw_stage_chunk(transaction, cell);
    gw_chunk *chunk = &staged->chunk;
    staged->solid_changed = true;
    chunk->area = area;
    int *component_of_face = GW_ALLOC(arena, int, area.faces.count);
    chunk->component_count = label_components(arena, &area, component_of_face);
    chunk->component_of_face = component_of_face;
    find_border_intervals(arena, chunk, gw_square_of(terrain, cell));

    gw_region *regions = gw_area_regions(arena, &area, terrain->grid);
    gw_piece_array pieces = {0};
    if (terrain->without_colliders) {
        add_triangles(arena, regions, &area);
    } else {
        pieces = gw_area_pieces(arena, &area, terrain->grid, terrain->pixels_per_meter, regions);
    }
    chunk->view.regions = regions;
    chunk->view.region_count = area.faces.count;
    chunk->view.pieces = pieces.items;
    chunk->view.piece_count = pieces.count;
    chunk->components = measure_components(arena, terrain, chunk);
}

void gw_remove_components(gw_transaction *transaction, gw_cell cell, const bool *is_removed)
{
    const gw_chunk *chunk = gw_current_chunk(transaction, cell);
    gw_overlay_input overlay = {.arena = gw_arena_open(transaction->arena),
                                .grid = transaction->terrain->grid};
    for (int f = 0; f < chunk->area.faces.count; f++) {
        if (!is_removed[chunk->component_of_face[f]]) {
            gw_overlay_add_face(&overlay, &chunk->area, f, chunk->area.faces.items[f].material,
                                GW_NONE);
        }
    }
    for (int i = 0; i < chunk->component_count; i++) {
        if (is_removed[i]) {
            GW_PUSH(transaction->arena, transaction->removed, chunk->components[i].bounds);
        }
    }
    gw_set_ground(transaction, cell, gw_resolve_overlay(transaction->arena, &overlay));
    gw_arena_close(overlay.arena);
}

bool gw_region_holds(const gw_region *region, gw_vec2 point)
{
    bool inside = false;
    for (const gw_ring *ring = region->rings; ring < region->rings + region->ring_count; ring++) {
        for (int i = 0; i < ring->count; i++) {
            gw_vec2 a = ring->points[i];
            gw_vec2 b = ring->points[gw_after(i, ring->count)];
            if ((a.y <= point.y) != (b.y <= point.y)) {
                double side = gw_cross(gw_sub(b, a), gw_sub(point, a));
                inside ^= a.y < b.y ? side <= 0 : side >= 0;
            }
        }
    }
    return inside;
}

int gw_component_at(const gw_chunk *chunk, gw_vec2 point)
{
    for (int f = 0; chunk && f < chunk->view.region_count; f++) {
        if (gw_region_holds(&chunk->view.regions[f], point)) {
            return chunk->component_of_face[f];
        }
    }
    return GW_NONE;
}
