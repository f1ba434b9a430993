// Loads a level: checks the options, and hands the source to the importer of its kind.
#include <groundwork/load.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"
#include "codec/inflate.h"
#include "import/apply_edits.h"
#include "import/aseprite/sprite.h"
#include "import/importers.h"
#include "level/precision.h"
#include "navigation/mesh/copy.h"
#include "terrain/art/draw_list.h"

static void check_option(gw_arena *arena, bool is_valid, const char *name, const char *wanted)
{
    if (!is_valid) {
        gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE, "the option '%s' is out of range; give %s",
                name, wanted);
    }
}

static bool is_list(const char *const *texts, int count)
{
    for (int i = 0; i < count; i++) {
        if (!texts || !texts[i]) {
            return false;
        }
    }
    return count >= 0;
}

static void check_options(gw_arena *arena, const gw_load_options *options)
{
    double per_meter = options->pixels_per_meter;
    check_option(arena, (unsigned)options->solid <= GW_SOLID_DARK, "solid", "one of gw_solid");
    check_option(arena, is_list(options->layers, options->layer_count), "layers",
                 "as many names as layer_count says");
    check_option(arena, is_list(options->rules, options->rule_count), "rules",
                 "as many rules as rule_count says");
    check_option(arena, !options->materials || *options->materials, "materials", "a file's path");
    check_option(arena, !options->edits || *options->edits, "edits", "a file's path");
    check_option(arena, isfinite(options->scale) && options->scale > 0, "scale",
                 "a number above 0");
    check_option(arena, isfinite(options->tolerance), "tolerance", "a finite number");
    check_option(arena, options->round >= 0 && options->round <= 1e6, "round",
                 "a number from 0 to 1000000");
    check_option(arena, options->roughen >= 0 && options->roughen <= 1e6, "roughen",
                 "a number from 0 to 1000000");
    check_option(arena, options->art_tolerance >= 0 && options->art_tolerance <= 1e6,
                 "art_tolerance", "a number from 0 to 1000000");
    check_option(arena, options->feather >= 0 && options->feather <= 1e6, "feather",
                 "a number from 0 to 1000000");
    check_option(arena, options->navigation >= 0 && options->navigation <= 1e6, "navigation",
                 "an agent's radius, up to 1000000");
    check_option(arena, options->max_art_triangles >= 0, "max_art_triangles", "a number from 0 up");
    check_option(arena, per_meter < 0 || (per_meter >= 1e-3 && per_meter <= 1e6),
                 "pixels_per_meter", "a number from 0.001 to 1000000");
}

static bool run(gw_request *load, const gw_load_options *options, gw_error *error);

const gw_level *gw_load_shape(gw_request *load, const char *path, gw_place place)
{
    gw_load_options options = gw_default_load_options();
    options.host = gw_host_of(load->scratch);
    gw_request shape = {.path = gw_path_beside(load->scratch, load->path ? load->path : "", path),
                        .is_shape = true};
    gw_error error;
    if (!run(&shape, &options, &error)) {
        gw_fail(load->scratch, error.status, place, "its shape cannot be used: %s", error.text);
    }
    gw_arena_defer(load->scratch, gw_free, shape.result);
    gw_absorb_report(&load->report, shape.result);
    return shape.result;
}

// Leaves the content unpacked, with a zero byte after it.
static void fetch_content(gw_request *load)
{
    gw_place place = {.file = load->file};
    if (load->in_memory ? !load->content.data && load->content.size > 0 : !load->path) {
        gw_fail(load->scratch, GW_BAD_ARGUMENT, GW_NOWHERE, "the source is NULL; give one");
    }
    if (load->in_memory) {
        if (load->content.size > (size_t)gw_limits_of(load->scratch)->file_bytes) {
            gw_fail(load->scratch, GW_OVER_LIMIT, place,
                    "the source is over the limit of %d bytes; split it" GW_OR_RAISE(file_bytes),
                    gw_limits_of(load->scratch)->file_bytes);
        }
        const char *bytes = load->content.data ? load->content.data : "";
        load->content.data = gw_copy_slice(load->source, bytes, load->content.size);
        if (load->path) {
            GW_PUSH(load->report.arena, load->report.files,
                    gw_copy_text(load->report.arena, load->path));
        }
    } else if (!gw_read_reported(&load->report, load->source, load->path, &load->content)) {
        gw_fail(load->scratch, GW_FILE_ERROR, place, "there is no such file; check its path");
    }
    // An Aseprite file begins with its size, which may look like anything.
    if (gw_is_gzip(load->content) && !gw_looks_like_aseprite(load->content)) {
        load->content = gw_inflate(load->source, load->content, place);
    }
}

