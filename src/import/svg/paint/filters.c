// Recognises the two filters that triangles can imitate, a blur and a drop shadow, in the forms in
// which editors and CSS write them.
#include "import/svg/paint/paint.h"

#include "base/color.h"
#include "import/svg/css/syntax.h"

static bool is_named(const gw_xml_element *element, const char *name)
{
    return gw_same_text(element->name, name);
}

// Returns how many numbers the attribute starts with, up to `most`.
static int read_numbers(const gw_xml_element *element, const char *name, double *numbers, int most)
{
    const char *c = gw_xml_value(element, name);
    int count = 0;
    for (; c && count < most && gw_svg_scan_number(&c, &numbers[count]); count++) {
        c = gw_svg_skip_comma(c);
    }
    return count;
}

static void read_primitive(gw_svg_importer *importer, const gw_xml_element *element,
                           gw_filter *filter)
{
    bool is_shadow = is_named(element, "feDropShadow");
    double numbers[20] = {is_shadow ? 2 : 0};
    if (is_shadow || is_named(element, "feGaussianBlur")) {
        int count = read_numbers(element, "stdDeviation", numbers, 2);
        filter->deviation = count == 2 ? sqrt(fabs(numbers[0] * numbers[1])) : numbers[0];
    }
    if (is_shadow || is_named(element, "feOffset")) {
        filter->offset = is_shadow ? (gw_vec2){2, 2} : (gw_vec2){0, 0};
        read_numbers(element, "dx", &filter->offset.x, 1);
        read_numbers(element, "dy", &filter->offset.y, 1);
    }
    const gw_svg_style *style = gw_svg_style_in_place(importer, element);
    if ((is_shadow || is_named(element, "feFlood")) && style->own.flood_transparency < 1) {
        gw_color color = gw_svg_plain_color(style, style->own.flood_color);
        filter->color = gw_rgba_of(color, 1 - style->own.flood_transparency);
        filter->is_tinted = true;
    }
    // Figma and Sketch tint with a matrix that ignores the colours that it is given.
    if (is_named(element, "feColorMatrix") && read_numbers(element, "values", numbers, 20) == 20 &&
        numbers[0] == 0 && numbers[6] == 0 && numbers[12] == 0) {
        filter->color = (gw_rgba){gw_clamp(numbers[4], 0, 1), gw_clamp(numbers[9], 0, 1),
                                  gw_clamp(numbers[14], 0, 1), gw_clamp(numbers[18], 0, 1)};
        filter->is_tinted = true;
    }
    filter->is_tinted |= gw_svg_says(element, "in", "SourceAlpha");
}

// Whether the primitive lays the plain picture over what came before.
static bool lays_source_on_top(const gw_xml_element *element)
{
    if (is_named(element, "feMerge")) {
        const gw_xml_element *node = element->first_child;
        while (node && node->next) {
            node = node->next;
        }
        return node && gw_svg_says(node, "in", "SourceGraphic");
    }
    bool is_over = !gw_xml_value(element, "operator") || gw_svg_says(element, "operator", "over");
    return (is_named(element, "feBlend") || is_named(element, "feComposite")) && is_over &&
           gw_svg_says(element, "in", "SourceGraphic");
}

static bool read_element(gw_svg_importer *importer, const gw_xml_element *element,
                         gw_filter *filter)
{
    const gw_xml_element *last = NULL;
    for (const gw_xml_element *child = element->first_child; child; child = child->next) {
        gw_svg_spend(&importer->source, child, 256);
        if (gw_starts_with(child->name, "fe")) {
            read_primitive(importer, child, filter);
            last = child;
        }
    }
    if (!last || gw_svg_says(element, "primitiveUnits", "objectBoundingBox")) {
        return false;
    }
    filter->is_shadow = is_named(last, "feDropShadow") || lays_source_on_top(last);
    bool spreads = filter->deviation > 0 || filter->offset.x != 0 || filter->offset.y != 0;
    return spreads && (filter->is_shadow || is_named(last, "feGaussianBlur"));
}

// The lengths of drop-shadow() stand together, with any colour before or after them.
static bool read_function(gw_arena *arena, const char *c, const gw_svg_style *style,
                          gw_filter *filter)
{
    filter->is_shadow = filter->is_tinted = gw_svg_scan_function(&c, "drop-shadow");
    if (!filter->is_shadow && !gw_svg_scan_function(&c, "blur")) {
        return false;
    }
    double lengths[3] = {0};
    gw_color color = style->color;
    for (int count = 0; *(c = gw_skip_space(c)) && *c != ')';) {
        gw_svg_length length;
        if (count < 3 && gw_svg_scan_length(&c, &style->units, &length)) {
            lengths[count++] = length.pixels;
            continue;
        }
        size_t size = gw_css_length_before(c, " \t\n)");
        if (size == 0 || !gw_parse_color(gw_copy_slice(arena, c, size), &color)) {
            return false;
        }
        c += size;
    }
    filter->deviation = lengths[filter->is_shadow ? 2 : 0];
    filter->offset = filter->is_shadow ? (gw_vec2){lengths[0], lengths[1]} : filter->offset;
    filter->color = gw_rgba_of(color, 1);
    return true;
}

const gw_filter *gw_svg_read_filter(gw_svg_importer *importer, const gw_svg_style *style)
{
    gw_svg_source *source = &importer->source;
    gw_filter filter = {.color = {0, 0, 0, 1}};
    const gw_xml_element *element = gw_svg_find_url(source, style->own.filter, GW_SVG_FILTER);
    bool is_known = element ? read_element(importer, element, &filter)
                            : read_function(source->arena, style->own.filter, style, &filter);
    return is_known ? GW_COPY(importer->arena, gw_filter, &filter, 1) : NULL;
}
