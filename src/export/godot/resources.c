// A surface is stored as Godot's renderer takes it: positions, then normals with tangents; colours
// interleaved with UVs; and indices. All is little-endian.
#include "export/godot/resources.h"

#include "base/color_space.h"
#include "base/number.h"
#include "codec/picture_file.h"
#include "codec/picture_size.h"
#include "codec/png_reader.h"
#include "export/art_pictures.h"
#include "terrain/art/growing_mesh.h"

#include <string.h>

// The bits of Mesh.ArrayFormat.
enum {
    HAS_POSITIONS = 1 << 0,
    HAS_NORMALS = 1 << 1 | 1 << 2, // and tangents
    HAS_COLORS = 1 << 3,
    HAS_UVS = 1 << 4,
    HAS_INDICES = 1 << 12,
    IS_2D = 1 << 25,
};
#define FORMAT_VERSION_2 (UINT64_C(1) << 35)

enum {
    IMAGE_FORMAT_RGBA8 = 5,
    MOST_VERTICES_FOR_16_BITS = 1 << 16,
};

typedef struct surface {
    uint64_t format;
    gw_box bounds;
    gw_buffer vertices, attributes, indices;
    int vertex_count, index_count;
    int material; // or GW_NONE
} surface;

static void put(gw_buffer *out, uint32_t value, int size)
{
    const uint8_t bytes[] = {(uint8_t)value, (uint8_t)(value >> 8), (uint8_t)(value >> 16),
                             (uint8_t)(value >> 24)};
    gw_append_bytes(out, bytes, (size_t)size);
}

static void put_float(gw_buffer *out, float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    put(out, bits, 4);
}

static void put_index(surface *made, uint32_t index)
{
    put(&made->indices, index, made->vertex_count <= MOST_VERTICES_FOR_16_BITS ? 2 : 4);
    made->index_count++;
}

// A PortableCompressedTexture2D is a header and a picture's file. The header says lossless, of a
// kind to be found from the content, and without mipmaps.
static gw_scene_texture write_texture(gw_scene_text *scene, gw_bytes file, const char *title,
                                      gw_color transparent)
{
    gw_arena *scratch = gw_arena_open(scene->arena);
    if (gw_looks_like_png(file)) {
        gw_pixels pixels =
            gw_decode_png(scratch, file, title, transparent); // fails if it is damaged
        if (transparent.a > 0) {
            gw_buffer keyed = {.arena = scratch};
            gw_append_png(&keyed, pixels);
            file = (gw_bytes){keyed.data, keyed.size};
        }
    }
    gw_vec2 size = gw_picture_size(file);
    if (!(size.x > 0 && size.y > 0)) {
        gw_fail(scratch, GW_BAD_INPUT, (gw_place){.file = title},
                "the picture is damaged; save it again, as a PNG");
    }
    const uint32_t header[] = {
        0, IMAGE_FORMAT_RGBA8, 1, (uint32_t)size.x, (uint32_t)size.y, (uint32_t)file.size};
    gw_buffer data = {.arena = scratch};
    for (int i = 0; i < GW_COUNT_OF(header); i++) {
        put(&data, header[i], 4);
    }
    gw_append_bytes(&data, file.data, file.size);
    int id = gw_begin_resource(scene, "PortableCompressedTexture2D");
    gw_append(&scene->resources, "_data = ");
    gw_append_byte_array(scene, &data);
    gw_append_char(&scene->resources, '\n');
    gw_arena_close(scratch);
    return (gw_scene_texture){id, size, gw_looks_like_jpeg(file)};
}

gw_scene_texture gw_add_texture(gw_scene_text *scene, gw_scene_textures *textures,
                                const char *source, gw_color transparent)
{
    gw_bytes file = gw_find_picture(textures->assets, source);
    if (!file.data) {
        return (gw_scene_texture){.id = GW_NONE};
    }
    const char *key = gw_format_text(scene->arena, "%p %d %d %d %d", file.data, transparent.r,
                                     transparent.g, transparent.b, transparent.a);
    int *index = gw_table_slot(scene->arena, &textures->index_of_key, key);
    if (*index == GW_NONE) {
        *index = textures->all.count;
        GW_PUSH(scene->arena, textures->all,
                write_texture(scene, file, gw_picture_title(source), transparent));
    }
    return textures->all.items[*index];
}

// Its buffers are in an arena of their own, which write_surface closes.
static surface begin_surface(const gw_scene_text *scene, int vertex_count, uint64_t format)
{
    gw_buffer empty = {.arena = gw_arena_open(scene->arena)};
    return (surface){.format = format | HAS_POSITIONS | HAS_INDICES | FORMAT_VERSION_2,
                     .vertices = empty,
                     .attributes = empty,
                     .indices = empty,
                     .vertex_count = vertex_count,
                     .material = GW_NONE};
}

