// Tiled's files, in each of their spellings, read into the one model.
#include "base/file.h"
#include "base/text.h"
#include "import/tiled/map.h"
#include "support/failure.h"
#include "support/testing.h"

#include <string.h>
#include <sys/stat.h>

#define TMX(body) "<map width='2' height='2' tilewidth='8' tileheight='8'>" body "</map>"
#define TMJ(body) "{'width':2,'height':2,'tilewidth':8,'tileheight':8," body "}"
#define TMX_DATA(data) TMX("<tileset firstgid='1'/>\n<layer name='L'><data " data "</data></layer>")
#define TMJ_DATA(data) TMJ("'layers':[{'name':'L'," data "}],'tilesets':[{'firstgid':1}]")

typedef struct folder {
    const char *path;
    gw_report report;
} folder;

static folder new_folder(gw_arena *arena)
{
    return (folder){temporary_folder(arena), {.arena = arena}};
}

static const char *path_in(const folder *files, const char *name)
{
    return gw_format_text(files->report.arena, "%s/%s", files->path, name);
}

static void put(const folder *files, const char *name, const char *text)
{
    gw_arena *arena = files->report.arena;
    gw_write_file(arena, path_in(files, name), bytes_of(double_quoted(arena, text)));
}

static gw_tiled_map read_as(folder *files, const char *name, const char *text)
{
    gw_arena *arena = files->report.arena;
    gw_arena *scratch = gw_arena_open(arena);
    gw_bytes bytes = bytes_of(double_quoted(scratch, text));
    const char *path = path_in(files, name);
    gw_tiled_map map;
    if (*text == '<') {
        gw_xml_document document = gw_parse_xml(scratch, bytes, path);
        map = gw_read_tiled_xml(arena, &document, &files->report);
    } else {
        map = gw_read_tiled_json(arena, bytes, path, &files->report);
    }
    gw_arena_close(scratch);
    return map;
}

static gw_tiled_map read_alone(gw_arena *arena, const char *text)
{
    folder files = new_folder(arena);
    return read_as(&files, "map", text);
}

static gw_tiled_map read_in_project(folder *files, const char *project, const char *text)
{
    put(files, "game.tiled-project", project);
    put(files, "map", text);
    return read_as(files, "map", text);
}

static void append_properties(gw_buffer *text, gw_properties properties)
{
    for (int i = 0; i < properties.count; i++) {
        const gw_property *item = &properties.items[i];
        gw_append_format(text, "%s%s=", i > 0 ? " " : "", item->key);
        if (item->type == GW_VALUE_LIST || item->type == GW_VALUE_RECORD) {
            gw_append(text, item->type == GW_VALUE_LIST ? "[" : "{");
            append_properties(text, item->members);
            gw_append(text, item->type == GW_VALUE_LIST ? "]" : "}");
        } else if (item->type == GW_VALUE_TEXT) {
            gw_append_format(text, "'%s'", item->text);
        } else {
            const char *sign = item->type == GW_VALUE_BOOL ? "?" : "";
            gw_append_format(text, "%s%g", gw_tiled_is_reference(item) ? "@" : sign, item->number);
        }
    }
}

static const char *spelt(gw_arena *arena, gw_properties properties)
{
    gw_buffer text = {.arena = arena};
    append_properties(&text, properties);
    return gw_buffer_text(&text);
}

