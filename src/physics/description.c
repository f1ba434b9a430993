// Describes a whole level, or what an edit has changed in one.
#include "physics/description.h"

#include "base/job.h"
#include "math/trig.h"

#define RECENTER_BEYOND 1000.0 // metres

typedef struct call {
    const gw_level *level;
    const gw_description *whole;
    const gw_edit_report *report;
    gw_description made;
    gw_physics *result;
} call;

static gw_placement placement_of(gw_arena *arena, const gw_level *level, gw_physics_options options)
{
    double unit = options.scale * options.units_per_meter / level->pixels_per_meter;
    if (!(options.scale > 0 && unit > 0) ||
        !isfinite(unit + options.angle + options.position.x + options.position.y)) {
        gw_fail(
            arena, GW_BAD_ARGUMENT, GW_NOWHERE,
            "the transform is out of range; give finite numbers, and a scale and units above 0");
    }
    gw_vec2 stretch = {options.mirror ? -unit : unit, options.y_down ? unit : -unit};
    return (gw_placement){options, stretch, gw_direction(options.angle)};
}

// Ground that was drawn far away, and that the options bring near the world's origin, gets a frame
// in its middle. Then its points keep their precision as 32-bit floats.
static gw_body recentered(const gw_placement *at, const gw_level *level, const gw_body *body)
{
    gw_body moved = *body;
    gw_bounds bounds = gw_body_bounds(body);
    bool is_empty = body->region_count == 0 && body->chain_count == 0;
    bounds = is_empty && body == level->bodies[0] ? level->bounds : bounds;
    gw_vec2 middle = gw_lerp(bounds.min, bounds.max, 0.5);
    double in_world = gw_length(gw_world_point(at, middle)) / gw_world_length(at, 1);
    double brought_nearer = gw_distance(middle, body->origin) - in_world;
    if (body->type == GW_BODY_STATIC &&
        brought_nearer > RECENTER_BEYOND * level->pixels_per_meter) {
        moved.origin = (gw_vec2){floor(middle.x), floor(middle.y)};
    }
    return moved;
}

// The terrain's flags and frame, with a chunk's colliders or with none.
static gw_body with_colliders(gw_body body, const gw_terrain_chunk *chunk)
{
    static const gw_terrain_chunk empty = {0};
    chunk = chunk ? chunk : &empty;
    body.regions = chunk->regions;
    body.region_count = chunk->region_count;
    body.pieces = chunk->pieces;
    body.piece_count = chunk->piece_count;
    body.chains = chunk->chains;
    body.chain_count = chunk->chain_count;
    return body;
}

static const gw_physics_body *describe_chunk(gw_arena *arena, const gw_description *made, int id,
                                             const gw_terrain_chunk *chunk)
{
    gw_body source = with_colliders(made->terrain, chunk);
    gw_physics_body *body = gw_describe_body(arena, &made->placement, NULL, &source, 0);
    body->chunk = id;
    return body;
}

static void describe_bodies(gw_arena *arena, gw_description *made, const gw_level *level)
{
    const gw_terrain *terrain = made->placement.options.terrain;
    made->terrain = with_colliders(recentered(&made->placement, level, level->bodies[0]), NULL);
    const gw_physics_body **bodies = GW_ALLOC(arena, const gw_physics_body *, level->body_count);
    for (int i = 0; i < level->body_count; i++) {
        gw_body source = i == 0 && terrain ? made->terrain
                                           : recentered(&made->placement, level, level->bodies[i]);
        bodies[i] = gw_describe_body(arena, &made->placement, level, &source, i);
    }
    made->physics.bodies = bodies;
    made->physics.body_count = level->body_count;

    int square_count = terrain ? gw_terrain_chunk_count(terrain) : 0;
    const gw_physics_body **chunks = GW_ALLOC(arena, const gw_physics_body *, square_count);
    for (int id = 0; id < square_count; id++) {
        const gw_terrain_chunk *chunk = gw_get_terrain_chunk(terrain, id);
        if (chunk) {
            chunks[made->physics.chunk_count++] = describe_chunk(arena, made, id, chunk);
        }
    }
    made->physics.chunks = chunks;
}

