// Wheels, pinned bodies, motors' strength, paths and sensors' targets, from tags and through JSON.
#include "support/levels.h"

#include "base/text.h"
#include "store/level_json.h"

#include <string.h>

#define FLOOR "<rect y='280' width='400' height='20'/>"
#define CHASSIS "<rect id='car dynamic' x='100' y='230' width='120' height='40'/>"
#define WHEEL "<circle id='rear dynamic' cx='120' cy='262' r='18'/>"
#define LIFT(tags)                                                                                 \
    "<rect data-name='lift kinematic " tags "' x='100' y='200' width='60' height='10'/>"
#define SHAFT(steps) "<path id='shaft' fill='none' d='" steps "'/>"
#define PLATE(tags) "<rect data-name='plate sensor " tags "' y='275' width='30' height='5'/>"

static const gw_level *quiet_level(gw_arena *arena, const char *content)
{
    const gw_level *level = level_of(arena, content, NULL);
    assert_string_equal(warnings_of(arena, level), "");
    return level;
}

static void assert_at(gw_vec2 point, double x, double y)
{
    assert_near(point.x, x, 1e-6);
    assert_near(point.y, y, 1e-6);
}

static const gw_body_path *path_of_lift(gw_arena *arena, const char *content)
{
    const gw_level *level = quiet_level(arena, content);
    assert_int_equal(level->bodies[0]->chain_count, 0);
    assert_int_equal(level->joint_count, 0);
    require(body_named(level, "lift")->path);
    return body_named(level, "lift")->path;
}

TEST(a_wheel_is_found_however_its_joint_is_drawn)
{
    static const char *const cars[] = {
        CHASSIS WHEEL "<path id='joint=wheel' d='M120 235V262'/>",
        CHASSIS WHEEL "<path id='joint=wheel' d='M120 262V235'/>",
        CHASSIS WHEEL "<path id='joint=wheel' d='M121 250V263'/>",
        WHEEL CHASSIS "<path id='joint=wheel' d='M120 262V250'/>",
        CHASSIS WHEEL "<circle id='joint=wheel' cx='121' cy='261' r='2'/>",
        WHEEL CHASSIS "<circle id='joint=wheel' cx='120' cy='262' r='2'/>",
        CHASSIS "<circle id='rear dynamic joint=wheel' cx='120' cy='262' r='18'/>"};
    for (size_t i = 0; i < sizeof cars / sizeof *cars; i++) {
        const gw_level *level = quiet_level(arena, cars[i]);
        assert_int_equal(level->joint_count, 1);
        const gw_joint *axle = level->joints[0];
        assert_int_equal(axle->type, GW_JOINT_WHEEL);
        assert_string_equal(level->bodies[axle->a]->name, "car");
        assert_string_equal(level->bodies[axle->b]->name, "rear");
        assert_at(axle->points[1], 120, 262);
        assert_at(axle->axis, 0, 1);
        assert_true(axle->stiffness == 4 && axle->damping == 0.7);
    }
}

TEST(a_body_is_pinned_at_its_centre_of_mass)
{
    const gw_level *level =
        quiet_level(arena, "<g id='vane' data-name='vane dynamic joint=hinge motor=2'>"
                           "<rect width='10' height='10'/>"
                           "<rect id='density=3' x='10' width='10' height='10'/></g>");
    assert_near(body_area(level, body_named(level, "vane"), NULL), 200, 0);
    assert_int_equal(level->joint_count, 1);
    const gw_joint *pin = level->joints[0];
    assert_true(pin->type == GW_JOINT_HINGE && pin->a == 1 && pin->b == 0 && pin->motor == 2);
    assert_at(pin->points[0], 12.5, 5);
    assert_string_equal(pin->id, "vane-hinge");

    level = quiet_level(arena, LAYER("dynamic joint=hinge", "") "<circle r='5'/><circle cx='50' "
                                                                "r='5'/></g>");
    assert_true(level->body_count == 3 && level->joint_count == 2);
}

