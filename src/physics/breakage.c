// Bodies that edits have broken, in an engine's terms; and an engine's poses, in the level's.
//
// An index keeps its frame for life, so a body that is only bitten stays the same body in the
// engine, with its joints. Every frame has the level's axes. So a joint that passes to another part
// keeps its axis, its limits and its spring, and only its anchor moves, by the step between
// origins.
#include "physics/description.h"

#include "base/table.h"
#include "terrain/bodies/body_set.h"

#include <assert.h>

// The point of the level at which the engine's frame starts.
static gw_vec2 frame_of(const gw_description *whole, int index)
{
    const gw_terrain *terrain = whole->placement.options.terrain;
    return index < terrain->bodies->drawn->body_count
               ? whole->drawn_bodies[index]->origin
               : gw_get_terrain_body(terrain, index)->body->origin;
}

static double handedness(const gw_placement *at)
{
    return gw_is_mirrored(at) ? -1 : 1;
}

static gw_physics_body *describe_live_body(gw_arena *arena, const gw_description *whole, int index)
{
    const gw_placement *at = &whole->placement;
    const gw_terrain_body *live = gw_get_terrain_body(at->options.terrain, index);
    if (!live) {
        gw_physics_body gone = {
            .index = index, .chunk = GW_NONE, .gone = true, .parent = GW_NO_BODY};
        return GW_COPY(arena, gw_physics_body, &gone, 1);
    }
    gw_body source = *live->body;
    source.origin = frame_of(whole, index);
    gw_physics_body *body = gw_describe_body(arena, at, NULL, &source, index);
    const gw_posture *posture = &at->options.terrain->postures.items[index];
    if (posture->is_present) {
        gw_transform placing = gw_placing_of(live->body, posture);
        body->position = gw_world_point(at, gw_transform_point(placing, source.origin));
        body->angle += handedness(at) * posture->pose.angle;
    }
    body->source = live->source;
    return body;
}

// Paths start from where their bodies were drawn, so all that follows one must start there too.
static gw_physics_body *describe_starting_body(gw_arena *arena, const gw_description *whole,
                                               int index)
{
    gw_physics_body *body = describe_live_body(arena, whole, index);
    const gw_terrain_body *live = gw_get_terrain_body(whole->placement.options.terrain, index);
    if (live && live->body->path) {
        body->position = whole->drawn_bodies[live->source]->position;
    }
    return body;
}

static gw_vec2 moved_anchor(const gw_description *whole, gw_vec2 anchor, int from, int to)
{
    return gw_add(anchor,
                  gw_local_point(&whole->placement, frame_of(whole, to), frame_of(whole, from)));
}

static gw_physics_joint *describe_live_joint(gw_arena *arena, const gw_description *whole,
                                             int index)
{
    const gw_body_set *set = whole->placement.options.terrain->bodies;
    gw_physics_joint *joint = GW_COPY(arena, gw_physics_joint, whole->drawn_joints[index], 1);
    const int *ends = set->ends + 2 * index;
    joint->gone = ends[0] == GW_NO_BODY;
    if (!joint->gone) {
        bool a_is_base = joint->base == set->drawn->ends[2 * index];
        joint->on_base = moved_anchor(whole, joint->on_base, joint->base, ends[!a_is_base]);
        joint->on_mover = moved_anchor(whole, joint->on_mover, joint->mover, ends[a_is_base]);
        joint->base = ends[!a_is_base];
        joint->mover = ends[a_is_base];
    }
    return joint;
}

static bool fits_terrain(const gw_description *whole)
{
    const gw_drawn_bodies *drawn = whole->placement.options.terrain->bodies->drawn;
    return whole->drawn_bodies && whole->drawn_body_count == drawn->body_count &&
           whole->physics.joint_count == drawn->joint_count;
}

static void check_terrain(gw_arena *arena, const gw_description *whole)
{
    if (!whole->placement.options.terrain || !fits_terrain(whole)) {
        gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE,
                "the level was not placed with its own terrain; give it the option 'terrain'");
    }
}

