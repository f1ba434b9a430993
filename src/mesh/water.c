// Water is drawn as its whole box. The ground hides the part that is not water.
#include "mesh/water.h"

#include "base/text.h"
#include "volume/water.h"

enum {
    FACES = 6,
    VERTICES = 4 * FACES,
};

// Corner c of a box lies at its (c & 1, c >> 1 & 1, c >> 2).
static const struct {
    gw_vec3 normal;
    uint8_t corners[4];
} faces[FACES] = {
    {{0, -1, 0}, {0, 1, 5, 4}}, {{-1, 0, 0}, {0, 4, 6, 2}}, {{1, 0, 0}, {1, 3, 7, 5}},
    {{0, 0, -1}, {0, 2, 3, 1}}, {{0, 0, 1}, {4, 5, 7, 6}},  {{0, 1, 0}, {2, 6, 7, 3}},
};

static const gw_primitive *make_box(gw_arena *arena, gw_box box, int material, bool has_texture)
{
    static const int quad[] = {0, 1, 2, 0, 2, 3};
    gw_vec3 *positions = GW_ALLOC(arena, gw_vec3, VERTICES);
    gw_vec3 *normals = GW_ALLOC(arena, gw_vec3, VERTICES);
    gw_uv *uvs = GW_ALLOC(arena, gw_uv, VERTICES);
    uint32_t *indices = GW_ALLOC(arena, uint32_t, 3 * GW_WATER_TRIANGLES);
    for (int i = 0; i < VERTICES; i++) {
        int corner = faces[i / 4].corners[i % 4];
        gw_vec3 normal = normals[i] = faces[i / 4].normal;
        gw_vec3 at = positions[i] =
            (gw_vec3){corner & 1 ? box.max.x : box.min.x, corner & 2 ? box.max.y : box.min.y,
                      corner & 4 ? box.max.z : box.min.z};
        uvs[i] = (gw_uv){normal.x != 0 ? at.z : at.x, normal.y != 0 ? at.z : -at.y};
    }
    for (int i = 0; i < 3 * GW_WATER_TRIANGLES; i++) {
        indices[i] = (uint32_t)(i / 6 * 4 + quad[i % 6]);
    }
    gw_primitive primitive = {.material = material,
                              .positions = positions,
                              .normals = normals,
                              .uvs = has_texture ? uvs : NULL,
                              .vertex_count = VERTICES,
                              .indices = indices,
                              .triangle_count = GW_WATER_TRIANGLES};
    return GW_COPY(arena, gw_primitive, &primitive, 1);
}

void gw_add_water_nodes(gw_arena *arena, gw_mesh *mesh, const gw_volume *volume)
{
    int count = volume->water_count;
    const gw_mesh_material **materials =
        GW_ALLOC(arena, const gw_mesh_material *, mesh->material_count + count);
    const gw_node **nodes = GW_ALLOC(arena, const gw_node *, mesh->node_count + count);
    for (int i = 0; i < mesh->material_count; i++) {
        materials[i] = mesh->materials[i];
    }
    for (int i = 0; i < mesh->node_count; i++) {
        nodes[i] = mesh->nodes[i];
    }
    for (int i = 0; i < count; i++) {
        const gw_water *water = &volume->waters[i];
        gw_mesh_material material = *materials[water->material];
        material.color = water->color;
        const gw_primitive *box =
            make_box(arena, water->bounds, mesh->material_count, *material.texture);
        gw_node node = {.type = GW_NODE_WATER,
                        .name = gw_format_text(arena, "water_%d", i),
                        .source = i,
                        .bounds = water->bounds,
                        .primitives = GW_COPY(arena, const gw_primitive *, &box, 1),
                        .primitive_count = 1};
        materials[mesh->material_count++] = GW_COPY(arena, gw_mesh_material, &material, 1);
        nodes[mesh->node_count++] = GW_COPY(arena, gw_node, &node, 1);
        mesh->vertex_count += VERTICES;
        mesh->triangle_count += GW_WATER_TRIANGLES;
    }
    mesh->materials = materials;
    mesh->nodes = nodes;
}

bool gw_is_water_material(const gw_mesh *mesh, int material)
{
    for (int i = 0; i < mesh->node_count; i++) {
        const gw_node *node = mesh->nodes[i];
        if (node->type == GW_NODE_WATER && node->primitives[0]->material == material) {
            return true;
        }
    }
    return false;
}
