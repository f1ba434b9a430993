// Gathers meshes, images, tiles and a terrain's chunks into one list, from back to front.
#include "terrain/art/draw_list.h"

#include "terrain/art/art_chunks.h"
#include "terrain/art/generated.h"
#include "terrain/art/quads.h"
#include "terrain/art/source_art.h"
#include "terrain/bodies/broken_level.h"

#define EVERYWHERE ((gw_bounds){{-0x1p40, -0x1p40}, {0x1p40, 0x1p40}})

typedef struct lister {
    gw_arena *arena;
    const gw_level *level;
    const gw_terrain *terrain;
    const gw_draw_options *options;
    gw_art_mesh_list list;
    gw_growing_meshes quads;
    int first_open; // of those: a tile that keeps within its cell may join any from here on
} lister;

static bool has_view(const lister *l)
{
    return l->options->view.max.x > l->options->view.min.x;
}

// The part of art with that parallax which the camera sees, before the art is moved.
static gw_bounds seen_at(const lister *l, gw_vec2 parallax, gw_bounds otherwise)
{
    if (!has_view(l)) {
        return otherwise;
    }
    gw_bounds view = l->options->view;
    gw_vec2 center = gw_sub(gw_lerp(view.min, view.max, 0.5), l->level->parallax_origin);
    gw_vec2 shift = {(1 - parallax.x) * center.x, (1 - parallax.y) * center.y};
    return (gw_bounds){gw_sub(view.min, shift), gw_sub(view.max, shift)};
}

static const gw_tile *shown_tile(const lister *l, const gw_tile *tile)
{
    double period = 0;
    for (int i = 0; i < tile->frame_count; i++) {
        period += tile->frames[i].seconds;
    }
    double left = period > 0 ? fmod(l->options->seconds, period) : 0;
    for (int i = 0; i < tile->frame_count; i++) {
        left -= tile->frames[i].seconds;
        if (left < 0) {
            return l->level->tiles[tile->frames[i].tile];
        }
    }
    return tile;
}

// Quads that cannot overlap are gathered by their pictures, to save draw calls.
static void add_quad(lister *l, const gw_quad *quad, bool may_overlap)
{
    if (!*quad->style.source) {
        return;
    }
    int oldest = may_overlap ? gw_max(l->quads.count - 1, 0) : l->first_open;
    int index = l->quads.count - 1;
    while (index >= oldest && !gw_same_style(&l->quads.items[index].style, &quad->style)) {
        index--;
    }
    if (index < oldest) {
        index = l->quads.count;
        GW_PUSH(l->arena, l->quads, (gw_growing_mesh){.style = quad->style});
    }
    l->first_open = may_overlap ? index : l->first_open;
    gw_add_art_polygon(l->arena, &l->quads.items[index], quad->corners, 4);
}

static void add_image(lister *l, gw_image image)
{
    if (image.tile >= 0 && l->level->tiles[image.tile]->frame_count > 0) {
        const gw_tile *shown = shown_tile(l, l->level->tiles[image.tile]);
        image.source = shown->source;
        image.crop = shown->crop;
    }
    gw_quad quad = gw_quad_of_image(&image, seen_at(l, image.parallax, l->level->bounds));
    add_quad(l, &quad, true);
}

// On a map with staggered columns, the higher cells of a row are drawn before the lower ones.
static void add_row(lister *l, const gw_tile_layer *layer, const gw_tile_block *block, gw_crop seen,
                    int row)
{
    gw_bounds cell = {{0, 0}, {layer->across.x, layer->down.y}};
    int passes = layer->odd_column.y != 0 ? 2 : 1;
    for (int pass = 0; pass < passes; pass++) {
        for (int i = 0; i < seen.width; i++) {
            int column = seen.x + (layer->leftwards ? seen.width - 1 - i : i);
            int index = block->cells[gw_cell_index(block, column, row)];
            bool is_lower = (column % 2 != 0) == (layer->odd_column.y > 0);
            if (index >= 0 && (passes == 1 || is_lower == pass)) {
                const gw_tile *tile = l->level->tiles[index];
                gw_quad quad = gw_quad_of_tile(layer, tile, shown_tile(l, tile), column, row);
                add_quad(l, &quad, !gw_bounds_contain(cell, gw_reach_of_tiles(&tile, 1)));
            }
        }
    }
}

static void add_tile_layer(lister *l, const gw_tile_layer *layer, gw_bounds tile_reach)
{
    gw_bounds positions =
        gw_positions_reaching(seen_at(l, layer->parallax, EVERYWHERE), tile_reach);
    l->first_open = l->quads.count;
    for (int b = 0; b < layer->block_count; b++) {
        gw_crop seen = gw_cells_within(layer, &layer->blocks[b], positions);
        for (int i = 0; i < seen.height; i++) {
            add_row(l, layer, &layer->blocks[b], seen,
                    seen.y + (layer->upwards ? seen.height - 1 - i : i));
        }
    }
}

static void add_art_chunks(lister *l)
{
    gw_art_chunk_list chunks = gw_list_art_chunks(l->arena, l->terrain);
    for (int n = 0; n < chunks.count; n++) {
        const gw_art_chunk *chunk = chunks.items[n];
        for (int i = 0; i < chunk->mesh_count; i++) {
            const gw_art_mesh *mesh = chunk->meshes[i];
            if (gw_bounds_overlap(chunk->bounds, seen_at(l, mesh->parallax, EVERYWHERE))) {
                GW_PUSH(l->arena, l->list, mesh);
            }
        }
    }
}