TEST(every_encoding_gives_the_same_cells)
{
    static const char *const maps[] = {
        TMX_DATA("><tile gid='1'/><tile/><tile gid='2147483650'/><tile gid='300'/>"),
        TMX_DATA("encoding='csv'>\r\n1,2147483648,\r\n2147483650, 300\r\n"),
        TMX_DATA("encoding='base64'>\n  AQAAA\n  AAAAAACAACALAEAAA==\n"),
        TMX_DATA("encoding='base64' compression='zlib'>eJxjZIAAJgaGBh1GBgYAA2MAsQ=="),
        TMX_DATA(
            "encoding='base64' compression='gzip'>H4sIAAAAAAACA2NkgAAmBoYGHUYGBgCaFzZaEAAAAA=="),
        TMX_DATA("encoding='base64' compression='zstd'>KLUv/SAQgQAAAQAAAAAAAAACAACALAEAAA=="),
        TMJ_DATA("'data':[1, 0,\n2147483650,300]"),
        TMJ_DATA("'data':[1.0, /* empty */ 0, -2147483646, 300]"),
        TMJ_DATA("'compression':'','data':'AQAAAAAAAAACAACALAEAAA==','encoding':'base64'"),
        TMJ_DATA("'data':'KLUv/SAQgQAAAQAAAAAAAAACAACALAEAAA==','compression':'zstd'"),
    };
    static const uint32_t wanted[] = {1, 0, GW_TILED_FLIP_X | 2, 300};
    for (int i = 0; i < GW_COUNT_OF(maps); i++) {
        gw_tiled_map map = read_alone(arena, maps[i]);
        require(map.layer_count == 1 && map.layers[0].chunk_count == 1);
        assert_memory_equal(map.layers[0].chunks[0].gids, wanted, sizeof wanted);
    }
}

TEST(text_longer_than_the_parsers_pieces_arrives_whole)
{
    gw_buffer text = {.arena = arena};
    gw_append(&text, "<map width='400' height='300' tilewidth='8' tileheight='8'> <tileset/>");
    for (int layer = 0; layer < 2; layer++) {
        gw_append(&text, " <layer> <data encoding='csv'>");
        for (int i = 0; i < 120000; i++) {
            gw_append_format(&text, "%d,", (i + layer) % 997);
        }
        gw_append(&text, "</data> </layer>");
    }
    gw_append(&text, "</map>");
    gw_tiled_map map = read_alone(arena, text.data);
    for (int i = 0; i < 240000; i++) {
        require((int)map.layers[i % 2].chunks[0].gids[i / 2] == (i / 2 + i % 2) % 997);
    }
}

TEST(groups_chunks_and_grids)
{
    static const char *const maps[] = {
        "<map orientation='hexagonal' renderorder='left-up' tilewidth='9' tileheight='8' "
        "hexsidelength='4' staggeraxis='x' staggerindex='even' infinite='1'><tileset firstgid='1'/>"
        "<group offsetx='1.5' visible='0' tintcolor='#80102030'><layer parallaxy='0.5'>"
        "<data encoding='csv'><chunk x='-16' y='4' width='2' height='1'>0,7</chunk></data></layer>"
        "<layer><data encoding='csv'/></layer></group>"
        "<imagelayer x='3' y='4' repeatx='1'><image source='./a\\..\\sky.png'/></imagelayer></map>",
        "{'orientation':'hexagonal','renderorder':'left-up','tilewidth':9,'tileheight':8,"
        "'hexsidelength':4,'staggeraxis':'x','staggerindex':'even','infinite':true,'layers':["
        "{'type':'group','offsetx':1.5,'visible':false,'tintcolor':'#80102030','layers':["
        "{'parallaxy':0.5,'chunks':[{'data':[0,7],'x':-16,'y':4,'width':2,'height':1}]},"
        "{'type':'tilelayer','chunks':[]}]},{'type':'imagelayer','offsetx':3,'offsety':4,"
        "'repeatx':true,'image':'sky.png'}],'tilesets':[{'firstgid':1}]}",
    };
    for (int i = 0; i < GW_COUNT_OF(maps); i++) {
        gw_tiled_map map = read_alone(arena, maps[i]);
        assert_true(map.orientation == GW_TILED_HEXAGONAL && map.hex_side == 4);
        assert_true(map.staggers_x && map.staggers_even && map.draws_leftwards &&
                    map.draws_upwards);
        const gw_tiled_layer *layers = map.layers;
        require(map.layer_count == 4 && layers[1].chunk_count == 1 && layers[2].chunk_count == 0);
        assert_true(!layers[0].visible && layers[0].offset.x == 1.5);
        assert_true(layers[0].tint.a == 0x80 && layers[0].tint.r == 0x10);
        assert_true(layers[1].parent == 0 && layers[1].parallax.y == 0.5);
        assert_true(layers[1].chunks[0].x == -16 && layers[1].chunks[0].gids[1] == 7);
        assert_true(layers[3].parent == GW_NONE && layers[3].offset.y == 4 && layers[3].repeats_x);
        assert_string_equal(layers[3].image.source, "sky.png");
    }
}

