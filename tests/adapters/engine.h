// A physics engine as the scenarios see it. Each engine has a file that defines these.
#pragma once

#include <groundwork/physics.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct engine engine;

typedef struct motion {
    gw_vec2 position, velocity;
    double angle, mass;
} motion;

engine *open_engine(gw_vec2 gravity);

// Removes every level. Returns how many bodies, shapes and joints the engine still had then.
int close_engine(engine *world);

// Up to four. Calls that take a body's index mean the one that was added last.
bool add_level(engine *world, const gw_level *level, const gw_physics_options *options,
               gw_error *error);

void simulate(engine *world, double seconds);
void apply_edit(engine *world, const gw_edit_report *report);

// The index may be GW_TAKEN_GROUND, for what was taken last.
motion motion_of(engine *world, int body);
void set_velocity(engine *world, int body, gw_vec2 velocity);

// The source of something that the body touches, or NULL.
const gw_shape_source *touched_by(engine *world, int body);

#ifdef __cplusplus
}
#endif
