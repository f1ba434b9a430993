// The description and the mechanisms, with no engine. The scenes test how they move in one.
#include "support/failure.h"
#include "support/terrains.h"

#include "base/array.h"
#include "base/text.h"
#include "math/trig.h"
#include "math/vector.h"

#define FLOOR "<rect y='288' width='400' height='12'/>"
#define LIFT(tags)                                                                                 \
    "<rect x='90' y='95' width='20' height='10' data-name='lift kinematic path=shaft " tags "'/>"  \
    "<path d='M100 100H164' data-name='shaft'/>"
#define PLATE(x, tags) "<rect x='" #x "' y='280' width='20' height='8' data-name='" tags "'/>"

static const gw_physics *physics_of(gw_arena *arena, const gw_level *level,
                                    const gw_physics_options *options)
{
    gw_physics *physics = gw_describe_physics(level, options, NULL);
    require(physics);
    gw_arena_defer(arena, gw_free, physics);
    return physics;
}

static gw_mechanisms *mechanisms_of(gw_arena *arena, const gw_level *level)
{
    gw_mechanisms *mechanisms = gw_make_mechanisms(physics_of(arena, level, NULL), NULL);
    require(mechanisms);
    gw_arena_defer(arena, gw_free, mechanisms);
    return mechanisms;
}

static int count_of(const gw_mechanism_events *events, gw_mechanism_event_type type)
{
    int count = 0;
    for (int i = 0; i < events->count; i++) {
        count += events->items[i]->type == type;
    }
    return count;
}

// In pixels, of a level's only lift.
static double x_after(gw_mechanisms *mechanisms, double seconds)
{
    const gw_mechanism_events *events = gw_step_mechanisms(mechanisms, seconds);
    require(count_of(events, GW_BODY_MOVES) == 1);
    return 32 * events->items[events->count - 1]->position.x;
}

TEST(mass_and_inertia_are_those_of_the_shapes_in_any_units)
{
    const gw_level *level = level_of(arena,
                                     "<rect width='64' height='32' data-name='dynamic density=3'/>"
                                     "<circle cx='200' cy='50' r='16' data-name='dynamic'/>",
                                     NULL);
    gw_physics_options options = gw_default_physics_options();
    options.units_per_meter = 10;
    const gw_physics *physics = physics_of(arena, level, &options);
    assert_near(physics->bodies[1]->mass, 6, 1e-9);
    assert_near(physics->bodies[1]->inertia, 6 * (20 * 20 + 10 * 10) / 12.0, 1e-9);
    assert_near(gw_length(physics->bodies[1]->center), 0, 1e-9);
    assert_near(physics->bodies[2]->inertia, GW_PI / 4 * 5 * 5 / 2, 1e-3);
}

TEST(chains_face_outwards_and_polygons_are_positive_in_any_mirror)
{
    const gw_level *level = level_of(arena, FLOOR, NULL);
    for (int variant = 0; variant < 8; variant++) {
        gw_physics_options options = gw_default_physics_options();
        options.y_down = variant & 1;
        options.mirror = variant & 2;
        options.pieces = variant & 4;
        const gw_physics_shape *shape = physics_of(arena, level, &options)->bodies[0]->shapes[0];
        assert_int_equal(shape->count, options.pieces ? 4 : 5);
        assert_true(gw_cross(gw_sub(shape->points[1], shape->points[0]),
                             gw_sub(shape->points[2], shape->points[1])) > 0);
        assert_true(options.pieces || (gw_same_vec2(shape->before, shape->points[3]) &&
                                       gw_same_vec2(shape->after, shape->points[1])));
    }
}

// Floats are 1/2048 m apart at 250,000 pixels, so a link of 0.00508 m may round to 0.00488.
TEST(no_link_is_too_short_for_box2d_once_it_is_rounded_to_floats)
{
    gw_buffer json = {.arena = arena};
    gw_append(&json,
              "{'format': 'groundwork-level', 'version': 1, 'bounds': [0, 0, 64, 64], "
              "'materials': [{'name': 'a'}], 'bodies': [{'chains': [{'points': [[250000, 0]");
    for (int i = 1; i <= 100; i++) {
        gw_append_format(&json, ", [%d.%04d, 0]", 250000 + 1625 * i / 10000, 1625 * i % 10000);
    }
    gw_append(&json, "], 'materials': ['a'");
    for (int i = 1; i < 100; i++) {
        gw_append(&json, ", 'a'");
    }
    gw_append(&json, "]}]}]}");
    gw_error error;
    const gw_level *level = kept_level(
        arena, gw_read_level(bytes_of(double_quoted(arena, json.data)), NULL, &error), &error);
    gw_physics_options options = gw_default_physics_options();
    options.y_down = true;
    const gw_physics_shape *chain = physics_of(arena, level, &options)->bodies[0]->shapes[0];
    assert_in_range(chain->count, 51, 100);
    for (int i = 1; i < chain->count; i++) {
        assert_true((float)chain->points[i].x - (float)chain->points[i - 1].x > 0.005F);
    }
    assert_near(chain->points[chain->count - 1].x, 250016.25 / 32, 1e-9);
}

