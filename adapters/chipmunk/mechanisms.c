// Tells the mechanisms what the space is doing, and carries out their events.
#include "placed.h"

static void note_visitor(cpShape *shape, cpContactPointSet *points, void *found)
{
    (void)points;
    *(bool *)found |=
        !cpShapeGetSensor(shape) && cpBodyGetType(cpShapeGetBody(shape)) == CP_BODY_TYPE_DYNAMIC;
}

// A query, unlike an arbiter, also finds what has fallen asleep.
static bool is_touched(const gw_chipmunk_level *placed, int sensor)
{
    bool found = false;
    for (const placed_shape *own = placed->bodies[sensor].shapes; own && !found; own = own->next) {
        cpSpaceShapeQuery(placed->space, own->shape, note_visitor, &found);
    }
    return found;
}

const gw_mechanism_events *gw_chipmunk_step_mechanisms(gw_chipmunk_level *placed, double seconds)
{
    const gw_physics *physics = placed->physics;
    for (int i = 0; i < physics->trigger_count; i++) {
        if (is_touched(placed, physics->triggers[i]->sensor)) {
            gw_touch_sensor(placed->mechanisms, physics->triggers[i]->sensor);
        }
    }
    for (int i = 0; i < physics->joint_count; i++) {
        if (physics->joints[i]->break_force > 0) {
            gw_load_joint(placed->mechanisms, i, gw_chipmunk_joint_force(placed, i));
        }
    }
    const gw_mechanism_events *events = gw_step_mechanisms(placed->mechanisms, seconds);
    for (int i = 0; i < events->count; i++) {
        const gw_mechanism_event *event = events->items[i];
        if (event->type == GW_BODY_MOVES && gw_chipmunk_body(placed, event->index)) {
            cpBody *body = gw_chipmunk_body(placed, event->index);
            cpVect way = cpvsub(to_chipmunk(event->position), cpBodyGetPosition(body));
            cpBodySetVelocity(body, cpvmult(way, 1 / seconds));
        } else if (event->type == GW_MOTOR_CHANGES) {
            gw_chipmunk_set_motor(placed, event->index, event->speed);
        } else if (event->type == GW_JOINT_BREAKS) {
            gw_chipmunk_remove_joint(placed, event->index);
        }
    }
    return events;
}

static void resume_body(gw_chipmunk_level *placed, cpBody *body, const cpBody *earlier)
{
    if (body && earlier) {
        cpBodySetAngle(body, cpBodyGetAngle(earlier));
        cpBodySetPosition(body, cpBodyGetPosition(earlier));
        cpBodySetVelocity(body, cpBodyGetVelocity(earlier));
        cpBodySetAngularVelocity(body, cpBodyGetAngularVelocity(earlier));
        cpSpaceReindexShapesForBody(placed->space, body);
    } else if (body) {
        gw_chipmunk_remove_body(placed, body);
    }
}

void gw_chipmunk_resume(gw_chipmunk_level *placed, const gw_chipmunk_level *earlier)
{
    const gw_mechanism_events *events =
        gw_resume_mechanisms(placed->mechanisms, earlier->mechanisms);
    for (int i = 0; i < events->count; i++) {
        const gw_mechanism_event *event = events->items[i];
        if (event->type == GW_JOINT_BREAKS) {
            gw_chipmunk_remove_joint(placed, event->index);
        } else if (event->type == GW_BODY_RESUMES) {
            resume_body(placed, gw_chipmunk_body(placed, event->index),
                        gw_chipmunk_body(earlier, event->earlier));
        }
    }
}

gw_mechanisms *gw_chipmunk_mechanisms(const gw_chipmunk_level *placed)
{
    return placed->mechanisms;
}
