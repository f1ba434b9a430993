// The watcher, against the ways in which editors save.
#include "support/failure.h"
#include "support/levels.h"

#include "base/file.h"
#include "base/system.h"
#include "base/text.h"

#include <groundwork/watch.h>

#include <sys/stat.h>
#include <time.h>

typedef struct watched {
    const char *path;
    gw_watcher *watcher;
    gw_error error;
} watched;

static const char *square(gw_arena *arena, int side)
{
    return svg_document(arena, gw_format_text(arena, "<rect width='%d' height='%d'/>", side, side));
}

static watched watch_a_square(gw_arena *arena)
{
    watched w = {.path = gw_format_text(arena, "%s/level.svg", temporary_folder(arena))};
    gw_write_file(arena, w.path, bytes_of(square(arena, 10)));
    w.watcher = gw_watch_level(w.path, NULL, NULL);
    gw_arena_defer(arena, gw_free, w.watcher);
    assert_int_equal(gw_poll_watcher(w.watcher, NULL), GW_WATCH_LOADED);
    assert_int_equal(gw_poll_watcher(w.watcher, NULL), GW_WATCH_NOTHING);
    return w;
}

static gw_watch_event next_event(watched *w)
{
    gw_watch_event event = gw_poll_watcher(w->watcher, &w->error);
    for (int i = 0; i < 1000 && event == GW_WATCH_NOTHING; i++) {
        nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
        event = gw_poll_watcher(w->watcher, &w->error);
    }
    return event;
}

static void write_in_place(const char *path, const char *mode, const char *text, size_t size)
{
    FILE *file = fopen(path, mode);
    require(file && fwrite(text, 1, size, file) == size && fclose(file) == 0);
}

TEST(a_save_by_renaming_is_loaded_and_the_old_level_lasts_until_the_next_poll)
{
    watched w = watch_a_square(arena);
    const gw_level *old = gw_watched_level(w.watcher);
    require(rename(w.path, gw_format_text(arena, "%s~", w.path)) == 0);
    assert_int_equal(gw_poll_watcher(w.watcher, NULL), GW_WATCH_NOTHING);
    gw_write_file(arena, w.path, bytes_of(square(arena, 20)));
    assert_int_equal(gw_poll_watcher(w.watcher, NULL), GW_WATCH_LOADED);
    assert_near(terrain_area(gw_watched_level(w.watcher)), 400, 0);
    assert_near(terrain_area(old), 100, 0);
}

TEST(a_save_in_several_writes_gives_no_error)
{
    watched w = watch_a_square(arena);
    const char *text = square(arena, 30);
    write_in_place(w.path, "w", text, 0);
    assert_int_equal(gw_poll_watcher(w.watcher, NULL), GW_WATCH_NOTHING);
    write_in_place(w.path, "a", text, 40);
    assert_int_equal(gw_poll_watcher(w.watcher, NULL), GW_WATCH_NOTHING);
    write_in_place(w.path, "a", text + 40, strlen(text) - 40);
    assert_int_equal(next_event(&w), GW_WATCH_LOADED);

    // Of the same size, and perhaps within the same tick of the clock.
    write_in_place(w.path, "r+", square(arena, 40), strlen(text));
    assert_int_equal(next_event(&w), GW_WATCH_LOADED);
    assert_near(terrain_area(gw_watched_level(w.watcher)), 1600, 0);
}

TEST(a_broken_save_is_reported_once_and_keeps_the_last_level)
{
    watched w = watch_a_square(arena);
    gw_write_file(arena, w.path, bytes_of("<svg><rect</svg>"));
    assert_int_equal(next_event(&w), GW_WATCH_FAILED);
    assert_contains(w.error.text, "level.svg:1: error");
    assert_int_equal(gw_poll_watcher(w.watcher, NULL), GW_WATCH_NOTHING);
    assert_near(terrain_area(gw_watched_level(w.watcher)), 100, 0);
    gw_write_file(arena, w.path, bytes_of(square(arena, 20)));
    assert_int_equal(next_event(&w), GW_WATCH_LOADED);
}

TEST(files_that_were_only_looked_for_are_followed_too)
{
    watched w = watch_a_square(arena);
    gw_write_file(
        arena, gw_path_beside(arena, w.path, "materials.json"),
        bytes_of(double_quoted(arena, "{'materials': [{'name': 'ground', 'texture': 't.png'}]}")));
    assert_int_equal(next_event(&w), GW_WATCH_LOADED);
    assert_string_equal(gw_watched_level(w.watcher)->materials[0]->texture, "t.png");
    gw_write_file(arena, gw_path_beside(arena, w.path, "t.png"), bytes_of("a picture"));
    assert_int_equal(next_event(&w), GW_WATCH_LOADED);

    gw_write_file(
        arena, w.path,
        bytes_of("<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'>"
                 "<tileset firstgid='1' source='t.tsx'/><layer width='1' height='1'>"
                 "<data encoding='csv'>1</data></layer></map>"));
    assert_int_not_equal(next_event(&w), GW_WATCH_NOTHING);
    gw_write_file(arena, gw_path_beside(arena, w.path, "t.tsx"),
                  bytes_of("<tileset name='t' tilewidth='8' tileheight='8'/>"));
    assert_int_equal(next_event(&w), GW_WATCH_LOADED);
    assert_near(terrain_area(gw_watched_level(w.watcher)), 64, 0);
}

TEST(pictures_are_followed_in_the_asset_folder_even_if_a_texture_is_missing)
{
    watched w = watch_a_square(arena);
    require(mkdir(gw_path_beside(arena, w.path, "art"), 0700) == 0);
    const char *level =
        "{'format': 'groundwork-level', 'version': 1, 'bounds': [0, 0, 9, 9],"
        " 'asset_folder': 'art/', 'materials': [{'name': 'ground', 'texture': 'rock.png'}],"
        " 'bodies': [{'name': 'terrain', 'regions': [{'material': 'ground',"
        "                                             'outer': [[0, 0], [9, 0], [9, 9]]}]}],"
        " 'images': [{'source': 'sky.png', 'origin': [0, 0], 'across': [9, 0], 'down': [0, 9]}]}";
    gw_write_file(arena, w.path, bytes_of(double_quoted(arena, level)));
    assert_int_equal(next_event(&w), GW_WATCH_LOADED);
    static const char *const pictures[] = {"art/sky.png", "sky.png", "art/rock.png"};
    for (int i = 0; i < GW_COUNT_OF(pictures); i++) {
        assert_int_equal(gw_poll_watcher(w.watcher, NULL), GW_WATCH_NOTHING);
        gw_write_file(arena, gw_path_beside(arena, w.path, pictures[i]), bytes_of("a picture"));
        assert_int_equal(next_event(&w), GW_WATCH_LOADED);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_by_renaming_is_loaded_and_the_old_level_lasts_until_the_next_poll),
        cmocka_unit_test(a_save_in_several_writes_gives_no_error),
        cmocka_unit_test(a_broken_save_is_reported_once_and_keeps_the_last_level),
        cmocka_unit_test(files_that_were_only_looked_for_are_followed_too),
        cmocka_unit_test(pictures_are_followed_in_the_asset_folder_even_if_a_texture_is_missing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
