// The paths that bodies follow, in the world; and what each sensor runs, by index in place of id.
#include "physics/description.h"

#include "base/table.h"

static const gw_physics_path *describe_path(gw_arena *arena, const gw_placement *at,
                                            const gw_body *body, int index)
{
    const gw_body_path *drawn = body->path;
    int count = drawn->point_count + drawn->closed;
    gw_vec2 *points = GW_ALLOC(arena, gw_vec2, count);
    for (int i = 0; i < count; i++) {
        gw_vec2 moved = gw_sub(drawn->points[i % drawn->point_count], drawn->points[drawn->start]);
        points[i] = gw_world_point(at, gw_add(body->origin, moved));
    }
    gw_physics_path path = {.body = index,
                            .points = points,
                            .count = count,
                            .start = drawn->start,
                            .closed = drawn->closed,
                            .speed = gw_world_length(at, drawn->speed),
                            .wait = drawn->wait};
    return GW_COPY(arena, gw_physics_path, &path, 1);
}

void gw_describe_mechanisms(gw_arena *arena, gw_description *made, const gw_level *level,
                            gw_physics_joint *const *joints)
{
    gw_arena *scratch = gw_arena_open(arena);
    gw_table path_of = {0};
    gw_table motor_of = {0};
    GW_ARRAY(const gw_physics_path *) paths = {0};
    for (int i = 0; i < level->body_count; i++) {
        const gw_body *body = level->bodies[i];
        if (body->path && body->type == GW_BODY_KINEMATIC) {
            *gw_table_slot(scratch, &path_of, body->id) = paths.count;
            GW_PUSH(arena, paths, describe_path(arena, &made->placement, body, i));
        }
    }
    for (int i = 0; i < level->joint_count; i++) {
        if (joints[i]->has_motor) {
            *gw_table_slot(scratch, &motor_of, level->joints[i]->id) = i;
        }
    }

    GW_ARRAY(const gw_physics_trigger *) triggers = {0};
    for (int i = 0; i < level->body_count; i++) {
        const gw_body *sensor = level->bodies[i];
        for (int k = 0; k < sensor->target_count; k++) {
            int path = gw_table_get(&path_of, sensor->targets[k]);
            int joint = gw_table_get(&motor_of, sensor->targets[k]);
            if (path != GW_NONE) {
                gw_physics_trigger trigger = {i, path, GW_NONE, 0, sensor->latch};
                GW_PUSH(arena, triggers, GW_COPY(arena, gw_physics_trigger, &trigger, 1));
            }
            if (joint != GW_NONE) {
                double speed = level->joints[joint]->motor * joints[joint]->motor_unit;
                gw_physics_trigger trigger = {i, GW_NONE, joint, speed, sensor->latch};
                GW_PUSH(arena, triggers, GW_COPY(arena, gw_physics_trigger, &trigger, 1));
                joints[joint]->motor_speed = 0;
            }
        }
    }
    made->physics.paths = paths.items;
    made->physics.path_count = paths.count;
    made->physics.triggers = triggers.items;
    made->physics.trigger_count = triggers.count;
    gw_arena_close(scratch);
}
