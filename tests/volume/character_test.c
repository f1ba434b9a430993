// Sweeps and characters, against a search of all the triangles that a remesh gives.
#include "support/volumes.h"

#include "base/text.h"
#include "math/random.h"
#include "math/trig.h"
#include "math/vector3.h"

#define ROUGH CAVES ", {'type': 'noise', 'wavelength': 3, 'threshold': 0.7}"
#define FRAME (1.0F / 60)

typedef struct facet {
    gw_xyz a, b, c;
} facet;

typedef GW_ARRAY(facet) facets;

static facets facets_of(gw_arena *arena, gw_volume *volume)
{
    facets all = {0};
    remeshed(arena, volume);
    for (int id = 0; id < gw_volume_chunk_count(volume); id++) {
        const gw_volume_chunk *chunk = gw_get_volume_chunk(volume, id);
        for (int i = 0; i < 3 * chunk->triangle_count; i += 3) {
            const gw_volume_vertex *v = chunk->vertices + i;
            GW_PUSH(
                arena, all,
                (facet){gw_widen(v[0].position), gw_widen(v[1].position), gw_widen(v[2].position)});
        }
    }
    return all;
}

static double to_segment(gw_xyz point, gw_xyz from, gw_xyz way)
{
    gw_xyz offset = gw_sub3(point, from);
    double along = gw_clamp(gw_dot3(offset, way) / gw_most(gw_dot3(way, way), 1e-30), 0, 1);
    return gw_length3(gw_mul_add3(offset, -along, way));
}

static double to_facet(gw_xyz point, const facet *f)
{
    gw_xyz u = gw_sub3(f->b, f->a);
    gw_xyz v = gw_sub3(f->c, f->a);
    gw_xyz w = gw_sub3(point, f->a);
    gw_xyz normal = gw_cross3(u, v);
    double s = gw_dot3(gw_cross3(w, v), normal);
    double t = gw_dot3(gw_cross3(u, w), normal);
    if (s >= 0 && t >= 0 && s + t <= gw_dot3(normal, normal)) {
        return fabs(gw_dot3(w, normal)) / gw_length3(normal);
    }
    return gw_least(gw_least(to_segment(point, f->a, u), to_segment(point, f->a, v)),
                    to_segment(point, f->b, gw_sub3(f->c, f->b)));
}

// The least distance from a corner plus any share of each side. It is convex in each share, so a
// golden-section search finds it.
static double least_distance(const facet *f, gw_xyz corner, const gw_xyz *sides, int count)
{
    if (count == 0) {
        return to_facet(corner, f);
    }
    const double golden = 0.6180339887498949;
    double length = gw_length3(*sides);
    double start = 0;
    double end = 1; // the two swap, so that the better probe is always the nearer to the end
    double best = least_distance(f, gw_mul_add3(corner, golden, *sides), sides + 1, count - 1);
    while (fabs(end - start) * length > 1e-5) {
        double share = end + golden * (start - end);
        double tried = least_distance(f, gw_mul_add3(corner, share, *sides), sides + 1, count - 1);
        double probe = start + golden * (end - start);
        if (tried < best) {
            end = probe;
            best = tried;
        } else {
            start = end;
            end = share;
        }
    }
    return best;
}

// How far a capsule stays from the ground all along a way, if that is not far.
static double clearance(facets all, gw_capsule capsule, gw_xyz way)
{
    gw_xyz base = gw_widen(capsule.from);
    const gw_xyz sides[] = {gw_sub3(gw_widen(capsule.to), base), way};
    gw_xyz middle = gw_mul_add3(base, 0.5, sides[0]);
    double half = gw_length3(sides[0]) / 2;
    double least = 0.1;
    for (const facet *f = all.items; f < all.items + all.count; f++) {
        if (to_segment(f->a, middle, way) < half + capsule.radius + 2 &&
            least_distance(f, middle, &way, 1) - half - capsule.radius < least) {
            least = gw_least(least_distance(f, base, sides, 2) - capsule.radius, least);
        }
    }
    return least;
}

