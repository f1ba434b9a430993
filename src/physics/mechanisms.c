// Paths, triggers and joints that break, a step at a time.
//
// A path's whole state is the time for which it has run. Its body's place is a function of that
// alone, so no error builds up, whatever the steps' lengths.
#include "physics/description.h"

#include "base/job.h"
#include "base/sort.h"

#include <groundwork/mechanisms.h>

#include <assert.h>

// What sensors may run: a path or a motor.
typedef struct gate {
    bool waits;     // it is some sensor's target
    bool triggered; // one of its sensors runs it in this step
} gate;

typedef struct body_state {
    bool touched, was_touched, ever_touched;
    int path; // or GW_NONE
} body_state;

typedef struct joint_state {
    gate gate;
    double wanted, speed; // its motor's when it runs, and what the engine was last told
    double force;
    bool broken;
} joint_state;

typedef struct path_state {
    gate gate;
    const double *distances; // along the line to each point
    double seconds;          // since its body last set off from the first point
} path_state;

// The kinematic parts that edits have cut off bodies on paths. They share their source's frame.
typedef struct follower {
    int body, path;
} follower;

// What grows with edits. It is a result of its own, which each such edit replaces.
typedef struct event_room {
    const follower *followers;
    int follower_count;
    gw_mechanism_event *slots;
    const gw_mechanism_event **items; // which point to them
    int capacity;
} event_room;

struct gw_mechanisms {
    const gw_physics *physics;
    body_state *bodies;
    joint_state *joints;
    path_state *paths;
    gw_keyed *bodies_by_hash, *joints_by_hash;
    event_room *room;
    gw_mechanism_events events;
};

static gw_keyed *sorted_hashes(gw_arena *arena, const uint64_t *hashes, int count)
{
    gw_keyed *sorted = GW_ALLOC(arena, gw_keyed, count);
    for (int i = 0; i < count; i++) {
        sorted[i] = (gw_keyed){hashes[i], i};
    }
    gw_sort_keyed(arena, sorted, count);
    return sorted;
}

static path_state begin_path(gw_arena *arena, const gw_physics_path *path)
{
    double *distances = GW_ZEROED(arena, double, path->count);
    for (int i = 1; i < path->count; i++) {
        distances[i] = distances[i - 1] + gw_distance(path->points[i - 1], path->points[i]);
    }
    bool starts_at_end = path->start == path->count - 1;
    return (path_state){.distances = distances,
                        .seconds = distances[path->start] / path->speed +
                                   (starts_at_end ? path->wait : 0)};
}

static gw_vec2 point_along(const gw_physics_path *path, const double *distances, double distance)
{
    int low = 0;
    for (int high = path->count - 1; high - low > 1;) {
        int middle = (low + high) / 2;
        *(distances[middle] <= distance ? &low : &high) = middle;
    }
    double link = distances[low + 1] - distances[low];
    return distance >= distances[low + 1] ? path->points[low + 1]
                                          : gw_lerp(path->points[low], path->points[low + 1],
                                                    (distance - distances[low]) / link);
}

// A leg is the way from one end to the other, or a lap, and the wait after it.
static double leg_seconds(const gw_physics_path *path, const path_state *run)
{
    return run->distances[path->count - 1] / path->speed + path->wait;
}

static gw_vec2 place_on_path(const gw_mechanisms *state, int index)
{
    const gw_physics_path *path = state->physics->paths[index];
    const path_state *run = &state->paths[index];
    double length = run->distances[path->count - 1];
    double leg = leg_seconds(path, run);
    bool returns = run->seconds >= leg;
    double gone = gw_least((returns ? run->seconds - leg : run->seconds) * path->speed, length);
    return point_along(path, run->distances, returns ? length - gone : gone);
}

static gate *gate_of(gw_mechanisms *state, const gw_physics_trigger *trigger)
{
    return trigger->path != GW_NONE ? &state->paths[trigger->path].gate
                                    : &state->joints[trigger->joint].gate;
}

