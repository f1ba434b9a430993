// Finds the junctions, where three or more edges meet, and cuts every ring there. The second ring
// to pass along a border refers to it in reverse.
#include "geometry/borders.h"

#include "base/sort.h"

// Where a ring's point leads, and what is known of the edge that leaves it.
typedef struct ring_point {
    int previous, next;
    bool is_junction;
    int border; // the one that this edge belongs to, or GW_NONE
} ring_point;

// A point is no junction if it is in one ring, or in two that pass it along the same edges.
static void find_junctions(gw_arena *arena, const gw_area *area, const int *twins,
                           ring_point *links)
{
    int count = area->points.count;
    gw_arena *scratch = gw_arena_open(arena);
    gw_keyed *order = GW_ALLOC(scratch, gw_keyed, count);
    for (int p = 0; p < count; p++) {
        order[p] = (gw_keyed){gw_sweep_key(area->points.items[p]), p};
    }
    gw_sort_keyed(scratch, order, count);
    for (int first = 0, end = 1; first < count; first = end++) {
        while (end < count && order[end].key == order[first].key) {
            end++;
        }
        int p = order[first].index;
        int q = order[end - 1].index;
        bool is_seam =
            end - first == 2 && twins[links[p].previous] == q && twins[links[q].previous] == p;
        for (int i = first; i < end; i++) {
            links[order[i].index].is_junction = end - first > 1 && !is_seam;
        }
    }
    gw_arena_close(scratch);
}

static ring_point *link_points(gw_arena *arena, const gw_area *area, const int *twins)
{
    ring_point *links = GW_ALLOC(arena, ring_point, area->points.count);
    for (int r = 0; r < area->rings.count; r++) {
        gw_span ring = area->rings.items[r];
        for (int i = 0, p = ring.first; i < ring.count; i++, p++) {
            links[p] = (ring_point){ring.first + gw_before(i, ring.count),
                                    ring.first + gw_after(i, ring.count), false, GW_NONE};
        }
    }
    find_junctions(arena, area, twins, links);
    return links;
}

gw_borders gw_find_borders(gw_arena *arena, const gw_area *area)
{
    gw_arena *scratch = gw_arena_open(arena);
    const int *twins = gw_twin_edges(scratch, area);
    ring_point *links = link_points(scratch, area, twins);
    gw_borders borders = {.faces = area->faces};
    GW_RESERVE(arena, borders.points, area->points.count + area->rings.count);
    for (int r = 0; r < area->rings.count; r++) {
        gw_span ring = area->rings.items[r];
        int start = ring.first;
        for (int p = ring.first + ring.count - 1; p >= ring.first; p--) {
            start = links[p].is_junction ? p : start;
        }
        int first_use = borders.uses.count;
        int p = start;
        do {
            int shared = twins[p] == GW_NONE ? GW_NONE : links[twins[p]].border;
            bool is_new = shared == GW_NONE;
            gw_border_use use = {is_new ? borders.lines.count : shared, !is_new,
                                 area->across.items[p]};
            GW_PUSH(arena, borders.uses, use);
            int first_point = borders.points.count;
            do {
                if (is_new) {
                    GW_PUSH(arena, borders.points, area->points.items[p]);
                }
                links[p].border = use.border;
                p = links[p].next;
            } while (p != start && !links[p].is_junction);
            if (is_new) {
                GW_PUSH(arena, borders.points, area->points.items[p]);
                GW_PUSH(arena, borders.lines,
                        (gw_span){first_point, borders.points.count - first_point});
                GW_PUSH(arena, borders.is_loop, !links[p].is_junction);
            }
        } while (p != start);
        GW_PUSH(arena, borders.rings, (gw_span){first_use, borders.uses.count - first_use});
    }
    gw_arena_close(scratch);
    return borders;
}

// Appends all but the border's last point, less those that neither turn nor are junctions.
static void follow(gw_arena *arena, gw_area *area, const gw_borders *borders, gw_border_use use)
{
    gw_span line = borders->lines.items[use.border];
    int step = use.reversed ? -1 : 1;
    const gw_point *p = borders->points.items + line.first + (use.reversed ? line.count - 1 : 0);
    gw_point before = p[step * (line.count - 2)];
    for (int i = 0; i < line.count - 1; i++, before = *p, p += step) {
        bool is_junction = i == 0 && !borders->is_loop.items[use.border];
        if (is_junction || gw_orient(before, *p, p[step]) != 0) {
            GW_PUSH(arena, area->points, *p);
            GW_PUSH(arena, area->across, use.across);
        }
    }
}

gw_area gw_area_along_borders(gw_arena *arena, const gw_borders *borders)
{
    gw_area changed = {0};
    for (int r = 0; r < borders->rings.count; r++) {
        int first = changed.points.count;
        gw_span uses = borders->rings.items[r];
        for (int u = uses.first; u < uses.first + uses.count; u++) {
            follow(arena, &changed, borders, borders->uses.items[u]);
        }
        GW_PUSH(arena, changed.rings, (gw_span){first, changed.points.count - first});
    }
    for (int f = 0; f < borders->faces.count; f++) {
        GW_PUSH(arena, changed.faces, borders->faces.items[f]);
    }
    return changed;
}
