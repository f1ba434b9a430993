// glTF has no painter's order, so each piece of art lies a little before the last. What was drawn
// behind all the solids lies behind the mesh, and the rest before it.
#include "export/gltf_art.h"

#include "codec/picture_file.h"
#include "codec/png_reader.h"
#include "export/art_pictures.h"
#include "math/trig.h"
#include "math/vector.h"
#include "store/values.h"

#define SPACING_METERS 0.002
#define THICKEST_METERS 1.0 // of all the art together

typedef struct planner {
    gw_arena *arena;
    const gw_assets *assets;
    gw_gltf_art art;
    gw_table node_of_id, image_of_key, material_of_key;
} planner;

// glTF has no colour key, so such a picture is written anew with alpha.
static gw_gltf_image make_image(gw_arena *arena, gw_bytes file, const gw_art_mesh *mesh)
{
    const char *title = gw_picture_title(mesh->source);
    if (mesh->transparent.a > 0 && gw_looks_like_png(file)) {
        gw_buffer keyed = {.arena = arena};
        gw_append_png(&keyed, gw_decode_png(arena, file, title, mesh->transparent));
        file = (gw_bytes){keyed.data, keyed.size};
    }
    return gw_make_gltf_image(arena, file, title);
}

// Returns GW_NONE if the mesh's picture is missing.
static int material_of(planner *p, const gw_art_mesh *mesh)
{
    gw_gltf_art_material material = {GW_NONE, GW_SAMPLER_REPEAT};
    if (*mesh->source) {
        gw_bytes file = gw_find_picture(p->assets, mesh->source);
        if (!file.data) {
            return GW_NONE;
        }
        gw_color key = mesh->transparent;
        int *image = gw_table_slot(
            p->arena, &p->image_of_key,
            gw_format_text(p->arena, "%p %d %d %d %d", file.data, key.r, key.g, key.b, key.a));
        if (*image == GW_NONE) {
            *image = p->art.images.count;
            GW_PUSH(p->arena, p->art.images, make_image(p->arena, file, mesh));
        }
        material.image = *image;
        material.sampler = mesh->pixel_uvs            ? GW_SAMPLER_NEAREST
                           : gw_picture_repeats(mesh) ? GW_SAMPLER_REPEAT
                                                      : GW_SAMPLER_CLAMP;
    }
    int *index =
        gw_table_slot(p->arena, &p->material_of_key,
                      gw_format_text(p->arena, "%d %d", material.image, (int)material.sampler));
    if (*index == GW_NONE) {
        *index = p->art.materials.count;
        GW_PUSH(p->arena, p->art.materials, material);
    }
    return *index;
}

static void find_owners(planner *p)
{
    const gw_level *level = p->art.level;
    for (int i = 0; i < p->art.mesh->node_count; i++) {
        const gw_node *node = p->art.mesh->nodes[i];
        if (node->type == GW_NODE_BODY && node->source < level->body_count) {
            *gw_table_slot(p->arena, &p->node_of_id, level->bodies[node->source]->id) = i;
        } else if (node->type == GW_NODE_ENTITY && node->source < level->entity_count) {
            *gw_table_slot(p->arena, &p->node_of_id, level->entities[node->source]->id) = i;
        }
    }
}

static void add_node(planner *p, gw_gltf_art_node node, const char *owner)
{
    node.parent = *owner ? *gw_table_slot(p->arena, &p->node_of_id, owner) : GW_NONE;
    GW_PUSH(p->arena, p->art.nodes, node);
}

static void stack_nodes(gw_gltf_art *art)
{
    gw_box depth = {0};
    for (int i = 0; i < art->mesh->node_count; i++) {
        depth.min.z = (float)gw_least(depth.min.z, art->mesh->nodes[i]->bounds.min.z);
        depth.max.z = (float)gw_most(depth.max.z, art->mesh->nodes[i]->bounds.max.z);
    }
    int first_solid = 0;
    for (int i = art->nodes.count - 1; i >= 0; i--) {
        gw_gltf_art_node *node = &art->nodes.items[i];
        first_solid = node->mesh && (*node->mesh->body || node->mesh->pixel_uvs) ? i : first_solid;
        if (node->parent != GW_NONE) {
            node->next_sibling = art->first_child[node->parent];
            art->first_child[node->parent] = i;
        }
    }
    double spacing = gw_least(SPACING_METERS, THICKEST_METERS / gw_max(art->nodes.count, 1));
    for (int i = 0; i < art->nodes.count; i++) {
        art->nodes.items[i].z = i < first_solid
                                    ? (double)depth.min.z + (i - first_solid) * spacing
                                    : (double)depth.max.z + (i - first_solid + 1) * spacing;
    }
}

gw_gltf_art gw_plan_gltf_art(gw_arena *arena, const gw_mesh *mesh, const gw_level *level,
                             const gw_assets *assets)
{
    planner p = {arena, assets, .art = {.level = level, .mesh = mesh}};
    p.art.first_child = gw_filled_ints(arena, mesh->node_count, GW_NONE);
    find_owners(&p);
    gw_draw_list list = gw_art_to_export(arena, level);
    for (int m = 0, t = 0; m < list.mesh_count || t < level->text_run_count;) {
        if (m == list.mesh_count ||
            (t < level->text_run_count && level->text_runs[t]->order < list.meshes[m]->order)) {
            const gw_text_run *text = level->text_runs[t++];
            add_node(&p, (gw_gltf_art_node){.text = text}, text->owner);
            continue;
        }
        gw_gltf_art_node node = {.mesh = list.meshes[m++]};
        node.material = material_of(&p, node.mesh);
        if (node.material != GW_NONE) {
            add_node(&p, node, node.mesh->owner);
        }
    }
    stack_nodes(&p.art);
    return p.art;
}

