#include "targets.h"

#include "base/array.h"
#include "base/text.h"
#include "codec/png_writer.h"
#include "store/delta/frame.h"
#include "support/promises.h"
#include "support/testing.h"

#include <groundwork/groundwork.h>

#include <stdlib.h>

typedef struct trial {
    gw_arena *arena;
    gw_bytes input;
    const char *materials; // or NULL
    gw_limits limits;
    gw_host host;
    gw_load_options options;
} trial;

// The input is the content of every file but the materials'.
static bool serve_input(void *context, const char *path, gw_bytes *content)
{
    const trial *t = context;
    bool is_materials = strstr(path, "materials") != NULL;
    *content = is_materials && t->materials ? bytes_of(t->materials) : t->input;
    return !is_materials || t->materials;
}

static void *kept(const trial *t, void *result)
{
    gw_arena_defer(t->arena, gw_free, result);
    return result;
}

static const gw_level *load(const trial *t, gw_bytes source)
{
    return kept(t, gw_load_level_from_memory(source, "level", &t->options, NULL));
}

// What was accepted must be written, and be accepted again.
static void use_level(const trial *t, const gw_level *level)
{
    gw_export_options options = gw_default_export_options();
    gw_format format = level && level->volume ? GW_FORMAT_GWV : GW_FORMAT_JSON;
    gw_error error;
    const gw_bytes *saved =
        level ? kept(t, gw_export_level(level, format, &options, &error)) : NULL;
    if (level && (!saved || !kept(t, gw_read_level(*saved, NULL, &error))) &&
        error.status != GW_OVER_LIMIT) {
        FAIL("%s", error.text);
    }
    if (level && !level->volume) {
        kept(t, gw_export_level(level, GW_FORMAT_TSCN, &options, NULL));
    }
}

static const char *as_xml_text(const trial *t)
{
    gw_buffer text = {.arena = t->arena};
    for (size_t i = 0; i < t->input.size; i++) {
        char c = ((const char *)t->input.data)[i];
        if (c == '<' || c == '&' || c == '"' || c == '>') {
            gw_append_format(&text, "&#%d;", c);
        } else {
            gw_append_char(&text, c);
        }
    }
    return gw_buffer_text(&text);
}

static void load_svg(trial *t, const char *content)
{
    t->options.art = t->input.size % 4 < 2;
    t->options.solid = t->input.size % 2 ? GW_SOLID_PAINTED : GW_SOLID_SHAPES;
    use_level(t, load(t, bytes_of(gw_format_text(t->arena, "<svg width='99' height='99'>%s</svg>",
                                                 content))));
}

static void fuzz_json(trial *t)
{
    const gw_properties *tree = kept(t, gw_read_recipe_tree(t->input, "", &t->host, NULL));
    const gw_bytes *written = tree ? kept(t, gw_write_recipe_tree(*tree, NULL, NULL)) : NULL;
    require(!tree || (written && kept(t, gw_read_recipe_tree(*written, "", NULL, NULL))));
}

static void fuzz_path(trial *t)
{
    load_svg(t, gw_format_text(t->arena, "<path stroke='red' stroke-width='3' d=\"%s\"/>",
                               as_xml_text(t)));
}

static void fuzz_css(trial *t)
{
    const char *css = as_xml_text(t);
    load_svg(t, gw_format_text(t->arena,
                               "<style>%s</style><g id='a' class='b c'><rect width='9' height='9' "
                               "style=\"%s\"/><path d='M0 0Q9 20 30 4'/></g>",
                               css, css));
}

static void fuzz_tags(trial *t)
{
    const char *tags = as_xml_text(t);
    const char *rule = gw_copy_slice(t->arena, t->input.data, t->input.size);
    t->options.rules = &rule;
    t->options.rule_count = strstr(rule, "->") != NULL;
    load_svg(t,
             gw_format_text(t->arena,
                            "<rect width='20' height='20' id='dynamic'/><g id=\"%s\"><rect y='30' "
                            "width='9' height='9'><desc>%s</desc></rect></g><path fill='none' "
                            "d='M5 5 4 35' data-name=\"%s\"/>",
                            tags, tags, tags));
}

