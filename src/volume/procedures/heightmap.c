// Ground up to a height that noise or a picture varies; mirrored, a floating island.
#include "base/tasks.h"
#include "math/noise.h"
#include "volume/height_image.h"
#include "volume/procedure.h"

enum {
    MATERIAL = GW_COMMON_SETTING_COUNT,
    MODE,
    BASE,
    AMPLITUDE,
    WAVELENGTH,
    OCTAVES,
    SHIFT,
    MIRROR,
    UNDERSIDE,
    TERRACE,
    FADE,
    SOURCE,
    ROWS_PER_TASK = 32,
};

static const gw_setting *const settings[] = {
    GW_COMMON_SETTINGS,
    [MATERIAL] = GW_MATERIAL_ROW,
    [MODE] = &gw_mode_setting,
    [BASE] = GW_ROW(NUMBER, "base", "20", (-32, 128), GW_ANY_PLACE, "the mean height"),
    [AMPLITUDE] = GW_ROW(NUMBER, "amplitude", "10", (0, 64), GW_ANY_LENGTH,
                         "the most by which the height differs from that"),
    [WAVELENGTH] = GW_WAVELENGTH_ROW("48"),
    [OCTAVES] = GW_OCTAVES_ROW("4"),
    [SHIFT] = GW_ROW(NUMBER, "shift", "0", (0, 128), GW_ANY_PLACE, "the level that it stands on"),
    [MIRROR] = GW_PLAIN_ROW(FLAG, "mirror", "false", "it hangs below that level too"),
    [UNDERSIDE] = GW_ROW(NUMBER, "underside", "1", (0, 6), (0, 100),
                         "how many times as deep as high the mirrored part is"),
    [TERRACE] = GW_ROW(NUMBER, "terrace", "0", (0, 32), GW_ANY_LENGTH,
                       "the height of steps, with cliffs between them"),
    [FADE] = GW_ROW(NUMBER, "fade", "0", (0, 128), GW_ANY_LENGTH,
                    "within this of the volume's sides, it sinks to nothing"),
    [SOURCE] = GW_PLAIN_ROW(HEIGHTS, "source", "\"\"",
                            "a PNG in place of the noise, stretched over the volume; black is "
                            "`base` less `amplitude`, and white is their sum"),
};

typedef struct column {
    float height;
    float slope; // squared
} column;

typedef struct heightmap {
    gw_ijk size;
    const gw_where *where;
    gw_fractal noise;
    gw_height_image image; // with no samples if there is none
    double base, amplitude, terrace, fade;
    float shift, underside;
    bool is_bottomless; // it stands on the volume's floor, or below
    column *columns;
} heightmap;

static double smooth_step(double share)
{
    share = gw_clamp(share, 0, 1);
    return share * share * (3 - 2 * share);
}

// Over the mean height.
static double relief_at(const heightmap *map, int x, int z, double noise)
{
    if (map->image.samples) {
        gw_vec2 at = {(x + 0.5) / map->size.x, (z + 0.5) / map->size.z};
        return map->amplitude * (2 * gw_height_in_image(&map->image, at) - 1);
    }
    // Peaks are rounded off within 1, and not cut flat.
    return map->amplitude * noise / sqrt(sqrt(1 + noise * noise * noise * noise));
}

static double height_at(const heightmap *map, int x, int z, double noise)
{
    double height = map->base + relief_at(map, x, z, noise);
    if (map->fade > 0) {
        double across = smooth_step(gw_least(x + 0.5, map->size.x - x - 0.5) / map->fade);
        double along = smooth_step(gw_least(z + 0.5, map->size.z - z - 0.5) / map->fade);
        height -= (1 - across * along) * (fabs(map->base) + map->amplitude + 1);
    }
    if (map->terrace >= 0.5) {
        double step = floor(height / map->terrace);
        double cliff = smooth_step(0.5 + 6 * (height / map->terrace - step - 0.5));
        height += 0.85 * ((step + cliff) * map->terrace - height);
    }
    return height;
}

static void find_heights(gw_arena *arena, void *context, int task)
{
    (void)arena;
    const heightmap *map = context;
    for (int z = task * ROWS_PER_TASK; z < gw_min((task + 1) * ROWS_PER_TASK, map->size.z); z++) {
        float noise[GW_NOISE_ROW] = {0};
        for (int x = 0; x < map->size.x; x++) {
            if (x % GW_NOISE_ROW == 0 && !map->image.samples) {
                gw_fractal_row(map->noise, (gw_xyz){x, 0, z}, noise);
            }
            map->columns[z * map->size.x + x].height =
                (float)height_at(map, x, z, noise[x % GW_NOISE_ROW]);
        }
    }
}

