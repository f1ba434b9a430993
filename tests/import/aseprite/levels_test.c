// Aseprite files as levels: layers, tags, slices, frames, art and faulty files.
#include "support/promises.h"
#include "support/sprites.h"
#include "support/terrains.h"

#include "base/array.h"
#include "base/file.h"
#include "codec/png_reader.h"

static const gw_color black = {0, 0, 0, 255};
static const gw_color red = {255, 0, 0, 255};

static const gw_level *loaded(gw_arena *arena, gw_bytes file, const gw_load_options *options)
{
    gw_error error;
    return kept_level(arena, gw_load_level_from_memory(file, NULL, options, &error), &error);
}

static const char *refusal(gw_arena *arena, gw_bytes file, const gw_load_options *options)
{
    gw_error error;
    assert_null(gw_load_level_from_memory(file, "a.ase", options, &error));
    return gw_copy_text(arena, error.text);
}

// A sprite of 40 by 30 whose layers are boxes, 10 high and side by side: 1, 2, 4 and so on wide.
static gw_bytes layers_of(gw_arena *arena, const layer_form *layers, int count)
{
    sprite_writer w = begin_sprite(arena, 40, 30, 4, 0);
    for (int i = 0; i < count; i++) {
        put_layer(&w, layers[i]);
    }
    for (int i = 0; i < count; i++) {
        if (layers[i].type == 0) {
            put_box(&w, i, (gw_crop){(1 << i) + i, 5, 1 << i, 10}, black);
        }
    }
    return finish_sprite(&w);
}

#define LAYERS(...)                                                                                \
    layers_of(arena, (layer_form[]){__VA_ARGS__}, GW_COUNT_OF(((layer_form[]){__VA_ARGS__})))

TEST(the_visible_layers_are_solid_unless_others_are_asked_for)
{
    gw_bytes file = LAYERS({.name = "rock"}, {.name = "sketch", .hidden = true},
                           {.name = "mist", .transparency = 200}, {.name = "vines ignore"});
    assert_near(terrain_area(loaded(arena, file, NULL)), 10, 0);
    assert_near(terrain_area(loaded(arena, file, OPTIONS(.no_tags = true))), 90, 0);
    assert_near(
        terrain_area(loaded(arena, file, OPTIONS(.layers = STRINGS("sketch"), .layer_count = 1))),
        20, 0);
    assert_contains(refusal(arena, file, OPTIONS(.solid = GW_SOLID_CELLS)),
                    "use colors, alpha or dark");
}

TEST(a_collision_layer_counts_hidden_or_faded_and_has_no_art)
{
    gw_bytes file = LAYERS({.name = "art"}, {.name = "Collision", .transparency = 200},
                           {.name = "walls", .hidden = true});
    const gw_level *level = loaded(arena, file, OPTIONS(.art = true));
    assert_near(terrain_area(level), 60, 0);
    require(level->image_count == 1);
    assert_string_equal(level->images[0]->layer, "art");
}

TEST(names_and_rules_carry_tags)
{
    gw_bytes file = LAYERS({.name = "material=ice"}, {.name = "Boxes"},
                           {.name = "cart dynamic density=2", .type = 1},
                           {.name = "left", .depth = 1}, {.name = "right", .depth = 1});
    const gw_level *level = loaded(arena, file, OPTIONS(RULES("layer=Boxes -> dynamic")));
    assert_near(body_area(level, level->bodies[0], "ice"), 10, 0);
    assert_near(terrain_area(level), 10, 0);
    require(level->body_count == 3);
    assert_near(body_area(level, level->bodies[1], NULL), 20, 0);
    assert_near(body_area(level, body_named(level, "cart"), "ground density=2"), 240, 0);
    assert_string_equal(warnings_of(arena, level), "");
    start_oracle(arena);
    assert_null(level_fault(arena, level));
}

TEST(later_layers_cover_earlier_ones)
{
    sprite_writer w = begin_sprite(arena, 40, 30, 4, 0);
    static const char *const names[] = {"rock", "material=ice", "cut", "snow"};
    for (int i = 0; i < 4; i++) {
        PUT_LAYER(&w, names[i]);
        put_box(&w, i, (gw_crop){0, 0, 20 - 5 * i, 10}, black);
    }
    const gw_level *level = loaded(arena, finish_sprite(&w), NULL);
    assert_near(body_area(level, level->bodies[0], "ice"), 50, 0);
    assert_near(body_area(level, level->bodies[0], "ground"), 100, 0);
}

