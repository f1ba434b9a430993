// Loads a level: checks the options, and hands the source to the importer of its kind.
#include <groundwork/load.h>

#include "base/encoding.h"
#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"
#include "codec/inflate.h"
#include "import/apply_edits.h"
#include "import/find_materials.h"
#include "import/image/image.h"
#include "import/source_kind.h"
#include "import/svg/svg.h"
#include "import/tiled/tiled.h"
#include "level/build.h"
#include "level/refit.h"
#include "store/level_json.h"
#include "store/recipe_reader.h"
#include "store/volume_file.h"
#include "terrain/adopt_pixels.h"

typedef struct request {
    const char *path; // NULL if the source has none
    const char *file; // what messages call it
    bool in_memory;
    gw_bytes content;
    gw_load_options options;
    gw_arena *scratch;
    gw_arena *source; // holds the content and its parsed form; NULL once they are not needed
    gw_report report; // its arena is the level's
    bool is_shape;    // of a recipe's stamp, and so no recipe itself
    bool wants_pixels;
    gw_painted_pixels pixels; // those of a PNG, if they are wanted in place of outlines
    gw_level *result;
    gw_terrain *terrain;
} request;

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
    check_option(arena, per_meter < 0 || (per_meter >= 1e-3 && per_meter <= 1e6),
                 "pixels_per_meter", "a number from 0.001 to 1000000");
}

// Fills in what was left to the source.
static gw_load_options with_defaults(gw_load_options options, double tolerance)
{
    if (options.tolerance < 0) {
        options.tolerance = tolerance;
    }
    if (options.pixels_per_meter < 0) {
        options.pixels_per_meter = gw_default_geometry_options().pixels_per_meter;
    }
    return options;
}

static gw_level build_drawing(request *load, const gw_drawing *drawing, gw_load_options options)
{
    options = with_defaults(options, gw_default_geometry_options().tolerance);
    gw_palette palette =
        gw_find_materials(load->scratch, load->path, options.materials, &load->report);
    return gw_build_level(drawing, &palette, &options, &load->report);
}

// A mode that a kind of source has. The first of its list is its default.
typedef struct mode {
    gw_solid solid;
    const char *meaning;
} mode;

static const char *const mode_names[] = {
    [GW_SOLID_SHAPES] = "shapes", [GW_SOLID_OUTLINES] = "outlines", [GW_SOLID_PAINTED] = "painted",
    [GW_SOLID_CELLS] = "cells",   [GW_SOLID_AUTO] = "auto",         [GW_SOLID_COLORS] = "colors",
    [GW_SOLID_ALPHA] = "alpha",   [GW_SOLID_DARK] = "dark",
};

// The request's options, with the mode settled and noted. Each kind of source has three.
static gw_load_options choose_mode(request *load, const char *kind, const mode modes[3])
{
    gw_load_options options = load->options;
    if (options.solid == GW_SOLID_DEFAULT) {
        options.solid = modes[0].solid;
        gw_note(&load->report, "solid: %s, the default for %s: %s", mode_names[options.solid], kind,
                modes[0].meaning);
        return options;
    }
    for (int i = 0; i < 3; i++) {
        if (modes[i].solid == options.solid) {
            gw_note(&load->report, "solid: %s, as asked: %s", mode_names[options.solid],
                    modes[i].meaning);
            return options;
        }
    }
    gw_fail(load->scratch, GW_BAD_ARGUMENT, (gw_place){.file = load->file},
            "--solid %s is not a mode for %s; use %s, %s or %s", mode_names[options.solid], kind,
            mode_names[modes[0].solid], mode_names[modes[1].solid], mode_names[modes[2].solid]);
}

static gw_level load_svg(request *load, const gw_xml_document *document)
{
    static const mode modes[] = {
        {GW_SOLID_SHAPES, "closed shapes, whatever their paint"},
        {GW_SOLID_OUTLINES, "only the edges of the terrain's shapes"},
        {GW_SOLID_PAINTED, "fills and strokes"},
    };
    gw_load_options options = choose_mode(load, "SVG", modes);
    gw_drawing drawing = gw_import_svg(load->scratch, document, options.scale, &load->report);
    return build_drawing(load, &drawing, options);
}

// A map may be large, so each form of it goes as soon as the next is made. `arena` holds the maps.
static gw_level load_maps(request *load, gw_arena *arena, gw_tiled_world world, bool is_world)
{
    static const mode modes[] = {
        {GW_SOLID_AUTO, "collision layers, tiles' shapes, and what is tagged"},
        {GW_SOLID_CELLS, "every cell that holds a tile"},
        {GW_SOLID_SHAPES, "the collision shapes that are drawn on tiles"},
    };
    gw_load_options options = choose_mode(load, "Tiled", modes);
    gw_arena_close(load->source);
    load->source = NULL;
    gw_drawing drawing =
        gw_import_tiled(load->scratch, world, is_world, load->file, &options, &load->report);
    gw_arena_close(arena);
    return build_drawing(load, &drawing, options);
}

