// Hands a source to the importer of its format.
#pragma once

#include "import/request.h"

// Fails, saying what the file seems to be, if no importer takes it.
gw_level gw_import(gw_request *load);
