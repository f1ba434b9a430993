// Writes and reads a level's art meshes and text runs. What has its default value is left out.
#include "store/art_json.h"

#include "store/collider_reader.h"
#include "store/values.h"

#include <math.h>
#include <string.h>

enum {
    NORMAL_WEIGHT = 400
};

static const char *const anchors[] = {"start", "middle", "end"};

static void put_placing(gw_json_writer *out, int order, const char *layer, const char *owner,
                        gw_vec2 parallax)
{
    gw_json_put_number(out, "order", order);
    gw_put_text_if_any(out, "layer", layer);
    gw_put_text_if_any(out, "owner", owner);
    gw_put_point_unless(out, "parallax", parallax, 1);
}

static void put_colors(gw_json_writer *out, const gw_art_mesh *mesh)
{
    int alike = 0;
    while (alike < mesh->vertex_count &&
           memcmp(&mesh->vertices[alike].color, &mesh->vertices[0].color, sizeof(gw_color)) == 0) {
        alike++;
    }
    gw_json_begin_list(out, "colors", GW_JSON_ONE_LINE);
    for (int i = 0; i < (alike == mesh->vertex_count ? gw_min(alike, 1) : mesh->vertex_count);
         i++) {
        gw_put_color(out, NULL, mesh->vertices[i].color);
    }
    gw_json_end_list(out);
}

// The shortest decimal that reads back as the same float.
static double brief(float value)
{
    double scale = 1;
    for (int places = 0; places <= 12; places++, scale *= 10) {
        double rounded = floor(value * scale + 0.5) / scale;
        if ((float)rounded == value) {
            return rounded;
        }
    }
    return value;
}

static void put_mesh(gw_json_writer *out, const gw_art_mesh *mesh)
{
    gw_json_begin_object(out, NULL, GW_JSON_LINES);
    put_placing(out, mesh->order, mesh->layer, mesh->owner, mesh->parallax);
    gw_put_text_if_any(out, "body", mesh->body);
    gw_json_begin_list(out, "points", GW_JSON_ONE_LINE);
    for (int i = 0; i < mesh->vertex_count; i++) {
        gw_put_point(out, NULL, (gw_vec2){mesh->vertices[i].x, mesh->vertices[i].y});
    }
    gw_json_end_list(out);
    put_colors(out, mesh);
    gw_json_begin_list(out, "triangles", GW_JSON_ONE_LINE);
    for (int i = 0; i < 3 * mesh->triangle_count; i++) {
        gw_json_put_number(out, NULL, mesh->triangles[i]);
    }
    gw_json_end_list(out);
    if (*mesh->source) {
        gw_json_begin_list(out, "uvs", GW_JSON_ONE_LINE);
        for (int i = 0; i < mesh->vertex_count; i++) {
            gw_put_point(out, NULL,
                         (gw_vec2){brief(mesh->vertices[i].u), brief(mesh->vertices[i].v)});
        }
        gw_json_end_list(out);
        gw_json_put_text(out, "source", mesh->source);
        gw_put_if_true(out, "pixel_uvs", mesh->pixel_uvs);
        if (mesh->transparent.a != 0) {
            gw_put_color(out, "transparent", mesh->transparent);
        }
    }
    gw_json_end_object(out);
}

static void put_text_run(gw_json_writer *out, const gw_text_run *run)
{
    gw_json_begin_object(out, NULL, GW_JSON_ONE_LINE);
    put_placing(out, run->order, run->layer, run->owner, run->parallax);
    gw_json_put_text(out, "text", run->text);
    gw_put_text_if_any(out, "font", run->font);
    gw_json_put_number(out, "size", run->size);
    gw_put_number_if(out, run->weight != NORMAL_WEIGHT, "weight", run->weight);
    gw_put_if_true(out, "italic", run->italic);
    gw_put_color(out, "color", run->color);
    gw_put_point(out, "origin", run->origin);
    gw_put_point(out, "across", run->across);
    gw_put_point(out, "down", run->down);
    gw_put_text_if_any(out, "anchor", run->anchor == GW_ANCHOR_START ? "" : anchors[run->anchor]);
    gw_put_if_true(out, "continues", run->continues);
    gw_json_end_object(out);
}

void gw_write_vector_art(gw_json_writer *out, const gw_level *level)
{
    if (level->art_mesh_count > 0) {
        gw_json_begin_list(out, "art_meshes", GW_JSON_LINES);
        for (int i = 0; i < level->art_mesh_count; i++) {
            put_mesh(out, level->art_meshes[i]);
        }
        gw_json_end_list(out);
    }
    if (level->text_run_count > 0) {
        gw_json_begin_list(out, "text_runs", GW_JSON_LINES);
        for (int i = 0; i < level->text_run_count; i++) {
            put_text_run(out, level->text_runs[i]);
        }
        gw_json_end_list(out);
    }
}

typedef struct stored_list {
    const void *items;
    int count;
} stored_list;

// These lists are only needed until they have been woven into vertices.
static void read_passing_list(gw_store_reader *reader, gw_field_reader *read, size_t size,
                              stored_list *list)
{
    gw_arena *lasting = reader->arena;
    reader->arena = reader->json.scratch;
    list->items = gw_read_list(reader, read, size, &list->count);
    reader->arena = lasting;
}

static void read_pairs(gw_store_reader *reader, void *target)
{
    read_passing_list(reader, gw_read_point, sizeof(gw_vec2), target);
}

