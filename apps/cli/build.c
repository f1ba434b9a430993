// groundwork build. All that can be known of the outputs is checked before the first is written.
#include "files.h"
#include "terminal.h"

static exit_status check_outputs(const request *asked)
{
    if (asked->depfile && asked->outputs.count == 0) {
        return complain(EXIT_BAD_USAGE, "--depfile has no output to name; add -o FILE");
    }
    for (int i = 0; i < asked->outputs.count; i++) {
        const char *path = asked->outputs.items[i];
        if (gw_format_of_path(path) == GW_FORMAT_UNKNOWN) {
            return complain(EXIT_BAD_USAGE,
                            "the extension of '%s' names no format; use .json, .svg or .png", path);
        }
        if (asked->depfile && same_file(path, asked->depfile)) {
            return complain(EXIT_BAD_USAGE, "'%s' is both an output and the depfile; rename one",
                            path);
        }
    }
    return EXIT_DONE;
}

static exit_status check_destination(const char *path, const gw_level *level)
{
    for (int i = 0; i < level->file_count; i++) {
        if (same_file(path, level->files[i])) {
            return complain(EXIT_BAD_USAGE,
                            "writing '%s' would replace a source of the level; choose another name",
                            path);
        }
    }
    const char *obstacle = obstacle_to_writing(path);
    if (obstacle) {
        print_line(stderr, "%s: error: cannot write the file: %s", path, obstacle);
        return EXIT_BAD_INPUT;
    }
    return EXIT_DONE;
}

static exit_status write_files(const request *asked, const gw_level *level,
                               const gw_export_options *options)
{
    exit_status status = asked->depfile ? check_destination(asked->depfile, level) : EXIT_DONE;
    for (int i = 0; i < asked->outputs.count && status == EXIT_DONE; i++) {
        status = check_destination(asked->outputs.items[i], level);
    }
    for (int i = 0; i < asked->outputs.count && status == EXIT_DONE; i++) {
        gw_error error;
        if (!gw_save_level(level, asked->outputs.items[i], options, &error)) {
            status = report_error(&error);
        }
    }
    if (asked->depfile && status == EXIT_DONE) {
        status = write_depfile(asked->depfile, asked->outputs, level);
    }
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

exit_status run_build(const request *asked)
{
    exit_status status = check_outputs(asked);
    if (status != EXIT_DONE) {
        return status;
    }
    gw_error error;
    gw_level *level = load_source(asked, &error);
    if (!level) {
        return report_error(&error);
    }
    for (int i = 0; i < level->warning_count; i++) {
        print_line(stderr, "%s", level->warnings[i]->text);
    }
    gw_export_options options = asked->output;
    options.host = &asked->host;
    status = asked->outputs.count > 0 ? write_files(asked, level, &options)
                                      : print_json(level, &options);
    gw_free(level);
    return status;
}