static gw_level load_map(request *load, gw_arena *arena, gw_tiled_map map)
{
    gw_tiled_placed_map placed = {.map = &map};
    return load_maps(load, arena, (gw_tiled_world){&placed, 1}, false);
}

static gw_level load_png(request *load)
{
    gw_load_options options = load->options;
    if (options.solid != GW_SOLID_DEFAULT && options.solid < GW_SOLID_COLORS) {
        gw_fail(load->scratch, GW_BAD_ARGUMENT, (gw_place){.file = load->file},
                "--solid %s is not a mode for PNG; use colors, alpha or dark",
                mode_names[options.solid]);
    }
    gw_image_source source = {load->content, load->path, load->file};
    gw_palette palette =
        gw_find_materials(load->scratch, load->path, options.materials, &load->report);
    gw_resolve_source_textures(&palette, source, &load->report);
    gw_pixel_map map = gw_class_pixels(load->wants_pixels ? load->report.arena : load->scratch,
                                       load->scratch, source, &palette, &options, &load->report);
    if (load->wants_pixels) {
        load->pixels = (gw_painted_pixels){map.values, map.width, map.height, options.scale};
        map.values = NULL;
    }
    gw_drawing drawing = gw_draw_pixel_map(load->scratch, &map, source, &options, &load->report);
    options = with_defaults(options, GW_IMAGE_TOLERANCE);
    return gw_build_level(&drawing, &palette, &options, &load->report);
}

static gw_level load_xml(request *load)
{
    gw_xml_document document = gw_parse_xml(load->source, load->content, load->file);
    const gw_xml_element *root = document.root;
    if (gw_same_text(root->name, "svg")) {
        return load_svg(load, &document);
    }
    if (gw_tiled_kind_of_xml(&document) == GW_TILED_OTHER_FILE) {
        gw_fail(load->scratch, GW_BAD_INPUT, (gw_place){.file = load->file, .line = root->line},
                "the file is XML, but its root is <%s> and not <svg> or <map>; save the level as "
                "SVG, or as a Tiled map",
                root->name);
    }
    gw_arena *arena = gw_arena_open(load->scratch);
    return load_map(load, arena, gw_read_tiled_xml(arena, &document, &load->report));
}

// A built level or a volume has none of the shapes, names and layers that these options act on.
static void warn_of_idle_options(request *load, const gw_level *level, const char *what)
{
    const gw_load_options *options = &load->options;
    const struct {
        bool is_idle;
        const char *name;
    } rows[] = {
        {options->solid != GW_SOLID_DEFAULT, "solid"},
        {options->layer_count > 0, "layer"},
        {options->rule_count > 0, "tag"},
        {options->materials != NULL, "materials"},
        {options->scale != 1, "scale"},
        {options->tolerance >= 0 && options->tolerance != level->tolerance, "tolerance"},
        {options->no_tags, "no-tags"},
        {options->invert, "invert"},
        {options->round > 0, "round"},
        {options->roughen > 0, "roughen"},
    };
    for (int i = 0; i < GW_COUNT_OF(rows); i++) {
        if (rows[i].is_idle) {
            gw_warn(&load->report, (gw_place){.file = load->file}, "--%s has no effect on %s",
                    rows[i].name, what);
        }
    }
}

static gw_level load_built_level(request *load, gw_bytes text)
{
    gw_arena *arena = load->report.arena;
    gw_level level = gw_read_level_json(arena, text, load->file, &load->report);
    gw_note(&load->report, "solid: as it was saved, since this is a level's JSON");
    warn_of_idle_options(load, &level,
                         "a level that is built already; use it on the level's source");
    double per_meter = load->options.pixels_per_meter;
    if (per_meter > 0 && per_meter != level.pixels_per_meter) {
        gw_change_pixels_per_meter(arena, &level, per_meter, load->file, &load->report);
        gw_note(&load->report, "colliders: made anew, since the physics scale has changed");
    }
    if (load->options.triangles) {
        gw_add_missing_triangles(arena, &level);
    }
    return level;
}

static bool run(request *load, const gw_load_options *options, gw_error *error);

static const gw_level *load_shape(void *context, const char *path, gw_place place)
{
    request *load = context;
    gw_load_options options = gw_default_load_options();
    options.host = gw_host_of(load->scratch);
    request shape = {.path = gw_path_beside(load->scratch, load->path ? load->path : "", path),
                     .is_shape = true};
    gw_error error;
    if (!run(&shape, &options, &error)) {
        gw_fail(load->scratch, error.status, place, "its shape cannot be used: %s", error.text);
    }
    gw_arena_defer(load->scratch, gw_free, shape.result);
    gw_absorb_report(&load->report, shape.result);
    return shape.result;
}

static void check_volume_is_wanted(const request *load)
{
    if (load->is_shape) {
        gw_fail(load->scratch, GW_BAD_INPUT, GW_NOWHERE, "the file is a volume; give a 2D level");
    }
}

