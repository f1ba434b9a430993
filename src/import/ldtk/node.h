// An LDtk file as a tree of JSON values that know their lines. Cells and tiles, which are most of
// a file, are packed into arrays, and what only the editor needs is left out.
#pragma once

#include "base/json_reader.h"
#include "base/limits.h"
#include "math/vector.h"

enum {
    GW_LDTK_MOST_VALUE = (1 << 16) - 1, // of an IntGrid's cell
    GW_LDTK_FLIP_X = 1,
    GW_LDTK_FLIP_Y = 2,
};

typedef struct gw_ldtk_tile {
    int x, y;               // in its layer, in pixels
    int source_x, source_y; // in its tileset's picture
    int id;                 // in its tileset
    int flips;
    double alpha;
} gw_ldtk_tile;

typedef struct gw_ldtk_node {
    const char *key; // empty for an item of a list
    const char *file;
    int line;
    gw_json_type type;
    double number; // 0 or 1 for a bool
    const char *text;
    const struct gw_ldtk_node *first, *next; // its first member or item, and its next sibling
    int count;                               // of those, or else of what is packed:
    const uint16_t *cells;
    const gw_ldtk_tile *tiles;
} gw_ldtk_node;

// All the files of a project count against the limits together.
typedef struct gw_ldtk_reader {
    gw_arena *arena;
    int64_t value_count, cell_count;
} gw_ldtk_reader;

// The tree does not point into the text.
const gw_ldtk_node *gw_read_ldtk_tree(gw_ldtk_reader *reader, gw_bytes text, const char *file);

// Fails if so many more cells or tiles would be over the limit `cells`.
void gw_ldtk_count_cells(gw_ldtk_reader *reader, gw_place place, int64_t count);

// Its object is the node's identifier, if it has one.
gw_place gw_ldtk_place(const gw_ldtk_node *node);

// A member of an object. It is NULL if it is missing or null, or if the node is NULL.
const gw_ldtk_node *gw_ldtk_member(const gw_ldtk_node *node, const char *key);

// The same, but a member of another type fails the job, as it does in all that follow.
const gw_ldtk_node *gw_ldtk_typed(gw_arena *arena, const gw_ldtk_node *node, const char *key,
                                  gw_json_type type);

// The first item of a member that is a list of such items, or NULL.
const gw_ldtk_node *gw_ldtk_items(gw_arena *arena, const gw_ldtk_node *node, const char *key,
                                  gw_json_type type);

#define GW_LDTK_EACH(item, arena, node, key)                                                       \
    for (const gw_ldtk_node *(item) = gw_ldtk_items(arena, node, key, GW_JSON_OBJECT); item;       \
         (item) = (item)->next)

const char *gw_ldtk_text(gw_arena *arena, const gw_ldtk_node *node, const char *key); // or empty
bool gw_ldtk_flag(gw_arena *arena, const gw_ldtk_node *node, const char *key, bool otherwise);

// Every number must be within GW_MOST_COORDINATE of 0, so it fits an int.
double gw_ldtk_number(gw_arena *arena, const gw_ldtk_node *node, const char *key, double otherwise);
gw_vec2 gw_ldtk_pair(gw_arena *arena, const gw_ldtk_node *node, const char *x, const char *y);

// A whole number that must be there.
int gw_ldtk_int(gw_arena *arena, const gw_ldtk_node *node, const char *key, int least);

// Reads a list of so many numbers. If it is missing or empty, they stay as they were.
bool gw_ldtk_numbers(gw_arena *arena, const gw_ldtk_node *node, const char *key, double *numbers,
                     int count);
