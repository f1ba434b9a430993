// A small font of fixed width, whose letters are lines for a round pen to follow.
#pragma once

#include "geometry/path/path.h"

// As shares of the font's size. The advance is that of the usual monospace fonts.
#define GW_FONT_ADVANCE 0.6
#define GW_FONT_CAP_HEIGHT 0.7
#define GW_FONT_PEN_WIDTH 0.095

// Appends the lines of UTF-8 text, from the left end of its baseline. ASCII and the accented
// letters of Latin-1 have shapes; any other character is a box.
void gw_add_lettering(gw_arena *arena, gw_step_array *steps, const char *text, gw_vec2 at,
                      double size);

// How many characters the text has, and so how many advances it takes.
int gw_count_characters(const char *text);
