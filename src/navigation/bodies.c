#include "navigation/bodies.h"

#include "base/job.h"
#include "level/properties.h"

bool gw_is_avoided(const gw_body *body)
{
    return gw_has_flag(body->properties, "avoid");
}

bool gw_stays_with_source(const gw_terrain_body *kept)
{
    return kept && (kept->index == kept->source || kept->body->type == GW_BODY_KINEMATIC);
}

void gw_check_level_or_terrain(gw_arena *arena, const gw_level *level, const gw_terrain *terrain)
{
    if (!level && !terrain) {
        gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE,
                "the level or terrain is NULL; check that it was made");
    }
    gw_place source = {.file = level && level->file_count > 0 ? level->files[0] : ""};
    gw_set_subject(arena, source);
    if (level && level->volume) {
        gw_fail(arena, GW_BAD_ARGUMENT, source,
                "a volume has no paths, jumps or occluders; give a 2D level");
    }
}

void gw_check_body_index(gw_arena *arena, int index, int body_count)
{
    if (index < 1 || index >= body_count) {
        gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE,
                "%d is not the index of one of the level's bodies, other than its terrain; get one "
                "from gw_body_index",
                index);
    }
}
