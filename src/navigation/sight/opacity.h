// What stops light, and its outlines without seams.
#pragma once

#include "geometry/area.h"
#include "geometry/path/polylines.h"

#include <groundwork/level.h>

typedef GW_ARRAY(gw_region) gw_region_array;

// The names of the materials that are transparent, whatever their properties say.
typedef struct gw_opacity {
    const char *const *transparent;
    int transparent_count;
} gw_opacity;

bool gw_is_opaque(gw_opacity opacity, const gw_material *const *materials, int material);
bool gw_occludes_by_default(const gw_body *body);

// Whether one of the body's chains is a line or an outline, and not the edge of a region.
static inline bool gw_is_line(const gw_body *body, const gw_chain *chain)
{
    return chain->two_sided || !chain->loop || body->region_count == 0;
}

// Outlines on their way. Set the first three members and the arena of `lines`.
typedef struct gw_outliner {
    gw_opacity opacity;
    const gw_material *const *materials;
    gw_bounds within; // what does not meet this is left out
    gw_region_array regions;
    gw_polyline_builder lines;
} gw_outliner;

// Each takes only what is opaque.
void gw_outline_line(gw_outliner *outliner, const gw_chain *line);
void gw_outline_body(gw_outliner *outliner, const gw_body *body);

// The lines, all open, and then the closed rings of the regions' union.
gw_polylines gw_finish_outlines(gw_arena *arena, gw_outliner *outliner, gw_grid grid);

// The same for all that occludes by default in a level.
gw_polylines gw_outline_occluders(gw_arena *arena, const gw_level *level);
