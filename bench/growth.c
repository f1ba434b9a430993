// How time and memory grow with the input. The "peer" here is ten times the same kind of input, so
// the ratio would be 10 if the cost were linear.
#include "caves.h"

#include "base/text.h"
#include "math/trig.h"
#include "math/vector.h"
#include "support/sprites.h"

#include <stdlib.h>

typedef void path_maker(gw_buffer *path, int size);

static void spiral(gw_buffer *path, int size)
{
    for (int i = -5 * size; i < 5 * size; i++) {
        double angle = sqrt(10 + abs(i + (i < 0)) * 2.0);
        gw_vec2 p = gw_mul(gw_direction(angle), 5 * angle + (i < 0 ? 0 : 15));
        gw_append_format(path, "%c%.2f %.2f", i == -5 * size ? 'M' : 'L', p.x, p.y);
    }
}

static void comb(gw_buffer *path, int size)
{
    gw_append(path, "M0 0");
    for (int i = 0; i < 2 * size; i++) {
        gw_append_format(path, "h%dv4H10v4", 1000 + i % 7);
    }
    gw_append(path, "H0");
}

static void holes(gw_buffer *path, int size)
{
    int side = (int)ceil(sqrt(size));
    gw_append_format(path, "M0 0h%dv%dH0", 20 * side + 10, 20 * side + 10);
    for (int i = 0; i < size; i++) {
        gw_append_format(path, "zM%d %dl-3 5l3 6h7l2-6l-3-5", 10 + i % side * 20 + i % 3,
                         10 + i / side * 20 + i % 5);
    }
}

typedef struct load {
    gw_bytes source;
    memory_meter memory;
} load;

static double peak_of_loading(load *l)
{
    gw_host host = {.allocator = metered(&l->memory), .threads = 1};
    gw_load_options options = gw_default_load_options();
    options.host = &host;
    gw_error error;
    gw_free(required(gw_load_level_from_memory(l->source, NULL, &options, &error), &error));
    return (double)l->memory.peak;
}

static double load_small(void *loads)
{
    return peak_of_loading((load *)loads);
}

static double load_large(void *loads)
{
    return peak_of_loading((load *)loads + 1);
}

static void report_growth(const char *job, gw_bytes small, gw_bytes large)
{
    load loads[2] = {{.source = small}, {.source = large}};
    timing result = race(load_small, load_large, loads, 5);
    print_row(job, "ten times the input", result, "memory grows %.1f times, to %.1f MB",
              result.peer_answer / result.our_answer, result.peer_answer / (1 << 20));
}

static gw_bytes drawing_of(gw_arena *arena, path_maker *make_path, int size)
{
    gw_buffer svg = {.arena = arena};
    gw_append(&svg, "<svg xmlns='http://www.w3.org/2000/svg'><path fill-rule='evenodd' d='");
    make_path(&svg, size);
    gw_append(&svg, "z'/></svg>");
    return (gw_bytes){svg.data, svg.size};
}

static gw_bytes recipe_of(gw_arena *arena, int width, int depth)
{
    const char *text = gw_format_text(arena,
                                      "{\"size\": [%d, 64, %d], \"procedures\": [{\"type\": "
                                      "\"heightmap\"}, {\"type\": \"noise\"},"
                                      "{\"type\": \"stamp\", \"sampler\": {\"type\": \"spaced\"}, "
                                      "\"where\": {\"surface\": \"floor\"}}]}",
                                      width, depth);
    return (gw_bytes){text, strlen(text)};
}

// A cave on a plain layer, and another on a layer that darkens it.
static gw_bytes sprite_of(gw_arena *arena, int side)
{
    const uint8_t *mask = cave_mask(arena, side, side);
    gw_color *pixels = GW_ALLOC(arena, gw_color, side * side);
    for (int i = 0; i < side * side; i++) {
        pixels[i] = (gw_color){140, 110, 80, mask[i] ? 255 : 0};
    }
    sprite_writer w = begin_sprite(arena, side, side, 4, 0);
    PUT_LAYER(&w, "rock");
    PUT_LAYER(&w, "shade", .mode = 1, .transparency = 200);
    put_cel(&w, 0, (gw_crop){0, 0, side, side}, pixels);
    put_cel(&w, 1, (gw_crop){3, 3, side, side}, pixels);
    return finish_sprite(&w);
}

// A cave in an IntGrid, and an auto-layer's tile on every other cell. Tiles are most of the file,
// so their count must not depend on how much of a small cave happens to be rock.
static gw_bytes project_of(gw_arena *arena, int side)
{
    const uint8_t *mask = cave_mask(arena, side, side);
    gw_buffer text = {.arena = arena};
    gw_append_format(&text,
                     "{\"jsonVersion\":\"1.5.3\",\"levels\":[{\"pxWid\":%d,\"pxHei\":%d,"
                     "\"layerInstances\":[{\"__type\":\"IntGrid\",\"__gridSize\":16,\"__cWid\":%d,"
                     "\"__cHei\":%d,\"intGridCsv\":[",
                     16 * side, 16 * side, side, side);
    for (int i = 0; i < side * side; i++) {
        gw_append_format(&text, "%s%d", i > 0 ? "," : "", mask[i] != 0);
    }
    gw_append(&text, "],\"autoLayerTiles\":[");
    for (int i = 0, count = 0; i < side * side; i++) {
        if (i % 2) {
            gw_append_format(
                &text, "%s{\"px\":[%d,%d],\"src\":[0,0],\"f\":0,\"t\":0,\"d\":[1,%d],\"a\":1}",
                count++ > 0 ? ",\n" : "", i % side * 16, i / side * 16, i);
        }
    }
    gw_append(&text, "]}]}]}");
    return (gw_bytes){text.data, text.size};
}

void bench_growth(gw_arena *arena)
{
    static const struct {
        const char *job;
        path_maker *make_path;
    } drawings[] = {{"growth/spiral", spiral}, {"growth/comb", comb}, {"growth/holes", holes}};
    for (int i = 0; i < GW_COUNT_OF(drawings); i++) {
        gw_bytes small = drawing_of(arena, drawings[i].make_path, 1000);
        report_growth(drawings[i].job, small, drawing_of(arena, drawings[i].make_path, 10000));
    }
    gw_bytes small_cave = cave_map(arena, 316, "csv");
    report_growth("growth/cave", small_cave, cave_map(arena, 1000, "csv"));
    gw_bytes small_project = project_of(arena, 200);
    report_growth("growth/ldtk", small_project, project_of(arena, 632));
    gw_bytes small_png = cave_png(arena, 1000, 1000);
    report_growth("growth/png", small_png, cave_png(arena, 3162, 3162));
    gw_bytes small_sprite = sprite_of(arena, 500);
    report_growth("growth/aseprite", small_sprite, sprite_of(arena, 1581));
    gw_bytes small_recipe = recipe_of(arena, 160, 160);
    report_growth("growth/recipe", small_recipe, recipe_of(arena, 800, 320));
}
