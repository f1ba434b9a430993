#include "level/precision.h"

#include "base/number.h"
#include "math/vector.h"

// From here on floats are 0.00024 m apart, and rounding both ends of a chain's link can take more
// than its margin of 0.00025 m.
#define FARTHEST_METERS 2048.0

void gw_check_precision(gw_report *report, const gw_level *level, const char *file)
{
    gw_bounds all = GW_NO_BOUNDS;
    for (int i = 0; i < level->body_count; i++) {
        all = gw_bounds_union(all, gw_body_bounds(level->bodies[i]));
    }
    double reach = gw_most(gw_most(-all.min.x, all.max.x), gw_most(-all.min.y, all.max.y));
    double limit = FARTHEST_METERS * level->pixels_per_meter;
    if (reach > limit) {
        gw_warn(report, (gw_place){.file = file},
                "colliders lie %s pixels from the origin, and beyond %s the 32-bit floats of a "
                "physics engine cannot keep their corners apart; move the level nearer the origin, "
                "or raise the option 'pixels_per_meter'",
                gw_number_text(report->arena, ceil(reach)), gw_number_text(report->arena, limit));
    }
}
