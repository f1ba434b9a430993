// CSS selectors: parsing them, and matching them against the document's elements.
#pragma once

#include "import/svg/source.h"

// A compound selector, and through it those to its left.
typedef struct gw_css_selector gw_css_selector;

typedef struct gw_css_selectors {
    const gw_css_selector *const *items;
    int count;
} gw_css_selectors;

typedef struct gw_css_matcher {
    gw_svg_source *source;
    struct gw_css_position *positions; // by element; counted when a selector first asks
} gw_css_matcher;

// Parses selectors between commas. There are none if any of them is malformed or unknown.
gw_css_selectors gw_css_parse_selectors(gw_arena *arena, const char *text);

// Of two rules, the one with the greater number wins.
uint32_t gw_css_specificity(const gw_css_selector *selector);

// Something that all matching elements share, for an index of rules.
typedef enum gw_css_key_type {
    GW_CSS_BY_NOTHING,
    GW_CSS_BY_ELEMENT,
    GW_CSS_BY_CLASS,
    GW_CSS_BY_ID,
    GW_CSS_KEY_TYPES,
} gw_css_key_type;

gw_css_key_type gw_css_key(const gw_css_selector *selector, const char **key);

bool gw_css_matches(gw_css_matcher *matcher, const gw_css_selector *selector,
                    const gw_xml_element *element);
