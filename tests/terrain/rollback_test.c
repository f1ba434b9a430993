// Snapshots, checksums and deltas of terrains.
#include "support/failure.h"
#include "support/terrains.h"

#include "base/table.h"
#include "base/text.h"
#include "math/random.h"
#include "store/delta/frame.h"

#include <math.h>

#define EXAMPLES PROJECT_FOLDER "/examples/levels/"

// Two grounds, a line, a one-way ledge, and a plank on a hinge.
#define YARD                                                                                       \
    "<path fill='green' d='M0 128H200Q300 0 400 210V300H0z'/>"                                     \
    "<rect id='material=ice' fill='cyan' x='30' y='150' width='90' height='40'/>"                  \
    "<path fill='none' d='M10 20Q200 90 390 20'/>"                                                 \
    "<rect id='ledge oneway' x='20' y='80' width='90' height='6'/>"                                \
    "<rect id='plank dynamic joint=hinge' fill='red' x='120' y='70' width='90' height='14'/>"

static const gw_terrain_snapshot *snapshot_of(gw_arena *arena, gw_terrain *terrain)
{
    gw_error error;
    return kept_result(arena, gw_snapshot_terrain(terrain, &error), &error);
}

static const gw_edit_report *restore(gw_arena *arena, gw_terrain *terrain,
                                     const gw_terrain_snapshot *snapshot)
{
    gw_error error;
    return kept_result(arena, gw_restore_terrain(terrain, snapshot, &error), &error);
}

static gw_bytes delta_of(gw_arena *arena, gw_terrain *terrain, const gw_terrain_snapshot *from)
{
    gw_error error;
    const gw_terrain_snapshot *to = snapshot_of(arena, terrain);
    return *(gw_bytes *)kept_result(arena, gw_write_terrain_delta(terrain, from, to, &error),
                                    &error);
}

static const gw_edit_report *apply(gw_arena *arena, gw_terrain *terrain, gw_bytes delta)
{
    gw_error error;
    return kept_result(arena, gw_apply_terrain_delta(terrain, delta, &error), &error);
}

// Edit number `seed` of an endless series: a fill, a carve, or a blast that breaks bodies too.
static void edit(gw_terrain *terrain, int seed, gw_vec2 size)
{
    gw_random random = {(uint64_t)seed};
    gw_vec2 at;
    at.x = gw_random_between(&random, -10, size.x + 10);
    at.y = gw_random_between(&random, -10, size.y + 10);
    gw_brush brush = {&at, 1, gw_random_between(&random, 3, 30)};
    gw_error error;
    int kind = gw_random_below(&random, 4);
    gw_edit_report *report = kind == 0   ? gw_fill(terrain, brush, 0, &error)
                             : kind == 1 ? gw_carve(terrain, brush, &error)
                                         : gw_blast(terrain, brush, &error);
    if (!report) {
        FAIL("%s", error.text);
    }
    gw_free(report);
}

static void edits(gw_terrain *terrain, int first, int count)
{
    for (int i = first; i < first + count; i++) {
        edit(terrain, i, (gw_vec2){400, 300});
    }
}

static uint64_t hash_of_save(gw_arena *arena, const gw_level *level, const gw_terrain *terrain)
{
    gw_error error;
    const gw_bytes *json = kept_result(
        arena, gw_export_level(damaged(arena, level, terrain), GW_FORMAT_JSON, NULL, &error),
        &error);
    return gw_hash_bytes(GW_HASH_START, json->data, json->size);
}

// Of the live colliders, which a save makes anew.
static uint64_t hash_of_colliders(const gw_terrain *terrain)
{
    uint64_t sum = 0;
    for (int id = 0; id < gw_terrain_chunk_count(terrain); id++) {
        const gw_terrain_chunk *chunk = gw_get_terrain_chunk(terrain, id);
        for (int i = 0; chunk && i < chunk->piece_count; i++) {
            gw_piece piece = chunk->pieces[i];
            sum += gw_hash_bytes(1, piece.points, (size_t)piece.count * sizeof(gw_vec2));
        }
        for (int i = 0; chunk && i < chunk->chain_count; i++) {
            gw_chain chain = chunk->chains[i];
            sum += gw_hash_bytes(2, chain.points, (size_t)chain.count * sizeof(gw_vec2));
        }
    }
    return sum;
}

