// Derives the table of marching cubes (Lorensen and Cline, 1987) by walking round a cell's faces.
//
// On each face, the surface cuts off every run of solid corners by itself. That rule looks only at
// the face, so the two cells that share one always agree, in the ambiguous cases too. The cuts join
// into loops, and each loop becomes a fan.
#include "volume/cases.h"

enum {
    EDGE_CODES = 32,
    LONGEST_LOOP = 12,
};

static int edge_between(int a, int b)
{
    return (a & b) * 4 + ((a ^ b) >> 1);
}

static void cut_face(int solid, int axis, int side, int next[EDGE_CODES])
{
    // The corners, anticlockwise seen from outside.
    int u = 1 << (axis + 2 - side) % 3;
    int v = 1 << (axis + 1 + side) % 3;
    int base = side << axis;
    const int corners[] = {base, base | u, base | u | v, base | v};
    for (int first = 0; first < 4; first++) {
        int before = corners[gw_before(first, 4)];
        if (solid >> corners[first] & 1 && !(solid >> before & 1)) {
            int last = first;
            while (solid >> corners[gw_after(last, 4)] & 1) {
                last = gw_after(last, 4);
            }
            next[edge_between(before, corners[first])] =
                edge_between(corners[last], corners[gw_after(last, 4)]);
        }
    }
}

static bool share_a_face(int a, int b)
{
    int along = 1 << gw_edge_axis(a) | 1 << gw_edge_axis(b);
    return (along | (gw_edge_corner(a) ^ gw_edge_corner(b))) != 7;
}

// A diagonal that lay in a face could be the neighbour's as well, and have four triangles.
static int fan_root(const int *loop, int count)
{
    for (int root = 0; root < count; root++) {
        int step = 2;
        while (step < count - 1 && !share_a_face(loop[root], loop[(root + step) % count])) {
            step++;
        }
        if (step >= count - 1) {
            return root;
        }
    }
    return 0;
}

static gw_cube_case derive_case(int solid)
{
    int next[EDGE_CODES];
    memset(next, GW_NONE, sizeof next);
    for (int face = 0; face < 6; face++) {
        cut_face(solid, face / 2, face % 2, next);
    }
    gw_cube_case result = {0};
    for (int start = 0; start < EDGE_CODES; start++) {
        int loop[LONGEST_LOOP];
        int count = 0;
        for (int edge = start; next[edge] != GW_NONE; count++) {
            loop[count] = edge;
            result.crossed |= UINT32_C(1) << edge;
            edge = next[edge];
            next[loop[count]] = GW_NONE;
        }
        int root = fan_root(loop, count);
        for (int step = 2; step < count; step++) {
            uint8_t *edges = result.edges + 3 * result.triangle_count++;
            edges[0] = (uint8_t)loop[root];
            edges[1] = (uint8_t)loop[(root + step - 1) % count];
            edges[2] = (uint8_t)loop[(root + step) % count];
        }
    }
    return result;
}

void gw_derive_cube_cases(gw_cube_case cases[256])
{
    for (int solid = 0; solid < 256; solid++) {
        cases[solid] = derive_case(solid);
    }
}