static void list_source_art(lister *l)
{
    const gw_level *level = l->level;
    bool is_live = l->terrain && l->terrain->art;
    for (int i = 0; i < level->art_mesh_count; i++) {
        const gw_art_mesh *mesh = level->art_meshes[i];
        if (mesh->triangle_count > 0 && !(is_live && gw_paints_terrain(mesh->body))) {
            GW_PUSH(l->arena, l->list, mesh);
        }
    }
    for (int i = 0; i < level->image_count; i++) {
        if (!(is_live && gw_paints_terrain(level->images[i]->body))) {
            add_image(l, *level->images[i]);
        }
    }
    gw_bounds tile_reach = gw_reach_of_tiles(level->tiles, level->tile_count);
    for (int i = 0; i < level->tile_layer_count; i++) {
        gw_tile_layer layer = gw_live_tile_layer(l->terrain, level, i);
        add_tile_layer(l, &layer, tile_reach);
    }
    for (int i = 0; i < l->quads.count; i++) {
        gw_art_mesh mesh = gw_mesh_so_far(&l->quads.items[i]);
        GW_PUSH(l->arena, l->list, GW_COPY(l->arena, gw_art_mesh, &mesh, 1));
    }
    if (is_live) {
        add_art_chunks(l);
    }
    gw_sort_art_meshes(l->arena, l->list);
}

static void list_generated_art(lister *l)
{
    const gw_terrain *terrain = l->terrain;
    gw_art_generator generator = terrain ? gw_generator_of_terrain(l->arena, terrain)
                                         : gw_generator_of_level(l->arena, l->level);
    gw_bounds seen = seen_at(l, (gw_vec2){1, 1}, EVERYWHERE);
    for (int id = 0; terrain && id < gw_terrain_chunk_count(terrain); id++) {
        // Strips and corners reach beyond their chunks.
        const gw_terrain_chunk *chunk = gw_get_terrain_chunk(terrain, id);
        if (chunk &&
            gw_bounds_overlap(gw_bounds_grow(chunk->bounds, gw_chunk_size(terrain)), seen)) {
            gw_generate_chunk(&generator, chunk);
        }
    }
    for (int i = terrain ? 1 : 0; i < l->level->body_count; i++) {
        generator.first_order = i * GW_ORDERS_PER_BODY;
        gw_generate_body(&generator, l->level->bodies[i]);
    }
    gw_finish_meshes(l->arena, &l->list, generator.meshes);
}

gw_draw_list gw_list_art(gw_arena *arena, const gw_level *level, const gw_terrain *terrain,
                         const gw_draw_options *options)
{
    gw_level broken = *level;
    if (terrain) {
        gw_join_bodies(arena, &broken, terrain, false);
    }
    lister l = {arena, &broken, terrain, .options = options};
    (options->generated ? list_generated_art : list_source_art)(&l);
    return (gw_draw_list){l.list.items, l.list.count};
}

void gw_use_generated_art(gw_arena *arena, gw_level *level)
{
    gw_draw_list list = gw_list_art(arena, level, NULL, &(gw_draw_options){.generated = true});
    level->art_meshes = list.meshes;
    level->art_mesh_count = list.mesh_count;
    level->image_count = level->tile_layer_count = level->tile_count = level->text_run_count = 0;
}

typedef struct list_call {
    const gw_level *level;
    const gw_terrain *terrain;
    gw_draw_options options;
    const gw_terrain_chunk *chunk;
    const gw_body *body;
    gw_draw_list *result;
} list_call;

static void make_draw_list(gw_arena *arena, void *context)
{
    list_call *call = context;
    if (!call->level) {
        gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE, "the level is NULL; check that it loaded");
    }
    if (call->terrain && call->terrain->level_material_count != call->level->material_count) {
        gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE,
                "the terrain was not made of this level; pass the one that it was");
    }
    if (!gw_bounds_contain(EVERYWHERE, call->options.view) || !isfinite(call->options.seconds)) {
        gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE,
                "the view or the time is not finite, or far beyond any level; check its numbers");
    }
    gw_draw_list list = gw_list_art(arena, call->level, call->terrain, &call->options);
    call->result = gw_publish(arena, &list, sizeof list);
}

void gw_init_draw_options(gw_draw_options *options, size_t size)
{
    static const gw_draw_options defaults = {0};
    gw_give_options(options, size, &defaults, sizeof defaults);
}

gw_draw_list *gw_make_draw_list(const gw_level *level, const gw_terrain *terrain,
                                const gw_draw_options *options, gw_error *error)
{
    list_call call = {level, terrain, .options = gw_default_draw_options()};
    if (gw_take_options(&call.options, options, error)) {
        gw_run(call.options.host, error, make_draw_list, &call);
    }
    return call.result;
}

static void generate_art(gw_arena *arena, void *context)
{
    list_call *call = context;
    gw_art_generator generator = gw_generator_of_terrain(arena, call->terrain);
    if (call->chunk) {
        gw_generate_chunk(&generator, call->chunk);
    } else if (call->body) {
        gw_generate_body(&generator, call->body);
    }
    gw_art_mesh_list meshes = {0};
    gw_finish_meshes(arena, &meshes, generator.meshes);
    gw_draw_list list = {meshes.items, meshes.count};
    call->result = gw_publish(arena, &list, sizeof list);
}

gw_draw_list *gw_generate_chunk_art(const gw_terrain *terrain, int id, gw_error *error)
{
    list_call call = {.terrain = terrain, .chunk = gw_get_terrain_chunk(terrain, id)};
    gw_run(&terrain->host, error, generate_art, &call);
    return call.result;
}

gw_draw_list *gw_generate_body_art(const gw_terrain *terrain, const gw_body *body, gw_error *error)
{
    list_call call = {.terrain = terrain, .body = body};
    gw_run(&terrain->host, error, generate_art, &call);
    return call.result;
}
