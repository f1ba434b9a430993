// Each face of the free space is triangulated, and diagonals are then removed while both their ends
// stay convex, as in Hertel and Mehlhorn, "Fast triangulation of simple polygons" (1983). The
// longest go first, which leaves short edges between the polygons.
//
// Before that, an edge along a side gains the vertices that the tile beyond has there. So both have
// the same edges wherever they meet.
#include "navigation/mesh/tile.h"

#include "base/sort.h"
#include "geometry/decompose/triangulate.h"

#include <assert.h>

// The polygons so far. An edge's `across` is not set yet, and its `twin` counts from the first
// edge.
typedef struct partition {
    gw_arena *arena;
    const gw_tile_draft *draft;
    gw_grid grid;
    GW_ARRAY(gw_navmesh_edge) edges;
    gw_int_array owners; // for each edge, its polygon
    GW_ARRAY(gw_navmesh_polygon) polygons;
    GW_ARRAY(gw_keyed) seams; // of edges, by side and then position
} partition;

static uint64_t key_on_side(int side, int32_t position)
{
    return (uint64_t)side << 32 | (uint32_t)(position + GW_GRID_LIMIT);
}

void gw_find_stops(gw_arena *arena, gw_tile_draft *draft)
{
    gw_grid_box box = draft->box;
    GW_ARRAY(gw_keyed) found = {0};
    gw_arena *scratch = gw_arena_open(arena);
    for (int i = 0; i < draft->space.points.count; i++) {
        gw_point p = draft->space.points.items[i];
        if (p.x == box.low.x || p.x == box.high.x) {
            int side = p.x == box.low.x ? GW_LOW_X : GW_HIGH_X;
            GW_PUSH(scratch, found, (gw_keyed){key_on_side(side, p.y), p.y});
        }
        if (p.y == box.low.y || p.y == box.high.y) {
            int side = p.y == box.low.y ? GW_LOW_Y : GW_HIGH_Y;
            GW_PUSH(scratch, found, (gw_keyed){key_on_side(side, p.x), p.x});
        }
    }
    gw_sort_keyed(scratch, found.items, found.count);
    int32_t *stops = GW_ALLOC(arena, int32_t, found.count);
    for (int side = 0, i = 0; side < GW_SIDE_COUNT; side++) {
        int count = 0;
        for (; i < found.count && (int)(found.items[i].key >> 32) == side; i++) {
            if (count == 0 || stops[count - 1] != found.items[i].index) {
                stops[count++] = found.items[i].index;
            }
        }
        draft->stops[side] = (gw_stops){stops, count};
        stops += count;
    }
    gw_arena_close(scratch);
}

// Adds the start of an edge, and the stops that it passes if it runs along a side.
static void add_split_edge(gw_arena *arena, gw_point_array *points, const gw_tile_draft *draft,
                           gw_point a, gw_point b)
{
    GW_PUSH(arena, *points, a);
    int side = gw_side_along(draft->box, a, b);
    if (side == GW_NONE) {
        return;
    }
    gw_stops stops = draft->beyond[side];
    int32_t from = gw_position_along(side, a);
    int32_t to = gw_position_along(side, b);
    for (int i = 0; i < stops.count; i++) {
        int32_t at = stops.items[from < to ? i : stops.count - 1 - i];
        if (gw_min(from, to) < at && at < gw_max(from, to)) {
            GW_PUSH(arena, *points, side < GW_LOW_Y ? (gw_point){a.x, at} : (gw_point){at, a.y});
        }
    }
}

static gw_area split_at_stops(gw_arena *arena, const gw_tile_draft *draft)
{
    const gw_area *space = &draft->space;
    gw_area split = {.faces = space->faces};
    GW_RESERVE(arena, split.rings, space->rings.count);
    GW_RESERVE(arena, split.points, space->points.count + 8);
    for (int r = 0; r < space->rings.count; r++) {
        gw_span ring = space->rings.items[r];
        const gw_point *p = space->points.items + ring.first;
        int first = split.points.count;
        for (int i = 0; i < ring.count; i++) {
            add_split_edge(arena, &split.points, draft, p[i], p[gw_after(i, ring.count)]);
        }
        GW_PUSH(arena, split.rings, (gw_span){first, split.points.count - first});
    }
    return split;
}

