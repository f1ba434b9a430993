// Runs the real program in a folder of its own, as a user's shell would.
#include "support/failure.h"
#include "support/testing.h"

#include "base/array.h"
#include "base/file.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static const char drawing[] =
    "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink'"
    " width='200' height='100'>\n"
    "<g id='Floor'><rect y='80' width='200' height='20' fill='#aef'/></g>\n"
    "<rect data-name='crate dynamic densty=2' x='40' y='10' width='20' height='20'/>\n"
    "<path d='M50 20L50 90' stroke='red'/>\n"
    "<rect class='pickup' id='start' x='10' y='10' width='4' height='8'/>\n"
    "<image xlink:href='sky.png' width='9' height='9'/></svg>";

typedef struct outcome {
    int status;
    const char *out, *err;
} outcome;

// NULL if there is no such file.
static const char *content_of(gw_arena *arena, const char *path)
{
    gw_bytes content;
    return gw_read_file(arena, path, &content) ? content.data : NULL;
}

static void enter_new_folder(gw_arena *arena)
{
    require(chdir(BUILD_FOLDER) == 0 && chdir(temporary_folder(arena)) == 0);
    gw_write_file(arena, "a.svg", bytes_of(drawing));
    gw_write_file(arena, "materials.json",
                  bytes_of("{\"materials\": [{\"name\": \"ice\", \"color\": \"#aef\"}]}"));
}

static outcome run_program(gw_arena *arena, const char *program, const char *words)
{
    int status =
        system(gw_format_text(arena, "'%s/%s' >stdout 2>stderr %s", BUILD_FOLDER, program, words));
    require(WIFEXITED(status));
    outcome result = {WEXITSTATUS(status), content_of(arena, "stdout"),
                      content_of(arena, "stderr")};
    require(result.out && result.err);
    return result;
}

static outcome run(gw_arena *arena, int status, const char *words)
{
    outcome result = run_program(arena, "groundwork", words);
    if (result.status != status) {
        FAIL("groundwork %s gave %d, not %d: %s", words, result.status, status, result.err);
    }
    return result;
}

TEST(help_and_version)
{
    enter_new_folder(arena);
    assert_string_equal(run(arena, 0, "--version").out, "groundwork " GW_VERSION "\n");
    assert_contains(run(arena, 0, "--help").out, "groundwork check SOURCE");
    assert_contains(run(arena, 2, "").err, "Usage:");
    assert_contains(run(arena, 0, "build a.svg --nonsense -h").out, "-o, --output FILE");
    const char *check = run(arena, 0, "help check").out;
    assert_contains(check, "--solid MODE");
    assert_null(strstr(check, "--depfile"));
}

TEST(the_librarys_options_are_printed_as_flags)
{
    enter_new_folder(arena);
    gw_write_file(arena, "empty.svg", bytes_of("<svg width='9' height='9'/>"));
    assert_contains(run(arena, 0, "build empty.svg").err, "with --solid or --layer\n");
    assert_contains(run(arena, 2, "build empty.svg --solid cells").err, ": --solid cells is not");
    gw_write_file(arena, "far.svg", bytes_of("<svg><circle cx='250000' r='9'/></svg>"));
    outcome far_away = run(arena, 0, "check far.svg");
    assert_contains(far_away.err, "raise --pixels-per-meter");
    assert_null(strstr(far_away.out, "No problems"));
}

TEST(palette_writes_materials_that_build_then_finds_and_never_replaces_them)
{
    enter_new_folder(arena);
    run(arena, 0, "build a.svg -o b.png --picture-size 200");
    assert_contains(run(arena, 0, "palette b.png").err, "b.materials.json");
    assert_contains(run(arena, 0, "check b.png").out, "solid: colors");
    assert_contains(run(arena, 1, "palette b.png").err, "remove it first");
    assert_contains(run(arena, 1, "palette a.svg").err, "not a PNG");
}

