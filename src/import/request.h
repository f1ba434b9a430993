// One load, as an importer is handed it.
#pragma once

#include "base/report.h"
#include "codec/xml.h"
#include "level/drawing.h"
#include "terrain/adopt_pixels.h"

#include <groundwork/load.h>

typedef struct gw_request {
    const char *path; // NULL if the source has none
    const char *file; // what messages call it
    bool in_memory;
    gw_bytes content;    // unpacked, with a zero byte after it; JSON is UTF-8 by now
    gw_xml_document xml; // if that is what the content is
    gw_load_options options;
    gw_arena *scratch;
    gw_arena *source; // holds the content and its parsed form; NULL once they are not needed
    gw_report report; // its arena is the level's
    bool is_shape;    // of a recipe's stamp, and so no recipe itself
    bool wants_pixels;
    gw_painted_pixels pixels; // those of a PNG, if they are wanted in place of outlines
    gw_level *result;
    gw_terrain *terrain;
} gw_request;

// A mode that a kind of source has. The first of its list is its default.
typedef struct gw_mode {
    gw_solid solid;
    const char *meaning;
} gw_mode;

extern const char *const gw_mode_names[]; // by gw_solid

// The request's options, with the mode settled and noted.
gw_load_options gw_choose_mode(gw_request *load, const char *kind, const gw_mode *modes, int count);

// Fills in what was left to the source.
gw_load_options gw_with_defaults(gw_load_options options, double tolerance);

// Finds the materials, and makes the level.
gw_level gw_build_drawing(gw_request *load, const gw_drawing *drawing, gw_load_options options);

// Loads the 2D level that a recipe names as a shape.
const gw_level *gw_load_shape(gw_request *load, const char *path, gw_place place);
