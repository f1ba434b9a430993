// Reads a recipe, by the tables of its procedures' settings.
#pragma once

#include "base/json_reader.h"
#include "volume/recipe.h"

// Gives the 2D level that a path in a recipe names, or fails the job at that place.
typedef const gw_level *gw_drawing_loader(void *context, const char *path, gw_place place);

// Whether the JSON is meant as a recipe. In all of these, a zero byte follows the text.
bool gw_is_recipe(gw_arena *scratch, gw_bytes text, const char *file);

// The materials lie in the report's arena, and the rest in `scratch`. `load` may be NULL.
gw_recipe gw_read_recipe(gw_arena *scratch, gw_bytes text, const char *file,
                         gw_drawing_loader *load, void *context, gw_report *report);
