// A vertex is made for each wedge: the corners round a point that no crease divides. Among facets
// every edge is a crease. Each wedge gets its normal and light once, so chunks meet without a seam.
#include "mesh/simplify/regroup.h"

#include "base/sort.h"
#include "base/tasks.h"
#include "base/text.h"
#include "mesh/voxels.h"

#define CREASE 0.35 // the cosine between two triangles under which their edge is sharp

enum {
    MOST_SAMPLE_ROWS = 6, // of light, on one triangle
    TRIANGLES_PER_TASK = 1024,
};

typedef struct wedge {
    int point;
    gw_vec3 normal;
    gw_xyz light; // a weighted sum
    double weight;
} wedge;

typedef struct regrouper {
    gw_arena *arena, *scratch;
    const gw_half_edge_mesh *surface;
    const gw_volume *volume;
    const gw_mesh_options *options;
    gw_keyed *order; // the remaining triangles, by cube and material
    int *wedge_of;   // for each corner
    GW_ARRAY(wedge) wedges;
    gw_vec3 *corner_light; // three for each of `order`
    int *places;           // for each wedge, its index in the primitive in hand
} regrouper;

static gw_xyz point_on(const gw_half_edge_mesh *surface, int triangle, gw_xyz shares)
{
    const int *corners = &surface->origins[3 * triangle];
    gw_axes points = {gw_widen(surface->points[corners[0]]), gw_widen(surface->points[corners[1]]),
                      gw_widen(surface->points[corners[2]])};
    return gw_from_axes(&points, shares);
}

// Along the normal, and twice as long as the triangle's area.
static gw_xyz area_vector(const gw_half_edge_mesh *surface, int triangle)
{
    return gw_cross3(point_on(surface, triangle, (gw_xyz){-1, 1, 0}),
                     point_on(surface, triangle, (gw_xyz){-1, 0, 1}));
}

static gw_xyz normal_of(const gw_half_edge_mesh *surface, int triangle)
{
    return gw_unit3(area_vector(surface, triangle), (gw_xyz){0, 1, 0});
}

static bool is_crease(const regrouper *r, int edge)
{
    const gw_half_edge_mesh *surface = r->surface;
    int twin = surface->twins[edge];
    return !r->options->smooth || twin == GW_NONE ||
           (!surface->normals &&
            gw_dot3(normal_of(surface, edge / 3), normal_of(surface, twin / 3)) < CREASE);
}

// Weighting by area keeps wide, flat ground flat up to its rim.
static void add_wedge(regrouper *r, int corner)
{
    const gw_half_edge_mesh *surface = r->surface;
    int first = corner;
    while (!is_crease(r, first) && (first = gw_next_half_edge(surface->twins[first])) != corner) {
    }
    gw_xyz sum = {0, 0, 0};
    int edge = first;
    do {
        r->wedge_of[edge] = r->wedges.count;
        sum = gw_add3(sum, area_vector(surface, edge / 3));
        edge = gw_turn_about_origin(surface, edge);
    } while (edge != GW_NONE && edge != first && !is_crease(r, edge));
    int point = surface->origins[corner];
    gw_vec3 normal = r->options->smooth && surface->normals
                         ? surface->normals[point]
                         : gw_narrow(gw_unit3(sum, (gw_xyz){0, 1, 0}));
    GW_PUSH(r->scratch, r->wedges, (wedge){.point = point, .normal = normal});
}

// A coarse triangle may lie a little under the voxels' own surface, where all is dark.
static gw_xyz out_of_the_solid(const gw_volume *volume, gw_xyz at, gw_xyz normal)
{
    for (int step = 0; step < 6; step++) {
        gw_xyz above = gw_mul_add3(at, 0.5, normal);
        gw_ijk voxel = {(int)floor(above.x), (int)floor(above.y), (int)floor(above.z)};
        if (gw_density_at(volume, voxel) < GW_SOLID_DENSITY) {
            break;
        }
        at = above;
    }
    return at;
}

