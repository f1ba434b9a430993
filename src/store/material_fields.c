#include "store/material_fields.h"

#include "base/text.h"
#include "level/palette.h"
#include "store/edge_art_json.h"

#include <string.h>

gw_place gw_read_material(gw_store_reader *reader, gw_material *material, bool *has_color,
                          const gw_field *extra, int extra_count)
{
    // The defaults, and every message, need the name, wherever it stands.
    gw_json *json = &reader->json;
    const char *outer_object = json->place.object;
    gw_json ahead;
    const char *name = "";
    if (gw_json_find(json, "name", &ahead)) {
        name = gw_json_text(&ahead, reader->arena);
        if (gw_is_blank(name)) {
            GW_JSON_FAIL(&ahead, "a material's name is empty; give it one");
        }
    }
    json->place.object = name;
    *material = gw_default_material(name);
    if (has_color) {
        *has_color = gw_json_find(json, "color", &ahead);
    }

    const gw_field common[] = {
        {"name", gw_read_nothing, NULL},
        {"color", gw_read_color, &material->color},
        {"texture", gw_read_path, &material->texture},
        {"texture_spans_level", gw_read_flag, &material->texture_spans_level},
        {"friction", gw_read_not_negative, &material->friction},
        {"restitution", gw_read_not_negative, &material->restitution},
        {"density", gw_read_not_negative, &material->density},
        {"drag", gw_read_not_negative, &material->drag},
        {"sticky", gw_read_flag, &material->sticky},
        {"deadly", gw_read_flag, &material->deadly},
        {"indestructible", gw_read_flag, &material->indestructible},
        {"properties", gw_read_properties, &material->properties},
    };
    gw_field fields[GW_MOST_FIELDS];
    memcpy(fields, common, sizeof common);
    int count = GW_COUNT_OF(common);
    for (int i = 0; i < extra_count; i++) {
        fields[count++] = extra[i];
    }
    // Older files may use the key for a property of their own, which it stays unless it is a list.
    if (gw_json_find(json, "edge_art", &ahead) && gw_json_peek(&ahead) == GW_JSON_LIST) {
        fields[count++] = (gw_field){"edge_art", gw_read_edge_art, material};
    }
    gw_form form = {
        .what = "a material",
        .fields = fields,
        .count = count,
        .required = 1,
        .others = &material->properties,
    };
    gw_place place = gw_read_form(reader, form);
    json->place.object = outer_object;
    return place;
}
