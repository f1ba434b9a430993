// Which shapes count: layers, backgrounds and the modes.
#include "support/levels.h"

#include "base/text.h"

static const char *const art_and_walls =
    LAYER("Art", "") "<rect width='10' height='10'/><rect id='material=ice' y='20' width='2' "
                     "height='1'/></g>" LAYER(
                         "WALLS",
                         "display='none'") "<rect x='50' width='5' height='1'/>"
                                           "<rect x='60' width='7' height='7' display='none'/></g>";

TEST(a_collision_layer_counts_even_hidden_and_leaves_the_rest_out)
{
    const gw_level *level = level_of(arena, art_and_walls, NULL);
    assert_near(terrain_area(level), 7, 0);
    assert_int_equal(level->warning_count, 1);
    assert_contains(level->warnings[0]->message, "'Art'");
    assert_contains(notes_of(arena, level), "layers: 'WALLS'");
}

TEST(what_makes_a_collision_layer)
{
    static const struct {
        const char *attributes;
        bool is_one;
    } cases[] = {
        {"id='Colliders'", true},
        {"id='physics'", true},
        {"id='obstacle material=ice'", true},
        {"data-solid='true'", true},
        {"id='x collides=true'", true},
        {"id='walls' visibility='hidden'", true},
        {"id='wallpaper'", false},
        {"id='far walls'", false},
        {"id='ground'", false},
        {"id='walls solid=false'", false},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *content = gw_format_text(
            arena,
            "<g %s><rect width='1' height='1'/></g><g><rect x='5' width='2' height='1'/></g>",
            cases[i].attributes);
        assert_near(terrain_area(level_of(arena, content, NULL)), cases[i].is_one ? 1 : 3, 0);
    }
    assert_near(terrain_area(level_of(arena, "<g id='walls'/><rect width='2' height='1'/>", NULL)),
                2, 0);
    const char *platforms = "<g id='Floor'><rect width='1' height='1'/></g><g id='Platforms'><rect "
                            "x='5' width='2' height='1'/></g>"
                            "<g id='Sky'><rect x='9' width='4' height='1'/></g>";
    assert_near(terrain_area(level_of(arena, platforms, NULL)), 3, 0);
}

TEST(layers_can_be_asked_for)
{
    assert_near(terrain_area(level_of(arena, art_and_walls,
                                      OPTIONS(.layers = STRINGS("art"), .layer_count = 1))),
                102, 0);
    assert_near(terrain_area(level_of(arena, art_and_walls,
                                      OPTIONS(.layers = STRINGS("Walls"), .layer_count = 1))),
                5, 0);
    gw_error error = refusal_of(arena, art_and_walls,
                                OPTIONS(.layers = STRINGS("Art", "Wals"), .layer_count = 2));
    assert_contains(error.text, "'Wals'; choose among the layers 'Art' and 'WALLS'");
}

TEST(painted_mode_makes_no_guess)
{
    const gw_load_options *painted = OPTIONS(.solid = GW_SOLID_PAINTED);
    assert_near(terrain_area(level_of(arena, art_and_walls, painted)), 102, 0);
    assert_near(
        terrain_area(level_of(arena, "<rect width='400' height='300'/><rect width='9' height='9'/>",
                              painted)),
        120000, 0);
    const gw_level *level = level_of(arena,
                                     "<path d='M0 9H50' stroke='red' stroke-width='2'/><rect "
                                     "fill='none' y='20' width='9' height='9'/>",
                                     painted);
    assert_near(terrain_area(level), 100, 0);
    assert_contains(warnings_of(arena, level), "paints nothing");
}

