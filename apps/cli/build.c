// All that can be known of the outputs is checked before the first is written.
#include "build.h"

#include "depfile.h"
#include "godot.h"
#include "meshing.h"
#include "terminal.h"

#include <stdlib.h>

bool would_replace(const char *path, const char *other)
{
    gw_error error;
    return !gw_check_destination(path, &other, 1, &error) && error.status == GW_BAD_ARGUMENT;
}

static bool draws_colliders(const request *asked)
{
    bool is_painted =
        asked->load.art || asked->load.generated_art || asked->mesh.depth > 0 || asked->mesh.light;
    for (int i = 0; i < asked->outputs.count; i++) {
        gw_format format = gw_format_of_path(asked->outputs.items[i]);
        if (format == GW_FORMAT_SVG || (format == GW_FORMAT_PNG && !is_painted)) {
            return true;
        }
    }
    return false;
}

exit_status check_outputs(const request *asked)
{
    if (asked->jumps && !draws_colliders(asked)) {
        return complain(EXIT_BAD_USAGE,
                        "--jumps goes with a picture of the colliders; add -o FILE.svg");
    }
    if (asked->depfile && asked->outputs.count == 0) {
        return complain(EXIT_BAD_USAGE, "--depfile has no output to name; add -o FILE");
    }
    if (asked->output.godot_addon && (!writes_scene(asked) || asked->output.godot == 3)) {
        return complain(EXIT_BAD_USAGE, "--godot-addon goes with a scene for Godot 4; add -o "
                                        "FILE.tscn, in the project's folder");
    }
    for (int i = 0; i < asked->outputs.count; i++) {
        const char *path = asked->outputs.items[i];
        if (gw_format_of_path(path) == GW_FORMAT_UNKNOWN) {
            return complain(EXIT_BAD_USAGE,
                            "the extension of '%s' names no format; use .json, .lua, .glb, .tscn, "
                            ".gwv, .svg or .png",
                            path);
        }
        if (asked->depfile && would_replace(path, asked->depfile)) {
            return complain(EXIT_BAD_USAGE, "'%s' is both an output and the depfile; rename one",
                            path);
        }
    }
    return EXIT_DONE;
}

static exit_status check_destination(const char *path, word_list files)
{
    gw_error error;
    if (gw_check_destination(path, files.items, files.count, &error)) {
        return EXIT_DONE;
    }
    if (error.status == GW_BAD_ARGUMENT) {
        return complain(EXIT_BAD_USAGE,
                        "writing '%s' would replace a source of the level; choose another name",
                        path);
    }
    return report_error(&error);
}

static bool shows_mesh(const request *asked, const gw_level *level, const char *path)
{
    gw_format format = gw_format_of_path(path);
    return format == GW_FORMAT_GLB || (format == GW_FORMAT_TSCN && level->volume) ||
           (format == GW_FORMAT_PNG &&
            (level->volume || asked->mesh.depth > 0 || asked->mesh.light));
}

// The caller frees the items.
static word_list files_read(const gw_level *level, const gw_assets *assets)
{
    int count = level->file_count + (assets ? assets->file_count : 0);
    word_list files = {must_have(calloc((size_t)count + 1, sizeof *files.items)), count};
    for (int i = 0; i < count; i++) {
        files.items[i] = assets && i >= level->file_count ? assets->files[i - level->file_count]
                                                          : level->files[i];
    }
    return files;
}

// Meshes go first, since a texture may yet turn out to be unusable.
static exit_status save_outputs(const request *asked, const gw_level *level, const scene_art *art,
                                const meshing *made, gw_export_options options)
{
    gw_error error;
    options.assets = made->assets;
    const gw_level *meshed = made->finer ? made->finer : level;
    for (int i = 0; i < asked->outputs.count; i++) {
        const char *path = asked->outputs.items[i];
        if (shows_mesh(asked, level, path) &&
            !gw_save_mesh(made->mesh, meshed, path, &options, &error)) {
            return report_error(&error);
        }
    }
    for (int i = 0; i < asked->outputs.count; i++) {
        const char *path = asked->outputs.items[i];
        if (is_flat_scene(level, path)) {
            exit_status status = save_scene(asked, level, art, path, options);
            if (status != EXIT_DONE) {
                return status;
            }
        } else if (!shows_mesh(asked, level, path) &&
                   !gw_save_level(level, path, &options, &error)) {
            return report_error(&error);
        }
    }
    return EXIT_DONE;
}

