// Reads each property's value into its field of the style.
#include "import/svg/css/fields.h"

#include "base/color.h"
#include "import/svg/css/syntax.h"

#include <float.h>
#include <string.h>

static int parse_choice(const gw_css_value *given)
{
    const char *c = given->text;
    int choice = gw_svg_scan_choice(&c, given->words);
    return *gw_skip_space(c) ? GW_NONE : choice;
}

static bool read_choice(const gw_css_value *given, void *field)
{
    int choice = parse_choice(given);
    if (choice != GW_NONE) {
        *(int *)field = choice;
    }
    return choice != GW_NONE;
}

// The keywords mean false and true by turns.
static bool read_flag(const gw_css_value *given, void *field)
{
    int choice = parse_choice(given);
    if (choice != GW_NONE) {
        *(bool *)field = choice % 2;
    }
    return choice != GW_NONE;
}

static bool read_is_none(const gw_css_value *given, void *field)
{
    *(bool *)field = gw_svg_is_keyword(given->text, "none");
    return true;
}

static bool read_text(const gw_css_value *given, void *field)
{
    *(const char **)field = gw_svg_is_keyword(given->text, "none") ? NULL : given->text;
    return true;
}

static bool read_markers(const gw_css_value *given, void *field)
{
    const char **markers = field;
    read_text(given, markers);
    markers[1] = markers[2] = markers[0];
    return true;
}

// SVG 2's `arcs` is drawn as a miter, as in every renderer.
static bool read_join(const gw_css_value *given, void *field)
{
    if (gw_svg_is_keyword(given->text, "arcs")) {
        *(int *)field = GW_JOIN_MITER;
        return true;
    }
    return read_choice(given, field);
}

static bool read_length(const gw_css_value *given, void *field)
{
    return gw_svg_parse_length(given->text, given->units, field);
}

// Refuses a negative length. But calc() may come to one, which counts as zero where it is used.
static bool scan_extent(const char **cursor, const gw_svg_units *units, gw_svg_length *length)
{
    bool has_minus = *gw_skip_space(*cursor) == '-';
    return gw_svg_scan_length(cursor, units, length) &&
           !(has_minus && gw_svg_pixels(*length, 1) < 0);
}

static bool read_extent(const gw_css_value *given, void *field)
{
    const char *c = given->text;
    gw_svg_length length;
    if (!scan_extent(&c, given->units, &length) || *gw_skip_space(c)) {
        return false;
    }
    *(gw_svg_length *)field = length;
    return true;
}

static bool read_size(const gw_css_value *given, void *field)
{
    gw_svg_size size = {.given = !gw_svg_is_keyword(given->text, "auto")};
    if (size.given && !read_extent(given, &size.length)) {
        return false;
    }
    *(gw_svg_size *)field = size;
    return true;
}

// Every corner passes a limit under 1, so that is as good as 1.
static bool read_miter_limit(const gw_css_value *given, void *field)
{
    double limit;
    if (!gw_svg_parse_number(given->text, &limit) || limit < 0) {
        return false;
    }
    *(double *)field = gw_most(limit, 1);
    return true;
}

static bool read_transparency(const gw_css_value *given, void *field)
{
    double opacity;
    if (!gw_svg_parse_share(given->text, given->units, &opacity)) {
        return false;
    }
    *(double *)field = 1 - opacity;
    return true;
}

static bool read_dashes(const gw_css_value *given, void *field)
{
    GW_ARRAY(gw_svg_length) lengths = {0};
    const char *c = gw_svg_is_keyword(given->text, "none") ? "" : given->text;
    for (; *c; c = gw_svg_skip_comma(c)) {
        gw_svg_length length;
        if (!scan_extent(&c, given->units, &length)) {
            return false;
        }
        GW_PUSH(given->arena, lengths, length);
    }
    *(gw_svg_dashes *)field = (gw_svg_dashes){lengths.items, lengths.count};
    return true;
}

// SVG 1.1 lets a colour of some profile follow the sRGB one.
static bool parse_color(gw_arena *arena, const char *text, gw_color *color)
{
    const char *profile = strstr(text, "icc-color(");
    return gw_parse_color(profile ? gw_copy_slice(arena, text, (size_t)(profile - text)) : text,
                          color);
}

// The first colour of light-dark(), since a level has no dark mode. Any other text stays as it is.
static const char *in_light_mode(gw_arena *arena, const char *text)
{
    const char *c = text;
    if (!gw_svg_scan_keyword(&c, "light-dark") || *c != '(') {
        return text;
    }
    size_t length = gw_css_length_before(++c, ",)");
    return c[length] == ',' ? gw_copy_slice(arena, c, length) : text;
}

