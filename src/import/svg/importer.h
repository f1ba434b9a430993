// What the importer's stages share.
//
// svg.c walks the document, with references expanded, and leaves each object with its transform
// relative to its parent. It has to: a transform's origin and a clip may depend on the bounding box
// of all that is in a group. place.c then goes down the objects once, into level space.
#pragma once

#include "geometry/path/path.h"
#include "import/svg/css/style.h"
#include "import/svg/svg.h"

// An element at one of its places in the drawing.
typedef struct gw_svg_instance {
    const gw_xml_element *element;
    gw_svg_kind kind;
    gw_svg_style style;
    gw_vec2 viewport; // the size that its percentages refer to
} gw_svg_instance;

// What an element's `clip-path` needs to know of it, all in its own space.
typedef struct gw_svg_clipped {
    const gw_xml_element *element;
    const char *clip_path;
    gw_svg_units units;
    gw_vec2 viewport;
    gw_bounds bounds;
    double stroke_width;
} gw_svg_clipped;

// A nested `svg` or a symbol.
typedef struct gw_svg_viewport {
    gw_svg_box box;       // in the element's own space
    gw_transform content; // from its children's space to its own
    gw_vec2 inner_size;   // in its children's space
    bool clips;
} gw_svg_viewport;

// What is left to do for an object until its place is known.
typedef struct gw_svg_pending {
    const gw_xml_element *element;
    const gw_svg_clipped *clipped;   // or NULL
    const gw_svg_viewport *viewport; // or NULL
    const gw_mask *mask;             // in its own space; or NULL
    gw_figure *figure; // what is known of its paint so far; NULL if that is not wanted
    bool non_scaling_stroke;
} gw_svg_pending;

typedef GW_ARRAY(gw_svg_pending) gw_svg_pending_array;

typedef struct gw_svg_names {
    const char *label, *description;
    gw_properties attributes;
} gw_svg_names;

// What is worked out once for an element, however many copies of it are drawn.
typedef struct gw_svg_memo {
    int open; // while this is positive it is being drawn, and a reference to it is a cycle
    bool is_layer, is_declared_layer; // where it stands, and not in its copies
    int weight;                       // how many elements a copy of it expands to; 0 until counted
    int visits;
    gw_css_declarations declared; // kept from its second visit
    const gw_svg_names *names;
    int twin;              // as in gw_object, for its next copy
    const char *path_text; // what `path` was parsed from
    gw_path path;
    gw_bounds path_bounds;
    const gw_svg_style *style;                  // as it inherits where it stands
    const struct gw_svg_server *server;         // a gradient's or a pattern's
    const struct gw_svg_last_clip *last_clip;   // a clip path's
    const struct gw_svg_stops *stops;           // a gradient's own
    const struct gw_svg_last_scene *last_scene; // a pattern's, a marker's or a mask's
} gw_svg_memo;

typedef struct gw_svg_importer {
    gw_arena *arena; // the drawing's
    gw_svg_options options;
    gw_svg_source source;
    gw_css_cascade *cascade;
    gw_svg_style initial; // what the root inherits
    gw_svg_memo *memos;   // by element
    gw_svg_viewport canvas;
    gw_drawing drawing;
    gw_svg_pending_array pending; // by object
    gw_step_array steps;          // room to build a path in
    int depth, visits;
    bool paints;      // the objects in hand get figures
    int context_uses; // how often a paint has been `context-fill` or `context-stroke`
    gw_table picture_of_source;
    GW_ARRAY(gw_vec2) picture_sizes;
} gw_svg_importer;

// svg.c

// Adds the objects of a pattern's, a marker's or a mask's children.
void gw_svg_draw_held(gw_svg_importer *importer, const gw_svg_instance *holder);

// instance.c

gw_svg_instance gw_svg_instantiate(gw_svg_importer *importer, const gw_xml_element *element,
                                   const gw_svg_style *parent, gw_vec2 viewport);

// The style that an element has where it stands, as clip paths and gradients take it.
const gw_svg_style *gw_svg_style_in_place(gw_svg_importer *importer, const gw_xml_element *element);

// Bracket the work on an element's content. Entering fails the job if the drawing grows too deep or
// too large.
void gw_svg_enter(gw_svg_importer *importer, const gw_xml_element *element);
void gw_svg_leave(gw_svg_importer *importer, const gw_xml_element *element);

// What a `use` draws. NULL, with a warning, if that is nothing.
const gw_xml_element *gw_svg_use_target(gw_svg_importer *importer, const gw_xml_element *use);

