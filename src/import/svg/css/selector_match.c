// Matches selectors from right to left.
#include "import/svg/css/selector_parts.h"

#include "base/text.h"

#include <string.h>

// An element's place among its siblings, from 1, by [of_type][from_end].
typedef struct gw_css_position {
    int rank[2][2];
} gw_css_position;

static void count_children(gw_arena *arena, const gw_xml_element *first, gw_css_position *positions)
{
    gw_arena *scratch = gw_arena_open(arena);
    gw_table last_of_type = {0}; // from 0
    int count = 0;
    for (const gw_xml_element *child = first; child; child = child->next) {
        int *last = gw_table_slot(scratch, &last_of_type, child->name);
        positions[child->index].rank[0][0] = ++count;
        positions[child->index].rank[1][0] = ++*last + 1;
    }
    for (const gw_xml_element *child = first; child; child = child->next) {
        gw_css_position *position = &positions[child->index];
        position->rank[0][1] = count + 1 - position->rank[0][0];
        position->rank[1][1] = gw_table_get(&last_of_type, child->name) + 2 - position->rank[1][0];
    }
    gw_arena_close(scratch);
}

static int rank_of(gw_css_matcher *matcher, const gw_xml_element *element, bool of_type,
                   bool from_end)
{
    gw_svg_source *source = matcher->source;
    if (!matcher->positions) {
        matcher->positions =
            GW_ZEROED(source->arena, gw_css_position, source->document->element_count);
    }
    const gw_css_position *position = &matcher->positions[element->index];
    if (position->rank[0][0] == 0) {
        count_children(source->arena, element->parent ? element->parent->first_child : element,
                       matcher->positions);
    }
    return position->rank[of_type][from_end];
}

// Whether the text begins with the test's value.
static bool begins_with_value(const char *text, const gw_css_test *test)
{
    for (const char *c = test->value; *c; c++, text++) {
        if (test->any_case ? gw_lower(*c) != gw_lower(*text) : *c != *text) {
            return false;
        }
    }
    return true;
}

static bool contains_value(const char *text, const gw_css_test *test, bool as_word)
{
    size_t length = strlen(test->value);
    for (const char *c = text; *c; c++) {
        if ((!as_word || c == text || gw_is_space(c[-1])) && begins_with_value(c, test) &&
            (!as_word || !c[length] || gw_is_space(c[length]))) {
            return true;
        }
    }
    return false;
}

static bool compares(const char *text, const gw_css_test *test)
{
    size_t size = strlen(text);
    size_t length = strlen(test->value);
    if (length > size || (length == 0 && test->comparison != '=' && test->comparison != '|')) {
        return false;
    }
    switch (test->comparison) {
    case '=':
        return length == size && begins_with_value(text, test);
    case '|':
        return (length == size || text[length] == '-') && begins_with_value(text, test);
    case '^':
        return begins_with_value(text, test);
    case '$':
        return begins_with_value(text + size - length, test);
    default:
        return contains_value(text, test, test->comparison == '~');
    }
}

static bool has_attribute(gw_css_matcher *matcher, const gw_css_test *test,
                          const gw_xml_element *element)
{
    gw_svg_spend(matcher->source, element, (size_t)element->attribute_count);
    for (int i = 0; i < element->attribute_count; i++) {
        const gw_xml_attribute *attribute = &element->attributes[i];
        if ((*attribute->space && !test->any_namespace) ||
            !gw_same_text(attribute->name, test->name)) {
            continue;
        }
        gw_svg_spend(matcher->source, element, strlen(attribute->value));
        if (!test->comparison || compares(attribute->value, test)) {
            return true;
        }
    }
    return false;
}

static bool is_in_language(const gw_xml_element *element, const char *wanted)
{
    for (; element; element = element->parent) {
        const char *language = gw_xml_value_in(element, GW_XML_NAMESPACE, "lang");
        language = language ? language : gw_xml_value(element, "lang");
        if (language) {
            return compares(language,
                            &(gw_css_test){.value = wanted, .comparison = '|', .any_case = true});
        }
    }
    return false;
}

static bool fits_formula(const gw_css_test *test, int rank)
{
    int beyond = rank - test->offset;
    return test->step == 0 ? beyond == 0 : beyond % test->step == 0 && beyond / test->step >= 0;
}

static bool matches_any(gw_css_matcher *matcher, gw_css_selectors list,
                        const gw_xml_element *element)
{
    for (int i = 0; i < list.count; i++) {
        if (gw_css_matches(matcher, list.items[i], element)) {
            return true;
        }
    }
    return false;
}

static bool passes(gw_css_matcher *matcher, const gw_css_test *test, const gw_xml_element *element)
{
    gw_svg_spend(matcher->source, element, GW_SVG_TEST_STEPS);
    switch (test->type) {
    case GW_CSS_ELEMENT:
        return *test->name == '*' || gw_same_text(test->name, element->name);
    case GW_CSS_ATTRIBUTE:
        return has_attribute(matcher, test, element);
    case GW_CSS_NTH:
        return fits_formula(test, rank_of(matcher, element, test->of_type, test->from_end));
    case GW_CSS_ONLY:
        return rank_of(matcher, element, test->of_type, false) == 1 &&
               rank_of(matcher, element, test->of_type, true) == 1;
    case GW_CSS_ROOT:
        return !element->parent;
    case GW_CSS_EMPTY:
        return !element->first_child && !*element->text;
    case GW_CSS_LANGUAGE:
        return is_in_language(element, test->value);
    case GW_CSS_LINK:
        return gw_same_text(element->name, "a") && gw_svg_href(element);
    case GW_CSS_ANY_OF:
        return matches_any(matcher, test->list, element);
    case GW_CSS_NONE_OF:
        return !matches_any(matcher, test->list, element);
    case GW_CSS_NEVER:
        break;
    }
    return false;
}

// A failure says how far it reaches. Without that, `g g g g x` would try every choice of ancestors.
typedef enum outcome {
    MATCHED,
    FAILED_HERE,
    FAILED_FOR_SIBLINGS,
    FAILED_FOR_ANCESTORS,
} outcome;

static outcome match(gw_css_matcher *matcher, const gw_css_selector *selector,
                     const gw_xml_element *element)
{
    for (const gw_css_test *test = selector->tests; test; test = test->next) {
        if (!passes(matcher, test, element)) {
            return FAILED_HERE;
        }
    }
    if (!selector->left) {
        return MATCHED;
    }
    bool upwards = selector->combinator == ' ' || selector->combinator == '>';
    for (;;) {
        element = upwards ? element->parent : element->previous;
        if (!element) {
            return upwards ? FAILED_FOR_ANCESTORS : FAILED_FOR_SIBLINGS;
        }
        outcome result = match(matcher, selector->left, element);
        if (result == MATCHED || result == FAILED_FOR_ANCESTORS || selector->combinator == '+') {
            return result;
        }
        if (selector->combinator == '>' || (!upwards && result == FAILED_FOR_SIBLINGS)) {
            return FAILED_FOR_SIBLINGS;
        }
    }
}

bool gw_css_matches(gw_css_matcher *matcher, const gw_css_selector *selector,
                    const gw_xml_element *element)
{
    return match(matcher, selector, element) == MATCHED;
}
