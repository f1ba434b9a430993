// Suggests a materials file from an image's main colours.
//
// Only pixels that match the one before and the one above are counted, so the blends along edges
// are not. A colour is a main one if it has a fair share of those, or is far from all the others.
// A marker may be a single pixel, so a second pass looks for other colours that have crisp edges.
#include <groundwork/load.h>

#include "base/color.h"
#include "base/file.h"
#include "base/sort.h"
#include "import/aseprite/render.h"
#include "import/image/inks.h"
#include "import/source_kind.h"
#include "store/values.h"

#include <math.h>

enum {
    BIN_COUNT = 1 << 15, // five bits a channel
    MOST_MAIN_COLORS = 16,
    MOST_COLORS = 64,
    LEAST_PIXELS = 4,
    NEAR_COLOR = 24,  // any closer, and two colours are shades of one
    FAIR_SHARE = 200, // one in so many
};

// Its colour is that of most of its pixels, if most are alike (Boyer and Moore's vote).
typedef struct bin {
    int64_t count, lead;
    gw_color color;
} bin;

typedef struct census {
    bin *flat, *all;
    int64_t flat_count, total;
    bool has_transparency;
    bool is_flat; // in a tiny or noisy image little is, and then every pixel counts
} census;

static const struct {
    const char *name;
    gw_color color;
} hues[] = {
    {"black", {0, 0, 0, 255}},       {"white", {255, 255, 255, 255}},
    {"grey", {128, 128, 128, 255}},  {"red", {220, 30, 30, 255}},
    {"orange", {245, 140, 20, 255}}, {"yellow", {240, 225, 50, 255}},
    {"green", {60, 180, 60, 255}},   {"cyan", {90, 210, 230, 255}},
    {"blue", {40, 70, 220, 255}},    {"purple", {130, 50, 170, 255}},
    {"pink", {245, 90, 210, 255}},   {"brown", {125, 85, 50, 255}},
};

static int bin_of(gw_color color)
{
    return color.r >> 3 << 10 | color.g >> 3 << 5 | color.b >> 3;
}

// Its alpha is 0 or 255.
static gw_color color_at(const gw_png *png, const uint8_t *row, int x)
{
    gw_samples s = gw_png_samples(png, gw_png_pixel(png, row, x));
    return (gw_color){(uint8_t)(s.r >> 8), (uint8_t)(s.g >> 8), (uint8_t)(s.b >> 8),
                      gw_is_transparent(s) ? 0 : 255};
}

static void count_pixels(bin *bins, gw_color color, int count)
{
    bin *b = &bins[bin_of(color)];
    b->count += count;
    b->lead += gw_same_rgb(b->color, color) ? count : -count;
    if (b->lead < 0) {
        b->lead = -b->lead;
        b->color = color;
    }
}

static census take_census(gw_arena *arena, gw_png *png)
{
    census c = {.flat = GW_ZEROED(arena, bin, BIN_COUNT), .all = GW_ZEROED(arena, bin, BIN_COUNT)};
    for (int y = 0; y < png->height; y++) {
        const uint8_t *row = gw_next_png_row(png);
        for (int x = 0, end; x < png->width; x = end) {
            end = gw_end_of_png_run(png, row, x);
            const uint8_t *pixel = gw_png_pixel(png, row, x);
            gw_color color = color_at(png, row, x);
            if (color.a == 0) {
                c.has_transparency = true;
                continue;
            }
            int flat = 0;
            for (int i = x + 1; y > 0 && i < end; i++) {
                flat += gw_png_bits(png, gw_png_pixel(png, gw_png_row(png, y - 1), i)) ==
                        gw_png_bits(png, pixel);
            }
            count_pixels(c.all, color, end - x);
            count_pixels(c.flat, color, flat);
            c.flat_count += flat;
            c.total += end - x;
        }
    }
    c.is_flat = c.flat_count > c.total / 8 && c.total > 1024;
    return c;
}

static double distance_between(gw_color a, gw_color b)
{
    return sqrt(gw_square_color_distance(gw_rgb_of(a), gw_rgb_of(b)));
}