// Samples the light on a lattice over the triangle. Each corner takes a mean, in which the samples
// near it weigh most, so that a shadow is blurred and neither missed nor spread.
static void light_triangle(const regrouper *r, int triangle, gw_xyz sun, gw_vec3 light[3])
{
    gw_xyz normal = normal_of(r->surface, triangle);
    int rows = 1 + (int)gw_least(sqrt(gw_length3(area_vector(r->surface, triangle))) / 2,
                                 MOST_SAMPLE_ROWS - 1);
    gw_xyz sums[3] = {{0, 0, 0}, {0, 0, 0}, {0, 0, 0}};
    double total = 0; // the same for each corner, by symmetry
    for (int i = 0; i < rows; i++) {
        for (int j = 0; i + j < rows; j++) {
            double shares[3] = {(i + 1.0 / 3) / rows, (j + 1.0 / 3) / rows};
            shares[2] = 1 - shares[0] - shares[1];
            gw_xyz at = point_on(r->surface, triangle, (gw_xyz){shares[0], shares[1], shares[2]});
            gw_vec3 sample =
                gw_light_in_volume(r->volume, sun, out_of_the_solid(r->volume, at, normal), normal);
            for (int k = 0; k < 3; k++) {
                sums[k] = gw_mul_add3(sums[k], shares[k] * shares[k], gw_widen(sample));
            }
            total += shares[0] * shares[0];
        }
    }
    for (int k = 0; k < 3; k++) {
        light[k] = gw_narrow(gw_mul3(sums[k], 1 / total));
    }
}

static void light_triangles(gw_arena *arena, void *context, int task)
{
    (void)arena;
    const regrouper *r = context;
    gw_xyz sun = gw_unit3(gw_widen(r->options->sun), (gw_xyz){0, 1, 0});
    int end = gw_min((task + 1) * TRIANGLES_PER_TASK, r->surface->remaining);
    for (int i = task * TRIANGLES_PER_TASK; i < end; i++) {
        light_triangle(r, r->order[i].index, sun, &r->corner_light[3 * i]);
    }
}

static void light_wedges(regrouper *r)
{
    int count = r->surface->remaining;
    r->corner_light = GW_ALLOC(r->scratch, gw_vec3, 3 * count);
    gw_run_tasks(r->scratch, (count + TRIANGLES_PER_TASK - 1) / TRIANGLES_PER_TASK, light_triangles,
                 r);
    for (int i = 0; i < 3 * count; i++) {
        int triangle = r->order[i / 3].index;
        wedge *one = &r->wedges.items[r->wedge_of[3 * triangle + i % 3]];
        double weight = gw_length3(area_vector(r->surface, triangle)) + 1e-9;
        one->light = gw_mul_add3(one->light, weight, gw_widen(r->corner_light[i]));
        one->weight += weight;
    }
}

static gw_vec3 light_of(const wedge *one)
{
    gw_xyz mean = gw_mul3(one->light, 1 / one->weight);
    return gw_narrow((gw_xyz){gw_least(mean.x, 1), gw_least(mean.y, 1), gw_least(mean.z, 1)});
}

static const gw_primitive *make_primitive(const regrouper *r, const gw_keyed *triangles, int count)
{
    gw_arena *scratch = gw_arena_open(r->scratch);
    uint32_t *indices = GW_ALLOC(r->arena, uint32_t, 3 * count);
    gw_int_array used = {0};
    for (int i = 0; i < 3 * count; i++) {
        int index = r->wedge_of[3 * triangles[i / 3].index + i % 3];
        if (r->places[index] == GW_NONE) {
            r->places[index] = used.count;
            GW_PUSH(scratch, used, index);
        }
        indices[i] = (uint32_t)r->places[index];
    }
    int material = r->surface->materials[triangles->index];
    bool has_texture = *r->volume->materials[material]->texture;
    gw_vec3 *positions = GW_ALLOC(r->arena, gw_vec3, used.count);
    gw_vec3 *normals = GW_ALLOC(r->arena, gw_vec3, used.count);
    gw_uv *uvs = has_texture ? GW_ALLOC(r->arena, gw_uv, used.count) : NULL;
    gw_vec3 *colors = r->options->light ? GW_ALLOC(r->arena, gw_vec3, used.count) : NULL;
    for (int i = 0; i < used.count; i++) {
        const wedge *one = &r->wedges.items[used.items[i]];
        r->places[used.items[i]] = GW_NONE;
        positions[i] = r->surface->points[one->point];
        normals[i] = one->normal;
        if (uvs) {
            uvs[i] = gw_uv_in_volume(positions[i], gw_widen(one->normal));
        }
        if (colors) {
            colors[i] = light_of(one);
        }
    }
    gw_arena_close(scratch);
    gw_primitive primitive = {material, positions,  normals, uvs,
                              colors,   used.count, indices, count};
    return GW_COPY(r->arena, gw_primitive, &primitive, 1);
}

