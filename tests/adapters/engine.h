// A physics engine as the tests see it. Each engine has a file that defines these.
#pragma once

#include <groundwork/mechanisms.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct engine engine;

typedef struct motion {
    gw_vec2 position, velocity;
    double angle, spin, mass;
} motion;

extern const bool engine_uses_floats;

engine *open_engine(gw_vec2 gravity);

// An engine without continuous collision takes tiny steps from now on.
void expect_fast_bodies(engine *world);

// Removes every level. Returns how many bodies, shapes and joints the engine still had then.
int close_engine(engine *world);

// Up to four. Calls that take a body's index mean the one that was added last.
bool add_level(engine *world, const gw_level *level, const gw_physics_options *options,
               gw_error *error);

// Carries the level before the last over into the last, and removes it.
void resume(engine *world);

// Steps the last level's mechanisms too.
void simulate(engine *world, double seconds);

// The tests define this. The engine calls it with the events of each step.
void note_events(const gw_mechanism_events *events);

gw_mechanisms *mechanisms_of(engine *world);
gw_vec2 level_point(engine *world, gw_vec2 point);
bool has_joint(engine *world, int index);
void remove_body(engine *world, int body);
void apply_edit(engine *world, const gw_edit_report *report);

// The adapter's own calls. The report is the caller's to free.
gw_edit_report *blast(engine *world, gw_brush brush, gw_error *error);
void track_bodies(engine *world);
bool has_body(engine *world, int index);

// The index may be GW_TAKEN_GROUND, for what was taken last.
motion motion_of(engine *world, int body);
void set_velocity(engine *world, int body, gw_vec2 velocity);
void set_spin(engine *world, int body, double spin);

// The source of something that the body touches, or NULL.
const gw_shape_source *touched_by(engine *world, int body);

#ifdef __cplusplus
}
#endif