static exit_status write_files(const request *asked, const gw_level *level, const scene_art *art,
                               const gw_export_options *options)
{
    meshing made = {0};
    exit_status status = EXIT_DONE;
    for (int i = 0; i < asked->outputs.count && !made.mesh && status == EXIT_DONE; i++) {
        if (shows_mesh(asked, level, asked->outputs.items[i])) {
            status = make_mesh(asked, level, &made);
        }
    }
    for (int i = 0; i < asked->outputs.count && !made.assets && status == EXIT_DONE; i++) {
        const char *path = asked->outputs.items[i];
        gw_format format = gw_format_of_path(path);
        if (format == GW_FORMAT_LUA ||
            (options->art && (format == GW_FORMAT_PNG || is_flat_scene(level, path)))) {
            status = load_assets(asked, level, &made);
        }
    }
    word_list files =
        art->level ? files_read(art->level, art->assets) : files_read(level, made.assets);
    if (asked->depfile && status == EXIT_DONE) {
        status = check_destination(asked->depfile, files);
        status = status == EXIT_DONE ? check_depfile_names(files) : status;
        status = status == EXIT_DONE ? check_depfile_names(asked->outputs) : status;
    }
    for (int i = 0; i < asked->outputs.count && status == EXIT_DONE; i++) {
        status = check_destination(asked->outputs.items[i], files);
    }
    if (status == EXIT_DONE) {
        status = save_outputs(asked, level, art, &made, *options);
    }
    if (asked->depfile && status == EXIT_DONE) {
        status = write_depfile(asked->depfile, asked->outputs, files);
    }
    free(files.items);
    free_meshing(&made);
    return status;
}

// main notices if standard output fails.
static exit_status print_json(const gw_level *level, const gw_export_options *options)
{
    gw_error error;
    gw_bytes *json = gw_export_level(level, GW_FORMAT_JSON, options, &error);
    if (!json) {
        return report_error(&error);
    }
    fwrite(json->data, 1, json->size, stdout);
    gw_free(json);
    return EXIT_DONE;
}

static gw_platform_map *find_jumps(const request *asked, const gw_level *level, gw_error *error)
{
    gw_agent_options agent = asked->agent;
    agent.host = &asked->host;
    gw_platform_graph *graph = gw_make_platform_graph(level, &agent, error);
    gw_platform_map *map = graph ? gw_copy_platform_map(graph, NULL, error) : NULL;
    gw_free(graph);
    return map;
}

exit_status write_level(const request *asked, const gw_level *level)
{
    gw_error error;
    gw_platform_map *jumps = asked->jumps ? find_jumps(asked, level, &error) : NULL;
    if (asked->jumps && !jumps) {
        return report_error(&error);
    }
    if (level->volume && asked->output.occluders) {
        print_line(stderr, "%s: warning: --occluders has no effect on a volume; leave it out",
                   asked->source);
    }
    scene_art art = load_scene_art(asked, level);
    const gw_level *fullest = art.level ? art.level : level;
    print_warnings(fullest->warnings, fullest->warning_count);
    gw_export_options options = asked->output;
    options.host = &asked->host;
    options.platform_map = jumps;
    options.art = asked->load.art || asked->load.generated_art;
    options.godot_scenes = asked->godot_scenes.items;
    options.godot_scene_count = asked->godot_scenes.count;
    exit_status status = asked->outputs.count > 0 ? write_files(asked, level, &art, &options)
                                                  : print_json(level, &options);
    free_scene_art(&art);
    gw_free(jumps);
    return status;
}