// Any source at all. Its target's name says what the seeds are.
static void fuzz_source(trial *t)
{
    t->options.art = true;
    t->options.triangles = t->input.size % 2;
    t->options.feather = t->input.size % 5 == 0;
    t->options.max_art_triangles = t->input.size % 7 == 0 ? 200 : 0;
    const gw_level *level = load(t, t->input);
    use_level(t, level);
    gw_mesh_options mesh = gw_default_mesh_options();
    mesh.host = &t->host;
    mesh.depth = mesh.bevel = (double)(t->input.size % 3);
    kept(t, level ? gw_make_mesh(level, &mesh, NULL) : NULL);
    gw_terrain_options terrain = gw_default_terrain_options();
    terrain.host = &t->host;
    gw_terrain *ground = level ? kept(t, gw_make_terrain(level, &terrain, NULL)) : NULL;
    kept(t, ground ? gw_carve(ground, (gw_brush){&(gw_vec2){9, 9}, 1, 8}, NULL) : NULL);
}

static void fuzz_aseprite(trial *t)
{
    t->options.each_frame = t->input.size % 4 == 0;
    fuzz_source(t);
}

static void export_with_assets(trial *t, const gw_level *level)
{
    gw_mesh_options mesh = gw_default_mesh_options();
    gw_export_options output = gw_default_export_options();
    output.host = &t->host;
    mesh.assets = output.assets = kept(t, gw_load_assets(level, &t->host, NULL));
    kept(t, gw_export_mesh(kept(t, gw_make_mesh(level, &mesh, NULL)), level, GW_FORMAT_GLB, &output,
                           NULL));
}

static void fuzz_obj(trial *t)
{
    export_with_assets(
        t,
        load(t,
             bytes_of("<svg><rect width='9' height='9' data-name='entity=a model=a.obj'/></svg>")));
}

static void fuzz_texture(trial *t)
{
    t->materials = "{\"materials\": [{\"name\": \"ground\", \"texture\": \"a\"}]}";
    export_with_assets(t, load(t, bytes_of("<svg><rect width='9' height='9'/></svg>")));
}

// The input is the file that the procedures name. A budget gives the simplifier odd shapes too.
static void use_in_recipe(trial *t, const char *procedures)
{
    const gw_level *level = load(
        t, bytes_of(gw_format_text(t->arena,
                                   "{\"size\": [14, 14, 14], \"materials\": [{\"name\": \"a\", "
                                   "\"color\": \"red\"}, {\"name\": \"b\"}], \"procedures\": [%s]}",
                                   procedures)));
    use_level(t, level);
    gw_mesh_options options = gw_default_mesh_options();
    options.host = &t->host;
    options.smooth = t->input.size % 2;
    options.max_triangles = 60;
    const gw_mesh *mesh = level ? kept(t, gw_make_mesh(level, &options, NULL)) : NULL;
    require(!mesh || mesh->triangle_count <= options.max_triangles);
}

#define STAMP_OF(shape)                                                                            \
    "{\"type\": \"stamp\", \"tilt\": [0, 9], \"sampler\": {\"type\": \"random\", \"count\": 2}, "  \
    "\"shape\": {\"source\": \"a\", " shape "}}"

static void fuzz_vox(trial *t)
{
    use_in_recipe(t, STAMP_OF("\"type\": \"model\", \"scale\": [0.5, 2]"));
}

static void fuzz_heightmap(trial *t)
{
    use_in_recipe(t, "{\"type\": \"heightmap\", \"source\": \"a\", \"base\": 4}," STAMP_OF(
                         "\"type\": \"heightmap\", \"size\": [[1, 9], 5, 3]"));
}

static void fuzz_materials(trial *t)
{
    t->materials = gw_copy_slice(t->arena, t->input.data, t->input.size);
    load_svg(t, "<g id='a' class='b'><rect width='9' height='9' fill='red'/></g>");
}

