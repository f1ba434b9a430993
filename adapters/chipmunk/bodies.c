// Bodies as they come, change their shapes and go.
#include "placed.h"

#include <stdlib.h>

// Makes the list at least so long. Returns false if memory ran out.
static bool lengthen(placed_body **list, int *count, int wanted)
{
    placed_body *grown = wanted > *count ? realloc(*list, (size_t)wanted * sizeof *grown) : *list;
    *list = grown ? grown : *list;
    while (grown && *count < wanted) {
        grown[(*count)++] = (placed_body){NULL, NULL};
    }
    return grown != NULL;
}

static cpBody *make_body(cpSpace *space, const gw_physics_body *source)
{
    cpBody *body = source->type == GW_BODY_DYNAMIC     ? cpBodyNew(0, 0)
                   : source->type == GW_BODY_KINEMATIC ? cpBodyNewKinematic()
                                                       : cpBodyNewStatic();
    cpBodySetPosition(body, to_chipmunk(source->position));
    cpBodySetAngle(body, source->angle);
    return cpSpaceAddBody(space, body);
}

// Gives the slot's body the source's shapes and mass, and its parent's motion.
static bool shape_body(gw_chipmunk_level *placed, const gw_physics_body *source, placed_body *slot)
{
    cpBody *body = slot->body;
    const cpBody *parent = gw_chipmunk_body(placed, source->parent);
    cpVect position = cpBodyGetPosition(body);
    cpVect center = cpBodyLocalToWorld(body, to_chipmunk(source->center));
    cpVect velocity = parent ? cpBodyGetVelocityAtWorldPoint(parent, center) : cpvzero;
    placed_shape *old = slot->shapes;
    slot->shapes = NULL;
    bool ok = gw_chipmunk_add_shapes(placed, source, body, &slot->shapes);
    gw_chipmunk_remove_shapes(placed->space, &old);
    if (source->type == GW_BODY_DYNAMIC) {
        cpBodySetMass(body, source->mass);
        cpBodySetMoment(body, source->fixed_rotation ? INFINITY : source->inertia);
        cpBodySetCenterOfGravity(body, to_chipmunk(source->center));
        cpBodySetPosition(body, position);
    }
    if (parent && source->type != GW_BODY_STATIC) {
        cpBodySetVelocity(body, velocity);
        cpBodySetAngularVelocity(body, cpBodyGetAngularVelocity(parent));
    }
    return ok;
}

bool gw_chipmunk_set_body(gw_chipmunk_level *placed, const gw_physics_body *source)
{
    bool is_taken = source->index == GW_TAKEN_GROUND;
    int index = is_taken ? placed->taken_count : source->index;
    if (!(is_taken ? lengthen(&placed->taken, &placed->taken_count, index + 1)
                   : lengthen(&placed->bodies, &placed->body_count, index + 1))) {
        return false;
    }
    placed_body *slot = is_taken ? &placed->taken[index] : &placed->bodies[index];
    if (is_taken || source->parent != index) {
        gw_chipmunk_clear_body(placed, slot);
        slot->body = source->gone ? NULL : make_body(placed->space, source);
    }
    return !slot->body || shape_body(placed, source, slot);
}

static void take_out_joint(cpBody *body, cpConstraint *joint, void *space)
{
    (void)body;
    cpSpaceRemoveConstraint(space, joint);
}

static void take_out_shape(cpBody *body, cpShape *shape, void *space)
{
    (void)body;
    cpSpaceRemoveShape(space, shape);
}

static void remove_own_joint(cpBody *body, cpConstraint *joint, void *context)
{
    (void)body;
    gw_chipmunk_level *placed = context;
    for (int i = 0; cpConstraintGetUserData(joint) == placed && i < placed->physics->joint_count;
         i++) {
        for (int part = 0; part < PART_COUNT; part++) {
            if (placed->joints[i].parts[part] == joint) {
                placed->joints[i].parts[part] = NULL;
                cpSpaceRemoveConstraint(placed->space, joint);
                cpConstraintFree(joint);
                return;
            }
        }
    }
}

// What the game has put on the body would be left pointing at freed memory, so it leaves the space.
void gw_chipmunk_clear_body(gw_chipmunk_level *placed, placed_body *slot)
{
    if (slot->body) {
        cpBodyEachConstraint(slot->body, remove_own_joint, placed);
        cpBodyEachConstraint(slot->body, take_out_joint, placed->space);
        gw_chipmunk_remove_shapes(placed->space, &slot->shapes);
        cpBodyEachShape(slot->body, take_out_shape, placed->space);
        cpSpaceRemoveBody(placed->space, slot->body);
        cpBodyFree(slot->body);
        slot->body = NULL;
    }
}

void gw_chipmunk_remove_body(gw_chipmunk_level *placed, cpBody *body)
{
    for (int i = 1; i < placed->body_count; i++) {
        if (placed->bodies[i].body == body) {
            gw_chipmunk_clear_body(placed, &placed->bodies[i]);
        }
    }
    for (int i = 0; i < placed->taken_count; i++) {
        if (placed->taken[i].body == body) {
            gw_chipmunk_clear_body(placed, &placed->taken[i]);
            placed->taken[i] = placed->taken[--placed->taken_count];
        }
    }
}

cpBody *gw_chipmunk_body(const gw_chipmunk_level *placed, int index)
{
    return index >= 0 && index < placed->body_count ? placed->bodies[index].body : NULL;
}

void gw_chipmunk_track_bodies(const gw_chipmunk_level *placed)
{
    for (int i = 1; i < placed->body_count; i++) {
        const cpBody *body = placed->bodies[i].body;
        cpVect at = body ? cpBodyGetPosition(body) : cpvzero;
        gw_track_body(placed->physics, i,
                      body ? &(gw_pose){{at.x, at.y}, cpBodyGetAngle(body)} : NULL);
    }
}
