// Any shape, at the points of any sampler.
#include "math/trig.h"
#include "volume/procedure.h"
#include "volume/samplers.h"
#include "volume/shapes.h"

enum {
    MATERIAL = GW_COMMON_SETTING_COUNT,
    MODE,
    STRENGTH,
    SAMPLER,
    SHAPE,
    OFFSET,
    TILT,
    TURN,
    ALIGN,
};

static const gw_setting *const settings[] = {
    GW_COMMON_SETTINGS,
    [MATERIAL] =
        GW_PLAIN_ROW(MATERIAL, "material", NULL,
                     "else a model's own, that of the ground at the point, or the recipe's first"),
    [MODE] = &gw_mode_setting,
    [STRENGTH] = GW_STRENGTH_ROW,
    [SAMPLER] = &gw_sampler_setting,
    [SHAPE] = &gw_shape_setting,
    [OFFSET] = GW_ROW(VECTOR, "offset", "0", (-16, 16), GW_ANY_PLACE,
                      "from the point to the shape's centre, along the shape's own axes"),
    [TILT] = GW_ROW(NUMBER, "tilt", "0", (0, 180), (-180, 180),
                    "degrees by which it leans, in a random direction"),
    [TURN] = GW_ROW(NUMBER, "turn", "0", (0, 360), (-360, 360), "degrees about its upright axis"),
    [ALIGN] = GW_ROW(NUMBER, "align", "0", (0, 1), (0, 1),
                     "0 stands upright, and 1 stands out from the surface"),
};

typedef struct stamp {
    const gw_stamp_shape *shape;
    gw_sized_shape figure;
    gw_xyz center;
    gw_axes axes;
} stamp;

static gw_xyz in_shape(const stamp *one, gw_xyz point)
{
    return gw_into_axes(&one->axes, gw_sub3(point, one->center));
}

static double depth_at(const stamp *one, gw_xyz point)
{
    return one->shape->depth(&one->figure, in_shape(one, point));
}

static void fill_materials(const void *shape, gw_ijk first, int count, uint8_t *materials)
{
    const stamp *one = shape;
    for (int i = 0; i < count; i++) {
        gw_xyz center = gw_voxel_center((gw_ijk){first.x + i, first.y, first.z});
        materials[i] = one->shape->material(&one->figure, in_shape(one, center));
    }
}

// A depth that is out of reach vouches for those after it.
static void fill_row(const void *shape, gw_ijk first, int count, float *depths)
{
    for (int i = 0; i < count;) {
        double depth = depth_at(shape, gw_voxel_center((gw_ijk){first.x + i, first.y, first.z}));
        int end = i + 1 + (int)gw_clamp(fabs(depth) - GW_DENSITY_REACH, 0, count - i - 1);
        while (i < end) {
            depths[i++] = (float)depth;
        }
    }
}

static gw_interval bound(const void *shape, gw_ijk_box box)
{
    return gw_bound_distance(depth_at(shape, gw_middle_of_box(box)), box);
}

static gw_xyz absolute(gw_xyz v)
{
    return (gw_xyz){fabs(v.x), fabs(v.y), fabs(v.z)};
}

static gw_ijk_box box_round(const gw_volume *volume, const stamp *one)
{
    gw_axes spans = {absolute(one->axes.x), absolute(one->axes.y), absolute(one->axes.z)};
    gw_xyz half =
        gw_mul_add3(gw_from_axes(&spans, one->figure.half), GW_DENSITY_REACH, (gw_xyz){1, 1, 1});
    return gw_voxels_between(volume, gw_sub3(one->center, half), gw_add3(one->center, half));
}

static gw_axes draw_axes(const gw_value *values, gw_xyz normal, gw_random *random)
{
    gw_xyz up =
        gw_unit3(gw_lerp3((gw_xyz){0, 1, 0}, normal, gw_draw(&values[ALIGN], random)), normal);
    gw_axes towards = gw_axes_along(up, gw_direction_degrees(gw_random_between(random, 0, 360)));
    gw_vec2 tilt = gw_direction_degrees(gw_draw(&values[TILT], random));
    up = gw_from_axes(&towards, (gw_xyz){tilt.y, tilt.x, 0});
    return gw_axes_along(up, gw_direction_degrees(gw_draw(&values[TURN], random)));
}

// Moves a stamp by up to half a voxel each way, so that a corner of its box is a voxel's corner.
static void snap_to_voxels(stamp *one)
{
    gw_xyz to_corner = gw_from_axes(&one->axes, one->figure.half);
    gw_xyz corner = gw_sub3(one->center, to_corner);
    corner = (gw_xyz){floor(corner.x + 0.5), floor(corner.y + 0.5), floor(corner.z + 0.5)};
    one->center = gw_add3(corner, to_corner);
}

static gw_blend draw_stamp(const gw_stage *stage, stamp *one, gw_site site, gw_random random)
{
    const gw_value *values = stage->values;
    one->shape->measure(&one->figure, values[SHAPE].members, &random);
    one->axes = draw_axes(values, gw_widen(site.normal), &random);
    gw_xyz offset = gw_draw_vector(&values[OFFSET], &random);
    offset.y += one->figure.lift;
    one->center = gw_add3(gw_widen(site.at), gw_from_axes(&one->axes, offset));
    if (one->figure.cell_side > 0) {
        snap_to_voxels(one);
    }
    bool has_own_materials = !values[MATERIAL].given && one->shape->material;
    bool takes_ground = !values[MATERIAL].given && site.material != GW_EMPTY;
    return (gw_blend){.field = {box_round(stage->volume, one), fill_row, bound, one},
                      .mode = (gw_blend_mode)values[MODE].index,
                      .material = (uint8_t)(takes_ground ? site.material : values[MATERIAL].index),
                      .fill_materials = has_own_materials ? fill_materials : NULL,
                      .strength = gw_draw(&values[STRENGTH], &random)};
}

static gw_outcome run(gw_stage *stage)
{
    const gw_value *values = stage->values;
    gw_sampling points = gw_sample(stage->scratch, stage->volume, &stage->where, &values[SAMPLER],
                                   gw_random_bits(&stage->random));
    const gw_stamp_shape *shape = (const gw_stamp_shape *)values[SHAPE].variant;
    const void *shared =
        shape->prepare ? shape->prepare(stage->scratch, values[SHAPE].members) : NULL;
    int count = points.sites.count;
    stamp *stamps = GW_ALLOC(stage->scratch, stamp, count);
    gw_blend *blends = GW_ALLOC(stage->scratch, gw_blend, count);
    for (int i = 0; i < count; i++) {
        stamps[i] = (stamp){.shape = shape, .figure.shared = shared};
        blends[i] = draw_stamp(stage, &stamps[i], points.sites.items[i],
                               gw_stream_of(stage->random.state, i));
    }
    gw_blend_shapes(stage, blends, count, "stamps");
    return gw_outcome_of_sampling(&points);
}

const gw_procedure_type gw_stamp_procedure = {
    GW_GROUP("stamp", settings, "a shape at each of a sampler's points"), run};
