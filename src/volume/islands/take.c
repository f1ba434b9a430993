// Lifts a connected component out of the volume. The densities of the air round it describe its
// surface, so they go with it, and stay behind only where they describe other ground too.
#include "volume/change.h"
#include "volume/islands/edits.h"
#include "volume/islands/flood.h"
#include "volume/islands/grid.h"

// What is known of each voxel of the grid. Near is within one step along every axis.
enum {
    OWN = 1,
    OTHER_GROUND = 2,
    NEAR_OWN = OWN << 2,
    NEAR_OTHER_GROUND = OTHER_GROUND << 2,
    IN_REACH = NEAR_OWN << 2,
};

typedef struct lifting {
    gw_island_grid grid;
    gw_ijk origin;  // of the grid, in the volume
    gw_ijk_box box; // of the voxels that may change
    uint8_t *flags;
} lifting;

static int index_of(const lifting *lift, gw_ijk at)
{
    gw_ijk origin = lift->origin;
    return gw_island_grid_index(&lift->grid,
                                (gw_ijk){at.x - origin.x, at.y - origin.y, at.z - origin.z});
}

// Gives each voxel, shifted up by two bits, those flags of itself and of the 26 round it. A step
// off one side of the grid comes back on the other. That spreads only other ground, and only
// within the outermost voxels, where nothing is taken.
static void dilate(lifting *lift, uint8_t flags, uint8_t *before, uint8_t *after)
{
    int count = gw_island_grid_count(&lift->grid);
    for (int i = 0; i < count; i++) {
        after[i] = lift->flags[i] & flags;
    }
    for (int axis = 0; axis < 3; axis++) {
        int stride = gw_island_grid_stride(&lift->grid, axis);
        memcpy(before, after, (size_t)count);
        for (int i = stride; i < count - stride; i++) {
            after[i] |= before[i - stride] | before[i + stride];
        }
    }
    for (int i = 0; i < count; i++) {
        lift->flags[i] |= (uint8_t)(after[i] << 2);
    }
}

static bool is_removed(uint8_t flags)
{
    return flags & OWN || (flags & (IN_REACH | NEAR_OTHER_GROUND)) == IN_REACH;
}

static void copy_voxels(lifting *lift, const gw_volume *volume, gw_ijk_box box)
{
    for (int z = box.min.z, index = 0; z < box.max.z; z++) {
        for (int y = box.min.y; y < box.max.y; y++) {
            for (int x = box.min.x; x < box.max.x; x++, index++) {
                gw_ijk at = {x, y, z};
                lift->grid.density[index] = gw_density_at(volume, at);
                if (lift->flags[index] & OWN) {
                    lift->grid.material[index] = gw_voxel_at(volume, at).material;
                } else if (lift->grid.density[index] >= GW_SOLID_DENSITY) {
                    lift->flags[index] = OTHER_GROUND;
                }
            }
        }
    }
}

static lifting lift_part(gw_arena *arena, const gw_flood *flood, gw_place place)
{
    gw_ijk_box bounds = gw_box_of_run(flood->runs.items->run);
    for (int i = 1; i < flood->runs.count; i++) {
        bounds = gw_ijk_box_round(bounds, gw_box_of_run(flood->runs.items[i].run));
    }
    gw_ijk_box box = gw_ijk_box_widened(bounds, GW_ISLAND_MARGIN);
    gw_ijk size = {box.max.x - box.min.x, box.max.y - box.min.y, box.max.z - box.min.z};
    gw_ijk_box all = {{0, 0, 0}, flood->volume->size};
    lifting lift = {gw_make_island_grid(arena, size, place), box.min,
                    gw_ijk_box_common(gw_ijk_box_widened(bounds, GW_DENSITY_REACH), all), NULL};
    int count = gw_island_grid_count(&lift.grid);
    lift.flags = GW_ZEROED(arena, uint8_t, count);
    for (int i = 0; i < flood->runs.count; i++) {
        gw_ijk_box run = gw_box_of_run(flood->runs.items[i].run);
        memset(lift.flags + index_of(&lift, run.min), OWN, (size_t)gw_voxel_count(run));
    }
    copy_voxels(&lift, flood->volume, box);

    gw_arena *scratch = gw_arena_open(arena);
    uint8_t *before = GW_ALLOC(scratch, uint8_t, count);
    uint8_t *after = GW_ALLOC(scratch, uint8_t, count);
    dilate(&lift, OWN | OTHER_GROUND, before, after);
    dilate(&lift, NEAR_OWN, before, after);
    gw_arena_close(scratch);
    for (int i = 0; i < count; i++) {
        bool is_shared = (lift.flags[i] & (NEAR_OWN | OTHER_GROUND)) == NEAR_OWN;
        lift.grid.density[i] = is_removed(lift.flags[i]) || is_shared ? lift.grid.density[i] : 0;
    }
    return lift;
}