static gw_point start_of(const gw_triangulation *mesh, int half_edge)
{
    return mesh->points[mesh->origin[half_edge]];
}

// For each half-edge, the next one round its polygon; or GW_NONE if it has been removed.
static int *merge_triangles(gw_arena *arena, const gw_triangulation *mesh)
{
    int count = 3 * mesh->triangle_count;
    int *next = GW_ALLOC(arena, int, count);
    int *previous = GW_ALLOC(arena, int, count);
    gw_keyed *diagonals = GW_ALLOC(arena, gw_keyed, count / 2);
    int diagonal_count = 0;
    for (int h = 0; h < count; h++) {
        next[h] = gw_next_half_edge(h);
        previous[h] = gw_previous_half_edge(h);
        if (mesh->twin[h] > h) {
            int64_t square = gw_square_distance(start_of(mesh, h), start_of(mesh, next[h]));
            diagonals[diagonal_count++] = (gw_keyed){(uint64_t)square, h};
        }
    }
    gw_sort_keyed(arena, diagonals, diagonal_count);
    for (int i = diagonal_count - 1; i >= 0; i--) {
        int sides[2] = {diagonals[i].index, mesh->twin[diagonals[i].index]};
        bool stays_convex = true;
        for (int s = 0; s < 2 && stays_convex; s++) {
            stays_convex = gw_orient(start_of(mesh, previous[sides[s]]), start_of(mesh, sides[s]),
                                     start_of(mesh, next[next[sides[!s]]])) >= 0;
        }
        if (stays_convex) {
            for (int s = 0; s < 2; s++) {
                next[previous[sides[s]]] = next[sides[!s]];
                previous[next[sides[!s]]] = previous[sides[s]];
            }
            next[sides[0]] = next[sides[1]] = GW_NONE;
        }
    }
    return next;
}

static void add_edge(partition *p, gw_navmesh_polygon *polygon, gw_point a, gw_point b)
{
    int side = gw_side_along(p->draft->box, a, b);
    if (side != GW_NONE) {
        uint64_t key =
            key_on_side(side, gw_min(gw_position_along(side, a), gw_position_along(side, b)));
        GW_PUSH(p->arena, p->seams, (gw_keyed){key, p->edges.count});
    }
    gw_vec2 from = gw_unsnap(p->grid, a);
    GW_PUSH(p->arena, p->edges, (gw_navmesh_edge){.from = from, .twin = GW_NONE});
    GW_PUSH(p->arena, p->owners, p->polygons.count);
    polygon->bounds = gw_bounds_include(polygon->bounds, from);
    polygon->count++;
}

static void add_face(partition *p, const gw_area *space, int face)
{
    gw_arena *scratch = gw_arena_open(p->arena);
    gw_triangulation mesh = gw_triangulate_face(scratch, space, &space->faces.items[face]);
    const int *next = merge_triangles(scratch, &mesh);
    int count = 3 * mesh.triangle_count;
    int *edge_of = gw_filled_ints(scratch, count, GW_NONE);
    for (int first = 0; first < count; first++) {
        if (next[first] == GW_NONE || edge_of[first] != GW_NONE) {
            continue;
        }
        gw_navmesh_polygon polygon = {
            .tile = p->draft->index, .component = face, .bounds = GW_NO_BOUNDS};
        for (int h = first; edge_of[h] == GW_NONE; h = next[h]) {
            edge_of[h] = p->edges.count;
            add_edge(p, &polygon, start_of(&mesh, h), start_of(&mesh, next[h]));
        }
        GW_PUSH(p->arena, p->polygons, polygon);
    }
    for (int h = 0; h < count; h++) {
        if (next[h] != GW_NONE && mesh.twin[h] >= 0) {
            assert(0 <= edge_of[h] && edge_of[h] < p->edges.count);
            p->edges.items[edge_of[h]].twin = edge_of[mesh.twin[h]];
        }
    }
    gw_arena_close(scratch);
}

