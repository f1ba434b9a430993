// Recipes: voxel terrain as a JSON list of procedures. And what an editor of them needs.
#ifndef GROUNDWORK_RECIPE_H
#define GROUNDWORK_RECIPE_H

#include "level.h"

#ifdef __cplusplus
extern "C" {
#endif

// Remembers the voxels from before the procedure that last changed, so that while one procedure is
// being edited only it and those after it run again. It never changes a result. One call may use it
// at a time.
typedef struct gw_recipe_cache gw_recipe_cache;

// `host` may be NULL. Its services must outlive the cache. Free the cache with gw_free.
GW_API gw_recipe_cache *gw_make_recipe_cache(const gw_host *host, gw_error *error);

typedef struct gw_recipe_options {
    size_t size; // set by gw_default_recipe_options
    bool has_seed;
    uint64_t seed;          // in place of the recipe's own, if `has_seed`
    gw_recipe_cache *cache; // or NULL
    // Called on the caller's thread between procedures, unless it is NULL. Returning false ends the
    // call with GW_CANCELLED.
    bool (*progress)(void *context, int done, int total);
    void *context;
} gw_recipe_options;

GW_API void gw_init_recipe_options(gw_recipe_options *options, size_t size);

static inline gw_recipe_options gw_default_recipe_options(void)
{
    gw_recipe_options options;
    gw_init_recipe_options(&options, sizeof options);
    return options;
}

// Runs a recipe from memory, and returns a level that has a volume. This needs none of the
// importers' libraries, so a recipe that names another file needs gw_load_level instead. `options`
// and `host` may be NULL. Free the level with gw_free.
GW_API gw_level *gw_run_recipe(gw_bytes json, const gw_recipe_options *options, const gw_host *host,
                               gw_error *error);

// The gradient noise that recipes use, at `count` points: from -1 to 1, with features about 1
// apart, and the same bits on every machine. Coordinates must lie within 2^30 of the origin.
GW_API void gw_noise(const float *x, const float *y, const float *z, int count, uint32_t seed,
                     float *values);

// What a setting's value is in JSON.
typedef enum gw_setting_type {
    GW_SETTING_FLAG,
    GW_SETTING_NUMBER,   // or a range, [low, high], from which each use draws
    GW_SETTING_COUNT,    // the same, in whole numbers
    GW_SETTING_INTERVAL, // [low, high]: all between them
    GW_SETTING_VECTOR,   // three numbers or ranges; one number stands for all three
    GW_SETTING_POINTS,   // a list of vectors
    GW_SETTING_TEXT,
    GW_SETTING_MATERIAL, // the name of one of the recipe's
    GW_SETTING_DRAWING,  // the path of a 2D level, which must be given
    GW_SETTING_RECORD,   // an object of the designer's own values
    GW_SETTING_CHOICE,   // the name of one of `members`
    GW_SETTING_GROUP,    // an object whose keys are `members`
    GW_SETTING_VARIANT, // an object that is the one of `members`, all groups, that its "type" names
    GW_SETTING_LIST,    // a list of objects whose keys are `members`
    GW_SETTING_MODEL,   // the path of a MagicaVoxel file, which must be given
    GW_SETTING_HEIGHTS, // the path of a PNG, which must be given unless there is a default
} gw_setting_type;

// It may gain members at its end, so never allocate or copy one.
typedef struct gw_setting {
    const char *name;
    gw_setting_type type;
    const char *help;
    const char *fallback;           // the default, as JSON; NULL if leaving it out means none
    double least, most;             // of each number
    double usual_least, usual_most; // a range for a slider
    const struct gw_setting *const *members;
    int member_count;
} gw_setting;

// The variant that each of a recipe's procedures is. It lasts for ever.
GW_API const gw_setting *gw_procedure_settings(void);

// A recipe's JSON as a tree, with every key in its order, and nothing checked but the syntax.
// `name` is what messages call it. `name` and `host` may be NULL. Free the result with gw_free.
GW_API gw_properties *gw_read_recipe_tree(gw_bytes json, const char *name, const gw_host *host,
                                          gw_error *error);

// The JSON of such a tree, with a line for each setting so that changes diff well. A zero byte
// follows it. Free it with gw_free.
GW_API gw_bytes *gw_write_recipe_tree(gw_properties tree, const gw_host *host, gw_error *error);

#ifdef __cplusplus
}
#endif

#endif
