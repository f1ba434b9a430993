// A shape is its settings, its size, its depth, and a row of the table at the end.
#include "volume/shapes.h"

#include "volume/blend.h"

// Marching cubes cuts a corner off along every square edge. In section, that is about this area.
#define LOST_AT_AN_EDGE 0.15

enum {
    RADIUS,
    HEIGHT,
    TAPER
};

#define RADIUS_ROW GW_ROW(NUMBER, "radius", "4", (0.5, 32), GW_ANY_LENGTH, "in voxels")
#define HEIGHT_ROW GW_ROW(NUMBER, "height", "12", (1, 64), GW_ANY_LENGTH, "from end to end")

static double from_axis(gw_xyz point)
{
    return gw_length((gw_vec2){point.x, point.z});
}

static void measure_upright(gw_sized_shape *figure, const gw_value *values, gw_random *random)
{
    double radius = gw_allow_for_facets(gw_draw(&values[RADIUS], random), 1);
    figure->half = (gw_xyz){radius, gw_draw(&values[HEIGHT], random) / 2, radius};
}

// --- sphere

static const gw_setting *const sphere_settings[] = {RADIUS_ROW};

static void measure_sphere(gw_sized_shape *figure, const gw_value *values, gw_random *random)
{
    double radius = gw_allow_for_facets(gw_draw(&values[RADIUS], random), 2);
    figure->half = (gw_xyz){radius, radius, radius};
}

static double depth_in_sphere(const gw_sized_shape *figure, gw_xyz point)
{
    return figure->half.x - gw_length3(point);
}

static const gw_stamp_shape sphere = {GW_GROUP("sphere", sphere_settings, "a ball"), measure_sphere,
                                      depth_in_sphere, NULL, NULL};

// --- cylinder

static const gw_setting *const upright_settings[] = {RADIUS_ROW, HEIGHT_ROW};

static void measure_cylinder(gw_sized_shape *figure, const gw_value *values, gw_random *random)
{
    measure_upright(figure, values, random);
    figure->half.y += 2 * LOST_AT_AN_EDGE / gw_most(figure->half.x, 1);
}

static double depth_in_cylinder(const gw_sized_shape *figure, gw_xyz point)
{
    return gw_depth_in_both(figure->half.x - from_axis(point), figure->half.y - fabs(point.y));
}

static const gw_stamp_shape cylinder = {GW_GROUP("cylinder", upright_settings, "upright"),
                                        measure_cylinder, depth_in_cylinder, NULL, NULL};

// --- box

static const gw_setting *const box_settings[] = {
    GW_ROW(VECTOR, "size", "8", (1, 64), GW_ANY_LENGTH, "along x, y and z"),
};

static void measure_box(gw_sized_shape *figure, const gw_value *values, gw_random *random)
{
    figure->half = gw_mul3(gw_draw_vector(values, random), 0.5);
}

static double depth_in_box(const gw_sized_shape *figure, gw_xyz point)
{
    double plan = gw_depth_in_both(figure->half.x - fabs(point.x), figure->half.z - fabs(point.z));
    return gw_depth_in_both(plan, figure->half.y - fabs(point.y));
}

static const gw_stamp_shape box = {GW_GROUP("box", box_settings, "square-cornered"), measure_box,
                                   depth_in_box, NULL, NULL};

// --- cone

static const gw_setting *const cone_settings[] = {
    RADIUS_ROW,
    HEIGHT_ROW,
    [TAPER] =
        GW_ROW(NUMBER, "top", "0", (0, 1), (0, 1), "the top's radius, as a share of the foot's"),
};

static void measure_cone(gw_sized_shape *figure, const gw_value *values, gw_random *random)
{
    measure_upright(figure, values, random);
    figure->taper = gw_draw(&values[TAPER], random);
}

// In a section through the axis, half of it is a trapezium.
static double depth_in_cone(const gw_sized_shape *figure, gw_xyz point)
{
    gw_vec2 at = {from_axis(point), point.y};
    gw_vec2 foot = {figure->half.x, -figure->half.y};
    gw_vec2 top = {figure->half.x * figure->taper, figure->half.y};
    gw_vec2 end = at.y < 0 ? foot : top;
    double distance = gw_least(gw_distance_to_segment(at, foot, top),
                               gw_distance(at, (gw_vec2){gw_least(at.x, end.x), end.y}));
    bool is_inside = fabs(at.y) < top.y && gw_cross(gw_sub(top, foot), gw_sub(at, foot)) > 0;
    return is_inside ? distance : -distance;
}

static const gw_stamp_shape cone = {GW_GROUP("cone", cone_settings, "with its tip upwards"),
                                    measure_cone, depth_in_cone, NULL, NULL};

// --- capsule

static void measure_capsule(gw_sized_shape *figure, const gw_value *values, gw_random *random)
{
    measure_upright(figure, values, random);
    figure->half.y = gw_most(figure->half.y, figure->half.x);
}

static double depth_in_capsule(const gw_sized_shape *figure, gw_xyz point)
{
    point.y = gw_most(fabs(point.y) - (figure->half.y - figure->half.x), 0);
    return depth_in_sphere(figure, point);
}

static const gw_stamp_shape capsule = {
    GW_GROUP("capsule", upright_settings, "a cylinder with round ends"), measure_capsule,
    depth_in_capsule, NULL, NULL};

static const gw_setting *const shapes[] = {
    &sphere.setting,
    &cylinder.setting,
    &box.setting,
    &cone.setting,
    &capsule.setting,
    &gw_drawing_shape.setting,
    &gw_model_shape.setting,
    &gw_heightmap_shape.setting,
};

const gw_setting gw_shape_setting =
    GW_PARENT(VARIANT, "shape", "{\"type\": \"sphere\"}", shapes, "what is stamped at each point");
