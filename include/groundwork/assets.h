// The files that a level names and that only its mesh and its art need: models and pictures.
//
// These structs may gain members at their end, so never allocate or copy one.
#ifndef GROUNDWORK_ASSETS_H
#define GROUNDWORK_ASSETS_H

#include "mesh.h"

#ifdef __cplusplus
extern "C" {
#endif

// In metres, with y up and the origin at its foot. Its primitives' colours are its own, or NULL.
typedef struct gw_model {
    const char *name; // as the `model` property of an entity gives it
    const gw_mesh_material *const *materials;
    int material_count;
    const gw_primitive *const *primitives;
    int primitive_count;
} gw_model;

typedef struct gw_texture {
    const char *name; // as a material's `texture`, or the `source` of art, gives it
    gw_bytes content; // a PNG or JPEG file; an Aseprite file comes as a PNG
} gw_texture;

typedef struct gw_assets {
    const gw_model *const *models;
    int model_count;
    const gw_texture *const *textures;
    int texture_count;
    const gw_problem *const *warnings;
    int warning_count;
    const char *const *files; // every file that was read for them
    int file_count;
} gw_assets;

// Reads the OBJ models that the level's entities name, and the textures of its materials and of
// theirs, from the level's folder; and the pictures of its art, embedded ones too. A missing model
// is an error; a missing texture is a warning, and an error once it is to be written. `host` may be
// NULL. Free the result with gw_free.
GW_API gw_assets *gw_load_assets(const gw_level *level, const gw_host *host, gw_error *error);

#ifdef __cplusplus
}
#endif

#endif
