// Art from the materials: fills, strips and corners.
#include "support/draw_lists.h"
#include "support/terrains.h"

#include "math/vector.h"

#define BLOCK "<path d='M20 100H200L300 60V250H20Z'/>"
#define EDGE_ART                                                                                   \
    "{'materials': [{'name': 'ground', 'texture': 'dirt.png', 'edge_art': ["                       \
    "{'on': 'floor', 'texture': 'grass.png', 'width': 10, 'overhang': 4, 'length': 50},"           \
    "{'on': 'wall', 'facing': 'left', 'texture': 'moss.png', 'width': 4},"                         \
    "{'on': [130, 180], 'color': '#f00', 'width': 3},"                                             \
    "{'corner': 'convex', 'on': 'floor', 'facing': 'left', 'texture': 'tuft.png', 'width': "       \
    "12}]}]}"

static gw_level *load_block(gw_arena *arena, const char *materials, gw_error *error)
{
    return gw_load_level(
        saved_source(arena, "level.svg", bytes_of(svg_document(arena, BLOCK)), materials), NULL,
        error);
}

static const gw_draw_list *kept_list(gw_arena *arena, gw_draw_list *list)
{
    require(list);
    gw_arena_defer(arena, gw_free, list);
    return list;
}

static const gw_draw_list *generated(gw_arena *arena, const gw_level *level,
                                     const gw_terrain *terrain)
{
    gw_draw_options options = gw_default_draw_options();
    options.generated = true;
    return kept_list(arena, gw_make_draw_list(level, terrain, &options, NULL));
}

static void check_block(const gw_draw_list *list)
{
    sight fill = look_at(list, 96, 160);
    assert_string_equal(fill.mesh->source, "dirt.png");
    assert_near(fill.vertex.u, 3, 1e-5);
    assert_near(fill.vertex.v, 5, 1e-5);
    sight floor = look_at(list, 100, 98);
    assert_string_equal(floor.mesh->source, "grass.png");
    assert_near(floor.vertex.u, 2, 1e-5);
    assert_near(floor.vertex.v, 0.2, 0.05);
    assert_string_equal(look_at(list, 22, 200).mesh->source, "moss.png");
    assert_string_equal(look_at(list, 299, 200).mesh->source, "dirt.png");
    assert_int_equal(look_at(list, 100, 249).vertex.color.g, 0);
    assert_string_equal(look_at(list, 30, 110).mesh->source, "tuft.png");
    assert_string_equal(look_at(list, 294, 75).mesh->source, "dirt.png");
}

TEST(each_edge_gets_the_art_of_its_slope_and_json_keeps_that)
{
    gw_error error;
    const gw_level *level = kept_level(arena, load_block(arena, EDGE_ART, &error), &error);
    check_block(generated(arena, level, NULL));
    gw_bytes *json = gw_export_level(level, GW_FORMAT_JSON, NULL, &error);
    require(json);
    check_block(
        generated(arena, kept_level(arena, gw_read_level(*json, NULL, &error), &error), NULL));
    gw_free(json);
}

TEST(chunks_meet_with_no_seam_and_a_crater_gets_a_rim)
{
    gw_error error;
    const gw_level *level = kept_level(arena, load_block(arena, EDGE_ART, &error), &error);
    gw_terrain *terrain = terrain_of(arena, level, NULL);
    const gw_edit_report *report = carve(arena, terrain, CIRCLE(128, 170, 30));
    const gw_draw_list *list = generated(arena, level, terrain);
    check_block(list);
    const gw_vec2 sides[] = {{64, 102}, {256, 80}, {128, 203}};
    for (int i = 0; i < 3; i++) {
        sight left = look_at(list, sides[i].x - 0.01, sides[i].y);
        sight right = look_at(list, sides[i].x + 0.01, sides[i].y);
        assert_string_equal(left.mesh->source, "grass.png");
        assert_near(left.vertex.u, right.vertex.u, 0.001);
        assert_near(left.vertex.v, right.vertex.v, 0.002);
    }
    int rims = 0;
    for (int i = 0; i < report->change_count; i++) {
        const gw_draw_list *own =
            kept_list(arena, gw_generate_chunk_art(terrain, report->changes[i]->id, NULL));
        sight seen = look_at(own, 133, 202);
        rims += seen.mesh && seen.mesh->source[0] == 'g';
    }
    assert_int_equal(rims, 1);
}

TEST(taken_ground_has_a_plain_rim)
{
    gw_terrain *terrain = terrain_of(arena, level_of(arena, BLOCK, NULL), NULL);
    gw_error error;
    const gw_body *body =
        kept_report(arena, gw_take_ground(terrain, (gw_vec2){99, 199}, &error), &error)->body;
    const gw_draw_list *list = kept_list(arena, gw_generate_body_art(terrain, body, NULL));
    assert_string_equal(look_at(list, 99, 199).mesh->layer, "ground");
    assert_true(look_at(list, 99, 101).vertex.color.r < look_at(list, 99, 199).vertex.color.r);
}

TEST(bad_edge_art_is_refused_and_an_old_property_of_that_name_is_kept)
{
    gw_error error;
    assert_null(
        load_block(arena, "{'materials': [{'name': 'a', 'edge_art': [{'on': 'flor'}]}]}", &error));
    assert_contains(error.text, "did you mean");
    assert_null(load_block(arena, "{'materials': [{'name': 'a', 'edge_art': [{'on': [90, 10]}]}]}",
                           &error));
    assert_contains(error.text, "range of slopes");
    const gw_level *level = kept_level(
        arena, load_block(arena, "{'materials': [{'name': 'a', 'edge_art': 'mine'}]}", &error),
        &error);
    assert_non_null(gw_find_property(level->materials[0]->properties, "edge_art"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_edge_gets_the_art_of_its_slope_and_json_keeps_that),
        cmocka_unit_test(chunks_meet_with_no_seam_and_a_crater_gets_a_rim),
        cmocka_unit_test(taken_ground_has_a_plain_rim),
        cmocka_unit_test(bad_edge_art_is_refused_and_an_old_property_of_that_name_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
