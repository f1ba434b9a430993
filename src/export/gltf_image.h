// A texture's file, as glTF may hold it.
#pragma once

#include "base/job.h"

typedef enum gw_gltf_sampler {
    GW_SAMPLER_CLAMP,
    GW_SAMPLER_NEAREST, // and clamped
    GW_SAMPLER_REPEAT,  // glTF's default, which is not written
} gw_gltf_sampler;

typedef struct gw_gltf_image {
    gw_bytes content;
    const char *media_type;
    const char *alpha_mode; // that shows its transparency; NULL if it has none
    gw_vec2 size;           // in pixels
} gw_gltf_image;

// Keeps the pixels as they are stored, and drops colour profiles, Exif and all else. Fails the job,
// naming `name`, if the file is damaged or of a kind that glTF does not allow.
gw_gltf_image gw_make_gltf_image(gw_arena *arena, gw_bytes file, const char *name);
