// The source's art under edits.
#include "support/draw_lists.h"
#include "support/failure.h"
#include "support/terrains.h"

#include "base/array.h"
#include "math/random.h"

#define SKY "<rect id='sky ignore' width='400' height='300' fill='#00f'/>"
#define RAMP                                                                                       \
    "<linearGradient id='ramp' gradientUnits='userSpaceOnUse' x2='400'><stop stop-color='#000'/>"  \
    "<stop offset='1' stop-color='#f00'/></linearGradient>"
#define GROUND RAMP SKY "<rect y='100' width='400' height='200' fill='url(#ramp)'/>"

static bool is_sky(sight seen)
{
    return seen.mesh && seen.vertex.color.b == 255;
}

TEST(art_stays_exactly_where_the_ground_does)
{
    const gw_level *level = level_of(arena, GROUND, OPTIONS(.art = true));
    gw_terrain *terrain = terrain_of(arena, level, NULL);
    gw_random random = {1};
    for (int i = 0; i < 40; i++) {
        double x = gw_random_between(&random, 0, 400);
        double y = gw_random_between(&random, 0, 300);
        carve(arena, terrain, CIRCLE(x, y, 5 + i % 30));
    }
    const gw_draw_list *lists[] = {listed(arena, level, terrain),
                                   listed(arena, damaged(arena, level, terrain), NULL)};
    int craters = 0;
    for (int i = 0; i < 3000; i++) {
        gw_vec2 point = {gw_random_between(&random, 0.5, 399.5), 0};
        point.y = gw_random_between(&random, 100.5, 299.5);
        gw_hit hit;
        if (gw_surface_near(terrain, point, 0.05, &hit)) {
            continue;
        }
        sight seen = look_at(lists[i % 2], point.x, point.y);
        craters += is_sky(seen);
        assert_int_equal(is_sky(seen), gw_material_at(terrain, point) == GW_EMPTY);
        assert_near(seen.vertex.color.r, is_sky(seen) ? 0 : point.x * 255 / 400, 3);
    }
    assert_true(craters > 100);
}

TEST(an_edit_replaces_only_the_art_that_it_touches)
{
    gw_terrain *terrain = terrain_of(arena, level_of(arena, GROUND, OPTIONS(.art = true)), NULL);
    assert_int_equal(carve(arena, terrain, CIRCLE(96, 80, 10))->art_change_count, 0);
    const gw_edit_report *report = carve(arena, terrain, CIRCLE(96, 160, 31));
    require(report->art_change_count == 1);
    const gw_art_chunk *chunk = gw_get_terrain_art_chunk(terrain, report->art_changes[0]);
    assert_true(chunk->bounds.min.x == 64 && chunk->bounds.min.y == 128);

    report = carve(arena, terrain, BOX(64, 128, 128, 192));
    require(report->art_change_count == 1);
    assert_null(gw_get_terrain_art_chunk(terrain, report->art_changes[0]));
}

TEST(steel_keeps_its_art_and_a_fill_gets_its_material)
{
    const char *path = saved_source(
        arena, "level.svg",
        bytes_of(svg_document(arena,
                              GROUND "<rect x='90' y='140' width='20' height='20' fill='#888'/>")),
        "{'materials': [{'name': 'steel', 'color': '#888', 'indestructible': true},"
        " {'name': 'moss', 'color': '#0c0'}]}");
    gw_error error;
    const gw_level *level =
        kept_level(arena, gw_load_level(path, OPTIONS(.art = true), &error), &error);
    gw_terrain *terrain = terrain_of(arena, level, NULL);
    carve(arena, terrain, CIRCLE(100, 150, 40));
    kept_report(arena, gw_fill(terrain, BOX(100, 50, 200, 150), 1, &error), &error);
    const gw_draw_list *list = listed(arena, level, terrain);
    assert_int_equal(look_at(list, 105, 145).vertex.color.g, 0x88);
    assert_true(is_sky(look_at(list, 80, 150)));
    assert_int_equal(look_at(list, 150, 60).vertex.color.g, 0xCC);
    assert_int_equal(look_at(list, 190, 140).vertex.color.g, 0xCC);
}

TEST(falling_ground_carries_its_fill_and_its_stroke)
{
    const gw_level *level = level_of(arena,
                                     SKY "<path d='M0 100H300V130H0Z M0 140H400V300H0Z' "
                                         "fill='#f00' stroke='#0f0' stroke-width='6'/>",
                                     OPTIONS(.art = true));
    gw_terrain *terrain = terrain_of(arena, level, NULL);
    const gw_edit_report *cut = carve(arena, terrain, BOX(100, 90, 120, 135));
    require(cut->loose_count == 1);
    gw_error error;
    const gw_edit_report *taken =
        kept_report(arena, gw_take_ground(terrain, cut->loose[0]->inside, &error), &error);
    const gw_draw_list *left = listed(arena, level, terrain);
    const gw_vec2 gone[] = {{200, 115}, {200, 97.5}, {302.5, 115}, {200, 132.5}};
    for (int i = 0; i < GW_COUNT_OF(gone); i++) {
        sight carried = look(taken->body_art, taken->body_art_count, gone[i]);
        assert_int_equal(i == 0 ? carried.vertex.color.r : carried.vertex.color.g, 255);
        assert_true(is_sky(look_at(left, gone[i].x, gone[i].y)));
    }
    assert_int_equal(look_at(left, 200, 137.5).vertex.color.g, 255);
    assert_int_equal(look_at(left, 99, 115).vertex.color.r, 255);
}