TEST(restoring_and_replaying_gives_the_same_bytes)
{
    const gw_level *level = level_of(arena, YARD, OPTIONS(.art = true));
    gw_terrain *straight = terrain_of(arena, level, NULL);
    gw_terrain *rewound = terrain_of(arena, level, NULL);
    for (int round = 0; round < round_count(12); round++) {
        gw_arena *scratch = gw_arena_open(arena);
        const gw_terrain_snapshot *before = snapshot_of(scratch, rewound);
        edits(rewound, 1000 + 8 * round, 8);
        const gw_terrain_snapshot *mistaken = snapshot_of(scratch, rewound);
        uint64_t mistaken_sum = gw_terrain_checksum(rewound);
        require(mistaken_sum != gw_terrain_checksum(straight));
        restore(scratch, rewound, before);
        require(gw_terrain_checksum(rewound) == gw_terrain_checksum(straight));
        restore(scratch, rewound, mistaken);
        require(gw_terrain_checksum(rewound) == mistaken_sum);
        restore(scratch, rewound, before);

        edits(straight, 5 * round, 5);
        edits(rewound, 5 * round, 5);
        require(gw_terrain_checksum(rewound) == gw_terrain_checksum(straight));
        require(hash_of_colliders(rewound) == hash_of_colliders(straight));
        require(hash_of_save(scratch, level, rewound) == hash_of_save(scratch, level, straight));
        gw_arena_close(scratch);
    }
}

TEST(a_restore_reports_the_reverse_of_the_edit)
{
    gw_terrain *terrain = terrain_of(arena, level_of(arena, YARD, NULL), NULL);
    const gw_material_map *map = gw_get_material_map(terrain, NULL);
    const gw_terrain_snapshot *start = snapshot_of(arena, terrain);
    assert_int_equal(restore(arena, terrain, start)->change_count, 0);
    const gw_edit_report *carved = carve(arena, terrain, CIRCLE(224, 224, 10));
    assert_int_equal(map->bytes[224 * map->width + 224], 0);
    const gw_edit_report *undone = restore(arena, terrain, start);
    require(carved->change_count == 1 && undone->change_count == 1);
    assert_int_equal(undone->changes[0]->id, carved->changes[0]->id);
    assert_ptr_equal(undone->changes[0]->came, carved->changes[0]->went);
    assert_int_equal(undone->changes[0]->went->regions[0].ring_count, 2);
    assert_true(undone->changes[0]->solid_changed);
    assert_int_equal(map->bytes[224 * map->width + 224], 1);
}

TEST(broken_tiles_come_back)
{
    gw_error error;
    const gw_level *level = kept_level(
        arena, gw_load_level(EXAMPLES "cavern.tmx", OPTIONS(.art = true), &error), &error);
    gw_terrain *terrain = terrain_of(arena, level, NULL);
    uint64_t whole = hash_of_save(arena, level, terrain);
    const gw_terrain_snapshot *start = snapshot_of(arena, terrain);
    gw_vec2 corner = level->bounds.max;
    int broken = carve(arena, terrain, CIRCLE(corner.x - 20, corner.y, 40))->broken_tile_count;
    require(broken > 0);
    const gw_terrain_snapshot *blasted = snapshot_of(arena, terrain);
    gw_bytes delta = delta_of(arena, terrain, start);
    assert_int_equal(restore(arena, terrain, start)->restored_tile_count, broken);
    require(hash_of_save(arena, level, terrain) == whole);
    assert_int_equal(restore(arena, terrain, blasted)->broken_tile_count, broken);
    assert_int_equal(apply(arena, terrain_of(arena, level, NULL), delta)->broken_tile_count,
                     broken);
}

static double area_of_art(gw_arena *arena, const gw_level *level, const gw_terrain *terrain)
{
    gw_error error;
    const gw_draw_list *list =
        kept_result(arena, gw_make_draw_list(level, terrain, NULL, &error), &error);
    double area = 0;
    for (int m = 0; m < list->mesh_count; m++) {
        const gw_art_mesh *mesh = list->meshes[m];
        for (const int *t = mesh->triangles; t < mesh->triangles + 3 * mesh->triangle_count;
             t += 3) {
            gw_art_vertex a = mesh->vertices[t[0]], b = mesh->vertices[t[1]],
                          c = mesh->vertices[t[2]];
            area += fabs((double)(b.x - a.x) * (c.y - a.y) - (double)(b.y - a.y) * (c.x - a.x)) / 2;
        }
    }
    return area;
}

