// Reads a map: its grid, its tilesets and its tree of layers.
#include "base/text.h"
#include "import/tiled/reader.h"

typedef GW_ARRAY(gw_tiled_layer) layer_array;

static gw_tiled_layer read_layer(gw_tiled_node node, gw_tiled_layer_type type, int parent)
{
    gw_tiled_layer layer = {
        .place = gw_tiled_kept_place(node), .type = type, .parent = parent, .image.source = ""};
    gw_tiled_count_values(node, 1);
    layer.id = gw_tiled_int(node, "id", 0, 0);
    layer.name = layer.place.object;
    layer.class_name = gw_tiled_kept_text(node, "class");
    layer.properties = gw_tiled_over_defaults(node, GW_TILED_FOR_LAYER, layer.class_name,
                                              gw_tiled_read_properties(node));
    layer.visible = gw_tiled_flag(node, "visible", true);
    layer.opacity = gw_tiled_number(node, "opacity", 1);
    layer.tint = gw_tiled_color(node, "tintcolor", (gw_color){255, 255, 255, 255});
    layer.offset = gw_tiled_pair(node, "offsetx", "offsety", 0);
    layer.parallax = gw_tiled_pair(node, "parallaxx", "parallaxy", 1);
    if (type == GW_TILED_TILE_LAYER) {
        layer.chunks = gw_tiled_read_chunks(node, &layer.chunk_count);
    } else if (type == GW_TILED_OBJECT_LAYER) {
        layer.objects = gw_tiled_read_objects(node, false, &layer.object_count);
        layer.sorts_by_y = !gw_tiled_is(node, "draworder", "index");
    } else if (type == GW_TILED_IMAGE_LAYER) {
        layer.image = gw_tiled_read_image(node);
        layer.repeats_x = gw_tiled_flag(node, "repeatx", false);
        layer.repeats_y = gw_tiled_flag(node, "repeaty", false);
        if (!gw_tiled_has(node, "offsetx") && !gw_tiled_has(node, "offsety")) {
            layer.offset = gw_tiled_pair(node, "x", "y", 0); // as before Tiled 0.15
        }
    }
    return layer;
}

static int layer_type_of(const gw_xml_element *element)
{
    static const char *const names[] = {
        [GW_TILED_TILE_LAYER] = "layer",
        [GW_TILED_OBJECT_LAYER] = "objectgroup",
        [GW_TILED_IMAGE_LAYER] = "imagelayer",
        [GW_TILED_GROUP] = "group",
    };
    for (int i = 0; i < GW_COUNT_OF(names); i++) {
        if (gw_same_text(element->name, names[i])) {
            return i;
        }
    }
    return GW_NONE;
}

// It recurses as deep as groups nest, which the parsers limit.
static void read_layers(gw_tiled_node group, int parent, layer_array *layers)
{
    gw_tiled_reader *reader = group.file->reader;
    for (const gw_xml_element *child = group.element->first_child; child; child = child->next) {
        gw_tiled_node node = {group.file, child};
        int type = layer_type_of(child);
        if (type != GW_NONE) {
            GW_PUSH(reader->arena, *layers, read_layer(node, (gw_tiled_layer_type)type, parent));
        } else if (gw_tiled_has(node, "name") && !gw_same_text(child->name, "tileset")) {
            gw_warn(reader->report, gw_tiled_place(node),
                    "a layer of the unknown kind '%.40s' is left out; use tile, object, image and "
                    "group layers",
                    child->name);
        }
        if (type == GW_TILED_GROUP) {
            read_layers(node, layers->count - 1, layers);
        }
    }
}

