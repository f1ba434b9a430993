// Aseprite files as levels.
#pragma once

#include "import/request.h"

gw_level gw_load_aseprite(gw_request *load);