TEST(a_background_is_left_out_but_the_rock_of_a_cave_is_not)
{
    const gw_level *level =
        level_of(arena, "<path d='M0 0H400V300H0z'/><rect width='9' height='9'/>", NULL);
    assert_near(terrain_area(level), 81, 0);
    assert_contains(warnings_of(arena, level), "background");
    assert_near(terrain_area(level_of(arena, "<rect width='400' height='300'/>", NULL)), 120000, 0);
    level = level_of(
        arena,
        "<rect width='400' height='300'/><rect id='cut' x='9' y='9' width='100' height='100'/>"
        "<rect id='dynamic' x='20' y='20' width='9' height='9'/>",
        NULL);
    assert_near(terrain_area(level), 110000, 0);
    assert_near(terrain_area(level_of(
                    arena, "<path d='M0 0H400V300z'/><rect x='300' width='9' height='9'/>", NULL)),
                60000, 0);
}

TEST(an_unfilled_fence_suggests_outlines)
{
    const char *arena_floor = "<rect id='fence' fill='none' x='9' y='9' width='100' height='100'/>"
                              "<rect id='post' x='20' y='20' width='9' height='9'/><rect id='crate "
                              "dynamic' x='200' width='9' height='9'/>";
    assert_contains(warnings_of(arena, level_of(arena, arena_floor, NULL)), "swallows 'post'");
    const gw_level *level = level_of(arena, arena_floor, OPTIONS(.solid = GW_SOLID_OUTLINES));
    assert_near(terrain_area(level), 0, 0);
    assert_int_equal(level->bodies[0]->chain_count, 2);
    assert_true(level->bodies[0]->chains[0].loop && level->bodies[0]->chains[0].two_sided);
    assert_near(body_area(level, body_named(level, "crate"), NULL), 81, 0);
    assert_int_equal(level->warning_count, 0);
}

TEST(inverting_leaves_the_canvas_less_the_drawing)
{
    const gw_level *level = level_of(arena,
                                     "<rect x='-50' width='150' height='100'/><rect id='cut' "
                                     "x='-20' y='20' width='30' height='10'/>",
                                     OPTIONS(.invert = true));
    assert_near(terrain_area(level), 110100, 0);
    assert_near(terrain_area(level_of(arena, "", OPTIONS(.invert = true))), 120000, 0);
}

TEST(nothing_is_dropped_in_silence)
{
    static const char *const cases[][2] = {
        {"", "no geometry"},
        {"<path d='M0 0L9 9z'/>", "too flat"},
        {"<path d='M0 0h.01'/>", "too short"},
        {"<text>a</text><text>b</text>", "text gives no geometry"},
        {"<rect id='cut' width='9' height='9'/>", "cuts nothing"},
        {"<image href='a.png' width='9' height='9'/>", "an image gives no"},
        {"<g id='goal'/>", "nothing visible"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_contains(warnings_of(arena, level_of(arena, cases[i][0], NULL)), cases[i][1]);
    }
}

TEST(the_object_that_is_out_of_range_is_named)
{
    assert_contains(refusal_of(arena, "<rect id='far' x='1e9' width='9' height='9'/>", NULL).text,
                    "'far'");
    assert_contains(refusal_of(arena, "<circle id='start' cx='1e20' r='9'/>", NULL).text,
                    "'start'");
    const gw_level *level = level_of(
        arena, "<rect id='ignore' x='1e9' width='9' height='9'/><rect width='9' height='9'/>",
        NULL);
    assert_true(level->grid < 1e-4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_collision_layer_counts_even_hidden_and_leaves_the_rest_out),
        cmocka_unit_test(what_makes_a_collision_layer),
        cmocka_unit_test(layers_can_be_asked_for),
        cmocka_unit_test(painted_mode_makes_no_guess),
        cmocka_unit_test(a_background_is_left_out_but_the_rock_of_a_cave_is_not),
        cmocka_unit_test(an_unfilled_fence_suggests_outlines),
        cmocka_unit_test(inverting_leaves_the_canvas_less_the_drawing),
        cmocka_unit_test(nothing_is_dropped_in_silence),
        cmocka_unit_test(the_object_that_is_out_of_range_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
