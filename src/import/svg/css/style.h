// An element's computed style: its declarations, read and laid over what it inherits.
#pragma once

#include "art/scene.h"
#include "import/svg/css/cascade.h"
#include "import/svg/transform.h"

#include <groundwork/geometry.h>

typedef enum gw_svg_paint_type {
    GW_SVG_NO_PAINT,
    GW_SVG_COLOR,
    GW_SVG_CURRENT_COLOR,
    GW_SVG_CONTEXT_FILL,
    GW_SVG_CONTEXT_STROKE,
} gw_svg_paint_type;

typedef struct gw_svg_paint {
    const char *url; // of a gradient or a pattern, for which the rest is the fallback; or NULL
    gw_svg_paint_type type;
    gw_color color;
} gw_svg_paint;

typedef struct gw_svg_dashes {
    const gw_svg_length *lengths;
    int count;
} gw_svg_dashes;

// A length that may be `auto`, or missing.
typedef struct gw_svg_size {
    bool given;
    gw_svg_length length;
} gw_svg_size;

// Its syntax differs between the attribute and CSS. `text` is NULL for none.
typedef struct gw_svg_transform_list {
    const char *text;
    bool is_attribute;
} gw_svg_transform_list;

typedef enum gw_svg_box_type {
    GW_SVG_VIEW_BOX,
    GW_SVG_FILL_BOX,
    GW_SVG_STROKE_BOX,
} gw_svg_box_type;

// The properties that children do not inherit. All zero is how they start.
typedef struct gw_svg_own_style {
    gw_svg_length x, y, cx, cy;
    gw_svg_size width, height, r, rx, ry;
    const char *path_data; // or NULL
    gw_svg_transform_list translate, rotate, scale, transform;
    gw_svg_length transform_origin[2];
    int transform_box;                     // a gw_svg_box_type
    int blend_mode;                        // in the order of CSS, from `normal`
    const char *clip_path, *mask, *filter; // or NULL
    gw_svg_paint stop_color, flood_color;
    double transparency, stop_transparency, flood_transparency;
    bool undisplayed, hides_overflow, masks_by_alpha, non_scaling_stroke;
} gw_svg_own_style;

typedef struct gw_svg_style {
    gw_svg_units units;
    gw_color color;
    gw_svg_paint fill, stroke;
    int fill_rule, clip_rule; // each a gw_fill_rule
    int cap, join;            // a gw_cap and a gw_join
    gw_svg_length stroke_width, dash_offset;
    gw_svg_dashes dashes;
    double miter_limit;
    double fill_transparency, stroke_transparency;
    const char *markers[3];  // for the start, the middle and the end; each may be NULL
    const char *font_family; // or NULL
    int font_weight;
    int text_anchor; // a gw_text_anchor
    bool invisible, italic;
    uint8_t paint_order[GW_PAINT_STEPS];
    const struct gw_css_scope *variables;
    const struct gw_svg_style *context; // of the nearest `use`, or NULL
    gw_svg_own_style own;
} gw_svg_style;

// What the root inherits.
gw_svg_style gw_svg_initial_style(void);

// Warns of each value that it cannot read, and leaves the weaker declaration in force.
gw_svg_style gw_svg_compute_style(gw_svg_source *source, const gw_xml_element *element,
                                  gw_css_declarations declared, const gw_svg_style *parent);

// Reads a keyword such as `fill-box`. Returns a gw_svg_box_type, or GW_NONE.
int gw_svg_scan_box_type(const char **cursor);