static void fuzz_edits(trial *t)
{
    t->options.edits = "log";
    use_level(
        t,
        load(t, bytes_of("<svg width='99' height='99'><path d='M0 50Q50 0 99 60V99H0z'/></svg>")));
    use_level(t, load(t, bytes_of("{\"size\": [9, 9, 9], \"procedures\": [{\"type\": "
                                  "\"heightmap\", \"base\": 5}]}")));
}

// The input is a delta's content, within a sound frame, so that it gets past the hash.
static gw_bytes framed(const trial *t, gw_delta_kind kind, uint64_t checksum)
{
    gw_buffer delta = gw_begin_delta(t->arena, kind, checksum);
    gw_append_bytes(&delta, t->input.data, t->input.size);
    return gw_finish_delta(&delta);
}

// What was accepted must take further edits, and roll back.
static void fuzz_terrain_delta(trial *t)
{
    t->options.art = true;
    const gw_level *level = load(
        t, bytes_of("<svg width='99' height='99'><path d='M0 50Q50 0 99 60V99H0z'/>"
                    "<path fill='none' d='M0 9H90'/>"
                    "<rect id='a dynamic joint=hinge' x='9' y='12' width='60' height='9'/></svg>"));
    gw_terrain_options options = gw_default_terrain_options();
    options.host = &t->host;
    gw_terrain *terrain = kept(t, gw_make_terrain(level, &options, NULL));
    const gw_terrain_snapshot *start = kept(t, gw_snapshot_terrain(terrain, NULL));
    uint64_t checksum = gw_terrain_checksum(terrain);
    if (kept(t, gw_apply_terrain_delta(terrain, framed(t, GW_TERRAIN_DELTA, checksum), NULL))) {
        kept(t, gw_blast(terrain, (gw_brush){&(gw_vec2){60, 30}, 1, 20}, NULL));
        kept(t, gw_level_of_terrain(level, terrain, NULL));
        require(kept(t, gw_restore_terrain(terrain, start, NULL)));
    }
    require(gw_terrain_checksum(terrain) == checksum);
}

static void fuzz_volume_delta(trial *t)
{
    const gw_level *level = load(t, bytes_of("{\"size\": [40, 5, 5], \"procedures\": [{\"type\": "
                                             "\"heightmap\", \"base\": 2, \"amplitude\": 0}]}"));
    gw_volume *volume = kept(t, gw_make_volume(level, NULL, NULL));
    gw_bytes delta = framed(t, GW_VOLUME_DELTA, gw_volume_checksum(volume));
    if (kept(t, gw_apply_volume_delta(volume, delta, NULL))) {
        require(kept(t, gw_remesh_volume(volume, NULL)));
    }
}

static void check_promises(const trial *t, const gw_level *level)
{
    require(level);
    start_oracle(t->arena);
    const char *fault = level_fault(t->arena, level);
    if (fault) {
        FAIL("%s", fault);
    }
}

// A shape is a byte for its rule, operation and material, a byte for its count, and a byte for each
// coordinate. The first byte of all chooses the scale, from far below Box2D's least distances.
static void fuzz_geometry(trial *t)
{
    const uint8_t *bytes = t->input.data;
    size_t size = t->input.size;
    gw_buffer svg = {.arena = t->arena};
    for (size_t at = 1; at + 2 < size;) {
        int kind = bytes[at++];
        int count = 3 + bytes[at++] % 12;
        gw_append_format(&svg, "<polygon fill-rule='%s' data-name='%s material=m%d' points='",
                         kind & 1 ? "evenodd" : "nonzero", kind & 6 ? "" : "cut", kind >> 3 & 3);
        for (; count > 0 && at + 1 < size; count--, at += 2) {
            gw_append_format(&svg, "%d %d ", bytes[at], bytes[at + 1]);
        }
        gw_append(&svg, "'/>");
    }
    t->options.scale = size > 0 ? (1 + bytes[0]) / 100.0 : 1;
    t->options.triangles = true;
    const gw_level *level =
        load(t, bytes_of(gw_format_text(t->arena, "<svg width='999' height='999'>%s</svg>",
                                        gw_buffer_text(&svg))));
    check_promises(t, level);
}

