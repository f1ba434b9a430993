// MagicaVoxel models and pictures of heights, in recipes.
#include "support/volumes.h"

#include "base/file.h"
#include "base/text.h"
#include "codec/png_writer.h"
#include "import/vox/vox.h"
#include "math/random.h"
#include "volume/height_image.h"

#include <stdlib.h>

enum {
    RED = 36, // in the default palette
    GREEN = 186,
    BLUE = 211,
};

#define STAMP(shape, more)                                                                         \
    "{'type': 'stamp', 'sampler': {'type': 'points', 'points': [[16, 16, 16]]}, " more             \
    "'shape': {'source': 'a', " shape "}}"
#define MODEL "'type': 'model'"

// A recipe, all of whose files have the same content.
typedef struct project {
    gw_bytes content; // none if they are missing
    gw_limits limits;
    gw_allocator allocator;
    gw_recipe_cache *cache;
    gw_error error;
} project;

static bool serve(void *context, const char *path, gw_bytes *content)
{
    (void)path;
    *content = ((const project *)context)->content;
    return content->data != NULL;
}

static const char *recipe_of(gw_arena *arena, const char *procedures)
{
    return double_quoted(
        arena, gw_format_text(arena,
                              "{'size': [32, 32, 32], 'materials': [{'name': 'r', 'color': '#d22'},"
                              "{'name': 'g', 'color': '#2d2'}, {'name': 'b', 'color': '#22d'}],\n"
                              "'procedures': [%s]}",
                              procedures));
}

static gw_level *try_load(project *p, const char *recipe)
{
    gw_host host = {.reader = {serve, NULL, p}, .limits = &p->limits, .allocator = p->allocator};
    gw_recipe_options options = gw_default_recipe_options();
    options.cache = p->cache;
    return gw_load_level_from_memory(bytes_of(recipe), "in/recipe.json",
                                     OPTIONS(.host = &host, .recipe = &options), &p->error);
}

static project project_of(gw_bytes content)
{
    return (project){.content = content, .limits = gw_default_limits()};
}

static const gw_level *loaded(gw_arena *arena, gw_bytes content, const char *procedures)
{
    project p = project_of(content);
    return kept_level(arena, try_load(&p, recipe_of(arena, procedures)), &p.error);
}

static void check_refusal(gw_arena *arena, project p, const char *procedures, gw_status status,
                          const char *words)
{
    assert_null(try_load(&p, recipe_of(arena, procedures)));
    assert_contains(p.error.text, words);
    assert_int_equal(p.error.status, status);
}

static int material_at(const gw_level *level, int x, int y, int z)
{
    gw_voxel voxel = gw_voxel_at(level->volume, (gw_ijk){x, y, z});
    return voxel.density >= GW_SOLID_DENSITY ? voxel.material : GW_EMPTY;
}

static int solid_count(const gw_level *level)
{
    int count = 0;
    for (int i = 0; i < 32 * 32 * 32; i++) {
        count += material_at(level, i % 32, i / 32 % 32, i / 1024) != GW_EMPTY;
    }
    return count;
}

// --- models

static void put_int(gw_buffer *out, long number)
{
    for (int i = 0; i < 4; i++) {
        gw_append_char(out, (char)((unsigned long)number >> 8 * i & 0xFF));
    }
}

