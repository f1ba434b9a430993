// Images that are bodies.
#include "support/terrains.h"

#include "base/file.h"
#include "codec/data_uri.h"

// 40 by 20 pixels, of which a ring is opaque: a disc of radius 9 about 10, 10, less one of 4.
static gw_pixels ring(gw_arena *arena)
{
    gw_pixels pixels = {GW_ZEROED(arena, uint8_t, 4 * 40 * 20), 40, 20, 4};
    for (int y = 0; y < 20; y++) {
        for (int x = 0; x < 40; x++) {
            double square = (x - 9.5) * (x - 9.5) + (y - 9.5) * (y - 9.5);
            pixels.bytes[4 * (40 * y + x) + 3] = square < 81 && square > 16 ? 255 : 0;
        }
    }
    return pixels;
}

#define RING_AREA (3.14159 * (81 - 16))

static const gw_level *level_with_ring(gw_arena *arena, const char *format, bool art)
{
    gw_buffer content = {.arena = arena};
    gw_append_format(&content, "<image href='%s' %s", gw_png_data_uri(arena, ring(arena)), format);
    return level_of(arena, content.data, OPTIONS(.art = art));
}

TEST(an_embedded_picture_is_traced_where_it_is_fitted_and_belongs_to_its_body)
{
    for (int art = 0; art < 2; art++) {
        const gw_level *level =
            level_with_ring(arena, "id='tyre dynamic' x='100' width='80' height='100'/>", art);
        const gw_body *tyre = body_named(level, "tyre");
        assert_int_equal(tyre->type, GW_BODY_DYNAMIC);
        assert_int_equal(tyre->regions[0].ring_count, 2);
        assert_near(body_area(level, tyre, NULL), 4 * RING_AREA, 0.4 * RING_AREA);
        assert_near(tyre->origin.x, 120, 1);
        assert_near(tyre->origin.y, 50, 1);
        assert_int_equal(level->image_count, art);
        assert_string_equal(art ? level->images[0]->owner : tyre->id, tyre->id);
        assert_null(strstr(warnings_of(arena, level), "an image gives no geometry"));
    }
}

TEST(a_linked_picture_has_its_own_size_and_may_be_mirrored)
{
    const char *svg = svg_document(
        arena, "<image id='tyre dynamic' href='a%20b.png' transform='translate(99) scale(-1 1)'/>");
    const char *path = saved_source(arena, "level.svg", bytes_of(svg), NULL);
    gw_buffer png = {.arena = arena};
    gw_append_png(&png, ring(arena));
    gw_write_file(arena, gw_path_beside(arena, path, "a b.png"), (gw_bytes){png.data, png.size});
    gw_error error;
    const gw_level *level = kept_level(arena, gw_load_level(path, NULL, &error), &error);
    assert_near(body_area(level, body_named(level, "tyre"), NULL), RING_AREA, 0.1 * RING_AREA);
    assert_near(body_named(level, "tyre")->origin.x, 89, 0.5);
    assert_int_equal(level->file_count, 2);
}

TEST(a_missing_picture_gives_its_frame_and_a_warning)
{
    const gw_level *level =
        level_of(arena, "<image id='box dynamic' href='no.png' width='10' height='20'/>", NULL);
    assert_near(body_area(level, body_named(level, "box"), NULL), 200, 0);
    assert_contains(warnings_of(arena, level), "'no.png' cannot be read");
}

TEST(shapes_that_are_drawn_for_a_body_win)
{
    const gw_level *level = level_of(arena,
                                     "<g id='box dynamic'><image href='no.png' width='90' "
                                     "height='90'/><rect width='10' height='10'/></g>",
                                     NULL);
    assert_near(body_area(level, body_named(level, "box"), NULL), 100, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_embedded_picture_is_traced_where_it_is_fitted_and_belongs_to_its_body),
        cmocka_unit_test(a_linked_picture_has_its_own_size_and_may_be_mirrored),
        cmocka_unit_test(a_missing_picture_gives_its_frame_and_a_warning),
        cmocka_unit_test(shapes_that_are_drawn_for_a_body_win),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
