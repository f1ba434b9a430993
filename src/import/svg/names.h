// What a designer wrote on an element, recovered from wherever the editor put it.
#pragma once

#include "base/table.h"
#include "codec/xml.h"

#include <groundwork/level.h>

// The name as it was typed, or empty. `ids` holds all the document's ids.
const char *gw_svg_label(gw_arena *arena, const gw_xml_element *element, const gw_table *ids);

// Undoes what editors do to a name to make an id of it.
const char *gw_svg_repair_id(gw_arena *arena, const char *id, const gw_table *ids);

// The `data-*` attributes, but for `data-name`, without that prefix.
gw_properties gw_svg_data_attributes(gw_arena *arena, const gw_xml_element *element);
