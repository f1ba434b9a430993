// Cells that join a coarse chunk to finer ones. They do the job of Transvoxel's transition cells
// (Lengyel, 2010), but need no table, and so take any difference of level, on faces and on edges.
//
// A face is divided into squares as finely as the finer of its two chunks, and the side of a square
// as finely as the finest of the four round it. So both cells at a face see the same polygons of
// samples. In each, the surface cuts off every run of solid samples, which is the rule of cases.c.
// The cuts join into loops, and each loop becomes a fan. The finer chunk never has to change.
#include "volume/surface/stages.h"

#include <assert.h>

int gw_finest_lod_at(const gw_patch *patch, const gw_patch_cell *samples)
{
    int first[3];
    int last[3];
    for (int axis = 0; axis < 3; axis++) {
        first[axis] = samples->low[axis] > patch->own.low[axis];
        last[axis] = 1 + (samples->high[axis] == patch->own.high[axis]);
    }
    int finest = GW_COARSEST_LOD;
    for (int z = first[2]; z <= last[2]; z++) {
        for (int y = first[1]; y <= last[1]; y++) {
            for (int x = first[0]; x <= last[0]; x++) {
                finest = gw_min(finest, patch->lods[z][y][x]);
            }
        }
    }
    return finest;
}

// The finest level among the chunks that have the whole of a face or an edge, and not just its rim.
static int lod_of(const gw_patch *patch, gw_patch_cell part)
{
    for (int axis = 0; axis < 3; axis++) {
        int has_length = part.low[axis] < part.high[axis];
        part.low[axis] += has_length;
        part.high[axis] -= has_length;
    }
    return gw_finest_lod_at(patch, &part);
}

static bool is_solid(const gw_patch *patch, const int at[3])
{
    return *gw_patch_density(patch, at) >= GW_SOLID_DENSITY;
}

// A walk round a polygon of samples. Each vertex at which it enters the solid is linked to the one
// at which it next leaves.
typedef struct walk {
    int entered, first_left; // vertices, or GW_NONE
} walk;

static void link_vertices(gw_patch *patch, int from, int to)
{
    patch->vertices.items[from].link = to;
    GW_PUSH(patch->arena, patch->starts, from);
}

static void pass_vertex(gw_patch *patch, walk *way, int vertex, bool enters)
{
    if (enters) {
        way->entered = vertex;
    } else if (way->entered == GW_NONE) {
        way->first_left = vertex;
    } else {
        link_vertices(patch, way->entered, vertex);
        way->entered = GW_NONE;
    }
}

static void walk_side(gw_patch *patch, walk *way, gw_patch_cell side, int axis, bool forwards)
{
    int lod = lod_of(patch, side);
    int stops[(1 << GW_COARSEST_LOD) + 1] = {side.low[axis]};
    int count = 0;
    for (; stops[count] < side.high[axis]; count++) {
        stops[count + 1] = gw_next_sample(patch, axis, stops[count], lod);
    }
    for (int step = 0; step < count; step++) {
        int i = forwards ? step : count - 1 - step;
        side.low[axis] = stops[i];
        side.high[axis] = stops[i + 1];
        bool rises = is_solid(patch, side.high);
        if (rises != is_solid(patch, side.low)) {
            int vertex = gw_vertex_on_edge(patch, side.low, axis, stops[i + 1] - stops[i]);
            pass_vertex(patch, way, vertex, rises == forwards);
        }
    }
}

static gw_patch_cell side_of(gw_patch_cell box, int axis, bool is_high)
{
    box.low[axis] = box.high[axis] = is_high ? box.high[axis] : box.low[axis];
    return box;
}

// From axis u to axis v is anticlockwise seen from outside.
static void cut_square(gw_patch *patch, gw_patch_cell square, int u, int v)
{
    walk way = {GW_NONE, GW_NONE};
    walk_side(patch, &way, side_of(square, v, false), u, true);
    walk_side(patch, &way, side_of(square, u, true), v, true);
    walk_side(patch, &way, side_of(square, v, true), u, false);
    walk_side(patch, &way, side_of(square, u, false), v, false);
    if (way.entered != GW_NONE) {
        link_vertices(patch, way.entered, way.first_left);
    }
}

static void cut_face(gw_patch *patch, const gw_patch_cell *cell, int axis, bool is_high)
{
    gw_patch_cell face = side_of(*cell, axis, is_high);
    int lod = lod_of(patch, face);
    int u = (axis + 2 - is_high) % 3;
    int v = (axis + 1 + is_high) % 3;
    gw_patch_cell square = face;
    for (; square.low[v] < face.high[v]; square.low[v] = square.high[v]) {
        square.high[v] = gw_next_sample(patch, v, square.low[v], lod);
        for (square.low[u] = face.low[u]; square.low[u] < face.high[u];
             square.low[u] = square.high[u]) {
            square.high[u] = gw_next_sample(patch, u, square.low[u], lod);
            cut_square(patch, square, u, v);
        }
    }
}

// The majority's, if there is one (Boyer and Moore, 1981).
static uint8_t material_of_loop(const gw_patch *patch, const int *loop, int count)
{
    uint8_t leader = 0;
    for (int i = 0, lead = 0; i < count; i++) {
        leader = lead == 0 ? gw_vertex_material(patch, loop[i]) : leader;
        lead += gw_vertex_material(patch, loop[i]) == leader ? 1 : -1;
    }
    return leader;
}

// The fan has a vertex of its own, since a diagonal could be the neighbour's as well. A loop of two
// runs there and back along one edge of the cell, and the cells beside it meet without it.
static void fill_loop(gw_patch *patch, const gw_patch_cell *cell, const int *loop, int count)
{
    if (count == 3) {
        gw_add_patch_triangle(patch, cell, loop[0], loop[1], loop[2]);
    } else if (count > 3) {
        int hub = gw_add_mean_vertex(patch, loop, NULL, count);
        patch->vertices.items[hub].drawn.material = material_of_loop(patch, loop, count);
        for (int i = 0; i < count; i++) {
            gw_add_patch_triangle(patch, cell, hub, loop[i], loop[gw_after(i, count)]);
        }
    }
}

void gw_cut_transition_cell(gw_patch *patch, const gw_patch_cell *cell)
{
    gw_int_array *starts = &patch->starts;
    starts->count = 0;
    for (int face = 0; face < 6; face++) {
        cut_face(patch, cell, face / 2, face % 2);
    }
    GW_RESERVE(patch->arena, *starts, starts->count); // for the longest loop
    for (int i = 0; i < starts->count; i++) {
        int *loop = starts->items + starts->count;
        int count = 0;
        for (int vertex = starts->items[i]; patch->vertices.items[vertex].link != GW_NONE;) {
            assert(count < starts->count);
            loop[count++] = vertex;
            int *link = &patch->vertices.items[vertex].link;
            vertex = *link;
            *link = GW_NONE;
        }
        fill_loop(patch, cell, loop, count);
    }
}
