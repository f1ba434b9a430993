#include "support/testing.h"

#include "base/array.h"
#include "codec/png_writer.h"
#include "export/picture.h"
#include "math/vector.h"

#include <expat.h>
#include <png.h>
#include <string.h>

// At this size the sample's pixels are the picture's, and the map begins at the margin.
enum {
    SIZE = 800,
    MARGIN = 16
};

static const gw_material clay = {.name = "<clay> & \x01\xff\xef\xbf\xbf",
                                 .color = {200, 120, 40, 255}};
static const gw_material *const materials[] = {&clay};

static gw_body *new_block(gw_arena *arena, const char *name, double x, double y)
{
    const gw_vec2 corners[4] = {{x, y}, {x + 80, y}, {x + 80, y + 60}, {x, y + 60}};
    gw_ring ring = {GW_COPY(arena, gw_vec2, corners, 4), 4};
    gw_region region = {.rings = GW_COPY(arena, gw_ring, &ring, 1), .ring_count = 1};
    gw_piece piece = {ring.points, 4, 0};
    gw_chain chain = {ring.points, GW_ZEROED(arena, int, 4), 4, .loop = true};
    gw_body body = {.name = name,
                    .origin = {x + 40, y + 30},
                    .regions = GW_COPY(arena, gw_region, &region, 1),
                    .region_count = 1,
                    .pieces = GW_COPY(arena, gw_piece, &piece, 1),
                    .piece_count = 1,
                    .chains = GW_COPY(arena, gw_chain, &chain, 1),
                    .chain_count = 1};
    return GW_COPY(arena, gw_body, &body, 1);
}

// Every kind of body and joint, and a crowd of entities and warnings.
static gw_level sample(gw_arena *arena, int crowd)
{
    static const char *const names[6] = {"terrain", "crate", "lift", "ledge", "trap", "wheel"};
    gw_body **bodies = GW_ALLOC(arena, gw_body *, 6);
    const gw_joint **joints = GW_ALLOC(arena, const gw_joint *, 6);
    for (int i = 0; i < 6; i++) {
        bodies[i] = new_block(arena, names[i], 20 + 130 * i, 320);
        const gw_vec2 ends[2] = {{20 + 130 * i, 270}, {100 + 130 * i, 250}};
        gw_joint joint = {
            .type = (gw_joint_type)i, .points = GW_COPY(arena, gw_vec2, ends, 2), .point_count = 2};
        joints[i] = GW_COPY(arena, gw_joint, &joint, 1);
    }
    bodies[1]->type = bodies[5]->type = GW_BODY_DYNAMIC;
    bodies[2]->type = GW_BODY_KINEMATIC;
    bodies[3]->one_way = bodies[4]->sensor = true;
    bodies[5]->circle = (gw_circle){bodies[5]->origin, 30};

    const gw_entity **entities = GW_ALLOC(arena, const gw_entity *, crowd);
    const gw_problem **warnings = GW_ALLOC(arena, const gw_problem *, crowd);
    for (int i = 0; i < crowd; i++) {
        gw_vec2 at = {300 + i * 37 % 200, 80 + i * 13 % 70};
        gw_entity entity = {.name = "", .kind = gw_format_text(arena, "kind%d", i), .position = at};
        gw_problem warning = {"", "levels/a.svg", i + 1, "Tür", "it is odd; mend it", true, at};
        entities[i] = GW_COPY(arena, gw_entity, &entity, 1);
        warnings[i] = GW_COPY(arena, gw_problem, &warning, 1);
    }
    return (gw_level){.bounds = {{0, 0}, {SIZE, 400}},
                      .pixels_per_meter = 32,
                      .materials = materials,
                      .material_count = 1,
                      .bodies = (const gw_body *const *)bodies,
                      .body_count = 6,
                      .joints = joints,
                      .joint_count = 6,
                      .entities = entities,
                      .entity_count = crowd,
                      .warnings = warnings,
                      .warning_count = crowd};
}

static const char *valid_svg(gw_arena *arena, const gw_level *level)
{
    gw_buffer svg = {.arena = arena};
    gw_write_svg_picture(&svg, level, &(gw_export_options){.picture_size = SIZE});
    XML_Parser parser = XML_ParserCreate(NULL);
    enum XML_Status status = XML_Parse(parser, svg.data, (int)svg.size, true);
    XML_ParserFree(parser);
    assert_int_equal(status, XML_STATUS_OK);
    return svg.data;
}

