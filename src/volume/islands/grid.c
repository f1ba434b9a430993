// An island's voxels as text. Logs hold it, so what is written here must always be read.
//
// The text is numbers in the base 64 VLQ of source maps, without the sign: the version, the size,
// the centre, and then the runs of the densities and of the materials. A run is twice its byte, or
// one more than that and then its length.
#include "volume/islands/grid.h"

#include "base/limits.h"
#include "base/text.h"

enum {
    VERSION = 1,
    DIGIT_BITS = 5,
    MORE_DIGITS = 1 << DIGIT_BITS,
    LONGEST_SIDE = GW_MOST_VOLUME_SIDE + 2 * GW_CHUNK_SIDE,
    SMALL_GRID = 1 << 21, // voxels, which any volume takes
};

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

gw_island_grid gw_make_island_grid(gw_arena *arena, gw_ijk size, gw_place place)
{
    // Twice the limit leaves room for the margin round all of a large volume.
    int most = gw_limits_of(arena)->voxels;
    if ((double)size.x * size.y * size.z > gw_least(2.0 * most, INT32_MAX)) {
        gw_fail(arena, GW_OVER_LIMIT, place,
                "the island's bounds are over the limit of %d voxels; cut it smaller" GW_OR_RAISE(
                    voxels),
                most);
    }
    gw_island_grid grid = {.size = size};
    grid.density = GW_ZEROED(arena, uint8_t, gw_island_grid_count(&grid));
    grid.material = GW_ZEROED(arena, uint8_t, gw_island_grid_count(&grid));
    return grid;
}

static void put_number(gw_buffer *text, int number)
{
    for (; number >= MORE_DIGITS; number >>= DIGIT_BITS) {
        gw_append_char(text, digits[MORE_DIGITS + number % MORE_DIGITS]);
    }
    gw_append_char(text, digits[number]);
}

static void put_runs(gw_buffer *text, const uint8_t *bytes, int count)
{
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && bytes[end] == bytes[first]) {
            end++;
        }
        put_number(text, 2 * bytes[first] + (end - first > 1));
        if (end - first > 1) {
            put_number(text, end - first);
        }
    }
}

const char *gw_write_island_grid(gw_arena *arena, const gw_island_grid *grid)
{
    gw_buffer text = {.arena = arena};
    gw_xyz center = gw_mul3(grid->center, GW_CENTER_STEPS);
    const int head[] = {VERSION,       grid->size.x,  grid->size.y, grid->size.z,
                        (int)center.x, (int)center.y, (int)center.z};
    for (int i = 0; i < GW_COUNT_OF(head); i++) {
        put_number(&text, head[i]);
    }
    put_runs(&text, grid->density, gw_island_grid_count(grid));
    put_runs(&text, grid->material, gw_island_grid_count(grid));
    return gw_buffer_text(&text);
}

typedef struct reader {
    gw_arena *arena;
    gw_place place;
    const char *text;
    size_t offset;
} reader;

static void expect(const reader *from, bool holds, const char *fault)
{
    if (!holds) {
        gw_fail(from->arena, GW_BAD_INPUT, from->place,
                "the stamp's \"voxels\" %s, at character %zu; give the text of an island from this "
                "volume, unchanged",
                fault, from->offset);
    }
}

static int take_number(reader *from, int least, int most)
{
    int64_t number = 0;
    for (int shift = 0, digit = MORE_DIGITS; digit >= MORE_DIGITS; shift += DIGIT_BITS) {
        expect(from, from->text[from->offset] != '\0', "are cut short");
        const char *found = strchr(digits, from->text[from->offset++]);
        expect(from, found && shift < 32, "are damaged");
        digit = (int)(found - digits);
        number += (int64_t)(digit % MORE_DIGITS) << shift;
    }
    expect(from, number >= least && number <= most, "are damaged");
    return (int)number;
}

static void take_runs(reader *from, uint8_t *bytes, int count, int byte_count)
{
    for (int first = 0, length; first < count; first += length) {
        int run = take_number(from, 0, 2 * UINT8_MAX + 1);
        expect(from, run / 2 < byte_count, "have a material that the volume lacks");
        length = run % 2 ? take_number(from, 2, count - first) : 1;
        memset(bytes + first, run / 2, (size_t)length);
    }
}

// A few characters can describe a huge grid, so none may cost much more than its volume does.
static bool could_be_from(const gw_volume *volume, const int size[3])
{
    double rim = 2 * GW_ISLAND_MARGIN;
    double whole = (volume->size.x + rim) * (volume->size.y + rim) * (volume->size.z + rim);
    return (double)size[0] * size[1] * size[2] <= gw_most(whole, SMALL_GRID);
}

gw_island_grid gw_read_island_grid(gw_arena *arena, const char *text, const gw_volume *volume,
                                   gw_place place)
{
    reader from = {arena, place, text ? text : "", 0};
    expect(&from, take_number(&from, VERSION, INT32_MAX) == VERSION, "are of an unknown version");
    int size[3];
    double center[3];
    for (int axis = 0; axis < 3; axis++) {
        size[axis] = take_number(&from, 2, LONGEST_SIDE);
    }
    expect(&from, could_be_from(volume, size), "are larger than the volume");
    for (int axis = 0; axis < 3; axis++) {
        center[axis] = take_number(&from, 0, size[axis] * GW_CENTER_STEPS);
    }
    gw_island_grid grid = gw_make_island_grid(arena, (gw_ijk){size[0], size[1], size[2]}, place);
    grid.center = gw_mul3((gw_xyz){center[0], center[1], center[2]}, 1.0 / GW_CENTER_STEPS);
    take_runs(&from, grid.density, gw_island_grid_count(&grid), GW_FULL_DENSITY + 1);
    take_runs(&from, grid.material, gw_island_grid_count(&grid), volume->material_count);
    expect(&from, from.text[from.offset] == '\0', "go on past their end");
    return grid;
}
