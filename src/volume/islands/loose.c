// Fills spread from all sides of a crater in turns, as in Even and Shiloach's decremental
// connectivity (1981), and stop when the fate of each part is known. So the ground that stays is
// searched only about as far as the islands are, or straight down to the bottom.
//
// Parts that were connected before the carve are a family: the removed voxels tell which.
#include "volume/islands/loose.h"

#include "base/sets.h"
#include "base/sort.h"

#include <assert.h>

typedef struct family {
    bool is_held;    // any of its parts
    int open_count;  // of the parts that are not whole
    int most_voxels; // in a part that is
} family;

typedef struct search {
    gw_flood flood;
    int seed_count;     // of the runs that touch the crater. They lead every part
    int *crater_of;     // for each of those, a removed run that it touches
    int *kin;           // the removed runs' disjoint sets
    family *families;   // for each removed run, but only a leader's counts
    gw_int_array parts; // their leaders
} search;

// Joins the removed runs that share a face. A pair is found from the one that has the greater key.
static void join_craters(gw_arena *arena, gw_voxel_run_array removed, int *kin)
{
    gw_keyed *sorted = GW_ALLOC(arena, gw_keyed, removed.count);
    for (int i = 0; i < removed.count; i++) {
        sorted[i] = (gw_keyed){gw_key_of_run(removed.items[i]), i};
    }
    gw_sort_keyed(arena, sorted, removed.count);
    for (int side = 0; side < GW_RUN_SIDES / 2; side++) {
        for (int i = 0, first = 0; i < removed.count; i++) {
            gw_voxel_run beside = gw_beside_run(removed.items[sorted[i].index], side);
            uint64_t row = gw_key_of_run((gw_voxel_run){beside.row, 1});
            while (sorted[first].key < row) {
                first++;
            }
            for (int k = first; sorted[k].key < row + GW_CHUNK_SIDE; k++) {
                if (removed.items[sorted[k].index].bits & beside.bits) {
                    gw_join_sets(kin, sorted[i].index, sorted[k].index);
                }
            }
        }
    }
}

static void seed(search *s, gw_voxel_run_array removed)
{
    gw_arena *arena = s->flood.arena;
    gw_int_array crater_of = {0};
    for (int i = 0; i < removed.count; i++) {
        gw_neighbours found;
        gw_find_neighbours(&s->flood, removed.items[i], &found);
        for (int k = 0; k < found.count; k++) {
            if (found.runs[k] == crater_of.count) {
                GW_PUSH(arena, crater_of, i);
                GW_PUSH(arena, s->parts, found.runs[k]);
            }
            assert(crater_of.items && found.runs[k] < crater_of.count); // new runs come in order
            gw_join_sets(s->kin, i, crater_of.items[found.runs[k]]);
        }
    }
    s->crater_of = crater_of.items;
    s->seed_count = crater_of.count;
}

static family *family_of(const search *s, int part)
{
    return &s->families[gw_set_of(s->kin, s->crater_of[part])];
}

// Drops the parts that have joined others, and counts the rest.
static void count_families(search *s)
{
    int kept = 0;
    for (int i = 0; i < s->parts.count; i++) {
        int part = s->parts.items[i];
        int leader = gw_part_of(&s->flood, part);
        gw_join_sets(s->kin, s->crater_of[part], s->crater_of[leader]);
        s->parts.items[kept] = part;
        kept += leader == part;
    }
    s->parts.count = kept;
    for (int i = 0; i < kept; i++) {
        *family_of(s, s->parts.items[i]) = (family){0};
    }
    for (int i = 0; i < kept; i++) {
        const gw_flood_part *part = &s->flood.parts.items[s->parts.items[i]];
        family *kin = family_of(s, s->parts.items[i]);
        kin->is_held |= part->is_held;
        kin->open_count += part->head != GW_NONE;
        kin->most_voxels = gw_max(kin->most_voxels, part->head == GW_NONE ? part->voxel_count : 0);
    }
}

