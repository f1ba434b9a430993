// Decides whether a renderer would paint a shape's fill and stroke, in what colour, with what pen.
#include "import/svg/paint/paint.h"

#include "base/limits.h"
#include "geometry/path/flatten.h"

// A colour that is wholly transparent is the same as none.
static gw_paint paint_of_color(gw_color color)
{
    return (gw_paint){color.a > 0, color.a > 0, color};
}

// The gradient or pattern that this one takes its missing parts from, or NULL.
static const gw_xml_element *template_of(gw_svg_source *source, const gw_xml_element *server)
{
    const gw_xml_element *other = gw_svg_find(source, gw_svg_href(server));
    return other && gw_svg_kind_of(source, other) == gw_svg_kind_of(source, server) ? other : NULL;
}

const gw_xml_element *gw_svg_heir(gw_svg_source *source, const gw_xml_element *server,
                                  const char *name)
{
    const gw_xml_element *element = server;
    for (int hops = 0; element && hops < GW_MOST_NESTING; hops++) {
        gw_svg_spend(source, server, (size_t)element->attribute_count);
        if (gw_xml_value(element, name)) {
            return element;
        }
        element = template_of(source, element);
    }
    return server;
}

static const char *server_value(gw_svg_source *source, const gw_xml_element *server,
                                const char *name)
{
    const char *value = gw_xml_value(gw_svg_heir(source, server, name), name);
    return value ? value : "";
}

// Counts the stops of a gradient, or all that is in a pattern, and finds the last.
static int count_content(gw_svg_source *source, const gw_xml_element *server,
                         const gw_xml_element **last)
{
    int count = 0;
    for (int hops = 0; server && count == 0 && hops < GW_MOST_NESTING; hops++) {
        bool is_pattern = gw_svg_kind_of(source, server) == GW_SVG_PATTERN;
        for (const gw_xml_element *child = server->first_child; child; child = child->next) {
            gw_svg_spend(source, server, 1);
            if (is_pattern || gw_svg_kind_of(source, child) == GW_SVG_STOP) {
                *last = child;
                count++;
            }
        }
        server = template_of(source, server);
    }
    return count;
}

static bool has_side(gw_svg_importer *importer, const gw_xml_element *pattern, const char *name)
{
    gw_svg_length side;
    return gw_svg_parse_length(server_value(&importer->source, pattern, name),
                               &importer->initial.units, &side) &&
           gw_svg_pixels(side, 1) > 0;
}

gw_color gw_svg_plain_color(const gw_svg_style *style, gw_svg_paint given)
{
    return given.type == GW_SVG_COLOR           ? given.color
           : given.type == GW_SVG_CURRENT_COLOR ? style->color
                                                : (gw_color){0, 0, 0, 255};
}

static gw_svg_server read_server(gw_svg_importer *importer, const gw_xml_element *element)
{
    gw_svg_source *source = &importer->source;
    bool is_gradient = gw_svg_kind_of(source, element) == GW_SVG_GRADIENT;
    const gw_xml_element *last = NULL;
    int count = count_content(source, element, &last);
    if (is_gradient && count == 1) {
        const gw_svg_style *style = gw_svg_style_in_place(importer, last);
        gw_color color = gw_svg_plain_color(style, style->own.stop_color);
        return (gw_svg_server){element, last->parent, paint_of_color(color), false};
    }
    bool sized = !gw_same_text(element->name, "pattern") ||
                 (has_side(importer, element, "width") && has_side(importer, element, "height"));
    const char *units =
        server_value(source, element, is_gradient ? "gradientUnits" : "patternUnits");
    return (gw_svg_server){element,
                           last ? last->parent : NULL,
                           {.painted = count > 0 && sized},
                           !gw_same_text(units, "userSpaceOnUse")};
}

// NULL if the reference leads to no gradient or pattern.
static const gw_svg_server *find_server(gw_svg_importer *importer, const char *url)
{
    const gw_xml_element *element = gw_svg_find(&importer->source, url);
    gw_svg_kind kind = element ? gw_svg_kind_of(&importer->source, element) : GW_SVG_INERT;
    if (kind != GW_SVG_GRADIENT && kind != GW_SVG_PATTERN) {
        return NULL;
    }
    gw_svg_memo *memo = &importer->memos[element->index];
    if (!memo->server) {
        gw_svg_server server = read_server(importer, element);
        memo->server = GW_COPY(importer->source.arena, gw_svg_server, &server, 1);
    }
    return memo->server;
}

