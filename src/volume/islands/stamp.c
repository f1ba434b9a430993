// Puts an island back. Each voxel of the volume is rotated into the island's grid, and takes the
// density that is interpolated there if that is more than its own.
#include "base/bits.h"
#include "volume/cases.h"
#include "volume/change.h"
#include "volume/islands/edits.h"
#include "volume/islands/grid.h"

typedef struct stamping {
    gw_island_grid grid;
    gw_xyz position;
    gw_axes axes;
    gw_ijk_box box;
} stamping;

// A quaternion and its negative give the very same axes.
static gw_axes axes_of(gw_quat rotation)
{
    double x = rotation.x;
    double y = rotation.y;
    double z = rotation.z;
    double w = rotation.w;
    double s = 2 / (x * x + y * y + z * z + w * w);
    return (gw_axes){{1 - s * (y * y + z * z), s * (x * y + w * z), s * (x * z - w * y)},
                     {s * (x * y - w * z), 1 - s * (x * x + z * z), s * (y * z + w * x)},
                     {s * (x * z + w * y), s * (y * z - w * x), 1 - s * (x * x + y * y)}};
}

static gw_ijk_box box_of(const gw_volume *volume, const stamping *stamp)
{
    gw_ijk size = stamp->grid.size;
    gw_xyz half = {size.x / 2.0, size.y / 2.0, size.z / 2.0};
    gw_xyz middle =
        gw_add3(stamp->position, gw_from_axes(&stamp->axes, gw_sub3(half, stamp->grid.center)));
    const gw_xyz edges[] = {gw_mul3(stamp->axes.x, half.x), gw_mul3(stamp->axes.y, half.y),
                            gw_mul3(stamp->axes.z, half.z)};
    gw_xyz reach = {0, 0, 0};
    for (int i = 0; i < 3; i++) {
        reach = gw_add3(reach, (gw_xyz){fabs(edges[i].x), fabs(edges[i].y), fabs(edges[i].z)});
    }
    return gw_voxels_between(volume, gw_sub3(middle, reach), gw_add3(middle, reach));
}

// Trilinear. Its material is that of the nearest solid sample.
static gw_voxel voxel_in_grid(const gw_island_grid *grid, gw_xyz point)
{
    gw_xyz at = gw_sub3(point, (gw_xyz){0.5, 0.5, 0.5});
    if (!(at.x >= 0 && at.y >= 0 && at.z >= 0 && at.x < grid->size.x - 1 &&
          at.y < grid->size.y - 1 && at.z < grid->size.z - 1)) {
        return (gw_voxel){0, 0};
    }
    gw_ijk cell = {(int)at.x, (int)at.y, (int)at.z};
    gw_xyz share = {at.x - cell.x, at.y - cell.y, at.z - cell.z};
    double density = 0.5;
    double heaviest = 0;
    uint8_t material = 0;
    for (int corner = 0; corner < 8; corner++) {
        int index = gw_island_grid_index(grid, gw_cell_corner(cell, corner));
        double weight = (corner & 1 ? share.x : 1 - share.x) *
                        (corner & 2 ? share.y : 1 - share.y) * (corner & 4 ? share.z : 1 - share.z);
        density += weight * grid->density[index];
        if (grid->density[index] >= GW_SOLID_DENSITY && weight > heaviest) {
            heaviest = weight;
            material = grid->material[index];
        }
    }
    return (gw_voxel){(uint8_t)density, density >= GW_SOLID_DENSITY ? material : 0};
}

// Returns whether the voxel changed.
static bool stamp_voxel(const gw_volume *volume, gw_voxels *voxels, const stamping *stamp,
                        gw_ijk at)
{
    gw_xyz offset = gw_into_axes(&stamp->axes, gw_sub3(gw_voxel_center(at), stamp->position));
    gw_voxel added = voxel_in_grid(&stamp->grid, gw_add3(stamp->grid.center, offset));
    int index = gw_index_in_chunk(at);
    bool was_solid = voxels->density[index] >= GW_SOLID_DENSITY;
    if (added.density <= voxels->density[index] ||
        (was_solid && volume->materials[voxels->material[index]]->indestructible)) {
        return false;
    }
    voxels->density[index] = added.density;
    voxels->material[index] = was_solid ? voxels->material[index] : added.material;
    return true;
}

static int stamp_chunk(gw_volume *volume, int id, const void *context,
                       uint32_t changed[GW_CHUNK_ROWS])
{
    const stamping *stamp = context;
    gw_ijk_box box = gw_ijk_box_common(gw_chunk_box(volume, id), stamp->box);
    int count = 0;
    for (int z = box.min.z; z < box.max.z; z++) {
        for (int y = box.min.y; y < box.max.y; y++) {
            uint32_t bits = 0;
            for (int x = box.min.x; x < box.max.x; x++) {
                bool differs =
                    stamp_voxel(volume, volume->chunks[id].voxels, stamp, (gw_ijk){x, y, z});
                bits |= (uint32_t)differs << x % GW_CHUNK_SIDE;
            }
            changed[gw_index_in_chunk((gw_ijk){0, y, z}) / GW_CHUNK_SIDE] = bits;
            count += gw_count_bits(bits);
        }
    }
    return count;
}

gw_volume_report *gw_stamp_voxels(gw_arena *arena, gw_volume *volume, const char *voxels,
                                  gw_vec3 position, gw_quat rotation, gw_place place)
{
    gw_arena *scratch = gw_arena_open(arena);
    stamping stamp = {.grid = gw_read_island_grid(scratch, voxels, volume, place),
                      .position = gw_widen(position),
                      .axes = axes_of(rotation)};
    stamp.box = box_of(volume, &stamp);
    gw_voxel_change change = {stamp.box, NULL, stamp_chunk, &stamp, false};
    gw_volume_report *report = gw_change_voxels(arena, volume, &change);
    gw_arena_close(scratch);
    return report;
}