static bool has_density(const gw_volume *volume, int id, const void *context)
{
    (void)context;
    return volume->chunks[id].voxels || volume->chunks[id].uniform.density > 0;
}

static int remove_from_chunk(gw_volume *volume, int id, const void *context,
                             uint32_t changed[GW_CHUNK_ROWS])
{
    const lifting *lift = context;
    gw_voxels *voxels = volume->chunks[id].voxels;
    gw_ijk_box box = gw_ijk_box_common(gw_chunk_box(volume, id), lift->box);
    int count = 0;
    for (int z = box.min.z; z < box.max.z; z++) {
        for (int y = box.min.y; y < box.max.y; y++) {
            int row = gw_index_in_chunk((gw_ijk){0, y, z});
            const uint8_t *flags = lift->flags + index_of(lift, (gw_ijk){box.min.x, y, z});
            uint32_t bits = 0;
            for (int x = box.min.x; x < box.max.x; x++) {
                int index = row + x % GW_CHUNK_SIDE;
                if (is_removed(*flags++) && voxels->density[index] > 0) {
                    voxels->density[index] = voxels->material[index] = 0;
                    bits |= UINT32_C(1) << x % GW_CHUNK_SIDE;
                }
            }
            changed[row / GW_CHUNK_SIDE] = bits;
            count += gw_count_bits(bits);
        }
    }
    return count;
}

static const gw_island *describe(gw_arena *arena, const gw_volume *volume, lifting *lift,
                                 int voxel_count)
{
    gw_island *island = GW_ZEROED(arena, gw_island, 1);
    island->voxel_count = voxel_count;
    gw_mass_spread spread = gw_spread_of_mass(&lift->grid, volume->materials);
    lift->grid.center = spread.center;
    gw_xyz origin = {lift->origin.x, lift->origin.y, lift->origin.z};
    island->center = gw_narrow(gw_add3(origin, lift->grid.center));
    island->mesh = gw_mesh_island(arena, &lift->grid, volume->cases, volume->is_smooth);
    gw_weigh_island(island, &spread);
    island->hulls = gw_cover_with_hulls(arena, &lift->grid, &island->hull_count);
    island->voxels = gw_write_island_grid(arena, &lift->grid);
    return island;
}

gw_volume_report *gw_take_voxels(gw_arena *arena, gw_volume *volume, gw_vec3 point, bool is_wanted,
                                 gw_place place)
{
    if (gw_volume_material_at(volume, point) == GW_EMPTY) {
        return gw_alloc_result(arena, sizeof(gw_volume_report));
    }
    gw_arena *scratch = gw_arena_open(arena);
    gw_flood flood = {.arena = scratch, .volume = volume};
    int part = gw_seed_flood(&flood, (gw_ijk){(int)point.x, (int)point.y, (int)point.z});
    while (flood.parts.items[part].head != GW_NONE) {
        part = gw_spread_part(&flood, part);
    }
    lifting lift = lift_part(scratch, &flood, place);
    const gw_island *island =
        is_wanted ? describe(arena, volume, &lift, flood.parts.items[part].voxel_count) : NULL;
    gw_voxel_change change = {lift.box, has_density, remove_from_chunk, &lift, false};
    gw_volume_report *report = gw_change_voxels(arena, volume, &change);
    report->island = island;
    gw_arena_close(scratch);
    return report;
}
