// Incremental marching cubes. An update finds the cells and edges that touch a changed sample, and
// rewrites only their slots in the vertex and index arrays.
//
// New triangles go into the holes that the old ones leave, and the last triangles fill what holes
// remain. A shared vertex keeps its slot for as long as its edge crosses the surface, and is
// updated in place. When it goes, every triangle that had it goes too, since all lie in the four
// cells round its edge. So no index ever needs repair, and the slot stays free until it is reused.
#include "volume/surface/march.h"

#include "base/bits.h"
#include "volume/cases.h"

#include <assert.h>

#define FREE_VERTEX 0 // in place of an edge; no chunk owns this one

typedef struct cut_cell {
    uint16_t sample;
    uint8_t solid_corners;
} cut_cell;

struct gw_march_scratch {
    gw_sample_block block;
    uint64_t changed[GW_BLOCK_ROWS];  // samples whose density or gradient has changed
    uint64_t cells[GW_BLOCK_ROWS];    // to be cut anew
    uint64_t edges[3][GW_BLOCK_ROWS]; // whose vertex is to be made or made anew
    uint64_t near[GW_BLOCK_ROWS]; // a box round the lower ends of those, and of the cells' edges
    cut_cell cuts[GW_BLOCK_SAMPLES];
    uint32_t vertex_of_edge[3][GW_BLOCK_SAMPLES];
};

typedef struct march {
    gw_arena *scratch;
    gw_march_scratch *buffers;
    const gw_volume *volume;
    gw_surface *surface;
    bool smooth;
    gw_ijk_box own;  // the chunk's cells, in the block's coordinates
    gw_row_box rows; // that may hold a cell or an edge to work on
    int cut_count, new_triangle_count;
    gw_int_array stale_vertices;
    gw_slots triangles, vertices;
} march;

gw_march_scratch *gw_make_march_scratch(gw_arena *arena)
{
    return GW_ALLOC(arena, gw_march_scratch, 1);
}

// A cell belongs to the chunk of its lowest corner. Those that close the volume's low sides have
// that corner outside, and belong to the chunk beside them.
static gw_ijk_box own_cells(gw_ijk_box voxels)
{
    gw_ijk origin = gw_block_origin(voxels.min);
    return (gw_ijk_box){
        {GW_ROW_MARGIN - (voxels.min.x == 0), GW_BLOCK_MARGIN - (voxels.min.y == 0),
         GW_BLOCK_MARGIN - (voxels.min.z == 0)},
        {voxels.max.x - origin.x, voxels.max.y - origin.y, voxels.max.z - origin.z}};
}

static gw_row_box widened(gw_row_box box, int margin, gw_row_box within)
{
    return (gw_row_box){
        gw_max(box.min_y - margin, within.min_y), gw_max(box.min_z - margin, within.min_z),
        gw_min(box.max_y + margin, within.max_y), gw_min(box.max_z + margin, within.max_z)};
}

// The cells of a row that have a corner among the bits.
static uint64_t cells_touching(const uint64_t *rows, int row)
{
    uint64_t any =
        rows[row] | rows[row + 1] | rows[row + GW_BLOCK_SIDE] | rows[row + GW_BLOCK_SIDE + 1];
    return any | any >> 1;
}

static void list_cuts_of_row(march *m, int row, uint64_t wanted)
{
    const uint64_t *solid = m->buffers->block.solid + row;
    const uint64_t rows[] = {solid[0], solid[1], solid[GW_BLOCK_SIDE], solid[GW_BLOCK_SIDE + 1]};
    uint64_t all = rows[0] & rows[1] & rows[2] & rows[3];
    uint64_t cut = wanted & cells_touching(solid, 0) & ~(all & all >> 1);
    for (; cut; cut &= cut - 1) {
        int x = gw_lowest_bit(cut);
        uint8_t corners = (uint8_t)((rows[0] >> x & 3) | (rows[1] >> x & 3) << 2 |
                                    (rows[2] >> x & 3) << 4 | (rows[3] >> x & 3) << 6);
        m->buffers->cuts[m->cut_count++] = (cut_cell){(uint16_t)(row * GW_ROW_LENGTH + x), corners};
        m->new_triangle_count += m->volume->cases[corners].triangle_count;
    }
}

static void choose_cells(march *m, const gw_dirty_samples *marks)
{
    uint64_t own = gw_bits_between(m->own.min.x, m->own.max.x);
    memset(m->buffers->cells, 0, sizeof m->buffers->cells);
    for (int z = m->rows.min_z; z < gw_min(m->rows.max_z, m->own.max.z); z++) {
        for (int y = m->rows.min_y; y < gw_min(m->rows.max_y, m->own.max.y); y++) {
            int row = z * GW_BLOCK_SIDE + y;
            m->buffers->cells[row] = marks ? own & cells_touching(marks->rows, row) : own;
            list_cuts_of_row(m, row, m->buffers->cells[row]);
        }
    }
}