TEST(a_layer_may_have_no_data_or_say_where_it_starts)
{
    assert_int_equal(read_alone(arena, TMX("<layer/>")).layers[0].chunk_count, 0);
    assert_int_equal(read_alone(arena, TMX_DATA("encoding='csv'>")).layers[0].chunk_count, 0);
    gw_tiled_map map =
        read_alone(arena, TMJ_DATA("'x':0,'y':0,'startx':-16,'starty':3,'data':[1,1,1,1]"));
    assert_true(map.layers[0].chunks[0].x == -16 && map.layers[0].chunks[0].y == 3);
}

TEST(tilesets_of_every_age)
{
    static const char *const tilesets[] = {
        "<tileset tilewidth='8' tileheight='4' margin='1' spacing='2' objectalignment='right'>"
        "<image source='t.png' width='30' height='12'/><tile id='4' class='ice'><properties>"
        "<property name='c' type='color' value='#ff0000ff'/></properties><objectgroup><object>"
        "<polygon points='0,0 8,0.5 1,4'/></object></objectgroup><animation>"
        "<frame tileid='2' duration='50'/></animation></tile><tile id='1'/></tileset>",
        "{'tilewidth':8,'tileheight':4,'margin':1,'spacing':2,'objectalignment':'right',"
        "'image':'t.png','imagewidth':30,'imageheight':12,'tileproperties':{'4':{'c':'#ff0000ff'}},"
        "'tilepropertytypes':{'4':{'c':'color'}},'tiles':{'1':{},'4':{'type':'ice','objectgroup':"
        "{'objects':[{'polygon':[{'x':0,'y':0},{'x':8,'y':0.5},{'y':4,'x':1}]}]},"
        "'animation':[{'tileid':2,'duration':50}]}}}",
    };
    for (int i = 0; i < GW_COUNT_OF(tilesets); i++) {
        folder files = new_folder(arena);
        mkdir(path_in(&files, "sets"), 0700);
        put(&files, "sets/t", tilesets[i]);
        gw_tiled_map map = read_as(&files, "m", TMX("<tileset firstgid='5' source='sets\\t'/>"));
        const gw_tiled_tileset *set = &map.tilesets[gw_tiled_tileset_of(&map, GW_TILED_FLIP_Y | 9)];
        assert_true(set->columns == 3 && set->tile_count == 6);
        assert_true(set->alignment.x == 1 && set->alignment.y == 0.5);
        gw_tiled_tile tile = gw_tiled_tile_of(set, 4);
        assert_true(tile.x == 11 && tile.y == 7 && gw_tiled_tile_of(set, 2).x == 21);
        assert_string_equal(tile.class_name, "ice");
        assert_string_equal(tile.image.source, "sets/t.png");
        assert_string_equal(spelt(arena, tile.properties), "c='#0000ff'");
        require(tile.shape_count == 1 && tile.shapes[0].point_count == 3 && tile.frame_count == 1);
        assert_true(tile.shapes[0].points[1].y == 0.5 && tile.frames[0].milliseconds == 50);
        assert_true(files.report.files.count == 1 && files.report.warnings.count == 0);
    }
}

