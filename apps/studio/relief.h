// A 2D world as its lit and bevelled mesh.
#pragma once

#include "scene.h"
#include "solids.h"

typedef struct relief {
    gw_mesh *mesh; // NULL until it is first drawn
    solid *solids; // for each primitive of each node, in order
    int solid_count;
    int chunks_drawn, chunk_count;
} relief;

// Where the options give no depth, bevel or chunk, it chooses them.
void draw_relief(relief *shown, scene *s, const solid_renderer *r, gw_mesh_options options);

// It is made anew, with all damage, when it is next drawn.
void close_relief(relief *shown);
