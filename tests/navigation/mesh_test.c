// The free space of levels, beside GEOS; doors; and the mesh that a level carries.
#include "support/failure.h"
#include "support/navmeshes.h"
#include "support/terrains.h"

#include "base/array.h"
#include "base/text.h"
#include "math/random.h"
#include "math/vector.h"

static const char *const rooms =
    "<path d='M190 0h20v120h-20zM190 180h20v120h-20z'/>"
    "<rect id='door static' x='195' y='120' width='10' height='60'/>"
    "<rect id='mud sensor avoid=true' x='40' y='40' width='30' height='30'/>"
    "<rect id='mat sensor' x='40' y='200' width='30' height='30'/>"
    "<rect id='crate dynamic' x='300' y='40' width='30' height='30'/>";

// Half of them lie on a lattice that fits the tiles and the radii, so that edges touch and overlap.
static const char *random_drawing(gw_arena *arena, gw_random *random, bool is_coarse)
{
    static const char *const tags[] = {"",       "",        "material=ice", "cut",
                                       "static", "outline", "oneway"};
    gw_buffer text = {.arena = arena};
    for (int s = 0; s < 12; s++) {
        int x = gw_random_below(random, 440) - 20;
        int y = gw_random_below(random, 340) - 20;
        int step = is_coarse ? 16 : 1;
        int count = 2 + gw_random_below(random, 4);
        gw_append_format(&text, "<path fill='none' id='%s' d='M%d %d",
                         tags[gw_random_below(random, GW_COUNT_OF(tags))], x / step * step,
                         y / step * step);
        for (int i = 1; i < count; i++) {
            int across = (gw_random_below(random, 160) - 80) / step * step;
            int down = (gw_random_below(random, 160) - 80) / step * step;
            gw_append_format(&text,
                             is_coarse ? "h%dv%d"
                             : s % 4   ? "l%d %d"
                                       : "t%d %d",
                             across, down);
        }
        gw_append(&text, s % 5 ? "z'/>" : "'/>");
    }
    return gw_buffer_text(&text);
}

TEST(the_free_space_of_random_levels_matches_geos)
{
    start_oracle(arena);
    for (int round = 0; round < round_count(30); round++) {
        gw_random random = {(uint64_t)round};
        gw_arena *scratch = gw_arena_open(arena);
        const gw_level *level =
            level_of(scratch, random_drawing(scratch, &random, round % 2), NULL);
        double radius =
            round % 2 ? 4 << gw_random_below(&random, 3) : gw_random_between(&random, 0.3, 30);
        const gw_navigation_options *options = TILES_OF(32 << gw_random_below(&random, 5));
        const gw_navigation *navigation =
            round % 3
                ? navmesh_of_level(scratch, level, radius, options)
                : navmesh_of_terrain(scratch, terrain_of(scratch, level, NULL), radius, options);
        double slack = 0.01 + 0.01 * radius; // GEOS simplifies by that much
        check_against_level(scratch, polygons_of(scratch, navigation), level, slack, 0.2 + slack);
        gw_arena_close(scratch);
    }
}

static bool is_free(gw_arena *arena, const gw_navigation *navigation, double x, double y)
{
    figure space = checked_free_space(arena, polygons_of(arena, navigation));
    return GEOSIntersects(space, own(arena, GEOSGeom_createPointFromXY(x, y)));
}

TEST(doors_open_and_shut_and_sensors_mark_ground_to_avoid)
{
    start_oracle(arena);
    const gw_level *level = level_of(arena, rooms, NULL);
    gw_navigation *navigation = navmesh_of_level(arena, level, 8, TILES_OF(64));
    const gw_navigation_mesh *at_first = polygons_of(arena, navigation);
    const struct {
        const char *name;
        double x, y;
        bool blocks;
    } bodies[] = {{"door", 200, 150, true},
                  {"mud", 55, 55, true},
                  {"mat", 55, 215, false},
                  {"crate", 315, 55, false}};
    for (int i = 0; i < GW_COUNT_OF(bodies); i++) {
        int body = gw_body_index(level, bodies[i].name);
        assert_true(is_free(arena, navigation, bodies[i].x, bodies[i].y) != bodies[i].blocks);
        assert_true(gw_set_obstacle(navigation, body, !bodies[i].blocks, NULL));
        assert_true(is_free(arena, navigation, bodies[i].x, bodies[i].y) == bodies[i].blocks);
        assert_true(gw_set_obstacle(navigation, body, bodies[i].blocks, NULL));
        check_same_polygons(polygons_of(arena, navigation), at_first);
    }
}

TEST(a_part_of_the_mesh_has_no_neighbours_beyond_it)
{
    start_oracle(arena);
    gw_navigation *navigation = navmesh_of_level(arena, level_of(arena, "", NULL), 8, TILES_OF(64));
    gw_error error;
    gw_bounds within = {{100, 100}, {130, 110}};
    const gw_navigation_mesh *part =
        kept_result(arena, gw_copy_navigation_mesh(navigation, &within, &error), &error);
    assert_near(area_of(checked_free_space(arena, part)), 2 * 64 * 64, 0);
}

