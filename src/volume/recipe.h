// A recipe that has been read and checked, and running it.
#pragma once

#include "base/limits.h"
#include "base/report.h"
#include "volume/procedure.h"

typedef struct gw_procedure {
    gw_value value; // of gw_procedure_settings
    gw_place place;
} gw_procedure;

typedef struct gw_recipe {
    gw_ijk size;
    uint64_t seed;
    const gw_material *const *materials; // at least one
    int material_count;
    const gw_procedure *procedures;
    int procedure_count;
} gw_recipe;

// The level lies in the report's arena, and shares only the materials with the recipe. Its
// warnings, notes and files are left empty, for the caller to fill from the report. `options` may
// be NULL.
gw_level gw_follow_recipe(const gw_recipe *recipe, const gw_recipe_options *options,
                          gw_report *report);

// Sets the flag of each material that a `water` procedure names, even one that is switched off.
void gw_mark_water_materials(const gw_recipe *recipe, bool is_water[GW_MOST_VOLUME_MATERIALS]);

// Gives the volume the boxes of the `water` procedures. `streams` has each procedure's.
void gw_make_waters(gw_volume *volume, const gw_recipe *recipe, const uint64_t *streams,
                    gw_report *report);
