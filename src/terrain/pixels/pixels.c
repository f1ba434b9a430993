// Answers queries straight from the pixels, with nothing precomputed, so an edit has nothing to
// invalidate.
#include "terrain/pixels/pixels.h"

#include "base/array.h"

#include <string.h>

enum {
    WINDOW_SIDE = 2 * GW_NORMAL_WINDOW + 1,
    RUN = 16, // pixels of a row that are tested at once
};

static gw_vec2 in_pixels(const gw_material_map *map, gw_vec2 point)
{
    return (gw_vec2){(point.x - map->origin.x) / map->pixel_size,
                     (point.y - map->origin.y) / map->pixel_size};
}

static gw_vec2 corner(const gw_material_map *map, int x, int y)
{
    return gw_mul_add(map->origin, map->pixel_size, (gw_vec2){x, y});
}

gw_crop gw_pixels_under(const gw_material_map *map, gw_bounds box)
{
    gw_vec2 low = in_pixels(map, box.min);
    gw_vec2 high = in_pixels(map, box.max);
    int left = (int)gw_clamp(low.x, 0, map->width);
    int top = (int)gw_clamp(low.y, 0, map->height);
    int right = (int)gw_clamp(high.x + 1, 0, map->width);
    int bottom = (int)gw_clamp(high.y + 1, 0, map->height);
    return left < right && top < bottom ? (gw_crop){left, top, right - left, bottom - top}
                                        : (gw_crop){0};
}

gw_bounds gw_bounds_of_map(const gw_material_map *map)
{
    return (gw_bounds){map->origin, corner(map, map->width, map->height)};
}

int gw_pixel_material_at(const gw_material_map *map, gw_vec2 point)
{
    gw_vec2 at = in_pixels(map, point);
    bool within = at.x >= 0 && at.y >= 0 && at.x < map->width && at.y < map->height;
    return within ? gw_map_byte(map, (int)at.x, (int)at.y) - 1 : GW_EMPTY;
}

static void visit_sides(const gw_material_map *map, const gw_facet_search *search, int x, int y)
{
    static const int beyond[4][2] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    static const int ends[5][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}};
    for (int side = 0; side < 4; side++) {
        if (gw_map_byte(map, x + beyond[side][0], y + beyond[side][1]) == 0) {
            gw_facet facet = {corner(map, x + ends[side][0], y + ends[side][1]),
                              corner(map, x + ends[side + 1][0], y + ends[side + 1][1]),
                              gw_map_byte(map, x, y) - 1, GW_FACET_SOLID};
            search->visit(search->context, &facet);
        }
    }
}

// For each pixel of a run, none of it at the map's edge, 1 if it is solid and borders on an empty
// one. Returns whether any does. Compilers turn this into vector instructions.
static bool find_exposed(uint8_t *restrict exposed, const uint8_t *run, ptrdiff_t width)
{
    for (int i = 0; i < RUN; i++) {
        exposed[i] = (uint8_t)((run[i] != 0) & ((run[i - 1] == 0) | (run[i + 1] == 0) |
                                                (run[i - width] == 0) | (run[i + width] == 0)));
    }
    uint64_t halves[2];
    memcpy(halves, exposed, RUN);
    return halves[0] | halves[1];
}

void gw_visit_pixel_facets(const gw_material_map *map, const gw_facet_search *search)
{
    // The margin takes in the pixels that only border on the box.
    gw_crop under = gw_pixels_under(map, gw_bounds_grow(search->within, map->pixel_size / 16));
    for (int y = under.y; y < under.y + under.height; y++) {
        const uint8_t *row = map->bytes + (size_t)y * (size_t)map->width;
        bool inner_row = y > 0 && y + 1 < map->height;
        int end = under.x + under.width;
        for (int first = under.x; first < end; first += RUN) {
            uint8_t exposed[RUN];
            bool is_inner = inner_row && first > 0 && first + RUN < map->width;
            if (is_inner && !find_exposed(exposed, row + first, map->width)) {
                continue;
            }
            const uint8_t *suspects = is_inner ? exposed : row + first;
            for (int i = 0; i < gw_min(RUN, end - first); i++) {
                if (suspects[i]) {
                    visit_sides(map, search, first + i, y);
                }
            }
        }
    }
}

// A round window of pixels. Its centre lies on a multiple of half a pixel, so that all sums are of
// integers, and level ground gives a normal that is exactly upright.
typedef struct window_of_pixels {
    int left, top;
    int center_x, center_y; // in half pixels, from the centre of the top left pixel
    int radius;             // in pixels
} window_of_pixels;

// Falls from the centre to nothing at the rim, so that no pixel enters the window with a jolt.
static int weight_at(const window_of_pixels *window, int column, int row)
{
    int dx = 2 * column - window->center_x;
    int dy = 2 * row - window->center_y;
    return gw_max(4 * window->radius * window->radius - dx * dx - dy * dy, 0);
}

// Spreads the bits of `air` through those of `empty`, across the sides of pixels only.
static void flood(uint32_t *air, const uint32_t *empty, int rows)
{
    for (bool spread = true; spread;) {
        spread = false;
        for (int row = 0; row < rows; row++) {
            uint32_t reached = air[row] | air[row] << 1 | air[row] >> 1 | air[gw_max(row - 1, 0)] |
                               air[gw_min(row + 1, rows - 1)];
            reached &= empty[row];
            spread = spread || reached != air[row];
            air[row] = reached;
        }
    }
}

// The normal points away from the weighted centre of the solid samples. Around a thin wall those
// would balance, so all that the air in front of the facet cannot reach is taken for solid too.
gw_vec2 gw_estimate_normal(const gw_material_map *map, const gw_facet *facet, gw_vec2 point,
                           int window)
{
    gw_vec2 at = in_pixels(map, point);
    int half_x = (int)(2 * at.x + 0.5);
    int half_y = (int)(2 * at.y + 0.5);
    window_of_pixels round = {half_x / 2 - window, half_y / 2 - window, 2 * window + half_x % 2 - 1,
                              2 * window + half_y % 2 - 1, window};
    int side = 2 * window + 1;

    uint32_t empty[WINDOW_SIDE] = {0};
    for (int row = 0; row < side; row++) {
        for (int column = 0; column < side; column++) {
            bool open = weight_at(&round, column, row) > 0 &&
                        gw_map_byte(map, round.left + column, round.top + row) == 0;
            empty[row] |= (uint32_t)open << column;
        }
    }
    gw_vec2 before =
        gw_mul_add(in_pixels(map, gw_lerp(facet->a, facet->b, 0.5)), 0.5, gw_facet_front(facet));
    uint32_t air[WINDOW_SIDE] = {0};
    air[(int)floor(before.y) - round.top] = UINT32_C(1) << ((int)floor(before.x) - round.left);
    flood(air, empty, side);

    int moment_x = 0, moment_y = 0;
    int flat_moment = 0; // what level ground gives
    for (int row = 0; row < side; row++) {
        for (int column = 0; column < side; column++) {
            int weight = weight_at(&round, column, row);
            int solid_weight = air[row] >> column & 1 ? 0 : weight;
            moment_x += solid_weight * (round.center_x - 2 * column);
            moment_y += solid_weight * (round.center_y - 2 * row);
            flat_moment += weight * gw_max(2 * row - round.center_y, 0);
        }
    }
    gw_vec2 moment = {moment_x, moment_y};
    return 3 * gw_length(moment) > flat_moment ? gw_normalize(moment) : (gw_vec2){0, 0};
}
