// Clips polylines to what an overlay paints. The lines join its arrangement as rings that paint
// nothing. Each fragment of a line is then an edge with a known material on either side, and is
// kept if either side is solid.
#include "geometry/overlay/overlay.h"

#include "base/sort.h"
#include "geometry/overlay/paint.h"
#include "geometry/overlay/snap_round.h"

// A fragment of a line, in the line's direction.
typedef struct fragment {
    int segment;
    gw_point from, to;
    bool kept;
} fragment;

typedef struct fragment_list {
    fragment *items;
    int count;
} fragment_list;

typedef GW_ARRAY(gw_polyline) polyline_array;

// All the lines' fragments, in the order in which they are drawn.
static fragment_list find_fragments(gw_arena *arena, const gw_overlay_input *overlay,
                                    gw_point_array points, gw_span_array rings)
{
    gw_arrangement graph = gw_arrange(arena, points, rings);
    const gw_sides *sides = gw_paint_edges(arena, &graph, overlay);
    int use_count = graph.edges[graph.edge_count].first_use;
    fragment *found = GW_ALLOC(arena, fragment, use_count);
    gw_keyed *order = GW_ALLOC(arena, gw_keyed, use_count);
    int count = 0;
    for (int e = 0; e < graph.edge_count; e++) {
        gw_point ends[2] = {graph.vertices[graph.edges[e].from], graph.vertices[graph.edges[e].to]};
        bool kept = sides[e].below != GW_EMPTY || sides[e].above != GW_EMPTY;
        for (int u = graph.edges[e].first_use; u < graph.edges[e + 1].first_use; u++) {
            gw_edge_use use = graph.uses[u];
            if (use.segment >= overlay->points.count) {
                fragment s = {use.segment, ends[use.winding < 0], ends[use.winding > 0], kept};
                order[count] =
                    (gw_keyed){gw_key_along(s.segment, points.items[s.segment], s.from), count};
                found[count++] = s;
            }
        }
    }
    gw_sort_keyed(arena, order, count);
    fragment_list list = {GW_ALLOC(arena, fragment, count), count};
    for (int i = 0; i < count; i++) {
        list.items[i] = found[order[i].index];
    }
    return list;
}

// Appends the runs of kept fragments of one line. Where it is not cut, a segment stays whole.
static void add_kept_parts(gw_arena *arena, polyline_array *parts, fragment_list line, bool closed,
                           gw_grid grid)
{
    int first_lost = 0;
    while (first_lost < line.count && line.items[first_lost].kept) {
        first_lost++;
    }
    bool is_loop = closed && first_lost == line.count;
    int at = closed && !is_loop ? first_lost : 0;
    gw_vec2_array points = {0};
    for (int i = 0; i < line.count; i++, at = gw_after(at, line.count)) {
        const fragment *here = &line.items[at];
        const fragment *next = &line.items[gw_after(at, line.count)];
        if (!here->kept) {
            continue;
        }
        if (points.count == 0) {
            GW_PUSH(arena, points, gw_unsnap(grid, here->from));
        }
        bool is_end = i + 1 == line.count || !next->kept;
        if (is_end || next->segment != here->segment) {
            GW_PUSH(arena, points, gw_unsnap(grid, here->to));
        }
        if (is_end) {
            GW_PUSH(arena, *parts, (gw_polyline){points.items, points.count - is_loop, is_loop});
            points = (gw_vec2_array){0};
        }
    }
}

gw_polylines gw_clip_lines(gw_arena *arena, const gw_overlay_input *overlay, gw_polylines lines)
{
    gw_arena *scratch = gw_arena_open(arena);
    gw_point_array points = {0};
    gw_span_array rings = {0};
    for (int i = 0; i < overlay->points.count; i++) {
        GW_PUSH(scratch, points, overlay->points.items[i]);
    }
    for (int r = 0; r < overlay->rings.count; r++) {
        GW_PUSH(scratch, rings, overlay->rings.items[r]);
    }
    for (int l = 0; l < lines.count; l++) {
        GW_PUSH(scratch, rings, (gw_span){points.count, lines.items[l].count});
        for (int i = 0; i < lines.items[l].count; i++) {
            GW_PUSH(scratch, points, gw_snap(overlay->grid, lines.items[l].points[i]));
        }
    }
    fragment_list all = {0};
    if (points.count > 0) {
        all = find_fragments(scratch, overlay, points, rings);
    }

    polyline_array parts = {0};
    for (int l = 0, next = 0, first_point = overlay->points.count; l < lines.count; l++) {
        // The segment that closes the ring is no part of an open line.
        bool closed = lines.items[l].closed;
        int end = first_point + lines.items[l].count;
        fragment_list line = {all.items + next, 0};
        for (; next < all.count && all.items[next].segment < end; next++) {
            line.count += closed || all.items[next].segment < end - 1;
        }
        add_kept_parts(arena, &parts, line, closed, overlay->grid);
        first_point = end;
    }
    gw_arena_close(scratch);
    return (gw_polylines){parts.items, parts.count};
}
