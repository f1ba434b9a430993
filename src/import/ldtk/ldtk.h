// The LDtk importer.
#pragma once

#include "import/request.h"

// Whether a key of a file's outermost object shows that it is a project, or a level's own file.
bool gw_is_ldtk_key(const char *key);

gw_level gw_load_ldtk(gw_request *load);
