// The files that a recipe names: 2D levels, voxel models, and pictures of heights.
#pragma once

#include "store/recipe_reader.h"

// The context is the recipe's request.
gw_recipe_file_loader gw_load_recipe_file;