// Two bytes choose the width and the tolerance. Each of the rest is a pixel, with two bits for each
// of its channels.
static void fuzz_picture(trial *t)
{
    const uint8_t *bytes = t->input.data;
    int count = gw_min((int)t->input.size - 2, 600);
    if (count < 1) {
        return;
    }
    int width = gw_min(1 + bytes[0] % 70, count);
    gw_pixels pixels = {GW_ALLOC(t->arena, uint8_t, 4 * count), width, count / width, 4};
    for (int i = 0; i < 4 * count; i++) {
        pixels.bytes[i] = (uint8_t)(85 * (bytes[2 + i / 4] >> 2 * (i % 4) & 3));
    }
    gw_buffer png = {.arena = t->arena};
    gw_append_png(&png, pixels);
    t->materials = "{\"materials\": [{\"name\": \"a\", \"color\": \"black\"}, {\"name\": \"b\", "
                   "\"color\": \"red\"}, {\"name\": \"c\", \"color\": \"white\"}, {\"name\": "
                   "\"start\", \"color\": \"lime\", \"entity\": true}]}";
    t->options.solid = GW_SOLID_COLORS;
    t->options.tolerance = bytes[1] % 16 / 4.0;
    t->options.triangles = true;
    check_promises(t, load(t, (gw_bytes){png.data, png.size}));
}

typedef struct target {
    const char *name;
    void (*run)(trial *t);
    gw_bytes input;
} target;

// The limits are low, so that no input is slow merely by being large.
static void run_target(gw_arena *arena, void *context)
{
    target *chosen = context;
    trial *t = GW_ALLOC(arena, trial, 1);
    *t = (trial){
        .arena = gw_arena_open(arena), .input = chosen->input, .limits = gw_default_limits()};
    t->limits.vertices = t->limits.crossings = t->limits.cells = 1 << 13;
    t->limits.objects = t->limits.dashes = 1 << 10;
    t->limits.voxels = t->limits.pixels = t->limits.unpacked_bytes = 1 << 17;
    t->limits.megabytes = 256;
    t->host = (gw_host){.reader = {serve_input, NULL, t}, .threads = 1, .limits = &t->limits};
    t->options = gw_default_load_options();
    t->options.host = &t->host;
    chosen->run(t);
    gw_arena_close(t->arena);
}

bool run_fuzz_target(const char *name, gw_bytes input)
{
    const target targets[] = {
        {"json", fuzz_json, input},
        {"path", fuzz_path, input},
        {"css", fuzz_css, input},
        {"tags", fuzz_tags, input},
        {"svg", fuzz_source, input},
        {"tiled", fuzz_source, input},
        {"aseprite", fuzz_aseprite, input},
        {"ldtk", fuzz_source, input},
        {"recipe", fuzz_source, input},
        {"level", fuzz_source, input},
        {"volume", fuzz_source, input},
        {"obj", fuzz_obj, input},
        {"vox", fuzz_vox, input},
        {"heightmap", fuzz_heightmap, input},
        {"edits", fuzz_edits, input},
        {"terrain-delta", fuzz_terrain_delta, input},
        {"volume-delta", fuzz_volume_delta, input},
        {"geometry", fuzz_geometry, input},
        {"materials", fuzz_materials, input},
        {"texture", fuzz_texture, input},
        {"picture", fuzz_picture, input},
    };
    for (int i = 0; i < GW_COUNT_OF(targets); i++) {
        target chosen = targets[i];
        gw_error error;
        if (gw_same_text(name, chosen.name)) {
            require(gw_run(NULL, &error, run_target, &chosen));
            return true;
        }
    }
    return false;
}
