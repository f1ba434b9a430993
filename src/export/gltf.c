// Describes a mesh's nodes, primitives and materials in glTF's JSON. The format allows no empty
// list.
#include "export/gltf.h"

#include "base/table.h"
#include "export/art_pictures.h"
#include "export/gltf_art.h"
#include "math/srgb.h"
#include "math/trig.h"
#include "mesh/water.h"
#include "store/values.h"

#define UNLIT "KHR_materials_unlit"

enum {
    NEAREST = 9728,
    CLAMP_TO_EDGE = 33071,
};

typedef struct gltf_texture {
    int image;
    gw_gltf_sampler sampler;
} gltf_texture;

typedef struct gltf_writer {
    gw_arena *scratch;
    const gw_mesh *mesh;
    const gw_level *level;
    const gw_assets *assets;
    gw_json_writer *out;
    gw_gltf_data data;
    gw_int_array materials;          // those in use, in the file's order
    int *material_places;            // where each of the mesh's is among them, or GW_NONE
    GW_ARRAY(gltf_texture) textures; // one for each material that has any
    GW_ARRAY(gw_gltf_image) images;
    gw_table image_places; // by the texture's name
    gw_gltf_art art;
} gltf_writer;

static void begin_object(gw_json_writer *out, const char *key)
{
    gw_json_begin_object(out, key, GW_JSON_ONE_LINE);
}

static void begin_list(gw_json_writer *out, const char *key)
{
    gw_json_begin_list(out, key, GW_JSON_ONE_LINE);
}

static void put_scene(const gltf_writer *gltf)
{
    gw_json_writer *out = gltf->out;
    int node_count = gltf->mesh->node_count;
    gw_json_put_number(out, "scene", 0);
    begin_list(out, "scenes");
    begin_object(out, NULL);
    if (node_count + gltf->art.nodes.count > 0) {
        begin_list(out, "nodes");
        for (int i = 0; i < node_count; i++) {
            gw_json_put_number(out, NULL, i);
        }
        for (int i = 0; i < gltf->art.nodes.count; i++) {
            if (gltf->art.nodes.items[i].parent == GW_NONE) {
                gw_json_put_number(out, NULL, node_count + i);
            }
        }
        gw_json_end_list(out);
    }
    gw_json_end_object(out);
    gw_json_end_list(out);
}

static void put_entity_extras(gw_json_writer *out, const gw_entity *entity, double pixels_per_meter)
{
    begin_object(out, "extras");
    gw_json_put_text(out, "id", entity->id);
    gw_json_put_text(out, "name", entity->name);
    gw_json_put_text(out, "kind", entity->kind);
    gw_json_put_text(out, "layer", entity->layer);
    gw_json_put_number(out, "width", entity->width / pixels_per_meter);
    gw_json_put_number(out, "height", entity->height / pixels_per_meter);
    gw_put_stance(out, entity);
    if (entity->point_count > 0) {
        begin_list(out, "points");
        for (int i = 0; i < entity->point_count; i++) {
            gw_vec2 point = gw_mul(entity->points[i], 1 / pixels_per_meter);
            gw_gltf_put_numbers(out, NULL, (double[]){point.x, -point.y}, 2);
        }
        gw_json_end_list(out);
    }
    gw_put_if_true(out, "closed", entity->closed);
    gw_put_if_true(out, "flip_x", entity->flip_x);
    gw_put_if_true(out, "flip_y", entity->flip_y);
    gw_put_properties(out, "properties", entity->properties);
    gw_json_end_object(out);
}

static void put_extras(gw_json_writer *out, const gw_node *node, const gw_level *level)
{
    if (node->type == GW_NODE_ENTITY && node->source < level->entity_count) {
        put_entity_extras(out, level->entities[node->source], level->pixels_per_meter);
    } else if (node->type == GW_NODE_BODY && node->source < level->body_count) {
        const gw_body *body = level->bodies[node->source];
        begin_object(out, "extras");
        gw_json_put_text(out, "id", body->id);
        gw_json_put_text(out, "name", body->name);
        gw_json_put_text(out, "type", gw_body_type_name(body->type));
        gw_put_properties(out, "properties", body->properties);
        gw_json_end_object(out);
    }
}

