// Evaluates a procedure's `where`: lists the surface crossings that it allows, or builds a bit mask
// of the voxels that it allows.
#include "volume/where.h"

#include "base/bits.h"
#include "base/tasks.h"
#include "math/trig.h"
#include "volume/block.h"
#include "volume/cases.h"

enum {
    MATERIAL,
    SURFACE,
    HEIGHT,
    SLOPE,
    REACH,
};

static const gw_setting *const sides[] = {
    [GW_ANY_SIDE] = GW_WORD("any", "every surface"),
    [GW_FLOOR] = GW_WORD("floor", "slopes of up to 45 degrees"),
    [GW_CEILING] = GW_WORD("ceiling", "slopes of 135 degrees and more"),
    [GW_WALL] = GW_WORD("wall", "the slopes between those"),
    [GW_INSIDE] = GW_WORD("inside", "within the solid"),
};

static const gw_setting *const settings[] = {
    [MATERIAL] = GW_PLAIN_ROW(MATERIAL, "material", NULL, "only ground of this material"),
    [SURFACE] = GW_CHOICE_ROW("surface", NULL, sides, "only this kind of surface"),
    [HEIGHT] =
        GW_ROW(INTERVAL, "height", NULL, (0, 128), GW_ANY_PLACE, "only between these heights"),
    [SLOPE] = GW_ROW(INTERVAL, "slope", NULL, (0, 180), (0, 180),
                     "only between these degrees: 0 is level, and 90 upright"),
    [REACH] = GW_ROW(COUNT, "reach", "4", (1, 16), (1, 64),
                     "how far from that ground a heightmap or noise acts"),
};

const gw_setting gw_where_setting =
    GW_PARENT(GROUP, "where", "{}", settings, "restricts the procedure");

static const gw_interval slopes[] = {
    [GW_ANY_SIDE] = {0, 180}, [GW_FLOOR] = {0, 45},   [GW_CEILING] = {135, 180},
    [GW_WALL] = {45, 135},    [GW_INSIDE] = {0, 180},
};

// A little wide, since normals are floats.
static gw_interval rise_of(gw_interval slope)
{
    return (gw_interval){gw_direction_degrees(slope.high).x - 1e-6,
                         gw_direction_degrees(slope.low).x + 1e-6};
}

gw_where gw_where_of(const gw_value *where)
{
    const gw_value *values = where->members;
    gw_side side = (gw_side)values[SURFACE].index;
    gw_interval slope = slopes[side];
    if (values[SLOPE].given) {
        slope = (gw_interval){gw_most(slope.low, values[SLOPE].low),
                              gw_least(slope.high, values[SLOPE].high)};
    }
    bool names_surface = side != GW_INSIDE && (values[SURFACE].given || values[SLOPE].given);
    return (gw_where){
        .names_ground = names_surface || side == GW_INSIDE || values[MATERIAL].given,
        .names_surface = names_surface,
        .material = values[MATERIAL].given ? values[MATERIAL].index : GW_NONE,
        .side = side,
        .height = values[HEIGHT].given ? (gw_interval){values[HEIGHT].low, values[HEIGHT].high}
                                       : (gw_interval){-2 * GW_FARTHEST, 2 * GW_FARTHEST},
        .rise = rise_of(slope),
        .reach = (int)values[REACH].high,
    };
}

gw_where gw_only_floors(gw_where where)
{
    where.names_ground = where.names_surface = true;
    where.side = GW_FLOOR;
    where.rise = rise_of(slopes[GW_FLOOR]);
    return where;
}

static gw_ijk_box voxels_near_heights(const gw_volume *volume, const gw_where *where)
{
    gw_xyz min = {0, where->height.low - GW_DENSITY_REACH, 0};
    gw_xyz max = {GW_FARTHEST, where->height.high + GW_DENSITY_REACH, GW_FARTHEST};
    return gw_voxels_between(volume, min, max);
}

enum {
    TASKS_PER_BATCH = 32
};

typedef struct site_search {
    const gw_volume *volume;
    const gw_where *where;
    bool vertical;
    int first_task;       // of the batch
    gw_site_array *found; // by each of its tasks
} site_search;

static bool is_nearest_axis(gw_vec3 normal, int axis)
{
    const float sizes[] = {fabsf(normal.x), fabsf(normal.y), fabsf(normal.z)};
    return sizes[axis] >= sizes[gw_after(axis, 3)] && sizes[axis] >= sizes[gw_before(axis, 3)];
}