TEST(an_edit_describes_only_the_chunks_that_it_changed)
{
    const gw_level *level = level_of(arena, FLOOR, NULL);
    gw_terrain *terrain = terrain_of(arena, level, NULL);
    gw_physics_options options = gw_default_physics_options();
    options.terrain = terrain;
    const gw_physics *physics = physics_of(arena, level, &options);
    assert_int_equal(physics->bodies[0]->shape_count, 0);
    assert_int_equal(physics->chunk_count, 7);
    gw_error error;
    gw_physics *change = gw_describe_edit(physics, carve(arena, terrain, CIRCLE(96, 288, 6)), NULL);
    require(change);
    gw_arena_defer(arena, gw_free, change);
    assert_in_range(change->chunk_count, 1, 3); // its neighbours may have new ghost points
    for (int i = 0; i < change->chunk_count; i++) {
        assert_in_range(gw_get_terrain_chunk(terrain, change->chunks[i]->chunk)->column, 0, 2);
    }
    assert_null(gw_make_mechanisms(change, &error));
    assert_contains(error.text, "whole level");
    assert_null(gw_describe_edit(physics, NULL, &error));
    assert_contains(error.text, "NULL");
}

TEST(a_path_goes_back_and_forth_whatever_the_steps)
{
    gw_mechanisms *lift = mechanisms_of(arena, level_of(arena, LIFT("speed=32 wait=1"), NULL));
    static const double stops[][2] = {{1, 132}, {1.5, 164},  {1, 148},
                                      {2, 100}, {0.75, 108}, {600, 108}};
    for (int i = 0; i < GW_COUNT_OF(stops); i++) {
        assert_near(x_after(lift, stops[i][0]), stops[i][1], 1e-9);
    }
    assert_int_equal(gw_step_mechanisms(lift, 0)->count, 0);
    assert_int_equal(gw_step_mechanisms(lift, NAN)->count, 0);
}

TEST(any_of_its_sensors_runs_a_path_and_each_says_when_it_is_pressed)
{
    const gw_level *level = level_of(arena,
                                     LIFT("speed=1") PLATE(0, "plain sensor target=lift")
                                         PLATE(50, "sticks sensor target=lift latch"),
                                     NULL);
    gw_mechanisms *lift = mechanisms_of(arena, level);
    assert_near(x_after(lift, 1), 100, 1e-9);
    gw_touch_sensor(lift, gw_body_index(level, "plain"));
    gw_touch_sensor(lift, 99);
    assert_int_equal(count_of(gw_step_mechanisms(lift, 1), GW_SENSOR_PRESSED), 1);
    assert_int_equal(count_of(gw_step_mechanisms(lift, 1), GW_SENSOR_RELEASED), 1);
    assert_near(x_after(lift, 1), 101, 1e-9);
    gw_touch_sensor(lift, gw_body_index(level, "sticks"));
    assert_near(x_after(lift, 1), 102, 1e-9);
    assert_near(x_after(lift, 1), 103, 1e-9);

    gw_mechanisms *reloaded = mechanisms_of(arena, level);
    gw_resume_mechanisms(reloaded, lift);
    assert_near(x_after(reloaded, 1), 104, 1e-9);
}

static gw_mechanisms *pair_of(gw_arena *arena, int second_x, const char *tags)
{
    const char *drawing =
        gw_format_text(arena,
                       "<rect id='a' width='32' height='32' data-name='dynamic'/>"
                       "<rect id='b' x='%d' width='32' height='32' data-name='dynamic'/>"
                       "<path id='c' d='M16 16H116' data-name='joint=spring %s'/>",
                       second_x, tags);
    return mechanisms_of(arena, level_of(arena, drawing, NULL));
}

