// A level as a Godot scene, in the text format.
#pragma once

#include "base/text.h"

#include <groundwork/level.h>

// `version` is Godot's: 3 or 4.
void gw_write_godot_scene(gw_buffer *buffer, const gw_level *level, int version);
