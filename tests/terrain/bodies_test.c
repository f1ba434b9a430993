// Bodies that break: what is left, what holds the joints, the art, the queries, and failure.
#include "base/text.h"
#include "math/trig.h"
#include "math/vector.h"
#include "support/failure.h"
#include "support/promises.h"
#include "support/terrains.h"

#define FLOOR "<rect y='280' width='400' height='20'/>"
#define RECT(tags, x, y, width, height)                                                            \
    "<rect data-name='" tags "' x='" #x "' y='" #y "' width='" #width "' height='" #height "'/>"
#define LINE(tags, d) "<path fill='none' data-name='" tags "' d='" d "'/>"
#define PLANK RECT("plank dynamic", 100, 100, 100, 20)
#define STEEL "{'materials': [{'name': 'steel', 'indestructible': true}]}"

#define EDIT(call) kept_report(arena, call, &error)

static gw_error error;

static double area_at(const gw_terrain *terrain, int index)
{
    const gw_terrain_body *live = gw_get_terrain_body(terrain, index);
    return live ? body_area(NULL, live->body, NULL) : 0;
}

static const gw_level *level_with_steel(gw_arena *arena, const char *content)
{
    const char *path = saved_source(arena, "a.svg", bytes_of(svg_document(arena, content)), STEEL);
    return kept_level(arena, gw_load_level(path, NULL, &error), &error);
}

TEST(a_body_is_cut_where_it_is_and_its_largest_part_keeps_the_index)
{
    const gw_level *level = level_of(arena, FLOOR PLANK, NULL);
    gw_terrain *terrain = terrain_of(arena, level, NULL);
    gw_set_body_pose(terrain, 1, &(gw_pose){{300, 100}, GW_PI / 2});
    assert_int_equal(EDIT(gw_blast(terrain, BOX(90, 90, 210, 130), &error))->body_change_count, 0);

    const gw_edit_report *report = EDIT(gw_blast(terrain, BOX(280, 70, 320, 80), &error));
    require(report->body_change_count == 2);
    assert_true(report->body_changes[0]->index == 2 && report->body_changes[0]->parent == 1);
    assert_near(body_area(NULL, report->body_changes[1]->went->body, NULL), 2000, 0);
    assert_near(area_at(terrain, 1), 1400, 0.01);
    assert_near(area_at(terrain, 2), 400, 0.01);
    gw_pose pose;
    require(gw_get_body_pose(terrain, 2, &pose));
    assert_near(gw_distance(pose.position, (gw_vec2){300, 60}) + fabs(pose.angle - GW_PI / 2), 0,
                1e-3);

    start_oracle(arena);
    const gw_level *saved = damaged(arena, level, terrain);
    assert_null(level_fault(arena, saved));
    assert_near(saved->bodies[1]->origin.x, 165, 1e-3);
    assert_string_equal(saved->bodies[2]->name, "plank");
    assert_string_not_equal(saved->bodies[2]->id, saved->bodies[1]->id);
}

TEST(specks_go_and_steel_sensors_and_untouched_islands_stay)
{
    const gw_level *level =
        level_with_steel(arena, "<g data-name='dynamic'>" RECT("", 0, 0, 50, 10)
                                    RECT("material=steel", 50, 0, 10, 10)
                                        RECT("", 0, 50, 20, 20) "</g>" RECT("sensor", 0, 0, 50, 10)
                                            RECT("dynamic", 10, 11, 5, 5));
    gw_terrain *terrain = terrain_of(arena, level, NULL);
    gw_vec2 all_but_a_corner[] = {{1, -9}, {90, -9}, {90, 20}, {-9, 20}, {-9, 1}, {1, 1}};
    EDIT(gw_carve_body(terrain, GW_EVERY_BODY, (gw_brush){all_but_a_corner, 6, 0}, &error));
    assert_int_equal(gw_terrain_body_count(terrain), 4);
    assert_near(area_at(terrain, 1), 100 + 400, 0);
    assert_near(area_at(terrain, 2), 500, 0);
    assert_null(gw_get_terrain_body(terrain, 3));
    assert_int_equal(damaged(arena, level, terrain)->body_count, 3);
}