gw_svg_ink gw_svg_resolve_paint(gw_svg_importer *importer, const gw_xml_element *element,
                                const gw_svg_style *style, gw_svg_paint paint, bool has_area)
{
    const gw_svg_server *server = paint.url ? find_server(importer, paint.url) : NULL;
    if (server && server->paint.painted && (has_area || !server->needs_area)) {
        return (gw_svg_ink){server->paint, server};
    }
    if (paint.url && !server && paint.type == GW_SVG_NO_PAINT) {
        gw_svg_warn(&importer->source, element,
                    "its paint, '%.60s', is no gradient or pattern of this file, so it is not "
                    "painted; give it a colour",
                    paint.url);
    }
    if (paint.type == GW_SVG_COLOR || paint.type == GW_SVG_CURRENT_COLOR) {
        return (gw_svg_ink){paint_of_color(paint.type == GW_SVG_COLOR ? paint.color : style->color),
                            NULL};
    }
    const gw_svg_style *context = style->context;
    importer->context_uses += paint.type != GW_SVG_NO_PAINT;
    if (paint.type == GW_SVG_NO_PAINT || !context) {
        return (gw_svg_ink){0};
    }
    return gw_svg_resolve_paint(importer, element, context,
                                paint.type == GW_SVG_CONTEXT_FILL ? context->fill : context->stroke,
                                true);
}

static double length_of(gw_arena *arena, gw_path path, gw_bounds bounds)
{
    double extent = gw_distance(bounds.min, bounds.max);
    if (!(extent > 0)) {
        return 0;
    }
    // At a size of its own, so that the work is the same however large the path is.
    const double size = 1024;
    gw_transform resize = gw_compose(gw_scaling(size / extent, size / extent),
                                     gw_translation(gw_mul(bounds.min, -1)));
    gw_arena *scratch = gw_arena_open(arena);
    gw_polylines lines = gw_flatten_path(scratch, path, resize, 0.005);
    double length = 0;
    for (int i = 0; i < lines.count; i++) {
        gw_polyline line = lines.items[i];
        for (int j = 0; j < line.count - !line.closed; j++) {
            length += gw_distance(line.points[j], line.points[gw_after(j, line.count)]);
        }
    }
    gw_arena_close(scratch);
    return length * extent / size;
}

// With `pathLength`, dashes are measured as if the path were that long. Zero makes them endless.
static double dash_unit(gw_svg_importer *importer, const gw_xml_element *element, gw_path path,
                        gw_bounds bounds)
{
    const char *text = gw_xml_value(element, "pathLength");
    if (!text) {
        return 1;
    }
    double claimed;
    if (!gw_svg_parse_number(text, &claimed) || claimed < 0) {
        gw_svg_warn_of_value(&importer->source, element, "pathLength", text);
        return 1;
    }
    return length_of(importer->arena, path, bounds) / gw_most(claimed, 1e-30);
}

static double along_path(gw_svg_length length, double unit, double whole)
{
    return gw_svg_pixels((gw_svg_length){length.pixels * unit, length.percent}, whole);
}

static void set_dashes(gw_svg_importer *importer, const gw_svg_instance *instance, gw_bounds bounds,
                       gw_object *shape)
{
    gw_svg_dashes given = instance->style.dashes;
    gw_svg_spend(&importer->source, instance->element, sizeof(double) * (size_t)given.count);
    double whole = gw_svg_diagonal(instance->viewport);
    double unit = dash_unit(importer, instance->element, shape->path, bounds);
    double *dashes = GW_ALLOC(importer->arena, double, given.count);
    double period = 0;
    for (int i = 0; i < given.count; i++) {
        dashes[i] = gw_most(along_path(given.lengths[i], unit, whole), 0);
        period += dashes[i];
    }
    if (period > 0) {
        shape->pen.dashes = dashes;
        shape->pen.dash_count = given.count;
        shape->pen.dash_offset = along_path(instance->style.dash_offset, unit, whole);
    }
}

void gw_svg_paint_shape(gw_svg_importer *importer, const gw_svg_instance *instance,
                        gw_bounds bounds, gw_object *shape, gw_figure *figure)
{
    const gw_svg_style *style = &instance->style;
    bool has_area = gw_svg_has_area(gw_svg_box_of(bounds).size);
    shape->fill_rule = (gw_fill_rule)style->fill_rule;
    shape->pen = (gw_pen){
        .width = gw_svg_stroke_width(instance),
        .cap = (gw_cap)style->cap,
        .join = (gw_join)style->join,
        .miter_limit = style->miter_limit,
    };
    gw_svg_ink fill = {0}, stroke = {0};
    if (instance->kind != GW_SVG_LINE) {
        fill = gw_svg_resolve_paint(importer, instance->element, style, style->fill, has_area);
    }
    if (shape->pen.width > 0) {
        stroke = gw_svg_resolve_paint(importer, instance->element, style, style->stroke, has_area);
    }
    shape->fill = fill.paint;
    shape->stroke = stroke.paint;
    if (figure) {
        figure->fill = gw_svg_brush(importer, instance, fill, 1 - style->fill_transparency, bounds);
        figure->stroke =
            gw_svg_brush(importer, instance, stroke, 1 - style->stroke_transparency, bounds);
    }
    if (shape->stroke.painted && style->dashes.count > 0) {
        set_dashes(importer, instance, bounds, shape);
    }
}