static void write_surface(gw_scene_text *scene, const surface *made)
{
    gw_buffer *out = &scene->resources;
    gw_vec3 min = made->bounds.min;
    gw_vec3 max = made->bounds.max;
    const double box[] = {min.x, min.y, min.z, max.x - min.x, max.y - min.y, max.z - min.z};
    for (int i = 0; i < GW_COUNT_OF(box); i++) {
        gw_append(out, i > 0 ? ", " : "{\n\"aabb\": AABB(");
        gw_append_number(out, box[i]);
    }
    gw_append(out, "),\n\"format\": ");
    gw_append_number(out, (double)made->format);
    gw_append_format(out, ",\n\"primitive\": 3,\n\"vertex_count\": %d,\n\"index_count\": %d",
                     made->vertex_count, made->index_count);
    if (made->material != GW_NONE) {
        gw_append_format(out, ",\n\"material\": SubResource(\"%d\")", made->material);
    }
    const char *const keys[] = {"vertex_data", "attribute_data", "index_data"};
    const gw_buffer *const arrays[] = {&made->vertices, &made->attributes, &made->indices};
    for (int i = 0; i < GW_COUNT_OF(keys); i++) {
        if (arrays[i]->size > 0) {
            gw_append_format(out, ",\n\"%s\": ", keys[i]);
            gw_append_byte_array(scene, arrays[i]);
        }
    }
    gw_append(out, "\n}");
    gw_arena_close(made->vertices.arena);
}

int gw_add_art_resource(gw_scene_text *scene, const gw_art_mesh *mesh, gw_vec2 picture_size)
{
    gw_vec2 unit = mesh->pixel_uvs ? picture_size : (gw_vec2){1, 1};
    surface made = begin_surface(scene, mesh->vertex_count,
                                 IS_2D | HAS_COLORS | (*mesh->source ? HAS_UVS : 0));
    gw_bounds bounds = gw_bounds_of_art(mesh);
    made.bounds = (gw_box){{(float)bounds.min.x, (float)bounds.min.y, 0},
                           {(float)bounds.max.x, (float)bounds.max.y, 0}};
    for (int i = 0; i < mesh->vertex_count; i++) {
        const gw_art_vertex *vertex = &mesh->vertices[i];
        put_float(&made.vertices, vertex->x);
        put_float(&made.vertices, vertex->y);
        gw_append_bytes(&made.attributes, &vertex->color, sizeof vertex->color);
        if (*mesh->source) {
            put_float(&made.attributes, (float)(vertex->u / unit.x));
            put_float(&made.attributes, (float)(vertex->v / unit.y));
        }
    }
    for (int i = 0; i < 3 * mesh->triangle_count; i++) {
        put_index(&made, (uint32_t)mesh->triangles[i]);
    }
    int id = gw_begin_resource(scene, "ArrayMesh");
    gw_append(&scene->resources, "_surfaces = [");
    write_surface(scene, &made);
    gw_append(&scene->resources, "]\n");
    return id;
}

// The octahedral encoding of Meyer and others, "On Floating-Point Normal Vectors", from 0 to 1.
static gw_vec2 octahedral(gw_vec3 way)
{
    double sum = fabs((double)way.x) + fabs((double)way.y) + fabs((double)way.z);
    gw_vec2 point = {way.x / sum, way.y / sum};
    if (way.z < 0) {
        point =
            (gw_vec2){copysign(1 - fabs(point.y), point.x), copysign(1 - fabs(point.x), point.y)};
    }
    return gw_mul_add((gw_vec2){0.5, 0.5}, 0.5, point);
}

// No material has a normal map, so any tangent will do. The upper half of its y means right-handed.
static void put_normal(gw_buffer *out, gw_vec3 normal)
{
    bool is_upright = fabsf(normal.y) > 0.5F;
    gw_vec2 first = octahedral(normal);
    gw_vec2 second = octahedral(is_upright ? (gw_vec3){normal.y, -normal.x, 0}
                                           : (gw_vec3){normal.z, 0, -normal.x});
    const double parts[] = {first.x, first.y, second.x, (1 + second.y) / 2};
    for (int i = 0; i < GW_COUNT_OF(parts); i++) {
        put(out, (uint32_t)(gw_clamp(parts[i], 0, 1) * UINT16_MAX + 0.5), 2);
    }
}

// Godot's front faces run clockwise.
static surface surface_of(const gw_scene_text *scene, const gw_primitive *primitive)
{
    surface made = begin_surface(scene, primitive->vertex_count,
                                 HAS_NORMALS | (primitive->colors ? HAS_COLORS : 0) |
                                     (primitive->uvs ? HAS_UVS : 0));
    for (int i = 0; i < primitive->vertex_count; i++) {
        put_float(&made.vertices, primitive->positions[i].x);
        put_float(&made.vertices, primitive->positions[i].y);
        put_float(&made.vertices, primitive->positions[i].z);
    }
    for (int i = 0; i < primitive->vertex_count; i++) {
        put_normal(&made.vertices, primitive->normals[i]);
        if (primitive->colors) {
            gw_vec3 light = primitive->colors[i];
            gw_color color = gw_color_of_linear((double[]){light.x, light.y, light.z});
            gw_append_bytes(&made.attributes, &color, sizeof color);
        }
        if (primitive->uvs) {
            put_float(&made.attributes, primitive->uvs[i].u);
            put_float(&made.attributes, primitive->uvs[i].v);
        }
    }
    for (int t = 0; t < primitive->triangle_count; t++) {
        for (int corner = 2; corner >= 0; corner--) {
            put_index(&made, primitive->indices[3 * t + corner]);
        }
    }
    return made;
}

int gw_add_node_resource(gw_scene_text *scene, const gw_node *node, const int *materials)
{
    int id = gw_begin_resource(scene, "ArrayMesh");
    gw_append(&scene->resources, "_surfaces = [");
    for (int i = 0; i < node->primitive_count; i++) {
        surface made = surface_of(scene, node->primitives[i]);
        made.bounds = node->bounds;
        made.material = materials[node->primitives[i]->material];
        gw_append(&scene->resources, i > 0 ? ", " : "");
        write_surface(scene, &made);
    }
    gw_append(&scene->resources, "]\n");
    return id;
}
