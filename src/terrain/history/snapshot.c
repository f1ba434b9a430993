// Takes and restores snapshots. A restore compares the present pages with the snapshot's, allocates
// its report, and only then swaps the pointers that differ, so it rebuilds nothing.
#include "terrain/history/snapshot.h"

#include "base/sort.h"
#include "terrain/art/art_chunks.h"
#include "terrain/chunks/chunk_table.h"
#include "terrain/chunks/ground.h"
#include "terrain/history/pixel_blocks.h"

uint64_t gw_terrain_checksum(const gw_terrain *terrain)
{
    uint64_t layout = gw_key_of_double(terrain->grid.step) + (uint64_t)terrain->chunk_shift;
    uint64_t ground = terrain->pixels_only ? terrain->map->checksum : terrain->checksum;
    return gw_mix_bits(gw_mix_bits(gw_mix_bits(layout) + ground) + terrain->bodies->checksum);
}

// The owner is an array of pointers to blocks.
static gw_slot read_block(gw_arena *arena, const void *blocks, int index)
{
    (void)arena;
    void *block;
    memcpy(&block, (const char *)blocks + (size_t)index * sizeof block, sizeof block);
    return (gw_slot){gw_heap_share(block), 0};
}

static void update_history(gw_arena *arena, gw_terrain *terrain)
{
    gw_terrain_art *art = terrain->art;
    gw_update_pages(arena, &terrain->history, terrain->chunks.count, read_block,
                    terrain->chunks.items);
    if (art) {
        gw_update_pages(arena, &art->chunk_history, art->chunks.count, read_block,
                        art->chunks.items);
        gw_update_pages(arena, &art->tile_history, art->breaks.count, read_block,
                        art->breaks.items);
    }
    if (terrain->pixels_only) {
        gw_update_pixel_history(arena, terrain->map);
    }
}

typedef struct snapshot_call {
    gw_terrain *terrain;
    const gw_terrain_snapshot *snapshot;
    void *result;
} snapshot_call;

static void take_snapshot(gw_arena *arena, void *context)
{
    snapshot_call *call = context;
    gw_terrain *terrain = call->terrain;
    update_history(arena, terrain);
    gw_terrain_snapshot *snapshot = gw_alloc_result(arena, sizeof *snapshot);
    snapshot->identity = gw_keep_identity(arena, &terrain->identity);
    snapshot->checksum = gw_terrain_checksum(terrain);
    snapshot->low = terrain->ids.low;
    snapshot->high = terrain->ids.high;
    snapshot->ground = gw_keep_pages(arena, &terrain->history);
    if (terrain->art) {
        snapshot->art = gw_keep_pages(arena, &terrain->art->chunk_history);
        snapshot->tiles = gw_keep_pages(arena, &terrain->art->tile_history);
        snapshot->broken_tile_count = terrain->art->breaks.count;
        snapshot->is_art_edited = terrain->art->is_edited;
    }
    if (terrain->pixels_only) {
        snapshot->pixels = gw_keep_pages(arena, &terrain->map->history);
    }
    snapshot->bodies = terrain->bodies;
    gw_retain(&terrain->bodies->counted);
    gw_arena_defer(arena, gw_release, terrain->bodies);
    call->result = gw_publish_result(snapshot);
}

gw_terrain_snapshot *gw_snapshot_terrain(gw_terrain *terrain, gw_error *error)
{
    snapshot_call call = {.terrain = terrain};
    gw_run(&terrain->host, error, take_snapshot, &call);
    return call.result;
}

void gw_check_terrain_snapshot(gw_arena *arena, const gw_terrain *terrain,
                               const gw_terrain_snapshot *snapshot)
{
    if (!snapshot || snapshot->identity != terrain->identity) {
        gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE,
                "the snapshot is not one of this terrain's; send another terrain a delta");
    }
}

// What a restore changes.
typedef struct differences {
    gw_slot_changes ground, art, tiles, pixels;
} differences;

// The chunks that go last as long as the report.
static void report_ground(gw_arena *arena, gw_slot_changes ground, gw_edit_report *report)
{
    gw_chunk_change *changes = GW_ALLOC(arena, gw_chunk_change, ground.count);
    const gw_chunk_change **listed = GW_ALLOC(arena, const gw_chunk_change *, ground.count);
    void **held = gw_hold_chunks(arena, ground.count);
    for (int i = 0; i < ground.count; i++) {
        const gw_chunk *went = held[i] = gw_heap_share(ground.items[i].from.block);
        const gw_chunk *came = ground.items[i].to.block;
        bool is_same_solid = went && came && gw_same_ground(&went->area, &came->area);
        changes[i] = (gw_chunk_change){ground.items[i].index, went ? &went->view : NULL,
                                       came ? &came->view : NULL, !is_same_solid, true};
        listed[i] = &changes[i];
    }
    report->changes = listed;
    report->change_count = ground.count;
}

