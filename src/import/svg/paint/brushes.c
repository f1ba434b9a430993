// Lays a colour, a gradient or a pattern out on a shape.
#include "import/svg/paint/paint.h"

#include <string.h>

// A gradient or a pattern, on one shape.
typedef struct layout {
    gw_svg_importer *importer;
    const gw_svg_server *server;
    gw_vec2 whole; // what its percentages are of
} layout;

typedef struct gw_svg_stops {
    GW_ARRAY(gw_stop) list;
} gw_svg_stops;

static const gw_xml_element *heir(const layout *l, const char *name)
{
    return gw_svg_heir(&l->importer->source, l->server->element, name);
}

static bool says(const layout *l, const char *name, const char *value)
{
    return gw_svg_says(heir(l, name), name, value);
}

// A linear gradient takes no coordinates from a radial one, nor the reverse.
static double coordinate(const layout *l, const char *name, double whole, double percent)
{
    const gw_xml_element *element = heir(l, name);
    element = gw_same_text(element->name, l->server->element->name) ? element : l->server->element;
    return gw_svg_length_of(l->importer, element, name, whole, percent);
}

static gw_transform own_transform(const layout *l, const char *name)
{
    const gw_xml_element *element = heir(l, name);
    const char *text = gw_xml_value(element, name);
    gw_transform transform;
    if (!text) {
        return GW_IDENTITY;
    }
    gw_svg_spend(&l->importer->source, element, GW_SVG_VALUE_BYTE_STEPS * strlen(text));
    if (!gw_svg_parse_transform(text, &transform)) {
        gw_svg_warn_of_value(&l->importer->source, element, name, text);
        return GW_IDENTITY;
    }
    gw_svg_check_transform(l->importer, element, transform);
    return transform;
}

static const gw_svg_stops *stops_of(gw_svg_importer *importer, const gw_xml_element *holder)
{
    gw_svg_memo *memo = &importer->memos[holder->index];
    if (memo->stops) {
        return memo->stops;
    }
    gw_svg_stops *stops = GW_ZEROED(importer->source.arena, gw_svg_stops, 1);
    gw_stop stop = {0};
    for (const gw_xml_element *child = holder->first_child; child; child = child->next) {
        if (gw_svg_kind_of(&importer->source, child) != GW_SVG_STOP) {
            continue;
        }
        const gw_svg_style *style = gw_svg_style_in_place(importer, child);
        const char *text = gw_xml_value(child, "offset");
        double offset = 0;
        if (text && !gw_svg_parse_share(text, &style->units, &offset)) {
            gw_svg_warn_of_value(&importer->source, child, "offset", text);
        }
        stop.offset = gw_most(offset, stop.offset);
        stop.color = gw_rgba_of(gw_svg_plain_color(style, style->own.stop_color),
                                1 - style->own.stop_transparency);
        if (stops->list.count == 0 && stop.offset > 0) {
            GW_PUSH(importer->arena, stops->list, (gw_stop){0, stop.color});
        }
        GW_PUSH(importer->arena, stops->list, stop);
    }
    if (stop.offset < 1) {
        GW_PUSH(importer->arena, stops->list, (gw_stop){1, stop.color});
    }
    return memo->stops = stops;
}

static void read_circles(const layout *l, gw_gradient *gradient)
{
    double diagonal = gw_svg_diagonal(l->whole);
    gradient->to.x = coordinate(l, "cx", l->whole.x, 50);
    gradient->to.y = coordinate(l, "cy", l->whole.y, 50);
    gradient->to_radius = coordinate(l, "r", diagonal, 50);
    gradient->from = gradient->to;
    if (gw_xml_value(heir(l, "fx"), "fx")) {
        gradient->from.x = coordinate(l, "fx", l->whole.x, 100 * gradient->to.x / l->whole.x);
    }
    if (gw_xml_value(heir(l, "fy"), "fy")) {
        gradient->from.y = coordinate(l, "fy", l->whole.y, 100 * gradient->to.y / l->whole.y);
    }
    gradient->from_radius = gw_most(coordinate(l, "fr", diagonal, 0), 0);
}

