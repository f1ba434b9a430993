// Which islands a carve reports, against a plain flood fill.
#include "support/volumes.h"

#include "math/random.h"
#include "volume/cases.h"

// The connected components of a whole volume, numbered in the order of their first voxels.
typedef struct component {
    int first, voxel_count;
    bool is_held;
    gw_ijk_box box;
} component;

typedef struct labels {
    int *of_voxel;
    GW_ARRAY(component) components;
} labels;

static gw_ijk voxel_of(gw_ijk size, int index)
{
    return (gw_ijk){index % size.x, index / size.x % size.y, index / size.x / size.y};
}

static component fill_from(const gw_volume *volume, int first, int label, int *of_voxel, int *queue)
{
    gw_ijk size = volume->size;
    component found = {first, 1, false, {size, {0, 0, 0}}};
    of_voxel[queue[0] = first] = label;
    for (int i = 0; i < found.voxel_count; i++) {
        gw_ijk at = voxel_of(size, queue[i]);
        gw_ijk_box box = found.box;
        found.box = (gw_ijk_box){
            {gw_min(box.min.x, at.x), gw_min(box.min.y, at.y), gw_min(box.min.z, at.z)},
            {gw_max(box.max.x, at.x + 1), gw_max(box.max.y, at.y + 1),
             gw_max(box.max.z, at.z + 1)}};
        found.is_held |=
            at.y == 0 || at.y == size.y - 1 || gw_voxel_at(volume, at).material == STEEL;
        for (int side = 0; side < 6; side++) {
            gw_ijk next = gw_step_along(at, side % 3, side < 3 ? 1 : -1);
            int index = (next.z * size.y + next.y) * size.x + next.x;
            if (gw_density_at(volume, next) >= GW_SOLID_DENSITY && of_voxel[index] == GW_NONE) {
                of_voxel[queue[found.voxel_count++] = index] = label;
            }
        }
    }
    return found;
}

static labels label_all(gw_arena *arena, const gw_volume *volume)
{
    int count = volume->size.x * volume->size.y * volume->size.z;
    labels all = {.of_voxel = gw_filled_ints(arena, count, GW_NONE)};
    int *queue = GW_ALLOC(arena, int, count);
    for (int i = 0; i < count; i++) {
        if (all.of_voxel[i] == GW_NONE &&
            gw_density_at(volume, voxel_of(volume->size, i)) >= GW_SOLID_DENSITY) {
            GW_PUSH(arena, all.components,
                    fill_from(volume, i, all.components.count, all.of_voxel, queue));
        }
    }
    return all;
}

static bool is_loose(const labels *before, const labels *after, int label)
{
    component own = after->components.items[label];
    for (int i = 0; i < after->components.count && !own.is_held; i++) {
        component other = after->components.items[i];
        bool is_larger = other.voxel_count + (i < label) > own.voxel_count;
        if (before->of_voxel[other.first] == before->of_voxel[own.first] &&
            (other.is_held || is_larger)) {
            return true;
        }
    }
    return false;
}

static void check_report(const gw_volume *volume, const gw_volume_report *report,
                         const labels *before, const labels *after)
{
    int count = 0;
    for (int label = 0; label < after->components.count; label++) {
        if (is_loose(before, after, label)) {
            require(count < report->loose_count);
            component wanted = after->components.items[label];
            gw_ijk_box box = wanted.box;
            gw_loose_island expected = {
                gw_narrow(gw_voxel_center(voxel_of(volume->size, wanted.first))),
                {gw_narrow((gw_xyz){box.min.x, box.min.y, box.min.z}),
                 gw_narrow((gw_xyz){box.max.x, box.max.y, box.max.z})},
                wanted.voxel_count};
            assert_memory_equal(report->loose[count++], &expected, sizeof expected);
        }
    }
    assert_int_equal(report->loose_count, count);
}

