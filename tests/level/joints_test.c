// Joints from lines and pins.
#include "support/levels.h"

#include "base/text.h"

// Body 1 is the square from (0, 0) to (20, 20), and body 2 lies 100 to the right of it.
static const gw_level *with_two_crates(gw_arena *arena, const char *more)
{
    return level_of(arena,
                    gw_format_text(arena,
                                   "<rect id='a dynamic' width='20' height='20'/><rect id='b "
                                   "dynamic' x='100' width='20' height='20'/>"
                                   "<g fill='none'>%s</g>",
                                   more),
                    NULL);
}

static const gw_joint *only_joint(gw_arena *arena, const char *line)
{
    const gw_level *level = with_two_crates(arena, line);
    assert_string_equal(warnings_of(arena, level), "");
    assert_int_equal(level->joint_count, 1);
    assert_int_equal(level->bodies[0]->chain_count, 0);
    return level->joints[0];
}

TEST(the_number_of_points_gives_the_type)
{
    const gw_joint *rod = only_joint(arena, "<path d='M110 10H20'/>");
    assert_true(rod->type == GW_JOINT_ROD && rod->a == 2 && rod->b == 1 && rod->point_count == 2);
    assert_near(rod->length, 90, 0);
    const gw_joint *hinge = only_joint(arena, "<path d='M10 10H40H110'/>");
    assert_true(hinge->type == GW_JOINT_HINGE && hinge->point_count == 1);
    assert_near(hinge->points[0].x, 40, 0);
    const gw_joint *rope = only_joint(arena, "<path d='M10 10v50h30v50'/>");
    assert_true(rope->type == GW_JOINT_ROPE && rope->a == 1 && rope->b == 0);
    assert_near(rope->length, 130, 0);
    assert_int_equal(only_joint(arena, "<path d='M10 10C10 10 110 10 110 10'/>")->type,
                     GW_JOINT_ROD);
}

TEST(tags_fill_the_joint_and_are_echoed)
{
    const gw_joint *spring = only_joint(arena, "<path id='joint=Spring' d='M10 10Q50 90 110 10'/>");
    assert_true(spring->stiffness == 4 && spring->damping == 0.5 && spring->length == 100);
    assert_false(spring->has_motor || spring->has_min || spring->has_max || spring->collide);
    const gw_joint *slider = only_joint(
        arena,
        "<path id='lift joint=slider motor=-9 min=0 max=50 collide key=up' d='M10 10H110'/>");
    assert_true(slider->has_motor && slider->has_min && slider->has_max && slider->collide);
    assert_true(slider->motor == -9 && slider->max == 50 && slider->length == 0);
    assert_string_equal(slider->name, "lift");
    assert_int_equal(slider->properties.count, 5);
}

TEST(a_closed_shape_is_a_pin_through_what_lies_under_it)
{
    const gw_joint *pin =
        only_joint(arena, "<circle id='wheel dynamic' cx='20' cy='20' r='9'/><circle "
                          "id='joint=hinge' cx='19' cy='19' r='1'/>");
    assert_true(pin->a == 3 && pin->b == 1);
    assert_near(pin->points[0].x, 19, 1e-9);
    assert_int_equal(only_joint(arena, "<circle id='joint=weld static' cx='5' cy='5' r='1'/>")->b,
                     0);
}

TEST(other_lines_are_chains)
{
    const gw_level *level = with_two_crates(
        arena,
        "<path d='M10 10Q50 90 110 10'/><path d='M0 50H90'/><path id='outline' d='M10 20H90'/>");
    assert_int_equal(level->joint_count, 0);
    assert_int_equal(level->bodies[0]->chain_count, 3);
}

TEST(a_line_outside_the_collision_layers_still_makes_a_joint)
{
    const gw_level *level = with_two_crates(
        arena,
        "</g><g id='walls'><rect y='90' width='9' height='9'/></g><g><path d='M10 10H110'/>");
    assert_int_equal(level->joint_count, 1);
    assert_string_equal(warnings_of(arena, level), "");
}

TEST(useless_joints_are_warned_of)
{
    static const char *const cases[][2] = {
        {"<path d='M2 2L9 9'/>", "in one body, 'a dynamic'"},
        {"<path id='joint=rod' d='M50 50H90'/>", "in one body, 'terrain'"},
        {"<circle id='joint=rope' cx='5' cy='5' r='1'/>", "needs two ends"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const gw_level *level = with_two_crates(arena, cases[i][0]);
        assert_int_equal(level->joint_count, 0);
        assert_contains(warnings_of(arena, level), cases[i][1]);
    }
}

TEST(a_long_bridge_in_one_layer_is_tied_plank_to_plank)
{
    enum {
        PLANKS = 500
    };
    gw_buffer content = {.arena = arena};
    gw_append(&content, LAYER("dynamic", ""));
    for (int i = 0; i < PLANKS; i++) {
        gw_append_format(&content, "<path d='M%d 2h10'/><rect x='%d' width='9' height='4'/>",
                         10 * i - 5, 10 * i);
    }
    gw_append(&content, "</g>");
    const gw_level *level = level_of(arena, content.data, NULL);
    assert_int_equal(level->body_count, PLANKS + 1);
    assert_int_equal(level->joint_count, PLANKS);
    for (int i = 0; i < PLANKS; i++) {
        assert_true(level->joints[i]->a == i && level->joints[i]->b == i + 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_number_of_points_gives_the_type),
        cmocka_unit_test(tags_fill_the_joint_and_are_echoed),
        cmocka_unit_test(a_closed_shape_is_a_pin_through_what_lies_under_it),
        cmocka_unit_test(other_lines_are_chains),
        cmocka_unit_test(a_line_outside_the_collision_layers_still_makes_a_joint),
        cmocka_unit_test(useless_joints_are_warned_of),
        cmocka_unit_test(a_long_bridge_in_one_layer_is_tied_plank_to_plank),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
