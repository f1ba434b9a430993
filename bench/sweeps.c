// Sweeps through voxel hills beside Bullet, characters that roam them, and the chunks' colliders.
#include "bench.h"
#include "bullet.h"

#include "math/random.h"
#include "math/trig.h"
#include "math/vector3.h"

enum {
    SWEEPS = 10000,
    CHARACTERS = 100,
    FRAMES = 300,
};

typedef struct course {
    const gw_volume *volume;
    bullet_ground *peer;
    gw_capsule capsules[SWEEPS];
    gw_vec3 ways[SWEEPS];
} course;

// Each starts clear of the ground, and at most `clearance` above a place where it would rest.
static void lay_course(course *c, float height, float clearance, double length)
{
    gw_vec3 size = gw_volume_size(c->volume);
    gw_random random = {1};
    for (int i = 0; i < SWEEPS;) {
        gw_vec3 top = {(float)gw_random_between(&random, 0, size.x), size.y + 1, 0};
        top.z = (float)gw_random_between(&random, 0, size.z);
        gw_capsule capsule = {top, top, 0.4F};
        gw_volume_hit hit = {.fraction = 1};
        gw_sweep_capsule(c->volume, capsule, (gw_vec3){0, -top.y, 0}, &hit);
        capsule.from.y += (float)gw_random_between(&random, 0.01, clearance) - hit.fraction * top.y;
        capsule.to.y = capsule.from.y + height;
        gw_vec2 heading = gw_direction(gw_random_between(&random, 0, 2 * GW_PI));
        gw_xyz way = {heading.x, gw_random_between(&random, -0.3, 0.1), heading.y};
        c->capsules[i] = capsule;
        c->ways[i] = gw_narrow(gw_mul3(way, length));
        i += !gw_overlap_capsule(c->volume, capsule, NULL);
    }
}

static double our_sweeps(void *context)
{
    const course *c = context;
    double sum = 0;
    for (int i = 0; i < SWEEPS; i++) {
        gw_volume_hit hit = {.fraction = 1};
        gw_sweep_capsule(c->volume, c->capsules[i], c->ways[i], &hit);
        sum += hit.fraction;
    }
    return sum;
}

static double bullets_sweeps(void *context)
{
    const course *c = context;
    double sum = 0;
    for (int i = 0; i < SWEEPS; i++) {
        sum += bullet_sweep(c->peer, c->capsules[i], c->ways[i]);
    }
    return sum;
}

static void race_sweeps(gw_arena *arena, course *c, const char *job, const char *what)
{
    timing result = race(our_sweeps, bullets_sweeps, c, 7);
    check_agreement(arena, job, result, 0.01);
    print_row(job, "Bullet", result, "%d %s; %.1f%% of the way is free, and %.1f%% for the peer",
              SWEEPS, what, 100 * result.our_answer / SWEEPS, 100 * result.peer_answer / SWEEPS);
}

// They run in circles from the course's starts. Returns the share of their moves that end on
// ground.
static double roam(void *context)
{
    const course *c = context;
    int standing = 0;
    for (int i = 0; i < CHARACTERS; i++) {
        gw_character character = {.position = c->capsules[i].from};
        for (int frame = 0; frame < FRAMES; frame++) {
            gw_vec2 pace = gw_mul(gw_direction(i + frame / 50.0), 6);
            character.velocity =
                (gw_vec3){(float)pace.x, character.velocity.y - 20.0F / 60, (float)pace.y};
            gw_move_character(c->volume, &character, 1.0F / 60, NULL);
            standing += character.on_ground;
        }
    }
    return (double)standing / (CHARACTERS * FRAMES);
}

static void time_characters(course *c)
{
    timing result = {.ours_ms = INFINITY};
    for (int round = 0; round < 7; round++) {
        double start = now_ms();
        result.our_answer = roam(c);
        result.ours_ms = fmin(result.ours_ms, (now_ms() - start) / FRAMES);
    }
    result.peer_ms = 1000.0 / 60;
    print_row("sweeps/characters", "a frame", result,
              "%d characters move once; %.0f%% of moves end on the ground", CHARACTERS,
              100 * result.our_answer);
}

// Gives the peer its ground, as a game would.
static void time_colliders(gw_arena *arena, course *c, gw_volume *volume)
{
    gw_error error;
    gw_changed_chunks *chunks = required(gw_take_changed_chunks(volume, &error), &error);
    const gw_chunk_collider **colliders = GW_ALLOC(arena, const gw_chunk_collider *, chunks->count);
    int count = 0;
    double start = now_ms();
    for (int i = 0; i < chunks->count; i++) {
        gw_chunk_collider *made =
            required(gw_make_chunk_collider(volume, chunks->ids[i], &error), &error);
        gw_arena_defer(arena, gw_free, made);
        colliders[count] = made;
        count += made->triangle_count > 0;
    }
    double made = now_ms();
    c->peer = open_bullet_ground(colliders, count);
    print_row("sweeps/colliders", "Bullet's tree of them",
              (timing){.ours_ms = made - start, .peer_ms = now_ms() - made},
              "the colliders of %d chunks, which our own sweeps do without", count);
    gw_free(chunks);
}

void bench_sweeps(gw_arena *arena)
{
    gw_error error;
    gw_level *level =
        required(gw_load_level(PROJECT_FOLDER "/examples/biomes/hills.json", NULL, &error), &error);
    gw_volume *volume = required(gw_make_volume(level, NULL, &error), &error);
    course *c = GW_ZEROED(arena, course, 1);
    c->volume = volume;
    time_colliders(arena, c, volume);
    lay_course(c, 0, 10, 50);
    race_sweeps(arena, c, "sweeps/spheres", "spheres fly 50 m");
    lay_course(c, 1, 0.1F, 0.2);
    race_sweeps(arena, c, "sweeps/capsules", "capsules move 0.2 m along the ground");
    time_characters(c);
    close_bullet_ground(c->peer);
    gw_free(volume);
    gw_free(level);
}