static void free_room(void *mechanisms)
{
    gw_free(((gw_mechanisms *)mechanisms)->room);
}

// The path of the body that it is, or is a part of; or GW_NONE.
static int path_of(const gw_mechanisms *state, const gw_physics_body *body)
{
    bool follows = !body->gone && body->type == GW_BODY_KINEMATIC;
    return follows ? state->bodies[body->source].path : GW_NONE;
}

static bool is_listed(const gw_physics *change, int body)
{
    for (int i = 0; i < change->body_count; i++) {
        if (change->bodies[i]->index == body) {
            return true;
        }
    }
    return false;
}

// Takes the description's bodies as followers, in place of those that had their indices. If this
// fails, nothing has changed.
static void replace_room(gw_arena *peer, gw_mechanisms *state, const gw_physics *change)
{
    gw_arena *arena = gw_arena_open(peer);
    GW_ARRAY(follower) followers = {0};
    for (int i = 0; state->room && i < state->room->follower_count; i++) {
        if (!is_listed(change, state->room->followers[i].body)) {
            GW_PUSH(arena, followers, state->room->followers[i]);
        }
    }
    for (int i = 0; i < change->body_count; i++) {
        follower part = {change->bodies[i]->index, path_of(state, change->bodies[i])};
        if (part.path != GW_NONE && part.body != change->bodies[i]->source) {
            GW_PUSH(arena, followers, part);
        }
    }
    const gw_physics *physics = state->physics;
    int capacity =
        physics->body_count + physics->joint_count + physics->path_count + followers.count;
    event_room room = {followers.items, followers.count, NULL, NULL, capacity};
    room.slots = GW_ALLOC(arena, gw_mechanism_event, capacity);
    room.items = GW_ALLOC(arena, const gw_mechanism_event *, capacity);
    for (int i = 0; i < capacity; i++) {
        room.items[i] = &room.slots[i];
    }
    event_room *published = gw_publish(arena, &room, sizeof room);
    gw_free(state->room);
    state->room = published;
    state->events = (gw_mechanism_events){room.items, 0};
}

typedef struct call {
    const gw_physics *physics;
    gw_mechanisms *result;
} call;

static void make_mechanisms(gw_arena *arena, void *context)
{
    call *work = context;
    const gw_physics *physics = work->physics;
    const gw_description *description = gw_description_of(physics);
    if (!description->body_hashes) {
        gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE,
                "an edit has no mechanisms; give the description of the whole level");
    }
    gw_mechanisms made = {
        .physics = physics,
        .bodies = GW_ALLOC(arena, body_state, physics->body_count),
        .joints = GW_ALLOC(arena, joint_state, physics->joint_count),
        .paths = GW_ALLOC(arena, path_state, physics->path_count),
        .bodies_by_hash = sorted_hashes(arena, description->body_hashes, physics->body_count),
        .joints_by_hash = sorted_hashes(arena, description->joint_hashes, physics->joint_count)};
    for (int i = 0; i < physics->body_count; i++) {
        made.bodies[i] = (body_state){.path = GW_NONE};
    }
    for (int i = 0; i < physics->joint_count; i++) {
        double speed = physics->joints[i]->motor_speed;
        made.joints[i] = (joint_state){.wanted = speed, .speed = speed};
    }
    for (int i = 0; i < physics->path_count; i++) {
        made.paths[i] = begin_path(arena, physics->paths[i]);
        made.bodies[physics->paths[i]->body].path = i;
    }
    for (int i = 0; i < physics->trigger_count; i++) {
        const gw_physics_trigger *trigger = physics->triggers[i];
        gate_of(&made, trigger)->waits = true;
        if (trigger->joint != GW_NONE) {
            made.joints[trigger->joint].wanted = trigger->motor_speed;
        }
    }
    gw_mechanisms *state = memcpy(gw_alloc_result(arena, sizeof made), &made, sizeof made);
    gw_arena_defer(arena, free_room, state);
    replace_room(arena, state, physics);
    work->result = gw_publish_result(state);
}