static gw_pixels decode(gw_buffer file)
{
    png_image image = {.version = PNG_IMAGE_VERSION};
    require(png_image_begin_read_from_memory(&image, file.data, file.size));
    image.format = PNG_FORMAT_RGBA;
    gw_pixels pixels = {gw_alloc(file.arena, image.height, 4 * (size_t)image.width),
                        (int)image.width, (int)image.height, 4};
    require(png_image_finish_read(&image, NULL, pixels.bytes, 0, NULL));
    return pixels;
}

static gw_buffer png_of(gw_arena *arena, const gw_level *level, int size)
{
    gw_buffer file = {.arena = arena};
    gw_write_png_picture(&file, level, &(gw_export_options){.picture_size = size});
    return file;
}

static bool is_clay(gw_pixels pixels, int x, int y)
{
    return memcmp(pixels.bytes + 4 * (size_t)((y + MARGIN) * pixels.width + x + MARGIN),
                  &clay.color, 4) == 0;
}

TEST(pixels_come_back_from_a_png)
{
    uint8_t bytes[16] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 255};
    gw_buffer file = {.arena = arena};
    gw_append_png(&file, (gw_pixels){bytes, 2, 2, 4});
    assert_memory_equal(decode(file).bytes, bytes, sizeof bytes);
}

TEST(names_stay_text_and_the_legend_names_all)
{
    gw_level level = sample(arena, 2);
    const char *svg = valid_svg(arena, &level);
    const char *parts[] = {">&lt;clay&gt; &amp; \?\?\?<",
                           ">dynamic (2)<",
                           ">kinematic<",
                           ">one-way<",
                           ">sensor<",
                           ">slider<",
                           ">kind1<",
                           ">crate<",
                           "r=\"30\"",
                           ">a.svg:2: 'Tür': it is odd; mend it<"};
    for (int i = 0; i < GW_COUNT_OF(parts); i++) {
        assert_contains(svg, parts[i]);
    }
}

TEST(regions_have_their_colour_and_the_bytes_repeat)
{
    gw_level level = sample(arena, 2);
    gw_buffer file = png_of(arena, &level, SIZE);
    gw_pixels pixels = decode(file);
    assert_int_equal(pixels.width, SIZE + 2 * MARGIN);
    assert_true(is_clay(pixels, 30, 330));
    assert_false(is_clay(pixels, 10, 330));
    assert_false(is_clay(pixels, 550, 330)); // a sensor is pale
    assert_true(is_clay(pixels, 700, 340));
    assert_false(is_clay(pixels, 674, 324)); // the wheel is its circle
    gw_buffer again = png_of(arena, &level, SIZE);
    require(again.size == file.size);
    assert_memory_equal(again.data, file.data, file.size);
}

TEST(a_crowd_gets_few_labels)
{
    gw_level level = sample(arena, 500);
    const char *svg = valid_svg(arena, &level);
    assert_contains(svg, ">and 460 more<");
    int halos = 0;
    for (const char *at = svg; (at = strstr(at, "<text stroke")); at++) {
        halos++;
    }
    assert_in_range(halos, 1, 30);
}

TEST(the_view_takes_in_neighbours_but_not_strays)
{
    gw_level level = sample(arena, 0);
    level.bounds.min.x = 400;
    assert_true(is_clay(decode(png_of(arena, &level, SIZE - 20)), 10, 330));
    assert_null(strstr(valid_svg(arena, &level), "far outside"));
    const gw_body *bodies[3] = {level.bodies[0], level.bodies[1],
                                new_block(arena, "stray", 1e8, 0)};
    level.bodies = bodies;
    level.body_count = 3;
    assert_contains(valid_svg(arena, &level), "far outside");
    assert_true(is_clay(decode(png_of(arena, &level, SIZE - 20)), 10, 330));
}

TEST(an_empty_level_has_a_picture)
{
    const gw_body *terrain = &(gw_body){.name = "terrain"};
    gw_level level = {.pixels_per_meter = 32, .bodies = &terrain, .body_count = 1};
    assert_contains(valid_svg(arena, &level), ">0 convex pieces<");
    assert_true(decode(png_of(arena, &level, 64)).height > 64);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pixels_come_back_from_a_png),
        cmocka_unit_test(names_stay_text_and_the_legend_names_all),
        cmocka_unit_test(regions_have_their_colour_and_the_bytes_repeat),
        cmocka_unit_test(a_crowd_gets_few_labels),
        cmocka_unit_test(the_view_takes_in_neighbours_but_not_strays),
        cmocka_unit_test(an_empty_level_has_a_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
