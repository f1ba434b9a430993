// Reads and writes colours as CSS Color 4 has them.
#include "base/color.h"

#include "base/array.h"
#include "base/color_space.h"
#include "base/number.h"

#include <math.h>
#include <string.h>

typedef struct named_color {
    const char *name;
    uint32_t rgb;
} named_color;

// In alphabetical order.
static const named_color named_colors[] = {
    {"aliceblue", 0xF0F8FF},
    {"antiquewhite", 0xFAEBD7},
    {"aqua", 0x00FFFF},
    {"aquamarine", 0x7FFFD4},
    {"azure", 0xF0FFFF},
    {"beige", 0xF5F5DC},
    {"bisque", 0xFFE4C4},
    {"black", 0x000000},
    {"blanchedalmond", 0xFFEBCD},
    {"blue", 0x0000FF},
    {"blueviolet", 0x8A2BE2},
    {"brown", 0xA52A2A},
    {"burlywood", 0xDEB887},
    {"cadetblue", 0x5F9EA0},
    {"chartreuse", 0x7FFF00},
    {"chocolate", 0xD2691E},
    {"coral", 0xFF7F50},
    {"cornflowerblue", 0x6495ED},
    {"cornsilk", 0xFFF8DC},
    {"crimson", 0xDC143C},
    {"cyan", 0x00FFFF},
    {"darkblue", 0x00008B},
    {"darkcyan", 0x008B8B},
    {"darkgoldenrod", 0xB8860B},
    {"darkgray", 0xA9A9A9},
    {"darkgreen", 0x006400},
    {"darkgrey", 0xA9A9A9},
    {"darkkhaki", 0xBDB76B},
    {"darkmagenta", 0x8B008B},
    {"darkolivegreen", 0x556B2F},
    {"darkorange", 0xFF8C00},
    {"darkorchid", 0x9932CC},
    {"darkred", 0x8B0000},
    {"darksalmon", 0xE9967A},
    {"darkseagreen", 0x8FBC8F},
    {"darkslateblue", 0x483D8B},
    {"darkslategray", 0x2F4F4F},
    {"darkslategrey", 0x2F4F4F},
    {"darkturquoise", 0x00CED1},
    {"darkviolet", 0x9400D3},
    {"deeppink", 0xFF1493},
    {"deepskyblue", 0x00BFFF},
    {"dimgray", 0x696969},
    {"dimgrey", 0x696969},
    {"dodgerblue", 0x1E90FF},
    {"firebrick", 0xB22222},
    {"floralwhite", 0xFFFAF0},
    {"forestgreen", 0x228B22},
    {"fuchsia", 0xFF00FF},
    {"gainsboro", 0xDCDCDC},
    {"ghostwhite", 0xF8F8FF},
    {"gold", 0xFFD700},
    {"goldenrod", 0xDAA520},
    {"gray", 0x808080},
    {"green", 0x008000},
    {"greenyellow", 0xADFF2F},
    {"grey", 0x808080},
    {"honeydew", 0xF0FFF0},
    {"hotpink", 0xFF69B4},
    {"indianred", 0xCD5C5C},
    {"indigo", 0x4B0082},
    {"ivory", 0xFFFFF0},
    {"khaki", 0xF0E68C},
    {"lavender", 0xE6E6FA},
    {"lavenderblush", 0xFFF0F5},
    {"lawngreen", 0x7CFC00},
    {"lemonchiffon", 0xFFFACD},
    {"lightblue", 0xADD8E6},
    {"lightcoral", 0xF08080},
    {"lightcyan", 0xE0FFFF},
    {"lightgoldenrodyellow", 0xFAFAD2},
    {"lightgray", 0xD3D3D3},
    {"lightgreen", 0x90EE90},
    {"lightgrey", 0xD3D3D3},
    {"lightpink", 0xFFB6C1},
    {"lightsalmon", 0xFFA07A},
    {"lightseagreen", 0x20B2AA},
    {"lightskyblue", 0x87CEFA},
    {"lightslategray", 0x778899},
    {"lightslategrey", 0x778899},
    {"lightsteelblue", 0xB0C4DE},
    {"lightyellow", 0xFFFFE0},
    {"lime", 0x00FF00},
    {"limegreen", 0x32CD32},
    {"linen", 0xFAF0E6},
    {"magenta", 0xFF00FF},
    {"maroon", 0x800000},
    {"mediumaquamarine", 0x66CDAA},
    {"mediumblue", 0x0000CD},
    {"mediumorchid", 0xBA55D3},
    {"mediumpurple", 0x9370DB},
    {"mediumseagreen", 0x3CB371},
    {"mediumslateblue", 0x7B68EE},
    {"mediumspringgreen", 0x00FA9A},
    {"mediumturquoise", 0x48D1CC},
    {"mediumvioletred", 0xC71585},
    {"midnightblue", 0x191970},
    {"mintcream", 0xF5FFFA},
    {"mistyrose", 0xFFE4E1},
    {"moccasin", 0xFFE4B5},
    {"navajowhite", 0xFFDEAD},
    {"navy", 0x000080},
    {"oldlace", 0xFDF5E6},
    {"olive", 0x808000},
    {"olivedrab", 0x6B8E23},
    {"orange", 0xFFA500},
    {"orangered", 0xFF4500},
    {"orchid", 0xDA70D6},
    {"palegoldenrod", 0xEEE8AA},
    {"palegreen", 0x98FB98},
    {"paleturquoise", 0xAFEEEE},
    {"palevioletred", 0xDB7093},
    {"papayawhip", 0xFFEFD5},
    {"peachpuff", 0xFFDAB9},
    {"peru", 0xCD853F},
    {"pink", 0xFFC0CB},
    {"plum", 0xDDA0DD},
    {"powderblue", 0xB0E0E6},
    {"purple", 0x800080},
    {"rebeccapurple", 0x663399},
    {"red", 0xFF0000},
    {"rosybrown", 0xBC8F8F},
    {"royalblue", 0x4169E1},
    {"saddlebrown", 0x8B4513},
    {"salmon", 0xFA8072},
    {"sandybrown", 0xF4A460},
    {"seagreen", 0x2E8B57},
    {"seashell", 0xFFF5EE},
    {"sienna", 0xA0522D},
    {"silver", 0xC0C0C0},
    {"skyblue", 0x87CEEB},
    {"slateblue", 0x6A5ACD},
    {"slategray", 0x708090},
    {"slategrey", 0x708090},
    {"snow", 0xFFFAFA},
    {"springgreen", 0x00FF7F},
    {"steelblue", 0x4682B4},
    {"tan", 0xD2B48C},
    {"teal", 0x008080},
    {"thistle", 0xD8BFD8},
    {"tomato", 0xFF6347},
    {"turquoise", 0x40E0D0},
    {"violet", 0xEE82EE},
    {"wheat", 0xF5DEB3},
    {"white", 0xFFFFFF},
    {"whitesmoke", 0xF5F5F5},
    {"yellow", 0xFFFF00},
    {"yellowgreen", 0x9ACD32},
};

