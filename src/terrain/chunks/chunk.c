// Packs a chunk and all its arrays into one allocation, so that an edit can replace it by swapping
// one pointer.
#include "terrain/chunks/chunk.h"

// Goes over the chunk twice: first with no memory, only to measure it.
typedef struct packer {
    char *memory;
    size_t used;
} packer;

static void *reserve(packer *p, int count, size_t size)
{
    void *place = p->memory ? p->memory + p->used : NULL;
    p->used += ((size_t)count * size + 7) & ~(size_t)7;
    return place;
}

static void *put(packer *p, const void *items, int count, size_t size)
{
    void *place = reserve(p, count, size);
    return place && count > 0 ? memcpy(place, items, (size_t)count * size) : place;
}

// Copies an array into the allocation, and points its owner at the copy.
#define PACK(p, items, count) ((items) = put(p, items, count, sizeof *(items)))
#define PACK_ARRAY(p, array) (PACK(p, (array).items, (array).count), (array).capacity = 0)

static const gw_region *pack_regions(packer *p, const gw_region *regions, int count)
{
    gw_region *packed = reserve(p, count, sizeof *packed);
    for (int i = 0; i < count; i++) {
        gw_region region = regions[i];
        gw_ring *rings = reserve(p, region.ring_count, sizeof *rings);
        for (int r = 0; r < region.ring_count; r++) {
            gw_ring ring = region.rings[r];
            PACK(p, ring.points, ring.count);
            if (rings) {
                rings[r] = ring;
            }
        }
        region.rings = rings;
        PACK(p, region.triangles, 3 * region.triangle_count);
        if (packed) {
            packed[i] = region;
        }
    }
    return packed;
}

static const gw_piece *pack_pieces(packer *p, const gw_piece *pieces, int count)
{
    gw_piece *packed = reserve(p, count, sizeof *packed);
    for (int i = 0; i < count; i++) {
        gw_piece piece = pieces[i];
        PACK(p, piece.points, piece.count);
        if (packed) {
            packed[i] = piece;
        }
    }
    return packed;
}

// The drawn lines go after the solid's chains in one array, which is what a game sees.
static void pack_chains(packer *p, gw_chunk *chunk)
{
    int solid_count = chunk->view.chain_count;
    int count = solid_count + chunk->line_count;
    gw_chain *packed = reserve(p, count, sizeof *packed);
    for (int i = 0; i < count; i++) {
        gw_chain chain = i < solid_count ? chunk->view.chains[i] : chunk->lines[i - solid_count];
        PACK(p, chain.points, chain.count);
        PACK(p, chain.materials, chain.count - !chain.loop);
        if (packed) {
            packed[i] = chain;
        }
    }
    chunk->view.chains = packed;
    chunk->view.chain_count = count;
    chunk->lines = packed ? packed + solid_count : NULL;
}

static gw_chunk pack_parts(packer *p, gw_chunk chunk)
{
    chunk.view.regions = pack_regions(p, chunk.view.regions, chunk.view.region_count);
    chunk.view.pieces = pack_pieces(p, chunk.view.pieces, chunk.view.piece_count);
    pack_chains(p, &chunk);
    PACK_ARRAY(p, chunk.area.points);
    PACK_ARRAY(p, chunk.area.across);
    PACK_ARRAY(p, chunk.area.rings);
    PACK_ARRAY(p, chunk.area.faces);
    PACK(p, chunk.component_of_face, chunk.area.faces.count);
    PACK(p, chunk.components, chunk.component_count);
    PACK(p, chunk.intervals, chunk.first_interval[GW_SIDE_COUNT]);
    PACK_ARRAY(p, chunk.contours.links);
    PACK_ARRAY(p, chunk.contours.closed);
    PACK_ARRAY(p, chunk.contours.open);
    return chunk;
}

gw_chunk *gw_pack_chunk(gw_arena *arena, const gw_chunk *chunk)
{
    packer measure = {NULL, sizeof *chunk};
    pack_parts(&measure, *chunk);
    gw_chunk *packed = gw_heap_alloc(arena, measure.used);
    *packed = pack_parts(&(packer){(char *)packed, sizeof *chunk}, *chunk);
    return packed;
}