// A sample's gradient comes from its six neighbours.
static void spread_marks(march *m, const gw_dirty_samples *marks)
{
    uint64_t *changed = m->buffers->changed;
    memset(changed, marks ? 0 : 0xFF, sizeof m->buffers->changed);
    for (int z = m->rows.min_z; marks && z < m->rows.max_z; z++) {
        for (int y = m->rows.min_y; y < m->rows.max_y; y++) {
            const uint64_t *row = marks->rows + z * GW_BLOCK_SIDE + y;
            changed[row - marks->rows] = *row | *row << 1 | *row >> 1 | row[-1] | row[1] |
                                         row[-GW_BLOCK_SIDE] | row[GW_BLOCK_SIDE];
        }
    }
}

// Returns how many of those edges cross the surface.
static int choose_edges(march *m)
{
    gw_march_scratch *buffers = m->buffers;
    int count = 0;
    memset(buffers->edges, 0, sizeof buffers->edges);
    for (int axis = 0; axis < 3; axis++) {
        gw_ijk beyond = {m->own.max.x + 1, m->own.max.y + 1, m->own.max.z + 1};
        gw_ijk end = gw_step_along(beyond, axis, -1);
        uint64_t own = gw_bits_between(m->own.min.x, end.x);
        for (int z = m->rows.min_z; z < gw_min(m->rows.max_z, end.z); z++) {
            for (int y = m->rows.min_y; y < gw_min(m->rows.max_y, end.y); y++) {
                int row = z * GW_BLOCK_SIDE + y;
                uint64_t changed =
                    buffers->changed[row] | gw_next_bits(buffers->changed, row, axis);
                uint64_t edges =
                    changed ? changed & own & gw_crossings(&buffers->block, row, axis) : 0;
                buffers->edges[axis][row] = edges;
                count += edges ? gw_count_bits(edges) : 0;
            }
        }
    }
    return count;
}

// This looks at the whole chunk, and so has no branch to mispredict.
static gw_int_array vertices_near_marks(march *m, const gw_dirty_samples *marks)
{
    uint64_t across = 0;
    for (int row = marks->box.min_z * GW_BLOCK_SIDE; row < marks->box.max_z * GW_BLOCK_SIDE;
         row++) {
        across |= marks->rows[row];
    }
    uint64_t *near = memset(m->buffers->near, 0, sizeof m->buffers->near);
    near[FREE_VERTEX] = 1;
    for (int z = m->rows.min_z; z < m->rows.max_z; z++) {
        for (int y = m->rows.min_y; y < m->rows.max_y; y++) {
            near[z * GW_BLOCK_SIDE + y] = across << 1 | across | across >> 1 | across >> 2;
        }
    }
    const uint32_t *edges = m->surface->edges;
    int *found = GW_ALLOC(m->scratch, int, m->vertices.count);
    int count = 0;
    for (int i = 0; i < m->vertices.count; i++) {
        found[count] = i;
        count += gw_has_sample(near, edges[i] >> 2);
    }
    return (gw_int_array){found, count, count};
}

// Those that stay are taken out of the edges that need a vertex.
static void sort_old_vertices(march *m, gw_int_array slots)
{
    gw_march_scratch *buffers = m->buffers;
    gw_int_array *holes = &m->vertices.holes;
    GW_RESERVE(m->scratch, *holes, slots.count);
    GW_RESERVE(m->scratch, m->stale_vertices, slots.count);
    for (int i = 0; i < slots.count; i++) {
        uint32_t edge = m->surface->edges[slots.items[i]];
        unsigned sample = edge >> 2;
        int axis = (int)(edge & 3);
        bool stays = gw_has_sample(buffers->edges[axis], sample);
        bool is_touched = gw_has_sample(buffers->changed, sample);
        is_touched |= gw_has_sample(buffers->changed, sample + (unsigned)gw_block_stride(axis));
        buffers->vertex_of_edge[axis][sample] = (uint32_t)slots.items[i];
        buffers->edges[axis][sample / GW_ROW_LENGTH] &= ~(UINT64_C(1) << sample % GW_ROW_LENGTH);
        holes->items[holes->count] = m->stale_vertices.items[m->stale_vertices.count] =
            slots.items[i];
        holes->count += (edge == FREE_VERTEX) | (is_touched & !stays);
        m->stale_vertices.count += stays;
    }
}

// Where the surface crosses an edge.
typedef struct crossing {
    gw_vec3 point;
    float share;
    uint8_t material;
} crossing;

