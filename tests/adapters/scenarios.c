// What each adapter's own calls must do, beyond the scenes. Drawings have 32 pixels a metre.
#include "scenes.h"

#include "base/array.h"
#include "base/text.h"
#include "math/trig.h"
#include "math/vector.h"
#include "support/terrains.h"

#define FLOOR "<rect y='288' width='400' height='12' data-name='material=clay'/>"
#define CRATE(x, y) "<rect x='" #x "' y='" #y "' width='32' height='32' data-name='dynamic'/>"

static gw_physics_options as_drawn(void)
{
    gw_physics_options options = gw_default_physics_options();
    options.y_down = true;
    return options;
}

static engine *world_of(gw_arena *arena, const gw_level *level, gw_physics_options options)
{
    return place_level(arena, level, options, 10);
}

TEST(every_scene_moves_as_expected)
{
    assert_int_equal(run_scenes(arena), 0);
}

TEST(a_slider_without_a_direction_runs_along_x)
{
    const char *json =
        "{\"format\": \"groundwork-level\", \"version\": 1, \"bounds\": [0, 0, 64, 64],"
        " \"materials\": [{\"name\": \"ground\"}], \"bodies\": [{}, {\"type\": \"dynamic\"}],"
        " \"joints\": [{\"type\": \"slider\", \"a\": 1, \"b\": 0, \"points\": [[0, 0], [0, 0]],"
        " \"motor\": 32}]}";
    gw_error error;
    const gw_level *level = kept_level(arena, gw_read_level(bytes_of(json), NULL, &error), &error);
    engine *world = world_of(arena, level, as_drawn());
    simulate(world, 1);
    assert_near(gw_distance(motion_of(world, 1).position, (gw_vec2){1, 0}), 0, 0.03);
}

TEST(masses_and_motors_are_the_same_in_any_units)
{
    const gw_level *level =
        level_of(arena,
                 CRATE(192, 128) "<path d='M208 144H300' data-name='joint=slider motor=640'/>"
                                 "<path d='M0 0H64' fill='none' data-name='dynamic'/>",
                 NULL);
    for (int units = 1; units <= 4; units *= 4) {
        gw_physics_options options = as_drawn();
        options.units_per_meter = units;
        engine *world = world_of(arena, level, options);
        simulate(world, 0.05);
        assert_near(motion_of(world, 1).mass, 1, 1e-4);
        assert_near(motion_of(world, 1).velocity.x / units, 200 * 0.05, 0.1);
        assert_near(motion_of(world, 2).mass, 0.08, 0.002);
    }
}

TEST(a_level_can_be_turned_mirrored_and_enlarged)
{
    const gw_level *level = level_of(arena, FLOOR CRATE(48, 200), NULL);
    for (int variant = 0; variant < 8; variant++) {
        gw_physics_options options = as_drawn();
        options.y_down = variant & 1;
        options.mirror = variant & 2;
        options.pieces = variant & 4;
        options.position = (gw_vec2){100, -50};
        options.angle = GW_PI / 2;
        options.scale = 2;
        engine *world = world_of(arena, level, options);
        simulate(world, 2);
        motion crate = motion_of(world, 1);
        assert_near(crate.position.x, options.y_down ? 83 : 117, 0.03);
        assert_near(crate.position.y, options.mirror ? -54 : -46, 0.03);
        assert_near(crate.mass, 4, 1e-4);
        const gw_shape_source *ground = touched_by(world, 1);
        require(ground && ground->body == 0);
        assert_string_equal(level->materials[ground->material]->name, "clay");
    }
    gw_physics_options wrong = as_drawn();
    wrong.scale = 0;
    gw_error error;
    assert_false(add_level(world_of(arena, level, as_drawn()), level, &wrong, &error));
    assert_contains(error.text, "out of range");
}

TEST(a_drawn_cart_drives_over_a_drawn_world)
{
    engine *world = world_of(arena, level_of(arena, FLOOR, NULL), as_drawn());
    const gw_level *cart =
        level_of(arena,
                 "<rect width='64' height='16' data-name='dynamic'/>"
                 "<circle cx='8' cy='16' r='12' data-name='dynamic'/><circle cx='56' cy='16' "
                 "r='12' data-name='dynamic'/>"
                 "<circle cx='8' cy='15.99' r='1' data-name='joint=hinge motor=4'/>"
                 "<circle cx='56' cy='15.99' r='1' data-name='joint=hinge motor=4'/>",
                 NULL);
    gw_physics_options options = as_drawn();
    options.position = (gw_vec2){1, 8};
    require(add_level(world, cart, &options, NULL));
    simulate(world, 3);
    assert_near(motion_of(world, 1).velocity.x, 4 * 12 / 32.0, 0.05);
}

