// Each procedure has a hash of all that decides the volume after it, so a snapshot holds for any
// recipe whose first so many procedures have the hash that it was taken with.
#include "volume/recipe_cache.h"

#include "base/limits.h"
#include "base/table.h"
#include "volume/height_image.h"
#include "volume/voxel_model.h"

typedef struct snapshot {
    uint64_t hash;
    gw_progress work;
} snapshot;

struct gw_recipe_cache {
    gw_host host;
    uint64_t hashes[GW_MOST_PROCEDURES]; // of the last run
    snapshot *kept;                      // a result of its own, or NULL
};

#define HASH_OF(hash, thing) gw_hash_bytes(hash, &(thing), sizeof(thing))

static uint64_t hash_drawing(uint64_t hash, const gw_level *drawing)
{
    const gw_body *terrain = drawing->bodies[0];
    hash = HASH_OF(hash, drawing->bounds);
    for (int i = 0; i < terrain->region_count; i++) {
        for (int k = 0; k < terrain->regions[i].ring_count; k++) {
            gw_ring ring = terrain->regions[i].rings[k];
            hash = gw_hash_bytes(hash, ring.points, (size_t)ring.count * sizeof *ring.points);
        }
    }
    return hash;
}

static uint64_t hash_model(uint64_t hash, const gw_voxel_model *model)
{
    hash = HASH_OF(HASH_OF(hash, model->size), model->materials);
    return gw_hash_bytes(hash, model->cells,
                         (size_t)gw_voxel_count((gw_ijk_box){.max = model->size}));
}

static uint64_t hash_heights(uint64_t hash, const gw_height_image *image)
{
    size_t count = (size_t)image->columns * (size_t)image->rows;
    return gw_hash_bytes(HASH_OF(hash, image->columns), image->samples, count * sizeof(uint16_t));
}

// Text and records only name things, and entities take them from the recipe at the very end.
static uint64_t hash_value(uint64_t hash, const gw_value *value)
{
    const double numbers[] = {value->given, value->low, value->high, value->index, value->count};
    hash = HASH_OF(hash, numbers);
    hash = value->variant ? gw_hash_text(hash, value->variant->name) : hash;
    hash = value->drawing ? hash_drawing(hash, value->drawing) : hash;
    hash = value->model ? hash_model(hash, value->model) : hash;
    hash = value->heights ? hash_heights(hash, value->heights) : hash;
    for (int i = 0; i < value->count; i++) {
        hash = hash_value(hash, &value->members[i]);
    }
    return hash;
}

// `into` has a volume of the same size, and nothing else yet.
static void copy_progress(gw_progress *into, const gw_progress *from)
{
    gw_copy_voxels(into->arena, into->volume, from->volume);
    for (int i = 0; i < from->placements.count; i++) {
        GW_PUSH(into->arena, into->placements, from->placements.items[i]);
    }
    for (int i = 0; i < from->outcomes.count; i++) {
        GW_PUSH(into->arena, into->outcomes, from->outcomes.items[i]);
    }
}

int gw_resume_from_cache(gw_recipe_cache *cache, const gw_recipe *recipe, const uint64_t *streams,
                         gw_progress *work)
{
    uint64_t hash = HASH_OF(GW_HASH_START, recipe->size);
    int changed = GW_NONE;
    for (int i = 0; i < recipe->procedure_count; i++) {
        hash = hash_value(HASH_OF(hash, streams[i]), &recipe->procedures[i].value);
        changed = changed == GW_NONE && hash != cache->hashes[i] ? i : changed;
        cache->hashes[i] = hash;
    }
    int kept = cache->kept ? cache->kept->work.outcomes.count : 0;
    if (kept > 0 && kept <= recipe->procedure_count &&
        cache->hashes[kept - 1] == cache->kept->hash) {
        copy_progress(work, &cache->kept->work);
    }
    return changed > work->outcomes.count ? changed : GW_NONE;
}

typedef struct keep_call {
    gw_recipe_cache *cache;
    const gw_progress *work;
} keep_call;

static void take_snapshot(gw_arena *arena, void *context)
{
    const keep_call *call = context;
    snapshot taken = {call->cache->hashes[call->work->outcomes.count - 1],
                      {.arena = arena, .volume = gw_begin_volume(arena, call->work->volume->size)}};
    copy_progress(&taken.work, call->work);
    call->cache->kept = gw_publish(arena, &taken, sizeof taken);
}

// Without memory for it, the next run is only slower.
void gw_keep_in_cache(gw_recipe_cache *cache, const gw_progress *work)
{
    gw_free(cache->kept);
    cache->kept = NULL;
    gw_run(&cache->host, NULL, take_snapshot, &(keep_call){cache, work});
}

static void release(void *cache)
{
    gw_free(((gw_recipe_cache *)cache)->kept);
}

static void make_cache(gw_arena *arena, void *result)
{
    gw_recipe_cache *cache = gw_alloc_result(arena, sizeof *cache);
    cache->host = gw_lasting_host(arena);
    gw_arena_defer(arena, release, cache);
    *(gw_recipe_cache **)result = gw_publish_result(cache);
}

gw_recipe_cache *gw_make_recipe_cache(const gw_host *host, gw_error *error)
{
    gw_recipe_cache *cache = NULL;
    gw_run(host, error, make_cache, &cache);
    return cache;
}
