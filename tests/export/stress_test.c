// Exports and meshes whose cost must follow the size of their result.
#include "support/failure.h"
#include "support/levels.h"

#include "base/text.h"

#include <groundwork/groundwork.h>

TEST(a_godot_scene_of_many_bodies_and_materials_takes_little_memory)
{
    gw_buffer crates = {.arena = arena};
    for (int i = 0; i < 2000; i++) {
        gw_append_format(&crates,
                         "<rect data-name='dynamic density=%d' x='%d' width='8' height='8'/>",
                         i + 1, 9 * i);
    }
    gw_limits limits = gw_default_limits();
    limits.megabytes = 16; // half of a number for each body and material
    gw_export_options options = gw_default_export_options();
    options.host = &(gw_host){.limits = &limits};
    gw_bytes *scene =
        gw_export_level(level_of(arena, crates.data, NULL), GW_FORMAT_TSCN, &options, NULL);
    require(scene);
    gw_arena_defer(arena, gw_free, scene);
    assert_contains(scene->data, "mass = 125\n");
}

TEST(a_hopeless_budget_is_refused_with_less_work_than_one_mesh)
{
    const gw_level *level =
        level_of(arena, "<circle r='9000'/><rect x='-99' width='9' height='9'/>", NULL);
    long requests[2];
    for (int most = 0; most < 2; most++) {
        rationed_memory memory = {0};
        gw_mesh_options options = gw_default_mesh_options();
        options.host = &(gw_host){.allocator = rationed_allocator(&memory), .threads = 1};
        options.depth = options.bevel = 8;
        options.max_triangles = most;
        gw_mesh *mesh = gw_make_mesh(level, &options, NULL);
        assert_int_equal(mesh == NULL, most == 1);
        gw_free(mesh);
        requests[most] = memory.requests;
    }
    assert_true(requests[1] < requests[0]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_godot_scene_of_many_bodies_and_materials_takes_little_memory),
        cmocka_unit_test(a_hopeless_budget_is_refused_with_less_work_than_one_mesh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
