// Outputs survive a full disk and a kill, and users' names stay text in them.
#include "support/terrains.h"

#include "base/file.h"
#include "base/text.h"
#include "codec/xml.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

// Saves in a process whose files may not pass 100 bytes. Writing more fails as on a full disk, or
// with SIG_DFL, kills the process in the middle of the write.
static int status_of_cramped_save(const gw_level *level, const char *path, void (*on_excess)(int))
{
    pid_t child = fork();
    if (child == 0) {
        signal(SIGXFSZ, on_excess);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, 100});
        gw_error error;
        _exit(!gw_save_level(level, path, NULL, &error) && strstr(error.text, "the disk is full")
                  ? 0
                  : 1);
    }
    int status = -1;
    require(waitpid(child, &status, 0) == child);
    return status;
}

TEST(a_full_disk_or_a_kill_leaves_the_old_file)
{
    const gw_level *level = level_of(arena, "<circle r='90'/>", NULL);
    const char *path = saved_source(arena, "a.json", bytes_of("old"), NULL);
    assert_int_equal(status_of_cramped_save(level, path, SIG_IGN), 0);
    gw_string_array names;
    require(gw_list_folder(arena, gw_path_beside(arena, path, "."), &names));
    assert_string_equal(names.items[names.count - 1], "a.json");

    int status = status_of_cramped_save(level, path, SIG_DFL);
    assert_true(WIFSIGNALED(status));
    gw_bytes content;
    require(gw_read_file(arena, path, &content));
    assert_string_equal(content.data, "old");
    assert_true(gw_save_level(level, path, NULL, NULL));
}

static gw_bytes kept_bytes(gw_arena *arena, gw_bytes *bytes)
{
    require(bytes);
    gw_arena_defer(arena, gw_free, bytes);
    return *bytes;
}

TEST(names_stay_text_in_every_format)
{
    const char *name = "\"]\\n[node name=\\\"x\\\"] <script>&%s ../\\u001b[2J\\\\";
    const char *json = gw_format_text(arena,
                                      "{\"format\": \"groundwork-level\", \"version\": 1, "
                                      "\"bounds\": [0, 0, 99, 99], \"bodies\": [{}, "
                                      "{\"name\": \"\\%s\"}], \"entities\": [{\"x\": 9, \"y\": 9, "
                                      "\"name\": \"\\%s\", \"properties\": "
                                      "{\"\\%s\": \"\\%s\"}}]}",
                                      name, name, name, name);
    gw_error error;
    const gw_level *level = kept_level(arena, gw_read_level(bytes_of(json), NULL, &error), &error);
    const char *wanted = level->entities[0]->name;

    gw_bytes saved = kept_bytes(arena, gw_export_level(level, GW_FORMAT_JSON, NULL, NULL));
    assert_string_equal(
        kept_level(arena, gw_read_level(saved, NULL, &error), &error)->entities[0]->name, wanted);

    gw_xml_document picture = gw_parse_xml(
        arena, kept_bytes(arena, gw_export_level(level, GW_FORMAT_SVG, NULL, NULL)), "");
    for (int i = 0; i < picture.element_count; i++) {
        assert_string_not_equal(picture.elements[i]->name, "script");
    }

    const char *scene = kept_bytes(arena, gw_export_level(level, GW_FORMAT_TSCN, NULL, NULL)).data;
    assert_contains(scene,
                    "[node name=\"_]?[node name=_x_] <script>&_s ___?[2J_2\" type=\"Marker2D\"");
    assert_contains(
        scene,
        "metadata/name = \"\\\"]\\u000a[node name=\\\"x\\\"] <script>&%s ../\\u001b[2J\\\\\"\n");

    gw_mesh *mesh = gw_make_mesh(level, NULL, NULL);
    gw_arena_defer(arena, gw_free, mesh);
    const uint8_t *glb =
        kept_bytes(arena, gw_export_mesh(mesh, level, GW_FORMAT_GLB, NULL, NULL)).data;
    gw_properties *tree = gw_read_recipe_tree(
        (gw_bytes){glb + 20, (size_t)(glb[12] | glb[13] << 8)}, NULL, NULL, NULL);
    require(tree);
    const gw_property *node = gw_find_property(*tree, "nodes")->members.items;
    assert_string_equal(gw_find_property(node->members, "name")->text, wanted);
    gw_free(tree);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_disk_or_a_kill_leaves_the_old_file),
        cmocka_unit_test(names_stay_text_in_every_format),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
