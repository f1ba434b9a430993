// Reads a recipe, by the tables of its procedures' settings.
#pragma once

#include "base/json_reader.h"
#include "volume/recipe.h"

// Fills in a value of that type from the file that its text names, or fails the job.
typedef void gw_recipe_file_loader(void *context, gw_setting_type type, gw_value *value,
                                   gw_place place);

// Whether the JSON is meant as a recipe. In all of these, a zero byte follows the text.
bool gw_is_recipe(gw_arena *scratch, gw_bytes text, const char *file);

// The materials lie in the report's arena, and the rest in `scratch`. `load` may be NULL.
gw_recipe gw_read_recipe(gw_arena *scratch, gw_bytes text, const char *file,
                         gw_recipe_file_loader *load, void *context, gw_report *report);
