// All that can be known of the outputs is checked before the first is written.
#include "build.h"

#include "depfile.h"
#include "meshing.h"
#include "terminal.h"

#include <stdlib.h>

bool would_replace(const char *path, const char *other)
{
    gw_error error;
    return !gw_check_destination(path, &other, 1, &error) && error.status == GW_BAD_ARGUMENT;
}

exit_status check_outputs(const request *asked)
{
    if (asked->depfile && asked->outputs.count == 0) {
        return complain(EXIT_BAD_USAGE, "--depfile has no output to name; add -o FILE");
    }
    for (int i = 0; i < asked->outputs.count; i++) {
        const char *path = asked->outputs.items[i];
        if (gw_format_of_path(path) == GW_FORMAT_UNKNOWN) {
            return complain(
                EXIT_BAD_USAGE,
                "the extension of '%s' names no format; use .json, .glb, .tscn, .gwv, .svg or .png",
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
    return format == GW_FORMAT_GLB ||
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

static void warn_of_joints(const request *asked, const gw_level *level)
{
    for (int i = 0; i < level->joint_count; i++) {
        const gw_joint *joint = level->joints[i];
        const char *shortfall = gw_godot_shortfall(joint);
        if (shortfall) {
            print_line(stderr, "%s: warning: '%s': %s", asked->source,
                       *joint->name ? joint->name : joint->id, shortfall);
        }
    }
}

// Meshes go first, since a texture may yet turn out to be unusable.
static exit_status save_outputs(const request *asked, const gw_level *level, const meshing *made,
                                gw_export_options options)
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
        if (!shows_mesh(asked, level, path) && !gw_save_level(level, path, &options, &error)) {
            return report_error(&error);
        }
        if (gw_format_of_path(path) == GW_FORMAT_TSCN) {
            warn_of_joints(asked, level);
        }
    }
    return EXIT_DONE;
}

static exit_status write_files(const request *asked, const gw_level *level,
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
        if (options->art && gw_format_of_path(asked->outputs.items[i]) == GW_FORMAT_PNG) {
            status = load_assets(asked, level, &made);
        }
    }
    word_list files = files_read(level, made.assets);
    if (asked->depfile && status == EXIT_DONE) {
        status = check_destination(asked->depfile, files);
        status = status == EXIT_DONE ? check_depfile_names(files) : status;
        status = status == EXIT_DONE ? check_depfile_names(asked->outputs) : status;
    }
    for (int i = 0; i < asked->outputs.count && status == EXIT_DONE; i++) {
        status = check_destination(asked->outputs.items[i], files);
    }
    if (status == EXIT_DONE) {
        status = save_outputs(asked, level, &made, *options);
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

exit_status write_level(const request *asked, const gw_level *level)
{
    print_warnings(level->warnings, level->warning_count);
    gw_export_options options = asked->output;
    options.host = &asked->host;
    options.art = asked->load.art || asked->load.generated_art;
    return asked->outputs.count > 0 ? write_files(asked, level, &options)
                                    : print_json(level, &options);
}
