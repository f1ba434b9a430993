// A static spatial index, packed as in a sort-tile-recursive R-tree: about sqrt(n) columns, each
// sorted by y. A query does a binary search in each column that the segment passes.
#include "geometry/point_index.h"

#include "base/sort.h"
#include "math/vector.h"

static uint64_t key_of(int32_t coordinate)
{
    return (uint64_t)(coordinate + GW_GRID_LIMIT);
}

gw_point_index gw_index_points(gw_arena *arena, const gw_point *points, int count)
{
    gw_point_index index = {.count = count, .column_size = 2 * (int)sqrt(count) + 16};
    index.points = GW_ALLOC(arena, gw_point, count);
    index.column_low = GW_ALLOC(arena, int32_t, count / index.column_size + 1);
    index.column_high = GW_ALLOC(arena, int32_t, count / index.column_size + 1);
    gw_arena *scratch = gw_arena_open(arena);
    gw_keyed *order = GW_ALLOC(scratch, gw_keyed, count);
    for (int i = 0; i < count; i++) {
        order[i] = (gw_keyed){key_of(points[i].x), i};
    }
    gw_sort_keyed(scratch, order, count);
    for (int first = 0, column = 0; first < count; first += index.column_size, column++) {
        int end = gw_min(first + index.column_size, count);
        index.column_low[column] = points[order[first].index].x;
        index.column_high[column] = points[order[end - 1].index].x;
        for (int i = first; i < end; i++) {
            order[i].key = key_of(points[order[i].index].y);
        }
        gw_sort_keyed(scratch, order + first, end - first);
        for (int i = first; i < end; i++) {
            index.points[i] = points[order[i].index];
        }
    }
    gw_arena_close(scratch);
    return index;
}

static int first_column_reaching(const gw_point_index *index, int column_count, double x)
{
    int low = 0;
    for (int high = column_count; low < high;) {
        int middle = (low + high) / 2;
        if (index->column_high[middle] < x) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static int first_point_reaching(const gw_point *points, int low, int high, double y)
{
    while (low < high) {
        int middle = (low + high) / 2;
        if (points[middle].y < y) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

void gw_find_points_near(gw_arena *arena, gw_point_array *found, const gw_point_index *index,
                         gw_point a, gw_point b, double reach)
{
    found->count = 0;
    reach += 1; // for rounding
    gw_point left = a.x < b.x ? a : b;
    gw_point right = a.x < b.x ? b : a;
    double run = right.x - left.x;
    double rise = right.y - left.y;
    double widest = reach * sqrt(run * run + rise * rise);
    int column_count = (index->count + index->column_size - 1) / index->column_size;
    for (int column = first_column_reaching(index, column_count, left.x - reach);
         column < column_count && index->column_low[column] <= right.x + reach; column++) {
        double enter = run > 0 ? (index->column_low[column] - reach - left.x) / run : 0;
        double leave = run > 0 ? (index->column_high[column] + reach - left.x) / run : 1;
        double y_enter = left.y + rise * gw_clamp(enter, 0, 1);
        double y_leave = left.y + rise * gw_clamp(leave, 0, 1);
        int first = column * index->column_size;
        int end = gw_min(first + index->column_size, index->count);
        for (int i = first_point_reaching(index->points, first, end,
                                          gw_least(y_enter, y_leave) - reach);
             i < end && index->points[i].y <= gw_most(y_enter, y_leave) + reach; i++) {
            gw_point p = index->points[i];
            if (p.x >= left.x - reach && p.x <= right.x + reach &&
                fabs((double)gw_orient(a, b, p)) <= widest && !gw_same_point(p, a) &&
                !gw_same_point(p, b)) {
                GW_PUSH(arena, *found, p);
            }
        }
    }
}
