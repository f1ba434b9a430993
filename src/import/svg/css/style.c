// Lays an element's declarations over the style that it inherits.
#include "import/svg/css/style.h"

#include "import/svg/css/fields.h"
#include "import/svg/css/variables.h"

#include <string.h>

// These have no bearing on geometry, except in a mask.
static const bool only_paints[GW_CSS_CUSTOM] = {
    [GW_CSS_FILL_OPACITY] = true, [GW_CSS_FLOOD_COLOR] = true,    [GW_CSS_FLOOD_OPACITY] = true,
    [GW_CSS_FONT_FAMILY] = true,  [GW_CSS_FONT_STYLE] = true,     [GW_CSS_FONT_WEIGHT] = true,
    [GW_CSS_MASK_TYPE] = true,    [GW_CSS_MIX_BLEND_MODE] = true, [GW_CSS_PAINT_ORDER] = true,
    [GW_CSS_STOP_OPACITY] = true, [GW_CSS_STROKE_OPACITY] = true, [GW_CSS_TEXT_ANCHOR] = true,
};

static const gw_svg_style initial_style = {
    .units = {GW_MEDIUM_FONT_SIZE, GW_MEDIUM_FONT_SIZE, {0, 0}},
    .color = {0, 0, 0, 255},
    .fill = {.type = GW_SVG_COLOR, .color = {0, 0, 0, 255}},
    .stroke_width = {.pixels = 1},
    .miter_limit = 4,
    .font_weight = 400,
    .paint_order = {GW_PAINT_FILL, GW_PAINT_STROKE, GW_PAINT_MARKERS},
};

gw_svg_style gw_svg_initial_style(void)
{
    return initial_style;
}

// The style that a property comes from where nothing sets it.
static const gw_svg_style *unset_style(const gw_css_field *which, const gw_svg_style *parent)
{
    return which->offset < offsetof(gw_svg_style, own) ? parent : &initial_style;
}

static void copy_property(const gw_css_field *which, const gw_svg_style *from, gw_svg_style *to)
{
    memcpy((char *)to + which->offset, (const char *)from + which->offset, which->size);
}

// The style that a keyword such as `inherit` takes the property from; NULL for any other value.
static const gw_svg_style *style_named(const char *text, const gw_css_field *which,
                                       const gw_svg_style *parent)
{
    if (gw_svg_is_keyword(text, "inherit")) {
        return parent;
    }
    if (gw_svg_is_keyword(text, "unset") || gw_svg_is_keyword(text, "revert")) {
        return unset_style(which, parent);
    }
    return gw_svg_is_keyword(text, "initial") ? &initial_style : NULL;
}

static bool sets_font_size(gw_css_property which)
{
    return which == GW_CSS_FONT || which == GW_CSS_FONT_SIZE;
}

static void apply(gw_svg_source *source, const gw_xml_element *element,
                  const gw_css_declaration *declaration, const gw_svg_style *parent,
                  gw_svg_style *style)
{
    const char *text = declaration->value;
    if (declaration->property != GW_CSS_D || !declaration->is_attribute) {
        gw_svg_spend(source, element, GW_SVG_VALUE_BYTE_STEPS * strlen(text));
        text = gw_css_substitute(source, element, style->variables, text);
    }
    const gw_css_field *which = &gw_css_fields[declaration->property];
    // A value with var() in it displaces the weaker ones even if it comes to nothing. But a colour
    // function may be one that only browsers know, and then the weaker one is its fallback.
    bool is_color_function = text && (gw_css_takes_color(which)) && strchr(text, '(');
    if (text != declaration->value && !is_color_function) {
        copy_property(which, unset_style(which, parent), style);
    }
    if (text && !*gw_skip_space(text)) {
        return;
    }
    const gw_svg_style *named = text ? style_named(text, which, parent) : NULL;
    if (named) {
        copy_property(which, named, style);
        return;
    }
    const gw_svg_units *units =
        sets_font_size(declaration->property) ? &parent->units : &style->units;
    gw_css_value given = {source->arena, text,         declaration->is_attribute,
                          units,         which->words, style};
    if (!text || !which->read(&given, (char *)style + which->offset)) {
        gw_svg_warn_of_value(source, element, declaration->name, declaration->value);
    }
}

gw_svg_style gw_svg_compute_style(gw_svg_source *source, const gw_xml_element *element,
                                  gw_css_declarations declared, const gw_svg_style *parent)
{
    gw_svg_style style = *parent;
    style.own = initial_style.own;
    gw_svg_spend(source, element, GW_SVG_DECLARATION_STEPS * (size_t)declared.count);

    // Any value may depend on the variables, and any length on the font size.
    style.variables = gw_css_open_scope(source, element, declared, parent->variables);
    for (int i = 0; i < declared.count; i++) {
        if (sets_font_size(declared.items[i].property)) {
            apply(source, element, &declared.items[i], parent, &style);
        }
    }
    if (!element->parent) {
        style.units.root_font_size = style.units.font_size;
    }
    for (int i = 0; i < declared.count; i++) {
        gw_css_property which = declared.items[i].property;
        if (which != GW_CSS_CUSTOM && !sets_font_size(which) &&
            (source->reads_paint || !only_paints[which])) {
            apply(source, element, &declared.items[i], parent, &style);
        }
    }
    return style;
}
