// Ambient occlusion from pairs of opposite samples, as in volumetric obscurance (Loos and Sloan,
// 2010). At a flat surface of any slope, one of a pair is as far in the solid as the other is out
// of it, so their densities add up to one full voxel's. What they have over that is occlusion.
#include "volume/surface/stages.h"

// Seven pairs about three voxels away, and ten about six, but none beyond GW_OCCLUSION_REACH along
// any axis.
static const int offsets[] = {
    GW_WIDE_OFFSET(3, 0, 0),  GW_WIDE_OFFSET(0, 3, 0),  GW_WIDE_OFFSET(0, 0, 3),
    GW_WIDE_OFFSET(2, 2, 2),  GW_WIDE_OFFSET(-2, 2, 2), GW_WIDE_OFFSET(2, -2, 2),
    GW_WIDE_OFFSET(2, 2, -2), GW_WIDE_OFFSET(4, 4, 4),  GW_WIDE_OFFSET(-4, 4, 4),
    GW_WIDE_OFFSET(4, -4, 4), GW_WIDE_OFFSET(4, 4, -4), GW_WIDE_OFFSET(4, 4, 0),
    GW_WIDE_OFFSET(4, -4, 0), GW_WIDE_OFFSET(4, 0, 4),  GW_WIDE_OFFSET(4, 0, -4),
    GW_WIDE_OFFSET(0, 4, 4),  GW_WIDE_OFFSET(0, 4, -4),
};

uint8_t gw_ambient_occlusion(const uint8_t *low, int axis, float share)
{
    const int whole = 256;
    const uint8_t *high = low + gw_wide_stride(axis);
    int part = (int)(share * (float)whole);
    int sum = 0;
    for (int i = 0; i < GW_COUNT_OF(offsets); i++) {
        int at_low = low[offsets[i]] + low[-offsets[i]];
        int at_high = high[offsets[i]] + high[-offsets[i]];
        sum += gw_max(0, (at_low - GW_FULL_DENSITY) * whole + (at_high - at_low) * part);
    }
    return (uint8_t)(sum / (whole * GW_COUNT_OF(offsets)));
}