// Chunks end with semicolons. In each, a name is followed by ints, bytes after #, and 'strings'.
static gw_bytes vox_of(gw_arena *arena, const char *text)
{
    gw_buffer chunks = {.arena = arena};
    for (text = gw_skip_space(text); *text; text = gw_skip_space(text + 1)) {
        gw_append_bytes(&chunks, text, 4);
        gw_buffer content = {.arena = arena};
        for (text = gw_skip_space(text + 4); *text != ';'; text = gw_skip_space(text)) {
            char *end = strchr(text + 1, '\'');
            if (*text == '\'') {
                put_int(&content, end - text - 1);
                gw_append_bytes(&content, text + 1, (size_t)(end++ - text - 1));
            } else if (*text == '#') {
                gw_append_char(&content, (char)strtol(text + 1, &end, 10));
            } else {
                put_int(&content, strtol(text, &end, 10));
            }
            text = end;
        }
        put_int(&chunks, (long)content.size);
        put_int(&chunks, 0);
        gw_append_bytes(&chunks, gw_buffer_text(&content), content.size);
    }
    gw_buffer file = {.arena = arena};
    gw_append_bytes(&file, "VOX \x96\0\0\0MAIN\0\0\0\0", 16);
    put_int(&file, (long)chunks.size);
    gw_append_bytes(&file, gw_buffer_text(&chunks), chunks.size);
    return (gw_bytes){file.data, file.size};
}

// Red in a corner, with green 1 along x, blue 2 along y, and white 3 along z.
#define AXES "SIZE 2 3 4; XYZI 4 #0#0#0#36 #1#0#0#186 #0#2#0#211 #0#0#3#1;"
#define CUBE "SIZE 1 1 1; XYZI 1 #0#0#0#36;"

static const gw_voxel_model *model_of(gw_arena *arena, const char *text)
{
    return gw_read_vox(arena, vox_of(arena, text), "a.vox");
}

static void check_size(const gw_voxel_model *model, int x, int y, int z)
{
    assert_memory_equal(&model->size, (&(gw_ijk){x, y, z}), sizeof model->size);
}

static int cell(const gw_voxel_model *model, int x, int y, int z)
{
    return model->cells[gw_model_index(model->size, (gw_ijk){x, y, z})];
}

TEST(z_becomes_y_without_mirroring_and_later_frames_are_left_out)
{
    const gw_voxel_model *model = model_of(arena, "PACK 2;" AXES CUBE "NEW! 1 2 3;");
    check_size(model, 2, 4, 3);
    assert_int_equal(cell(model, 0, 0, 2), RED);
    assert_int_equal(cell(model, 1, 0, 2), GREEN);
    assert_int_equal(cell(model, 0, 0, 0), BLUE);
    assert_int_equal(cell(model, 0, 3, 2), 1);
    check_size(model_of(arena, "SIZE 9 9 9; XYZI 3 #4#4#4#1 #5#5#5#0 #9#0#0#1;"), 1, 1, 1);
}

TEST(the_palette_is_the_files_or_else_the_default)
{
    const gw_color *colors = model_of(arena, CUBE)->colors;
    assert_memory_equal(&colors[2], "\xFF\xFF\xCC", 3);
    assert_memory_equal(&colors[RED], "\xFF\x00\x00", 3);
    assert_memory_equal(&colors[215], "\x00\x00\x33", 3);
    assert_memory_equal(&colors[228], "\x00\xBB\x00", 3);
    assert_memory_equal(&colors[255], "\x11\x11\x11", 3);
    gw_buffer text = {.arena = arena};
    gw_append(&text, CUBE "RGBA");
    for (int i = 0; i < 256; i++) {
        gw_append_format(&text, " #%d#2#3#255", i);
    }
    gw_append(&text, ";");
    assert_memory_equal(&model_of(arena, gw_buffer_text(&text))->colors[8], "\x07\x02\x03", 3);
}

