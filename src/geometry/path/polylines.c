// Gathers polylines a point at a time, all in one array.
#include "geometry/path/polylines.h"

#include "base/limits.h"
#include "geometry/path/spacing.h"

void gw_extend_polyline(gw_polyline_builder *builder, gw_vec2 point)
{
    int count = builder->points.count;
    if (count > builder->first && gw_same_vec2(builder->points.items[count - 1], point)) {
        return;
    }
    if (count >= gw_limits_of(builder->arena)->vertices) {
        gw_check_vertex_count(builder->arena, count + 1);
    }
    GW_PUSH(builder->arena, builder->points, point);
}

void gw_end_polyline(gw_polyline_builder *builder, bool closed)
{
    const gw_vec2 *points = builder->points.items + builder->first;
    int count = builder->points.count - builder->first;
    if (closed && count > 1 && gw_same_vec2(points[0], points[count - 1])) {
        count--;
    }
    GW_PUSH(builder->arena, builder->lines, (gw_polyline){NULL, count, closed});
    builder->first += count;
    builder->points.count = builder->first;
}

gw_polylines gw_copy_polylines(gw_arena *arena, const gw_polyline_builder *builder)
{
    const gw_vec2 *points = GW_COPY(arena, gw_vec2, builder->points.items, builder->first);
    gw_polyline *lines = GW_COPY(arena, gw_polyline, builder->lines.items, builder->lines.count);
    for (int i = 0; i < builder->lines.count; i++) {
        lines[i].points = points;
        points += lines[i].count;
    }
    return (gw_polylines){lines, builder->lines.count};
}
