// A ball that bounces, rolls and comes to rest on a terrain, for a game with no physics engine.
#ifndef GROUNDWORK_BALL_H
#define GROUNDWORK_BALL_H

#include "terrain.h"

#ifdef __cplusplus
extern "C" {
#endif

// Plain data: copy it to look ahead, and change it between steps. To fling the ball, set its
// velocity. Units are pixels, radians and seconds.
typedef struct gw_ball {
    size_t size; // set by gw_default_ball
    gw_vec2 position, velocity;
    double angle, spin;        // from +x towards +y
    double radius;             // at least 1/64
    gw_vec2 gravity;           // 0, 320: about the Earth's at 32 pixels a metre
    double restitution;        // 0.3; a bounce takes the greater of this and the material's
    double rolling_resistance; // 0.05; about the steepest slope on which it stays at rest
    double air_drag;           // 0; the rate, per second, at which it slows anywhere

    // What the last step found.
    int material;   // of the last thing that it touched during the step, or GW_EMPTY
    gw_vec2 normal; // of that
    double impact;  // the greatest speed at which it ran into anything
    bool resting;   // it is still, until it is flung or what it lies on changes
    bool stuck;     // it rests because it is held by a sticky material
    bool dead;      // it touched a deadly material, and stays there until this is cleared

    struct {
        gw_vec2 place;
        double seconds;
        uint64_t support;
    } calm; // the library's own record of how long it has lain where
} gw_ball;

GW_API void gw_init_ball(gw_ball *ball, size_t size, gw_vec2 position, double radius);

static inline gw_ball gw_default_ball(gw_vec2 position, double radius)
{
    gw_ball ball;
    gw_init_ball(&ball, sizeof ball, position, radius);
    return ball;
}

// Moves the ball on by up to a minute. It never passes through anything, and gets out of ground
// that was filled in over it. Like a query, this allocates nothing and only reads the terrain.
// Returns false, and leaves the ball alone, if a number is not finite or is out of range.
GW_API bool gw_step_ball(const gw_terrain *terrain, gw_ball *ball, double seconds);

#ifdef __cplusplus
}
#endif

#endif
