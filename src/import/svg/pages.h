// The pages of an Inkscape document.
#pragma once

#include "import/svg/importer.h"

// Lists them in the drawing, once the importer has its canvas.
void gw_svg_find_pages(gw_svg_importer *importer, double scale);