static void find_slopes(const heightmap *map)
{
    int width = map->size.x;
    for (int z = 0; z < map->size.z; z++) {
        for (int x = 0; x < width; x++) {
            column *at = &map->columns[z * width + x];
            float across = (at[x + 1 < width].height - at[-(x > 0)].height) / 2;
            float along =
                (at[z + 1 < map->size.z ? width : 0].height - at[z > 0 ? -width : 0].height) / 2;
            at->slope = across * across + along * along;
        }
    }
}

// Dividing by the slope's length turns a height into a distance.
static inline float depth_under_top(const heightmap *map, column at, float y)
{
    return (map->shift + at.height - y) / sqrtf(1 + at.slope);
}

static inline float depth_over_bottom(const heightmap *map, column at, float y)
{
    float depth = (y - map->shift + map->underside * at.height) /
                  sqrtf(1 + map->underside * map->underside * at.slope);
    return map->is_bottomless ? INFINITY : depth;
}

static void fill_row(const void *shape, gw_ijk first, int count, float *depths)
{
    const heightmap map = *(const heightmap *)shape;
    const column *columns = map.columns + first.z * map.size.x + first.x;
    float y = (float)first.y + 0.5F;
    float allowed = (float)gw_depth_in_heights(map.where, y);
    for (int i = 0; i < count; i++) {
        float top = depth_under_top(&map, columns[i], y);
        float bottom = depth_over_bottom(&map, columns[i], y);
        float depth = top < bottom ? top : bottom;
        depths[i] = depth < allowed ? depth : allowed;
    }
}

static gw_interval bound(const void *shape, gw_ijk_box box)
{
    const heightmap *map = shape;
    float low = (float)box.min.y + 0.5F;
    float high = (float)box.max.y - 0.5F;
    gw_interval depths = {
        gw_least(gw_depth_in_heights(map->where, low), gw_depth_in_heights(map->where, high)),
        -INFINITY};
    for (int z = box.min.z; z < box.max.z; z++) {
        for (int x = box.min.x; x < box.max.x; x++) {
            column at = map->columns[z * map->size.x + x];
            depths.low = gw_least(depths.low, gw_least(depth_under_top(map, at, high),
                                                       depth_over_bottom(map, at, low)));
            depths.high = gw_most(depths.high, gw_least(depth_under_top(map, at, low),
                                                        depth_over_bottom(map, at, high)));
        }
    }
    return depths;
}

static gw_outcome run(gw_stage *stage)
{
    const gw_value *values = stage->values;
    gw_random *random = &stage->random;
    bool mirror = values[MIRROR].low != 0;
    heightmap map = {.size = stage->volume->size, .where = &stage->where};
    map.noise.seed = gw_random_bits(random);
    map.noise.wavelength = gw_draw(&values[WAVELENGTH], random);
    map.noise.octaves = gw_draw_count(&values[OCTAVES], random);
    map.base = gw_draw(&values[BASE], random);
    map.amplitude = gw_draw(&values[AMPLITUDE], random);
    map.terrace = gw_draw(&values[TERRACE], random);
    map.fade = gw_draw(&values[FADE], random);
    map.shift = (float)gw_draw(&values[SHIFT], random);
    map.underside = (float)(gw_draw(&values[UNDERSIDE], random) * mirror);
    map.is_bottomless = !mirror && map.shift <= 0;
    if (values[SOURCE].heights) {
        map.image =
            gw_shrink_heights(stage->scratch, *values[SOURCE].heights, map.size.x, map.size.z);
    }
    map.columns = GW_ALLOC(stage->scratch, column, map.size.x * map.size.z);
    gw_run_tasks(stage->scratch, (map.size.z + ROWS_PER_TASK - 1) / ROWS_PER_TASK, find_heights,
                 &map);
    find_slopes(&map);
    return gw_blend_where_allowed(
        stage, (gw_blend){.field = {.fill_row = fill_row, .bound = bound, .shape = &map},
                          .mode = (gw_blend_mode)values[MODE].index,
                          .material = (uint8_t)values[MATERIAL].index,
                          .strength = 1});
}

const gw_procedure_type gw_heightmap_procedure = {
    GW_GROUP("heightmap", settings,
             "ground from `shift` up to a height that noise or a picture varies"),
    run};
