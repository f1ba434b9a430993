// Square tiles that are made from a terrain and its bodies, and made again where those change.
// Platform graphs and occluders both keep their data so. A level is read through a terrain of their
// own, so that there is one way to build.
#pragma once

#include "navigation/changes.h"
#include "terrain/query/facet.h"
#include "terrain/terrain.h"

#define GW_FURTHEST_CELL 0x1p24

// A rectangle of cells, its last column and row included.
typedef struct gw_cell_range {
    gw_cell low, high;
} gw_cell_range;

// NOLINTBEGIN(bugprone-macro-parentheses): it declares `cell`
#define GW_EACH_CELL(cell, range)                                                                  \
    for (gw_cell cell = (range).low;                                                               \
         cell.row <= (range).high.row && cell.column <= (range).high.column;                       \
         cell = cell.column < (range).high.column ? (gw_cell){cell.column + 1, cell.row}           \
                                                  : (gw_cell){(range).low.column, cell.row + 1})
// NOLINTEND(bugprone-macro-parentheses)

typedef struct gw_body_facet {
    gw_facet facet;
    const gw_body *body;
} gw_body_facet;

typedef struct gw_body_region {
    const gw_region *region;
    const gw_body *body;
    gw_bounds bounds;
} gw_body_region;

// A tile that is to be made, with what the bodies have around it, in the order of their indices.
typedef struct gw_tile_order {
    gw_cell cell;
    gw_bounds square, around;
    GW_ARRAY(gw_body_facet) facets;
    GW_ARRAY(gw_body_region) regions;
} gw_tile_order;

typedef struct gw_live_tiles gw_live_tiles;

typedef struct gw_tile_kind {
    bool (*counts_by_default)(const gw_live_tiles *tiles, const gw_body *body);
    void (*visit_facets)(const gw_live_tiles *tiles, const gw_body *body,
                         const gw_facet_search *search);
    // One heap allocation, or NULL for an empty tile. Several threads may be in here at once.
    void *(*make)(gw_arena *arena, const gw_live_tiles *tiles, const gw_tile_order *order);
    // If not NULL, it is called once the tiles of those cells have replaced the `old` ones.
    void (*finish)(gw_arena *arena, gw_live_tiles *tiles, const gw_tile_order *orders,
                   void *const *old, int count);
} gw_tile_kind;

// It is the first member of its owner, so that a kind's functions can reach the rest.
struct gw_live_tiles {
    const gw_tile_kind *kind;
    gw_host host; // with its allocator filled in
    const gw_terrain *terrain;
    bool is_of_level; // the terrain is its own
    int8_t *choices;  // for each of the level's bodies: 1 if it counts, -1 if not, 0 by default
    double size;      // of a tile; a power of two
    gw_vec2 overlap;  // how far beyond its square a tile reads

    gw_cell_map ids; // of every square that ever held something
    void **items;    // by id; NULL where the square is empty
    int capacity;
    bool is_behind; // the last change failed, so the next makes every tile
};

// Begins with no tiles, on a level or else a terrain. All goes when the arena does, so `tiles` must
// lie in it. Set the size and the overlap next.
void gw_begin_live_tiles(gw_arena *arena, gw_live_tiles *tiles, const gw_tile_kind *kind,
                         const gw_level *level, const gw_terrain *terrain);

void gw_make_all_tiles(gw_arena *arena, gw_live_tiles *tiles);

// The bodies of the public calls that follow a report, and that say whether a body counts.
bool gw_follow_report(gw_live_tiles *tiles, const gw_edit_report *report, gw_error *error);
bool gw_choose_body(gw_live_tiles *tiles, int body, bool counts, gw_error *error);

// The body of that index, if it counts; else NULL.
const gw_body *gw_counted_body(const gw_live_tiles *tiles, int index);

static inline int gw_tile_along(double scale, double position)
{
    double scaled = gw_clamp(position * scale, -GW_FURTHEST_CELL, GW_FURTHEST_CELL);
    return (int)scaled - ((int)scaled > scaled);
}

// The cells whose squares hold some of the box. Each owns its low sides. `size` is a power of two.
static inline gw_cell_range gw_cells_holding(double size, gw_bounds box)
{
    double scale = 1 / size;
    return (gw_cell_range){{gw_tile_along(scale, box.min.x), gw_tile_along(scale, box.min.y)},
                           {gw_tile_along(scale, box.max.x), gw_tile_along(scale, box.max.y)}};
}

// Those of them that lie among the squares of a map.
static inline gw_cell_range gw_cells_in_use(const gw_cell_map *ids, double size, gw_bounds box)
{
    gw_cell_range all = gw_cells_holding(size, box);
    return (gw_cell_range){
        {gw_max(all.low.column, ids->low.column), gw_max(all.low.row, ids->low.row)},
        {gw_min(all.high.column, ids->high.column), gw_min(all.high.row, ids->high.row)}};
}

static inline gw_cell_range gw_tiles_within(const gw_live_tiles *tiles, gw_bounds box)
{
    return gw_cells_in_use(&tiles->ids, tiles->size, box);
}

static inline const void *gw_tile_in(const gw_live_tiles *tiles, gw_cell cell)
{
    int id = gw_cell_map_get(&tiles->ids, cell);
    return id == GW_NONE ? NULL : tiles->items[id];
}

static inline gw_bounds gw_tile_square(const gw_live_tiles *tiles, gw_cell cell)
{
    return (gw_bounds){gw_mul((gw_vec2){cell.column, cell.row}, tiles->size),
                       gw_mul((gw_vec2){cell.column + 1.0, cell.row + 1.0}, tiles->size)};
}

// It errs a little towards true.
bool gw_segment_meets_box(gw_vec2 a, gw_vec2 b, gw_bounds box);

// The greatest power of two that is not above a positive number.
static inline double gw_power_of_two_within(double number)
{
    int exponent;
    frexp(number, &exponent);
    return ldexp(1, exponent - 1);
}
