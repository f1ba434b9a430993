// The SVG importer.
#pragma once

#include "base/report.h"
#include "codec/xml.h"
#include "level/drawing.h"

// Turns a document whose root is `svg` into a drawing, enlarged by `scale`. The drawing may point
// into the document. Warns of what is malformed and of what it cannot follow, such as markers. Text
// and images become objects without a warning, since only their tags tell whether one is due.
gw_drawing gw_import_svg(gw_arena *arena, const gw_xml_document *document, double scale,
                         gw_report *report);