TEST(the_graph_turns_moves_and_hides_its_models)
{
    // The specification's own rotation takes (x, y, z) to (y, -z, -x). The pivot is (1, 1, 2), so
    // red's centre goes from (-0.5, -0.5, -1.5) to (-0.5, 1.5, 0.5). The lone cube ends up at (4.5,
    // 1.5, 0.5), by way of its group's quarter turn.
    const gw_voxel_model *model =
        model_of(arena, AXES CUBE "nTRN 0 0 1 -1 -1 1 0; nGRP 1 0 4 2 4 8 9;"
                                  "nTRN 2 0 3 -1 0 2  2 '_f' '5' '_t' '9 9 9'  1 '_r' '105';"
                                  "nSHP 3 0 2  1 1 '_f' '2'  0 1 '_f' '0';"
                                  "nTRN 4 0 5 -1 0 1 2 '_r' '17' '_t' '5 0 0'; nGRP 5 0 1 6;"
                                  "nTRN 6 0 7 -1 0 1 1 '_t' '1 0 0'; nSHP 7 0 1 1 0;"
                                  "nTRN 8 1 '_hidden' '1' 7 -1 0 1 1 '_t' '50 0 0';"
                                  "nTRN 9 0 7 -1 3 1 1 '_t' '0 50 0';"
                                  "LAYR 0 1 '_hidden' '0' -1; LAYR 3 1 '_hidden' '1' -1;");
    check_size(model, 6, 2, 4);
    assert_int_equal(cell(model, 0, 1, 0), RED);
    assert_int_equal(cell(model, 0, 0, 0), GREEN);
    assert_int_equal(cell(model, 2, 1, 0), BLUE);
    assert_int_equal(cell(model, 0, 1, 3), 1);
    assert_int_equal(cell(model, 5, 1, 0), RED);
}

TEST(a_stamp_gives_each_cube_as_whole_voxels_of_the_nearest_material)
{
    static const int colors[] = {RED, GREEN, BLUE};
    gw_random random = {3};
    for (int round = 0; round < round_count(30); round++) {
        int scale = 1 + round % 3;
        gw_ijk size = {1 + round % 7, 1 + round % 5, 2 + round % 4}; // with z up
        int cubes[7 * 5 * 5] = {0};
        int count = size.x * size.y * size.z;
        int solid = 0;
        gw_buffer text = {.arena = arena};
        gw_append_format(&text, "SIZE %d %d %d; XYZI %d", size.x, size.y, size.z, count);
        for (int i = 0; i < count; i++) {
            cubes[i] = i == 0 || i == count - 1 ? 0 : gw_random_below(&random, 4) - 1;
            solid += cubes[i] != GW_EMPTY;
            gw_append_format(&text, " #%d#%d#%d#%d", i % size.x, i / size.x % size.y,
                             i / size.x / size.y, cubes[i] == GW_EMPTY ? 0 : colors[cubes[i]]);
        }
        gw_append(&text, ";");
        gw_bytes file = vox_of(arena, gw_buffer_text(&text));
        const gw_level *level = loaded(
            arena, file,
            gw_format_text(arena, STAMP(MODEL ", 'standing': true, 'scale': %d", ""), scale));
        assert_int_equal(solid_count(level), solid * scale * scale * scale);
        for (int i = 0; i < count; i++) {
            int x = 16 - size.x * scale / 2 + i % size.x * scale;
            int z = 16 - size.y * scale / 2 + (size.y - 1 - i / size.x % size.y) * scale;
            assert_int_equal(material_at(level, x, 16 + i / size.x / size.y * scale, z), cubes[i]);
        }
        assert_int_equal(solid_count(loaded(arena, file, STAMP(MODEL, "'turn': 90, "))), solid);
    }
}

TEST(a_model_has_the_densities_of_a_box_of_its_size)
{
    const gw_level *box =
        loaded(arena, bytes_of(""),
               replaced(arena, STAMP("'type': 'box', 'size': 12", ""), "'source': 'a', ", ""));
    gw_buffer text = {.arena = arena};
    gw_append(&text, "SIZE 12 12 12; XYZI 1728");
    for (int i = 0; i < 1728; i++) {
        gw_append_format(&text, " #%d#%d#%d#36", i % 12, i / 12 % 12, i / 144);
    }
    gw_append(&text, ";");
    assert_int_equal(
        gw_volume_checksum(
            loaded(arena, vox_of(arena, gw_buffer_text(&text)), STAMP(MODEL, ""))->volume),
        gw_volume_checksum(box->volume));
    assert_int_equal(
        gw_volume_checksum(
            loaded(arena, vox_of(arena, CUBE), STAMP(MODEL ", 'scale': 12", ""))->volume),
        gw_volume_checksum(box->volume));
}

