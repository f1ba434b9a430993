// Bakes light into vertices, and adds vertices where blending between the old ones would be wrong.
//
// In each round, the triangles that are new are probed, and each asks for one edge to be halved.
// The most needy are granted first. An edge is known by its two points and is halved in every
// triangle that has them, so a closed mesh stays closed. Scenery is lit but never split.
#include "base/sort.h"
#include "base/tasks.h"
#include "math/random.h"
#include "mesh/shade.h"
#include "mesh/stages.h"

enum {
    MOST_ROUNDS = 128,
    FILTER_SIZE = 1 << 15,
    BATCH = 16, // vertices or triangles in one task
};

#define VISIBLE_ERROR 0.03   // in the square root of light, which is near to what the eye sees
#define SHORTEST_SPLIT 0.3   // metres
#define SMALLEST_SPLIT 0.004 // square metres. Each split halves an area, so splitting ends
#define PROBE_SPACING 1.5

typedef struct split_request {
    bool is_known;
    int side;    // the edge from this corner to the next
    double need; // 0 for none
} split_request;

typedef struct baker {
    gw_mesh_builder *builder;
    gw_lighting lighting;
    GW_ARRAY(split_request) requests; // one for each triangle
    gw_int_array unknown;             // the triangles to probe
} baker;

static gw_xyz position_of(const gw_mesh_builder *builder, int vertex)
{
    return gw_widen(builder->points.items[builder->vertices.items[vertex].point]);
}

static gw_xyz light_in_node(const baker *bake, int node, gw_xyz position, gw_xyz normal)
{
    gw_xyz origin = gw_widen(bake->builder->nodes.items[node].position);
    return gw_shade(&bake->lighting, gw_add3(origin, position), normal);
}

typedef struct vertex_run {
    const baker *bake;
    const int *nodes; // of each vertex from `first` on, or GW_NONE
    int first;
} vertex_run;

static void light_vertices(gw_arena *arena, void *context, int batch)
{
    (void)arena;
    const vertex_run *run = context;
    gw_mesh_builder *builder = run->bake->builder;
    int start = run->first + batch * BATCH;
    for (int i = start; i < gw_min(start + BATCH, builder->vertices.count); i++) {
        gw_builder_vertex *vertex = &builder->vertices.items[i];
        int node = run->nodes[i - run->first];
        if (node != GW_NONE) {
            gw_xyz light =
                light_in_node(run->bake, node, position_of(builder, i), gw_widen(vertex->normal));
            bool is_scenery = builder->nodes.items[node].type == GW_NODE_SCENERY;
            vertex->color =
                gw_narrow(is_scenery ? gw_modulate3(light, gw_widen(vertex->color)) : light);
        }
    }
}

static void light_vertices_from(gw_arena *scratch, const baker *bake, int first)
{
    const gw_mesh_builder *builder = bake->builder;
    int count = builder->vertices.count - first;
    int *nodes = gw_filled_ints(scratch, count, GW_NONE);
    for (int t = 0; t < builder->triangles.count; t++) {
        const gw_builder_triangle *triangle = &builder->triangles.items[t];
        for (int k = 0; k < 3; k++) {
            if (triangle->vertices[k] >= first) {
                nodes[triangle->vertices[k] - first] = triangle->node;
            }
        }
    }
    gw_run_tasks(scratch, (count + BATCH - 1) / BATCH, light_vertices,
                 &(vertex_run){bake, nodes, first});
}

// How wrong the blended colour is at a point, given by the weights of the triangle's corners.
static double error_at(const baker *bake, const gw_builder_triangle *triangle,
                       const double weights[3])
{
    gw_xyz position = {0};
    gw_xyz normal = {0};
    gw_xyz blend = {0};
    for (int k = 0; k < 3; k++) {
        const gw_builder_vertex *vertex = &bake->builder->vertices.items[triangle->vertices[k]];
        position =
            gw_mul_add3(position, weights[k], position_of(bake->builder, triangle->vertices[k]));
        normal = gw_mul_add3(normal, weights[k], gw_widen(vertex->normal));
        blend = gw_mul_add3(blend, weights[k], gw_widen(vertex->color));
    }
    gw_xyz light =
        light_in_node(bake, triangle->node, position, gw_unit3(normal, (gw_xyz){0, 0, 1}));
    return gw_most(
        fabs(sqrt(light.x) - sqrt(blend.x)),
        gw_most(fabs(sqrt(light.y) - sqrt(blend.y)), fabs(sqrt(light.z) - sqrt(blend.z))));
}

