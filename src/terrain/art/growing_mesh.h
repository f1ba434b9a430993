// Art meshes that are being put together.
#pragma once

#include "base/array.h"
#include "math/vector.h"

#include <groundwork/level.h>

typedef struct gw_growing_mesh {
    gw_art_mesh style; // all but its vertices and triangles. Its strings are borrowed
    GW_ARRAY(gw_art_vertex) vertices;
    gw_int_array triangles;
} gw_growing_mesh;

typedef GW_ARRAY(gw_growing_mesh) gw_growing_meshes;
typedef GW_ARRAY(const gw_art_mesh *) gw_art_mesh_list;

// The style of untextured decoration.
gw_art_mesh gw_plain_style(int order);

// Whether the two could be one draw call.
bool gw_same_style(const gw_art_mesh *a, const gw_art_mesh *b);

// The mesh of that style, which is added in its place by `order` if there is none. The pointer
// lasts until the next call.
gw_growing_mesh *gw_mesh_of_style(gw_arena *arena, gw_growing_meshes *meshes,
                                  const gw_art_mesh *style);

// Appends a convex polygon, as a fan.
void gw_add_art_polygon(gw_arena *arena, gw_growing_mesh *mesh, const gw_art_vertex *vertices,
                        int count);

void gw_add_art_mesh(gw_arena *arena, gw_growing_mesh *mesh, const gw_art_mesh *more);

// The mesh as it stands. It points into the growing one.
gw_art_mesh gw_mesh_so_far(const gw_growing_mesh *mesh);

// Appends those that have triangles. Their strings are copied, and their arrays are not.
void gw_finish_meshes(gw_arena *arena, gw_art_mesh_list *list, gw_growing_meshes meshes);

// Sorts by `order`, and keeps those of one order as they stand.
void gw_sort_art_meshes(gw_arena *arena, gw_art_mesh_list list);

gw_bounds gw_bounds_of_art(const gw_art_mesh *mesh);

// What the triangle shows at a point within it.
gw_art_vertex gw_art_vertex_at(const gw_art_vertex corners[3], gw_vec2 point);

static inline gw_vec2 gw_position_of(gw_art_vertex vertex)
{
    return (gw_vec2){vertex.x, vertex.y};
}

static inline gw_art_vertex gw_make_art_vertex(gw_vec2 point, gw_color color, gw_vec2 uv)
{
    return (gw_art_vertex){(float)point.x, (float)point.y, color, (float)uv.x, (float)uv.y};
}

static inline void gw_get_art_triangle(const gw_art_mesh *mesh, int index, gw_art_vertex corners[3])
{
    for (int i = 0; i < 3; i++) {
        corners[i] = mesh->vertices[mesh->triangles[3 * index + i]];
    }
}
