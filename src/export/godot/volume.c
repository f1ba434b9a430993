// A volume's mesh as a 3D scene. A voxel is a metre, and each chunk is a static body whose collider
// is its own triangles.
#include "export/godot/scene.h"

#include "base/number.h"
#include "export/godot/resources.h"
#include "export/godot/writer.h"
#include "math/vector3.h"
#include "mesh/water.h"

#include <groundwork/water.h>

#define COLLIDER_DECIMALS 4

static int add_material(gw_scene_text *scene, gw_scene_textures *textures,
                        const gw_mesh_material *material, bool is_lit, bool is_water)
{
    gw_scene_texture texture = gw_add_texture(scene, textures, material->texture, (gw_color){0});
    gw_buffer *out = &scene->resources;
    int id = gw_begin_resource(scene, "StandardMaterial3D");
    gw_append(out, "resource_name = ");
    gw_append_quoted(out, material->name);
    gw_append(out, "\nvertex_color_use_as_albedo = true\nvertex_color_is_srgb = true\n");
    gw_append(out, is_lit ? "shading_mode = 0\n" : "");
    if (texture.id == GW_NONE) {
        gw_set_color(out, "albedo_color", material->color);
    } else {
        gw_append_format(out, "albedo_texture = SubResource(\"%d\")\n", texture.id);
    }
    if (is_water) {
        gw_append(out, "transparency = 1\ncull_mode = 2\n"); // blended, from both sides
        gw_set_number(out, "roughness", GW_WATER_ROUGHNESS);
        if (texture.id != GW_NONE) {
            gw_set_color(out, "albedo_color", (gw_color){255, 255, 255, material->color.a});
        }
    }
    return id;
}

static int add_collider(gw_scene_text *scene, const gw_primitive *primitive)
{
    gw_buffer *out = &scene->resources;
    int id = gw_begin_resource(scene, "ConcavePolygonShape3D");
    gw_append(out, "data = PackedVector3Array(");
    for (int i = 0; i < 3 * primitive->triangle_count; i++) {
        int clockwise = i - i % 3 + 2 - i % 3;
        gw_vec3 point = primitive->positions[primitive->indices[clockwise]];
        const double numbers[] = {point.x, point.y, point.z};
        for (int axis = 0; axis < 3; axis++) {
            gw_append(out, i + axis > 0 ? ", " : "");
            gw_append_rounded(out, numbers[axis], COLLIDER_DECIMALS);
        }
    }
    gw_append(out, ")\n");
    return id;
}

static void describe_material(gw_scene_text *scene, const gw_material *material)
{
    const gw_property metadata[] = {
        GW_TEXT_ENTRY("material", material->name),
        GW_FLAG_ENTRY("deadly", material->deadly),
        GW_FLAG_ENTRY("sticky", material->sticky),
        GW_NUMBER_ENTRY("drag", material->drag),
    };
    gw_set_metadata(scene, metadata, GW_COUNT_OF(metadata));
}

static _Noreturn void refuse_level(gw_arena *arena)
{
    gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE,
            "the mesh was not made of this level; pass the one that it was");
}

// A physics material belongs to a whole body, so there is one for each material of a chunk.
static void add_body(gw_scene_text *scene, const char *parent, const gw_primitive *primitive,
                     const gw_material *material)
{
    const char *path = gw_begin_node(scene, parent, material->name, "StaticBody3D");
    gw_set_resource(scene, "physics_material_override",
                    gw_begin_resource(scene, "PhysicsMaterial"));
    gw_set_number(&scene->resources, "friction", material->friction);
    gw_set_number(&scene->resources, "bounce", material->restitution);
    describe_material(scene, material);
    gw_begin_node(scene, path, "shape", "CollisionShape3D");
    gw_set_resource(scene, "shape", add_collider(scene, primitive));
}

// An area detects, and blocks nothing. Its origin lies on the surface, so a body's depth is the
// difference of their heights.
static void add_water(gw_scene_text *scene, const char *parent, const gw_level *level, int index)
{
    const gw_water *water = level->volume ? gw_get_water(level->volume, index) : NULL;
    if (!water) {
        refuse_level(scene->arena);
    }
    const gw_material *material = level->materials[water->material];
    gw_xyz size = gw_sub3(gw_widen(water->bounds.max), gw_widen(water->bounds.min));
    gw_xyz middle = gw_mul_add3(gw_widen(water->bounds.min), 0.5, size);
    const char *path = gw_begin_node(scene, parent, material->name, "Area3D");
    gw_set_numbers(&scene->nodes, "position", "Vector3",
                   (double[]){middle.x, water->bounds.max.y, middle.z}, 3);
    if (material->drag > 0) {
        gw_append(&scene->nodes, "linear_damp_space_override = 1\n"); // added to the body's own
        gw_set_number(&scene->nodes, "linear_damp", material->drag);
    }
    describe_material(scene, material);
    gw_begin_node(scene, path, "shape", "CollisionShape3D");
    gw_set_numbers(&scene->nodes, "position", "Vector3", (double[]){0, -size.y / 2, 0}, 3);
    gw_set_resource(scene, "shape", gw_begin_resource(scene, "BoxShape3D"));
    gw_set_numbers(&scene->resources, "size", "Vector3", (double[]){size.x, size.y, size.z}, 3);
}

static void add_entity(gw_scene_text *scene, const gw_export_options *options,
                       const gw_entity *entity)
{
    double scale = entity->scale > 0 ? entity->scale : 1;
    gw_begin_entity(scene, options, entity, "Marker3D");
    gw_set_numbers(&scene->nodes, "position", "Vector3",
                   (double[]){entity->position.x, entity->position.y, entity->z}, 3);
    gw_set_numbers(&scene->nodes, "rotation", "Vector3", (double[]){0, entity->angle, 0}, 3);
    gw_set_numbers(&scene->nodes, "scale", "Vector3", (double[]){scale, scale, scale}, 3);
}

void gw_write_godot_3d_scene(gw_buffer *buffer, const gw_mesh *mesh, const gw_level *level,
                             const gw_export_options *options)
{
    gw_arena *scratch = gw_arena_open(buffer->arena);
    gw_scene_text scene = gw_begin_scene(scratch, false);
    gw_scene_textures textures = {.assets = options->assets};
    int *materials = GW_ALLOC(scratch, int, mesh->material_count);
    for (int i = 0; i < mesh->material_count; i++) {
        materials[i] = add_material(&scene, &textures, mesh->materials[i], mesh->lit,
                                    gw_is_water_material(mesh, i));
    }
    gw_begin_node(&scene, NULL, "Level", "Node3D");
    for (int i = 0; i < mesh->node_count; i++) {
        const gw_node *node = mesh->nodes[i];
        if (node->primitive_count == 0) {
            continue;
        }
        const char *path = gw_begin_node(&scene, ".", node->name, "MeshInstance3D");
        gw_set_resource(&scene, "mesh", gw_add_node_resource(&scene, node, materials));
        if (node->type == GW_NODE_WATER) {
            add_water(&scene, path, level, node->source);
        }
        for (int p = 0; node->type == GW_NODE_CHUNK && p < node->primitive_count; p++) {
            const gw_primitive *primitive = node->primitives[p];
            if (primitive->material >= level->material_count) {
                refuse_level(scratch);
            }
            add_body(&scene, path, primitive, level->materials[primitive->material]);
        }
    }
    for (int i = 0; i < level->entity_count; i++) {
        add_entity(&scene, options, level->entities[i]);
    }
    gw_append_scene(buffer, &scene);
    gw_arena_close(scratch);
}
