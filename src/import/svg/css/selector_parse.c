// Parses the selectors of CSS level 3, with :is(), :where() and lists in :not().
#include "import/svg/css/selector_parts.h"

#include "import/svg/css/values.h"

#include <string.h>

enum {
    // Matching recurses for each compound. With this many parts, a specificity's three counts also
    // stay within their bytes.
    MOST_PARTS = 255,
    ELEMENT_WEIGHT = 1,
    CLASS_WEIGHT = 1 << 8,
    ID_WEIGHT = 1 << 16,
};

typedef struct selector_reader {
    gw_arena *arena;
    const char *cursor;
    int depth; // of brackets
    int parts; // so far, in the outermost selector
} selector_reader;

static gw_css_selectors scan_list(selector_reader *reader);

static bool take(selector_reader *reader, char c)
{
    bool found = *reader->cursor == c;
    reader->cursor += found;
    return found;
}

static bool take_after_space(selector_reader *reader, char c)
{
    reader->cursor = gw_skip_space(reader->cursor);
    return take(reader, c);
}

// Appends one character, which may be written as an escape.
static void copy_character(selector_reader *reader, gw_buffer *text)
{
    const char *c = reader->cursor;
    bool escaped = c[0] == '\\' && c[1];
    c += escaped;
    if (!escaped || gw_hex_digit(*c) < 0) {
        gw_append_char(text, *c);
        reader->cursor = c + 1;
        return;
    }
    uint32_t code = 0;
    for (int i = 0; i < 6 && gw_hex_digit(*c) >= 0; i++) {
        code = code << 4 | (uint32_t)gw_hex_digit(*c++);
    }
    gw_append_utf8(text, code ? code : 0xFFFD);
    reader->cursor = c + gw_is_space(*c);
}

static const char *scan_name(selector_reader *reader)
{
    gw_buffer name = {.arena = reader->arena};
    while (gw_svg_is_name_char(*reader->cursor) || *reader->cursor == '\\') {
        copy_character(reader, &name);
    }
    return name.data;
}

static const char *scan_name_or_string(selector_reader *reader)
{
    reader->cursor = gw_skip_space(reader->cursor);
    char quote = *reader->cursor;
    if (!take(reader, '"') && !take(reader, '\'')) {
        return scan_name(reader);
    }
    gw_buffer text = {.arena = reader->arena};
    while (*reader->cursor && *reader->cursor != quote) {
        copy_character(reader, &text);
    }
    return take(reader, quote) ? gw_buffer_text(&text) : NULL;
}

static const char *scan_name_or_star(selector_reader *reader)
{
    return take(reader, '*') ? "*" : scan_name(reader);
}

// Any prefix, as in `xlink|href`, is taken for every namespace.
static void scan_qualified_name(selector_reader *reader, gw_css_test *test)
{
    test->name = scan_name_or_star(reader);
    if (reader->cursor[0] == '|' && reader->cursor[1] != '=') {
        reader->cursor++;
        test->any_namespace = test->name != NULL;
        test->name = scan_name_or_star(reader);
    }
}

static bool scan_attribute(selector_reader *reader, gw_css_test *test)
{
    reader->cursor = gw_skip_space(reader->cursor);
    scan_qualified_name(reader, test);
    if (!test->name || take_after_space(reader, ']')) {
        return test->name != NULL;
    }
    test->comparison = *reader->cursor;
    reader->cursor += test->comparison && strchr("~|^$*", test->comparison);
    if (!take(reader, '=')) {
        return false;
    }
    test->value = scan_name_or_string(reader);
    static const char *const flags[] = {"i", "s", NULL};
    test->any_case = gw_svg_scan_choice(&reader->cursor, flags) == 0;
    return test->value && take_after_space(reader, ']');
}

// Leaves `value` as it is if there are no digits.
static bool scan_digits(selector_reader *reader, int *value)
{
    if (!gw_is_digit(*reader->cursor)) {
        return false;
    }
    for (*value = 0; gw_is_digit(*reader->cursor); reader->cursor++) {
        *value = gw_min(*value, 100000000) * 10 + (*reader->cursor - '0');
    }
    return true;
}

// 1 or -1, or 0 if there is no sign.
static int scan_sign(selector_reader *reader)
{
    return take_after_space(reader, '-') ? -1 : take(reader, '+');
}

