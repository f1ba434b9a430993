// Turns each kind of shape into a path.
#include "import/svg/importer.h"

#include "import/svg/path_data.h"

static void add_step(gw_svg_importer *importer, gw_verb verb, gw_vec2 to)
{
    GW_PUSH(importer->source.arena, importer->steps, (gw_step){.verb = verb, .to = to});
}

// A radius that is missing is the same as the other one.
static gw_vec2 radii_of(const gw_svg_instance *shape)
{
    const gw_svg_own_style *own = &shape->style.own;
    double x = gw_svg_pixels(own->rx.length, shape->viewport.x);
    double y = gw_svg_pixels(own->ry.length, shape->viewport.y);
    return (gw_vec2){own->rx.given ? x : y, own->ry.given ? y : x};
}

static void add_rectangle(gw_svg_importer *importer, const gw_svg_instance *shape)
{
    gw_svg_box box = {gw_svg_corner(shape),
                      {gw_svg_pixels(shape->style.own.width.length, shape->viewport.x),
                       gw_svg_pixels(shape->style.own.height.length, shape->viewport.y)}};
    gw_vec2 radii = shape->kind == GW_SVG_RECT ? radii_of(shape) : (gw_vec2){0, 0};
    radii = (gw_vec2){gw_least(radii.x, box.size.x / 2), gw_least(radii.y, box.size.y / 2)};
    if (gw_svg_has_area(box.size)) {
        gw_add_rectangle(importer->source.arena, &importer->steps, gw_svg_box_bounds(box), radii);
    }
}

static void add_ellipse(gw_svg_importer *importer, const gw_svg_instance *shape)
{
    const gw_svg_own_style *own = &shape->style.own;
    double radius = gw_svg_pixels(own->r.length, gw_svg_diagonal(shape->viewport));
    gw_vec2 radii = shape->kind == GW_SVG_CIRCLE ? (gw_vec2){radius, radius} : radii_of(shape);
    gw_vec2 center = {gw_svg_pixels(own->cx, shape->viewport.x),
                      gw_svg_pixels(own->cy, shape->viewport.y)};
    if (radii.x > 0 && radii.y > 0) {
        gw_add_ellipse(importer->source.arena, &importer->steps, center, radii);
    }
}

static double line_coordinate(gw_svg_source *source, const gw_svg_instance *line, const char *name)
{
    const char *text = gw_xml_value(line->element, name);
    gw_svg_length length = {0, 0};
    if (text && !gw_svg_parse_length(text, &line->style.units, &length)) {
        gw_svg_warn_of_value(source, line->element, name, text);
    }
    return gw_svg_pixels(length, *name == 'x' ? line->viewport.x : line->viewport.y);
}

static void add_line(gw_svg_importer *importer, const gw_svg_instance *line)
{
    gw_vec2 from, to;
    from.x = line_coordinate(&importer->source, line, "x1");
    from.y = line_coordinate(&importer->source, line, "y1");
    to.x = line_coordinate(&importer->source, line, "x2");
    to.y = line_coordinate(&importer->source, line, "y2");
    add_step(importer, GW_MOVE, from);
    add_step(importer, GW_LINE, to);
}

// Figma and Sketch put a text's position on its first span.
static double text_coordinate(const gw_svg_instance *text, const char *name, double whole)
{
    const gw_xml_element *span = gw_xml_child(text->element, "tspan");
    const char *list = span ? gw_xml_value(span, name) : NULL;
    list = list ? list : gw_xml_value(text->element, name);
    gw_svg_length first = {0, 0};
    if (list) {
        gw_svg_scan_length(&list, &text->style.units, &first);
    }
    return gw_svg_pixels(first, whole);
}

// The text that a path, a polyline or a polygon is made from.
static const char *data_of(const gw_svg_instance *shape)
{
    const char *text = shape->kind == GW_SVG_PATH ? shape->style.own.path_data
                                                  : gw_xml_value(shape->element, "points");
    return text ? text : "";
}

// In CSS, path data stands in path("...").
static const char *unwrapped(gw_arena *arena, const char *text)
{
    const char *c = text;
    const char *data;
    return gw_svg_scan_function(&c, "path") && gw_svg_scan_string(arena, &c, &data) ? data : text;
}

static void add_data(gw_svg_importer *importer, const gw_svg_instance *shape)
{
    gw_arena *scratch = importer->source.arena;
    gw_step_array *steps = &importer->steps;
    const char *file = importer->source.document->file;
    gw_set_subject(scratch, (gw_place){.file = file, .line = shape->element->line});
    const char *error = shape->kind == GW_SVG_PATH
                            ? gw_svg_parse_path(scratch, unwrapped(scratch, data_of(shape)), steps)
                            : gw_svg_parse_points(scratch, data_of(shape), steps);
    gw_set_subject(scratch, (gw_place){.file = file});
    if (error) {
        gw_svg_warn(&importer->source, shape->element,
                    "its outline is malformed at '%.24s', so only what comes before is used; fix "
                    "it, or draw the shape again",
                    error);
    }
    if (shape->kind != GW_SVG_PATH && steps->count < 2) {
        steps->count = 0;
    } else if (shape->kind == GW_SVG_POLYGON) {
        gw_vec2 start = steps->items[0].to;
        add_step(importer, GW_CLOSE, start);
    }
}

static void add_steps(gw_svg_importer *importer, const gw_svg_instance *shape)
{
    switch (shape->kind) {
    case GW_SVG_RECT:
        add_rectangle(importer, shape);
        break;
    case GW_SVG_IMAGE:
        add_rectangle(importer, shape);
        if (importer->steps.count == 0) { // only the picture knows its size
            add_step(importer, GW_MOVE, gw_svg_corner(shape));
        }
        break;
    case GW_SVG_CIRCLE:
    case GW_SVG_ELLIPSE:
        add_ellipse(importer, shape);
        break;
    case GW_SVG_LINE:
        add_line(importer, shape);
        break;
    case GW_SVG_TEXT:
        add_step(importer, GW_MOVE,
                 (gw_vec2){text_coordinate(shape, "x", shape->viewport.x),
                           text_coordinate(shape, "y", shape->viewport.y)});
        break;
    default:
        add_data(importer, shape);
        break;
    }
}

gw_path gw_svg_outline(gw_svg_importer *importer, const gw_svg_instance *instance,
                       gw_bounds *bounds)
{
    gw_svg_memo *memo = &importer->memos[instance->element->index];
    bool has_data = instance->kind == GW_SVG_PATH || instance->kind == GW_SVG_POLYLINE ||
                    instance->kind == GW_SVG_POLYGON;
    if (!has_data || memo->path_text != data_of(instance)) {
        importer->steps.count = 0;
        add_steps(importer, instance);
        int count = importer->steps.count;
        memo->path_text = data_of(instance);
        memo->path =
            (gw_path){GW_COPY(importer->arena, gw_step, importer->steps.items, count), count};
        memo->path_bounds = gw_path_bounds(memo->path, GW_IDENTITY);
    }
    gw_svg_spend(&importer->source, instance->element, 8 * (size_t)memo->path.count);
    *bounds = memo->path_bounds;
    return memo->path;
}
