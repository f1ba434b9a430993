// CSS custom properties, and var().
#pragma once

#include "import/svg/source.h"

// One of a list, the strongest first.
typedef struct gw_css_variable {
    const char *name, *value;
    const struct gw_css_variable *next;
} gw_css_variable;

// The text with each var() replaced. NULL if one has neither a value nor a fallback.
const char *gw_css_substitute(gw_svg_source *source, const gw_xml_element *element,
                              const gw_css_variable *variables, const char *text);