static bool scan_formula(selector_reader *reader, gw_css_test *test)
{
    static const char *const parities[] = {"even", "odd", NULL};
    int parity = gw_svg_scan_choice(&reader->cursor, parities);
    if (parity != GW_NONE) {
        test->step = 2;
        test->offset = parity;
        return true;
    }
    int sign = scan_sign(reader) < 0 ? -1 : 1;
    int number = 1;
    bool has_number = scan_digits(reader, &number);
    if (!take(reader, 'n') && !take(reader, 'N')) {
        test->offset = sign * number;
        return has_number;
    }
    test->step = sign * number;
    sign = scan_sign(reader);
    reader->cursor = gw_skip_space(reader->cursor);
    has_number = sign != 0 && scan_digits(reader, &number);
    test->offset = sign * number;
    return sign == 0 || has_number;
}

static bool scan_pseudo_arguments(selector_reader *reader, gw_css_test *test)
{
    if (test->type == GW_CSS_NTH) {
        return scan_formula(reader, test);
    }
    if (test->type == GW_CSS_LANGUAGE) {
        test->value = scan_name_or_string(reader);
        return test->value != NULL;
    }
    reader->depth++;
    test->list = scan_list(reader);
    reader->depth--;
    return test->list.count > 0;
}

static const struct pseudo_class {
    const char *name;
    gw_css_test_type type;
    bool has_arguments, from_end, of_type;
} pseudo_classes[] = {
    {"first-child", GW_CSS_NTH, false, false, false},
    {"last-child", GW_CSS_NTH, false, true, false},
    {"first-of-type", GW_CSS_NTH, false, false, true},
    {"last-of-type", GW_CSS_NTH, false, true, true},
    {"nth-child", GW_CSS_NTH, true, false, false},
    {"nth-last-child", GW_CSS_NTH, true, true, false},
    {"nth-of-type", GW_CSS_NTH, true, false, true},
    {"nth-last-of-type", GW_CSS_NTH, true, true, true},
    {"only-child", GW_CSS_ONLY, false, false, false},
    {"only-of-type", GW_CSS_ONLY, false, false, true},
    {"root", GW_CSS_ROOT, false, false, false},
    {"empty", GW_CSS_EMPTY, false, false, false},
    {"lang", GW_CSS_LANGUAGE, true, false, false},
    {"link", GW_CSS_LINK, false, false, false},
    {"any-link", GW_CSS_LINK, false, false, false},
    {"not", GW_CSS_NONE_OF, true, false, false},
    {"is", GW_CSS_ANY_OF, true, false, false},
    {"where", GW_CSS_ANY_OF, true, false, false},
};

static uint32_t greatest_specificity(gw_css_selectors list)
{
    uint32_t greatest = 0;
    for (int i = 0; i < list.count; i++) {
        greatest = list.items[i]->specificity > greatest ? list.items[i]->specificity : greatest;
    }
    return greatest;
}

static bool scan_pseudo(selector_reader *reader, gw_css_test *test, uint32_t *weight)
{
    static const char *const states[] = {
        "hover",  "active",  "focus",  "focus-within", "focus-visible",
        "target", "visited", "before", "after",        NULL,
    };
    test->type = GW_CSS_NEVER;
    if (take(reader, ':')) {
        return scan_name(reader) != NULL;
    }
    for (int i = 0; i < GW_COUNT_OF(pseudo_classes); i++) {
        const struct pseudo_class *known = &pseudo_classes[i];
        if (!gw_svg_scan_keyword(&reader->cursor, known->name)) {
            continue;
        }
        *test = (gw_css_test){.type = known->type,
                              .from_end = known->from_end,
                              .of_type = known->of_type,
                              .offset = 1};
        if (known->has_arguments && !(take(reader, '(') && scan_pseudo_arguments(reader, test) &&
                                      take_after_space(reader, ')'))) {
            return false;
        }
        if (test->list.count > 0) {
            *weight = gw_same_text(known->name, "where") ? 0 : greatest_specificity(test->list);
        }
        return true;
    }
    return gw_svg_scan_choice(&reader->cursor, states) != GW_NONE;
}

