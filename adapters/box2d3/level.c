// Chunks, and the calls that place, change and remove a level.
#include "placed.h"

#include "../errors.h"

#include <stdlib.h>

// How far into a one-way platform, in metres, something may be and still count as landing on it.
// Box2D stops a fall at the surface of static ground, but lets it run a whole step into any other.
#define DEEPEST_LANDING 0.1
#define DEEPEST_MOVING_LANDING 0.4

// Box2D asserts at 100,000 of its own metres, which a level that was enlarged may reach.
static bool is_huge(const gw_physics_body *const *bodies, int count)
{
    for (int b = 0; b < count; b++) {
        double room = 90000.0 * b2GetLengthUnitsPerMeter() -
                      hypot(bodies[b]->position.x, bodies[b]->position.y);
        for (int i = 0; i < bodies[b]->shape_count; i++) {
            const gw_physics_shape *shape = bodies[b]->shapes[i];
            for (int k = 0; k < shape->count; k++) {
                if (hypot(shape->points[k].x, shape->points[k].y) + shape->radius > room) {
                    return true;
                }
            }
        }
    }
    return false;
}

static bool set_chunk(gw_box2d3_level *placed, const gw_physics_body *chunk)
{
    if (!gw_box2d3_reserve(&placed->chunks, chunk->chunk + 1, sizeof(placed_part))) {
        return false;
    }
    placed_part *part = part_at(&placed->chunks, chunk->chunk);
    gw_box2d3_remove_shapes(part);
    part->body = gw_box2d3_body(placed, 0);
    return gw_box2d3_add_shapes(placed, chunk, part);
}

static bool add_description(gw_box2d3_level *placed, const gw_physics *physics, gw_error *error)
{
    if (!gw_fits_floats(physics, error)) {
        return false;
    }
    if (is_huge(physics->bodies, physics->body_count) ||
        is_huge(physics->chunks, physics->chunk_count)) {
        set_error(error, GW_OVER_LIMIT,
                  "the level is too large for Box2D's units; give b2SetLengthUnitsPerMeter the "
                  "options' units_per_meter, or lower their scale");
        return false;
    }
    for (int i = 0; i < physics->joint_count; i++) {
        gw_box2d3_remove_joint(placed, physics->joints[i]->index);
    }
    bool ok = true;
    for (int i = 0; ok && i < physics->body_count; i++) {
        ok = gw_box2d3_set_body(placed, physics->bodies[i]);
    }
    for (int i = 0; ok && i < physics->chunk_count; i++) {
        ok = set_chunk(placed, physics->chunks[i]);
    }
    for (int i = 0; ok && i < physics->joint_count; i++) {
        placed->joints[physics->joints[i]->index] =
            gw_box2d3_make_joint(placed, physics->joints[i]);
    }
    if (!ok) {
        set_error(error, GW_OUT_OF_MEMORY, "out of memory");
    }
    return ok;
}

static bool fill_level(gw_box2d3_level *placed, gw_error *error)
{
    const gw_physics *physics = placed->physics;
    if (physics->scale * physics->meter < b2GetLengthUnitsPerMeter()) {
        set_error(error, GW_BAD_ARGUMENT, SHRUNK_MESSAGE);
        return false;
    }
    placed->mechanisms = gw_make_mechanisms(physics, error);
    return placed->mechanisms && add_description(placed, physics, error);
}

gw_box2d3_level *gw_box2d3_add_level(b2WorldId world, const gw_level *level,
                                     const gw_physics_options *options, gw_error *error)
{
    gw_physics *physics = gw_describe_physics(level, options, error);
    if (!physics) {
        return NULL;
    }
    size_t joints_size = (size_t)physics->joint_count * sizeof(b2JointId);
    gw_box2d3_level *placed = calloc(1, sizeof *placed + joints_size);
    if (!placed) {
        gw_free(physics);
        set_error(error, GW_OUT_OF_MEMORY, "out of memory");
        return NULL;
    }
    placed->world = world;
    placed->physics = physics;
    if (!fill_level(placed, error)) {
        gw_box2d3_remove_level(placed);
        return NULL;
    }
    return placed;
}

void gw_box2d3_remove_level(gw_box2d3_level *placed)
{
    if (!placed) {
        return;
    }
    for (int i = 0; i < placed->bodies.capacity; i++) {
        gw_box2d3_clear_body(part_at(&placed->bodies, i));
    }
    for (int i = 0; i < placed->taken_count; i++) {
        gw_box2d3_clear_body(part_at(&placed->taken, i));
    }
    for (int id = 0; id < placed->chunks.capacity; id++) {
        free(part_at(&placed->chunks, id)->colliders);
    }
    gw_free(placed->mechanisms);
    gw_free(placed->physics);
    free(placed->bodies.items);
    free(placed->taken.items);
    free(placed->chunks.items);
    free(placed->shapes.items);
    free(placed->scratch.items);
    free(placed);
}

bool gw_box2d3_apply_edit(gw_box2d3_level *placed, const gw_edit_report *report, b2BodyId *taken,
                          gw_error *error)
{
    int next = placed->taken_count;
    gw_physics *change = gw_follow_edit(placed->mechanisms, report, error);
    bool ok = change && add_description(placed, change, error);
    gw_free(change);
    if (taken) {
        *taken = next < placed->taken_count ? part_at(&placed->taken, next)->body : b2_nullBodyId;
    }
    return ok;
}

gw_edit_report *gw_box2d3_blast(gw_box2d3_level *placed, gw_brush brush, gw_error *error)
{
    gw_box2d3_track_bodies(placed);
    gw_edit_report *report = gw_blast_world(placed->physics, brush, error);
    if (report && !gw_box2d3_apply_edit(placed, report, NULL, error)) {
        gw_free(report);
        return NULL;
    }
    return report;
}

b2Vec2 gw_box2d3_point(const gw_box2d3_level *placed, gw_vec2 point)
{
    return to_box2d(gw_level_to_world(placed->physics, point));
}

gw_vec2 gw_box2d3_level_point(const gw_box2d3_level *placed, b2Vec2 point)
{
    return gw_world_to_level(placed->physics, (gw_vec2){point.x, point.y});
}

const gw_physics *gw_box2d3_physics(const gw_box2d3_level *placed)
{
    return placed->physics;
}

// What meets a platform's top from within is on its way up through it, and must not be lifted.
static bool lets_through(const gw_box2d3_level *placed, b2ShapeId shape, b2Vec2 normal,
                         const b2Manifold *manifold)
{
    const gw_shape_source *source = gw_box2d3_source(placed, shape);
    if (!source || !source->one_way) {
        return false;
    }
    b2BodyId body = b2Shape_GetBody(shape);
    b2Vec2 up = b2Body_GetWorldVector(body, to_box2d(placed->physics->up));
    double deepest =
        b2Body_GetType(body) == b2_staticBody ? DEEPEST_LANDING : DEEPEST_MOVING_LANDING;
    return b2Dot(normal, up) < GW_ONE_WAY_COSINE ||
           manifold->points[0].separation < -deepest * placed->physics->meter;
}

bool gw_box2d3_pre_solve(b2ShapeId a, b2ShapeId b, b2Manifold *manifold, void *placed)
{
    return !lets_through(placed, a, manifold->normal, manifold) &&
           !lets_through(placed, b, b2Neg(manifold->normal), manifold);
}
