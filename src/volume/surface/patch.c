// Marching cubes over a box of a chunk's cells, which may be several voxels wide.
//
// Densities reach only two voxels from the surface, so interpolating along a long edge would move
// the surface. Bisection finds a crossing between neighbouring voxels instead. So a coarse vertex
// is one of the finest surface's, with its position, normal and material.
#include "volume/surface/stages.h"

#include "base/bits.h"
#include "volume/cases.h"

#include <assert.h>

// The samples of the patch along one axis.
typedef struct ruler {
    int at[GW_PATCH_SIDE];
    int cell_count;
} ruler;

gw_patch_scratch *gw_make_patch_scratch(gw_arena *arena)
{
    return GW_ALLOC(arena, gw_patch_scratch, 1);
}

int gw_patch_reach(gw_surface_style style)
{
    return style.occlusion ? GW_OCCLUSION_REACH : style.smooth_borders ? GW_BORDER_REACH : 1;
}

static gw_row_box rows_round(const gw_patch_cell *cell, int reach)
{
    return (gw_row_box){cell->low[1] - reach, cell->low[2] - reach, cell->high[1] + reach + 1,
                        cell->high[2] + reach + 1};
}

static void gather_densities(gw_patch *patch, gw_row_box rows)
{
    gw_gather_wide_rows(&patch->buffers->block, &patch->buffers->block.density, rows);
}

// All that a cell's vertices read. Rows that are far from the surface are never gathered.
static void gather_for_vertices(gw_patch *patch, const gw_patch_cell *cell)
{
    gather_densities(patch, rows_round(cell, gw_patch_reach(patch->style)));
    gw_gather_wide_rows(&patch->buffers->block, &patch->buffers->block.material,
                        rows_round(cell, patch->style.smooth_borders ? GW_BORDER_REACH : 0));
}

static void pack_normal(int8_t packed[3], gw_vec3 normal)
{
    packed[0] = gw_pack_normal(normal.x);
    packed[1] = gw_pack_normal(normal.y);
    packed[2] = gw_pack_normal(normal.z);
}

static gw_patch_vertex *add_vertex(gw_patch *patch)
{
    GW_RESERVE(patch->arena, patch->vertices, 1);
    return &patch->vertices.items[patch->vertices.count++];
}

static void add_crossing(gw_patch *patch, const int from[3], int axis, int length)
{
    const int strides[] = {gw_wide_stride(0), gw_wide_stride(1), gw_wide_stride(2)};
    assert(axis >= 0 && axis < 3);
    const uint8_t *start = gw_patch_density(patch, from);
    int before = 0;
    for (int after = length; after - before > 1;) {
        int middle = (before + after) / 2;
        if ((start[middle * strides[axis]] ^ *start) & GW_SOLID_DENSITY) {
            after = middle;
        } else {
            before = middle;
        }
    }
    const uint8_t *low = start + before * strides[axis];
    gw_ijk at = {patch->origin.x + from[0], patch->origin.y + from[1], patch->origin.z + from[2]};
    at = gw_step_along(at, axis, before);
    float share = gw_crossing_share(*low, low[strides[axis]]);
    gw_patch_vertex *vertex = add_vertex(patch);
    vertex->drawn.position = gw_crossing_point(at, axis, share);
    pack_normal(vertex->drawn.normal, patch->style.smooth
                                          ? gw_normal_of_densities(low, strides, axis, share)
                                          : (gw_vec3){0, 1, 0});
    const uint8_t *solid_end = *low >= GW_SOLID_DENSITY ? low : low + strides[axis];
    vertex->drawn.material = *gw_material_with(patch, solid_end);
    if (patch->style.smooth_borders) {
        vertex->drawn.material = gw_prevailing_material(patch, &vertex->drawn, solid_end);
    }
    vertex->occlusion = patch->style.occlusion ? gw_ambient_occlusion(low, axis, share) : 0;
}

int gw_vertex_on_edge(gw_patch *patch, const int low[3], int axis, int length)
{
    int layer = (low[2] + 1) & ((2 << patch->lods[1][1][1]) - 1);
    uint64_t *known = &patch->buffers->has_vertex[low[2] + 1][low[1] + 1][axis];
    uint64_t bit = UINT64_C(1) << (low[0] + 1);
    int *vertex = &patch->buffers->vertex_of_edge[layer][low[1] + 1][low[0] + 1][axis];
    if (!(*known & bit)) {
        *known |= bit;
        *vertex = patch->vertices.count;
        add_crossing(patch, low, axis, length);
    }
    return *vertex;
}