// Copies the polygons and their edges into the tile, and links those within it.
static void lay_out_polygons(gw_navmesh_tile *tile, gw_navmesh_edge *edges, const partition *p)
{
    for (int i = 0, first = 0; i < p->polygons.count; first += tile->polygons[i++].count) {
        tile->polygons[i] = p->polygons.items[i];
        tile->polygons[i].edges = edges + first;
    }
    for (int e = 0; e < p->edges.count; e++) {
        edges[e] = p->edges.items[e];
        if (edges[e].twin != GW_NONE) {
            edges[e].across = &tile->polygons[p->owners.items[edges[e].twin]];
            edges[e].twin -= (int)(edges[e].across->edges - edges);
        }
    }
}

static gw_navmesh_tile *pack_tile(const partition *p)
{
    const gw_tile_draft *draft = p->draft;
    int stop_count = 0;
    for (int side = 0; side < GW_SIDE_COUNT; side++) {
        stop_count += draft->stops[side].count;
    }
    gw_navmesh_tile *tile = gw_heap_alloc(
        p->arena, sizeof *tile + (size_t)p->polygons.count * sizeof(gw_navmesh_polygon) +
                      (size_t)p->edges.count * sizeof(gw_navmesh_edge) +
                      (size_t)p->seams.count * sizeof(gw_seam_edge) +
                      (size_t)stop_count * sizeof(int32_t));
    gw_navmesh_polygon *polygons = (gw_navmesh_polygon *)(tile + 1);
    gw_navmesh_edge *edges = (gw_navmesh_edge *)(polygons + p->polygons.count);
    gw_seam_edge *seams = (gw_seam_edge *)(edges + p->edges.count);
    int32_t *stops = (int32_t *)(seams + p->seams.count);
    *tile = (gw_navmesh_tile){.polygons = polygons,
                              .polygon_count = p->polygons.count,
                              .component_count = draft->space.faces.count,
                              .seams = seams,
                              .stops = stops,
                              .hash = draft->hash};
    lay_out_polygons(tile, edges, p);
    for (int i = 0; i < p->seams.count; i++) {
        int edge = p->seams.items[i].index;
        gw_navmesh_polygon *polygon = &polygons[p->owners.items[edge]];
        seams[i] = (gw_seam_edge){polygon, edge - (int)(polygon->edges - edges)};
    }
    for (int side = 0; side < GW_SIDE_COUNT; side++) {
        gw_stops own = draft->stops[side];
        memcpy(stops + tile->first_stop[side], own.items, (size_t)own.count * sizeof *stops);
        tile->first_stop[side + 1] = tile->first_stop[side] + own.count;
        tile->first_seam[side + 1] =
            gw_find_keyed(p->seams.items, p->seams.count, (uint64_t)(side + 1) << 32);
    }
    return tile;
}

gw_navmesh_tile *gw_make_tile(gw_arena *arena, const gw_tile_draft *draft, gw_grid grid)
{
    partition p = {.arena = gw_arena_open(arena), .draft = draft, .grid = grid};
    gw_area space = split_at_stops(p.arena, draft);
    GW_RESERVE(p.arena, p.edges, 3 * space.points.count);
    GW_RESERVE(p.arena, p.owners, 3 * space.points.count);
    GW_RESERVE(p.arena, p.polygons, space.points.count);
    for (int face = 0; face < space.faces.count; face++) {
        add_face(&p, &space, face);
    }
    gw_sort_keyed(p.arena, p.seams.items, p.seams.count);
    gw_navmesh_tile *tile = pack_tile(&p);
    gw_arena_close(p.arena);
    return tile;
}
