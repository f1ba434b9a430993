// A taken island's mass, inertia, mesh and hulls.
#include "support/volumes.h"

#include "base/text.h"
#include "math/random.h"
#include "math/vector3.h"

#define PI 3.14159265358979323846

static const gw_island *island_of_shape(gw_arena *arena, const char *shape)
{
    const char *stamp = gw_format_text(
        arena, "{'type': 'stamp', 'sampler': {'type': 'points', 'points': [[30.3, 31, 33.6]]}, %s}",
        shape);
    gw_volume *volume = volume_of(arena, level_of_recipe(arena, "64, 64, 64", stamp), false);
    return taken(arena, volume, (gw_vec3){30, 31, 33});
}

static void check_solid(const gw_island *island, double mass, gw_xyz inertia_per_mass)
{
    assert_near(gw_length3(gw_sub3(gw_widen(island->center), (gw_xyz){30.3, 31, 33.6})), 0, 0.03);
    assert_near(island->mass / mass, 1, 0.02);
    assert_near(island->inertia.x / (mass * inertia_per_mass.x), 1, 0.04);
    assert_near(island->inertia.y / (mass * inertia_per_mass.y), 1, 0.04);
    assert_near(island->inertia.z / (mass * inertia_per_mass.z), 1, 0.04);
    assert_near(gw_length3(gw_widen(island->inertia_products)) / island->inertia.x, 0, 0.002);
}

TEST(mass_and_inertia_are_those_of_known_solids)
{
    const gw_island *ball = island_of_shape(arena, "'shape': {'type': 'sphere', 'radius': 9}");
    check_solid(ball, 4 * PI / 3 * 729, (gw_xyz){32.4, 32.4, 32.4});
    assert_int_equal(ball->hull_count, 1);
    const gw_island *box = island_of_shape(arena, "'shape': {'type': 'box', 'size': [24, 12, 18]}");
    check_solid(box, 24 * 12 * 18, (gw_xyz){39, 75, 60});
    assert_int_equal(box->hull_count, 1);
    check_solid(island_of_shape(arena, "'shape': {'type': 'cylinder', 'radius': 8, 'height': 30}"),
                PI * 64 * 30, (gw_xyz){91, 32, 91});
}

static gw_xyz rotated(gw_quat turn, gw_xyz v)
{
    gw_xyz axis = {turn.x, turn.y, turn.z};
    return gw_mul_add3(v, 2, gw_cross3(axis, gw_mul_add3(gw_cross3(axis, v), turn.w, v)));
}

static gw_xyz times_inertia(const gw_island *island, gw_xyz v)
{
    gw_vec3 own = island->inertia;
    gw_vec3 mixed = island->inertia_products;
    gw_axes tensor = {
        {own.x, mixed.z, mixed.y}, {mixed.z, own.y, mixed.x}, {mixed.y, mixed.x, own.z}};
    return gw_from_axes(&tensor, v);
}

static void check_principal_axes(const gw_island *island)
{
    gw_vec3 moments = island->principal_inertia;
    const double moment[] = {moments.x, moments.y, moments.z};
    for (int i = 0; i < 3; i++) {
        gw_xyz axis = rotated(island->principal_rotation, (gw_xyz){i == 0, i == 1, i == 2});
        gw_xyz miss = gw_mul_add3(times_inertia(island, axis), -moment[i], axis);
        assert_true(moment[i] > 0);
        assert_near(gw_length3(miss), 0, 1e-5 * gw_length3(gw_widen(moments)));
    }
}

TEST(a_tilted_box_has_the_same_principal_inertia)
{
    const gw_island *box = island_of_shape(
        arena, "'shape': {'type': 'box', 'size': [24, 12, 18]}, 'tilt': 35, 'turn': 20");
    check_principal_axes(box);
    gw_vec3 moments = box->principal_inertia;
    assert_near(fminf(moments.x, fminf(moments.y, moments.z)) / box->mass, 39, 0.8);
    assert_near(fmaxf(moments.x, fmaxf(moments.y, moments.z)) / box->mass, 75, 1.5);
}

TEST(each_material_weighs_by_its_density)
{
    gw_error error;
    gw_bytes recipe = bytes_of(double_quoted(
        arena, "{'size': [64, 32, 32], 'procedures': [], 'materials': [{'name': 'cork', "
               "'density': 200}, {'name': 'rock', 'density': 2600}]}"));
    gw_volume *volume = volume_of(
        arena, kept_level(arena, gw_run_recipe(recipe, NULL, NULL, &error), &error), false);
    gw_free(gw_fill_volume(volume, (gw_capsule){{12, 16, 16}, {52, 16, 16}, 6}, 0, NULL));
    gw_free(gw_paint_volume(volume, SPHERE(1032, 16, 16, 1000), 1, NULL));
    const gw_island *island = taken(arena, volume, (gw_vec3){32, 16, 16});
    double half = PI * 36 * 20 + 2 * PI / 3 * 216;
    double arm = (PI * 36 * 20 * 10 + 2 * PI / 3 * 216 * (20 + 6 * 3.0 / 8)) / half;
    assert_near(island->mass / (half * 2800), 1, 0.02);
    assert_near(island->center.x, 32 + arm * 2400 / 2800, 0.05);
}

