#include "support/testing.h"

#include "base/file.h"
#include "base/system.h"
#include "base/text.h"
#include "support/failure.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/wait.h>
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

static int files_in(gw_arena *arena, const char *folder)
{
    gw_string_array names;
    require(gw_list_folder(arena, folder, &names));
    return names.count - 2; // "." and ".."
}

// The system kills a process that writes past its limit on the size of files.
static void write_until_killed(gw_arena *arena, const char *path)
{
    pid_t child = fork();
    if (child == 0) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){3, 3});
        signal(SIGXFSZ, SIG_DFL);
        gw_write_file(arena, path, bytes_of("interrupted"));
        _exit(0);
    }
    int status = 0;
    require(waitpid(child, &status, 0) == child && WIFSIGNALED(status));
}

TEST(interrupted_writes_do_not_pile_up)
{
    const char *folder = temporary_folder(arena);
    const char *path = gw_format_text(arena, "%s/a.json", folder);
    gw_write_file(arena, path, bytes_of("old"));
    for (int i = 0; i < 5; i++) {
        write_until_killed(arena, path);
    }
    gw_bytes content;
    require(gw_read_file(arena, path, &content));
    assert_string_equal(content.data, "old");
    assert_int_equal(files_in(arena, folder), 2);
    gw_write_file(arena, path, bytes_of("new"));
    assert_int_equal(files_in(arena, folder), 1);
}

TEST(a_write_spares_another_that_is_under_way)
{
    const char *path = gw_format_text(arena, "%s/a.json", temporary_folder(arena));
    const char *other = gw_format_text(arena, GW_TEMPORARY_NAME, path, 0);
    gw_write_file(arena, other, bytes_of("half"));
    int held = open(other, O_WRONLY);
    require(held >= 0 && flock(held, LOCK_EX) == 0);
    gw_write_file(arena, path, bytes_of("whole"));
    close(held);
    gw_bytes content;
    require(gw_read_file(arena, other, &content));
    assert_string_equal(content.data, "half");
    require(gw_read_file(arena, path, &content));
    assert_string_equal(content.data, "whole");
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
        cmocka_unit_test(interrupted_writes_do_not_pile_up),
        cmocka_unit_test(a_write_spares_another_that_is_under_way),
        cmocka_unit_test(a_hosts_reader_stands_in_for_the_disk),
        cmocka_unit_test(paths_take_either_slash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
