// Smooth borders between materials, by marching triangles.
//
// A vertex takes the material that shows most round it. A border crosses each edge whose ends
// differ in material. Voxels are steps, so the place is found from a blurred count of the two
// materials near each end. It depends on nothing but those ends, so both triangles at an edge split
// it at the same bits, and the surface stays closed.
#include "volume/surface/stages.h"

#define LEAST_LEAD 0.02F  // of a material at a vertex that has it
#define LEAST_SHARE 0.06F // of an edge, on either side of the border

enum {
    KERNEL_SIDE = 2 * GW_BORDER_REACH,
    KERNEL_SAMPLES = KERNEL_SIDE * KERNEL_SIDE * KERNEL_SIDE,
    KERNEL_STEPS = 15, // in a voxel; the most for which a weight fits in 16 bits
    DEEPEST_SEEN = GW_SOLID_DENSITY + 3 * GW_DENSITY_STEPS / 2, // what lies deeper hardly counts
};

// How far a vertex's material leads over another. Its link is that other, or GW_NONE at first.
typedef struct splitter {
    gw_patch *patch;
    float *leads;
} splitter;

// A tent filter. Returns the first sample under it.
static int weigh_samples(float coordinate, int weights[KERNEL_SIDE])
{
    int steps = (int)((coordinate + 0.5F) * KERNEL_STEPS);
    for (int i = 0; i < KERNEL_SIDE; i++) {
        int away = (i + 1 - GW_BORDER_REACH) * KERNEL_STEPS - steps % KERNEL_STEPS;
        weights[i] = GW_BORDER_REACH * KERNEL_STEPS - gw_max(away, -away);
    }
    return steps / KERNEL_STEPS - GW_BORDER_REACH;
}

// From -1 where all that shows near the vertex is the rival, to 1 where all is its own material.
static float count_lead(const gw_patch *patch, const gw_volume_vertex *vertex, uint8_t rival)
{
    int along[3][KERNEL_SIDE];
    gw_ijk first = {weigh_samples(vertex->position.x, along[0]),
                    weigh_samples(vertex->position.y, along[1]),
                    weigh_samples(vertex->position.z, along[2])};
    gw_ijk origin = patch->origin;
    const uint8_t *corner = gw_patch_density(
        patch, (const int[]){first.x - origin.x, first.y - origin.y, first.z - origin.z});
    uint8_t densities[KERNEL_SAMPLES];
    uint8_t materials[KERNEL_SAMPLES];
    int16_t weights[KERNEL_SAMPLES];
    for (int row = 0; row < KERNEL_SIDE * KERNEL_SIDE; row++) {
        int j = row % KERNEL_SIDE;
        int k = row / KERNEL_SIDE;
        const uint8_t *density = corner + GW_WIDE_OFFSET(0, j, k);
        memcpy(densities + row * KERNEL_SIDE, density, KERNEL_SIDE);
        memcpy(materials + row * KERNEL_SIDE, gw_material_with(patch, density), KERNEL_SIDE);
        for (int i = 0; i < KERNEL_SIDE; i++) {
            weights[row * KERNEL_SIDE + i] = (int16_t)(along[0][i] * along[1][j] * along[2][k]);
        }
    }
    uint8_t material = vertex->material;
    int own = 0;
    int other = 0;
    for (int i = 0; i < KERNEL_SAMPLES; i++) {
        uint8_t shown = (uint8_t)(densities[i] < DEEPEST_SEEN ? DEEPEST_SEEN - densities[i] : 1);
        shown = densities[i] >= GW_SOLID_DENSITY ? shown : 0;
        own += weights[i] * (int16_t)(materials[i] == material ? shown : 0);
        other += weights[i] * (int16_t)(materials[i] == rival ? shown : 0);
    }
    return own + other > 0 ? (float)(own - other) / (float)(own + other) : 1;
}

uint8_t gw_prevailing_material(const gw_patch *patch, const gw_volume_vertex *vertex,
                               const uint8_t *density)
{
    // The rival is the shallowest solid neighbour of another material, as its density and material.
    const uint8_t *material = gw_material_with(patch, density);
    const int none = DEEPEST_SEEN << 8;
    int best = none;
    for (int side = 0; side < 6; side++) {
        int step = (side % 2 * 2 - 1) * gw_wide_stride(side / 2);
        bool is_rival = (density[step] >= GW_SOLID_DENSITY) & (material[step] != *material);
        best = gw_min(best, is_rival ? density[step] << 8 | material[step] : none);
    }
    bool is_outvoted = best < none && count_lead(patch, vertex, (uint8_t)best) < -LEAST_LEAD;
    return is_outvoted ? (uint8_t)best : *material;
}

