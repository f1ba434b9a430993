// The keys of mechanisms. They are properties, which act only on the bodies and joints that have a
// use for them, and are checked only there.
#pragma once

#include "level/builder.h"

// The value as text, or NULL if it is missing, empty or false.
const char *gw_text_setting(gw_builder *builder, int object, const char *key);

// Returns false if it is missing, or with a warning if it is not a number from 0 up.
bool gw_amount_setting(gw_builder *builder, int object, const char *key, double *amount);

bool gw_flag_setting(gw_builder *builder, int object, const char *key);
