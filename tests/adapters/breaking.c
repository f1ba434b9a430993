// Bodies that break, in each engine. Drawings have 32 pixels a metre.
#include "scenes.h"

#include "math/random.h"
#include "math/trig.h"
#include "math/vector.h"
#include "support/terrains.h"

#define FLOOR "<rect y='288' width='400' height='12'/>"
#define LINE(tags, d) "<path fill='none' data-name='" tags "' d='" d "'/>"

typedef struct game {
    gw_arena *arena;
    const gw_level *level;
    gw_terrain *terrain;
    engine *world;
} game;

static game start(gw_arena *arena, const gw_level *level, double gravity, bool y_down)
{
    gw_physics_options options = gw_default_physics_options();
    gw_terrain *terrain = terrain_of(arena, level, NULL);
    options.y_down = y_down;
    options.terrain = terrain;
    return (game){arena, level, terrain, place_level(arena, level, options, gravity)};
}

static const gw_edit_report *blast_at(game g, gw_vec2 center, double radius)
{
    gw_error error;
    return kept_report(g.arena, blast(g.world, (gw_brush){&center, 1, radius}, &error), &error);
}

static gw_vec2 in_meters(double x, double y)
{
    return (gw_vec2){x / 32, y / 32};
}

TEST(the_halves_of_a_spinning_plank_move_as_they_did)
{
    const gw_level *level = level_of(
        arena, "<rect x='100' y='100' width='128' height='16' data-name='plank dynamic'/>", NULL);
    for (int y_down = 0; y_down < 2; y_down++) {
        game g = start(arena, level, 0, y_down);
        set_velocity(g.world, 1, (gw_vec2){3, -1});
        set_spin(g.world, 1, 2);
        simulate(g.world, 0.5);
        motion whole = motion_of(g.world, 1);
        gw_vec2 along = gw_direction(whole.angle);
        const gw_edit_report *report = blast_at(g, gw_mul_add(whole.position, 0.5, along), 0.4);
        require(report->body_change_count == 2 && has_body(g.world, 2));

        motion part = motion_of(g.world, 2);
        gw_vec2 arm = gw_sub(part.position, whole.position);
        assert_near(gw_distance(arm, gw_mul(along, 1.44)), 0, 0.01);
        assert_near(part.angle, whole.angle, 1e-4);
        assert_near(part.spin, 2, 1e-4);
        assert_near(gw_distance(part.velocity, gw_mul_add(whole.velocity, 2, gw_perp(arm))), 0,
                    1e-3);
        motion rest = motion_of(g.world, 1);
        assert_near(gw_distance(rest.position, whole.position), 0, 1e-4);
        assert_near(rest.mass + part.mass, 2 - 0.372, 0.01);
        assert_near(
            gw_distance(rest.velocity, gw_mul_add(whole.velocity, -2 * 0.936, gw_perp(along))), 0,
            0.02);
    }
}

TEST(a_slice_keeps_momentum)
{
    game g =
        start(arena, level_of(arena, "<path d='M100 100h96l-30 70z' data-name='dynamic'/>", NULL),
              0, true);
    set_velocity(g.world, 1, (gw_vec2){2, 1});
    set_spin(g.world, 1, -3);
    simulate(g.world, 0.3);
    motion whole = motion_of(g.world, 1);
    track_bodies(g.world);
    gw_vec2 at = level_point(g.world, whole.position);
    gw_error error;
    gw_edit_report *report = gw_slice_body(g.terrain, 1, gw_add(at, (gw_vec2){-90, -70}),
                                           gw_add(at, (gw_vec2){90, 90}), &error);
    apply_edit(g.world, kept_report(arena, report, &error));
    motion a = motion_of(g.world, 1);
    motion b = motion_of(g.world, 2);
    gw_vec2 momentum = gw_mul_add(gw_mul(a.velocity, a.mass), b.mass, b.velocity);
    assert_near(gw_distance(momentum, gw_mul(whole.velocity, whole.mass)), 0, 1e-3);
    assert_true(gw_distance(a.velocity, b.velocity) > 1);
}

