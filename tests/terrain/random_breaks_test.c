// Thousands of seeded carves, slices and shatters of tumbling bodies, checked against GEOS.
#include "base/text.h"
#include "math/random.h"
#include "math/trig.h"
#include "math/vector.h"
#include "support/promises.h"
#include "support/terrains.h"

#define METER 32.0
#define SPECK (METER / 16)

static const char *const drawing =
    "<rect y='280' width='400' height='20'/>"
    "<rect id='crate dynamic density=2' x='20' y='20' width='80' height='70' fill='#a73'/>"
    "<circle id='wheel dynamic' cx='180' cy='60' r='40' fill='#333'/>"
    "<g id='cart dynamic'><path d='M250 20h110v90h-110zM280 45v40h50v-40z' fill='#36a'/>"
    "<rect id='a density=5' x='240' y='30' width='40' height='30' fill='#a33'/></g>"
    "<path id='comb dynamic' d='M30 140h140v70h-20v-50h-20v50h-20v-50h-20v50h-60z' fill='#3a3'/>";

static figure solid(gw_arena *arena, const gw_body *body)
{
    return solid_of(arena, body->regions, body->region_count, GW_EMPTY);
}

static gw_transform placing_of(gw_vec2 origin, gw_pose pose)
{
    gw_transform placing = gw_rotation(gw_direction(pose.angle));
    placing.origin = gw_sub(pose.position, gw_transform_vector(placing, origin));
    return placing;
}

static void check_promises(gw_arena *arena, const gw_body *body)
{
    gw_regions regions = {body->regions, body->region_count};
    const char *fault = region_fault(arena, regions);
    fault = fault
                ? fault
                : piece_fault(arena, regions, (gw_pieces){body->pieces, body->piece_count}, METER);
    fault = fault
                ? fault
                : chain_fault(arena, regions, (gw_chains){body->chains, body->chain_count}, METER);
    for (int i = 0; !fault && i < regions.count; i++) {
        const gw_region *region = &regions.items[i];
        fault = triangle_fault(arena, region,
                               (gw_triangles){region->triangles, region->triangle_count});
    }
    if (fault) {
        FAIL("'%s': %s", body->id, fault);
    }
    require(body->piece_count > 0);
}

// The zeroth, first and second moments of mass about the world's origin. A part moves as its parent
// did at that place, so if these are kept, then so are linear and angular momentum.
typedef struct moments {
    double mass, second;
    gw_vec2 first;
} moments;

static void add_moments(moments *sum, const gw_physics_body *body, gw_vec2 about)
{
    gw_vec2 center =
        gw_add(gw_sub(body->position, about),
               gw_transform_vector(gw_rotation(gw_direction(body->angle)), body->center));
    sum->mass += body->mass;
    sum->first = gw_mul_add(sum->first, body->mass, center);
    sum->second += body->inertia + body->mass * gw_dot(center, center);
}

// GEOS's, of the regions, in kilograms.
static double mass_of(gw_arena *arena, const gw_terrain *terrain, const gw_body *body)
{
    double mass = 0;
    for (int i = 0; i < body->region_count; i++) {
        const gw_region *region = &body->regions[i];
        mass += area_of(polygon_of(arena, region->rings, region->ring_count)) *
                gw_get_terrain_material(terrain, region->material)->density / (METER * METER);
    }
    return mass;
}

// What the cut should have left and did not must be specks, or slivers that snapping took.
static double check_solid(gw_arena *arena, const gw_edit_report *report, figure wanted)
{
    figure *parts = GW_ALLOC(arena, figure, report->body_change_count);
    int count = 0;
    double total = 0;
    for (int i = 0; i < report->body_change_count; i++) {
        if (report->body_changes[i]->came) {
            check_promises(arena, report->body_changes[i]->came->body);
            parts[count] = solid(arena, report->body_changes[i]->came->body);
            total += area_of(parts[count++]);
        }
    }
    figure got = union_of(arena, parts, count);
    double slack = 1e-3 * (length_of(wanted) + 1);
    assert_near(total, area_of(got), slack);
    assert_near(area_of(less(arena, got, wanted)), 0, slack);
    figure lost = less(arena, wanted, got);
    assert_near(area_of(grown(arena, lost, -SPECK)), 0, 0);
    return area_of(lost);
}

