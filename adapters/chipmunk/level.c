// Chunks, and the calls that place, change and remove a level.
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

static bool add_description(gw_chipmunk_level *placed, const gw_physics *physics, gw_error *error)
{
    for (int i = 0; i < physics->joint_count; i++) {
        gw_chipmunk_remove_joint(placed, physics->joints[i]->index);
    }
    bool ok = true;
    for (int i = 0; ok && i < physics->body_count; i++) {
        ok = gw_chipmunk_set_body(placed, physics->bodies[i]);
    }
    for (int i = 0; ok && i < physics->chunk_count; i++) {
        ok = set_chunk(placed, physics->chunks[i]);
    }
    for (int i = 0; ok && i < physics->joint_count; i++) {
        gw_chipmunk_add_joint(placed, physics->joints[i]);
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
    cpSpaceAddWildcardHandler(space, GW_CHIPMUNK_TYPE)->preSolveFunc = before_solving;
    return placed;
}

void gw_chipmunk_remove_level(gw_chipmunk_level *placed)
{
    if (!placed) {
        return;
    }
    for (int i = 0; i < placed->physics->joint_count; i++) {
        gw_chipmunk_remove_joint(placed, i);
    }
    for (int id = 0; id < placed->chunk_count; id++) {
        gw_chipmunk_remove_shapes(placed->space, &placed->chunks[id]);
    }
    for (int i = 0; i < placed->body_count; i++) {
        gw_chipmunk_clear_body(placed, &placed->bodies[i]);
    }
    for (int i = 0; i < placed->taken_count; i++) {
        gw_chipmunk_clear_body(placed, &placed->taken[i]);
    }
    gw_free(placed->mechanisms);
    gw_free(placed->physics);
    free(placed->chunks);
    free(placed->bodies);
    free(placed->taken);
    free(placed);
}

bool gw_chipmunk_apply_edit(gw_chipmunk_level *placed, const gw_edit_report *report, cpBody **taken,
                            gw_error *error)
{
    int next = placed->taken_count;
    gw_physics *change = gw_follow_edit(placed->mechanisms, report, error);
    bool ok = change && add_description(placed, change, error);
    gw_free(change);
    if (taken) {
        *taken = next < placed->taken_count ? placed->taken[next].body : NULL;
    }
    return ok;
}

gw_edit_report *gw_chipmunk_blast(gw_chipmunk_level *placed, gw_brush brush, gw_error *error)
{
    gw_chipmunk_track_bodies(placed);
    gw_edit_report *report = gw_blast_world(placed->physics, brush, error);
    if (report && !gw_chipmunk_apply_edit(placed, report, NULL, error)) {
        gw_free(report);
        return NULL;
    }
    return report;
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
