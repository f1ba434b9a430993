// Staging and committing. A commit first does all that can fail, which is to finish the staged
// chunks and allocate their final memory, and only then swaps pointers.
#include "terrain/chunks/transaction.h"

#include "terrain/chunks/chunk_table.h"
#include "terrain/chunks/contour_chains.h"
#include "terrain/chunks/contours.h"

const gw_chunk *gw_current_chunk(const gw_transaction *transaction, gw_cell cell)
{
    int index = gw_cell_map_get(&transaction->cells, cell);
    return index != GW_NONE ? &transaction->staged.items[index]->chunk
                            : gw_chunk_at(transaction->terrain, cell);
}

gw_staged_chunk *gw_stage_chunk(gw_transaction *transaction, gw_cell cell)
{
    int index = gw_cell_map_get(&transaction->cells, cell);
    if (index != GW_NONE) {
        return transaction->staged.items[index];
    }
    const gw_terrain *terrain = transaction->terrain;
    gw_staged_chunk *staged = GW_ZEROED(transaction->arena, gw_staged_chunk, 1);
    gw_terrain_chunk *view = &staged->chunk.view;
    staged->old = gw_chunk_at(terrain, cell);
    if (staged->old) {
        staged->chunk = *staged->old;
        view->chain_count -= staged->old->line_count;
    } else {
        gw_grid_box square = gw_square_of(terrain, cell);
        view->column = cell.column;
        view->row = cell.row;
        view->bounds = (gw_bounds){gw_unsnap(terrain->grid, square.low),
                                   gw_unsnap(terrain->grid, square.high)};
    }
    gw_cell_map_add(transaction->arena, &transaction->cells, cell);
    GW_PUSH(transaction->arena, transaction->staged, staged);
    return staged;
}

static bool is_empty(const gw_chunk *chunk)
{
    return chunk->area.faces.count == 0 && chunk->line_count == 0;
}

static bool is_replaced(const gw_staged_chunk *staged)
{
    bool differs = staged->solid_changed || staged->chains_changed || staged->needs_contours;
    return differs && (staged->old || !is_empty(&staged->chunk));
}

static uint64_t hash_chunk(const gw_terrain *terrain, const gw_chunk *chunk)
{
    gw_regions regions = {chunk->view.regions, chunk->view.region_count};
    uint64_t hash = gw_hash_regions(terrain, 0, regions);
    for (int i = 0; i < chunk->line_count; i++) {
        hash = gw_hash_line(terrain, hash, &chunk->lines[i]);
    }
    return hash;
}

// Swaps the chunk with its square's live one.
static gw_chunk_change install(gw_terrain *terrain, const gw_staged_chunk *staged, void **chunk)
{
    gw_cell cell = gw_cell_of_chunk(&staged->chunk);
    int id = gw_cell_map_get(&terrain->ids, cell);
    if (id == GW_NONE) {
        id = gw_cell_map_put(&terrain->ids, cell);
        terrain->chunks.items[terrain->chunks.count++] = NULL;
    }
    gw_cell_map_reach(&terrain->ids, cell);
    gw_chunk *came = *chunk;
    gw_chunk *went = terrain->chunks.items[id];
    terrain->chunks.items[id] = came;
    *chunk = went;
    if (came) {
        came->view.id = id;
        came->hash = hash_chunk(terrain, came);
    }
    terrain->checksum += gw_hash_of_chunk(came) - gw_hash_of_chunk(went);
    gw_mark_slot(&terrain->history, id);
    return (gw_chunk_change){id, went ? &went->view : NULL, came ? &came->view : NULL,
                             staged->solid_changed, staged->chains_changed};
}

void gw_commit_transaction(gw_transaction *transaction, gw_arena *arena, gw_edit_report *report)
{
    gw_terrain *terrain = transaction->terrain;
    if (!terrain->without_colliders) {
        gw_update_contours(transaction);
        gw_update_chains(transaction);
    }

    GW_ARRAY(const gw_staged_chunk *) replaced = {0};
    int new_squares = 0;
    for (int i = 0; i < transaction->staged.count; i++) {
        const gw_staged_chunk *staged = transaction->staged.items[i];
        if (is_replaced(staged)) {
            GW_PUSH(transaction->arena, replaced, staged);
            new_squares += !staged->old;
        }
    }
    terrain->chunks.items = gw_reserve_squares(arena, &terrain->ids, terrain->chunks.items,
                                               &terrain->chunks.capacity, new_squares);
    gw_chunk_change *changes = GW_ALLOC(arena, gw_chunk_change, replaced.count);
    const gw_chunk_change **listed = GW_ALLOC(arena, const gw_chunk_change *, replaced.count);
    void **held = gw_hold_chunks(arena, replaced.count);
    for (int i = 0; i < replaced.count; i++) {
        const gw_chunk *chunk = &replaced.items[i]->chunk;
        held[i] = is_empty(chunk) ? NULL : gw_pack_chunk(arena, chunk);
    }
    for (int i = 0; i < replaced.count; i++) {
        changes[i] = install(terrain, replaced.items[i], &held[i]);
        listed[i] = &changes[i];
    }
    report->changes = listed;
    report->change_count = replaced.count;
}
