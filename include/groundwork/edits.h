// An edit log: the damage done to a terrain or a volume, as a line of JSON for each edit.
//
// The same source and the same log give the same result on every machine, so the players of a
// networked game need share nothing else.
#ifndef GROUNDWORK_EDITS_H
#define GROUNDWORK_EDITS_H

#include "level.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum gw_edit_op {
    GW_EDIT_CARVE,
    GW_EDIT_FILL,
    GW_EDIT_PAINT, // volumes only
    GW_EDIT_TAKE,  // gw_take_ground, or gw_take_island
    // Terrains only: a carve with "bodies": true. It is gw_blast, but loose ground stays until it
    // is taken.
    GW_EDIT_CARVE_BODIES,
    // Volumes only: gw_stamp_volume. The first point is the position. The second is the rotation's
    // x, y and z, and `radius` is its w, which may be negative. `material` holds the voxels.
    GW_EDIT_STAMP,
} gw_edit_op;

// It will not grow, so a game may fill one in itself, from a packet for instance.
typedef struct gw_edit {
    gw_edit_op op;
    int dimensions;            // 2 for a terrain, and 3 for a volume
    const double *coordinates; // `dimensions` of them for each point
    int point_count;           // 1 for a circle or a sphere, 2 for a capsule, more for a polygon
    double radius;
    const char *material; // its name, or empty
    const char *file;     // with the line, for messages
    int line;
} gw_edit;

typedef struct gw_edit_log {
    const gw_edit *const *edits;
    int count;
    const gw_problem *const *warnings;
    int warning_count;
} gw_edit_log;

// Reads a log from memory. `name` is what messages call it. `name` and `host` may be NULL. Returns
// a log to be freed with gw_free, or NULL and an error that has the line.
GW_API gw_edit_log *gw_read_edit_log(gw_bytes text, const char *name, const gw_host *host,
                                     gw_error *error);

// The reverse: a line for each edit, which reads back exactly. Logs may be joined end to end. A
// zero byte follows the text. Free it with gw_free.
GW_API gw_bytes *gw_write_edit_log(const gw_edit *edits, int count, const gw_host *host,
                                   gw_error *error);

#ifdef __cplusplus
}
#endif

#endif