// From level space to that of the node's parent.
static gw_transform frame_of(const gw_gltf_art *art, const gw_gltf_art_node *node)
{
    double meters = 1 / art->level->pixels_per_meter;
    gw_transform frame = gw_scaling(meters, -meters);
    if (node->parent == GW_NONE) {
        return frame;
    }
    const gw_node *parent = art->mesh->nodes[node->parent];
    frame.origin = (gw_vec2){-parent->position.x, -parent->position.y};
    return gw_compose(gw_rotation(gw_direction(-parent->angle)), frame);
}

static void put_text_extras(gw_json_writer *out, const gw_text_run *text, gw_transform frame)
{
    static const char *const anchors[] = {"start", "middle", "end"};
    gw_json_put_text(out, "text", text->text);
    gw_json_put_text(out, "font", text->font);
    gw_json_put_number(out, "size", text->size);
    gw_json_put_number(out, "weight", text->weight);
    gw_put_if_true(out, "italic", text->italic);
    gw_put_color(out, "color", text->color);
    gw_put_point(out, "across", gw_transform_vector(frame, text->across));
    gw_put_point(out, "down", gw_transform_vector(frame, text->down));
    gw_json_put_text(out, "anchor", anchors[text->anchor]);
    gw_put_if_true(out, "continues", text->continues);
}

void gw_put_gltf_art_nodes(gw_json_writer *out, const gw_gltf_art *art, int first_mesh)
{
    for (int i = 0, meshes = first_mesh; i < art->nodes.count; i++) {
        const gw_gltf_art_node *node = &art->nodes.items[i];
        const gw_art_mesh *mesh = node->mesh;
        gw_transform frame = frame_of(art, node);
        gw_vec2 at = mesh ? (gw_vec2){0, 0} : gw_transform_point(frame, node->text->origin);
        gw_json_begin_object(out, NULL, GW_JSON_ONE_LINE);
        gw_json_put_text(out, "name",
                         gw_format_text(out->buffer->arena, "%s %d", mesh ? "art" : "text", i));
        if (mesh) {
            gw_json_put_number(out, "mesh", meshes++);
        }
        gw_gltf_put_numbers(out, "translation", (double[]){at.x, at.y, node->z}, 3);
        gw_json_begin_object(out, "extras", GW_JSON_ONE_LINE);
        gw_json_put_number(out, "order", mesh ? mesh->order : node->text->order);
        gw_json_put_text(out, "layer", mesh ? mesh->layer : node->text->layer);
        gw_put_point(out, "parallax", mesh ? mesh->parallax : node->text->parallax);
        if (!mesh) {
            put_text_extras(out, node->text, frame);
        }
        gw_json_end_object(out);
        gw_json_end_object(out);
    }
}

static void put_primitive(gw_json_writer *out, const gw_gltf_art *art, const gw_gltf_art_node *node,
                          gw_gltf_data *data)
{
    const gw_art_mesh *mesh = node->mesh;
    int count = mesh->vertex_count;
    int image = art->materials.items[node->material].image;
    gw_vec2 unit =
        mesh->pixel_uvs && image != GW_NONE ? art->images.items[image].size : (gw_vec2){1, 1};
    gw_transform frame = frame_of(art, node);
    gw_arena *scratch = gw_arena_open(data->bytes.arena);
    gw_vec3 *positions = GW_ALLOC(scratch, gw_vec3, count);
    gw_uv *uvs = GW_ALLOC(scratch, gw_uv, count);
    gw_color *colors = GW_ALLOC(scratch, gw_color, count);
    for (int i = 0; i < count; i++) {
        gw_art_vertex vertex = mesh->vertices[i];
        gw_vec2 at = gw_transform_point(frame, (gw_vec2){vertex.x, vertex.y});
        positions[i] = (gw_vec3){(float)at.x, (float)at.y, 0};
        uvs[i] = (gw_uv){vertex.u / (float)unit.x, vertex.v / (float)unit.y};
        colors[i] = vertex.color;
    }
    gw_json_begin_object(out, "attributes", GW_JSON_ONE_LINE);
    gw_json_put_number(out, "POSITION", gw_gltf_add_positions(data, positions, count));
    gw_json_put_number(out, "COLOR_0", gw_gltf_add_colors(data, colors, count));
    if (image != GW_NONE) {
        gw_json_put_number(out, "TEXCOORD_0", gw_gltf_add_uvs(data, uvs, count));
    }
    gw_json_end_object(out);
    gw_primitive indexed = {.vertex_count = count,
                            .indices = (const uint32_t *)mesh->triangles,
                            .triangle_count = mesh->triangle_count};
    gw_json_put_number(out, "indices", gw_gltf_add_indices(data, &indexed));
    gw_arena_close(scratch);
}

void gw_put_gltf_art_meshes(gw_json_writer *out, const gw_gltf_art *art, gw_gltf_data *data,
                            int first_material)
{
    for (int i = 0; i < art->nodes.count; i++) {
        const gw_gltf_art_node *node = &art->nodes.items[i];
        if (node->mesh) {
            gw_json_begin_object(out, NULL, GW_JSON_ONE_LINE);
            gw_json_begin_list(out, "primitives", GW_JSON_ONE_LINE);
            gw_json_begin_object(out, NULL, GW_JSON_ONE_LINE);
            put_primitive(out, art, node, data);
            gw_json_put_number(out, "material", first_material + node->material);
            gw_json_end_object(out);
            gw_json_end_list(out);
            gw_json_end_object(out);
        }
    }
}