static bool is_in_doubt(const search *s, int leader)
{
    const gw_flood_part *part = &s->flood.parts.items[leader];
    const family *kin = family_of(s, leader);
    bool is_largest = kin->open_count == 1 && part->voxel_count > kin->most_voxels;
    return part->head != GW_NONE && !part->is_held && (kin->is_held || !is_largest);
}

// Returns whether any part was in doubt.
static bool take_turns(search *s, int steps)
{
    bool has_spread = false;
    for (int i = 0; i < s->parts.count; i++) {
        int leader = s->parts.items[i];
        if (gw_part_of(&s->flood, leader) != leader || !is_in_doubt(s, leader)) {
            continue;
        }
        has_spread = true;
        for (int step = 0; step < steps; step++) {
            const gw_flood_part *part = &s->flood.parts.items[leader];
            if (part->head == GW_NONE || part->is_held) {
                break;
            }
            leader = gw_spread_part(&s->flood, leader);
        }
    }
    return has_spread;
}

typedef struct extent {
    gw_ijk_box box;
    uint64_t key; // of its first run
    gw_ijk first;
} extent;

// For each seed, but only that of a whole part's leader counts.
static const extent *measure_parts(search *s)
{
    extent *extents = GW_ALLOC(s->flood.arena, extent, s->seed_count);
    for (int i = 0; i < s->flood.runs.count; i++) {
        int leader = gw_part_of(&s->flood, i);
        if (s->flood.parts.items[leader].head == GW_NONE) {
            gw_voxel_run run = s->flood.runs.items[i].run;
            extent own = {gw_box_of_run(run), gw_key_of_run(run), gw_box_of_run(run).min};
            extent old = i == leader ? own : extents[leader];
            extents[leader] = own.key < old.key ? own : old;
            extents[leader].box = gw_ijk_box_round(own.box, old.box);
        }
    }
    return extents;
}

static gw_vec3 corner_at(gw_ijk at)
{
    return (gw_vec3){(float)at.x, (float)at.y, (float)at.z};
}

static const gw_loose_island *const *list_islands(gw_arena *arena, search *s, int *count)
{
    const extent *extents = measure_parts(s);
    GW_ARRAY(gw_keyed) whole = {0};
    for (int i = 0; i < s->parts.count; i++) {
        int leader = s->parts.items[i];
        if (s->flood.parts.items[leader].head == GW_NONE && !s->flood.parts.items[leader].is_held) {
            GW_PUSH(s->flood.arena, whole, (gw_keyed){extents[leader].key, leader});
        }
    }
    gw_sort_keyed(s->flood.arena, whole.items, whole.count);
    const gw_loose_island **islands = GW_ALLOC(arena, const gw_loose_island *, whole.count);
    for (int i = 0; i < whole.count; i++) {
        int leader = whole.items[i].index;
        int voxel_count = s->flood.parts.items[leader].voxel_count;
        family *kin = family_of(s, leader);
        if (!kin->is_held && kin->open_count == 0 && voxel_count == kin->most_voxels) {
            kin->is_held = true; // by its largest part, and of several the first
            continue;
        }
        extent found = extents[leader];
        gw_loose_island island = {gw_narrow(gw_voxel_center(found.first)),
                                  {corner_at(found.box.min), corner_at(found.box.max)},
                                  voxel_count};
        islands[(*count)++] = GW_COPY(arena, gw_loose_island, &island, 1);
    }
    return islands;
}

const gw_loose_island *const *gw_find_loose_islands(gw_arena *arena, const gw_volume *volume,
                                                    gw_voxel_run_array removed, int *count)
{
    gw_arena *scratch = gw_arena_open(arena);
    search s = {.flood = {.arena = scratch, .volume = volume},
                .kin = gw_make_sets(scratch, removed.count),
                .families = GW_ALLOC(scratch, family, removed.count)};
    join_craters(scratch, removed, s.kin);
    seed(&s, removed);
    count_families(&s);
    // Turns grow longer, so that the counting between them costs little.
    for (int steps = 1; take_turns(&s, steps); steps += 1 + steps / 4) {
        count_families(&s);
    }
    *count = 0;
    const gw_loose_island *const *islands = list_islands(arena, &s, count);
    gw_arena_close(scratch);
    return islands;
}
