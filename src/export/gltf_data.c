// Lays arrays out as glTF wants them: little-endian, each in a view of its own on four bytes.
#include "export/gltf_data.h"

#include "math/srgb.h"
#include "math/vector.h"

enum {
    UNSIGNED_SHORT = 5123,
    UNSIGNED_INT = 5125,
    FLOAT = 5126,
    ARRAY_BUFFER = 34962,
    ELEMENT_ARRAY_BUFFER = 34963,
};

typedef struct gw_gltf_view {
    size_t offset, size;
    int target; // 0 for a file
} gltf_view;

typedef struct gw_gltf_accessor {
    int view, component, count;
    const char *type;
    bool has_range;
    double min[3], max[3];
} gltf_accessor;

static void append_word(gw_buffer *buffer, uint32_t word, size_t size)
{
    uint8_t *bytes = (uint8_t *)gw_buffer_reserve(buffer, size);
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(word >> 8 * i);
    }
    buffer->size += size;
}

static void append_float(gw_buffer *buffer, float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    append_word(buffer, bits, sizeof bits);
}

static void pad(gw_buffer *buffer, char filler)
{
    while (buffer->size % 4 != 0) {
        gw_append_char(buffer, filler);
    }
}

// Makes a view of all that was appended since `start`.
static int end_view(gw_gltf_data *data, size_t start, int target)
{
    GW_PUSH(data->bytes.arena, data->views, (gltf_view){start, data->bytes.size - start, target});
    pad(&data->bytes, 0);
    return data->views.count - 1;
}

static int end_accessor(gw_gltf_data *data, size_t start, int component, const char *type,
                        int count)
{
    int view = end_view(data, start, component == FLOAT ? ARRAY_BUFFER : ELEMENT_ARRAY_BUFFER);
    GW_PUSH(data->bytes.arena, data->accessors,
            (gltf_accessor){.view = view, .component = component, .count = count, .type = type});
    return data->accessors.count - 1;
}

int gw_gltf_add_file(gw_gltf_data *data, gw_bytes content)
{
    size_t start = data->bytes.size;
    gw_append_bytes(&data->bytes, content.data, content.size);
    return end_view(data, start, 0);
}

int gw_gltf_add_vectors(gw_gltf_data *data, const gw_vec3 *vectors, int count)
{
    size_t start = data->bytes.size;
    for (int i = 0; i < count; i++) {
        append_float(&data->bytes, vectors[i].x);
        append_float(&data->bytes, vectors[i].y);
        append_float(&data->bytes, vectors[i].z);
    }
    return end_accessor(data, start, FLOAT, "VEC3", count);
}

int gw_gltf_add_positions(gw_gltf_data *data, const gw_vec3 *positions, int count)
{
    int index = gw_gltf_add_vectors(data, positions, count);
    gltf_accessor *accessor = &data->accessors.items[index];
    accessor->has_range = true;
    for (int i = 0; i < count; i++) {
        double along[] = {positions[i].x, positions[i].y, positions[i].z};
        for (int axis = 0; axis < 3; axis++) {
            accessor->min[axis] = i > 0 ? gw_least(accessor->min[axis], along[axis]) : along[axis];
            accessor->max[axis] = i > 0 ? gw_most(accessor->max[axis], along[axis]) : along[axis];
        }
    }
    return index;
}

int gw_gltf_add_colors(gw_gltf_data *data, const gw_color *colors, int count)
{
    size_t start = data->bytes.size;
    gw_vec3 linear = {0};
    for (int i = 0; i < count; i++) {
        if (i == 0 || memcmp(&colors[i], &colors[i - 1], sizeof *colors) != 0) {
            linear = gw_narrow(gw_linear_of_color(colors[i]));
        }
        append_float(&data->bytes, linear.x);
        append_float(&data->bytes, linear.y);
        append_float(&data->bytes, linear.z);
        append_float(&data->bytes, (float)colors[i].a / 255);
    }
    return end_accessor(data, start, FLOAT, "VEC4", count);
}