gw_mechanisms *gw_make_mechanisms(const gw_physics *physics, gw_error *error)
{
    call work = {physics, NULL};
    gw_run(&gw_description_of(physics)->host, error, make_mechanisms, &work);
    return work.result;
}

typedef struct follow_call {
    gw_mechanisms *state;
    const gw_edit_report *report;
    gw_physics *result;
} follow_call;

static void follow_edit(gw_arena *arena, void *context)
{
    follow_call *work = context;
    gw_mechanisms *state = work->state;
    gw_description made =
        gw_describe_change(arena, gw_description_of(state->physics), work->report);
    for (int i = 0; i < made.physics.joint_count; i++) {
        gw_physics_joint *joint = (gw_physics_joint *)made.physics.joints[i];
        joint->gone |= state->joints[joint->index].broken;
        joint->motor_speed = state->joints[joint->index].speed;
    }
    gw_description *head = memcpy(gw_alloc_result(arena, sizeof made), &made, sizeof made);
    bool moves_followers = false;
    for (int i = 0; i < made.physics.body_count; i++) {
        gw_physics_body *body = (gw_physics_body *)made.physics.bodies[i];
        int path = path_of(state, body);
        if (path != GW_NONE) {
            // A restore or a delta brings it back where it once was. To cover the way from there in
            // one step would fling whatever it met.
            body->position = place_on_path(state, path);
        }
        moves_followers |= body->index > 0 && (state->room->follower_count > 0 || path != GW_NONE);
    }
    if (moves_followers) {
        replace_room(arena, state, &made.physics);
    }
    work->result = gw_publish_result(head);
}

gw_physics *gw_follow_edit(gw_mechanisms *mechanisms, const gw_edit_report *report, gw_error *error)
{
    follow_call work = {mechanisms, report, NULL};
    gw_run(&gw_description_of(mechanisms->physics)->host, error, follow_edit, &work);
    return work.result;
}

void gw_touch_sensor(gw_mechanisms *mechanisms, int body)
{
    if (body >= 0 && body < mechanisms->physics->body_count) {
        mechanisms->bodies[body].touched = true;
    }
}

void gw_load_joint(gw_mechanisms *mechanisms, int joint, double force)
{
    if (joint >= 0 && joint < mechanisms->physics->joint_count) {
        mechanisms->joints[joint].force = force;
    }
}

void gw_set_motor(gw_mechanisms *mechanisms, int joint, double speed)
{
    const gw_physics *physics = mechanisms->physics;
    if (joint >= 0 && joint < physics->joint_count && physics->joints[joint]->has_motor &&
        isfinite(speed)) {
        mechanisms->joints[joint].wanted = speed * physics->joints[joint]->motor_unit;
    }
}

static void add_event(gw_mechanisms *state, gw_mechanism_event event)
{
    assert(state->events.count < state->room->capacity);
    state->room->slots[state->events.count++] = event;
}

// Whether it runs in this step. It must be triggered anew for the next.
static bool pass_gate(gate *of)
{
    bool runs = !of->waits || of->triggered;
    of->triggered = false;
    return runs;
}

// A sensor's triggers stand together.
static void step_triggers(gw_mechanisms *state)
{
    const gw_physics *physics = state->physics;
    for (int i = 0; i < physics->trigger_count; i++) {
        const gw_physics_trigger *trigger = physics->triggers[i];
        body_state *sensor = &state->bodies[trigger->sensor];
        sensor->ever_touched |= sensor->touched;
        gate_of(state, trigger)->triggered |=
            trigger->latch ? sensor->ever_touched : sensor->touched;
        if (i + 1 < physics->trigger_count && physics->triggers[i + 1]->sensor == trigger->sensor) {
            continue;
        }
        if (sensor->touched != sensor->was_touched) {
            add_event(state, (gw_mechanism_event){.type = sensor->touched ? GW_SENSOR_PRESSED
                                                                          : GW_SENSOR_RELEASED,
                                                  .index = trigger->sensor});
        }
        sensor->was_touched = sensor->touched;
        sensor->touched = false;
    }
}