// The element's `x` and `y`.
gw_vec2 gw_svg_corner(const gw_svg_instance *instance);

double gw_svg_stroke_width(const gw_svg_instance *instance);

// What its `clip-path` and `transform-box` refer to. `bounds` are of its content, in its own space.
gw_svg_clipped gw_svg_boxes(const gw_svg_instance *instance, gw_bounds bounds);
gw_svg_box gw_svg_reference_box(const gw_svg_clipped *boxes, gw_svg_box_type type);

// From the element's own space to its parent's.
gw_transform gw_svg_own_transform(const gw_svg_instance *instance, gw_bounds bounds);

// Fails the job if a product of transforms has overflowed.
void gw_svg_check_transform(gw_svg_importer *importer, const gw_xml_element *element,
                            gw_transform transform);

// viewport.c

// The element's `viewBox` and `preserveAspectRatio`. Each warns of one that is malformed.
bool gw_svg_read_view_box(gw_svg_source *source, const gw_xml_element *element, gw_svg_box *box);
gw_svg_fit gw_svg_read_fit(gw_svg_source *source, const gw_xml_element *element);

// The viewport of a nested `svg`, or of a symbol. `use` is what refers to it, or NULL. Returns
// false if it has no size, which hides its content.
bool gw_svg_nested_viewport(gw_svg_source *source, const gw_svg_instance *instance,
                            const gw_svg_instance *use, gw_svg_viewport *viewport);

// The outermost viewport. A side of its box is zero where only the content can give it.
gw_svg_viewport gw_svg_root_viewport(gw_svg_source *source, const gw_svg_instance *root);

// shapes.c

// The outline of a shape or an image, or a text's anchor. It has no steps if nothing is drawn.
gw_path gw_svg_outline(gw_svg_importer *importer, const gw_svg_instance *instance,
                       gw_bounds *bounds);

// paint/

// Sets a shape's fill, stroke and pen, and those of its figure unless that is NULL. Its path is set
// already, and has these bounds.
void gw_svg_paint_shape(gw_svg_importer *importer, const gw_svg_instance *instance,
                        gw_bounds bounds, gw_object *shape, gw_figure *figure);

void gw_svg_place_markers(gw_svg_importer *importer, const gw_svg_instance *shape, gw_path path,
                          gw_figure *figure);

// Gives an image's figure its rectangle and its picture, unless it has no size.
void gw_svg_fit_picture(gw_svg_importer *importer, const gw_xml_element *element,
                        const gw_object *image, gw_figure *figure);

// Returns a text's words, a line to a line. Its figure, unless that is NULL, gets them as runs.
const char *gw_svg_read_text(gw_svg_importer *importer, const gw_svg_instance *text,
                             gw_figure *figure);

// NULL, with a warning, if its `mask` leads to none. `bounds` are of its content, in its own space.
const gw_mask *gw_svg_read_mask(gw_svg_importer *importer, const gw_svg_instance *instance,
                                gw_bounds bounds);

// NULL unless the style's filter is a blur or a drop shadow.
const gw_filter *gw_svg_read_filter(gw_svg_importer *importer, const gw_svg_style *style);

// Whether a gradient or a picture is part of it.
bool gw_svg_is_soft_mask(const gw_mask *mask);

// The figures of the objects in hand, once those are placed.
gw_scene gw_svg_gather_scene(gw_svg_importer *importer, bool drops_hidden);

// layers.c

// Marks the groups that the designer's editor shows as layers.
void gw_svg_find_layers(gw_svg_importer *importer);

// clip.c

// Each returns the clip that results within `within`. `transform` leads to level space.
int gw_svg_add_clip(gw_svg_importer *importer, const gw_svg_clipped *clipped,
                    gw_transform transform, int within);
int gw_svg_add_path_clip(gw_svg_importer *importer, gw_clip_shape shape, int within);
int gw_svg_add_mask_clip(gw_svg_importer *importer, const gw_mask *mask, gw_transform transform,
                         int within);

// clip_shape.c

// Parses a `clip-path` that is a CSS shape, such as circle(40%), into the shape's path and rule.
bool gw_svg_parse_clip_shape(gw_arena *arena, const gw_svg_clipped *clipped, gw_clip_shape *shape);

// place.c

// Takes the objects into level space, and gives them their clips.
void gw_svg_place_objects(gw_svg_importer *importer, double scale);
