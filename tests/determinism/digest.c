// Prints a hash of everything that the run-time library makes of some levels' JSON and recipes:
// their meshes, and their state after a long log of edits. Every build of it must print the same.
//
//     digest THREADS FILE...
#include "base/file.h"
#include "base/table.h"
#include "math/random.h"
#include "store/level_json.h"
#include "store/recipe_reader.h"

#include <groundwork/groundwork.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    EDITS = 400,
    PATHS = 100,
};

typedef struct digest {
    const char *path;
    gw_arena *arena;
    gw_error error;
    uint64_t hash;
} digest;

static void *kept(digest *d, void *result)
{
    if (!result) {
        gw_pass_on(d->arena, &d->error);
    }
    gw_arena_defer(d->arena, gw_free, result);
    return result;
}

static void add(digest *d, const void *items, int count, size_t size)
{
    d->hash = items ? gw_hash_bytes(d->hash, items, (size_t)count * size) : d->hash;
}

static void add_level(digest *d, const gw_level *level, bool lit, int max_triangles)
{
    gw_buffer json = {.arena = d->arena};
    gw_write_level_json(&json, level, false);
    add(d, json.data, 1, json.size);
    gw_mesh_options options = gw_default_mesh_options();
    options.host = gw_host_of(d->arena);
    options.depth = level->volume ? 0 : 32;
    options.bevel = options.depth / 8;
    options.light = lit;
    options.smooth = true;
    options.max_triangles = max_triangles;
    const gw_mesh *mesh = kept(d, gw_make_mesh(level, &options, &d->error));
    for (int n = 0; n < mesh->node_count; n++) {
        for (int p = 0; p < mesh->nodes[n]->primitive_count; p++) {
            const gw_primitive *primitive = mesh->nodes[n]->primitives[p];
            add(d, primitive->positions, primitive->vertex_count, sizeof(gw_vec3));
            add(d, primitive->normals, primitive->vertex_count, sizeof(gw_vec3));
            add(d, primitive->colors, primitive->vertex_count, sizeof(gw_vec3));
            add(d, primitive->indices, 3 * primitive->triangle_count, sizeof(uint32_t));
        }
    }
}

static double draw(gw_random *random, double most)
{
    return gw_random_between(random, 0, most);
}

static void add_jumps_and_sight(digest *d, const gw_terrain *terrain)
{
    gw_agent_options agent = gw_default_agent_options();
    agent.host = gw_host_of(d->arena);
    const gw_platform_graph *graph =
        kept(d, gw_make_terrain_platform_graph(terrain, &agent, &d->error));
    const gw_platform_map *map = kept(d, gw_copy_platform_map(graph, NULL, &d->error));
    gw_viewer *viewer = kept(
        d, gw_make_viewer(kept(d, gw_make_terrain_occluders(terrain, NULL, &d->error)), &d->error));
    for (int i = 0; i < map->link_count; i++) {
        add(d, &map->links[i].velocity, 1, sizeof(gw_vec2));
        const gw_visibility *seen = gw_find_visibility(viewer, map->links[i].to, 200);
        add(d, seen->points, seen->point_count, sizeof(gw_vec2));
    }
}

// Between points all over the level, which need not be free.
static void add_paths(digest *d, const gw_terrain *terrain, gw_bounds bounds)
{
    gw_navigation_options options = gw_default_navigation_options();
    options.host = gw_host_of(d->arena);
    const gw_navigation *navigation =
        kept(d, gw_make_terrain_navigation(terrain, 6, &options, &d->error));
    gw_pathfinder *pathfinder = kept(d, gw_make_pathfinder(navigation, &d->error));
    gw_random random = {1};
    gw_vec2 from = bounds.min;
    for (int i = 0; i < PATHS; i++) {
        gw_vec2 to = {draw(&random, bounds.max.x), 0};
        to.y = draw(&random, bounds.max.y);
        const gw_route *route = gw_find_path_towards(pathfinder, from, to);
        add(d, route->points, route->point_count, sizeof(gw_vec2));
        from = to;
    }
}