static void put_children(const gltf_writer *gltf, int parent)
{
    const gw_gltf_art *art = &gltf->art;
    if (art->nodes.count > 0 && art->first_child[parent] != GW_NONE) {
        begin_list(gltf->out, "children");
        for (int i = art->first_child[parent]; i != GW_NONE; i = art->nodes.items[i].next_sibling) {
            gw_json_put_number(gltf->out, NULL, gltf->mesh->node_count + i);
        }
        gw_json_end_list(gltf->out);
    }
}

static void put_nodes(gltf_writer *gltf)
{
    gw_json_writer *out = gltf->out;
    begin_list(out, "nodes");
    int meshes = 0;
    for (int i = 0; i < gltf->mesh->node_count; i++) {
        const gw_node *node = gltf->mesh->nodes[i];
        begin_object(out, NULL);
        gw_json_put_text(out, "name", node->name);
        if (node->primitive_count > 0) {
            gw_json_put_number(out, "mesh", meshes++);
        }
        gw_xyz at = gw_widen(node->position);
        if (gw_length3(at) > 0) {
            gw_gltf_put_numbers(out, "translation", (double[]){at.x, at.y, at.z}, 3);
        }
        if (node->angle != 0) {
            gw_vec2 half = gw_direction((double)node->angle / 2);
            gw_xyz along = gw_mul3(gw_widen(node->axis), half.y);
            gw_gltf_put_numbers(out, "rotation", (double[]){along.x, along.y, along.z, half.x}, 4);
        }
        if (gltf->level) {
            put_extras(out, node, gltf->level);
        }
        put_children(gltf, i);
        gw_json_end_object(out);
    }
    gw_put_gltf_art_nodes(out, &gltf->art, meshes);
    gw_json_end_list(out);
}

static void put_primitive(gltf_writer *gltf, const gw_primitive *primitive)
{
    gw_json_writer *out = gltf->out;
    gw_gltf_data *data = &gltf->data;
    int count = primitive->vertex_count;
    begin_object(out, NULL);
    begin_object(out, "attributes");
    gw_json_put_number(out, "POSITION", gw_gltf_add_positions(data, primitive->positions, count));
    gw_json_put_number(out, "NORMAL", gw_gltf_add_vectors(data, primitive->normals, count));
    if (primitive->uvs) {
        gw_json_put_number(out, "TEXCOORD_0", gw_gltf_add_uvs(data, primitive->uvs, count));
    }
    if (primitive->colors) {
        gw_json_put_number(out, "COLOR_0", gw_gltf_add_vectors(data, primitive->colors, count));
    }
    gw_json_end_object(out);
    gw_json_put_number(out, "indices", gw_gltf_add_indices(data, primitive));

    int *place = &gltf->material_places[primitive->material];
    if (*place == GW_NONE) {
        *place = gltf->materials.count;
        GW_PUSH(gltf->scratch, gltf->materials, primitive->material);
    }
    gw_json_put_number(out, "material", *place);
    gw_json_end_object(out);
}

static void put_meshes(gltf_writer *gltf)
{
    gw_json_writer *out = gltf->out;
    begin_list(out, "meshes");
    for (int i = 0; i < gltf->mesh->node_count; i++) {
        const gw_node *node = gltf->mesh->nodes[i];
        if (node->primitive_count > 0) {
            begin_object(out, NULL);
            gw_json_put_text(out, "name", node->name);
            begin_list(out, "primitives");
            for (int p = 0; p < node->primitive_count; p++) {
                put_primitive(gltf, node->primitives[p]);
            }
            gw_json_end_list(out);
            gw_json_end_object(out);
        }
    }
    gw_put_gltf_art_meshes(out, &gltf->art, &gltf->data, gltf->materials.count);
    gw_json_end_list(out);
}

static gw_bytes find_texture(const gltf_writer *gltf, const gw_mesh_material *material)
{
    gw_bytes file = gw_find_picture(gltf->assets, material->texture);
    if (file.data) {
        return file;
    }
    gw_place place = {.object = material->name};
    place.file = gltf->level && gltf->level->file_count > 0 ? gltf->level->files[0] : NULL;
    gw_fail(gltf->scratch, gltf->assets ? GW_FILE_ERROR : GW_BAD_ARGUMENT, place,
            "the texture '%s' cannot be embedded; %s", material->texture,
            gltf->assets ? "put it there, by its path from the level's folder"
                         : "pass the result of gw_load_assets in the options");
}