TEST(object_shapes)
{
    static const char *const maps[] = {
        TMX("<tileset><tile id='0' x='2' width='5'><image source='a' width='9' height='7'/></tile>"
            "</tileset><objectgroup><object/><object><ellipse/></object><object><capsule/></object>"
            "<object><point/></object><object><polygon/></object><object><polyline/></object>"
            "<object><text>Hi</text></object><object gid='1'/></objectgroup>"),
        TMJ("'tilesets':[{'tiles':[{'id':0,'x':2,'width':5,'image':'a','imageheight':7}]}],"
            "'layers':[{'type':'objectgroup','objects':[{'ellipse':false},{'ellipse':true,'x':0},"
            "{'capsule':true},{'point':true},{'polygon':[]},{'polyline':[]},{'text':{'text':'Hi'}},"
            "{'gid':1}]}]"),
    };
    for (int i = 0; i < GW_COUNT_OF(maps); i++) {
        const gw_tiled_object *objects = read_alone(arena, maps[i]).layers[0].objects;
        for (int shape = 0; shape <= GW_TILED_TILE; shape++) {
            assert_int_equal(objects[shape].shape, shape);
        }
        assert_string_equal(spelt(arena, objects[GW_TILED_TEXT].properties), "text='Hi'");
        assert_true(objects[GW_TILED_TILE].size.x == 5 && objects[GW_TILED_TILE].size.y == 7);
    }
}

TEST(templates_bring_their_own_tilesets)
{
    folder files = new_folder(arena);
    put(&files, "a.tsx", "<tileset name='a' tilecount='4'/>");
    put(&files, "b.tsx", "<tileset name='b' tilecount='4'/>");
    put(&files, "a.tx",
        "<template><tileset firstgid='1' source='./a.tsx'/><object name='n' type='coin' gid='3' "
        "width='5' height='6' rotation='90'><properties><property name='p' value='x'/>"
        "<property name='q' value='y'/></properties></object></template>");
    put(&files, "b.tj", "{'tileset':{'firstgid':2,'source':'b.tsx'},'object':{'gid':2147483651}}");
    gw_tiled_map map =
        read_as(&files, "m",
                TMX("<tileset firstgid='11' source='C:\\Users\\me\\a.tsx'/><objectgroup>"
                    "<object template='a.tx' width='9' rotation='0'><properties><property name='q' "
                    "value='z'/>"
                    "</properties></object><object template='b.tj'/></objectgroup>"));
    const gw_tiled_object *objects = map.layers[0].objects;
    assert_true(objects[0].gid == 13 && objects[0].size.y == 6 && objects[0].rotation == 0);
    assert_true(objects[0].size.x == 5); // half a size overrides nothing
    assert_string_equal(objects[0].class_name, "coin");
    assert_string_equal(spelt(arena, objects[0].properties), "p='x' q='z'");
    require(map.tileset_count == 2 && files.report.warnings.count == 1);
    assert_int_equal(objects[1].gid, GW_TILED_FLIP_X | (map.tilesets[1].first_gid + 1));
    assert_contains(files.report.warnings.items[0]->text, "the 'a.tsx' beside this file is used");
}

TEST(properties_lie_over_the_projects_classes)
{
    static const char *const maps[] = {
        TMX("<objectgroup><object type='door'><properties><property name='lock' type='class' "
            "propertytype='lock'><properties><property name='key' type='object' value='7'/>"
            "</properties></property><property name='l' type='list'><item type='bool' "
            "value='true'/><item>a\nb</item></property></properties></object></objectgroup>"),
        TMJ("'layers':[{'type':'objectgroup','objects':[{'class':'door','properties':["
            "{'name':'lock','type':'class','propertytype':'lock','value':{'key':7}},{'name':'l',"
            "'type':'list','value':[{'type':'bool','value':true},{'value':'a\\nb'}]}]}]}]"),
    };
    folder files = new_folder(arena);
    mkdir(path_in(&files, "maps"), 0700);
    put(&files, "game.tiled-project",
        "{'propertyTypes':[{'name':'door','useAs':['object'],'members':[{'name':'model','type':'"
        "file',"
        "'value':'door.obj'},{'name':'lock','type':'class','propertyType':'lock','value':"
        "{'pins':5}}]},{'name':'lock','type':'class','members':[{'name':'key','type':'object',"
        "'value':0},{'name':'pins','type':'int','value':3}]}]}");
    for (int i = 0; i < GW_COUNT_OF(maps); i++) {
        put(&files, "maps/m", maps[i]);
        gw_tiled_map map = read_as(&files, "maps/m", maps[i]);
        assert_string_equal(spelt(arena, map.layers[0].objects[0].properties),
                            "model='../door.obj' lock={key=@7 pins=3} l=[=?1 ='a\nb']");
    }
}

