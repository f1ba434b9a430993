// Each format's way from a request to a level, and at the end the table of them all.
#include "import/importers.h"

#include "base/encoding.h"
#include "base/json_reader.h"
#include "base/text.h"
#include "import/aseprite/aseprite.h"
#include "import/find_materials.h"
#include "import/image/image.h"
#include "import/ldtk/ldtk.h"
#include "import/recipe_files.h"
#include "import/source_kind.h"
#include "import/svg/svg.h"
#include "import/tiled/tiled.h"
#include "level/build.h"
#include "level/refit.h"
#include "store/level_json.h"
#include "store/recipe_reader.h"
#include "store/volume_file.h"

static gw_level load_svg(gw_request *load)
{
    static const gw_mode modes[] = {
        {GW_SOLID_SHAPES, "closed shapes, whatever their paint"},
        {GW_SOLID_OUTLINES, "only the edges of the terrain's shapes"},
        {GW_SOLID_PAINTED, "fills and strokes"},
    };
    gw_load_options options = gw_choose_mode(load, "SVG", modes, GW_COUNT_OF(modes));
    gw_svg_options wanted = {options.scale, options.art, load->path};
    gw_drawing drawing = gw_import_svg(load->scratch, &load->xml, wanted, &load->report);
    return gw_build_drawing(load, &drawing, options);
}

// A map may be large, so each form of it goes as soon as the next is made. `arena` holds the maps.
static gw_level load_maps(gw_request *load, gw_arena *arena, gw_tiled_world world, bool is_world)
{
    static const gw_mode modes[] = {
        {GW_SOLID_AUTO, "collision layers, tiles' shapes, and what is tagged"},
        {GW_SOLID_CELLS, "every cell that holds a tile"},
        {GW_SOLID_SHAPES, "the collision shapes that are drawn on tiles"},
    };
    gw_load_options options = gw_choose_mode(load, "Tiled", modes, GW_COUNT_OF(modes));
    gw_arena_close(load->source);
    load->source = NULL;
    gw_drawing drawing =
        gw_import_tiled(load->scratch, world, is_world, load->file, &options, &load->report);
    gw_arena_close(arena);
    return gw_build_drawing(load, &drawing, options);
}

static gw_level load_map(gw_request *load, gw_arena *arena, gw_tiled_map map)
{
    gw_tiled_placed_map placed = {.map = &map};
    return load_maps(load, arena, (gw_tiled_world){&placed, 1}, false);
}

static gw_level load_tiled_xml(gw_request *load)
{
    gw_arena *arena = gw_arena_open(load->scratch);
    return load_map(load, arena, gw_read_tiled_xml(arena, &load->xml, &load->report));
}

static gw_level load_tiled_json(gw_request *load)
{
    gw_arena *arena = gw_arena_open(load->scratch);
    return load_map(load, arena,
                    gw_read_tiled_json(arena, load->content, load->file, &load->report));
}

static gw_level load_tiled_world(gw_request *load)
{
    gw_arena *arena = gw_arena_open(load->scratch);
    gw_tiled_world world = gw_read_tiled_world(arena, load->content, load->file, &load->report);
    return load_maps(load, arena, world, true);
}

static gw_level load_png(gw_request *load)
{
    gw_load_options options = load->options;
    gw_image_source source = {.content = load->content, .path = load->path, .file = load->file};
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
    options = gw_with_defaults(options, GW_IMAGE_TOLERANCE);
    return gw_build_level(&drawing, &palette, &options, &load->report);
}

// A built level or a volume has none of the shapes, names and layers that these options act on.
static void warn_of_idle_options(gw_request *load, const gw_level *level, const char *what)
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

