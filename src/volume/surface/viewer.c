// Chooses each chunk's level of detail by its distance from an eye.
#include "volume/volume.h"

#define HYSTERESIS 1.125

static double gap_between(float at, float low, float high)
{
    return gw_most(0, gw_most((double)low - at, (double)at - high));
}

static int lod_at(double squared_gap, double distance)
{
    int lod = 0;
    while (lod < GW_COARSEST_LOD && squared_gap > distance * distance * (1 << 2 * lod)) {
        lod++;
    }
    return lod;
}

void gw_set_volume_viewer(gw_volume *volume, gw_vec3 eye, float distance)
{
    if (isnan(eye.x) || isnan(eye.y) || isnan(eye.z) || isnan(distance)) {
        return;
    }
    double near = gw_most(distance, 0);
    for (int id = 0; id < gw_volume_chunk_count(volume); id++) {
        const gw_volume_chunk *chunk = gw_get_volume_chunk(volume, id);
        gw_box box = chunk->bounds;
        gw_xyz gap = {gap_between(eye.x, box.min.x, box.max.x),
                      gap_between(eye.y, box.min.y, box.max.y),
                      gap_between(eye.z, box.min.z, box.max.z)};
        int coarsest = lod_at(gw_dot3(gap, gap), near);
        int finest = lod_at(gw_dot3(gap, gap), near * HYSTERESIS);
        if (chunk->lod < finest || chunk->lod > coarsest) {
            gw_set_volume_chunk_lod(volume, id, chunk->lod < finest ? finest : coarsest);
        }
    }
}