TEST(a_slice_parts_only_what_it_passes_right_through)
{
    gw_terrain *terrain =
        terrain_of(arena, level_of(arena, RECT("static", 100, 100, 100, 20), NULL), NULL);
    gw_vec2 above = {130, 90};
    assert_int_equal(
        EDIT(gw_slice_body(terrain, 1, above, (gw_vec2){130, 119}, &error))->body_change_count, 0);
    assert_int_equal(EDIT(gw_slice_body(terrain, 1, above, above, &error))->body_change_count, 0);
    EDIT(gw_slice_body(terrain, 1, above, (gw_vec2){130, 120}, &error));
    assert_near(area_at(terrain, 1), 1400, 0);
    assert_near(area_at(terrain, 2), 600, 0);
    assert_int_equal(gw_get_terrain_body(terrain, 1)->body->type, GW_BODY_STATIC);
    assert_int_equal(gw_get_terrain_body(terrain, 2)->body->type, GW_BODY_DYNAMIC);
}

TEST(shards_follow_their_seed_and_stick_to_a_steel_frame)
{
    const gw_level *level =
        level_with_steel(arena, "<g data-name='static'>" RECT("", 0, 0, 100, 100)
                                    RECT("material=steel", 0, 100, 100, 10) "</g>");
    const char *ids[3];
    for (int i = 0; i < 3; i++) {
        gw_terrain *terrain = terrain_of(arena, level, NULL);
        EDIT(gw_shatter_body(terrain, 1, (gw_vec2){50, 30}, 20, (uint32_t)i / 2, &error));
        assert_in_range(gw_terrain_body_count(terrain), 14, 21);
        double total = 0;
        for (int k = 1; k < gw_terrain_body_count(terrain); k++) {
            total += area_at(terrain, k);
        }
        assert_near(total, 11000, 4);
        assert_true(area_at(terrain, 1) > 1500);
        assert_int_equal(gw_get_terrain_body(terrain, 1)->body->type, GW_BODY_STATIC);
        ids[i] = gw_get_terrain_body(terrain, 5)->body->id;
    }
    assert_string_equal(ids[0], ids[1]);
    assert_string_not_equal(ids[0], ids[2]);
}

TEST(lines_are_carved_and_come_apart)
{
    const gw_level *level =
        level_of(arena, LINE("dynamic", "M0 50H100") LINE("oneway", "M0 60H100"), NULL);
    gw_terrain *terrain = terrain_of(arena, level, NULL);
    EDIT(gw_blast(terrain, BOX(40, 0, 60, 90), &error));
    require(gw_terrain_body_count(terrain) == 4);
    const gw_level *saved = damaged(arena, level, terrain);
    for (int i = 1; i < 4; i++) {
        const gw_body *body = saved->bodies[i];
        assert_int_equal(body->chain_count, body->one_way ? 2 : 1);
        assert_true(body->chains[0].two_sided != body->one_way);
    }
    assert_false(gw_cast_ray(terrain, (gw_vec2){50, 0}, (gw_vec2){50, 90}, NULL));
    assert_true(gw_cast_ray(terrain, (gw_vec2){30, 0}, (gw_vec2){30, 90}, NULL));
}

TEST(joints_stay_with_their_anchors)
{
    const gw_level *level = level_of(
        arena,
        RECT("", 0, 0, 400, 20) PLANK LINE("joint=rod", "M110 110V10")
            LINE("joint=rod", "M190 110V10") "<path data-name='ring dynamic joint=hinge' d='M250 "
                                             "100h80v80h-80zM260 110v60h60v-60z'/>",
        NULL);
    gw_terrain *terrain = terrain_of(arena, level, NULL);
    carve(arena, terrain, CIRCLE(110, 10, 5));
    assert_int_equal(gw_joint_body(terrain, 0, 0), 1);

    const gw_edit_report *report = EDIT(gw_blast(terrain, CIRCLE(130, 110, 14), &error));
    assert_true(report->joint_change_count == 1 && report->joint_changes[0] == 0);
    assert_true(gw_joint_body(terrain, 0, 0) == 3 && gw_joint_body(terrain, 1, 0) == 1);
    EDIT(gw_blast(terrain, CIRCLE(190, 110, 3), &error));
    assert_int_equal(gw_joint_body(terrain, 1, 1), GW_NO_BODY);
    EDIT(gw_blast(terrain, CIRCLE(290, 105, 12), &error));
    assert_int_equal(gw_joint_body(terrain, 2, 0), 2);
    EDIT(gw_blast(terrain, CIRCLE(290, 140, 70), &error));

    const gw_level *saved = damaged(arena, level, terrain);
    require(saved->joint_count == 1 && saved->body_count == 3);
    assert_true(saved->joints[0]->a == 2 && saved->joints[0]->b == 0);
}