int gw_add_mean_vertex(gw_patch *patch, const int *others, const float *weights, int count)
{
    gw_patch_vertex *mean = add_vertex(patch);
    gw_xyz position = {0, 0, 0};
    gw_xyz normal = {0, 0, 0};
    double occlusion = 0;
    double total = 0;
    for (int i = 0; i < count; i++) {
        const gw_patch_vertex *other = &patch->vertices.items[others[i]];
        const int8_t *packed = other->drawn.normal;
        double weight = weights ? weights[i] : 1;
        position = gw_mul_add3(position, weight, gw_widen(other->drawn.position));
        normal = gw_mul_add3(normal, weight, (gw_xyz){packed[0], packed[1], packed[2]});
        occlusion += weight * other->occlusion;
        total += weight;
    }
    mean->drawn.position = gw_narrow(gw_mul3(position, 1 / total));
    pack_normal(mean->drawn.normal, gw_narrow(gw_unit3(normal, (gw_xyz){0, 1, 0})));
    mean->drawn.material = patch->vertices.items[others[0]].drawn.material;
    mean->occlusion = (uint8_t)(occlusion / total + 0.5);
    return patch->vertices.count - 1;
}

void gw_add_patch_triangle(gw_patch *patch, const gw_patch_cell *cell, int a, int b, int c)
{
    GW_RESERVE(patch->arena, patch->triangles, 1);
    gw_patch_triangle *triangle = &patch->triangles.items[patch->triangles.count++];
    triangle->corners[0] = a;
    triangle->corners[1] = b;
    triangle->corners[2] = c;
    triangle->cell = gw_cell_tag(cell->low);
    if (!patch->style.smooth) {
        const gw_patch_vertex *vertices = patch->vertices.items;
        gw_vec3 normal = gw_triangle_normal(vertices[a].drawn.position, vertices[b].drawn.position,
                                            vertices[c].drawn.position);
        bool has_area = isfinite(normal.x + normal.y + normal.z); // a transition cell's may not
        pack_normal(triangle->normal, has_area ? normal : (gw_vec3){0, 1, 0});
    }
}

static void cut_regular_cell(gw_patch *patch, const gw_patch_cell *cell, int solid_corners)
{
    const gw_cube_case *pattern = &patch->volume->cases[solid_corners];
    int of_edge[32];
    for (uint32_t edges = pattern->crossed; edges; edges &= edges - 1) {
        int edge = gw_lowest_bit(edges);
        int corner = gw_edge_corner(edge);
        int axis = gw_edge_axis(edge);
        const int low[] = {(corner & 1 ? cell->high : cell->low)[0],
                           (corner & 2 ? cell->high : cell->low)[1],
                           (corner & 4 ? cell->high : cell->low)[2]};
        of_edge[edge] = gw_vertex_on_edge(patch, low, axis, cell->high[axis] - cell->low[axis]);
    }
    for (int t = 0; t < pattern->triangle_count; t++) {
        const uint8_t *edges = pattern->edges + 3 * t;
        gw_add_patch_triangle(patch, cell, of_edge[edges[0]], of_edge[edges[1]], of_edge[edges[2]]);
    }
}

// A bit for each of the ruler's samples in a row that is solid.
static uint64_t solid_bits(gw_patch *patch, const ruler *along_x, int y, int z)
{
    const uint8_t *row = gw_patch_density(patch, (const int[]){0, y, z});
    if (patch->lods[1][1][1] == 0) {
        return gw_solid_bits(row - GW_ROW_MARGIN) >> (GW_ROW_MARGIN + along_x->at[0]);
    }
    gather_densities(patch, (gw_row_box){y, z, y + 1, z + 1});
    uint64_t bits = 0;
    for (int i = 0; i <= along_x->cell_count; i++) {
        bits |= (uint64_t)(row[along_x->at[i]] >= GW_SOLID_DENSITY) << i;
    }
    return bits;
}