static bool read_color(const gw_css_value *given, void *field)
{
    const char *text = in_light_mode(given->arena, given->text);
    return gw_svg_is_keyword(text, "currentcolor") || parse_color(given->arena, text, field);
}

static bool read_paint(const gw_css_value *given, void *field)
{
    static const char *const words[] = {"none", "currentcolor", "context-fill", "context-stroke",
                                        NULL};
    static const gw_svg_paint_type types[] = {GW_SVG_NO_PAINT, GW_SVG_CURRENT_COLOR,
                                              GW_SVG_CONTEXT_FILL, GW_SVG_CONTEXT_STROKE};
    gw_svg_paint paint = {0};
    gw_css_value rest = {.text = given->text, .words = words};
    gw_svg_scan_url(given->arena, &rest.text, &paint.url);
    rest.text = in_light_mode(given->arena, rest.text);
    int word = parse_choice(&rest);
    if (word != GW_NONE) {
        paint.type = types[word];
    } else if (parse_color(given->arena, rest.text, &paint.color)) {
        paint.type = GW_SVG_COLOR;
    } else if (*gw_skip_space(rest.text)) {
        return false;
    }
    *(gw_svg_paint *)field = paint;
    return true;
}

static bool scan_font_size(const char **cursor, double inherited, const gw_svg_units *units,
                           double *size)
{
    static const char *const words[] = {"smaller", "larger", "xx-small", "x-small",  "small",
                                        "medium",  "large",  "x-large",  "xx-large", NULL};
    static const double factors[] = {1 / 1.2, 1.2, 1 / 1.728, 1 / 1.44, 1 / 1.2,
                                     1,       1.2, 1.44,      1.728};
    int word = gw_svg_scan_choice(cursor, words);
    gw_svg_length length;
    if (word != GW_NONE) {
        *size = factors[word] * (word < 2 ? inherited : GW_MEDIUM_FONT_SIZE);
    } else if (gw_svg_scan_length(cursor, units, &length)) {
        *size = gw_svg_pixels(length, inherited);
    } else {
        return false;
    }
    return *size >= 0 && *size <= FLT_MAX;
}

static bool read_font_size(const gw_css_value *given, void *field)
{
    const char *c = given->text;
    double size;
    if (!scan_font_size(&c, given->units->font_size, given->units, &size) || *gw_skip_space(c)) {
        return false;
    }
    *(double *)field = size;
    return true;
}

// The size in the shorthand is its first word that could be one, but for a bare number: a weight.
// Before it stand the slant and the weight, and after it any height of line, and the families.
static bool read_font(const gw_css_value *given, void *field)
{
    gw_svg_style *style = given->style;
    for (const char *c = given->text; *c; c = gw_skip_space(c + strcspn(c, " \t\n\r"))) {
        const char *end = c;
        double size;
        bool is_size = scan_font_size(&end, given->units->font_size, given->units, &size);
        if (is_size && !gw_is_digit(end[-1])) {
            *(double *)field = size;
            style->font_family = gw_skip_space(end + strcspn(end, " \t\n\r"));
            break;
        }
        if (is_size || gw_svg_scan_keyword(&end, "bold")) {
            style->font_weight = is_size ? (int)gw_clamp(size, 1, 1000) : 700;
        }
        style->italic |=
            gw_svg_scan_keyword(&end, "italic") || gw_svg_scan_keyword(&end, "oblique");
    }
    return true;
}

// Percentages need the element's box, so it is parsed again once that is known.
static bool read_transform(const gw_css_value *given, void *field)
{
    gw_transform unused;
    bool valid = given->is_attribute ? gw_svg_parse_transform(given->text, &unused)
                                     : gw_svg_parse_css_transform(given->text, given->units,
                                                                  (gw_vec2){1, 1}, &unused);
    if (valid) {
        bool none = gw_svg_is_keyword(given->text, "none");
        *(gw_svg_transform_list *)field =
            (gw_svg_transform_list){none ? NULL : given->text, given->is_attribute};
    }
    return valid;
}

// A property such as `rotate` holds the arguments of the function that its one keyword names.
static bool read_lone_transform(const gw_css_value *given, void *field)
{
    gw_css_value call = *given;
    if (!gw_svg_is_keyword(given->text, "none")) {
        call.text = gw_format_text(given->arena, "%s(%s)", given->words[0], given->text);
    }
    return read_transform(&call, field);
}

static bool read_origin(const gw_css_value *given, void *field)
{
    const char *c = given->text;
    gw_svg_length origin[2], depth;
    if (!gw_svg_scan_position(&c, given->units, origin)) {
        return false;
    }
    gw_svg_scan_length(&c, given->units, &depth);
    if (*gw_skip_space(c)) {
        return false;
    }
    memcpy(field, origin, sizeof origin);
    return true;
}

