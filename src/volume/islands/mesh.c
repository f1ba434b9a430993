// Marching cubes over an island's grid, which gives the triangles that it had in the volume.
#include "volume/cases.h"
#include "volume/islands/grid.h"

#include <assert.h>

typedef struct mesher {
    gw_arena *scratch;
    const gw_island_grid *grid;
    GW_ARRAY(gw_volume_vertex) vertices;
    GW_ARRAY(uint32_t) indices;
    int *vertex_of_edge; // three for each sample, in two layers of z by turns
} mesher;

static void set_normal(gw_volume_vertex *vertex, gw_xyz direction)
{
    gw_xyz normal = gw_mul3(gw_unit3(direction, (gw_xyz){0, 1, 0}), INT8_MAX);
    vertex->normal[0] = (int8_t)floor(normal.x + 0.5);
    vertex->normal[1] = (int8_t)floor(normal.y + 0.5);
    vertex->normal[2] = (int8_t)floor(normal.z + 0.5);
}

// Its normal is as gw_crossing_normal's.
static gw_volume_vertex vertex_on_edge(const gw_island_grid *grid, gw_ijk at, int axis)
{
    const uint8_t *low = grid->density + gw_island_grid_index(grid, at);
    const uint8_t *high = low + gw_island_grid_stride(grid, axis);
    float share = gw_crossing_share(*low, *high);
    double fall[3];
    for (int i = 0; i < 3; i++) {
        int stride = gw_island_grid_stride(grid, i);
        double at_low = low[-stride] - low[stride];
        fall[i] = i == axis ? 2 * (*low - *high)
                            : at_low + share * (high[-stride] - high[stride] - at_low);
    }
    gw_volume_vertex vertex = {
        gw_narrow(gw_sub3(gw_widen(gw_crossing_point(at, axis, share)), grid->center)),
        .material = grid->material[(*low > *high ? low : high) - grid->density]};
    set_normal(&vertex, (gw_xyz){fall[0], fall[1], fall[2]});
    return vertex;
}

static int *vertex_slot(const mesher *m, gw_ijk at, int axis)
{
    at.z %= 2;
    return &m->vertex_of_edge[3 * gw_island_grid_index(m->grid, at) + axis];
}

static void add_vertices(mesher *m, int z)
{
    const gw_island_grid *grid = m->grid;
    for (int y = 1; y < grid->size.y - 1; y++) {
        for (int x = 1; x < grid->size.x - 1; x++) {
            gw_ijk at = {x, y, z};
            const uint8_t *density = grid->density + gw_island_grid_index(grid, at);
            for (int axis = 0; axis < 3; axis++) {
                if ((*density ^ density[gw_island_grid_stride(grid, axis)]) & GW_SOLID_DENSITY) {
                    *vertex_slot(m, at, axis) = m->vertices.count;
                    GW_PUSH(m->scratch, m->vertices, vertex_on_edge(grid, at, axis));
                }
            }
        }
    }
}

// The solid corners of a cell's side that faces -x, as in a case.
static int solid_side(const gw_island_grid *grid, gw_ijk cell)
{
    const uint8_t *near = grid->density + gw_island_grid_index(grid, cell);
    const uint8_t *far = near + gw_island_grid_stride(grid, 2);
    int up = grid->size.x;
    return near[0] >> 7 | near[up] >> 7 << 2 | far[0] >> 7 << 4 | far[up] >> 7 << 6;
}

static void add_triangles(mesher *m, int z, const gw_cube_case cases[256])
{
    for (int y = 1; y < m->grid->size.y - 1; y++) {
        for (int x = 1, low = 0, high; x < m->grid->size.x - 1; x++, low = high) {
            high = solid_side(m->grid, (gw_ijk){x + 1, y, z});
            const gw_cube_case *pattern = &cases[low | high << 1];
            for (int i = 0; i < 3 * pattern->triangle_count; i++) {
                gw_ijk at = gw_cell_corner((gw_ijk){x, y, z}, gw_edge_corner(pattern->edges[i]));
                GW_PUSH(m->scratch, m->indices,
                        (uint32_t)*vertex_slot(m, at, gw_edge_axis(pattern->edges[i])));
            }
        }
    }
}

static const gw_volume_vertex *make_facets(gw_arena *arena, const mesher *m)
{
    gw_volume_vertex *vertices = GW_ALLOC(arena, gw_volume_vertex, m->indices.count);
    for (int first = 0; first < m->indices.count; first += 3) {
        gw_volume_vertex *v = vertices + first;
        for (int k = 0; k < 3; k++) {
            v[k] = m->vertices.items[m->indices.items[first + k]];
        }
        gw_xyz corner = gw_widen(v[0].position);
        set_normal(v, gw_cross3(gw_sub3(gw_widen(v[1].position), corner),
                                gw_sub3(gw_widen(v[2].position), corner)));
        v[0].material = gw_commonest_material(v[0].material, v[1].material, v[2].material);
        for (int k = 1; k < 3; k++) {
            gw_vec3 position = v[k].position;
            v[k] = v[0];
            v[k].position = position;
        }
    }
    return vertices;
}

static gw_box bounds_of(const gw_volume_vertex *vertices, int count)
{
    assert(vertices && count > 0); // an island has a solid voxel
    gw_box box = {vertices->position, vertices->position};
    for (int i = 1; i < count; i++) {
        gw_vec3 at = vertices[i].position;
        box.min = (gw_vec3){fminf(box.min.x, at.x), fminf(box.min.y, at.y), fminf(box.min.z, at.z)};
        box.max = (gw_vec3){fmaxf(box.max.x, at.x), fmaxf(box.max.y, at.y), fmaxf(box.max.z, at.z)};
    }
    return box;
}

const gw_volume_chunk *gw_mesh_island(gw_arena *arena, const gw_island_grid *grid,
                                      const gw_cube_case cases[256], bool smooth)
{
    mesher m = {.scratch = gw_arena_open(arena), .grid = grid};
    m.vertex_of_edge = GW_ALLOC(m.scratch, int, 2 * 3 * gw_island_grid_stride(grid, 2));
    for (int z = 1; z < grid->size.z - 1; z++) {
        add_vertices(&m, z);
        add_triangles(&m, z - 1, cases);
    }
    gw_volume_chunk *mesh = GW_ZEROED(arena, gw_volume_chunk, 1);
    mesh->id = GW_NONE;
    mesh->bounds = bounds_of(m.vertices.items, m.vertices.count);
    mesh->triangle_count = mesh->triangle_capacity = m.indices.count / 3;
    mesh->vertex_count = mesh->vertex_capacity = smooth ? m.vertices.count : m.indices.count;
    if (smooth) {
        mesh->vertices = GW_COPY(arena, gw_volume_vertex, m.vertices.items, m.vertices.count);
        mesh->indices = GW_COPY(arena, uint32_t, m.indices.items, m.indices.count);
    } else {
        mesh->vertices = make_facets(arena, &m);
    }
    gw_arena_close(m.scratch);
    return mesh;
}