TEST(jumps_are_drawn_for_the_agent_that_is_described)
{
    enter_new_folder(arena);
    run(arena, 0, "build a.svg --jumps --agent width=8 --agent jump_height=20 -o b.svg");
    run(arena, 0, "build a.svg --agent ignores_deadly=true -o b.svg");
    assert_contains(run(arena, 2, "build a.svg --jumps").err, "-o FILE.svg");
    assert_contains(run(arena, 2, "build a.svg --agent width=8").err, "-o FILE.svg");
    assert_contains(run(arena, 2, "build a.svg --agent legs=2").err, "jump_height=64");
    assert_contains(run(arena, 2, "build a.svg --jumps --agent max_slope=90 -o b.svg").err,
                    "steep");
    assert_contains(run(arena, 0, "build a.svg --occluders").out, "\"occluders\"");
}

TEST(path_prints_the_shortest_way_or_says_why_there_is_none)
{
    enter_new_folder(arena);
    gw_write_file(arena, "w.svg",
                  bytes_of("<svg viewBox='0 0 90 40'><rect x='40' width='9' height='30'/></svg>"));
    assert_string_equal(run(arena, 0, "path w.svg --from 10,10 --to 13,14 --radius 4").out,
                        "{\"points\": [[10, 10], [13, 14]], \"length\": 5}\n");
    assert_contains(run(arena, 0, "path w.svg --from 10.1,9 --to 80,9 --radius 4").out,
                    "[[10.1, 9], [3");
    assert_string_equal(run(arena, 0, "path w.svg --from 10,-10 --to 13,-14 --radius 4 --y-up").out,
                        "{\"points\": [[10, -10], [13, -14]], \"length\": 5, \"y_up\": true}\n");
    assert_contains(run(arena, 0, "path w.svg --from 10,10 --to 13,-14 --radius 4 --y-up").err,
                    "nearest free point is 10,-4");
    outcome none = run(arena, 0, "path w.svg --from 10,10 --to 80,10 --radius 6");
    assert_string_equal(none.out, "{\"points\": [], \"length\": 0}\n");
    assert_contains(none.err, "wide enough for a radius of 6");
    assert_contains(run(arena, 0, "path w.svg --from -5,10 --to 80,10 --radius 4").err,
                    "nearest free point is 4,10");
    assert_contains(run(arena, 0, "path w.svg --from -5,9 --to 80,9 --radius 6 --nearest").out,
                    "[[6, 9], [34, 9]]");
    assert_contains(run(arena, 0, "path w.svg --from 9,9 --to 8,8 --radius 99").err, "nowhere");
    assert_contains(run(arena, 2, "path w.svg --from 9,9 --to 8,8").err, "needs --radius R");
    assert_contains(run(arena, 2, "path w.svg --from 9,9 --to 8,8 --radius 0").err, "cannot be");
    const char *const bad_points[] = {"9", "9,", ",9", "9,9,9", "nan,9", "9,inf"};
    for (int i = 0; i < GW_COUNT_OF(bad_points); i++) {
        const char *words = gw_format_text(arena, "path w.svg --from %s", bad_points[i]);
        assert_contains(run(arena, 2, words).err, "give x and y");
    }
}

TEST(a_recipe_is_meshed_blasted_and_saved)
{
    enter_new_folder(arena);
    gw_write_file(arena, "r.json",
                  bytes_of("{\"size\": [40, 40, 40], \"procedures\": [{\"type\": \"heightmap\"}, "
                           "{\"type\": \"place\"}]}"));
    gw_write_file(arena, "log",
                  bytes_of("{\"op\": \"carve\", \"at\": [20, 20, 20], \"radius\": 9}"));
    const char *json = run(arena, 0, "build r.json").out;
    assert_contains(json, "\"z\": ");
    assert_string_equal(run(arena, 0, "build r.json --threads 1 --y-up").out, json);
    assert_string_not_equal(run(arena, 0, "build r.json --seed 1").out, json);
    run(arena, 0, "build r.json --edits log --smooth -o a.gwv -o a.glb -o a.png --picture-size 99");
    assert_string_equal(run(arena, 0, "check a.gwv").out + 5,
                        replaced(arena, run(arena, 0, "check r.json --edits log").out + 6,
                                 "note: edits: 1, from log\n", ""));
    assert_contains(run(arena, 1, "build a.svg --edits log").err, "log:1: error");
    assert_contains(run(arena, 0, "build r.json --occluders").err, "no effect on a volume");
    assert_contains(run(arena, 2, "build r.json --jumps -o a.png").err, "r.json: error: a volume");
    assert_contains(run(arena, 2, "build a.svg -o a.gwv").err, "no volume");
}

