// Whose the art is, in what order it comes, and how it is stored.
#include "support/art.h"

#include "base/text.h"

#include <groundwork/export.h>

#define BOX "width='40' height='40' "

// Only the header of a GIF, of 4 by 2 pixels.
#define PICTURE "href='data:image/gif;base64,R0lGODlhBAACAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA' "

static const char *meshes_of(gw_arena *arena, const gw_level *level)
{
    gw_buffer text = {.arena = arena};
    for (int i = 0; i < level->art_mesh_count; i++) {
        const gw_art_mesh *mesh = level->art_meshes[i];
        gw_append_format(&text, "%d/%s/%s/%s ", mesh->order, mesh->layer, mesh->owner, mesh->body);
    }
    return gw_buffer_text(&text);
}

TEST(neighbours_share_a_mesh_if_they_belong_to_the_same_things)
{
    const gw_level *level =
        ART_OF(LAYER("Sky ignore parallax=0,25 parallax_y=1",
                     "") "<rect " BOX
                         "/><circle r='9'/></g>" LAYER(
                             "Main", "") "<rect y='100' " BOX "/><rect x='50' y='100' " BOX "/>"
                                         "<g id='car' data-name='dynamic'><rect x='100' " BOX
                                         "/><circle id='ignore' r='5'/></g>"
                                         "<rect id='ledge' data-name='oneway' x='200' " BOX "/>"
                                         "<circle id='coin' data-name='entity=coin' r='5'/></g>");
    assert_string_equal(meshes_of(arena, level),
                        "0/Sky// 1/Main//terrain 2/Main/car/car 3/Main/car/ "
                        "4/Main//ledge 5/Main/coin/ ");
    assert_true(gw_same_vec2(level->art_meshes[0]->parallax, (gw_vec2){0.25, 1}));
    assert_true(gw_same_vec2(level->art_meshes[1]->parallax, (gw_vec2){1, 1}));
}

TEST(parallax_that_cannot_work_gets_a_warning)
{
    assert_contains(warnings_of(arena, ART_OF("<rect data-name='parallax=0.5' " BOX "/>")),
                    "it is solid, but has parallax");
    assert_contains(warnings_of(arena, ART_OF("<rect data-name='parallax=far' " BOX "/>")),
                    "its parallax is not a number");
}

TEST(guides_and_hidden_things_have_no_art)
{
    const char *drawing =
        LAYER("Collision", "") "<rect y='200' " BOX "/></g>"
                               "<rect data-name='dynamic' " BOX
                               "/><path d='M20 20V220' stroke='red' stroke-width='2'/>"
                               "<rect data-name='kinematic path=rail' x='100' " BOX "/>"
                               "<path id='rail' d='M120 20H320' stroke='red' stroke-width='2'/>"
                               "<rect " BOX "display='none'/><rect " BOX "visibility='hidden'/>";
    assert_near(art_area(ART_OF(drawing)), 2 * 1600, 0);
    assert_near(art_area(ART_OF(drawing, .no_tags = true)), 3 * 1600 + 2 * 400, 0);
}

TEST(an_image_keeps_its_proportions_and_has_a_size_of_its_own)
{
    const gw_level *level =
        ART_OF("<image " PICTURE BOX "/><image " PICTURE "/><image " PICTURE "height='10'/>"
               "<image " PICTURE BOX "preserveAspectRatio='none'/>"
               "<image " PICTURE BOX "preserveAspectRatio='xMaxYMid slice'/>");
    static const double wanted[][3] = {
        {10, 40, 20}, {0, 4, 2}, {0, 20, 10}, {0, 40, 40}, {0, 40, 40}};
    require(level->image_count == GW_COUNT_OF(wanted));
    for (int i = 0; i < level->image_count; i++) {
        assert_near(level->images[i]->origin.y, wanted[i][0], 1e-9);
        assert_near(level->images[i]->across.x, wanted[i][1], 1e-9);
        assert_near(level->images[i]->down.y, wanted[i][2], 1e-9);
    }
    assert_memory_equal(&level->images[4]->crop, (&(gw_crop){2, 0, 2, 2}), sizeof(gw_crop));
}