int gw_svg_scan_box_type(const char **cursor)
{
    static const char *const words[] = {"view-box",   "fill-box",   "content-box", "padding-box",
                                        "stroke-box", "border-box", "margin-box",  NULL};
    int word = gw_svg_scan_choice(cursor, words);
    return word == GW_NONE ? GW_NONE : (word + 2) / 3; // after the first, three names for each
}

static bool read_box_type(const gw_css_value *given, void *field)
{
    const char *c = given->text;
    int type = gw_svg_scan_box_type(&c);
    if (type == GW_NONE || *gw_skip_space(c)) {
        return false;
    }
    *(int *)field = type;
    return true;
}

// The steps that are named come first, and the others follow as they normally do.
static bool read_paint_order(const gw_css_value *given, void *field)
{
    uint8_t order[GW_PAINT_STEPS];
    bool is_named[GW_PAINT_STEPS] = {false};
    int count = 0;
    const char *c = gw_svg_is_keyword(given->text, "normal") ? "" : given->text;
    while (*gw_skip_space(c)) {
        int step = gw_svg_scan_choice(&c, given->words);
        if (step == GW_NONE || is_named[step]) {
            return false;
        }
        is_named[step] = true;
        order[count++] = (uint8_t)step;
    }
    for (int step = 0; step < GW_PAINT_STEPS; step++) {
        if (!is_named[step]) {
            order[count++] = (uint8_t)step;
        }
    }
    memcpy(field, order, sizeof order);
    return true;
}

static bool read_is_slanted(const gw_css_value *given, void *field)
{
    *(bool *)field = !gw_svg_is_keyword(given->text, "normal");
    return true;
}

static bool read_weight(const gw_css_value *given, void *field)
{
    static const int numbers[] = {400, 700, 700, 300};
    int word = parse_choice(given);
    double weight = word == GW_NONE ? 0 : numbers[word];
    if (word == GW_NONE && !gw_svg_parse_number(given->text, &weight)) {
        return false;
    }
    *(int *)field = (int)gw_clamp(weight, 1, 1000);
    return true;
}

#define FIELD(name) offsetof(gw_svg_style, name), sizeof(((gw_svg_style *)NULL)->name)

static const char *const rules[] = {"nonzero", "evenodd", NULL};
static const char *const caps[] = {"butt", "round", "square", NULL};
static const char *const joins[] = {"miter", "miter-clip", "round", "bevel", NULL};
static const char *const overflows[] = {"visible", "hidden", "auto", "scroll",
                                        "visible", "clip",   NULL};
static const char *const effects[] = {"none", "non-scaling-stroke", NULL};
static const char *const visibilities[] = {"visible", "hidden", "visible", "collapse", NULL};
static const char *const steps[] = {"fill", "stroke", "markers", NULL};
static const char *const mask_types[] = {"luminance", "alpha", NULL};
static const char *const weights[] = {"normal", "bold", "bolder", "lighter", NULL};
static const char *const anchors[] = {"start", "middle", "end", NULL};
static const char *const blends[] = {
    "normal",      "multiply",     "darken",     "color-burn", "screen",     "lighten",
    "color-dodge", "plus-lighter", "overlay",    "hard-light", "soft-light", "difference",
    "exclusion",   "hue",          "saturation", "color",      "luminosity", NULL};
static const char *const translate[] = {"translate", NULL};
static const char *const rotate[] = {"rotate", NULL};
static const char *const scale[] = {"scale", NULL};