TEST(a_class_gives_defaults_only_to_what_it_is_for)
{
    folder files = new_folder(arena);
    gw_tiled_map map = read_in_project(
        &files,
        "{'propertyTypes':["
        "{'name':'a','useAs':['layer'],'members':[{'name':'depth','value':1}]},"
        "{'name':'a','useAs':['object'],'members':[{'name':'hp','value':2}]},"
        "{'name':'a','useAs':['tile'],'members':[{'name':'hp','value':3}]},"
        "{'name':'b','useAs':['object'],'members':[{'name':'hp','value':4}]},"
        "{'name':'c','members':[{'name':'hp','value':5}]}]}",
        TMX("<tileset><tile id='0' type='a'><objectgroup><properties>"
            "<property name='old' value='x'/></properties></objectgroup></tile></tileset>"
            "<objectgroup class='a'><object gid='1'/><object gid='1' type='b'/>"
            "<object type='c'/></objectgroup>"));
    const gw_tiled_object *objects = map.layers[0].objects;
    assert_string_equal(spelt(arena, map.layers[0].properties), "depth=1");
    assert_string_equal(spelt(arena, map.tilesets[0].tiles[0].properties), "hp=3 old='x'");
    assert_string_equal(spelt(arena, objects[0].properties), "hp=2 old='x'");
    assert_string_equal(spelt(arena, objects[1].properties), "hp=4 old='x'");
    assert_string_equal(spelt(arena, objects[2].properties), "");
}

TEST(a_member_starts_from_what_its_enclosing_class_gives_it)
{
    folder files = new_folder(arena);
    gw_tiled_map map = read_in_project(
        &files,
        "{'propertyTypes':[{'name':'in','members':[{'name':'a','type':'int','value':1},"
        "{'name':'b','type':'int','value':1}]},{'name':'out','members':["
        "{'name':'m','type':'class','propertyType':'in','value':{'a':2}}]}]}",
        TMJ("'properties':[{'name':'p','type':'class','propertytype':'out',"
            "'value':{'m':{'b':3}}}]"));
    assert_string_equal(spelt(arena, map.properties), "p={m={a=2 b=3}}");
}

TEST(an_old_project_names_a_file_of_object_types)
{
    static const char *const types[] = {
        "<objecttypes><objecttype name='bat'><property name='hp' type='int' default='3'/>"
        "<property name='cry' type='file' default='bat.ogg'/></objecttype></objecttypes>",
        "[{'name':'bat','properties':[{'name':'hp','type':'int','value':3},"
        "{'name':'cry','type':'file','value':'bat.ogg'}]}]",
    };
    const char *project = "{'objectTypesFile':'data/types'}";
    const char *text = TMX("<objectgroup><object type='bat'/></objectgroup>");
    folder files = new_folder(arena);
    read_in_project(&files, project, text);
    require(files.report.warnings.count == 1);
    assert_contains(files.report.warnings.items[0]->text, "'data/types' is missing");
    mkdir(path_in(&files, "data"), 0700);
    for (int i = 0; i < GW_COUNT_OF(types); i++) {
        put(&files, "data/types", types[i]);
        gw_tiled_map map = read_in_project(&files, project, text);
        assert_string_equal(spelt(arena, map.layers[0].objects[0].properties),
                            "hp=3 cry='data/bat.ogg'");
    }
}

