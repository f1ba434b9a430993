// A facet is one straight segment of the terrain's surface: an edge of a polygon, a link of a line,
// or a side of a pixel. Every query is answered from facets, so it is written once for both kinds
// of terrain.
#pragma once

#include "math/vector.h"

typedef enum gw_facet_kind {
    GW_FACET_SOLID,    // has solid on one side, and nothing on the other
    GW_FACET_LINE,     // blocks from both sides
    GW_FACET_PLATFORM, // blocks what lands on its front
} gw_facet_kind;

// Its ends differ.
typedef struct gw_facet {
    gw_vec2 a, b;
    int material;
    gw_facet_kind kind;
} gw_facet;

// A search for the facets within a box. It may be shown others too, and some more than once.
typedef struct gw_facet_search {
    gw_bounds within;
    void (*visit)(void *context, const gw_facet *facet);
    void *context;
} gw_facet_search;

// The unit normal on the front, which is the empty side of a solid's facet.
static inline gw_vec2 gw_facet_front(const gw_facet *facet)
{
    return gw_normalize(gw_perp(gw_sub(facet->a, facet->b)));
}