static bool allows_crossing(const site_search *search, const gw_sample_block *block, int sample,
                            int axis, gw_site *site)
{
    const gw_where *where = search->where;
    const uint8_t *low = block->density + sample;
    gw_ijk at = gw_sample_place(block, (unsigned)sample);
    bool rises = *low >= GW_SOLID_DENSITY;
    int material = gw_voxel_at(search->volume, gw_step_along(at, axis, !rises)).material;
    if (where->material != GW_NONE && material != where->material) {
        return false;
    }
    float share = gw_crossing_share(*low, low[gw_block_stride(axis)]);
    *site = (gw_site){gw_crossing_point(at, axis, share),
                      gw_crossing_normal(block, sample, axis, share), (int16_t)material,
                      (int8_t)axis, rises ? 1 : -1};
    return gw_depth_in_heights(where, site->at.y) >= 0 && site->normal.y >= where->rise.low &&
           site->normal.y <= where->rise.high &&
           (search->vertical || is_nearest_axis(site->normal, axis));
}

static void search_block(gw_arena *arena, const site_search *search, const gw_sample_block *block,
                         gw_ijk_box box, int axis, gw_site_array *found)
{
    gw_ijk last = gw_step_along(search->volume->size, axis, axis == 1 ? 0 : -1);
    box = gw_ijk_box_common(box, (gw_ijk_box){box.min, last});
    gw_ijk origin = block->origin;
    uint64_t own = gw_bits_between(box.min.x - origin.x, box.max.x - origin.x);
    for (int z = box.min.z - origin.z; z < box.max.z - origin.z; z++) {
        for (int y = box.min.y - origin.y; y < box.max.y - origin.y; y++) {
            int row = z * GW_BLOCK_SIDE + y;
            for (uint64_t bits = own & gw_crossings(block, row, axis); bits; bits &= bits - 1) {
                gw_site site;
                int sample = row * GW_ROW_LENGTH + gw_lowest_bit(bits);
                if (allows_crossing(search, block, sample, axis, &site)) {
                    GW_PUSH(arena, *found, site);
                }
            }
        }
    }
}

// A crossing's solid end lies in the chunk that owns it, or in the next along its axis.
static bool may_have_material(const gw_volume *volume, gw_ijk at, int material)
{
    bool found = material == GW_NONE;
    for (int axis = GW_NONE; axis < 3 && !found; axis++) {
        gw_ijk next = gw_step_along(at, axis, GW_CHUNK_SIDE);
        if (gw_volume_holds(volume, next)) {
            const gw_voxel_chunk *chunk = &volume->chunks[gw_chunk_holding(volume, next)];
            found = chunk->voxels
                        ? memchr(chunk->voxels->material, material, GW_CHUNK_VOXELS) != NULL
                        : chunk->uniform.material == material;
        }
    }
    return found;
}

static void search_chunks(gw_arena *arena, void *context, int task)
{
    const site_search *search = context;
    const gw_volume *volume = search->volume;
    gw_interval rise = search->where->rise;
    gw_ijk_box heights = voxels_near_heights(volume, search->where);
    bool only_y = search->vertical || rise.low > 0.707 || rise.high < -0.707;
    gw_arena *scratch = gw_arena_open(arena);
    gw_sample_block *block = GW_ALLOC(scratch, gw_sample_block, 1);
    gw_span ids = gw_chunks_of_task(volume, search->first_task + task);
    for (int id = ids.first; id < ids.first + ids.count; id++) {
        gw_ijk_box box = gw_ijk_box_common(gw_chunk_box(volume, id), heights);
        gw_ijk min = gw_chunk_box(volume, id).min;
        if (gw_ijk_box_empty(box) || !gw_chunk_may_have_surface(volume, id) ||
            !may_have_material(volume, min, search->where->material)) {
            continue;
        }
        gw_row_box rows = {box.min.y - min.y, 0, box.max.y - min.y + 2 * GW_BLOCK_MARGIN,
                           GW_BLOCK_SIDE};
        gw_gather_block(block, volume, id, rows);
        for (int axis = only_y; axis < 3 - only_y; axis++) {
            search_block(arena, search, block, box, axis, &search->found[task]);
        }
    }
    gw_arena_close(scratch);
}

// In batches, so that a large volume's sites are never all held twice.
gw_site_array gw_find_sites(gw_arena *arena, const gw_volume *volume, const gw_where *where,
                            bool vertical)
{
    gw_site_array all = {0};
    for (int first = 0; first < gw_chunk_task_count(volume); first += TASKS_PER_BATCH) {
        gw_arena *scratch = gw_arena_open(arena);
        int task_count = gw_min(TASKS_PER_BATCH, gw_chunk_task_count(volume) - first);
        site_search search = {volume, where, vertical, first,
                              GW_ZEROED(scratch, gw_site_array, task_count)};
        gw_run_tasks(scratch, task_count, search_chunks, &search);
        for (int task = 0; task < task_count; task++) {
            for (int i = 0; i < search.found[task].count; i++) {
                GW_PUSH(arena, all, search.found[task].items[i]);
            }
        }
        gw_arena_close(scratch);
    }
    return all;
}

