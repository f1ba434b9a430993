#include "export/godot/syntax.h"

#include "base/array.h"
#include "base/number.h"
#include "codec/data_uri.h"
#include "math/vector.h"

#include <math.h>
#include <string.h>

// Godot 4 takes an escape from 0x80 up for a byte of UTF-8, so those characters stay as they are.
void gw_append_quoted(gw_buffer *out, const char *text)
{
    gw_append_char(out, '"');
    while (*text) {
        uint32_t c = gw_next_utf8(&text);
        if (c < 0x20 || c == 0x7F) {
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

// Returns a value that refers to the file.
static const char *link_to(gw_scene_text *scene, const char *type, const char *path)
{
    const char *quote = scene->is_godot_3 ? "" : "\"";
    int *id = gw_table_slot(scene->arena, &scene->id_of_link, path);
    if (*id == GW_NONE) {
        *id = scene->id_of_link.count;
        gw_append_format(&scene->links, "\n[ext_resource type=\"%s\" path=", type);
        gw_append_quoted(&scene->links, path);
        gw_append_format(&scene->links, " id=%s%d%s]\n", quote, *id, quote);
    }
    return gw_format_text(scene->arena, "ExtResource(%s%d%s)", quote, *id, quote);
}

// Writes a heading as far as its parent. `type` is NULL for an instance of a scene.
static const char *open_heading(gw_scene_text *scene, const char *parent, const char *name,
                                const char *type)
{
    char *valid = gw_copy_text(scene->arena, *gw_skip_space(name) ? name : type ? type : "Node");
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
    gw_append_quoted(&scene->nodes, path + strlen(folder));
    if (type) {
        gw_append_format(&scene->nodes, " type=\"%s\"", type);
    }
    if (parent) {
        *gw_table_slot(scene->arena, &scene->paths, path) = 1;
        gw_append(&scene->nodes, " parent=");
        gw_append_quoted(&scene->nodes, parent);
    }
    return path;
}

const char *gw_begin_node(gw_scene_text *scene, const char *parent, const char *name,
                          const char *type)
{
    const char *path = open_heading(scene, parent, name, type);
    gw_append(&scene->nodes, "]\n");
    return path;
}

const char *gw_begin_instance(gw_scene_text *scene, const char *name, const char *file)
{
    const char *path = open_heading(scene, ".", name, NULL);
    gw_append_format(&scene->nodes, " instance=%s]\n", link_to(scene, "PackedScene", file));
    return path;
}

void gw_set_script(gw_scene_text *scene, const char *name)
{
    const char *path = gw_format_text(scene->arena, "res://" GW_ADDON_FOLDER "/%s.gd", name);
    gw_append_format(&scene->nodes, "script = %s\n", link_to(scene, "Script", path));
    scene->needs_addon = true;
}

void gw_append_byte_array(gw_scene_text *scene, const gw_buffer *bytes)
{
    gw_append(&scene->resources, "PackedByteArray(\"");
    gw_append_base64(&scene->resources, (gw_bytes){bytes->data, bytes->size});
    gw_append(&scene->resources, "\")");
    scene->has_base64 = true;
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

void gw_set_flag(gw_buffer *out, const char *key, bool is_set)
{
    if (is_set) {
        gw_append_format(out, "%s = true\n", key);
    }
}

void gw_set_numbers(gw_buffer *out, const char *key, const char *type, const double *numbers,
                    int count)
{
    gw_append_format(out, "%s = %s(", key, type);
    for (int i = 0; i < count; i++) {
        gw_append(out, i > 0 ? ", " : "");
        append_number(out, numbers[i]);
    }
    gw_append(out, ")\n");
}

void gw_set_transform(gw_buffer *out, gw_transform to)
{
    const double numbers[] = {to.x.x, to.x.y, to.y.x, to.y.y, to.origin.x, to.origin.y};
    gw_set_numbers(out, "transform", "Transform2D", numbers, GW_COUNT_OF(numbers));
}

void gw_set_vector(gw_buffer *out, const char *key, gw_vec2 vector)
{
    gw_set_numbers(out, key, "Vector2", (double[]){vector.x, vector.y}, 2);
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

void gw_append_node_path(gw_scene_text *scene, const char *from, const char *to)
{
    const char *up = strchr(from, '/') ? "../.." : "..";
    gw_append(&scene->nodes, "NodePath(");
    gw_append_quoted(&scene->nodes, gw_format_text(scene->arena, "%s/%s", up, to));
    gw_append_char(&scene->nodes, ')');
}

void gw_set_node_path(gw_scene_text *scene, const char *key, const char *from, const char *to)
{
    gw_append_format(&scene->nodes, "%s = ", key);
    gw_append_node_path(scene, from, to);
    gw_append_char(&scene->nodes, '\n');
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

// Each point comes after its two handles.
void gw_set_curve(gw_scene_text *scene, const gw_vec2 *points, int count, bool closes,
                  gw_vec2 origin)
{
    int id = gw_begin_resource(scene, "Curve2D");
    gw_append_format(&scene->resources, "_data = {\"points\": %sVector2Array(",
                     scene->is_godot_3 ? "Pool" : "Packed");
    for (int i = 0; i < count + closes; i++) {
        gw_append(&scene->resources, i > 0 ? ", 0, 0, 0, 0, " : "0, 0, 0, 0, ");
        append_pair(&scene->resources, gw_sub(points[i < count ? i : 0], origin));
    }
    gw_append(&scene->resources, ")}\n");
    gw_set_resource(scene, "curve", id);
}

static void append_value(gw_buffer *out, const gw_property *value)
{
    if (value->type == GW_VALUE_LIST || value->type == GW_VALUE_RECORD) {
        bool has_keys = value->type == GW_VALUE_RECORD;
        gw_append_char(out, has_keys ? '{' : '[');
        for (int i = 0; i < value->members.count; i++) {
            gw_append(out, i > 0 ? ", " : "");
            if (has_keys) {
                gw_append_quoted(out, value->members.items[i].key);
                gw_append(out, ": ");
            }
            append_value(out, &value->members.items[i]);
        }
        gw_append_char(out, has_keys ? '}' : ']');
    } else if (value->type == GW_VALUE_TEXT) {
        gw_append_quoted(out, value->text);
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

gw_scene_text gw_begin_scene(gw_arena *arena, bool is_godot_3)
{
    gw_buffer empty = {.arena = arena};
    return (gw_scene_text){arena, is_godot_3, .links = empty, .resources = empty, .nodes = empty};
}

void gw_append_scene(gw_buffer *buffer, const gw_scene_text *scene)
{
    int format = scene->is_godot_3 ? 2 : scene->has_base64 ? 4 : 3;
    gw_append_format(buffer, "[gd_scene load_steps=%d format=%d]\n",
                     scene->id_of_link.count + scene->resource_count + 1, format);
    gw_append(buffer, gw_buffer_text(&scene->links));
    gw_append(buffer, gw_buffer_text(&scene->resources));
    gw_append(buffer, gw_buffer_text(&scene->nodes));
}
