// Small levels for tests, loaded from SVG text, and questions about them.
#pragma once

#include "support/testing.h"

#include <groundwork/load.h>

// The default options, but for the members that are given.
#define OPTIONS(...)                                                                               \
    (&(gw_load_options){.size = sizeof(gw_load_options),                                           \
                        .scale = 1,                                                                \
                        .tolerance = -1,                                                           \
                        .pixels_per_meter = -1,                                                    \
                        __VA_ARGS__})

#define STRINGS(...) ((const char *const[]){__VA_ARGS__})
#define RULES(...)                                                                                 \
    .rules = STRINGS(__VA_ARGS__), .rule_count = (int)(sizeof STRINGS(__VA_ARGS__) / sizeof(char *))

// An Inkscape layer's opening tag.
#define LAYER(label, more) "<g inkscape:groupmode='layer' inkscape:label='" label "' " more ">"

// The content within an svg element of 400 by 300 pixels, all on line 1.
const char *svg_document(gw_arena *arena, const char *content);

// Ends the test with the error if there is no level. Otherwise it is freed when the arena closes.
const gw_level *kept_level(gw_arena *arena, gw_level *level, const gw_error *error);

// Loads the content of an svg element. `options` may be NULL.
const gw_level *level_of(gw_arena *arena, const char *content, const gw_load_options *options);

// The error of a load that must fail.
gw_error refusal_of(gw_arena *arena, const char *content, const gw_load_options *options);

// The first body of that name, which must be there.
const gw_body *body_named(const gw_level *level, const char *name);

// The area of the body's regions of one material, or of all for NULL.
double body_area(const gw_level *level, const gw_body *body, const char *material);
double terrain_area(const gw_level *level);

// Each on a line of its own.
const char *warnings_of(gw_arena *arena, const gw_level *level);
const char *notes_of(gw_arena *arena, const gw_level *level);
