#include "export/godot_text.h"

#include "base/array.h"
#include "base/number.h"

#include <math.h>
#include <string.h>

static void append_string(gw_buffer *out, const char *text)
{
    gw_append_char(out, '"');
    while (*text) {
        uint32_t c = gw_next_utf8(&text);
        if (c < 0x20 || (c >= 0x7F && c < 0xA0)) {
            gw_append_format(out, "\\u%04x", (unsigned)c);
        } else {
            gw_append(out, c == '"' || c == '\\' ? "\\" : "");
            gw_append_utf8(out, c == GW_BAD_CODE_POINT ? 0xFFFD : c);
        }
    }
    gw_append_char(out, '"');
}

int gw_begin_resource(gw_scene_text *scene, const char *type)
{
    const char *quote = scene->is_godot_3 ? "" : "\"";
    gw_append_format(&scene->resources, "\n[sub_resource type=\"%s\" id=%s%d%s]\n", type, quote,
                     ++scene->resource_count, quote);
    return scene->resource_count;
}

const char *gw_begin_node(gw_scene_text *scene, const char *parent, const char *name,
                          const char *type)
{
    char *valid = gw_copy_text(scene->arena, *gw_skip_space(name) ? name : type);
    gw_make_printable(valid);
    for (char *c = valid; (c = strpbrk(c, ".:@/\"%\\"));) {
        *c = '_';
    }
    const char *folder =
        parent && !gw_same_text(parent, ".") ? gw_format_text(scene->arena, "%s/", parent) : "";
    const char *wanted = gw_format_text(scene->arena, "%s%s", folder, valid);
    const char *path = wanted;
    while (parent && gw_table_get(&scene->paths, path) != GW_NONE) {
        int number = ++*gw_table_slot(scene->arena, &scene->paths, wanted);
        path = gw_format_text(scene->arena, "%s%d", wanted, number);
    }
    gw_append(&scene->nodes, "\n[node name=");
    append_string(&scene->nodes, path + strlen(folder));
    gw_append_format(&scene->nodes, " type=\"%s\"", type);
    if (parent) {
        *gw_table_slot(scene->arena, &scene->paths, path) = 1;
        gw_append(&scene->nodes, " parent=");
        append_string(&scene->nodes, parent);
    }
    gw_append(&scene->nodes, "]\n");
    return path;
}

// Godot reads digits alone as a 64-bit integer.
static void append_number(gw_buffer *out, double number)
{
    size_t start = out->size;
    gw_append_number(out, number);
    gw_append(out, fabs(number) > 0x1p53 && !strpbrk(out->data + start, ".e") ? ".0" : "");
}

static void append_pair(gw_buffer *out, gw_vec2 vector)
{
    append_number(out, vector.x);
    gw_append(out, ", ");
    append_number(out, vector.y);
}

void gw_set_number(gw_buffer *out, const char *key, double number)
{
    gw_append_format(out, "%s = ", key);
    append_number(out, number);
    gw_append_char(out, '\n');
}

void gw_set_vector(gw_buffer *out, const char *key, gw_vec2 vector)
{
    gw_append_format(out, "%s = Vector2(", key);
    append_pair(out, vector);
    gw_append(out, ")\n");
}

void gw_set_color(gw_buffer *out, const char *key, gw_color color)
{
    const uint8_t channels[] = {color.r, color.g, color.b, color.a};
    gw_append_format(out, "%s = Color(", key);
    for (int i = 0; i < 4; i++) {
        gw_append_rounded(out, channels[i] / 255.0, 4);
        gw_append(out, i < 3 ? ", " : ")\n");
    }
}

void gw_set_resource(gw_scene_text *scene, const char *key, int id)
{
    const char *quote = scene->is_godot_3 ? "" : "\"";
    gw_append_format(&scene->nodes, "%s = SubResource(%s%d%s)\n", key, quote, id, quote);
}

void gw_set_node_path(gw_scene_text *scene, const char *key, const char *path)
{
    gw_append_format(&scene->nodes, "%s = NodePath(", key);
    append_string(&scene->nodes, gw_format_text(scene->arena, "../%s", path));
    gw_append(&scene->nodes, ")\n");
}

void gw_set_points(const gw_scene_text *scene, gw_buffer *out, const char *key,
                   const gw_vec2 *points, int count, gw_vec2 origin)
{
    gw_append_format(out, "%s = %sVector2Array(", key, scene->is_godot_3 ? "Pool" : "Packed");
    for (int i = 0; i < count; i++) {
        gw_append(out, i > 0 ? ", " : "");
        append_pair(out, (gw_vec2){points[i].x - origin.x, points[i].y - origin.y});
    }
    gw_append(out, ")\n");
}

static void append_value(gw_buffer *out, const gw_property *value)
{
    if (value->type == GW_VALUE_LIST || value->type == GW_VALUE_RECORD) {
        bool has_keys = value->type == GW_VALUE_RECORD;
        gw_append_char(out, has_keys ? '{' : '[');
        for (int i = 0; i < value->members.count; i++) {
            gw_append(out, i > 0 ? ", " : "");
            if (has_keys) {
                append_string(out, value->members.items[i].key);
                gw_append(out, ": ");
            }
            append_value(out, &value->members.items[i]);
        }
        gw_append_char(out, has_keys ? '}' : ']');
    } else if (value->type == GW_VALUE_TEXT) {
        append_string(out, value->text);
    } else if (value->type == GW_VALUE_NUMBER) {
        append_number(out, value->number);
    } else {
        gw_append(out, value->type == GW_VALUE_NULL ? "null"
                       : value->number != 0         ? "true"
                                                    : "false");
    }
}

void gw_set_metadata(gw_scene_text *scene, const gw_property *entries, int count)
{
    gw_buffer *out = &scene->nodes;
    if (scene->is_godot_3) {
        gw_append(out, "__meta__ = ");
        append_value(out, &(gw_property){.type = GW_VALUE_RECORD, .members = {entries, count}});
        gw_append_char(out, '\n');
    }
    for (int i = 0; !scene->is_godot_3 && i < count; i++) {
        gw_append_format(out, "metadata/%s = ", entries[i].key);
        append_value(out, &entries[i]);
        gw_append_char(out, '\n');
    }
}
