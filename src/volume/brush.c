#include "volume/brush.h"

static inline double depth_in_capsule(const gw_capsule_brush *shape, gw_xyz point)
{
    gw_xyz offset = gw_sub3(point, shape->from);
    double along = gw_clamp(gw_dot3(offset, shape->way) * shape->inverse_square, 0, 1);
    return shape->radius - gw_length3(gw_mul_add3(offset, -along, shape->way));
}

static void fill_row(const void *shape, gw_ijk first, int count, float *depths)
{
    for (int i = 0; i < count; i++) {
        gw_ijk at = {first.x + i, first.y, first.z};
        depths[i] = (float)depth_in_capsule(shape, gw_voxel_center(at));
    }
}

static gw_interval bound(const void *shape, gw_ijk_box box)
{
    return gw_bound_distance(depth_in_capsule(shape, gw_middle_of_box(box)), box);
}

gw_depth_field gw_field_of_brush(const gw_volume *volume, gw_capsule brush, gw_capsule_brush *shape)
{
    gw_xyz from = gw_widen(brush.from);
    gw_xyz to = gw_widen(brush.to);
    gw_xyz way = gw_sub3(to, from);
    double square = gw_dot3(way, way);
    *shape = (gw_capsule_brush){from, way, square > 1e-12 ? 1 / square : 0,
                                gw_allow_for_facets(brush.radius, 2)};
    gw_xyz middle = gw_lerp3(from, to, 0.5);
    double reach = shape->radius + GW_DENSITY_REACH;
    gw_xyz half = {fabs(way.x) / 2 + reach, fabs(way.y) / 2 + reach, fabs(way.z) / 2 + reach};
    gw_ijk_box box = gw_voxels_between(volume, gw_sub3(middle, half), gw_add3(middle, half));
    return (gw_depth_field){brush.radius > 0 ? box : (gw_ijk_box){box.min, box.min}, fill_row,
                            bound, shape};
}