int gw_gltf_add_uvs(gw_gltf_data *data, const gw_uv *uvs, int count)
{
    size_t start = data->bytes.size;
    for (int i = 0; i < count; i++) {
        append_float(&data->bytes, uvs[i].u);
        append_float(&data->bytes, uvs[i].v);
    }
    return end_accessor(data, start, FLOAT, "VEC2", count);
}

int gw_gltf_add_indices(gw_gltf_data *data, const gw_primitive *primitive)
{
    size_t start = data->bytes.size;
    int count = 3 * primitive->triangle_count;
    bool is_short = primitive->vertex_count <= UINT16_MAX; // the index 65535 is reserved
    for (int i = 0; i < count; i++) {
        append_word(&data->bytes, primitive->indices[i], is_short ? 2 : 4);
    }
    return end_accessor(data, start, is_short ? UNSIGNED_SHORT : UNSIGNED_INT, "SCALAR", count);
}

void gw_gltf_put_numbers(gw_json_writer *out, const char *key, const double *numbers, int count)
{
    gw_json_begin_list(out, key, GW_JSON_ONE_LINE);
    for (int i = 0; i < count; i++) {
        gw_json_put_number(out, NULL, numbers[i]);
    }
    gw_json_end_list(out);
}

static void put_accessor(gw_json_writer *out, const gltf_accessor *accessor)
{
    gw_json_begin_object(out, NULL, GW_JSON_ONE_LINE);
    gw_json_put_number(out, "bufferView", accessor->view);
    gw_json_put_number(out, "componentType", accessor->component);
    gw_json_put_number(out, "count", accessor->count);
    gw_json_put_text(out, "type", accessor->type);
    if (accessor->has_range) {
        gw_gltf_put_numbers(out, "min", accessor->min, 3);
        gw_gltf_put_numbers(out, "max", accessor->max, 3);
    }
    gw_json_end_object(out);
}

static void put_view(gw_json_writer *out, gltf_view view)
{
    gw_json_begin_object(out, NULL, GW_JSON_ONE_LINE);
    gw_json_put_number(out, "buffer", 0);
    gw_json_put_uint64(out, "byteOffset", view.offset);
    gw_json_put_uint64(out, "byteLength", view.size);
    if (view.target != 0) {
        gw_json_put_number(out, "target", view.target);
    }
    gw_json_end_object(out);
}

void gw_gltf_describe_data(gw_json_writer *out, const gw_gltf_data *data)
{
    if (data->accessors.count == 0) {
        return;
    }
    gw_json_begin_list(out, "accessors", GW_JSON_ONE_LINE);
    for (int i = 0; i < data->accessors.count; i++) {
        put_accessor(out, &data->accessors.items[i]);
    }
    gw_json_end_list(out);
    gw_json_begin_list(out, "bufferViews", GW_JSON_ONE_LINE);
    for (int i = 0; i < data->views.count; i++) {
        put_view(out, data->views.items[i]);
    }
    gw_json_end_list(out);
    gw_json_begin_list(out, "buffers", GW_JSON_ONE_LINE);
    gw_json_begin_object(out, NULL, GW_JSON_ONE_LINE);
    gw_json_put_uint64(out, "byteLength", data->bytes.size);
    gw_json_end_object(out);
    gw_json_end_list(out);
}

static void append_chunk(gw_buffer *file, const char type[4], const gw_buffer *content)
{
    append_word(file, (uint32_t)content->size, 4);
    gw_append_bytes(file, type, 4);
    gw_append_bytes(file, content->data, content->size);
}

void gw_gltf_pack(gw_buffer *file, gw_buffer *json, const gw_gltf_data *data)
{
    pad(json, ' ');
    bool has_data = data->bytes.size > 0;
    uint64_t size = 20 + (uint64_t)json->size + (has_data ? 8 + (uint64_t)data->bytes.size : 0);
    if (size > UINT32_MAX) {
        gw_fail(file->arena, GW_OVER_LIMIT, GW_NOWHERE,
                "a .glb file holds at most 4 GB; use fewer triangles or smaller textures");
    }
    gw_append(file, "glTF");
    append_word(file, 2, 4);
    append_word(file, (uint32_t)size, 4);
    append_chunk(file, "JSON", json);
    if (has_data) {
        append_chunk(file, "BIN", &data->bytes);
    }
}
