// Water is what the ground leaves free of a box, so it has no state of its own to keep up.
#include "volume/water.h"

#include "volume/query/cell.h"

enum {
    USUAL_ALPHA = 160
};

gw_water gw_water_in_box(const gw_volume *volume, gw_box bounds, int material)
{
    gw_color color = volume->materials[material]->color;
    color.a = color.a == UINT8_MAX ? USUAL_ALPHA : color.a;
    return (gw_water){bounds, material, color};
}

int gw_water_count(const gw_volume *volume)
{
    return volume->water_count;
}

const gw_water *gw_get_water(const gw_volume *volume, int index)
{
    return index >= 0 && index < volume->water_count ? &volume->waters[index] : NULL;
}

// Of the boxes that hold the point or lie under it, the one with the highest surface; or NULL.
static const gw_water *highest_water(const gw_volume *volume, gw_vec3 point)
{
    const gw_water *highest = NULL;
    for (int i = 0; i < volume->water_count; i++) {
        gw_box box = volume->waters[i].bounds;
        if (point.x >= box.min.x && point.x <= box.max.x && point.z >= box.min.z &&
            point.z <= box.max.z && point.y >= box.min.y &&
            (!highest || box.max.y > highest->bounds.max.y)) {
            highest = &volume->waters[i];
        }
    }
    return highest;
}

float gw_water_depth_at(const gw_volume *volume, gw_vec3 point)
{
    const gw_water *water = highest_water(volume, point);
    bool is_wet =
        water && point.y < water->bounds.max.y && !gw_is_in_ground(volume, gw_widen(point));
    return is_wet ? water->bounds.max.y - point.y : 0;
}

bool gw_find_water(const gw_volume *volume, gw_vec3 point, gw_water_column *column)
{
    const gw_water *water = gw_is_finite3(point) ? highest_water(volume, point) : NULL;
    if (!water || gw_is_in_ground(volume, gw_widen(point))) {
        return false;
    }
    // There is no ground above the volume, and a shorter ray is a more exact one.
    gw_vec3 from = {point.x, (float)gw_least(point.y, volume->size.y + 1), point.z};
    gw_volume_hit bed = {.point = {point.x, water->bounds.min.y, point.z}};
    if (from.y > bed.point.y) {
        gw_cast_volume_ray(volume, from, bed.point, &bed);
    }
    bool is_open = bed.point.y < water->bounds.max.y;
    if (is_open && column) {
        *column = (gw_water_column){water->bounds.max.y, bed.point.y, water->material};
    }
    return is_open;
}
