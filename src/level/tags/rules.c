// Reads rules, and matches them against objects.
#include "level/tags/rules.h"

#include "base/color.h"
#include "base/number.h"
#include "level/tags/words.h"

#include <stdio.h>
#include <string.h>

static const char *const match_names[] = {"layer", "name", "class", "element", "fill", "property"};

// Without the white space or the quotes around it.
static const char *trimmed(gw_arena *arena, const char *start, const char *end)
{
    while (start < end && gw_is_space(*start)) {
        start++;
    }
    while (start < end && gw_is_space(end[-1])) {
        end--;
    }
    int quotes = end - start >= 2 && (*start == '"' || *start == '\'') && end[-1] == *start;
    return gw_copy_slice(arena, start + quotes, (size_t)(end - start - 2 * quotes));
}

static const char *trimmed_rest(gw_arena *arena, const char *start)
{
    return trimmed(arena, start, start + strlen(start));
}

gw_rule_text gw_split_rule(gw_arena *arena, const char *option)
{
    const char *arrow = strstr(option, "->");
    if (!arrow) {
        gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE,
                "the rule '%s' has no arrow; write it like 'class=pickup -> entity=coin'", option);
    }
    const char *match = trimmed(arena, option, arrow);
    return (gw_rule_text){.match = match, .tags = gw_skip_space(arrow + 2)};
}

static _Noreturn void refuse(gw_arena *arena, gw_rule_text text, const char *fault)
{
    gw_fail(arena, text.place.file ? GW_BAD_INPUT : GW_BAD_ARGUMENT, text.place,
            "the rule '%s -> %s' %s", text.match, text.tags, fault);
}

static const char *hex_of(gw_color color, char text[8])
{
    snprintf(text, 8, "#%02x%02x%02x", color.r, color.g, color.b);
    return text;
}

// A colour in any notation becomes #rrggbb, which is what fills are compared as.
static const char *fill_pattern(gw_arena *arena, const gw_rule *rule)
{
    gw_color color;
    if (gw_parse_color(rule->pattern, &color)) {
        return hex_of(color, GW_ALLOC(arena, char, 8));
    }
    if (!strchr(rule->pattern, '*') && !gw_same_text_any_case(rule->pattern, "none")) {
        refuse(arena, rule->text, "names no colour; write one like #ff8800 or red, or write none");
    }
    return rule->pattern;
}

static void parse_match(gw_arena *arena, gw_rule *rule)
{
    const char *match = rule->text.match;
    const char *sign = match + strcspn(match, "=:");
    const char *subject = trimmed(arena, match, sign);
    int index = 0;
    while (index < GW_COUNT_OF(match_names) &&
           !gw_same_text_any_case(subject, match_names[index])) {
        index++;
    }
    if (!*sign || index == GW_COUNT_OF(match_names)) {
        refuse(arena, rule->text,
               "does not say what to match; begin it with layer=, name=, class=, element=, fill= "
               "or property=");
    }
    rule->match = (gw_match)index;
    rule->pattern = trimmed_rest(arena, sign + 1);
    if (rule->match == GW_MATCH_FILL) {
        rule->pattern = fill_pattern(arena, rule);
    }
    sign = strpbrk(rule->pattern, "=:");
    if (rule->match == GW_MATCH_PROPERTY && sign) {
        rule->value_pattern = trimmed_rest(arena, sign + 1);
        rule->pattern = trimmed(arena, rule->pattern, sign);
    }
}

gw_rule gw_parse_rule(gw_arena *arena, gw_rule_text text, gw_report *report)
{
    gw_rule rule = {.text = text};
    parse_match(arena, &rule);
    if (gw_is_blank(text.tags)) {
        refuse(arena, text, "gives no tags; add some, such as 'ignore' or 'material=ice'");
    }
    gw_tag_reader reader = {.arena = arena, .report = report, .place = text.place};
    reader.place.object = gw_format_text(arena, "%s -> %s", text.match, text.tags);
    const char *rest = gw_read_label(&reader, text.tags);
    if (*rest) {
        gw_warn(report, reader.place,
                "'%s' is no tag, and a rule cannot rename; write a flag or key=value", rest);
    }
    rule.tags = reader.tags;
    for (int i = 0; i < rule.tags.count; i++) {
        rule.tags.items[i].for_each = rule.match == GW_MATCH_LAYER;
    }
    return rule;
}

static bool name_fits(const char *pattern, const gw_candidate *candidate)
{
    return gw_fits_pattern(pattern, candidate->name) ||
           gw_fits_pattern(pattern, candidate->object->label);
}

static bool class_fits(gw_arena *arena, const char *pattern, const char *classes)
{
    if (*classes && gw_fits_pattern(pattern, classes) && !strchr(pattern, '*')) {
        return true; // a class with a space in it
    }
    gw_word_array words = gw_split_words(arena, classes);
    for (int i = 0; i < words.count; i++) {
        gw_word word = words.items[i];
        const char *name =
            word.value ? gw_format_text(arena, "%s:%s", word.key, word.value) : word.key;
        if (gw_fits_pattern(pattern, name)) {
            return true;
        }
    }
    return false;
}

static bool fill_fits(const char *pattern, gw_paint fill)
{
    char hex[8];
    if (!fill.painted) {
        return gw_same_text_any_case(pattern, "none");
    }
    return gw_fits_pattern(pattern, fill.has_color ? hex_of(fill.color, hex) : "");
}

static bool value_fits(const char *pattern, const gw_property *property)
{
    double number = 0;
    if (!pattern) {
        return gw_is_truthy(property);
    }
    if (property->type == GW_VALUE_BOOL) {
        return gw_fits_pattern(pattern, property->number != 0 ? "true" : "false");
    }
    if (property->type == GW_VALUE_NUMBER && gw_parse_number(pattern, &number)) {
        return number == property->number;
    }
    return gw_fits_pattern(pattern, property->text);
}

static bool property_fits(const gw_rule *rule, gw_tag_array tags)
{
    for (int i = 0; i < tags.count; i++) {
        const gw_property *property = &tags.items[i].property;
        if (gw_fits_pattern(rule->pattern, property->key) &&
            value_fits(rule->value_pattern, property)) {
            return true;
        }
    }
    return false;
}

bool gw_rule_matches(gw_arena *arena, const gw_rule *rule, const gw_candidate *candidate)
{
    const gw_object *object = candidate->object;
    switch (rule->match) {
    case GW_MATCH_LAYER:
        // Some editors wrap the layers in a frame, so any group will do if it is named in full.
        return object->type == GW_OBJECT_GROUP &&
               (candidate->is_layer || !strchr(rule->pattern, '*')) &&
               name_fits(rule->pattern, candidate);
    case GW_MATCH_NAME:
        return name_fits(rule->pattern, candidate);
    case GW_MATCH_CLASS:
        return class_fits(arena, rule->pattern, object->classes);
    case GW_MATCH_ELEMENT:
        return gw_fits_pattern(rule->pattern, object->element);
    case GW_MATCH_FILL:
        return object->type == GW_OBJECT_SHAPE && fill_fits(rule->pattern, object->fill);
    default:
        return property_fits(rule, candidate->tags);
    }
}
