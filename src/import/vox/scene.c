// Reads the chunks of a .vox file, after "MagicaVoxel .vox File Format" and its extension
// (ephtracy). Those that only say how to render are skipped.
#include "import/vox/scene.h"

#include "base/limits.h"
#include "base/number.h"
#include "store/binary.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_MODEL_SIDE = 1 << 11, // a cube's coordinates are bytes, but some programs write more
    MOST_SHIFT = 1 << 20,      // of one node, so that GW_MOST_NESTING of them fit an int
    KEY_SIZE = 12,
};

// What a dictionary says, of all that decides the shape.
typedef struct attributes {
    gw_vox_transform transform;
    int frame;
    bool is_hidden;
} attributes;

static const char *key_of(int id, char key[KEY_SIZE])
{
    snprintf(key, KEY_SIZE, "%d", id);
    return key;
}

const gw_vox_node *gw_find_vox_node(const gw_vox_scene *scene, int id)
{
    int index = gw_table_get(&scene->node_of_id, key_of(id, (char[KEY_SIZE]){0}));
    return index == GW_NONE ? NULL : &scene->nodes.items[index];
}

bool gw_is_vox_layer_hidden(const gw_vox_scene *scene, int id)
{
    return gw_table_get(&scene->hidden_layers, key_of(id, (char[KEY_SIZE]){0})) == 1;
}

static int *slot_of(gw_arena *arena, gw_table *table, int id)
{
    if (table->count >= gw_limits_of(arena)->objects) {
        gw_fail(
            arena, GW_OVER_LIMIT, GW_NOWHERE,
            "the model is over the limit of %d nodes or layers; merge some" GW_OR_RAISE(objects),
            gw_limits_of(arena)->objects);
    }
    return gw_table_slot(arena, table, gw_format_text(arena, "%d", id));
}

static int take_int(gw_binary_reader *in)
{
    const uint8_t *bytes = gw_take_bytes(in, 4);
    return bytes[0] + (bytes[1] << 8) + (bytes[2] << 16) + ((bytes[3] ^ 0x80) - 0x80) * (1 << 24);
}

static int take_count(gw_binary_reader *in)
{
    int count = take_int(in);
    gw_expect(in, count >= 0, "has a negative count");
    return count;
}

static const char *take_string(gw_binary_reader *in)
{
    size_t length = (size_t)take_count(in);
    return gw_copy_slice(in->scratch, (const char *)gw_take_bytes(in, length), length);
}

static int scan_int(const gw_binary_reader *in, const char **text)
{
    double number = 0;
    *text = gw_skip_space(*text);
    gw_expect(in, gw_scan_number(text, &number) && fabs(number) <= MOST_SHIFT,
              "has a position, turn or frame that is out of range");
    return (int)number;
}

// Two bits each give the axes of the first two rows, and then a bit gives each row's sign.
static void unpack_rotation(const gw_binary_reader *in, unsigned bits, gw_vox_transform *transform)
{
    int first = (int)(bits & 3);
    int second = (int)(bits >> 2 & 3);
    gw_expect(in, first < 3 && second < 3 && first != second, "has a turn that is no rotation");
    transform->axes[0] = first;
    transform->axes[1] = second;
    transform->axes[2] = 3 - first - second;
    for (int i = 0; i < 3; i++) {
        transform->signs[i] = bits >> (4 + i) & 1 ? -1 : 1;
    }
}

static attributes take_attributes(gw_binary_reader *in)
{
    attributes found = {.transform = GW_VOX_IDENTITY};
    for (int left = take_count(in); left > 0; left--) {
        const char *key = take_string(in);
        const char *value = take_string(in);
        if (gw_same_text(key, "_hidden")) {
            found.is_hidden = gw_same_text(value, "1");
        } else if (gw_same_text(key, "_f")) {
            found.frame = scan_int(in, &value);
        } else if (gw_same_text(key, "_r")) {
            unpack_rotation(in, (unsigned)scan_int(in, &value), &found.transform);
        } else if (gw_same_text(key, "_t")) {
            for (int i = 0; i < 3; i++) {
                found.transform.shift[i] = scan_int(in, &value);
            }
        }
    }
    return found;
}

// Reads what every node begins with.
static gw_vox_node *add_node(gw_binary_reader *in, gw_vox_scene *scene)
{
    int *index = slot_of(in->scratch, &scene->node_of_id, take_int(in));
    gw_expect(in, *index == GW_NONE, "has two nodes with one id");
    *index = scene->nodes.count;
    gw_vox_node node = {.transform = GW_VOX_IDENTITY,
                        .model = GW_NONE,
                        .layer = GW_NONE,
                        .is_hidden = take_attributes(in).is_hidden};
    GW_PUSH(in->scratch, scene->nodes, node);
    return &scene->nodes.items[*index];
}

static void read_transform(gw_binary_reader *in, gw_vox_scene *scene)
{
    gw_vox_node *node = add_node(in, scene);
    GW_PUSH(in->scratch, node->children, take_int(in));
    take_int(in); // reserved
    node->layer = take_int(in);
    for (int left = take_count(in), earliest = MOST_SHIFT + 1; left > 0; left--) {
        attributes keyframe = take_attributes(in);
        if (keyframe.frame < earliest) {
            earliest = keyframe.frame;
            node->transform = keyframe.transform;
        }
    }
}

