#include "support/testing.h"

#include "base/array.h"
#include "base/table.h"
#include "base/text.h"

TEST(keeps_every_key_as_it_grows)
{
    gw_table table = {0};
    assert_int_equal(gw_table_get(&table, ""), GW_NONE);
    for (int i = 0; i < 5000; i++) {
        int *slot = gw_table_slot(arena, &table, gw_format_text(arena, "key%d", i));
        require(*slot == GW_NONE);
        *slot = i;
    }
    for (int i = 0; i < 6000; i++) {
        require(gw_table_get(&table, gw_format_text(arena, "key%d", i)) ==
                (i < 5000 ? i : GW_NONE));
    }
    assert_int_equal(*gw_table_slot(arena, &table, "key42"), 42);
    assert_int_equal(table.count, 5000);
}

TEST(the_hash_is_fnv_1a_and_keeps_texts_apart)
{
    assert_true(gw_hash_bytes(GW_HASH_START, "a", 1) == UINT64_C(0xAF63DC4C8601EC8C));
    assert_true(gw_hash_text(gw_hash_text(GW_HASH_START, "ab"), "c") !=
                gw_hash_text(gw_hash_text(GW_HASH_START, "a"), "bc"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keeps_every_key_as_it_grows),
        cmocka_unit_test(the_hash_is_fnv_1a_and_keeps_texts_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
