// Writes a level as JSON, a Godot scene, a saved volume or a picture of its colliders; and a mesh
// as glTF, or as a picture.
#ifndef GROUNDWORK_EXPORT_H
#define GROUNDWORK_EXPORT_H

#include "assets.h"
#include "platformer.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum gw_format {
    GW_FORMAT_UNKNOWN,
    GW_FORMAT_JSON, // the level itself; gw_read_level and gw_load_level take it back
    GW_FORMAT_SVG,  // a picture of the pieces, chains, joints, entities and warnings
    GW_FORMAT_PNG,  // the same picture, in pixels
    GW_FORMAT_GLB,  // a mesh as binary glTF 2.0
    GW_FORMAT_GWV,  // a level's volume, with its materials and entities
    GW_FORMAT_TSCN, // a Godot scene
    GW_FORMAT_LUA,  // Lua tables for LÖVE, with the pictures that are among the `assets`
} gw_format;

typedef struct gw_export_options {
    size_t size;         // set by gw_default_export_options
    bool y_up;           // JSON: negate y, and reverse rings so that their winding is as promised
    int picture_size;    // pictures: pixels along the level's longer side, 64 to 8192; 1600
    const gw_host *host; // NULL for the system's services
    const gw_assets *assets; // glTF and art: the textures and pictures; or NULL
    int godot;               // scenes: the version of Godot, 3 or 4; 4
    int padding;             // not used: it was padding in an earlier release
    bool art; // glTF and Godot 4: add the level's art. PNG: paint it, in place of the colliders
    // Godot: the game's own scenes for kinds of entity, each like "coin=res://coin.tscn".
    const char *const *godot_scenes;
    int godot_scene_count;
    const gw_platform_map *platform_map; // pictures: its surfaces and links are drawn; or NULL
    bool occluders;   // JSON, Lua, scenes and pictures: add the outlines that cast shadows
    bool godot_addon; // Godot 4: the project has the add-on, so let it prevent ghost collisions
} gw_export_options;

GW_API void gw_init_export_options(gw_export_options *options, size_t size);

static inline gw_export_options gw_default_export_options(void)
{
    gw_export_options options;
    gw_init_export_options(&options, sizeof options);
    return options;
}

// The format that a path's extension names, in any letter case.
GW_API gw_format gw_format_of_path(const char *path);

// The bytes of the level in a format, followed by a zero byte that their size does not count.
// `options` may be NULL. Free the result with gw_free.
GW_API gw_bytes *gw_export_level(const gw_level *level, gw_format format,
                                 const gw_export_options *options, gw_error *error);

// Writes the level in the format of the path's extension. The file appears whole or not at all, and
// never replaces one that the level was loaded from.
GW_API bool gw_save_level(const gw_level *level, const char *path, const gw_export_options *options,
                          gw_error *error);

// The same two for a mesh, as GW_FORMAT_GLB or as a three-quarter view in GW_FORMAT_PNG; and for a
// volume's, as GW_FORMAT_TSCN. `level` is the one that the mesh was made of, and gives nodes their
// `extras`; it may be NULL, except for a scene. Saving never replaces a file of the level or of the
// options' assets.
GW_API gw_bytes *gw_export_mesh(const gw_mesh *mesh, const gw_level *level, gw_format format,
                                const gw_export_options *options, gw_error *error);
GW_API bool gw_save_mesh(const gw_mesh *mesh, const gw_level *level, const char *path,
                         const gw_export_options *options, gw_error *error);

// A level's scene, and what there is to say of it. It may gain members at its end.
typedef struct gw_godot_scene {
    gw_bytes content;                  // what gw_export_level gives
    const gw_problem *const *warnings; // of all that Godot cannot express
    int warning_count;
    bool needs_addon; // it opens only in a project that has the add-on
} gw_godot_scene;

// `options` may be NULL. Free the result with gw_free.
GW_API gw_godot_scene *gw_make_godot_scene(const gw_level *level, const gw_export_options *options,
                                           gw_error *error);

// These act on the Godot project that a scene at that path would belong to. The first says whether
// it has this version of the add-on. The second writes that, as addons/groundwork, over any other.
GW_API bool gw_has_godot_addon(const char *scene_path);
GW_API bool gw_save_godot_addon(const char *scene_path, gw_error *error);

// What a scene for Godot 3 loses of a joint, as "what is wrong; what to do"; or NULL.
GW_API const char *gw_godot_shortfall(const gw_joint *joint);

// Writes any bytes, such as a recipe's or a saved volume's. The file appears whole or not at all.
GW_API bool gw_save_bytes(gw_bytes content, const char *path, gw_error *error);

#ifdef __cplusplus
}
#endif

#endif
