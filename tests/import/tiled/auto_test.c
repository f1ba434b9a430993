// What the mode `auto` makes of maps as people really save them.
#include "support/terrains.h"

#include "base/text.h"

#include <string.h>

#define TILES(name, more, csv)                                                                     \
    "<layer name='" name "' width='2' height='2'>" more "<data encoding='csv'>" csv                \
    "</data></layer>"
#define OBJECTS(name, objects) "<objectgroup name='" name "'>" objects "</objectgroup>"
#define FLAG(name, value)                                                                          \
    "<properties><property name='" name "' type='bool' value='" value "'/></properties>"
#define SLAB(more, inner) "<object id='1' y='24' width='32' height='8' " more ">" inner "</object>"
#define CORNER "<objectgroup><object id='1' width='8' height='4'/></objectgroup>"

// Gids: 1 plain, 2 collidable, 3 not colliding, 4 of the class Wall, 5 not solid, but with a shape.
#define TILESET                                                                                    \
    "<tileset firstgid='1' name='t' tilewidth='16' tileheight='16' tilecount='8' columns='8'>"     \
    "<tile id='1'>" FLAG("collidable", "true") "</tile>"                                           \
                                               "<tile id='2'>" FLAG(                               \
                                                   "collides",                                     \
                                                   "false") "</tile><tile id='3' type='Wall'/>"    \
                                                            "<tile id='4'>" FLAG("solid", "false") \
                                                                CORNER "</tile></tileset>"

static const gw_level *map_at(gw_arena *arena, const char *path, const char *content,
                              const gw_load_options *options)
{
    const char *text = gw_format_text(
        arena,
        "<map orientation='orthogonal' tilewidth='16' tileheight='16' width='2' height='2' "
        "parallaxoriginx='40' parallaxoriginy='-20'>" TILESET "%s</map>",
        content);
    gw_error error;
    return kept_level(arena, gw_load_level_from_memory(bytes_of(text), path, options, &error),
                      &error);
}

static double area_in(gw_arena *arena, const char *layers)
{
    return terrain_area(map_at(arena, NULL, layers, NULL));
}

TEST(a_mark_or_a_class_makes_a_tile_or_an_object_solid)
{
    assert_near(area_in(arena, TILES("Map", "", "1,1,2,2")), 512, 0);
    assert_near(area_in(arena, TILES("Map", "", "1,1,1,4")), 256, 0);
    assert_near(area_in(arena, TILES("Sky", "", "1,1,1,1")
                                   TILES("Rock", FLAG("collidable", "true"), "1,0,0,0")),
                256, 0);
    assert_near(
        area_in(arena, TILES("Sky", "", "1,1,1,1") OBJECTS("Things", SLAB("type='collision'", ""))),
        256, 0);
    assert_near(area_in(arena, OBJECTS("Things", "<object id='1' gid='2' y='16'/>")), 256, 0);
}

TEST(a_false_mark_always_wins)
{
    assert_near(area_in(arena, TILES("Walls", "", "1,3,3,5")), 256, 0);
    assert_near(area_in(arena, TILES("Map", "", "1,3,3,5")), 256, 0);
    assert_near(
        area_in(arena, TILES("A", "", "2,0,0,0") TILES("B", FLAG("solid", "false"), "0,2,4,0")),
        256, 0);
    const gw_level *level =
        map_at(arena, NULL, OBJECTS("Collision", SLAB("", FLAG("collides", "false"))), NULL);
    assert_near(terrain_area(level), 0, 0);
    assert_int_equal(level->entity_count, 1);
}

TEST(a_ground_layer_is_tried_before_every_cell)
{
    const gw_level *level =
        map_at(arena, NULL, TILES("Sky", "", "1,1,1,1") OBJECTS("Ground", SLAB("", "")), NULL);
    assert_near(terrain_area(level), 256, 0);
    assert_contains(warnings_of(arena, level), "'Sky' are left out");
    assert_near(area_in(arena, TILES("Floor", "", "1,1,1,1") TILES("Map", "", "2,0,0,0")), 256, 0);

    level = map_at(arena, NULL, TILES("Sky", "", "1,1,1,1") TILES("Rock", "", "1,0,0,0"), NULL);
    assert_near(terrain_area(level), 1024, 0);
    assert_contains(warnings_of(arena, level), "every cell of 'Sky' and 'Rock' is");
}

