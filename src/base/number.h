// Numbers as text, exactly and whatever the locale.
#pragma once

#include "base/text.h"

// Reads a decimal number such as "-1.5e3", "+.5" or "2.", correctly rounded, and steps past it. An
// "e" that no digits follow is left, as in "2em". Returns false, and stays, if there is no number
// or it is too large for a double. Skips no white space. The text must end in a zero byte.
bool gw_scan_number(const char **cursor, double *value);

// Whether the whole text, but for white space around it, is one number.
bool gw_parse_number(const char *text, double *value);

// Appends text that is valid in JSON and reads back as the same finite number. -0 is written as 0.
void gw_append_number(gw_buffer *buffer, double value);

// Appends the number rounded to at most that many decimals, from 0 to 9.
void gw_append_rounded(gw_buffer *buffer, double value, int decimals);

// The number to at most three decimals, for a message.
const char *gw_number_text(gw_arena *arena, double value);
