// The cascade: which declarations apply to an element, and in what order. Values are still text.
#pragma once

#include "import/svg/css/selector.h"

// The properties that bear on geometry or on art, in the alphabetical order of their names.
typedef enum gw_css_property {
    GW_CSS_CLIP_PATH,
    GW_CSS_CLIP_RULE,
    GW_CSS_COLOR,
    GW_CSS_CX,
    GW_CSS_CY,
    GW_CSS_D,
    GW_CSS_DISPLAY,
    GW_CSS_FILL,
    GW_CSS_FILL_OPACITY,
    GW_CSS_FILL_RULE,
    GW_CSS_FILTER,
    GW_CSS_FLOOD_COLOR,
    GW_CSS_FLOOD_OPACITY,
    GW_CSS_FONT,
    GW_CSS_FONT_FAMILY,
    GW_CSS_FONT_SIZE,
    GW_CSS_FONT_STYLE,
    GW_CSS_FONT_WEIGHT,
    GW_CSS_HEIGHT,
    GW_CSS_MARKER,
    GW_CSS_MARKER_END,
    GW_CSS_MARKER_MID,
    GW_CSS_MARKER_START,
    GW_CSS_MASK,
    GW_CSS_MASK_IMAGE,
    GW_CSS_MASK_TYPE,
    GW_CSS_MIX_BLEND_MODE,
    GW_CSS_OPACITY,
    GW_CSS_OVERFLOW,
    GW_CSS_PAINT_ORDER,
    GW_CSS_R,
    GW_CSS_ROTATE,
    GW_CSS_RX,
    GW_CSS_RY,
    GW_CSS_SCALE,
    GW_CSS_STOP_COLOR,
    GW_CSS_STOP_OPACITY,
    GW_CSS_STROKE,
    GW_CSS_STROKE_DASHARRAY,
    GW_CSS_STROKE_DASHOFFSET,
    GW_CSS_STROKE_LINECAP,
    GW_CSS_STROKE_LINEJOIN,
    GW_CSS_STROKE_MITERLIMIT,
    GW_CSS_STROKE_OPACITY,
    GW_CSS_STROKE_WIDTH,
    GW_CSS_TEXT_ANCHOR,
    GW_CSS_TRANSFORM,
    GW_CSS_TRANSFORM_BOX,
    GW_CSS_TRANSFORM_ORIGIN,
    GW_CSS_TRANSLATE,
    GW_CSS_VECTOR_EFFECT,
    GW_CSS_VISIBILITY,
    GW_CSS_WIDTH,
    GW_CSS_X,
    GW_CSS_Y,
    GW_CSS_CUSTOM, // a name that begins with two hyphens
} gw_css_property;

typedef struct gw_css_declaration {
    gw_css_property property;
    bool important;
    bool is_attribute;
    const char *name, *value;
} gw_css_declaration;

typedef GW_ARRAY(gw_css_declaration) gw_css_declarations;

typedef struct gw_css_cascade gw_css_cascade;

// Reads all the document's `style` elements.
gw_css_cascade *gw_css_read_sheets(gw_svg_source *source);

// The element's declarations, the weakest first. They are valid until the next call.
gw_css_declarations gw_css_declared(gw_css_cascade *cascade, const gw_xml_element *element);