TEST(the_examples_of_destruction_run)
{
    enter_new_folder(arena);
    outcome ball =
        run_program(arena, "tests/painted_ball", "'" PROJECT_FOLDER "/examples/levels/island.png'");
    assert_contains(ball.out, "a crater in ");
    assert_contains(ball.out, "the ball is at rest");
    outcome shells =
        run_program(arena, "tests/voxel_blast", "'" PROJECT_FOLDER "/examples/biomes/mesas.json'");
    assert_contains(shells.out, "shell 7: ");
}

TEST(several_sources_are_built_together_and_one_is_watched)
{
    enter_new_folder(arena);
    gw_write_file(arena, "b.svg", bytes_of(drawing));
    gw_write_file(arena, "broken.svg", bytes_of("<svg"));
    assert_contains(run(arena, 1, "build a.svg broken.svg b.svg -o %.json --depfile %.d").err,
                    "broken.svg:1: error");
    assert_string_equal(content_of(arena, "a.json"), content_of(arena, "b.json"));
    assert_contains(content_of(arena, "b.d"), "b.json: b.svg");
    assert_contains(run(arena, 2, "build a.svg ./a.svg -o %.json").err, "would both be written");
    assert_contains(run(arena, 2, "build a.svg b.json -o %.json").err, "would replace a source");
    gw_write_file(arena, "x;y.svg", bytes_of(drawing));
    assert_contains(run(arena, 1, "build 'x;y.svg' -o c.json --depfile c.d").err,
                    "a depfile cannot name");
    assert_contains(run(arena, 1, "build a.svg --limit vertices=3").err, "limit 'vertices'");

    run(arena, 0,
        "build a.svg -o w.json --watch & "
        "built() { for i in $(seq 300); do grep -qs $1 w.json && return; sleep 0.1; done; false; "
        "}; "
        "built ice && sed -i s/ice/marzipan/ materials.json && built marzipan; status=$?; kill $!; "
        "exit $status");
}

TEST(a_watched_output_is_written_once_nothing_is_in_its_way)
{
    enter_new_folder(arena);
    run(arena, 0,
        "build a.svg -o later/w.json --watch & "
        "holds() { for i in $(seq 300); do grep -qs $1 $2 && return; sleep 0.1; done; false; }; "
        "holds folder stderr && sleep 0.1 && mkdir later && holds ice later/w.json; status=$?; "
        "kill $!; exit $status");
}

TEST(a_watched_godot_scene_follows_its_source)
{
    enter_new_folder(arena);
    run(arena, 0,
        "build a.svg -o w.tscn --watch & "
        "built() { for i in $(seq 300); do grep -qs $1 w.tscn && return; sleep 0.1; done; false; "
        "}; "
        "built ice && sed -i s/ice/marzipan/ materials.json && built marzipan; status=$?; kill $!; "
        "exit $status");
}

TEST(a_bad_command_line_says_how_to_fix_it)
{
    static const char *const cases[][2] = {
        {"biuld a.svg", "did you mean build?"},
        {"a.svg", "groundwork build SOURCE"},
        {"build", "no source"},
        {"build a.svg a.json", "put -o before"},
        {"build a.svg --tolerence=1", "did you mean --tolerance?"},
        {"build a.svg -invert", "did you mean --invert?"},
        {"build a.svg --zzz", "build --help"},
        {"build a.svg --solid outline", "did you mean outlines?"},
        {"build a.svg --solid x", "shapes, outlines, painted"},
        {"build a.svg --scale", "needs a value"},
        {"build a.svg --layer --invert", "needs a value"},
        {"build a.svg --scale 1,5", "decimal point"},
        {"build a.svg --scale nan", "cannot be"},
        {"build a.svg --tolerance -1", "from 0"},
        {"build a.svg --threads 1.5", "whole number"},
        {"build a.svg --invert=no", "takes no value"},
        {"build a.svg --tag nonsense", "->"},
        {"build a.svg --depfile a.d", "add -o"},
        {"check a.svg -o a.json", "check does not take -o"},
    };
    enter_new_folder(arena);
    for (int i = 0; i < GW_COUNT_OF(cases); i++) {
        outcome result = run(arena, 2, cases[i][0]);
        assert_contains(result.err, cases[i][1]);
        assert_string_equal(result.out, "");
    }
}

