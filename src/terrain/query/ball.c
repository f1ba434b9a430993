// Moves a ball in short ticks, with continuous collision detection. Its velocity responds to
// smoothed normals, while its position is swept against the true facets. So it rolls down pixel
// stairs as if on a ramp, and never tunnels.
#include "terrain/query/ball_contacts.h"

#include "math/random.h"
#include "math/trig.h"

#include <groundwork/query.h>

#define LONGEST_TICK (1.0 / 240)
#define LONGEST_STEP 60.0
#define TOP_SPEED 0x1p30 // pixels a second: a restitution over 1 would have no bound

// A ball comes to rest when it has kept within CALM_REACH radii of one place for CALM_TIME times
// sqrt(radius / gravity). On any slope over a quarter of a degree, free rolling would go further.
#define CALM_REACH (1.0 / 16)
#define CALM_TIME 6.0

enum {
    MOST_SWEEPS = 16, // in a tick
    MOST_PUSHES = 16, // out of the solid, before another place is looked for
    ESCAPE_DIRECTIONS = 24,
};

static const gw_vec2 zero = {0, 0};

static void stop(gw_ball *ball)
{
    ball->velocity = zero;
    ball->spin = 0;
    ball->resting = true;
}

// The first place with room for the ball, on ever wider rings, and on each the highest first.
static gw_vec2 nearest_free_place(const gw_terrain *terrain, const gw_ball *ball)
{
    double up = gw_same_vec2(ball->gravity, zero) ? -GW_PI / 2 : gw_angle(ball->gravity) + GW_PI;
    double distance = ball->radius / 8;
    for (;;) {
        for (int i = 0; i < ESCAPE_DIRECTIONS; i++) {
            int turn = i % 2 ? -(i + 1) / 2 : i / 2;
            gw_vec2 direction = gw_direction(up + turn * (2 * GW_PI / ESCAPE_DIRECTIONS));
            gw_vec2 place = gw_mul_add(ball->position, distance, direction);
            if (!gw_overlap_circle(terrain, place, ball->radius, NULL)) {
                return place;
            }
        }
        distance *= 1.125;
    }
}

// Getting out gives the ball no speed.
static void depenetrate(const gw_terrain *terrain, gw_ball *ball)
{
    gw_vec2 place = ball->position;
    for (int push = 0; push < MOST_PUSHES; push++) {
        gw_hit hit;
        if (!gw_overlap_circle(terrain, place, ball->radius, &hit)) {
            ball->position = place;
            return;
        }
        place = hit.center;
    }
    ball->position = nearest_free_place(terrain, ball);
}

// Notes what the ball touches. Returns false if that stops it, being deadly or sticky.
static bool touch(const gw_terrain *terrain, gw_ball *ball, const gw_ball_contacts *contacts)
{
    ball->stuck = false;
    for (int i = 0; i < contacts->count && !ball->dead; i++) {
        const gw_contact *contact = &contacts->items[i];
        const gw_material *material = gw_get_terrain_material(terrain, contact->facet.material);
        double leaving = gw_dot(ball->velocity, contacts->normals[i]);
        if (!ball->stuck || material->deadly) {
            ball->material = contact->facet.material;
            ball->normal = contacts->normals[i];
        }
        ball->dead = material->deadly;
        ball->stuck = ball->stuck || (material->sticky && leaving <= 0);
        ball->impact = gw_most(ball->impact, -leaving);
    }
    if (ball->dead || ball->stuck) {
        stop(ball);
    }
    return !ball->dead && !ball->stuck;
}

static uint64_t mix_vector(uint64_t bits, gw_vec2 v)
{
    uint64_t words[2];
    memcpy(words, &v, sizeof words);
    return gw_mix_bits(gw_mix_bits(bits + words[0]) + words[1]);
}

// Changes when anything does that a resting ball depends on.
static uint64_t hash_of_support(const gw_ball *ball, const gw_ball_contacts *contacts)
{
    uint64_t bits = mix_vector(mix_vector(0, ball->position), ball->gravity);
    bits = mix_vector(bits, (gw_vec2){ball->radius, ball->rolling_resistance});
    for (int i = 0; i < contacts->count; i++) {
        bits = mix_vector(bits, contacts->items[i].point);
        bits = mix_vector(bits + (uint64_t)contacts->items[i].facet.material, contacts->normals[i]);
    }
    return bits;
}

