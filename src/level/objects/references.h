// References from one object to others, by name or by id.
#pragma once

#include "level/builder.h"

// The objects that the value of one of an object's keys names, in the drawing's order. If there are
// none, a warning offers the nearest spelling.
gw_int_array gw_follow_reference(gw_builder *builder, int object, const char *key,
                                 const char *name);

// Whether any object has that name or id.
bool gw_names_something(gw_builder *builder, const char *name);
