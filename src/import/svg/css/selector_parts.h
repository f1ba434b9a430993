// A parsed selector, as selector_parse.c makes it and selector_match.c reads it.
#pragma once

#include "import/svg/css/selector.h"

typedef enum gw_css_test_type {
    GW_CSS_ELEMENT,
    GW_CSS_ATTRIBUTE, // ids and classes too
    GW_CSS_NTH,
    GW_CSS_ONLY,
    GW_CSS_ROOT,
    GW_CSS_EMPTY,
    GW_CSS_LANGUAGE,
    GW_CSS_LINK,
    GW_CSS_ANY_OF,
    GW_CSS_NONE_OF,
    GW_CSS_NEVER, // a state that a still picture is not in, or a pseudo-element
} gw_css_test_type;

typedef struct gw_css_test {
    gw_css_test_type type;
    const char *name, *value;
    char comparison; // the first character of `=`, `~=` and the like; zero to test for presence
    bool any_case, any_namespace;
    bool from_end, of_type; // how siblings are counted
    int step, offset;       // the a and b of an+b
    gw_css_selectors list;
    const struct gw_css_test *next;
} gw_css_test;

struct gw_css_selector {
    const gw_css_test *tests;
    const gw_css_selector *left; // or NULL
    char combinator;             // between the two: a space, `>`, `+` or `~`
    uint32_t specificity;        // with that of all to the left
};