TEST(an_image_goes_with_its_body_or_entity)
{
    const gw_level *level =
        ART_OF("<g id='crate' data-name='dynamic'><rect " BOX "/><image " PICTURE BOX
               "/></g><image id='key' data-name='entity=key' " PICTURE BOX "/>");
    require(level->image_count == 2);
    assert_string_equal(level->images[0]->owner, "crate");
    assert_int_equal(level->images[0]->order, 1);
    assert_string_equal(level->images[1]->owner, "key");
}

#define PICTURE_FILL                                                                               \
    "<pattern id='p' width='40' height='20' patternUnits='userSpaceOnUse'><image " PICTURE         \
    "width='40' height='20'/></pattern><rect x='10' width='20' height='30' fill='url(#p)'/>"

TEST(a_picture_as_a_fill_or_under_a_clip_is_a_mesh_with_uvs)
{
    const gw_level *level = ART_OF(PICTURE_FILL);
    require(level->art_mesh_count == 1);
    const gw_art_mesh *mesh = level->art_meshes[0];
    assert_true(gw_starts_with(mesh->source, "data:image/gif"));
    assert_int_equal(mesh->triangle_count, 4);
    for (int i = 0; i < mesh->vertex_count; i++) {
        assert_near(mesh->vertices[i].u, mesh->vertices[i].x / 40, 1e-6);
        assert_near(fmod(20 * mesh->vertices[i].v - mesh->vertices[i].y, 20), 0, 1e-4);
    }
    level = ART_OF("<image " PICTURE
                   "width='40' height='20' clip-path='polygon(0 0, 40px 0, 0 20px)'/>");
    assert_int_equal(level->image_count, 0);
    assert_near(art_area(level), 400, 0);
}

#define SIGN                                                                                       \
    "<text id='sign' data-name='entity=sign' transform='scale(2)' x='5' y='10' fill='red' "        \
    "opacity='.5' text-anchor='middle' style='font: italic 8px/1.2 Sans, serif'>\n Mind "          \
    "<tspan font-weight='bold'>the</tspan> gap <tspan x='5' dy='1.5em'>007</tspan></text>"

TEST(text_arrives_as_runs_and_an_entity_keeps_its_words)
{
    const gw_level *level = ART_OF("<rect " BOX "/>" SIGN "<rect " BOX "/>");
    require(level->text_run_count == 4);
    assert_string_equal(meshes_of(arena, level), "0///terrain 5///terrain ");
    const gw_text_run *const *runs = level->text_runs;
    assert_string_equal(runs[1]->text, " the");
    assert_true(runs[1]->continues && runs[1]->weight == 700 && runs[2]->weight == 400);
    assert_true(!runs[3]->continues && runs[3]->italic && runs[3]->anchor == GW_ANCHOR_MIDDLE);
    assert_true(gw_same_vec2(runs[3]->origin, (gw_vec2){10, 44}));
    assert_true(runs[0]->size == 8 && runs[0]->across.x == 2 && runs[0]->color.a == 128);
    assert_string_equal(runs[0]->font, "Sans, serif");
    assert_string_equal(runs[0]->owner, "sign");
    const gw_entity *sign = gw_find_entity(level_of(arena, SIGN, NULL), "sign");
    const gw_property *words = gw_find_property(sign->properties, "text");
    require(words);
    assert_string_equal(words->text, "Mind the gap\n007");
}

static const char *json_of(gw_arena *arena, const gw_level *level, bool y_up)
{
    gw_export_options options = gw_default_export_options();
    options.y_up = y_up;
    gw_bytes *json = gw_export_level(level, GW_FORMAT_JSON, &options, NULL);
    require(json);
    gw_arena_defer(arena, gw_free, json);
    return gw_copy_slice(arena, json->data, json->size);
}

