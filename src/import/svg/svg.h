// The SVG importer.
#pragma once

#include "base/report.h"
#include "codec/xml.h"
#include "level/drawing.h"

typedef struct gw_svg_options {
    double scale;
    bool art;         // the drawing gets a scene
    const char *path; // beside which pictures are looked for, for their size; or NULL
} gw_svg_options;

// Turns a document whose root is `svg` into a drawing. The drawing may point into the document.
// Warns of what is malformed and of what it cannot follow, such as filters. Text and images become
// objects without a warning, since only their tags tell whether one is due.
gw_drawing gw_import_svg(gw_arena *arena, const gw_xml_document *document, gw_svg_options options,
                         gw_report *report);
