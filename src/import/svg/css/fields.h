// For each property, its field of the style and how its value is read.
#pragma once

#include "import/svg/css/style.h"

// As resvg and librsvg have it; browsers start from 16.
#define GW_MEDIUM_FONT_SIZE 12.0

typedef struct gw_css_value {
    gw_arena *arena;
    const char *text;
    bool is_attribute;
    const gw_svg_units *units; // for a font size, the parent's
    const char *const *words;  // the property's keywords
    gw_svg_style *style;       // that the field is in, for a shorthand
} gw_css_value;

// Returns false, and leaves the field, if the value is not one that the property takes.
typedef bool gw_css_reader(const gw_css_value *given, void *field);

typedef struct gw_css_field {
    size_t offset, size;
    gw_css_reader *read;
    const char *const *words;
} gw_css_field;

extern const gw_css_field gw_css_fields[GW_CSS_CUSTOM];

bool gw_css_takes_color(const gw_css_field *field);
