// A brush that is dragged in tiny steps leaves few vertices, and stays within the tolerance.
#include "support/promises.h"
#include "support/terrains.h"

#include "math/trig.h"
#include "terrain/edit/brush.h"

#define GROUND "<rect x='9' y='9' width='300' height='280'/>"
#define LENGTH 60.0
#define TOLERANCE 0.2

typedef struct drag {
    double radius;
    double heading, curvature; // radians, and radians a pixel
    bool fills;
} drag;

static gw_vec2 center_at(drag d, double distance)
{
    double turn = d.curvature * distance / 2;
    double chord = turn != 0 ? distance * gw_direction(turn).y / turn : distance;
    return gw_mul_add((gw_vec2){150.3, 140.7}, chord, gw_direction(d.heading + turn));
}

// The ring that the brush leaves: a hole in the ground, or an island of its own.
static gw_ring track_of(gw_arena *arena, drag d, double step)
{
    const char *ground = d.fills ? "<rect width='9' height='9'/>" : GROUND;
    const gw_level *level = level_of(arena, ground, NULL);
    gw_terrain *terrain = terrain_of(arena, level, NULL);
    for (int i = 0; i * step <= LENGTH; i++) {
        gw_vec2 center = center_at(d, i * step);
        gw_brush brush = {&center, 1, d.radius};
        gw_edit_report *report =
            d.fills ? gw_fill(terrain, brush, 0, NULL) : gw_carve(terrain, brush, NULL);
        require(report);
        gw_free(report);
    }
    const gw_level *now = damaged(arena, level, terrain);
    assert_null(level_fault(arena, now));
    const gw_body *body = now->bodies[0];
    require(body->region_count == 1 + d.fills && body->regions[0].ring_count == 2 - d.fills);
    return d.fills ? body->regions[1].rings[0] : body->regions[0].rings[1];
}

static double distance_to_track(drag d, gw_vec2 point)
{
    double least = INFINITY;
    for (int i = 0; i <= 10 * LENGTH; i++) {
        least = gw_least(least, gw_distance(point, center_at(d, i / 10.0)));
    }
    return least;
}

TEST(tiny_steps_leave_at_most_twice_the_vertices_of_large_ones)
{
    start_oracle(arena);
    const drag drags[] = {
        {24, 0, 0, false},    {24, 0.3, 0, false}, {24, 0.1, 0, false},
        {24, 2, 0.02, false}, {10, 0.7, 0, false}, {10, 4, -0.03, true},
        {4, 0.26, 0, false},  {4, 1, 0.01, false}, {60, 0.4, 0, false},
    };
    for (int i = 0; i < GW_COUNT_OF(drags); i++) {
        drag d = drags[i];
        gw_ring fine = track_of(arena, d, 0.1);
        gw_ring coarse = track_of(arena, d, 2);
        assert_in_range(fine.count, 4, 2 * coarse.count);
        for (int k = 0; k < fine.count; k++) {
            gw_vec2 middle = gw_lerp(fine.points[k], fine.points[gw_after(k, fine.count)], 0.5);
            assert_near(distance_to_track(d, fine.points[k]), d.radius, TOLERANCE);
            assert_near(distance_to_track(d, middle), d.radius, TOLERANCE);
        }
    }
}

// The union of the plain outlines is what a log of these edits has always given.
TEST(a_dragged_brush_stays_within_the_tolerance_of_its_plain_outlines)
{
    start_oracle(arena);
    drag d = {12, 0.5, 0.02, false};
    const gw_terrain *terrain = terrain_of(arena, level_of(arena, GROUND, NULL), NULL);
    int count = (int)(10 * LENGTH) + 1;
    figure *outlines = GW_ALLOC(arena, figure, count);
    for (int i = 0; i < count; i++) {
        gw_vec2 center = center_at(d, i * 0.1);
        gw_ring ring =
            gw_brush_outline(arena, terrain, (gw_brush){&center, 1, d.radius}, terrain->bounds);
        outlines[i] = polygon_of(arena, &ring, 1);
    }
    figure plain = union_of(arena, outlines, count);
    gw_ring track = track_of(arena, d, 0.1);
    figure ours = polygon_of(arena, &track, 1);
    assert_true(GEOSCovers(own(arena, GEOSBuffer(ours, 0.001, 2)), plain));
    assert_true(GEOSCovers(own(arena, GEOSBuffer(plain, TOLERANCE, 8)), ours));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiny_steps_leave_at_most_twice_the_vertices_of_large_ones),
        cmocka_unit_test(a_dragged_brush_stays_within_the_tolerance_of_its_plain_outlines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
