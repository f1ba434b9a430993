#include "scenes.h"

#include "base/array.h"
#include "base/file.h"
#include "base/json_reader.h"
#include "base/text.h"
#include "math/trig.h"
#include "math/vector.h"

#define FOLDER PROJECT_FOLDER "/tests/scenes/"

typedef struct step {
    const char *action, *body, *joint, *what;
    double seconds, x, y, value, within;
} step;

typedef struct runner {
    gw_arena *arena;
    const gw_level *level;
    gw_terrain *terrain;
    gw_physics *physics; // for its transform
    engine *world;
    double sense; // of the world's angles against the level's
    double angle; // at which every body starts
} runner;

static uint64_t reported_breaks; // a bit for each joint

void note_events(const gw_mechanism_events *events)
{
    for (int i = 0; i < events->count; i++) {
        if (events->items[i]->type == GW_JOINT_BREAKS) {
            reported_breaks |= UINT64_C(1) << events->items[i]->index;
        }
    }
}

static void close_empty(void *world)
{
    assert_int_equal(close_engine(world), 0);
}

engine *place_level(gw_arena *arena, const gw_level *level, gw_physics_options options,
                    double gravity)
{
    gw_vec2 down = gw_perp(gw_direction(options.angle));
    engine *world = open_engine(gw_mul(down, options.y_down ? gravity : -gravity));
    gw_arena_defer(arena, close_empty, world);
    require(add_level(world, level, &options, NULL));
    return world;
}

static bool is(const char *text, const char *wanted)
{
    return strcmp(text, wanted) == 0;
}

// The member of an object, or an empty text, or 0.
static const char *text_of(gw_arena *arena, const gw_json *object, const char *key)
{
    gw_json value;
    return gw_json_find(object, key, &value) ? gw_json_text(&value, arena) : "";
}

static double number_of(const gw_json *object, const char *key)
{
    gw_json value;
    return gw_json_find(object, key, &value) ? gw_json_number(&value) : 0;
}

static step read_step(gw_arena *arena, const gw_json *json)
{
    return (step){
        text_of(arena, json, "do"),   text_of(arena, json, "body"), text_of(arena, json, "joint"),
        text_of(arena, json, "what"), number_of(json, "seconds"),   number_of(json, "x"),
        number_of(json, "y"),         number_of(json, "value"),     number_of(json, "within")};
}

// In level space.
static double measure(const runner *run, const step *asked, int body)
{
    motion now = motion_of(run->world, body);
    gw_vec2 at = gw_world_to_level(run->physics, now.position);
    gw_vec2 velocity =
        gw_sub(gw_world_to_level(run->physics, gw_add(now.position, now.velocity)), at);
    double angle = (now.angle - run->angle) * run->sense;
    const struct {
        const char *name;
        double value;
    } measures[] = {{"x", at.x},
                    {"y", at.y},
                    {"distance", gw_distance(at, (gw_vec2){asked->x, asked->y})},
                    {"vx", velocity.x},
                    {"vy", velocity.y},
                    {"angle", asked->value + remainder(angle - asked->value, 2 * GW_PI)},
                    {"spin", now.spin * run->sense},
                    {"mass", now.mass}};
    for (int i = 0; i < GW_COUNT_OF(measures); i++) {
        if (is(asked->what, measures[i].name)) {
            return measures[i].value;
        }
    }
    FAIL("no such measure: %s", asked->what);
}

// Returns what went wrong, or NULL.
static const char *take_step(const runner *run, const step *asked)
{
    int body = *asked->body ? gw_body_index(run->level, asked->body) : 0;
    int joint = *asked->joint ? gw_joint_index(run->level, asked->joint) : 0;
    require(body >= 0 && joint >= 0);
    if (is(asked->action, "run")) {
        simulate(run->world, asked->seconds);
    } else if (is(asked->action, "set_velocity")) {
        set_velocity(run->world, body,
                     gw_sub(gw_level_to_world(run->physics, (gw_vec2){asked->x, asked->y}),
                            gw_level_to_world(run->physics, (gw_vec2){0, 0})));
    } else if (is(asked->action, "set_motor")) {
        gw_set_motor(mechanisms_of(run->world), joint, asked->value);
    } else if (is(asked->action, "carve")) {
        apply_edit(run->world,
                   carve(run->arena, run->terrain, CIRCLE(asked->x, asked->y, asked->value)));
    } else if (is(asked->action, "expect")) {
        double got = measure(run, asked, body);
        if (!(fabs(got - asked->value) <= asked->within)) {
            return gw_format_text(run->arena, "%s of '%s' is %g, not %g", asked->what, asked->body,
                                  got, asked->value);
        }
    } else {
        bool broken = is(asked->action, "expect_broken");
        require(broken || is(asked->action, "expect_whole"));
        if (has_joint(run->world, joint) == broken || (reported_breaks >> joint & 1) != broken) {
            return gw_format_text(run->arena, "'%s' fails %s", asked->joint, asked->action);
        }
    }
    return NULL;
}

enum {
    AS_DRAWN,
    Y_UP,
    TURNED,
    ON_A_TERRAIN,
    VARIANT_COUNT
};

static int run_scene(gw_arena *arena, const gw_json *scene, const gw_level *level, int variant)
{
    const char *needs = text_of(arena, scene, "needs");
    runner run = {.arena = arena, .level = level, .sense = variant == Y_UP ? -1 : 1};
    gw_physics_options options = gw_default_physics_options();
    options.y_down = variant == AS_DRAWN || variant == ON_A_TERRAIN;
    if (variant == TURNED) {
        options.mirror = true;
        options.angle = run.angle = GW_PI / 2;
        options.position = (gw_vec2){12, -5};
    }
    if (variant == ON_A_TERRAIN || is(needs, "terrain")) {
        options.terrain = run.terrain = terrain_of(arena, level, NULL);
    }
    run.physics = gw_describe_physics(level, &options, NULL);
    gw_arena_defer(arena, gw_free, run.physics);
    run.world =
        place_level(arena, level, options, number_of(scene, "gravity") / level->pixels_per_meter);
    if (is(needs, "continuous")) {
        expect_fast_bodies(run.world);
    }
    reported_breaks = 0;
    int failures = 0;
    gw_json steps;
    require(gw_json_find(scene, "steps", &steps));
    for (gw_json_enter_list(&steps); gw_json_next_item(&steps); gw_json_skip(&steps)) {
        step asked = read_step(arena, &steps);
        const char *fault = take_step(&run, &asked);
        if (fault) {
            print_error("scenes.json:%d: %s, variant %d: %s\n", steps.place.line,
                        text_of(arena, scene, "name"), variant, fault);
            failures++;
        }
    }
    return failures;
}

int run_scenes(gw_arena *arena)
{
    gw_bytes text;
    require(gw_read_file(arena, FOLDER "scenes.json", &text));
    gw_json json = gw_json_open(arena, text, "scenes.json");
    int failures = 0;
    for (gw_json_enter_list(&json); gw_json_next_item(&json); gw_json_skip(&json)) {
        gw_error error;
        const char *path = gw_format_text(arena, FOLDER "%s", text_of(arena, &json, "level"));
        const gw_level *level = kept_level(arena, gw_load_level(path, NULL, &error), &error);
        for (int variant = 0; variant < VARIANT_COUNT; variant++) {
            gw_arena *scratch = gw_arena_open(arena);
            failures += run_scene(scratch, &json, level, variant);
            gw_arena_close(scratch);
        }
    }
    return failures;
}
