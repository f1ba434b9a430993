// The editor's panels: two lists, and the settings of what is selected in each.
#pragma once

#include "document.h"

// In place of a procedure, -1 selects the recipe's size and seed.
void list_procedures(value &recipe, int &selected);
void edit_procedure(value &recipe, int selected);

// `level` is what the recipe last made, or null.
void list_materials(value &recipe, const gw_level *level, int &selected);
void edit_material(value &recipe, const gw_level *level, int selected);
