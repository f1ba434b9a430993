// Godot scenes as text: what they need, and what they warn of. tests/godot plays them.
#include "support/levels.h"

#include "base/file.h"
#include "base/system.h"
#include "base/text.h"

#include <groundwork/export.h>

#include <string.h>

#define GROUND "<rect y='200' width='400' height='50'/>"
#define CRATE(tags) "<rect data-name='crate " tags "' x='20' y='20' width='20' height='20'/>"
#define JOINT(tags) "<path data-name='link " tags "' d='M30 30L30 220'/>"

static const gw_godot_scene *scene_with(gw_arena *arena, const char *content,
                                        const gw_export_options *options)
{
    gw_godot_scene *scene =
        gw_make_godot_scene(level_of(arena, content, OPTIONS(.art = true)), options, NULL);
    require(scene);
    gw_arena_defer(arena, gw_free, scene);
    return scene;
}

static const gw_godot_scene *scene_of(gw_arena *arena, const char *content, int version)
{
    gw_export_options options = gw_default_export_options();
    options.godot = version;
    options.art = version == 4;
    return scene_with(arena, content, &options);
}

static void assert_warns(gw_arena *arena, const char *content, int version, const char *part)
{
    const gw_godot_scene *scene = scene_of(arena, content, version);
    require(scene->warning_count > 0);
    assert_contains(scene->warnings[0]->text, part);
}

TEST(a_scene_needs_the_addon_only_for_what_godot_lacks)
{
    const gw_godot_scene *plain = scene_of(arena, GROUND CRATE("dynamic joint=hinge"), 4);
    assert_false(plain->needs_addon);
    assert_contains(plain->content.data, "type=\"PinJoint2D\"");
    assert_null(strstr(plain->content.data, "ext_resource"));

    const char *const needy[] = {
        GROUND CRATE("dynamic joint=hinge motor=1"),
        GROUND CRATE("dynamic joint=hinge stiffness=2"),
        GROUND CRATE("dynamic group=-1"),
        GROUND CRATE("dynamic") JOINT("joint=rope"),
        GROUND CRATE("kinematic path=link") JOINT(""),
    };
    for (int i = 0; i < GW_COUNT_OF(needy); i++) {
        const gw_godot_scene *scene = scene_of(arena, needy[i], 4);
        assert_true(scene->needs_addon);
        assert_int_equal(scene->warning_count, 0);
        scene = scene_of(arena, needy[i], 3);
        assert_false(scene->needs_addon);
        assert_int_equal(scene->warning_count, 1);
    }
}

TEST(a_project_with_the_addon_gets_its_seams)
{
    gw_export_options options = gw_default_export_options();
    options.godot_addon = true;
    const gw_godot_scene *scene = scene_with(arena, GROUND, &options);
    assert_true(scene->needs_addon);
    assert_contains(scene->content.data, "seams.gd");
    options.godot = 3;
    assert_false(scene_with(arena, GROUND, &options)->needs_addon);
}

TEST(what_godot_cannot_express_is_a_warning)
{
    assert_warns(arena, CRATE("dynamic restitution=1.5"), 4, "'crate': in Godot a restitution");
    assert_warns(arena, CRATE("material=jelly restitution=2"), 4, "its material 'jelly");
    assert_warns(arena, CRATE("dynamic category=4294967296"), 4, "32 collision layers");
    assert_warns(arena, CRATE("dynamic group=2 mask=4"), 4, "positive group");
    assert_warns(arena,
                 CRATE("dynamic restitution=0.5") "<rect data-name='restitution=0.5' y='90' "
                                                  "width='9' height='9'/>",
                 4, "adds the restitutions");
    assert_warns(arena,
                 "<g data-name='sledge dynamic'>" GROUND
                 "<rect data-name='friction=0' y='250' width='400' height='9'/></g>",
                 4, "one material");
    assert_warns(arena, GROUND CRATE("dynamic") JOINT("joint=spring break=5"), 3, "never breaks");
    assert_warns(arena, GROUND CRATE("dynamic") JOINT("joint=spring stiffness=20"), 3, "softer");
}

TEST(a_spring_is_the_same_whichever_way_it_was_drawn)
{
    const char *stiffness[2];
    for (int i = 0; i < 2; i++) {
        const char *content =
            gw_format_text(arena,
                           CRATE("dynamic") "<rect data-name='dynamic' y='200' width='400' "
                                            "height='50'/><path data-name='joint=spring' d='%s'/>",
                           i ? "M30 30L30 220" : "M30 220L30 30");
        const char *line = strstr(scene_of(arena, content, 4)->content.data, "spring_stiffness");
        require(line);
        stiffness[i] = gw_copy_slice(arena, line, strcspn(line, "\n"));
    }
    assert_contains(stiffness[0], "= 241.9");
    assert_string_equal(stiffness[0], stiffness[1]);
}

TEST(entities_become_the_games_scenes)
{
    gw_export_options options = gw_default_export_options();
    options.godot_scenes = STRINGS("Coin = res://a \"b\".tscn", "coins=res://c.tscn");
    options.godot_scene_count = 2;
    const gw_godot_scene *scene = scene_with(arena, CRATE("entity=coin"), &options);
    assert_contains(scene->content.data, "path=\"res://a \\\"b\\\".tscn\" id=\"1\"]");
    assert_contains(scene->content.data, "parent=\".\" instance=ExtResource(\"1\")]");
    require(scene->warning_count == 1);
    assert_contains(scene->warnings[0]->text, "did you mean coin?");

    gw_error error;
    options.godot_scenes = STRINGS("coin", "gem=");
    assert_null(gw_make_godot_scene(level_of(arena, GROUND, NULL), &options, &error));
    assert_contains(error.text, "'coin' does not name a kind and its scene");
}

TEST(the_addon_goes_into_the_project_above_the_scene)
{
    const char *project = temporary_folder(arena);
    gw_system_make_folder(gw_format_text(arena, "%s/levels", project));
    const char *scene = gw_format_text(arena, "%s/levels/a.tscn", project);
    gw_error error;
    assert_false(gw_save_godot_addon(scene, &error));
    assert_contains(error.text, "project.godot");

    gw_write_file(arena, gw_format_text(arena, "%s/project.godot", project), bytes_of(""));
    assert_false(gw_has_godot_addon(scene));
    assert_true(gw_save_godot_addon(scene, &error));
    assert_true(gw_has_godot_addon(scene));

    gw_write_file(arena, gw_format_text(arena, "%s/addons/groundwork/path.gd", project),
                  bytes_of("extends Node"));
    assert_false(gw_has_godot_addon(scene));
    assert_true(gw_save_godot_addon(scene, &error));
    assert_true(gw_has_godot_addon(scene));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_needs_the_addon_only_for_what_godot_lacks),
        cmocka_unit_test(a_project_with_the_addon_gets_its_seams),
        cmocka_unit_test(what_godot_cannot_express_is_a_warning),
        cmocka_unit_test(a_spring_is_the_same_whichever_way_it_was_drawn),
        cmocka_unit_test(entities_become_the_games_scenes),
        cmocka_unit_test(the_addon_goes_into_the_project_above_the_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