// Taking one removes its voxels, and no other solid one.
static void check_take(gw_arena *arena, gw_volume *volume, const gw_loose_island *loose,
                       labels *all)
{
    gw_ijk size = volume->size;
    gw_vec3 at = loose->inside;
    int label = all->of_voxel[((int)at.z * size.y + (int)at.y) * size.x + (int)at.x];
    assert_int_equal(taken(arena, volume, at)->voxel_count, loose->voxel_count);
    int wrong = 0;
    for (int i = 0; i < size.x * size.y * size.z; i++) {
        all->of_voxel[i] = all->of_voxel[i] == label ? GW_NONE : all->of_voxel[i];
        wrong += (gw_density_at(volume, voxel_of(size, i)) >= GW_SOLID_DENSITY) !=
                 (all->of_voxel[i] != GW_NONE);
    }
    assert_int_equal(wrong, 0);
}

static gw_capsule random_brush(gw_random *random, gw_vec3 size, double most_radius)
{
    gw_xyz from = {gw_random_between(random, 0, size.x), 0, 0};
    from.y = gw_random_between(random, 2, size.y - 2);
    from.z = gw_random_between(random, 0, size.z);
    gw_xyz way = {gw_random_between(random, -14, 14), 0, 0};
    way.y = gw_random_between(random, -5, 5);
    way.z = gw_random_between(random, -9, 9);
    return (gw_capsule){gw_narrow(from), gw_narrow(gw_add3(from, way)),
                        (float)gw_random_between(random, 0.6, most_radius)};
}

TEST(a_carve_reports_what_a_flood_fill_finds_loose)
{
    static const char *const sizes[] = {"70, 14, 9", "36, 35, 8", "34, 12, 35"};
    int loose_count = 0;
    for (int round = 0; round < round_count(36); round++) {
        gw_arena *scratch = gw_arena_open(arena);
        const char *ground = round % 2 ? "" : "{'type': 'heightmap', 'base': 3, 'amplitude': 3}";
        gw_volume *volume =
            volume_of(scratch, level_of_recipe(scratch, sizes[round % 3], ground), false);
        gw_vec3 size = gw_volume_size(volume);
        gw_random random = {(uint64_t)round};
        for (int i = 0; i < 30; i++) {
            int material = i == 0 && round % 5 == 0 ? STEEL : WOOD;
            gw_free(gw_fill_volume(volume, random_brush(&random, size, 1.8), material, NULL));
        }
        labels before = label_all(scratch, volume);
        for (int i = 0; i < 20; i++) {
            const gw_volume_report *report = blast(scratch, volume, random_brush(&random, size, 3));
            labels after = label_all(scratch, volume);
            check_report(volume, report, &before, &after);
            loose_count += report->loose_count;
            if (report->loose_count > 0 && i % 2 == 0) {
                check_take(scratch, volume, report->loose[0], &after);
            }
            before = after;
        }
        gw_arena_close(scratch);
    }
    assert_true(loose_count > 4 * round_count(36));
}

TEST(what_floats_by_design_stays_afloat)
{
    gw_volume *volume = volume_of(arena, level_of_recipe(arena, "64, 40, 32", PLAIN), false);
    gw_free(gw_fill_volume(volume, (gw_capsule){{8, 17, 16}, {56, 17, 16}, 2}, WOOD, NULL));
    // This bites both the beam and the ground, which were apart already.
    assert_int_equal(blast(arena, volume, SPHERE(30, 12, 16, 4.5F))->loose_count, 0);
    const gw_volume_report *report = blast(arena, volume, SPHERE(44, 17, 16, 4));
    require(report->loose_count == 1);
    assert_near(report->loose[0]->bounds.max.x, 58, 0);
}

TEST(the_smallest_part_holds_if_it_is_indestructible)
{
    gw_volume *volume = volume_of(arena, level_of_recipe(arena, "200, 40, 16", ""), false);
    gw_free(gw_fill_volume(volume, (gw_capsule){{8, 17, 8}, {190, 17, 8}, 2}, WOOD, NULL));
    gw_free(gw_fill_volume(volume, SPHERE(8, 17, 8, 1), STEEL, NULL));
    const gw_volume_report *report = blast(arena, volume, SPHERE(16, 17, 8, 4));
    require(report->loose_count == 1);
    assert_near(report->loose[0]->bounds.max.x, 192, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_carve_reports_what_a_flood_fill_finds_loose),
        cmocka_unit_test(what_floats_by_design_stays_afloat),
        cmocka_unit_test(the_smallest_part_holds_if_it_is_indestructible),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