static gw_level load_built_level(gw_request *load)
{
    gw_arena *arena = load->report.arena;
    gw_level level = gw_read_level_json(arena, load->content, load->file, &load->report);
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

static void check_volume_is_wanted(const gw_request *load)
{
    if (load->is_shape) {
        gw_fail(load->scratch, GW_BAD_INPUT, GW_NOWHERE, "the file is a volume; give a 2D level");
    }
}

static gw_level load_recipe(gw_request *load)
{
    check_volume_is_wanted(load);
    gw_recipe recipe = gw_read_recipe_and_files(load);
    gw_level level = gw_follow_recipe(&recipe, load->options.recipe, &load->report);
    warn_of_idle_options(load, &level, "a recipe; leave it out");
    return level;
}

static gw_level load_volume(gw_request *load)
{
    check_volume_is_wanted(load);
    gw_level level = gw_read_saved_volume(load->content, load->file, &load->report);
    warn_of_idle_options(load, &level, "a saved volume; leave it out");
    return level;
}

static gw_level load_own_json(gw_request *load)
{
    bool is_recipe = gw_is_recipe(load->source, load->content, load->file);
    return is_recipe ? load_recipe(load) : load_built_level(load);
}

static bool is_svg_root(const char *name)
{
    return gw_same_text(name, "svg");
}

static bool is_tiled_root(const char *name)
{
    return gw_tiled_kind_of_root(name) != GW_TILED_OTHER_FILE;
}

static bool is_tiled_world_key(const char *key)
{
    return gw_tiled_kind_of_key(key) == GW_TILED_WORLD_FILE;
}

static bool is_tiled_key(const char *key)
{
    return gw_tiled_kind_of_key(key) != GW_TILED_OTHER_FILE;
}

static bool is_own_key(const char *key)
{
    return gw_same_text(key, "format") || gw_same_text(key, "procedures") ||
           gw_same_text(key, "bodies");
}

typedef struct importer {
    gw_source_kind kind;
    // Whether a root element, or a key of the outermost JSON object, is this format's. NULL where
    // the kind alone says so.
    bool (*knows)(const char *name);
    gw_level (*load)(gw_request *load);
} importer;

static const importer importers[] = {
    {GW_SOURCE_XML, is_svg_root, load_svg},
    {GW_SOURCE_XML, is_tiled_root, load_tiled_xml},
    {GW_SOURCE_JSON, is_tiled_world_key, load_tiled_world},
    {GW_SOURCE_JSON, is_tiled_key, load_tiled_json},
    {GW_SOURCE_JSON, gw_is_ldtk_key, gw_load_ldtk},
    {GW_SOURCE_JSON, is_own_key, load_own_json},
    {GW_SOURCE_PNG, NULL, load_png},
    {GW_SOURCE_ASEPRITE, NULL, gw_load_aseprite},
    {GW_SOURCE_VOLUME, NULL, load_volume},
};

static const importer *find_importer(gw_source_kind kind, const char *name)
{
    for (const importer *row = importers; row < importers + GW_COUNT_OF(importers); row++) {
        if (row->kind == kind && (!row->knows || row->knows(name))) {
            return row;
        }
    }
    return NULL;
}

static gw_level run_importer(gw_request *load, const importer *found)
{
    if (found->load != gw_load_ldtk && !gw_is_blank(load->options.level)) {
        gw_warn(&load->report, (gw_place){.file = load->file},
                "only an LDtk project has levels to choose from; leave out the option 'level'");
    }
    return found->load(load);
}

static gw_level load_xml(gw_request *load)
{
    load->xml = gw_parse_xml(load->source, load->content, load->file);
    const gw_xml_element *root = load->xml.root;
    const importer *found = find_importer(GW_SOURCE_XML, root->name);
    if (!found) {
        gw_fail(load->scratch, GW_BAD_INPUT, (gw_place){.file = load->file, .line = root->line},
                "the file is XML, but its root is <%s> and not <svg> or <map>; save the level as "
                "SVG, or as a Tiled map",
                root->name);
    }
    return run_importer(load, found);
}

// The first key that any importer knows decides, so that little of a large file is read twice.
static gw_level load_json(gw_request *load)
{
    load->content = gw_decode_text(load->source, load->content);
    gw_json json = gw_json_open(load->source, load->content, load->file);
    const char *advice = "give the file that the level's editor saves";
    for (gw_json_enter_object(&json); gw_json_next_key(&json); gw_json_skip(&json)) {
        const importer *found = find_importer(GW_SOURCE_JSON, json.key);
        if (found) {
            return run_importer(load, found);
        }
        advice = gw_advise_on_json_key(json.key, advice);
    }
    gw_fail(load->scratch, GW_BAD_INPUT, (gw_place){.file = load->file},
            "the file is JSON, but not a Tiled map or world, an LDtk project, a recipe or a built "
            "level; %s",
            advice);
}

gw_level gw_import(gw_request *load)
{
    gw_source_kind kind = gw_kind_of_source(load->scratch, load->content, load->file);
    if (load->wants_pixels && kind != GW_SOURCE_PNG && kind != GW_SOURCE_ASEPRITE) {
        gw_fail(load->scratch, GW_BAD_INPUT, GW_NOWHERE,
                "the file is not a PNG or an Aseprite file, so it has no pixels; load it with "
                "gw_load_level");
    }
    if (kind != GW_SOURCE_ASEPRITE &&
        (!gw_is_blank(load->options.frame) || load->options.each_frame)) {
        gw_warn(&load->report, (gw_place){.file = load->file},
                "only an Aseprite file has frames; leave out the option '%s'",
                load->options.each_frame ? "each_frame" : "frame");
    }
    if (kind == GW_SOURCE_XML) {
        return load_xml(load);
    }
    return kind == GW_SOURCE_JSON ? load_json(load) : run_importer(load, find_importer(kind, ""));
}
