// The files that a recipe names: 2D levels, voxel models, and pictures of heights.
#pragma once

#include "import/request.h"
#include "volume/recipe.h"

// The request's recipe, with all of those read. It lies in the request's scratch arena.
gw_recipe gw_read_recipe_and_files(gw_request *load);