TEST(motors_have_a_strength_and_joints_a_breaking_force)
{
    const gw_level *level = quiet_level(
        arena, CHASSIS "<path id='joint=slider motor=9 force=2,5 break=300' d='M110 240H20'/>"
                       "<path id='joint=hinge motor=1' data-Torque=' 0 ' d='M110 240H20'/>"
                       "<path id='joint=hinge motor=1' d='M110 240H20'/>");
    const gw_joint *const *joints = level->joints;
    assert_true(joints[0]->has_strength && joints[0]->strength == 2.5);
    assert_near(joints[0]->break_force, 300, 0);
    assert_near(gw_find_property(joints[0]->properties, "break")->number, 300, 0);
    assert_true(joints[1]->has_strength && joints[1]->strength == 0);
    assert_true(!joints[2]->has_strength && joints[2]->break_force == 0);
}

TEST(a_tied_body_collides_with_the_terrain_unless_it_is_drawn_in_it)
{
    static const struct {
        const char *more;
        bool collides;
    } cases[] = {
        {FLOOR "<path d='M110 240V9'/>", true},
        {FLOOR "<path id='joint=spring' d='M110 9V240'/>", true},
        {"<rect y='270' width='400' height='9'/><path id='joint=rope' d='M110 240V9'/>", true},
        {"<rect y='265' width='400' height='9'/><path id='joint=rope' d='M110 240V9'/>", false},
        {"<path d='M0 250H400'/><path id='joint=rope' d='M110 240V9'/>", false},
        {FLOOR "<path id='joint=rope collide=false' d='M110 240V9'/>", false},
        {FLOOR "<path id='joint=hinge' d='M110 240V9'/>", false},
        {"<circle id='dynamic' r='9'/><path d='M110 240L0 0'/>", false},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const gw_level *level =
            quiet_level(arena, gw_format_text(arena, CHASSIS "%s", cases[i].more));
        assert_int_equal(level->joints[0]->collide, cases[i].collides);
    }
}

TEST(a_pin_in_empty_air_is_warned_of)
{
    const gw_level *level = level_of(
        arena, FLOOR CHASSIS WHEEL "<circle id='joint=hinge' cx='120' cy='273' r='1'/>", NULL);
    assert_contains(warnings_of(arena, level), "goes through 'rear dynamic' alone");
    assert_int_equal(level->joint_count, 1);
    quiet_level(arena, WHEEL "<circle id='joint=hinge static' cx='120' cy='262' r='1'/>");
    quiet_level(arena, FLOOR WHEEL "<circle id='joint=hinge' cx='120' cy='276' r='1'/>");
}

TEST(a_lift_follows_its_line_from_where_it_was_drawn)
{
    const gw_body_path *path =
        path_of_lift(arena, LIFT("path=SHAFT speed=40 wait=1,5") SHAFT("M130 205V80"));
    assert_true(path->point_count == 2 && path->start == 0 && !path->closed);
    assert_true(path->speed == 40 && path->wait == 1.5);
    assert_at(path->points[1], 130, 80);

    path = path_of_lift(arena, LIFT("path=shaft") SHAFT("M130 80V203"));
    assert_at(path->points[0], 130, 203);
    assert_true(path->start == 0 && path->speed == 64 && path->wait == 0);

    path = path_of_lift(arena, LIFT("path=shaft") SHAFT("M0 205H300"));
    assert_true(path->point_count == 3 && path->start == 1);
    assert_at(path->points[1], 130, 205);

    path = path_of_lift(arena, LIFT("path=shaft") SHAFT("M0 0H300"));
    assert_true(path->point_count == 2 && path->start == 0);

    path = path_of_lift(arena, LIFT("path=shaft") "<rect id='shaft' width='300' height='205'/>");
    assert_true(path->closed && path->point_count == 5 && path->start == 0);
    assert_at(path->points[0], 130, 205);
    assert_at(path->points[1], 0, 205);
}

TEST(a_path_is_found_by_name_or_id_wherever_it_lies)
{
    static const char *const levels[] = {
        LIFT("path=p7") "<path id='p7' data-name='rail' d='M130 205V80'/>",
        LIFT("path=\"ШАХТА 1\"") "<path data-name='шахта-1' d='M130 205V80'/>",
        LIFT("path=shaft") "<g display='none'>" SHAFT("M130 205V80") "</g>",
        LIFT("path=rail") "<g id='rail'><path d='M130 205V80'/></g>",
        LIFT("path=lift") "<path id='lift' d='M130 205V80'/>",
        SHAFT("M9 9V0") LIFT("path=shaft") SHAFT("M130 205V80") SHAFT("M300 9V0"),
        "<g id='lift kinematic'><desc>It rises. path: shaft. speed: 9, so slowly</desc>"
        "<rect x='100' y='200' width='60' height='9'/>" SHAFT("M130 205V80") "</g>"};
    for (size_t i = 0; i < sizeof levels / sizeof *levels; i++) {
        assert_at(path_of_lift(arena, levels[i])->points[1], 130, 80);
    }
}