#define FULL "{'type': 'heightmap', 'base': 99, 'material': 'g'},"

TEST(a_model_paints_carves_and_takes_a_given_material)
{
    gw_bytes file = vox_of(arena, AXES);
    const gw_level *level = loaded(arena, file, FULL STAMP(MODEL, "'mode': 'paint', "));
    assert_int_equal(material_at(level, 15, 14, 17), 0);
    assert_int_equal(material_at(level, 15, 14, 16), 1);
    assert_int_equal(material_at(level, 15, 14, 15), 2);
    assert_contains(notes_of(arena, level), "a: 2 x 4 x 3 cubes");
    assert_contains(notes_of(arena, level), "#0000ff is nearest to b");
    require(level->file_count == 2);
    assert_string_equal(level->files[1], "in/a");
    assert_int_equal(solid_count(loaded(arena, file, FULL STAMP(MODEL, "'mode': 'carve', "))),
                     32 * 32 * 32 - 4);
    assert_int_equal(
        material_at(loaded(arena, file, STAMP(MODEL, "'material': 'b', ")), 15, 14, 17), 2);
}

TEST(a_model_takes_no_material_of_water)
{
    gw_bytes file = vox_of(arena, AXES);
    const gw_level *level =
        loaded(arena, file, STAMP(MODEL, "") ", {'type': 'water', 'material': 'b'}");
    assert_int_equal(material_at(level, 15, 14, 15), 0);
    assert_contains(notes_of(arena, level), "#0000ff is nearest to r");
    level = loaded(arena, file, STAMP(MODEL, "") ", {'type': 'water'}");
    assert_int_equal(material_at(level, 15, 14, 17), 0);
}

TEST(a_bad_model_is_refused_with_its_cause)
{
    static const struct {
        const char *chunks, *words;
        gw_status status;
    } cases[] = {
        {"", "in/a: error: the model shows no cubes", GW_BAD_INPUT},
        {"XYZI 0;", "has cubes without a size, at byte 32", GW_BAD_INPUT},
        {"SIZE 1 1 1; XYZI 2000000000;", "is cut short", GW_BAD_INPUT},
        {"SIZE 1 -1 1;", "has a negative count", GW_BAD_INPUT},
        {"SIZE 1 9999 1;", "has a size that is out of range", GW_BAD_INPUT},
        {CUBE "nSHP 0 0 1 4 0;", "uses model 4", GW_BAD_INPUT},
        {CUBE "nGRP 0 0 1 7;", "uses node 7", GW_BAD_INPUT},
        {CUBE "nGRP 0 0 0; nGRP 0 0 0;", "two nodes with one id", GW_BAD_INPUT},
        {CUBE "nTRN 0 0 1 -1 0 1 1 '_r' '0';", "no rotation", GW_BAD_INPUT},
        {CUBE "nTRN 0 0 1 -1 0 1 1 '_t' '1 1e9 1';", "out of range", GW_BAD_INPUT},
        {CUBE "nGRP 0 0 1 0;", "one holds itself", GW_OVER_LIMIT},
        {"nGRP 0 0 4 1 1 1 1; nGRP 1 0 4 2 2 2 2; nGRP 2 0 0;", "'objects'", GW_OVER_LIMIT},
        {CUBE "nGRP 0 0 2 1 2; nSHP 1 0 1 0 0; nTRN 2 0 1 -1 0 1 1 '_t' '999 899 799';",
         "spans 1000 x 900 x 800 cubes", GW_OVER_LIMIT},
    };
    for (int i = 0; i < GW_COUNT_OF(cases); i++) {
        project p = project_of(vox_of(arena, cases[i].chunks));
        p.limits.objects = 20;
        p.limits.nesting = 9;
        check_refusal(arena, p, STAMP(MODEL, ""), cases[i].status, cases[i].words);
    }
    check_refusal(arena, project_of(bytes_of("v 1 2 3")), STAMP(MODEL, ""), GW_BAD_INPUT,
                  "not a MagicaVoxel model");
    check_refusal(arena, project_of((gw_bytes){0}), STAMP(MODEL, ""), GW_FILE_ERROR,
                  "in/recipe.json:2: error: 'procedure 1': there is no file 'in/a'");
    check_refusal(arena, project_of((gw_bytes){0}), "{'type': 'stamp', 'shape': {" MODEL "}}",
                  GW_BAD_INPUT, "has no \"source\"");
    gw_error error;
    assert_null(gw_run_recipe(bytes_of(recipe_of(arena, STAMP(MODEL, ""))), NULL, NULL, &error));
    assert_contains(error.text, "needs the importers");
}

