// A scanline fill (Smith, 1979) whose marks are a hash table, so that it costs what it visits. What
// lies below goes to the front of the queue, so a fill of firm ground soon finds the bottom.
#include "volume/islands/flood.h"

#include "base/sets.h"

typedef struct gw_run_slot {
    uint64_t key; // 0 if it is free
    int run;
} gw_run_slot;

static uint32_t solid_bits(const gw_volume *volume, gw_ijk row)
{
    if (!gw_volume_holds(volume, row)) {
        return 0;
    }
    const gw_voxel_chunk *chunk = &volume->chunks[gw_chunk_holding(volume, row)];
    uint32_t within = UINT32_MAX >> gw_max(0, row.x + GW_CHUNK_SIDE - volume->size.x);
    if (!chunk->voxels) {
        return chunk->uniform.density >= GW_SOLID_DENSITY ? within : 0;
    }
    return within & gw_solid_in_row(chunk->voxels->density + gw_index_in_chunk(row));
}

static bool is_held(const gw_flood *flood, gw_voxel_run run)
{
    const gw_volume *volume = flood->volume;
    if (run.row.y == 0 || run.row.y == volume->size.y - 1) {
        return true;
    }
    const gw_voxel_chunk *chunk = &volume->chunks[gw_chunk_holding(volume, run.row)];
    if (!chunk->voxels) {
        return volume->materials[chunk->uniform.material]->indestructible;
    }
    const uint8_t *materials = chunk->voxels->material + gw_index_in_chunk(run.row);
    int end = gw_highest_bit(run.bits) + 1;
    for (int x = gw_lowest_bit(run.bits), last = GW_NONE; x < end; last = materials[x++]) {
        if (materials[x] != last && volume->materials[materials[x]]->indestructible) {
            return true;
        }
    }
    return false;
}

static gw_run_slot *slot_of(const gw_flood *flood, uint64_t key)
{
    int mask = flood->table_size - 1;
    int i = (int)(key * UINT64_C(0x9E3779B97F4A7C15) >> 33) & mask;
    while (flood->table[i].key != key && flood->table[i].key != 0) {
        i = (i + 1) & mask;
    }
    return &flood->table[i];
}

// Makes room for as many runs again.
static void grow(gw_flood *flood)
{
    const gw_run_slot *old = flood->table;
    int old_size = flood->table_size;
    int more = gw_max(flood->runs.count, 256);
    GW_RESERVE(flood->arena, flood->runs, more);
    GW_RESERVE(flood->arena, flood->leaders, more);
    GW_RESERVE(flood->arena, flood->parts, more);
    flood->table_size = 2 * (flood->runs.count + more);
    flood->table = GW_ZEROED(flood->arena, gw_run_slot, flood->table_size);
    for (int i = 0; i < old_size; i++) {
        if (old[i].key != 0) {
            *slot_of(flood, old[i].key) = old[i];
        }
    }
}

static int number_of(gw_flood *flood, gw_voxel_run run)
{
    if (2 * flood->runs.count == flood->table_size) {
        grow(flood);
    }
    uint64_t key = gw_key_of_run(run);
    gw_run_slot *slot = slot_of(flood, key);
    if (slot->key == 0) {
        int number = flood->runs.count;
        *slot = (gw_run_slot){key, number};
        flood->runs.items[flood->runs.count++] = (gw_found_run){run, GW_NONE};
        flood->leaders.items[flood->leaders.count++] = number;
        flood->parts.items[flood->parts.count++] =
            (gw_flood_part){number, number, gw_count_bits(run.bits), is_held(flood, run)};
    }
    return slot->run;
}

int gw_seed_flood(gw_flood *flood, gw_ijk voxel)
{
    gw_ijk row = {voxel.x & -GW_CHUNK_SIDE, voxel.y, voxel.z};
    uint32_t solid = solid_bits(flood->volume, row);
    uint32_t bit = solid & UINT32_C(1) << (voxel.x - row.x);
    return bit ? number_of(flood, (gw_voxel_run){row, gw_run_round(solid, bit)}) : GW_NONE;
}

static void find_in_row(gw_flood *flood, gw_voxel_run beside, gw_neighbours *found)
{
    uint32_t solid = beside.bits ? solid_bits(flood->volume, beside.row) : 0;
    for (uint32_t met = solid & beside.bits, bits; met; met &= ~bits) {
        bits = gw_run_round(solid, met);
        found->runs[found->count++] = number_of(flood, (gw_voxel_run){beside.row, bits});
    }
}

void gw_find_neighbours(gw_flood *flood, gw_voxel_run run, gw_neighbours *found)
{
    found->count = 0;
    for (int side = 0; side < GW_RUN_SIDES; side++) {
        find_in_row(flood, gw_beside_run(run, side), found);
        found->below = side == 0 ? found->count : found->below;
    }
}

int gw_part_of(gw_flood *flood, int run)
{
    return gw_set_of(flood->leaders.items, run);
}

// The queue of `first` goes before that of `second`. Returns the leader of both.
static int join_parts(gw_flood *flood, int first, int second)
{
    gw_flood_part a = flood->parts.items[first];
    gw_flood_part b = flood->parts.items[second];
    if (a.head != GW_NONE) {
        flood->runs.items[a.tail].next = b.head;
    }
    int leader = gw_min(first, second);
    flood->leaders.items[gw_max(first, second)] = leader;
    flood->parts.items[leader] =
        (gw_flood_part){a.head != GW_NONE ? a.head : b.head, b.head != GW_NONE ? b.tail : a.tail,
                        a.voxel_count + b.voxel_count, a.is_held || b.is_held};
    return leader;
}

int gw_spread_part(gw_flood *flood, int leader)
{
    gw_found_run next = flood->runs.items[flood->parts.items[leader].head];
    flood->parts.items[leader].head = next.next;
    gw_neighbours found;
    gw_find_neighbours(flood, next.run, &found);
    for (int i = 0; i < found.count; i++) {
        int other = gw_part_of(flood, found.runs[i]);
        if (other != leader) {
            leader = i < found.below ? join_parts(flood, other, leader)
                                     : join_parts(flood, leader, other);
        }
    }
    return leader;
}

gw_ijk_box gw_box_of_run(gw_voxel_run run)
{
    gw_ijk row = run.row;
    return (gw_ijk_box){{row.x + gw_lowest_bit(run.bits), row.y, row.z},
                        {row.x + gw_highest_bit(run.bits) + 1, row.y + 1, row.z + 1}};
}
