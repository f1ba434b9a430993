// Rollback and joining late, for terrains and volumes: snapshots, checksums and deltas.
//
// A snapshot shares all that has not changed with its terrain and with the other snapshots, so it
// costs what has changed since the last. Taking or restoring one needs the terrain alone, as an
// edit does. Once there is one, so does freeing a snapshot or a report.
#ifndef GROUNDWORK_ROLLBACK_H
#define GROUNDWORK_ROLLBACK_H

#include "terrain.h"
#include "volume.h"

#ifdef __cplusplus
extern "C" {
#endif

// The ground, the art, and the shapes of the bodies and their joints, at one moment. Poses are the
// engine's to keep, and materials that have been added stay.
typedef struct gw_terrain_snapshot gw_terrain_snapshot;

// Returns a snapshot to be freed with gw_free, before or after the terrain; or NULL and an error.
GW_API gw_terrain_snapshot *gw_snapshot_terrain(gw_terrain *terrain, gw_error *error);

// Puts the terrain back as it was in one of its own snapshots, or forward again. This is an edit
// like any other, with its report. Chunks keep their ids, and every snapshot stays usable.
GW_API gw_edit_report *gw_restore_terrain(gw_terrain *terrain, const gw_terrain_snapshot *snapshot,
                                          gw_error *error);

// Equal for two terrains whose ground, bodies and joints agree, on any machine and whatever was
// rolled back on the way. They must have the same level and options, but for art, which does not
// count. Edits keep it up to date, so it costs nothing to ask.
GW_API uint64_t gw_terrain_checksum(const gw_terrain *terrain);

// What differs between two of the terrain's snapshots, as bytes to send or store. Free them with
// gw_free.
GW_API gw_bytes *gw_write_terrain_delta(const gw_terrain *terrain, const gw_terrain_snapshot *from,
                                        const gw_terrain_snapshot *to, gw_error *error);

// Takes a terrain whose checksum is that of a delta's first state to its second. This is an edit,
// with its report. A delta that is damaged, or starts from another state, is refused. It holds no
// art: the terrain cuts its own to fit.
GW_API gw_edit_report *gw_apply_terrain_delta(gw_terrain *terrain, gw_bytes delta, gw_error *error);

// The same for a volume's voxels and its fallen entities. Its checksum is gw_volume_checksum. After
// a restore or a delta, the next remesh lists what to upload.
typedef struct gw_volume_snapshot gw_volume_snapshot;

GW_API gw_volume_snapshot *gw_snapshot_volume(gw_volume *volume, gw_error *error);
GW_API gw_volume_report *gw_restore_volume(gw_volume *volume, const gw_volume_snapshot *snapshot,
                                           gw_error *error);
GW_API gw_bytes *gw_write_volume_delta(const gw_volume *volume, const gw_volume_snapshot *from,
                                       const gw_volume_snapshot *to, gw_error *error);
GW_API gw_volume_report *gw_apply_volume_delta(gw_volume *volume, gw_bytes delta, gw_error *error);

#ifdef __cplusplus
}
#endif

#endif