TEST(an_edit_opens_the_ground_and_drops_what_it_cuts_loose)
{
    const gw_level *level =
        level_of(arena, FLOOR "<path d='M0 100H300V132H0z'/>" CRATE(48, 68), NULL);
    gw_terrain *terrain = terrain_of(arena, level, NULL);
    gw_physics_options options = as_drawn();
    options.terrain = terrain;
    engine *world = world_of(arena, level, options);
    simulate(world, 2);
    assert_near(motion_of(world, 1).position.y, 84 / 32.0, 0.03);
    const gw_edit_report *report = carve(arena, terrain, BOX(30, 90, 100, 140));
    apply_edit(world, report);
    require(report->loose_count == 1);
    gw_error error;
    apply_edit(world, kept_report(arena, gw_take_ground(terrain, report->loose[0]->inside, &error),
                                  &error));
    simulate(world, 3);
    assert_near(motion_of(world, 1).position.y, 8.5, 0.03);
    assert_near(motion_of(world, GW_TAKEN_GROUND).position.y, 8.5, 0.03);
    assert_near(motion_of(world, GW_TAKEN_GROUND).mass, 200 / 32.0, 1e-3);
}

TEST(a_joint_to_the_terrain_says_whether_they_collide)
{
    for (int variant = 0; variant < 4; variant++) {
        bool collides = variant % 2;
        const char *drawing = gw_format_text(
            arena,
            FLOOR CRATE(48, 224) "<path d='M64 240V320' data-name='joint=slider max=120 %s'/>",
            collides ? "collide" : "");
        const gw_level *level = level_of(arena, drawing, NULL);
        gw_physics_options options = as_drawn();
        options.terrain = variant / 2 ? terrain_of(arena, level, NULL) : NULL;
        engine *world = world_of(arena, level, options);
        simulate(world, 2);
        assert_near(motion_of(world, 1).position.y, collides ? 8.5 : 11.25, 0.05);
    }
}

TEST(a_point_of_the_world_leads_back_to_the_level)
{
    gw_physics_options options = gw_default_physics_options();
    options.position = (gw_vec2){100, -50};
    options.angle = GW_PI / 2;
    options.scale = 2;
    options.mirror = true;
    engine *world = world_of(arena, level_of(arena, FLOOR, NULL), options);
    assert_near(gw_distance(level_point(world, (gw_vec2){104, -52}), (gw_vec2){32, 64}), 0, 1e-4);
}

TEST(a_joint_is_found_by_its_index_until_it_goes)
{
    const char *drawing =
        CRATE(48, 100) "<path d='M64 116V20' data-name='joint=rod break=1'/>" CRATE(
            148, 100) "<path d='M164 116V20' data-name='joint=slider motor=0 break=1000'/>";
    engine *world = world_of(arena, level_of(arena, drawing, NULL), as_drawn());
    assert_true(has_joint(world, 0) && has_joint(world, 1));
    assert_false(has_joint(world, -1) || has_joint(world, 2));
    simulate(world, 0.5);
    assert_true(!has_joint(world, 0) && has_joint(world, 1));
    remove_body(world, 2);
    assert_false(has_joint(world, 1));
    gw_set_motor(mechanisms_of(world), 1, 5);
    simulate(world, 0.1);
}

// Ground whose links are as short as they may be, and a crate above it, so many pixels to the
// right.
static const gw_level *far_level(gw_arena *arena, double x)
{
    gw_buffer drawing = {.arena = arena};
    gw_append_format(&drawing,
                     "<g transform='translate(%.0f)'>" FLOOR CRATE(48, 200) "<path d='M100 100", x);
    for (int i = 0; i < 400; i++) {
        gw_append_format(&drawing, "l0.%d %s0.11", 115 + i % 17, i % 2 ? "-" : "");
    }
    gw_append(&drawing, "' fill='none'/></g>");
    return level_of(arena, drawing.data, NULL);
}

TEST(a_far_level_is_taken_or_refused_and_can_be_brought_near)
{
    for (int x = 250000; x < 5000000; x *= 4) {
        const gw_level *level = far_level(arena, x);
        gw_physics_options options = as_drawn();
        engine *world = world_of(arena, level_of(arena, FLOOR, NULL), options);
        gw_error error;
        bool taken = add_level(world, level, &options, &error);
        assert_int_equal(taken, x < 300000 || !engine_uses_floats);
        if (!taken) {
            assert_contains(error.text, "the option 'position'");
        }
        options.position.x = -x / 32.0;
        world = world_of(arena, level, options);
        simulate(world, 2);
        assert_near(gw_distance(motion_of(world, 1).position, (gw_vec2){2, 8.5}), 0, 0.03);
    }
}

