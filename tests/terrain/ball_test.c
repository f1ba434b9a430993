// The ball: it bounces, rolls and rests as its materials say, and passes through nothing.
#include "support/terrains.h"

#include "math/random.h"
#include "math/trig.h"
#include "math/vector.h"

#define STEP (1.0 / 60)

static const gw_color black = {0, 0, 0, 255};
static const gw_color clear = {0, 0, 0, 0};

// Ground below a line through (200, 200), with the slope that is given.
static gw_color ramp(gw_vec2 p, const void *slope)
{
    return p.y > 200 + (p.x - 200) * *(const double *)slope ? black : clear;
}

static gw_terrain *ground_of(gw_arena *arena, double slope, const char *keys)
{
    return pixel_terrain_of(
        arena, painted_png(arena, 400, 400, 1, ramp, &slope),
        gw_format_text(arena, "{'materials': [{'name': 'a', 'color': '#000'%s}]}", keys));
}

static gw_ball after(const gw_terrain *terrain, gw_ball ball, double seconds)
{
    for (int i = 0; i < seconds / STEP; i++) {
        require(gw_step_ball(terrain, &ball, STEP));
    }
    return ball;
}

TEST(it_comes_to_rest_and_falls_again_when_the_ground_goes)
{
    gw_terrain *terrain = ground_of(arena, 0, "");
    gw_ball ball = after(terrain, gw_default_ball((gw_vec2){200, 100}, 8), 5);
    assert_true(ball.resting);
    assert_near(ball.position.y, 192, 0.1);
    carve(arena, terrain, CIRCLE(200, 200, 30));
    assert_near(after(terrain, ball, 5).position.y, 222, 1);
}

TEST(it_rolls_down_a_slope_of_pixels)
{
    gw_ball ball = gw_default_ball((gw_vec2){60, 163}, 8);
    ball = after(ground_of(arena, 0.2, ""), ball, 2);
    assert_true(ball.position.x > 100 && ball.position.x < 160);
    assert_near(ball.spin * ball.radius, gw_length(ball.velocity), 10);
}

TEST(materials_bounce_slow_hold_and_kill_it)
{
    gw_ball dropped = gw_default_ball((gw_vec2){200, 92}, 8);
    double there_and_back = 2 * sqrt(2 * 100 / 320.0);
    assert_near(
        after(ground_of(arena, 0, ", 'restitution': 1"), dropped, there_and_back).position.y, 92,
        3);
    assert_true(after(ground_of(arena, 0.5, ", 'sticky': true"), dropped, 2).stuck);
    assert_true(after(ground_of(arena, 0, ", 'deadly': true"), dropped, 2).dead);

    gw_ball rolling = gw_default_ball((gw_vec2){20, 192}, 8);
    rolling.velocity.x = 200;
    assert_true(after(ground_of(arena, 0, ""), rolling, 2).position.x > 200);
    assert_true(after(ground_of(arena, 0, ", 'drag': 4"), rolling, 2).position.x < 80);
}

// A ring one pixel thick, whose pixels touch only at their corners where it slants.
static gw_color thin_ring(gw_vec2 p, const void *context)
{
    (void)context;
    return fabs(gw_distance(p, (gw_vec2){100, 100}) - 80) < 0.5 ? black : clear;
}

TEST(at_a_hundred_radii_a_step_it_never_passes_a_wall_of_one_pixel)
{
    gw_bytes png = painted_png(arena, 200, 200, 1, thin_ring, NULL);
    gw_error error;
    const gw_level *traced =
        kept_level(arena, gw_load_level_from_memory(png, NULL, NULL, &error), &error);
    const gw_terrain *terrains[] = {pixel_terrain_of(arena, png, NULL),
                                    terrain_of(arena, traced, NULL)};
    gw_random random = {1};
    for (int i = 0; i < 200; i++) {
        gw_ball ball = gw_default_ball((gw_vec2){100, 100}, gw_random_between(&random, 0.1, 10));
        for (int step = 0; step < 10; step++) {
            ball.velocity =
                gw_mul(gw_direction(gw_random_between(&random, 0, 7)), 100 * ball.radius / STEP);
            require(gw_step_ball(terrains[i % 2], &ball, STEP));
            require(gw_distance(ball.position, (gw_vec2){100, 100}) < 81);
        }
    }
}

TEST(it_gets_out_of_ground_that_is_filled_in_over_it)
{
    gw_terrain *terrain = ground_of(arena, 0, "");
    gw_ball ball = gw_default_ball((gw_vec2){200, 192}, 8);
    gw_error error;
    kept_report(arena, gw_fill(terrain, CIRCLE(200, 200, 40), 0, &error), &error);
    ball = after(terrain, ball, STEP);
    assert_false(gw_overlap_circle(terrain, ball.position, 7.9, NULL));
    ball.radius = NAN;
    assert_false(gw_step_ball(terrain, &ball, STEP));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_comes_to_rest_and_falls_again_when_the_ground_goes),
        cmocka_unit_test(it_rolls_down_a_slope_of_pixels),
        cmocka_unit_test(materials_bounce_slow_hold_and_kill_it),
        cmocka_unit_test(at_a_hundred_radii_a_step_it_never_passes_a_wall_of_one_pixel),
        cmocka_unit_test(it_gets_out_of_ground_that_is_filled_in_over_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
