// The public calls that write a level or a mesh: they check their arguments and choose the format's
// writer.
#include <groundwork/export.h>

#include "base/file.h"
#include "base/system.h"
#include "export/art_png.h"
#include "export/asset_folder.h"
#include "export/gltf.h"
#include "export/godot/scene.h"
#include "export/lua.h"
#include "export/mesh_picture.h"
#include "export/picture.h"
#include "store/level_json.h"
#include "store/volume_file.h"

enum {
    SMALLEST_PICTURE = 64,
    LARGEST_PICTURE = 8192,
};

typedef struct export_call {
    const gw_level *level;
    bool is_of_mesh;
    const gw_mesh *mesh;
    gw_format format;
    const char *path;
    gw_export_options options;
    gw_bytes *result;
    gw_godot_scene *scene;
} export_call;

gw_format gw_format_of_path(const char *path)
{
    static const char *const extensions[] = {
        [GW_FORMAT_JSON] = ".json", [GW_FORMAT_SVG] = ".svg", [GW_FORMAT_PNG] = ".png",
        [GW_FORMAT_GLB] = ".glb",   [GW_FORMAT_GWV] = ".gwv", [GW_FORMAT_TSCN] = ".tscn",
        [GW_FORMAT_LUA] = ".lua",
    };
    for (int i = GW_FORMAT_JSON; path && i < GW_COUNT_OF(extensions); i++) {
        if (gw_same_text_any_case(gw_file_extension(path), extensions[i])) {
            return (gw_format)i;
        }
    }
    return GW_FORMAT_UNKNOWN;
}

static void check_call(gw_arena *arena, const export_call *call)
{
    if (call->is_of_mesh && !call->mesh) {
        gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE, "the mesh is NULL; check that it was made");
    }
    if (!call->is_of_mesh && !call->level) {
        gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE, "the level is NULL; check that it loaded");
    }
    bool has_file = call->level && call->level->file_count > 0;
    gw_set_subject(arena, (gw_place){.file = has_file ? call->level->files[0] : call->path});
    if (call->options.godot != 3 && call->options.godot != 4) {
        gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE, "Godot's version is %d; give 3 or 4",
                call->options.godot);
    }
    int size = call->options.picture_size;
    if (size < SMALLEST_PICTURE || size > LARGEST_PICTURE) {
        gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE, "the picture size is %d; give %d to %d pixels",
                size, SMALLEST_PICTURE, LARGEST_PICTURE);
    }
}

static void check_level_format(gw_arena *arena, const export_call *call)
{
    bool is_flat = call->format == GW_FORMAT_SVG || call->format == GW_FORMAT_LUA ||
                   call->format == GW_FORMAT_PNG || call->format == GW_FORMAT_TSCN;
    if (call->level->volume ? is_flat : call->format == GW_FORMAT_GWV) {
        gw_fail(arena, GW_BAD_ARGUMENT, (gw_place){.file = call->path}, "%s",
                is_flat ? "a volume has no colliders; write its mesh, as .glb, .tscn or .png"
                        : "the level has no volume to save; write it as .json");
    }
}

static void write_level(gw_buffer *buffer, const export_call *call)
{
    check_level_format(buffer->arena, call);
    switch (call->format) {
    case GW_FORMAT_JSON:
        gw_export_level_json(buffer, gw_level_to_save_at(buffer->arena, call->level, call->path),
                             call->options.y_up, call->options.occluders);
        break;
    case GW_FORMAT_SVG:
        gw_write_svg_picture(buffer, call->level, &call->options);
        break;
    case GW_FORMAT_PNG:
        if (call->options.art) {
            gw_write_art_png(buffer, call->level, call->options.assets, call->options.picture_size);
        } else {
            gw_write_png_picture(buffer, call->level, &call->options);
        }
        break;
    case GW_FORMAT_TSCN:
        gw_write_godot_scene(buffer, call->level, &call->options,
                             &(gw_report){.arena = buffer->arena});
        break;
    case GW_FORMAT_LUA:
        gw_write_lua_level(buffer, call->level, call->options.assets, call->options.occluders);
        break;
    case GW_FORMAT_GWV:
        gw_write_saved_volume(buffer, gw_level_to_save_at(buffer->arena, call->level, call->path));
        break;
    case GW_FORMAT_GLB:
        gw_fail(buffer->arena, GW_BAD_ARGUMENT, (gw_place){.file = call->path},
                "glTF holds a mesh; call gw_make_mesh, and save that");
    default:
        gw_fail(buffer->arena, GW_BAD_ARGUMENT, (gw_place){.file = call->path},
                "the format is unknown; choose .json, .lua, .tscn, .svg, .png or .gwv");
    }
}