TEST(each_blob_of_an_entity_layer_is_one)
{
    sprite_writer w = begin_sprite(arena, 40, 30, 2, 0);
    PUT_LAYER(&w, "Coins entity=coin");
    put_cel(&w, 0, (gw_crop){10, 20, 4, 1}, "\0\xFF\0\0\0\xFF\0\xFF");
    const gw_level *level = loaded(arena, finish_sprite(&w), OPTIONS(.art = true));
    require(level->entity_count == 2 && level->image_count == 2);
    assert_string_equal(level->entities[1]->kind, "coin");
    assert_near(level->entities[1]->position.x, 13, 0);
    assert_near(level->images[1]->origin.x, 12, 0);
    assert_near(level->images[1]->across.x, 2, 0);
    assert_string_equal(level->images[1]->owner, level->entities[1]->id);
}

static void put_user_text(sprite_writer *w, const char *text)
{
    begin_chunk(w, 0x2020);
    PUT(w, "4", 1);
    put_string(w, text);
}

// Three frames of a box that grows and then moves. The last two have the tag "Run".
static gw_bytes animation(gw_arena *arena)
{
    sprite_writer w = begin_sprite(arena, 40, 30, 4, 0);
    PUT_LAYER(&w, "body");
    begin_chunk(&w, 0x2018);
    PUT(&w, "2........22.............", 1, 1, 2);
    put_string(&w, "Run");
    put_user_text(&w, "loops");
    begin_chunk(&w, 0x2022);
    PUT(&w, "44....", 2, 2);
    put_string(&w, "hand hot=3");
    PUT(&w, "44444444444444", 0, 4, 6, 2, 4, 1, 3, 2, 0, 0, 0, 0, 0, 0);
    begin_chunk(&w, 0x2020);
    PUT(&w, "4", 5);
    put_string(&w, "holds: sword");
    PUT(&w, "4444", 0, 1, 0, 2);
    put_string(&w, "reach");
    PUT(&w, "22", 4, -7);
    put_string(&w, "marks");
    PUT(&w, "24224244", 17, 2, 0, 10, 0x18000, 14, 8, 9);
    put_box(&w, 0, (gw_crop){0, 0, 5, 10}, black);
    next_frame(&w);
    put_box(&w, 0, (gw_crop){0, 0, 8, 10}, black);
    put_user_text(&w, "footstep");
    next_frame(&w);
    begin_cel(&w, 0, 20, 0, 1, 0);
    PUT(&w, "2", 1);
    return finish_sprite(&w);
}

TEST(a_slice_is_an_entity_with_its_user_data)
{
    const gw_level *level = loaded(arena, animation(arena), NULL);
    require(level->entity_count == 1);
    const gw_entity *hand = level->entities[0];
    assert_string_equal(hand->kind, "hand");
    assert_true(hand->position.x == 5 && hand->position.y == 8 && hand->height == 4);
    assert_near(gw_find_property(hand->properties, "hot")->number, 3, 0);
    assert_string_equal(gw_find_property(hand->properties, "holds")->text, "sword");
    assert_near(gw_find_property(hand->properties, "reach")->number, -7, 0);
    assert_near(gw_find_property(hand->properties, "pivot")->members.items[1].number, 3, 0);
    gw_properties marks = gw_find_property(hand->properties, "marks")->members;
    assert_near(marks.items[0].number, 1.5, 0);
    assert_near(gw_find_property(marks.items[1].members, "y")->number, 9, 0);
    assert_int_equal(loaded(arena, animation(arena), OPTIONS(.no_tags = true))->entity_count, 1);
    assert_int_equal(loaded(arena, animation(arena), OPTIONS(.frame = "3"))->entity_count, 0);
}

TEST(a_frame_is_chosen_by_its_number_or_its_tag)
{
    gw_bytes file = animation(arena);
    assert_near(terrain_area(loaded(arena, file, NULL)), 50, 0);
    assert_near(terrain_area(loaded(arena, file, OPTIONS(.frame = "run"))), 80, 0);
    assert_near(gw_body_bounds(loaded(arena, file, OPTIONS(.frame = "3"))->bodies[0]).max.x, 28, 0);
    assert_contains(refusal(arena, file, OPTIONS(.frame = "4")), "from 1 to 3");
    assert_contains(refusal(arena, file, OPTIONS(.frame = "walk")), "Run");
}

