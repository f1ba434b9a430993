// Loads a level from the file that its designer saved.
#ifndef GROUNDWORK_LOAD_H
#define GROUNDWORK_LOAD_H

#include "recipe.h"
#include "terrain.h"

#ifdef __cplusplus
extern "C" {
#endif

// What counts as solid. A mode that belongs to another kind of source is an error.
typedef enum gw_solid {
    GW_SOLID_DEFAULT, // the source's own default
    GW_SOLID_SHAPES, // SVG (default): closed shapes, whatever their paint. Tiled: tiles' own shapes
    GW_SOLID_OUTLINES, // SVG: the same, but only the edges of the terrain block
    GW_SOLID_PAINTED,  // SVG: the fills and strokes that a renderer paints
    GW_SOLID_CELLS,    // Tiled, LDtk: every cell that holds a tile, or a value
    GW_SOLID_AUTO,     // Tiled, LDtk (default): collision layers, tiles' shapes, and tags
    GW_SOLID_COLORS,   // PNG: each pixel is the material of the nearest colour
    GW_SOLID_ALPHA,    // PNG: pixels that are at least half opaque
    GW_SOLID_DARK,     // PNG: those of them whose luma is under half
} gw_solid;

// Lengths are in pixels, after `scale`. Strings and arrays need only outlive the call. Layers and
// rules are UTF-8, or else Windows-1252.
typedef struct gw_load_options {
    size_t size; // set by gw_default_load_options
    gw_solid solid;
    const char *const *layers; // only these layers or groups, hidden or not
    int layer_count;
    const char *const *rules; // each like "class=pickup -> entity=coin"
    int rule_count;
    const char *materials;   // a path; NULL looks for NAME.materials.json, then materials.json
    double scale;            // enlarges the source before anything else; 1
    double tolerance;        // how far an outline may stray; negative for the source's default
    double pixels_per_meter; // negative for the default: 32, or what a level's JSON was saved with
    bool no_tags;            // names are only names
    bool invert;             // the terrain is the bounds, less what is drawn
    bool triangles;          // triangulate every region
    bool art;                // keep what the source paints: shapes, text, images and tile layers
    const gw_host *host;     // NULL for the system's services
    double round;            // the radius of the terrain's corners, convex and concave; 0
    double roughen;          // how far the terrain's outline wobbles, after it is rounded; 0
    uint64_t seed;           // of that wobble
    const char *edits;       // the path of an edit log to apply to the terrain, or NULL
    const gw_recipe_options *recipe; // for a source that is one; NULL for the defaults
    bool generated_art;              // art from the materials, in place of the source's
    double art_tolerance;            // how far the edges of art meshes may stray; 0 for `tolerance`
    double feather;        // the width of a rim that fades them out, in place of multisampling; 0
    int max_art_triangles; // art meshes are made coarser to fit, or the load fails; 0 for no bound
    const char *frame;     // Aseprite: a tag's name, or a frame's number from 1; NULL for the first
    bool each_frame;       // Aseprite: a body for each frame of that tag, or of the whole sprite
    // LDtk: only the level of this name, at the origin; or the levels of the world of this name, or
    // those at a depth, as in "depth=1". NULL for all of the first world.
    const char *level;
    double navigation; // an agent's radius, for the level's navigation mesh; 0 for none
} gw_load_options;

GW_API void gw_init_load_options(gw_load_options *options, size_t size);

static inline gw_load_options gw_default_load_options(void)
{
    gw_load_options options;
    gw_init_load_options(&options, sizeof options);
    return options;
}

// Loads an SVG drawing, a Tiled map or world, an LDtk project, a PNG, an Aseprite file, a recipe, a
// saved volume or a level's JSON. The content decides which, not the name. `options` may be NULL.
// Returns a level to be freed with gw_free, or NULL and an error.
GW_API gw_level *gw_load_level(const char *path, const gw_load_options *options, gw_error *error);

// The same for a source that is in memory. `path` names it in messages, and the files that it
// refers to are looked for beside that path. With a NULL path, none are looked for.
GW_API gw_level *gw_load_level_from_memory(gw_bytes source, const char *path,
                                           const gw_load_options *options, gw_error *error);

// Loads a PNG or an Aseprite file as a terrain that is only its pixels, for a game that wants
// queries, the ball and the material map but no colliders. Nothing is traced, so it has no chunks.
// Unless `level` is NULL it is set to the materials, entities and warnings, which last as long as
// the terrain. Options that reshape outlines are refused. Free the terrain with gw_free.
GW_API gw_terrain *gw_load_pixel_terrain(const char *path, const gw_load_options *options,
                                         const gw_level **level, gw_error *error);

// The file of a picture that the level names, such as the `source` of an image or a tile, for any
// image library to decode. A data: URI gives its content, and an Aseprite file gives a PNG of its
// first frame. With a NULL level, `source` is a plain path. Free the result with gw_free.
GW_API gw_bytes *gw_load_picture(const gw_level *level, const char *source, const gw_host *host,
                                 gw_error *error);

// A first materials file for a PNG or an Aseprite file, as JSON: one material for each of its main
// colours. `host` may be NULL. A zero byte follows the text. Free it with gw_free.
GW_API gw_bytes *gw_suggest_materials(const char *path, const gw_host *host, gw_error *error);

#ifdef __cplusplus
}
#endif

#endif