static void check_weights(gw_arena *arena, const gw_terrain *terrain, const gw_physics *change,
                          const gw_physics_body *whole, double allowed, bool keeps_mass)
{
    moments before = {0};
    moments after = {0};
    add_moments(&before, whole, whole->position);
    for (int i = 0; i < change->body_count; i++) {
        const gw_physics_body *part = change->bodies[i];
        if (!part->gone) {
            // Pieces may stray from the regions, but do so only at slivers.
            const gw_body *body = gw_get_terrain_body(terrain, part->index)->body;
            double mass = mass_of(arena, terrain, body);
            assert_near(part->mass, mass, 5 * 0.02 * length_of(solid(arena, body)) / METER);
            assert_int_equal(part->parent, whole->index);
            allowed += fabs(part->mass - mass);
            add_moments(&after, part, whole->position);
        }
    }
    if (keeps_mass) {
        const double reach = 6; // metres, from a frame to its furthest point
        assert_near(after.mass, before.mass, allowed + 0.002);
        assert_near(gw_distance(after.first, before.first), 0, reach * (allowed + 0.002));
        assert_near(after.second, before.second, reach * reach * (allowed + 0.002));
    }
}

static gw_vec2 random_point(gw_random *random, gw_bounds bounds)
{
    double x = gw_random_between(random, bounds.min.x, bounds.max.x);
    return (gw_vec2){x, gw_random_between(random, bounds.min.y, bounds.max.y)};
}

// Returns how many bodies changed.
static int cut_at_random(gw_arena *arena, const gw_level *level, gw_terrain *terrain, int index,
                         gw_random *random)
{
    const gw_body *body = gw_get_terrain_body(terrain, index)->body;
    gw_pose pose = {random_point(random, level->bounds), gw_random_between(random, -7, 7)};
    gw_set_body_pose(terrain, index, &pose);
    gw_physics_options options = gw_default_physics_options();
    options.terrain = terrain;
    options.angle = 0.4;
    gw_physics *physics = gw_describe_physics(level, &options, NULL);
    gw_arena_defer(arena, gw_free, physics);
    gw_physics_body whole = *physics->bodies[index];
    whole.position = gw_level_to_world(physics, pose.position);
    whole.angle = options.angle - pose.angle;

    gw_transform placing = placing_of(body->origin, pose);
    gw_vec2 drawn[3];
    gw_vec2 points[3];
    for (int i = 0; i < 3; i++) {
        drawn[i] = random_point(random, gw_bounds_grow(gw_body_bounds(body), 10));
        points[i] = gw_transform_point(placing, drawn[i]);
    }
    figure wanted = solid(arena, body);
    int kind = gw_random_below(random, 4);
    gw_error error;
    gw_edit_report *made;
    if (kind == 0) {
        made = gw_shatter_body(terrain, index, points[0], 2 + gw_random_below(random, 5),
                               (uint32_t)gw_random_bits(random), &error);
    } else if (kind == 1) {
        made = gw_slice_body(terrain, index, gw_lerp(points[0], points[1], -3),
                             gw_lerp(points[0], points[1], 4), &error);
    } else {
        made = gw_carve_body(terrain, index, (gw_brush){points, 3, 0}, &error);
        wanted = less(arena, wanted, polygon_of(arena, &(gw_ring){drawn, 3}, 1));
    }
    const gw_edit_report *report = kept_report(arena, made, &error);
    if (report->body_change_count == 0) {
        assert_near(area_of(wanted), area_of(solid(arena, body)), 0.01);
        return 0;
    }
    gw_physics *change = gw_describe_edit(physics, report, NULL);
    gw_arena_defer(arena, gw_free, change);
    // Specks take their mass with them, and a circle is a little heavier than its outline.
    double allowed = 5 * check_solid(arena, report, wanted) / (METER * METER) +
                     fabs(whole.mass - mass_of(arena, terrain, body));
    check_weights(arena, terrain, change, &whole, allowed, kind < 2);
    return report->body_change_count;
}

TEST(cuts_keep_area_mass_momentum_and_the_promises)
{
    start_oracle(arena);
    const gw_level *level = level_of(arena, drawing, NULL);
    int changes = 0;
    int rounds = round_count(90);
    for (int round = 0; round < rounds; round++) {
        gw_arena *scratch = gw_arena_open(arena);
        gw_terrain *terrain = terrain_of(scratch, level, NULL);
        gw_random random = {(uint64_t)round};
        for (int cuts = 0; cuts < 24;) {
            int index = 1 + gw_random_below(&random, gw_terrain_body_count(terrain) - 1);
            if (gw_get_terrain_body(terrain, index)) {
                changes += cut_at_random(scratch, level, terrain, index, &random);
                cuts++;
            }
        }
        gw_arena_close(scratch);
    }
    assert_true(changes > 24 * rounds);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cuts_keep_area_mass_momentum_and_the_promises),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
