// Makes the tiles of occluders, and holds the public calls that change and copy them.
#include "navigation/sight/occluders.h"

#include "geometry/raster/trace.h"
#include "terrain/bodies/body_set.h"
#include "terrain/chunks/ground.h"
#include "terrain/chunks/lines.h"
#include "terrain/pixels/pixels.h"
#include "terrain/query/surface.h"

#include <string.h>

#define LEAST_TILE_METERS 2.0

void gw_init_occluder_options(gw_occluder_options *options, size_t size)
{
    gw_occluder_options defaults = {0};
    gw_give_options(options, size, &defaults, sizeof defaults);
}

static bool is_opaque(const gw_live_tiles *tiles, int material)
{
    return gw_is_opaque(((const gw_occluders *)tiles)->opacity, tiles->terrain->materials.items,
                        material);
}

static void add_opaque_pixels(gw_arena *arena, gw_region_array *regions, const gw_live_tiles *tiles,
                              gw_bounds box)
{
    const gw_terrain *terrain = tiles->terrain;
    const gw_material_map *map = gw_surface_pixels(terrain);
    gw_crop crop = gw_pixels_under(map, box);
    if (crop.width <= 0 || crop.height <= 0) {
        return;
    }
    uint8_t opaque[UINT8_MAX + 1] = {0};
    for (int i = 0; i < gw_min(terrain->materials.count, UINT8_MAX); i++) {
        opaque[i + 1] = is_opaque(tiles, i);
    }
    uint8_t *values = gw_alloc(arena, (size_t)crop.width, (size_t)crop.height);
    uint8_t *value = values;
    for (int y = crop.y; y < crop.y + crop.height; y++) {
        for (int x = crop.x; x < crop.x + crop.width; x++) {
            *value++ = opaque[gw_map_byte(map, x, y)];
        }
    }
    gw_transform placing = gw_scaling(map->pixel_size, map->pixel_size);
    placing.origin = gw_mul_add(map->origin, map->pixel_size, (gw_vec2){crop.x, crop.y});
    gw_cells cells = {values, crop.width, crop.height, (const int[]){GW_EMPTY, 0}};
    gw_area area = gw_trace_cells(arena, cells, placing, terrain->grid, 0);
    const gw_region *traced = gw_area_regions(arena, &area, terrain->grid);
    for (int i = 0; i < area.faces.count; i++) {
        GW_PUSH(arena, *regions, traced[i]);
    }
}

void gw_add_opaque_ground(gw_arena *arena, gw_region_array *regions, const gw_occluders *occluders,
                          gw_bounds box)
{
    const gw_terrain *terrain = occluders->tiles.terrain;
    if (gw_surface_pixels(terrain)) {
        add_opaque_pixels(arena, regions, &occluders->tiles, box);
        return;
    }
    gw_cell_range range = gw_cells_in_use(&terrain->ids, gw_chunk_size(terrain), box);
    GW_EACH_CELL (cell, range) {
        const gw_chunk *chunk = gw_chunk_at(terrain, cell);
        for (int i = 0; chunk && i < chunk->view.region_count; i++) {
            if (is_opaque(&occluders->tiles, chunk->view.regions[i].material)) {
                GW_PUSH(arena, *regions, chunk->view.regions[i]);
            }
        }
    }
}

static void visit_region(const gw_region *region, const gw_facet_search *search)
{
    for (const gw_ring *ring = region->rings; ring < region->rings + region->ring_count; ring++) {
        for (int i = 0; i < ring->count; i++) {
            gw_facet facet = {ring->points[i], ring->points[gw_after(i, ring->count)],
                              region->material, GW_FACET_SOLID};
            search->visit(search->context, &facet);
        }
    }
}

static void visit_line(const gw_live_tiles *tiles, const gw_chain *line,
                       const gw_facet_search *search)
{
    for (int i = 0; i < line->count - !line->loop; i++) {
        gw_facet facet = {line->points[i], line->points[gw_after(i, line->count)],
                          line->materials[i], GW_FACET_LINE};
        if (is_opaque(tiles, facet.material)) {
            search->visit(search->context, &facet);
        }
    }
}

