// Models, baked light and glTF, from a level's files to the bytes that are written.
#include "support/levels.h"

#include "base/file.h"
#include "base/text.h"
#include "math/srgb.h"
#include "mesh/shade.h"

#include <groundwork/export.h>
#include <stdlib.h>

#define GROUND "<rect y='100' width='400' height='200'/>"
#define BUSH "<rect id='bush entity=bush model=bush.obj' x='64' y='80' width='32' height='20'/>"
#define LAMP "<circle id='entity=light color=red radius=90' cx='300' cy='90' r='2'/>"

static void put_file(gw_arena *arena, const char *beside, const char *name, const char *text)
{
    gw_write_file(arena, gw_path_beside(arena, beside, name), bytes_of(text));
}

static const gw_level *level_with_model(gw_arena *arena, const char *obj)
{
    const char *path = gw_format_text(arena, "%s/level.svg", temporary_folder(arena));
    put_file(arena, path, "level.svg", svg_document(arena, GROUND BUSH LAMP));
    put_file(arena, path, "my bush.mtl", "newmtl leaf\nKd 0 1 0\n");
    if (obj) {
        put_file(arena, path, "bush.obj", obj);
    }
    gw_error error;
    return kept_level(arena, gw_load_level(path, NULL, &error), &error);
}

// An arrowhead of area 1, which a fan from its first corner would overfill.
static const char arrow[] = "mtllib my bush.mtl\r\nv 1 0 0\r\nv 0 2 0 # tip\r\nv -1 0 0\r\n"
                            "v 0 1 0\r\nvt 0 0\r\nusemtl leaf\r\nf 1/1 2/1 \\\r\n -2/1 -1/-1\r\n";

TEST(a_concave_face_keeps_its_shape_and_colour)
{
    gw_assets *assets = gw_load_assets(level_with_model(arena, arrow), NULL, NULL);
    require(assets && assets->model_count == 1);
    assert_int_equal(assets->file_count, 2);
    assert_int_equal(assets->models[0]->materials[0]->color.g, 255);
    const gw_primitive *leaf = assets->models[0]->primitives[0];
    assert_int_equal(leaf->triangle_count, 2);
    for (const uint32_t *of = leaf->indices; of < leaf->indices + 6; of += 3) {
        gw_xyz a = gw_widen(leaf->positions[of[0]]);
        gw_xyz side = gw_sub3(gw_widen(leaf->positions[of[1]]), a);
        assert_near(gw_cross3(side, gw_sub3(gw_widen(leaf->positions[of[2]]), a)).z, 1, 0);
    }
    gw_free(assets);
}

TEST(bad_models_are_refused_by_file_and_line)
{
    static const char *const cases[][2] = {
        {NULL, "level.svg"},
        {NULL, "bush.obj' is missing"},
        {"v 0 0 0\nf 1 1 2", "bush.obj:2: error"},
        {"\n\nv 0 0,5 0", "bush.obj:3: error"},
        {"v 0 0 0\nf 1 1", "only 2 of 3"},
        {"v 0 0 0\nf 1 1 1x", "not a corner"},
        {"solid bush", "not an OBJ statement"},
    };
    for (int i = 0; i < GW_COUNT_OF(cases); i++) {
        gw_error error;
        assert_null(gw_load_assets(level_with_model(arena, cases[i][0]), NULL, &error));
        assert_contains(error.text, cases[i][1]);
    }
}

TEST(rims_are_bright_depths_dim_and_lamps_coloured)
{
    gw_report report = {.arena = arena};
    gw_lighting lighting = gw_set_up_lighting(
        arena, &(gw_mesh_builder){0}, level_with_model(arena, NULL), (gw_xyz){0, 1, 1}, &report);
    gw_xyz front = {0, 0, 1};
    gw_xyz rim = gw_shade(&lighting, (gw_xyz){2, -3.2, 0}, front);
    gw_xyz pool = gw_shade(&lighting, (gw_xyz){9.4, -3.2, 0}, front);
    gw_xyz depth = gw_shade(&lighting, (gw_xyz){6, -9.3, 0}, front);
    assert_true(rim.y > 1.8 * depth.y);
    assert_true(depth.y > 0.3);
    assert_true(pool.x > rim.x + 0.05);
    assert_near(pool.y, rim.y, 0.02);
    assert_near(gw_linear_of_srgb(0.5), 0.21404114048223, 1e-12);
}

