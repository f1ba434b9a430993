// Walks the levels of an LDtk project and their layers, as https://ldtk.io/json describes them.
#include "import/ldtk/ldtk.h"

#include "base/color.h"
#include "base/encoding.h"
#include "base/file.h"
#include "import/ldtk/importer.h"
#include "level/builder.h"

#include <assert.h>

enum {
    MOST_LAYERS = 1 << 8 // in a level
};

bool gw_is_ldtk_key(const char *key)
{
    return gw_same_text(key, "__header__") || gw_same_text(key, "jsonVersion") ||
           gw_same_text(key, "defs") || gw_same_text(key, "layerInstances") ||
           gw_same_text(key, "__bgColor");
}

static void check_project(gw_arena *scratch, const gw_ldtk_node *project)
{
    gw_place place = {.file = project->file};
    if (gw_ldtk_member(project, "layerInstances")) {
        gw_fail(scratch, GW_BAD_INPUT, place,
                "the file is one level of an LDtk project, and lacks the project's definitions; "
                "give the .ldtk file, with the option 'level' set to '%s'",
                gw_ldtk_text(scratch, project, "identifier"));
    }
    const char *version = gw_ldtk_text(scratch, project, "jsonVersion");
    if (gw_starts_with(version, "0.") && version[2] < '9' && gw_is_digit(version[2]) &&
        !gw_is_digit(version[3])) {
        gw_fail(scratch, GW_BAD_INPUT, place,
                "the project is from LDtk %s; open and save it with LDtk 0.9 or later", version);
    }
}

// The level with its layers, which may be in a file of its own.
static const gw_ldtk_node *open_level(gw_ldtk_importer *importer, const gw_ldtk_node *node)
{
    gw_arena *scratch = importer->scratch;
    const char *reference = gw_ldtk_text(scratch, node, "externalRelPath");
    if (!*reference || gw_ldtk_items(scratch, node, "layerInstances", GW_JSON_OBJECT)) {
        return node;
    }
    const char *path = gw_path_beside(scratch, importer->drawing.file, reference);
    gw_arena *work = gw_arena_open(scratch);
    gw_bytes content;
    if (!gw_read_reported(importer->report, work, path, &content)) {
        gw_fail(
            scratch, GW_FILE_ERROR, gw_ldtk_place(node),
            "the level's file '%s' is missing; put it there, or save the project again from LDtk",
            path);
    }
    const gw_ldtk_node *root =
        gw_read_ldtk_tree(&importer->reader, gw_decode_text(work, content), path);
    gw_arena_close(work);
    if (!gw_ldtk_member(root, "layerInstances")) {
        gw_fail(scratch, GW_BAD_INPUT, (gw_place){.file = path},
                "the file is not an LDtk level, since it has no layers; save the project again "
                "from LDtk");
    }
    return root;
}

static gw_ldtk_layer read_layer(gw_ldtk_importer *importer, const gw_ldtk_level *level,
                                const gw_ldtk_node *node)
{
    gw_arena *scratch = importer->scratch;
    double scale = importer->options->scale;
    gw_ldtk_layer layer = {.level = level, .node = node};
    layer.definition =
        gw_ldtk_find(&importer->layer_definitions, gw_ldtk_uid(importer, node, "layerDefUid"));
    layer.tileset = gw_ldtk_tileset_of(importer, node, "__tilesetDefUid");
    layer.side = gw_ldtk_int(scratch, node, "__gridSize", 1);
    layer.columns = gw_ldtk_int(scratch, node, "__cWid", 0);
    layer.rows = gw_ldtk_int(scratch, node, "__cHei", 0);
    gw_vec2 offset = gw_ldtk_pair(scratch, node, "__pxTotalOffsetX", "__pxTotalOffsetY");
    layer.transform =
        gw_compose(gw_scaling(scale, scale), gw_translation(gw_add(level->position, offset)));
    bool is_painted = gw_same_text(gw_ldtk_text(scratch, node, "__type"), "Tiles");
    const gw_ldtk_node *tiles =
        gw_ldtk_typed(scratch, node, is_painted ? "gridTiles" : "autoLayerTiles", GW_JSON_LIST);
    layer.tiles = tiles ? tiles->tiles : NULL;
    layer.tile_count = tiles ? tiles->count : 0;
    return layer;
}

static int add_layer_group(gw_ldtk_importer *importer, const gw_ldtk_node *node, int parent)
{
    gw_arena *arena = importer->arena;
    gw_arena *scratch = importer->scratch;
    gw_object group =
        gw_new_map_object(arena, &importer->drawing, GW_OBJECT_GROUP, parent, gw_ldtk_place(node));
    group.is_layer = true;
    group.is_declared_layer = gw_same_text(gw_ldtk_text(scratch, node, "__type"), "Entities");
    group.element = "layer";
    group.classes = gw_copy_text(arena, gw_ldtk_text(scratch, node, "__identifier"));
    group.label = importer->options->no_tags
                      ? group.classes
                      : gw_ldtk_read_identifier(arena, group.classes, false).label;
    group.key = gw_copy_text(arena, gw_ldtk_text(scratch, node, "iid"));
    if (!*group.key) { // before LDtk 1.0
        group.key = gw_format_text(arena, "%s:%s", importer->drawing.objects.items[parent].key,
                                   group.classes);
    }
    group.hidden = !gw_ldtk_flag(scratch, node, "visible", true);
    return gw_add_map_object(arena, &importer->drawing, &group);
}

