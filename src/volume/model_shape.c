// A voxel model as a shape: the exact distance to its cubes' surface, found by searching the cells
// round a point. Beyond the search the depth is cut off, which no density can tell.
#include "volume/shapes.h"
#include "volume/voxel_model.h"

#include <limits.h>

enum {
    SOURCE,
    SCALE,
    STANDING,
    SEARCH = GW_DENSITY_REACH, // cells each way
    BRICK = 4,                 // cells along a side
};

// A point on the face of an empty cell is this far outside, so that it is empty too.
#define LEAST_GAP 0x1p-10

static const gw_setting *const settings[] = {
    [SOURCE] = GW_PLAIN_ROW(MODEL, "source", NULL,
                            "a MagicaVoxel file, by its path from the recipe's folder"),
    [SCALE] = GW_ROW(NUMBER, "scale", "1", (0.25, 4), (0.01, 1000),
                     "the side of each of its cubes, in voxels"),
    [STANDING] =
        GW_PLAIN_ROW(FLAG, "standing", "false", "it stands on the point, and is not centred on it"),
};

// Bricks begin SEARCH cells outside the model, and tell where a search can find anything.
typedef struct searchable_model {
    const gw_voxel_model *model;
    gw_ijk bricks;
    bool *is_near_surface;
} searchable_model;

static int color_distance(gw_color a, gw_color b)
{
    return (a.r - b.r) * (a.r - b.r) + (a.g - b.g) * (a.g - b.g) + (a.b - b.b) * (a.b - b.b);
}

void gw_match_model_colors(gw_voxel_model *model, const gw_material *const *materials, int count,
                           const bool *is_shunned)
{
    for (int i = 1; i < GW_MODEL_COLORS; i++) {
        int least = INT_MAX;
        for (int m = 0; m < count; m++) {
            int distance =
                is_shunned[m] ? INT_MAX : color_distance(model->colors[i], materials[m]->color);
            model->materials[i] = distance < least ? (uint8_t)m : model->materials[i];
            least = gw_min(least, distance);
        }
    }
}

static uint8_t cell_at(const gw_voxel_model *model, int x, int y, int z)
{
    gw_ijk size = model->size;
    bool is_within = x >= 0 && y >= 0 && z >= 0 && x < size.x && y < size.y && z < size.z;
    return is_within ? model->cells[gw_model_index(size, (gw_ijk){x, y, z})] : 0;
}

static bool is_exposed(const gw_voxel_model *model, int x, int y, int z)
{
    return cell_at(model, x, y, z) &&
           !(cell_at(model, x - 1, y, z) && cell_at(model, x + 1, y, z) &&
             cell_at(model, x, y - 1, z) && cell_at(model, x, y + 1, z) &&
             cell_at(model, x, y, z - 1) && cell_at(model, x, y, z + 1));
}

static bool *brick_of(const searchable_model *shape, int x, int y, int z)
{
    gw_ijk brick = {(x + SEARCH) / BRICK, (y + SEARCH) / BRICK, (z + SEARCH) / BRICK};
    return &shape->is_near_surface[gw_model_index(shape->bricks, brick)];
}

// A search is no wider than a brick and a cell, so its corners meet every brick that it does.
static void mark_bricks(const searchable_model *shape, int x, int y, int z)
{
    for (int corner = 0; corner < 8; corner++) {
        *brick_of(shape, x + (corner & 1 ? SEARCH : -SEARCH), y + (corner & 2 ? SEARCH : -SEARCH),
                  z + (corner & 4 ? SEARCH : -SEARCH)) = true;
    }
}

static const void *prepare(gw_arena *arena, const gw_value *values)
{
    const gw_voxel_model *model = values[SOURCE].model;
    gw_ijk size = model->size;
    gw_ijk bricks = {size.x / BRICK + 2, size.y / BRICK + 2, size.z / BRICK + 2};
    searchable_model shape = {model, bricks, GW_ZEROED(arena, bool, bricks.x *bricks.y *bricks.z)};
    for (int z = 0; z < size.z; z++) {
        gw_check_cancelled(arena);
        for (int y = 0; y < size.y; y++) {
            for (int x = 0; x < size.x; x++) {
                if (is_exposed(model, x, y, z)) {
                    mark_bricks(&shape, x, y, z);
                }
            }
        }
    }
    return GW_COPY(arena, searchable_model, &shape, 1);
}