// How far a point lies beyond the furthest of a hull's faces.
static double height_over(const gw_hull *hull, gw_xyz point)
{
    double height = -INFINITY;
    for (int t = 0; t < hull->triangle_count; t++) {
        const uint32_t *corner = hull->indices + 3 * t;
        gw_xyz first = gw_widen(hull->points[corner[0]]);
        gw_xyz normal = gw_cross3(gw_sub3(gw_widen(hull->points[corner[1]]), first),
                                  gw_sub3(gw_widen(hull->points[corner[2]]), first));
        require(gw_length3(normal) > 1e-6);
        height = gw_most(height, gw_dot3(gw_sub3(point, first), normal) / gw_length3(normal));
    }
    return height;
}

// Returns its volume.
static double check_hull(gw_arena *arena, const gw_hull *hull)
{
    require(hull->point_count >= 4 && hull->point_count <= 48);
    assert_int_equal(hull->triangle_count, 2 * hull->point_count - 4);
    gw_volume_vertex vertices[48];
    for (int i = 0; i < hull->point_count; i++) {
        assert_near(height_over(hull, gw_widen(hull->points[i])), 0, 2e-3);
        vertices[i].position = hull->points[i];
    }
    const gw_volume_chunk *mesh = &(gw_volume_chunk){.bounds = {{-99, -99, -99}, {99, 99, 99}},
                                                     .vertices = vertices,
                                                     .vertex_count = hull->point_count,
                                                     .indices = hull->indices,
                                                     .triangle_count = hull->triangle_count};
    return closed_chunks(arena, &mesh, 1);
}

static bool is_in_a_hull(const gw_island *island, gw_xyz point)
{
    for (int i = 0; i < island->hull_count; i++) {
        if (height_over(island->hulls[i], point) < 2e-3) {
            return true;
        }
    }
    return false;
}

static gw_xyz random_point_of(const gw_volume_chunk *mesh, gw_random *random)
{
    int first = 3 * gw_random_below(random, mesh->triangle_count);
    gw_xyz point = {0, 0, 0};
    for (int i = first; i < first + 3; i++) {
        gw_vec3 corner = mesh->vertices[mesh->indices ? (int)mesh->indices[i] : i].position;
        point =
            gw_lerp3(point, gw_widen(corner), i == first ? 1 : gw_random_below(random, 3) / 2.0);
    }
    return point;
}

// A crooked chain of capsules that starts at a point, and may run off the volume's sides.
static void draw_chain(gw_volume *volume, gw_random *random, gw_vec3 from, int links)
{
    for (int i = 0; i < links; i++) {
        gw_vec3 to = {(float)gw_random_between(random, 20, 44), 0, 0};
        to.y = (float)gw_random_between(random, 4, 24);
        to.z = (float)gw_random_between(random, 0, 16);
        gw_capsule link = {from, to, (float)gw_random_between(random, 1.2, 4)};
        gw_free(gw_fill_volume(volume, link, i % 3, NULL));
        from = to;
    }
}

TEST(the_mesh_is_closed_and_the_hulls_are_convex_and_hold_it)
{
    const gw_level *level = level_of_recipe(arena, "48, 30, 16", "");
    for (int round = 0; round < round_count(30); round++) {
        gw_arena *scratch = gw_arena_open(arena);
        gw_random random = {(uint64_t)round};
        gw_volume *volume = volume_of(scratch, level, round % 2);
        gw_vec3 start = {31.5F, 12.5F, 8.5F};
        gw_free(gw_fill_volume(volume, (gw_capsule){start, start, 0.1F}, WOOD, NULL));
        draw_chain(volume, &random, start, round % 5);
        remeshed(scratch, volume);
        double enclosed = closed_volume(scratch, volume);
        const gw_island *island = taken(scratch, volume, start);
        remeshed(scratch, volume);
        assert_near(closed_volume(scratch, volume), 0, 0);
        assert_near(closed_chunks(scratch, &island->mesh, 1), enclosed, 1e-4 * enclosed + 1e-4);
        assert_int_equal(island->mesh->indices != NULL, round % 2);
        assert_near(island->mass, gw_most(enclosed, 0.125), 1e-4 * island->mass);
        check_principal_axes(island);

        require(island->hull_count >= 1 && island->hull_count <= 16);
        double in_hulls = 0;
        for (int i = 0; i < island->hull_count; i++) {
            in_hulls += check_hull(scratch, island->hulls[i]);
        }
        assert_in_range(100 * in_hulls, 100 * enclosed, 160 * enclosed + 500);
        for (int i = 0; i < 500; i++) {
            assert_true(is_in_a_hull(island, random_point_of(island->mesh, &random)));
        }
        gw_arena_close(scratch);
    }
}

TEST(the_hulls_of_a_bowl_leave_it_open)
{
    gw_volume *volume = volume_of(arena, level_of_recipe(arena, "40, 40, 40", ""), false);
    gw_free(gw_fill_volume(volume, SPHERE(20, 20, 20, 14), WOOD, NULL));
    blast(arena, volume, (gw_capsule){{20, 20, 20}, {20, 40, 20}, 11});
    const gw_island *bowl = taken(arena, volume, (gw_vec3){20, 7, 20});
    assert_false(is_in_a_hull(bowl, gw_sub3((gw_xyz){20, 16, 20}, gw_widen(bowl->center))));
    assert_true(is_in_a_hull(bowl, gw_sub3((gw_xyz){20, 7.5, 20}, gw_widen(bowl->center))));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mass_and_inertia_are_those_of_known_solids),
        cmocka_unit_test(a_tilted_box_has_the_same_principal_inertia),
        cmocka_unit_test(each_material_weighs_by_its_density),
        cmocka_unit_test(the_mesh_is_closed_and_the_hulls_are_convex_and_hold_it),
        cmocka_unit_test(the_hulls_of_a_bowl_leave_it_open),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