const gw_css_field gw_css_fields[GW_CSS_CUSTOM] = {
    [GW_CSS_CLIP_PATH] = {FIELD(own.clip_path), read_text, NULL},
    [GW_CSS_CLIP_RULE] = {FIELD(clip_rule), read_choice, rules},
    [GW_CSS_COLOR] = {FIELD(color), read_color, NULL},
    [GW_CSS_CX] = {FIELD(own.cx), read_length, NULL},
    [GW_CSS_CY] = {FIELD(own.cy), read_length, NULL},
    [GW_CSS_D] = {FIELD(own.path_data), read_text, NULL},
    [GW_CSS_DISPLAY] = {FIELD(own.undisplayed), read_is_none, NULL},
    [GW_CSS_FILL] = {FIELD(fill), read_paint, NULL},
    [GW_CSS_FILL_OPACITY] = {FIELD(fill_transparency), read_transparency, NULL},
    [GW_CSS_FILL_RULE] = {FIELD(fill_rule), read_choice, rules},
    [GW_CSS_FILTER] = {FIELD(own.filter), read_text, NULL},
    [GW_CSS_FLOOD_COLOR] = {FIELD(own.flood_color), read_paint, NULL},
    [GW_CSS_FLOOD_OPACITY] = {FIELD(own.flood_transparency), read_transparency, NULL},
    [GW_CSS_FONT] = {FIELD(units.font_size), read_font, NULL},
    [GW_CSS_FONT_FAMILY] = {FIELD(font_family), read_text, NULL},
    [GW_CSS_FONT_SIZE] = {FIELD(units.font_size), read_font_size, NULL},
    [GW_CSS_FONT_STYLE] = {FIELD(italic), read_is_slanted, NULL},
    [GW_CSS_FONT_WEIGHT] = {FIELD(font_weight), read_weight, weights},
    [GW_CSS_HEIGHT] = {FIELD(own.height), read_size, NULL},
    [GW_CSS_MARKER] = {FIELD(markers), read_markers, NULL},
    [GW_CSS_MARKER_END] = {FIELD(markers[2]), read_text, NULL},
    [GW_CSS_MARKER_MID] = {FIELD(markers[1]), read_text, NULL},
    [GW_CSS_MARKER_START] = {FIELD(markers[0]), read_text, NULL},
    [GW_CSS_MASK] = {FIELD(own.mask), read_text, NULL},
    [GW_CSS_MASK_IMAGE] = {FIELD(own.mask), read_text, NULL},
    [GW_CSS_MASK_TYPE] = {FIELD(own.masks_by_alpha), read_flag, mask_types},
    [GW_CSS_MIX_BLEND_MODE] = {FIELD(own.blend_mode), read_choice, blends},
    [GW_CSS_OPACITY] = {FIELD(own.transparency), read_transparency, NULL},
    [GW_CSS_OVERFLOW] = {FIELD(own.hides_overflow), read_flag, overflows},
    [GW_CSS_PAINT_ORDER] = {FIELD(paint_order), read_paint_order, steps},
    [GW_CSS_R] = {FIELD(own.r), read_size, NULL},
    [GW_CSS_ROTATE] = {FIELD(own.rotate), read_lone_transform, rotate},
    [GW_CSS_RX] = {FIELD(own.rx), read_size, NULL},
    [GW_CSS_RY] = {FIELD(own.ry), read_size, NULL},
    [GW_CSS_SCALE] = {FIELD(own.scale), read_lone_transform, scale},
    [GW_CSS_STOP_COLOR] = {FIELD(own.stop_color), read_paint, NULL},
    [GW_CSS_STOP_OPACITY] = {FIELD(own.stop_transparency), read_transparency, NULL},
    [GW_CSS_STROKE] = {FIELD(stroke), read_paint, NULL},
    [GW_CSS_STROKE_DASHARRAY] = {FIELD(dashes), read_dashes, NULL},
    [GW_CSS_STROKE_DASHOFFSET] = {FIELD(dash_offset), read_length, NULL},
    [GW_CSS_STROKE_LINECAP] = {FIELD(cap), read_choice, caps},
    [GW_CSS_STROKE_LINEJOIN] = {FIELD(join), read_join, joins},
    [GW_CSS_STROKE_MITERLIMIT] = {FIELD(miter_limit), read_miter_limit, NULL},
    [GW_CSS_STROKE_OPACITY] = {FIELD(stroke_transparency), read_transparency, NULL},
    [GW_CSS_STROKE_WIDTH] = {FIELD(stroke_width), read_extent, NULL},
    [GW_CSS_TEXT_ANCHOR] = {FIELD(text_anchor), read_choice, anchors},
    [GW_CSS_TRANSFORM] = {FIELD(own.transform), read_transform, NULL},
    [GW_CSS_TRANSFORM_BOX] = {FIELD(own.transform_box), read_box_type, NULL},
    [GW_CSS_TRANSFORM_ORIGIN] = {FIELD(own.transform_origin), read_origin, NULL},
    [GW_CSS_TRANSLATE] = {FIELD(own.translate), read_lone_transform, translate},
    [GW_CSS_VECTOR_EFFECT] = {FIELD(own.non_scaling_stroke), read_flag, effects},
    [GW_CSS_VISIBILITY] = {FIELD(invisible), read_flag, visibilities},
    [GW_CSS_WIDTH] = {FIELD(own.width), read_size, NULL},
    [GW_CSS_X] = {FIELD(own.x), read_length, NULL},
    [GW_CSS_Y] = {FIELD(own.y), read_length, NULL},
};

bool gw_css_takes_color(const gw_css_field *field)
{
    return field->read == read_paint || field->read == read_color;
}