static int image_of(gltf_writer *gltf, const gw_mesh_material *material)
{
    int *place = gw_table_slot(gltf->scratch, &gltf->image_places, material->texture);
    if (*place == GW_NONE) {
        *place = gltf->images.count;
        GW_PUSH(gltf->scratch, gltf->images,
                gw_make_gltf_image(gltf->scratch, find_texture(gltf, material), material->texture));
    }
    return *place;
}

static void put_texture(gltf_writer *gltf, gltf_texture texture)
{
    begin_object(gltf->out, "baseColorTexture");
    gw_json_put_number(gltf->out, "index", gltf->textures.count);
    gw_json_end_object(gltf->out);
    GW_PUSH(gltf->scratch, gltf->textures, texture);
}

// Returns the alpha mode, or NULL. One that spans the level is the source's own picture, whose
// transparency the outline has cut away already.
static const char *put_base_texture(gltf_writer *gltf, int material)
{
    const gw_mesh_material *textured = gltf->mesh->materials[material];
    int image = image_of(gltf, textured);
    bool spans_level = textured->texture_spans_level;
    put_texture(gltf, (gltf_texture){image, spans_level ? GW_SAMPLER_CLAMP : GW_SAMPLER_REPEAT});
    return spans_level ? NULL : gltf->images.items[image].alpha_mode;
}

// Returns the alpha mode, or NULL.
static const char *put_base_color(gw_json_writer *out, gw_color color)
{
    gw_xyz rgb = gw_linear_of_color(color);
    gw_gltf_put_numbers(out, "baseColorFactor", (double[]){rgb.x, rgb.y, rgb.z, color.a / 255.0},
                        4);
    return color.a < 255 ? "BLEND" : NULL;
}

static void put_unlit(gw_json_writer *out)
{
    begin_object(out, "extensions");
    begin_object(out, UNLIT);
    gw_json_end_object(out);
    gw_json_end_object(out);
}

// A texture stands in place of the colour, which in a level is only the key that it was drawn in.
static void put_material(gltf_writer *gltf, int index)
{
    gw_json_writer *out = gltf->out;
    const gw_mesh_material *material = gltf->mesh->materials[index];
    begin_object(out, NULL);
    gw_json_put_text(out, "name", material->name);
    begin_object(out, "pbrMetallicRoughness");
    const char *alpha_mode =
        *material->texture ? put_base_texture(gltf, index) : put_base_color(out, material->color);
    bool is_water = gw_is_water_material(gltf->mesh, index);
    if (is_water && *material->texture) {
        alpha_mode = put_base_color(out, (gw_color){255, 255, 255, material->color.a});
    }
    gw_json_put_number(out, "metallicFactor", 0);
    gw_put_number_if(out, is_water, "roughnessFactor", GW_WATER_ROUGHNESS);
    gw_json_end_object(out);
    if (alpha_mode) {
        gw_json_put_text(out, "alphaMode", alpha_mode);
    }
    gw_put_if_true(out, "doubleSided", is_water);
    if (gltf->mesh->lit) {
        put_unlit(out);
    }
    gw_json_end_object(out);
}

// Blending writes no depth, so a mesh's triangles cover each other in turn.
static void put_art_materials(gltf_writer *gltf)
{
    gw_json_writer *out = gltf->out;
    int first_image = gltf->images.count;
    for (int i = 0; i < gltf->art.images.count; i++) {
        GW_PUSH(gltf->scratch, gltf->images, gltf->art.images.items[i]);
    }
    for (int i = 0; i < gltf->art.materials.count; i++) {
        gw_gltf_art_material material = gltf->art.materials.items[i];
        begin_object(out, NULL);
        gw_json_put_text(out, "name", "art");
        begin_object(out, "pbrMetallicRoughness");
        if (material.image != GW_NONE) {
            put_texture(gltf, (gltf_texture){first_image + material.image, material.sampler});
        }
        gw_json_put_number(out, "metallicFactor", 0);
        gw_json_end_object(out);
        gw_json_put_text(out, "alphaMode", "BLEND");
        gw_json_put_bool(out, "doubleSided", true);
        put_unlit(out);
        gw_json_end_object(out);
    }
}

