// What the files that read paint share. Geometry needs only to know whether a shape is painted; the
// rest is read for the art, and for masks.
#pragma once

#include "import/svg/importer.h"

// What a gradient or a pattern element comes to, with all that it takes from its templates.
typedef struct gw_svg_server {
    const gw_xml_element *element;
    const gw_xml_element *holder; // of its stops or its content; NULL if there are none
    gw_paint paint;
    bool needs_area; // it is laid out in the shape's bounding box
} gw_svg_server;

// A fill or a stroke, with its references followed.
typedef struct gw_svg_ink {
    gw_paint paint;
    const gw_svg_server *server; // or NULL for a colour
} gw_svg_ink;

// paint.c

gw_svg_ink gw_svg_resolve_paint(gw_svg_importer *importer, const gw_xml_element *element,
                                const gw_svg_style *style, gw_svg_paint paint, bool has_area);

// The element, or else the first of its templates, that has the attribute; or else the element.
const gw_xml_element *gw_svg_heir(gw_svg_source *source, const gw_xml_element *server,
                                  const char *name);

// The colour of a stop or a flood, which is black unless it is given.
gw_color gw_svg_plain_color(const gw_svg_style *style, gw_svg_paint given);

// brushes.c

// NULL if it paints nothing. `bounds` are those of the shape's path.
const gw_art_brush *gw_svg_brush(gw_svg_importer *importer, const gw_svg_instance *shape,
                                 gw_svg_ink ink, double opacity, gw_bounds bounds);

// scenes.c

// The scene that an element's children make, in their own space; NULL if the element is being drawn
// already. `context` is the style that `context-fill` refers to, or NULL.
const gw_scene *gw_svg_scene_of(gw_svg_importer *importer, const gw_xml_element *holder,
                                gw_vec2 viewport, const gw_svg_style *context);

// An attribute as a length, whose percentage is of `whole`. `otherwise` is a percentage too.
double gw_svg_length_of(gw_svg_importer *importer, const gw_xml_element *element, const char *name,
                        double whole, double otherwise);

bool gw_svg_says(const gw_xml_element *element, const char *name, const char *value);

// Takes the unit square onto the bounds.
gw_transform gw_svg_box_space(gw_bounds bounds);
