// For tests of the SVG importer: a drawing from text, and what it holds.
#pragma once

#include "support/testing.h"

#include "base/report.h"
#include "base/text.h"
#include "level/drawing.h"

typedef struct imported {
    gw_drawing drawing;
    gw_report report;
} imported;

// A whole document, as the file "test.svg".
imported import_document(gw_arena *arena, const char *text);

// The content of a root of 200 by 100 pixels.
imported import_content(gw_arena *arena, const char *content);

// Why that content is refused. The test fails if it is not.
gw_error import_failure(const char *content);

// The last object with that id. The test fails if there is none.
const gw_object *object_of(const imported *svg, const char *id);

// All the warnings' messages, a line each.
const char *import_warnings(const imported *svg);

// "left top right bottom" in level space, to three decimals.
const char *extent_text(gw_arena *arena, gw_bounds bounds);

#define assert_extent(svg, id, wanted)                                                             \
    assert_string_equal(object_extent(object_of(svg, id), (svg)->report.arena), wanted)
const char *object_extent(const gw_object *object, gw_arena *arena);
