// The picture that an Aseprite file gives: colour modes, cels, tilemaps, groups and blend modes.
#include "support/sprites.h"
#include "support/testing.h"

#include "base/color.h"
#include "import/aseprite/blend.h"
#include "import/aseprite/render.h"
#include "math/random.h"

static const gw_color red = {255, 0, 0, 255};
static const gw_color blue = {0, 0, 255, 255};
static const gw_crop dot = {0, 0, 1, 1};

// The pixels' colours with spaces between them, and a dot for each transparent one.
static const char *picture_of(gw_arena *arena, sprite_writer *w)
{
    gw_pixels pixels = gw_flatten_sprite(arena, finish_sprite(w), "a.ase");
    gw_buffer text = {.arena = arena};
    for (int i = 0; i < pixels.width * pixels.height; i++) {
        gw_color color = ((const gw_color *)pixels.bytes)[i];
        gw_append(&text, i > 0 ? " " : "");
        if (color.a > 0) {
            gw_append_color(&text, color);
        } else {
            gw_append(&text, ".");
        }
    }
    return text.data;
}

TEST(cels_are_placed_and_cut_at_the_canvas)
{
    sprite_writer w = begin_sprite(arena, 3, 1, 4, 0);
    PUT_LAYER(&w, "packed");
    PUT_LAYER(&w, "raw", .transparency = 127);
    PUT_LAYER(&w, "hidden", .hidden = true);
    PUT_LAYER(&w, "reference", .flags = 64);
    put_box(&w, 0, (gw_crop){-4, -2, 5, 9}, red);
    begin_cel(&w, 1, 2, 0, 0, 0);
    PUT(&w, "2244", 2, 1, 0xFF00FF00, 0xFFFFFFFF);
    put_box(&w, 2, (gw_crop){0, 0, 3, 1}, blue);
    put_box(&w, 3, (gw_crop){0, 0, 3, 1}, blue);
    assert_string_equal(picture_of(arena, &w), "#ff0000 . #00ff0080");
}

TEST(grey_has_an_alpha)
{
    sprite_writer w = begin_sprite(arena, 2, 1, 2, 0);
    PUT_LAYER(&w, "a");
    put_cel(&w, 0, (gw_crop){0, 0, 2, 1}, "\x40\xFF\x80\x20");
    assert_string_equal(picture_of(arena, &w), "#404040 #80808020");
}

TEST(the_transparent_index_shows_only_on_a_background)
{
    for (int is_background = 0; is_background < 2; is_background++) {
        sprite_writer w = begin_sprite(arena, 3, 1, 1, 0);
        begin_chunk(&w, 0x2019);
        PUT(&w, "444........2424", 2, 0, 1, 0, 0xFF0000FF, 1, 0x80FF0000);
        put_string(&w, "a named colour");
        begin_chunk(&w, 0x0004); // the old palette gives way to the new
        PUT(&w, "2113", 1, 1, 1, 0x123456);
        PUT_LAYER(&w, "a", .flags = 8 * is_background);
        put_cel(&w, 0, (gw_crop){0, 0, 3, 1}, "\0\1\2");
        assert_string_equal(picture_of(arena, &w),
                            is_background ? "#ff0000 #0000ff80 ." : ". #0000ff80 .");
    }
}

TEST(the_oldest_palette_has_six_bits)
{
    sprite_writer w = begin_sprite(arena, 1, 1, 1, 0);
    begin_chunk(&w, 0x0011);
    PUT(&w, "211111", 1, 5, 1, 63, 32, 0);
    PUT_LAYER(&w, "a");
    put_cel(&w, 0, dot, "\5");
    assert_string_equal(picture_of(arena, &w), "#ff8200");
}

TEST(tiles_are_flipped_three_ways)
{
    static const struct {
        uint32_t cell;
        const char *wanted;
    } cases[] = {
        {0x01, "#111111 #222222 #333333 #444444"},
        {0x81, "#222222 #111111 #444444 #333333"},
        {0x41, "#333333 #444444 #111111 #222222"},
        {0x21, "#111111 #333333 #222222 #444444"},
        {0xA1, "#333333 #111111 #444444 #222222"},
        {0x00, ". . . ."},
        {0x02, ". . . ."},
    };
    for (int i = 0; i < GW_COUNT_OF(cases); i++) {
        sprite_writer w = begin_sprite(arena, 2, 2, 2, 0);
        sprite_writer tiles = {.file.arena = arena};
        put_packed(&tiles, "\0\0\0\0\0\0\0\0\x11\xFF\x22\xFF\x33\xFF\x44\xFF", 16);
        begin_chunk(&w, 0x2023);
        PUT(&w, "44422..................4", 0, 6, 2, 2, 2, (int64_t)tiles.file.size);
        gw_append_bytes(&w.file, tiles.file.data, tiles.file.size);
        PUT_LAYER(&w, "map", .type = 2);
        begin_cel(&w, 0, -2, 0, 3, 0);
        PUT(&w, "2224444..........", 2, 1, 32, 0x1F, 0x80, 0x40, 0x20);
        put_packed(&w, (uint8_t[8]){1, 0, 0, 0, (uint8_t)cases[i].cell}, 8);
        assert_string_equal(picture_of(arena, &w), cases[i].wanted);
    }
}

