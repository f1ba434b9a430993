// One step of a path as a function of t, which runs from 0 to 1.
#pragma once

#include "math/vector.h"

#include <groundwork/geometry.h>

// A line or a cubic is from + u t + v t^2 + w t^3. An arc is from + u (cos s - 1) + v sin s, where
// s is sweep * t.
typedef struct gw_curve {
    gw_verb verb; // GW_LINE, GW_CUBIC or GW_ARC: a quadratic is a cubic whose w is zero
    gw_vec2 from, to;
    gw_vec2 u, v, w;
    double sweep;
} gw_curve;

// Transforms a line or a curve. `from` is where it starts, after the transform.
gw_curve gw_curve_of_step(gw_vec2 from, const gw_step *step, gw_transform transform);

// The same points, from `to` back to `from`.
gw_curve gw_reverse_curve(const gw_curve *curve);

// Exactly `from` at 0, and exactly `to` at 1.
gw_vec2 gw_curve_point(const gw_curve *curve, double t);
gw_vec2 gw_curve_velocity(const gw_curve *curve, double t);
gw_vec2 gw_curve_acceleration(const gw_curve *curve, double t);

// The unit tangent. Where the curve stands still this is the way it leaves, or at 1 the way it
// came.
gw_vec2 gw_curve_tangent(const gw_curve *curve, double t);

// Upper bounds over the whole curve.
double gw_curve_top_speed(const gw_curve *curve);
double gw_curve_top_acceleration(const gw_curve *curve);

// Finds, in order, where the curve turns back along `axis` strictly between `low` and `high`, and
// returns how often it does.
int gw_curve_turns(const gw_curve *curve, gw_vec2 axis, double low, double high, double turns[2]);

// The curve's greatest distance, between `low` and `high`, from the chord that joins those points.
double gw_chord_error(const gw_curve *curve, double low, double high);

// Finds, in order, where a x^2 + 2 b x + c changes sign, and returns how often it does.
int gw_solve_quadratic(double a, double b, double c, double roots[2]);

// The widest angle whose chord stays within the tolerance of a circle.
double gw_widest_arc(double radius, double tolerance);
