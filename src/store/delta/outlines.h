// The solids and lines in a terrain's delta. Each point is its step on the grid from the last.
#pragma once

#include "store/binary.h"
#include "terrain/terrain.h"

typedef struct gw_outline_writer {
    gw_buffer *buffer;
    gw_grid grid;
    gw_point last;
} gw_outline_writer;

void gw_put_regions(gw_outline_writer *writer, gw_regions regions);
void gw_put_lines(gw_outline_writer *writer, const gw_chain *lines, int count);

#define GW_WHOLE_GRID                                                                              \
    ((gw_grid_box){{-GW_GRID_LIMIT, -GW_GRID_LIMIT}, {GW_GRID_LIMIT, GW_GRID_LIMIT}})

typedef struct gw_outline_reader {
    gw_binary_reader *binary;
    gw_grid grid;
    gw_int_array materials; // the terrain's index for each of the delta's
    gw_point last;
    double vertex_count;
} gw_outline_reader;

// Both refuse what is not valid, or has a point outside the box.
gw_area gw_take_area(gw_outline_reader *reader, gw_grid_box box);
gw_chain_array gw_take_lines(gw_outline_reader *reader, gw_grid_box box);
