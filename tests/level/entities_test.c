// Entities and placed images.
#include "support/levels.h"

#include "base/text.h"
#include "math/trig.h"

#include <groundwork/export.h>

TEST(an_entity_has_its_centre_size_and_angle)
{
    const gw_level *level =
        level_of(arena,
                 LAYER("Doors", "") "<rect id='exit entity=door max=3' transform='translate(100 "
                                    "50) rotate(30) scale(2)' "
                                    "x='-5' y='-10' width='10' height='20'/></g>",
                 NULL);
    const gw_entity *door = gw_find_entity(level, "door");
    require(door);
    assert_string_equal(door->name, "exit");
    assert_string_equal(door->layer, "Doors");
    assert_near(door->position.x, 100, 1e-9);
    assert_near(door->position.y, 50, 1e-9);
    assert_near(door->angle, GW_PI / 6, 1e-12);
    assert_near(door->width, 20, 1e-9);
    assert_near(door->height, 40, 1e-9);
    assert_int_equal(door->point_count, 0);
    assert_non_null(gw_find_property(door->properties, "max"));
    assert_near(terrain_area(level), 0, 0);
}

TEST(a_path_keeps_its_points_and_a_mirror_is_no_turn)
{
    const gw_level *level = level_of(
        arena, "<polyline id='entity=patrol' transform='scale(-1 1)' points='0,0 10,0 10,5'/>",
        NULL);
    const gw_entity *patrol = level->entities[0];
    assert_int_equal(patrol->point_count, 3);
    assert_near(patrol->points[2].x, -10, 0);
    assert_near(patrol->angle, 0, 0);
    assert_true(patrol->flip_x && !patrol->flip_y && !patrol->closed);
}

TEST(a_polygon_is_closed_and_that_survives_json)
{
    const gw_level *level = level_of(
        arena, "<polygon id='entity=zone' transform='scale(1 -1)' points='0,0 10,0 10,5'/>", NULL);
    gw_error error;
    gw_bytes *json = gw_export_level(level, GW_FORMAT_JSON, NULL, &error);
    require(json);
    const gw_entity *zone =
        kept_level(arena, gw_read_level(*json, NULL, &error), &error)->entities[0];
    gw_free(json);
    assert_true(zone->closed && zone->flip_y && !zone->flip_x);
}

TEST(the_run_time_library_writes_the_same_json)
{
    const gw_level *level = level_of(arena, "<circle id='start' r='4'/>", NULL);
    gw_bytes *exported = gw_export_level(level, GW_FORMAT_JSON, NULL, NULL);
    gw_bytes *written = gw_write_level(level, NULL, NULL);
    require(exported && written);
    assert_string_equal(written->data, exported->data);
    gw_free(exported);
    gw_free(written);
    assert_null(gw_write_level(NULL, NULL, NULL));
}

TEST(a_layer_gives_one_for_each_thing_and_a_group_gives_one)
{
    const gw_level *level = level_of(
        arena,
        "<g id='entity=coin'><circle r='2'/><g><circle cx='10' r='2'/><circle cx='20' r='2'/></g>"
        "<circle id='ignore' r='2'/><text id='entity=sign' x='7'>Hi</text></g>"
        "<g id='goal'><rect width='1' height='9'/><rect width='6' height='3'/></g><rect width='9' "
        "height='9'/>",
        NULL);
    assert_int_equal(level->entity_count, 4);
    assert_near(level->entities[1]->position.x, 15, 1e-9);
    assert_string_equal(level->entities[2]->kind, "sign");
    assert_near(level->entities[3]->width, 6, 0);
    assert_int_equal(level->warning_count, 0);
}

TEST(a_very_long_kind_stays_out_of_ids)
{
    const char *kind = gw_format_text(arena, "k%0*d", 300, 1);
    const gw_level *level =
        level_of(arena, "<rect width='1' height='1'/><rect x='2' width='1' height='1'/>",
                 OPTIONS(RULES(gw_format_text(arena, "element=rect -> entity=%s", kind))));
    require(level->entity_count == 2);
    assert_string_equal(level->entities[1]->kind, kind);
    assert_true(gw_starts_with(level->entities[1]->id, "object-"));
    assert_string_not_equal(level->entities[0]->id, level->entities[1]->id);
}

TEST(images_are_kept_only_as_art)
{
    const char *content = "<image id='sky ignore' href='sky.png' x='5' width='40' height='20' "
                          "preserveAspectRatio='none' "
                          "transform='scale(2)'/><rect width='9' height='9'/>";
    assert_int_equal(level_of(arena, content, NULL)->image_count, 0);
    const gw_level *level = level_of(arena, content, OPTIONS(.art = true));
    assert_int_equal(level->image_count, 1);
    const gw_image *sky = level->images[0];
    assert_string_equal(sky->source, "sky.png");
    assert_true(sky->origin.x == 10 && sky->across.x == 80 && sky->down.y == 40);
    assert_int_equal(level->warning_count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_entity_has_its_centre_size_and_angle),
        cmocka_unit_test(a_path_keeps_its_points_and_a_mirror_is_no_turn),
        cmocka_unit_test(a_polygon_is_closed_and_that_survives_json),
        cmocka_unit_test(the_run_time_library_writes_the_same_json),
        cmocka_unit_test(a_layer_gives_one_for_each_thing_and_a_group_gives_one),
        cmocka_unit_test(a_very_long_kind_stays_out_of_ids),
        cmocka_unit_test(images_are_kept_only_as_art),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
