// The tree of boxes, against trying every box.
#include "support/testing.h"

#include "base/array.h"
#include "geometry/bvh.h"
#include "math/random.h"

static gw_bounds random_box(gw_random *random)
{
    gw_vec2 corner;
    corner.x = gw_random_below(random, 100);
    corner.y = gw_random_below(random, 100);
    return gw_bounds_grow((gw_bounds){corner, corner}, gw_random_below(random, 15));
}

TEST(a_search_finds_each_overlapping_box_once)
{
    gw_random random = {1};
    for (int count = 0; count < 70; count++) {
        gw_bounds *boxes = GW_ALLOC(arena, gw_bounds, count);
        for (int i = 0; i < count; i++) {
            boxes[i] = i % 9 == 8 ? GW_NO_BOUNDS : random_box(&random);
        }
        gw_bvh tree = gw_make_bvh(arena, boxes, count);
        gw_bvh_search search = {.tree = &tree,
                                .within = count == 1 ? boxes[0] : random_box(&random)};
        int *found = gw_filled_ints(arena, count, 0);
        for (int i = gw_next_box(&search); i != GW_NONE; i = gw_next_box(&search)) {
            found[i]++;
        }
        for (int i = 0; i < count; i++) {
            assert_int_equal(found[i], gw_bounds_overlap(boxes[i], search.within));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_search_finds_each_overlapping_box_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
