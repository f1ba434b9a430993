// Each file is versioned just before a load opens it, so a write that the load might have missed
// always shows as a change. But a write within the same tick of the file system's clock leaves the
// same version. So a file that is fresh when it is versioned is hashed too, and hashed again once
// it is not.
#include <groundwork/assets.h>
#include <groundwork/watch.h>

#include "base/file.h"
#include "base/relative_path.h"
#include "base/system.h"
#include "base/table.h"
#include "base/text.h"

#define SETTLING_SECONDS 0.25
#define COARSEST_TICK 2.0 // seconds; FAT's

typedef struct watched_file {
    const char *path;
    gw_file_version loaded, seen;
    bool is_fresh;
    uint64_t hash;
} watched_file;

// What one load opened. It is a result of its own.
typedef struct file_list {
    gw_arena *arena;
    GW_ARRAY(watched_file) files;
    gw_table index;
    gw_observer outer;
} file_list;

struct gw_watcher {
    const char *path;
    gw_load_options options;
    gw_host host;
    gw_level *level, *old_level;
    file_list *list;   // NULL until the first poll
    double changed_at; // when a change was last seen
    double loaded_at;
    bool owes_error, must_retry;
    gw_error error;
};

static uint64_t hash_of_file(const char *path)
{
    uint64_t hash = GW_HASH_START;
    FILE *file = gw_system_open(path);
    char bytes[4096];
    for (size_t count; file && (count = fread(bytes, 1, sizeof bytes, file)) > 0;) {
        hash = gw_hash_bytes(hash, bytes, count);
    }
    if (file) {
        fclose(file);
    }
    return hash;
}

typedef struct addition {
    file_list *list;
    const char *path;
} addition;

static void add_file(gw_arena *arena, void *context)
{
    file_list *list = ((addition *)context)->list;
    const char *path = ((addition *)context)->path;
    if (gw_table_get(&list->index, path) == GW_NONE) {
        watched_file file = {.path = gw_copy_text(arena, path),
                             .loaded = gw_system_file_version(path)};
        file.seen = file.loaded;
        file.is_fresh =
            file.loaded.size > 0 && gw_system_time() - file.loaded.seconds < COARSEST_TICK;
        file.hash = file.is_fresh ? hash_of_file(path) : 0;
        GW_PUSH(arena, list->files, file);
        *gw_table_slot(arena, &list->index, file.path) = 0;
    }
}

// This is called within the load's own job, which a failure of ours must not jump past. Without
// memory, the file goes unwatched.
static void observe(void *context, const char *path)
{
    file_list *list = context;
    gw_try(list->arena, add_file, &(addition){list, path});
    if (list->outer.opening) {
        list->outer.opening(list->outer.context, path);
    }
}

// Loading the assets observes their files, but it stops at the first error, which may come before
// the art's pictures. Each of those lies in the level's `asset_folder`, or else beside the level.
static void watch_picture(file_list *list, const gw_level *level, const char *source)
{
    if (*source && !gw_starts_with(source, "data:")) {
        gw_arena *arena = list->arena;
        const char *among_assets = gw_path_among_assets(arena, level);
        add_file(arena, &(addition){list, gw_path_beside(arena, among_assets, source)});
        add_file(arena, &(addition){list, gw_path_beside(arena, level->files[0], source)});
    }
}

static void free_slot(void *slot)
{
    gw_free(*(void **)slot);
}

