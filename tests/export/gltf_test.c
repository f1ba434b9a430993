// What glTF's readers make of textures and colours.
#include "base/file.h"
#include "base/text.h"
#include "codec/png_writer.h"
#include "export/gltf_image.h"
#include "support/levels.h"

#include <groundwork/groundwork.h>

#define RAW(text) ((gw_bytes){text, sizeof(text) - 1})

#define JPEG_START "\xFF\xD8"
#define JFIF "\xFF\xE0\0\x10JFIF\0\1\1\0\0\1\0\1\0\0"
#define EXIF                                                                                       \
    "\xFF\xE1\0\x08"                                                                               \
    "Exif\0\0"
#define FRAME(marker, bits, components) "\xFF" marker "\0\x0B" bits "\0\1\0\1" components "\1\x11\0"
#define GREY_FRAME FRAME("\xC0", "\x08", "\1")
#define SCAN "\xFF\xDA\0\2pixels\xFF\xD9"

// Four black pixels in a row.
static gw_bytes png_with_alphas(gw_arena *arena, const char alphas[4])
{
    uint8_t bytes[16] = {0};
    for (int i = 0; i < 4; i++) {
        bytes[4 * i + 3] = (uint8_t)alphas[i];
    }
    gw_buffer file = {.arena = arena};
    gw_append_png(&file, (gw_pixels){bytes, 4, 1, 4});
    return (gw_bytes){file.data, file.size};
}

// The JSON of the level's glTF, or the error. Its texture is `content`, under the name t.png.
static const char *exported(gw_arena *arena, const gw_level *level, gw_bytes content)
{
    const gw_texture *texture = &(gw_texture){"t.png", content};
    gw_export_options options = gw_default_export_options();
    options.assets = &(gw_assets){.textures = &texture, .texture_count = 1};
    gw_mesh *mesh = gw_make_mesh(level, NULL, NULL);
    gw_error error;
    gw_bytes *glb = gw_export_mesh(mesh, level, GW_FORMAT_GLB, &options, &error);
    const char *text = gw_copy_text(arena, glb ? (const char *)glb->data + 20 : error.text);
    gw_free(glb);
    gw_free(mesh);
    return text;
}

// A level of the file, whose ground has those settings.
static const gw_level *level_with(gw_arena *arena, gw_bytes source, const char *settings)
{
    const char *path = gw_format_text(arena, "%s/t.png", temporary_folder(arena));
    gw_write_file(arena, path, source);
    gw_write_file(
        arena, gw_path_beside(arena, path, "t.materials.json"),
        bytes_of(gw_format_text(arena, "{\"materials\": [{\"name\": \"ground\", %s}]}", settings)));
    gw_error error;
    return kept_level(arena, gw_load_level(path, NULL, &error), &error);
}

static const gw_level *square_with(gw_arena *arena, const char *settings)
{
    return level_with(arena, bytes_of(svg_document(arena, "<rect width='9' height='9'/>")),
                      settings);
}

static void check_embedded(gw_arena *arena, gw_bytes file, gw_bytes wanted)
{
    gw_bytes embedded = gw_make_gltf_image(arena, file, "t").content;
    require(embedded.size == wanted.size);
    assert_memory_equal(embedded.data, wanted.data, wanted.size);
}

TEST(a_colour_is_linear_and_its_alpha_is_not_converted)
{
    const char *json = exported(arena, square_with(arena, "\"color\": \"#80000033\""), RAW(""));
    assert_contains(json, "[0.21586");
    assert_contains(json, ", 0.2]");
    assert_contains(json, "BLEND");
}

TEST(a_texture_keeps_its_transparency)
{
    const gw_level *level = square_with(arena, "\"texture\": \"t.png\"");
    const char *opaque = exported(arena, level, png_with_alphas(arena, "\xFF\xFF\xFF\xFE"));
    assert_contains(opaque, "image/png");
    assert_null(strstr(opaque, "alphaMode"));
    assert_null(strstr(opaque, "sampler"));
    assert_contains(exported(arena, level, png_with_alphas(arena, "\0\0\x80\xFF")), "MASK");
    assert_contains(exported(arena, level, png_with_alphas(arena, "\0\x60\x60\x60")), "BLEND");
}

TEST(the_source_as_a_texture_is_opaque_and_does_not_repeat)
{
    gw_bytes source = png_with_alphas(arena, "\xFF\xFF\xFF\0");
    const char *json = exported(
        arena, level_with(arena, source, "\"color\": \"#000\", \"texture\": \"source\""), source);
    assert_contains(json, "\"sampler\": 0");
    assert_contains(json, "\"wrapS\": 33071, \"wrapT\": 33071");
    assert_null(strstr(json, "alphaMode"));
}

TEST(only_the_pixels_are_embedded)
{
    const size_t header_size = 33;
    gw_bytes plain = png_with_alphas(arena, "\xFF\xFF\xFF\xFF");
    gw_bytes gamma = RAW("\0\0\0\4gAMA\0\1\x86\xA0\x31\xE8\x96\x5F");
    gw_buffer file = {.arena = arena};
    gw_append_bytes(&file, plain.data, header_size);
    gw_append_bytes(&file, gamma.data, gamma.size);
    gw_append_bytes(&file, (const char *)plain.data + header_size, plain.size - header_size);
    check_embedded(arena, (gw_bytes){file.data, file.size}, plain);
    check_embedded(arena, RAW(JPEG_START EXIF "\xFF" GREY_FRAME SCAN),
                   RAW(JPEG_START JFIF GREY_FRAME SCAN));
}

TEST(textures_that_gltf_cannot_hold_are_refused)
{
    const gw_level *level = square_with(arena, "\"texture\": \"t.png\"");
    assert_contains(exported(arena, level, RAW("GIF89a")), "t.png: error: the texture is neither");
    assert_contains(exported(arena, level, RAW(JPEG_START FRAME("\xC0", "\x08", "\4") SCAN)),
                    "CMYK");
    assert_contains(exported(arena, level, RAW(JPEG_START FRAME("\xC1", "\x0C", "\1") SCAN)),
                    "not allow");
    assert_contains(exported(arena, level, RAW(JPEG_START FRAME("\xC9", "\x08", "\1") SCAN)),
                    "not allow");
    gw_bytes heads[] = {png_with_alphas(arena, "\0\0\0\0"),
                        RAW(JPEG_START EXIF GREY_FRAME "\xFF\xDA\0\2")};
    for (int i = 0; i < 2; i++) {
        for (size_t size = 0; size < heads[i].size; size++) {
            assert_contains(exported(arena, level, (gw_bytes){heads[i].data, size}), "error");
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_colour_is_linear_and_its_alpha_is_not_converted),
        cmocka_unit_test(a_texture_keeps_its_transparency),
        cmocka_unit_test(the_source_as_a_texture_is_opaque_and_does_not_repeat),
        cmocka_unit_test(only_the_pixels_are_embedded),
        cmocka_unit_test(textures_that_gltf_cannot_hold_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
