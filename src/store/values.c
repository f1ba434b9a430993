#include "store/values.h"

#include <stdio.h>

void gw_put_if_true(gw_json_writer *out, const char *key, bool value)
{
    if (value) {
        gw_json_put_bool(out, key, true);
    }
}

void gw_put_number_if(gw_json_writer *out, bool wanted, const char *key, double value)
{
    if (wanted) {
        gw_json_put_number(out, key, value);
    }
}

void gw_put_point(gw_json_writer *out, const char *key, gw_vec2 point)
{
    gw_json_begin_list(out, key, GW_JSON_ONE_LINE);
    gw_json_put_number(out, NULL, point.x);
    gw_json_put_number(out, NULL, point.y);
    gw_json_end_list(out);
}

void gw_put_points(gw_json_writer *out, const char *key, const gw_vec2 *points, int count)
{
    gw_json_begin_list(out, key, GW_JSON_ONE_LINE);
    for (int i = 0; i < count; i++) {
        gw_put_point(out, NULL, points[i]);
    }
    gw_json_end_list(out);
}

void gw_put_color(gw_json_writer *out, const char *key, gw_color color)
{
    char text[10];
    snprintf(text, sizeof text, "#%02x%02x%02x%02x", color.r, color.g, color.b, color.a);
    text[color.a == 255 ? 7 : 9] = '\0';
    gw_json_put_text(out, key, text);
}

void gw_put_stance(gw_json_writer *out, const gw_entity *entity)
{
    if (entity->has_z) {
        gw_json_put_number(out, "scale", entity->scale);
        gw_json_begin_list(out, "normal", GW_JSON_ONE_LINE);
        gw_json_put_number(out, NULL, entity->normal.x);
        gw_json_put_number(out, NULL, entity->normal.y);
        gw_json_put_number(out, NULL, entity->normal.z);
        gw_json_end_list(out);
    }
}

void gw_put_value(gw_json_writer *out, const char *key, const gw_property *value)
{
    switch (value->type) {
    case GW_VALUE_NULL:
        gw_json_put_null(out, key);
        break;
    case GW_VALUE_BOOL:
        gw_json_put_bool(out, key, value->number != 0);
        break;
    case GW_VALUE_NUMBER:
        gw_json_put_number(out, key, value->number);
        break;
    case GW_VALUE_TEXT:
        gw_json_put_text(out, key, value->text);
        break;
    case GW_VALUE_LIST:
        gw_json_begin_list(out, key, GW_JSON_ONE_LINE);
        for (int i = 0; i < value->members.count; i++) {
            gw_put_value(out, NULL, &value->members.items[i]);
        }
        gw_json_end_list(out);
        break;
    case GW_VALUE_RECORD:
        gw_put_properties(out, key, value->members);
        break;
    }
}

void gw_put_properties(gw_json_writer *out, const char *key, gw_properties properties)
{
    gw_json_begin_object(out, key, GW_JSON_ONE_LINE);
    for (int i = 0; i < properties.count; i++) {
        gw_put_value(out, properties.items[i].key, &properties.items[i]);
    }
    gw_json_end_object(out);
}

void gw_put_text_if_any(gw_json_writer *out, const char *key, const char *text)
{
    if (*text) {
        gw_json_put_text(out, key, text);
    }
}

void gw_put_point_unless(gw_json_writer *out, const char *key, gw_vec2 point, double both)
{
    if (point.x != both || point.y != both) {
        gw_put_point(out, key, point);
    }
}
