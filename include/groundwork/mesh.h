// A level as triangles, ready to upload: flat or extruded, bevelled, cut into chunks, and lit.
//
// A mesh is in metres, with y up: the level's (x, y) lies at (x, -y) and faces +z. A flat one is at
// z = 0, and one with depth reaches equally far before and behind that. Triangles run anticlockwise
// seen from outside. No string is NULL. Structs that are reached through arrays of pointers may
// gain members at their end, so never allocate or copy one.
#ifndef GROUNDWORK_MESH_H
#define GROUNDWORK_MESH_H

#include "level.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gw_uv {
    float u, v;
} gw_uv;

typedef struct gw_mesh_material {
    const char *name;
    gw_color color;
    const char *texture;      // a path from the level's folder, or empty
    bool texture_spans_level; // it covers the level's bounds once; else it repeats
} gw_mesh_material;

// One draw call: a node's triangles of one material. It is never empty.
typedef struct gw_primitive {
    int material;
    const gw_vec3 *positions;
    const gw_vec3 *normals; // of unit length
    const gw_uv *uvs;       // on terrain and bodies, one unit a metre, with v downwards;
                            // but from 0 to 1 across the level where the texture spans it.
                            // NULL in a volume where the material has no texture
    const gw_vec3 *colors;  // baked light as linear red, green and blue from 0 to 1; or NULL
    int vertex_count;
    const uint32_t *indices; // three for each triangle
    int triangle_count;
} gw_primitive;

typedef enum gw_node_type {
    GW_NODE_CHUNK,   // part of the terrain, with no transform. Its name begins with "chunk"
    GW_NODE_BODY,    // any other body, about its origin
    GW_NODE_ENTITY,  // a place, with no triangles
    GW_NODE_SCENERY, // the models that stand in one chunk, with no transform
    GW_NODE_WATER,   // a translucent box, with no transform: draw it last, and from both sides
} gw_node_type;

typedef struct gw_node {
    gw_node_type type;
    const char *name;
    int source;       // the index in the level of its body, entity or water; else 0
    gw_vec3 position; // where its own origin lies
    float angle;      // radians about `axis`, anticlockwise
    gw_vec3 axis;     // +z, but +y for an entity that has a z; any, if the angle is 0
    gw_box bounds;    // of its primitives, about its own origin; all zero if it has none
    const gw_primitive *const *primitives; // by rising material
    int primitive_count;
} gw_node;

typedef struct gw_mesh {
    // The level's, at the same indices; then the models', and one for each water.
    const gw_mesh_material *const *materials;
    int material_count;
    const gw_node *const *nodes;
    int node_count;
    int vertex_count, triangle_count; // of all primitives together
    const gw_problem *const *warnings;
    int warning_count;
    bool lit; // light is baked into the colours, so draw it without lighting
} gw_mesh;

// Lengths are in the level's pixels, and none is negative.
typedef struct gw_mesh_options {
    size_t size;  // set by gw_default_mesh_options
    double depth; // the thickness; 0 is flat. With depth, the chunks together are closed
    double bevel; // the width of the rounded border of the front; 0
    double chunk; // the side of the culling grid's squares; 0 is one chunk
    // How far outlines may stray from the source's; 0 takes the level's own. A level cannot give
    // more detail than it has: to draw finer than the colliders, load the source a second time with
    // that tolerance, and make the mesh of that level.
    double tolerance;
    int max_triangles;   // coarsen light, bevel and curves to fit, or fail; 0 is no limit
    bool light;          // bake sun, shadows, occlusion and `light` entities into vertex colours
    gw_vec3 sun;         // towards the sun, of any length but 0; above, left and in front
    const gw_host *host; // NULL for the system's services
    const struct gw_assets *assets; // the models for scenery, from gw_load_assets; or NULL
    bool smooth;         // a volume: shared vertices with smooth normals, in place of facets
    int padding;         // not used: it was padding in an earlier release
    bool smooth_borders; // a volume: triangles are cut along a smooth line where materials meet
} gw_mesh_options;

GW_API void gw_init_mesh_options(gw_mesh_options *options, size_t size);

static inline gw_mesh_options gw_default_mesh_options(void)
{
    gw_mesh_options options;
    gw_init_mesh_options(&options, sizeof options);
    return options;
}

// The mesh of the level's volume, or of its regions; sensors and lines give none. A volume takes no
// depth, bevel or tolerance, and its `chunk` is in voxels: at least 8, with 0 for 32. To fit
// `max_triangles` it is simplified, stays closed, and may lose scenery. `options` may be NULL. The
// result does not point into the level. Free it with gw_free.
GW_API gw_mesh *gw_make_mesh(const gw_level *level, const gw_mesh_options *options,
                             gw_error *error);

#ifdef __cplusplus
}
#endif

#endif
