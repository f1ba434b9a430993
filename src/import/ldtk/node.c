// Reads an LDtk file into a tree, and checks each value as it is asked for.
#include "import/ldtk/node.h"

#include "base/array.h"

#define SAVE_AGAIN "save the project again from LDtk"

enum {
    MOST_MEMBERS = 256 // of an object, which is searched from its start
};

void gw_ldtk_count_cells(gw_ldtk_reader *reader, gw_place place, int64_t count)
{
    int most = gw_limits_of(reader->arena)->cells;
    reader->cell_count += count;
    if (reader->cell_count > most) {
        gw_fail(reader->arena, GW_OVER_LIMIT, place,
                "the project has over %d cells and tiles; split it" GW_OR_RAISE(cells), most);
    }
}

static void read_cells(gw_ldtk_reader *reader, gw_json *json, gw_ldtk_node *node)
{
    GW_ARRAY(uint16_t) cells = {0};
    int64_t room = gw_limits_of(reader->arena)->cells - reader->cell_count;
    for (gw_json_enter_list(json); cells.count <= room && gw_json_next_item(json);) {
        GW_PUSH(reader->arena, cells, (uint16_t)gw_json_int(json, 0, GW_LDTK_MOST_VALUE));
    }
    gw_ldtk_count_cells(reader, json->place, cells.count);
    node->cells = cells.items;
    node->count = cells.count;
}

static void read_point(gw_json *json, int *x, int *y)
{
    int count = 0;
    for (gw_json_enter_list(json); gw_json_next_item(json); count++) {
        *(count == 0 ? x : y) =
            (int)floor(gw_clamp(gw_json_number(json), -GW_MOST_COORDINATE, GW_MOST_COORDINATE));
    }
    if (count != 2) {
        GW_JSON_FAIL(json, "a tile's position is not two numbers; " SAVE_AGAIN);
    }
}

static gw_ldtk_tile read_tile(gw_json *json, gw_buffer *key)
{
    gw_ldtk_tile tile = {.alpha = 1};
    for (gw_json_enter_object(json); gw_json_next_key_into(json, key);) {
        int letter = key->size == 1 ? key->data[0] : 0;
        if (letter == 't') {
            tile.id = gw_json_int(json, 0, GW_MOST_COORDINATE);
        } else if (letter == 'f') {
            tile.flips = gw_json_int(json, 0, GW_LDTK_FLIP_X | GW_LDTK_FLIP_Y);
        } else if (letter == 'a') {
            tile.alpha = gw_clamp(gw_json_number(json), 0, 1);
        } else if (!letter && gw_same_text(key->data, "px")) {
            read_point(json, &tile.x, &tile.y);
        } else if (!letter && gw_same_text(key->data, "src")) {
            read_point(json, &tile.source_x, &tile.source_y);
        } else {
            gw_json_skip(json);
        }
    }
    return tile;
}

static void read_tiles(gw_ldtk_reader *reader, gw_json *json, gw_ldtk_node *node)
{
    GW_ARRAY(gw_ldtk_tile) tiles = {0};
    gw_buffer key = {.arena = reader->arena};
    for (gw_json_enter_list(json); gw_json_next_item(json);) {
        gw_ldtk_count_cells(reader, json->place, 1);
        gw_ldtk_tile tile = read_tile(json, &key);
        GW_PUSH(reader->arena, tiles, tile);
    }
    node->tiles = tiles.items;
    node->count = tiles.count;
}

static bool is_for_the_editor(const char *key)
{
    return gw_same_text(key, "realEditorValues") || gw_same_text(key, "autoRuleGroups") ||
           gw_same_text(key, "fieldDefs") || gw_same_text(key, "cachedPixelData") ||
           gw_same_text(key, "intGrid") || gw_same_text(key, "toc");
}

static gw_ldtk_node *read_value(gw_ldtk_reader *reader, gw_json *json, const char *key);

// It recurses as deep as the JSON nests, which its reader limits.
static void read_children(gw_ldtk_reader *reader, gw_json *json, gw_ldtk_node *node)
{
    bool is_list = node->type == GW_JSON_LIST;
    const gw_ldtk_node **link = &node->first;
    gw_buffer key = {.arena = reader->arena};
    (is_list ? gw_json_enter_list : gw_json_enter_object)(json);
    while (is_list ? gw_json_next_item(json) : gw_json_next_key_into(json, &key)) {
        if (!is_list && is_for_the_editor(key.data)) {
            gw_json_skip(json);
            continue;
        }
        gw_ldtk_node *child =
            read_value(reader, json, is_list ? "" : gw_copy_text(reader->arena, key.data));
        *link = child;
        link = &child->next;
        if (++node->count > MOST_MEMBERS && !is_list) {
            gw_fail(reader->arena, GW_OVER_LIMIT, json->place,
                    "an object has over %d keys, and none of LDtk's has; " SAVE_AGAIN,
                    MOST_MEMBERS);
        }
    }
}

static gw_ldtk_node *read_value(gw_ldtk_reader *reader, gw_json *json, const char *key)
{
    gw_json_type type = gw_json_peek(json);
    if (++reader->value_count > gw_most_values(reader->arena)) {
        gw_fail(reader->arena, GW_OVER_LIMIT, json->place,
                "the project has over %d values; split it" GW_OR_RAISE(objects),
                gw_most_values(reader->arena));
    }
    gw_ldtk_node *node = GW_ALLOC(reader->arena, gw_ldtk_node, 1);
    *node = (gw_ldtk_node){
        .key = key, .file = json->place.file, .line = json->place.line, .type = type, .text = ""};
    if (type == GW_JSON_NULL) {
        gw_json_skip(json);
    } else if (type == GW_JSON_BOOL) {
        node->number = gw_json_bool(json);
    } else if (type == GW_JSON_NUMBER) {
        node->number = gw_json_number(json);
    } else if (type == GW_JSON_TEXT) {
        node->text = gw_json_text(json, reader->arena);
    } else if (gw_same_text(key, "intGridCsv")) {
        read_cells(reader, json, node);
    } else if (gw_same_text(key, "autoLayerTiles") || gw_same_text(key, "gridTiles")) {
        read_tiles(reader, json, node);
    } else {
        read_children(reader, json, node);
    }
    return node;
}

