// The example biomes' ground in few triangles, beside meshoptimizer.
#include "bench.h"

#include "base/text.h"
#include "mesh/simplify/collapse.h"
#include "support/surfaces.h"

#include <float.h>
#include <meshoptimizer.h>

enum {
    BUDGET = 15000,
    SAMPLES = 20000,
};

typedef struct peer_vertex {
    gw_vec3 position;
    int material;
} peer_vertex;

typedef struct contest {
    gw_arena *arena, *ours; // the second holds `result`
    const gw_mesh *mesh;
    gw_box box;
    gw_half_edge_mesh result;
    peer_vertex *vertices;
    unsigned *indices, *peer_result;
    size_t vertex_count, index_count, peer_count;
} contest;

static double simplify(void *context)
{
    contest *c = context;
    gw_arena_close(c->ours);
    c->ours = gw_arena_open(c->arena);
    c->result = gw_weld_mesh(c->ours, c->mesh);
    gw_collapse_edges(c->ours, &c->result, c->box, BUDGET);
    return c->result.remaining;
}

static double simplify_by_peer(void *context)
{
    contest *c = context;
    c->peer_count = meshopt_simplify(c->peer_result, c->indices, c->index_count,
                                     &c->vertices->position.x, c->vertex_count, sizeof *c->vertices,
                                     (size_t)3 * BUDGET, FLT_MAX, 0, NULL);
    return (double)c->peer_count / 3;
}

// The peer keeps a border where vertices are doubled along it, and is fastest where none are.
static void index_for_peer(contest *c, surface whole, bool keeps_borders)
{
    size_t count = c->index_count = 3 * (size_t)whole.count;
    peer_vertex *corners = GW_ALLOC(c->arena, peer_vertex, count);
    for (size_t i = 0; i < count; i++) {
        const surface_triangle *one = &whole.items[i / 3];
        corners[i] = (peer_vertex){one->corners[i % 3], keeps_borders ? one->material : 0};
    }
    c->indices = GW_ALLOC(c->arena, unsigned, count);
    c->peer_result = GW_ALLOC(c->arena, unsigned, count);
    c->vertex_count =
        meshopt_generateVertexRemap(c->indices, NULL, count, corners, count, sizeof *corners);
    c->vertices = GW_ALLOC(c->arena, peer_vertex, c->vertex_count);
    for (size_t i = 0; i < count; i++) {
        c->vertices[c->indices[i]] =
            (peer_vertex){corners[i].position, whole.items[i / 3].material};
    }
}

static surface our_surface(const contest *c)
{
    surface all = {0};
    for (int t = 0; t < c->result.triangle_count; t++) {
        const int *at = &c->result.origins[3 * t];
        const gw_vec3 *points = c->result.points;
        if (at[0] != GW_NONE) {
            GW_PUSH(c->arena, all,
                    (surface_triangle){{points[at[0]], points[at[1]], points[at[2]]},
                                       c->result.materials[t]});
        }
    }
    return all;
}

static surface peer_surface(const contest *c)
{
    surface all = {0};
    for (size_t i = 0; i < c->peer_count; i += 3) {
        surface_triangle one = {.material = c->vertices[c->peer_result[i]].material};
        for (size_t k = 0; k < 3; k++) {
            one.corners[k] = c->vertices[c->peer_result[i + k]].position;
        }
        GW_PUSH(c->arena, all, one);
    }
    return all;
}

static const char *quality_of(gw_arena *arena, surface whole, surface coarse)
{
    deviation off = deviation_of(arena, whole, coarse, SAMPLES);
    return gw_format_text(arena,
                          "%d triangles, error %.3f mean %.2f worst, volume %+.3f%%, %.1f%% "
                          "recoloured, %d unpaired edges",
                          coarse.count, off.mean, off.worst,
                          100 * (volume_within(coarse) / volume_within(whole) - 1),
                          100 * off.recolored, unpaired_edges(arena, coarse));
}

static void compare_on(gw_arena *arena, const char *name)
{
    gw_error error;
    const char *path = gw_format_text(arena, PROJECT_FOLDER "/examples/biomes/%s.json", name);
    gw_level *level = required(gw_load_level(path, NULL, &error), &error);
    gw_mesh_options options = gw_default_mesh_options();
    options.smooth = true;
    gw_mesh *mesh = required(gw_make_mesh(level, &options, &error), &error);
    gw_mesh ground = *mesh;
    while (ground.nodes[ground.node_count - 1]->type != GW_NODE_CHUNK) {
        ground.node_count--;
    }
    surface whole = surface_of(arena, &ground);
    ground.triangle_count = whole.count;
    contest c = {.arena = arena,
                 .ours = gw_arena_open(arena),
                 .mesh = &ground,
                 .box.max = gw_volume_size(level->volume)};
    for (int keeps_borders = 1; keeps_borders >= 0; keeps_borders--) {
        index_for_peer(&c, whole, keeps_borders);
        timing result = race(simplify, simplify_by_peer, &c, 5);
        print_row("simplify", keeps_borders ? "meshoptimizer" : "meshoptimizer, no borders", result,
                  "%s, %d triangles; ours: %s; peer: %s", name, whole.count,
                  quality_of(arena, whole, our_surface(&c)),
                  quality_of(arena, whole, peer_surface(&c)));
    }
    gw_free(mesh);
    gw_free(level);
}

void bench_simplify(gw_arena *arena)
{
    static const char *const names[] = {"hills", "islands", "mesas", "grotto"};
    for (int i = 0; i < GW_COUNT_OF(names); i++) {
        compare_on(arena, names[i]);
    }
}
