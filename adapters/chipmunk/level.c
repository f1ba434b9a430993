// Bodies and chunks, and the calls that place, change and remove a level.
#include "placed.h"

#include "../errors.h"

#include <stdlib.h>

static bool set_chunk(gw_chipmunk_level *placed, const gw_physics_body *chunk)
{
    int id = chunk->chunk;
    if (id >= placed->chunk_count) {
        placed_shape **chunks = realloc(placed->chunks, (size_t)(2 * id + 1) * sizeof *chunks);
        if (!chunks) {
            return false;
        }
        placed->chunks = chunks;
        while (placed->chunk_count <= 2 * id) {
            chunks[placed->chunk_count++] = NULL;
        }
    }
    gw_chipmunk_remove_shapes(placed->space, &placed->chunks[id]);
    return gw_chipmunk_add_shapes(placed, chunk, placed->bodies[0].body, &placed->chunks[id]);
}

static bool add_body(gw_chipmunk_level *placed, const gw_physics_body *source, placed_body *slot)
{
    cpBody *body = source->type == GW_BODY_DYNAMIC     ? cpBodyNew(0, 0)
                   : source->type == GW_BODY_KINEMATIC ? cpBodyNewKinematic()
                                                       : cpBodyNewStatic();
    cpBodySetPosition(body, to_chipmunk(source->position));
    cpBodySetAngle(body, source->angle);
    *slot = (placed_body){cpSpaceAddBody(placed->space, body), NULL};
    bool ok = gw_chipmunk_add_shapes(placed, source, body, &slot->shapes);
    if (source->type == GW_BODY_DYNAMIC) {
        cpBodySetMass(body, source->mass);
        cpBodySetMoment(body, source->fixed_rotation ? INFINITY : source->inertia);
        cpBodySetCenterOfGravity(body, to_chipmunk(source->center));
        cpBodySetPosition(body, to_chipmunk(source->position));
    }
    return ok;
}

// Adds the bodies after those that are there, and replaces the chunks.
static bool add_description(gw_chipmunk_level *placed, const gw_physics *physics, gw_error *error)
{
    size_t count = (size_t)placed->body_count + (size_t)physics->body_count;
    placed_body *bodies = realloc(placed->bodies, count * sizeof *bodies);
    bool ok = bodies != NULL;
    placed->bodies = ok ? bodies : placed->bodies;
    for (int i = 0; ok && i < physics->body_count; i++) {
        ok = add_body(placed, physics->bodies[i], &bodies[placed->body_count++]);
    }
    for (int i = 0; ok && i < physics->chunk_count; i++) {
        ok = set_chunk(placed, physics->chunks[i]);
    }
    if (!ok) {
        set_error(error, GW_OUT_OF_MEMORY, "out of memory");
    }
    return ok;
}

static cpBool before_solving(cpArbiter *arbiter, cpSpace *space, void *data)
{
    (void)space;
    (void)data;
    CP_ARBITER_GET_SHAPES(arbiter, ours, other);
    cpArbiterSetFriction(arbiter, sqrt(cpShapeGetFriction(ours) * cpShapeGetFriction(other)));
    double restitution = fmax(cpShapeGetElasticity(ours), cpShapeGetElasticity(other));
    cpArbiterSetRestitution(arbiter, cpArbiterIsFirstContact(arbiter) ? restitution : 0);
    const gw_shape_source *source = gw_chipmunk_source(ours);
    if (!source->one_way) {
        return cpTrue;
    }
    // An ignored pair stays so until it parts, so what rises through a platform is not lifted.
    cpBody *body = cpShapeGetBody(ours);
    const gw_chipmunk_level *placed = source->placed;
    cpVect up = cpvrotate(to_chipmunk(placed->physics->up), cpBodyGetRotation(body));
    cpVect normal = cpArbiterGetNormal(arbiter);
    bool is_above = cpvdot(normal, up) >= GW_ONE_WAY_COSINE;
    return is_above || cpArbiterIgnore(arbiter);
}

