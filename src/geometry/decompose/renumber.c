// Reorders triangles for the cache. A sweep leaves neighbouring triangles far apart in memory, and
// every later stage walks from a triangle to its neighbours. So they are renumbered in the order of
// one depth-first walk.
#include "geometry/decompose/triangulate.h"

void gw_renumber_triangles(gw_arena *arena, gw_triangulation *mesh)
{
    gw_arena *scratch = gw_arena_open(arena);
    int count = mesh->triangle_count;
    const int *origin = GW_COPY(scratch, int, mesh->origin, 3 * count);
    const int *twin = GW_COPY(scratch, int, mesh->twin, 3 * count);
    int *numbers = gw_filled_ints(scratch, count, GW_NONE);
    int *waiting = GW_ALLOC(scratch, int, count);
    for (int root = 0, next = 0; next < count; root++) {
        int waiting_count = numbers[root] == GW_NONE;
        waiting[0] = root;
        while (waiting_count > 0) {
            int t = waiting[--waiting_count];
            numbers[t] = next++;
            for (int h = 3 * t; h < 3 * t + 3; h++) {
                if (twin[h] >= 0 && numbers[twin[h] / 3] == GW_NONE) {
                    numbers[twin[h] / 3] = 0;
                    waiting[waiting_count++] = twin[h] / 3;
                }
            }
        }
    }
    for (int h = 0; h < 3 * count; h++) {
        int moved = 3 * numbers[h / 3] + h % 3;
        mesh->origin[moved] = origin[h];
        mesh->twin[moved] = twin[h] < 0 ? twin[h] : 3 * numbers[twin[h] / 3] + twin[h] % 3;
    }
    gw_arena_close(scratch);
}
