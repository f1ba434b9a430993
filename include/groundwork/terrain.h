// A level's terrain at run time: ground that can be carved, filled and broken off.
//
// It is kept in square chunks, each with its own colliders. An edit rebuilds those that it touches
// and reports them, so a game replaces only their shapes. Any number of threads may read a terrain
// at once, but an edit needs it alone.
#ifndef GROUNDWORK_TERRAIN_H
#define GROUNDWORK_TERRAIN_H

#include "edits.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gw_terrain gw_terrain;

// Lengths are in pixels. A negative one stands for its default.
typedef struct gw_terrain_options {
    size_t size;         // set by gw_default_terrain_options
    double chunk_size;   // rounded up to a power of two; 64, or more for a vast level
    double tolerance;    // how far a brush strays from its curve; the level's, but at most 0.2
    double speck_size;   // a scrap that an edit leaves goes if it fits in this square; 1/16 m
    const gw_host *host; // NULL for the system's. Its services must outlive the terrain
} gw_terrain_options;

GW_API void gw_init_terrain_options(gw_terrain_options *options, size_t size);

static inline gw_terrain_options gw_default_terrain_options(void)
{
    gw_terrain_options options;
    gw_init_terrain_options(&options, sizeof options);
    return options;
}

// The terrain within one square, in level space. It never changes: an edit replaces it.
//
// Regions end at the square's sides. Chains do not run along a side where the ground goes on: they
// end there, with `before` and `after`. Pieces and chains may reach 0.02 m beyond the square.
typedef struct gw_terrain_chunk {
    int id; // from 0 up; that of its square, for as long as the terrain lasts
    int column, row;
    gw_bounds bounds;         // the square
    const gw_region *regions; // with their triangles
    int region_count;
    const gw_piece *pieces;
    int piece_count;
    const gw_chain *chains; // the ground's outside, and then the terrain's lines and outlines
    int chain_count;
} gw_terrain_chunk;

// The source's art of the terrain within one square, if the level was loaded with the option `art`.
// Draw it in place of the level's meshes and images whose `body` is "terrain". Art may overhang the
// ground, so these chunks have ids of their own. It never changes: an edit replaces it.
typedef struct gw_art_chunk {
    int id;                           // from 0 up; that of its square
    gw_bounds bounds;                 // the square
    const gw_art_mesh *const *meshes; // from back to front
    int mesh_count;
} gw_art_chunk;

// A tile that an edit has cut. Stop drawing it: what is left of it is in the art chunks.
typedef struct gw_broken_tile {
    int layer; // an index of the level's tile layers
    int column, row;
} gw_broken_tile;

// What an edit acts on. One point and a radius are a circle, and two a capsule. Three or more, with
// a radius of 0, are a polygon, which may cross itself and is filled by the non-zero rule.
typedef struct gw_brush {
    const gw_vec2 *points;
    int count;
    double radius;
} gw_brush;

// A chunk that was replaced. Where neither flag is set for some of its parts, those are as before.
typedef struct gw_chunk_change {
    int id;
    const gw_terrain_chunk *went; // NULL if the square was empty. It lasts as long as the report
    const gw_terrain_chunk *came; // NULL if it is empty now. It lasts until an edit replaces it
    bool solid_changed;           // its regions, triangles and pieces
    bool chains_changed;
} gw_chunk_change;

// Ground that a carve has cut loose. Of the parts into which it splits connected ground, those stay
// that reach the level's bounds or hold something indestructible; if none does, the largest. Loose
// ground is still in the terrain until it is taken.
typedef struct gw_loose_ground {
    gw_vec2 inside; // a point within it, for gw_take_ground
    gw_bounds bounds;
    double area; // in square pixels
} gw_loose_ground;

// What an edit did.
typedef struct gw_edit_report {
    const gw_chunk_change *const *changes;
    int change_count;
    const gw_loose_ground *const *loose;
    int loose_count;
    const gw_body *body;    // what gw_take_ground took; else NULL
    const int *art_changes; // the ids of the art chunks that were replaced
    int art_change_count;
    const gw_broken_tile *broken_tiles;
    int broken_tile_count;
    const gw_art_mesh *const *body_art; // the art that `body` carries, where it lay
    int body_art_count;
    // The bodies that broke, from the highest index down, so each part comes before its parent; and
    // the indices of the joints that let go or hold another body now. See bodies.h.
    const struct gw_body_change *const *body_changes;
    int body_change_count;
    const int *joint_changes;
    int joint_change_count;
    // After a rollback, the tiles that are whole again. Put them back before erasing
    // `broken_tiles`.
    const gw_broken_tile *restored_tiles;
    int restored_tile_count;
    // On a terrain that is only pixels, the box round those that changed. Otherwise all zero.
    gw_bounds changed_pixels;
} gw_edit_report;

// Copies the level's bodies, its materials and its art, so the level may be freed afterwards.
// `options` may be NULL. Returns a terrain to be freed with gw_free, or NULL and an error.
GW_API gw_terrain *gw_make_terrain(const gw_level *level, const gw_terrain_options *options,
                                   gw_error *error);

// Every chunk's id is below this count, which only a fill raises.
GW_API int gw_terrain_chunk_count(const gw_terrain *terrain);

// The chunk of that id, or NULL if its square is empty. It lasts until an edit replaces it.
GW_API const gw_terrain_chunk *gw_get_terrain_chunk(const gw_terrain *terrain, int id);

// The same two for art chunks. Any edit may raise their count.
GW_API int gw_terrain_art_chunk_count(const gw_terrain *terrain);
GW_API const gw_art_chunk *gw_get_terrain_art_chunk(const gw_terrain *terrain, int id);

// The level's materials keep their indices. Out of range, the material is NULL.
GW_API int gw_terrain_material_count(const gw_terrain *terrain);
GW_API const gw_material *gw_get_terrain_material(const gw_terrain *terrain, int index);

// The index of the material of that name, which is made with the defaults if there is none. Returns
// GW_EMPTY and an error if it cannot be made.
GW_API int gw_use_terrain_material(gw_terrain *terrain, const char *name, gw_error *error);

// Each edit returns a report to be freed with gw_free, before or after the terrain. If it fails it
// returns NULL and an error, and the terrain is as it was.

// Removes the ground and the lines under the brush, but for what is indestructible.
GW_API gw_edit_report *gw_carve(gw_terrain *terrain, gw_brush brush, gw_error *error);

// Puts the material under the brush, over all but what is indestructible.
GW_API gw_edit_report *gw_fill(gw_terrain *terrain, gw_brush brush, int material, gw_error *error);

// Removes all the ground that is connected to the point, and reports it as a dynamic body with
// triangles, pieces, loops and its centre of mass. If there is none, the report is empty.
GW_API gw_edit_report *gw_take_ground(gw_terrain *terrain, gw_vec2 point, gw_error *error);

// Makes the edit that a line of a log describes. A fill's material is found, or made, by its name.
GW_API gw_edit_report *gw_replay_edit(gw_terrain *terrain, const gw_edit *edit, gw_error *error);

// The level that the terrain was made of, with the terrain's ground and art in place of its own:
// the chunks are joined into whole regions and loops again. Broken bodies stand where they were
// drawn, and the indices close up over those that have gone. Save or mesh it like any level. It
// points into `level` for all that no edit has changed, so free it first, with gw_free.
GW_API gw_level *gw_level_of_terrain(const gw_level *level, const gw_terrain *terrain,
                                     gw_error *error);

#ifdef __cplusplus
}
#endif

#endif
