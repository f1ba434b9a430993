// Makes properties of the fields of entities and levels.
#include "import/ldtk/importer.h"

#include "base/number.h"

static gw_property number_of(const char *key, double number)
{
    return (gw_property){.key = key, .type = GW_VALUE_NUMBER, .number = number, .text = ""};
}

static gw_property text_of(gw_arena *arena, const char *key, const char *text)
{
    return (gw_property){.key = key, .type = GW_VALUE_TEXT, .text = gw_copy_text(arena, text)};
}

static gw_property record_of(gw_arena *arena, const char *key, const gw_property *members,
                             int count)
{
    return (gw_property){
        key, GW_VALUE_RECORD, 0, "", {GW_COPY(arena, gw_property, members, count), count}};
}

gw_vec2 gw_ldtk_point(gw_ldtk_importer *importer, const gw_ldtk_layer *layer,
                      const gw_ldtk_node *point)
{
    gw_vec2 cell = gw_ldtk_pair(importer->scratch, point, "cx", "cy");
    return gw_transform_point(layer->transform,
                              gw_mul(gw_add(cell, (gw_vec2){0.5, 0.5}), layer->side));
}

static gw_property point_of(gw_ldtk_importer *importer, const gw_ldtk_layer *layer,
                            const gw_ldtk_node *value)
{
    gw_vec2 cell = gw_ldtk_pair(importer->scratch, value, "cx", "cy");
    gw_vec2 point = layer ? gw_ldtk_point(importer, layer, value) : cell;
    gw_property members[] = {number_of("cx", cell.x), number_of("cy", cell.y),
                             number_of("x", point.x), number_of("y", point.y)};
    return record_of(importer->arena, "", members, layer ? 4 : 2);
}

static gw_property tile_of(gw_ldtk_importer *importer, const gw_ldtk_node *value)
{
    gw_crop crop;
    const gw_ldtk_tileset *tileset = gw_ldtk_read_crop(importer, value, &crop);
    gw_property members[] = {
        text_of(importer->arena, "source", tileset ? tileset->source : ""),
        number_of("x", crop.x),
        number_of("y", crop.y),
        number_of("width", crop.width),
        number_of("height", crop.height),
    };
    return record_of(importer->arena, "", members, GW_COUNT_OF(members));
}

// The value's own JSON type says what it is. It recurses as deep as lists nest.
static gw_property value_of(gw_ldtk_importer *importer, const gw_ldtk_layer *layer,
                            const gw_ldtk_node *value, bool is_color)
{
    gw_arena *arena = importer->arena;
    gw_property property = {.key = "", .type = GW_VALUE_NULL, .text = ""};
    gw_json_type type = value ? value->type : GW_JSON_NULL;
    if (type == GW_JSON_BOOL || type == GW_JSON_NUMBER) {
        property.type = type == GW_JSON_BOOL ? GW_VALUE_BOOL : GW_VALUE_NUMBER;
        property.number = value->number;
    } else if (type == GW_JSON_TEXT) {
        char *text = gw_copy_text(arena, value->text);
        for (char *c = text; is_color && *c; c++) {
            *c = gw_lower(*c);
        }
        property = (gw_property){.key = "", .type = GW_VALUE_TEXT, .text = text};
    } else if (type == GW_JSON_LIST) {
        gw_ldtk_property_array items = {0};
        for (const gw_ldtk_node *item = value->first; item; item = item->next) {
            gw_property member = value_of(importer, layer, item, is_color);
            GW_PUSH(arena, items, member);
        }
        property = (gw_property){"", GW_VALUE_LIST, 0, "", {items.items, items.count}};
    } else if (gw_ldtk_member(value, "entityIid")) {
        property = text_of(arena, "", gw_ldtk_text(importer->scratch, value, "entityIid"));
    } else if (gw_ldtk_member(value, "cx")) {
        property = point_of(importer, layer, value);
    } else if (gw_ldtk_member(value, "tilesetUid")) {
        property = tile_of(importer, value);
    }
    return property;
}

gw_ldtk_property_array gw_ldtk_fields(gw_ldtk_importer *importer, const gw_ldtk_node *owner,
                                      const gw_ldtk_layer *layer)
{
    gw_arena *scratch = importer->scratch;
    gw_ldtk_property_array properties = {0};
    gw_table seen = {0};
    GW_LDTK_EACH (field, scratch, owner, "fieldInstances") {
        const char *key = gw_ldtk_text(scratch, field, "__identifier");
        const char *type = gw_ldtk_text(scratch, field, "__type");
        int *slot = gw_table_slot(scratch, &seen, key);
        // Keys that begin with two underscores are kept for what is not a field, as in LDtk.
        if (*slot == GW_NONE && *key && !gw_starts_with(key, "__")) {
            *slot = properties.count;
            bool is_color = gw_same_text(type, "Color") || gw_same_text(type, "Array<Color>");
            gw_property property =
                value_of(importer, layer, gw_ldtk_member(field, "__value"), is_color);
            property.key = gw_copy_text(importer->arena, key);
            GW_PUSH(importer->arena, properties, property);
        }
    }
    return properties;
}

static gw_property neighbours_of(gw_ldtk_importer *importer, const gw_ldtk_level *level)
{
    gw_arena *arena = importer->arena;
    gw_arena *scratch = importer->scratch;
    gw_ldtk_property_array list = {0};
    GW_LDTK_EACH (neighbour, scratch, level->node, "__neighbours") {
        const char *id = gw_ldtk_text(scratch, neighbour, "levelIid");
        id = *id ? id : gw_number_text(scratch, gw_ldtk_number(scratch, neighbour, "levelUid", -2));
        int other = gw_table_get(&importer->level_of_id, id);
        if (other != GW_NONE) {
            gw_property members[] = {
                text_of(arena, "level",
                        gw_ldtk_text(scratch, importer->levels.items[other].node, "identifier")),
                text_of(arena, "direction", gw_ldtk_text(scratch, neighbour, "dir")),
            };
            GW_PUSH(arena, list, record_of(arena, "", members, GW_COUNT_OF(members)));
        }
    }
    return (gw_property){"__neighbours", GW_VALUE_LIST, 0, "", {list.items, list.count}};
}

gw_properties gw_ldtk_level_properties(gw_ldtk_importer *importer, const gw_ldtk_level *level)
{
    gw_arena *arena = importer->arena;
    double scale = importer->options->scale;
    gw_ldtk_property_array properties = gw_ldtk_fields(importer, level->node, NULL);
    gw_property box[] = {
        number_of("x", scale * level->position.x),
        number_of("y", scale * level->position.y),
        number_of("width", scale * level->size.x),
        number_of("height", scale * level->size.y),
    };
    GW_PUSH(arena, properties,
            text_of(arena, "__iid", gw_ldtk_text(importer->scratch, level->node, "iid")));
    GW_PUSH(arena, properties, record_of(arena, "__bounds", box, GW_COUNT_OF(box)));
    GW_PUSH(arena, properties, number_of("__depth", level->depth));
    GW_PUSH(
        arena, properties,
        text_of(arena, "__background", gw_ldtk_text(importer->scratch, level->node, "__bgColor")));
    GW_PUSH(arena, properties, neighbours_of(importer, level));
    return (gw_properties){properties.items, properties.count};
}