static void accelerate(const gw_terrain *terrain, gw_ball *ball, int nearest_material,
                       double seconds)
{
    double drag = ball->air_drag + (nearest_material != GW_EMPTY
                                        ? gw_get_terrain_material(terrain, nearest_material)->drag
                                        : 0);
    double kept = 1 / (1 + gw_most(drag, 0) * seconds);
    ball->velocity = gw_mul(gw_mul_add(ball->velocity, seconds, ball->gravity), kept);
    ball->spin *= kept;
    double speed = gw_length(ball->velocity);
    if (speed > TOP_SPEED) {
        ball->velocity = gw_mul(ball->velocity, TOP_SPEED / speed);
    }
}

// Leaves the contacts as they were at the last impact. Returns false if one stopped the ball.
static bool travel(const gw_terrain *terrain, gw_ball *ball, gw_ball_contacts *contacts,
                   double seconds)
{
    for (int sweep = 0; sweep < MOST_SWEEPS; sweep++) {
        gw_solve_ball_contacts(terrain, ball, contacts);
        gw_vec2 motion = gw_slide_along(contacts, gw_mul(ball->velocity, seconds));
        if (gw_same_vec2(motion, zero) && !gw_same_vec2(ball->velocity, zero)) {
            ball->velocity = zero; // it is wedged
            ball->spin = 0;
        }
        gw_contact contact;
        double fraction;
        bool hit =
            gw_first_contact(terrain, ball->position, motion, ball->radius, &contact, &fraction);
        fraction = hit ? fraction : 1;
        ball->position = gw_mul_add(ball->position, fraction, motion);
        ball->angle = fmod(ball->angle + ball->spin * seconds * fraction, 2 * GW_PI);
        if (!hit) {
            break;
        }
        seconds *= 1 - fraction;
        gw_find_ball_contacts(terrain, ball, contacts);
        if (!touch(terrain, ball, contacts)) {
            return false;
        }
    }
    return true;
}

static bool has_calmed(gw_ball *ball, double seconds)
{
    if (gw_distance(ball->position, ball->calm.place) > CALM_REACH * ball->radius) {
        ball->calm.place = ball->position;
        ball->calm.seconds = 0;
    }
    ball->calm.seconds += seconds;
    double waited = ball->calm.seconds / CALM_TIME;
    return waited * waited * gw_length(ball->gravity) > ball->radius;
}

// Returns false once further ticks would change nothing.
static bool tick(const gw_terrain *terrain, gw_ball *ball, double seconds)
{
    gw_ball_contacts contacts;
    gw_find_ball_contacts(terrain, ball, &contacts);
    bool still = gw_same_vec2(ball->velocity, zero) && ball->spin == 0;
    if (!touch(terrain, ball, &contacts)) {
        return false;
    }
    if (ball->resting) {
        if (still && ball->calm.support == hash_of_support(ball, &contacts)) {
            return false;
        }
        ball->resting = false;
        ball->calm.seconds = 0;
    }
    bool weightless = gw_same_vec2(ball->gravity, zero);
    bool calm = weightless ? still : has_calmed(ball, seconds) && contacts.count > 0;
    if (calm) {
        stop(ball);
        ball->calm.support = hash_of_support(ball, &contacts);
        return false;
    }
    accelerate(terrain, ball, contacts.nearest_material, seconds);
    return travel(terrain, ball, &contacts, seconds);
}

static bool is_usable(const gw_ball *ball)
{
    return ball->size >= sizeof(gw_ball) && gw_usable_point(ball->position) &&
           gw_usable_point(ball->velocity) && gw_usable_point(ball->gravity) &&
           isfinite(ball->angle) && gw_usable_length(fabs(ball->spin)) &&
           gw_usable_length(ball->radius) && ball->radius >= 1.0 / 64 &&
           gw_usable_length(ball->restitution) && gw_usable_length(ball->rolling_resistance) &&
           gw_usable_length(ball->air_drag);
}

bool gw_step_ball(const gw_terrain *terrain, gw_ball *ball, double seconds)
{
    if (!is_usable(ball) || !(seconds >= 0 && seconds <= LONGEST_STEP)) {
        return false;
    }
    if (ball->dead || seconds == 0) {
        return true;
    }
    ball->material = GW_EMPTY;
    ball->normal = zero;
    ball->impact = 0;
    depenetrate(terrain, ball);
    // The allowance keeps a sixtieth of a second at four ticks, however it was rounded.
    int ticks = 1 + (int)(seconds / LONGEST_TICK * (1 - 0x1p-20));
    bool moving = true;
    for (int i = 0; i < ticks && moving; i++) {
        moving = tick(terrain, ball, seconds / ticks);
    }
    return true;
}
