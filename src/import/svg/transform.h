// Transform lists, and fitting a viewBox into a viewport.
#pragma once

#include "import/svg/css/values.h"
#include "math/vector.h"

// Parses the `transform` attribute, whose numbers have no units.
bool gw_svg_parse_transform(const char *text, gw_transform *transform);

// Parses the CSS property. Percentages are of `box`, a width and a height.
bool gw_svg_parse_css_transform(const char *text, const gw_svg_units *units, gw_vec2 box,
                                gw_transform *transform);

typedef struct gw_svg_box {
    gw_vec2 corner, size;
} gw_svg_box;

static inline bool gw_svg_has_area(gw_vec2 size)
{
    return size.x > 0 && size.y > 0;
}

// Refuses a negative size.
bool gw_svg_parse_view_box(const char *text, gw_svg_box *box);

// What `preserveAspectRatio` says.
typedef struct gw_svg_fit {
    bool stretch;
    bool slice;        // covers the viewport, instead of staying within it
    gw_vec2 alignment; // the share of the spare room that lies before the content
} gw_svg_fit;

#define GW_SVG_CENTERED ((gw_svg_fit){.alignment = {0.5, 0.5}})

bool gw_svg_parse_fit(const char *text, gw_svg_fit *fit);

// Takes the viewBox, whose size is positive, into the viewport.
gw_transform gw_svg_fit_view_box(gw_svg_box view_box, gw_svg_box viewport, gw_svg_fit fit);

static inline gw_bounds gw_svg_box_bounds(gw_svg_box box)
{
    return (gw_bounds){box.corner, gw_add(box.corner, box.size)};
}

// The bounds of nothing give a box of no size.
static inline gw_svg_box gw_svg_box_of(gw_bounds bounds)
{
    return gw_bounds_empty(bounds) ? (gw_svg_box){{0, 0}, {0, 0}}
                                   : (gw_svg_box){bounds.min, gw_sub(bounds.max, bounds.min)};
}

// The same transform, but about `center` instead of the origin.
gw_transform gw_svg_transform_about(gw_transform transform, gw_vec2 center);

// Whether the transform squeezes the plane onto a line or a point.
static inline bool gw_svg_collapses(gw_transform transform)
{
    return gw_cross(transform.x, transform.y) == 0;
}