TEST(a_z_index_moves_a_cel_among_the_layers)
{
    sprite_writer w = begin_sprite(arena, 1, 1, 4, 0);
    PUT_LAYER(&w, "raised");
    PUT_LAYER(&w, "top");
    begin_cel(&w, 0, 0, 0, 0, 1);
    PUT(&w, "224", 1, 1, 0xFF0000FF);
    put_box(&w, 1, dot, blue);
    assert_string_equal(picture_of(arena, &w), "#ff0000");
}

TEST(a_group_has_an_opacity_only_where_the_header_says_so)
{
    for (int isolates = 0; isolates < 2; isolates++) {
        sprite_writer w = begin_sprite(arena, 2, 1, 4, 2 * isolates);
        PUT_LAYER(&w, "group", .type = 1, .transparency = 127);
        PUT_LAYER(&w, "a", .depth = 1);
        PUT_LAYER(&w, "b", .depth = 1);
        PUT_LAYER(&w, "closed", .type = 1, .hidden = true);
        PUT_LAYER(&w, "c", .depth = 1);
        put_box(&w, 1, dot, red);
        put_box(&w, 2, dot, blue);
        put_box(&w, 4, (gw_crop){1, 0, 1, 1}, red);
        assert_string_equal(picture_of(arena, &w), isolates ? "#0000ff80 ." : "#0000ff .");
    }
}

// Worked out from the modes' definitions, for #c86432 under #3296fa.
TEST(each_blend_mode_gives_its_colour)
{
    static const char *const wanted[GW_BLEND_MODE_COUNT] = {
        "#3296fa", "#273b31", "#d3bffb", "#a77662", "#326432", "#c896fa", "#f9f3ff",
        "#00002e", "#4e7ff7", "#ae6f6f", "#9632c8", "#ac84ca", "#3f8ad5", "#e15b19",
        "#2b8ff3", "#ce6a38", "#fafaff", "#960000", "#ffaa33",
    };
    for (int mode = 0; mode < GW_BLEND_MODE_COUNT; mode++) {
        sprite_writer w = begin_sprite(arena, 2, 1, 4, 0);
        PUT_LAYER(&w, "back");
        PUT_LAYER(&w, "front", .mode = mode);
        put_box(&w, 0, dot, (gw_color){200, 100, 50, 255});
        put_box(&w, 1, (gw_crop){0, 0, 2, 1}, (gw_color){50, 150, 250, 255});
        assert_string_equal(picture_of(arena, &w),
                            gw_format_text(arena, "%s #3296fa", wanted[mode]));
    }
}

TEST(a_baked_mode_looks_the_same_in_normal_mode)
{
    (void)arena;
    for (int i = 0; i < 20000; i++) {
        uint8_t bytes[10];
        for (int k = 0; k < 10; k++) {
            bytes[k] = (uint8_t)(gw_mix_bits((uint64_t)i * 10 + (uint64_t)k) >> 20);
        }
        gw_color blended = {bytes[0], bytes[1], bytes[2], bytes[3] | 1};
        gw_color plain = blended;
        gw_color source = {bytes[4], bytes[5], bytes[6], bytes[7]};
        gw_color baked = gw_bake_blend(plain, source, bytes[8] % GW_BLEND_MODE_COUNT, bytes[9]);
        gw_blend_row(&blended, &source, 1, bytes[8] % GW_BLEND_MODE_COUNT, bytes[9]);
        gw_blend_row(&plain, &baked, 1, 0, 255);
        assert_int_equal(plain.a, blended.a);
        assert_near(plain.r, blended.r, 2);
        assert_near(plain.b, blended.b, 2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cels_are_placed_and_cut_at_the_canvas),
        cmocka_unit_test(grey_has_an_alpha),
        cmocka_unit_test(the_transparent_index_shows_only_on_a_background),
        cmocka_unit_test(the_oldest_palette_has_six_bits),
        cmocka_unit_test(tiles_are_flipped_three_ways),
        cmocka_unit_test(a_z_index_moves_a_cel_among_the_layers),
        cmocka_unit_test(a_group_has_an_opacity_only_where_the_header_says_so),
        cmocka_unit_test(each_blend_mode_gives_its_colour),
        cmocka_unit_test(a_baked_mode_looks_the_same_in_normal_mode),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