TEST(worlds_place_maps_by_list_and_by_pattern)
{
    folder files = new_folder(arena);
    put(&files, "hub.json", TMJ("'layers':[]"));
    put(&files, "x-1y12.tmx", TMX(""));
    put(&files, "x1y1.tmx.bak", "");
    put(&files, "._x1y1.tmx", "");
    mkdir(path_in(&files, "x2y2.tmx"), 0700);
    gw_bytes text = bytes_of(double_quoted(
        arena, "{'maps':[{'fileName':'hub.json','x':5,'y':6}],'patterns':[{'regexp':"
               "'^.*x(-?\\\\d+)y([0-9]{1,3})\\\\.tmx$','multiplierX':16,'offsetY':100}]}"));
    assert_int_equal(gw_tiled_kind_of_key("patterns"), GW_TILED_WORLD_FILE);
    gw_tiled_world world = gw_read_tiled_world(arena, text, path_in(&files, "w"), &files.report);
    require(world.map_count == 2);
    assert_true(world.maps[0].position.y == 6 && world.maps[0].map->width == 2);
    assert_true(world.maps[1].position.x == -16 && world.maps[1].position.y == 112);
}

static void read_beside_a_circular_class(gw_arena *arena, void *text)
{
    folder files = new_folder(arena);
    read_in_project(&files,
                    "{'propertyTypes':[{'name':'a','useAs':['object','property'],"
                    "'members':[{'name':'m','type':'class','propertyType':'a'}]}]}",
                    text);
}

TEST(faults_say_what_and_where)
{
    static const char *const cases[][2] = {
        {TMX_DATA("encoding='csv'>1,2,3"), "map:2: error: 'L': the layer's data has 3 tiles"},
        {TMJ_DATA("'data':[1,2,3,4,5]"), "has 5 tiles where 2 x 2 cells need 4"},
        {TMX_DATA("encoding='csv'>1,2,\nx,4"), "map:3: error: 'L': the layer's data has 'x'"},
        {TMX_DATA("encoding='csv'>1,2,3,4294967296"), "'4294967296' where a tile's number"},
        {TMX_DATA("encoding='base64'>AAAAAAA="), "part of one"},
        {TMX_DATA("encoding='base64' compression='zstd'>AAAAAAAAAAAAAAAA"), "damaged"},
        {TMX_DATA("encoding='base64' compression='lzma'>AAAA"), "zlib or gzip"},
        {TMX("<layer width='99999' height='99999'><data>1</data></layer>"), "cells in all"},
        {TMX("<tileset source='gone.tsx'/>"), "gone.tsx' is missing"},
        {TMX("<tileset source='map'/>"), "is not a Tiled tileset"},
        {TMX("<objectgroup><object template='gone.tx'/></objectgroup>"), "gone.tx' is missing"},
        {TMX("<objectgroup><object x='1,5'/></objectgroup>"), "x is '1,5'"},
        {TMX("<objectgroup><object type='a'/></objectgroup>"), "contains itself"},
        {TMJ("'layers':[{'type':'objectgroup','objects':[{'y':null}]}]"), "y is 'null'"},
        {"<tileset/>", "is a Tiled tileset, and not a map"},
    };
    for (int i = 0; i < GW_COUNT_OF(cases); i++) {
        gw_error error = failure_of(read_beside_a_circular_class, cases[i][0]);
        assert_contains(error.text, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_gives_the_same_cells),
        cmocka_unit_test(text_longer_than_the_parsers_pieces_arrives_whole),
        cmocka_unit_test(groups_chunks_and_grids),
        cmocka_unit_test(tilesets_of_every_age),
        cmocka_unit_test(object_shapes),
        cmocka_unit_test(templates_bring_their_own_tilesets),
        cmocka_unit_test(properties_lie_over_the_projects_classes),
        cmocka_unit_test(worlds_place_maps_by_list_and_by_pattern),
        cmocka_unit_test(faults_say_what_and_where),
        cmocka_unit_test(a_layer_may_have_no_data_or_say_where_it_starts),
        cmocka_unit_test(a_class_gives_defaults_only_to_what_it_is_for),
        cmocka_unit_test(a_member_starts_from_what_its_enclosing_class_gives_it),
        cmocka_unit_test(an_old_project_names_a_file_of_object_types),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
