// Places a shape's markers on its vertices, turned as the path runs there.
#include "import/svg/paint/paint.h"

#include "math/trig.h"

#include <assert.h>

// The directions are zero where the path does not arrive, or does not leave.
typedef struct vertex {
    gw_vec2 point, in, out;
} vertex;

typedef GW_ARRAY(vertex) vertex_array;

typedef struct marker {
    gw_view view;      // with its reference point at the origin, and not yet turned
    gw_vec2 direction; // zero if it follows the path
    bool reverses_start;
} marker;

static bool is_zero(gw_vec2 v)
{
    return v.x == 0 && v.y == 0;
}

static gw_vec2 or_else(gw_vec2 v, gw_vec2 otherwise)
{
    return is_zero(v) ? otherwise : v;
}

// Sets the direction in which a step leaves `from`, and returns the vertex at its end.
static vertex follow_step(vertex *from, const gw_step *step)
{
    gw_vec2 chord = gw_sub(step->to, from->point);
    vertex to = {.point = step->to, .in = chord};
    from->out = chord;
    if (step->verb == GW_ARC) {
        gw_vec2 turn = gw_direction(step->sweep);
        from->out = gw_sub(step->b, step->a);
        to.in = gw_mul_add(gw_mul(from->out, turn.x), -turn.y, gw_sub(from->point, step->a));
    } else if (step->verb == GW_QUADRATIC || step->verb == GW_CUBIC) {
        gw_vec2 a = step->a, b = step->verb == GW_CUBIC ? step->b : step->a;
        from->out = or_else(gw_sub(a, from->point), or_else(gw_sub(b, from->point), chord));
        to.in = or_else(gw_sub(to.point, b), or_else(gw_sub(to.point, a), chord));
    }
    return to;
}

// A step of no length runs the way that its neighbours do.
static void add_subpath(gw_arena *arena, vertex_array *vertices, gw_subpath subpath)
{
    int first = vertices->count;
    for (int i = 0; i <= subpath.count + subpath.closed; i++) {
        GW_PUSH(arena, *vertices, (vertex){.point = subpath.start});
    }
    assert(vertices->items);
    vertex *v = vertices->items + first;
    gw_step closing = {.verb = GW_LINE, .to = subpath.start};
    int last = subpath.count + subpath.closed;
    for (int i = 0; i < last; i++) {
        v[i + 1] = follow_step(&v[i], i < subpath.count ? &subpath.steps[i] : &closing);
        v[i + 1].in = or_else(v[i + 1].in, v[i].in);
    }
    for (int i = last - 2; i >= 0; i--) {
        v[i].out = is_zero(v[i].in) ? or_else(v[i].out, v[i + 1].out) : v[i].out;
    }
    if (subpath.closed) {
        v[0].in = v[last].in;
        v[last].out = v[0].out;
    }
}

static gw_vec2 bisector(vertex at)
{
    gw_vec2 in = gw_normalize(at.in), out = gw_normalize(at.out);
    gw_vec2 sum = gw_add(in, out);
    // Where the path turns straight back, it is the mean of the two angles from +x.
    if (gw_length(sum) < 1e-9) {
        bool is_lesser = in.y > 0 || (in.y == 0 && in.x > 0);
        return or_else(gw_perp(is_lesser ? in : out), (gw_vec2){1, 0});
    }
    return gw_normalize(sum);
}

static void read_orientation(gw_svg_source *source, const gw_xml_element *element, marker *m)
{
    const char *text = gw_xml_value(element, "orient");
    const char *c = text;
    double degrees = 0;
    m->reverses_start = text && gw_svg_is_keyword(text, "auto-start-reverse");
    if (m->reverses_start || (text && gw_svg_is_keyword(text, "auto"))) {
        return;
    }
    if (text && (!gw_svg_scan_angle(&c, &degrees) || *gw_skip_space(c))) {
        gw_svg_warn_of_value(source, element, "orient", text);
        degrees = 0;
    }
    m->direction = gw_direction_degrees(degrees);
}

