// Cuts CSS into its parts.
#include "import/svg/css/syntax.h"

#include "import/svg/css/values.h"

#include <string.h>

static const char *const property_names[GW_CSS_CUSTOM] = {
    "clip-path",
    "clip-rule",
    "color",
    "cx",
    "cy",
    "d",
    "display",
    "fill",
    "fill-opacity",
    "fill-rule",
    "filter",
    "flood-color",
    "flood-opacity",
    "font",
    "font-family",
    "font-size",
    "font-style",
    "font-weight",
    "height",
    "marker",
    "marker-end",
    "marker-mid",
    "marker-start",
    "mask",
    "mask-image",
    "mask-type",
    "mix-blend-mode",
    "opacity",
    "overflow",
    "paint-order",
    "r",
    "rotate",
    "rx",
    "ry",
    "scale",
    "stop-color",
    "stop-opacity",
    "stroke",
    "stroke-dasharray",
    "stroke-dashoffset",
    "stroke-linecap",
    "stroke-linejoin",
    "stroke-miterlimit",
    "stroke-opacity",
    "stroke-width",
    "text-anchor",
    "transform",
    "transform-box",
    "transform-origin",
    "translate",
    "vector-effect",
    "visibility",
    "width",
    "x",
    "y",
};

int gw_css_find_property(const char *name)
{
    int low = 0;
    int high = GW_COUNT_OF(property_names);
    while (high - low > 1) {
        int middle = (low + high) / 2;
        const char *other = property_names[middle];
        bool before = *name != *other ? *name < *other : strcmp(name, other) < 0;
        *(before ? &high : &low) = middle;
    }
    return gw_same_text(name, property_names[low]) ? low : GW_NONE;
}

// The length of the string or the escape that starts here; otherwise 1.
static size_t token_length(const char *text)
{
    if (*text == '\\') {
        return text[1] ? 2 : 1;
    }
    if (*text != '"' && *text != '\'') {
        return 1;
    }
    size_t length = 1;
    while (text[length] && text[length] != *text && text[length] != '\n') {
        length += text[length] == '\\' && text[length + 1] ? 2 : 1;
    }
    return length + (text[length] == *text);
}

char *gw_css_without_comments(gw_arena *arena, const char *text)
{
    char *copy = gw_copy_text(arena, text);
    for (char *c = copy; (c = strpbrk(c, "/\"'\\")) != NULL;) {
        if (c[0] != '/' || c[1] != '*') {
            c += token_length(c);
            continue;
        }
        const char *end = strstr(c + 2, "*/");
        size_t length = end ? (size_t)(end + 2 - c) : strlen(c);
        memset(c, ' ', length);
        c += length;
    }
    return copy;
}

size_t gw_css_length_before(const char *text, const char *stops)
{
    int depth = 0;
    const char *c = text;
    for (; *c; c += token_length(c)) {
        if (gw_svg_is_name_char(*c)) {
            continue;
        }
        if (depth == 0 && strchr(stops, *c)) {
            break;
        }
        if (*c == '(' || *c == '[' || *c == '{') {
            depth++;
        } else if (depth > 0 && (*c == ')' || *c == ']' || *c == '}')) {
            depth--;
        }
    }
    return (size_t)(c - text);
}

static char *trim(char *text)
{
    text += gw_skip_space(text) - text;
    size_t length = strlen(text);
    while (length > 0 && gw_is_space(text[length - 1])) {
        length--;
    }
    text[length] = '\0';
    return text;
}

static void add_declaration(gw_arena *arena, char *name, char *value, gw_css_declarations *list)
{
    int property = GW_CSS_CUSTOM;
    if (!gw_starts_with(name, "--")) {
        for (char *c = name; *c; c++) {
            *c = gw_lower(*c);
        }
        property = gw_css_find_property(name);
    }
    if (property == GW_NONE) {
        return;
    }
    char *mark = strrchr(value, '!');
    bool important = mark && gw_svg_is_keyword(mark + 1, "important");
    if (important) {
        *mark = '\0';
    }
    GW_PUSH(arena, *list,
            (gw_css_declaration){(gw_css_property)property, important, false, name, trim(value)});
}

const char *gw_css_parse_declarations(gw_arena *arena, char *text, gw_css_declarations *list)
{
    const char *malformed = NULL;
    while (*text) {
        char *part = text;
        text += gw_css_length_before(text, ";");
        if (*text) {
            *text++ = '\0';
        }
        char *colon = part + strcspn(part, ":{");
        if (*colon == ':') {
            *colon = '\0';
            add_declaration(arena, trim(part), colon + 1, list);
        } else if (!malformed && *gw_skip_space(part)) {
            malformed = trim(part);
        }
    }
    return malformed;
}