// `at` is where the edge's lower sample lies.
static inline void find_crossing(crossing *found, const march *m, int sample, gw_ijk at, int axis)
{
    const uint8_t *low = m->buffers->block.density + sample;
    assert((*low >= GW_SOLID_DENSITY) != (low[gw_block_stride(axis)] >= GW_SOLID_DENSITY));
    found->share = gw_crossing_share(*low, low[gw_block_stride(axis)]);
    found->point = gw_crossing_point(at, axis, found->share);
    found->material =
        gw_voxel_at(m->volume, gw_step_along(at, axis, *low < GW_SOLID_DENSITY)).material;
}

// A member at a time: a whole vertex would be read back from the stack before it had arrived there.
static inline void put_vertex(gw_volume_vertex *vertex, const gw_vec3 *point, gw_vec3 normal,
                              uint8_t material)
{
    vertex->position.x = point->x;
    vertex->position.y = point->y;
    vertex->position.z = point->z;
    vertex->normal[0] = gw_pack_normal(normal.x);
    vertex->normal[1] = gw_pack_normal(normal.y);
    vertex->normal[2] = gw_pack_normal(normal.z);
    vertex->material = material;
}

static inline void write_shared_vertex(march *m, int slot, int sample, gw_ijk at, int axis)
{
    crossing found;
    find_crossing(&found, m, sample, at, axis);
    put_vertex(&m->surface->vertices[slot], &found.point,
               gw_crossing_normal(&m->buffers->block, sample, axis, found.share), found.material);
}

static inline void add_vertices_of_row(march *m, int y, int z, int axis)
{
    gw_ijk origin = m->buffers->block.origin;
    int row = z * GW_BLOCK_SIDE + y;
    for (uint64_t edges = m->buffers->edges[axis][row]; edges; edges &= edges - 1) {
        int x = gw_lowest_bit(edges);
        int sample = row * GW_ROW_LENGTH + x;
        int slot = gw_take_slot(&m->vertices);
        assert(slot < m->surface->view.vertex_capacity); // the plan has made room
        m->surface->edges[slot] = (uint32_t)(sample * 4 + axis);
        m->buffers->vertex_of_edge[axis][sample] = (uint32_t)slot;
        write_shared_vertex(m, slot, sample, (gw_ijk){origin.x + x, origin.y + y, origin.z + z},
                            axis);
    }
}

static void write_shared_vertices(march *m)
{
    uint32_t *edges = m->surface->edges;
    for (int i = 0; i < m->stale_vertices.count; i++) {
        int slot = m->stale_vertices.items[i];
        unsigned sample = edges[slot] >> 2;
        write_shared_vertex(m, slot, (int)sample, gw_sample_place(&m->buffers->block, sample),
                            (int)(edges[slot] & 3));
        gw_touch_slot(&m->vertices, slot);
    }
    for (int z = m->rows.min_z; z < m->rows.max_z; z++) {
        for (int y = m->rows.min_y; y < m->rows.max_y; y++) {
            add_vertices_of_row(m, y, z, 0);
            add_vertices_of_row(m, y, z, 1);
            add_vertices_of_row(m, y, z, 2);
        }
    }
    for (int i = m->vertices.holes_taken; i < m->vertices.holes.count; i++) {
        edges[m->vertices.holes.items[i]] = FREE_VERTEX;
    }
    while (m->vertices.count > 0 && edges[m->vertices.count - 1] == FREE_VERTEX) {
        m->vertices.count--;
    }
}

// From a cell's lowest corner to another.
static inline int corner_offset(int corner)
{
    return (corner & 1) + (corner >> 1 & 1) * gw_block_stride(1) +
           (corner >> 2) * gw_block_stride(2);
}

static void write_indexed_triangles(march *m)
{
    const uint32_t *vertex_of_edge[32];
    for (int edge = 0; edge < GW_COUNT_OF(vertex_of_edge); edge++) {
        vertex_of_edge[edge] = m->buffers->vertex_of_edge[gw_edge_axis(edge) % 3] +
                               corner_offset(gw_edge_corner(edge));
    }
    for (int i = 0; i < m->cut_count; i++) {
        cut_cell cut = m->buffers->cuts[i];
        const gw_cube_case *pattern = &m->volume->cases[cut.solid_corners];
        for (int t = 0; t < pattern->triangle_count; t++) {
            int slot = gw_take_slot(&m->triangles);
            assert(slot < m->surface->view.triangle_capacity);
            m->surface->cells[slot] = cut.sample;
            for (int k = 0; k < 3; k++) {
                int edge = pattern->edges[3 * t + k];
                uint32_t vertex = vertex_of_edge[edge][cut.sample];
                // The table is never cleared, so this entry must be from this update.
                assert(m->surface->edges[vertex] ==
                       (uint32_t)((cut.sample + corner_offset(gw_edge_corner(edge))) * 4 +
                                  gw_edge_axis(edge)));
                m->surface->indices[3 * slot + k] = vertex;
            }
        }
    }
}

