// A match of an artillery game, which uses all of a live volume at once: blasts fell trees into a
// lake, they are stamped where they land, and a character wades among them while the detail
// follows.
#include "support/chunk_copies.h"

#define SIZE "66, 40, 40"
#define FLOODED_WOOD                                                                               \
    "{'type': 'heightmap', 'base': 12, 'amplitude': 9, 'wavelength': 30},"                         \
    "{'type': 'paint', 'material': 'grass'}, {'type': 'water', 'level': 13},"                      \
    "{'type': 'stamp', 'material': 'wood', 'where': {'surface': 'floor'}, 'offset': [0, 6, 0],"    \
    " 'sampler': {'type': 'grid', 'spacing': 9}, 'tilt': [0, 15],"                                 \
    " 'shape': {'type': 'cone', 'radius': 2.5, 'top': 0.5, 'height': 18}},"                        \
    "{'type': 'place', 'sampler': {'type': 'random', 'count': 80}}"

enum {
    TURNS = 24,
    STYLE_COUNT = 8,
};

typedef struct match {
    gw_arena *arena;
    gw_random random;
    gw_volume *volume;
    GW_ARRAY(gw_edit) log;
    int felled;
} match;

static gw_volume *styled(gw_arena *arena, const gw_level *level, int style)
{
    gw_error error;
    gw_volume_options options = gw_default_volume_options();
    options.smooth = style & 1;
    options.smooth_borders = style & 2;
    options.occlusion = style & 4;
    return kept_result(arena, gw_make_volume(level, &options, &error), &error);
}

static float draw(match *game, double low, double high)
{
    return (float)gw_random_between(&game->random, low, high);
}

static void note(match *game, gw_edit_op op, gw_vec3 at, float radius)
{
    const double numbers[] = {at.x, at.y, at.z};
    GW_PUSH(game->arena, game->log,
            (gw_edit){op, 3, GW_COPY(game->arena, double, numbers, 3), 1, .radius = radius});
}

static void let_fall(match *game, const gw_island *island)
{
    gw_vec3 at = island->center;
    gw_volume_hit bed;
    at.y = gw_cast_volume_ray(game->volume, at, (gw_vec3){at.x, 0, at.z}, &bed) ? bed.point.y : 0;
    gw_quat turn = {draw(game, -1, 1), draw(game, -1, 1), draw(game, -1, 1), draw(game, -1, 1)};
    gw_error error;
    kept_result(game->arena, gw_stamp_volume(game->volume, island->voxels, at, turn, &error),
                &error);
    const double pose[] = {at.x, at.y, at.z, turn.x, turn.y, turn.z};
    GW_PUSH(game->arena, game->log,
            (gw_edit){GW_EDIT_STAMP, 3, GW_COPY(game->arena, double, pose, 6), 2, .radius = turn.w,
                      .material = island->voxels});
    game->felled += island->voxel_count > 20;
}

static void fire(match *game)
{
    gw_vec3 at = {draw(game, 0, 66), draw(game, 10, 20), draw(game, 0, 40)};
    const gw_volume_report *report = blast(game->arena, game->volume, (gw_capsule){at, at, 5});
    note(game, GW_EDIT_CARVE, at, 5);
    const gw_island **islands = GW_ALLOC(game->arena, const gw_island *, report->loose_count);
    for (int i = 0; i < report->loose_count; i++) {
        islands[i] = taken(game->arena, game->volume, report->loose[i]->inside);
        assert_int_equal(islands[i]->voxel_count, report->loose[i]->voxel_count);
        note(game, GW_EDIT_TAKE, report->loose[i]->inside, 0);
    }
    for (int i = 0; i < report->loose_count; i++) {
        let_fall(game, islands[i]);
    }
}

// Returns whether it is wet.
static bool wade(match *game, gw_character *player)
{
    player->velocity = (gw_vec3){(33 - player->position.x) / 4 + draw(game, -9, 9), -20,
                                 (20 - player->position.z) / 4 + draw(game, -9, 9)};
    require(gw_move_character(game->volume, player, 0.5F, NULL));
    gw_vec3 feet = player->position;
    gw_capsule body = {{feet.x, feet.y + 0.4F, feet.z}, {feet.x, feet.y + 1.4F, feet.z}, 0.399F};
    assert_false(gw_overlap_capsule(game->volume, body, NULL));
    return player->water_depth > 0;
}

