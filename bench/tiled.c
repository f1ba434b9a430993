// A cave of 2000 x 2000 tiles, from its file to colliders, beside Tiled merely reading the file.
// Both are timed as whole processes.
#include "caves.h"

#include "base/file.h"
#include "base/text.h"

#include <sys/wait.h>
#include <unistd.h>

enum {
    SIDE = 2000,
    WAVELENGTH = 48, // of the largest caves, in tiles
};

// Half is rock, in four looks.
static int gid_at(int cell, int side)
{
    int x = cell % side;
    int y = cell / side;
    return is_rock(x, y, WAVELENGTH) ? 1 + (x * 7 + y * 3) % 4 : 0;
}

static void append_csv(gw_buffer *text, int side, const char *comma)
{
    for (int i = 0; i < side * side; i++) {
        gw_append(text, i == 0 ? "" : i % side == 0 ? ",\n" : comma);
        gw_append_char(text, (char)('0' + gid_at(i, side)));
    }
}

static void append_base64(gw_buffer *text, int side)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint64_t bits = 0;
    int held = 0;
    for (int i = 0; i < side * side; i++) {
        bits = bits << 32 | (uint64_t)gid_at(i, side) << 24;
        for (held += 32; held >= 6; held -= 6) {
            gw_append_char(text, digits[bits >> (held - 6) & 63]);
        }
    }
    gw_append(text, held == 2 ? "A==" : held == 4 ? "A=" : ""); // a gid's last bits are 0
}

gw_bytes cave_map(gw_arena *arena, int side, const char *format)
{
    gw_buffer text = {.arena = arena};
    if (gw_same_text(format, "json")) {
        gw_append(&text, "{\"layers\":[{\"data\":[");
        append_csv(&text, side, ", ");
        gw_append_format(&text,
                         "],\"name\":\"Cave\",\"type\":\"tilelayer\",\"width\":%d,\"height\":%d}],"
                         "\"orientation\":\"orthogonal\",\"width\":%d,\"height\":%d,"
                         "\"tilewidth\":16,\"tileheight\":16,\"tilesets\":[{\"firstgid\":1,"
                         "\"name\":\"rock\",\"tilewidth\":16,\"tileheight\":16}]}\n",
                         side, side, side, side);
        return (gw_bytes){text.data, text.size};
    }
    gw_append_format(&text,
                     "<map orientation='orthogonal' width='%d' height='%d' tilewidth='16' "
                     "tileheight='16'><tileset firstgid='1' name='rock' tilewidth='16' "
                     "tileheight='16'/><layer name='Cave' width='%d' height='%d'>"
                     "<data encoding='%s'>\n",
                     side, side, side, side, format);
    if (gw_same_text(format, "csv")) {
        append_csv(&text, side, ",");
    } else {
        append_base64(&text, side);
    }
    gw_append(&text, "\n</data></layer></map>\n");
    return (gw_bytes){text.data, text.size};
}

static double our_load(void *path)
{
    return run_program((const char *[]){BENCHMARKS, "--load", path, NULL});
}

// With no layer to draw, it only reads the map.
static double peer_read(void *path)
{
    static const char picture[] = BUILD_FOLDER "/bench/cave.png";
    return run_program((const char *[]){"tmxrasterizer", "-platform", "offscreen", "--size=1",
                                        "--hide-layer=Cave", path, picture, NULL});
}

// A child's peak memory starts from this process's own, so the text is made in a child too.
static void write_cave(gw_arena *arena, const char *path, const char *format)
{
    pid_t child = fork();
    if (child == 0) {
        gw_write_file(arena, path, cave_map(arena, SIDE, format));
        _exit(0);
    }
    waitpid(child, NULL, 0);
}

void bench_tiled(gw_arena *arena)
{
    static const char *const files[][2] = {{"csv", "tmx"}, {"base64", "tmx"}, {"json", "json"}};
    for (int i = 0; i < GW_COUNT_OF(files); i++) {
        char *path =
            gw_format_text(arena, BUILD_FOLDER "/bench/cave-%s.%s", files[i][0], files[i][1]);
        write_cave(arena, path, files[i][0]);
        timing result = race(our_load, peer_read, path, 3);
        print_row(gw_format_text(arena, "tiled/cave-%s", files[i][0]), "Tiled, reading only",
                  result, "%d x %d tiles; peak memory %.0f MB, and the peer's %.0f MB", SIDE, SIDE,
                  result.our_answer, result.peer_answer);
    }
}