static void write_mesh(gw_buffer *buffer, const export_call *call)
{
    if (call->format == GW_FORMAT_GLB) {
        gw_write_glb(buffer, call->mesh, call->level, call->options.assets, call->options.art);
    } else if (call->format == GW_FORMAT_PNG) {
        gw_write_mesh_picture(buffer, call->mesh, call->options.picture_size);
    } else if (call->format == GW_FORMAT_TSCN && call->level && call->level->volume) {
        if (call->options.godot == 3) {
            gw_fail(buffer->arena, GW_BAD_ARGUMENT, (gw_place){.file = call->path},
                    "a volume's scene needs Godot 4; for Godot 3, write it as .glb");
        }
        gw_write_godot_3d_scene(buffer, call->mesh, call->level, &call->options);
    } else {
        gw_fail(buffer->arena, GW_BAD_ARGUMENT, (gw_place){.file = call->path},
                "a mesh cannot be written in this format; choose .glb or .png");
    }
}

static gw_bytes write_bytes(gw_arena *arena, const export_call *call)
{
    gw_buffer buffer = {.arena = arena};
    (call->is_of_mesh ? write_mesh : write_level)(&buffer, call);
    *gw_buffer_reserve(&buffer, 0) = '\0';
    return (gw_bytes){buffer.data, buffer.size};
}

static void protect_sources(gw_arena *arena, const char *path, const char *const *files, int count)
{
    for (int i = 0; path && i < count; i++) {
        if (gw_system_same_file(path, files[i])) {
            gw_fail(arena, GW_BAD_ARGUMENT, (gw_place){.file = path},
                    "the level was loaded from this file; choose another name for the output");
        }
    }
}

static void export_bytes(gw_arena *arena, void *context)
{
    export_call *call = context;
    check_call(arena, call);
    gw_bytes bytes = write_bytes(arena, call);
    call->result = gw_publish(arena, &bytes, sizeof bytes);
}

static void save_file(gw_arena *arena, void *context)
{
    const export_call *call = context;
    check_call(arena, call);
    if (call->level) {
        protect_sources(arena, call->path, call->level->files, call->level->file_count);
    }
    const gw_assets *assets = call->options.assets;
    if (assets) {
        protect_sources(arena, call->path, assets->files, assets->file_count);
    }
    gw_write_file(arena, call->path, write_bytes(arena, call));
}

static bool run(export_call *call, gw_work *work, const gw_export_options *options, gw_error *error)
{
    call->options = gw_default_export_options();
    return gw_take_options(&call->options, options, error) &&
           gw_run(call->options.host, error, work, call);
}

gw_bytes *gw_export_level(const gw_level *level, gw_format format, const gw_export_options *options,
                          gw_error *error)
{
    export_call call = {.level = level, .format = format};
    run(&call, export_bytes, options, error);
    return call.result;
}

bool gw_save_level(const gw_level *level, const char *path, const gw_export_options *options,
                   gw_error *error)
{
    export_call call = {.level = level, .format = gw_format_of_path(path), .path = path};
    return run(&call, save_file, options, error);
}

gw_bytes *gw_export_mesh(const gw_mesh *mesh, const gw_level *level, gw_format format,
                         const gw_export_options *options, gw_error *error)
{
    export_call call = {.level = level, .is_of_mesh = true, .mesh = mesh, .format = format};
    run(&call, export_bytes, options, error);
    return call.result;
}

bool gw_save_mesh(const gw_mesh *mesh, const gw_level *level, const char *path,
                  const gw_export_options *options, gw_error *error)
{
    export_call call = {.level = level, .is_of_mesh = true, .mesh = mesh, .path = path};
    call.format = gw_format_of_path(path);
    return run(&call, save_file, options, error);
}

static void make_godot_scene(gw_arena *arena, void *context)
{
    export_call *call = context;
    check_call(arena, call);
    check_level_format(arena, call);
    gw_buffer buffer = {.arena = arena};
    gw_report report = {.arena = arena};
    bool needs_addon = gw_write_godot_scene(&buffer, call->level, &call->options, &report);
    gw_godot_scene scene = {
        {buffer.data, buffer.size}, report.warnings.items, report.warnings.count, needs_addon};
    call->scene = gw_publish(arena, &scene, sizeof scene);
}

gw_godot_scene *gw_make_godot_scene(const gw_level *level, const gw_export_options *options,
                                    gw_error *error)
{
    export_call call = {.level = level, .format = GW_FORMAT_TSCN};
    run(&call, make_godot_scene, options, error);
    return call.scene;
}

static void save_bytes(gw_arena *arena, void *context)
{
    const export_call *call = context;
    if (!call->path || (!call->result->data && call->result->size > 0)) {
        gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE, "the path or the content is NULL; give both");
    }
    gw_write_file(arena, call->path, *call->result);
}

bool gw_save_bytes(gw_bytes content, const char *path, gw_error *error)
{
    export_call call = {.path = path, .result = &content};
    return gw_run(NULL, error, save_bytes, &call);
}
