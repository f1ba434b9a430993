// Carving and filling: what changes, what is reported, and what a failure leaves.
#include "support/failure.h"
#include "support/promises.h"
#include "support/terrains.h"

#include "base/file.h"
#include "math/trig.h"
#include "store/level_json.h"

#include <math.h>

static const char *const slab = "<rect y='200' width='400' height='100'/>";

static const char *json_of(gw_arena *arena, const gw_level *level)
{
    gw_buffer json = {.arena = arena};
    gw_write_level_json(&json, level, false);
    return json.data;
}

static const gw_level *level_with(gw_arena *arena, const char *content, const char *log)
{
    const char *path = saved_source(arena, "a.svg", bytes_of(svg_document(arena, content)),
                                    "{'materials': [{'name': 'steel', 'indestructible': true}]}");
    const char *edits = log ? gw_path_beside(arena, path, "edits.jsonl") : NULL;
    if (log) {
        gw_write_file(arena, edits, bytes_of(double_quoted(arena, log)));
    }
    gw_error error;
    return kept_level(arena, gw_load_level(path, OPTIONS(.edits = edits), &error), &error);
}

TEST(a_crater_replaces_only_the_chunks_that_it_touches)
{
    const gw_level *level = level_of(arena, slab, NULL);
    gw_terrain *terrain = terrain_of(arena, level, NULL);
    const gw_edit_report *report = carve(arena, terrain, CIRCLE(96, 200, 20));
    require(report->change_count == 3);
    for (int i = 1; i < 3; i++) { // the chains beside it have new ghosts
        assert_true(report->changes[i]->chains_changed && !report->changes[i]->solid_changed);
    }
    const gw_chunk_change *change = report->changes[0];
    assert_true(change->solid_changed && change->chains_changed);
    assert_ptr_equal(change->came, gw_get_terrain_chunk(terrain, change->id));
    assert_int_equal(change->went->piece_count, 1);
    assert_true(change->came->piece_count > 1 && change->came->regions[0].triangle_count > 2);
    assert_near(terrain_area(damaged(arena, level, terrain)), 40000 - GW_PI * 200, 10);

    assert_int_equal(carve(arena, terrain, CIRCLE(96, 200, 10))->change_count, 0);
    assert_int_equal(carve(arena, terrain, CIRCLE(1e9, 0, 24))->change_count, 0);
    carve(arena, terrain, CIRCLE(0, 0, 1e6));
    assert_int_equal(damaged(arena, level, terrain)->bodies[0]->region_count, 0);
}

TEST(capsules_and_polygons_carve_and_fill_around_what_is_indestructible)
{
    const gw_level *level =
        level_with(arena,
                   "<rect y='200' width='400' height='100'/>"
                   "<rect id='material=steel' x='100' y='200' width='20' height='20'/>",
                   "{'op': 'carve', 'at': [50, 250], 'to': [350, 250], 'radius': 10}\r\n\r\n"
                   "{'op': 'carve', 'points': [[90, 190], [130, 190], [130, 230], [90, 230]]}\n"
                   "{'op': 'fill', 'points': [[100, -50], [110, -50], [110, 210], [100, 210]], "
                   "'material': 'ice'}");
    const gw_body *body = level->bodies[0];
    assert_near(body_area(level, body, "steel"), 400, 0);
    assert_near(body_area(level, body, "ice"), 2500, 0);
    assert_near(body_area(level, body, "ground"), 40000 - 1200 - 6000 - GW_PI * 100, 10);
    assert_contains(warnings_of(arena, level),
                    "edits.jsonl:4: warning: the level has no material 'ice'");
    assert_contains(level->files[level->file_count - 1], "edits.jsonl");
    start_oracle(arena);
    assert_null(level_fault(arena, level));
}

