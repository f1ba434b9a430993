// Turns Tiled's JSON, of any version, into the elements that TMX would have had.
#include "base/json_reader.h"
#include "base/number.h"
#include "import/tiled/reader.h"

#include <string.h>

typedef struct branch {
    gw_xml_element element;
    GW_ARRAY(gw_xml_attribute) attributes;
    gw_xml_element *last_child;
    gw_table index_of_tile; // of a tileset from before 1.2, which describes a tile in three places
    GW_ARRAY(struct branch *) tiles;
} branch;

// Reads the value of a key that is not a plain attribute. `name` is what TMX calls it.
typedef void converter(gw_json *json, branch *parent, const char *name);

static void read_members(gw_json *json, branch *node);

static branch *sprout(gw_json *json, branch *parent, const char *name)
{
    gw_json_peek(json);
    branch *node = GW_ZEROED(json->scratch, branch, 1);
    gw_xml_element *element = &node->element;
    *element = (gw_xml_element){.space = "", .name = name, .text = "", .line = json->place.line};
    if (parent) {
        element->parent = &parent->element;
        element->previous = parent->last_child;
        *(parent->last_child ? &parent->last_child->next : &parent->element.first_child) = element;
        parent->last_child = element;
    }
    return node;
}

static void set(const gw_json *json, branch *node, const char *key, const char *value)
{
    GW_PUSH(json->scratch, node->attributes, (gw_xml_attribute){"", key, value});
    node->element.attributes = node->attributes.items;
    node->element.attribute_count = node->attributes.count;
}

// Steps over a value that is none of text, a number, true and false.
static void read_attribute(gw_json *json, branch *node, const char *key)
{
    gw_json_type type = gw_json_peek(json);
    if (type == GW_JSON_TEXT) {
        set(json, node, key, gw_json_text(json, json->scratch));
        return;
    }
    const char *start = json->cursor;
    gw_json_skip(json);
    if (type == GW_JSON_NUMBER || type == GW_JSON_BOOL) {
        set(json, node, key, gw_copy_slice(json->scratch, start, (size_t)(json->cursor - start)));
    }
}

static void read_one(gw_json *json, branch *parent, const char *name)
{
    read_members(json, sprout(json, parent, name));
}

static void read_each(gw_json *json, branch *parent, const char *name)
{
    for (gw_json_enter_list(json); gw_json_next_item(json);) {
        read_one(json, parent, name);
    }
}

static void read_layers(gw_json *json, branch *parent, const char *name)
{
    for (gw_json_enter_list(json); gw_json_next_item(json);) {
        branch *layer = sprout(json, parent, name);
        read_members(json, layer);
        const char *type = gw_xml_value(&layer->element, "type");
        layer->element.name = type && !gw_same_text(type, "tilelayer") ? type : name;
    }
}

static void read_frames(gw_json *json, branch *tile, const char *name)
{
    read_each(json, sprout(json, tile, name), "frame");
}

static void read_mark(gw_json *json, branch *object, const char *name)
{
    gw_json mark = *json;
    if (gw_json_bool(json)) {
        sprout(&mark, object, name);
    }
}

// A list of words becomes an element that has each as an attribute.
static void read_words(gw_json *json, branch *parent, const char *name)
{
    branch *words = sprout(json, parent, name);
    for (gw_json_enter_list(json); gw_json_next_item(json);) {
        set(json, words, gw_json_text(json, json->scratch), "true");
    }
}

// The key stands both for a text object's record and for the string in it.
static void read_text(gw_json *json, branch *node, const char *name)
{
    if (gw_json_peek(json) == GW_JSON_TEXT) {
        node->element.text = gw_json_text(json, json->scratch);
    } else {
        read_one(json, node, name);
    }
}

static void read_points(gw_json *json, branch *object, const char *name)
{
    branch *shape = sprout(json, object, name);
    gw_buffer points = {.arena = json->scratch};
    for (gw_json_enter_list(json); gw_json_next_item(json);) {
        gw_vec2 point = {0, 0};
        for (gw_json_enter_object(json); gw_json_next_key(json);) {
            if (gw_same_text(json->key, "x") || gw_same_text(json->key, "y")) {
                double *coordinate = json->key[0] == 'x' ? &point.x : &point.y;
                *coordinate = gw_json_number(json);
            } else {
                gw_json_skip(json);
            }
        }
        gw_append_number(&points, point.x);
        gw_append_char(&points, ',');
        gw_append_number(&points, point.y);
        gw_append_char(&points, ' ');
    }
    set(json, shape, "points", gw_buffer_text(&points));
}

