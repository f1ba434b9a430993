// How soon an input that is far past a default limit is refused, and with how much memory.
#include "bench.h"

#include "base/text.h"
#include "codec/png_writer.h"

#include <math.h>

enum {
    PATIENCE_MS = 2000,
    CHECKER_SIDE = 8000,
};

// A text is so many times each of its parts, in turn.
typedef struct part {
    const char *text;
    int times;
} part;

#define SVG "<svg xmlns='http://www.w3.org/2000/svg'>"
#define TEN(text) text text text text text text text text text text
#define TENFOLD(id, original) "<g id='" id "'>" TEN("<use href='#" original "'/>") "</g>"
#define COPIES_OF_A                                                                                \
    TENFOLD("b", "a")                                                                              \
    TENFOLD("c", "b") TENFOLD("d", "c") TENFOLD("e", "d") TENFOLD("f", "e") "</svg>"
#define SQUARE_A SVG "<rect id='a' width='5' height='5' "
#define MAP(orientation)                                                                           \
    "<map orientation='" orientation "' width='4001' height='4000' tilewidth='16' "                \
    "tileheight='16' hexsidelength='8' staggeraxis='y' staggerindex='odd'><tileset firstgid='1' "  \
    "name='t' tilewidth='16' tileheight='16' tilecount='1'/><layer width='4001' height='4000'>"    \
    "<data encoding='csv'>"
#define MAP_END "1,0</data></layer></map>"

static const struct {
    const char *name;
    part parts[5];
} texts[] = {
    {"objects", {{SVG, 1}, {"<rect width='5' height='5'/>", 600000}, {"</svg>", 1}}},
    {"path", {{SVG "<path d='M0 0", 1}, {"h1v1", 3000000}, {"'/></svg>", 1}}},
    {"circles", {{SVG, 1}, {"<circle r='1000000'/>", 100000}, {"</svg>", 1}}},
    {"crossings",
     {{SVG "<path d='M0 0", 1},
      {"h20000v2h-20000zm0 4", 5000},
      {"M0 0", 1},
      {"v20000h2v-20000zm4 0", 5000},
      {"'/></svg>", 1}}},
    {"selectors",
     {{SVG "<style>", 1},
      {"g g rect[a]{fill:red}", 50000},
      {"</style>", 1},
      {"<rect width='1' height='1'/>", 50000},
      {"</svg>", 1}}},
    {"copied-style", {{SQUARE_A "style='", 1}, {"fill:red;", 10000}, {"'/>" COPIES_OF_A, 1}}},
    {"copied-transform",
     {{SQUARE_A "transform='", 1}, {"rotate(1)", 10000}, {"'/>" COPIES_OF_A, 1}}},
    {"copied-tags", {{SQUARE_A "data-name='", 1}, {"lives=3 ", 1000}, {"'/>" COPIES_OF_A, 1}}},
    {"squares", {{MAP("orthogonal"), 1}, {"1,0,", 4001 * 2000 - 1}, {MAP_END, 1}}},
    {"hexagons", {{MAP("hexagonal"), 1}, {"1,0,", 4001 * 2000 - 1}, {MAP_END, 1}}},
};

static void report_refusal(gw_arena *arena, const char *name, const gw_buffer *source)
{
    const char *job = gw_format_text(arena, "refusal/%s", name);
    memory_meter memory = {0};
    gw_host host = {.allocator = metered(&memory), .threads = 1};
    gw_load_options options = gw_default_load_options();
    options.host = &host;
    timing result = {.ours_ms = INFINITY, .peer_ms = PATIENCE_MS};
    for (int round = 0; round < 3; round++) {
        gw_error error;
        double start = now_ms();
        gw_level *level = gw_load_level_from_memory((gw_bytes){source->data, source->size}, NULL,
                                                    &options, &error);
        result.ours_ms = fmin(result.ours_ms, now_ms() - start);
        if (level || error.status != GW_OVER_LIMIT) {
            gw_fail(arena, GW_BAD_INPUT, (gw_place){.object = job}, "it is not past a limit: %s",
                    level ? "it loads" : error.text);
        }
    }
    print_row(job, "two seconds", result, "%.0f MB", (double)memory.peak / (1 << 20));
}

static void append_checkerboard(gw_buffer *png)
{
    uint8_t *bytes = GW_ALLOC(png->arena, uint8_t, 3 * CHECKER_SIDE * CHECKER_SIDE);
    for (int i = 0; i < 3 * CHECKER_SIDE * CHECKER_SIDE; i++) {
        bytes[i] = (i / 3 + i / 3 / CHECKER_SIDE) % 2 ? 255 : 0;
    }
    gw_append_png(
        png,
        (gw_pixels){.bytes = bytes, .width = CHECKER_SIDE, .height = CHECKER_SIDE, .channels = 3});
}

void bench_refusal(gw_arena *arena)
{
    gw_buffer source = {.arena = arena};
    for (int i = 0; i < GW_COUNT_OF(texts); i++) {
        for (int p = 0; p < GW_COUNT_OF(texts[i].parts); p++) {
            for (int time = 0; time < texts[i].parts[p].times; time++) {
                gw_append(&source, texts[i].parts[p].text);
            }
        }
        report_refusal(arena, texts[i].name, &source);
        source.size = 0;
    }
    append_checkerboard(&source);
    report_refusal(arena, "pixels", &source);
}