// It has the same voxels, water and entities as the match, and draws what the match has uploaded.
static void check_same(const match *game, const chunk_copy *copies, gw_volume *other)
{
    gw_error error;
    const gw_bytes *own = kept_result(game->arena, gw_write_volume(game->volume, &error), &error);
    const gw_bytes *saved = kept_result(game->arena, gw_write_volume(other, &error), &error);
    require(saved->size == own->size && gw_water_count(other) == 1);
    assert_memory_equal(saved->data, own->data, own->size);
    for (int id = 0; id < gw_volume_chunk_count(other); id++) {
        gw_set_volume_chunk_lod(other, id, gw_get_volume_chunk(game->volume, id)->lod);
    }
    remeshed(game->arena, other);
    for (int id = 0; id < gw_volume_chunk_count(other); id++) {
        assert_int_equal(hash_of_triangles(gw_get_volume_chunk(other, id)),
                         hash_of_triangles(&copies[id].view));
    }
}

static gw_volume *loaded(const match *game, int style)
{
    gw_error error;
    const gw_bytes *saved = kept_result(game->arena, gw_write_volume(game->volume, &error), &error);
    return styled(game->arena, kept_level(game->arena, gw_read_level(*saved, NULL, &error), &error),
                  style);
}

static gw_volume *replayed(const match *game, const gw_level *level, int style)
{
    gw_arena *arena = game->arena;
    gw_error error;
    const gw_bytes *text = kept_result(
        arena, gw_write_edit_log(game->log.items, game->log.count, NULL, &error), &error);
    const gw_edit_log *log =
        kept_result(arena, gw_read_edit_log(*text, "log", NULL, &error), &error);
    gw_volume *volume = styled(arena, level, style);
    for (int i = 0; i < log->count; i++) {
        kept_result(arena, gw_replay_volume_edit(volume, log->edits[i], &error), &error);
    }
    return volume;
}

static gw_volume_snapshot *snapshot_of(const match *game)
{
    gw_error error;
    return kept_result(game->arena, gw_snapshot_volume(game->volume, &error), &error);
}

static gw_volume *joined_late(const match *game, const gw_level *level, int style,
                              const gw_volume_snapshot *start)
{
    gw_error error;
    gw_volume *volume = styled(game->arena, level, style);
    remeshed(game->arena, volume);
    const gw_bytes *delta = kept_result(
        game->arena, gw_write_volume_delta(game->volume, start, snapshot_of(game), &error), &error);
    kept_result(game->arena, gw_apply_volume_delta(volume, *delta, &error), &error);
    return volume;
}

TEST(a_save_a_log_and_a_delta_give_the_match_in_any_style)
{
    const gw_level *level = level_of_recipe(arena, SIZE, FLOODED_WOOD);
    int felled = 0;
    int wet_turns = 0;
    for (int round = 0; round < STYLE_COUNT * round_count(1); round++) {
        gw_arena *scratch = gw_arena_open(arena);
        int style = round % STYLE_COUNT;
        match game = {scratch, {(uint64_t)round}, .volume = styled(scratch, level, style)};
        chunk_copy *copies = GW_ZEROED(scratch, chunk_copy, gw_volume_chunk_count(game.volume));
        const gw_volume_snapshot *start = snapshot_of(&game);
        gw_character player = {.position = {33, 30, 20}};
        for (int turn = 0; turn < TURNS; turn++) {
            gw_error error;
            const gw_volume_snapshot *before = snapshot_of(&game);
            int logged = game.log.count;
            fire(&game);
            wet_turns += wade(&game, &player);
            gw_set_volume_viewer(game.volume, player.position, draw(&game, 1, 12));
            follow_remesh(scratch, copies, game.volume);
            if (turn % 5 == 1) {
                kept_result(scratch, gw_restore_volume(game.volume, before, &error), &error);
                game.log.count = logged;
            }
        }
        assert_true(closed_volume(scratch, game.volume) > 0);
        check_same(&game, copies, loaded(&game, style));
        check_same(&game, copies, replayed(&game, level, style));
        check_same(&game, copies, joined_late(&game, level, style, start));
        felled += game.felled;
        gw_arena_close(scratch);
    }
    assert_true(felled > TURNS && wet_turns > TURNS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_a_log_and_a_delta_give_the_match_in_any_style),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