// By the winding number of a ray that goes up.
static bool is_enclosed(facets all, gw_vec3 point)
{
    gw_xyz from = {point.x + 1.3e-8, point.y, point.z + 0.7e-8};
    int winding = 0;
    for (const facet *f = all.items; f < all.items + all.count; f++) {
        gw_xyz a = gw_sub3(f->a, from);
        gw_xyz b = gw_sub3(f->b, from);
        gw_xyz c = gw_sub3(f->c, from);
        double u = gw_cross3(b, c).y;
        double v = gw_cross3(c, a).y;
        double w = gw_cross3(a, b).y;
        if (u * v > 0 && v * w > 0 && (u * a.y + v * b.y + w * c.y) * u > 0) {
            winding += u > 0 ? 1 : -1;
        }
    }
    return winding != 0;
}

static gw_xyz random_offset(gw_random *random, double reach)
{
    double x = gw_random_between(random, -reach, reach);
    double y = gw_random_between(random, -reach, reach);
    return (gw_xyz){x, y, gw_random_between(random, -reach, reach)};
}

static gw_capsule moved_capsule(gw_capsule capsule, gw_xyz way)
{
    return (gw_capsule){gw_narrow(gw_add3(gw_widen(capsule.from), way)),
                        gw_narrow(gw_add3(gw_widen(capsule.to), way)), capsule.radius};
}

static const gw_xyz still = {0, 0, 0};

TEST(a_sweep_stops_at_the_first_contact_that_brute_force_finds)
{
    gw_volume *volume = volume_of(arena, level_of_recipe(arena, "36, 36, 10", ROUGH), false);
    facets all = facets_of(arena, volume);
    gw_random random = {1};
    int hits = 0;
    int misses = 0;
    for (int round = 0; round < round_count(400); round++) {
        gw_xyz from = gw_add3((gw_xyz){18, 24, 5}, random_offset(&random, 16));
        from.z = gw_random_between(&random, -3, 13);
        gw_xyz axis = round % 3 == 0 ? still : random_offset(&random, 1.2);
        gw_capsule capsule = {gw_narrow(from), gw_narrow(gw_add3(from, axis)),
                              (float)gw_random_between(&random, 0.01, round % 2 ? 0.3 : 1.5)};
        gw_vec3 translation = gw_narrow(random_offset(&random, round % 5 ? 6 : 300));
        translation.y = round % 7 ? translation.y : 0;
        gw_xyz way = gw_widen(translation);
        double gap = clearance(all, capsule, still);
        bool is_inside = is_enclosed(all, capsule.from);
        gw_volume_hit hit = {.fraction = 1};
        if (fabs(gap) > 1e-4) {
            assert_int_equal(gw_overlap_capsule(volume, capsule, NULL), gap < 0 || is_inside);
        }
        bool is_hit = gw_sweep_capsule(volume, capsule, translation, &hit);
        if (is_inside || gap < 1e-4) {
            assert_true(!is_inside || (is_hit && hit.fraction == 0));
            continue;
        }
        gw_xyz free = gw_mul3(way, hit.fraction);
        assert_true(clearance(all, capsule, free) > -1e-4);
        if (is_hit) {
            gw_capsule stopped = moved_capsule(capsule, free);
            assert_near(clearance(all, stopped, still), 0, 1e-4);
            gw_xyz on_axis = gw_mul_add3(gw_widen(hit.point), capsule.radius, gw_widen(hit.normal));
            assert_near(to_segment(on_axis, gw_widen(stopped.from), axis), 0, 1e-3);
            assert_true(gw_dot3(gw_widen(hit.normal), way) < 0);
        }
        hits += is_hit;
        misses += !is_hit;
    }
    assert_true(hits > round_count(400) / 10 && misses > round_count(400) / 10);
}

