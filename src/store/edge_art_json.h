// A material's "edge_art", in a materials file and in a level's JSON.
#pragma once

#include "base/json_writer.h"
#include "store/fields.h"

gw_field_reader gw_read_edge_art; // gw_material

// Writes nothing if the material has none.
void gw_write_edge_art(gw_json_writer *out, const gw_material *material);
