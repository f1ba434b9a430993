// Marches each chunk of a volume, and converts its triangles into a node of a mesh.
#include "mesh/voxels.h"

#include "base/tasks.h"
#include "base/text.h"
#include "volume/cases.h"
#include "volume/surface/remesh.h"

#include <limits.h>

typedef struct conversion {
    const gw_volume *volume;
    const gw_mesh_options *options;
    const gw_node **nodes; // for each chunk, or NULL
} conversion;

// A chunk's triangles, which last as long as an arena.
typedef struct held_surface {
    gw_surface surface;
    gw_allocator allocator;
} held_surface;

static void release(void *resource)
{
    held_surface *held = resource;
    gw_heap_free(&held->allocator, held->surface.vertices);
}

static uint32_t corner_of(const gw_volume_chunk *chunk, int triangle, int k)
{
    return chunk->indices ? chunk->indices[3 * triangle + k] : (uint32_t)(3 * triangle + k);
}

static uint8_t material_of(const gw_volume_chunk *chunk, int triangle)
{
    return gw_commonest_material(chunk->vertices[corner_of(chunk, triangle, 0)].material,
                                 chunk->vertices[corner_of(chunk, triangle, 1)].material,
                                 chunk->vertices[corner_of(chunk, triangle, 2)].material);
}

gw_uv gw_uv_in_volume(gw_vec3 at, gw_xyz normal)
{
    if (fabs(normal.y) >= fabs(normal.x) && fabs(normal.y) >= fabs(normal.z)) {
        return (gw_uv){at.x, normal.y > 0 ? at.z : -at.z};
    }
    if (fabs(normal.x) > fabs(normal.z)) {
        return (gw_uv){normal.x > 0 ? -at.z : at.z, -at.y};
    }
    return (gw_uv){normal.z > 0 ? at.x : -at.x, -at.y};
}

// A facet has one colour, as it has one normal.
static const gw_vec3 *bake(gw_arena *arena, const conversion *work, const gw_primitive *primitive)
{
    gw_vec3 *colors = GW_ALLOC(arena, gw_vec3, primitive->vertex_count);
    gw_xyz sun = gw_unit3(gw_widen(work->options->sun), (gw_xyz){0, 1, 0});
    int together = work->options->smooth ? 1 : 3;
    for (int first = 0; first < primitive->vertex_count; first += together) {
        gw_xyz middle = {0, 0, 0};
        for (int i = first; i < first + together; i++) {
            middle = gw_mul_add3(middle, 1.0 / together, gw_widen(primitive->positions[i]));
        }
        gw_vec3 light =
            gw_light_in_volume(work->volume, sun, middle, gw_widen(primitive->normals[first]));
        for (int i = first; i < first + together; i++) {
            colors[i] = light;
        }
    }
    return colors;
}

static const gw_primitive *make_primitive(gw_arena *arena, gw_arena *scratch,
                                          const conversion *work, const gw_volume_chunk *chunk,
                                          int material, int triangle_count)
{
    int *places = gw_filled_ints(scratch, chunk->vertex_count, GW_NONE);
    gw_int_array used = {0};
    uint32_t *indices = GW_ALLOC(arena, uint32_t, 3 * triangle_count);
    for (int t = 0, written = 0; t < chunk->triangle_count; t++) {
        for (int k = 0; k < 3 && material_of(chunk, t) == material; k++) {
            uint32_t vertex = corner_of(chunk, t, k);
            if (places[vertex] == GW_NONE) {
                places[vertex] = used.count;
                GW_PUSH(scratch, used, (int)vertex);
            }
            indices[written++] = (uint32_t)places[vertex];
        }
    }
    gw_vec3 *positions = GW_ALLOC(arena, gw_vec3, used.count);
    gw_vec3 *normals = GW_ALLOC(arena, gw_vec3, used.count);
    bool has_texture = *work->volume->materials[material]->texture;
    gw_uv *uvs = has_texture ? GW_ALLOC(arena, gw_uv, used.count) : NULL;
    for (int i = 0; i < used.count; i++) {
        gw_volume_vertex vertex = chunk->vertices[used.items[i]];
        gw_xyz normal = {vertex.normal[0], vertex.normal[1], vertex.normal[2]};
        positions[i] = vertex.position;
        normals[i] = gw_narrow(gw_unit3(normal, (gw_xyz){0, 1, 0}));
        if (uvs) {
            uvs[i] = gw_uv_in_volume(vertex.position, normal);
        }
    }
    gw_primitive primitive = {material, positions,  normals, uvs,
                              NULL,     used.count, indices, triangle_count};
    primitive.colors = work->options->light ? bake(arena, work, &primitive) : NULL;
    return GW_COPY(arena, gw_primitive, &primitive, 1);
}