TEST(decoration_beside_a_clear_collision_layer_is_only_noted)
{
    const gw_level *level =
        map_at(arena, NULL, TILES("Sky", "", "1,1,1,1") TILES("Collision", "", "1,0,0,0"), NULL);
    assert_string_equal(warnings_of(arena, level), "");
    assert_contains(notes_of(arena, level), "decoration: the tiles of 'Sky'");
}

TEST(an_object_layer_that_is_asked_for_is_solid)
{
    const gw_level *level =
        map_at(arena, NULL, TILES("Walls", "", "1,1,1,1") OBJECTS("Ledges", SLAB("", "")),
               OPTIONS(.layers = STRINGS("Ledges"), .layer_count = 1));
    assert_near(terrain_area(level), 256, 0);
}

TEST(a_solid_object_keeps_its_class)
{
    const gw_level *level =
        map_at(arena, NULL, OBJECTS("Things", SLAB("type='spring'", FLAG("solid", "true"))), NULL);
    assert_near(terrain_area(level), 256, 0);
    require(level->entity_count == 1);
    assert_string_equal(level->entities[0]->kind, "spring");
    assert_string_equal(level->entities[0]->id, "1");
    assert_near(level->entities[0]->position.y, 28, 0);

    level =
        map_at(arena, NULL, OBJECTS("Things", SLAB("type='crate'", FLAG("dynamic", "true"))), NULL);
    require(level->body_count == 2 && level->entity_count == 1);
    assert_string_equal(level->bodies[1]->id, "1");
    assert_string_equal(level->entities[0]->id, "1:entity");
    assert_int_equal(map_at(arena, NULL, OBJECTS("Solid", SLAB("", "")), NULL)->entity_count, 0);
}

TEST(a_name_that_happens_to_be_a_tag_is_pointed_out)
{
    const gw_level *level = map_at(arena, NULL, OBJECTS("Sounds", SLAB("name='static'", "")), NULL);
    assert_contains(warnings_of(arena, level), "'static': its whole name is a tag");
    level = map_at(arena, NULL, OBJECTS("Things", SLAB("name='ledge static'", "")), NULL);
    assert_string_equal(warnings_of(arena, level), "");
}

static gw_color black(gw_vec2 point, const void *context)
{
    (void)point;
    (void)context;
    return (gw_color){0, 0, 0, 255};
}

TEST(a_tile_with_no_size_takes_its_pictures)
{
    const char *content =
        "<tileset firstgid='9' name='c' tilewidth='64' tileheight='64'><tile id='0'>"
        "<image source='low.png'/></tile></tileset>" OBJECTS("Solid", "<object id='1' gid='9'/>");
    const char *picture =
        saved_source(arena, "low.png", painted_png(arena, 48, 20, 1, black, NULL), NULL);
    assert_near(
        terrain_area(map_at(arena, gw_format_text(arena, "%s.tmx", picture), content, NULL)),
        48 * 20, 0);
    assert_contains(warnings_of(arena, map_at(arena, NULL, content, NULL)), "takes the tileset's");
}

TEST(the_tileset_that_is_built_into_tiled_needs_no_file)
{
    assert_near(area_in(arena, "<tileset firstgid='9' source=':/automap-tiles.tsx'/>" TILES(
                                   "Solid", "", "1,10,0,0")),
                512, 0);
}

// The editor moves a layer by (1 - factor) times the sum of the view's centre and the origin.
TEST(the_parallax_origin_moves_art_as_the_editor_does)
{
    const gw_level *level = map_at(arena, NULL,
                                   "<layer name='Far' width='2' height='2' parallaxx='0.25' "
                                   "parallaxy='0.5'><data encoding='csv'>1,0,0,0</data></layer>",
                                   OPTIONS(.art = true));
    require(level->tile_layer_count == 1);
    assert_near(level->tile_layers[0]->origin.x, 30, 0);
    assert_near(level->tile_layers[0]->origin.y, -10, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mark_or_a_class_makes_a_tile_or_an_object_solid),
        cmocka_unit_test(a_false_mark_always_wins),
        cmocka_unit_test(a_ground_layer_is_tried_before_every_cell),
        cmocka_unit_test(decoration_beside_a_clear_collision_layer_is_only_noted),
        cmocka_unit_test(an_object_layer_that_is_asked_for_is_solid),
        cmocka_unit_test(a_solid_object_keeps_its_class),
        cmocka_unit_test(a_name_that_happens_to_be_a_tag_is_pointed_out),
        cmocka_unit_test(a_tile_with_no_size_takes_its_pictures),
        cmocka_unit_test(the_tileset_that_is_built_into_tiled_needs_no_file),
        cmocka_unit_test(the_parallax_origin_moves_art_as_the_editor_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
