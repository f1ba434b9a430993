// The keys that a material has both in the materials file and in a level's JSON.
#pragma once

#include "store/fields.h"

// Reads a material, with the defaults for what it leaves out. `extra` are the fields that only the
// caller's format has. Unknown keys become properties. `has_color` may be NULL.
gw_place gw_read_material(gw_store_reader *reader, gw_material *material, bool *has_color,
                          const gw_field *extra, int extra_count);
