// Finds the points near a segment, however unevenly the points are spread.
#pragma once

#include "geometry/grid.h"

// The points stand in columns of equal count, and each column is in order of y.
typedef struct gw_point_index {
    gw_point *points;
    int count;
    int column_size;
    int32_t *column_low, *column_high; // the least and greatest x in each
} gw_point_index;

gw_point_index gw_index_points(gw_arena *arena, const gw_point *points, int count);

// Sets `found` to all the points within `reach` of the segment, and some that are a little further.
// The segment's own ends are left out.
void gw_find_points_near(gw_arena *arena, gw_point_array *found, const gw_point_index *index,
                         gw_point a, gw_point b, double reach);