TEST(a_bridge_falls_when_its_banks_are_gone)
{
    const char *drawing =
        "<rect y='100' width='100' height='200'/>"
        "<rect x='300' y='100' width='100' height='200'/>"
        "<rect x='104' y='100' width='192' height='10' data-name='dynamic'/>" LINE(
            "left", "M95 105H102H110") LINE("right", "M290 105H298H305");
    game g = start(arena, level_of(arena, drawing, NULL), 10, true);
    simulate(g.world, 3);
    blast_at(g, in_meters(82, 105), 20.0 / 32);
    assert_true(!has_joint(g.world, 0) && has_joint(g.world, 1));
    simulate(g.world, 0.5);
    assert_true(motion_of(g.world, 1).angle < -0.1);
    blast_at(g, in_meters(318, 105), 20.0 / 32);
    assert_false(has_joint(g.world, 1));
    simulate(g.world, 3);
    assert_true(motion_of(g.world, 1).position.y > 15);
}

TEST(a_joint_and_its_motor_go_on_in_the_part_that_holds_the_anchor)
{
    const char *drawing =
        "<rect x='100' y='100' width='160' height='16' data-name='dynamic'/>"
        "<circle cx='110' cy='108' r='2' data-name='static joint=hinge motor=1'/>";
    game g = start(arena, level_of(arena, drawing, NULL), 0, true);
    gw_set_motor(mechanisms_of(g.world), 0, 0.5);
    simulate(g.world, 1);
    gw_vec2 pivot = in_meters(110, 108);
    blast_at(g, gw_mul_add(pivot, 1.2, gw_direction(motion_of(g.world, 1).angle)), 0.4);
    require(gw_joint_body(g.terrain, 0, 0) == 2 && has_joint(g.world, 0));
    double arm = gw_distance(motion_of(g.world, 2).position, pivot);
    simulate(g.world, 2);
    assert_near(gw_distance(motion_of(g.world, 2).position, pivot), arm, 0.01);
    assert_near(motion_of(g.world, 2).spin, 0.5, 0.01);
    assert_true(gw_distance(motion_of(g.world, 1).position, pivot) > 3);
}

TEST(fallen_ground_takes_its_joints_along_and_can_be_hit_again)
{
    const char *drawing = FLOOR
        "<path d='M0 40H200V72H0z'/><circle cx='180' cy='110' r='8' data-name='dynamic'/>" LINE(
            "joint=rod", "M180 110V60");
    game g = start(arena, level_of(arena, drawing, NULL), 10, true);
    blast_at(g, in_meters(60, 56), 0.8);
    require(has_body(g.world, 2) && has_joint(g.world, 0) && gw_joint_body(g.terrain, 0, 1) == 2);
    simulate(g.world, 0.8);
    motion ground = motion_of(g.world, 2);
    assert_near(ground.position.y, 56.0 / 32 + 3.2, 0.1);
    assert_near(motion_of(g.world, 1).position.y, 110.0 / 32 + 3.2, 0.1);
    blast_at(g, ground.position, 0.7);
    assert_true(has_body(g.world, 3) && motion_of(g.world, 2).mass < ground.mass / 2);
}

TEST(the_parts_of_a_lift_keep_to_its_path)
{
    const char *drawing = "<rect x='100' y='200' width='128' height='16'"
                          " data-name='kinematic path=up speed=32'/>" LINE("up", "M164 208V144");
    game g = start(arena, level_of(arena, drawing, NULL), 10, true);
    simulate(g.world, 1);
    blast_at(g, in_meters(150, 176), 0.5);
    require(has_body(g.world, 2));
    simulate(g.world, 2.5);
    assert_near(motion_of(g.world, 2).position.y, 192.0 / 32, 0.02);
    assert_near(motion_of(g.world, 1).position.y, 192.0 / 32, 0.02);
}

TEST(a_crate_falls_through_the_hole_in_a_platform)
{
    const char *drawing =
        FLOOR "<rect x='50' y='150' width='300' height='8' data-name='oneway'/>"
              "<rect x='184' y='118' width='32' height='32' data-name='dynamic'/>";
    game g = start(arena, level_of(arena, drawing, NULL), 10, true);
    simulate(g.world, 3);
    assert_near(motion_of(g.world, 2).position.y, 134.0 / 32, 0.05);
    gw_vec2 corners[] = {in_meters(170, 149.9), in_meters(230, 149.9), in_meters(230, 170),
                         in_meters(170, 170)};
    gw_free(blast(g.world, (gw_brush){corners, 4, 0}, NULL));
    simulate(g.world, 3);
    assert_near(motion_of(g.world, 2).position.y, 272.0 / 32, 0.05);
}