static void add_level(gw_ldtk_importer *importer, const gw_ldtk_level *level)
{
    gw_arena *arena = importer->arena;
    gw_arena *scratch = importer->scratch;
    gw_drawing *drawing = &importer->drawing;
    GW_ARRAY(gw_ldtk_layer) layers = {0};
    GW_LDTK_EACH (node, scratch, level->node, "layerInstances") {
        if (layers.count == MOST_LAYERS) {
            gw_fail(scratch, GW_OVER_LIMIT, gw_ldtk_place(level->node),
                    "the level has over %d layers; use fewer", MOST_LAYERS);
        }
        gw_ldtk_layer layer = read_layer(importer, level, node);
        GW_PUSH(scratch, layers, layer);
    }
    gw_object group =
        gw_new_map_object(arena, drawing, GW_OBJECT_GROUP, GW_NONE, gw_ldtk_place(level->node));
    group.element = "map";
    group.key = gw_copy_text(arena, gw_ldtk_text(scratch, level->node, "identifier"));
    int parent = gw_add_map_object(arena, drawing, &group);
    if (importer->options->art) {
        gw_ldtk_add_background(importer, level, parent);
    }
    for (int i = layers.count - 1; i >= 0; i--) { // LDtk lists the top one first
        gw_ldtk_layer *layer = &layers.items[i];
        layer->object = add_layer_group(importer, layer->node, parent);
        gw_ldtk_add_grid(importer, layer, layers.items, layers.count);
        if (drawing->objects.items[layer->object].is_declared_layer) {
            gw_ldtk_add_entities(importer, layer);
        } else if (importer->options->art) {
            gw_ldtk_add_tiles(importer, layer);
        }
    }
    double scale = importer->options->scale;
    gw_bounds box = {gw_mul(level->position, scale),
                     gw_mul(gw_add(level->position, level->size), scale)};
    drawing->bounds = gw_bounds_union(drawing->bounds, box);
}

static void add_levels(gw_ldtk_importer *importer, const gw_ldtk_node *project)
{
    gw_arena *scratch = importer->scratch;
    bool is_one;
    gw_ldtk_level_array levels = gw_ldtk_choose_levels(importer, project, &is_one);
    gw_ldtk_property_array records = {0};
    gw_string_array names = {0};
    gw_table seen = {0};
    for (int i = 0; i < levels.count; i++) {
        gw_ldtk_level *level = &levels.items[i];
        level->node = open_level(importer, level->node);
        add_level(importer, level);
        const char *name =
            gw_copy_text(importer->arena, gw_ldtk_text(scratch, level->node, "identifier"));
        GW_PUSH(scratch, names, name);
        int *slot = gw_table_slot(scratch, &seen, name);
        if (*slot == GW_NONE) {
            *slot = i;
            gw_properties own = gw_ldtk_level_properties(importer, level);
            GW_PUSH(importer->arena, records, (gw_property){name, GW_VALUE_RECORD, 0, "", own});
        }
    }
    assert(records.count > 0); // some level is always chosen
    importer->drawing.properties =
        is_one ? records.items[0].members : (gw_properties){records.items, records.count};
    gw_note(importer->report, "levels: %s", gw_list_names(scratch, names));
    gw_color background;
    if (importer->options->art &&
        gw_parse_color(gw_ldtk_text(scratch, levels.items[0].node, "__bgColor"), &background)) {
        importer->drawing.background = background;
    }
}

gw_level gw_load_ldtk(gw_request *load)
{
    static const gw_mode modes[] = {
        {GW_SOLID_AUTO, "the IntGrid cells of collision layers, else of all, and what is tagged"},
        {GW_SOLID_CELLS, "every IntGrid cell that holds a value"},
    };
    gw_load_options options = gw_choose_mode(load, "LDtk", modes, GW_COUNT_OF(modes));
    gw_arena *scratch = gw_arena_open(load->scratch);
    gw_ldtk_importer importer = {
        .arena = load->scratch,
        .scratch = scratch,
        .report = &load->report,
        .options = &options,
        .drawing = {.file = load->file,
                    .bounds = GW_NO_BOUNDS,
                    .is_tile_map = true,
                    .has_value_grids = true},
        .reader = {.arena = scratch},
    };
    const gw_ldtk_node *project = gw_read_ldtk_tree(&importer.reader, load->content, load->file);
    gw_arena_close(load->source);
    load->source = NULL;
    check_project(scratch, project);
    gw_ldtk_read_definitions(&importer, project);
    add_levels(&importer, project);
    if (!options.no_tags) {
        gw_ldtk_link_entities(&importer);
    }
    gw_arena_close(scratch);
    return gw_build_drawing(load, &importer.drawing, options);
}