static void move_cell_to(gw_patch_cell *cell, const ruler rulers[3], int axis, int index)
{
    cell->low[axis] = rulers[axis].at[index];
    cell->high[axis] = rulers[axis].at[index + 1];
}

static bool touches_rim(const gw_patch *patch, const gw_patch_cell *cell)
{
    bool touches = false;
    for (int axis = 0; axis < 3; axis++) {
        touches |=
            cell->low[axis] == patch->own.low[axis] || cell->high[axis] == patch->own.high[axis];
    }
    return touches;
}

// Whether a cell has both solid and empty voxels, at its corners or between them.
static bool may_have_surface(const gw_patch *patch, const gw_patch_cell *cell)
{
    int any = 0;
    int all = GW_SOLID_DENSITY;
    for (int z = cell->low[2]; z <= cell->high[2]; z++) {
        for (int y = cell->low[1]; y <= cell->high[1]; y++) {
            const uint8_t *row = gw_patch_density(patch, (const int[]){0, y, z});
            for (int x = cell->low[0]; x <= cell->high[0]; x++) {
                any |= row[x];
                all &= row[x];
            }
        }
    }
    return (any & GW_SOLID_DENSITY) != all;
}

// Cuts those of a row's cells that touch a finer chunk, and returns a bit for each of them.
static uint64_t cut_transition_cells(gw_patch *patch, const ruler rulers[3], gw_patch_cell cell)
{
    int lod = patch->lods[1][1][1];
    uint64_t done = 0;
    if (!patch->has_finer_neighbour || gw_finest_lod_at(patch, &cell) == lod) {
        return done;
    }
    gather_densities(patch, rows_round(&cell, 0));
    for (int i = 0; i < rulers[0].cell_count; i++) {
        move_cell_to(&cell, rulers, 0, i);
        if (touches_rim(patch, &cell) && gw_finest_lod_at(patch, &cell) < lod &&
            may_have_surface(patch, &cell)) {
            gather_for_vertices(patch, &cell);
            gw_cut_transition_cell(patch, &cell);
            done |= UINT64_C(1) << i;
        }
    }
    return done;
}

// The cells of a row that have both solid and empty corners. `front` and `back` have the bits of
// the samples below and above it.
static uint64_t mixed_cells(const ruler *along_x, const uint64_t front[2], const uint64_t back[2])
{
    uint64_t any = front[0] | front[1] | back[0] | back[1];
    uint64_t all = front[0] & front[1] & back[0] & back[1];
    return gw_bits_between(0, along_x->cell_count) & (any | any >> 1) & ~(all & all >> 1);
}

// `layer` is all the patch's cells at one z, between the rows of samples `front` and `back`.
static void cut_layer(gw_patch *patch, const ruler rulers[3], gw_patch_cell layer,
                      const uint64_t *front, const uint64_t *back)
{
    uint64_t cuts[GW_PATCH_SIDE];
    gw_patch_cell span = layer; // of the rows that have any
    span.low[1] = layer.high[1];
    for (int j = 0; j < rulers[1].cell_count; j++) {
        gw_patch_cell row = layer;
        move_cell_to(&row, rulers, 1, j);
        cuts[j] = mixed_cells(&rulers[0], front + j, back + j);
        cuts[j] &= ~cut_transition_cells(patch, rulers, row);
        if (cuts[j]) {
            span.low[1] = gw_min(span.low[1], row.low[1]);
            span.high[1] = row.high[1];
        }
    }
    if (span.low[1] < span.high[1]) {
        gather_for_vertices(patch, &span);
    }
    gw_patch_cell cell = layer;
    for (int j = 0; j < rulers[1].cell_count; j++) {
        move_cell_to(&cell, rulers, 1, j);
        for (uint64_t cut = cuts[j]; cut; cut &= cut - 1) {
            int i = gw_lowest_bit(cut);
            move_cell_to(&cell, rulers, 0, i);
            cut_regular_cell(patch, &cell,
                             (int)((front[j] >> i & 3) | (front[j + 1] >> i & 3) << 2 |
                                   (back[j] >> i & 3) << 4 | (back[j + 1] >> i & 3) << 6));
        }
    }
}

