#include <groundwork/tools.h>

#include "base/file.h"
#include "base/system.h"
#include "base/text.h"

enum {
    SHORTEST_PREFIX = 3
};

void gw_run_in_parallel(const gw_host *host, int count, void (*task)(void *data, int index),
                        void *data)
{
    int threads = host ? host->threads : 0;
    if (host && host->runner.run && threads != 1 && count > 1) {
        host->runner.run(host->runner.context, count, task, data);
    } else {
        gw_system_run_tasks(threads > 0 ? threads : gw_system_core_count(), count, task, data);
    }
}

typedef struct destination {
    const char *path;
    const char *const *protected_files;
    int count;
} destination;

static bool lead_to_one_file(gw_arena *arena, const char *a, const char *b)
{
    return gw_system_same_file(a, b) ||
           (gw_same_text(gw_file_name(a), gw_file_name(b)) &&
            gw_system_same_file(gw_path_beside(arena, a, "."), gw_path_beside(arena, b, ".")));
}

static void check_destination(gw_arena *arena, void *context)
{
    const destination *asked = context;
    if (!asked->path) {
        gw_fail(arena, GW_FILE_ERROR, GW_NOWHERE, "the path is NULL; give one");
    }
    for (int i = 0; i < asked->count; i++) {
        if (lead_to_one_file(arena, asked->path, asked->protected_files[i])) {
            gw_fail(arena, GW_BAD_ARGUMENT, (gw_place){.file = asked->path},
                    "writing it would replace '%s'; choose another name",
                    asked->protected_files[i]);
        }
    }
    gw_check_writable(arena, asked->path);
}

bool gw_check_destination(const char *path, const char *const *protected_files, int count,
                          gw_error *error)
{
    return gw_run(NULL, error, check_destination, &(destination){path, protected_files, count});
}

const char *gw_suggest_word(const char *typed, const char *const *words, int count)
{
    if (!typed) {
        return NULL;
    }
    int nearest = gw_nearest_word(typed, words, count);
    for (int i = 0; i < count && nearest == GW_NONE && strlen(typed) >= SHORTEST_PREFIX; i++) {
        nearest = gw_starts_with(words[i], typed) ? i : GW_NONE;
    }
    return nearest == GW_NONE ? NULL : words[nearest];
}
