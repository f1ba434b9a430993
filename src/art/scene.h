// A scene: shapes and how they are painted, with SVG's meanings. It knows no level and no file.
//
// A scene may show others: a marker, the tile of a pattern, the content of a mask. Each has a space
// of its own, and may be shown any number of times.
#pragma once

#include "base/array.h"
#include "math/vector.h"

#include <groundwork/art.h>
#include <groundwork/geometry.h>

// sRGB, with each channel from 0 to 1. Alpha is straight, unless a comment says otherwise.
typedef struct gw_rgba {
    double r, g, b, a;
} gw_rgba;

static inline gw_rgba gw_rgba_of(gw_color color, double opacity)
{
    return (gw_rgba){color.r / 255.0, color.g / 255.0, color.b / 255.0, color.a / 255.0 * opacity};
}

static inline gw_color gw_color_of(gw_rgba color)
{
    return (gw_color){(uint8_t)(gw_clamp(color.r, 0, 1) * 255 + 0.5),
                      (uint8_t)(gw_clamp(color.g, 0, 1) * 255 + 0.5),
                      (uint8_t)(gw_clamp(color.b, 0, 1) * 255 + 0.5),
                      (uint8_t)(gw_clamp(color.a, 0, 1) * 255 + 0.5)};
}

static inline gw_rgba gw_mix_rgba(gw_rgba from, gw_rgba to, double t)
{
    return (gw_rgba){from.r + (to.r - from.r) * t, from.g + (to.g - from.g) * t,
                     from.b + (to.b - from.b) * t, from.a + (to.a - from.a) * t};
}

static inline gw_rgba gw_premultiplied(gw_rgba color)
{
    return (gw_rgba){color.r * color.a, color.g * color.a, color.b * color.a, color.a};
}

static inline gw_rgba gw_straight(gw_rgba color)
{
    return color.a > 0 ? (gw_rgba){color.r / color.a, color.g / color.a, color.b / color.a, color.a}
                       : color;
}

// The most by which any channel differs.
static inline double gw_rgba_distance(gw_rgba a, gw_rgba b)
{
    return gw_most(gw_most(fabs(a.r - b.r), fabs(a.g - b.g)),
                   gw_most(fabs(a.b - b.b), fabs(a.a - b.a)));
}

typedef struct gw_stop {
    double offset;
    gw_rgba color;
} gw_stop;

typedef enum gw_spread {
    GW_SPREAD_PAD,
    GW_SPREAD_REFLECT,
    GW_SPREAD_REPEAT,
} gw_spread;

// The colours run from one point to another, or from one circle to another.
typedef struct gw_gradient {
    bool is_radial;
    gw_spread spread;
    gw_vec2 from, to;
    double from_radius, to_radius;
    const gw_stop *stops; // their offsets never fall; the first is 0, and the last is 1
    int stop_count;
} gw_gradient;

// One showing of a scene, through a rectangular window.
typedef struct gw_view {
    const struct gw_scene *scene;
    gw_transform content;   // from the scene's space to the window's
    gw_bounds window;       // empty for none, which lets everything show
    gw_transform transform; // from the window's space to that of whatever has the view
} gw_view;

typedef enum gw_art_brush_type {
    GW_BRUSH_COLOR,
    GW_BRUSH_GRADIENT,
    GW_BRUSH_PATTERN,
    GW_BRUSH_PICTURE,
    GW_BRUSH_TRIANGLES, // what a filter has made; no figure has it
} gw_art_brush_type;

typedef struct gw_art_brush {
    gw_art_brush_type type;
    gw_rgba color;          // but for a plain colour it is white, and gives only the opacity
    gw_transform transform; // from a gradient's space, or a picture's unit square, to the figure's
    const gw_gradient *gradient;
    const gw_view *tile; // a pattern's. Its window starts at the origin, and repeats without gaps
    const char *source;  // a picture's path or data: URI
    gw_vec2 pixels;      // and its size; 0, 0 if that is unknown
} gw_art_brush;

typedef struct gw_mask {
    gw_view view;
    bool is_alpha;              // its alpha says how open it is, and not its luminance
    const struct gw_mask *mask; // that masks it in turn, or NULL
} gw_mask;

typedef struct gw_clip_shape {
    gw_path path;
    gw_transform transform; // to the space of the scene that it is used in
    gw_fill_rule fill_rule;
    int clip; // an earlier clip that it lies within, or GW_NONE
} gw_clip_shape;

// The union of some shapes, within another clip. With no shapes, it hides everything.
typedef struct gw_clip {
    gw_span shapes; // of the clip shapes
    int within;     // an earlier clip, or GW_NONE
    // If this is set, it stands in for the shapes: the clip is where the mask is at least half
    // open. Only geometry heeds such a clip, since art has the mask itself.
    const gw_mask *mask;
    gw_transform mask_transform;
} gw_clip;

// The clips of a scene and of all that it shows.
typedef struct gw_clip_table {
    const gw_clip *clips;
    int count;
    const gw_clip_shape *shapes;
} gw_clip_table;

typedef enum gw_paint_step {
    GW_PAINT_FILL,
    GW_PAINT_STROKE,
    GW_PAINT_MARKERS,
    GW_PAINT_STEPS,
} gw_paint_step;

// Plain blending can only come near these: each is exact for greys, and on a backdrop of mid grey.
typedef enum gw_art_blend {
    GW_BLEND_NORMAL,
    GW_BLEND_MULTIPLY,
    GW_BLEND_SCREEN,
} gw_art_blend;

// A blurred copy of a figure, in its place or under it. Lengths are in the figure's own space.
typedef struct gw_filter {
    double deviation; // of the Gaussian
    gw_vec2 offset;
    bool is_shadow; // the figure itself lies over the copy
    bool is_tinted; // the copy has `color`, and only its alpha from the figure
    gw_rgba color;
} gw_filter;

// A shape or a group.
typedef struct gw_figure {
    int end;  // the figure after the last one in it
    int clip; // all that it lies within, its ancestors' clips included; or GW_NONE
    // To the scene's space from its own, in which its brushes, markers and mask are.
    gw_transform transform;
    double opacity; // these four act on all that is in it, as a whole
    const gw_filter *filter;
    const gw_mask *mask;
    gw_art_blend blend;

    gw_path path;
    gw_transform path_transform; // differs from `transform` for a stroke that does not scale
    gw_fill_rule fill_rule;
    gw_pen pen;
    const gw_art_brush *fill, *stroke; // or NULL
    const gw_view *markers;
    int marker_count;
    uint8_t paint_order[GW_PAINT_STEPS];

    const gw_text_run *runs; // a text's, in its own space; they give no triangles
    int run_count;
} gw_figure;

typedef struct gw_scene {
    const gw_figure *figures; // in painter's order; a group's descendants follow it directly
    int count;
    bool is_soft; // some of it is painted with a gradient or a picture
} gw_scene;