static void lay_gradient(const layout *l, gw_bounds bounds, gw_art_brush *brush)
{
    const gw_svg_stops *stops = stops_of(l->importer, l->server->holder);
    gw_gradient gradient = {
        .is_radial = gw_same_text(l->server->element->name, "radialGradient"),
        .spread = says(l, "spreadMethod", "reflect")  ? GW_SPREAD_REFLECT
                  : says(l, "spreadMethod", "repeat") ? GW_SPREAD_REPEAT
                                                      : GW_SPREAD_PAD,
        .stops = stops->list.items,
        .stop_count = stops->list.count,
    };
    if (gradient.is_radial) {
        read_circles(l, &gradient);
    } else {
        gradient.from.x = coordinate(l, "x1", l->whole.x, 0);
        gradient.from.y = coordinate(l, "y1", l->whole.y, 0);
        gradient.to.x = coordinate(l, "x2", l->whole.x, 100);
        gradient.to.y = coordinate(l, "y2", l->whole.y, 0);
    }
    bool has_length = gw_distance(gradient.from, gradient.to) > 1e-30 ||
                      fabs(gradient.to_radius - gradient.from_radius) > 1e-30;
    if (l->server->paint.has_color || !has_length ||
        (gradient.is_radial && gradient.to_radius <= 0)) {
        double opacity = brush->color.a;
        brush->color = gradient.stops[gradient.stop_count - 1].color;
        brush->color.a *= opacity;
        return;
    }
    brush->type = GW_BRUSH_GRADIENT;
    brush->gradient = GW_COPY(l->importer->arena, gw_gradient, &gradient, 1);
    brush->transform = gw_compose(l->server->needs_area ? gw_svg_box_space(bounds) : GW_IDENTITY,
                                  own_transform(l, "gradientTransform"));
}

// Returns false if there is no tile to repeat.
static bool lay_pattern(const layout *l, const gw_svg_instance *shape, gw_bounds bounds,
                        gw_art_brush *brush)
{
    gw_svg_source *source = &l->importer->source;
    if (!gw_same_text(l->server->element->name, "pattern")) {
        gw_svg_warn_once(source, shape->element,
                         "mesh gradients and hatches give no art, here or elsewhere; use a linear "
                         "or a radial gradient, or a pattern");
        return false;
    }
    gw_svg_box box;
    box.corner.x = coordinate(l, "x", l->whole.x, 0);
    box.corner.y = coordinate(l, "y", l->whole.y, 0);
    box.size.x = coordinate(l, "width", l->whole.x, 0);
    box.size.y = coordinate(l, "height", l->whole.y, 0);
    gw_transform box_space = gw_svg_box_space(bounds);
    if (l->server->needs_area) {
        box = (gw_svg_box){gw_transform_point(box_space, box.corner),
                           gw_transform_vector(box_space, box.size)};
    }
    gw_view tile = {
        .content = GW_IDENTITY,
        .window = {{0, 0}, box.size},
        .transform = gw_compose(own_transform(l, "patternTransform"), gw_translation(box.corner)),
    };
    gw_svg_box view_box;
    if (gw_svg_read_view_box(source, heir(l, "viewBox"), &view_box)) {
        if (!gw_svg_has_area(view_box.size)) {
            return false;
        }
        tile.content = gw_svg_fit_view_box(view_box, (gw_svg_box){.size = box.size},
                                           gw_svg_read_fit(source, heir(l, "preserveAspectRatio")));
    } else if (says(l, "patternContentUnits", "objectBoundingBox")) {
        tile.content = gw_scaling(box_space.x.x, box_space.y.y);
    }
    if (!gw_svg_has_area(box.size) || gw_svg_collapses(tile.transform)) {
        return false;
    }
    tile.scene = gw_svg_scene_of(l->importer, l->server->holder, shape->viewport, NULL);
    brush->type = GW_BRUSH_PATTERN;
    brush->tile = GW_COPY(l->importer->arena, gw_view, &tile, 1);
    return tile.scene && tile.scene->count > 0;
}

const gw_art_brush *gw_svg_brush(gw_svg_importer *importer, const gw_svg_instance *shape,
                                 gw_svg_ink ink, double opacity, gw_bounds bounds)
{
    if (!ink.paint.painted) {
        return NULL;
    }
    gw_art_brush brush = {.color = {1, 1, 1, opacity}, .transform = GW_IDENTITY};
    if (!ink.server) {
        brush.color = gw_rgba_of(ink.paint.color, opacity);
    } else {
        layout l = {importer, ink.server,
                    ink.server->needs_area ? (gw_vec2){1, 1} : shape->viewport};
        if (gw_svg_kind_of(&importer->source, ink.server->element) == GW_SVG_GRADIENT) {
            lay_gradient(&l, bounds, &brush);
        } else if (!lay_pattern(&l, shape, bounds, &brush)) {
            return NULL;
        }
    }
    return gw_svg_collapses(brush.transform) ? NULL
                                             : GW_COPY(importer->arena, gw_art_brush, &brush, 1);
}
