// The studio's falling islands, without a window: they come to rest, and float or sink.
#include "support/volumes.h"

#include "base/text.h"
#include "voxels/tumbling.h"

static const gw_level *loaded(gw_arena *arena, const char *recipe)
{
    gw_error error;
    return kept_result(
        arena, gw_load_level_from_memory(bytes_of(recipe), "recipe.json", NULL, &error), &error);
}

// Takes what is at a point, and lets it fall until it rests. Returns how many seconds that took.
static double drop(gw_arena *arena, const gw_level *level, gw_vec3 point, tumbling *body)
{
    gw_volume *volume = volume_of(arena, level, false);
    *body = start_tumbling(taken(arena, volume, point), (gw_vec3){point.x + 1, 0, point.z});
    int steps = 0;
    while (tumble(body, level, volume)) {
        require(++steps < 2000);
    }
    return steps * STEP_SECONDS;
}

#define WOOD_AT(point, shape)                                                                      \
    ", {'type': 'stamp', 'material': 'wood', 'shape': {" shape "},"                                \
    "'sampler': {'type': 'points', 'points': [[" point "]]}}"

TEST(a_tree_falls_over_and_rests)
{
    const gw_level *level = level_of_recipe(
        arena, "64, 48, 64",
        PLAIN WOOD_AT("32, 21, 32", "'type': 'cylinder', 'radius': 1.5, 'height': 16")
            WOOD_AT("32, 30, 32", "'type': 'sphere', 'radius': 5"));
    tumbling body;
    assert_true(drop(arena, level, (gw_vec3){32, 30, 32}, &body) < 7);
    assert_near(body.position[1], 15, 1);
}

TEST(a_ball_stops_on_a_long_slope)
{
    const gw_level *level =
        level_of_recipe(arena, "256, 96, 32",
                        "{'type': 'stamp', 'shape': {'type': 'cone', 'radius': 250, 'height': 60},"
                        "'sampler': {'type': 'points', 'points': [[250, 30, 16]]}}" WOOD_AT(
                            "240, 68, 16", "'type': 'sphere', 'radius': 5"));
    tumbling body;
    assert_true(drop(arena, level, (gw_vec3){240, 68, 16}, &body) < 8);
    assert_true(body.position[0] < 235 && body.position[1] > 5);
}

// The ground is at 4, and the water's surface at 24.
static double drop_raft(gw_arena *arena, const char *density, const char *water, tumbling *body)
{
    const char *recipe = gw_format_text(
        arena,
        "{\"size\": [48, 40, 48], \"materials\": [{\"name\": \"sand\"}, {\"name\": \"sea\"},"
        "  {\"name\": \"raft\", \"density\": %s}], \"procedures\": ["
        "{\"type\": \"heightmap\", \"base\": 4, \"amplitude\": 0},"
        "{\"type\": \"water\", \"material\": \"sea\", \"level\": %s},"
        "{\"type\": \"stamp\", \"material\": \"raft\","
        "  \"shape\": {\"type\": \"box\", \"size\": [10, 4, 10]},"
        "  \"sampler\": {\"type\": \"points\", \"points\": [[24, 32, 24]]}}]}",
        density, water);
    return drop(arena, loaded(arena, recipe), (gw_vec3){24, 32, 24}, body);
}

TEST(what_is_lighter_than_water_floats)
{
    tumbling body;
    assert_true(drop_raft(arena, "0.5", "24", &body) < 8);
    assert_near(body.position[1], 24, 1);
    assert_true(drop_raft(arena, "0.001", "24", &body) < 12);
    assert_near(body.position[1], 25.5, 1);
}

TEST(the_rest_sinks_more_slowly_than_it_falls)
{
    tumbling body;
    double through_air = drop_raft(arena, "1", "2", &body);
    double heavy = drop_raft(arena, "5", "24", &body);
    assert_near(body.position[1], 6, 0.5);
    double as_dense_as_water = drop_raft(arena, "1", "24", &body);
    assert_near(body.position[1], 6, 0.5);
    assert_true(through_air < heavy && heavy < as_dense_as_water);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tree_falls_over_and_rests),
        cmocka_unit_test(a_ball_stops_on_a_long_slope),
        cmocka_unit_test(what_is_lighter_than_water_floats),
        cmocka_unit_test(the_rest_sinks_more_slowly_than_it_falls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
