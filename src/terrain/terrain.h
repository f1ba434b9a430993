// Inside a terrain: a sparse table of chunks, each of them a single allocation.
//
// Two chunks that share a side agree on it exactly: where both are solid, each edge of one is an
// edge of the other, and its `across` is the other's material.
#pragma once

#include "geometry/chains.h"
#include "terrain/cell_map.h"

#include <groundwork/terrain.h>

// Some of one of the terrain's lines. Parts that have the same joint continue each other.
typedef struct gw_line_part {
    gw_chain chain;             // without `before` and `after`
    int start_joint, end_joint; // or GW_NONE
} gw_line_part;

typedef struct gw_chunk {
    gw_terrain_chunk view;     // its regions are the area's faces, in order
    gw_area area;              // within the square, sides included
    gw_outside outside;        // of the area, before short links are mended
    const gw_line_part *lines; // they are the last of the view's chains too
    int line_count;
    size_t size; // of the allocation
} gw_chunk;

typedef enum gw_edit_kind {
    GW_EDIT_CARVE,
    GW_EDIT_FILL,
    GW_EDIT_TAKE,
} gw_edit_kind;

// An edit whose arguments have been checked.
typedef struct gw_edit {
    gw_edit_kind kind;
    gw_brush brush;   // for GW_EDIT_TAKE, the point with a radius of 0
    gw_ring outline;  // the brush, flattened; empty for GW_EDIT_TAKE
    int material;     // GW_EMPTY unless it is a fill
    gw_bounds bounds; // of all that may have changed, specks included
} gw_edit;

struct gw_terrain {
    gw_host host; // with its allocator filled in
    gw_bounds bounds;
    gw_grid grid;
    double pixels_per_meter, tolerance, speck_size;
    GW_ARRAY(const gw_material *) materials;
    int level_material_count; // those after these were added, and are an allocation each

    bool pixels_only;            // it has no chunks, and an edit only calls `on_edit`
    int chunk_shift;             // a chunk's side is 1 << chunk_shift grid steps
    gw_cell_map ids;             // of every square that ever held something
    GW_ARRAY(gw_chunk *) chunks; // by id; NULL where the square is empty

    struct gw_terrain_map *map; // the material map, or NULL
    // Called, unless NULL, once an edit is in the chunks. It cannot fail, and sets `dirty`.
    void (*on_edit)(gw_terrain *terrain, const gw_edit *edit, gw_edit_report *report);

    gw_terrain *published; // where it has moved to, or NULL
};

// A terrain with no chunks. It goes when the arena does. Of the level it reads only the bounds,
// grid, tolerance, scale and materials.
gw_terrain *gw_begin_terrain(gw_arena *arena, const gw_level *level,
                             const gw_terrain_options *options);

// Cuts the body into chunks, for a terrain that has none yet.
void gw_cut_into_chunks(gw_arena *arena, gw_terrain *terrain, const gw_body *body);

// gw_publish for the terrain and the arena that it was begun in. This moves it.
gw_terrain *gw_publish_terrain(gw_arena *arena, gw_terrain *terrain);

// The side of a chunk, in pixels.
static inline double gw_chunk_size(const gw_terrain *terrain)
{
    return (1 << terrain->chunk_shift) * terrain->grid.step;
}

// The square that holds a grid point. Each owns its low sides.
static inline gw_cell gw_cell_of(const gw_terrain *terrain, gw_point point)
{
    int shift = terrain->chunk_shift;
    return (gw_cell){((point.x + GW_GRID_LIMIT) >> shift) - (GW_GRID_LIMIT >> shift),
                     ((point.y + GW_GRID_LIMIT) >> shift) - (GW_GRID_LIMIT >> shift)};
}

// The chunk in that square, or NULL.
static inline const gw_chunk *gw_chunk_at(const gw_terrain *terrain, gw_cell cell)
{
    int id = gw_cell_map_get(&terrain->ids, cell);
    return id == GW_NONE ? NULL : terrain->chunks.items[id];
}
