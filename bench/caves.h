// Generated caves, half of which is rock.
#pragma once

#include "bench.h"

bool is_rock(int x, int y, int wavelength);

// A byte for each pixel, which is 1 in rock.
uint8_t *cave_mask(gw_arena *arena, int width, int height);

// The same as a picture in which the air is transparent.
gw_bytes cave_png(gw_arena *arena, int width, int height);
