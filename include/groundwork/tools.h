// What a build tool or an editor needs around its calls. The groundwork command uses these too.
#ifndef GROUNDWORK_TOOLS_H
#define GROUNDWORK_TOOLS_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

// Calls `task(data, i)` once for each i below `count`, as the library runs its own tasks: with the
// host's runner, or else on as many threads as the host allows. `host` may be NULL.
GW_API void gw_run_in_parallel(const gw_host *host, int count, void (*task)(void *data, int index),
                               void *data);

// Whether a file could now be saved at the path, so that a tool can check all its outputs before it
// writes the first. The error is GW_BAD_ARGUMENT if the path leads to one of `protected_files`,
// which need not exist yet, and GW_FILE_ERROR if something else is in the way.
GW_API bool gw_check_destination(const char *path, const char *const *protected_files, int count,
                                 gw_error *error);

// The word that `typed` is most likely a typo of, or else the first that it is the start of. NULL
// if none is close.
GW_API const char *gw_suggest_word(const char *typed, const char *const *words, int count);

#ifdef __cplusplus
}
#endif

#endif