static void visit_body(const gw_live_tiles *tiles, const gw_body *body,
                       const gw_facet_search *search)
{
    for (int i = 0; i < body->region_count; i++) {
        if (is_opaque(tiles, body->regions[i].material)) {
            visit_region(&body->regions[i], search);
        }
    }
    for (int i = 0; i < body->chain_count; i++) {
        if (gw_is_line(body, &body->chains[i])) {
            visit_line(tiles, &body->chains[i], search);
        }
    }
}

typedef struct tile_draft {
    gw_arena *arena;
    gw_bounds square;
    GW_ARRAY(gw_occluding_edge) edges;
} tile_draft;

static void add_edge(void *context, const gw_facet *facet)
{
    tile_draft *draft = context;
    if (gw_segment_meets_box(facet->a, facet->b, draft->square)) {
        GW_PUSH(draft->arena, draft->edges,
                (gw_occluding_edge){facet->a, facet->b, facet->kind == GW_FACET_LINE});
    }
}

static void visit_ground_lines(const gw_live_tiles *tiles, const gw_facet_search *search)
{
    const gw_terrain *terrain = tiles->terrain;
    gw_bounds box = gw_bounds_grow(search->within, GW_WELD_METERS * terrain->pixels_per_meter);
    gw_cell_range range = gw_cells_in_use(&terrain->ids, gw_chunk_size(terrain), box);
    GW_EACH_CELL (cell, range) {
        const gw_chunk *chunk = gw_chunk_at(terrain, cell);
        for (int i = 0; chunk && i < chunk->line_count; i++) {
            visit_line(tiles, &chunk->lines[i], search);
        }
    }
}

static void *make_tile(gw_arena *arena, const gw_live_tiles *tiles, const gw_tile_order *order)
{
    // An edge between grid points has a rational slope, and these fractions are far from simple.
    gw_vec2 probe = gw_mul_add(order->square.min, tiles->size,
                               (gw_vec2){0.3819660112501051, 0.7071067811865476});
    int depth = 0;
    tile_draft draft = {.arena = arena, .square = order->square};
    gw_facet_search search = {order->square, add_edge, &draft};
    gw_region_array ground = {0};
    gw_add_opaque_ground(arena, &ground, (const gw_occluders *)tiles,
                         gw_bounds_grow(order->square, -tiles->size * 0x1p-20));
    for (int i = 0; i < ground.count; i++) {
        visit_region(&ground.items[i], &search);
        depth += gw_region_holds(&ground.items[i], probe);
    }
    visit_ground_lines(tiles, &search);
    for (int i = 0; i < order->facets.count; i++) {
        add_edge(&draft, &order->facets.items[i].facet);
    }
    for (int i = 0; i < order->regions.count; i++) {
        const gw_region *region = order->regions.items[i].region;
        depth += is_opaque(tiles, region->material) && gw_region_holds(region, probe);
    }
    if (draft.edges.count == 0 && depth == 0) {
        return NULL;
    }
    gw_occluder_tile *tile =
        gw_heap_alloc(arena, sizeof *tile + (size_t)draft.edges.count * sizeof *tile->edges);
    *tile = (gw_occluder_tile){probe, depth, draft.edges.count};
    for (int i = 0; i < draft.edges.count; i++) {
        tile->edges[i] = draft.edges.items[i];
    }
    return tile;
}

static bool counts_by_default(const gw_live_tiles *tiles, const gw_body *body)
{
    (void)tiles;
    return gw_occludes_by_default(body);
}

static const gw_tile_kind occluder_tiles = {counts_by_default, visit_body, make_tile, NULL};

