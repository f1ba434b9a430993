// The source's art of a terrain, kept square by square so that an edit redraws only what it
// touches.
//
// Meshes and images are cut into the squares at the start. Tiles are not, since a map may have
// millions: a tile stays in its layer until an edit breaks it.
#pragma once

#include "terrain/art/growing_mesh.h"
#include "terrain/terrain.h"

// A tile that an edit has taken out of its layer.
typedef struct gw_tile_break {
    gw_broken_tile place;
    int *cell; // in the terrain's copy of the layer
    int tile;  // what the cell held
} gw_tile_break;

typedef struct gw_terrain_art {
    gw_cell_map ids;                 // of every square that ever held art
    GW_ARRAY(gw_art_chunk *) chunks; // by id, on the heap; NULL where the square has none
    int fill_order;                  // of the art of ground that is filled in
    double fringe;                   // how far art may overhang the ground that it paints exactly
    bool is_edited;

    // For each of the level's tile layers, a copy whose cells are cleared as they break; or NULL if
    // the layer is decoration.
    gw_tile_layer **layers;
    int layer_count;
    const gw_tile **tiles; // the level's, with only their pictures and places
    gw_bounds tile_reach;

    GW_ARRAY(gw_tile_break *) breaks;          // on the heap, in the order that they broke
    gw_page_table chunk_history, tile_history; // of `chunks` and `breaks`, for snapshots
} gw_terrain_art;

typedef struct gw_staged_art {
    gw_cell cell;
    gw_growing_meshes meshes;
} gw_staged_art;

// Changes that are yet to be made. Set `arena` and `terrain`, and leave the rest zero.
typedef struct gw_art_transaction {
    gw_arena *arena;
    const gw_terrain *terrain;
    gw_cell_map cells;
    GW_ARRAY(gw_staged_art) staged; // by their indices in `cells`
    GW_ARRAY(gw_tile_break) breaks;
    void **kept_breaks; // copies of those on the heap
    void **packed;      // the new chunks, and after the commit those that they replaced
    int *changed_ids;
} gw_art_transaction;

// The square's live art, or NULL.
const gw_art_chunk *gw_art_chunk_at(const gw_terrain_art *art, gw_cell cell);

typedef GW_ARRAY(const gw_art_chunk *) gw_art_chunk_list;

// In the order of their squares, since their ids depend on edits that may have been rolled back.
gw_art_chunk_list gw_list_art_chunks(gw_arena *arena, const gw_terrain *terrain);

// The square's staged meshes, which start as its live ones. The pointer lasts until the next call.
gw_growing_meshes *gw_stage_art(gw_art_transaction *transaction, gw_cell cell);

// Shares the mesh out among its squares. Its strings must last as long as the terrain.
void gw_add_terrain_art(gw_art_transaction *transaction, const gw_art_mesh *mesh);

// The two halves of a commit. The first may fail and changes nothing; the second cannot fail. The
// chunks that went are freed when `arena` closes.
void gw_prepare_art_commit(gw_art_transaction *transaction, gw_arena *arena);
void gw_commit_art(gw_art_transaction *transaction, gw_edit_report *report);

// Frees what is on the heap.
void gw_free_terrain_art(const gw_terrain *terrain);