static void put_materials(gltf_writer *gltf)
{
    begin_list(gltf->out, "materials");
    for (int i = 0; i < gltf->materials.count; i++) {
        put_material(gltf, gltf->materials.items[i]);
    }
    put_art_materials(gltf);
    gw_json_end_list(gltf->out);
    if (gltf->mesh->lit || gltf->art.materials.count > 0) {
        begin_list(gltf->out, "extensionsUsed");
        gw_json_put_text(gltf->out, NULL, UNLIT);
        gw_json_end_list(gltf->out);
    }
}

// A texture that has no sampler repeats, so that at its edge it blends with the opposite one.
static void put_textures(gltf_writer *gltf)
{
    gw_json_writer *out = gltf->out;
    int place_of[] = {[GW_SAMPLER_CLAMP] = GW_NONE, [GW_SAMPLER_NEAREST] = GW_NONE};
    gw_gltf_sampler used[GW_COUNT_OF(place_of)];
    int used_count = 0;
    begin_list(out, "textures");
    for (int i = 0; i < gltf->textures.count; i++) {
        gltf_texture texture = gltf->textures.items[i];
        begin_object(out, NULL);
        gw_json_put_number(out, "source", texture.image);
        if (texture.sampler != GW_SAMPLER_REPEAT) {
            if (place_of[texture.sampler] == GW_NONE) {
                place_of[texture.sampler] = used_count;
                used[used_count++] = texture.sampler;
            }
            gw_json_put_number(out, "sampler", place_of[texture.sampler]);
        }
        gw_json_end_object(out);
    }
    gw_json_end_list(out);
    if (used_count == 0) {
        return;
    }
    begin_list(out, "samplers");
    for (int i = 0; i < used_count; i++) {
        begin_object(out, NULL);
        gw_put_number_if(out, used[i] == GW_SAMPLER_NEAREST, "magFilter", NEAREST);
        gw_put_number_if(out, used[i] == GW_SAMPLER_NEAREST, "minFilter", NEAREST);
        gw_json_put_number(out, "wrapS", CLAMP_TO_EDGE);
        gw_json_put_number(out, "wrapT", CLAMP_TO_EDGE);
        gw_json_end_object(out);
    }
    gw_json_end_list(out);
}

static void put_images(gltf_writer *gltf)
{
    gw_json_writer *out = gltf->out;
    begin_list(out, "images");
    for (int i = 0; i < gltf->images.count; i++) {
        const gw_gltf_image *image = &gltf->images.items[i];
        begin_object(out, NULL);
        gw_json_put_number(out, "bufferView", gw_gltf_add_file(&gltf->data, image->content));
        gw_json_put_text(out, "mimeType", image->media_type);
        gw_json_end_object(out);
    }
    gw_json_end_list(out);
}

void gw_write_glb(gw_buffer *buffer, const gw_mesh *mesh, const gw_level *level,
                  const gw_assets *assets, bool with_art)
{
    gw_arena *scratch = gw_arena_open(buffer->arena);
    gw_buffer json = {.arena = scratch};
    gw_json_writer out = {.buffer = &json};
    gltf_writer gltf = {
        .scratch = scratch,
        .mesh = mesh,
        .level = level,
        .assets = assets,
        .out = &out,
        .data.bytes.arena = scratch,
        .material_places = gw_filled_ints(scratch, mesh->material_count, GW_NONE),
    };
    if (with_art && level && !level->volume) {
        gltf.art = gw_plan_gltf_art(scratch, mesh, level, assets);
    }
    begin_object(&out, NULL);
    begin_object(&out, "asset");
    gw_json_put_text(&out, "version", "2.0");
    gw_json_put_text(&out, "generator", "Groundwork " GW_VERSION);
    gw_json_end_object(&out);
    put_scene(&gltf);
    if (mesh->node_count + gltf.art.nodes.count > 0) {
        put_nodes(&gltf);
    }
    if (mesh->triangle_count + gltf.art.materials.count > 0) {
        put_meshes(&gltf);
        put_materials(&gltf);
    }
    if (gltf.images.count > 0) {
        put_textures(&gltf);
        put_images(&gltf);
    }
    gw_gltf_describe_data(&out, &gltf.data);
    gw_json_end_object(&out);
    gw_gltf_pack(buffer, &json, &gltf.data);
    gw_arena_close(scratch);
}
