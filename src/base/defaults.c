// The defaults of every struct that begins with its size. A member that is not named here is zero.
#include "base/job.h"

#include <groundwork/groundwork.h>
#include <groundwork/physics.h>

void gw_init_limits(gw_limits *limits, size_t size)
{
    static const gw_limits defaults = {
        .file_bytes = 1 << 28,
        .unpacked_bytes = 1 << 28,
        .nesting = 256,
        .objects = 1 << 19,
        .dashes = 1 << 18,
        .vertices = 1 << 22,
        .crossings = 1 << 21,
        .pixels = 1 << 27,
        .cells = 1 << 25,
        .voxels = 1 << 27,
        .coordinate = 1 << 27,
        .megabytes = 1 << 10,
    };
    gw_give_options(limits, size, &defaults, sizeof defaults);
}

void gw_init_host_extension(gw_host_extension *extension, size_t size)
{
    static const gw_host_extension defaults = {0};
    gw_give_options(extension, size, &defaults, sizeof defaults);
}

void gw_init_geometry_options(gw_geometry_options *options, size_t size)
{
    static const gw_geometry_options defaults = {.tolerance = 0.2, .pixels_per_meter = 32.0};
    gw_give_options(options, size, &defaults, sizeof defaults);
}

void gw_init_load_options(gw_load_options *options, size_t size)
{
    static const gw_load_options defaults = {
        .scale = 1.0, .tolerance = -1.0, .pixels_per_meter = -1.0};
    gw_give_options(options, size, &defaults, sizeof defaults);
}

void gw_init_recipe_options(gw_recipe_options *options, size_t size)
{
    static const gw_recipe_options defaults = {0};
    gw_give_options(options, size, &defaults, sizeof defaults);
}

void gw_init_terrain_options(gw_terrain_options *options, size_t size)
{
    static const gw_terrain_options defaults = {
        .chunk_size = -1.0, .tolerance = -1.0, .speck_size = -1.0};
    gw_give_options(options, size, &defaults, sizeof defaults);
}

void gw_init_volume_options(gw_volume_options *options, size_t size)
{
    static const gw_volume_options defaults = {0};
    gw_give_options(options, size, &defaults, sizeof defaults);
}

void gw_init_mesh_options(gw_mesh_options *options, size_t size)
{
    static const gw_mesh_options defaults = {.sun = {-0.4F, 0.7F, 0.6F}};
    gw_give_options(options, size, &defaults, sizeof defaults);
}

void gw_init_export_options(gw_export_options *options, size_t size)
{
    static const gw_export_options defaults = {.picture_size = 1600, .godot = 4};
    gw_give_options(options, size, &defaults, sizeof defaults);
}

void gw_init_physics_options(gw_physics_options *options, size_t size)
{
    static const gw_physics_options defaults = {.scale = 1.0, .units_per_meter = 1.0};
    gw_give_options(options, size, &defaults, sizeof defaults);
}

void gw_init_ball(gw_ball *ball, size_t size, gw_vec2 position, double radius)
{
    gw_ball defaults;
    memset(&defaults, 0, sizeof defaults); // its padding too, since games compare and send balls
    defaults.position = position;
    defaults.radius = radius;
    defaults.gravity.y = 320.0;
    defaults.restitution = 0.3;
    defaults.rolling_resistance = 0.05;
    defaults.material = GW_EMPTY;
    gw_give_options(ball, size, &defaults, sizeof defaults);
}