static void read_grid(gw_tiled_node root, gw_tiled_map *map)
{
    static const char *const orientations[] = {
        [GW_TILED_ORTHOGONAL] = "orthogonal", [GW_TILED_ISOMETRIC] = "isometric",
        [GW_TILED_STAGGERED] = "staggered",   [GW_TILED_HEXAGONAL] = "hexagonal",
        [GW_TILED_OBLIQUE] = "oblique",
    };
    static const char *const orders[] = {"right-down", "right-up", "left-down", "left-up"};
    map->orientation = (gw_tiled_orientation)gw_tiled_choice(root, "orientation", orientations,
                                                             GW_COUNT_OF(orientations));
    map->width = gw_tiled_int(root, "width", 0, 0);
    map->height = gw_tiled_int(root, "height", 0, 0);
    map->tile_width = gw_tiled_int(root, "tilewidth", 1, 0);
    map->tile_height = gw_tiled_int(root, "tileheight", 1, 0);
    if (map->tile_width == 0 || map->tile_height == 0) {
        GW_TILED_FAIL(root, "the map has no tilewidth or no tileheight; save it again from Tiled");
    }
    map->infinite = gw_tiled_flag(root, "infinite", false);
    if (map->orientation == GW_TILED_HEXAGONAL) {
        map->hex_side = gw_tiled_int(root, "hexsidelength", 0, 0);
    }
    if (map->orientation == GW_TILED_OBLIQUE) {
        map->skew = gw_tiled_pair(root, "skewx", "skewy", 0);
    }
    map->staggers_x = gw_tiled_is(root, "staggeraxis", "x");
    map->staggers_even = gw_tiled_is(root, "staggerindex", "even");
    int order = gw_tiled_choice(root, "renderorder", orders, GW_COUNT_OF(orders));
    map->draws_leftwards = order >= 2;
    map->draws_upwards = order % 2 == 1;
}

gw_tiled_map gw_tiled_read_map(gw_tiled_node root)
{
    gw_tiled_reader *reader = root.file->reader;
    if (!gw_same_text(root.element->name, "map")) {
        gw_fail(reader->arena, GW_BAD_INPUT, (gw_place){.file = root.file->path},
                "the file is a Tiled %.40s, and not a map; name a map that uses it",
                root.element->name);
    }
    gw_tiled_map *map = &reader->map;
    *map = (gw_tiled_map){.place = gw_tiled_kept_place(root)};
    reader->tilesets = (gw_tiled_tileset_array){0};
    reader->first_gid_of_path = (gw_table){0};
    read_grid(root, map);
    map->properties = gw_tiled_over_defaults(root, GW_TILED_FOR_MAP, gw_tiled_text(root, "class"),
                                             gw_tiled_read_properties(root));
    map->parallax_origin = gw_tiled_pair(root, "parallaxoriginx", "parallaxoriginy", 0);
    map->background = gw_tiled_color(root, "backgroundcolor", (gw_color){0});
    gw_tiled_read_tilesets(root);
    layer_array layers = {0};
    read_layers(root, GW_NONE, &layers);
    map->layers = layers.items;
    map->layer_count = layers.count;
    return *map;
}

static gw_tiled_map read_only_map(const gw_tiled_file *file, const gw_xml_element *root)
{
    gw_tiled_map map = gw_tiled_read_map((gw_tiled_node){file, root});
    gw_arena_close(file->reader->scratch);
    return map;
}

gw_tiled_map gw_read_tiled_xml(gw_arena *arena, const gw_xml_document *document, gw_report *report)
{
    return read_only_map(gw_tiled_start(arena, document->file, report), document->root);
}

gw_tiled_map gw_read_tiled_json(gw_arena *arena, gw_bytes text, const char *file, gw_report *report)
{
    const gw_tiled_file *first = gw_tiled_start(arena, file, report);
    return read_only_map(first, gw_tiled_json_tree(first->reader->scratch, text, file));
}

gw_tiled_file_kind gw_tiled_kind_of_root(const char *name)
{
    if (gw_same_text(name, "tileset") || gw_same_text(name, "template")) {
        return GW_TILED_PART_FILE;
    }
    return gw_same_text(name, "map") ? GW_TILED_MAP_FILE : GW_TILED_OTHER_FILE;
}
