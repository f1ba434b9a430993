// Puts a patch into a chunk's arrays, in the slots that its cells' old triangles leave.
//
// A patch shares no vertex with the triangles beside it. So a vertex is free as soon as no triangle
// that stays has it, and no index ever needs repair.
#include "volume/surface/stages.h"

#include "volume/cases.h"

static void find_old_triangles(gw_patch *patch, const gw_surface *surface, gw_slots *triangles)
{
    const gw_patch_cell *box = &patch->box;
    uint64_t cells[GW_BLOCK_ROWS] = {0};
    for (int z = box->low[2]; z < box->high[2]; z++) {
        for (int y = box->low[1]; y < box->high[1]; y++) {
            cells[gw_cell_tag((const int[]){0, y, z}) / GW_ROW_LENGTH] =
                gw_bits_between(box->low[0] + GW_ROW_MARGIN, box->high[0] + GW_ROW_MARGIN);
        }
    }
    gw_find_triangles_of_cells(patch->arena, surface, cells, triangles);
}

static void find_free_vertices(gw_patch *patch, const gw_surface *surface,
                               const gw_slots *triangles, gw_slots *vertices)
{
    bool *is_used = GW_ZEROED(patch->arena, bool, vertices->count);
    for (int hole = 0, first = 0; hole <= triangles->holes.count; hole++) {
        int end = hole < triangles->holes.count ? triangles->holes.items[hole] : triangles->count;
        for (int i = 3 * first; i < 3 * end; i++) {
            is_used[surface->indices[i]] = true;
        }
        first = end + 1;
    }
    while (vertices->count > 0 && !is_used[vertices->count - 1]) {
        vertices->count--;
    }
    int *found = GW_ALLOC(patch->arena, int, vertices->count);
    int count = 0;
    for (int i = 0; i < vertices->count; i++) {
        found[count] = i;
        count += !is_used[i];
    }
    vertices->holes = (gw_int_array){found, count, count};
}

static void write_vertex(gw_surface *surface, int slot, const gw_patch_vertex *vertex)
{
    surface->vertices[slot] = vertex->drawn;
    if (surface->occlusion) {
        surface->occlusion[slot] = vertex->occlusion;
    }
}

static void write_indexed(gw_patch *patch, gw_surface *surface, gw_slots *triangles,
                          gw_slots *vertices)
{
    for (int i = 0; i < patch->vertices.count; i++) {
        gw_patch_vertex *vertex = &patch->vertices.items[i];
        vertex->link = gw_take_slot(vertices);
        write_vertex(surface, vertex->link, vertex);
    }
    for (int t = 0; t < patch->triangles.count; t++) {
        const gw_patch_triangle *triangle = &patch->triangles.items[t];
        int slot = gw_take_slot(triangles);
        surface->cells[slot] = triangle->cell;
        for (int k = 0; k < 3; k++) {
            surface->indices[3 * slot + k] =
                (uint32_t)patch->vertices.items[triangle->corners[k]].link;
        }
    }
}

static void write_flat(const gw_patch *patch, gw_surface *surface, gw_slots *triangles)
{
    for (int t = 0; t < patch->triangles.count; t++) {
        const gw_patch_triangle *triangle = &patch->triangles.items[t];
        const gw_patch_vertex *corners[3];
        for (int k = 0; k < 3; k++) {
            corners[k] = &patch->vertices.items[triangle->corners[k]];
        }
        uint8_t material = gw_commonest_material(
            corners[0]->drawn.material, corners[1]->drawn.material, corners[2]->drawn.material);
        int slot = gw_take_slot(triangles);
        surface->cells[slot] = triangle->cell;
        for (int k = 0; k < 3; k++) {
            write_vertex(surface, 3 * slot + k, corners[k]);
            memcpy(surface->vertices[3 * slot + k].normal, triangle->normal,
                   sizeof triangle->normal);
            surface->vertices[3 * slot + k].material = material;
        }
    }
}

gw_volume_upload gw_splice_patch(gw_arena *arena, gw_patch *patch, gw_surface *surface, bool all)
{
    bool smooth = patch->style.smooth;
    gw_slots triangles = {.count = all ? 0 : surface->view.triangle_count};
    gw_slots vertices = {.count = all || !smooth ? 0 : surface->view.vertex_count};
    find_old_triangles(patch, surface, &triangles);
    int vertex_count = 0;
    if (smooth) {
        find_free_vertices(patch, surface, &triangles, &vertices);
        vertex_count = vertices.count + gw_max(0, patch->vertices.count - vertices.holes.count);
    }
    gw_prepare_surface(patch->arena, surface, patch->style, &triangles,
                       triangles.count - triangles.holes.count + patch->triangles.count, &vertices,
                       vertex_count);
    if (smooth) {
        write_indexed(patch, surface, &triangles, &vertices);
    } else {
        write_flat(patch, surface, &triangles);
    }
    return gw_finish_surface(arena, surface, smooth, &triangles, &vertices);
}