TEST(nothing_tunnels_out_of_a_thin_shell)
{
    gw_volume *volume = volume_of(arena, level_of_recipe(arena, "64, 64, 64", ""), false);
    gw_vec3 center = {32.5F, 31.5F, 32};
    gw_free(gw_fill_volume(volume, (gw_capsule){center, center, 12.8F}, WOOD, NULL));
    blast(arena, volume, (gw_capsule){center, center, 11});
    gw_random random = {2};
    for (int i = 0; i < round_count(3000); i++) {
        // Whole steps aim through edges and corners.
        double scale = i % 2 ? 20 : 1e7;
        gw_xyz way = {gw_random_below(&random, 9) - 4, gw_random_below(&random, 9) - 4,
                      i % 4 < 2 ? gw_random_between(&random, 1, 4) : -2};
        gw_vec3 to = gw_narrow(gw_mul_add3(gw_widen(center), scale, way));
        gw_volume_hit hit;
        require(gw_sweep_sphere(volume, center, to, (float)(i % 3) * 0.25F, &hit));
        assert_near(gw_length3(gw_sub3(gw_widen(hit.point), gw_widen(center))), 11, 0.15);
        assert_int_equal(hit.material, WOOD);
    }
}

TEST(a_shape_that_touches_may_leave_and_bad_numbers_touch_nothing)
{
    const gw_volume *volume = level_of_recipe(arena, "64, 32, 64", PLAIN)->volume;
    gw_vec3 sunk = {20, 10.3F, 20};
    gw_volume_hit hit;
    assert_false(gw_sweep_sphere(volume, sunk, (gw_vec3){20, 15, 20}, 0.5F, NULL));
    require(gw_sweep_sphere(volume, sunk, (gw_vec3){20, 5, 20}, 0.5F, &hit));
    assert_near(hit.fraction, 0, 0);
    assert_near(hit.depth, 0.2, 0.01);
    require(gw_sweep_sphere(volume, (gw_vec3){20, 14, 20}, (gw_vec3){20, 6, 20}, 2, &hit));
    assert_false(gw_sweep_sphere(volume, (gw_vec3){20, 14 - 8 * hit.fraction + 1e-4F, 20},
                                 (gw_vec3){50, 14 - 8 * hit.fraction + 1e-4F, 33}, 2, NULL));
    assert_false(gw_sweep_sphere(volume, sunk, (gw_vec3){20, NAN, 20}, 0.5F, NULL));
    assert_false(gw_sweep_sphere(volume, sunk, sunk, -1, NULL));
    assert_false(gw_overlap_capsule(volume, SPHERE(20, 5, 20, INFINITY), NULL));
    gw_character character = {.position = sunk, .velocity = {NAN, 0, 0}};
    assert_false(gw_move_character(volume, &character, FRAME, NULL));
    character.velocity.x = 1;
    gw_character_options options = gw_default_character_options();
    options.radius = 0;
    assert_false(gw_move_character(volume, &character, FRAME, &options));
    assert_memory_equal(&character.position, &sunk, sizeof sunk);
}

// As a game would, with gravity.
static void walk_for(const gw_volume *volume, gw_character *character, float speed, int frames,
                     const gw_character_options *options)
{
    for (int i = 0; i < frames; i++) {
        character->velocity = (gw_vec3){speed, character->velocity.y - 20 * FRAME, 0};
        require(gw_move_character(volume, character, FRAME, options));
    }
}

// The plain, and from x = 16 on a box whose top lies so much higher.
static const gw_volume *ledge(gw_arena *arena, double height)
{
    const char *procedures = gw_format_text(
        arena,
        PLAIN ", {'type': 'stamp', 'material': 'wood', 'shape': {'type': 'box', 'size': [16, 8, "
              "40]}, 'sampler': {'type': 'points', 'points': [[24, %de-2, 8]]}}",
        (int)(100 * (6 + height)));
    return level_of_recipe(arena, "32, 24, 16", procedures)->volume;
}

