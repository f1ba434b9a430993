// The logic of a level's mechanisms: bodies that follow paths, sensors that run them and run
// motors, and joints that break. It knows no engine, and gives the same bits on every machine.
//
// Before each step of the engine, say which sensors are touched and how hard the joints are pulled,
// call gw_step_mechanisms, and carry out its events. Each adapter has one call that does all that.
#ifndef GROUNDWORK_MECHANISMS_H
#define GROUNDWORK_MECHANISMS_H

#include "physics.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gw_mechanisms gw_mechanisms;

// Ignore a type that you do not know.
typedef enum gw_mechanism_event_type {
    GW_BODY_MOVES,      // give the body the velocity that takes it to `position` in this step
    GW_MOTOR_CHANGES,   // set the joint's motor to `speed`, and wake its bodies
    GW_JOINT_BREAKS,    // destroy the joint
    GW_SENSOR_PRESSED,  // nothing to do: the sensor is touched, and was not a step ago
    GW_SENSOR_RELEASED, // and the reverse
    GW_BODY_RESUMES,    // give the body the pose and velocity of the `earlier` level's
} gw_mechanism_event_type;

// It may gain members at its end.
typedef struct gw_mechanism_event {
    gw_mechanism_event_type type;
    int index;   // of the body or the joint
    int earlier; // of the same body in the earlier level
    double speed;
    gw_vec2 position;
} gw_mechanism_event;

// They last until the mechanisms next step, resume, or follow an edit that breaks a body.
typedef struct gw_mechanism_events {
    const gw_mechanism_event *const *items;
    int count;
} gw_mechanism_events;

// The description must outlive the result, which is freed with gw_free. Of the calls below, only
// gw_follow_edit allocates.
GW_API gw_mechanisms *gw_make_mechanisms(const gw_physics *physics, gw_error *error);

// gw_describe_edit, for a level whose bodies may break. The mechanisms take note: the parts of a
// body on a path follow it too, a joint that broke under load is not made again, and a motor that
// moves to another part keeps its speed.
GW_API gw_physics *gw_follow_edit(gw_mechanisms *mechanisms, const gw_edit_report *report,
                                  gw_error *error);

// These two are for the next step alone, and ignore an index that is out of range. The first says
// that something touches a sensor: an adapter says so for any dynamic body that is no sensor, and a
// game may for a character of its own. The second gives the size of the force that a joint bore.
GW_API void gw_touch_sensor(gw_mechanisms *mechanisms, int body);
GW_API void gw_load_joint(gw_mechanisms *mechanisms, int joint, double force);

// Sets a motor's speed from the next step on, in the units and sense of the tag `motor`, however
// the level was placed. At 0 it brakes. One that waits for a sensor still waits. A joint that was
// drawn without a motor has none to set, so tag it `motor=0`.
GW_API void gw_set_motor(gw_mechanisms *mechanisms, int joint, double speed);

// Moves the mechanisms on by the time that the engine is about to step. If that is not above 0,
// there are no events.
GW_API const gw_mechanism_events *gw_step_mechanisms(gw_mechanisms *mechanisms, double seconds);

// After a reload, carries on where an earlier version of the level left off, in all that was not
// redrawn: paths keep their place, latches hold, and broken joints stay broken. Bodies that are
// joined resume together or not at all. A change of material, spring or motor is no redrawing.
GW_API const gw_mechanism_events *gw_resume_mechanisms(gw_mechanisms *mechanisms,
                                                       const gw_mechanisms *earlier);

#ifdef __cplusplus
}
#endif

#endif