static const gw_node *make_node(gw_arena *arena, gw_surface_scratch buffers, const conversion *work,
                                int id)
{
    gw_arena *scratch = gw_arena_open(arena);
    held_surface *held = GW_ALLOC(scratch, held_surface, 1);
    *held = (held_surface){.surface.view.id = id, .allocator = gw_host_of(arena)->allocator};
    gw_arena_defer(scratch, release, held);
    gw_surface_style style = {work->options->smooth, work->options->smooth_borders, false};
    if (style.smooth_borders) {
        gw_patch_surface(scratch, buffers.patch, work->volume, &held->surface, NULL, style, NULL);
    } else {
        gw_march(scratch, buffers.march, work->volume, &held->surface, NULL, style.smooth);
    }
    const gw_volume_chunk *chunk = &held->surface.view;
    int counts[GW_MOST_VOLUME_MATERIALS] = {0};
    for (int t = 0; t < chunk->triangle_count; t++) {
        counts[material_of(chunk, t)]++;
    }
    GW_ARRAY(const gw_primitive *) primitives = {0};
    for (int m = 0; m < work->volume->material_count; m++) {
        if (counts[m] > 0) {
            GW_PUSH(arena, primitives, make_primitive(arena, scratch, work, chunk, m, counts[m]));
        }
    }
    gw_arena_close(scratch);
    gw_ijk min = gw_chunk_box(work->volume, id).min;
    gw_node node = {
        .type = GW_NODE_CHUNK,
        .name = gw_format_text(arena, "chunk_%d_%d_%d", min.x / GW_CHUNK_SIDE,
                               min.y / GW_CHUNK_SIDE, min.z / GW_CHUNK_SIDE),
        .bounds = gw_box_of_primitives(primitives.items, primitives.count),
        .primitives = primitives.items,
        .primitive_count = primitives.count,
    };
    return primitives.count > 0 ? GW_COPY(arena, gw_node, &node, 1) : NULL;
}

static void convert_chunks(gw_arena *arena, void *context, int task)
{
    const conversion *work = context;
    gw_arena *scratch = gw_arena_open(arena);
    gw_surface_scratch buffers = gw_make_surface_scratch(scratch);
    gw_span ids = gw_chunks_of_task(work->volume, task);
    for (int id = ids.first; id < ids.first + ids.count; id++) {
        bool has_surface = gw_chunk_may_have_surface(work->volume, id);
        work->nodes[id] = has_surface ? make_node(arena, buffers, work, id) : NULL;
    }
    gw_arena_close(scratch);
}

void gw_add_volume_nodes(gw_arena *arena, gw_mesh *mesh, const gw_volume *volume,
                         const gw_mesh_options *options)
{
    const gw_node **nodes =
        GW_ALLOC(arena, const gw_node *, volume->chunk_count + mesh->node_count);
    conversion work = {volume, options, nodes};
    gw_run_tasks(arena, gw_chunk_task_count(volume), convert_chunks, &work);
    int count = 0;
    for (int id = 0; id < volume->chunk_count; id++) {
        const gw_node *node = nodes[count] = nodes[id];
        count += node != NULL;
        for (int p = 0; node && p < node->primitive_count; p++) {
            if (node->primitives[p]->vertex_count > INT_MAX / 4 - mesh->vertex_count) {
                gw_fail(arena, GW_OVER_LIMIT, GW_NOWHERE,
                        "the mesh is over the limit of %d vertices; make the volume smaller",
                        INT_MAX / 4);
            }
            mesh->vertex_count += node->primitives[p]->vertex_count;
            mesh->triangle_count += node->primitives[p]->triangle_count;
        }
    }
    for (int i = 0; i < mesh->node_count; i++) {
        nodes[count++] = mesh->nodes[i];
    }
    mesh->nodes = nodes;
    mesh->node_count = count;
}
