// The lines and outlines of a grid, which must run on from cell to cell so that nothing snags.
#pragma once

#include "level/builder.h"

// The builder's parts from these on are those of the grid's prototypes. Replaces the lines with
// those of all the cells, joined where their ends meet, and outlined solids with the rings of their
// union.
void gw_make_grid_lines(gw_builder *builder, const gw_cell_grid *grid, int first_solid,
                        int first_line);
