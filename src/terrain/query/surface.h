// The terrain as queries see it: facets, an inside, and the contacts that a circle makes with them.
#pragma once

#include "terrain/query/facet.h"

#include <groundwork/material_map.h>

// A circle that overlaps by no more than this, in pixels, merely touches.
#define GW_TOUCHING 0x1p-16

// Where a circle's centre is nearest to a facet.
typedef struct gw_contact {
    gw_facet facet;
    gw_vec2 point;
    gw_vec2 away;    // the unit vector from the point to the centre
    double distance; // between them
} gw_contact;

// The pixels of a terrain that is only pixels; else NULL.
const gw_material_map *gw_surface_pixels(const gw_terrain *terrain);

// No facet lies outside this.
gw_bounds gw_surface_bounds(const gw_terrain *terrain);

// The side of a box whose facets are cheap to visit.
double gw_surface_stride(const gw_terrain *terrain);

void gw_visit_facets(const gw_terrain *terrain, const gw_facet_search *search);

gw_contact gw_contact_with(const gw_facet *facet, gw_vec2 center);

// Whether a circle there is clear of a platform's facet, and above it.
bool gw_platform_supports(const gw_contact *contact, double radius);

// The normal at a contact whose `away` points out of the solid: that, but for the steps of pixels.
gw_vec2 gw_contact_normal(const gw_terrain *terrain, const gw_contact *contact, int window);

// Finds the first contact of a circle that does not overlap at `from`, and how far it gets.
bool gw_first_contact(const gw_terrain *terrain, gw_vec2 from, gw_vec2 motion, double radius,
                      gw_contact *contact, double *fraction);

// Whether queries can work with a length or a position.
static inline bool gw_usable_length(double length)
{
    return length >= 0 && length <= 0x1p32;
}

static inline bool gw_usable_point(gw_vec2 point)
{
    return gw_usable_length(fabs(point.x)) && gw_usable_length(fabs(point.y));
}