static double side_of(gw_svg_importer *importer, const gw_xml_element *element, const char *name,
                      double whole)
{
    return gw_xml_value(element, name) ? gw_svg_length_of(importer, element, name, whole, 0) : 3;
}

// Its scene is NULL if it draws nothing.
static marker read_marker(gw_svg_importer *importer, const gw_svg_instance *shape,
                          const char *reference)
{
    gw_svg_source *source = &importer->source;
    marker m = {.view.content = GW_IDENTITY};
    const gw_xml_element *element = gw_svg_find_url(source, reference, GW_SVG_MARKER);
    if (!element) {
        gw_svg_warn(source, shape->element,
                    "'%.60s' is no marker of this file, so none is drawn; choose the marker again",
                    reference);
        return m;
    }
    gw_svg_box box = {0}, view_box;
    box.size.x = side_of(importer, element, "markerWidth", shape->viewport.x);
    box.size.y = side_of(importer, element, "markerHeight", shape->viewport.y);
    bool has_view_box = gw_svg_read_view_box(source, element, &view_box);
    if (!gw_svg_has_area(box.size) || (has_view_box && !gw_svg_has_area(view_box.size))) {
        return m;
    }
    if (has_view_box) {
        m.view.content = gw_svg_fit_view_box(view_box, box, gw_svg_read_fit(source, element));
    }
    gw_vec2 anchor;
    anchor.x = gw_svg_length_of(importer, element, "refX", shape->viewport.x, 0);
    anchor.y = gw_svg_length_of(importer, element, "refY", shape->viewport.y, 0);
    double scale =
        gw_svg_says(element, "markerUnits", "userSpaceOnUse") ? 1 : gw_svg_stroke_width(shape);
    m.view.transform =
        gw_compose(gw_scaling(scale, scale),
                   gw_translation(gw_mul(gw_transform_point(m.view.content, anchor), -1)));
    bool clips = gw_svg_style_in_place(importer, element)->own.hides_overflow;
    m.view.window = clips ? gw_svg_box_bounds(box) : GW_NO_BOUNDS;
    m.view.scene = gw_svg_scene_of(importer, element, shape->viewport, &shape->style);
    read_orientation(source, element, &m);
    return m;
}

void gw_svg_place_markers(gw_svg_importer *importer, const gw_svg_instance *shape, gw_path path,
                          gw_figure *figure)
{
    gw_arena *scratch = gw_arena_open(importer->arena);
    vertex_array vertices = {0};
    for (gw_subpath subpath = {0}; gw_next_subpath(path, &subpath);) {
        add_subpath(scratch, &vertices, subpath);
    }
    int last = vertices.count - 1;
    const gw_span spans[] = {{0, 1}, {1, last - 1}, {last, 1}}; // start, mid and end
    GW_ARRAY(gw_view) views = {0};
    for (int kind = 0; kind < GW_COUNT_OF(spans) && last > 0; kind++) {
        const char *reference = shape->style.markers[kind];
        marker m = reference ? read_marker(importer, shape, reference) : (marker){0};
        for (int i = 0; i < spans[kind].count && m.view.scene; i++) {
            gw_svg_spend(&importer->source, shape->element, sizeof(gw_view));
            vertex at = vertices.items[spans[kind].first + i];
            gw_vec2 direction = or_else(m.direction, bisector(at));
            gw_transform stance =
                gw_rotation(gw_mul(direction, m.reverses_start && kind == 0 ? -1 : 1));
            stance.origin = at.point;
            gw_view view = m.view;
            view.transform = gw_compose(stance, view.transform);
            GW_PUSH(importer->arena, views, view);
        }
    }
    figure->markers = views.items;
    figure->marker_count = views.count;
    gw_arena_close(scratch);
}