static void cut_cells(gw_patch *patch, const ruler rulers[3])
{
    int reach = gw_patch_reach(patch->style);
    gw_patch_cell cell = patch->box;
    gw_begin_wide_block(&patch->buffers->block, patch->volume, patch->origin, cell.low[0] - reach,
                        cell.high[0] + reach + 1);
    memset(patch->buffers->has_vertex, 0, sizeof patch->buffers->has_vertex);
    if (patch->lods[1][1][1] == 0) {
        gather_densities(patch, rows_round(&cell, 0));
    }
    uint64_t solid[GW_PATCH_SIDE][GW_PATCH_SIDE];
    for (int k = 0; k <= rulers[2].cell_count; k++) {
        for (int j = 0; j <= rulers[1].cell_count; j++) {
            solid[k][j] = solid_bits(patch, &rulers[0], rulers[1].at[j], rulers[2].at[k]);
        }
    }
    for (int k = 0; k < rulers[2].cell_count; k++) {
        move_cell_to(&cell, rulers, 2, k);
        cut_layer(patch, rulers, cell, solid[k], solid[k + 1]);
    }
}

// The cells that touch the samples from `first` up to, but not including, `end`.
static void lay_ruler(gw_patch *patch, ruler *along, int axis, int first, int end)
{
    *along = (ruler){0};
    for (int at = patch->own.low[axis], next; at < gw_min(end, patch->own.high[axis]); at = next) {
        next = gw_next_sample(patch, axis, at, patch->lods[1][1][1]);
        if (next >= first) {
            along->at[along->cell_count++] = at;
            along->at[along->cell_count] = next;
        }
    }
    patch->box.low[axis] = along->at[0];
    patch->box.high[axis] = along->at[along->cell_count];
}

// A cell belongs to the chunk of its lowest corner. Those that close the volume's low sides have
// that corner outside, and belong to the chunk beside them.
static void locate(gw_patch *patch, int id, const uint8_t *lods)
{
    const gw_volume *volume = patch->volume;
    gw_ijk_box voxels = gw_chunk_box(volume, id);
    gw_ijk min = patch->origin = voxels.min;
    patch->own =
        (gw_patch_cell){{-(min.x == 0), -(min.y == 0), -(min.z == 0)},
                        {voxels.max.x - min.x, voxels.max.y - min.y, voxels.max.z - min.z}};
    patch->wall[0] = volume->size.x - min.x;
    patch->wall[1] = volume->size.y - min.y;
    patch->wall[2] = volume->size.z - min.z;
    for (int i = 0; lods && i < 27; i++) {
        gw_ijk at = {min.x + (i % 3 - 1) * GW_CHUNK_SIDE, min.y + (i / 3 % 3 - 1) * GW_CHUNK_SIDE,
                     min.z + (i / 9 - 1) * GW_CHUNK_SIDE};
        patch->lods[i / 9][i / 3 % 3][i % 3] =
            gw_volume_holds(volume, at) ? lods[gw_chunk_holding(volume, at)] : GW_COARSEST_LOD;
    }
    patch->has_finer_neighbour = gw_finest_lod_at(patch, &patch->own) < patch->lods[1][1][1];
}

gw_volume_upload gw_patch_surface(gw_arena *arena, gw_patch_scratch *buffers,
                                  const gw_volume *volume, gw_surface *surface,
                                  const gw_ijk_box *stale, gw_surface_style style,
                                  const uint8_t *lods)
{
    gw_patch patch = {
        .arena = gw_arena_open(arena), .buffers = buffers, .volume = volume, .style = style};
    locate(&patch, surface->view.id, lods);
    gw_ijk_box box = stale ? *stale : (gw_ijk_box){{-1, -1, -1}, volume->size};
    ruler rulers[3];
    lay_ruler(&patch, &rulers[0], 0, box.min.x - patch.origin.x, box.max.x - patch.origin.x);
    lay_ruler(&patch, &rulers[1], 1, box.min.y - patch.origin.y, box.max.y - patch.origin.y);
    lay_ruler(&patch, &rulers[2], 2, box.min.z - patch.origin.z, box.max.z - patch.origin.z);
    cut_cells(&patch, rulers);
    if (style.smooth_borders) {
        gw_split_at_borders(&patch);
    }
    gw_volume_upload upload = gw_splice_patch(arena, &patch, surface, !stale);
    gw_arena_close(patch.arena);
    return upload;
}