static void load(gw_arena *arena, void *context)
{
    gw_watcher *watcher = context;
    file_list *list = gw_alloc_result(arena, sizeof *list);
    *list = (file_list){.arena = arena, .outer = watcher->host.observer};
    gw_host host = watcher->host;
    host.observer = (gw_observer){observe, list};
    gw_load_options options = watcher->options;
    options.host = &host;
    add_file(arena, &(addition){list, watcher->path});
    gw_level **held = GW_ZEROED(arena, gw_level *, 1);
    gw_arena_defer(arena, free_slot, held);
    gw_level *level = *held = gw_load_level(watcher->path, &options, &watcher->error);
    if (level) {
        gw_free(gw_load_assets(level, &host, NULL));
        gw_check_cancelled(arena); // or some of the assets would go unwatched
        for (int i = 0; i < level->art_mesh_count; i++) {
            watch_picture(list, level, level->art_meshes[i]->source);
        }
        for (int i = 0; i < level->image_count; i++) {
            watch_picture(list, level, level->images[i]->source);
        }
        for (int i = 0; i < level->tile_count; i++) {
            watch_picture(list, level, level->tiles[i]->source);
        }
        watcher->old_level = watcher->level;
        watcher->level = level;
        *held = NULL;
    }
    watcher->owes_error = !level;
    gw_free(watcher->list);
    watcher->list = gw_publish_result(list);
}

static bool same_version(gw_file_version a, gw_file_version b)
{
    return a.size == b.size && a.identity == b.identity && a.seconds == b.seconds;
}

static bool needs_loading(gw_watcher *watcher, double now)
{
    bool differs = false;
    bool is_being_saved = false;
    for (int i = 0; i < watcher->list->files.count; i++) {
        watched_file *file = &watcher->list->files.items[i];
        gw_file_version version = gw_system_file_version(file->path);
        watcher->changed_at = same_version(version, file->seen) ? watcher->changed_at : now;
        file->seen = version;
        differs |= !same_version(version, file->loaded);
        is_being_saved |= version.size <= 0 && version.size != file->loaded.size;
        if (file->is_fresh && now - watcher->loaded_at > COARSEST_TICK) {
            file->is_fresh = false;
            differs |= hash_of_file(file->path) != file->hash;
        }
    }
    return differs && (!is_being_saved || now - watcher->changed_at >= SETTLING_SECONDS);
}

gw_watch_event gw_poll_watcher(gw_watcher *watcher, gw_error *error)
{
    gw_free(watcher->old_level);
    watcher->old_level = NULL;
    double now = gw_system_seconds();
    bool is_first = !watcher->list;
    if (is_first || watcher->must_retry || needs_loading(watcher, now)) {
        watcher->must_retry = false;
        watcher->loaded_at = now;
        if (!gw_run(&watcher->host, error, load, watcher)) {
            return GW_WATCH_FAILED;
        }
        if (!watcher->owes_error) {
            return GW_WATCH_LOADED;
        }
        watcher->must_retry =
            watcher->error.status == GW_OUT_OF_MEMORY || watcher->error.status == GW_CANCELLED;
    }
    if (!watcher->owes_error || (!is_first && now - watcher->changed_at < SETTLING_SECONDS)) {
        return GW_WATCH_NOTHING;
    }
    watcher->owes_error = false;
    if (error) {
        *error = watcher->error;
    }
    return GW_WATCH_FAILED;
}

const gw_level *gw_watched_level(const gw_watcher *watcher)
{
    return watcher->level;
}

static void release(void *resource)
{
    gw_watcher *watcher = resource;
    gw_free(watcher->level);
    gw_free(watcher->old_level);
    gw_free(watcher->list);
}

typedef struct watch_call {
    const char *path;
    gw_load_options options;
    gw_watcher *result;
} watch_call;

static void make_watcher(gw_arena *arena, void *context)
{
    watch_call *call = context;
    if (!call->path) {
        gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE, "the path is NULL; give one");
    }
    gw_watcher *watcher = gw_alloc_result(arena, sizeof *watcher);
    watcher->path = gw_copy_text(arena, call->path);
    watcher->options = call->options;
    watcher->options.size = sizeof watcher->options;
    watcher->host = gw_lasting_host(arena);
    gw_arena_defer(arena, release, watcher);
    call->result = gw_publish_result(watcher);
}

gw_watcher *gw_watch_level(const char *path, const gw_load_options *options, gw_error *error)
{
    watch_call call = {path, gw_default_load_options(), NULL};
    if (gw_take_options(&call.options, options, error)) {
        gw_run(call.options.host, error, make_watcher, &call);
    }
    return call.result;
}