static double painted_area(const gw_draw_list *list, const char *owner)
{
    double area = 0;
    for (int m = 0; m < list->mesh_count; m++) {
        const gw_art_mesh *mesh = list->meshes[m];
        for (int t = 0; gw_same_text(mesh->owner, owner) && t < mesh->triangle_count; t++) {
            gw_vec2 corners[3];
            for (int i = 0; i < 3; i++) {
                gw_art_vertex vertex = mesh->vertices[mesh->triangles[3 * t + i]];
                corners[i] = (gw_vec2){vertex.x, vertex.y};
            }
            area += fabs(shoelace(corners, 3));
        }
    }
    return area;
}

TEST(each_part_and_fallen_ground_carry_their_art)
{
    const char *drawing =
        "<g stroke='red' stroke-width='4'>" PLANK "</g>" RECT("", 0, 130, 200, 10);
    const gw_level *level = level_of(arena, drawing, OPTIONS(.art = true));
    gw_terrain *terrain = terrain_of(arena, level, NULL);
    gw_draw_list *before = gw_make_draw_list(level, terrain, NULL, NULL);
    double unit = painted_area(before, "") / 2000; // the shoelace's factor
    gw_free(before);
    EDIT(gw_blast(terrain, BOX(120, 90, 130, 150), &error));
    require(gw_terrain_body_count(terrain) == 4);
    gw_draw_list *list = gw_make_draw_list(level, terrain, NULL, NULL);
    gw_arena_defer(arena, gw_free, list);
    const double wanted[] = {1200, 70 * 20 + 2 * 72 * 4 + 16 * 4, 20 * 20 + 2 * 22 * 4 + 16 * 4,
                             700};
    for (int i = 0; i < 4; i++) {
        const char *id = i > 0 ? gw_get_terrain_body(terrain, i)->body->id : "";
        assert_near(painted_area(list, id) / unit, wanted[i], 0.1);
    }
}

TEST(shards_share_all_the_art_and_are_the_same_without_it)
{
    const char *drawing = "<path data-name='dynamic' stroke='red' stroke-width='4'"
                          " d='M100 100h90v90h-30v-60h-30v60h-30z'/>";
    const gw_level *level = level_of(arena, drawing, OPTIONS(.art = true));
    gw_terrain *terrains[] = {terrain_of(arena, level, NULL),
                              terrain_of(arena, level_of(arena, drawing, NULL), NULL)};
    gw_draw_list *list = gw_make_draw_list(level, terrains[0], NULL, NULL);
    double whole = painted_area(list, level->bodies[1]->id);
    gw_free(list);
    for (int i = 0; i < 2; i++) {
        EDIT(gw_shatter_body(terrains[i], 1, (gw_vec2){145, 110}, 9, 3, &error));
    }
    list = gw_make_draw_list(level, terrains[0], NULL, NULL);
    gw_arena_defer(arena, gw_free, list);
    double shared = 0;
    for (int i = 1; i < gw_terrain_body_count(terrains[0]); i++) {
        const char *id = gw_get_terrain_body(terrains[0], i)->body->id;
        assert_string_equal(id, gw_get_terrain_body(terrains[1], i)->body->id);
        shared += painted_area(list, id);
    }
    assert_near(shared / whole, 1, 0.005);
}