static gw_bytes *lit_glb(const gw_level *level, const gw_assets *assets, int threads)
{
    gw_mesh_options options = gw_default_mesh_options();
    options.depth = 32;
    options.light = true;
    options.max_triangles = 400;
    options.assets = assets;
    options.host = &(gw_host){.threads = threads};
    gw_mesh *mesh = gw_make_mesh(level, &options, NULL);
    require(mesh);
    assert_in_range(mesh->triangle_count, 50, 400);
    gw_bytes *glb = gw_export_mesh(mesh, level, GW_FORMAT_GLB, NULL, NULL);
    gw_free(mesh);
    require(glb);
    return glb;
}

TEST(a_lit_file_is_the_same_on_any_threads)
{
    const gw_level *level = level_with_model(arena, arrow);
    gw_assets *assets = gw_load_assets(level, NULL, NULL);
    gw_bytes *one = lit_glb(level, assets, 1);
    gw_bytes *three = lit_glb(level, assets, 3);
    assert_int_equal(one->size, three->size);
    assert_memory_equal(one->data, three->data, one->size);
    assert_memory_equal(one->data, "glTF", 4);
    assert_contains((const char *)one->data + 20, "KHR_materials_unlit");
    assert_contains((const char *)one->data + 20, "\"scenery\"");
    gw_free(one);
    gw_free(three);
    gw_free(assets);
}

// Rolling ground under a row of ledges, lit.
static gw_mesh *lit_ground(gw_arena *arena, int width)
{
    gw_buffer svg = {.arena = arena};
    gw_append(&svg, "<path d='M0 400");
    for (int x = 0; x <= width; x += 16) {
        gw_append_format(&svg, "L%d %d", x, 200 + abs(x % 320 - 160) / 2 + x % 48 / 8);
    }
    gw_append(&svg, "V400z");
    for (int x = 100; x < width; x += 320) {
        gw_append_format(&svg, "M%d 90h96v24h-96z", x);
    }
    gw_append(&svg, "'/>");
    gw_error error;
    gw_bytes source = bytes_of(gw_format_text(
        arena, "<svg xmlns='http://www.w3.org/2000/svg'>%s</svg>", gw_buffer_text(&svg)));
    const gw_level *level =
        kept_level(arena, gw_load_level_from_memory(source, NULL, NULL, &error), &error);
    gw_mesh_options options = gw_default_mesh_options();
    options.light = true;
    gw_mesh *mesh = gw_make_mesh(level, &options, NULL);
    require(mesh);
    return mesh;
}

TEST(long_ground_takes_triangles_in_proportion_and_stays_one_chunk)
{
    gw_mesh *brief = lit_ground(arena, 1600);
    gw_mesh *lengthy = lit_ground(arena, 16000);
    assert_in_range(lengthy->triangle_count, 8 * brief->triangle_count, 12 * brief->triangle_count);
    assert_int_equal(lengthy->node_count, 1);
    assert_int_equal(lengthy->warning_count, 0);
    gw_free(brief);
    gw_free(lengthy);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_concave_face_keeps_its_shape_and_colour),
        cmocka_unit_test(bad_models_are_refused_by_file_and_line),
        cmocka_unit_test(rims_are_bright_depths_dim_and_lamps_coloured),
        cmocka_unit_test(long_ground_takes_triangles_in_proportion_and_stays_one_chunk),
        cmocka_unit_test(a_lit_file_is_the_same_on_any_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
