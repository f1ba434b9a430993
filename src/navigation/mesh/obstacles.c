// A terrain's ground is read from the terrain each time. Everything else is copied, each body with
// a BVH of its edges, so that a tile costs only what lies near it.
#include "navigation/mesh/obstacles.h"

#include "navigation/bodies.h"
#include "terrain/bodies/body_set.h"
#include "terrain/pixels/pixels.h"
#include "terrain/query/outlines.h"
#include "terrain/query/surface.h"
#include "terrain/terrain.h"

#include <groundwork/query.h>

static void add_edge(gw_arena *arena, gw_segment_array *edges, gw_segment edge, bool is_line)
{
    if (!gw_same_point(edge.a, edge.b)) {
        GW_PUSH(arena, *edges, edge);
        if (is_line) {
            GW_PUSH(arena, *edges, (gw_segment){edge.b, edge.a});
        }
    }
}

static void add_body(gw_arena *arena, gw_segment_array *edges, const gw_body *body, gw_grid grid)
{
    gw_area area = gw_area_of_regions(arena, (gw_regions){body->regions, body->region_count}, grid);
    for (int r = 0; r < area.rings.count; r++) {
        gw_span ring = area.rings.items[r];
        const gw_point *p = area.points.items + ring.first;
        for (int i = 0; i < ring.count; i++) {
            if (area.across.items[ring.first + i] == GW_EMPTY) {
                add_edge(arena, edges, (gw_segment){p[i], p[gw_after(i, ring.count)]}, false);
            }
        }
    }
    for (int c = 0; c < body->chain_count; c++) {
        const gw_chain *chain = &body->chains[c];
        bool is_line = chain->two_sided || body->one_way;
        for (int i = 0; is_line && i < chain->count - !chain->loop; i++) {
            gw_segment link = {gw_snap(grid, chain->points[i]),
                               gw_snap(grid, chain->points[gw_after(i, chain->count)])};
            add_edge(arena, edges, link, true);
        }
    }
}

static gw_body_outline *outline_of_edges(gw_arena *arena, gw_segment_array edges, gw_grid grid)
{
    gw_arena *scratch = gw_arena_open(arena);
    gw_bounds *boxes = GW_ALLOC(scratch, gw_bounds, edges.count);
    for (int i = 0; i < edges.count; i++) {
        gw_vec2 a = gw_unsnap(grid, edges.items[i].a);
        boxes[i] = gw_bounds_of_segment(a, gw_unsnap(grid, edges.items[i].b));
    }
    gw_bvh tree = gw_make_bvh(scratch, boxes, edges.count);
    size_t node_bytes = 2 * (size_t)tree.leaf_count * sizeof *tree.nodes;
    size_t leaf_bytes = (size_t)tree.leaf_count * sizeof *tree.boxes;
    gw_body_outline *outline = gw_heap_alloc(arena, sizeof *outline + node_bytes + leaf_bytes +
                                                        (size_t)edges.count * sizeof(gw_segment));
    outline->tree.leaf_count = tree.leaf_count;
    outline->tree.nodes = memcpy(outline + 1, tree.nodes, node_bytes);
    outline->tree.boxes = memcpy(outline->tree.nodes + 2 * tree.leaf_count, tree.boxes, leaf_bytes);
    gw_segment *kept = (gw_segment *)(outline->tree.boxes + tree.leaf_count);
    for (int i = 0; i < edges.count; i++) {
        kept[i] = edges.items[i];
    }
    outline->edges = kept;
    gw_arena_close(scratch);
    return outline;
}

static gw_body_outline *outline_of_body(gw_arena *arena, const gw_body *body, gw_grid grid)
{
    gw_arena *scratch = gw_arena_open(arena);
    gw_segment_array edges = {0};
    add_body(scratch, &edges, body, grid);
    gw_body_outline *outline = outline_of_edges(arena, edges, grid);
    gw_arena_close(scratch);
    return outline;
}

gw_body_outline *gw_outline_of_parts(gw_arena *arena, const gw_terrain *terrain, int source)
{
    gw_arena *scratch = gw_arena_open(arena);
    gw_segment_array edges = {0};
    const gw_body_set *set = terrain->bodies;
    // Its own index, and then those that edits have added.
    for (int i = source; i < set->body_count; i = gw_max(i + 1, set->drawn->body_count)) {
        const gw_terrain_body *part = gw_get_terrain_body(terrain, i);
        if (gw_stays_with_source(part) && part->source == source) {
            add_body(scratch, &edges, part->body, terrain->grid);
        }
    }
    gw_body_outline *outline = outline_of_edges(arena, edges, terrain->grid);
    gw_arena_close(scratch);
    return outline;
}

static void release(void *resource)
{
    gw_obstacles *obstacles = resource;
    for (int i = 0; i < obstacles->body_count; i++) {
        gw_heap_free(&obstacles->allocator, obstacles->bodies[i].outline);
    }
}

static bool blocks_by_default(const gw_body *body)
{
    return (body->type == GW_BODY_STATIC && !body->sensor) || gw_is_avoided(body);
}