// The solid voxels of a row that are of the material, or of any for GW_NONE.
static uint32_t ground_in_row(const gw_volume *volume, gw_ijk first, int material)
{
    const gw_voxel_chunk *chunk = &volume->chunks[gw_chunk_holding(volume, first)];
    int width = gw_min(GW_CHUNK_SIDE, volume->size.x - first.x);
    uint32_t bits = 0;
    for (int x = 0; x < (chunk->voxels ? width : 1); x++) {
        gw_voxel voxel = gw_voxel_in_chunk(chunk, gw_index_in_chunk(first) + x);
        bool fits = material == GW_NONE || voxel.material == material;
        bits |= (uint32_t)(fits && voxel.density >= GW_SOLID_DENSITY) << x;
    }
    return chunk->voxels ? bits : bits * (uint32_t)gw_bits_between(0, width);
}

typedef struct ground_search {
    const gw_volume *volume;
    const gw_where *where;
    uint32_t *zone;
} ground_search;

static void search_slice(gw_arena *arena, void *context, int z)
{
    (void)arena;
    const ground_search *search = context;
    const gw_volume *volume = search->volume;
    for (gw_ijk first = {0, 0, z}; first.y < volume->size.y; first.y++) {
        bool is_allowed = gw_depth_in_heights(search->where, first.y + 0.5) >= 0;
        for (first.x = 0; first.x < volume->size.x; first.x += GW_CHUNK_SIDE) {
            search->zone[gw_zone_word(volume, first)] =
                is_allowed ? ground_in_row(volume, first, search->where->material) : 0;
        }
    }
}

uint32_t *gw_find_ground(gw_arena *arena, const gw_volume *volume, const gw_where *where)
{
    ground_search search = {volume, where, GW_ALLOC(arena, uint32_t, gw_zone_size(volume))};
    gw_run_tasks(arena, volume->size.z, search_slice, &search);
    return search.zone;
}

static uint32_t *ground_under_sites(gw_arena *arena, const gw_volume *volume, const gw_where *where)
{
    uint32_t *zone = GW_ZEROED(arena, uint32_t, gw_zone_size(volume));
    gw_site_array sites = gw_find_sites(arena, volume, where, false);
    for (int i = 0; i < sites.count; i++) {
        gw_ijk at = gw_voxel_under(sites.items[i]);
        zone[gw_zone_word(volume, at)] |= UINT32_C(1) << (at.x % GW_CHUNK_SIDE);
    }
    return zone;
}

typedef struct widening {
    const gw_volume *volume;
    const uint32_t *from;
    uint32_t *to;
} widening;

// By one voxel along each axis, in one slab of chunks.
static void widen_slab(gw_arena *arena, void *context, int slab)
{
    (void)arena;
    const widening *work = context;
    gw_ijk size = work->volume->size;
    int along = work->volume->chunks_along.x;
    int layer = along * size.y;
    for (int z = slab * GW_CHUNK_SIDE; z < gw_min((slab + 1) * GW_CHUNK_SIDE, size.z); z++) {
        for (int y = 0, word = z * layer; y < size.y; y++) {
            for (int x = 0; x < along; x++, word++) {
                const uint32_t *at = work->from + word;
                work->to[word] = *at | *at << 1 | *at >> 1 | (x > 0 ? at[-1] >> 31 : 0) |
                                 (x + 1 < along ? at[1] << 31 : 0) | (y > 0 ? at[-along] : 0) |
                                 (y + 1 < size.y ? at[along] : 0) | (z > 0 ? at[-layer] : 0) |
                                 (z + 1 < size.z ? at[layer] : 0);
            }
        }
    }
}

static gw_zone zone_of(gw_arena *arena, const gw_volume *volume, const gw_where *where)
{
    uint32_t *zone =
        (where->names_surface ? ground_under_sites : gw_find_ground)(arena, volume, where);
    int first = 0;
    while (first < gw_zone_size(volume) && !zone[first]) {
        first++;
    }
    if (first == gw_zone_size(volume)) {
        return NULL;
    }
    uint32_t *spare = GW_ALLOC(arena, uint32_t, gw_zone_size(volume));
    for (int step = 0; step < where->reach; step++) {
        uint32_t *narrow = zone;
        zone = spare;
        gw_run_tasks(arena, volume->chunks_along.z, widen_slab, &(widening){volume, narrow, zone});
        spare = narrow;
    }
    return zone;
}

bool gw_restrict_blend(gw_arena *arena, const gw_volume *volume, const gw_where *where,
                       gw_blend *blend)
{
    blend->field.box = voxels_near_heights(volume, where);
    if (where->material != GW_NONE) {
        bool *spared = GW_ALLOC(arena, bool, volume->material_count);
        for (int i = 0; i < volume->material_count; i++) {
            spared[i] = i != where->material;
        }
        blend->spared = spared;
    }
    blend->zone = where->names_ground ? zone_of(arena, volume, where) : NULL;
    return !gw_ijk_box_empty(blend->field.box) && (blend->zone || !where->names_ground);
}
