// Thousands of seeded edits, beside the same edits in GEOS.
#include "support/promises.h"
#include "support/terrains.h"

#include "math/random.h"
#include "terrain/edit/brush.h"

enum {
    EDITS_BETWEEN_CHECKS = 2500,
};

// A quarter of all places lie on the sides of chunks, or within a hair of them.
static double random_place(gw_random *random, double most)
{
    double place = gw_random_between(random, 0, most);
    int kind = gw_random_below(random, 8);
    double side = 64 * floor(place / 64 + 0.5);
    return kind == 0 ? side : kind == 1 ? side + gw_random_between(random, -0.3, 0.3) : place;
}

static gw_brush random_brush(gw_random *random, gw_vec2 points[3])
{
    int count = 1 + gw_random_below(random, 3);
    for (int i = 0; i < count; i++) {
        do {
            points[i].x = random_place(random, 400);
            points[i].y = random_place(random, 300);
        } while (gw_distance(points[i], points[0]) > 70);
    }
    return (gw_brush){points, count, count == 3 ? 0 : gw_random_between(random, 0.5, 24)};
}

static const gw_chain *find_successor(const gw_terrain *terrain, const gw_chain *chain)
{
    for (int id = 0; id < gw_terrain_chunk_count(terrain); id++) {
        const gw_terrain_chunk *chunk = gw_get_terrain_chunk(terrain, id);
        for (int c = 0; chunk && c < chunk->chain_count; c++) {
            const gw_chain *next = &chunk->chains[c];
            if (next->has_before &&
                gw_same_vec2(next->points[0], chain->points[chain->count - 1]) &&
                gw_same_vec2(next->points[1], chain->after) &&
                gw_same_vec2(next->before, chain->points[chain->count - 2])) {
                return next;
            }
        }
    }
    return NULL;
}

// Returns the area that the chains enclose.
static double check_chains(const gw_terrain *terrain)
{
    double area = 0;
    for (int id = 0; id < gw_terrain_chunk_count(terrain); id++) {
        const gw_terrain_chunk *chunk = gw_get_terrain_chunk(terrain, id);
        for (int c = 0; chunk && c < chunk->chain_count; c++) {
            const gw_chain *chain = &chunk->chains[c];
            require(chain->loop ? chain->count >= 4 : find_successor(terrain, chain) != NULL);
            for (int i = 0; i < chain->count - !chain->loop; i++) {
                gw_vec2 to = chain->points[gw_after(i, chain->count)];
                require(gw_distance(chain->points[i], to) > 0.005 * 32);
                area += gw_cross(chain->points[i], to) / 2;
            }
        }
    }
    return area;
}

static void check_promises(gw_arena *arena, const gw_level *level, const gw_terrain *terrain)
{
    const gw_level *now = damaged(arena, level, terrain);
    const char *fault = level_fault(arena, now);
    gw_piece_array pieces = {0};
    for (int id = 0; id < gw_terrain_chunk_count(terrain); id++) {
        const gw_terrain_chunk *chunk = gw_get_terrain_chunk(terrain, id);
        for (int i = 0; chunk && i < chunk->piece_count; i++) {
            GW_PUSH(arena, pieces, chunk->pieces[i]);
        }
    }
    gw_regions regions = {now->bodies[0]->regions, now->bodies[0]->region_count};
    fault =
        fault ? fault : piece_fault(arena, regions, (gw_pieces){pieces.items, pieces.count}, 32);
    if (fault) {
        FAIL("%s", fault);
    }
    assert_near(check_chains(terrain), terrain_area(now), 10);
}

// Some edits in a row remove one figure, and then add another.
typedef struct effect {
    figure removed, added;
} effect;

// Of the brush as the terrain flattens it.
static effect effect_of(gw_arena *arena, const gw_terrain *terrain, gw_brush brush, bool fills)
{
    gw_ring ring = gw_brush_outline(arena, terrain, brush, gw_bounds_grow(terrain->bounds, 99));
    figure none = union_of(arena, NULL, 0);
    figure shape = shoelace(ring.points, ring.count) != 0 ? polygon_of(arena, &ring, 1) : none;
    return fills ? (effect){none, shape} : (effect){shape, none};
}

