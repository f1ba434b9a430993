// Noise in three dimensions, for caves, overhangs and veins.
#include "math/noise.h"
#include "volume/procedure.h"

enum {
    MATERIAL = GW_COMMON_SETTING_COUNT,
    MODE,
    THRESHOLD,
    WAVELENGTH,
    OCTAVES,
    STRETCH,
    FADE,
    STRENGTH,
};

// About how much noise changes over a wavelength, at the rate that it has where it is steep.
#define STEEPNESS 2.1

static const gw_setting *const settings[] = {
    GW_COMMON_SETTINGS,
    [MATERIAL] = GW_MATERIAL_ROW,
    [MODE] =
        GW_CHOICE_ROW("mode", "\"carve\"", gw_blend_modes, "what it does to the voxels within"),
    [THRESHOLD] = GW_ROW(NUMBER, "threshold", "0.4", (-0.8, 0.8), (-1, 1),
                         "it acts where the noise is above this; 0 is half of all space"),
    [WAVELENGTH] = GW_WAVELENGTH_ROW("32"),
    [OCTAVES] = GW_OCTAVES_ROW("2"),
    [STRETCH] = GW_ROW(NUMBER, "stretch", "1", (0.1, 8), (0.01, 100),
                       "how many times as tall as wide its features are"),
    [FADE] = GW_ROW(NUMBER, "fade", "0", (0, 32), GW_ANY_LENGTH,
                    "within this of the ends of `where`'s heights, it thins to nothing"),
    [STRENGTH] = GW_STRENGTH_ROW,
};

typedef struct noise_field {
    const gw_where *where;
    gw_fractal noise;
    double threshold, stretch, fade;
    float scale; // from noise to about a distance
} noise_field;

static void fill_row(const void *shape, gw_ijk first, int count, float *depths)
{
    const noise_field *field = shape;
    double y = first.y + 0.5;
    float allowed = (float)gw_depth_in_heights(field->where, y);
    double thinning = field->fade > 0 ? gw_clamp(1 - allowed / field->fade, 0, 1) : 0;
    float threshold = (float)(field->threshold + thinning * (1 - field->threshold));
    float noise[GW_NOISE_ROW];
    gw_fractal_row(field->noise, (gw_xyz){first.x, y / field->stretch, first.z}, noise);
    for (int i = 0; i < count; i++) {
        float depth = (noise[i] - threshold) * field->scale;
        depths[i] = depth < allowed ? depth : allowed;
    }
}

static gw_outcome run(gw_stage *stage)
{
    const gw_value *values = stage->values;
    gw_random *random = &stage->random;
    noise_field field = {.where = &stage->where};
    field.noise.seed = gw_random_bits(random);
    field.noise.wavelength = gw_draw(&values[WAVELENGTH], random);
    field.noise.octaves = gw_draw_count(&values[OCTAVES], random);
    field.threshold = gw_draw(&values[THRESHOLD], random);
    field.stretch = gw_draw(&values[STRETCH], random);
    field.fade = gw_draw(&values[FADE], random);
    field.scale = (float)(field.noise.wavelength * sqrt(gw_least(field.stretch, 1)) /
                          (STEEPNESS * sqrt(field.noise.octaves)));
    return gw_blend_where_allowed(stage,
                                  (gw_blend){.field = {.fill_row = fill_row, .shape = &field},
                                             .mode = (gw_blend_mode)values[MODE].index,
                                             .material = (uint8_t)values[MATERIAL].index,
                                             .strength = gw_draw(&values[STRENGTH], random)});
}

const gw_procedure_type gw_noise_procedure = {
    GW_GROUP("noise", settings, "caves, overhangs and veins, from noise in three dimensions"), run};
