// Rays through the grid agree with rays that are tested against every edge.
#include "support/levels.h"

#include "math/random.h"
#include "math/trig.h"
#include "mesh/rock.h"

// Stars and boxes that may overlap. The boxes lie on whole metres.
static gw_rock_edges random_outlines(gw_arena *arena, gw_random *random, int count)
{
    gw_rock_edges edges = {0};
    for (int i = 0; i < count; i++) {
        gw_vec2 centre = {floor(gw_random_between(random, -30, 30)), 0};
        centre.y = floor(gw_random_between(random, -12, 12));
        gw_vec2 corners[9] = {{0, 0}, {0, 2}, {7, 2}, {7, 0}};
        int corner_count = i % 2 ? 4 : 9;
        for (int k = 0; corner_count == 9 && k < 9; k++) {
            corners[k] = gw_mul(gw_direction_degrees(-40 * k), gw_random_between(random, 0.5, 6));
        }
        for (int k = 0; k < corner_count; k++) {
            gw_vec2 next = corners[gw_after(k, corner_count)];
            GW_PUSH(arena, edges, (gw_rock_edge){gw_add(centre, corners[k]), gw_add(centre, next)});
        }
    }
    return edges;
}

// Follows the whole line, from where it is outside of everything.
static double true_share(gw_rock_edges edges, gw_vec2 from, gw_vec2 way)
{
    double share = 0;
    for (int i = 0; i < edges.count; i++) {
        gw_vec2 a = gw_sub(edges.items[i].from, from);
        gw_vec2 b = gw_sub(edges.items[i].to, from);
        int change = (gw_cross(way, b) > 0) - (gw_cross(way, a) > 0);
        if (change != 0) {
            share += change * gw_clamp(1 - gw_cross(a, b) / gw_cross(way, gw_sub(b, a)), 0, 1);
        }
    }
    return gw_clamp(share, 0, 1);
}

TEST(rays_and_fans_measure_the_rock_on_their_way)
{
    gw_random random = {5};
    gw_fan fan = gw_make_fan(3);
    int partly_in_rock = 0;
    for (int count = 0; count < 40; count++) {
        gw_rock_edges edges = random_outlines(arena, &random, count);
        gw_rock rock = gw_make_rock(arena, edges);
        for (int i = 0; i < 240; i++) {
            gw_vec2 at = {gw_random_between(&random, -50, 50), 0};
            at.y = gw_random_between(&random, -25, 25);
            gw_ray_origin from = gw_locate_in_rock(&rock, at);
            gw_vec2 way = gw_mul(gw_direction_degrees(i * 15), gw_random_between(&random, 1, 99));
            double share = true_share(edges, at, way);
            assert_near(gw_rock_along(&rock, from, way, 1), share, 1e-9);
            assert_near(gw_rock_along(&rock, from, way, 0.05), gw_least(share, 0.05), 1e-9);
            partly_in_rock += share > 0 && share < 1;

            float shares[GW_FAN_RAYS];
            gw_rock_around(&rock, from, &fan, shares);
            int k = i % GW_FAN_RAYS;
            way = gw_mul(gw_direction_degrees((k + 0.5) * 360 / GW_FAN_RAYS), fan.reach);
            assert_near(shares[k], true_share(edges, at, way), 1e-3);
        }
    }
    assert_true(partly_in_rock > 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_and_fans_measure_the_rock_on_their_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
