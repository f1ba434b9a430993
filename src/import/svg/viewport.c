// Works out the viewports that `svg` and `symbol` elements open.
#include "import/svg/importer.h"

#include <float.h>

// What percentages refer to when the root has neither a size nor a viewBox.
#define UNKNOWN_SIDE 100.0

bool gw_svg_read_view_box(gw_svg_source *source, const gw_xml_element *element, gw_svg_box *box)
{
    const char *text = gw_xml_value(element, "viewBox");
    bool valid = text && gw_svg_parse_view_box(text, box);
    if (text && !valid) {
        gw_svg_warn(source, element,
                    "the viewBox '%.60s' is ignored; give it x, y, a width and a height", text);
    }
    return valid;
}

gw_svg_fit gw_svg_read_fit(gw_svg_source *source, const gw_xml_element *element)
{
    gw_svg_fit fit = GW_SVG_CENTERED;
    const char *text = gw_xml_value(element, "preserveAspectRatio");
    if (text && !gw_svg_parse_fit(text, &fit)) {
        gw_svg_warn(source, element,
                    "the preserveAspectRatio '%.60s' is ignored; write one like 'xMinYMin meet'",
                    text);
    }
    return fit;
}

// `view_box` may be NULL.
static gw_svg_viewport fitted(gw_svg_source *source, const gw_xml_element *element, gw_svg_box box,
                              const gw_svg_box *view_box)
{
    if (!view_box) {
        return (gw_svg_viewport){box, gw_translation(box.corner), box.size, false};
    }
    gw_svg_fit fit = gw_svg_read_fit(source, element);
    return (gw_svg_viewport){box, gw_svg_fit_view_box(*view_box, box, fit), view_box->size, false};
}

static double side_of(gw_svg_size of_use, gw_svg_size own, double whole)
{
    gw_svg_size size = of_use.given ? of_use : own;
    return size.given ? gw_least(gw_svg_pixels(size.length, whole), FLT_MAX) : whole;
}

// Moves a symbol so that its `refX` and `refY`, where it has them, lie at its position.
static void align_reference(const gw_svg_instance *symbol, gw_svg_viewport *viewport)
{
    static const char *const names[] = {"refX", "refY"};
    gw_vec2 shift = {0, 0};
    for (int axis = 0; axis < 2; axis++) {
        const char *text = gw_xml_value(symbol->element, names[axis]);
        gw_svg_length position[2];
        if (!text || !gw_svg_scan_position(&text, &symbol->style.units, position)) {
            continue;
        }
        // A lone `top` or `bottom` lands in the second place, and anything else in the first.
        gw_svg_length length = position[position[1].percent != 50];
        gw_vec2 point = {gw_svg_pixels(length, viewport->inner_size.x),
                         gw_svg_pixels(length, viewport->inner_size.y)};
        gw_vec2 back = gw_sub(viewport->box.corner, gw_transform_point(viewport->content, point));
        shift = axis == 0 ? (gw_vec2){back.x, 0} : (gw_vec2){shift.x, back.y};
    }
    viewport->box.corner = gw_add(viewport->box.corner, shift);
    viewport->content.origin = gw_add(viewport->content.origin, shift);
}

bool gw_svg_nested_viewport(gw_svg_source *source, const gw_svg_instance *instance,
                            const gw_svg_instance *use, gw_svg_viewport *viewport)
{
    const gw_svg_own_style *own = &instance->style.own;
    const gw_svg_own_style *outer = use ? &use->style.own : own;
    gw_svg_box box = {gw_svg_corner(instance),
                      {side_of(outer->width, own->width, instance->viewport.x),
                       side_of(outer->height, own->height, instance->viewport.y)}};
    gw_svg_box view_box;
    bool has_view_box = gw_svg_read_view_box(source, instance->element, &view_box);
    if (!gw_svg_has_area(box.size) || (has_view_box && !gw_svg_has_area(view_box.size))) {
        gw_svg_warn(source, instance->element,
                    "its viewport or viewBox has no area, so nothing in it is drawn; give it a "
                    "width and a height");
        return false;
    }
    *viewport = fitted(source, instance->element, box, has_view_box ? &view_box : NULL);
    viewport->clips = own->hides_overflow;
    if (instance->kind == GW_SVG_SYMBOL) {
        align_reference(instance, viewport);
    }
    return true;
}

// The attribute comes first: a page's rule such as `svg { width: 100% }` should not resize a level.
static double root_side(const gw_svg_instance *root, const char *name, gw_svg_size styled,
                        double otherwise)
{
    gw_svg_units units = root->style.units;
    units.canvas = (gw_vec2){0, 0};
    const char *text = gw_xml_value(root->element, name);
    if (text) {
        styled.length = (gw_svg_length){0, 0};
        gw_svg_parse_length(text, &units, &styled.length);
    }
    return styled.length.pixels > 0 && styled.length.percent == 0 ? styled.length.pixels
                                                                  : otherwise;
}

gw_svg_viewport gw_svg_root_viewport(gw_svg_source *source, const gw_svg_instance *root)
{
    gw_svg_box view_box;
    bool has_view_box = gw_svg_read_view_box(source, root->element, &view_box);
    if (has_view_box && !gw_svg_has_area(view_box.size)) {
        gw_svg_warn(source, root->element,
                    "the viewBox has no area, and is ignored; give it a width and a height");
        has_view_box = false;
    }
    gw_vec2 otherwise = has_view_box ? view_box.size : (gw_vec2){0, 0};
    gw_svg_box box = {.size = {root_side(root, "width", root->style.own.width, otherwise.x),
                               root_side(root, "height", root->style.own.height, otherwise.y)}};
    gw_svg_viewport viewport = fitted(source, root->element, box, has_view_box ? &view_box : NULL);
    viewport.inner_size.x = viewport.inner_size.x > 0 ? viewport.inner_size.x : UNKNOWN_SIDE;
    viewport.inner_size.y = viewport.inner_size.y > 0 ? viewport.inner_size.y : UNKNOWN_SIDE;
    return viewport;
}