// The first visible error along a side, or 0.
static double error_along(const baker *bake, const gw_builder_triangle *triangle, int side,
                          double length)
{
    int steps = length < SHORTEST_SPLIT ? 0 : 2 + (int)gw_least(length / PROBE_SPACING, 14);
    for (int step = 1; step < steps; step++) {
        double weights[3] = {0};
        weights[side] = (double)step / steps;
        weights[gw_after(side, 3)] = 1 - weights[side];
        double error = error_at(bake, triangle, weights);
        if (error > VISIBLE_ERROR) {
            return error;
        }
    }
    return 0;
}

// Wherever the error lies, the longest side is halved. That keeps triangles from becoming slivers,
// along which a shadow would be drawn out into a streak (Rivara's longest-edge bisection).
static split_request request_of(const baker *bake, const gw_builder_triangle *triangle)
{
    const gw_mesh_builder *builder = bake->builder;
    gw_xyz sides[3];
    double lengths[3];
    int longest = 0;
    for (int k = 0; k < 3; k++) {
        sides[k] = gw_sub3(position_of(builder, triangle->vertices[k]),
                           position_of(builder, triangle->vertices[gw_after(k, 3)]));
        lengths[k] = gw_length3(sides[k]);
        longest = lengths[k] > lengths[longest] ? k : longest;
    }
    bool is_behind = builder->vertices.items[triangle->vertices[0]].normal.z < -0.99F;
    bool is_speck = gw_length3(gw_cross3(sides[0], sides[1])) / 2 < SMALLEST_SPLIT;
    if (is_behind || is_speck || builder->nodes.items[triangle->node].type == GW_NODE_SCENERY) {
        return (split_request){.is_known = true};
    }
    double error = 0;
    for (int i = 0; i < 3 && error == 0; i++) {
        int side = (longest + i) % 3;
        error = error_along(bake, triangle, side, lengths[side]);
    }
    if (error == 0 && lengths[longest] > PROBE_SPACING) {
        error = error_at(bake, triangle, (double[]){1.0 / 3, 1.0 / 3, 1.0 / 3});
    }
    return (split_request){true, longest, error > VISIBLE_ERROR ? error * lengths[longest] : 0};
}

static void probe_triangles(gw_arena *arena, void *context, int batch)
{
    (void)arena;
    const baker *bake = context;
    for (int i = batch * BATCH; i < gw_min((batch + 1) * BATCH, bake->unknown.count); i++) {
        int triangle = bake->unknown.items[i];
        bake->requests.items[triangle] =
            request_of(bake, &bake->builder->triangles.items[triangle]);
    }
}

static uint64_t pair_key(int a, int b)
{
    return (uint64_t)gw_min(a, b) << 32 | (uint64_t)gw_max(a, b);
}

static uint64_t edge_key(const gw_mesh_builder *builder, int triangle, int side)
{
    const int *corners = builder->triangles.items[triangle].vertices;
    return pair_key(builder->vertices.items[corners[side]].point,
                    builder->vertices.items[corners[gw_after(side, 3)]].point);
}

static int add_middle_vertex(gw_mesh_builder *builder, int from, int to, int point)
{
    gw_builder_vertex a = builder->vertices.items[from];
    gw_builder_vertex b = builder->vertices.items[to];
    gw_xyz normal = gw_unit3(gw_add3(gw_widen(a.normal), gw_widen(b.normal)), gw_widen(a.normal));
    gw_uv uv = {(a.uv.u + b.uv.u) / 2, (a.uv.v + b.uv.v) / 2};
    GW_PUSH(builder->arena, builder->vertices,
            (gw_builder_vertex){.point = point, .normal = gw_narrow(normal), .uv = uv});
    return builder->vertices.count - 1;
}

// Halves the sides, each given as 3 * triangle + side, which all lie on one edge.
static void split_edge(baker *bake, const gw_keyed *sides, int count)
{
    gw_mesh_builder *builder = bake->builder;
    gw_xyz a = gw_widen(builder->points.items[sides[0].key >> 32]);
    gw_xyz b = gw_widen(builder->points.items[sides[0].key & UINT32_MAX]);
    GW_PUSH(builder->arena, builder->points, gw_narrow(gw_lerp3(a, b, 0.5)));
    uint64_t last_pair = UINT64_MAX;
    int middle = GW_NONE;
    for (int i = 0; i < count; i++) {
        int triangle = sides[i].index / 3;
        int side = sides[i].index % 3;
        gw_builder_triangle half = builder->triangles.items[triangle];
        int from = half.vertices[side];
        int to = half.vertices[gw_after(side, 3)];
        if (pair_key(from, to) != last_pair) {
            last_pair = pair_key(from, to);
            middle = add_middle_vertex(builder, from, to, builder->points.count - 1);
        }
        half.vertices[side] = middle;
        builder->triangles.items[triangle].vertices[gw_after(side, 3)] = middle;
        bake->requests.items[triangle].is_known = false;
        GW_PUSH(builder->arena, builder->triangles, half);
        GW_PUSH(builder->arena, bake->requests, (split_request){0});
    }
}