static inline void write_flat_triangle(gw_volume_vertex *into, const crossing *of_edge,
                                       const uint8_t edges[3])
{
    const crossing *a = &of_edge[edges[0]];
    const crossing *b = &of_edge[edges[1]];
    const crossing *c = &of_edge[edges[2]];
    gw_vec3 normal = gw_triangle_normal(a->point, b->point, c->point);
    uint8_t material = gw_commonest_material(a->material, b->material, c->material);
    put_vertex(into, &a->point, normal, material);
    put_vertex(into + 1, &b->point, normal, material);
    put_vertex(into + 2, &c->point, normal, material);
}

static inline void cross_edges_along(crossing *of_edge, const march *m, cut_cell cut, gw_ijk cell,
                                     int axis)
{
    uint32_t edges = m->volume->cases[cut.solid_corners].crossed & UINT32_C(0x11111111) << axis;
    for (; edges; edges &= edges - 1) {
        int edge = gw_lowest_bit(edges);
        int corner = gw_edge_corner(edge);
        find_crossing(&of_edge[edge], m, cut.sample + corner_offset(corner),
                      gw_cell_corner(cell, corner), axis);
    }
}

static void write_flat_triangles(march *m)
{
    crossing of_edge[32] = {0};
    for (int i = 0; i < m->cut_count; i++) {
        cut_cell cut = m->buffers->cuts[i];
        gw_ijk cell = gw_sample_place(&m->buffers->block, cut.sample);
        cross_edges_along(of_edge, m, cut, cell, 0);
        cross_edges_along(of_edge, m, cut, cell, 1);
        cross_edges_along(of_edge, m, cut, cell, 2);
        const gw_cube_case *pattern = &m->volume->cases[cut.solid_corners];
        for (int t = 0; t < pattern->triangle_count; t++) {
            int slot = gw_take_slot(&m->triangles);
            assert(slot < m->surface->view.triangle_capacity);
            m->surface->cells[slot] = cut.sample;
            write_flat_triangle(m->surface->vertices + 3 * slot, of_edge, pattern->edges + 3 * t);
        }
    }
}

// Does all that can fail, and leaves the surface's content as it was.
static void plan(march *m, const gw_dirty_samples *marks)
{
    const gw_volume_chunk *view = &m->surface->view;
    gw_row_box own = {m->own.min.y, m->own.min.z, m->own.max.y + 1, m->own.max.z + 1};
    gw_row_box changed = marks ? marks->box : GW_ALL_ROWS;
    m->rows = widened(changed, m->smooth ? 2 : 1, own);
    gw_gather_block(&m->buffers->block, m->volume, view->id,
                    widened(changed, m->smooth ? 3 : 2, GW_ALL_ROWS));
    m->triangles.count = marks ? view->triangle_count : 0;
    choose_cells(m, marks);
    gw_find_triangles_of_cells(m->scratch, m->surface, m->buffers->cells, &m->triangles);
    int triangles = m->triangles.count - m->triangles.holes.count + m->new_triangle_count;
    int vertices = 0;
    if (m->smooth) {
        m->vertices.count = marks ? view->vertex_count : 0;
        spread_marks(m, marks);
        int crossed = choose_edges(m);
        if (marks) {
            sort_old_vertices(m, vertices_near_marks(m, marks));
        }
        vertices = m->vertices.count +
                   gw_max(0, crossed - m->stale_vertices.count - m->vertices.holes.count);
    }
    gw_surface_style style = {.smooth = m->smooth};
    gw_prepare_surface(m->scratch, m->surface, style, &m->triangles, triangles, &m->vertices,
                       vertices);
}

gw_volume_upload gw_march(gw_arena *arena, gw_march_scratch *buffers, const gw_volume *volume,
                          gw_surface *surface, const gw_dirty_samples *marks, bool smooth)
{
    march m = {.scratch = gw_arena_open(arena),
               .buffers = buffers,
               .volume = volume,
               .surface = surface,
               .smooth = smooth,
               .own = own_cells(gw_chunk_box(volume, surface->view.id))};
    plan(&m, marks);
    if (smooth) {
        write_shared_vertices(&m);
        write_indexed_triangles(&m);
    } else {
        write_flat_triangles(&m);
    }
    gw_volume_upload upload = gw_finish_surface(arena, surface, smooth, &m.triangles, &m.vertices);
    gw_arena_close(m.scratch);
    return upload;
}
