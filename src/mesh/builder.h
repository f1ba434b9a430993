// A mesh in the making. The stages add to it in turn: bodies, scenery, light. Only then is it
// sorted into primitives.
//
// A point is a position, and a vertex is a point with what it looks like from one side of a crease.
// A body's triangles share their points across creases, materials and chunks, so it stays closed if
// an edge is always split in all the triangles that have its two points. There are usually two, but
// four or more where parts touch at a corner, and one along the rim of a mesh without depth.
#pragma once

#include "base/array.h"
#include "base/table.h"

#include <groundwork/mesh.h>

typedef struct gw_builder_vertex {
    int point;
    gw_vec3 normal;
    gw_uv uv;
    gw_vec3 color; // read only if the builder is lit
} gw_builder_vertex;

// Vertices may be shared among nodes and materials.
typedef struct gw_builder_triangle {
    int vertices[3];
    int node;
    int material;
} gw_builder_triangle;

// All of it grows in `arena`. Triangles may stand in any order.
typedef struct gw_mesh_builder {
    gw_arena *arena;
    GW_ARRAY(gw_vec3) points; // about the origin of the nodes that use them
    GW_ARRAY(gw_builder_vertex) vertices;
    GW_ARRAY(gw_builder_triangle) triangles;
    GW_ARRAY(gw_node) nodes; // without bounds and primitives
    GW_ARRAY(gw_mesh_material) materials;
    const gw_level *level; // whose materials are the first of those
    bool lit;
    double front, back; // the z of the terrain's face and of its back, in metres
    double chunk;       // the side of a chunk in pixels, fitted to the level's grid; or 0
    gw_table cells;     // from the name of a chunk or scenery node to its index
} gw_mesh_builder;

// The GW_NODE_CHUNK or GW_NODE_SCENERY node for a place in level space. It is made if need be.
int gw_builder_node_at(gw_mesh_builder *builder, gw_node_type type, gw_vec2 place);

// The finished mesh, all of it in `arena`, but without warnings. Nodes that have no triangles are
// left out, unless they are entities.
gw_mesh gw_finish_builder(gw_arena *arena, const gw_mesh_builder *builder);

// All zero if there are none.
gw_box gw_box_of_primitives(const gw_primitive *const *primitives, int count);