TEST(a_closed_door_blocks_a_line_of_sight)
{
    const gw_level *level =
        level_of(arena,
                 RECT("", 380, 0, 20, 300) RECT("door kinematic", 200, 100, 10, 80)
                     RECT("sensor", 50, 0, 9, 300),
                 NULL);
    gw_terrain *terrain = terrain_of(arena, level, NULL);
    gw_vec2 eye = {0, 140};
    gw_vec2 far = {500, 140};
    gw_hit hit;
    assert_int_equal(gw_sweep_with_bodies(terrain, eye, far, 0, GW_NO_BODY, &hit), 1);
    assert_near(gw_distance(hit.point, (gw_vec2){200, 140}), 0, 1e-9);
    assert_int_equal(gw_sweep_with_bodies(terrain, eye, far, 0, 1, NULL), 0);

    gw_set_body_pose(terrain, 1, &(gw_pose){{300, 130}, GW_PI / 2});
    assert_int_equal(gw_sweep_with_bodies(terrain, eye, far, 0, GW_NO_BODY, &hit), 0);
    eye.y = far.y = 130;
    assert_int_equal(gw_sweep_with_bodies(terrain, eye, far, 3, GW_NO_BODY, &hit), 1);
    assert_near(gw_distance(hit.center, (gw_vec2){257, 130}), 0, 1e-4);
    assert_near(gw_distance(hit.normal, (gw_vec2){-1, 0}), 0, 1e-9);
    gw_vec2 inside = {300, 131};
    assert_int_equal(gw_sweep_with_bodies(terrain, inside, inside, 1, GW_NO_BODY, &hit), 1);
    assert_near(hit.depth, 5, 1e-9);
    gw_set_body_pose(terrain, 1, &(gw_pose){{NAN, 0}, 0});
    assert_int_equal(gw_sweep_with_bodies(terrain, inside, inside, 1, GW_NO_BODY, &hit),
                     GW_NO_BODY);
}

TEST(bad_arguments_are_refused)
{
    gw_terrain *terrain = terrain_of(arena, level_of(arena, PLANK, NULL), NULL);
    assert_null(gw_carve_body(terrain, 2, CIRCLE(0, 0, 1), &error));
    assert_contains(error.text, "no such body");
    assert_null(gw_shatter_body(terrain, GW_EVERY_BODY, (gw_vec2){0, 0}, 5, 0, &error));
    assert_null(gw_shatter_body(terrain, 1, (gw_vec2){0, 0}, GW_MOST_SHARDS + 1, 0, &error));
    assert_contains(error.text, "count of shards");
    assert_null(gw_slice_body(terrain, 1, (gw_vec2){NAN, 0}, (gw_vec2){0, 0}, &error));
    assert_contains(error.text, "not finite");
}

static const char *json_of(gw_arena *arena, const gw_level *level, const gw_terrain *terrain)
{
    gw_level *joined = gw_level_of_terrain(level, terrain, NULL);
    gw_bytes *json = gw_write_level(joined, NULL, NULL);
    gw_free(joined);
    require(json);
    gw_arena_defer(arena, gw_free, json);
    return gw_copy_slice(arena, json->data, json->size);
}

TEST(an_edit_that_runs_out_of_memory_changes_nothing)
{
    const gw_level *level = level_of(arena,
                                     PLANK RECT("", 0, 130, 200, 10) RECT("oneway", 90, 80, 90, 5)
                                         LINE("joint=rod", "M110 110L190 135"),
                                     OPTIONS(.art = true));
    rationed_memory memory = {0};
    gw_host host = {.allocator = rationed_allocator(&memory)};
    gw_terrain_options options = gw_default_terrain_options();
    options.host = &host;
    gw_terrain *terrain = gw_make_terrain(level, &options, NULL);
    gw_edit_report *reports[2] = {NULL};
    for (int step = 0; step < 2; step++) {
        const char *before = json_of(arena, level, terrain);
        long tries = 0;
        while (!reports[step]) {
            memory.refused_request = memory.requests + ++tries;
            reports[step] = step == 0
                                ? gw_blast(terrain, BOX(120, 70, 130, 150), &error)
                                : gw_shatter_body(terrain, 1, (gw_vec2){150, 110}, 4, 1, &error);
            memory.refused_request = 0;
            require(reports[step] || error.status == GW_OUT_OF_MEMORY);
            require(gw_same_text(json_of(arena, level, terrain), before) == !reports[step]);
        }
        assert_true(tries > 5);
    }
    gw_free(terrain);
    assert_string_equal(
        reports[1]->body_changes[reports[1]->body_change_count - 1]->went->body->name, "plank");
    gw_free(reports[0]);
    gw_free(reports[1]);
    assert_int_equal(memory.bytes_held, 0);
}