// --- heights

#define PICTURED "{'type': 'heightmap', 'source': 'a', 'base': 14, 'amplitude': 10}"

// Four quarters: black and white at the top, and below them that grey and a transparent white.
static gw_bytes quarters(gw_arena *arena, int side, uint8_t grey)
{
    const uint8_t colors[4][4] = {
        {0, 0, 0, 255}, {255, 255, 255, 255}, {grey, grey, grey, 255}, {255, 255, 255, 0}};
    gw_pixels pixels = {GW_ALLOC(arena, uint8_t, 4 * side * side), side, side, 4};
    for (int i = 0; i < side * side; i++) {
        memcpy(pixels.bytes + 4 * i, colors[2 * (i % side) / side + 2 * (2 * (i / side) / side)],
               4);
    }
    gw_buffer png = {.arena = arena};
    gw_append_png(&png, pixels);
    return (gw_bytes){png.data, png.size};
}

static double height_at(const gw_level *level, float x, float z)
{
    gw_volume_hit hit = {0};
    gw_cast_volume_ray(level->volume, (gw_vec3){x, 99, z}, (gw_vec3){x, 0, z}, &hit);
    return hit.point.y;
}

TEST(a_picture_of_any_size_is_stretched_over_the_volume_or_a_box)
{
    for (int side = 8; side < 200; side = 3 * side + 2) {
        const gw_level *level = loaded(arena, quarters(arena, side, 51), PICTURED);
        assert_near(height_at(level, 8, 8), 4, 0.02);
        assert_near(height_at(level, 24, 8), 24, 0.02);
        assert_near(height_at(level, 8, 24), 8, 0.02);
        assert_near(height_at(level, 24, 24), 4, 0.02);
        level = loaded(arena, quarters(arena, side, 102),
                       STAMP("'type': 'heightmap', 'size': [24, 10, 28]", ""));
        assert_near(height_at(level, 9, 9), 0, 0);
        assert_near(height_at(level, 23, 9), 21, 0.03);
        assert_near(height_at(level, 9, 23), 15, 0.03);
        assert_near(height_at(level, 2, 23), 0, 0);
    }
    check_refusal(arena, project_of(bytes_of("GIF89a")), PICTURED, GW_BAD_INPUT,
                  "in/a: error: the heightmap is not a PNG");
    project p = project_of(quarters(arena, 8, 0));
    p.limits.pixels = 63;
    check_refusal(arena, p, PICTURED, GW_OVER_LIMIT, "'pixels'");
}

TEST(shrinking_takes_the_mean)
{
    gw_height_image image = {6, 2, (uint16_t[]){0, 60, 0, 10, 10, 10, 0, 0, 0, 30, 30, 30}};
    gw_height_image small = gw_shrink_heights(arena, image, 2, 1);
    assert_memory_equal(small.samples, ((uint16_t[]){10, 20}), 4);
    assert_int_equal(gw_shrink_heights(arena, image, 4, 9).rows, 2);
}

