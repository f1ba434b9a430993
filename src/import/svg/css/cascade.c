// Reads style sheets into rules, filed under the id, class or element that they need, so that an
// element meets only the few rules that might match it.
#include "import/svg/css/cascade.h"

#include "base/limits.h"
#include "base/sort.h"
#include "import/svg/css/syntax.h"
#include "import/svg/css/values.h"

#include <string.h>

typedef struct rule {
    const gw_css_selector *selector;
    gw_span declarations;
    int earlier; // the rule before it under the same key, or GW_NONE
} rule;

struct gw_css_cascade {
    gw_svg_source *source;
    gw_css_matcher matcher;
    GW_ARRAY(rule) rules;
    gw_css_declarations declarations; // of all rules
    gw_table last_rule[GW_CSS_KEY_TYPES];

    // For the element in hand.
    GW_ARRAY(gw_keyed) matches;
    gw_css_declarations declared;
};

static void parse_block(gw_svg_source *source, const gw_xml_element *element, char *text,
                        gw_css_declarations *list)
{
    const char *malformed = gw_css_parse_declarations(source->arena, text, list);
    if (malformed) {
        gw_svg_warn(source, element, "the style '%.40s' is ignored; write it as 'name: value'",
                    malformed);
    }
}

static void add_rule(gw_css_cascade *cascade, const gw_xml_element *sheet, const char *prelude,
                     char *block)
{
    gw_arena *arena = cascade->source->arena;
    gw_span span = {cascade->declarations.count, 0};
    parse_block(cascade->source, sheet, block, &cascade->declarations);
    span.count = cascade->declarations.count - span.first;
    if (span.count == 0) {
        return;
    }
    gw_css_selectors selectors = gw_css_parse_selectors(arena, prelude);
    if (selectors.count == 0) {
        gw_svg_warn(cascade->source, sheet,
                    "the selector '%.60s' is not understood, so its rule is ignored; use a class",
                    prelude);
    }
    for (int i = 0; i < selectors.count; i++) {
        const char *key;
        gw_css_key_type type = gw_css_key(selectors.items[i], &key);
        int *last = gw_table_slot(arena, &cascade->last_rule[type], key);
        GW_PUSH(arena, cascade->rules, (rule){selectors.items[i], span, *last});
        *last = cascade->rules.count - 1;
    }
}

// Whether a list of media holds on every screen.
static bool is_for_screens(const char *media)
{
    static const char *const always[] = {"all", "screen", NULL};
    for (const char *c = media; c; c = strchr(c, ',')) {
        c += *c == ',';
        gw_svg_scan_keyword(&c, "only");
        if (gw_svg_scan_choice(&c, always) != GW_NONE) {
            c = gw_skip_space(c);
            if (!*c || *c == ',') {
                return true;
            }
        }
    }
    return !*gw_skip_space(media);
}

// Whether the rules within an at-rule apply. Warns if some that matter may be lost.
static bool enters_at_rule(gw_svg_source *source, const gw_xml_element *sheet, const char *prelude)
{
    static const char *const harmless[] = {
        "charset", "namespace", "font-face", "page", "keyframes", "-webkit-keyframes", NULL,
    };
    const char *c = prelude + 1;
    if (gw_svg_scan_keyword(&c, "media") && is_for_screens(c)) {
        return true;
    }
    if (gw_svg_scan_choice(&c, harmless) == GW_NONE && !gw_svg_is_keyword(c, "print")) {
        gw_svg_warn(source, sheet,
                    "the rules of '%.60s' are not applied; if they shape the level, write them as "
                    "plain rules in this file",
                    prelude);
    }
    return false;
}

// Steps past white space, and the marks of an XML comment, which CSS allows between rules.
static char *skip_to_rule(char *c)
{
    for (;;) {
        c += gw_skip_space(c) - c;
        if (!gw_starts_with(c, "<!--") && !gw_starts_with(c, "-->")) {
            return c;
        }
        c += *c == '<' ? 4 : 3;
    }
}

static void parse_rules(gw_css_cascade *cascade, const gw_xml_element *sheet, char *c, int depth)
{
    gw_svg_source *source = cascade->source;
    if (depth == GW_MOST_NESTING) {
        gw_fail(source->arena, GW_OVER_LIMIT, gw_svg_place(source, sheet),
                "@media rules are nested over %d deep; write them as plain rules", GW_MOST_NESTING);
    }
    for (c = skip_to_rule(c); *c; c = skip_to_rule(c)) {
        size_t length = gw_css_length_before(c, *c == '@' ? "{;" : "{");
        const char *prelude = gw_svg_trimmed(source->arena, c, length);
        char *block = c + length + (c[length] != '\0');
        length = c[length] == '{' ? gw_css_length_before(block, "}") : 0;
        c = block + length + (block[length] == '}');
        block = gw_copy_slice(source->arena, block, length);
        gw_svg_spend(source, sheet, length);
        if (*prelude != '@') {
            add_rule(cascade, sheet, prelude, block);
        } else if (enters_at_rule(source, sheet, prelude)) {
            parse_rules(cascade, sheet, block, depth + 1);
        }
    }
}

static void read_sheet(gw_css_cascade *cascade, const gw_xml_element *sheet)
{
    const char *type = gw_xml_value(sheet, "type");
    const char *media = gw_xml_value(sheet, "media");
    if ((type && *type && !gw_svg_scan_keyword(&type, "text/css")) ||
        (media && !is_for_screens(media))) {
        gw_svg_warn(cascade->source, sheet,
                    "this style sheet is not CSS for every screen, and is ignored; remove its "
                    "'type' and 'media' to apply it");
        return;
    }
    parse_rules(cascade, sheet, gw_css_without_comments(cascade->source->arena, sheet->text), 0);
}

