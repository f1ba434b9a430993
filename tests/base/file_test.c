#include "support/testing.h"

#include "base/file.h"
#include "base/system.h"
#include "base/text.h"
#include "support/failure.h"

#include <unistd.h>

TEST(a_file_is_replaced_whole_and_through_its_link)
{
    const char *folder = temporary_folder(arena);
    const char *path = gw_format_text(arena, "%s/a.json", folder);
    const char *link = gw_format_text(arena, "%s/link.json", folder);
    gw_bytes content;
    assert_false(gw_read_file(arena, path, &content));
    gw_write_file(arena, path, bytes_of("short"));
    require(symlink("a.json", link) == 0);
    const char *large = gw_format_text(arena, "%0200000d", 1);
    gw_write_file(arena, link, bytes_of(large));
    require(gw_read_file(arena, path, &content));
    assert_string_equal(content.data, large);
    assert_true(gw_system_same_file(path, link));
    assert_false(gw_system_same_file(path, folder));
}

static void read_path(gw_arena *arena, void *path)
{
    gw_bytes content;
    gw_read_file(arena, path, &content);
}

static void write_path(gw_arena *arena, void *path)
{
    gw_write_file(arena, path, bytes_of("x"));
}

TEST(faults_name_their_cause)
{
    const char *folder = temporary_folder(arena);
    gw_error error = failure_of(read_path, folder);
    assert_contains(error.text, "it is a folder");
    error = failure_of(write_path, gw_format_text(arena, "%s/none/a.json", folder));
    assert_contains(error.text, "folder does not exist");
    assert_int_equal(error.status, GW_FILE_ERROR);
}

static bool lend(void *loans, const char *path, gw_bytes *content)
{
    *content = (gw_bytes){"packed, and more", 6};
    *(int *)loans += gw_same_text(path, "pak:a");
    return gw_same_text(path, "pak:a");
}

static void take_back(void *loans, gw_bytes content)
{
    (void)content;
    --*(int *)loans;
}

static void read_from_host(gw_arena *arena, void *context)
{
    (void)context;
    gw_bytes content;
    assert_false(gw_read_file(arena, PROJECT_FOLDER "/LICENSE", &content));
    require(gw_read_file(arena, "pak:a", &content));
    assert_string_equal(content.data, "packed");
}

TEST(a_hosts_reader_stands_in_for_the_disk)
{
    int loans = 0;
    assert_true(
        gw_run(&(gw_host){.reader = {lend, take_back, &loans}}, NULL, read_from_host, NULL));
    assert_int_equal(loans, 0);
}

TEST(paths_take_either_slash)
{
    assert_string_equal(gw_file_name("a/b\\c.d.SVG"), "c.d.SVG");
    assert_string_equal(gw_file_extension("a/c.d.SVG"), ".SVG");
    assert_string_equal(gw_file_extension("a.b/c"), "");
    assert_string_equal(gw_path_beside(arena, "maps/a.svg", "art\\b.png"), "maps/art/b.png");
    assert_string_equal(gw_path_beside(arena, "maps/a.svg", "C:\\b.png"), "C:/b.png");
    assert_string_equal(gw_path_beside(arena, "maps/a.svg", "/b.png"), "/b.png");
    assert_string_equal(gw_path_beside(arena, "a.svg", "b.png"), "b.png");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_is_replaced_whole_and_through_its_link),
        cmocka_unit_test(faults_name_their_cause),
        cmocka_unit_test(a_hosts_reader_stands_in_for_the_disk),
        cmocka_unit_test(paths_take_either_slash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