gw_chipmunk_level *gw_chipmunk_add_level(cpSpace *space, const gw_level *level,
                                         const gw_physics_options *options, gw_error *error)
{
    gw_physics *physics = gw_describe_physics(level, options, error);
    if (!physics) {
        return NULL;
    }
    size_t joints_size = (size_t)physics->joint_count * sizeof(placed_joint);
    gw_chipmunk_level *placed = calloc(1, sizeof *placed + joints_size);
    if (!placed) {
        gw_free(physics);
        set_error(error, GW_OUT_OF_MEMORY, "out of memory");
        return NULL;
    }
    placed->space = space;
    placed->physics = physics;
    placed->mechanisms = gw_make_mechanisms(physics, error);
    if (!placed->mechanisms || !add_description(placed, physics, error)) {
        gw_chipmunk_remove_level(placed);
        return NULL;
    }
    for (int i = 0; i < physics->joint_count; i++) {
        gw_chipmunk_add_joint(placed, physics->joints[i]);
    }
    cpSpaceAddWildcardHandler(space, GW_CHIPMUNK_TYPE)->preSolveFunc = before_solving;
    return placed;
}

static void remove_joint(cpBody *body, cpConstraint *joint, void *placed)
{
    (void)body;
    if (cpConstraintGetUserData(joint) == placed) {
        cpSpaceRemoveConstraint(cpConstraintGetSpace(joint), joint);
        cpConstraintFree(joint);
    }
}

static void remove_body(gw_chipmunk_level *placed, placed_body *slot)
{
    if (slot->body) {
        cpBodyEachConstraint(slot->body, remove_joint, placed);
        gw_chipmunk_remove_shapes(placed->space, &slot->shapes);
        cpSpaceRemoveBody(placed->space, slot->body);
        cpBodyFree(slot->body);
        slot->body = NULL;
    }
}

void gw_chipmunk_remove_body(gw_chipmunk_level *placed, cpBody *body)
{
    const gw_physics *physics = placed->physics;
    for (int i = 1; i < placed->body_count; i++) {
        if (placed->bodies[i].body != body) {
            continue;
        }
        remove_body(placed, &placed->bodies[i]);
        if (i >= physics->body_count) {
            placed->bodies[i] = placed->bodies[--placed->body_count];
        }
        for (int k = 0; k < physics->joint_count; k++) {
            if (physics->joints[k]->base == i || physics->joints[k]->mover == i) {
                placed->joints[k] = (placed_joint){{NULL}};
            }
        }
    }
}

void gw_chipmunk_remove_level(gw_chipmunk_level *placed)
{
    if (!placed) {
        return;
    }
    for (int id = 0; id < placed->chunk_count; id++) {
        gw_chipmunk_remove_shapes(placed->space, &placed->chunks[id]);
    }
    for (int i = 0; i < placed->body_count; i++) {
        remove_body(placed, &placed->bodies[i]);
    }
    gw_free(placed->mechanisms);
    gw_free(placed->physics);
    free(placed->chunks);
    free(placed->bodies);
    free(placed);
}

bool gw_chipmunk_apply_edit(gw_chipmunk_level *placed, const gw_edit_report *report, cpBody **taken,
                            gw_error *error)
{
    int next = placed->body_count;
    gw_physics *change = gw_describe_edit(placed->physics, report, error);
    bool ok = change && add_description(placed, change, error);
    gw_free(change);
    if (taken) {
        *taken = next < placed->body_count ? placed->bodies[next].body : NULL;
    }
    return ok;
}

cpBody *gw_chipmunk_body(const gw_chipmunk_level *placed, int index)
{
    return index >= 0 && index < placed->physics->body_count ? placed->bodies[index].body : NULL;
}

cpVect gw_chipmunk_point(const gw_chipmunk_level *placed, gw_vec2 point)
{
    return to_chipmunk(gw_level_to_world(placed->physics, point));
}

gw_vec2 gw_chipmunk_level_point(const gw_chipmunk_level *placed, cpVect point)
{
    return gw_world_to_level(placed->physics, (gw_vec2){point.x, point.y});
}

const gw_physics *gw_chipmunk_physics(const gw_chipmunk_level *placed)
{
    return placed->physics;
}
