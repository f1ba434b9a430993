// Makes and frees terrains, and keeps their materials.
#include "terrain/terrain.h"

#include "base/text.h"
#include "level/palette.h"
#include "terrain/art/art_chunks.h"
#include "terrain/art/source_art.h"
#include "terrain/bodies/body_set.h"
#include "terrain/cut.h"
#include "terrain/pixels/map.h"

#define DEFAULT_CHUNK_SIZE 64.0
#define MOST_SQUARES 0x1p18 // that the default size may cut a level's bounds into

enum {
    LEAST_CHUNK_SHIFT = 8,
    MOST_CHUNK_SHIFT = 26,
};

void gw_drop_materials(gw_terrain *terrain, int first)
{
    while (terrain->materials.count > first) {
        gw_heap_free(&terrain->host.allocator,
                     (void *)terrain->materials.items[--terrain->materials.count]);
    }
}

static void release(void *resource)
{
    gw_terrain *terrain = resource;
    terrain = terrain->published ? terrain->published : terrain;
    const gw_allocator *allocator = &terrain->host.allocator;
    for (int i = 0; i < terrain->chunks.count; i++) {
        gw_heap_free(allocator, terrain->chunks.items[i]);
    }
    gw_heap_free(allocator, terrain->chunks.items);
    gw_heap_free(allocator, terrain->ids.entries);
    gw_free_page_table(allocator, &terrain->history);
    gw_heap_free(allocator, terrain->identity);
    gw_drop_materials(terrain, terrain->level_material_count);
    gw_heap_free(allocator, terrain->materials.items);
    gw_free_bodies(terrain);
    gw_free_map(terrain);
    gw_free_terrain_art(terrain);
}

// A chunk is never so small that a chain's shortest links could span it.
static int choose_chunk_shift(const gw_terrain *terrain, double wanted)
{
    gw_vec2 extent = gw_sub(terrain->bounds.max, terrain->bounds.min);
    double size = wanted >= 0
                      ? wanted
                      : gw_most(DEFAULT_CHUNK_SIZE, sqrt(extent.x * extent.y / MOST_SQUARES));
    size = gw_most(size, 4 * GW_WELD_METERS * terrain->pixels_per_meter);
    int shift = LEAST_CHUNK_SHIFT;
    while (shift < MOST_CHUNK_SHIFT && (1 << shift) * terrain->grid.step < size) {
        shift++;
    }
    return shift;
}

gw_terrain *gw_begin_terrain(gw_arena *arena, const gw_level *level,
                             const gw_terrain_options *options)
{
    gw_terrain_options given = options ? *options : gw_default_terrain_options();
    if (!isfinite(given.chunk_size) || !isfinite(given.tolerance) || !isfinite(given.speck_size)) {
        gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE,
                "a length in the terrain's options is not finite; give pixels, or -1");
    }
    double finest = gw_default_geometry_options().tolerance;
    gw_terrain *terrain = GW_ALLOC(arena, gw_terrain, 1);
    *terrain = (gw_terrain){
        .host = gw_lasting_host(arena),
        .bounds = level->bounds,
        .grid = {level->grid, 1 / level->grid},
        .pixels_per_meter = level->pixels_per_meter,
        .tolerance = given.tolerance >= 0 ? given.tolerance : gw_least(level->tolerance, finest),
        .speck_size = given.speck_size >= 0 ? given.speck_size : level->pixels_per_meter / 16,
        .level_material_count = level->material_count,
    };
    terrain->chunk_shift = choose_chunk_shift(terrain, given.chunk_size);
    gw_arena_defer(arena, release, terrain);
    terrain->materials.items =
        gw_heap_alloc(arena, (size_t)level->material_count * sizeof(gw_material *));
    for (int i = 0; i < level->material_count; i++) {
        terrain->materials.items[i] = gw_copy_material(arena, level->materials[i]);
    }
    terrain->materials.count = level->material_count;
    gw_take_bodies(arena, terrain, level);
    return terrain;
}

gw_terrain *gw_publish_terrain(gw_arena *arena, gw_terrain *terrain)
{
    return terrain->published = gw_publish(arena, terrain, sizeof *terrain);
}

typedef struct make_call {
    const gw_level *level;
    gw_terrain_options options;
    gw_terrain *result;
} make_call;

static void make_terrain(gw_arena *arena, void *context)
{
    make_call *call = context;
    if (!call->level) {
        gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE, "the level is NULL; check that it loaded");
    }
    gw_set_subject(arena, (gw_place){.file = call->level->file_count ? call->level->files[0] : ""});
    gw_terrain *terrain = gw_begin_terrain(arena, call->level, &call->options);
    gw_cut_into_chunks(arena, terrain, call->level->bodies[0]);
    gw_take_source_art(arena, terrain, call->level);
    call->result = gw_publish_terrain(arena, terrain);
}

gw_terrain *gw_make_terrain(const gw_level *level, const gw_terrain_options *options,
                            gw_error *error)
{
    make_call call = {level, gw_default_terrain_options(), NULL};
    if (gw_take_options(&call.options, options, error)) {
        gw_run(call.options.host, error, make_terrain, &call);
    }
    return call.result;
}

int gw_terrain_chunk_count(const gw_terrain *terrain)
{
    return terrain->chunks.count;
}

const gw_terrain_chunk *gw_get_terrain_chunk(const gw_terrain *terrain, int id)
{
    bool exists = id >= 0 && id < terrain->chunks.count && terrain->chunks.items[id];
    return exists ? &terrain->chunks.items[id]->view : NULL;
}

int gw_terrain_material_count(const gw_terrain *terrain)
{
    return terrain->materials.count;
}

const gw_material *gw_get_terrain_material(const gw_terrain *terrain, int index)
{
    return index >= 0 && index < terrain->materials.count ? terrain->materials.items[index] : NULL;
}

int gw_find_or_add_material(gw_arena *arena, gw_terrain *terrain, const char *name)
{
    int count = terrain->materials.count;
    for (int i = 0; i < count; i++) {
        if (gw_same_text(terrain->materials.items[i]->name, name)) {
            return i;
        }
    }
    if (terrain->map && count >= GW_MOST_PIXEL_MATERIALS) {
        gw_fail(arena, GW_OVER_LIMIT, GW_NOWHERE,
                "a material map holds only %d materials; use fewer", GW_MOST_PIXEL_MATERIALS);
    }
    const gw_material **items = gw_heap_alloc(arena, (size_t)(count + 1) * sizeof *items);
    memcpy(items, terrain->materials.items, (size_t)count * sizeof *items);
    gw_heap_free(&terrain->host.allocator, terrain->materials.items);
    terrain->materials.items = items;

    size_t name_size = strlen(name) + 1;
    gw_material *material = gw_heap_alloc(arena, sizeof *material + name_size);
    *material = gw_default_material(memcpy(material + 1, name, name_size));
    material->base = count;
    items[count] = material;
    return terrain->materials.count++;
}

typedef struct material_call {
    gw_terrain *terrain;
    const char *name;
    int index;
} material_call;

static void use_material(gw_arena *arena, void *context)
{
    material_call *call = context;
    if (gw_is_blank(call->name)) {
        gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE, "the material has no name; give it one");
    }
    call->index = gw_find_or_add_material(arena, call->terrain, call->name);
}

int gw_use_terrain_material(gw_terrain *terrain, const char *name, gw_error *error)
{
    material_call call = {terrain, name, GW_EMPTY};
    gw_run(&terrain->host, error, use_material, &call);
    return call.index;
}
