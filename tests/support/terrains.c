#include "support/terrains.h"

#include "base/file.h"
#include "support/failure.h"

gw_terrain *terrain_of(gw_arena *arena, const gw_level *level, const gw_terrain_options *options)
{
    gw_error error;
    return kept_result(arena, gw_make_terrain(level, options, &error), &error);
}

const gw_edit_report *kept_report(gw_arena *arena, gw_edit_report *report, const gw_error *error)
{
    return kept_result(arena, report, error);
}

const gw_edit_report *carve(gw_arena *arena, gw_terrain *terrain, gw_brush brush)
{
    gw_error error;
    return kept_result(arena, gw_carve(terrain, brush, &error), &error);
}

const gw_level *damaged(gw_arena *arena, const gw_level *level, const gw_terrain *terrain)
{
    gw_error error;
    return kept_result(arena, gw_level_of_terrain(level, terrain, &error), &error);
}

gw_bytes painted_png(gw_arena *arena, int width, int height, int samples, painter *paint,
                     const void *context)
{
    gw_pixels pixels = {GW_ALLOC(arena, uint8_t, 4 * width * height), width, height, 4};
    int count = samples * samples;
    for (int i = 0; i < width * height; i++) {
        int sums[4] = {0};
        for (int s = 0; s < count; s++) {
            int row = i / width * samples + s / samples;
            int column = i % width * samples + s % samples;
            gw_color c = paint((gw_vec2){(column + 0.5) / samples, (row + 0.5) / samples}, context);
            const uint8_t channels[4] = {c.r, c.g, c.b, c.a};
            for (int k = 0; k < 4; k++) {
                sums[k] += channels[k];
            }
        }
        for (int k = 0; k < 4; k++) {
            pixels.bytes[4 * i + k] = (uint8_t)((sums[k] + count / 2) / count);
        }
    }
    gw_buffer file = {.arena = arena};
    gw_append_png(&file, pixels);
    return (gw_bytes){file.data, file.size};
}

const char *saved_source(gw_arena *arena, const char *name, gw_bytes content, const char *materials)
{
    const char *path = gw_format_text(arena, "%s/%s", temporary_folder(arena), name);
    gw_write_file(arena, path, content);
    if (materials) {
        int stem = (int)(gw_file_extension(path) - path);
        gw_write_file(arena, gw_format_text(arena, "%.*s.materials.json", stem, path),
                      bytes_of(double_quoted(arena, materials)));
    }
    return path;
}

gw_terrain *pixel_terrain_of(gw_arena *arena, gw_bytes png, const char *materials)
{
    gw_error error;
    const char *path = saved_source(arena, "level.png", png, materials);
    return kept_result(arena, gw_load_pixel_terrain(path, NULL, NULL, &error), &error);
}
