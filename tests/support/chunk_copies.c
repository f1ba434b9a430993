#include "support/chunk_copies.h"

static int upload_to(gw_arena *arena, chunk_copy *copy, const gw_volume_upload *upload)
{
    const gw_volume_chunk *chunk = upload->chunk;
    if (chunk->vertex_capacity != copy->view.vertex_capacity ||
        chunk->triangle_capacity != copy->view.triangle_capacity) {
        copy->vertices = GW_ZEROED(arena, gw_volume_vertex, chunk->vertex_capacity);
        copy->indices = GW_ZEROED(arena, uint32_t, 3 * chunk->triangle_capacity);
        copy->occlusion = GW_ZEROED(arena, uint8_t, chunk->vertex_capacity);
    }
    copy->view = *chunk;
    copy->view.vertices = copy->vertices;
    copy->view.indices = chunk->indices ? copy->indices : NULL;
    copy->view.occlusion = chunk->occlusion ? copy->occlusion : NULL;
    int sent = 0;
    for (int r = 0; r < upload->vertex_range_count; r++) {
        gw_range range = upload->vertices[r];
        require(range.count > 0 && range.first + range.count <= chunk->vertex_count);
        for (int i = range.first; i < range.first + range.count; i++, sent++) {
            copy->vertices[i] = chunk->vertices[i];
            copy->occlusion[i] = chunk->occlusion ? chunk->occlusion[i] : 0;
        }
    }
    for (int r = 0; r < upload->index_range_count; r++) {
        gw_range range = upload->indices[r];
        require(chunk->indices && range.first + range.count <= 3 * chunk->triangle_count);
        for (int i = range.first; i < range.first + range.count; i++) {
            copy->indices[i] = chunk->indices[i];
        }
    }
    return sent;
}

int follow_remesh(gw_arena *arena, chunk_copy *copies, gw_volume *volume)
{
    const gw_volume_uploads *uploads = remeshed(arena, volume);
    int sent = 0;
    for (int i = 0; i < uploads->count; i++) {
        sent += upload_to(arena, &copies[uploads->items[i]->chunk->id], uploads->items[i]);
    }
    return sent;
}

void edit_at_random(gw_volume *volume, gw_random *random)
{
    gw_vec3 size = gw_volume_size(volume);
    float parts[7];
    for (int i = 0; i < 7; i++) {
        parts[i] = (float)gw_random_between(random, 0, 1);
    }
    gw_vec3 from = {parts[0] * (size.x + 8) - 4, parts[1] * (size.y + 8) - 4, parts[2] * size.z};
    gw_vec3 to = {from.x + 9 * parts[3], from.y - 9 * parts[4], from.z + 9 * parts[5]};
    gw_capsule brush = {from, parts[3] < 0.7 ? from : to, 9 * parts[6] * parts[6]};
    int op = gw_random_below(random, 3);
    int material = gw_random_below(random, 10) == 0 ? STEEL : gw_random_below(random, STEEL);
    gw_volume_report *report = op == 0   ? gw_carve_volume(volume, brush, NULL)
                               : op == 1 ? gw_fill_volume(volume, brush, material, NULL)
                                         : gw_paint_volume(volume, brush, material, NULL);
    require(report);
    gw_free(report);
}
