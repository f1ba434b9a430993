#include "volume/surface/surface.h"

#include <assert.h>

// This looks at the whole chunk, and so has no branch to mispredict.
void gw_find_triangles_of_cells(gw_arena *scratch, const gw_surface *surface, const uint64_t *cells,
                                gw_slots *triangles)
{
    int *found = GW_ALLOC(scratch, int, triangles->count);
    int count = 0;
    for (int i = 0; i < triangles->count; i++) {
        found[count] = i;
        count += gw_has_sample(cells, surface->cells[i]);
    }
    triangles->holes = (gw_int_array){found, count, count};
}

// At first there is room for a few craters. A chunk that outgrows that is being fought over.
static int room_for(int count, int old_room, int lod)
{
    int few_craters = 1280 >> 2 * lod;
    int room = old_room > 0 ? 2 * count : count + gw_min(count + 64, few_craters);
    return gw_max(old_room, room);
}

static void move_arrays(gw_arena *scratch, gw_surface *surface, gw_surface_style style,
                        int triangle_room, int vertex_room, int triangles_kept, int vertices_kept)
{
    gw_surface old = *surface;
    size_t index_count = style.smooth ? 3 * (size_t)triangle_room : 0;
    size_t edge_count = style.smooth ? (size_t)vertex_room : 0;
    surface->vertices =
        gw_heap_alloc(scratch, (size_t)vertex_room * (sizeof *old.vertices + style.occlusion) +
                                   (index_count + edge_count) * sizeof(uint32_t) +
                                   (size_t)triangle_room * sizeof *old.cells);
    surface->indices = (uint32_t *)(surface->vertices + vertex_room);
    surface->edges = surface->indices + index_count;
    surface->cells = (uint16_t *)(surface->edges + edge_count);
    surface->occlusion = style.occlusion ? (uint8_t *)(surface->cells + triangle_room) : NULL;
    surface->view.vertices = surface->vertices;
    surface->view.indices = style.smooth ? surface->indices : NULL;
    surface->view.occlusion = surface->occlusion;
    surface->view.triangle_capacity = triangle_room;
    surface->view.vertex_capacity = vertex_room;
    if (old.vertices) {
        size_t triangles = (size_t)triangles_kept;
        size_t vertices = style.smooth ? (size_t)vertices_kept : 3 * triangles;
        memcpy(surface->vertices, old.vertices, vertices * sizeof *old.vertices);
        memcpy(surface->indices, old.indices, style.smooth * triangles * 3 * sizeof *old.indices);
        memcpy(surface->edges, old.edges, style.smooth * vertices * sizeof *old.edges);
        memcpy(surface->cells, old.cells, triangles * sizeof *old.cells);
        if (style.occlusion) {
            memcpy(surface->occlusion, old.occlusion, vertices);
        }
        gw_heap_free(&gw_host_of(scratch)->allocator, old.vertices);
    }
}

void gw_prepare_surface(gw_arena *scratch, gw_surface *surface, gw_surface_style style,
                        gw_slots *triangles, int triangle_count, gw_slots *vertices,
                        int vertex_count)
{
    gw_watch_slots(scratch, triangles);
    gw_watch_slots(scratch, vertices);
    const gw_volume_chunk *view = &surface->view;
    bool is_anew = triangles->count == 0 && vertices->count == 0;
    int triangle_room = room_for(triangle_count, is_anew ? 0 : view->triangle_capacity, view->lod);
    int vertex_room = room_for(vertex_count, is_anew ? 0 : view->vertex_capacity, view->lod);
    bool fits = triangle_count <= view->triangle_capacity && vertex_count <= view->vertex_capacity;
    // A chunk that has been coarsened gives its memory back.
    bool is_too_large = is_anew && view->lod > 0 && view->triangle_capacity > 2 * triangle_room;
    if (!fits || is_too_large) {
        move_arrays(scratch, surface, style, triangle_room,
                    style.smooth ? vertex_room : 3 * triangle_room, triangles->count,
                    vertices->count);
        triangles->untouched = vertices->untouched = 0;
    }
}

static void move_triangle(gw_surface *surface, bool smooth, int from, int to)
{
    surface->cells[to] = surface->cells[from];
    if (smooth) {
        memcpy(surface->indices + 3 * to, surface->indices + 3 * from, 3 * sizeof(uint32_t));
        return;
    }
    memcpy(surface->vertices + 3 * to, surface->vertices + 3 * from, 3 * sizeof(gw_volume_vertex));
    if (surface->occlusion) {
        memcpy(surface->occlusion + 3 * to, surface->occlusion + 3 * from, 3);
    }
}

gw_volume_upload gw_finish_surface(gw_arena *arena, gw_surface *surface, bool smooth,
                                   gw_slots *triangles, gw_slots *vertices)
{
    for (int from, to; gw_close_hole(triangles, &from, &to);) {
        move_triangle(surface, smooth, from, to);
    }
    assert(triangles->holes_taken == triangles->holes.count);
    surface->view.triangle_count = triangles->count;
    surface->view.vertex_count = smooth ? vertices->count : 3 * triangles->count;

    gw_volume_upload upload = {.chunk = &surface->view};
    if (smooth) {
        upload.vertices = gw_touched_ranges(arena, vertices, 1, &upload.vertex_range_count);
        upload.indices = gw_touched_ranges(arena, triangles, 3, &upload.index_range_count);
    } else {
        upload.vertices = gw_touched_ranges(arena, triangles, 3, &upload.vertex_range_count);
    }
    return upload;
}