typedef GW_ARRAY(gw_keyed) keyed_array;

// Every side that lies on an edge which some triangle wants halved, and a few more; by edge.
static keyed_array wished_sides(gw_arena *scratch, const baker *bake, keyed_array needy)
{
    const gw_mesh_builder *builder = bake->builder;
    bool *may_be_wished = GW_ZEROED(scratch, bool, FILTER_SIZE);
    for (int i = 0; i < needy.count; i++) {
        int t = needy.items[i].index;
        may_be_wished[gw_mix_bits(edge_key(builder, t, bake->requests.items[t].side)) %
                      FILTER_SIZE] = true;
    }
    keyed_array sides = {0};
    for (int t = 0; t < builder->triangles.count; t++) {
        for (int k = 0; k < 3; k++) {
            uint64_t key = edge_key(builder, t, k);
            if (may_be_wished[gw_mix_bits(key) % FILTER_SIZE]) {
                GW_PUSH(scratch, sides, (gw_keyed){key, 3 * t + k});
            }
        }
    }
    gw_sort_keyed(scratch, sides.items, sides.count);
    return sides;
}

// Grants requests, but splits no triangle twice. Returns how many triangles that added.
static int grant_wishes(gw_arena *scratch, baker *bake, int allowance)
{
    gw_mesh_builder *builder = bake->builder;
    keyed_array needy = {0};
    for (int t = 0; t < builder->triangles.count; t++) {
        if (bake->requests.items[t].need > 0) {
            GW_PUSH(scratch, needy, (gw_keyed){gw_key_of_double(-bake->requests.items[t].need), t});
        }
    }
    gw_sort_keyed(scratch, needy.items, needy.count);
    keyed_array wished = wished_sides(scratch, bake, needy);
    const gw_keyed *sides = wished.items;

    int added = 0;
    for (int i = 0; i < needy.count; i++) {
        int triangle = needy.items[i].index;
        if (!bake->requests.items[triangle].is_known) {
            continue;
        }
        uint64_t key = edge_key(builder, triangle, bake->requests.items[triangle].side);
        int first = gw_find_keyed(sides, wished.count, key);
        int end = first;
        bool is_free = true;
        for (; end < wished.count && sides[end].key == key; end++) {
            is_free = is_free && bake->requests.items[sides[end].index / 3].is_known;
        }
        if (is_free && added + end - first <= allowance) {
            split_edge(bake, sides + first, end - first);
            added += end - first;
        }
    }
    return added;
}

// Spends only part of what is left, since the halves may be needier than those that now wait.
static int refine(gw_arena *arena, baker *bake, int allowance)
{
    gw_arena *scratch = gw_arena_open(arena);
    bake->unknown = (gw_int_array){0};
    for (int t = 0; t < bake->requests.count; t++) {
        if (!bake->requests.items[t].is_known) {
            GW_PUSH(scratch, bake->unknown, t);
        }
    }
    gw_run_tasks(scratch, (bake->unknown.count + BATCH - 1) / BATCH, probe_triangles, bake);
    int first = bake->builder->vertices.count;
    int added = grant_wishes(scratch, bake, gw_min(allowance, allowance / 4 + 16));
    light_vertices_from(scratch, bake, first);
    gw_arena_close(scratch);
    return added;
}

static bool has_requests(const baker *bake)
{
    for (int t = 0; t < bake->requests.count; t++) {
        if (bake->requests.items[t].need > 0) {
            return true;
        }
    }
    return false;
}

bool gw_bake_light(gw_mesh_builder *builder, const gw_level *level, const gw_mesh_options *options,
                   int allowance, gw_report *report)
{
    gw_arena *scratch = gw_arena_open(builder->arena);
    baker bake = {.builder = builder};
    bake.lighting = gw_set_up_lighting(scratch, builder, level, gw_widen(options->sun), report);
    light_vertices_from(scratch, &bake, 0);
    for (int t = 0; t < builder->triangles.count; t++) {
        GW_PUSH(builder->arena, bake.requests, (split_request){0});
    }
    for (int round = 0, added = 1; round < MOST_ROUNDS && added > 0; round++) {
        added = refine(scratch, &bake, allowance);
        allowance -= added;
    }
    builder->lit = true;
    gw_arena_close(scratch);
    return !has_requests(&bake);
}
