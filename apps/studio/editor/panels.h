// The editor's two panels, which change a recipe.
#pragma once

#include "document.h"

// The list, and the settings of the one that is selected.
void procedures_panel(value &recipe, int &selected);

// Size, seed and materials.
void world_panel(value &recipe);
