// Arenas, and the arrays that grow in them.
#include "support/testing.h"

#include "base/array.h"
#include "base/system/heap.h"
#include "base/text.h"
#include "support/failure.h"

#include <string.h>

TEST(allocations_are_aligned_and_apart)
{
    unsigned char *blocks[200];
    for (size_t i = 0; i < 200; i++) {
        blocks[i] = gw_alloc(arena, i * i, 1);
        require(blocks[i]);
        assert_int_equal((uintptr_t)blocks[i] % _Alignof(max_align_t), 0);
        memset(blocks[i], (int)i, i * i);
    }
    for (size_t i = 1; i < 200; i++) {
        assert_true(blocks[i][0] == i && blocks[i][i * i - 1] == i);
    }
}

TEST(arrays_that_grow_in_turn_keep_their_items)
{
    gw_int_array up = {0};
    gw_int_array down = {0};
    for (int i = 0; i < 50000; i++) {
        GW_PUSH(arena, up, i);
        GW_PUSH(arena, down, -i);
    }
    for (int i = 0; i < 50000; i++) {
        require(up.items[i] == i && down.items[i] == -i);
    }
}

static void ask_too_much(gw_arena *arena, void *context)
{
    (void)context;
    gw_alloc(arena, SIZE_MAX / 4, 8);
}

static void grow_too_far(gw_arena *arena, void *context)
{
    (void)context;
    gw_int_array array = {0};
    GW_RESERVE(arena, array, INT32_MAX);
}

TEST(sizes_that_would_overflow_fail)
{
    assert_int_equal(failure_of(ask_too_much, NULL).status, GW_OUT_OF_MEMORY);
    assert_int_equal(failure_of(grow_too_far, NULL).status, GW_OVER_LIMIT);
}

static void log_a(void *log)
{
    gw_append(log, "a");
}

static void log_b(void *log)
{
    gw_append(log, "b");
}

static void defer_and_fail(gw_arena *arena, void *log)
{
    gw_arena *inner = gw_arena_open(arena);
    gw_arena_defer(inner, log_a, log);
    gw_arena_defer(inner, log_b, log);
    gw_fail(arena, GW_BAD_INPUT, GW_NOWHERE, "no");
}

TEST(a_failure_runs_cleanups_last_first)
{
    gw_buffer log = {.arena = arena};
    failure_of(defer_and_fail, &log);
    assert_string_equal(gw_buffer_text(&log), "ba");
}

static void publish_text(gw_arena *arena, void *result)
{
    gw_alloc(gw_arena_open(arena), 100000, 1);
    const char *text = gw_copy_text(arena, "kept");
    *(const char ***)result = gw_publish(arena, &text, sizeof text);
}

TEST(a_published_result_lives_until_it_is_freed)
{
    rationed_memory memory = {0};
    const char **result = NULL;
    require(
        gw_run(&(gw_host){.allocator = rationed_allocator(&memory)}, NULL, publish_text, &result));
    assert_string_equal(*result, "kept");
    assert_in_range(memory.bytes_held, 1, 99999);
    gw_free(result);
    gw_free(NULL);
    assert_int_equal(memory.bytes_held, 0);
}

static void *counting_resize(void *held, void *block, size_t old_size, size_t new_size)
{
    *(size_t *)held += new_size - old_size;
    return gw_system_resize(NULL, block, old_size, new_size);
}

static void publish_a_number(gw_arena *arena, void *result)
{
    *(void **)result = gw_publish(arena, &(int){7}, sizeof(int));
}

TEST(a_small_result_holds_little_memory)
{
    size_t held = 0;
    void *result = NULL;
    gw_host host = {.allocator = {.resize = counting_resize, .context = &held}};
    require(gw_run(&host, NULL, publish_a_number, &result));
    assert_in_range(held, 1, 5000);
    gw_free(result);
    assert_int_equal(held, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(allocations_are_aligned_and_apart),
        cmocka_unit_test(arrays_that_grow_in_turn_keep_their_items),
        cmocka_unit_test(sizes_that_would_overflow_fail),
        cmocka_unit_test(a_failure_runs_cleanups_last_first),
        cmocka_unit_test(a_published_result_lives_until_it_is_freed),
        cmocka_unit_test(a_small_result_holds_little_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
