// Hashes by which a reloaded level recognises what was not redrawn.
//
// Bodies that are joined can keep their poses only all together, or the joints would tear them to
// their new places. So each hash also covers the connected component that its body or joint is in.
#include "physics/description.h"

#include "base/sets.h"
#include "base/table.h"
#include "math/random.h"

static uint64_t hash_points(uint64_t hash, const gw_vec2 *points, int count)
{
    return gw_hash_bytes(hash, points, (size_t)count * sizeof *points);
}

// A body's origin moves with the densities of its parts, and then its old pose would not fit.
static uint64_t hash_body(const gw_body *source, const gw_physics_body *body)
{
    uint64_t hash = gw_hash_text(GW_HASH_START + (uint64_t)body->type, source->id);
    if (body->type == GW_BODY_STATIC && source->target_count == 0) {
        return hash; // it has nothing to keep
    }
    hash = hash_points(hash, &body->position, 1);
    for (int i = 0; i < body->shape_count; i++) {
        const gw_physics_shape *shape = body->shapes[i];
        hash = hash_points(hash, shape->points, shape->count);
        hash = gw_hash_bytes(hash, &shape->radius, sizeof shape->radius);
    }
    if (source->path) {
        const gw_body_path *path = source->path;
        double timing[] = {path->start, path->closed, path->speed, path->wait};
        hash = gw_hash_bytes(hash_points(hash, path->points, path->point_count), timing,
                             sizeof timing);
    }
    return hash;
}

// A joint that has been made stronger is whole again.
static uint64_t hash_joint(const gw_joint *joint)
{
    uint64_t hash = gw_hash_text(GW_HASH_START + (uint64_t)joint->type, joint->id);
    double numbers[] = {joint->length, joint->break_force};
    return gw_hash_bytes(hash_points(hash, joint->points, joint->point_count), numbers,
                         sizeof numbers);
}

void gw_hash_description(gw_arena *arena, gw_description *made, const gw_level *level)
{
    const gw_physics *physics = &made->physics;
    gw_arena *scratch = gw_arena_open(arena);
    int *components = gw_make_sets(scratch, physics->body_count);
    for (int i = 0; i < physics->joint_count; i++) {
        const gw_physics_joint *joint = physics->joints[i];
        if (physics->bodies[joint->base]->type != GW_BODY_STATIC) {
            gw_join_sets(components, joint->base, joint->mover);
        }
    }

    // A sum does not depend on the order of its terms, which other edits may change.
    uint64_t *sums = GW_ZEROED(scratch, uint64_t, physics->body_count);
    uint64_t *bodies = GW_ALLOC(arena, uint64_t, physics->body_count);
    uint64_t *joints = GW_ALLOC(arena, uint64_t, physics->joint_count);
    for (int i = 0; i < physics->body_count; i++) {
        bodies[i] = hash_body(level->bodies[i], physics->bodies[i]);
        sums[gw_set_of(components, i)] += gw_mix_bits(bodies[i]);
    }
    for (int i = 0; i < physics->joint_count; i++) {
        joints[i] = hash_joint(level->joints[i]);
        sums[gw_set_of(components, physics->joints[i]->mover)] += gw_mix_bits(joints[i]);
    }
    for (int i = 0; i < physics->body_count; i++) {
        bodies[i] ^= sums[gw_set_of(components, i)];
    }
    for (int i = 0; i < physics->joint_count; i++) {
        joints[i] ^= sums[gw_set_of(components, physics->joints[i]->mover)];
    }
    made->body_hashes = bodies;
    made->joint_hashes = joints;
    gw_arena_close(scratch);
}
