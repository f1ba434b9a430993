// A picture of heights as a shape: all of a box that lies under them.
#include "volume/height_image.h"
#include "volume/shapes.h"
#include "volume/volume.h"

enum {
    SOURCE,
    SIZE,
};

// Black lies this far under the box's floor, so that it leaves no film there.
#define SINKING 0x1p-6

static const gw_setting *const settings[] = {
    [SOURCE] = GW_PLAIN_ROW(HEIGHTS, "source", NULL,
                            "a PNG, by its path from the recipe's folder; its top is towards -z"),
    [SIZE] = GW_ROW(VECTOR, "size", "[32, 16, 32]", (1, 128), (1, GW_FARTHEST),
                    "of a box, whose floor is black and whose top is white"),
};

static const void *prepare(gw_arena *arena, const gw_value *values)
{
    const gw_value *size = values[SIZE].members;
    gw_height_image image = gw_shrink_heights(arena, *values[SOURCE].heights,
                                              (int)ceil(size[0].high), (int)ceil(size[2].high));
    return GW_COPY(arena, gw_height_image, &image, 1);
}

static void measure(gw_sized_shape *figure, const gw_value *values, gw_random *random)
{
    figure->half = gw_mul3(gw_draw_vector(&values[SIZE], random), 0.5);
}

// Over the box's floor.
static double height_at(const gw_sized_shape *figure, double x, double z)
{
    gw_vec2 at = {(x / figure->half.x + 1) / 2, (z / figure->half.z + 1) / 2};
    return gw_height_in_image(figure->shared, at) * (2 * figure->half.y + SINKING) - SINKING;
}

// Dividing by the slope's length turns a height into a distance. That holds only nearby, so it is
// cut off.
static double depth(const gw_sized_shape *figure, gw_xyz point)
{
    double x = point.x;
    double z = point.z;
    gw_vec2 slope = {height_at(figure, x + 0.5, z) - height_at(figure, x - 0.5, z),
                     height_at(figure, x, z + 0.5) - height_at(figure, x, z - 0.5)};
    double over_floor = point.y + figure->half.y;
    double under_top = (height_at(figure, x, z) - over_floor) / sqrt(1 + gw_dot(slope, slope));
    double in_plan = gw_depth_in_both(figure->half.x - fabs(x), figure->half.z - fabs(z));
    return gw_least(gw_depth_in_both(in_plan, over_floor),
                    gw_clamp(under_top, -GW_DENSITY_REACH, GW_DENSITY_REACH));
}

const gw_stamp_shape gw_heightmap_shape = {
    GW_GROUP("heightmap", settings, "ground that is as high as a picture is bright"), measure,
    depth, prepare, NULL};
