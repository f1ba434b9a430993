// Cuts a body's solid and its lines into parts. All is where the body was drawn.
#pragma once

#include "terrain/terrain.h"

typedef enum gw_cut_kind {
    GW_CUT_CARVE,   // removes what lies in its one cell
    GW_CUT_SLICE,   // parts its one cell from the rest, between `from` and `to`
    GW_CUT_SHATTER, // parts each cell from the others, and from the rest
} gw_cut_kind;

typedef struct gw_cut {
    gw_cut_kind kind;
    const gw_ring *cells; // they do not overlap
    int cell_count;
    gw_vec2 from, to;
} gw_cut;

typedef struct gw_fragment {
    gw_area area;
    gw_chain_array lines;
    // The area's regions, and the lines as chains. It is empty if it has neither.
    gw_body outlines;
    bool is_in_own_cells; // all of it lies in cells that it owns
} gw_fragment;

typedef struct gw_fragments {
    // The first is what stays in the body's place, which may be empty. None if the cut missed.
    GW_ARRAY(gw_fragment) parts;
    GW_ARRAY(gw_bounds) specks;
    // For what lies outside the cells and then for each cell, a part with solid there, or GW_NONE.
    const int *owners;
} gw_fragments;

gw_fragments gw_fracture(gw_arena *arena, const gw_terrain *terrain, const gw_body *body,
                         const gw_cut *cut);

double gw_distance_to_line(gw_polyline line, gw_vec2 point);

// From a point to the body's solid or its chains: 0 inside, and infinite if it has neither.
double gw_distance_to_body(const gw_body *body, gw_vec2 point);

static inline bool gw_is_empty_body(const gw_body *body)
{
    return body->region_count + body->chain_count == 0;
}