TEST(a_character_lands_and_then_keeps_its_pace_on_level_ground)
{
    const gw_volume *volume = level_of_recipe(arena, "64, 32, 64", PLAIN)->volume;
    gw_character character = {.position = {8.2F, 30, 8.3F}};
    walk_for(volume, &character, 0, 120, NULL);
    assert_true(character.on_ground && character.ground_material == STONE);
    assert_near(character.position.y, 10, 0.03);
    walk_for(volume, &character, 6, 300, NULL);
    assert_near(character.position.x, 38.2, 0.01);
    assert_near(character.position.z, 8.3, 1e-4);
    assert_true(character.on_ground && !character.on_wall);
    character.velocity.y = 6;
    walk_for(volume, &character, 0, 18, NULL);
    assert_false(character.on_ground);
    assert_near(character.position.y, 10.86, 0.03);
}

TEST(it_takes_steps_up_to_its_step_height)
{
    for (int tenths = 3; tenths <= 24; tenths += 3) {
        const gw_volume *volume = ledge(arena, tenths / 10.0);
        for (int speed = 1; speed <= 16; speed *= 4) {
            gw_character_options options = gw_default_character_options();
            options.step_height = (float)tenths / 10 + 0.05F;
            options.max_slope = 0.3F;
            gw_character tall = {.position = {13, 10.1F, 8.3F}};
            gw_character small = tall;
            walk_for(volume, &tall, (float)speed, 480 / speed, &options);
            assert_near(tall.position.y, 10 + tenths / 10.0, 0.05);
            assert_int_equal(tall.ground_material, WOOD);
            options.step_height = (float)tenths / 20;
            walk_for(volume, &small, (float)speed, 480 / speed, &options);
            assert_true(tenths < 9 || (small.position.x < 16.5F && small.on_wall));
        }
    }
}

// A plane that rises along x, through (24, 24).
static const gw_volume *ramp(gw_arena *arena, int degrees)
{
    gw_volume *volume = volume_of(arena, level_of_recipe(arena, "48, 48, 12", ""), false);
    gw_vec2 turn = gw_direction_degrees(degrees);
    gw_vec3 center = {(float)(24 + 9000 * turn.y), (float)(24 - 9000 * turn.x), 6};
    gw_free(gw_fill_volume(volume, (gw_capsule){center, center, 9000}, STONE, NULL));
    return volume;
}

TEST(it_climbs_and_stands_on_slopes_up_to_its_limit_and_slides_down_others)
{
    for (int degrees = 10; degrees <= 80; degrees += degrees == 46 ? 8 : 9) {
        const gw_volume *volume = ramp(arena, degrees);
        gw_character character = {.position = {24, 26, 6.2F}};
        walk_for(volume, &character, 0, 40, NULL);
        gw_vec3 landed = character.position;
        if (degrees > 50) {
            walk_for(volume, &character, 4, 30, NULL);
            assert_true(character.position.y < landed.y && !character.on_ground);
            continue;
        }
        walk_for(volume, &character, 0, 200, NULL);
        assert_near(gw_length3(gw_sub3(gw_widen(character.position), gw_widen(landed))), 0, 0.005);
        for (int frame = 0; frame < 240; frame++) {
            walk_for(volume, &character, frame < 120 ? 4 : -8, 1, NULL);
            assert_true(character.on_ground);
        }
        assert_near(character.position.x, landed.x - 8, 0.02);
    }
}

static gw_capsule capsule_of(gw_character character, gw_character_options options)
{
    gw_capsule capsule = {character.position, character.position, options.radius};
    capsule.from.y += options.radius;
    capsule.to.y += fmaxf(options.height - options.radius, options.radius);
    return capsule;
}