static const char *const works = FLOOR CHASSIS WHEEL
    "<path id='m' data-name='Drive joint=wheel motor=8 torque=40 break=900 min=-2 max=5' "
    "d='M110 235L120 262'/>"
    "<circle id='drive dynamic joint=hinge motor=1' r='5'/>" LIFT("path=shaft speed=40 wait=1")
        SHAFT("M0 205H300")
            PLATE("target=drive latch") "<circle id='key sensor target=lift' r='2'/>";

TEST(a_sensor_runs_all_that_its_target_names)
{
    const gw_level *level = quiet_level(arena, works);
    const gw_body *plate = body_named(level, "plate");
    assert_true(plate->target_count == 2 && plate->latch);
    assert_string_equal(plate->targets[0], "m");
    assert_string_equal(plate->targets[1], level->joints[1]->id);
    assert_string_equal(gw_find_property(plate->properties, "target")->text, "drive");
    const gw_body *key = body_named(level, "key");
    assert_true(key->target_count == 1 && !key->latch);
    assert_string_equal(key->targets[0], body_named(level, "lift")->id);
    assert_near(gw_find_property(body_named(level, "lift")->properties, "speed")->number, 40, 0);
}

TEST(mistakes_in_mechanisms_are_named)
{
    static const char *const cases[][2] = {
        {LIFT("path=shatf") SHAFT("M0 0H9"), "path 'shatf' names nothing; did you mean 'shaft'?"},
        {LIFT("") PLATE("target=lfit"), "target 'lfit' names nothing; did you mean 'lift'?"},
        {LIFT("") PLATE("target=lift"), "has nothing to run"},
        {LIFT("") PLATE("taget=lift"), "did you mean 'target'"},
        {"<circle id='path=shaft' r='5'/>" SHAFT("M0 0H9"), "tag it 'kinematic'"},
        {LIFT("path=car") CHASSIS, "is a body or a group"},
        {LIFT("path=shaft") SHAFT("M9 9H9"), "has no length"},
        {LIFT("path=shaft speed=fast") SHAFT("M0 0H9"), "'fast' is no value for speed"},
        {LIFT("path=shaft speed=0") SHAFT("M0 0H9"), "its speed is 0"},
        {LIFT("path=shaft sped=9") SHAFT("M0 0H9"), "did you mean 'speed'"},
        {"<circle id='dynamic joint=hinge motor=1 force=9' r='5'/>", "write 'torque'"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const gw_level *level = level_of(arena, cases[i][0], NULL);
        assert_contains(warnings_of(arena, level), cases[i][1]);
        assert_int_equal(level->warning_count, 1);
    }
}

TEST(elsewhere_these_keys_are_the_games_own)
{
    const gw_level *level = quiet_level(
        arena,
        "<rect id='door latch static Speed=fast path=a/b.png targets=2' width='9' height='9'/>"
        "<circle id='exit entity=spawn target=nowhere' r='2'/>" PLATE("target=exit"));
    assert_string_equal(
        gw_find_property(body_named(level, "door latch")->properties, "Speed")->text, "fast");
    assert_int_equal(body_named(level, "plate")->target_count, 0);
    level = level_of(arena, "<rect data-path='shaft' width='9' height='9'/>" SHAFT("M0 0H90"),
                     OPTIONS(.no_tags = true, RULES("element=rect -> kinematic")));
    assert_null(level->bodies[1]->path);
}

static const gw_level *level_of_text(gw_arena *arena, const char *text)
{
    gw_error error;
    gw_bytes source = {text, strlen(text)};
    return kept_level(arena, gw_load_level_from_memory(source, NULL, NULL, &error), &error);
}

TEST(a_maps_properties_refer_to_objects)
{
    const gw_level *level = level_of_text(
        arena, "<map orientation='orthogonal' width='9' height='9' tilewidth='16' tileheight='16'>"
               "<objectgroup name='Collision'><object id='1' name='lift' width='32' height='8'>"
               "<properties><property name='kinematic' type='bool' value='true'/>"
               "<property name='path' type='object' value='2'/><property name='speed' value='0,5'/>"
               "</properties></object><object id='2' x='16' y='4'><polyline points='0,0 0,60'/>"
               "</object><object id='3' name='plate sensor' y='99' width='9' height='9'>"
               "<properties><property name='target' type='object' value='1'/>"
               "<property name='latch' type='bool' value='true'/></properties></object>"
               "</objectgroup></map>");
    assert_string_equal(warnings_of(arena, level), "");
    assert_int_equal(level->bodies[0]->chain_count, 0);
    assert_at(body_named(level, "lift")->path->points[1], 16, 64);
    assert_near(body_named(level, "lift")->path->speed, 0.5, 0);
    assert_string_equal(body_named(level, "plate")->targets[0], "1");
    assert_true(body_named(level, "plate")->latch);
}

static const char *json_of(gw_arena *arena, const gw_level *level, bool y_up)
{
    gw_buffer text = {.arena = arena};
    gw_write_level_json(&text, level, y_up);
    return gw_buffer_text(&text);
}

TEST(json_keeps_mechanisms_either_way_up)
{
    const gw_level *level = quiet_level(arena, works);
    const char *down = json_of(arena, level, false);
    const char *up = json_of(arena, level, true);
    assert_contains(down, "\"motor\": 8, \"min\": -2, \"max\": 5, \"torque\": 40, \"break\": 900");
    assert_contains(up, "\"motor\": -8, \"min\": -2, \"max\": 5");
    assert_contains(up, "[130, -205], [300, -205]], \"start\": 1");
    assert_contains(up, "\"latch\": true");
    assert_string_equal(json_of(arena, level_of_text(arena, down), false), down);
    assert_string_equal(json_of(arena, level_of_text(arena, up), false), down);
}

#define STORED(body, joint)                                                                        \
    "{\"format\": \"groundwork-level\", \"version\": 1, \"bounds\": [0, 0, 9, 9], \"bodies\": "    \
    "[{}, "                                                                                        \
    "{" body "}], \"joints\": [{\"type\": \"rod\", \"a\": 0, \"b\": 1, \"points\": [[0, 0], [0, "  \
    "9]]" joint "}]}"

TEST(stored_properties_make_no_mechanisms)
{
    const gw_level *level = level_of_text(
        arena, STORED("\"type\": \"kinematic\", \"properties\": {\"path\": \"a\", \"latch\": true}",
                      ", \"properties\": {\"break\": 9}"));
    assert_true(!level->bodies[1]->path && !level->bodies[1]->latch);
    assert_true(level->joints[0]->break_force == 0 && !level->joints[0]->collide);
}

TEST(a_stored_path_that_cannot_be_followed_is_refused)
{
    static const char *const cases[][2] = {
        {STORED("\"path\": {\"speed\": 1, \"points\": [[0, 0], [1, 1]]}", ""), "only a kinematic"},
        {STORED("\"path\": {\"speed\": 1, \"points\": [[1, 1], [1, 1]]}", ""), "twice in a row"},
        {STORED("\"path\": {\"speed\": 1, \"start\": 2, \"points\": [[0, 0], [1, 1]]}", ""),
         "cannot start"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        gw_error error;
        assert_null(gw_read_level((gw_bytes){cases[i][0], strlen(cases[i][0])}, NULL, &error));
        assert_contains(error.text, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wheel_is_found_however_its_joint_is_drawn),
        cmocka_unit_test(a_body_is_pinned_at_its_centre_of_mass),
        cmocka_unit_test(motors_have_a_strength_and_joints_a_breaking_force),
        cmocka_unit_test(a_tied_body_collides_with_the_terrain_unless_it_is_drawn_in_it),
        cmocka_unit_test(a_pin_in_empty_air_is_warned_of),
        cmocka_unit_test(a_lift_follows_its_line_from_where_it_was_drawn),
        cmocka_unit_test(a_path_is_found_by_name_or_id_wherever_it_lies),
        cmocka_unit_test(a_sensor_runs_all_that_its_target_names),
        cmocka_unit_test(mistakes_in_mechanisms_are_named),
        cmocka_unit_test(elsewhere_these_keys_are_the_games_own),
        cmocka_unit_test(a_maps_properties_refer_to_objects),
        cmocka_unit_test(json_keeps_mechanisms_either_way_up),
        cmocka_unit_test(stored_properties_make_no_mechanisms),
        cmocka_unit_test(a_stored_path_that_cannot_be_followed_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