TEST(bad_arguments_get_clear_errors)
{
    const gw_level *level = level_of(arena, rooms, NULL);
    const double radii[] = {0, -1, NAN, INFINITY, 1e300};
    gw_error error;
    for (int i = 0; i < GW_COUNT_OF(radii); i++) {
        assert_null(gw_make_navigation(level, radii[i], NULL, &error));
        assert_int_equal(error.status, GW_BAD_ARGUMENT);
        assert_contains(error.text, "radius");
    }
    assert_null(gw_make_navigation(NULL, 8, NULL, &error));
    assert_null(gw_make_navigation(level, 8, TILES_OF(NAN), &error));
    gw_navigation *navigation = navmesh_of_level(arena, level, 1e8, NULL);
    assert_int_equal(polygons_of(arena, navigation)->polygon_count, 0);
    assert_true(gw_set_obstacle(navigation, 1, false, &error));
    assert_false(gw_set_obstacle(navigation, 0, false, &error));
    assert_false(gw_set_obstacle(navigation, level->body_count, false, &error));
    assert_false(gw_update_navigation(navigation, NULL, &error));
    assert_contains(error.text, "gw_make_terrain_navigation");
    assert_contains(refusal_of(arena, rooms, OPTIONS(.navigation = -1)).text, "navigation");
    assert_contains(warnings_of(arena, level_of(arena, rooms, OPTIONS(.navigation = 200))),
                    "fits nowhere");
}

static const char *exported(gw_arena *arena, const gw_level *level, gw_format format,
                            gw_export_options options)
{
    gw_error error;
    gw_bytes *bytes = kept_result(arena, gw_export_level(level, format, &options, &error), &error);
    return bytes->data;
}

static const gw_level *reloaded(gw_arena *arena, const char *json, const gw_load_options *options)
{
    gw_error error;
    return kept_level(arena, gw_load_level_from_memory(bytes_of(json), NULL, options, &error),
                      &error);
}

TEST(a_saved_mesh_is_read_back_with_its_neighbours_and_follows_edits)
{
    start_oracle(arena);
    const gw_level *level = level_of(arena, rooms, OPTIONS(.navigation = 8));
    check_same_polygons(level->navigation,
                        polygons_of(arena, navmesh_of_level(arena, level, 8, NULL)));
    gw_export_options options = gw_default_export_options();
    const char *json = exported(arena, level, GW_FORMAT_JSON, options);
    check_same_polygons(reloaded(arena, json, NULL)->navigation, level->navigation);
    options.y_up = true;
    const char *upright = exported(arena, level, GW_FORMAT_JSON, options);
    check_same_polygons(reloaded(arena, upright, NULL)->navigation, level->navigation);
    const gw_level *as_written =
        reloaded(arena, replaced(arena, upright, "\"y_up\": true,", ""), NULL);
    assert_near(area_of(checked_free_space(arena, as_written->navigation)),
                area_of(checked_free_space(arena, level->navigation)), 0.01);

    const char *edit = "{\"op\": \"carve\", \"at\": [200, 50], \"radius\": 30}";
    const char *log = saved_source(arena, "edits.jsonl", bytes_of(edit), NULL);
    check_same_polygons(reloaded(arena, json, OPTIONS(.edits = log))->navigation,
                        level_of(arena, rooms, OPTIONS(.edits = log, .navigation = 8))->navigation);
    assert_null(damaged(arena, level, terrain_of(arena, level, NULL))->navigation);

    gw_error error;
    const char *spoilt =
        replaced(arena, json, "\"polygons\": [", "\"polygons\": [[[0, 0], [0, 9], [9, 9]],");
    assert_null(gw_read_level(bytes_of(spoilt), NULL, &error));
    assert_contains(error.text, "not convex");
}

TEST(each_export_has_the_mesh)
{
    const gw_level *level = level_of(arena, "", OPTIONS(.navigation = 100));
    gw_export_options options = gw_default_export_options();
    assert_contains(exported(arena, level, GW_FORMAT_SVG, options),
                    "1 polygon, for a radius of 100");
    assert_contains(exported(arena, level, GW_FORMAT_LUA, options), "neighbors = {0,0,0,0}");
    const char *scene = exported(arena, level, GW_FORMAT_TSCN, options);
    assert_contains(scene, "type=\"NavigationRegion2D\"");
    assert_contains(scene, "PackedVector2Array(100, 100, 100, 200, 300, 100, 300, 200)");
    options.godot = 3;
    assert_contains(exported(arena, level, GW_FORMAT_TSCN, options), "navpoly = SubResource(1)");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_free_space_of_random_levels_matches_geos),
        cmocka_unit_test(doors_open_and_shut_and_sensors_mark_ground_to_avoid),
        cmocka_unit_test(a_part_of_the_mesh_has_no_neighbours_beyond_it),
        cmocka_unit_test(bad_arguments_get_clear_errors),
        cmocka_unit_test(a_saved_mesh_is_read_back_with_its_neighbours_and_follows_edits),
        cmocka_unit_test(each_export_has_the_mesh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
