// What the adapters for physics engines have in common.
#ifndef GROUNDWORK_PHYSICS_H
#define GROUNDWORK_PHYSICS_H

#include "terrain.h"

#ifdef __cplusplus
extern "C" {
#endif

// A level is scaled and mirrored about its origin, then turned, and then moved.
typedef struct gw_physics_options {
    size_t size;            // set by gw_default_physics_options
    gw_vec2 position;       // where in the world the level's origin goes
    double angle;           // from the world's +x towards its +y
    double scale;           // 1
    double units_per_meter; // the world's; 1
    bool y_down;            // the world's y points down, as a level's does; else it points up
    bool mirror;            // left for right
    bool pieces;            // static ground is pieces, which have an inside, and not chains
    // If this is not NULL, its chunks stand in for the level's first body, so that edits can be
    // applied. It must outlive the placed level.
    const gw_terrain *terrain;
} gw_physics_options;

GW_API void gw_init_physics_options(gw_physics_options *options, size_t size);

static inline gw_physics_options gw_default_physics_options(void)
{
    gw_physics_options options;
    gw_init_physics_options(&options, sizeof options);
    return options;
}

// In place of a body's index: ground that gw_take_ground took.
#define GW_TAKEN_GROUND (-1)

// Where one of an engine's shapes came from. It may gain members at its end.
typedef struct gw_shape_source {
    const void *placed; // what placing the level returned
    int body;           // its index in the level, or GW_TAKEN_GROUND
    int material;       // its index in the level, or in the terrain
    bool one_way;
} gw_shape_source;

#ifdef __cplusplus
}
#endif

#endif