// A background, and over it a row of ground with a flower on it. Only a hidden layer is solid.
static const gw_level *tile_map(gw_arena *arena)
{
    const char *map =
        "<map orientation='orthogonal' width='3' height='2' tilewidth='16' tileheight='16'>"
        "<tileset firstgid='1' name='t' tilewidth='16' tileheight='16' tilecount='3' columns='3'>"
        "<image source='t.png' width='48' height='16'/></tileset>"
        "<layer name='Back' width='3' height='2'><data encoding='csv'>1,1,1,1,1,1</data></layer>"
        "<layer name='Front' width='3' height='2'><data encoding='csv'>0,3,0,2,2,2</data></layer>"
        "<layer name='Collision' visible='0' width='3' height='2'>"
        "<data encoding='csv'>0,0,0,1,1,1</data></layer></map>";
    gw_error error;
    return kept_level(arena,
                      gw_load_level_from_memory(bytes_of(map), NULL, OPTIONS(.art = true), &error),
                      &error);
}

TEST(a_crater_breaks_the_tiles_of_the_ground_and_no_others)
{
    const gw_level *level = tile_map(arena);
    gw_terrain *terrain = terrain_of(arena, level, NULL);
    const gw_edit_report *report = carve(arena, terrain, CIRCLE(24, 17, 6));
    require(report->broken_tile_count == 1);
    gw_broken_tile broken = report->broken_tiles[0];
    assert_string_equal(level->tile_layers[broken.layer]->name, "Front");
    assert_true(broken.column == 1 && broken.row == 1);

    const gw_level *after = damaged(arena, level, terrain);
    assert_int_equal(after->tile_layers[broken.layer]->blocks[0].cells[4], GW_NONE);
    const gw_draw_list *list = listed(arena, after, NULL);
    assert_string_equal(look_at(list, 24, 20).mesh->layer, "Back");
    assert_near(look_at(list, 24, 14).vertex.u, 40, 0.02);
    sight rest = look_at(list, 20, 27);
    assert_true(rest.mesh->pixel_uvs);
    assert_near(rest.vertex.u, 20, 0.02);
    assert_near(rest.vertex.v, 11, 0.02);
}

static gw_color black_floor(gw_vec2 point, const void *unused)
{
    (void)unused;
    return point.y > 50 ? (gw_color){0, 0, 0, 255} : (gw_color){255, 255, 255, 255};
}

TEST(a_painted_level_loses_its_ground_and_keeps_its_sky)
{
    const char *path =
        saved_source(arena, "level.png", painted_png(arena, 100, 100, 1, black_floor, NULL), NULL);
    gw_error error;
    const gw_level *level =
        kept_level(arena, gw_load_level(path, OPTIONS(.art = true), &error), &error);
    gw_terrain *terrain = terrain_of(arena, level, NULL);
    carve(arena, terrain, CIRCLE(50, 50, 20));
    const gw_draw_list *list = listed(arena, damaged(arena, level, terrain), NULL);
    assert_null(look_at(list, 50, 60).mesh);
    assert_near(look_at(list, 50, 40).vertex.v, 0.4, 1e-4);
    assert_near(look_at(list, 30, 80).vertex.u, 0.3, 1e-4);
}

static uint64_t digest_of_art(const gw_level *level, const gw_terrain *terrain)
{
    gw_draw_list *list = gw_make_draw_list(level, terrain, NULL, NULL);
    require(list);
    uint64_t digest = 0;
    for (int i = 0; i < list->mesh_count; i++) {
        digest = gw_mix_bits(digest + (uint64_t)list->meshes[i]->triangle_count);
    }
    gw_free(list);
    return digest;
}

TEST(an_edit_that_runs_out_of_memory_leaves_the_art_alone)
{
    const gw_level *levels[] = {level_of(arena, GROUND, OPTIONS(.art = true)), tile_map(arena)};
    for (int i = 0; i < GW_COUNT_OF(levels); i++) {
        rationed_memory memory = {0};
        gw_terrain_options options = gw_default_terrain_options();
        options.host = &(gw_host){.allocator = rationed_allocator(&memory)};
        gw_terrain *terrain = gw_make_terrain(levels[i], &options, NULL);
        require(terrain);
        uint64_t before = digest_of_art(levels[i], terrain);
        gw_edit_report *report = NULL;
        for (int allowed = 1; !report; allowed++) {
            assert_true(digest_of_art(levels[i], terrain) == before);
            memory.refused_request = memory.requests + allowed;
            report = gw_carve(terrain, (gw_brush){(gw_vec2[]){{20, 20}, {70, 130}}, 2, 9}, NULL);
        }
        assert_true(digest_of_art(levels[i], terrain) != before);
        gw_free(terrain);
        gw_free(report);
        assert_int_equal(memory.bytes_held, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(art_stays_exactly_where_the_ground_does),
        cmocka_unit_test(an_edit_replaces_only_the_art_that_it_touches),
        cmocka_unit_test(steel_keeps_its_art_and_a_fill_gets_its_material),
        cmocka_unit_test(falling_ground_carries_its_fill_and_its_stroke),
        cmocka_unit_test(a_crater_breaks_the_tiles_of_the_ground_and_no_others),
        cmocka_unit_test(a_painted_level_loses_its_ground_and_keeps_its_sky),
        cmocka_unit_test(an_edit_that_runs_out_of_memory_leaves_the_art_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
