// GEOS as an oracle. Geometries live as long as the arena, so none is freed by hand.
#pragma once

#include "support/testing.h"

#include <groundwork/geometry.h>

#include <geos_c.h>

typedef const GEOSGeometry *figure;

// Starts GEOS for as long as the arena is open. Call it before anything else here.
void start_oracle(gw_arena *arena);

// Hands the result of a GEOS call to the arena.
figure own(gw_arena *arena, GEOSGeometry *geometry);

// The polygon of an outer ring and its holes, valid or not.
figure polygon_of(gw_arena *arena, const gw_ring *rings, int count);

figure union_of(gw_arena *arena, const figure *figures, int count);

// The union of the regions of one material, or of all if it is GW_EMPTY.
figure solid_of(gw_arena *arena, const gw_region *regions, int count, int material);

// What the shape's rings fill by its rule, however they cross.
figure filled_by(gw_arena *arena, const gw_shape *shape);

figure grown(gw_arena *arena, figure f, double distance);
figure less(gw_arena *arena, figure f, figure removed);
double area_of(figure f);
double length_of(figure f);

// The area that is in one of them and not in the other.
double disagreement(gw_arena *arena, figure a, figure b);

double shoelace(const gw_vec2 *points, int count);