// A floor with a mushroom on it, and a bar in the air.
static gw_color mushroom(gw_vec2 p, const void *unused)
{
    (void)unused;
    bool is_solid = p.y > 90 || (fabs(p.x - 50) < 5 && p.y > 50) ||
                    (fabs(p.x - 50) < 20 && fabs(p.y - 45) < 5) ||
                    (fabs(p.x - 50) < 40 && fabs(p.y - 15) < 5);
    return is_solid ? (gw_color){0, 0, 0, 255} : (gw_color){0};
}

TEST(pixels_come_loose_and_fall)
{
    gw_terrain *terrain =
        pixel_terrain_of(arena, painted_png(arena, 100, 100, 1, mushroom, NULL), NULL);
    assert_int_equal(carve(arena, terrain, BOX(40, 70, 50, 80))->loose_count, 0);
    const gw_edit_report *report = carve(arena, terrain, BOX(50, 70, 60, 80));
    require(report->loose_count == 1);
    assert_near(report->loose[0]->area, 400 + 200, 0);
    gw_take_dirty_pixels(terrain);
    const gw_body *cap = EDIT(gw_take_ground(terrain, report->loose[0]->inside, &error))->body;
    assert_near(body_area(NULL, cap, NULL), 600, 1);
    assert_true(cap->piece_count > 0 && gw_material_at(terrain, (gw_vec2){50, 45}) == GW_EMPTY);
    assert_int_equal(gw_take_dirty_pixels(terrain).width, 40);

    EDIT(gw_blast(terrain, BOX(30, 0, 40, 30), &error));
    assert_near(area_at(terrain, 1), 200, 1);
    assert_int_equal(gw_material_at(terrain, (gw_vec2){20, 15}), GW_EMPTY);
    assert_int_equal(gw_material_at(terrain, (gw_vec2){60, 15}), 0);
    EDIT(gw_blast(terrain, BOX(0, 0, 20, 30), &error));
    assert_near(area_at(terrain, 1), 100, 1);
}

static gw_color ring(gw_vec2 p, const void *unused)
{
    (void)unused;
    return fabs(gw_most(fabs(p.x - 200), fabs(p.y - 200)) - 150) < 20 ? (gw_color){0, 0, 0, 255}
                                                                      : (gw_color){0};
}

TEST(a_large_ring_of_pixels_parts_only_at_its_second_cut)
{
    gw_terrain *terrain =
        pixel_terrain_of(arena, painted_png(arena, 400, 400, 1, ring, NULL), NULL);
    assert_int_equal(carve(arena, terrain, BOX(150, 0, 160, 100))->loose_count, 0);
    const gw_edit_report *report = carve(arena, terrain, BOX(150, 300, 160, 400));
    require(report->loose_count == 1);
    assert_near(report->loose[0]->area, 40 * 340 + 2 * 80 * 40, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_is_cut_where_it_is_and_its_largest_part_keeps_the_index),
        cmocka_unit_test(specks_go_and_steel_sensors_and_untouched_islands_stay),
        cmocka_unit_test(a_slice_parts_only_what_it_passes_right_through),
        cmocka_unit_test(shards_follow_their_seed_and_stick_to_a_steel_frame),
        cmocka_unit_test(lines_are_carved_and_come_apart),
        cmocka_unit_test(joints_stay_with_their_anchors),
        cmocka_unit_test(each_part_and_fallen_ground_carry_their_art),
        cmocka_unit_test(shards_share_all_the_art_and_are_the_same_without_it),
        cmocka_unit_test(a_closed_door_blocks_a_line_of_sight),
        cmocka_unit_test(bad_arguments_are_refused),
        cmocka_unit_test(an_edit_that_runs_out_of_memory_changes_nothing),
        cmocka_unit_test(pixels_come_loose_and_fall),
        cmocka_unit_test(a_large_ring_of_pixels_parts_only_at_its_second_cut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