TEST(a_character_never_ends_inside_the_ground)
{
    const gw_level *level = level_of_recipe(arena, "20, 34, 20", ROUGH);
    gw_random random = {3};
    int standing = 0;
    int dug_out = 0;
    for (int round = 0; round < round_count(16); round++) {
        gw_arena *scratch = gw_arena_open(arena);
        gw_volume *volume = volume_of(scratch, level, false);
        facets all = facets_of(scratch, volume);
        gw_character_options options = gw_default_character_options();
        options.radius = (float)gw_random_between(&random, 0.05, 0.9);
        options.height = (float)gw_random_between(&random, 0, 3);
        options.step_height = (float)gw_random_between(&random, 0, 1.2);
        gw_character character = {0};
        gw_xyz pace = still;
        for (int frame = 0; frame < 150; frame++) {
            if (frame % 50 == 0) {
                character.position =
                    gw_narrow(gw_add3((gw_xyz){10, 20, 10}, random_offset(&random, 7)));
            }
            bool is_edited = frame % 50 == 35;
            if (is_edited) {
                gw_vec3 at =
                    gw_narrow(gw_add3(gw_widen(character.position), random_offset(&random, 2)));
                gw_free(gw_fill_volume(volume, (gw_capsule){at, at, 2}, WOOD, NULL));
                all = facets_of(scratch, volume);
            }
            pace = frame % 10 ? pace : random_offset(&random, frame % 40 == 30 ? 40 : 5);
            float rise = character.on_ground && frame % 13 == 0 ? 7 : character.velocity.y - 1;
            character.velocity = (gw_vec3){(float)pace.x, rise, (float)pace.z};
            require(gw_move_character(volume, &character, frame % 7 ? 0.03F : 0.2F, &options));
            gw_capsule capsule = capsule_of(character, options);
            assert_true(clearance(all, capsule, still) > -1e-4);
            assert_false(is_enclosed(all, capsule.from));
            assert_true(!character.was_buried || is_edited || frame % 50 == 0);
            standing += character.on_ground;
            dug_out += character.was_buried;
        }
        gw_arena_close(scratch);
    }
    assert_true(standing > 20 * round_count(16) && dug_out > round_count(16) / 2);
}

TEST(a_character_that_is_dropped_comes_to_rest_where_it_can_jump)
{
    const gw_volume *volume =
        level_of_recipe(arena, "40, 32, 40",
                        "{'type': 'heightmap', 'base': 20, 'amplitude': 6, 'wavelength': 5},"
                        "{'type': 'noise', 'wavelength': 4},"
                        "{'type': 'heightmap', 'base': 2, 'amplitude': 0}")
            ->volume;
    gw_random random = {4};
    for (int round = 0; round < round_count(200); round++) {
        gw_character character = {
            .position = gw_narrow(gw_add3((gw_xyz){20, 20, 20}, random_offset(&random, 10)))};
        for (int frame = 0; frame < 900 && !character.on_ground; frame++) {
            walk_for(volume, &character, 0, 1, NULL);
        }
        assert_true(character.on_ground);
        walk_for(volume, &character, 0, 30, NULL);
        gw_xyz rest = gw_widen(character.position);
        walk_for(volume, &character, 0, 30, NULL);
        assert_true(character.on_ground);
        assert_near(gw_length3(gw_sub3(gw_widen(character.position), rest)), 0, 0.02);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sweep_stops_at_the_first_contact_that_brute_force_finds),
        cmocka_unit_test(nothing_tunnels_out_of_a_thin_shell),
        cmocka_unit_test(a_shape_that_touches_may_leave_and_bad_numbers_touch_nothing),
        cmocka_unit_test(a_character_lands_and_then_keeps_its_pace_on_level_ground),
        cmocka_unit_test(it_takes_steps_up_to_its_step_height),
        cmocka_unit_test(it_climbs_and_stands_on_slopes_up_to_its_limit_and_slides_down_others),
        cmocka_unit_test(a_character_never_ends_inside_the_ground),
        cmocka_unit_test(a_character_that_is_dropped_comes_to_rest_where_it_can_jump),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
