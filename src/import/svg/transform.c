// Parses transform lists of both syntaxes, `viewBox` and `preserveAspectRatio`.
#include "import/svg/transform.h"

#include "math/trig.h"

typedef enum operation {
    MATRIX,
    MATRIX_3D,
    TRANSLATE,
    TRANSLATE_X,
    TRANSLATE_Y,
    SCALE,
    SCALE_X,
    SCALE_Y,
    ROTATE,
    SKEW,
    SKEW_Y,
    DEPTH_ONLY,
} operation;

typedef struct function {
    const char *name;
    operation does;
    // A letter for each argument: a number, a factor, an angle, or a length along x or y. The list
    // may end at a bar.
    const char *arguments;
    bool css_only;
} function;

static const function functions[] = {
    {"matrix", MATRIX, "nnnnnn", false},
    {"translate", TRANSLATE, "x|y", false},
    {"scale", SCALE, "f|f", false},
    {"rotate", ROTATE, "a|xy", false},
    {"skewx", SKEW, "a", false},
    {"skewy", SKEW_Y, "a", false},
    {"skew", SKEW, "a|a", true},
    {"translatex", TRANSLATE_X, "x", true},
    {"translatey", TRANSLATE_Y, "y", true},
    {"translatez", DEPTH_ONLY, "x", true},
    {"translate3d", TRANSLATE, "xyx", true},
    {"scalex", SCALE_X, "f", true},
    {"scaley", SCALE_Y, "f", true},
    {"scalez", DEPTH_ONLY, "f", true},
    {"scale3d", SCALE, "fff", true},
    {"rotatez", ROTATE, "a", true},
    {"matrix3d", MATRIX_3D, "nnnnnnnnnnnnnnnn", true},
};

typedef struct list_reader {
    const char *cursor;
    const gw_svg_units *units; // NULL in the attribute
    gw_vec2 box;
} list_reader;

static bool scan_argument(list_reader *reader, char kind, double *value)
{
    if (reader->units && kind == 'a') {
        return gw_svg_scan_angle(&reader->cursor, value);
    }
    if (reader->units && (kind == 'x' || kind == 'y')) {
        gw_svg_length length;
        if (!gw_svg_scan_length(&reader->cursor, reader->units, &length)) {
            return false;
        }
        *value = gw_svg_pixels(length, kind == 'x' ? reader->box.x : reader->box.y);
        return true;
    }
    if (!gw_svg_scan_number(&reader->cursor, value)) {
        return false;
    }
    if (reader->units && kind == 'f' && *reader->cursor == '%') {
        reader->cursor++;
        *value /= 100;
    }
    return true;
}

// Reads up to the closing bracket. Returns how many arguments there were, or 0 if they are wrong.
static int scan_arguments(list_reader *reader, const char *kinds, double *values)
{
    for (int count = 0;; kinds++) {
        if (*kinds == '|' || !*kinds) {
            reader->cursor = gw_skip_space(reader->cursor);
            if (*reader->cursor == ')') {
                reader->cursor++;
                return count;
            }
            if (!*kinds) {
                return 0;
            }
            continue;
        }
        if (count > 0) {
            reader->cursor = gw_svg_skip_comma(reader->cursor);
        }
        if (!scan_argument(reader, *kinds, &values[count++])) {
            return 0;
        }
    }
}

static double tangent(double degrees)
{
    gw_vec2 direction = gw_direction_degrees(degrees);
    return direction.y / direction.x;
}

gw_transform gw_svg_transform_about(gw_transform transform, gw_vec2 center)
{
    gw_vec2 drift = gw_sub(center, gw_transform_vector(transform, center));
    transform.origin = gw_add(transform.origin, drift);
    return transform;
}