static void report_art(gw_arena *arena, const differences *differ, gw_edit_report *report)
{
    int *ids = GW_ALLOC(arena, int, differ->art.count);
    void **held = gw_hold_chunks(arena, differ->art.count);
    for (int i = 0; i < differ->art.count; i++) {
        ids[i] = differ->art.items[i].index;
        held[i] = gw_heap_share(differ->art.items[i].from.block);
    }
    report->art_changes = ids;
    report->art_change_count = differ->art.count;

    gw_broken_tile *restored = GW_ALLOC(arena, gw_broken_tile, differ->tiles.count);
    gw_broken_tile *broken = GW_ALLOC(arena, gw_broken_tile, differ->tiles.count);
    for (int i = 0; i < differ->tiles.count; i++) {
        const gw_tile_break *undone = differ->tiles.items[i].from.block;
        const gw_tile_break *redone = differ->tiles.items[i].to.block;
        if (undone) {
            restored[report->restored_tile_count++] = undone->place;
        }
        if (redone) {
            broken[report->broken_tile_count++] = redone->place;
        }
    }
    report->restored_tiles = restored;
    report->broken_tiles = broken;
}

// Makes the array of blocks a user of what comes, in place of what goes.
static void *exchange(const gw_terrain *terrain, gw_slot_change change)
{
    gw_heap_free(&terrain->host.allocator, change.from.block);
    return gw_heap_share(change.to.block);
}

static void restore_ground(gw_terrain *terrain, const gw_terrain_snapshot *snapshot,
                           gw_slot_changes ground)
{
    for (int i = 0; i < ground.count; i++) {
        gw_slot_change change = ground.items[i];
        terrain->checksum +=
            gw_hash_of_chunk(change.to.block) - gw_hash_of_chunk(change.from.block);
        terrain->chunks.items[change.index] = exchange(terrain, change);
    }
    terrain->ids.low = snapshot->low;
    terrain->ids.high = snapshot->high;
    gw_adopt_pages(&terrain->host.allocator, &terrain->history, snapshot->ground);
}

// A tile may have broken in both states, at different times. So all are put back first.
static void restore_art(gw_terrain *terrain, const gw_terrain_snapshot *snapshot,
                        const differences *differ)
{
    gw_terrain_art *art = terrain->art;
    for (int i = 0; i < differ->art.count; i++) {
        art->chunks.items[differ->art.items[i].index] = exchange(terrain, differ->art.items[i]);
    }
    for (int i = 0; i < differ->tiles.count; i++) {
        const gw_tile_break *undone = differ->tiles.items[i].from.block;
        if (undone) {
            *undone->cell = undone->tile;
        }
    }
    for (int i = 0; i < differ->tiles.count; i++) {
        gw_tile_break *redone = exchange(terrain, differ->tiles.items[i]);
        art->breaks.items[differ->tiles.items[i].index] = redone;
        if (redone) {
            *redone->cell = GW_NONE;
        }
    }
    art->breaks.count = snapshot->broken_tile_count;
    art->is_edited = snapshot->is_art_edited;
    gw_adopt_pages(&terrain->host.allocator, &art->chunk_history, snapshot->art);
    gw_adopt_pages(&terrain->host.allocator, &art->tile_history, snapshot->tiles);
}

static void restore(gw_arena *arena, void *context)
{
    snapshot_call *call = context;
    gw_terrain *terrain = call->terrain;
    const gw_terrain_snapshot *snapshot = call->snapshot;
    gw_check_terrain_snapshot(arena, terrain, snapshot);
    gw_arena *scratch = gw_arena_open(arena);
    update_history(scratch, terrain);
    differences differ = {.ground =
                              gw_compare_pages(scratch, terrain->history.latest, snapshot->ground)};
    if (terrain->art) {
        differ.art = gw_compare_pages(scratch, terrain->art->chunk_history.latest, snapshot->art);
        differ.tiles =
            gw_compare_pages(scratch, terrain->art->tile_history.latest, snapshot->tiles);
    }
    if (terrain->pixels_only) {
        differ.pixels = gw_compare_pages(scratch, terrain->map->history.latest, snapshot->pixels);
    }
    gw_edit_report *report = gw_alloc_result(arena, sizeof *report);
    report_ground(arena, differ.ground, report);
    report_art(arena, &differ, report);
    gw_prepare_body_set(arena, terrain, snapshot->bodies, NULL, report);

    restore_ground(terrain, snapshot, differ.ground);
    gw_install_body_set(terrain, snapshot->bodies, report);
    if (terrain->art) {
        restore_art(terrain, snapshot, &differ);
    }
    if (terrain->map) {
        gw_replace_pixels(terrain, differ.pixels, report);
        gw_adopt_pages(&terrain->host.allocator, &terrain->map->history, snapshot->pixels);
    }
    call->result = gw_publish_result(report);
}

gw_edit_report *gw_restore_terrain(gw_terrain *terrain, const gw_terrain_snapshot *snapshot,
                                   gw_error *error)
{
    snapshot_call call = {.terrain = terrain, .snapshot = snapshot};
    gw_run(&terrain->host, error, restore, &call);
    return call.result;
}
