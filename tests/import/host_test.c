// The host's extension: listing the folders of an archive, and cancelling.
#include "support/failure.h"
#include "support/levels.h"

#include "base/array.h"
#include "base/text.h"

#include <groundwork/watch.h>

#define EXAMPLES PROJECT_FOLDER "/examples/"
#define SEEDS PROJECT_FOLDER "/fuzz/cases/"

static const char map[] =
    "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'>"
    "<objectgroup><object id='1' type='Coin' x='1' y='1'><point/></object></objectgroup></map>";

static const char *const archive[][2] = {
    {"pak/maps/at-0-0.tmx", map},
    {"pak/maps/at-1-0.tmx", map},
    {"pak/maps/all.world",
     "{\"type\": \"world\", \"patterns\": [{\"regexp\": \"at-(\\\\d+)-(\\\\d+).tmx\", "
     "\"multiplierX\": 100, \"multiplierY\": 100}]}"},
    {"pak/maps/../game.tiled-project",
     "{\"propertyTypes\": [{\"type\": \"class\", \"name\": \"Coin\", \"useAs\": [\"object\"], "
     "\"members\": [{\"name\": \"worth\", \"type\": \"int\", \"value\": 5}]}]}"},
};

static bool read_archive(void *context, const char *path, gw_bytes *content)
{
    (void)context;
    for (int i = 0; i < GW_COUNT_OF(archive); i++) {
        if (gw_same_text(path, archive[i][0])) {
            *content = bytes_of(archive[i][1]);
            return true;
        }
    }
    return false;
}

static bool list_archive(void *context, const char *path, void (*add)(void *, const char *),
                         void *names)
{
    (void)context;
    bool exists = false;
    for (int i = GW_COUNT_OF(archive) - 1; i >= 0; i--) {
        if (gw_starts_with(archive[i][0], path) && !strchr(archive[i][0] + strlen(path), '/')) {
            add(names, archive[i][0] + strlen(path));
            exists = true;
        }
    }
    return exists;
}

static const gw_level *load(gw_arena *arena, const char *path, const gw_host *host)
{
    gw_error error;
    return kept_level(arena, gw_load_level(path, OPTIONS(.host = host), &error), &error);
}

TEST(a_lister_finds_a_project_and_the_maps_of_a_world)
{
    gw_host_extension extension = gw_default_host_extension();
    extension.lister.list = list_archive;
    gw_host host = {.reader.read = read_archive, .reserved = &extension};
    const gw_level *world = load(arena, "pak/maps/all.world", &host);
    require(world->entity_count == 2);
    assert_near(world->entities[1]->position.x, 101, 0);
    const gw_property *worth = gw_find_property(world->entities[0]->properties, "worth");
    require(worth);
    assert_near(worth->number, 5, 0);
}

TEST(a_reader_without_a_lister_is_told_what_it_misses)
{
    gw_host host = {.reader.read = read_archive};
    assert_contains(notes_of(arena, load(arena, "pak/maps/at-0-0.tmx", &host)), "has no lister");
    gw_error error;
    assert_null(gw_load_level("pak/maps/all.world", OPTIONS(.host = &host), &error));
    assert_contains(error.text, "cannot be listed");
}

typedef struct countdown {
    atomic_long questions;
    long patience; // how many are answered with false
} countdown;

static bool has_run_out(void *context)
{
    countdown *count = context;
    return ++count->questions > count->patience;
}

TEST(every_kind_of_load_can_be_cancelled_at_any_point)
{
    static const char *const paths[] = {
        SEEDS "svg/seed",        SEEDS "aseprite/layers.ase",  SEEDS "tiled/seed.tmx",
        SEEDS "tiled/seed.tmj",  SEEDS "level/tiled.json",     SEEDS "recipe/seed",
        SEEDS "volume/seed.gwv", EXAMPLES "levels/island.png",
    };
    for (int i = 0; i < GW_COUNT_OF(paths); i++) {
        rationed_memory memory = {0};
        countdown count = {.patience = 1L << 30};
        gw_host_extension extension = gw_default_host_extension();
        extension.canceller = (gw_canceller){has_run_out, &count};
        gw_host host = {
            .allocator = rationed_allocator(&memory), .threads = 1 + i % 2, .reserved = &extension};
        gw_error error;
        gw_free(gw_load_level(paths[i], OPTIONS(.host = &host), &error));
        long questions = count.questions;
        require(error.status == GW_OK && questions > 1);
        for (count.patience = 0; count.patience < questions; count.patience += 1 + questions / 40) {
            count.questions = 0;
            assert_null(gw_load_level(paths[i], OPTIONS(.host = &host), &error));
            assert_int_equal(error.status, GW_CANCELLED);
            assert_int_equal(memory.bytes_held, 0);
        }
    }
}

TEST(a_watcher_loads_again_what_was_cancelled)
{
    countdown count = {.patience = 1L << 30};
    gw_host_extension extension = gw_default_host_extension();
    extension.canceller = (gw_canceller){has_run_out, &count};
    gw_host host = {.reserved = &extension};
    gw_watcher *watcher = gw_watch_level(SEEDS "svg/seed", OPTIONS(.host = &host), NULL);
    require(watcher);
    memset(&extension, 0, sizeof extension); // the watcher has a copy
    count.patience = count.questions + 5;
    gw_error error;
    assert_int_equal(gw_poll_watcher(watcher, &error), GW_WATCH_FAILED);
    assert_int_equal(error.status, GW_CANCELLED);
    count.patience = 1L << 30;
    assert_int_equal(gw_poll_watcher(watcher, &error), GW_WATCH_LOADED);
    gw_free(watcher);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lister_finds_a_project_and_the_maps_of_a_world),
        cmocka_unit_test(a_reader_without_a_lister_is_told_what_it_misses),
        cmocka_unit_test(every_kind_of_load_can_be_cancelled_at_any_point),
        cmocka_unit_test(a_watcher_loads_again_what_was_cancelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