// A key is the cube's z, y and x, and the material, in 16 bits each.
static void sort_triangles(regrouper *r, int side)
{
    const gw_half_edge_mesh *surface = r->surface;
    gw_ijk size = r->volume->size;
    r->order = GW_ALLOC(r->scratch, gw_keyed, surface->remaining);
    for (int t = 0, count = 0; t < surface->triangle_count; t++) {
        if (surface->origins[3 * t] != GW_NONE) {
            gw_xyz middle = gw_mul3(point_on(surface, t, (gw_xyz){1, 1, 1}), 1.0 / 3);
            uint64_t x = (uint64_t)(gw_min((int)middle.x, size.x - 1) / side);
            uint64_t y = (uint64_t)(gw_min((int)middle.y, size.y - 1) / side);
            uint64_t z = (uint64_t)(gw_min((int)middle.z, size.z - 1) / side);
            r->order[count++] = (gw_keyed){z << 48 | y << 32 | x << 16 | surface->materials[t], t};
        }
    }
    gw_sort_keyed(r->scratch, r->order, surface->remaining);
}

// How many of the triangles from `first` on have the same key, but for its lowest bits.
static int run_length(const regrouper *r, int first, int ignored_bits)
{
    int end = first;
    while (end < r->surface->remaining &&
           r->order[end].key >> ignored_bits == r->order[first].key >> ignored_bits) {
        end++;
    }
    return end - first;
}

static const gw_node *make_node(const regrouper *r, gw_mesh *mesh, gw_span triangles)
{
    GW_ARRAY(const gw_primitive *) primitives = {0};
    for (int first = triangles.first; first < triangles.first + triangles.count;) {
        const gw_primitive *primitive =
            make_primitive(r, r->order + first, run_length(r, first, 0));
        GW_PUSH(r->arena, primitives, primitive);
        first += primitive->triangle_count;
        mesh->vertex_count += primitive->vertex_count;
    }
    uint64_t key = r->order[triangles.first].key;
    gw_node node = {
        .type = GW_NODE_CHUNK,
        .name = gw_format_text(r->arena, "chunk_%d_%d_%d", (uint16_t)(key >> 16),
                               (uint16_t)(key >> 32), (uint16_t)(key >> 48)),
        .bounds = gw_box_of_primitives(primitives.items, primitives.count),
        .primitives = primitives.items,
        .primitive_count = primitives.count,
    };
    return GW_COPY(r->arena, gw_node, &node, 1);
}

void gw_add_regrouped_nodes(gw_arena *arena, gw_mesh *mesh, const gw_half_edge_mesh *surface,
                            const gw_volume *volume, int side, const gw_mesh_options *options)
{
    regrouper r = {.arena = arena,
                   .scratch = gw_arena_open(arena),
                   .surface = surface,
                   .volume = volume,
                   .options = options};
    sort_triangles(&r, side);
    r.wedge_of = gw_filled_ints(r.scratch, 3 * surface->triangle_count, GW_NONE);
    for (int corner = 0; corner < 3 * surface->triangle_count; corner++) {
        if (surface->origins[corner] != GW_NONE && r.wedge_of[corner] == GW_NONE) {
            add_wedge(&r, corner);
        }
    }
    if (options->light) {
        light_wedges(&r);
    }
    r.places = gw_filled_ints(r.scratch, r.wedges.count, GW_NONE);
    GW_ARRAY(const gw_node *) nodes = {0};
    for (gw_span cube = {0, 0}; (cube.first += cube.count) < surface->remaining;) {
        cube.count = run_length(&r, cube.first, 16);
        GW_PUSH(arena, nodes, make_node(&r, mesh, cube));
    }
    for (int i = 0; i < mesh->node_count; i++) {
        GW_PUSH(arena, nodes, mesh->nodes[i]);
    }
    mesh->nodes = nodes.items;
    mesh->node_count = nodes.count;
    mesh->triangle_count += surface->remaining;
    gw_arena_close(r.scratch);
}
