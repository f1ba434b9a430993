// CSS custom properties, and var().
#pragma once

#include "import/svg/css/cascade.h"

// The variables that an element declares, and through them those that it inherits.
typedef struct gw_css_scope gw_css_scope;

// The scope within an element. `outer`, its parent's, may be NULL for one with no variables.
const gw_css_scope *gw_css_open_scope(gw_svg_source *source, const gw_xml_element *element,
                                      gw_css_declarations declared, const gw_css_scope *outer);

// The text with each var() replaced, or the same text if it has none. NULL if one has neither a
// value nor a fallback.
const char *gw_css_substitute(gw_svg_source *source, const gw_xml_element *element,
                              const gw_css_scope *scope, const char *text);
