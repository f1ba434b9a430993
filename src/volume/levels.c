// From a level to a volume that takes edits, and back.
#include "base/text.h"
#include "level/palette.h"
#include "level/properties.h"
#include "volume/query/collider.h"
#include "volume/surface/remesh.h"
#include "volume/water.h"

int gw_material_named(gw_arena *arena, const gw_material *const *materials, int count,
                      const char *name, gw_place place)
{
    const char *names[GW_MOST_VOLUME_MATERIALS];
    for (int i = 0; i < count; i++) {
        names[i] = materials[i]->name;
        if (gw_same_text(names[i], name)) {
            return i;
        }
    }
    gw_fail(arena, GW_BAD_INPUT, place, "there is no material \"%.60s\"; %s", name,
            gw_advise_on_word(arena, name, names, count));
}

static const gw_entity *copy_entity(gw_arena *arena, gw_entity entity)
{
    entity.id = gw_copy_text(arena, entity.id);
    entity.name = gw_copy_text(arena, entity.name);
    entity.kind = gw_copy_text(arena, entity.kind);
    entity.layer = gw_copy_text(arena, entity.layer);
    entity.points = GW_COPY(arena, gw_vec2, entity.points, entity.point_count);
    entity.properties = gw_copy_properties(arena, entity.properties);
    return GW_COPY(arena, gw_entity, &entity, 1);
}

static int clamped(double coordinate, int count)
{
    return (int)gw_clamp(coordinate, 0, count - 1);
}

static void copy_entities(gw_arena *arena, gw_volume *volume, const gw_level *level)
{
    int count = level->entity_count;
    const gw_entity **entities = GW_ALLOC(arena, const gw_entity *, count);
    volume->fallen = GW_ZEROED(arena, bool, count);
    volume->first_entity = gw_filled_ints(arena, volume->chunk_count, GW_NONE);
    volume->next_entity = GW_ALLOC(arena, int, count);
    for (int i = count - 1; i >= 0; i--) {
        const gw_entity *entity = entities[i] = copy_entity(arena, *level->entities[i]);
        gw_ijk at = {clamped(entity->position.x, volume->size.x),
                     clamped(entity->position.y, volume->size.y),
                     clamped(entity->z, volume->size.z)};
        int *first = &volume->first_entity[gw_chunk_holding(volume, at)];
        volume->next_entity[i] = *first;
        *first = i;
    }
    volume->entities = entities;
    volume->entity_count = count;
}

gw_volume *gw_begin_live_volume(gw_arena *arena, const gw_level *level, gw_surface_style style)
{
    gw_volume *volume = gw_begin_volume(arena, level->volume->size);
    gw_copy_voxels(arena, volume, level->volume);
    const gw_material **materials = GW_ALLOC(arena, const gw_material *, level->material_count);
    for (int i = 0; i < level->material_count; i++) {
        materials[i] = gw_copy_material(arena, level->materials[i]);
    }
    volume->materials = materials;
    volume->material_count = level->material_count;
    copy_entities(arena, volume, level);
    volume->water_count = level->volume->water_count;
    volume->waters = GW_COPY(arena, gw_water, level->volume->waters, volume->water_count);
    gw_begin_colliders(arena, volume);
    volume->is_smooth = style.smooth;
    volume->mesh = gw_begin_volume_mesh(arena, volume, style);
    return volume;
}

static void check_level(gw_arena *arena, const gw_level *level)
{
    if (!level) {
        gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE, "the level is NULL; check that it loaded");
    }
    if (!level->volume) {
        gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE,
                "the level has no volume; load a recipe or a saved volume, or use gw_make_terrain");
    }
}

typedef struct make_call {
    const gw_level *level;
    gw_volume_options options;
    gw_volume *result;
} make_call;

static void make_volume(gw_arena *arena, void *context)
{
    make_call *call = context;
    check_level(arena, call->level);
    gw_surface_style style = {call->options.smooth, call->options.smooth_borders,
                              call->options.occlusion};
    call->result = gw_publish_result(gw_begin_live_volume(arena, call->level, style));
}

gw_volume *gw_make_volume(const gw_level *level, const gw_volume_options *options, gw_error *error)
{
    make_call call = {level, gw_default_volume_options(), NULL};
    if (gw_take_options(&call.options, options, error)) {
        gw_run(call.options.host, error, make_volume, &call);
    }
    return call.result;
}

gw_level gw_bare_level_of_volume(gw_arena *arena, const gw_volume *volume)
{
    static const gw_body terrain = {
        .id = "terrain", .name = "terrain", .category = 1, .mask = UINT64_MAX};
    static const gw_body *const bodies[] = {&terrain};
    GW_ARRAY(const gw_entity *) standing = {0};
    for (int i = 0; i < volume->entity_count; i++) {
        if (!volume->fallen || !volume->fallen[i]) {
            GW_PUSH(arena, standing, volume->entities[i]);
        }
    }
    return (gw_level){
        .bounds.max = {volume->size.x, volume->size.y},
        .pixels_per_meter = 1,
        .grid = 0x1p-10,
        .materials = volume->materials,
        .material_count = volume->material_count,
        .bodies = bodies,
        .body_count = 1,
        .entities = standing.items,
        .entity_count = standing.count,
        .volume = volume,
        .asset_folder = "",
    };
}

typedef struct level_call {
    const gw_level *level;
    const gw_volume *volume;
    gw_level *result;
} level_call;

static void make_level(gw_arena *arena, void *context)
{
    level_call *call = context;
    check_level(arena, call->level);
    gw_level level = gw_bare_level_of_volume(arena, call->volume);
    level.files = call->level->files;
    level.file_count = call->level->file_count;
    call->result = gw_publish(arena, &level, sizeof level);
}

gw_level *gw_level_of_volume(const gw_level *level, const gw_volume *volume, gw_error *error)
{
    level_call call = {level, volume, NULL};
    gw_run(&volume->host, error, make_level, &call);
    return call.result;
}