static float lead_at(const splitter *work, int vertex, uint8_t rival)
{
    gw_patch_vertex *at = &work->patch->vertices.items[vertex];
    if (at->link != rival) {
        float lead = count_lead(work->patch, &at->drawn, rival);
        work->leads[vertex] = lead > LEAST_LEAD ? lead : LEAST_LEAD;
        at->link = rival;
    }
    return work->leads[vertex];
}

// Returns a new vertex where the border crosses the edge.
static int split_edge(const splitter *work, int a, int b)
{
    gw_patch *patch = work->patch;
    bool is_in_order = gw_vertex_material(patch, a) < gw_vertex_material(patch, b);
    const int ends[] = {is_in_order ? a : b, is_in_order ? b : a};
    float first = lead_at(work, ends[0], gw_vertex_material(patch, ends[1]));
    float second = lead_at(work, ends[1], gw_vertex_material(patch, ends[0]));
    float share = (float)gw_clamp(first / (first + second), LEAST_SHARE, 1 - LEAST_SHARE);
    return gw_add_mean_vertex(patch, ends, (const float[]){1 - share, share}, 2);
}

// A copy of a vertex on a border, in the material of one side.
static int copy_for(gw_patch *patch, int vertex, int side)
{
    if (gw_vertex_material(patch, vertex) == gw_vertex_material(patch, side)) {
        return vertex;
    }
    gw_patch_vertex copy = patch->vertices.items[vertex];
    copy.drawn.material = gw_vertex_material(patch, side);
    GW_PUSH(patch->arena, patch->vertices, copy);
    return patch->vertices.count - 1;
}

// Adds a convex part of the triangle, in the material of its first corner.
static void add_part(gw_patch *patch, gw_patch_triangle whole, const int *corners, int count)
{
    int last = copy_for(patch, corners[1], corners[0]);
    for (int i = 2; i < count; i++) {
        whole.corners[0] = corners[0];
        whole.corners[1] = last;
        whole.corners[2] = last = copy_for(patch, corners[i], corners[0]);
        GW_PUSH(patch->arena, patch->triangles, whole);
    }
}

static void split_triangle(const splitter *work, gw_patch_triangle whole)
{
    gw_patch *patch = work->patch;
    const int *corners = whole.corners;
    int splits[3] = {0}; // on the edge that starts at each corner
    int unsplit = GW_NONE;
    for (int k = 0; k < 3; k++) {
        int next = corners[gw_after(k, 3)];
        if (gw_vertex_material(patch, corners[k]) == gw_vertex_material(patch, next)) {
            unsplit = k;
        } else {
            splits[k] = split_edge(work, corners[k], next);
        }
    }
    if (unsplit == GW_NONE) {
        int hub = gw_add_mean_vertex(patch, splits, NULL, 3);
        for (int k = 0; k < 3; k++) {
            add_part(patch, whole, (const int[]){corners[k], splits[k], hub, splits[(k + 2) % 3]},
                     4);
        }
        return;
    }
    int second = gw_after(unsplit, 3);
    int lone = gw_before(unsplit, 3);
    add_part(patch, whole,
             (const int[]){corners[unsplit], corners[second], splits[second], splits[lone]}, 4);
    add_part(patch, whole, (const int[]){corners[lone], splits[lone], splits[second]}, 3);
}

void gw_split_at_borders(gw_patch *patch)
{
    splitter work = {patch, GW_ALLOC(patch->arena, float, patch->vertices.count)};
    for (int i = 0; i < patch->vertices.count; i++) {
        patch->vertices.items[i].link = GW_NONE;
    }
    for (int t = patch->triangles.count - 1; t >= 0; t--) {
        const int *corners = patch->triangles.items[t].corners;
        uint8_t first = gw_vertex_material(patch, corners[0]);
        if (first != gw_vertex_material(patch, corners[1]) ||
            first != gw_vertex_material(patch, corners[2])) {
            split_triangle(&work, patch->triangles.items[t]);
            patch->triangles.items[t] = patch->triangles.items[--patch->triangles.count];
        }
    }
}