static void describe_level(gw_arena *arena, void *context)
{
    call *work = context;
    gw_description *made = &work->made;
    if (!work->level) {
        gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE, "the level is NULL; check that it loaded");
    }
    gw_physics_options options = made->placement.options;
    made->placement = placement_of(arena, work->level, options);
    made->host = gw_lasting_host(arena);
    made->physics.meter = options.units_per_meter;
    made->physics.scale = options.scale;
    made->physics.up = (gw_vec2){0, options.y_down ? -1 : 1};
    describe_bodies(arena, made, work->level);
    gw_physics_joint **joints = gw_describe_joints(arena, made, work->level);
    made->physics.joints = (const gw_physics_joint *const *)joints;
    made->physics.joint_count = work->level->joint_count;
    gw_describe_mechanisms(arena, made, work->level, joints);
    gw_hash_description(arena, made, work->level);
    made->drawn_bodies = made->physics.bodies;
    made->drawn_body_count = made->physics.body_count;
    made->drawn_joints = made->physics.joints;
    if (options.terrain) {
        gw_describe_broken_level(arena, made);
    }
    work->result = gw_publish(arena, made, sizeof *made);
}

gw_physics *gw_describe_physics(const gw_level *level, const gw_physics_options *options,
                                gw_error *error)
{
    call work = {.level = level, .made.placement.options = gw_default_physics_options()};
    if (gw_take_options(&work.made.placement.options, options, error)) {
        gw_run(work.made.placement.options.host, error, describe_level, &work);
    }
    return work.result;
}

static void describe_changes(gw_arena *arena, gw_description *made, const gw_edit_report *report)
{
    const gw_physics_body **chunks = GW_ALLOC(arena, const gw_physics_body *, report->change_count);
    for (int i = 0; i < report->change_count; i++) {
        const gw_chunk_change *change = report->changes[i];
        if (change->chains_changed || (change->solid_changed && made->placement.options.pieces)) {
            chunks[made->physics.chunk_count++] =
                describe_chunk(arena, made, change->id, change->came);
        }
    }
    made->physics.chunks = chunks;
    if (report->body) {
        const gw_physics_body *taken =
            gw_describe_body(arena, &made->placement, NULL, report->body, GW_TAKEN_GROUND);
        made->physics.bodies = GW_COPY(arena, const gw_physics_body *, &taken, 1);
        made->physics.body_count = 1;
    }
}

gw_description gw_describe_change(gw_arena *arena, const gw_description *whole,
                                  const gw_edit_report *report)
{
    if (!report) {
        gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE,
                "the report is NULL; check that the edit succeeded");
    }
    const gw_physics *physics = &whole->physics;
    gw_description made = {
        .physics = {.meter = physics->meter, .scale = physics->scale, .up = physics->up},
        .placement = whole->placement,
        .host = gw_lasting_host(arena),
        .terrain = whole->terrain};
    if (made.placement.options.terrain) {
        describe_changes(arena, &made, report);
        gw_describe_breakage(arena, &made, whole, report);
    }
    return made;
}

static void describe_edit(gw_arena *arena, void *context)
{
    call *work = context;
    gw_description made = gw_describe_change(arena, work->whole, work->report);
    work->result = gw_publish(arena, &made, sizeof made);
}

gw_physics *gw_describe_edit(const gw_physics *physics, const gw_edit_report *report,
                             gw_error *error)
{
    call work = {.whole = gw_description_of(physics), .report = report};
    gw_run(&work.whole->host, error, describe_edit, &work);
    return work.result;
}

static const gw_physics_body *first_too_far(const gw_physics_body *const *bodies, int count)
{
    for (int i = 0; i < count; i++) {
        if (bodies[i]->too_far) {
            return bodies[i];
        }
    }
    return NULL;
}

bool gw_fits_floats(const gw_physics *physics, gw_error *error)
{
    bool fits = !first_too_far(physics->bodies, physics->body_count) &&
                !first_too_far(physics->chunks, physics->chunk_count);
    if (!fits && error) {
        *error = (gw_error){.status = GW_OVER_LIMIT};
        gw_format_problem(
            error->text, sizeof error->text, GW_NOWHERE, "error",
            "the level reaches over 8 km from the world's origin, where 32-bit floats "
            "blur its colliders; bring it nearer with the option 'position', load it "
            "with more pixels a metre, or split it");
    }
    return fits;
}

gw_vec2 gw_level_to_world(const gw_physics *physics, gw_vec2 point)
{
    return gw_world_point(&gw_description_of(physics)->placement, point);
}

gw_vec2 gw_world_to_level(const gw_physics *physics, gw_vec2 point)
{
    const gw_placement *at = &gw_description_of(physics)->placement;
    gw_vec2 offset = gw_sub(point, at->options.position);
    return (gw_vec2){gw_dot(at->rotation, offset) / at->stretch.x,
                     gw_cross(at->rotation, offset) / at->stretch.y};
}