TEST(ground_that_is_cut_loose_is_reported_and_can_be_taken)
{
    const gw_level *level =
        level_of(arena, "<path d='M0 300V250H190V100H100V50H300V100H210V250H400V300z'/>", NULL);
    gw_terrain *terrain = terrain_of(arena, level, NULL);
    assert_int_equal(carve(arena, terrain, CIRCLE(190, 160, 10))->loose_count, 0);
    // The brush takes just the rest of one row of chunks, so no remnant shows the split.
    const gw_edit_report *report = carve(arena, terrain, BOX(0, 128, 384, 192));
    require(report->loose_count == 1);
    assert_near(report->loose[0]->area, 200 * 50 + 20 * 28, 1e-6);

    gw_error error;
    const gw_body *body =
        kept_report(arena, gw_take_ground(terrain, report->loose[0]->inside, &error), &error)->body;
    require(body && body->type == GW_BODY_DYNAMIC && body->region_count == 1);
    assert_int_equal(body->regions[0].rings[0].count, 8);
    assert_near(body->origin.x, 200, 1e-9);
    assert_int_equal(gw_material_at(terrain, (gw_vec2){200, 75}), GW_EMPTY);
    assert_null(kept_report(arena, gw_take_ground(terrain, body->origin, &error), &error)->body);
}

TEST(an_island_keeps_its_largest_part_and_a_ring_cut_once_keeps_all)
{
    const gw_level *level =
        level_with(arena,
                   "<path d='M20 20h300v200H20zM40 40v160h260V40z'/>"
                   "<rect x='20' y='260' width='300' height='10'/>"
                   "<rect id='material=steel' x='310' y='260' width='9' height='9'/>",
                   NULL);
    gw_terrain *terrain = terrain_of(arena, level, NULL);
    assert_int_equal(carve(arena, terrain, CIRCLE(100, 30, 15))->loose_count, 0);
    const gw_edit_report *report = carve(arena, terrain, CIRCLE(100, 210, 15));
    require(report->loose_count == 1);
    assert_near(report->loose[0]->bounds.min.x, 20, 0);
    assert_int_equal(carve(arena, terrain, CIRCLE(280, 265, 10))->loose_count, 1);
}

TEST(specks_go_even_across_a_corner_of_four_chunks)
{
    const gw_level *level =
        level_of(arena, "<rect x='63.5' y='63.5' width='60' height='1'/>", NULL);
    gw_terrain *terrain = terrain_of(arena, level, NULL);
    assert_int_equal(carve(arena, terrain, BOX(64.5, 0, 100, 100))->loose_count, 0);
    assert_near(terrain_area(damaged(arena, level, terrain)), 23.5, 0);
}

TEST(lines_are_carved_and_joined_again)
{
    const gw_level *level = level_of(arena,
                                     "<path d='M10 100H390' fill='none' stroke='red'/>"
                                     "<rect id='outline' x='20' y='150' width='300' height='99'/>",
                                     NULL);
    gw_terrain *terrain = terrain_of(arena, level, NULL);
    const gw_body *whole = damaged(arena, level, terrain)->bodies[0];
    require(whole->chain_count == 2);
    assert_true(whole->chains[0].count == 2 && whole->chains[1].loop);
    carve(arena, terrain, BOX(120, 90, 200, 160));
    const gw_body *cut = damaged(arena, level, terrain)->bodies[0];
    assert_int_equal(cut->chain_count, 3);
    assert_false(gw_cast_ray(terrain, (gw_vec2){150, 0}, (gw_vec2){150, 200}, NULL));
    assert_true(gw_cast_ray(terrain, (gw_vec2){210, 120}, (gw_vec2){210, 0}, NULL));
}

TEST(a_saved_level_takes_further_edits_with_the_same_result)
{
    const gw_level *level = level_of(arena, "<path d='M0 200Q200 0 400 210V300H0z'/>", NULL);
    gw_terrain *terrain = terrain_of(arena, level, NULL);
    for (int i = 0; i < 20; i++) {
        carve(arena, terrain, CIRCLE(17.3 * i, 150 + 3.1 * i, 14));
    }
    gw_error error;
    const char *json = json_of(arena, damaged(arena, level, terrain));
    const gw_level *saved = kept_level(arena, gw_read_level(bytes_of(json), NULL, &error), &error);
    gw_terrain *reloaded = terrain_of(arena, saved, NULL);
    for (int i = 0; i < 20; i++) {
        carve(arena, terrain, CIRCLE(19.1 * i, 220 - 4.7 * i, 11));
        carve(arena, reloaded, CIRCLE(19.1 * i, 220 - 4.7 * i, 11));
    }
    assert_string_equal(json_of(arena, damaged(arena, saved, reloaded)),
                        json_of(arena, damaged(arena, level, terrain)));
}