// Arguments that were left out are zero.
static gw_transform transform_of(operation does, const double *v, int count)
{
    switch (does) {
    case MATRIX:
        return (gw_transform){{v[0], v[1]}, {v[2], v[3]}, {v[4], v[5]}};
    case MATRIX_3D:
        return (gw_transform){{v[0], v[1]}, {v[4], v[5]}, {v[12], v[13]}};
    case TRANSLATE:
    case TRANSLATE_X:
        return gw_translation((gw_vec2){v[0], v[1]});
    case TRANSLATE_Y:
        return gw_translation((gw_vec2){0, v[0]});
    case SCALE:
        return gw_scaling(v[0], v[count > 1]);
    case SCALE_X:
        return gw_scaling(v[0], 1);
    case SCALE_Y:
        return gw_scaling(1, v[0]);
    case ROTATE:
        return gw_svg_transform_about(gw_rotation(gw_direction_degrees(v[0])),
                                      (gw_vec2){v[1], v[2]});
    case SKEW:
        return (gw_transform){{1, tangent(v[1])}, {tangent(v[0]), 1}, {0, 0}};
    case SKEW_Y:
        return (gw_transform){{1, tangent(v[0])}, {0, 1}, {0, 0}};
    case DEPTH_ONLY:
        break;
    }
    return GW_IDENTITY;
}

static const function *scan_function(list_reader *reader)
{
    for (int i = 0; i < GW_COUNT_OF(functions); i++) {
        if ((reader->units || !functions[i].css_only) &&
            gw_svg_scan_function(&reader->cursor, functions[i].name)) {
            return &functions[i];
        }
    }
    return NULL;
}

static bool parse_list(list_reader reader, gw_transform *transform)
{
    gw_transform product = GW_IDENTITY;
    gw_svg_scan_keyword(&reader.cursor, "none");
    while (*gw_skip_space(reader.cursor)) {
        const function *called = scan_function(&reader);
        double values[16] = {0};
        int count = called ? scan_arguments(&reader, called->arguments, values) : 0;
        if (count == 0) {
            return false;
        }
        product = gw_compose(product, transform_of(called->does, values, count));
        reader.cursor = gw_svg_skip_comma(reader.cursor);
    }
    if (!isfinite(gw_length(product.x) + gw_length(product.y) + gw_length(product.origin))) {
        return false;
    }
    *transform = product;
    return true;
}

bool gw_svg_parse_transform(const char *text, gw_transform *transform)
{
    return parse_list((list_reader){.cursor = text}, transform);
}

bool gw_svg_parse_css_transform(const char *text, const gw_svg_units *units, gw_vec2 box,
                                gw_transform *transform)
{
    return parse_list((list_reader){text, units, box}, transform);
}

bool gw_svg_parse_view_box(const char *text, gw_svg_box *box)
{
    double numbers[4];
    for (int i = 0; i < 4; i++) {
        if (!gw_svg_scan_number(&text, &numbers[i])) {
            return false;
        }
        text = gw_svg_skip_comma(text);
    }
    *box = (gw_svg_box){{numbers[0], numbers[1]}, {numbers[2], numbers[3]}};
    return !*text && numbers[2] >= 0 && numbers[3] >= 0;
}

bool gw_svg_parse_fit(const char *text, gw_svg_fit *fit)
{
    static const char *const alignments[] = {
        "xminymin", "xmidymin", "xmaxymin", "xminymid", "xmidymid", "xmaxymid",
        "xminymax", "xmidymax", "xmaxymax", "none",     NULL,
    };
    static const char *const sizes[] = {"meet", "slice", NULL};
    gw_svg_scan_keyword(&text, "defer");
    int alignment = gw_svg_scan_choice(&text, alignments);
    bool slice = gw_svg_scan_choice(&text, sizes) == 1;
    if (alignment == GW_NONE || *gw_skip_space(text)) {
        return false;
    }
    int column = alignment % 3;
    int row = alignment / 3;
    *fit = row == 3 ? (gw_svg_fit){.stretch = true}
                    : (gw_svg_fit){.slice = slice, .alignment = {column * 0.5, row * 0.5}};
    return true;
}

gw_transform gw_svg_fit_view_box(gw_svg_box view_box, gw_svg_box viewport, gw_svg_fit fit)
{
    gw_vec2 scale = {viewport.size.x / view_box.size.x, viewport.size.y / view_box.size.y};
    if (!fit.stretch) {
        scale.x = scale.y = fit.slice ? gw_most(scale.x, scale.y) : gw_least(scale.x, scale.y);
    }
    gw_transform transform = gw_scaling(scale.x, scale.y);
    gw_vec2 spare = gw_sub(viewport.size, gw_transform_vector(transform, view_box.size));
    gw_vec2 margin = {spare.x * fit.alignment.x, spare.y * fit.alignment.y};
    transform.origin =
        gw_sub(gw_add(viewport.corner, margin), gw_transform_vector(transform, view_box.corner));
    return transform;
}
