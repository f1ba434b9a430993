// Grids of cells, such as a map's tiles or a picture's pixels.
//
// A grid is a group whose children are its prototypes. Each is drawn once, as it would lie in cell
// (0, 0), and stands for every cell that holds its number. So tags and rules cost nothing per cell.
#pragma once

#include "base/array.h"
#include "math/vector.h"

// A rectangle of cells, row after row. A cell holds 0 for nothing, or n for the grid's nth child.
typedef struct gw_patch {
    int x, y, width, height;
    const uint8_t *bytes; // or NULL, and then
    const uint32_t *words;
} gw_patch;

typedef struct gw_cell_grid {
    // Takes the square from (x, y) to (x + 1, y + 1) to level space, and does not mirror. A
    // prototype that fills just that square is traced; any other goes through the overlay.
    gw_transform lattice;
    GW_ARRAY(gw_patch) patches; // they may overlap, but no two fill the same cell
    int prototype_count;
    bool is_picture; // its cells are square samples, so outlines are smoothed within the tolerance
    bool holds_values; // its cells were painted for the game and not for the eye, as an IntGrid's
} gw_cell_grid;

// A walk over the cells that hold something. Set `grid`, and leave the rest zero.
typedef struct gw_cell_walk {
    const gw_cell_grid *grid;
    int patch;
    int column, row; // in the patch: the next to look at
    int x, y;
    int prototype; // from 0
} gw_cell_walk;

// Goes on to the next such cell, or returns false.
static inline bool gw_next_cell(gw_cell_walk *walk)
{
    for (; walk->patch < walk->grid->patches.count; walk->patch++, walk->row = 0) {
        const gw_patch *patch = &walk->grid->patches.items[walk->patch];
        for (; walk->row < patch->height; walk->row++, walk->column = 0) {
            size_t start = (size_t)walk->row * (size_t)patch->width;
            while (walk->column < patch->width) {
                size_t at = start + (size_t)walk->column++;
                uint32_t value = patch->bytes ? patch->bytes[at] : patch->words[at];
                if (value != 0) {
                    walk->x = patch->x + walk->column - 1;
                    walk->y = patch->y + walk->row;
                    walk->prototype = (int)value - 1;
                    return true;
                }
            }
        }
    }
    return false;
}

// From where a prototype is drawn to where it lies in a cell.
static inline gw_vec2 gw_cell_shift(const gw_cell_grid *grid, int x, int y)
{
    return gw_transform_vector(grid->lattice, (gw_vec2){x, y});
}
