#include "support/volumes.h"

#include "base/sort.h"
#include "base/table.h"
#include "base/text.h"
#include "math/random.h"
#include "math/vector3.h"

const char *recipe_text(gw_arena *arena, const char *size, const char *procedures)
{
    return double_quoted(
        arena,
        gw_format_text(arena,
                       "{'format': 'groundwork-recipe', 'version': 1, 'size': [%s], "
                       "'materials': [{'name': 'stone'}, {'name': 'grass'}, {'name': 'wood'},"
                       "{'name': 'steel', 'indestructible': true}], 'procedures': [\n%s]}",
                       size, procedures));
}

const gw_level *level_of_recipe(gw_arena *arena, const char *size, const char *procedures)
{
    gw_error error;
    gw_bytes text = bytes_of(recipe_text(arena, size, procedures));
    return kept_level(arena, gw_run_recipe(text, NULL, NULL, &error), &error);
}

gw_volume *volume_of(gw_arena *arena, const gw_level *level, bool smooth)
{
    gw_error error;
    gw_volume_options options = gw_default_volume_options();
    options.smooth = smooth;
    return kept_result(arena, gw_make_volume(level, &options, &error), &error);
}

const gw_level *level_of_volume(gw_arena *arena, const gw_level *level, const gw_volume *volume)
{
    gw_error error;
    return kept_result(arena, gw_level_of_volume(level, volume, &error), &error);
}

const gw_volume_uploads *remeshed(gw_arena *arena, gw_volume *volume)
{
    gw_error error;
    return kept_result(arena, gw_remesh_volume(volume, &error), &error);
}

const gw_volume_report *blast(gw_arena *arena, gw_volume *volume, gw_capsule brush)
{
    gw_error error;
    return kept_result(arena, gw_carve_volume(volume, brush, &error), &error);
}

const gw_island *taken(gw_arena *arena, gw_volume *volume, gw_vec3 point)
{
    gw_error error;
    const gw_volume_report *report =
        kept_result(arena, gw_take_island(volume, point, &error), &error);
    require(report->island);
    return report->island;
}

static const gw_volume_vertex *corner_of(const gw_volume_chunk *chunk, int triangle, int k)
{
    uint32_t index =
        chunk->indices ? chunk->indices[3 * triangle + k] : (uint32_t)(3 * triangle + k);
    require(index < (uint32_t)chunk->vertex_count);
    return &chunk->vertices[index];
}

uint64_t hash_of_triangles(const gw_volume_chunk *chunk)
{
    uint64_t sum = 0;
    for (int t = 0; t < chunk->triangle_count; t++) {
        uint64_t hash = GW_HASH_START;
        for (int k = 0; k < 3; k++) {
            const gw_volume_vertex *corner = corner_of(chunk, t, k);
            hash = gw_hash_bytes(hash, corner, sizeof *corner);
            if (chunk->occlusion) {
                hash = gw_hash_bytes(hash, chunk->occlusion + (corner - chunk->vertices), 1);
            }
        }
        sum += gw_mix_bits(hash);
    }
    return sum;
}

static uint64_t edge_key(gw_vec3 from, gw_vec3 to)
{
    const gw_vec3 ends[] = {from, to};
    return gw_mix_bits(gw_hash_bytes(GW_HASH_START, ends, sizeof ends));
}

double closed_chunks(gw_arena *arena, const gw_volume_chunk *const *chunks, int count)
{
    gw_arena *scratch = gw_arena_open(arena);
    GW_ARRAY(gw_keyed) edges = {0};
    GW_ARRAY(gw_keyed) twins = {0};
    double enclosed = 0;
    for (int id = 0; id < count; id++) {
        const gw_volume_chunk *chunk = chunks[id];
        for (int t = 0; t < chunk->triangle_count; t++) {
            gw_xyz corners[3];
            for (int k = 0; k < 3; k++) {
                gw_vec3 from = corner_of(chunk, t, k)->position;
                gw_vec3 to = corner_of(chunk, t, gw_after(k, 3))->position;
                require(from.x >= chunk->bounds.min.x && from.y <= chunk->bounds.max.y);
                GW_PUSH(scratch, edges, (gw_keyed){edge_key(from, to), 0});
                GW_PUSH(scratch, twins, (gw_keyed){edge_key(to, from), 0});
                corners[k] = gw_widen(from);
            }
            enclosed += gw_dot3(corners[0], gw_cross3(corners[1], corners[2])) / 6;
        }
    }
    gw_sort_keyed(scratch, edges.items, edges.count);
    gw_sort_keyed(scratch, twins.items, twins.count);
    for (int i = 0; i < edges.count; i++) {
        require(edges.items[i].key == twins.items[i].key);
        require(i == 0 || edges.items[i].key != edges.items[i - 1].key);
    }
    gw_arena_close(scratch);
    return enclosed;
}

double closed_volume(gw_arena *arena, const gw_volume *volume)
{
    int count = gw_volume_chunk_count(volume);
    const gw_volume_chunk **chunks = GW_ALLOC(arena, const gw_volume_chunk *, count);
    for (int id = 0; id < count; id++) {
        chunks[id] = gw_get_volume_chunk(volume, id);
    }
    return closed_chunks(arena, chunks, count);
}