static void add_navigation(gw_request *load, gw_level *level, double radius)
{
    gw_place place = {.file = load->file};
    if (level->volume) {
        gw_warn(&load->report, place, "--navigation has no effect on a volume; leave it out");
        return;
    }
    gw_attach_report(level, &load->report); // so that a failure names the file
    level->navigation = gw_navigation_mesh_of_level(load->report.arena, level, radius);
    if (level->navigation->polygon_count == 0) {
        gw_warn(&load->report, place,
                "an agent of this radius fits nowhere; give --navigation a smaller one, or check "
                "that the floor is not solid");
    }
}

static gw_level read_source(gw_arena *arena, gw_request *load)
{
    load->report.arena = arena;
    load->scratch = gw_arena_open(arena);
    load->source = gw_arena_open(arena);
    check_options(arena, &load->options);
    gw_set_subject(arena, (gw_place){.file = load->file});
    fetch_content(load);
    gw_level level = gw_import(load);
    gw_arena_close(load->scratch);
    if (load->source) {
        gw_arena_close(load->source);
    }
    const gw_navigation_mesh *saved = level.navigation;
    if (load->options.edits) {
        level = gw_apply_edits(&level, load->options.edits, &load->report);
    }
    if (load->options.navigation > 0) {
        add_navigation(load, &level, load->options.navigation);
    } else if (saved && !level.navigation) {
        add_navigation(load, &level, saved->radius);
    }
    if (load->options.generated_art && !level.volume) {
        gw_use_generated_art(load->report.arena, &level);
    }
    gw_check_precision(&load->report, &level, load->file);
    gw_attach_report(&level, &load->report);
    return level;
}

static void load_level(gw_arena *arena, void *context)
{
    gw_request *load = context;
    gw_level level = read_source(arena, load);
    load->result = gw_publish(arena, &level, sizeof level);
}

static void load_pixels(gw_arena *arena, void *context)
{
    gw_request *load = context;
    const gw_load_options *options = &load->options;
    if (options->invert || options->round > 0 || options->roughen > 0 || options->edits) {
        gw_fail(
            arena, GW_BAD_ARGUMENT, GW_NOWHERE,
            "invert, round, roughen and edits act on outlines, which a terrain of pixels lacks; "
            "use gw_load_level, or replay the edits afterwards");
    }
    check_option(arena, options->navigation == 0, "navigation",
                 "0, and pass the terrain to gw_make_terrain_navigation");
    gw_level level = read_source(arena, load);
    load->result = GW_COPY(arena, gw_level, &level, 1);
    load->terrain = gw_adopt_pixels(arena, load->result, load->pixels);
}

static bool run(gw_request *load, const gw_load_options *options, gw_error *error)
{
    load->file = load->path ? load->path : "(memory)";
    load->options = gw_default_load_options();
    return gw_take_options(&load->options, options, error) &&
           gw_run(load->options.host, error, load->wants_pixels ? load_pixels : load_level, load);
}

gw_level *gw_load_level(const char *path, const gw_load_options *options, gw_error *error)
{
    gw_request load = {.path = path};
    return run(&load, options, error) ? load.result : NULL;
}

gw_level *gw_load_level_from_memory(gw_bytes source, const char *path,
                                    const gw_load_options *options, gw_error *error)
{
    gw_request load = {.path = path, .in_memory = true, .content = source};
    return run(&load, options, error) ? load.result : NULL;
}

gw_terrain *gw_load_pixel_terrain(const char *path, const gw_load_options *options,
                                  const gw_level **level, gw_error *error)
{
    gw_request load = {.path = path, .wants_pixels = true};
    bool loaded = run(&load, options, error);
    if (level) {
        *level = loaded ? load.result : NULL;
    }
    return load.terrain;
}
