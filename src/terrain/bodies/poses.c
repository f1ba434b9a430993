#include "terrain/bodies/poses.h"

#include "math/trig.h"
#include "terrain/query/surface.h"

gw_posture gw_posture_of(const gw_pose *pose)
{
    bool is_present =
        pose && gw_usable_point(pose->position) && gw_usable_length(fabs(pose->angle));
    return is_present ? (gw_posture){*pose, gw_direction(pose->angle), true} : (gw_posture){0};
}

void gw_reserve_postures(gw_arena *arena, gw_terrain *terrain, int count)
{
    int had = terrain->postures.capacity;
    if (count > had) {
        int capacity = gw_max(count, 2 * had);
        gw_posture *items = gw_heap_alloc(arena, (size_t)capacity * sizeof *items);
        for (int i = 0; i < capacity; i++) {
            items[i] = i < had ? terrain->postures.items[i] : gw_posture_of(NULL);
        }
        gw_heap_free(&terrain->host.allocator, terrain->postures.items);
        terrain->postures.items = items;
        terrain->postures.capacity = capacity;
    }
}

gw_transform gw_placing_of(const gw_body *body, const gw_posture *posture)
{
    gw_transform placing = gw_rotation(posture->rotation);
    placing.origin = gw_sub(posture->pose.position, gw_transform_vector(placing, body->origin));
    return placing;
}

void gw_set_body_pose(gw_terrain *terrain, int index, const gw_pose *pose)
{
    if (gw_get_terrain_body(terrain, index)) {
        terrain->postures.items[index] = gw_posture_of(pose);
    }
}

bool gw_get_body_pose(const gw_terrain *terrain, int index, gw_pose *pose)
{
    bool is_present =
        gw_get_terrain_body(terrain, index) && terrain->postures.items[index].is_present;
    if (is_present && pose) {
        *pose = terrain->postures.items[index].pose;
    }
    return is_present;
}