// One of the level and the terrain is NULL.
static gw_obstacles *make_obstacles(gw_arena *arena, const gw_level *level,
                                    const gw_terrain *terrain, gw_grid grid, int count)
{
    gw_obstacles *obstacles = GW_ALLOC(arena, gw_obstacles, 1);
    *obstacles = (gw_obstacles){.allocator = gw_host_of(arena)->allocator,
                                .grid = grid,
                                .terrain = terrain,
                                .bodies = GW_ZEROED(arena, gw_obstacle, count),
                                .body_count = count};
    gw_arena_defer(arena, release, obstacles);
    gw_arena *scratch = gw_arena_open(arena);
    gw_bounds *boxes = GW_ALLOC(scratch, gw_bounds, count);
    for (int i = 0; i < count; i++) {
        const gw_body *drawn;
        if (level) {
            drawn = level->bodies[i];
            obstacles->bodies[i].outline = outline_of_body(arena, drawn, grid);
        } else {
            drawn = i > 0 ? terrain->bodies->drawn->bodies[i]->view.body : NULL;
            obstacles->bodies[i].outline = gw_outline_of_parts(arena, terrain, i);
        }
        obstacles->bodies[i].blocks = !drawn || blocks_by_default(drawn);
        // Snapping may move the edges of a broken body a little outwards.
        boxes[i] = drawn ? gw_bounds_grow(gw_body_bounds(drawn), 64 * grid.step) : GW_NO_BOUNDS;
    }
    obstacles->tree = gw_make_bvh(arena, boxes, count);
    gw_arena_close(scratch);
    return obstacles;
}

gw_obstacles *gw_obstacles_of_level(gw_arena *arena, const gw_level *level)
{
    gw_grid grid = {level->grid, 1 / level->grid};
    return make_obstacles(arena, level, NULL, grid, level->body_count);
}

gw_obstacles *gw_obstacles_of_terrain(gw_arena *arena, const gw_terrain *terrain)
{
    return make_obstacles(arena, NULL, terrain, terrain->grid, terrain->bodies->drawn->body_count);
}

double gw_obstacle_pixel_size(const gw_obstacles *obstacles)
{
    const gw_material_map *map = obstacles->terrain ? gw_surface_pixels(obstacles->terrain) : NULL;
    return map ? map->pixel_size : 0;
}

typedef struct ground_search {
    gw_arena *arena;
    gw_grid grid;
    gw_surroundings *found;
} ground_search;

static void take_facet(void *context, const gw_facet *facet)
{
    ground_search *search = context;
    gw_point a = gw_snap(search->grid, facet->a);
    gw_point b = gw_snap(search->grid, facet->b);
    gw_grid_box box = search->found->box;
    if (gw_max(a.x, b.x) >= box.low.x && gw_min(a.x, b.x) <= box.high.x &&
        gw_max(a.y, b.y) >= box.low.y && gw_min(a.y, b.y) <= box.high.y) {
        add_edge(search->arena, &search->found->edges, (gw_segment){a, b},
                 facet->kind != GW_FACET_SOLID);
    }
}

static void add_ground(gw_arena *arena, gw_surroundings *found, const gw_terrain *terrain,
                       gw_bounds within)
{
    gw_grid grid = terrain->grid;
    gw_facet_search search = {gw_bounds_grow(within, grid.step), take_facet,
                              &(ground_search){arena, grid, found}};
    gw_vec2 probe = gw_mul(found->probe, grid.step);
    const gw_material_map *map = gw_surface_pixels(terrain);
    if (map) {
        gw_visit_pixel_facets(map, &search);
        // The sides of pixels need not lie on the grid, so keep well away from them.
        probe = (gw_vec2){(floor(probe.x / map->pixel_size) + 0.5) * map->pixel_size,
                          (floor(probe.y / map->pixel_size) + 0.5) * map->pixel_size};
        found->probe = gw_mul(probe, grid.scale);
    } else {
        gw_visit_outline_facets(terrain, &search);
    }
    found->depth += gw_material_at(terrain, probe) != GW_EMPTY;
}

static void add_outline(gw_arena *arena, gw_surroundings *found, const gw_body_outline *outline,
                        gw_bounds within, gw_grid grid)
{
    gw_bvh_search near = {&outline->tree, within, 0};
    for (int i; (i = gw_next_box(&near)) != GW_NONE;) {
        GW_PUSH(arena, found->edges, outline->edges[i]);
    }
    gw_vec2 probe = gw_mul(found->probe, grid.step);
    gw_bvh_search ray = {&outline->tree, {probe, {INFINITY, probe.y}}, 0};
    for (int i; (i = gw_next_box(&ray)) != GW_NONE;) {
        gw_segment edge = outline->edges[i];
        found->depth +=
            gw_winding_of_edge(gw_as_vector(edge.a), gw_as_vector(edge.b), found->probe);
    }
}

gw_surroundings gw_find_surroundings(gw_arena *arena, const gw_obstacles *obstacles,
                                     gw_grid_box box, gw_point near)
{
    // An edge between grid points has a rational slope, and these fractions are far from simple.
    gw_surroundings found = {.box = box,
                             .probe = {near.x + 0.3819660112501051, near.y + 0.7071067811865476}};
    gw_bounds within = {gw_unsnap(obstacles->grid, box.low), gw_unsnap(obstacles->grid, box.high)};
    if (obstacles->terrain) {
        add_ground(arena, &found, obstacles->terrain, within);
    }
    gw_bvh_search bodies = {&obstacles->tree, within, 0};
    for (int i; (i = gw_next_box(&bodies)) != GW_NONE;) {
        if (obstacles->bodies[i].blocks) {
            add_outline(arena, &found, obstacles->bodies[i].outline, within, obstacles->grid);
        }
    }
    found.hash = (uint64_t)found.depth;
    for (int i = 0; i < found.edges.count; i++) {
        gw_segment edge = found.edges.items[i];
        found.hash += gw_mix_bits(gw_sweep_key(edge.a) + gw_mix_bits(gw_sweep_key(edge.b)));
    }
    return found;
}
