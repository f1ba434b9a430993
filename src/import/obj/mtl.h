// The material libraries of an OBJ model.
#pragma once

#include "base/report.h"
#include "base/table.h"

#include <groundwork/mesh.h>

// A zeroed one is empty.
typedef struct gw_mtl_library {
    GW_ARRAY(gw_mesh_material) materials;
    gw_table by_name;
} gw_mtl_library;

// The library's index of that material. One that is new is light grey.
int gw_mtl_material(gw_arena *arena, gw_mtl_library *library, const char *name);

// Adds the colours and textures of the file that `name` leads to from the level at `level_path`.
// Returns false if there is no such file.
bool gw_read_mtl(gw_arena *arena, gw_mtl_library *library, const char *level_path, const char *name,
                 gw_report *report);