static bool scan_test(selector_reader *reader, gw_css_test *test, uint32_t *weight)
{
    *test = (gw_css_test){.type = GW_CSS_ATTRIBUTE};
    *weight = CLASS_WEIGHT;
    if (take(reader, '[')) {
        return scan_attribute(reader, test);
    }
    if (take(reader, ':')) {
        return scan_pseudo(reader, test, weight);
    }
    bool is_id = take(reader, '#');
    if (is_id || take(reader, '.')) {
        *weight = is_id ? ID_WEIGHT : CLASS_WEIGHT;
        test->name = is_id ? "id" : "class";
        test->comparison = is_id ? '=' : '~';
        test->value = scan_name(reader);
        return test->value != NULL;
    }
    test->type = GW_CSS_ELEMENT;
    scan_qualified_name(reader, test);
    *weight = test->name && *test->name == '*' ? 0 : ELEMENT_WEIGHT;
    return test->name != NULL;
}

static bool scan_compound(selector_reader *reader, gw_css_selector *compound)
{
    reader->cursor = gw_skip_space(reader->cursor);
    do {
        gw_css_test test;
        uint32_t weight;
        if (++reader->parts > MOST_PARTS || !scan_test(reader, &test, &weight)) {
            return false;
        }
        test.next = compound->tests;
        compound->tests = GW_COPY(reader->arena, gw_css_test, &test, 1);
        compound->specificity += weight;
    } while (*reader->cursor && strchr("#.[:", *reader->cursor));
    return true;
}

static const gw_css_selector *scan_selector(selector_reader *reader)
{
    gw_css_selector compound = {0};
    while (scan_compound(reader, &compound)) {
        const gw_css_selector *whole = GW_COPY(reader->arena, gw_css_selector, &compound, 1);
        bool spaced = gw_is_space(*reader->cursor);
        reader->cursor = gw_skip_space(reader->cursor);
        char next = *reader->cursor;
        if (!next || next == ',' || next == ')') {
            return whole;
        }
        compound = (gw_css_selector){NULL, whole, ' ', whole->specificity};
        if (take(reader, '>') || take(reader, '+') || take(reader, '~')) {
            compound.combinator = next;
        } else if (!spaced) {
            break;
        }
    }
    return NULL;
}

static gw_css_selectors scan_list(selector_reader *reader)
{
    GW_ARRAY(const gw_css_selector *) list = {0};
    do {
        if (reader->depth == 0) {
            reader->parts = 0;
        }
        const gw_css_selector *selector = scan_selector(reader);
        if (!selector) {
            return (gw_css_selectors){0};
        }
        GW_PUSH(reader->arena, list, selector);
    } while (take(reader, ','));
    return (gw_css_selectors){list.items, list.count};
}

gw_css_selectors gw_css_parse_selectors(gw_arena *arena, const char *text)
{
    selector_reader reader = {.arena = arena, .cursor = text};
    gw_css_selectors list = scan_list(&reader);
    return *reader.cursor ? (gw_css_selectors){0} : list;
}

uint32_t gw_css_specificity(const gw_css_selector *selector)
{
    return selector->specificity;
}

static gw_css_key_type key_type_of(const gw_css_test *test)
{
    if (test->type == GW_CSS_ELEMENT) {
        return *test->name == '*' ? GW_CSS_BY_NOTHING : GW_CSS_BY_ELEMENT;
    }
    if (test->type != GW_CSS_ATTRIBUTE || test->any_case || test->any_namespace) {
        return GW_CSS_BY_NOTHING;
    }
    if (test->comparison == '~' && gw_same_text(test->name, "class")) {
        return GW_CSS_BY_CLASS;
    }
    return test->comparison == '=' && gw_same_text(test->name, "id") ? GW_CSS_BY_ID
                                                                     : GW_CSS_BY_NOTHING;
}

gw_css_key_type gw_css_key(const gw_css_selector *selector, const char **key)
{
    gw_css_key_type best = GW_CSS_BY_NOTHING;
    *key = "";
    for (const gw_css_test *test = selector->tests; test; test = test->next) {
        gw_css_key_type type = key_type_of(test);
        if (type > best) {
            best = type;
            *key = type == GW_CSS_BY_ELEMENT ? test->name : test->value;
        }
    }
    return best;
}
