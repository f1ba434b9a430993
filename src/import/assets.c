// Finds the models and textures that a level names, and reads each of them once.
#include <groundwork/assets.h>

#include "base/file.h"
#include "base/relative_path.h"
#include "base/table.h"
#include "base/text.h"
#include "codec/picture_file.h"
#include "codec/png_reader.h"
#include "import/obj/obj.h"
#include "import/pictures.h"

typedef struct assets_call {
    const gw_level *level;
    const char *path; // the level's
    gw_arena *arena, *scratch;
    gw_report report;
    GW_ARRAY(const gw_model *) models;
    GW_ARRAY(const gw_texture *) textures;
    gw_table seen_models, seen_textures;
    gw_assets *result;
} assets_call;

static bool is_new(gw_arena *scratch, gw_table *seen, const char *name)
{
    int *slot = gw_table_slot(scratch, seen, name);
    bool was_unseen = *slot == GW_NONE;
    *slot = 0;
    return was_unseen;
}

static void load_texture(assets_call *call, const char *material, const char *name)
{
    if (!*name || !is_new(call->scratch, &call->seen_textures, name)) {
        return;
    }
    gw_texture texture = {.name = gw_copy_text(call->arena, name)};
    if (gw_read_picture(&call->report, call->level, name, &texture.content)) {
        GW_PUSH(call->arena, call->textures, GW_COPY(call->arena, gw_texture, &texture, 1));
    } else {
        gw_warn(
            &call->report, (gw_place){.file = call->path, .object = material},
            "the texture '%s' is missing; correct its path",
            gw_path_beside(call->scratch, gw_path_among_assets(call->scratch, call->level), name));
    }
}

// Art can do without a picture, so one that no output could use is only a warning.
static void load_art_picture(assets_call *call, const char *object, const char *source)
{
    if (!*source || !is_new(call->scratch, &call->seen_textures, source)) {
        return;
    }
    gw_texture picture = {.name = gw_copy_text(call->arena, source)};
    const char *fault = NULL;
    bool is_remote = !gw_starts_with(source, "data:") && strstr(source, "://");
    if (is_remote || !gw_read_picture(&call->report, call->level, source, &picture.content)) {
        fault = "is missing, so it is not shown; correct its path";
    }
    if (!fault && !gw_looks_like_png(picture.content) && !gw_looks_like_jpeg(picture.content)) {
        fault = "is neither PNG nor JPEG, so it is not shown; save it as a PNG";
    }
    if (fault) {
        gw_warn(&call->report, (gw_place){.file = call->path, .object = object},
                "the picture '%s' %s", gw_picture_title(source), fault);
    } else {
        GW_PUSH(call->arena, call->textures, GW_COPY(call->arena, gw_texture, &picture, 1));
    }
}

static void load_art_pictures(assets_call *call)
{
    const gw_level *level = call->level;
    for (int i = 0; i < level->material_count; i++) {
        for (int e = 0; e < level->materials[i]->edge_art_count; e++) {
            load_art_picture(call, level->materials[i]->name,
                             level->materials[i]->edge_art[e]->texture);
        }
    }
    for (int i = 0; i < level->art_mesh_count; i++) {
        load_art_picture(call, level->art_meshes[i]->layer, level->art_meshes[i]->source);
    }
    for (int i = 0; i < level->image_count; i++) {
        load_art_picture(call, level->images[i]->name, level->images[i]->source);
    }
    for (int i = 0; i < level->tile_count; i++) {
        load_art_picture(call, level->tiles[i]->tileset, level->tiles[i]->source);
    }
}

static void load_model(assets_call *call, const gw_entity *entity)
{
    const gw_property *name = gw_find_property(entity->properties, "model");
    if (!name || name->type != GW_VALUE_TEXT || !*name->text ||
        !is_new(call->scratch, &call->seen_models, name->text)) {
        return;
    }
    gw_place place = {.file = gw_base_of_asset(call->arena, call->level, name->text),
                      .object = *entity->name ? entity->name : entity->id};
    gw_model model = gw_read_obj(call->arena, place, name->text, &call->report);
    GW_PUSH(call->arena, call->models, GW_COPY(call->arena, gw_model, &model, 1));
    for (int i = 0; i < model.material_count; i++) {
        load_texture(call, model.materials[i]->name, model.materials[i]->texture);
    }
}

static void load_assets(gw_arena *arena, void *context)
{
    assets_call *call = context;
    const gw_level *level = call->level;
    if (!level) {
        gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE, "the level is NULL; check that it loaded");
    }
    call->path = level->file_count > 0 ? level->files[0] : "";
    call->arena = call->report.arena = arena;
    call->scratch = gw_arena_open(arena);
    for (int i = 0; i < level->material_count; i++) {
        load_texture(call, level->materials[i]->name, level->materials[i]->texture);
    }
    for (int i = 0; i < level->entity_count; i++) {
        load_model(call, level->entities[i]);
    }
    load_art_pictures(call);
    gw_assets assets = {
        .models = call->models.items,
        .model_count = call->models.count,
        .textures = call->textures.items,
        .texture_count = call->textures.count,
        .warnings = call->report.warnings.items,
        .warning_count = call->report.warnings.count,
        .files = call->report.files.items,
        .file_count = call->report.files.count,
    };
    call->result = gw_publish(arena, &assets, sizeof assets);
}

gw_assets *gw_load_assets(const gw_level *level, const gw_host *host, gw_error *error)
{
    assets_call call = {.level = level};
    gw_run(host, error, load_assets, &call);
    return call.result;
}