static double distance_from_all(gw_color color, const gw_color *others, int count)
{
    double nearest = INFINITY;
    for (int i = 0; i < count; i++) {
        nearest = fmin(nearest, distance_between(color, others[i]));
    }
    return nearest;
}

// The commonest first.
static int choose_colors(gw_arena *arena, const census *c, gw_color chosen[MOST_COLORS])
{
    gw_keyed *order = GW_ALLOC(arena, gw_keyed, BIN_COUNT);
    const bin *bins = c->is_flat ? c->flat : c->all;
    for (int i = 0; i < BIN_COUNT; i++) {
        order[i] = (gw_keyed){(uint64_t)(INT64_MAX - bins[i].count), i};
    }
    gw_sort_keyed(arena, order, BIN_COUNT);
    int count = 0;
    for (int i = 0; i < BIN_COUNT && count < MOST_MAIN_COLORS; i++) {
        const bin *b = &bins[order[i].index];
        double nearest = distance_from_all(b->color, chosen, count);
        bool is_common = b->count * FAIR_SHARE > c->total;
        if (b->count >= (c->is_flat ? LEAST_PIXELS : 1) &&
            nearest > (is_common ? NEAR_COLOR : GW_FAR_COLOR)) {
            chosen[count] = b->color;
            chosen[count++].a = 255;
        }
    }
    return count;
}

static bool is_mix(gw_color color, const gw_color *colors, int count)
{
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < i; j++) {
            if (gw_distance_from_blend(gw_rgb_of(color), gw_rgb_of(colors[i]),
                                       gw_rgb_of(colors[j])) <= NEAR_COLOR) {
                return true;
            }
        }
    }
    return false;
}

// What a bin's colour is to the main ones.
typedef enum kinship {
    MAIN, // or one that no pixel has
    MIX,  // of two of them, or a shade of one
    OTHER,
} kinship;

static bool touches_mix(const gw_png *png, const kinship *kinships, int x, int y)
{
    gw_color own = color_at(png, gw_png_row(png, y), x);
    for (int v = gw_max(y - 1, 0); v <= gw_min(y + 1, png->height - 1); v++) {
        for (int u = gw_max(x - 1, 0); u <= gw_min(x + 1, png->width - 1); u++) {
            gw_color near = color_at(png, gw_png_row(png, v), u);
            if (near.a > 0 && kinships[bin_of(near)] == MIX && !gw_same_rgb(near, own)) {
                return true;
            }
        }
    }
    return false;
}

// For each bin that is not a main one, how many of its pixels touch a mix of another colour.
static int64_t *count_soft_pixels(gw_arena *arena, gw_png *png, const kinship *kinships)
{
    int64_t *counts = GW_ZEROED(arena, int64_t, BIN_COUNT);
    gw_next_png_row(png);
    for (int y = 0; y < png->height; y++) {
        if (y + 1 < png->height) {
            gw_next_png_row(png);
        }
        const uint8_t *row = gw_png_row(png, y);
        for (int x = 0, end; x < png->width; x = end) {
            end = gw_end_of_png_run(png, row, x);
            gw_color color = color_at(png, row, x);
            for (; x < end && color.a > 0 && kinships[bin_of(color)] != MAIN; x++) {
                counts[bin_of(color)] += touches_mix(png, kinships, x, y);
            }
        }
    }
    return counts;
}

// A mix counts only in an image with no soft edge at all. Returns the new count of colours.
static int add_markers(gw_arena *arena, gw_png *png, const census *c, gw_color *colors, int count)
{
    kinship *kinships = GW_ZEROED(arena, kinship, BIN_COUNT);
    for (int i = 0; i < BIN_COUNT; i++) {
        double distance = c->all[i].count ? distance_from_all(c->all[i].color, colors, count) : 0;
        if (distance > GW_SAME_COLOR) {
            kinships[i] =
                distance <= NEAR_COLOR || is_mix(c->all[i].color, colors, count) ? MIX : OTHER;
        }
    }
    const int64_t *soft_counts = count_soft_pixels(arena, png, kinships);
    bool is_crisp = true;
    for (int i = 0; i < BIN_COUNT; i++) {
        is_crisp &= soft_counts[i] == 0;
    }
    for (int i = 0; i < BIN_COUNT && count < MOST_COLORS; i++) {
        const bin *b = &c->all[i];
        bool stands_out =
            is_crisp ? kinships[i] != MAIN : kinships[i] == OTHER && 2 * soft_counts[i] < b->count;
        if (stands_out &&
            distance_from_all(b->color, colors, count) > (is_crisp ? NEAR_COLOR : GW_FAR_COLOR)) {
            colors[count++] = b->color;
        }
    }
    return count;
}

