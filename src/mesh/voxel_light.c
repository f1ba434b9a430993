// Sun, shadows and occlusion in a volume, by stepping through its voxels.
#include "mesh/voxels.h"

#include "base/limits.h"

#define LIFT 0.9 // how far off the surface a ray starts, clear of its own voxel

static const gw_xyz sun_color = {0.80, 0.72, 0.58};
static const gw_xyz sky_color = {0.30, 0.35, 0.44};
static const gw_xyz bounce_color = {0.085, 0.08, 0.085};

// From 0 in the open to 1 at the surface and within.
static double cover_at(const gw_volume *volume, gw_xyz point)
{
    gw_ijk at = {(int)(point.x + 1) - 1, (int)(point.y + 1) - 1, (int)(point.z + 1) - 1};
    double density = gw_volume_holds(volume, at) ? gw_voxel_at(volume, at).density : 0;
    return gw_clamp(density / GW_DENSITY_STEPS - 1.5, 0, 1);
}

// The share of light that comes along a unit direction, from as far as `reach`.
static double openness(const gw_volume *volume, gw_xyz from, gw_xyz way, double reach,
                       double growth)
{
    double left = 1;
    double distance = 0.5;
    while (distance < reach && left > 0.02) {
        left *= 1 - cover_at(volume, gw_mul_add3(from, distance, way));
        distance += 1 + growth * distance;
    }
    return left;
}

gw_vec3 gw_light_in_volume(const gw_volume *volume, gw_xyz sun, gw_xyz position, gw_xyz normal)
{
    static const gw_xyz rays[] = {
        {0, 1, 0},        {0.8, 0.6, 0},     {-0.8, 0.6, 0},    {0, 0.6, 0.8},      {0, 0.6, -0.8},
        {0.7, 0.14, 0.7}, {-0.7, 0.14, 0.7}, {0.7, 0.14, -0.7}, {-0.7, 0.14, -0.7}, {0.8, -0.6, 0},
        {-0.8, -0.6, 0},  {0, -0.6, 0.8},    {0, -0.6, -0.8},
    };
    gw_xyz from = gw_mul_add3(position, LIFT, normal);
    if (gw_length3(from) > 4 * GW_MOST_VOLUME_SIDE) {
        return (gw_vec3){1, 1, 1};
    }
    double open = 0;
    double total = 0;
    for (int i = 0; i < GW_COUNT_OF(rays); i++) {
        double weight = gw_dot3(rays[i], normal) + 0.1;
        if (weight > 0) {
            open += weight * openness(volume, from, rays[i], 24, 0.35);
            total += weight;
        }
    }
    gw_xyz light = gw_mul_add3(bounce_color, open / total * (0.75 + 0.25 * normal.y), sky_color);
    double facing = gw_dot3(normal, sun);
    if (facing > 0) {
        double to_top = (volume->size.y - from.y) / gw_most(sun.y, 0.25);
        light = gw_mul_add3(light, facing * openness(volume, from, sun, to_top, 0.01), sun_color);
    }
    return gw_narrow((gw_xyz){gw_least(light.x, 1), gw_least(light.y, 1), gw_least(light.z, 1)});
}

void gw_light_scenery_in_volume(gw_mesh_builder *builder, const gw_mesh_options *options)
{
    gw_xyz sun = gw_unit3(gw_widen(options->sun), (gw_xyz){0, 1, 0});
    for (int i = 0; i < builder->vertices.count; i++) {
        gw_builder_vertex *vertex = &builder->vertices.items[i];
        // Small things are thin, and take the light from above whichever way they face.
        gw_xyz normal = gw_unit3(gw_add3(gw_widen(vertex->normal), (gw_xyz){0, 1.2, 0}), sun);
        gw_vec3 light = gw_light_in_volume(builder->level->volume, sun,
                                           gw_widen(builder->points.items[vertex->point]), normal);
        vertex->color = gw_narrow(gw_modulate3(gw_widen(vertex->color), gw_widen(light)));
    }
    builder->lit = true;
}