static gw_xyz size_of(const gw_sized_shape *figure)
{
    gw_ijk size = ((const searchable_model *)figure->shared)->model->size;
    return (gw_xyz){size.x, size.y, size.z};
}

static void measure(gw_sized_shape *figure, const gw_value *values, gw_random *random)
{
    figure->cell_side = gw_draw(&values[SCALE], random);
    figure->half = gw_mul3(size_of(figure), figure->cell_side / 2);
    figure->lift = values[STANDING].low * figure->half.y;
}

// In cells from the model's corner, and at most one further out than a search can reach it from.
static gw_xyz place_in_model(const gw_sized_shape *figure, gw_xyz point)
{
    gw_xyz size = size_of(figure);
    gw_xyz at = gw_mul_add3(gw_mul3(size, 0.5), 1 / figure->cell_side, point);
    return (gw_xyz){gw_clamp(at.x, -SEARCH, size.x + SEARCH),
                    gw_clamp(at.y, -SEARCH, size.y + SEARCH),
                    gw_clamp(at.z, -SEARCH, size.z + SEARCH)};
}

static gw_ijk cell_holding(gw_xyz at)
{
    return (gw_ijk){(int)(at.x + SEARCH) - SEARCH, (int)(at.y + SEARCH) - SEARCH,
                    (int)(at.z + SEARCH) - SEARCH};
}

// Along one axis, from a coordinate to a cell.
static double square_gap(double at, int cell)
{
    double gap = gw_most(gw_most(cell - at, at - cell - 1), 0);
    return gap * gap;
}

// To the nearest cell that is solid, or that is empty; or `reach`, if that is less.
static double distance_to(const gw_voxel_model *model, bool solid, gw_xyz at, double reach)
{
    static const int steps[2 * SEARCH + 1] = {0, -1, 1, -2, 2}; // the nearest first
    gw_ijk home = cell_holding(at);
    double least = reach * reach;
    for (int k = 0; k < GW_COUNT_OF(steps); k++) {
        int z = home.z + steps[k];
        double to_plane = square_gap(at.z, z);
        for (int j = 0; j < GW_COUNT_OF(steps) && to_plane < least; j++) {
            int y = home.y + steps[j];
            double to_row = to_plane + square_gap(at.y, y);
            for (int i = 0; i < GW_COUNT_OF(steps) && to_row < least; i++) {
                int x = home.x + steps[i];
                if ((cell_at(model, x, y, z) != 0) == solid) {
                    least = gw_least(least, to_row + square_gap(at.x, x));
                }
            }
        }
    }
    return sqrt(least);
}

// Cubes that are smaller than voxels keep a voxel's depth, so that a search still spans every
// density.
static double depth(const gw_sized_shape *figure, gw_xyz point)
{
    const searchable_model *shape = figure->shared;
    gw_xyz at = place_in_model(figure, point);
    gw_ijk home = cell_holding(at);
    bool is_solid = cell_at(shape->model, home.x, home.y, home.z);
    double unit = gw_most(figure->cell_side, 1);
    double distance = *brick_of(shape, home.x, home.y, home.z)
                          ? unit * distance_to(shape->model, !is_solid, at, SEARCH / unit)
                          : GW_DENSITY_REACH;
    return is_solid ? distance : -gw_most(distance, LEAST_GAP);
}

static uint8_t material(const gw_sized_shape *figure, gw_xyz point)
{
    const gw_voxel_model *model = ((const searchable_model *)figure->shared)->model;
    gw_ijk home = cell_holding(place_in_model(figure, point));
    return model->materials[cell_at(model, home.x, home.y, home.z)];
}

const gw_stamp_shape gw_model_shape = {
    GW_GROUP("model", settings, "cubes, each of the material that is nearest to its colour"),
    measure, depth, prepare, material};