TEST(a_delta_brings_a_latecomer_up_to_date)
{
    const gw_level *level = level_of(arena, YARD, OPTIONS(.art = true));
    gw_terrain *server = terrain_of(arena, level_of(arena, YARD, NULL), NULL);
    gw_terrain *player = terrain_of(arena, level, NULL);
    gw_terrain *latecomer = terrain_of(arena, level, NULL);
    for (int round = 0; round < round_count(8); round++) {
        gw_arena *scratch = gw_arena_open(arena);
        const gw_terrain_snapshot *before = snapshot_of(scratch, server);
        edits(server, 20 * round, 17);
        edits(player, 20 * round, 17);
        apply(scratch, latecomer, delta_of(scratch, server, before));
        require(gw_terrain_checksum(latecomer) == gw_terrain_checksum(server));
        require(hash_of_colliders(latecomer) == hash_of_colliders(server));
        double area = area_of_art(scratch, level, player);
        assert_near(area_of_art(scratch, level, latecomer), area, 0.01 * area);

        edits(server, 20 * round + 17, 3);
        edits(player, 20 * round + 17, 3);
        edits(latecomer, 20 * round + 17, 3);
        require(gw_terrain_checksum(latecomer) == gw_terrain_checksum(server));
        gw_arena_close(scratch);
    }
    require(gw_terrain_body_count(latecomer) > level->body_count);
}

TEST(materials_count_by_name)
{
    const gw_level *level = level_of(arena, YARD, NULL);
    gw_terrain *one = terrain_of(arena, level, NULL);
    gw_terrain *other = terrain_of(arena, level, NULL);
    const gw_terrain_snapshot *start = snapshot_of(arena, one);
    int slime = gw_use_terrain_material(other, "slime", NULL);
    gw_free(gw_fill(one, CIRCLE(50, 50, 9), gw_use_terrain_material(one, "mud", NULL), NULL));
    apply(arena, other, delta_of(arena, one, start));
    assert_int_equal(gw_material_at(other, (gw_vec2){50, 50}), slime + 1);
    require(gw_terrain_checksum(one) == gw_terrain_checksum(other));
    gw_free(gw_fill(other, CIRCLE(50, 50, 9), slime, NULL));
    require(gw_terrain_checksum(one) != gw_terrain_checksum(other));
}

static gw_color paint_hill(gw_vec2 point, const void *context)
{
    (void)context;
    return (gw_color){0, 0, 0, point.y > 40 + point.x / 4 ? 255 : 0};
}

TEST(pixels_roll_back_and_travel)
{
    gw_bytes png = painted_png(arena, 150, 130, 1, paint_hill, NULL);
    gw_terrain *one = pixel_terrain_of(arena, png, NULL);
    gw_terrain *other = pixel_terrain_of(arena, png, NULL);
    const uint8_t *bytes = gw_get_material_map(one, NULL)->bytes;
    const uint8_t *other_bytes = gw_get_material_map(other, NULL)->bytes;
    const gw_terrain_snapshot *start = snapshot_of(arena, one);
    for (int i = 0; i < 20; i++) {
        edit(one, i, (gw_vec2){150, 130});
    }
    gw_bytes delta = delta_of(arena, one, start);
    const gw_terrain_snapshot *end = snapshot_of(arena, one);
    require(gw_terrain_checksum(one) != gw_terrain_checksum(other));
    gw_take_dirty_pixels(one);
    restore(arena, one, start);
    require(gw_take_dirty_pixels(one).width > 0);
    assert_memory_equal(bytes, other_bytes, 150 * 130);
    require(gw_terrain_checksum(one) == gw_terrain_checksum(other));
    restore(arena, one, end);
    apply(arena, other, delta);
    assert_memory_equal(bytes, other_bytes, 150 * 130);
    require(gw_terrain_checksum(one) == gw_terrain_checksum(other));
}

static const char *refusal(gw_arena *arena, gw_terrain *terrain, gw_bytes delta)
{
    gw_error error;
    uint64_t before = gw_terrain_checksum(terrain);
    assert_null(gw_apply_terrain_delta(terrain, delta, &error));
    require(gw_terrain_checksum(terrain) == before);
    return gw_copy_text(arena, error.text);
}

TEST(wrong_deltas_and_snapshots_are_refused)
{
    const gw_level *level = level_of(arena, YARD, NULL);
    gw_terrain *one = terrain_of(arena, level, NULL);
    gw_terrain *other = terrain_of(arena, level, NULL);
    const gw_terrain_snapshot *start = snapshot_of(arena, one);
    edits(one, 0, 5);
    gw_bytes delta = delta_of(arena, one, start);
    gw_error error;
    assert_null(gw_restore_terrain(other, start, &error));
    assert_contains(error.text, "not one of this terrain's");
    assert_contains(refusal(arena, one, delta), "starts from another state");
    assert_contains(refusal(arena, other, (gw_bytes){delta.data, delta.size - 1}), "cut short");
    assert_contains(refusal(arena, other, bytes_of("{\"op\": \"carve\", \"at\": []}")),
                    "not a delta");
    uint8_t *newer = GW_COPY(arena, uint8_t, delta.data, delta.size);
    newer[8] = 2;
    assert_contains(refusal(arena, other, (gw_bytes){newer, delta.size}), "of version 2");

    // No materials, two corners, and one square with a bow tie in it.
    gw_buffer forged = gw_begin_delta(arena, GW_TERRAIN_DELTA, gw_terrain_checksum(other));
    const uint8_t content[] = {0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 1, 4, 0, 0, 40, 0, 39, 20, 20, 0, 0};
    gw_append_bytes(&forged, content, sizeof content);
    assert_contains(refusal(arena, other, gw_finish_delta(&forged)), "polygon that is not valid");
}

