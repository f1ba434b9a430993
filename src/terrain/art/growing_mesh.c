#include "terrain/art/growing_mesh.h"

#include "base/sort.h"
#include "base/text.h"

gw_art_mesh gw_plain_style(int order)
{
    return (gw_art_mesh){
        .order = order, .layer = "", .owner = "", .body = "", .parallax = {1, 1}, .source = ""};
}

// A source may be a data: URI of megabytes, so pointers are compared first.
static bool same_string(const char *a, const char *b)
{
    return a == b || gw_same_text(a, b);
}

bool gw_same_style(const gw_art_mesh *a, const gw_art_mesh *b)
{
    return a->order == b->order && a->pixel_uvs == b->pixel_uvs &&
           gw_same_vec2(a->parallax, b->parallax) &&
           memcmp(&a->transparent, &b->transparent, sizeof a->transparent) == 0 &&
           same_string(a->layer, b->layer) && same_string(a->owner, b->owner) &&
           same_string(a->body, b->body) && same_string(a->source, b->source);
}

gw_growing_mesh *gw_mesh_of_style(gw_arena *arena, gw_growing_meshes *meshes,
                                  const gw_art_mesh *style)
{
    int end = 0; // of those whose order is no later
    for (int high = meshes->count; end < high;) {
        int middle = end + (high - end) / 2;
        if (meshes->items[middle].style.order <= style->order) {
            end = middle + 1;
        } else {
            high = middle;
        }
    }
    for (int i = end - 1; i >= 0 && meshes->items[i].style.order == style->order; i--) {
        if (gw_same_style(&meshes->items[i].style, style)) {
            return &meshes->items[i];
        }
    }
    GW_RESERVE(arena, *meshes, 1);
    gw_growing_mesh *place = &meshes->items[end];
    memmove(place + 1, place, (size_t)(meshes->count++ - end) * sizeof *place);
    *place = (gw_growing_mesh){.style = *style};
    return place;
}

void gw_add_art_polygon(gw_arena *arena, gw_growing_mesh *mesh, const gw_art_vertex *vertices,
                        int count)
{
    int first = mesh->vertices.count;
    for (int i = 0; i < count; i++) {
        GW_PUSH(arena, mesh->vertices, vertices[i]);
    }
    for (int i = 2; i < count; i++) {
        GW_PUSH(arena, mesh->triangles, first);
        GW_PUSH(arena, mesh->triangles, first + i - 1);
        GW_PUSH(arena, mesh->triangles, first + i);
    }
}

void gw_add_art_mesh(gw_arena *arena, gw_growing_mesh *mesh, const gw_art_mesh *more)
{
    GW_RESERVE(arena, mesh->triangles, 3 * more->triangle_count);
    for (int i = 0; i < 3 * more->triangle_count; i++) {
        mesh->triangles.items[mesh->triangles.count++] = mesh->vertices.count + more->triangles[i];
    }
    GW_RESERVE(arena, mesh->vertices, more->vertex_count);
    for (int i = 0; i < more->vertex_count; i++) {
        mesh->vertices.items[mesh->vertices.count++] = more->vertices[i];
    }
}

gw_art_mesh gw_mesh_so_far(const gw_growing_mesh *mesh)
{
    gw_art_mesh view = mesh->style;
    view.vertices = mesh->vertices.items;
    view.vertex_count = mesh->vertices.count;
    view.triangles = mesh->triangles.items;
    view.triangle_count = mesh->triangles.count / 3;
    return view;
}

void gw_finish_meshes(gw_arena *arena, gw_art_mesh_list *list, gw_growing_meshes meshes)
{
    for (int i = 0; i < meshes.count; i++) {
        gw_art_mesh mesh = gw_mesh_so_far(&meshes.items[i]);
        if (mesh.triangle_count > 0) {
            mesh.layer = gw_copy_text(arena, mesh.layer);
            mesh.owner = gw_copy_text(arena, mesh.owner);
            mesh.body = gw_copy_text(arena, mesh.body);
            mesh.source = gw_copy_text(arena, mesh.source);
            GW_PUSH(arena, *list, GW_COPY(arena, gw_art_mesh, &mesh, 1));
        }
    }
}

void gw_sort_art_meshes(gw_arena *arena, gw_art_mesh_list list)
{
    gw_arena *scratch = gw_arena_open(arena);
    const gw_art_mesh **unsorted = GW_ALLOC(scratch, const gw_art_mesh *, list.count);
    gw_keyed *keys = GW_ALLOC(scratch, gw_keyed, list.count);
    for (int i = 0; i < list.count; i++) {
        unsorted[i] = list.items[i];
        uint64_t order = (uint64_t)((int64_t)list.items[i]->order - INT32_MIN);
        keys[i] = (gw_keyed){order << 32 | (uint64_t)i, i};
    }
    gw_sort_keyed(scratch, keys, list.count);
    for (int i = 0; i < list.count; i++) {
        list.items[i] = unsorted[keys[i].index];
    }
    gw_arena_close(scratch);
}

gw_bounds gw_bounds_of_art(const gw_art_mesh *mesh)
{
    gw_bounds bounds = GW_NO_BOUNDS;
    for (int i = 0; i < mesh->vertex_count; i++) {
        bounds = gw_bounds_include(bounds, gw_position_of(mesh->vertices[i]));
    }
    return bounds;
}

// Snapping may leave the point just outside, so no barycentric weight is let below 0.
gw_art_vertex gw_art_vertex_at(const gw_art_vertex corners[3], gw_vec2 point)
{
    gw_vec2 to[3];
    for (int i = 0; i < 3; i++) {
        to[i] = gw_sub(gw_position_of(corners[i]), point);
    }
    double side = gw_cross(gw_sub(to[1], to[0]), gw_sub(to[2], to[0])) < 0 ? -1 : 1;
    double weights[3];
    for (int i = 0; i < 3; i++) {
        weights[i] = gw_most(side * gw_cross(to[(i + 1) % 3], to[(i + 2) % 3]), 0);
    }
    double total = weights[0] + weights[1] + weights[2];
    gw_vec2 uv = {0, 0};
    double channels[4] = {0.5, 0.5, 0.5, 0.5};
    for (int i = 0; i < 3; i++) {
        double share = total > 0 ? weights[i] / total : i == 0;
        uv = gw_mul_add(uv, share, (gw_vec2){corners[i].u, corners[i].v});
        channels[0] += share * corners[i].color.r;
        channels[1] += share * corners[i].color.g;
        channels[2] += share * corners[i].color.b;
        channels[3] += share * corners[i].color.a;
    }
    gw_color color = {(uint8_t)channels[0], (uint8_t)channels[1], (uint8_t)channels[2],
                      (uint8_t)channels[3]};
    return gw_make_art_vertex(point, color, uv);
}