// A list of plain whole numbers is CSV as it stands. Any other is written out as CSV.
static const char *read_gid_list(gw_json *json)
{
    gw_json_enter_list(json);
    const char *start = json->cursor;
    const char *end = start + strspn(start, "0123456789, \t\r\n");
    if (*end == ']') {
        for (const char *c = start; (c = memchr(c, '\n', (size_t)(end - c))); c++) {
            json->place.line++;
        }
        json->cursor = end;
        gw_json_next_item(json);
        return start;
    }
    gw_buffer csv = {.arena = json->scratch};
    while (gw_json_next_item(json)) {
        gw_append_number(&csv, gw_json_number(json));
        gw_append_char(&csv, ',');
    }
    return gw_buffer_text(&csv);
}

static void read_data(gw_json *json, branch *parent, const char *name)
{
    branch *data = sprout(json, parent, name);
    bool is_text = gw_json_peek(json) == GW_JSON_TEXT;
    set(json, data, "encoding", is_text ? "base64" : "csv");
    data->element.text = is_text ? gw_json_text(json, json->scratch) : read_gid_list(json);
}

static void read_properties(gw_json *json, branch *owner, const char *name);

static void read_value(gw_json *json, branch *property, const char *name)
{
    static const char *const literals[] = {
        [GW_JSON_NULL] = "string", [GW_JSON_BOOL] = "bool", [GW_JSON_NUMBER] = "float",
        [GW_JSON_TEXT] = "string", [GW_JSON_LIST] = "list", [GW_JSON_OBJECT] = "class",
    };
    gw_json_type type = gw_json_peek(json);
    set(json, property, "literal", literals[type]);
    if (type == GW_JSON_OBJECT) {
        read_properties(json, property, "properties");
    } else if (type == GW_JSON_LIST) {
        for (gw_json_enter_list(json); gw_json_next_item(json);) {
            branch *item = sprout(json, property, "item");
            if (gw_json_peek(json) == GW_JSON_OBJECT) {
                read_members(json, item);
            } else {
                read_value(json, item, name);
            }
        }
    } else {
        read_attribute(json, property, name);
    }
}

// Before Tiled 1.2, and still within a class's value, properties are an object and not a list.
static void read_properties(gw_json *json, branch *owner, const char *name)
{
    branch *properties = sprout(json, owner, name);
    if (gw_json_peek(json) == GW_JSON_LIST) {
        read_each(json, properties, "property");
        return;
    }
    for (gw_json_enter_object(json); gw_json_next_key(json);) {
        branch *property = sprout(json, properties, "property");
        set(json, property, "name", json->key);
        read_value(json, property, "value");
    }
}

static branch *tile_of_key(gw_json *json, branch *tileset)
{
    int *index = gw_table_slot(json->scratch, &tileset->index_of_tile, json->key);
    if (*index == GW_NONE) {
        *index = tileset->tiles.count;
        branch *tile = sprout(json, tileset, "tile");
        set(json, tile, "id", json->key);
        GW_PUSH(json->scratch, tileset->tiles, tile);
    }
    return tileset->tiles.items[*index];
}

static void read_tiles(gw_json *json, branch *tileset, const char *name)
{
    if (gw_json_peek(json) == GW_JSON_LIST) {
        read_each(json, tileset, name);
        return;
    }
    for (gw_json_enter_object(json); gw_json_next_key(json);) {
        read_members(json, tile_of_key(json, tileset));
    }
}

static void read_tile_properties(gw_json *json, branch *tileset, const char *name)
{
    for (gw_json_enter_object(json); gw_json_next_key(json);) {
        read_properties(json, tile_of_key(json, tileset), name);
    }
}