// Returns false as soon as a call fails, which must leave the terrain as it was.
static bool roll_back_and_join(gw_terrain *terrain, gw_bytes delta)
{
    gw_terrain_snapshot *start = gw_snapshot_terrain(terrain, NULL);
    uint64_t first = gw_terrain_checksum(terrain);
    gw_edit_report *joined = start ? gw_apply_terrain_delta(terrain, delta, NULL) : NULL;
    require((gw_terrain_checksum(terrain) != first) == (joined != NULL));
    gw_edit_report *undone = joined ? gw_restore_terrain(terrain, start, NULL) : NULL;
    require((gw_terrain_checksum(terrain) != first) == (joined && !undone));
    gw_free(terrain); // before its snapshot and its reports
    gw_free(start);
    gw_free(joined);
    gw_free(undone);
    return undone != NULL;
}

TEST(running_out_of_memory_changes_nothing)
{
    const gw_level *level = level_of(arena, YARD, OPTIONS(.art = true));
    gw_terrain *server = terrain_of(arena, level, NULL);
    const gw_terrain_snapshot *start = snapshot_of(arena, server);
    gw_free(gw_blast(server, BOX(150, 60, 160, 140), NULL));
    gw_bytes delta = delta_of(arena, server, start);
    bool is_done = false;
    for (long refused = 1; !is_done; refused += 1 + refused / 50) {
        rationed_memory memory = {0};
        gw_terrain_options options = gw_default_terrain_options();
        options.host = &(gw_host){.allocator = rationed_allocator(&memory)};
        gw_terrain *terrain = gw_make_terrain(level, &options, NULL);
        memory.refused_request = memory.requests + refused;
        is_done = roll_back_and_join(terrain, delta);
        assert_int_equal(memory.bytes_held, 0);
        require(!is_done || refused > 5);
    }
}

TEST(a_written_log_reads_back_exactly)
{
    const double numbers[] = {0.1, -2e-7, 1.0 / 3, 40, 5, 6};
    const gw_edit given[] = {
        {GW_EDIT_CARVE_BODIES, 2, numbers, 2, 0.7, "", "", 0},
        {GW_EDIT_FILL, 2, numbers, 3, 0, "thin \"ice\"\n", "", 0},
        {GW_EDIT_PAINT, 3, numbers, 1, 4, "soot", "", 0},
        {GW_EDIT_TAKE, 2, numbers, 1, 0, "", "", 0},
    };
    gw_error error;
    const gw_bytes *text = kept_result(arena, gw_write_edit_log(given, 4, NULL, &error), &error);
    const gw_edit_log *log =
        kept_result(arena, gw_read_edit_log(*text, NULL, NULL, &error), &error);
    require(log->count == 4 && log->warning_count == 0);
    for (int i = 0; i < 4; i++) {
        const gw_edit *read = log->edits[i];
        require(read->op == given[i].op && read->dimensions == given[i].dimensions);
        require(read->point_count == given[i].point_count && read->radius == given[i].radius);
        assert_memory_equal(read->coordinates, numbers,
                            (size_t)(read->dimensions * read->point_count) * sizeof(double));
        assert_string_equal(read->material, given[i].material);
        assert_int_equal(read->line, i + 1);
    }
    assert_null(gw_write_edit_log(&(gw_edit){GW_EDIT_CARVE, 2, numbers, 1, NAN, "", "", 0}, 1, NULL,
                                  &error));
    assert_contains(error.text, "edit 0 has no valid shape");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(restoring_and_replaying_gives_the_same_bytes),
        cmocka_unit_test(a_restore_reports_the_reverse_of_the_edit),
        cmocka_unit_test(broken_tiles_come_back),
        cmocka_unit_test(a_delta_brings_a_latecomer_up_to_date),
        cmocka_unit_test(materials_count_by_name),
        cmocka_unit_test(pixels_roll_back_and_travel),
        cmocka_unit_test(wrong_deltas_and_snapshots_are_refused),
        cmocka_unit_test(running_out_of_memory_changes_nothing),
        cmocka_unit_test(a_written_log_reads_back_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
