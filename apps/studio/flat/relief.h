// A 2D world as its lit and bevelled mesh.
#pragma once

#include "scene.h"
#include "solids.h"

typedef struct meshed_body {
    int index;      // in the terrain
    gw_vec2 origin; // of its node
} meshed_body;

typedef struct relief {
    meshed_body *bodies; // by a node's source
    gw_mesh *mesh;       // NULL until it is first drawn
    solid *solids;       // for each primitive of each node, in order
    int solid_count;
    int chunks_drawn, chunk_count;
} relief;

// Where the options give no depth, bevel or chunk, it chooses them.
void draw_relief(relief *shown, scene *s, const solid_renderer *r, gw_mesh_options options);

// It is made anew, with all damage, when it is next drawn.
void close_relief(relief *shown);
