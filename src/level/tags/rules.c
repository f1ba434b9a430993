// Reads rules, and matches them against objects.
#include "level/tags/rules.h"

#include "base/color.h"
#include "base/number.h"
#include "level/tags/words.h"

#include <stdio.h>
#include <string.h>

static const char *const match_names[] = {"layer", "name",   "class",   "element",
                                          "fill",  "stroke", "property"};

gw_rule_text gw_split_rule(gw_arena *arena, const char *option)
{
    // The others are what autocorrection makes of the first: a real arrow, and one with an en dash.
    static const char *const arrows[] = {"->", "\xE2\x86\x92", "\xE2\x80\x93>"};
    for (int i = 0; i < GW_COUNT_OF(arrows); i++) {
        const char *arrow = strstr(option, arrows[i]);
        if (arrow) {
            return (gw_rule_text){.match = gw_trim_slice(arena, option, arrow),
                                  .tags = gw_skip_space(arrow + strlen(arrows[i]))};
        }
    }
    gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE,
            "the rule '%s' has no arrow; write it like 'class=pickup -> entity=coin'", option);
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

// A colour in any notation becomes #rrggbb, which is what paints are compared as.
static const char *paint_pattern(gw_arena *arena, gw_rule_text text, const char *pattern)
{
    gw_color color;
    if (gw_parse_color(pattern, &color)) {
        return hex_of(color, GW_ALLOC(arena, char, 8));
    }
    if (!strchr(pattern, '*') && !gw_same_text_any_case(pattern, "none")) {
        refuse(arena, text, "names no colour; write one like #ff8800 or red, or write none");
    }
    return pattern;
}

// The word before the sign, or "" if no sign comes before the next ampersand.
static const char *subject_of(gw_arena *arena, const char *condition)
{
    const char *sign = condition + strcspn(condition, "=:&");
    return *sign && *sign != '&' ? gw_trim_slice(arena, condition, sign) : "";
}

static gw_condition parse_condition(gw_arena *arena, gw_rule_text text, const char *typed)
{
    const char *subject = subject_of(arena, typed);
    int index = 0;
    while (index < GW_COUNT_OF(match_names) &&
           !gw_same_text_any_case(subject, match_names[index])) {
        index++;
    }
    if (index == GW_COUNT_OF(match_names)) {
        refuse(arena, text,
               "does not say what to match; begin each match with layer=, name=, class=, element=, "
               "fill=, stroke= or property=");
    }
    gw_condition condition = {.match = (gw_match)index,
                              .pattern = gw_trim_text(arena, strpbrk(typed, "=:") + 1)};
    const char *sign = strpbrk(condition.pattern, "=:");
    if (condition.match == GW_MATCH_FILL || condition.match == GW_MATCH_STROKE) {
        condition.pattern = paint_pattern(arena, text, condition.pattern);
    } else if (condition.match == GW_MATCH_PROPERTY && sign) {
        condition.value_pattern = gw_trim_text(arena, sign + 1);
        condition.pattern = gw_trim_slice(arena, condition.pattern, sign);
    }
    return condition;
}

// An ampersand joins conditions only where a subject follows, or a typo of one: a layer may be
// called "Rocks & trees".
static const char *condition_end(gw_arena *arena, const char *condition)
{
    const char *end = condition + strcspn(condition, "&");
    while (*end) {
        const char *next = end + strspn(end, "&");
        const char *subject = subject_of(arena, next);
        if (gw_nearest_word(subject, match_names, GW_COUNT_OF(match_names)) != GW_NONE) {
            break;
        }
        end = next + strcspn(next, "&");
    }
    return end;
}

static void parse_match(gw_arena *arena, gw_rule *rule)
{
    const char *start = rule->text.match;
    do {
        const char *end = condition_end(arena, start);
        const char *typed = gw_copy_slice(arena, start, (size_t)(end - start));
        GW_PUSH(arena, rule->conditions, parse_condition(arena, rule->text, typed));
        start = end + strspn(end, "&");
    } while (*start);
}

static bool is_on_layer(const gw_rule *rule)
{
    return rule->conditions.count == 1 && rule->conditions.items[0].match == GW_MATCH_LAYER;
}

gw_rule gw_parse_rule(gw_arena *arena, gw_rule_text text, gw_report *report)
{
    gw_rule rule = {.text = text};
    parse_match(arena, &rule);
    if (gw_is_blank(text.tags)) {
        refuse(arena, text, "gives no tags; add some, such as 'ignore' or 'material=ice'");
    }
    gw_tag_reader reader = {.arena = arena, .report = report, .place = text.place, .is_rule = true};
    reader.place.object = gw_format_text(arena, "%s -> %s", text.match, text.tags);
    const char *rest = gw_read_label(&reader, text.tags);
    if (*rest) {
        gw_warn(report, reader.place,
                "'%s' is no tag, and a rule cannot rename; write a flag or key=value", rest);
    }
    rule.tags = reader.tags;
    for (int i = 0; i < rule.tags.count; i++) {
        rule.tags.items[i].for_each = is_on_layer(&rule);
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
    gw_word_array words = gw_split_words(arena, classes, NULL);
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

static bool paint_fits(const char *pattern, gw_paint paint)
{
    char hex[8];
    if (!paint.painted) {
        return gw_same_text_any_case(pattern, "none");
    }
    return gw_fits_pattern(pattern, paint.has_color ? hex_of(paint.color, hex) : "");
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

static bool property_fits(const gw_condition *condition, gw_tag_array tags)
{
    for (int i = 0; i < tags.count; i++) {
        const gw_property *property = &tags.items[i].property;
        if (gw_fits_pattern(condition->pattern, property->key) &&
            value_fits(condition->value_pattern, property)) {
            return true;
        }
    }
    return false;
}

static bool holds(gw_arena *arena, const gw_condition *condition, const gw_candidate *candidate)
{
    const gw_object *object = candidate->object;
    switch (condition->match) {
    case GW_MATCH_LAYER:
        // Some editors wrap the layers in a frame, so any group will do if it is named in full.
        return object->type == GW_OBJECT_GROUP &&
               (candidate->is_layer || !strchr(condition->pattern, '*')) &&
               name_fits(condition->pattern, candidate);
    case GW_MATCH_NAME:
        return name_fits(condition->pattern, candidate);
    case GW_MATCH_CLASS:
        return class_fits(arena, condition->pattern, object->classes);
    case GW_MATCH_ELEMENT:
        return gw_fits_pattern(condition->pattern, object->element);
    case GW_MATCH_FILL:
        return object->type == GW_OBJECT_SHAPE && paint_fits(condition->pattern, object->fill);
    case GW_MATCH_STROKE:
        return object->type == GW_OBJECT_SHAPE && paint_fits(condition->pattern, object->stroke);
    default:
        return property_fits(condition, candidate->tags);
    }
}

bool gw_rule_matches(gw_arena *arena, gw_rule *rule, const gw_candidate *candidate)
{
    bool matches = true;
    for (int i = 0; i < rule->conditions.count; i++) {
        gw_condition *condition = &rule->conditions.items[i];
        if (condition->match != GW_MATCH_LAYER || is_on_layer(rule)) {
            matches = matches && holds(arena, condition, candidate);
        } else if (candidate->index >= condition->layer_end) {
            matches = false;
            condition->layer_end = holds(arena, condition, candidate) ? candidate->end : 0;
        }
    }
    return matches;
}
