#include "math/trig.h"

#include "math/vector.h"

// pi / 2 in two parts. The first has 33 bits, so its product with a count of turns is exact.
#define QUARTER_TURN_HIGH 0x1.921fb544p+0
#define QUARTER_TURN_LOW 0x1.0b4611a626331p-34

// Taylor's series, which within pi / 4 of zero have converged by the 17th power.
static gw_vec2 direction_near_zero(double x)
{
    static const double sine_terms[] = {
        1 / 355687428096000.0, -1 / 1307674368000.0, 1 / 6227020800.0, -1 / 39916800.0,
        1 / 362880.0,          -1 / 5040.0,          1 / 120.0,        -1 / 6.0};
    static const double cosine_terms[] = {
        1 / 20922789888000.0, -1 / 87178291200.0, 1 / 479001600.0, -1 / 3628800.0,
        1 / 40320.0,          -1 / 720.0,         1 / 24.0,        -1 / 2.0};
    double sine = 0;
    double cosine = 0;
    for (int i = 0; i < 8; i++) {
        sine = (sine + sine_terms[i]) * (x * x);
        cosine = (cosine + cosine_terms[i]) * (x * x);
    }
    return (gw_vec2){1 + cosine, x + x * sine};
}

static gw_vec2 turn_quarters(gw_vec2 v, double quarters)
{
    int turns = isfinite(quarters) ? (int)quarters & 3 : 0;
    for (int i = 0; i < turns; i++) {
        v = (gw_vec2){0 - v.y, v.x};
    }
    return v;
}

gw_vec2 gw_direction(double radians)
{
    if (fabs(radians) > 1e6) {
        radians = fmod(radians, 2 * GW_PI);
    }
    double quarters = floor(radians * (2 / GW_PI) + 0.5);
    double rest = radians - quarters * QUARTER_TURN_HIGH - quarters * QUARTER_TURN_LOW;
    return turn_quarters(direction_near_zero(rest), quarters);
}

gw_vec2 gw_direction_degrees(double degrees)
{
    degrees = fmod(degrees, 360);
    double quarters = floor(degrees / 90 + 0.5);
    return turn_quarters(direction_near_zero((degrees - 90 * quarters) * (GW_PI / 180)), quarters);
}

// For a slope from 0 to 1. Halving the angle twice leaves a slope under 0.2, where Gregory's series
// has converged by the 23rd power.
static double arc_tangent(double slope)
{
    slope /= 1 + sqrt(1 + slope * slope);
    slope /= 1 + sqrt(1 + slope * slope);
    double sum = 0;
    for (int power = 23; power > 0; power -= 2) {
        sum = 1.0 / power - sum * (slope * slope);
    }
    return 4 * slope * sum;
}

double gw_angle(gw_vec2 v)
{
    double x = fabs(v.x);
    double y = fabs(v.y);
    if (x == 0 && y == 0) {
        return 0;
    }
    double angle = y <= x ? arc_tangent(y / x) : GW_PI / 2 - arc_tangent(x / y);
    angle = v.x < 0 ? GW_PI - angle : angle;
    return v.y < 0 ? -angle : angle;
}

double gw_acos(double cosine)
{
    cosine = gw_clamp(cosine, -1, 1);
    return gw_angle((gw_vec2){cosine, sqrt((1 - cosine) * (1 + cosine))});
}
