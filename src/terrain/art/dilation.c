// A rectangle covers each edge. Points that lie close together are skipped, since all their
// rectangles would cross.
#include "terrain/art/dilation.h"

void gw_add_dilated_line(gw_overlay_input *overlay, gw_polyline line, double margin,
                         gw_bounds reach)
{
    gw_vec2 from = line.points[0];
    int last = line.count - !line.closed;
    for (int i = 1; i <= last; i++) {
        gw_vec2 to = line.points[i % line.count];
        if (i == last || gw_distance(from, to) >= margin / 2) {
            gw_vec2 ahead = gw_mul(gw_normalize(gw_sub(to, from)), margin);
            gw_vec2 side = gw_perp(ahead);
            gw_vec2 start = gw_sub(from, ahead);
            gw_vec2 end = gw_add(to, ahead);
            gw_vec2 corners[] = {gw_sub(start, side), gw_sub(end, side), gw_add(end, side),
                                 gw_add(start, side)};
            if (gw_bounds_overlap(reach, gw_bounds_of_points(corners, 4))) {
                gw_overlay_add_ring(overlay, corners, 4);
            }
            from = to;
        }
    }
}