static void read_group(gw_binary_reader *in, gw_vox_scene *scene)
{
    gw_vox_node *node = add_node(in, scene);
    for (int left = take_count(in); left > 0; left--) {
        GW_PUSH(in->scratch, node->children, take_int(in));
    }
}

static void read_shape(gw_binary_reader *in, gw_vox_scene *scene)
{
    gw_vox_node *node = add_node(in, scene);
    for (int left = take_count(in), earliest = MOST_SHIFT + 1; left > 0; left--) {
        int model = take_count(in);
        int frame = take_attributes(in).frame;
        if (frame < earliest) {
            earliest = frame;
            node->model = model;
        }
    }
}

static void read_layer(gw_binary_reader *in, gw_vox_scene *scene)
{
    int *is_hidden = slot_of(in->scratch, &scene->hidden_layers, take_int(in));
    *is_hidden = take_attributes(in).is_hidden;
}

static void read_size(gw_binary_reader *in, gw_vox_scene *scene)
{
    gw_vox_model model = {0};
    for (int i = 0; i < 3; i++) {
        model.size[i] = take_count(in);
        gw_expect(in, model.size[i] <= MOST_MODEL_SIDE, "has a size that is out of range");
    }
    GW_PUSH(in->scratch, scene->models, model);
}

static void read_cubes(gw_binary_reader *in, gw_vox_scene *scene)
{
    int last = scene->models.count - 1;
    gw_expect(in, last >= 0 && !scene->models.items[last].cubes, "has cubes without a size");
    gw_vox_model *model = &scene->models.items[last];
    model->cube_count = take_count(in);
    model->cubes = gw_take_bytes(in, 4 * (uint64_t)model->cube_count);
}

// The file's first colour has the index 1.
static void read_palette(gw_binary_reader *in, gw_vox_scene *scene)
{
    for (int i = 1; i < GW_MODEL_COLORS; i++) {
        const uint8_t *bytes = gw_take_bytes(in, 4);
        scene->colors[i] = (gw_color){bytes[0], bytes[1], bytes[2], 255};
    }
}

// A cube of six shades a side, from white down, without black. Then ramps of red, green, blue and
// grey, in the ten steps that the cube skips.
static void use_default_palette(gw_color colors[GW_MODEL_COLORS])
{
    static const uint8_t ramp[] = {14, 13, 11, 10, 8, 7, 5, 4, 2, 1};
    for (int i = 0; i < 215; i++) {
        colors[1 + i] = (gw_color){(uint8_t)(255 - i / 36 * 51), (uint8_t)(255 - i / 6 % 6 * 51),
                                   (uint8_t)(255 - i % 6 * 51), 255};
    }
    for (int i = 0; i < GW_COUNT_OF(ramp); i++) {
        uint8_t shade = (uint8_t)(17 * ramp[i]);
        colors[216 + i] = (gw_color){shade, 0, 0, 255};
        colors[226 + i] = (gw_color){0, shade, 0, 255};
        colors[236 + i] = (gw_color){0, 0, shade, 255};
        colors[246 + i] = (gw_color){shade, shade, shade, 255};
    }
}

typedef struct chunk {
    const uint8_t *name;
    gw_binary_reader content, children;
} chunk;

// A reader that ends after the next so many bytes, but counts them from the file's start.
static gw_binary_reader take_part(gw_binary_reader *in, int size)
{
    gw_binary_reader part = *in;
    gw_take_bytes(in, (uint64_t)size);
    part.content.size = in->offset;
    return part;
}

static chunk take_chunk(gw_binary_reader *in)
{
    chunk next = {.name = gw_take_bytes(in, 4)};
    int content_size = take_count(in);
    int children_size = take_count(in);
    next.content = take_part(in, content_size);
    next.children = take_part(in, children_size);
    return next;
}

gw_vox_scene gw_read_vox_scene(gw_arena *arena, gw_bytes content, const char *file)
{
    static const struct {
        const char *name;
        void (*read)(gw_binary_reader *in, gw_vox_scene *scene);
    } readers[] = {
        {"SIZE", read_size},      {"XYZI", read_cubes}, {"RGBA", read_palette},
        {"nTRN", read_transform}, {"nGRP", read_group}, {"nSHP", read_shape},
        {"LAYR", read_layer},
    };
    gw_binary_reader in = {arena, {.file = file}, "the model", content, 0};
    if (content.size < 4 || memcmp(gw_take_bytes(&in, 4), "VOX ", 4) != 0) {
        gw_fail(arena, GW_BAD_INPUT, in.place,
                "the file is not a MagicaVoxel model; save it from there, as .vox");
    }
    take_int(&in); // the version; later ones have only added chunks
    chunk whole = take_chunk(&in);
    gw_expect(&whole.content, memcmp(whole.name, "MAIN", 4) == 0, "has no main chunk");
    gw_vox_scene scene = {0};
    use_default_palette(scene.colors);
    while (whole.children.offset < whole.children.content.size) {
        chunk next = take_chunk(&whole.children);
        for (int i = 0; i < GW_COUNT_OF(readers); i++) {
            if (memcmp(next.name, readers[i].name, 4) == 0) {
                readers[i].read(&next.content, &scene);
            }
        }
    }
    return scene;
}
