// Where a terrain's bodies are. That is the engine's to say, and the terrain only notes the latest.
#pragma once

#include "terrain/terrain.h"

#include <groundwork/bodies.h>

typedef struct gw_posture {
    gw_pose pose;
    gw_vec2 rotation; // the cosine and sine of its angle
    bool is_present;
} gw_posture;

// With NULL, it is not present.
gw_posture gw_posture_of(const gw_pose *pose);

// Makes room for so many. Those that are there stay, so a later failure has nothing to undo.
void gw_reserve_postures(gw_arena *arena, gw_terrain *terrain, int count);

// The way from where a body was drawn to its pose.
gw_transform gw_placing_of(const gw_body *body, const gw_posture *posture);