TEST(a_size_that_the_engine_cannot_take_is_refused)
{
    const gw_level *level = level_of(arena, FLOOR CRATE(48, 200), NULL);
    gw_physics_options options = as_drawn();
    engine *world = world_of(arena, level, options);
    gw_error error;
    options.scale = 0.01;
    assert_int_equal(add_level(world, level, &options, &error), !engine_uses_floats);
    assert_true(!engine_uses_floats || strstr(error.text, "shrunk"));
    options.scale = 20000; // which only Box2D 3 minds
    assert_true(add_level(world, level, &options, &error) ||
                strstr(error.text, "b2SetLengthUnitsPerMeter"));
}

// Two crates fall, a third has broken off its rod, and a lift rises.
static const gw_level *saved_level(gw_arena *arena, const char *before, int second_x)
{
    const char *drawing = gw_format_text(
        arena,
        FLOOR "%s<rect id='a' x='20' width='32' height='32' data-name='kept dynamic'/>"
              "<rect id='b' x='%d' width='32' height='32' data-name='redrawn dynamic'/>"
              "<rect id='c' x='200' y='50' width='32' height='32' data-name='hung dynamic'/>"
              "<path id='d' d='M216 66V10' data-name='joint=rod break=1'/>"
              "<rect id='e' x='300' y='250' width='40' height='12' "
              "data-name='lift kinematic path=shaft speed=32'/>"
              "<path id='f' d='M320 256V0' data-name='shaft'/>",
        before, second_x);
    return level_of(arena, drawing, NULL);
}

TEST(a_reload_keeps_what_was_not_redrawn)
{
    gw_physics_options options = as_drawn();
    engine *world = world_of(arena, saved_level(arena, "", 100), options);
    simulate(world, 2);
    const gw_level *level = saved_level(arena, CRATE(360, 0), 110);
    require(add_level(world, level, &options, NULL));
    resume(world);
    assert_near(motion_of(world, gw_body_index(level, "kept")).position.y, 8.5, 0.03);
    assert_near(motion_of(world, gw_body_index(level, "redrawn")).position.y, 0.5, 1e-6);
    assert_false(has_joint(world, 0));
    simulate(world, 1);
    assert_near(motion_of(world, gw_body_index(level, "hung")).position.y, 8.5, 0.03);
    assert_near(motion_of(world, gw_body_index(level, "lift")).position.y, 5, 0.01);
}

// With the throttle held open, the car has the door opened, rides the lift, passes under the sails,
// breaks the bridge, and drives on from where it lands.
TEST(the_canyon_can_be_driven_to_its_goal)
{
    gw_error error;
    const gw_level *level = kept_level(
        arena, gw_load_level(PROJECT_FOLDER "/examples/levels/canyon.svg", NULL, &error), &error);
    assert_string_equal(warnings_of(arena, level), "");
    engine *world = place_level(arena, level, as_drawn(), 16);
    int car = gw_body_index(level, "car");
    int weak_link = gw_joint_index(level, "weak link");
    simulate(world, 2);
    gw_set_motor(mechanisms_of(world), gw_joint_index(level, "rear axle"), 12);
    gw_set_motor(mechanisms_of(world), gw_joint_index(level, "front axle"), 12);
    const gw_entity *goal = gw_find_entity(level, "goal");
    gw_vec2 at = {0, 0};
    for (int step = 0; step < 30 * 60 && at.x < goal->position.x; step++) {
        simulate(world, 1.0 / 60);
        at = level_point(world, motion_of(world, car).position);
        require(at.x > 1700 || has_joint(world, weak_link));
    }
    assert_near(at.x, goal->position.x, goal->width / 2);
    assert_near(at.y, goal->position.y, goal->height / 2);
    assert_false(has_joint(world, weak_link));
    assert_near(motion_of(world, gw_body_index(level, "sails")).spin, 1.2, 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_scene_moves_as_expected),
        cmocka_unit_test(a_slider_without_a_direction_runs_along_x),
        cmocka_unit_test(masses_and_motors_are_the_same_in_any_units),
        cmocka_unit_test(a_level_can_be_turned_mirrored_and_enlarged),
        cmocka_unit_test(a_drawn_cart_drives_over_a_drawn_world),
        cmocka_unit_test(an_edit_opens_the_ground_and_drops_what_it_cuts_loose),
        cmocka_unit_test(a_joint_to_the_terrain_says_whether_they_collide),
        cmocka_unit_test(a_point_of_the_world_leads_back_to_the_level),
        cmocka_unit_test(a_joint_is_found_by_its_index_until_it_goes),
        cmocka_unit_test(a_far_level_is_taken_or_refused_and_can_be_brought_near),
        cmocka_unit_test(a_size_that_the_engine_cannot_take_is_refused),
        cmocka_unit_test(a_reload_keeps_what_was_not_redrawn),
        cmocka_unit_test(the_canyon_can_be_driven_to_its_goal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) + run_breaking_tests();
}
