// All that there is to draw, as one list of meshes: the source's own art, or art that is generated
// from the materials.
#ifndef GROUNDWORK_DRAW_LIST_H
#define GROUNDWORK_DRAW_LIST_H

#include "terrain.h"

#ifdef __cplusplus
extern "C" {
#endif

// It may gain members at its end. Free it with gw_free.
typedef struct gw_draw_list {
    const gw_art_mesh *const *meshes; // from back to front; none is empty
    int mesh_count;
} gw_draw_list;

typedef struct gw_draw_options {
    size_t size; // set by gw_default_draw_options
    // What the camera sees, in level space. Tiles and chunks outside it are left out, and pictures
    // that repeat fill it. With no width, nothing is left out, and they fill the level's bounds.
    gw_bounds view;
    double seconds;      // since the level began, for animated tiles
    bool generated;      // art from the materials, in place of the source's
    const gw_host *host; // NULL for the system's services
} gw_draw_options;

GW_API void gw_init_draw_options(gw_draw_options *options, size_t size);

static inline gw_draw_options gw_default_draw_options(void)
{
    gw_draw_options options;
    gw_init_draw_options(&options, sizeof options);
    return options;
}

// The level's art meshes, with its images and tiles as meshes too; text is not among them. With a
// terrain that was made of the level, the ground and the bodies are as edits have left them.
// `terrain` and `options` may be NULL. The list points into both: use it before the next edit, and
// before either is freed.
GW_API gw_draw_list *gw_make_draw_list(const gw_level *level, const gw_terrain *terrain,
                                       const gw_draw_options *options, gw_error *error);

// Generated art fills each region with its material's texture or colour, and lays the material's
// `edge_art` along the outside. A fill always has UVs, and its `layer` is its material's name.

// That of one chunk, to be made again when an edit reports the chunk. It meets its neighbours' with
// no seam, if all chunks' meshes are drawn by `order`. It is empty if there is no such chunk.
GW_API gw_draw_list *gw_generate_chunk_art(const gw_terrain *terrain, int id, gw_error *error);

// That of a body of the terrain's level, or of one that was taken from the terrain.
GW_API gw_draw_list *gw_generate_body_art(const gw_terrain *terrain, const gw_body *body,
                                          gw_error *error);

#ifdef __cplusplus
}
#endif

#endif
