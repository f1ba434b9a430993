// The islands that blasts cut from a volume. They fall, and are stamped back where they land.
#pragma once

#include "volume_view.h"

#ifdef __cplusplus
extern "C" {
#endif

// Zeroed, it has none.
typedef struct debris {
    struct fragment *fragments;
    int count;
    int blasts;
} debris;

void clear_debris(debris *loose);

// Takes the islands that a blast at that point has reported. Call it for every blast.
void free_islands(debris *loose, gw_volume *volume, volume_view *view,
                  const gw_volume_report *report, gw_vec3 blast);

// Follows the volume back to just before the last blast.
void rewind_debris(debris *loose);

// Moves them on by so many steps, and shows them in the view.
void run_debris(debris *loose, const gw_level *level, gw_volume *volume, volume_view *view,
                int steps);

#ifdef __cplusplus
}
#endif
