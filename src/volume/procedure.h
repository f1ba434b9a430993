// What every procedure has in common. Each is a file of procedures/, and a row in procedure.c.
#pragma once

#include "volume/where.h"

// The settings that every procedure's table begins with.
enum {
    GW_PROCEDURE_NAME,
    GW_PROCEDURE_ENABLED,
    GW_PROCEDURE_SEED,
    GW_PROCEDURE_WHERE,
    GW_COMMON_SETTING_COUNT,
};

extern const gw_setting gw_name_setting, gw_enabled_setting, gw_seed_setting, gw_mode_setting;

#define GW_COMMON_SETTINGS                                                                         \
    &gw_name_setting, &gw_enabled_setting, &gw_seed_setting, &gw_where_setting
#define GW_MATERIAL_ROW GW_PLAIN_ROW(MATERIAL, "material", NULL, "else the recipe's first")
#define GW_STRENGTH_ROW                                                                            \
    GW_ROW(NUMBER, "strength", "1", (0, 1), (0, 1),                                                \
           "how far the density moves towards the shape's; under 0.5 it only swells or dents")
#define GW_OCTAVES_ROW(fallback)                                                                   \
    GW_ROW(COUNT, "octaves", fallback, (1, 6), (1, 10), "layers of ever finer detail")
#define GW_WAVELENGTH_ROW(fallback)                                                                \
    GW_ROW(NUMBER, "wavelength", fallback, (4, 256), (1, GW_FARTHEST),                             \
           "the width of the largest features")

extern const gw_setting *const gw_blend_modes[3];

// An object that was placed, as plain data.
typedef struct gw_placement {
    int procedure, index;
    gw_vec3 at, normal;
    double scale, turn;
    bool is_grounded;
} gw_placement;

typedef GW_ARRAY(gw_placement) gw_placement_array;

// One procedure, while it runs.
typedef struct gw_stage {
    gw_arena *scratch; // closes when it ends
    gw_volume *volume;
    const gw_value *values;
    gw_where where;
    gw_random random;
    gw_placement_array placements; // what it adds, in `scratch`
} gw_stage;

// How many places it wanted to act at, and found. Where those cannot be counted, 1 stands for any.
typedef struct gw_outcome {
    int wanted, found;
} gw_outcome;

typedef struct gw_procedure_type {
    gw_setting setting;
    gw_outcome (*run)(gw_stage *stage);
} gw_procedure_type;

extern const gw_procedure_type gw_heightmap_procedure, gw_noise_procedure, gw_paint_procedure,
    gw_stamp_procedure, gw_place_procedure, gw_sculpt_procedure, gw_water_procedure;

// Blends a field that covers the whole volume into as much of it as `where` allows.
gw_outcome gw_blend_where_allowed(gw_stage *stage, gw_blend blend);

// Blends each in turn, unless that is over the limit. `what` is the message's word for them.
void gw_blend_shapes(gw_stage *stage, const gw_blend *blends, int count, const char *what);

// The `place` procedure's kind of entity, and what all that it places have in common.
gw_entity gw_pattern_of_placed(gw_arena *arena, const gw_value *values);
