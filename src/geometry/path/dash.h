// Cuts subpaths into dashes, by true arc length.
#pragma once

#include "base/array.h"
#include "geometry/path/curve.h"

// The part of a curve from one value of t to another, which may be the same.
typedef struct gw_subcurve {
    const gw_curve *curve;
    double low, high;
} gw_subcurve;

// What the pen draws without being lifted: subcurves that follow one another, at least one.
typedef struct gw_polycurve {
    const gw_subcurve *parts;
    int count;
    bool closed;
} gw_polycurve;

typedef void gw_polycurve_visitor(void *context, gw_polycurve polycurve);

// The dashing of one path.
typedef struct gw_dasher gw_dasher;

// NULL if the pen draws a solid line.
gw_dasher *gw_new_dasher(gw_arena *arena, const gw_pen *pen);

// Visits each dash of a subpath, which is given as whole curves. On a closed one, a dash that
// reaches the end goes on into the dash at the start. Fails past the limit on dashes for one
// dasher.
void gw_visit_dashes(gw_dasher *dasher, gw_polycurve subpath, gw_polycurve_visitor *visit,
                     void *context);