TEST(a_bad_line_of_a_log_is_refused_by_name_and_line)
{
    static const char *const cases[][2] = {
        {"{'op': 'crave', 'at': [1, 2], 'radius': 3}", "did you mean \"carve\"?"},
        {"{'op': 'carve', 'at': [1, 2]}", "no \"radius\""},
        {"{'op': 'carve', 'at': [1], 'radius': 3}", "has 1 number;"},
        {"{'op': 'carve', 'at': [1, 2], 'radius': -3}", "negative"},
        {"{'op': 'carve', 'at': [1, 2], 'radius': 3", "error"},
        {"{'op': 'carve', 'points': [[1, 2], [3, 4]]}", "at least three"},
    };
    for (int i = 0; i < GW_COUNT_OF(cases); i++) {
        const char *log =
            gw_format_text(arena, "{'op': 'take', 'at': [0, 0]}\n%s\n{}", cases[i][0]);
        gw_error error;
        assert_null(gw_read_edit_log(bytes_of(double_quoted(arena, log)), "a.jsonl", NULL, &error));
        assert_contains(error.text, "a.jsonl:2: ");
        assert_contains(error.text, cases[i][1]);
    }
    gw_error error;
    gw_edit for_volume = {GW_EDIT_CARVE, 3, (double[]){1, 2, 3}, 1, 5, "", "b.jsonl", 7};
    assert_null(
        gw_replay_edit(terrain_of(arena, level_of(arena, slab, NULL), NULL), &for_volume, &error));
    assert_contains(error.text, "b.jsonl:7: error: the edit is for a volume");
}

TEST(a_fill_with_a_blank_material_is_of_ground)
{
    gw_terrain *terrain = terrain_of(arena, level_of(arena, slab, NULL), NULL);
    gw_edit fill = {GW_EDIT_FILL, 2, (double[]){128, 192}, 1, 30, " ", "", 0};
    gw_edit_report *report = gw_replay_edit(terrain, &fill, NULL);
    assert_non_null(report);
    assert_int_equal(gw_terrain_material_count(terrain), 1);
    gw_free(report);
}

TEST(an_edit_that_fails_leaves_the_terrain_as_it_was)
{
    const gw_level *level = level_of(arena, slab, NULL);
    rationed_memory memory = {0};
    gw_host host = {.allocator = rationed_allocator(&memory)};
    gw_terrain_options options = gw_default_terrain_options();
    options.host = &host;
    gw_terrain *terrain = gw_make_terrain(level, &options, NULL);
    require(terrain);
    gw_error error;
    assert_null(gw_carve(terrain, CIRCLE(NAN, 0, 1), &error));
    assert_null(gw_fill(terrain, CIRCLE(0, 0, 1), 9, &error));
    assert_int_equal(error.status, GW_BAD_ARGUMENT);

    gw_edit fill = {GW_EDIT_FILL, 2, (double[]){128, 192}, 1, 30, "ice", "", 0};
    gw_edit_report *report = NULL;
    for (long refused = 1; !report; refused++) {
        assert_int_equal(gw_terrain_material_count(terrain), 1);
        assert_int_equal(gw_material_at(terrain, (gw_vec2){128, 210}), 0);
        memory.refused_request = memory.requests + refused;
        report = gw_replay_edit(terrain, &fill, &error);
        assert_true(report || error.status == GW_OUT_OF_MEMORY);
    }
    assert_int_equal(gw_material_at(terrain, (gw_vec2){128, 210}), 1);
    gw_free(terrain);
    gw_free(report);
    assert_int_equal(memory.bytes_held, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crater_replaces_only_the_chunks_that_it_touches),
        cmocka_unit_test(capsules_and_polygons_carve_and_fill_around_what_is_indestructible),
        cmocka_unit_test(ground_that_is_cut_loose_is_reported_and_can_be_taken),
        cmocka_unit_test(an_island_keeps_its_largest_part_and_a_ring_cut_once_keeps_all),
        cmocka_unit_test(specks_go_even_across_a_corner_of_four_chunks),
        cmocka_unit_test(lines_are_carved_and_joined_again),
        cmocka_unit_test(a_saved_level_takes_further_edits_with_the_same_result),
        cmocka_unit_test(a_bad_line_of_a_log_is_refused_by_name_and_line),
        cmocka_unit_test(a_fill_with_a_blank_material_is_of_ground),
        cmocka_unit_test(an_edit_that_fails_leaves_the_terrain_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