TEST(a_joint_breaks_once_and_joined_bodies_resume_together)
{
    gw_mechanisms *first = pair_of(arena, 100, "break=5");
    gw_load_joint(first, 0, 5);
    assert_int_equal(gw_step_mechanisms(first, 1)->count, 0);
    for (int i = 0; i < 2; i++) {
        gw_load_joint(first, 0, 5.1);
        assert_int_equal(count_of(gw_step_mechanisms(first, 1), GW_JOINT_BREAKS), i == 0);
    }
    const gw_mechanism_events *tuned =
        gw_resume_mechanisms(pair_of(arena, 100, "break=5 stiffness=9"), first);
    assert_int_equal(count_of(tuned, GW_BODY_RESUMES), 2);
    assert_int_equal(count_of(tuned, GW_JOINT_BREAKS), 1);
    assert_int_equal(gw_resume_mechanisms(pair_of(arena, 101, "break=5"), first)->count, 0);
    assert_int_equal(gw_resume_mechanisms(pair_of(arena, 100, "break=50"), first)->count, 0);
}

TEST(a_lift_that_comes_back_does_so_on_its_path)
{
    const gw_level *level = level_of(arena, FLOOR LIFT("speed=32"), NULL);
    gw_error error;
    gw_terrain *terrain = kept_result(arena, gw_make_terrain(level, NULL, &error), &error);
    gw_physics_options options = gw_default_physics_options();
    options.terrain = terrain;
    gw_mechanisms *mechanisms =
        kept_result(arena, gw_make_mechanisms(physics_of(arena, level, &options), &error), &error);
    gw_set_body_pose(terrain, 1, &(gw_pose){{x_after(mechanisms, 0.5), 100}, 0});
    gw_free(gw_slice_body(terrain, 1, (gw_vec2){112, 0}, (gw_vec2){112, 200}, NULL));
    gw_terrain_snapshot *halves = kept_result(arena, gw_snapshot_terrain(terrain, &error), &error);

    const gw_physics *placed_anew = physics_of(arena, level, &options);
    require(placed_anew->body_count == 3);
    assert_near(32 * placed_anew->bodies[1]->position.x, 100, 1e-9);
    assert_near(32 * placed_anew->bodies[2]->position.x, 100, 1e-9);

    gw_free(gw_carve_body(terrain, GW_EVERY_BODY, (gw_brush){&(gw_vec2){116, 100}, 1, 30}, NULL));
    assert_near(x_after(mechanisms, 1), 148, 1e-9);
    const gw_edit_report *report =
        kept_result(arena, gw_restore_terrain(terrain, halves, &error), &error);
    const gw_physics *back = kept_result(arena, gw_follow_edit(mechanisms, report, &error), &error);
    require(back->body_count == 2);
    assert_near(32 * back->bodies[0]->position.x, 148, 1e-9);
    assert_near(32 * back->bodies[1]->position.x, 148, 1e-9);
    assert_int_equal(count_of(gw_step_mechanisms(mechanisms, 0.1), GW_BODY_MOVES), 2);
}

TEST(running_out_of_memory_is_an_error_and_leaks_nothing)
{
    gw_error error;
    const gw_level *level = kept_level(
        arena, gw_load_level(PROJECT_FOLDER "/examples/levels/canyon.svg", NULL, &error), &error);
    bool made = false;
    for (long refused = 1; !made; refused++) {
        rationed_memory memory = {.refused_request = refused};
        gw_physics_options options = gw_default_physics_options();
        options.host = &(gw_host){.allocator = rationed_allocator(&memory)};
        gw_physics *physics = gw_describe_physics(level, &options, &error);
        gw_mechanisms *mechanisms = physics ? gw_make_mechanisms(physics, &error) : NULL;
        made = mechanisms != NULL;
        assert_true(made ? refused > 2 : error.status == GW_OUT_OF_MEMORY);
        gw_free(mechanisms);
        gw_free(physics);
        assert_int_equal(memory.bytes_held, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mass_and_inertia_are_those_of_the_shapes_in_any_units),
        cmocka_unit_test(chains_face_outwards_and_polygons_are_positive_in_any_mirror),
        cmocka_unit_test(no_link_is_too_short_for_box2d_once_it_is_rounded_to_floats),
        cmocka_unit_test(an_edit_describes_only_the_chunks_that_it_changed),
        cmocka_unit_test(a_path_goes_back_and_forth_whatever_the_steps),
        cmocka_unit_test(any_of_its_sensors_runs_a_path_and_each_says_when_it_is_pressed),
        cmocka_unit_test(a_joint_breaks_once_and_joined_bodies_resume_together),
        cmocka_unit_test(a_lift_that_comes_back_does_so_on_its_path),
        cmocka_unit_test(running_out_of_memory_is_an_error_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