TEST(all_16_bits_count)
{
    // The example's corner is 0.05 of white, which is 12.75 in 8 bits. Here each of those is 4
    // voxels.
    gw_bytes file;
    require(gw_read_file(arena, PROJECT_FOLDER "/examples/stamps/crater.png", &file));
    const gw_level *level =
        loaded(arena, file, "{'type': 'heightmap', 'source': 'a', 'base': 470, 'amplitude': 510}");
    assert_near(height_at(level, 1.5F, 1.5F), 11, 0.1);
}

// --- both

TEST(the_cache_sees_a_change_in_a_file_or_in_a_materials_colour)
{
    const struct {
        gw_bytes before, after;
        const char *procedure, *color;
    } cases[] = {
        {vox_of(arena, CUBE), vox_of(arena, AXES), STAMP(MODEL, ""), "#d22"},
        {vox_of(arena, CUBE), vox_of(arena, CUBE), STAMP(MODEL, ""), "#0ff"},
        {quarters(arena, 8, 9), quarters(arena, 8, 99), PICTURED, "#d22"},
    };
    for (int i = 0; i < GW_COUNT_OF(cases); i++) {
        project p = project_of(cases[i].before);
        p.cache = kept_result(arena, gw_make_recipe_cache(NULL, &p.error), &p.error);
        const char *recipe = NULL;
        for (int depth = 1; depth <= 2; depth++) {
            recipe = recipe_of(
                arena,
                gw_format_text(arena, "%s, {'type': 'heightmap', 'amplitude': 0, 'base': %d}",
                               cases[i].procedure, depth));
            kept_level(arena, try_load(&p, recipe), &p.error);
        }
        recipe = replaced(arena, recipe, "#d22", cases[i].color);
        p.content = cases[i].after;
        uint64_t cached =
            gw_volume_checksum(kept_level(arena, try_load(&p, recipe), &p.error)->volume);
        p.cache = NULL;
        assert_int_equal(
            gw_volume_checksum(kept_level(arena, try_load(&p, recipe), &p.error)->volume), cached);
    }
}

static void fail_each_allocation(gw_bytes content, const char *recipe)
{
    rationed_memory memory = {0};
    project p = project_of(content);
    p.allocator = rationed_allocator(&memory);
    gw_level *level = try_load(&p, recipe);
    require(level);
    gw_free(level);
    for (long requests = memory.requests, refused = 1; refused <= requests; refused++) {
        memory.requests = 0;
        memory.refused_request = refused;
        assert_null(try_load(&p, recipe));
        assert_int_equal(p.error.status, GW_OUT_OF_MEMORY);
        assert_int_equal(memory.bytes_held, 0);
    }
}

TEST(any_allocation_may_fail)
{
    fail_each_allocation(vox_of(arena, AXES "nGRP 0 0 1 1; nSHP 1 0 1 0 0;"),
                         recipe_of(arena, STAMP(MODEL, "")));
    fail_each_allocation(quarters(arena, 40, 9),
                         recipe_of(arena, STAMP("'type': 'heightmap', 'size': 8", "")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(z_becomes_y_without_mirroring_and_later_frames_are_left_out),
        cmocka_unit_test(the_palette_is_the_files_or_else_the_default),
        cmocka_unit_test(the_graph_turns_moves_and_hides_its_models),
        cmocka_unit_test(a_stamp_gives_each_cube_as_whole_voxels_of_the_nearest_material),
        cmocka_unit_test(a_model_has_the_densities_of_a_box_of_its_size),
        cmocka_unit_test(a_model_paints_carves_and_takes_a_given_material),
        cmocka_unit_test(a_model_takes_no_material_of_water),
        cmocka_unit_test(a_bad_model_is_refused_with_its_cause),
        cmocka_unit_test(a_picture_of_any_size_is_stretched_over_the_volume_or_a_box),
        cmocka_unit_test(shrinking_takes_the_mean),
        cmocka_unit_test(all_16_bits_count),
        cmocka_unit_test(the_cache_sees_a_change_in_a_file_or_in_a_materials_colour),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
