// CSS's calc(), for lengths.
#pragma once

#include "import/svg/css/values.h"

// Scans as gw_svg_scan_length does, which calls it for whatever does not begin with a number.
bool gw_css_scan_calc(const char **cursor, const gw_svg_units *units, gw_svg_length *length);