static gw_level load_recipe(request *load, gw_bytes text)
{
    check_volume_is_wanted(load);
    gw_recipe recipe =
        gw_read_recipe(load->scratch, text, load->file, load_shape, load, &load->report);
    gw_level level = gw_follow_recipe(&recipe, load->options.recipe, &load->report);
    warn_of_idle_options(load, &level, "a recipe; leave it out");
    return level;
}

static gw_level load_volume(request *load)
{
    check_volume_is_wanted(load);
    gw_level level = gw_read_saved_volume(load->content, load->file, &load->report);
    warn_of_idle_options(load, &level, "a saved volume; leave it out");
    return level;
}

static gw_level load_json(request *load)
{
    gw_bytes text = gw_decode_text(load->source, load->content);
    gw_tiled_file_kind kind = gw_tiled_kind_of_json(load->source, text, load->file);
    if (kind == GW_TILED_OTHER_FILE) {
        bool is_recipe = gw_is_recipe(load->source, text, load->file);
        return is_recipe ? load_recipe(load, text) : load_built_level(load, text);
    }
    gw_arena *arena = gw_arena_open(load->scratch);
    if (kind == GW_TILED_WORLD_FILE) {
        gw_tiled_world world = gw_read_tiled_world(arena, text, load->file, &load->report);
        return load_maps(load, arena, world, true);
    }
    return load_map(load, arena, gw_read_tiled_json(arena, text, load->file, &load->report));
}

// Leaves the content unpacked, with a zero byte after it.
static void fetch_content(request *load)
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
    if (gw_is_gzip(load->content)) {
        load->content = gw_inflate(load->source, load->content, place);
    }
}

static gw_level read_source(gw_arena *arena, request *load)
{
    static gw_level (*const loaders[])(request *) = {
        [GW_SOURCE_XML] = load_xml,
        [GW_SOURCE_JSON] = load_json,
        [GW_SOURCE_PNG] = load_png,
        [GW_SOURCE_VOLUME] = load_volume,
    };
    load->report.arena = arena;
    load->scratch = gw_arena_open(arena);
    load->source = gw_arena_open(arena);
    check_options(arena, &load->options);
    gw_set_subject(arena, (gw_place){.file = load->file});
    fetch_content(load);
    gw_source_kind kind = gw_kind_of_source(load->scratch, load->content, load->file);
    if (load->wants_pixels && kind != GW_SOURCE_PNG) {
        gw_fail(arena, GW_BAD_INPUT, GW_NOWHERE,
                "the file is not a PNG, so it has no pixels; load it with gw_load_level");
    }
    gw_level level = loaders[kind](load);
    gw_arena_close(load->scratch);
    if (load->source) {
        gw_arena_close(load->source);
    }
    if (load->options.edits) {
        level = gw_apply_edits(&level, load->options.edits, &load->report);
    }
    gw_attach_report(&level, &load->report);
    return level;
}

static void load_level(gw_arena *arena, void *context)
{
    request *load = context;
    gw_level level = read_source(arena, load);
    load->result = gw_publish(arena, &level, sizeof level);
}

static void load_pixels(gw_arena *arena, void *context)
{
    request *load = context;
    const gw_load_options *options = &load->options;
    if (options->invert || options->round > 0 || options->roughen > 0 || options->edits) {
        gw_fail(
            arena, GW_BAD_ARGUMENT, GW_NOWHERE,
            "invert, round, roughen and edits act on outlines, which a terrain of pixels lacks; "
            "use gw_load_level, or replay the edits afterwards");
    }
    gw_level level = read_source(arena, load);
    load->result = GW_COPY(arena, gw_level, &level, 1);
    load->terrain = gw_adopt_pixels(arena, load->result, load->pixels);
}

static bool run(request *load, const gw_load_options *options, gw_error *error)
{
    load->file = load->path ? load->path : "(memory)";
    load->options = gw_default_load_options();
    return gw_take_options(&load->options, options, error) &&
           gw_run(load->options.host, error, load->wants_pixels ? load_pixels : load_level, load);
}

gw_level *gw_load_level(const char *path, const gw_load_options *options, gw_error *error)
{
    request load = {.path = path};
    return run(&load, options, error) ? load.result : NULL;
}

gw_level *gw_load_level_from_memory(gw_bytes source, const char *path,
                                    const gw_load_options *options, gw_error *error)
{
    request load = {.path = path, .in_memory = true, .content = source};
    return run(&load, options, error) ? load.result : NULL;
}

gw_terrain *gw_load_pixel_terrain(const char *path, const gw_load_options *options,
                                  const gw_level **level, gw_error *error)
{
    request load = {.path = path, .wants_pixels = true};
    bool loaded = run(&load, options, error);
    if (level) {
        *level = loaded ? load.result : NULL;
    }
    return load.terrain;
}