void gw_describe_broken_level(gw_arena *arena, gw_description *made)
{
    const gw_body_set *set = made->placement.options.terrain->bodies;
    if (!set->is_edited) {
        return;
    }
    check_terrain(arena, made);
    const gw_physics_body **bodies = GW_ALLOC(arena, const gw_physics_body *, set->body_count);
    uint64_t *hashes = GW_ALLOC(arena, uint64_t, set->body_count);
    bodies[0] = made->drawn_bodies[0];
    for (int i = 0; i < set->body_count; i++) {
        const gw_kept_body *kept = set->bodies[i];
        bodies[i] = i > 0 ? describe_starting_body(arena, made, i) : bodies[0];
        hashes[i] = i < set->drawn->body_count
                        ? made->body_hashes[i]
                        : gw_hash_text(GW_HASH_START, kept ? kept->view.body->id : "");
    }
    const gw_physics_joint **joints =
        GW_ALLOC(arena, const gw_physics_joint *, made->physics.joint_count);
    for (int i = 0; i < made->physics.joint_count; i++) {
        joints[i] = describe_live_joint(arena, made, i);
    }
    made->physics.bodies = bodies;
    made->physics.body_count = set->body_count;
    made->physics.joints = joints;
    made->body_hashes = hashes;
}

void gw_describe_breakage(gw_arena *arena, gw_description *made, const gw_description *whole,
                          const gw_edit_report *report)
{
    if (report->body_change_count + report->joint_change_count == 0) {
        return;
    }
    check_terrain(arena, whole);
    GW_ARRAY(const gw_physics_body *) bodies = {0};
    for (int i = 0; i < report->body_change_count; i++) {
        gw_physics_body *body = describe_live_body(arena, whole, report->body_changes[i]->index);
        body->parent = report->body_changes[i]->parent;
        GW_PUSH(arena, bodies, body);
    }
    GW_ARRAY(const gw_physics_joint *) joints = {0};
    for (int i = 0; i < report->joint_change_count; i++) {
        GW_PUSH(arena, joints, describe_live_joint(arena, whole, report->joint_changes[i]));
    }
    assert(made->physics.body_count == 0); // no edit both takes ground and breaks bodies
    made->physics.bodies = bodies.items;
    made->physics.body_count = bodies.count;
    made->physics.joints = joints.items;
    made->physics.joint_count = joints.count;
}

// The options hold the terrain as const because placing a level only reads it.
static gw_terrain *terrain_of(const gw_physics *physics)
{
    return (gw_terrain *)gw_description_of(physics)->placement.options.terrain;
}

void gw_track_body(const gw_physics *physics, int index, const gw_pose *pose)
{
    const gw_description *whole = gw_description_of(physics);
    gw_terrain *terrain = terrain_of(physics);
    const gw_terrain_body *live = terrain ? gw_get_terrain_body(terrain, index) : NULL;
    if (!live || !fits_terrain(whole)) {
        return;
    }
    gw_posture posture = gw_posture_of(NULL);
    if (pose) {
        const gw_placement *at = &whole->placement;
        posture = gw_posture_of(&(gw_pose){gw_world_to_level(physics, pose->position),
                                           handedness(at) * (pose->angle - at->options.angle)});
        gw_vec2 to_origin = gw_sub(live->body->origin, frame_of(whole, index));
        posture.pose.position = gw_add(
            posture.pose.position, gw_transform_vector(gw_rotation(posture.rotation), to_origin));
    }
    terrain->postures.items[index] = posture;
}

typedef struct blast_call {
    const gw_physics *physics;
    gw_brush brush;
    gw_edit_report *result;
} blast_call;

static void blast(gw_arena *arena, void *context)
{
    blast_call *call = context;
    const gw_description *whole = gw_description_of(call->physics);
    check_terrain(arena, whole);
    gw_brush brush = call->brush;
    gw_vec2 *points = GW_ALLOC(arena, gw_vec2, brush.points ? gw_max(brush.count, 0) : 0);
    for (int i = 0; brush.points && i < brush.count; i++) {
        points[i] = gw_world_to_level(call->physics, brush.points[i]);
    }
    brush.points = brush.points ? points : NULL;
    brush.radius /= gw_world_length(&whole->placement, 1);
    gw_error error;
    call->result = gw_blast(terrain_of(call->physics), brush, &error);
    if (!call->result) {
        gw_pass_on(arena, &error);
    }
}

gw_edit_report *gw_blast_world(const gw_physics *physics, gw_brush brush, gw_error *error)
{
    blast_call call = {physics, brush, NULL};
    gw_run(&gw_description_of(physics)->host, error, blast, &call);
    return call.result;
}