// By halves, which takes GEOS a tenth of the time that one edit after another would.
static effect combined(gw_arena *arena, const effect *effects, int count)
{
    if (count == 1) {
        return effects[0];
    }
    effect a = combined(arena, effects, count / 2);
    effect b = combined(arena, effects + count / 2, count - count / 2);
    return (effect){own(arena, GEOSUnion(a.removed, b.removed)),
                    own(arena, GEOSUnion(own(arena, GEOSDifference(a.added, b.removed)), b.added))};
}

TEST(random_edits_keep_the_promises_and_match_geos)
{
    start_oracle(arena);
    const gw_level *level = level_of(arena, "<path d='M0 128H200Q300 0 400 210V300H0z'/>", NULL);
    gw_terrain_options options = gw_default_terrain_options();
    options.speck_size = 0;
    gw_terrain *terrain = terrain_of(arena, level, &options);
    int ice = gw_use_terrain_material(terrain, "ice", NULL);
    const gw_material_map *map = gw_get_material_map(terrain, NULL);
    effect *effects = GW_ALLOC(arena, effect, EDITS_BETWEEN_CHECKS + 1);
    effects[0].removed = effects[0].added = solid_of(arena, level->bodies[0]->regions, 1, GW_EMPTY);
    gw_random random = {4};
    int edits = round_count(4) * EDITS_BETWEEN_CHECKS;
    for (int i = 1; i <= edits; i++) {
        gw_vec2 points[3];
        gw_brush brush = random_brush(&random, points);
        int choice = gw_random_below(&random, 4);
        gw_error error;
        gw_edit_report *report = choice < 2 ? gw_fill(terrain, brush, choice * ice, &error)
                                            : gw_carve(terrain, brush, &error);
        require(report);
        gw_free(report);
        effects[1 + (i - 1) % EDITS_BETWEEN_CHECKS] = effect_of(arena, terrain, brush, choice < 2);
        if (i % 20 == 0) {
            check_chains(terrain);
        }
        if (i % EDITS_BETWEEN_CHECKS == 0) {
            check_promises(arena, level, terrain);
            const gw_body *body = damaged(arena, level, terrain)->bodies[0];
            figure ours = solid_of(arena, body->regions, body->region_count, GW_EMPTY);
            effects[0] = combined(arena, effects, EDITS_BETWEEN_CHECKS + 1);
            assert_near(disagreement(arena, ours, effects[0].added), 0, 0.5);
        }
    }
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x++) {
            require(map->bytes[y * map->width + x] ==
                    gw_material_at(terrain, (gw_vec2){x + 0.5, y + 0.5}) + 1);
        }
    }
}

// Each part that is reported must be all of a polygon of GEOS's, and each new polygon reported.
TEST(random_craters_report_what_they_cut_loose)
{
    start_oracle(arena);
    const gw_level *level = level_of(arena, "<rect x='1' y='1' width='398' height='298'/>", NULL);
    gw_terrain *terrain = terrain_of(arena, level, NULL);
    gw_random random = {5};
    int taken = 0;
    for (int i = 0; i < 250; i++) {
        gw_vec2 points[3];
        const gw_edit_report *report = carve(arena, terrain, random_brush(&random, points));
        for (int k = 0; k < report->loose_count; k++, taken++) {
            gw_error error;
            gw_edit_report *took = gw_take_ground(terrain, report->loose[k]->inside, &error);
            const gw_body *body = kept_report(arena, took, &error)->body;
            require(body);
            assert_near(body_area(level, body, NULL), report->loose[k]->area, 0.01);
        }
        assert_true(damaged(arena, level, terrain)->bodies[0]->region_count <= 1);
    }
    assert_true(taken > 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_edits_keep_the_promises_and_match_geos),
        cmocka_unit_test(random_craters_report_what_they_cut_loose),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
