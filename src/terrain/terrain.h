// Inside a terrain: a sparse table of chunks, each of them a single allocation.
#pragma once

#include "base/page_table.h"
#include "terrain/chunks/chunk.h"

// An edit whose arguments have been checked.
typedef struct gw_terrain_edit {
    gw_edit_op op;
    gw_ring outline; // the brush, flattened; empty for GW_EDIT_TAKE
    int material;    // GW_EMPTY unless it is a fill
} gw_terrain_edit;

// What grows with edits is on the heap. The rest lies in the arena that it was published with.
struct gw_terrain {
    gw_host host; // with its allocator filled in
    gw_bounds bounds;
    gw_grid grid;
    double pixels_per_meter, tolerance, speck_size;
    struct {
        const gw_material **items;
        int count;
    } materials;
    int level_material_count; // those after these were added, and are on the heap
    struct gw_body_set *bodies;
    struct {
        struct gw_posture *items; // by index
        int capacity;             // never less than the count of bodies
    } postures;
    const struct gw_platforms *platforms; // the set's
    const gw_body *lone_body; // if this is set, queries see nothing else; `bounds` are its own

    bool pixels_only;       // it has no chunks, and an edit only calls `on_edit`
    bool without_colliders; // no pieces, contours or chains, for a terrain that is only edited and
                            // joined
    int chunk_shift;        // a chunk's side is 1 << chunk_shift grid steps
    gw_cell_map ids;        // of every square that ever held something
    GW_ARRAY(gw_chunk *) chunks; // by id; NULL where the square is empty
    uint64_t checksum;           // the sum of their hashes
    gw_page_table history;       // of those, for snapshots
    void *identity;

    struct gw_terrain_art *art; // the source's, or NULL
    struct gw_terrain_map *map; // the material map, or NULL
    // Called, unless NULL, once an edit is in the chunks. It cannot fail.
    void (*on_edit)(gw_terrain *terrain, const gw_terrain_edit *edit, gw_edit_report *report);

    gw_terrain *published; // where it has moved to, or NULL
};

// A terrain with no chunks. It goes when the arena does. `options` may be NULL.
gw_terrain *gw_begin_terrain(gw_arena *arena, const gw_level *level,
                             const gw_terrain_options *options);

// gw_publish for the terrain and the arena that it was begun in. This moves it.
gw_terrain *gw_publish_terrain(gw_arena *arena, gw_terrain *terrain);

// The index of the material of that name, which is added if there is none.
int gw_find_or_add_material(gw_arena *arena, gw_terrain *terrain, const char *name);

// Forgets the added materials from that index on.
void gw_drop_materials(gw_terrain *terrain, int first);

// Hashes of shapes, for checksums. A material counts by its name, since the indices of those that
// were added differ between terrains.
uint64_t gw_hash_regions(const gw_terrain *terrain, uint64_t hash, gw_regions regions);
uint64_t gw_hash_line(const gw_terrain *terrain, uint64_t hash, const gw_chain *line);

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

static inline gw_grid_box gw_square_of(const gw_terrain *terrain, gw_cell cell)
{
    int side = 1 << terrain->chunk_shift;
    return (gw_grid_box){{cell.column * side, cell.row * side},
                         {(cell.column + 1) * side, (cell.row + 1) * side}};
}

// The chunk in that square, or NULL.
static inline const gw_chunk *gw_chunk_at(const gw_terrain *terrain, gw_cell cell)
{
    int id = gw_cell_map_get(&terrain->ids, cell);
    return id == GW_NONE ? NULL : terrain->chunks.items[id];
}
