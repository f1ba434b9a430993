// Indexes a document, and keeps its warnings few.
#include "import/svg/source.h"

#include "base/limits.h"
#include "import/svg/css/values.h"
#include "import/svg/names.h"

#include <string.h>

enum {
    MOST_WARNINGS_OF_A_FORMAT = 10,
    EFFORT_OF_AN_OBJECT = 512, // about what one with an editor's long style takes
};

// The most common come first.
static const struct {
    const char *name;
    gw_svg_kind kind;
} element_kinds[] = {
    {"path", GW_SVG_PATH},
    {"g", GW_SVG_GROUP},
    {"rect", GW_SVG_RECT},
    {"circle", GW_SVG_CIRCLE},
    {"ellipse", GW_SVG_ELLIPSE},
    {"line", GW_SVG_LINE},
    {"polyline", GW_SVG_POLYLINE},
    {"polygon", GW_SVG_POLYGON},
    {"use", GW_SVG_USE},
    {"stop", GW_SVG_STOP},
    {"linearGradient", GW_SVG_GRADIENT},
    {"radialGradient", GW_SVG_GRADIENT},
    {"clipPath", GW_SVG_CLIP_PATH},
    {"image", GW_SVG_IMAGE},
    {"text", GW_SVG_TEXT},
    {"flowRoot", GW_SVG_TEXT},
    {"a", GW_SVG_GROUP},
    {"switch", GW_SVG_SWITCH},
    {"svg", GW_SVG_SVG},
    {"symbol", GW_SVG_SYMBOL},
    {"pattern", GW_SVG_PATTERN},
    {"meshgradient", GW_SVG_PATTERN},
    {"hatch", GW_SVG_PATTERN},
    {"style", GW_SVG_STYLE},
    {"animate", GW_SVG_ANIMATION},
    {"animateMotion", GW_SVG_ANIMATION},
    {"animateTransform", GW_SVG_ANIMATION},
    {"set", GW_SVG_ANIMATION},
    {"title", GW_SVG_INERT},
    {"desc", GW_SVG_INERT},
    {"defs", GW_SVG_INERT},
    {"metadata", GW_SVG_INERT},
    {"marker", GW_SVG_MARKER},
    {"mask", GW_SVG_MASK},
    {"filter", GW_SVG_FILTER},
    {"script", GW_SVG_INERT},
    {"view", GW_SVG_INERT},
    {"cursor", GW_SVG_INERT},
    {"font", GW_SVG_INERT},
    {"font-face", GW_SVG_INERT},
    {"color-profile", GW_SVG_INERT},
    {"animateColor", GW_SVG_INERT},
};

// The root's namespace counts as SVG's, so that a file without `xmlns` is read.
static gw_svg_kind classify(const gw_xml_element *element, const gw_xml_element *root)
{
    if (element->space != root->space && !gw_same_text(element->space, root->space) &&
        !gw_same_text(element->space, GW_SVG_NAMESPACE)) {
        return GW_SVG_INERT;
    }
    for (int i = 0; i < GW_COUNT_OF(element_kinds); i++) {
        if (gw_same_text(element->name, element_kinds[i].name)) {
            return element_kinds[i].kind;
        }
    }
    return GW_SVG_UNREADABLE;
}

gw_svg_source gw_svg_index(gw_arena *arena, const gw_xml_document *document, gw_report *report)
{
    gw_svg_source source = {.arena = arena, .document = document, .report = report};
    // A game that allows few objects may still want them to be intricate.
    source.effort_left = (int64_t)EFFORT_OF_AN_OBJECT *
                         gw_max(gw_limits_of(arena)->objects, gw_default_limits().objects);
    source.kinds = GW_ALLOC(arena, gw_svg_kind, document->element_count);
    for (int i = 0; i < document->element_count; i++) {
        source.kinds[i] = classify(document->elements[i], document->root);
        source.reads_paint |= source.kinds[i] == GW_SVG_MASK;
        const char *id = gw_xml_value(document->elements[i], "id");
        int *first = id ? gw_table_slot(arena, &source.element_of_id, id) : NULL;
        if (first && *first == GW_NONE) {
            *first = i;
        }
    }
    return source;
}

const char *gw_svg_href(const gw_xml_element *element)
{
    const char *href = gw_xml_value(element, "href");
    return href ? href : gw_xml_value_in(element, GW_XLINK_NAMESPACE, "href");
}

const char *gw_svg_unescaped(gw_arena *arena, const char *url)
{
    char *text = gw_svg_trimmed(arena, url, strlen(url));
    char *end = text;
    for (const char *c = text; *c; c++) {
        if (*c == '%' && gw_hex_digit(c[1]) >= 0 && gw_hex_digit(c[2]) >= 0) {
            *end++ = (char)(gw_hex_digit(c[1]) * 16 + gw_hex_digit(c[2]));
            c += 2;
        } else {
            *end++ = *c;
        }
    }
    *end = '\0';
    return text;
}