typedef struct component {
    double value;
    bool percent;
} component;

static gw_color color_of_bits(uint32_t rgba)
{
    return (gw_color){(uint8_t)(rgba >> 24), (uint8_t)(rgba >> 16), (uint8_t)(rgba >> 8),
                      (uint8_t)rgba};
}

static bool find_named(const char *name, gw_color *color)
{
    int low = 0;
    int high = GW_COUNT_OF(named_colors);
    while (low < high) {
        int middle = (low + high) / 2;
        int order = strcmp(name, named_colors[middle].name);
        if (order == 0) {
            *color = color_of_bits(named_colors[middle].rgb << 8 | 0xFF);
            return true;
        }
        if (order < 0) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return false;
}

static bool parse_hex(const char *digits, gw_color *color)
{
    int count = 0;
    while (count < 8 && gw_hex_digit(digits[count]) >= 0) {
        count++;
    }
    if (*gw_skip_space(digits + count) || (count != 3 && count != 4 && count != 6 && count != 8)) {
        return false;
    }
    uint32_t bits = 0;
    for (int i = 0; i < count; i++) {
        uint32_t digit = (uint32_t)gw_hex_digit(digits[i]);
        bits = count <= 4 ? bits << 8 | digit * 0x11 : bits << 4 | digit;
    }
    *color = color_of_bits(count % 3 == 0 ? bits << 8 | 0xFF : bits);
    return true;
}

// Copies the name at `c` in lower case, as much as fits, and returns where it stopped.
static const char *scan_word(const char *c, char *word, size_t capacity)
{
    size_t length = 0;
    while ((gw_is_letter(*c) || (length > 0 && (gw_is_digit(*c) || *c == '-'))) &&
           length + 1 < capacity) {
        word[length++] = gw_lower(*c++);
    }
    word[length] = '\0';
    return c;
}

// A number, a percentage, `none`, which is zero, or an angle, which becomes degrees.
static bool scan_component(const char **cursor, component *result)
{
    static const struct {
        const char *name;
        double degrees;
    } units[] = {{"", 1}, {"deg", 1}, {"grad", 0.9}, {"rad", 57.29577951308232}, {"turn", 360}};

    char unit[8];
    if (!gw_scan_number(cursor, &result->value)) {
        *result = (component){0, false};
        *cursor = scan_word(*cursor, unit, sizeof unit);
        return gw_same_text(unit, "none");
    }
    result->percent = **cursor == '%';
    *cursor = scan_word(*cursor + result->percent, unit, sizeof unit);
    for (int i = 0; i < GW_COUNT_OF(units); i++) {
        if (gw_same_text(unit, units[i].name)) {
            result->value *= units[i].degrees;
            return isfinite(result->value);
        }
    }
    return false;
}

// Three or four components, and the closing bracket.
static bool parse_components(const char *c, component parts[4])
{
    for (int i = 0; i < 4; i++) {
        c = gw_skip_space(c);
        if (!scan_component(&c, &parts[i])) {
            return false;
        }
        c = gw_skip_space(c);
        if (*c == ')') {
            return i >= 2 && !*gw_skip_space(c + 1);
        }
        c += *c == ',' || (*c == '/' && i == 2);
    }
    return false;
}

static double within_one(double share)
{
    return share < 0 ? 0 : share > 1 ? 1 : share;
}

static uint8_t byte_of(double share)
{
    return (uint8_t)(within_one(share) * 255 + 0.5);
}

static uint8_t channel_of(component part, double full)
{
    return byte_of(part.value / (part.percent ? 100 : full));
}

// `phase` is the channel's place on the colour wheel, in twelfths.
static uint8_t hsl_channel(const component hsl[3], int phase)
{
    double lightness = within_one(hsl[2].value / 100);
    double swing = within_one(hsl[1].value / 100) * (0.5 - fabs(lightness - 0.5));
    double hour = fmod(fmod(hsl[0].value, 360) / 30 + 12 + phase, 12);
    double dip = 2 * within_one((4 - fabs(hour - 6)) / 2) - 1;
    return byte_of(lightness - swing * dip);
}

static bool parse_function(const char *name, const char *arguments, gw_color *color)
{
    char space[24] = "";
    if (gw_same_text(name, "color")) {
        arguments = scan_word(gw_skip_space(arguments), space, sizeof space);
    }
    component parts[4] = {[3] = {1, false}};
    if (!parse_components(arguments, parts)) {
        return false;
    }
    uint8_t alpha = channel_of(parts[3], 1);
    if (gw_same_text(name, "rgb") || gw_same_text(name, "rgba")) {
        // With commas, CSS wants the three all as numbers or all as percentages.
        if (strchr(arguments, ',') &&
            (parts[0].percent != parts[1].percent || parts[1].percent != parts[2].percent)) {
            return false;
        }
        *color = (gw_color){channel_of(parts[0], 255), channel_of(parts[1], 255),
                            channel_of(parts[2], 255), alpha};
        return true;
    }
    if (gw_same_text(name, "hsl") || gw_same_text(name, "hsla")) {
        *color =
            (gw_color){hsl_channel(parts, 0), hsl_channel(parts, 8), hsl_channel(parts, 4), alpha};
        return true;
    }
    double values[3];
    for (int i = 0; i < 3; i++) {
        values[i] = parts[i].value / (parts[i].percent ? 100 : 1);
    }
    if (!gw_color_in_space(space, values, color)) {
        return false;
    }
    color->a = alpha;
    return true;
}

bool gw_parse_color(const char *text, gw_color *color)
{
    const char *c = gw_skip_space(text);
    if (*c == '#') {
        return parse_hex(c + 1, color);
    }
    char word[24];
    c = scan_word(c, word, sizeof word);
    if (*c == '(') {
        return parse_function(word, c + 1, color);
    }
    if (*gw_skip_space(c)) {
        return false;
    }
    if (gw_same_text(word, "transparent")) {
        *color = (gw_color){0, 0, 0, 0};
        return true;
    }
    return find_named(word, color);
}

void gw_append_color(gw_buffer *buffer, gw_color color)
{
    gw_append_format(buffer, "#%02x%02x%02x", color.r, color.g, color.b);
    if (color.a != 255) {
        gw_append_format(buffer, "%02x", color.a);
    }
}