TEST(a_body_that_the_game_removed_is_not_blasted_back)
{
    game g =
        start(arena, level_of(arena, "<rect width='128' height='16' data-name='dynamic'/>", NULL),
              0, true);
    remove_body(g.world, 1);
    assert_int_equal(blast_at(g, in_meters(64, 8), 0.5)->body_change_count, 0);
    assert_false(has_body(g.world, 1) || has_body(g.world, 2));
}

// The engines' own assertions are the test, with the count of what is left when the world closes.
TEST(the_canyon_can_be_blasted_to_bits_and_placed_again)
{
    gw_error error;
    const gw_level *level = kept_level(
        arena, gw_load_level(PROJECT_FOLDER "/examples/levels/canyon.svg", NULL, &error), &error);
    game g = start(arena, level, 16, true);
    gw_random random = {7};
    for (int i = 0; i < 150; i++) {
        int index = 1 + gw_random_below(&random, gw_terrain_body_count(g.terrain) - 1);
        if (has_body(g.world, index)) {
            gw_vec2 offset = {gw_random_between(&random, -0.7, 0.7), 0.1};
            blast_at(g, gw_add(motion_of(g.world, index).position, offset), 0.45);
            simulate(g.world, 1.0 / 60);
        }
    }
    assert_true(gw_terrain_body_count(g.terrain) > level->body_count + 5);
    gw_physics_options options = gw_default_physics_options();
    options.y_down = true;
    options.terrain = g.terrain;
    track_bodies(g.world);
    engine *again = place_level(arena, level, options, 16);
    for (int i = 1; i < gw_terrain_body_count(g.terrain); i++) {
        require(has_body(again, i) == has_body(g.world, i));
        if (has_body(again, i)) {
            assert_near(gw_distance(motion_of(again, i).position, motion_of(g.world, i).position),
                        0, 1e-3);
        }
    }
    simulate(again, 0.1);
}

TEST(a_delta_takes_a_body_and_its_joint_away_and_a_restore_brings_them_back)
{
    const char *drawing = "<rect width='400' height='20'/>"
                          "<rect x='84' y='100' width='32' height='32' data-name='dynamic'/>" LINE(
                              "cord", "M100 10V110");
    const gw_level *level = level_of(arena, drawing, NULL);
    game host = start(arena, level, 10, true);
    gw_error error;
    const gw_terrain_snapshot *before =
        kept_result(arena, gw_snapshot_terrain(host.terrain, &error), &error);
    blast_at(host, in_meters(100, 116), 1);
    require(!has_body(host.world, 1) && !has_joint(host.world, 0));
    const gw_terrain_snapshot *after =
        kept_result(arena, gw_snapshot_terrain(host.terrain, &error), &error);

    const gw_bytes *delta =
        kept_result(arena, gw_write_terrain_delta(host.terrain, before, after, &error), &error);
    game late = start(arena, level, 10, true);
    apply_edit(late.world,
               kept_report(arena, gw_apply_terrain_delta(late.terrain, *delta, &error), &error));
    assert_true(!has_body(late.world, 1) && !has_joint(late.world, 0));

    apply_edit(host.world,
               kept_report(arena, gw_restore_terrain(host.terrain, before, &error), &error));
    require(has_body(host.world, 1) && has_joint(host.world, 0));
    simulate(host.world, 1);
    assert_near(gw_distance(motion_of(host.world, 1).position, in_meters(100, 116)), 0, 0.02);
    assert_near(motion_of(host.world, 1).mass, 1, 1e-4);
}

int run_breaking_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_halves_of_a_spinning_plank_move_as_they_did),
        cmocka_unit_test(a_slice_keeps_momentum),
        cmocka_unit_test(a_bridge_falls_when_its_banks_are_gone),
        cmocka_unit_test(a_joint_and_its_motor_go_on_in_the_part_that_holds_the_anchor),
        cmocka_unit_test(fallen_ground_takes_its_joints_along_and_can_be_hit_again),
        cmocka_unit_test(the_parts_of_a_lift_keep_to_its_path),
        cmocka_unit_test(a_crate_falls_through_the_hole_in_a_platform),
        cmocka_unit_test(a_body_that_the_game_removed_is_not_blasted_back),
        cmocka_unit_test(the_canyon_can_be_blasted_to_bits_and_placed_again),
        cmocka_unit_test(a_delta_takes_a_body_and_its_joint_away_and_a_restore_brings_them_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
