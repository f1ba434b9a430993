// Images and tiles as art meshes.
#pragma once

#include "terrain/art/growing_mesh.h"

// A picture on a parallelogram, whose corners run from the picture's top left to its top right.
typedef struct gw_quad {
    gw_art_mesh style;
    gw_art_vertex corners[4];
} gw_quad;

// One that repeats is stretched over `view`, with UVs beyond 0 and 1.
gw_quad gw_quad_of_image(const gw_image *image, gw_bounds view);

// `tile` says where the quad lies, and `shown` what it shows: they differ in an animation.
gw_quad gw_quad_of_tile(const gw_tile_layer *layer, const gw_tile *tile, const gw_tile *shown,
                        int column, int row);

// It points into the quad.
gw_art_mesh gw_mesh_of_quad(const gw_quad *quad);

// The box around all the tiles, from their cells' positions.
gw_bounds gw_reach_of_tiles(const gw_tile *const *tiles, int count);

// The block's columns and rows whose cells' positions may lie within the bounds.
gw_crop gw_cells_within(const gw_tile_layer *layer, const gw_tile_block *block, gw_bounds bounds);

// Where a cell's position must lie for a tile of that reach to overlap the bounds.
static inline gw_bounds gw_positions_reaching(gw_bounds bounds, gw_bounds reach)
{
    return (gw_bounds){gw_sub(bounds.min, reach.max), gw_sub(bounds.max, reach.min)};
}

// The place of a cell of the layer among its block's cells.
static inline size_t gw_cell_index(const gw_tile_block *block, int column, int row)
{
    return (size_t)(row - block->row) * (size_t)block->width + (size_t)(column - block->column);
}
