// A patch while it is made, and the stages that make it. See patch.h.
//
// Coordinates count from the chunk's first voxel. At level n, the samples along an axis are the
// multiples of 2^n, and the two on either side of each of the volume's walls, which so stay sharp.
// Each level's samples are therefore among those of every finer one.
#pragma once

#include "volume/surface/patch.h"

enum {
    GW_PATCH_SIDE = GW_CHUNK_SIDE + 2, // samples, from -1
    GW_BORDER_REACH = 2,
    GW_OCCLUSION_REACH = 4,
};

struct gw_patch_scratch {
    gw_wide_block block;
    // By an edge's lower end and its axis. An entry means something only if its bit is set. Cells
    // are cut layer by layer, so the entries are a ring along z, which stays in the cache.
    uint64_t has_vertex[GW_PATCH_SIDE][GW_PATCH_SIDE][3];
    int vertex_of_edge[2 << GW_COARSEST_LOD][GW_PATCH_SIDE][GW_PATCH_SIDE][3];
};

typedef struct gw_patch_vertex {
    gw_volume_vertex drawn;
    uint8_t occlusion;
    int link; // for the stage at work to use
} gw_patch_vertex;

typedef struct gw_patch_triangle {
    int corners[3];
    uint16_t cell;    // as in gw_surface
    int8_t normal[3]; // of a facet
} gw_patch_triangle;

// A cell, from its lowest sample to its highest.
typedef struct gw_patch_cell {
    int low[3], high[3];
} gw_patch_cell;

typedef struct gw_patch {
    gw_arena *arena;
    gw_patch_scratch *buffers;
    const gw_volume *volume;
    gw_surface_style style;
    gw_ijk origin;         // the chunk's first voxel, in the volume
    int wall[3];           // the first sample beyond the volume
    gw_patch_cell own;     // all the chunk's cells together
    uint8_t lods[3][3][3]; // of the chunks round this one, by z, y and x
    bool has_finer_neighbour;
    gw_patch_cell box; // the patch's cells together
    GW_ARRAY(gw_patch_vertex) vertices;
    GW_ARRAY(gw_patch_triangle) triangles;
    gw_int_array starts; // of the segments on a transition cell's faces
} gw_patch;

static inline int gw_next_sample(const gw_patch *patch, int axis, int at, int lod)
{
    int last_within = patch->wall[axis] - 1;
    return at < last_within ? gw_min((at | ((1 << lod) - 1)) + 1, last_within) : at + 1;
}

static inline const uint8_t *gw_patch_density(const gw_patch *patch, const int at[3])
{
    return patch->buffers->block.density.values + gw_wide_sample(at[0], at[1], at[2]);
}

// The material that goes with one of those densities.
static inline const uint8_t *gw_material_with(const gw_patch *patch, const uint8_t *density)
{
    const gw_wide_block *block = &patch->buffers->block;
    return block->material.values + (density - block->density.values);
}

static inline uint8_t gw_vertex_material(const gw_patch *patch, int vertex)
{
    return patch->vertices.items[vertex].drawn.material;
}

static inline uint16_t gw_cell_tag(const int low[3])
{
    int row = (low[2] + GW_BLOCK_MARGIN) * GW_BLOCK_SIDE + low[1] + GW_BLOCK_MARGIN;
    return (uint16_t)(row * GW_ROW_LENGTH + low[0] + GW_ROW_MARGIN);
}

// The vertex on an edge of that length which has one end in the solid and the other not.
int gw_vertex_on_edge(gw_patch *patch, const int low[3], int axis, int length);

// A new vertex that is the mean of some others, and has the first one's material.
int gw_add_mean_vertex(gw_patch *patch, const int *others, const float *weights, int count);

void gw_add_patch_triangle(gw_patch *patch, const gw_patch_cell *cell, int a, int b, int c);

// The finest level among the chunks that have any of the box's samples.
int gw_finest_lod_at(const gw_patch *patch, const gw_patch_cell *samples);

// Adds the triangles of a cell that touches a finer chunk.
void gw_cut_transition_cell(gw_patch *patch, const gw_patch_cell *cell);

// At the surface, which lies that share of the way from a wide block's sample to the next.
uint8_t gw_ambient_occlusion(const uint8_t *low, int axis, float share);

// The material for a vertex beside the solid voxel of that density: the voxel's own, which the
// vertex has so far, unless a neighbour's shows more there. Such vertices would stand out of a
// border as teeth.
uint8_t gw_prevailing_material(const gw_patch *patch, const gw_volume_vertex *vertex,
                               const uint8_t *density);

// Splits each triangle that has several materials into some that have one.
void gw_split_at_borders(gw_patch *patch);

// Puts the patch in place of the triangles that its cells had, or of all.
gw_volume_upload gw_splice_patch(gw_arena *arena, gw_patch *patch, gw_surface *surface, bool all);
