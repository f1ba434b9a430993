// From LDtk projects to levels: worlds, values, entities, art, and what is refused.
#include "support/failure.h"
#include "support/terrains.h"

#include "base/file.h"
#include "base/text.h"
#include "math/vector.h"

// Every layer is 3 by 2 cells of 16 pixels.
#define LAYER_OF(name, type, more)                                                                 \
    "{'__identifier':'" name "','__type':'" type "','__cWid':3,'__cHei':2,'__gridSize':16," more "}"
#define VALUES(name, csv) LAYER_OF(name, "IntGrid", "'layerDefUid':1,'intGridCsv':[" csv "]")
#define THINGS(entities) LAYER_OF("Things", "Entities", "'entityInstances':[" entities "]")
#define AUTO(uid, tiles)                                                                           \
    LAYER_OF("Auto", "AutoLayer",                                                                  \
             "'layerDefUid':" #uid ",'__tilesetDefUid':9,'autoLayerTiles':[" tiles "]")
#define TILE(x, y, id, flips) "{'px':[" #x "," #y "],'src':[32,0],'t':" #id ",'f':" #flips "}"
#define ENTITY(name, uid, x, y, more)                                                              \
    "{'__identifier':'" name "','iid':'id-" name "','defUid':" #uid ",'px':[" #x "," #y "],"       \
    "'__pivot':[0.5,1],'width':20,'height':10," more "}"
#define FIELD(name, value) "{'__identifier':'" name "','__value':" value "}"
#define FIELDS(fields) "'fieldInstances':[" fields "]"
#define LEVEL(name, more, layers)                                                                  \
    "{'identifier':'" name "','iid':'id-" name "','pxWid':48,'pxHei':32," more                     \
    "'layerInstances':[" layers "]}"
#define FLOOR VALUES("Collisions", "0,0,0,1,1,1")
#define PICTURE "'__tile':{'tilesetUid':9,'x':16,'y':0,'w':16,'h':16}"

// Value 1 has no identifier, and value 2 has the one that is given. Tile 5 is a slope.
static const char *project_text(gw_arena *arena, const char *value, const char *worlds)
{
    return double_quoted(
        arena,
        gw_format_text(
            arena,
            "{'jsonVersion':'1.5.3','defs':{'layers':[{'uid':1,'intGridValues':[{'value':2,"
            "'identifier':'%s'},{'value':1,'identifier':null}]},{'uid':2,'autoSourceLayerDefUid':1}"
            ","
            "{'uid':3,'parallaxFactorX':0.5,'parallaxFactorY':0.25,'parallaxScaling':false}],"
            "'entities':[{'uid':1,'tileRenderMode':'FitInside'},{'uid':2,'tags':['kinematic','big']"
            "},"
            "{'uid':3,'tags':['sensor']},{'uid':4,'tileRenderMode':'Repeat'},"
            "{'uid':5,'tileRenderMode':'NineSlice','nineSliceBorders':[4,4,4,4]}],"
            "'tilesets':[{'uid':9,'identifier':'T','relPath':'art\\\\t.png','tileGridSize':16,"
            "'enumTags':[{'enumValueId':'Slope_right','tileIds':[5]}]}]},\n%s}",
            value, worlds));
}

static const gw_level *project_of(gw_arena *arena, const char *value, const char *worlds,
                                  const gw_load_options *options)
{
    gw_error error;
    gw_bytes text = bytes_of(project_text(arena, value, worlds));
    return kept_level(arena, gw_load_level_from_memory(text, NULL, options, &error), &error);
}

static const char *one_level(gw_arena *arena, const char *layers)
{
    return gw_format_text(arena, "'levels':[" LEVEL("A", "'worldX':100,", "%s") "]", layers);
}

static const gw_level *layers_of(gw_arena *arena, const char *value, const char *layers,
                                 const gw_load_options *options)
{
    return project_of(arena, value, one_level(arena, layers), options);
}

static const gw_property *at(gw_properties properties, const char *key)
{
    const gw_property *property = gw_find_property(properties, key);
    require(property);
    return property;
}

static void assert_point(gw_vec2 point, double x, double y)
{
    assert_near(point.x, x, 0);
    assert_near(point.y, y, 0);
}

TEST(levels_lie_where_each_layout_puts_them)
{
    static const struct {
        const char *layout;
        gw_bounds bounds;
    } cases[] = {{"Free", {{-48, -1}, {47, 96}}},
                 {"GridVania", {{-48, -1}, {47, 96}}},
                 {"LinearHorizontal", {{0, 0}, {96, 32}}},
                 {"LinearVertical", {{0, 0}, {48, 64}}}};
    for (int i = 0; i < GW_COUNT_OF(cases); i++) {
        const char *world = gw_format_text(
            arena,
            "'worldLayout':'%s','levels':[" LEVEL("A", "'worldX':-1,'worldY':-1,", FLOOR) "," LEVEL(
                "B", "'worldX':-48,'worldY':64,", FLOOR) "]",
            cases[i].layout);
        const gw_level *level = project_of(arena, "", world, NULL);
        assert_memory_equal(&level->bounds, &cases[i].bounds, sizeof(gw_bounds));
        assert_near(terrain_area(level), 6 * 256, 0);
        assert_point(project_of(arena, "", world, OPTIONS(.level = "b", .art = true))->bounds.max,
                     48, 32);
    }
}

TEST(a_world_or_a_depth_can_be_chosen)
{
    const char *worlds =
        "'levels':[],'worlds':[{'identifier':'Over','levels':[" LEVEL("A", "", FLOOR) "," LEVEL(
            "B", "'worldDepth':1,",
            VALUES("Collisions",
                   "1,0,0,0,0,0")) "]},{'identifier':'Under','levels':"
                                   "[" LEVEL("C", "", VALUES("Collisions", "1,1,0,0,0,0")) "]}]";
    const gw_level *level = project_of(arena, "", worlds, NULL);
    assert_near(terrain_area(level), 4 * 256, 0);
    assert_contains(warnings_of(arena, level), "'Over' is loaded and not 'Under'");
    assert_contains(warnings_of(arena, level), "overlaps 'A' at another depth");
    assert_near(terrain_area(project_of(arena, "", worlds, OPTIONS(.level = "Under"))), 512, 0);
    assert_near(terrain_area(project_of(arena, "", worlds, OPTIONS(.level = "depth=1"))), 256, 0);
}

TEST(levels_keep_their_fields_and_neighbours)
{
    const char *world = "'levels':[" LEVEL(
        "A",
        "'__neighbours':[{'levelIid':'id-B','dir':'e'}]," FIELDS(FIELD("music", "'drums'")) ",",
        FLOOR) "," LEVEL("B", "'worldX':48,", FLOOR) "]";
    gw_properties all = project_of(arena, "", world, NULL)->properties;
    assert_near(at(at(at(all, "B")->members, "__bounds")->members, "x")->number, 48, 0);
    gw_properties own = project_of(arena, "", world, OPTIONS(.level = "A"))->properties;
    assert_string_equal(at(own, "music")->text, "drums");
    gw_properties neighbours = at(own, "__neighbours")->members;
    require(neighbours.count == 1);
    assert_string_equal(at(neighbours.items[0].members, "level")->text, "B");
    assert_string_equal(at(neighbours.items[0].members, "direction")->text, "e");
}

TEST(a_collision_layer_leaves_other_values_out)
{
    const char *layers = VALUES("Biomes", "2,2,2,0,0,0") "," FLOOR;
    const gw_level *level = layers_of(arena, "forest", layers, NULL);
    assert_near(terrain_area(level), 768, 0);
    assert_contains(warnings_of(arena, level), "'Biomes' are left out");
    assert_near(terrain_area(layers_of(arena, "forest", layers, OPTIONS(.solid = GW_SOLID_CELLS))),
                1536, 0);

    // Without one, all count, hidden or not. A layer of entities is none, whatever its name.
    level = layers_of(
        arena, "forest",
        LAYER_OF("Obstacles", "Entities",
                 "'entityInstances':[" ENTITY(
                     "Rock", 1, 0, 0,
                     FIELDS(FIELD("material",
                                  "'wood'"))) "]") "," LAYER_OF("Grid", "IntGrid",
                                                                "'visible':false,'__pxTotalOffsetY'"
                                                                ":3,'intGridCsv':[1,0,0,0,0,0]"),
        NULL);
    assert_near(terrain_area(level), 256, 0);
    assert_point(gw_body_bounds(level->bodies[0]).min, 100, 3);
    assert_string_equal(warnings_of(arena, level), "");

    layers = VALUES("Zones_sensor", "1,0,0,0,0,0") "," FLOOR;
    assert_true(body_named(layers_of(arena, "", layers, NULL), "Zones")->sensor);
    assert_int_equal(
        layers_of(arena, "", layers, OPTIONS(.layers = STRINGS("Zones_sensor"), .layer_count = 1))
            ->body_count,
        2);
}

TEST(a_value_names_its_material_and_its_tags)
{
    const char *layer = VALUES("Collisions", "2,2,0,1,1,1");
    const gw_level *level = layers_of(arena, "old_rock", layer, NULL);
    assert_near(body_area(level, level->bodies[0], "old_rock"), 512, 0);
    assert_near(body_area(level, level->bodies[0], "ground"), 768, 0);
    level = layers_of(arena, "rock", layer, OPTIONS(RULES("name=rock -> material=ice")));
    assert_near(body_area(level, level->bodies[0], "ice"), 512, 0);
    level = layers_of(arena, "wood_one_way", layer, NULL);
    assert_true(body_named(level, "wood")->one_way);
    assert_near(body_area(level, body_named(level, "wood"), "wood"), 512, 0);
    assert_true(body_named(layers_of(arena, "DeepWater", layer, NULL), "DeepWater")->sensor);
    assert_true(body_named(layers_of(arena, "", VALUES("Ladders", "1,0,0,0,0,0"), NULL), "Ladders")
                    ->sensor);
    assert_near(terrain_area(layers_of(arena, "lava_wall", layer, NULL)), 1280, 0);
    assert_near(terrain_area(
                    layers_of(arena, "water", layer, OPTIONS(RULES("name=water -> sensor=false")))),
                1280, 0);
    assert_near(terrain_area(layers_of(arena, "water_slope", layer, OPTIONS(.no_tags = true))),
                1280, 0);
    level = layers_of(arena, "start", VALUES("Collisions", "0,2,0,1,1,1"), NULL);
    require(level->entity_count == 1);
    assert_point(level->entities[0]->position, 124, 8);
}

static bool is_solid_at(gw_arena *arena, const gw_level *level, double x, double y)
{
    return gw_material_at(terrain_of(arena, level, NULL), (gw_vec2){100 + x, y}) != GW_EMPTY;
}

TEST(a_value_can_name_a_slope_or_a_half_block)
{
    static const struct {
        const char *name, *material;
        double area;
        gw_vec2 solid;
    } cases[] = {
        {"slope_right", "ground", 128, {14, 8}},   {"IceSlopeLeft", "Ice", 128, {1, 4}},
        {"slope_down", "ground", 128, {1, 4}},     {"slope_ceiling_left", "ground", 128, {2, 1}},
        {"slope_tr_45", "ground", 128, {15, 12}},  {"slope_right_low", "ground", 64, {15, 10}},
        {"ramp_left_high", "ground", 192, {1, 2}}, {"half_block", "ground", 128, {8, 12}},
        {"wood_half_top", "wood", 128, {8, 4}},    {"half_left", "ground", 128, {4, 2}},
    };
    const char *layer = VALUES("Grid", "2,0,0,0,0,0");
    for (int i = 0; i < GW_COUNT_OF(cases); i++) {
        const gw_level *level = layers_of(arena, cases[i].name, layer, NULL);
        assert_near(body_area(level, level->bodies[0], cases[i].material), cases[i].area, 0);
        assert_true(is_solid_at(arena, level, cases[i].solid.x, cases[i].solid.y));
    }
    assert_near(terrain_area(layers_of(arena, "slope", layer, OPTIONS(.solid = GW_SOLID_CELLS))),
                256, 0);
}

TEST(a_tiles_enum_tag_shapes_the_cell_beneath_it)
{
    const gw_level *level = layers_of(
        arena, "ice",
        AUTO(2, TILE(0, 0, 5, 1) "," TILE(16, 0, 4, 0)) "," VALUES("Grid", "2,2,0,0,0,0"), NULL);
    assert_near(body_area(level, level->bodies[0], "ice"), 128 + 256, 0);
    assert_true(is_solid_at(arena, level, 1, 4) && !is_solid_at(arena, level, 14, 4));
    level = layers_of(arena, "",
                      LAYER_OF("Painted", "Tiles",
                               "'__tilesetDefUid':9,'gridTiles':[" TILE(0, 0, 5, 0) "," TILE(
                                   16, 0, 4, 0) "]") "," FLOOR,
                      NULL);
    assert_near(terrain_area(level), 128 + 768, 0);
}

TEST(an_entity_stands_at_its_centre_with_typed_fields)
{
    const gw_level *level = layers_of(
        arena, "",
        THINGS(ENTITY(
            "Mob", 1, 24, 16,
            FIELDS(FIELD("life", "3") "," FIELD("awake", "true") "," FIELD(
                "loot", "['Key',null]") ","
                                        "{'__identifier':'tint','__type':'Color','__value':'#"
                                        "AABBCC'}," FIELD("home", "{'cx':2,'cy':1}") "," FIELD(
                                            "friend",
                                            "{'entityIid':'id-B'}") "," FIELD("icon",
                                                                              "{'tilesetUid':9,'x':"
                                                                              "16,'y':0,'w':8,'h':"
                                                                              "4}")))) "," FLOOR,
        NULL);
    require(level->entity_count == 1);
    const gw_entity *mob = level->entities[0];
    assert_string_equal(mob->kind, "Mob");
    assert_string_equal(mob->id, "id-Mob");
    assert_point(mob->position, 124, 11);
    assert_point((gw_vec2){mob->width, mob->height}, 20, 10);
    assert_near(at(mob->properties, "life")->number, 3, 0);
    assert_int_equal(at(mob->properties, "awake")->type, GW_VALUE_BOOL);
    assert_int_equal(at(mob->properties, "loot")->members.items[1].type, GW_VALUE_NULL);
    assert_string_equal(at(mob->properties, "tint")->text, "#aabbcc");
    assert_near(at(at(mob->properties, "home")->members, "x")->number, 140, 0);
    assert_string_equal(at(mob->properties, "friend")->text, "id-B");
    assert_string_equal(at(at(mob->properties, "icon")->members, "source")->text, "art/t.png");
}

TEST(points_and_references_make_paths_and_targets)
{
    static const char *const cases[][2] = {
        {"[{'cx':2,'cy':0}]", "{'entityIid':'id-Lift'}"},
        {"{'cx':2,'cy':0}", "[{'entityIid':'id-Lift'}]"},
        {"{'entityIid':'id-Stop'}", "{'cx':0,'cy':0}"},
    };
    for (int i = 0; i < GW_COUNT_OF(cases); i++) {
        const char *layer = gw_format_text(
            arena,
            THINGS(
                ENTITY("Lift", 2, 8, 16,
                       "'__grid':[0,0]," FIELDS(FIELD("path", "%s") "," FIELD(
                           "speed", "30"))) "," ENTITY("Stop", 1, 40, 16,
                                                       FIELDS("")) "," ENTITY("Switch", 3, 24, 32,
                                                                              FIELDS(FIELD("target",
                                                                                           "%s")))),
            cases[i][0], cases[i][1]);
        const gw_level *level = layers_of(arena, "", layer, NULL);
        const gw_body *lift = body_named(level, "Lift");
        require(lift->path && lift->path->point_count == 2);
        assert_point(lift->path->points[0], 108, 11);
        assert_point(lift->path->points[1], 140, 11);
        assert_near(lift->path->speed, 30, 0);
        require(body_named(level, "Switch")->target_count == 1);
        assert_string_equal(body_named(level, "Switch")->targets[0], "id-Lift");
        assert_int_equal(level->entity_count, 1);
        assert_string_equal(warnings_of(arena, level), "");
    }
}

TEST(stacked_tiles_become_layers_in_their_order)
{
    const gw_level *level =
        layers_of(arena, "",
                  AUTO(7, TILE(16, 0, 1, 0) "," TILE(16, 0, 2, 1) "," TILE(
                              0, 16, 1, 0) ",{'px':[19,0],'src':[0,0],'t':0,'f':0,'a':0.5}"),
                  OPTIONS(.art = true));
    require(level->tile_layer_count == 3);
    const gw_tile_layer *const *layers = level->tile_layers;
    assert_point(gw_cell_position(layers[0], 1, 0), 116, 0);
    assert_int_equal(layers[0]->blocks[0].cells[1], layers[0]->blocks[0].cells[2]);
    const gw_tile *flipped = level->tiles[layers[1]->blocks[0].cells[0]];
    assert_point(flipped->origin, 16, 0);
    assert_point(flipped->across, -16, 0);
    assert_int_equal(flipped->crop.x, 32);
    assert_point(level->tiles[layers[2]->blocks[0].cells[0]]->origin, 3, 0);
    assert_near(layers[2]->opacity, 0.5, 0);
}

// The layer is in place when the view is at the middle of its level, which is 124, 16.
TEST(parallax_moves_art_as_the_editor_does)
{
    const gw_level *level = layers_of(arena, "", AUTO(3, TILE(0, 0, 1, 0)), OPTIONS(.art = true));
    require(level->tile_layer_count == 1);
    assert_point(level->tile_layers[0]->parallax, 0.5, 0.75);
    assert_point(level->tile_layers[0]->origin, 100 - 62, -4);
}

TEST(entities_and_backgrounds_have_pictures)
{
    const gw_load_options *art = OPTIONS(.art = true);
    const gw_level *level = layers_of(arena, "", THINGS(ENTITY("Mob", 1, 24, 16, PICTURE)), art);
    require(level->image_count == 1);
    assert_point(level->images[0]->origin, 119, 6);
    assert_point(level->images[0]->across, 10, 0);
    assert_string_equal(level->images[0]->owner, "id-Mob");
    level = layers_of(arena, "", THINGS(ENTITY("Belt", 4, 24, 16, PICTURE)), art);
    require(level->image_count == 2);
    assert_int_equal(level->images[1]->crop.width, 4);
    assert_int_equal(
        layers_of(arena, "", THINGS(ENTITY("Door", 5, 24, 16, PICTURE)), art)->image_count, 12);

    level = project_of(arena, "",
                       "'levels':[" LEVEL("A",
                                          "'__bgColor':'#102030','bgRelPath':'sky.png','__bgPos':{'"
                                          "cropRect':[4,0,20,16],'scale':[2,2],'topLeftPx':[4,0]},",
                                          AUTO(7, TILE(0, 0, 1, 0))) "]",
                       art);
    require(level->image_count == 1 && level->tile_layer_count == 1);
    assert_true(level->images[0]->order < level->tile_layers[0]->order);
    assert_point(level->images[0]->across, 40, 0);
    assert_int_equal(level->background.g, 0x20);
}

TEST(a_tileset_may_be_an_aseprite_file)
{
    const char *text =
        replaced(arena, project_text(arena, "", one_level(arena, AUTO(7, TILE(0, 0, 1, 0)))),
                 "art\\\\t.png", "temple.aseprite");
    gw_error error;
    const gw_level *level = kept_level(
        arena,
        gw_load_level_from_memory(bytes_of(text), PROJECT_FOLDER "/examples/levels/a.ldtk",
                                  OPTIONS(.art = true), &error),
        &error);
    gw_assets *assets = gw_load_assets(level, NULL, &error);
    gw_arena_defer(arena, gw_free, assets);
    require(assets && assets->texture_count == 1);
    assert_memory_equal(assets->textures[0]->content.data, "\x89PNG", 4);
}

TEST(a_levels_own_file_is_read_listed_and_watched)
{
    const char *text = project_text(arena, "",
                                    "'levels':[{'identifier':'A','pxWid':48,'pxHei':32,'"
                                    "layerInstances':null,'externalRelPath':'A.ldtkl'}]");
    const char *path = saved_source(arena, "game.ldtk", bytes_of(text), NULL);
    const char *own = gw_path_beside(arena, path, "A.ldtkl");
    gw_error error;
    assert_null(gw_load_level(path, NULL, &error));
    assert_contains(error.text, "A.ldtkl' is missing");

    gw_write_file(arena, own, bytes_of(double_quoted(arena, LEVEL("A", "", FLOOR))));
    assert_null(gw_load_level(own, NULL, &error));
    assert_contains(error.text, "give the .ldtk file, with the option 'level' set to 'A'");
    gw_watcher *watcher = gw_watch_level(path, NULL, NULL);
    gw_arena_defer(arena, gw_free, watcher);
    require(gw_poll_watcher(watcher, NULL) == GW_WATCH_LOADED);
    assert_string_equal(gw_watched_level(watcher)->files[1], own);
    gw_write_file(arena, own,
                  bytes_of(double_quoted(arena, LEVEL("A", "", VALUES("Walls", "1,0,0,0,0,0")))));
    require(gw_poll_watcher(watcher, NULL) == GW_WATCH_LOADED);
    assert_near(terrain_area(gw_watched_level(watcher)), 256, 0);
}

static gw_error refusal_of_text(const char *text, const gw_load_options *options)
{
    gw_error error;
    assert_null(gw_load_level_from_memory(bytes_of(text), "a.ldtk", options, &error));
    return error;
}

TEST(bad_projects_are_refused_with_the_place_and_the_cause)
{
    const char *text = project_text(arena, "", one_level(arena, FLOOR));
    static const char *const cases[][3] = {
        {"0,0,0,1,1,1", "0,1", "a.ldtk:2: error: 'Collisions': the layer is 3 by 2 cells"},
        {"0,0,0,1,1,1", "0,0,0,1,1,-1", "a.ldtk:2: error: \"intGridCsv\" has -1"},
        {"\"__gridSize\":16", "\"__gridSize\":0", "'Collisions': \"__gridSize\" is not a whole"},
        {"\"pxWid\":48,", "", "'A': \"pxWid\" is missing"},
        {"\"worldX\":100", "\"worldX\":1e30", "'A': \"worldX\" is over"},
        {"1.5.3", "0.7.2", "from LDtk 0.7.2"},
    };
    for (int i = 0; i < GW_COUNT_OF(cases); i++) {
        assert_contains(refusal_of_text(replaced(arena, text, cases[i][0], cases[i][1]), NULL).text,
                        cases[i][2]);
    }
    assert_contains(refusal_of_text(text, OPTIONS(.level = "Cellar")).text, "choose among 'A'");
    assert_contains(refusal_of_text(text, OPTIONS(.solid = GW_SOLID_SHAPES)).text, "auto or cells");
}

TEST(a_small_file_cannot_ask_for_much)
{
    const gw_load_options *art = OPTIONS(.art = true);
    const char *tiles = project_text(arena, "", one_level(arena, AUTO(7, TILE(0, 0, 1, 0))));
    const char *vast = replaced(arena, tiles, "\"__cWid\":3", "\"__cWid\":99999999");
    assert_contains(refusal_of_text(vast, art).text, "the limit 'cells'");
    const char *belt =
        project_text(arena, "", one_level(arena, THINGS(ENTITY("Belt", 4, 0, 0, PICTURE))));
    vast = replaced(arena, belt, "\"width\":20", "\"width\":99999999");
    assert_contains(refusal_of_text(vast, art).text, "the limit 'objects'");

    gw_limits limits = gw_default_limits();
    limits.cells = 5;
    const char *floor = project_text(arena, "", one_level(arena, FLOOR));
    assert_int_equal(refusal_of_text(floor, OPTIONS(.host = &(gw_host){.limits = &limits})).status,
                     GW_OVER_LIMIT);
}

TEST(unknown_json_says_what_it_is_not)
{
    assert_contains(
        refusal_of_text("{\"name\": 1}", NULL).text,
        "JSON, but not a Tiled map or world, an LDtk project, a recipe or a built level");
    assert_contains(refusal_of_text("{\"materials\": []}", NULL).text, "a materials file");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(levels_lie_where_each_layout_puts_them),
        cmocka_unit_test(a_world_or_a_depth_can_be_chosen),
        cmocka_unit_test(levels_keep_their_fields_and_neighbours),
        cmocka_unit_test(a_collision_layer_leaves_other_values_out),
        cmocka_unit_test(a_value_names_its_material_and_its_tags),
        cmocka_unit_test(a_value_can_name_a_slope_or_a_half_block),
        cmocka_unit_test(a_tiles_enum_tag_shapes_the_cell_beneath_it),
        cmocka_unit_test(an_entity_stands_at_its_centre_with_typed_fields),
        cmocka_unit_test(points_and_references_make_paths_and_targets),
        cmocka_unit_test(stacked_tiles_become_layers_in_their_order),
        cmocka_unit_test(parallax_moves_art_as_the_editor_does),
        cmocka_unit_test(entities_and_backgrounds_have_pictures),
        cmocka_unit_test(a_tileset_may_be_an_aseprite_file),
        cmocka_unit_test(a_levels_own_file_is_read_listed_and_watched),
        cmocka_unit_test(bad_projects_are_refused_with_the_place_and_the_cause),
        cmocka_unit_test(a_small_file_cannot_ask_for_much),
        cmocka_unit_test(unknown_json_says_what_it_is_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