static const struct {
    const char *key;
    converter *convert;
    const char *name;
} conversions[] = {
    {"animation", read_frames, "animation"},
    {"capsule", read_mark, "capsule"},
    {"chunks", read_each, "chunk"},
    {"data", read_data, "data"},
    {"ellipse", read_mark, "ellipse"},
    {"grid", read_one, "grid"},
    {"layers", read_layers, "layer"},
    {"maps", read_each, "map"},
    {"members", read_properties, "properties"},
    {"object", read_one, "object"},
    {"objectgroup", read_one, "objectgroup"},
    {"objects", read_each, "object"},
    {"patterns", read_each, "pattern"},
    {"point", read_mark, "point"},
    {"polygon", read_points, "polygon"},
    {"polyline", read_points, "polyline"},
    {"properties", read_properties, "properties"},
    {"propertyType", read_attribute, "propertytype"},
    {"propertyTypes", read_each, "definition"},
    {"propertytypes", read_properties, "propertytypes"},
    {"text", read_text, "text"},
    {"tileoffset", read_one, "tileoffset"},
    {"tileproperties", read_tile_properties, "properties"},
    {"tilepropertytypes", read_tile_properties, "propertytypes"},
    {"tiles", read_tiles, "tile"},
    {"tileset", read_one, "tileset"},
    {"tilesets", read_each, "tileset"},
    {"useAs", read_words, "uses"},
    {"value", read_value, "value"},
};

static void read_member(gw_json *json, branch *node, const char *key)
{
    bool is_null = gw_json_peek(json) == GW_JSON_NULL;
    // Elsewhere null means that a field is missing. A position's was a NaN, and must fail.
    if (is_null && (gw_same_text(key, "x") || gw_same_text(key, "y"))) {
        set(json, node, key, "null");
    }
    for (int i = 0; i < GW_COUNT_OF(conversions) && !is_null; i++) {
        if (conversions[i].key[0] == key[0] && gw_same_text(conversions[i].key, key)) {
            conversions[i].convert(json, node, conversions[i].name);
            return;
        }
    }
    read_attribute(json, node, key);
}

static void read_members(gw_json *json, branch *node)
{
    for (gw_json_enter_object(json); gw_json_next_key(json);) {
        read_member(json, node, json->key);
    }
}

// Older files do not say what they are.
static const char *kind_of_root(const gw_xml_element *root)
{
    const char *type = gw_xml_value(root, "type");
    if (type) {
        return type;
    }
    if (gw_xml_value(root, "orientation") || gw_xml_value(root, "width")) {
        return "map";
    }
    if (gw_xml_child(root, "object")) {
        return "template";
    }
    if (gw_xml_child(root, "map") || gw_xml_child(root, "pattern")) {
        return "world";
    }
    return gw_xml_value(root, "tilewidth") ? "tileset" : "project";
}

const gw_xml_element *gw_tiled_json_tree(gw_arena *arena, gw_bytes text, const char *file)
{
    gw_json json = gw_json_open(arena, text, file);
    branch *root = sprout(&json, NULL, "");
    if (gw_json_peek(&json) == GW_JSON_LIST) {
        read_each(&json, root, "objecttype");
        root->element.name = "objecttypes";
    } else {
        read_members(&json, root);
        root->element.name = kind_of_root(&root->element);
    }
    gw_json_finish(&json);
    return &root->element;
}

gw_tiled_file_kind gw_tiled_kind_of_key(const char *key)
{
    static const struct {
        const char *key;
        gw_tiled_file_kind kind;
    } signs[] = {
        {"layers", GW_TILED_MAP_FILE},
        {"orientation", GW_TILED_MAP_FILE},
        {"tilesets", GW_TILED_MAP_FILE},
        {"maps", GW_TILED_WORLD_FILE},
        {"patterns", GW_TILED_WORLD_FILE},
        {"tilecount", GW_TILED_PART_FILE},
        {"imagewidth", GW_TILED_PART_FILE},
        {"object", GW_TILED_PART_FILE},
        {"automappingRulesFile", GW_TILED_PART_FILE},
    };
    for (int i = 0; i < GW_COUNT_OF(signs); i++) {
        if (gw_same_text(key, signs[i].key)) {
            return signs[i].kind;
        }
    }
    return GW_TILED_OTHER_FILE;
}