TEST(each_frame_can_give_a_body)
{
    const gw_level *level = loaded(arena, animation(arena), OPTIONS(.each_frame = true));
    assert_int_equal(level->body_count, 4);
    assert_near(body_area(level, body_named(level, "frame 1"), NULL), 50, 0);
    assert_string_equal(warnings_of(arena, level), "");
    level = loaded(arena, animation(arena), OPTIONS(.each_frame = true, .frame = "Run"));
    require(level->body_count == 3);
    gw_properties last = body_named(level, "frame 3")->properties;
    assert_near(gw_find_property(last, "seconds")->number, 0.25, 0);
    assert_string_equal(gw_find_property(last, "animation")->text, "Run");
}

TEST(a_frame_keeps_the_user_data_of_its_tag_and_its_cels)
{
    const char *rule = "layer=body -> sensor";
    const gw_level *level = loaded(arena, animation(arena),
                                   OPTIONS(.each_frame = true, .rules = &rule, .rule_count = 1));
    int marked = 0;
    for (int i = 1; i < level->body_count; i++) {
        gw_properties own = level->bodies[i]->properties;
        const gw_property *cel = gw_find_property(own, "cel");
        const gw_property *tag = gw_find_property(own, "animation_data");
        if (cel) {
            require(tag);
            assert_string_equal(gw_find_property(cel->members, "text")->text, "footstep");
            assert_string_equal(gw_find_property(tag->members, "text")->text, "loops");
            marked++;
        }
    }
    assert_int_equal(marked, 2); // the second frame, and the third, whose cel links to it
}

static gw_samples first_pixel_of(gw_arena *arena, const gw_level *level, const char *source)
{
    gw_bytes *file = gw_load_picture(level, source, NULL, NULL);
    require(file);
    gw_arena_defer(arena, gw_free, file);
    gw_png *png = gw_open_png(arena, *file, "a.png", 1);
    return gw_png_samples(png, gw_next_png_row(png));
}

TEST(art_is_in_the_order_of_the_cels_with_blend_modes_baked_in)
{
    sprite_writer w = begin_sprite(arena, 40, 30, 4, 0);
    PUT_LAYER(&w, "shade", .mode = 1);
    PUT_LAYER(&w, "wall");
    begin_cel(&w, 0, 3, 4, 0, 1);
    PUT(&w, "224", 1, 1, 0xFF808080);
    put_box(&w, 1, (gw_crop){0, 0, 9, 9}, red);
    const gw_level *level = loaded(arena, finish_sprite(&w), OPTIONS(.art = true));
    require(level->image_count == 2);
    assert_string_equal(level->images[1]->layer, "shade");
    assert_true(level->images[1]->order > level->images[0]->order);
    assert_near(level->images[1]->origin.y, 4, 0);
    gw_samples shade = first_pixel_of(arena, level, level->images[1]->source);
    assert_true(shade.r == 128 * 257 && shade.g == 0);
}

TEST(a_sprite_serves_wherever_a_png_does)
{
    sprite_writer w = begin_sprite(arena, 40, 30, 4, 0);
    PUT_LAYER(&w, "a");
    put_box(&w, 0, (gw_crop){0, 0, 9, 9}, red);
    const char *path =
        saved_source(arena, "a.ase", finish_sprite(&w),
                     "{'materials': [{'name': 'lava', 'color': 'red', 'texture': 'source'}]}");
    gw_error error;
    const gw_level *level = kept_level(arena, gw_load_level(path, NULL, &error), &error);
    assert_near(body_area(level, level->bodies[0], "lava"), 81, 0);
    assert_int_equal(first_pixel_of(arena, level, "a.ase").r, GW_FULL_SAMPLE);
    gw_bytes *materials = gw_suggest_materials(path, NULL, NULL);
    gw_arena_defer(arena, gw_free, materials);
    assert_contains(materials->data, "#ff0000");
    gw_terrain *pixels = gw_load_pixel_terrain(path, NULL, NULL, NULL);
    require(pixels);
    gw_arena_defer(arena, gw_free, pixels);
    assert_int_equal(gw_material_at(pixels, (gw_vec2){4, 4}), 0);
    assert_int_equal(gw_material_at(pixels, (gw_vec2){14, 4}), -1);
}

TEST(a_file_that_is_cut_off_anywhere_is_refused_by_name)
{
    gw_bytes file = animation(arena);
    for (size_t size = 6; size < file.size; size++) {
        const char *text = refusal(arena, (gw_bytes){file.data, size}, NULL);
        assert_contains(text, "a.ase: error: ");
        assert_contains(text, "is cut short, at byte ");
    }
}

