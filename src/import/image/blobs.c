// Finds the blobs of entity colours, and repairs the ground under them.
#include "base/limits.h"
#include "import/image/pixel_map.h"
#include "math/vector.h"

#include <string.h>

enum {
    TAKEN = 255
};

typedef struct flood {
    gw_arena *arena;
    gw_pixel_map *map;
    gw_int_array pixels;    // of the blob in hand, as places in the map
    unsigned contacts[256]; // how often it touches each value
} flood;

static void visit(flood *f, int x, int y, int value)
{
    if (!gw_map_holds(f->map, x, y)) {
        return;
    }
    uint8_t *pixel = gw_map_row(f->map, y) + x;
    f->contacts[*pixel]++;
    if (*pixel == value) {
        *pixel = TAKEN;
        GW_PUSH(f->arena, f->pixels, y * f->map->width + x);
    }
}

// A blob that touches nothing empty is buried, in the material that it touches most.
static uint8_t value_beneath(const flood *f)
{
    int best = 0;
    for (int value = 1; value <= f->map->material_count && f->contacts[0] == 0; value++) {
        best = f->contacts[value] > f->contacts[best] ? value : best;
    }
    return (uint8_t)best;
}

static gw_blob lift_blob(flood *f, int first_x, int first_y)
{
    gw_blob blob = {gw_map_row(f->map, first_y)[first_x], GW_NO_BOUNDS};
    f->pixels.count = 0;
    memset(f->contacts, 0, sizeof f->contacts);
    visit(f, first_x, first_y, blob.value);
    for (int i = 0; i < f->pixels.count; i++) {
        int x = f->pixels.items[i] % f->map->width;
        int y = f->pixels.items[i] / f->map->width;
        blob.bounds = gw_bounds_union(blob.bounds, (gw_bounds){{x, y}, {x + 1, y + 1}});
        for (int near = 0; near < 9; near++) {
            if (near != 4) {
                visit(f, x + near % 3 - 1, y + near / 3 - 1, blob.value);
            }
        }
    }
    uint8_t beneath = value_beneath(f);
    for (int i = 0; i < f->pixels.count; i++) {
        f->map->values[f->pixels.items[i]] = beneath;
    }
    return blob;
}

void gw_lift_blobs(gw_arena *arena, gw_pixel_map *map, const bool *marked_rows, const char *file)
{
    flood f = {.arena = gw_arena_open(arena), .map = map};
    for (int y = 0; y < map->height; y++) {
        const uint8_t *row = gw_map_row(map, y);
        for (int x = 0; marked_rows[y] && x < map->width; x++) {
            if (row[x] <= map->material_count) {
                continue;
            }
            if (map->blobs.count == gw_limits_of(arena)->objects) {
                const gw_swatch *swatch = map->swatches[row[x]];
                gw_place place = {.file = file, .object = swatch ? swatch->material.name : NULL};
                gw_fail(arena, GW_OVER_LIMIT, place,
                        "there are over %d blobs of entity colours; give entities colours that "
                        "nothing else has" GW_OR_RAISE(objects),
                        gw_limits_of(arena)->objects);
            }
            gw_blob blob = lift_blob(&f, x, y);
            GW_PUSH(arena, map->blobs, blob);
        }
    }
    gw_arena_close(f.arena);
}
