// The arrays of a chunk's triangles, and the start and the end of an update to them.
#pragma once

#include "volume/block.h"
#include "volume/surface/slots.h"

// As in gw_volume_options.
typedef struct gw_surface_style {
    bool smooth, smooth_borders, occlusion;
} gw_surface_style;

// A chunk's triangles. Each knows its cell, and each shared vertex its edge, so that they can be
// found again. The arrays are parts of one heap allocation, which begins with the vertices.
typedef struct gw_surface {
    gw_volume_chunk view;
    gw_volume_vertex *vertices;
    uint32_t *indices;
    uint32_t *edges; // sample * 4 + axis; only marching keeps these
    uint16_t *cells; // the block's sample at the cell's lowest corner
    uint8_t *occlusion;
} gw_surface;

// Makes holes of the triangles whose cells are among the bits, which has a word for each row.
void gw_find_triangles_of_cells(gw_arena *scratch, const gw_surface *surface, const uint64_t *cells,
                                gw_slots *triangles);

// Makes room for that many triangles and shared vertices, and starts to watch the slots. Only what
// the slots count is kept. It is the last step that can fail before the arrays are written.
void gw_prepare_surface(gw_arena *scratch, gw_surface *surface, gw_surface_style style,
                        gw_slots *triangles, int triangle_count, gw_slots *vertices,
                        int vertex_count);

// Closes the holes that are left among the triangles, and says what was written.
gw_volume_upload gw_finish_surface(gw_arena *arena, gw_surface *surface, bool smooth,
                                   gw_slots *triangles, gw_slots *vertices);

// A normal's component to the nearest step, with no call to the C library.
static inline int8_t gw_pack_normal(float component)
{
    return (int8_t)((int)(component * 127 + 128.5F) - 128);
}
