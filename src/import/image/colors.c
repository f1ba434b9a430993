// Classes pixels by colour. Each run of a row gets its nearest ink as the row is decoded. The few
// doubtful runs are looked at again some rows later, when all that lies around them is known.
#include "base/sort.h"
#include "import/image/blends.h"

enum {
    WINDOW_ROWS = 2 * GW_BLEND_REACH + 1,
    OUTLIER_BINS = 1 << 9, // three bits a channel
    BATCH = 32,            // pixels that are compared with the next row's at once
    FLAT_RUN = 4,          // pixels
    WIDEST_BLEND = 3,      // how far from its middle a band of false ink may reach
};

typedef struct classer {
    gw_arena *arena;
    gw_png *png;
    gw_pixel_map *map;
    gw_blends blends;
    gw_span_array doubtful[WINDOW_ROWS]; // runs of the latest rows
    bool *entity_rows;
    gw_color_outlier outliers[OUTLIER_BINS];
} classer;

static void class_row(classer *c, int y)
{
    const uint8_t *row = gw_next_png_row(c->png);
    uint8_t *values = gw_map_row(c->map, y);
    gw_span_array *doubtful = &c->doubtful[y % WINDOW_ROWS];
    doubtful->count = 0;
    for (int x = 0, end; x < c->png->width; x = end) {
        end = gw_end_of_png_run(c->png, row, x);
        const gw_shade *shade = gw_shade_of(c->blends.inks, gw_png_pixel(c->png, row, x));
        values[x] = shade->value;
        if (end - x > 1) {
            memset(values + x, shade->value, (size_t)(end - x));
            c->map->has_misses |= end - x >= FLAT_RUN && shade->distance > GW_SAME_COLOR;
        }
        c->map->visible_count += shade->ink == GW_NONE ? 0 : end - x;
        c->entity_rows[y] |= shade->value > c->map->material_count;
        if (shade->is_far || shade->could_blend) {
            GW_PUSH(c->arena, *doubtful, (gw_span){x, end - x});
        }
    }
}

static void count_outliers(classer *c, const gw_shade *shade, int x, int y, int count)
{
    if (!shade->is_far) {
        return;
    }
    gw_color color = gw_color_of_rgb(shade->color);
    gw_color_outlier *bin = &c->outliers[color.r >> 5 << 6 | color.g >> 5 << 3 | color.b >> 5];
    if (bin->count == 0) {
        *bin = (gw_color_outlier){color, x, y, shade->value, 0};
    }
    bin->count += count;
    c->map->outlier_count += count;
}

// Whether the row above or the row below has the same pixels there.
static bool is_repeated(const gw_png *png, const gw_row_window *window, int x, int count)
{
    const uint8_t *own = gw_png_pixel(png, window->rows[GW_BLEND_REACH], x);
    size_t size = (size_t)count * (size_t)png->pixel_size;
    for (int side = -1; side <= 1; side += 2) {
        const uint8_t *row = window->rows[GW_BLEND_REACH + side];
        if (row && memcmp(gw_png_pixel(png, row, x), own, size) == 0) {
            return true;
        }
    }
    return false;
}

// Whether a pixel of the run lies in a square of four that are alike, which no edge gives.
static bool is_flat(const gw_png *png, const gw_row_window *window, gw_span run, int x)
{
    return (x > run.first && is_repeated(png, window, x - 1, 2)) ||
           (x + 1 < run.first + run.count && is_repeated(png, window, x, 2));
}

static bool is_deep_inside(const gw_pixel_map *map, int x, int y)
{
    const uint8_t *row = gw_map_row(map, y);
    for (int reach = 1; reach <= WIDEST_BLEND; reach++) {
        if (row[gw_max(x - reach, 0)] != row[x] ||
            row[gw_min(x + reach, map->width - 1)] != row[x] ||
            gw_map_row(map, gw_max(y - reach, 0))[x] != row[x] ||
            gw_map_row(map, gw_min(y + reach, map->height - 1))[x] != row[x]) {
            return false;
        }
    }
    return true;
}

static void examine_run(classer *c, const gw_row_window *window, gw_span run)
{
    const uint8_t *first = gw_png_pixel(c->png, window->rows[GW_BLEND_REACH], run.first);
    gw_shade shade = *gw_shade_of(c->blends.inks, first);
    for (int x = run.first, end; x < run.first + run.count; x = end) {
        end = gw_min(x + BATCH, run.first + run.count);
        if (end - x > 1 && is_repeated(c->png, window, x, end - x)) {
            count_outliers(c, &shade, x, window->y, end - x);
            continue;
        }
        for (; x < end; x++) {
            if (is_deep_inside(c->map, x, window->y) || is_flat(c->png, window, run, x) ||
                !gw_examine_pixel(&c->blends, window, x, &shade)) {
                count_outliers(c, &shade, x, window->y, 1);
            }
        }
    }
}

static void examine_row(classer *c, int y)
{
    gw_row_window window = {.y = y};
    for (int i = 0; i < WINDOW_ROWS; i++) {
        int near = y - GW_BLEND_REACH + i;
        window.rows[i] = near >= 0 && near < c->png->height ? gw_png_row(c->png, near) : NULL;
    }
    const gw_span_array *doubtful = &c->doubtful[y % WINDOW_ROWS];
    for (int i = 0; i < doubtful->count; i++) {
        examine_run(c, &window, doubtful->items[i]);
    }
}

static void list_outliers(const classer *c, gw_arena *arena)
{
    gw_keyed order[OUTLIER_BINS];
    for (int i = 0; i < OUTLIER_BINS; i++) {
        order[i] = (gw_keyed){(uint64_t)(INT32_MAX - c->outliers[i].count), i};
    }
    gw_sort_keyed(c->arena, order, OUTLIER_BINS);
    for (int i = 0; i < OUTLIER_BINS && c->outliers[order[i].index].count > 0; i++) {
        GW_PUSH(arena, c->map->outliers, c->outliers[order[i].index]);
    }
}

void gw_class_by_color(gw_arena *arena, gw_arena *scratch, gw_pixel_map *map,
                       gw_image_source source, const gw_palette *palette)
{
    classer c = {.arena = gw_arena_open(scratch), .map = map};
    c.png = gw_open_image(c.arena, source, WINDOW_ROWS);
    int height = c.png->height;
    *map = (gw_pixel_map){
        .values = map->values ? map->values : gw_alloc(arena, (size_t)height, (size_t)c.png->width),
        .width = c.png->width,
        .height = height,
    };
    c.blends = (gw_blends){c.arena, gw_make_inks(c.arena, palette, c.png, map), .map = map};
    c.entity_rows = GW_ZEROED(c.arena, bool, height);
    for (int y = 0; y < height + GW_BLEND_REACH; y++) {
        if (y < height) {
            class_row(&c, y);
        }
        if (y >= GW_BLEND_REACH) {
            examine_row(&c, y - GW_BLEND_REACH);
        }
    }
    gw_settle_blends(&c.blends);
    for (int i = 0; i < c.blends.suspects.count; i++) {
        int at = c.blends.suspects.items[i].at;
        c.entity_rows[at / map->width] |= map->values[at] > map->material_count;
    }
    gw_lift_blobs(scratch, map, c.entity_rows, source.file);
    list_outliers(&c, scratch);
    gw_arena_close(c.arena);
}