static void read_colors(gw_store_reader *reader, void *target)
{
    read_passing_list(reader, gw_read_color, sizeof(gw_color), target);
}

static void read_triangles(gw_store_reader *reader, void *target)
{
    gw_art_mesh *mesh = target;
    int count;
    mesh->triangles = gw_read_list(reader, gw_read_count, sizeof(int), &count);
    mesh->triangle_count = count / 3;
    if (count % 3 != 0) {
        GW_JSON_FAIL(&reader->json, "\"triangles\" has %d indices; give three for each", count);
    }
}

static void weave_vertices(gw_arena *arena, gw_art_mesh *mesh, stored_list points,
                           stored_list colors, stored_list uvs, gw_place place)
{
    if (colors.count != 1 && colors.count != points.count) {
        gw_fail(arena, GW_BAD_INPUT, place,
                "an art mesh has %d points and %d colours; give one for each point, or one for all",
                points.count, colors.count);
    }
    if (uvs.count != (*mesh->source ? points.count : 0)) {
        gw_fail(arena, GW_BAD_INPUT, place,
                "an art mesh has %d points and %d \"uvs\"; give a \"source\" and one for each "
                "point, or neither",
                points.count, uvs.count);
    }
    gw_art_vertex *vertices = GW_ALLOC(arena, gw_art_vertex, points.count);
    for (int i = 0; i < points.count; i++) {
        gw_vec2 point = ((const gw_vec2 *)points.items)[i];
        gw_vec2 uv = uvs.count > 0 ? ((const gw_vec2 *)uvs.items)[i] : (gw_vec2){0, 0};
        gw_color color = ((const gw_color *)colors.items)[colors.count > 1 ? i : 0];
        vertices[i] =
            (gw_art_vertex){(float)point.x, (float)point.y, color, (float)uv.x, (float)uv.y};
    }
    mesh->vertices = vertices;
    mesh->vertex_count = points.count;
}

static void read_mesh(gw_store_reader *reader, void *target)
{
    gw_art_mesh *mesh = GW_ALLOC(reader->arena, gw_art_mesh, 1);
    *mesh = (gw_art_mesh){.layer = "", .owner = "", .body = "", .parallax = {1, 1}, .source = ""};
    stored_list points = {0}, colors = {0}, uvs = {0};
    const gw_field fields[] = {
        {"points", read_pairs, &points},
        {"colors", read_colors, &colors},
        {"triangles", read_triangles, mesh},
        {"order", gw_read_count, &mesh->order},
        {"layer", gw_read_text, &mesh->layer},
        {"owner", gw_read_text, &mesh->owner},
        {"body", gw_read_text, &mesh->body},
        {"parallax", gw_read_point, &mesh->parallax},
        {"source", gw_read_text, &mesh->source},
        {"uvs", read_pairs, &uvs},
        {"pixel_uvs", gw_read_flag, &mesh->pixel_uvs},
        {"transparent", gw_read_color, &mesh->transparent},
    };
    gw_place place = gw_read_form(reader, GW_FORM("an art mesh", fields, 3));
    weave_vertices(reader->arena, mesh, points, colors, uvs, place);
    for (int i = 0; i < 3 * mesh->triangle_count; i++) {
        if (mesh->triangles[i] >= mesh->vertex_count) {
            gw_fail(reader->arena, GW_BAD_INPUT, place,
                    "a triangle uses point %d, but its art mesh has only %d, counted from 0; build "
                    "the level again",
                    mesh->triangles[i], mesh->vertex_count);
        }
    }
    *(const gw_art_mesh **)target = mesh;
}

void gw_read_art_meshes(gw_store_reader *reader, void *target)
{
    gw_level *level = target;
    level->art_meshes =
        gw_read_list(reader, read_mesh, sizeof(gw_art_mesh *), &level->art_mesh_count);
}

static void read_anchor(gw_store_reader *reader, void *target)
{
    *(gw_text_anchor *)target =
        (gw_text_anchor)gw_read_choice(reader, anchors, GW_COUNT_OF(anchors));
}

static void read_text_run(gw_store_reader *reader, void *target)
{
    gw_text_run *run = GW_ALLOC(reader->arena, gw_text_run, 1);
    *run = (gw_text_run){.layer = "", .owner = "", .parallax = {1, 1}, .font = ""};
    run->weight = NORMAL_WEIGHT;
    const gw_field fields[] = {
        {"text", gw_read_text, &run->text},      {"size", gw_read_not_negative, &run->size},
        {"color", gw_read_color, &run->color},   {"origin", gw_read_point, &run->origin},
        {"across", gw_read_point, &run->across}, {"down", gw_read_point, &run->down},
        {"order", gw_read_count, &run->order},   {"layer", gw_read_text, &run->layer},
        {"owner", gw_read_text, &run->owner},    {"parallax", gw_read_point, &run->parallax},
        {"font", gw_read_text, &run->font},      {"weight", gw_read_count, &run->weight},
        {"italic", gw_read_flag, &run->italic},  {"continues", gw_read_flag, &run->continues},
        {"anchor", read_anchor, &run->anchor},
    };
    gw_read_form(reader, GW_FORM("a text run", fields, 6));
    *(const gw_text_run **)target = run;
}

void gw_read_text_runs(gw_store_reader *reader, void *target)
{
    gw_level *level = target;
    level->text_runs =
        gw_read_list(reader, read_text_run, sizeof(gw_text_run *), &level->text_run_count);
}
