// CSS as text: comments, blocks and lists of declarations.
#pragma once

#include "import/svg/css/cascade.h"

// The property of that name, which is in lower case; or GW_NONE.
int gw_css_find_property(const char *name);

// A copy in which comments are spaces.
char *gw_css_without_comments(gw_arena *arena, const char *text);

// The length of the text before the first of `stops` that is in no string or bracket, or of it all.
size_t gw_css_length_before(const char *text, const char *stops);

// Appends the declarations of known properties. Cuts up the text, and points into it. Returns the
// first part that is no declaration at all, or NULL.
const char *gw_css_parse_declarations(gw_arena *arena, char *text, gw_css_declarations *list);
