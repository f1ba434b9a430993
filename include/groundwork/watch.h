// Loads a level again whenever its designer saves it.
#ifndef GROUNDWORK_WATCH_H
#define GROUNDWORK_WATCH_H

#include "load.h"

#ifdef __cplusplus
extern "C" {
#endif

// Follows every file on disk that a level read or looked for: tilesets, templates, materials, the
// edit log, textures, pictures and models.
typedef struct gw_watcher gw_watcher;

// `options` may be NULL. They are copied, but all that they point to must outlive the watcher.
// Nothing is loaded until the first poll. Free the watcher, and its levels with it, with gw_free.
GW_API gw_watcher *gw_watch_level(const char *path, const gw_load_options *options,
                                  gw_error *error);

typedef enum gw_watch_event {
    GW_WATCH_NOTHING,
    GW_WATCH_LOADED, // there is a new level. The one before it lasts until the next poll
    GW_WATCH_FAILED, // the files are broken, and the error says how. The last good level stays
} gw_watch_event;

// Call it once a frame. It costs a look at each file's date, and a load when one has changed. A
// good save is loaded at once. A bad one may be only half written, so it is reported once the files
// have lain still for a quarter of a second; but the first poll always loads or fails.
GW_API gw_watch_event gw_poll_watcher(gw_watcher *watcher, gw_error *error);

// The last good level, or NULL if there has been none.
GW_API const gw_level *gw_watched_level(const gw_watcher *watcher);

#ifdef __cplusplus
}
#endif

#endif