TEST(damage_anywhere_is_survived)
{
    gw_bytes file = animation(arena);
    uint8_t *bytes = GW_COPY(arena, uint8_t, file.data, file.size);
    int refused = 0;
    for (size_t i = 12; i < file.size; i++) {
        bytes[i] ^= 0xFF;
        gw_error error;
        gw_level *level = gw_load_level_from_memory(
            (gw_bytes){bytes, file.size}, NULL, OPTIONS(.art = true, .each_frame = true), &error);
        refused += !level;
        assert_true(level || error.status != GW_OUT_OF_MEMORY);
        gw_free(level);
        bytes[i] ^= 0xFF;
    }
    assert_in_range(refused, 50, file.size / 2);
}

TEST(a_faulty_cel_is_named_with_its_layer_and_frame)
{
    sprite_writer w = begin_sprite(arena, 40, 30, 4, 0);
    PUT_LAYER(&w, "rock");
    begin_cel(&w, 0, 0, 0, 2, 0);
    PUT(&w, "22", 900, 900);
    put_packed(&w, "few", 3);
    assert_contains(refusal(arena, finish_sprite(&w), NULL),
                    "'rock, frame 1': the compressed data is cut short");
}

TEST(a_sprite_past_a_limit_is_refused)
{
    sprite_writer w = begin_sprite(arena, 65535, 65535, 4, 0);
    assert_contains(refusal(arena, finish_sprite(&w), NULL), "65535 x 65535");
    w = begin_sprite(arena, 10, 10, 4, 0);
    for (int i = 0; i < 20; i++) {
        PUT_LAYER(&w, "a");
        put_box(&w, i, (gw_crop){0, 0, 10, 10}, red);
    }
    gw_limits limits = gw_default_limits();
    limits.pixels = 100;
    assert_contains(
        refusal(arena, finish_sprite(&w), OPTIONS(.host = &(gw_host){.limits = &limits})),
        "raise the limit 'pixels'");
}

TEST(a_layers_art_belongs_to_what_the_layer_gives)
{
    gw_bytes file =
        LAYERS({.name = "sky ignore parallax=0.5"}, {.name = "rock"}, {.name = "crate dynamic"});
    const gw_level *level = loaded(arena, file, OPTIONS(.art = true));
    require(level->image_count == 3);
    assert_true(level->images[0]->parallax.x == 0.5 && !*level->images[0]->body);
    assert_string_equal(level->images[1]->body, "terrain");
    assert_string_equal(level->images[2]->owner, body_named(level, "crate")->id);
}

TEST(a_size_that_looks_like_gzip_is_only_a_size)
{
    gw_bytes file = LAYERS({.name = "rock"});
    uint8_t *bytes = GW_ZEROED(arena, uint8_t, 0x8B1F);
    memcpy(bytes, file.data, file.size);
    bytes[0] = 0x1F;
    bytes[1] = 0x8B;
    assert_near(terrain_area(loaded(arena, (gw_bytes){bytes, 0x8B1F}, NULL)), 10, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_visible_layers_are_solid_unless_others_are_asked_for),
        cmocka_unit_test(a_collision_layer_counts_hidden_or_faded_and_has_no_art),
        cmocka_unit_test(names_and_rules_carry_tags),
        cmocka_unit_test(later_layers_cover_earlier_ones),
        cmocka_unit_test(each_blob_of_an_entity_layer_is_one),
        cmocka_unit_test(a_slice_is_an_entity_with_its_user_data),
        cmocka_unit_test(a_frame_is_chosen_by_its_number_or_its_tag),
        cmocka_unit_test(each_frame_can_give_a_body),
        cmocka_unit_test(a_frame_keeps_the_user_data_of_its_tag_and_its_cels),
        cmocka_unit_test(art_is_in_the_order_of_the_cels_with_blend_modes_baked_in),
        cmocka_unit_test(a_sprite_serves_wherever_a_png_does),
        cmocka_unit_test(a_file_that_is_cut_off_anywhere_is_refused_by_name),
        cmocka_unit_test(damage_anywhere_is_survived),
        cmocka_unit_test(a_faulty_cel_is_named_with_its_layer_and_frame),
        cmocka_unit_test(a_sprite_past_a_limit_is_refused),
        cmocka_unit_test(a_layers_art_belongs_to_what_the_layer_gives),
        cmocka_unit_test(a_size_that_looks_like_gzip_is_only_a_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
