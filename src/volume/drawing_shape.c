// A 2D level as a shape: the distance to its terrain's outline, sampled once on a grid, and
// extruded.
#include "base/job.h"
#include "volume/shapes.h"
#include "volume/volume.h"

#include <groundwork/query.h>

enum {
    SOURCE,
    WIDTH,
    DEPTH,
    FLAT,
    MOST_SAMPLES = 1024, // along a side
};

static const gw_setting *const settings[] = {
    [SOURCE] = GW_PLAIN_ROW(DRAWING, "source", NULL,
                            "an SVG, a map or a PNG, by its path from the recipe's folder"),
    [WIDTH] = GW_ROW(NUMBER, "width", "64", (8, 256), (1, GW_FARTHEST), "of its canvas, in voxels"),
    [DEPTH] = GW_ROW(NUMBER, "depth", "8", (1, 64), GW_ANY_LENGTH, "its thickness"),
    [FLAT] =
        GW_PLAIN_ROW(FLAG, "flat", "false", "it lies like a map, and does not stand facing +z"),
};

// Lengths are in widths of the canvas, from its centre, with y down.
typedef struct depth_grid {
    gw_vec2 half; // of the canvas
    double step;
    int columns, rows;
    float *depths;
    bool flat;
} depth_grid;

static void release(void *terrain)
{
    gw_free(terrain);
}

static gw_terrain *terrain_of(gw_arena *arena, const gw_level *drawing)
{
    // One-way platforms and lines have no inside to extrude.
    gw_body ground = *drawing->bodies[0];
    ground.chain_count = 0;
    gw_level level = *drawing;
    level.bodies = (const gw_body *[]){&ground};
    level.body_count = 1;
    gw_terrain_options options = gw_default_terrain_options();
    options.host = gw_host_of(arena);
    gw_error error;
    gw_terrain *terrain = gw_make_terrain(&level, &options, &error);
    if (!terrain) {
        gw_pass_on(arena, &error);
    }
    gw_arena_defer(arena, release, terrain);
    return terrain;
}

static const void *prepare(gw_arena *arena, const gw_value *values)
{
    const gw_level *drawing = values[SOURCE].drawing;
    const gw_terrain *terrain = terrain_of(arena, drawing);
    gw_vec2 extent = gw_sub(drawing->bounds.max, drawing->bounds.min);
    double pixels = gw_most(extent.x, drawing->grid);
    depth_grid grid = {.half = {0.5, extent.y / pixels / 2}, .flat = values[FLAT].low != 0};
    grid.step = gw_most(0.5 / values[WIDTH].high, gw_most(1, 2 * grid.half.y) / MOST_SAMPLES);
    grid.columns = (int)(1 / grid.step) + 2;
    grid.rows = (int)(2 * grid.half.y / grid.step) + 2;
    grid.depths = GW_ALLOC(arena, float, grid.columns *grid.rows);
    double reach = (GW_DENSITY_REACH + 1) / values[WIDTH].low * pixels;
    for (int i = 0; i < grid.columns * grid.rows; i++) {
        gw_ijk node = {i % grid.columns, i / grid.columns, 0};
        gw_vec2 at = gw_mul_add(drawing->bounds.min, grid.step * pixels, (gw_vec2){node.x, node.y});
        gw_hit hit = {.depth = gw_material_at(terrain, at) == GW_EMPTY ? -reach : reach};
        gw_surface_near(terrain, at, reach, &hit);
        grid.depths[i] = (float)(hit.depth / pixels);
    }
    return GW_COPY(arena, depth_grid, &grid, 1);
}

static void measure(gw_sized_shape *figure, const gw_value *values, gw_random *random)
{
    const depth_grid *grid = figure->shared;
    gw_vec2 face = gw_mul(grid->half, gw_draw(&values[WIDTH], random));
    double thickness = gw_draw(&values[DEPTH], random) / 2;
    figure->half =
        grid->flat ? (gw_xyz){face.x, thickness, face.y} : (gw_xyz){face.x, face.y, thickness};
}

static double depth_in_canvas(const depth_grid *grid, gw_vec2 at)
{
    double x = gw_clamp((at.x + grid->half.x) / grid->step, 0, grid->columns - 1.001);
    double y = gw_clamp((at.y + grid->half.y) / grid->step, 0, grid->rows - 1.001);
    const float *above = grid->depths + (int)y * grid->columns + (int)x;
    const float *below = above + grid->columns;
    gw_vec2 across =
        gw_lerp((gw_vec2){above[0], below[0]}, (gw_vec2){above[1], below[1]}, x - floor(x));
    double inside = gw_least(grid->half.x - fabs(at.x), grid->half.y - fabs(at.y));
    return gw_least(across.x + (across.y - across.x) * (y - floor(y)), inside);
}

static double depth(const gw_sized_shape *figure, gw_xyz point)
{
    const depth_grid *grid = figure->shared;
    double width = 2 * figure->half.x;
    gw_vec2 at = {point.x / width, (grid->flat ? point.z : -point.y) / width};
    double through = grid->flat ? figure->half.y - fabs(point.y) : figure->half.z - fabs(point.z);
    return gw_depth_in_both(width * depth_in_canvas(grid, at), through);
}

const gw_stamp_shape gw_drawing_shape = {
    GW_GROUP("level", settings, "the terrain of a 2D level, extruded"), measure, depth, prepare,
    NULL};