static int hue_of(gw_color color)
{
    int best = 0;
    for (int i = 1; i < GW_COUNT_OF(hues); i++) {
        bool is_nearer =
            distance_between(color, hues[i].color) < distance_between(color, hues[best].color);
        best = is_nearer ? i : best;
    }
    return best;
}

// With nothing transparent, the air is taken to be the lightest of the three commonest colours.
static int choose_air(const gw_color *colors, int count)
{
    int air = 0;
    for (int i = 1; i < gw_min(count, 3); i++) {
        bool is_lighter =
            colors[i].r + colors[i].g + colors[i].b > colors[air].r + colors[air].g + colors[air].b;
        air = is_lighter ? i : air;
    }
    return count > 1 ? air : GW_NONE;
}

static void write_materials(gw_buffer *text, const gw_color *colors, int count, int air)
{
    gw_json_writer out = {.buffer = text};
    int uses[GW_COUNT_OF(hues)] = {0};
    gw_json_begin_object(&out, NULL, GW_JSON_LINES);
    gw_json_begin_list(&out, "materials", GW_JSON_LINES);
    for (int i = 0; i < count; i++) {
        int hue = hue_of(colors[i]);
        const char *name = i == air ? "air" : i == (air == 0) ? "ground" : hues[hue].name;
        if (name == hues[hue].name && ++uses[hue] > 1) {
            name = gw_format_text(text->arena, "%s%d", name, uses[hue]);
        }
        gw_json_begin_object(&out, NULL, GW_JSON_ONE_LINE);
        gw_json_put_text(&out, "name", name);
        gw_put_color(&out, "color", colors[i]);
        gw_put_if_true(&out, "empty", i == air);
        gw_json_end_object(&out);
    }
    gw_json_end_list(&out);
    gw_json_end_object(&out);
    gw_append_char(text, '\n');
}

typedef struct suggest_call {
    const char *path;
    gw_bytes *result;
} suggest_call;

static void suggest(gw_arena *arena, void *context)
{
    suggest_call *call = context;
    gw_arena *scratch = gw_arena_open(arena);
    gw_place place = {.file = call->path};
    gw_bytes content;
    if (!call->path || !gw_read_file(scratch, call->path, &content)) {
        gw_fail(arena, GW_FILE_ERROR, place, "there is no such file; check its path");
    }
    gw_image_source source = {.content = content, .file = call->path};
    gw_source_kind kind = gw_kind_of_source(scratch, content, call->path);
    if (kind == GW_SOURCE_ASEPRITE) {
        source.pixels = gw_flatten_sprite(scratch, content, call->path);
    } else if (kind != GW_SOURCE_PNG) {
        gw_fail(arena, GW_BAD_INPUT, place,
                "the file is not a PNG or an Aseprite file; name a painted level");
    }
    census c = take_census(scratch, gw_open_image(scratch, source, 2));
    gw_color colors[MOST_COLORS];
    int count = choose_colors(scratch, &c, colors);
    if (count == 0) {
        gw_fail(arena, GW_BAD_INPUT, place, "the image is all transparent; paint the level first");
    }
    int air = c.has_transparency ? GW_NONE : choose_air(colors, count);
    if (c.is_flat) {
        count = add_markers(scratch, gw_open_image(scratch, source, 3), &c, colors, count);
    }
    gw_buffer text = {.arena = arena};
    write_materials(&text, colors, count, air);
    call->result = gw_publish(arena, &(gw_bytes){text.data, text.size}, sizeof(gw_bytes));
}

gw_bytes *gw_suggest_materials(const char *path, const gw_host *host, gw_error *error)
{
    suggest_call call = {path, NULL};
    gw_run(host, error, suggest, &call);
    return call.result;
}