TEST(json_goes_to_standard_output_or_to_files_and_comes_back)
{
    enter_new_folder(arena);
    outcome printed = run(arena, 0, "build a.svg --triangles --art");
    assert_contains(printed.err, "a.svg:3: warning: 'crate");
    assert_string_equal(
        run(arena, 0, "build --triangles --art -o ./-a.JSON --output=b.svg -ob.png a.svg").out, "");
    assert_string_equal(run(arena, 0, "build -- -a.JSON").out, printed.out);
    assert_contains(content_of(arena, "b.svg"), "<svg");
    assert_contains(content_of(arena, "b.png"), "PNG");
    gw_write_file(arena, "c", bytes_of(gw_format_text(arena, "// ours\n%s", printed.out)));
    assert_string_equal(run(arena, 0, "build c").out, printed.out);
    run(arena, 0, "build a.svg --triangles --art --y-up --threads 1 -o up.json");
    assert_string_equal(run(arena, 0, "build up.json").out, printed.out);
}

TEST(each_option_reaches_the_level)
{
    static const char *const cases[][2] = {
        {"--scale=2", "[0, 0, 400, 200]"},
        {"--tolerance 0.5", "\"tolerance\": 0.5"},
        {"--pixels-per-meter 8", "\"pixels_per_meter\": 8"},
        {"--y-up", "[0, -100, 200, 0]"},
        {"--triangles", "\"triangles\""},
        {"--art", "sky.png"},
        {"--solid outlines", "\"two_sided\": true"},
        {"--layer Floor", "\"joints\": []"},
        {"--no-tags", "\"entities\": []"},
        {"--invert", "[200, 0]"},
        {"--tag 'class=pickup -> worth=5' --tag 'class=pickup -> rare=true'", "\"worth\": 5"},
        {"--materials other", "\"slush\""},
    };
    enter_new_folder(arena);
    gw_write_file(arena, "other",
                  bytes_of("{\"materials\": [{\"name\": \"slush\", \"color\": \"#aef\"}]}"));
    const char *plain = run(arena, 0, "build a.svg").out;
    for (int i = 0; i < GW_COUNT_OF(cases); i++) {
        assert_null(strstr(plain, cases[i][1]));
        assert_contains(run(arena, 0, gw_format_text(arena, "build a.svg %s", cases[i][0])).out,
                        cases[i][1]);
    }
}

TEST(nothing_is_written_unless_all_can_be)
{
    enter_new_folder(arena);
    gw_write_file(arena, "old.json", bytes_of("old"));
    gw_write_file(arena, "cut.svg", (gw_bytes){drawing, 150});
    require(symlink("a.svg", "link.svg") == 0);
    assert_contains(run(arena, 2, "build a.svg -o old.json -o a.txt").err, "names no format");
    assert_contains(run(arena, 2, "build a.svg -o old.json -o link.svg").err, "a source");
    assert_contains(run(arena, 2, "build a.svg -o old.json -o materials.json").err, "a source");
    assert_contains(run(arena, 2, "build a.svg -o old.json --depfile a.svg").err, "a source");
    assert_contains(run(arena, 2, "build a.svg -o n.json --depfile ./n.json").err, "both");
    assert_contains(run(arena, 1, "build a.svg -o old.json -o no/a.png").err, "does not exist");
    assert_contains(run(arena, 1, "build cut.svg -o old.json").err, "cut.svg:2: error");
    assert_contains(run(arena, 1, "build none.svg -o old.json").err, "none.svg: error");
    assert_string_equal(content_of(arena, "old.json"), "old");
    assert_string_equal(content_of(arena, "a.svg"), drawing);
}

