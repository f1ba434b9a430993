// Rules, which tag objects by what they are already.
#pragma once

#include "level/drawing.h"
#include "level/palette.h"
#include "level/tags/tags.h"

typedef enum gw_match {
    GW_MATCH_LAYER,
    GW_MATCH_NAME,
    GW_MATCH_CLASS,
    GW_MATCH_ELEMENT,
    GW_MATCH_FILL,
    GW_MATCH_STROKE,
    GW_MATCH_PROPERTY,
} gw_match;

typedef struct gw_condition {
    gw_match match;
    const char *pattern;       // for a property, of its key
    const char *value_pattern; // NULL unless a property's value must fit too
    int layer_end;             // the object after the last one in the layers that it has matched
} gw_condition;

typedef struct gw_rule {
    gw_rule_text text;
    GW_ARRAY(gw_condition) conditions; // all must hold
    gw_tag_array tags;
} gw_rule;

// What a rule can see of an object.
typedef struct gw_candidate {
    const gw_object *object;
    const char *name;
    bool is_layer;
    gw_tag_array tags; // its own
    int index, end;    // in the drawing: of the object, and of the one after the last in it
} gw_candidate;

// Splits an option such as "class=pickup -> entity=coin", or fails.
gw_rule_text gw_split_rule(gw_arena *arena, const char *option);

// Fails if the rule is malformed: as bad input if its place has a file, else as a bad argument.
gw_rule gw_parse_rule(gw_arena *arena, gw_rule_text text, gw_report *report);

// A rule on a layer alone matches the layer itself, which passes the tags down. With further
// conditions it matches things in the layer, so candidates must come in the drawing's order.
bool gw_rule_matches(gw_arena *arena, gw_rule *rule, const gw_candidate *candidate);