static void damage_terrain(digest *d, const gw_level *level)
{
    gw_terrain *terrain = kept(d, gw_make_terrain(level, NULL, &d->error));
    gw_ball ball = gw_default_ball((gw_vec2){level->bounds.max.x / 3, level->bounds.max.y / 3}, 6);
    gw_random random = {1};
    for (int i = 0; i < EDITS; i++) {
        gw_vec2 at = {draw(&random, level->bounds.max.x), 0};
        at.y = draw(&random, level->bounds.max.y);
        gw_brush brush = {&at, 1, 2 + draw(&random, 25)};
        kept(d,
             i % 3 ? gw_carve(terrain, brush, &d->error) : gw_fill(terrain, brush, 0, &d->error));
        gw_step_ball(terrain, &ball, 1.0 / 60);
        add(d, &ball.position, 1, sizeof ball.position);
    }
    add_jumps_and_sight(d, terrain);
    add_paths(d, terrain, level->bounds);
    // Lighting all these craters would take minutes under an emulator.
    add_level(d, kept(d, gw_level_of_terrain(level, terrain, &d->error)), false, 0);
}

static void damage_volume(digest *d, const gw_level *level, bool has_looks)
{
    gw_volume_options options = gw_default_volume_options();
    options.smooth = options.smooth_borders = options.occlusion = has_looks;
    options.host = gw_host_of(d->arena);
    gw_volume *volume = kept(d, gw_make_volume(level, &options, &d->error));
    gw_vec3 size = gw_volume_size(volume);
    gw_set_volume_viewer(volume, (gw_vec3){0, 0, 0}, has_looks ? 24 : INFINITY);
    gw_random random = {1};
    for (int i = 0; i < EDITS; i++) {
        gw_vec3 from = {(float)draw(&random, size.x), size.y, 0};
        from.z = (float)draw(&random, size.z);
        gw_volume_hit hit = {.point = from};
        gw_cast_volume_ray(volume, from, (gw_vec3){size.x / 2, 0, size.z / 2}, &hit);
        gw_capsule brush = {hit.point, hit.point, (float)draw(&random, 6)};
        kept(d, i % 3 ? gw_carve_volume(volume, brush, &d->error)
                      : gw_fill_volume(volume, brush, 0, &d->error));
        kept(d, gw_remesh_volume(volume, &d->error));
    }
    for (int id = 0; id < gw_volume_chunk_count(volume); id++) {
        const gw_volume_chunk *chunk = gw_get_volume_chunk(volume, id);
        add(d, chunk->vertices, chunk->vertex_count, sizeof *chunk->vertices);
        add(d, chunk->occlusion, has_looks ? chunk->vertex_count : 0, 1);
    }
    const gw_bytes *saved = kept(d, gw_write_volume(volume, &d->error));
    add(d, saved->data, 1, saved->size);
}

static void digest_file(gw_arena *arena, void *context)
{
    digest *d = context;
    d->arena = arena;
    gw_bytes text;
    gw_read_file(arena, d->path, &text);
    const gw_host *host = gw_host_of(arena);
    const gw_level *level =
        kept(d, gw_is_recipe(arena, text, d->path) ? gw_run_recipe(text, NULL, host, &d->error)
                                                   : gw_read_level(text, host, &d->error));
    add_level(d, level, true, 0);
    if (level->volume) {
        add_level(d, level, true, 15000);
        damage_volume(d, level, false);
        damage_volume(d, level, true);
    } else {
        damage_terrain(d, level);
    }
}

int main(int argc, char **argv)
{
    for (int i = 2; i < argc; i++) {
        digest d = {.path = argv[i], .hash = GW_HASH_START};
        gw_error error;
        if (!gw_run(&(gw_host){.threads = (int)strtol(argv[1], NULL, 10)}, &error, digest_file,
                    &d)) {
            fprintf(stderr, "%s\n", error.text);
            return 1;
        }
        printf("%016" PRIx64 " %s\n", d.hash, gw_file_name(d.path));
    }
    return 0;
}
