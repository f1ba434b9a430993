// Art as a PNG, and in glTF.
#include "support/terrains.h"

#include "codec/data_uri.h"
#include "codec/picture_file.h"

static gw_bytes exported(gw_arena *arena, const gw_level *level, gw_format format)
{
    gw_export_options options = gw_default_export_options();
    options.art = true;
    options.picture_size = 400;
    gw_assets *assets = gw_load_assets(level, NULL, NULL);
    gw_mesh *mesh = gw_make_mesh(level, NULL, NULL);
    options.assets = assets;
    gw_bytes *file = format == GW_FORMAT_GLB ? gw_export_mesh(mesh, level, format, &options, NULL)
                                             : gw_export_level(level, format, &options, NULL);
    gw_free(assets);
    gw_free(mesh);
    require(file);
    gw_arena_defer(arena, gw_free, file);
    return *file;
}

static gw_pixels painted(gw_arena *arena, const char *content, const gw_load_options *options)
{
    return gw_decode_png(arena, exported(arena, level_of(arena, content, options), GW_FORMAT_PNG),
                         "", (gw_color){0});
}

static gw_color pixel(gw_pixels pixels, int x, int y)
{
    return ((const gw_color *)pixels.bytes)[y * pixels.width + x];
}

TEST(edges_are_smooth_and_triangles_show_no_seams)
{
    gw_pixels picture = painted(arena,
                                "<circle cx='100' cy='100' r='80' fill='#f00' opacity='0.5'/><rect "
                                "x='200.25' y='10.75' width='50' height='50'/>",
                                OPTIONS(.art = true));
    assert_true(picture.width == 400 && picture.height == 300);
    for (int y = 50; y < 150; y++) {
        for (int x = 50; x < 150; x++) {
            assert_near(pixel(picture, x, y).a, 127.5, 0.5);
            assert_int_equal(pixel(picture, x, y).r, 255);
        }
    }
    assert_near(pixel(picture, 200, 30).a, 0.75 * 255, 1);
    assert_near(pixel(picture, 220, 10).a, 0.25 * 255, 1);
    assert_int_equal(pixel(picture, 300, 200).a, 0);
}

static const char *with_image(gw_arena *arena, const char *rest)
{
    uint8_t bytes[] = {255, 0, 0, 0, 0, 255};
    return gw_format_text(arena, "<image href='%s' width='200' height='100' %s",
                          gw_png_data_uri(arena, (gw_pixels){bytes, 2, 1, 3}), rest);
}

TEST(images_and_text_are_painted_in_order)
{
    gw_pixels picture =
        painted(arena,
                with_image(arena, "/><text x='20' y='90' font-size='100' fill='#0f0'>I</text><rect "
                                  "y='60' width='99' height='5'/>"),
                OPTIONS(.art = true));
    assert_int_equal(pixel(picture, 5, 5).r, 255);
    assert_int_equal(pixel(picture, 195, 5).b, 255);
    assert_int_equal(pixel(picture, 45, 50).g, 255);
    assert_int_equal(pixel(picture, 45, 62).g, 0);
}

TEST(generated_art_takes_the_place_of_the_sources)
{
    gw_pixels picture = painted(arena, "<rect y='100' width='400' height='200' fill='#00f'/>",
                                OPTIONS(.art = true, .generated_art = true));
    assert_true(pixel(picture, 200, 102).g > 190);
    assert_true(pixel(picture, 200, 200).r > pixel(picture, 200, 200).b);
}

TEST(gltf_has_art_under_its_owner_with_linear_colours)
{
    const gw_level *level = level_of(
        arena, with_image(arena, "/><rect id='box dynamic' width='9' height='9' fill='#808080'/>"),
        OPTIONS(.art = true));
    gw_bytes glb = exported(arena, level, GW_FORMAT_GLB);
    const char *json = (const char *)glb.data + 20;
    assert_contains(strstr(json, "\"box\""), "\"children\": [2]");
    assert_contains(json, "KHR_materials_unlit");
    assert_contains(json, "image/png");
    int greys = 0;
    for (size_t at = 0; at < glb.size; at += 4) {
        float value;
        memcpy(&value, (const char *)glb.data + at, sizeof value);
        greys += value > 0.2158F && value < 0.2159F;
    }
    assert_int_equal(greys, 3 * level->art_meshes[0]->vertex_count);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edges_are_smooth_and_triangles_show_no_seams),
        cmocka_unit_test(images_and_text_are_painted_in_order),
        cmocka_unit_test(generated_art_takes_the_place_of_the_sources),
        cmocka_unit_test(gltf_has_art_under_its_owner_with_linear_colours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
