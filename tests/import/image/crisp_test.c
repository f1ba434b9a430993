// Painted levels in which single pixels matter: thin walls, pinholes and markers. And profiles.
#include "support/terrains.h"

#include "base/array.h"
#include "math/vector.h"

#include <png.h>
#include <string.h>
#include <zlib.h>

static const gw_color black = {0, 0, 0, 255};
static const gw_color grey = {128, 128, 128, 255};
static const gw_color white = {255, 255, 255, 255};

static const char *const materials =
    "{'materials': [{'name': 'rock', 'color': '#000'}, {'name': 'wall', 'color': '#808080'},"
    "{'name': 'lava', 'color': '#f00'}, {'name': 'air', 'color': '#fff', 'empty': true}]}";

static const gw_level *loaded(gw_arena *arena, gw_bytes png, const char *beside)
{
    gw_load_options options = gw_default_load_options();
    options.tolerance = 0;
    gw_error error;
    return kept_level(
        arena, gw_load_level(saved_source(arena, "a.png", png, beside), &options, &error), &error);
}

// Rock with a grey skin, a disc, and a slope so gentle that its soft edge is grey for a long way.
static gw_color skinned_rock(gw_vec2 p, const void *unused)
{
    (void)unused;
    if (p.x < 60 && p.y > 79) {
        return p.y < 80 ? grey : black;
    }
    bool is_slope = p.x > 70 && p.y > 60 + (p.x - 70) / 50;
    return is_slope || gw_distance(p, (gw_vec2){30, 30}) < 20 ? black : white;
}

TEST(a_crisp_line_counts_though_its_sides_mix_to_its_colour)
{
    for (int samples = 1; samples <= 4; samples += 3) {
        const gw_level *level =
            loaded(arena, painted_png(arena, 200, 100, samples, skinned_rock, NULL), materials);
        assert_near(body_area(level, level->bodies[0], "wall"), 60, 0);
    }
}

// The context is how many pixels are transparent, one in each row.
static gw_color pinholed(gw_vec2 p, const void *count)
{
    if (p.x < 1 && p.y < *(const int *)count) {
        return (gw_color){0, 0, 0, 0};
    }
    return p.y > 80 ? black : white;
}

TEST(a_few_transparent_pixels_do_not_choose_the_mode)
{
    const gw_level *level =
        loaded(arena, painted_png(arena, 200, 100, 1, pinholed, &(int){3}), NULL);
    assert_near(terrain_area(level), 4000, 0);
    assert_contains(notes_of(arena, level), "only a few stray pixels");
    level = loaded(arena, painted_png(arena, 200, 100, 1, pinholed, &(int){13}), NULL);
    assert_near(terrain_area(level), 20000 - 13, 0);
    level = loaded(arena, painted_png(arena, 4, 4, 1, pinholed, &(int){1}), NULL);
    assert_near(terrain_area(level), 15, 0);
}

// A disc, two markers side by side in the air, and a grey one in the disc.
static gw_color marked(gw_vec2 p, const void *unused)
{
    (void)unused;
    if ((int)p.y == 50 && ((int)p.x == 150 || (int)p.x == 151)) {
        return p.x < 151 ? (gw_color){0, 200, 0, 255} : (gw_color){255, 0, 255, 255};
    }
    if ((int)p.y == 50 && (int)p.x == 50) {
        return grey;
    }
    return gw_distance(p, (gw_vec2){50, 50}) < 40 ? black : white;
}

TEST(the_suggested_materials_have_markers_of_one_pixel)
{
    for (int samples = 1; samples <= 4; samples += 3) {
        gw_bytes png = painted_png(arena, 200, 100, samples, marked, NULL);
        gw_bytes *json = gw_suggest_materials(saved_source(arena, "a.png", png, NULL), NULL, NULL);
        require(json);
        gw_arena_defer(arena, gw_free, json);
        assert_contains(json->data, "#00c800");
        assert_contains(json->data, "#ff00ff");
        // Where edges are soft, grey is taken for a part of one.
        assert_int_equal(loaded(arena, png, json->data)->material_count, samples == 1 ? 4 : 3);
    }
}

static gw_color plain(gw_vec2 p, const void *color)
{
    return p.y > 4 ? *(const gw_color *)color : white;
}

// Puts the chunk, which begins with its type, after the header.
static gw_bytes with_chunk(gw_arena *arena, gw_bytes png, gw_bytes chunk)
{
    const size_t header = 33;
    png_byte frame[8];
    png_save_uint_32(frame, (png_uint_32)chunk.size - 4);
    png_save_uint_32(frame + 4, (png_uint_32)crc32(0, chunk.data, (uInt)chunk.size));
    gw_buffer file = {.arena = arena};
    gw_append_bytes(&file, png.data, header);
    gw_append_bytes(&file, frame, 4);
    gw_append_bytes(&file, chunk.data, chunk.size);
    gw_append_bytes(&file, frame + 4, 4);
    gw_append_bytes(&file, (const char *)png.data + header, png.size - header);
    return (gw_bytes){file.data, file.size};
}

// An ICC profile that has only a red primary.
static gw_bytes profile_chunk(gw_arena *arena, double x, double y, double z)
{
    png_byte profile[164] = {[131] = 1, 'r', 'X', 'Y', 'Z', [139] = 144};
    png_save_uint_32(profile + 152, (png_uint_32)(x * 65536));
    png_save_uint_32(profile + 156, (png_uint_32)(y * 65536));
    png_save_uint_32(profile + 160, (png_uint_32)(z * 65536));
    gw_buffer chunk = {.arena = arena};
    gw_append_bytes(&chunk, "iCCPMonitor\0", 13);
    uLongf size = 256;
    compress((Bytef *)gw_buffer_reserve(&chunk, size), &size, profile, sizeof profile);
    return (gw_bytes){chunk.data, chunk.size + size};
}

TEST(a_wide_gamut_is_named_where_colours_miss)
{
    gw_bytes missing = painted_png(arena, 9, 9, 1, plain, &(gw_color){234, 51, 35, 255});
    gw_bytes hitting = painted_png(arena, 9, 9, 1, plain, &(gw_color){255, 0, 0, 255});
    gw_bytes p3 = profile_chunk(arena, 0.515, 0.241, 0);
    gw_bytes srgb = profile_chunk(arena, 0.436, 0.222, 0.014);
    assert_contains(warnings_of(arena, loaded(arena, with_chunk(arena, missing, p3), materials)),
                    "wide-gamut colour profile ('Monitor')");
    gw_bytes coded = with_chunk(arena, missing, (gw_bytes){"cICP\x0C\x0D\0\1", 8});
    assert_contains(warnings_of(arena, loaded(arena, coded, materials)), "('P3')");
    assert_null(strstr(
        warnings_of(arena, loaded(arena, with_chunk(arena, missing, srgb), materials)), "gamut"));
    assert_int_equal(loaded(arena, with_chunk(arena, hitting, p3), materials)->warning_count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crisp_line_counts_though_its_sides_mix_to_its_colour),
        cmocka_unit_test(a_few_transparent_pixels_do_not_choose_the_mode),
        cmocka_unit_test(the_suggested_materials_have_markers_of_one_pixel),
        cmocka_unit_test(a_wide_gamut_is_named_where_colours_miss),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
