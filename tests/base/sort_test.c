#include "support/testing.h"

#include "base/array.h"
#include "base/sort.h"
#include "math/random.h"

#include <math.h>

static bool has_lower_key(const void *keys, int a, int b)
{
    return ((const uint64_t *)keys)[a] < ((const uint64_t *)keys)[b];
}

static void check_both_sorts(gw_arena *arena, const uint64_t *keys, int count)
{
    gw_keyed *items = GW_ALLOC(arena, gw_keyed, count);
    int *indices = GW_ALLOC(arena, int, count);
    for (int i = 0; i < count; i++) {
        items[i] = (gw_keyed){keys[i], i};
        indices[i] = i;
    }
    gw_sort_keyed(arena, items, count);
    gw_sort_indices(arena, indices, count, has_lower_key, keys);
    for (int i = 0; i < count; i++) {
        require(items[i].index == indices[i] && items[i].key == keys[indices[i]]);
        require(i == 0 || items[i - 1].key < items[i].key ||
                (items[i - 1].key == items[i].key && indices[i - 1] < indices[i]));
    }
}

TEST(both_sorts_are_stable_on_any_spread_of_keys)
{
    gw_random random = {3};
    for (int count = 0; count < 30000; count = 2 * count + 1) {
        uint64_t *keys = GW_ALLOC(arena, uint64_t, count);
        for (int bits = 0; bits < 64; bits += 9) {
            for (int i = 0; i < count; i++) {
                double spread = i % 3 ? ldexp(1, bits) : 4;
                keys[i] = (uint64_t)gw_random_between(&random, 0, spread);
            }
            check_both_sorts(arena, keys, count);
        }
    }
}

TEST(keys_of_doubles_keep_their_order)
{
    const double rising[] = {-INFINITY, -1e300, -1, -1e-310, 0, 1e-310, 0.5, 1, INFINITY};
    for (int i = 1; i < GW_COUNT_OF(rising); i++) {
        assert_true(gw_key_of_double(rising[i - 1]) < gw_key_of_double(rising[i]));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_sorts_are_stable_on_any_spread_of_keys),
        cmocka_unit_test(keys_of_doubles_keep_their_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