const gw_ldtk_node *gw_read_ldtk_tree(gw_ldtk_reader *reader, gw_bytes text, const char *file)
{
    gw_json json = gw_json_open(reader->arena, text, file);
    const gw_ldtk_node *root = read_value(reader, &json, "");
    gw_json_finish(&json);
    return root;
}

const gw_ldtk_node *gw_ldtk_member(const gw_ldtk_node *node, const char *key)
{
    for (const gw_ldtk_node *member = node ? node->first : NULL; member; member = member->next) {
        if (*member->key == *key && gw_same_text(member->key, key)) {
            return member->type == GW_JSON_NULL ? NULL : member;
        }
    }
    return NULL;
}

gw_place gw_ldtk_place(const gw_ldtk_node *node)
{
    const gw_ldtk_node *name = gw_ldtk_member(node, "__identifier");
    name = name ? name : gw_ldtk_member(node, "identifier");
    return (gw_place){.file = node->file, .line = node->line, .object = name ? name->text : NULL};
}

static _Noreturn void refuse(gw_arena *arena, const gw_ldtk_node *owner, const char *key,
                             const char *wanted)
{
    const gw_ldtk_node *member = gw_ldtk_member(owner, key);
    gw_place place = gw_ldtk_place(owner);
    place.line = member ? member->line : place.line;
    gw_fail(arena, GW_BAD_INPUT, place, "\"%s\" %s %s; " SAVE_AGAIN, key,
            member ? "is not" : "is missing, and should be", wanted);
}

const gw_ldtk_node *gw_ldtk_typed(gw_arena *arena, const gw_ldtk_node *node, const char *key,
                                  gw_json_type type)
{
    static const char *const names[] = {
        [GW_JSON_BOOL] = "true or false", [GW_JSON_NUMBER] = "a number",  [GW_JSON_TEXT] = "text",
        [GW_JSON_LIST] = "a list",        [GW_JSON_OBJECT] = "an object",
    };
    const gw_ldtk_node *member = gw_ldtk_member(node, key);
    if (member && member->type != type) {
        refuse(arena, node, key, names[type]);
    }
    return member;
}

const gw_ldtk_node *gw_ldtk_items(gw_arena *arena, const gw_ldtk_node *node, const char *key,
                                  gw_json_type type)
{
    const gw_ldtk_node *list = gw_ldtk_typed(arena, node, key, GW_JSON_LIST);
    for (const gw_ldtk_node *item = list ? list->first : NULL; item; item = item->next) {
        if (item->type != type) {
            refuse(arena, node, key,
                   type == GW_JSON_OBJECT ? "a list of objects"
                   : type == GW_JSON_TEXT ? "a list of texts"
                                          : "a list of numbers");
        }
    }
    return list ? list->first : NULL;
}

const char *gw_ldtk_text(gw_arena *arena, const gw_ldtk_node *node, const char *key)
{
    const gw_ldtk_node *member = gw_ldtk_typed(arena, node, key, GW_JSON_TEXT);
    return member ? member->text : "";
}

bool gw_ldtk_flag(gw_arena *arena, const gw_ldtk_node *node, const char *key, bool otherwise)
{
    const gw_ldtk_node *member = gw_ldtk_typed(arena, node, key, GW_JSON_BOOL);
    return member ? member->number != 0 : otherwise;
}

static double within_reach(gw_arena *arena, const gw_ldtk_node *owner, const char *key,
                           const gw_ldtk_node *value)
{
    if (fabs(value->number) > GW_MOST_COORDINATE) {
        gw_place place = gw_ldtk_place(owner);
        place.line = value->line;
        gw_fail(arena, GW_OVER_LIMIT, place, "\"%s\" is over %d; make it smaller", key,
                GW_MOST_COORDINATE);
    }
    return value->number;
}

double gw_ldtk_number(gw_arena *arena, const gw_ldtk_node *node, const char *key, double otherwise)
{
    const gw_ldtk_node *member = gw_ldtk_typed(arena, node, key, GW_JSON_NUMBER);
    return member ? within_reach(arena, node, key, member) : otherwise;
}

gw_vec2 gw_ldtk_pair(gw_arena *arena, const gw_ldtk_node *node, const char *x, const char *y)
{
    double first = gw_ldtk_number(arena, node, x, 0);
    return (gw_vec2){first, gw_ldtk_number(arena, node, y, 0)};
}

int gw_ldtk_int(gw_arena *arena, const gw_ldtk_node *node, const char *key, int least)
{
    double value = gw_ldtk_number(arena, node, key, least - 1.0);
    if (value < least || value != floor(value)) {
        refuse(arena, node, key, gw_format_text(arena, "a whole number from %d up", least));
    }
    return (int)value;
}

bool gw_ldtk_numbers(gw_arena *arena, const gw_ldtk_node *node, const char *key, double *numbers,
                     int count)
{
    const gw_ldtk_node *first = gw_ldtk_items(arena, node, key, GW_JSON_NUMBER);
    if (first && gw_ldtk_member(node, key)->count != count) {
        refuse(arena, node, key, gw_format_text(arena, "a list of %d numbers", count));
    }
    for (const gw_ldtk_node *item = first; item; item = item->next) {
        *numbers++ = within_reach(arena, node, key, item);
    }
    return first != NULL;
}