static void step_joint(gw_mechanisms *state, int index)
{
    joint_state *joint = &state->joints[index];
    double limit = state->physics->joints[index]->break_force;
    double speed = pass_gate(&joint->gate) ? joint->wanted : 0;
    if (joint->broken) {
        return;
    }
    if (limit > 0 && joint->force > limit) {
        joint->broken = true;
        add_event(state, (gw_mechanism_event){.type = GW_JOINT_BREAKS, .index = index});
    } else if (speed != joint->speed) {
        joint->speed = speed;
        add_event(state,
                  (gw_mechanism_event){.type = GW_MOTOR_CHANGES, .index = index, .speed = speed});
    }
    joint->force = 0;
}

static void step_path(gw_mechanisms *state, int index, double seconds)
{
    const gw_physics_path *path = state->physics->paths[index];
    path_state *run = &state->paths[index];
    double leg = leg_seconds(path, run);
    if (pass_gate(&run->gate) && leg > 0) {
        run->seconds = fmod(run->seconds + seconds, path->closed ? leg : 2 * leg);
    }
    gw_vec2 position = place_on_path(state, index);
    add_event(state, (gw_mechanism_event){
                         .type = GW_BODY_MOVES, .index = path->body, .position = position});
    for (int i = 0; i < state->room->follower_count; i++) {
        follower part = state->room->followers[i];
        if (part.path == index) {
            add_event(state, (gw_mechanism_event){
                                 .type = GW_BODY_MOVES, .index = part.body, .position = position});
        }
    }
}

const gw_mechanism_events *gw_step_mechanisms(gw_mechanisms *mechanisms, double seconds)
{
    mechanisms->events.count = 0;
    if (seconds > 0 && isfinite(seconds)) {
        step_triggers(mechanisms);
        for (int i = 0; i < mechanisms->physics->joint_count; i++) {
            step_joint(mechanisms, i);
        }
        for (int i = 0; i < mechanisms->physics->path_count; i++) {
            step_path(mechanisms, i, seconds);
        }
    }
    return &mechanisms->events;
}

static int find_hash(const gw_keyed *sorted, int count, uint64_t hash)
{
    int found = gw_find_keyed(sorted, count, hash);
    return found < count && sorted[found].key == hash ? sorted[found].index : GW_NONE;
}

const gw_mechanism_events *gw_resume_mechanisms(gw_mechanisms *mechanisms,
                                                const gw_mechanisms *earlier)
{
    const gw_physics *physics = mechanisms->physics;
    const gw_description *description = gw_description_of(physics);
    mechanisms->events.count = 0;
    for (int i = 0; i < physics->joint_count; i++) {
        int was = find_hash(earlier->joints_by_hash, earlier->physics->joint_count,
                            description->joint_hashes[i]);
        if (was != GW_NONE && earlier->joints[was].broken) {
            mechanisms->joints[i].broken = true;
            add_event(mechanisms, (gw_mechanism_event){.type = GW_JOINT_BREAKS, .index = i});
        }
    }
    for (int i = 0; i < physics->body_count; i++) {
        int was = find_hash(earlier->bodies_by_hash, earlier->physics->body_count,
                            description->body_hashes[i]);
        if (was == GW_NONE) {
            continue;
        }
        body_state *body = &mechanisms->bodies[i];
        body->ever_touched = earlier->bodies[was].ever_touched;
        if (body->path != GW_NONE && earlier->bodies[was].path != GW_NONE) {
            mechanisms->paths[body->path].seconds =
                earlier->paths[earlier->bodies[was].path].seconds;
        }
        if (physics->bodies[i]->type != GW_BODY_STATIC) {
            add_event(mechanisms,
                      (gw_mechanism_event){.type = GW_BODY_RESUMES, .index = i, .earlier = was});
        }
    }
    return &mechanisms->events;
}
