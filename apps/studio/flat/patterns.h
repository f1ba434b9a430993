// Looks for materials that have no art, guessed from what they do and what they are called.
#pragma once

#include "common.h"

enum {
    PATTERN_SIDE = 256, // pixels
    PATTERN_METERS = 6,
};

// It repeats without a seam.
void make_pattern(const gw_material *material, gw_color pixels[PATTERN_SIDE * PATTERN_SIDE]);