TEST(a_failed_write_to_standard_output_is_an_error)
{
    enter_new_folder(arena);
    assert_contains(run(arena, 1, "build a.svg 1<a.svg").err, "cannot write to standard output");
    assert_contains(run(arena, 1, "--help 1<a.svg").err, "cannot write to standard output");
}

TEST(the_depfile_lists_every_source_as_make_reads_it)
{
    enter_new_folder(arena);
    gw_write_file(arena, "my #1 $.svg", bytes_of(drawing));
    run(arena, 0, "build 'my #1 $.svg' -o a.json -o b.svg --depfile a.d");
    assert_string_equal(content_of(arena, "a.d"),
                        "a.json b.svg: my\\ \\#1\\ $$.svg materials.json\nmaterials.json:\n");
}

TEST(check_sums_the_level_up)
{
    enter_new_folder(arena);
    outcome result = run(arena, 0, "check a.svg");
    assert_contains(result.out, "200 x 100 pixels");
    assert_contains(result.out, "2 bodies, 2 regions, 2 pieces, 2 chains, 1 joint, 1 entity");
    assert_contains(result.out, "4000.0  friction 0.6");
    assert_contains(result.out, "rod between 'crate' and 'terrain'");
    assert_contains(result.out, "1, at (12, 14)");
    assert_contains(result.err, "a.svg:3: warning: 'crate");
    assert_contains(result.err, "(at 50, 20)");
}

TEST(control_characters_never_reach_the_terminal)
{
    enter_new_folder(arena);
    gw_write_file(
        arena, "odd.json",
        bytes_of("{\"format\": \"groundwork-level\", \"version\": 1, \"bounds\": "
                 "[0, 0, 9, 9], \"bodies\": [{\"name\": \"\\u001b[2J\\u009b\xC3\xA9\"}]}"));
    assert_contains(run(arena, 0, "check odd.json").out, "?[2J??\xC3\xA9");
    assert_contains(run(arena, 0, "build odd.json").out, "\\u001b[2J\\u009b\xC3\xA9");
    assert_contains(run(arena, 2, "build '--\x1B[2J\xFF'").err, "--?[2J?");
}

TEST(the_example_walks_the_example_level)
{
    enter_new_folder(arena);
    const char *meadow = "'" PROJECT_FOLDER "/examples/levels/meadow.svg'";
    outcome result = run_program(arena, "tests/load_level", meadow);
    assert_int_equal(result.status, 0);
    assert_contains(result.out, "terrain: 4 points of ");
    assert_int_equal(run_program(arena, "tests/load_level", "none.svg").status, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(help_and_version),
        cmocka_unit_test(the_librarys_options_are_printed_as_flags),
        cmocka_unit_test(palette_writes_materials_that_build_then_finds_and_never_replaces_them),
        cmocka_unit_test(jumps_are_drawn_for_the_agent_that_is_described),
        cmocka_unit_test(path_prints_the_shortest_way_or_says_why_there_is_none),
        cmocka_unit_test(a_recipe_is_meshed_blasted_and_saved),
        cmocka_unit_test(the_examples_of_destruction_run),
        cmocka_unit_test(several_sources_are_built_together_and_one_is_watched),
        cmocka_unit_test(a_watched_output_is_written_once_nothing_is_in_its_way),
        cmocka_unit_test(a_watched_godot_scene_follows_its_source),
        cmocka_unit_test(a_bad_command_line_says_how_to_fix_it),
        cmocka_unit_test(json_goes_to_standard_output_or_to_files_and_comes_back),
        cmocka_unit_test(each_option_reaches_the_level),
        cmocka_unit_test(nothing_is_written_unless_all_can_be),
        cmocka_unit_test(a_failed_write_to_standard_output_is_an_error),
        cmocka_unit_test(the_depfile_lists_every_source_as_make_reads_it),
        cmocka_unit_test(check_sums_the_level_up),
        cmocka_unit_test(control_characters_never_reach_the_terminal),
        cmocka_unit_test(the_example_walks_the_example_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