TEST(art_survives_its_json_either_way_up)
{
    const gw_level *level =
        ART_OF(PICTURE_FILL SIGN "<circle data-name='dynamic' r='9.1' fill='red' "
                                 "stroke='blue'/><rect id='ignore' data-parallax='2' " BOX "/>");
    for (int y_up = 0; y_up < 2; y_up++) {
        gw_error error;
        const gw_level *read = kept_level(
            arena, gw_read_level(bytes_of(json_of(arena, level, y_up)), NULL, &error), &error);
        assert_string_equal(json_of(arena, read, false), json_of(arena, level, false));
        assert_string_equal(meshes_of(arena, read), meshes_of(arena, level));
        assert_int_equal(read->text_run_count, 4);
        for (int i = 0; i < level->art_mesh_count; i++) {
            assert_memory_equal(read->art_meshes[i]->vertices, level->art_meshes[i]->vertices,
                                sizeof(gw_art_vertex) * (size_t)level->art_meshes[i]->vertex_count);
        }
    }
}

TEST(parallax_is_measured_from_the_middle_of_the_canvas)
{
    const gw_level *level = ART_OF("<rect data-name='ignore parallax=0' " BOX "/>");
    gw_vec2 middle = gw_lerp(level->bounds.min, level->bounds.max, 0.5);
    assert_true(middle.y > 0 && gw_same_vec2(level->parallax_origin, middle));
    assert_near(ART_OF("<rect " BOX "/>")->parallax_origin.y, 0, 0);
    for (int y_up = 0; y_up < 2; y_up++) {
        gw_error error;
        const gw_level *read = kept_level(
            arena, gw_read_level(bytes_of(json_of(arena, level, y_up)), NULL, &error), &error);
        assert_true(gw_same_vec2(read->parallax_origin, middle));
    }
}

TEST(a_stored_mesh_that_does_not_add_up_is_refused)
{
    static const char *const cases[][2] = {
        {"\"colors\": [\"red\"], \"triangles\": [0, 1, 3]", "uses point 3"},
        {"\"colors\": [\"red\"], \"triangles\": [0, 1]", "three for each"},
        {"\"colors\": [\"red\", \"red\"], \"triangles\": []", "3 points and 2 colours"},
        {"\"colors\": [\"red\"], \"triangles\": [], \"source\": \"a.png\"", "0 \"uvs\""},
    };
    for (int i = 0; i < GW_COUNT_OF(cases); i++) {
        const char *json =
            gw_format_text(arena,
                           "{\"format\": \"groundwork-level\", \"version\": 1, \"bounds\": [0, 0, "
                           "9, 9], \"bodies\": "
                           "[{}], \"art_meshes\": [{\"points\": [[0, 0], [9, 0], [9, 9]], %s}]}",
                           cases[i][0]);
        gw_error error;
        assert_null(gw_read_level(bytes_of(json), NULL, &error));
        assert_contains(error.text, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(neighbours_share_a_mesh_if_they_belong_to_the_same_things),
        cmocka_unit_test(parallax_is_measured_from_the_middle_of_the_canvas),
        cmocka_unit_test(parallax_that_cannot_work_gets_a_warning),
        cmocka_unit_test(guides_and_hidden_things_have_no_art),
        cmocka_unit_test(an_image_keeps_its_proportions_and_has_a_size_of_its_own),
        cmocka_unit_test(an_image_goes_with_its_body_or_entity),
        cmocka_unit_test(a_picture_as_a_fill_or_under_a_clip_is_a_mesh_with_uvs),
        cmocka_unit_test(text_arrives_as_runs_and_an_entity_keeps_its_words),
        cmocka_unit_test(art_survives_its_json_either_way_up),
        cmocka_unit_test(a_stored_mesh_that_does_not_add_up_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
