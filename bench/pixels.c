// A terrain of pixels: loading it beside only decoding its PNG, and the error of its normals.
#include "caves.h"

#include "base/file.h"
#include "base/text.h"
#include "math/trig.h"
#include "math/vector.h"
#include "terrain/pixels/pixels.h"

#include <png.h>
#include <stdio.h>
#include <stdlib.h>

static double our_load(void *path)
{
    gw_error error;
    gw_terrain *terrain = required(gw_load_pixel_terrain(path, NULL, NULL, &error), &error);
    double width = gw_get_material_map(terrain, NULL)->width;
    gw_free(terrain);
    return width;
}

// With no conversion, which is the least that libpng can do.
static double peer_decode(void *path)
{
    FILE *file = fopen(path, "rb");
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_read_png(png, info, PNG_TRANSFORM_IDENTITY, NULL);
    double width = png_get_image_width(png, info);
    png_destroy_read_struct(&png, &info, NULL);
    fclose(file);
    return width;
}

void bench_pixels(gw_arena *arena)
{
    static const char *const names[] = {"warmux/junglemountain/dseuss_fg.png",
                                        "hedgewars/Blizzard/mask.png",
                                        "liquidwar6/pizza-face/map.png"};
    gw_string_array paths = {0};
    for (int i = 0; i < GW_COUNT_OF(names); i++) {
        gw_string_array found =
            files_matching(arena, gw_format_text(arena, CORPUS "/image/%s", names[i]));
        if (found.count > 0) {
            GW_PUSH(arena, paths, found.items[0]);
        }
    }
    GW_PUSH(arena, paths, BUILD_FOLDER "/bench/cave.png");
    gw_write_file(arena, paths.items[paths.count - 1], cave_png(arena, 4096, 2048));
    for (int i = 0; i < paths.count; i++) {
        timing result = race(our_load, peer_decode, (void *)paths.items[i], 7);
        print_row(gw_format_text(arena, "pixels/%s", gw_file_name(paths.items[i])),
                  "libpng, decoding only", result, "%.0f pixels wide", result.our_answer);
    }
}

enum {
    SIDE = 256
};

// Away from the centre of the solid pixels in a square, all weighing the same.
static gw_vec2 square_window_normal(const gw_material_map *map, gw_vec2 point)
{
    gw_vec2 lean = {0, 0};
    int left = (int)floor(point.x + 0.5) - GW_NORMAL_WINDOW;
    int top = (int)floor(point.y + 0.5) - GW_NORMAL_WINDOW;
    for (int y = 0; y < 2 * GW_NORMAL_WINDOW; y++) {
        for (int x = 0; x < 2 * GW_NORMAL_WINDOW; x++) {
            gw_vec2 offset = {x + 0.5 - GW_NORMAL_WINDOW, y + 0.5 - GW_NORMAL_WINDOW};
            lean = gw_mul_add(lean, -(gw_map_byte(map, left + x, top + y) != 0), offset);
        }
    }
    return gw_normalize(lean);
}

typedef struct errors {
    double round, square; // summed, in degrees
    int count;
} errors;

// Paints a disc, and measures along an arc of it about the direction. A huge disc is a slope.
static void measure(gw_terrain *terrain, double radius, gw_vec2 direction, errors *sum)
{
    gw_vec2 rim = {SIDE / 2.0 + 0.3, SIDE / 2.0 + 0.1};
    gw_vec2 center = gw_mul_add(rim, -radius, direction);
    gw_free(gw_carve(terrain, (gw_brush){&rim, 1, SIDE}, NULL));
    gw_free(gw_fill(terrain, (gw_brush){&center, 1, radius}, 0, NULL));
    for (int i = -5; i <= 5; i++) {
        gw_vec2 spoke = gw_transform_vector(gw_rotation(direction), gw_direction(i / radius));
        gw_hit hit;
        if (gw_surface_near(terrain, gw_mul_add(center, radius, spoke), 2, &hit)) {
            gw_vec2 truth = gw_normalize(gw_sub(hit.point, center));
            gw_vec2 other = square_window_normal(gw_get_material_map(terrain, NULL), hit.point);
            sum->round += gw_acos(gw_dot(truth, hit.normal)) * 180 / GW_PI;
            sum->square += gw_acos(gw_dot(truth, other)) * 180 / GW_PI;
            sum->count++;
        }
    }
}

// Its two columns of times hold mean errors, in degrees.
void bench_normals(gw_arena *arena)
{
    static const char path[] = BUILD_FOLDER "/bench/canvas.png";
    static const double radii[] = {6, 12, 24, 96, 1e5};
    gw_write_file(arena, path, cave_png(arena, SIDE, SIDE));
    gw_error error;
    gw_terrain *terrain = required(gw_load_pixel_terrain(path, NULL, NULL, &error), &error);
    for (int r = 0; r < GW_COUNT_OF(radii); r++) {
        errors sum = {0};
        for (int degrees = 0; degrees < 360; degrees++) {
            measure(terrain, radii[r], gw_direction_degrees(degrees), &sum);
        }
        print_row(radii[r] > SIDE ? "normals/slopes"
                                  : gw_format_text(arena, "normals/disc-%.0f", radii[r]),
                  "a square window",
                  (timing){.ours_ms = sum.round / sum.count, .peer_ms = sum.square / sum.count},
                  "not times, but mean errors in degrees at %d points", sum.count);
    }
    gw_free(terrain);
}
