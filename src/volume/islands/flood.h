// Flood fills of the solid, by runs of voxels. Several may go on at once, and join when they meet.
#pragma once

#include "base/bits.h"
#include "volume/volume.h"

// Voxels in a line along x, within one chunk.
typedef struct gw_voxel_run {
    gw_ijk row; // the first voxel of the chunk's row
    uint32_t bits;
} gw_voxel_run;

typedef GW_ARRAY(gw_voxel_run) gw_voxel_run_array;

typedef struct gw_found_run {
    gw_voxel_run run;
    int next; // in its part's queue
} gw_found_run;

// What is known so far of a connected component.
typedef struct gw_flood_part {
    int head, tail; // its queue of runs whose neighbours are yet to be seen. GW_NONE if it is whole
    int voxel_count;
    bool is_held; // by the volume's bottom or top, or by something indestructible
} gw_flood_part;

// Give it an arena and a volume, and zero the rest. Runs are numbered in the order of their
// finding.
typedef struct gw_flood {
    gw_arena *arena;
    const gw_volume *volume;
    GW_ARRAY(gw_found_run) runs;
    gw_int_array leaders;          // the runs' disjoint sets; see base/sets.h
    GW_ARRAY(gw_flood_part) parts; // for each run, but only a leader's counts
    struct gw_run_slot *table;     // from a run's place to its number
    int table_size;
} gw_flood;

// Begins a fill from the solid run that holds a voxel, and returns its number; or GW_NONE.
int gw_seed_flood(gw_flood *flood, gw_ijk voxel);

// The runs that share a face with some voxels. Those that are new become parts of their own. The
// first `below` lie underneath.
typedef struct gw_neighbours {
    int runs[2 * GW_CHUNK_SIDE + 4];
    int count, below;
} gw_neighbours;

void gw_find_neighbours(gw_flood *flood, gw_voxel_run run, gw_neighbours *found);

// The leader of a run's part.
int gw_part_of(gw_flood *flood, int run);

// Looks round the next run in the queue of a part that is not whole. Returns its new leader.
int gw_spread_part(gw_flood *flood, int leader);

gw_ijk_box gw_box_of_run(gw_voxel_run run);

// A bit for each solid voxel of a chunk's row.
static inline uint32_t gw_solid_in_row(const uint8_t densities[GW_CHUNK_SIDE])
{
    return (uint32_t)(gw_top_bits_of_eight(densities) | gw_top_bits_of_eight(densities + 8) << 8 |
                      gw_top_bits_of_eight(densities + 16) << 16 |
                      gw_top_bits_of_eight(densities + 24) << 24);
}

// The run of a row's bits that holds the lowest of `some`, which are among them.
static inline uint32_t gw_run_round(uint32_t row, uint32_t some)
{
    uint32_t lowest = some & (0 - some);
    uint32_t gaps_below = ~row & (lowest - 1);
    uint32_t first = gaps_below ? UINT32_C(2) << gw_highest_bit(gaps_below) : 1;
    return row & ~(row + first) & (0 - first);
}

// Never 0. It rises with the run's first voxel: by z, then y, then x. Rows beside the volume count.
static inline uint64_t gw_key_of_run(gw_voxel_run run)
{
    return (uint64_t)(run.row.z + 2) << 32 | (uint64_t)(run.row.y + 1) << 16 |
           (uint64_t)(run.row.x + GW_CHUNK_SIDE + gw_lowest_bit(run.bits));
}

enum {
    GW_RUN_SIDES = 7
};

// The voxels that share a face with a run, in one of the rows that can have any. Side 0 is below.
static inline gw_voxel_run gw_beside_run(gw_voxel_run run, int side)
{
    static const gw_ijk steps[GW_RUN_SIDES] = {
        {0, -1, 0}, {0, 0, -1}, {-GW_CHUNK_SIDE, 0, 0}, {GW_CHUNK_SIDE, 0, 0}, {0, 0, 1},
        {0, 1, 0},  {0, 0, 0}};
    uint32_t ends = (run.bits << 1 | run.bits >> 1) & ~run.bits;
    const uint32_t bits[GW_RUN_SIDES] = {
        run.bits, run.bits, run.bits << 31, run.bits >> 31, run.bits, run.bits, ends};
    gw_ijk step = steps[side];
    return (gw_voxel_run){{run.row.x + step.x, run.row.y + step.y, run.row.z + step.z}, bits[side]};
}
