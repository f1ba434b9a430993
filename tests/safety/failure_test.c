// Files that are cut short, and memory that runs out: always an error, and never a crash or a leak.
#include "support/terrains.h"
#include "support/volumes.h"

#include "base/file.h"
#include "base/text.h"

#define EXAMPLES PROJECT_FOLDER "/examples/"
#define SEEDS PROJECT_FOLDER "/fuzz/cases/"

static gw_bytes content_of(gw_arena *arena, const char *path)
{
    gw_bytes content;
    require(gw_read_file(arena, path, &content));
    return content;
}

// One file of a level is served in part, and the rest from the disk.
typedef struct cut_file {
    gw_arena *arena;
    const char *name;
    gw_bytes part;
} cut_file;

static bool serve_cut(void *context, const char *path, gw_bytes *content)
{
    const cut_file *cut = context;
    *content = cut->part;
    return gw_same_text(gw_file_name(path), cut->name) || gw_read_file(cut->arena, path, content);
}

TEST(every_example_is_refused_wherever_it_is_cut_short)
{
    static const char *const files[][2] = {
        {EXAMPLES "levels/meadow.svg", "meadow.svg"},
        {EXAMPLES "levels/meadow.svg", "meadow.materials.json"},
        {EXAMPLES "levels/cavern.tmx", "cavern.tmx"},
        {EXAMPLES "levels/cavern.tmx", "cavern.tsx"},
        {EXAMPLES "levels/mine.ldtk", "mine.ldtk"},
        {EXAMPLES "levels/island.png", "island.png"},
        {EXAMPLES "levels/temple.aseprite", "temple.aseprite"},
        {EXAMPLES "biomes/hills.json", "hills.json"},
        {EXAMPLES "biomes/islands.json", "islands.json"},
        {EXAMPLES "biomes/grotto.json", "grotto.json"},
        {EXAMPLES "biomes/mesas.json", "mesas.json"},
        {EXAMPLES "stamps/crater.json", "crater.png"},
        {EXAMPLES "stamps/crater.json", "tower.vox"},
        {SEEDS "level/tiled.json", "tiled.json"},
        {SEEDS "tiled/seed.tmj", "seed.tmj"},
        {SEEDS "volume/seed.gwv", "seed.gwv"},
    };
    for (int f = 0; f < GW_COUNT_OF(files); f++) {
        gw_bytes whole = content_of(arena, gw_path_beside(arena, files[f][0], files[f][1]));
        // A PNG's last 16 bytes hold no pixels, and text may end in white space.
        for (size_t size = 1; size + 20 < whole.size; size += 1 + whole.size / 97) {
            cut_file cut = {gw_arena_open(arena), files[f][1], {whole.data, size}};
            gw_host host = {.reader = {serve_cut, NULL, &cut}};
            gw_error error;
            if (gw_load_level(files[f][0], OPTIONS(.host = &host), &error)) {
                FAIL("%s loads from its first %zu bytes", cut.name, size);
            }
            assert_int_equal(error.status, GW_BAD_INPUT);
            assert_contains(error.text, cut.name);
            gw_arena_close(cut.arena);
        }
    }
}

// Returns false as soon as a call fails.
static bool make_everything(const char *path, const gw_host *host, gw_error *error)
{
    gw_level *level = gw_load_level(path, OPTIONS(.host = host, .art = true, .round = 1), error);
    gw_mesh_options meshing = gw_default_mesh_options();
    gw_export_options output = gw_default_export_options();
    meshing.host = output.host = host;
    meshing.depth = meshing.bevel = 2;
    meshing.light = true;
    output.picture_size = 64;
    gw_mesh *mesh = level ? gw_make_mesh(level, &meshing, error) : NULL;
    bool ok = mesh != NULL;
    for (int format = GW_FORMAT_JSON; ok && format <= GW_FORMAT_LUA; format++) {
        gw_bytes *bytes = format == GW_FORMAT_GLB
                              ? gw_export_mesh(mesh, level, GW_FORMAT_GLB, &output, error)
                              : gw_export_level(level, (gw_format)format, &output, error);
        ok = bytes || error->status == GW_BAD_ARGUMENT;
        gw_free(bytes);
    }
    gw_free(mesh);
    gw_free(level);
    return ok;
}

static gw_color disc(gw_vec2 point, const void *unused)
{
    (void)unused;
    bool is_inside = (point.x - 9) * (point.x - 9) + (point.y - 9) * (point.y - 9) < 50;
    return (gw_color){0, 0, 0, is_inside ? 255 : 0};
}

// Under the sanitizers each of an arena's allocations is a request, so there it takes strides.
static long next_refusal(long refused, long requests)
{
    return refused + 1 + requests / 400;
}

TEST(any_allocation_of_a_build_may_fail)
{
    const char *const paths[] = {
        SEEDS "svg/seed",
        SEEDS "tiled/seed.tmx",
        SEEDS "tiled/seed.tmj",
        SEEDS "level/tiled.json",
        SEEDS "ldtk/seed.ldtk",
        SEEDS "aseprite/layers.ase",
        SEEDS "recipe/seed",
        SEEDS "volume/seed.gwv",
        saved_source(arena, "a.png", painted_png(arena, 20, 20, 2, disc, NULL), NULL),
    };
    for (int i = 0; i < GW_COUNT_OF(paths); i++) {
        rationed_memory memory = {0};
        gw_host host = {.allocator = rationed_allocator(&memory), .threads = 1 + i % 2};
        gw_error error;
        require(make_everything(paths[i], &host, &error));
        for (long requests = memory.requests, refused = 1; refused <= requests;
             refused = next_refusal(refused, requests)) {
            memory.requests = 0;
            memory.refused_request = refused;
            assert_false(make_everything(paths[i], &host, &error));
            assert_int_equal(error.status, GW_OUT_OF_MEMORY);
            assert_int_equal(memory.bytes_held, 0);
        }
    }
}

TEST(a_watcher_survives_the_failure_of_any_allocation)
{
    rationed_memory memory = {0};
    gw_host host = {.allocator = rationed_allocator(&memory)};
    for (long refused = 1, requests = 1; refused <= requests;
         refused = next_refusal(refused, requests)) {
        memory.requests = 0;
        memory.refused_request = refused;
        gw_watcher *watcher = gw_watch_level(SEEDS "svg/seed", OPTIONS(.host = &host), NULL);
        if (watcher && gw_poll_watcher(watcher, NULL) != GW_WATCH_LOADED) {
            assert_int_equal(gw_poll_watcher(watcher, NULL), GW_WATCH_LOADED);
        }
        requests = memory.requests + (watcher == NULL);
        gw_free(watcher);
        assert_int_equal(memory.bytes_held, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_example_is_refused_wherever_it_is_cut_short),
        cmocka_unit_test(any_allocation_of_a_build_may_fail),
        cmocka_unit_test(a_watcher_survives_the_failure_of_any_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
