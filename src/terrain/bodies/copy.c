#include "terrain/bodies/copy.h"

#include "base/text.h"
#include "level/properties.h"

// A region's points are consecutive, since its triangles index them so.
static gw_region copy_region(gw_arena *arena, gw_region region, bool with_triangles)
{
    int total = 0;
    for (int r = 0; r < region.ring_count; r++) {
        total += region.rings[r].count;
    }
    gw_vec2 *points = GW_ALLOC(arena, gw_vec2, total);
    gw_ring *rings = GW_COPY(arena, gw_ring, region.rings, region.ring_count);
    for (gw_ring *ring = rings; ring < rings + region.ring_count; points += ring++->count) {
        ring->points = memcpy(points, ring->points, (size_t)ring->count * sizeof *points);
    }
    region.rings = rings;
    region.triangle_count = with_triangles ? region.triangle_count : 0;
    region.triangles = region.triangle_count > 0
                           ? GW_COPY(arena, int, region.triangles, 3 * region.triangle_count)
                           : NULL;
    return region;
}

static void copy_colliders(gw_arena *arena, gw_body *body, bool with_triangles)
{
    gw_region *regions = GW_ALLOC(arena, gw_region, body->region_count);
    for (int i = 0; i < body->region_count; i++) {
        regions[i] = copy_region(arena, body->regions[i], with_triangles);
    }
    gw_piece *pieces = GW_COPY(arena, gw_piece, body->pieces, body->piece_count);
    for (int p = 0; p < body->piece_count; p++) {
        gw_piece *piece = &pieces[p];
        piece->points = GW_COPY(arena, gw_vec2, piece->points, piece->count);
    }
    gw_chain *chains = GW_COPY(arena, gw_chain, body->chains, body->chain_count);
    for (int c = 0; c < body->chain_count; c++) {
        gw_chain *chain = &chains[c];
        chain->points = GW_COPY(arena, gw_vec2, chain->points, chain->count);
        chain->materials = GW_COPY(arena, int, chain->materials, chain->count - !chain->loop);
    }
    body->regions = regions;
    body->pieces = pieces;
    body->chains = chains;
}

gw_body *gw_copy_body(gw_arena *arena, const gw_body *body, bool with_triangles)
{
    gw_body *copy = GW_COPY(arena, gw_body, body, 1);
    copy->id = gw_copy_text(arena, body->id);
    copy->name = gw_copy_text(arena, body->name);
    copy->properties = gw_copy_properties(arena, body->properties);
    copy_colliders(arena, copy, with_triangles);
    if (body->path) {
        gw_body_path *path = GW_COPY(arena, gw_body_path, body->path, 1);
        path->points = GW_COPY(arena, gw_vec2, path->points, path->point_count);
        copy->path = path;
    }
    const char **targets = GW_ALLOC(arena, const char *, body->target_count);
    for (int i = 0; i < body->target_count; i++) {
        targets[i] = gw_copy_text(arena, body->targets[i]);
    }
    copy->targets = targets;
    return copy;
}

gw_art_mesh *gw_copy_art_mesh(gw_arena *arena, const gw_art_mesh *mesh)
{
    gw_art_mesh *copy = GW_COPY(arena, gw_art_mesh, mesh, 1);
    copy->layer = gw_copy_text(arena, mesh->layer);
    copy->owner = gw_copy_text(arena, mesh->owner);
    copy->body = gw_copy_text(arena, mesh->body);
    copy->source = gw_copy_text(arena, mesh->source);
    copy->vertices = GW_COPY(arena, gw_art_vertex, mesh->vertices, mesh->vertex_count);
    copy->triangles = GW_COPY(arena, int, mesh->triangles, 3 * mesh->triangle_count);
    return copy;
}
