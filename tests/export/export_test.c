#include "support/testing.h"

#include "base/array.h"
#include "base/file.h"
#include "base/text.h"
#include "support/failure.h"

#include <groundwork/groundwork.h>

static const char drawing[] =
    "<svg xmlns='http://www.w3.org/2000/svg' width='200' height='100'>"
    "<style>.ice { fill: #aef }</style>"
    "<clipPath id='c'><rect width='190' height='100'/></clipPath>"
    "<path class='ice' clip-path='url(#c)' d='M0 80Q100 40 200 80V100H0Z'/>"
    "<circle data-name='wheel dynamic densty=2' cx='50' cy='20' r='10'/>"
    "<path d='M50 20L50 90' stroke='red'/>"
    "<rect id='start' x='10' y='10' width='4' height='8'/></svg>";

static const char materials[] = "{\"materials\": [{\"name\": \"ice\", \"color\": \"#aef\"}]}";

static const char *write_sources(gw_arena *arena)
{
    const char *path = gw_format_text(arena, "%s/level.svg", temporary_folder(arena));
    gw_write_file(arena, path, bytes_of(drawing));
    gw_write_file(arena, gw_path_beside(arena, path, "materials.json"), bytes_of(materials));
    return path;
}

static gw_level *load(gw_arena *arena, const char *path)
{
    gw_error error;
    gw_level *level = gw_load_level(path, NULL, &error);
    if (!level) {
        FAIL("%s", error.text);
    }
    gw_arena_defer(arena, gw_free, level);
    return level;
}

TEST(an_extension_names_a_format_in_any_case)
{
    assert_int_equal(gw_format_of_path("a.svg/b.JSON"), GW_FORMAT_JSON);
    assert_int_equal(gw_format_of_path("b.Svg"), GW_FORMAT_SVG);
    assert_int_equal(gw_format_of_path("b.json.png"), GW_FORMAT_PNG);
    assert_int_equal(gw_format_of_path("a.png/json"), GW_FORMAT_UNKNOWN);
    assert_int_equal(gw_format_of_path(NULL), GW_FORMAT_UNKNOWN);
}

TEST(a_saved_file_holds_the_exported_bytes)
{
    const char *source = write_sources(arena);
    const gw_level *level = load(arena, source);
    const char *const outputs[][2] = {{"a.json", "{"}, {"a.svg", "<"}, {"a.png", "\x89PNG"}};
    gw_export_options options = gw_default_export_options();
    options.picture_size = 64;
    for (int i = 0; i < GW_COUNT_OF(outputs); i++) {
        const char *path = gw_path_beside(arena, source, outputs[i][0]);
        gw_bytes *bytes = gw_export_level(level, gw_format_of_path(path), &options, NULL);
        gw_bytes saved;
        require(bytes && gw_save_level(level, path, &options, NULL));
        require(gw_read_file(arena, path, &saved) && saved.size == bytes->size);
        assert_memory_equal(saved.data, bytes->data, saved.size + 1);
        assert_true(gw_starts_with(saved.data, outputs[i][1]));
        gw_free(bytes);
    }
}

TEST(bad_arguments_and_sources_are_refused)
{
    const char *source = write_sources(arena);
    const gw_level *level = load(arena, source);
    gw_error error;
    assert_false(gw_save_level(level, gw_path_beside(arena, source, "./level.svg"), NULL, &error));
    assert_contains(error.text, "loaded from this file");
    assert_false(
        gw_save_level(level, gw_path_beside(arena, source, "materials.json"), NULL, &error));
    assert_contains(error.text, "loaded from this file");
    assert_false(gw_save_level(level, gw_path_beside(arena, source, "a.txt"), NULL, &error));
    assert_contains(error.text, "format is unknown");
    assert_false(gw_save_level(level, NULL, NULL, NULL));
    assert_null(gw_export_level(NULL, GW_FORMAT_JSON, NULL, &error));
    assert_int_equal(error.status, GW_BAD_ARGUMENT);
    gw_export_options options = gw_default_export_options();
    options.picture_size = 63;
    assert_null(gw_export_level(level, GW_FORMAT_PNG, &options, &error));
    assert_contains(error.text, "64 to 8192");
}

typedef struct inputs {
    const char *path;
    const gw_level *level;
    gw_format format;
    gw_bytes json;
} inputs;

typedef void *public_call(const inputs *given, const gw_host *host, gw_error *error);

static void *call_load(const inputs *given, const gw_host *host, gw_error *error)
{
    gw_load_options options = gw_default_load_options();
    options.host = host;
    options.triangles = true;
    return gw_load_level(given->path, &options, error);
}

static void *call_export(const inputs *given, const gw_host *host, gw_error *error)
{
    gw_export_options options = gw_default_export_options();
    options.host = host;
    options.picture_size = 64;
    options.y_up = true;
    return gw_export_level(given->level, given->format, &options, error);
}

static void *call_read(const inputs *given, const gw_host *host, gw_error *error)
{
    return gw_read_level(given->json, host, error);
}

// Under AddressSanitizer every piece of an arena is an allocation of its own, and so fails in turn.
static void fail_each_allocation(public_call *call, const inputs *given)
{
    for (long refused = 1;; refused++) {
        rationed_memory memory = {.refused_request = refused};
        gw_host host = {.allocator = rationed_allocator(&memory), .threads = 1};
        gw_error error;
        void *result = call(given, &host, &error);
        bool done = result;
        gw_free(result);
        assert_int_equal(memory.bytes_held, 0);
        if (memory.requests < refused) {
            assert_true(done && refused > 1);
            return;
        }
        if (done || error.status != GW_OUT_OF_MEMORY) {
            FAIL("refusing request %ld gave \"%s\"", refused, error.text);
        }
    }
}

TEST(each_allocation_may_fail)
{
    inputs given = {.path = write_sources(arena), .format = GW_FORMAT_JSON};
    fail_each_allocation(call_load, &given);
    given.level = load(arena, given.path);
    gw_bytes *json = call_export(&given, NULL, NULL);
    require(json);
    gw_arena_defer(arena, gw_free, json);
    given.json = *json;
    fail_each_allocation(call_read, &given);
    for (; given.format <= GW_FORMAT_PNG; given.format++) {
        fail_each_allocation(call_export, &given);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_extension_names_a_format_in_any_case),
        cmocka_unit_test(a_saved_file_holds_the_exported_bytes),
        cmocka_unit_test(bad_arguments_and_sources_are_refused),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