static gw_opacity copy_opacity(gw_arena *arena, const gw_occluder_options *options)
{
    int count = options->transparent_count;
    bool is_whole = count == 0 || (count > 0 && options->transparent);
    for (int i = 0; is_whole && i < count; i++) {
        is_whole = options->transparent[i] != NULL;
    }
    if (!is_whole) {
        gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE,
                "a transparent material's name is missing; give as many as transparent_count says");
    }
    const char **names = GW_ALLOC(arena, const char *, count);
    for (int i = 0; i < count; i++) {
        names[i] =
            GW_COPY(arena, char, options->transparent[i], strlen(options->transparent[i]) + 1);
    }
    return (gw_opacity){names, count};
}

typedef struct make_call {
    const gw_level *level;
    const gw_terrain *terrain;
    gw_occluder_options options;
    gw_occluders *result;
} make_call;

static void make_occluders(gw_arena *arena, void *context)
{
    make_call *call = context;
    gw_occluders *occluders = gw_alloc_result(arena, sizeof *occluders);
    occluders->opacity = copy_opacity(arena, &call->options);
    gw_live_tiles *tiles = &occluders->tiles;
    gw_begin_live_tiles(arena, tiles, &occluder_tiles, call->level, call->terrain);
    tiles->size =
        gw_most(gw_chunk_size(tiles->terrain),
                gw_power_of_two_within(LEAST_TILE_METERS * tiles->terrain->pixels_per_meter));
    gw_make_all_tiles(arena, tiles);
    call->result = gw_publish_result(occluders);
}

static gw_occluders *make(make_call call, const gw_occluder_options *options, gw_error *error)
{
    call.options = gw_default_occluder_options();
    if (gw_take_options(&call.options, options, error)) {
        gw_run(call.options.host, error, make_occluders, &call);
    }
    return call.result;
}

gw_occluders *gw_make_occluders(const gw_level *level, const gw_occluder_options *options,
                                gw_error *error)
{
    return make((make_call){.level = level}, options, error);
}

gw_occluders *gw_make_terrain_occluders(const gw_terrain *terrain,
                                        const gw_occluder_options *options, gw_error *error)
{
    return make((make_call){.terrain = terrain}, options, error);
}

bool gw_update_occluders(gw_occluders *occluders, const gw_edit_report *report, gw_error *error)
{
    return gw_follow_report(&occluders->tiles, report, error);
}

bool gw_set_occluder(gw_occluders *occluders, int body, bool occludes, gw_error *error)
{
    return gw_choose_body(&occluders->tiles, body, occludes, error);
}

typedef struct copy_call {
    const gw_occluders *occluders;
    gw_bounds within;
    gw_polylines *result;
} copy_call;

static void copy_outlines(gw_arena *arena, void *context)
{
    copy_call *call = context;
    const gw_terrain *terrain = call->occluders->tiles.terrain;
    gw_arena *scratch = gw_arena_open(arena);
    gw_outliner outliner = {call->occluders->opacity, terrain->materials.items, call->within,
                            .lines.arena = scratch};
    gw_add_opaque_ground(scratch, &outliner.regions, call->occluders,
                         gw_bounds_grow(call->within, 1));
    gw_chain_array lines = {0};
    gw_join_lines(scratch, &lines, terrain);
    for (int i = 0; i < lines.count; i++) {
        gw_outline_line(&outliner, &lines.items[i]);
    }
    for (int i = 1; i < terrain->bodies->body_count; i++) {
        const gw_body *body = gw_counted_body(&call->occluders->tiles, i);
        if (body) {
            gw_outline_body(&outliner, body);
        }
    }
    gw_polylines outlines = gw_finish_outlines(arena, &outliner, terrain->grid);
    gw_arena_close(scratch);
    call->result = gw_publish(arena, &outlines, sizeof outlines);
}

gw_polylines *gw_copy_occluder_outlines(const gw_occluders *occluders, const gw_bounds *within,
                                        gw_error *error)
{
    copy_call call = {occluders, within ? *within : GW_EVERYWHERE, NULL};
    gw_run(&occluders->tiles.host, error, copy_outlines, &call);
    return call.result;
}
