// Finds a builder's chunks, and sorts its triangles into primitives.
#include "mesh/builder.h"

#include "base/sort.h"
#include "base/text.h"
#include "math/vector.h"

#include <stdio.h>

static long long cell_of(double coordinate, double side)
{
    return (long long)gw_clamp(floor(coordinate / side), -0x1p53, 0x1p53);
}

int gw_builder_node_at(gw_mesh_builder *builder, gw_node_type type, gw_vec2 place)
{
    const char *name = type == GW_NODE_CHUNK ? "chunk" : "scenery";
    char numbered[64];
    if (builder->chunk > 0) {
        (void)snprintf(numbered, sizeof numbered, "%s_%lld_%lld", name,
                       cell_of(place.x, builder->chunk), cell_of(place.y, builder->chunk));
        name = numbered;
    }
    int node = gw_table_get(&builder->cells, name);
    if (node == GW_NONE) {
        node = builder->nodes.count;
        name = gw_copy_text(builder->arena, name);
        *gw_table_slot(builder->arena, &builder->cells, name) = node;
        GW_PUSH(builder->arena, builder->nodes, (gw_node){.type = type, .name = name});
    }
    return node;
}

typedef struct finisher {
    gw_arena *arena, *scratch;
    const gw_mesh_builder *builder;
    int *places;       // for each of the builder's vertices, its index in the primitive in hand
    gw_int_array used; // the reverse of that
} finisher;

// The texture is projected from the front, and covers the level's bounds once.
static gw_uv uv_across_level(const gw_level *level, gw_vec3 position, gw_vec3 origin)
{
    gw_bounds bounds = level->bounds;
    double x = ((double)position.x + origin.x) * level->pixels_per_meter - bounds.min.x;
    double y = -((double)position.y + origin.y) * level->pixels_per_meter - bounds.min.y;
    return (gw_uv){(float)(x / gw_most(bounds.max.x - bounds.min.x, level->grid)),
                   (float)(y / gw_most(bounds.max.y - bounds.min.y, level->grid))};
}

static const gw_primitive *make_primitive(finisher *f, const gw_keyed *triangles, int count)
{
    const gw_mesh_builder *builder = f->builder;
    uint32_t *indices = GW_ALLOC(f->arena, uint32_t, 3 * (size_t)count);
    f->used.count = 0;
    for (int t = 0; t < count; t++) {
        for (int k = 0; k < 3; k++) {
            int vertex = builder->triangles.items[triangles[t].index].vertices[k];
            if (f->places[vertex] == GW_NONE) {
                f->places[vertex] = f->used.count;
                GW_PUSH(f->scratch, f->used, vertex);
            }
            indices[3 * (size_t)t + (size_t)k] = (uint32_t)f->places[vertex];
        }
    }
    const gw_level *level = builder->level;
    const gw_builder_triangle *first = &builder->triangles.items[triangles[0].index];
    bool spans_level = first->material < level->material_count &&
                       level->materials[first->material]->texture_spans_level;
    gw_vec3 origin = builder->nodes.items[first->node].position;
    gw_vec3 *positions = GW_ALLOC(f->arena, gw_vec3, f->used.count);
    gw_vec3 *normals = GW_ALLOC(f->arena, gw_vec3, f->used.count);
    gw_uv *uvs = GW_ALLOC(f->arena, gw_uv, f->used.count);
    gw_vec3 *colors = builder->lit ? GW_ALLOC(f->arena, gw_vec3, f->used.count) : NULL;
    for (int i = 0; i < f->used.count; i++) {
        const gw_builder_vertex *vertex = &builder->vertices.items[f->used.items[i]];
        positions[i] = builder->points.items[vertex->point];
        normals[i] = vertex->normal;
        uvs[i] = spans_level ? uv_across_level(level, positions[i], origin) : vertex->uv;
        if (colors) {
            colors[i] = vertex->color;
        }
        f->places[f->used.items[i]] = GW_NONE;
    }
    gw_primitive primitive = {
        .material = first->material,
        .positions = positions,
        .normals = normals,
        .uvs = uvs,
        .colors = colors,
        .vertex_count = f->used.count,
        .indices = indices,
        .triangle_count = count,
    };
    return GW_COPY(f->arena, gw_primitive, &primitive, 1);
}

static void widen(float *low, float *high, float value)
{
    *low = value < *low ? value : *low;
    *high = value > *high ? value : *high;
}

gw_box gw_box_of_primitives(const gw_primitive *const *primitives, int count)
{
    gw_box box = {{0, 0, 0}, {0, 0, 0}};
    for (int p = 0; p < count; p++) {
        const gw_vec3 *positions = primitives[p]->positions;
        if (p == 0) {
            box.min = box.max = positions[0];
        }
        for (int i = 0; i < primitives[p]->vertex_count; i++) {
            widen(&box.min.x, &box.max.x, positions[i].x);
            widen(&box.min.y, &box.max.y, positions[i].y);
            widen(&box.min.z, &box.max.z, positions[i].z);
        }
    }
    return box;
}

static const gw_mesh_material *const *copy_materials(gw_arena *arena,
                                                     const gw_mesh_builder *builder)
{
    const gw_mesh_material **all =
        GW_ALLOC(arena, const gw_mesh_material *, builder->materials.count);
    for (int m = 0; m < builder->materials.count; m++) {
        gw_mesh_material *copy = GW_COPY(arena, gw_mesh_material, &builder->materials.items[m], 1);
        copy->name = gw_copy_text(arena, copy->name);
        copy->texture = gw_copy_text(arena, copy->texture);
        all[m] = copy;
    }
    return all;
}

gw_mesh gw_finish_builder(gw_arena *arena, const gw_mesh_builder *builder)
{
    finisher f = {.arena = arena, .scratch = gw_arena_open(arena), .builder = builder};
    f.places = gw_filled_ints(f.scratch, builder->vertices.count, GW_NONE);
    int count = builder->triangles.count;
    gw_keyed *order = GW_ALLOC(f.scratch, gw_keyed, count);
    for (int t = 0; t < count; t++) {
        const gw_builder_triangle *triangle = &builder->triangles.items[t];
        order[t] = (gw_keyed){(uint64_t)triangle->node << 32 | (uint64_t)triangle->material, t};
    }
    gw_sort_keyed(f.scratch, order, count);

    const gw_node **nodes = GW_ALLOC(arena, const gw_node *, builder->nodes.count);
    gw_mesh mesh = {.nodes = nodes, .triangle_count = count, .lit = builder->lit};
    GW_ARRAY(const gw_primitive *) primitives = {0};
    for (int n = 0, first = 0; n < builder->nodes.count; n++) {
        primitives.count = 0;
        for (int end = first; first < count && order[first].key >> 32 == (uint64_t)n; first = end) {
            while (end < count && order[end].key == order[first].key) {
                end++;
            }
            GW_PUSH(f.scratch, primitives, make_primitive(&f, order + first, end - first));
            mesh.vertex_count += f.used.count;
        }
        gw_node node = builder->nodes.items[n];
        if (primitives.count > 0 || node.type == GW_NODE_ENTITY) {
            node.name = gw_copy_text(arena, node.name);
            node.bounds = gw_box_of_primitives(primitives.items, primitives.count);
            node.primitives =
                GW_COPY(arena, const gw_primitive *, primitives.items, primitives.count);
            node.primitive_count = primitives.count;
            nodes[mesh.node_count++] = GW_COPY(arena, gw_node, &node, 1);
        }
    }
    mesh.materials = copy_materials(arena, builder);
    mesh.material_count = builder->materials.count;
    gw_arena_close(f.scratch);
    return mesh;
}