gw_css_cascade *gw_css_read_sheets(gw_svg_source *source)
{
    gw_css_cascade *cascade = GW_ZEROED(source->arena, gw_css_cascade, 1);
    cascade->source = source;
    cascade->matcher.source = source;
    for (int i = 0; i < source->document->element_count; i++) {
        if (source->kinds[i] == GW_SVG_STYLE) {
            read_sheet(cascade, source->document->elements[i]);
        }
    }
    return cascade;
}

static void match_under(gw_css_cascade *cascade, const gw_xml_element *element,
                        gw_css_key_type type, const char *key)
{
    for (int i = gw_table_get(&cascade->last_rule[type], key); i != GW_NONE;) {
        const rule *candidate = &cascade->rules.items[i];
        if (gw_css_matches(&cascade->matcher, candidate->selector, element)) {
            uint64_t rank = (uint64_t)gw_css_specificity(candidate->selector) << 32 | (uint32_t)i;
            GW_PUSH(cascade->source->arena, cascade->matches, (gw_keyed){rank, i});
        }
        i = candidate->earlier;
    }
}

static void add_matching_rules(gw_css_cascade *cascade, const gw_xml_element *element)
{
    gw_arena *arena = cascade->source->arena;
    const char *id = gw_xml_value(element, "id");
    const char *classes = gw_xml_value(element, "class");
    cascade->matches.count = 0;
    match_under(cascade, element, GW_CSS_BY_NOTHING, "");
    match_under(cascade, element, GW_CSS_BY_ELEMENT, element->name);
    match_under(cascade, element, GW_CSS_BY_ID, id ? id : "");
    for (const char *c = gw_skip_space(classes ? classes : ""); *c; c = gw_skip_space(c)) {
        size_t length = strcspn(c, " \t\n\r\f");
        match_under(cascade, element, GW_CSS_BY_CLASS, gw_copy_slice(arena, c, length));
        c += length;
    }
    gw_sort_keyed(arena, cascade->matches.items, cascade->matches.count);
    for (int i = 0; i < cascade->matches.count; i++) {
        gw_span span = cascade->rules.items[cascade->matches.items[i].index].declarations;
        gw_svg_spend(cascade->source, element, (size_t)span.count * sizeof(gw_css_declaration));
        for (int j = 0; j < span.count; j++) {
            GW_PUSH(arena, cascade->declared, cascade->declarations.items[span.first + j]);
        }
    }
}

// Some properties have no attribute, and those of geometry have one only on certain elements.
static bool is_presentation_attribute(int property, gw_svg_kind kind)
{
    switch (property) {
    case GW_NONE:
    case GW_CSS_FONT:
    case GW_CSS_MARKER:
    case GW_CSS_MASK_IMAGE:
    case GW_CSS_MIX_BLEND_MODE:
    case GW_CSS_ROTATE:
    case GW_CSS_SCALE:
    case GW_CSS_TRANSFORM_BOX:
    case GW_CSS_TRANSLATE:
        return false;
    case GW_CSS_X:
    case GW_CSS_Y:
    case GW_CSS_WIDTH:
    case GW_CSS_HEIGHT:
        return kind == GW_SVG_RECT || kind == GW_SVG_IMAGE || kind == GW_SVG_USE ||
               kind == GW_SVG_SVG || kind == GW_SVG_SYMBOL;
    case GW_CSS_CX:
    case GW_CSS_CY:
        return kind == GW_SVG_CIRCLE || kind == GW_SVG_ELLIPSE;
    case GW_CSS_RX:
    case GW_CSS_RY:
        return kind == GW_SVG_RECT || kind == GW_SVG_ELLIPSE;
    case GW_CSS_R:
        return kind == GW_SVG_CIRCLE;
    case GW_CSS_D:
        return kind == GW_SVG_PATH;
    default:
        return true;
    }
}

// What SVG's own style sheet says, which is weaker than all else.
static void add_defaults(gw_css_cascade *cascade, const gw_xml_element *element)
{
    static const gw_css_declaration centered = {
        .property = GW_CSS_TRANSFORM_ORIGIN, .name = "transform-origin", .value = "center"};
    static const gw_css_declaration clipping = {
        .property = GW_CSS_OVERFLOW, .name = "overflow", .value = "hidden"};
    gw_svg_kind kind = gw_svg_kind_of(cascade->source, element);
    if (kind == GW_SVG_SVG || kind == GW_SVG_SYMBOL || kind == GW_SVG_MARKER) {
        GW_PUSH(cascade->source->arena, cascade->declared, element->parent ? clipping : centered);
    }
}

gw_css_declarations gw_css_declared(gw_css_cascade *cascade, const gw_xml_element *element)
{
    gw_svg_source *source = cascade->source;
    gw_css_declarations *list = &cascade->declared;
    list->count = 0;
    add_defaults(cascade, element);
    for (int i = 0; i < element->attribute_count; i++) {
        const gw_xml_attribute *attribute = &element->attributes[i];
        int property = *attribute->space ? GW_NONE : gw_css_find_property(attribute->name);
        if (is_presentation_attribute(property, gw_svg_kind_of(source, element))) {
            GW_PUSH(source->arena, *list,
                    (gw_css_declaration){(gw_css_property)property, false, true, attribute->name,
                                         attribute->value});
        }
    }
    if (cascade->rules.count > 0) {
        add_matching_rules(cascade, element);
    }
    const char *style = gw_xml_value(element, "style");
    if (style) {
        parse_block(source, element, gw_css_without_comments(source->arena, style), list);
    }
    // The important ones are said again, last.
    for (int i = 0, count = list->count; i < count; i++) {
        gw_css_declaration declaration = list->items[i];
        if (declaration.important) {
            GW_PUSH(source->arena, *list, declaration);
        }
    }
    return *list;
}