const gw_xml_element *gw_svg_find(gw_svg_source *source, const char *reference)
{
    reference = reference ? gw_skip_space(reference) : "";
    if (*reference != '#') {
        return NULL;
    }
    gw_svg_spend(source, source->document->root, strlen(reference));
    int index = gw_table_get(&source->element_of_id, reference + 1);
    if (index == GW_NONE) {
        index =
            gw_table_get(&source->element_of_id, gw_svg_unescaped(source->arena, reference + 1));
    }
    return index == GW_NONE ? NULL : source->document->elements[index];
}

const gw_xml_element *gw_svg_find_url(gw_svg_source *source, const char *value, gw_svg_kind kind)
{
    const char *url = NULL;
    gw_svg_scan_url(source->arena, &value, &url);
    const gw_xml_element *element = gw_svg_find(source, url);
    return element && gw_svg_kind_of(source, element) == kind ? element : NULL;
}

static bool lists_english(const char *languages)
{
    for (const char *c = languages; c; c = strchr(c, ',')) {
        c = gw_skip_space(c + (*c == ','));
        if (gw_lower(c[0]) == 'e' && gw_lower(c[1]) == 'n' && !gw_is_letter(c[2])) {
            return true;
        }
    }
    return false;
}

// We answer as a renderer of still pictures would.
static bool has_features(const char *c)
{
    static const char prefix[] = "http://www.w3.org/TR/SVG11/feature#";
    static const char *const features[] = {
        "svg",
        "svg-static",
        "svgdom-static",
        "coreattribute",
        "structure",
        "basicstructure",
        "containerattribute",
        "conditionalprocessing",
        "image",
        "style",
        "viewportattribute",
        "shape",
        "text",
        "basictext",
        "paintattribute",
        "basicpaintattribute",
        "opacityattribute",
        "graphicsattribute",
        "basicgraphicsattribute",
        "marker",
        "gradient",
        "pattern",
        "clip",
        "basicclip",
        "mask",
        "filter",
        "basicfilter",
        "xlinkattribute",
        NULL,
    };
    do {
        c = gw_skip_space(c);
        if (!gw_starts_with(c, prefix)) {
            return false;
        }
        c += sizeof prefix - 1;
        if (gw_svg_scan_choice(&c, features) == GW_NONE) {
            return false;
        }
    } while (*gw_skip_space(c));
    return true;
}

bool gw_svg_passes_conditions(const gw_xml_element *element)
{
    const char *languages = gw_xml_value(element, "systemLanguage");
    const char *features = gw_xml_value(element, "requiredFeatures");
    return !gw_xml_value(element, "requiredExtensions") &&
           (!languages || lists_english(languages)) && (!features || has_features(features));
}

gw_place gw_svg_place(gw_svg_source *source, const gw_xml_element *element)
{
    const char *label =
        element->parent ? gw_svg_label(source->arena, element, &source->element_of_id) : "";
    return (gw_place){
        .file = source->document->file, .line = element->line, .object = *label ? label : NULL};
}

// Counts one more under the key, and returns how many came before.
static int count_warning(gw_svg_source *source, const char *key)
{
    int *last = gw_table_slot(source->arena, &source->warning_counts, key);
    return ++*last;
}

void gw_svg_warn(gw_svg_source *source, const gw_xml_element *element, const char *format, ...)
{
    if (gw_table_get(&source->warning_counts, format) >= MOST_WARNINGS_OF_A_FORMAT) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    const char *message = gw_format_text_list(source->arena, format, arguments);
    va_end(arguments);
    if (count_warning(source, gw_format_text(source->arena, "%d %s", element->index, message))) {
        return;
    }
    // Repeats cost only a count, so only messages that differ are cut off.
    bool is_new = count_warning(source, gw_format_text(source->arena, "* %s", message)) == 0;
    bool last = is_new && count_warning(source, format) == MOST_WARNINGS_OF_A_FORMAT;
    gw_warn(source->report, gw_svg_place(source, element), "%s%s", message,
            last ? " (any more of this kind are not listed)" : "");
}

void gw_svg_warn_of_value(gw_svg_source *source, const gw_xml_element *element, const char *name,
                          const char *value)
{
    gw_svg_warn(source, element, "'%.60s' is not a valid %s, and is ignored; correct or remove it",
                value, name);
}

void gw_svg_warn_once(gw_svg_source *source, const gw_xml_element *element, const char *message)
{
    if (count_warning(source, message) == 0) {
        gw_warn(source->report, gw_svg_place(source, element), "%s", message);
    }
}

void gw_svg_spend(gw_svg_source *source, const gw_xml_element *element, size_t steps)
{
    source->effort_left -= (int64_t)steps;
    if (source->effort_left < 0) {
        gw_fail(source->arena, GW_OVER_LIMIT, gw_svg_place(source, element),
                "style rules and references multiply into too much work; use fewer copies and "
                "rules" GW_OR_RAISE(objects));
    }
}
