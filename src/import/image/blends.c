// A blend lies on a slope of colour. From a doubtful pixel we walk in eight directions for as long
// as the colour keeps moving away from its own. If two walks end at inks that mix to its colour, it
// belongs to the nearer of those. A real line has the same ink on both sides, or a colour that its
// sides do not mix to, and a real area is flat, so walks into it end at once. That leaves a line
// whose sides do mix to it, which is known by being crisp: it has one colour from end to end.
#include "import/image/blends.h"

#include "base/sets.h"

#include <math.h>

enum {
    DIRECTION_COUNT = 8,
    LARGEST_SPECK = 16, // pixels
    SHORTEST_LINE = 3,  // pixels, in an image that has soft edges too
    LONG_LINE = 8,      // pixels; from here on, one of them may touch a soft edge
    TIGHT_FIT = 16,     // of a blend with an ink that is nowhere near in the image
    LOOSE_FIT = 100,    // of one that was mixed in linear light, and so bulges
};

static const struct {
    int x, y;
} directions[DIRECTION_COUNT] = {{1, 0}, {-1, 0}, {0, 1},  {0, -1},
                                 {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};

typedef struct surroundings {
    int inks[DIRECTION_COUNT]; // at which walks ended, each once, without the pixel's own
    int count;
    bool meets_own;  // a walk ended near to the pixel's own ink
    bool meets_void; // or at transparency
    bool is_soft;    // a neighbour has a third colour: neither the pixel's, nor just an ink's
    bool is_shaded;  // a neighbour has the pixel's ink, but not its colour
} surroundings;

static void note_end(surroundings *around, const gw_shade *start, int ink, bool is_far)
{
    if (ink == start->ink) {
        around->meets_own |= !is_far;
        return;
    }
    for (int i = 0; i < around->count; i++) {
        if (around->inks[i] == ink) {
            return;
        }
    }
    around->inks[around->count++] = ink;
}

static void walk(gw_inks *inks, const gw_row_window *window, int x, int direction,
                 const gw_shade *start, surroundings *around)
{
    int ink = GW_NONE;
    bool is_far = false;
    double furthest = 0;
    for (int step = 1; step <= GW_BLEND_REACH; step++) {
        const uint8_t *row = window->rows[GW_BLEND_REACH + step * directions[direction].y];
        x += directions[direction].x;
        if (!row || x < 0 || x >= inks->png->width) {
            break;
        }
        const gw_shade *shade = gw_shade_of(inks, gw_png_pixel(inks->png, row, x));
        around->meets_void |= shade->ink == GW_NONE;
        double distance = gw_square_color_distance(shade->color, start->color);
        if (shade->ink == GW_NONE || distance <= furthest) {
            break;
        }
        furthest = distance;
        ink = shade->ink;
        is_far = shade->is_far;
        around->is_shaded |= step == 1 && ink == start->ink;
        if (shade->distance > GW_SAME_COLOR) {
            around->is_soft |= step == 1;
        } else if (!shade->could_blend) {
            break;
        }
    }
    if (ink != GW_NONE) {
        note_end(around, start, ink, is_far);
    }
}

// Two inks that mix to about a pixel's colour.
typedef struct mix {
    int one, other; // GW_NONE if there are none
    double span;    // squared
} mix;

// Of the pairs that fit, the furthest apart is kept: the others may be blends themselves.
static void try_mix(const gw_inks *inks, const gw_shade *shade, int one, int other, double fit,
                    mix *best)
{
    gw_rgb a = inks->items[one].color;
    gw_rgb b = inks->items[other].color;
    double span = gw_square_color_distance(a, b);
    if (span > best->span && gw_distance_from_blend(shade->color, a, b) <= fit) {
        *best = (mix){one, other, span};
    }
}

static mix mix_of_neighbours(const gw_inks *inks, const gw_shade *shade, const surroundings *around,
                             double fit)
{
    mix best = {GW_NONE, GW_NONE, 0};
    for (int i = 0; i < around->count; i++) {
        for (int j = 0; j < i; j++) {
            try_mix(inks, shade, around->inks[i], around->inks[j], fit, &best);
        }
    }
    return best;
}

// A hairline or a sharp tip is so thin that its own ink shows nowhere near. `one` is a neighbour.
static mix mix_with_unseen(const gw_inks *inks, const gw_shade *shade, const surroundings *around)
{
    mix best = {GW_NONE, GW_NONE, 0};
    for (int i = 0; i < around->count; i++) {
        for (int other = 0; other < inks->count; other++) {
            if (other != shade->ink) {
                try_mix(inks, shade, around->inks[i], other, TIGHT_FIT, &best);
            }
        }
    }
    return best;
}

static uint8_t nearer_value(const gw_inks *inks, const gw_shade *shade, mix pair)
{
    const gw_ink *one = &inks->items[gw_min(pair.one, pair.other)];
    const gw_ink *other = &inks->items[gw_max(pair.one, pair.other)];
    bool is_one = gw_square_color_distance(shade->color, one->color) <=
                  gw_square_color_distance(shade->color, other->color);
    return is_one ? one->value : other->value;
}

// Whether a pixel that keeps its nearest ink has its colour from lying on that ink's border.
static bool is_on_own_edge(const gw_inks *inks, const gw_shade *shade, const surroundings *around)
{
    if (around->meets_void && !shade->is_opaque) {
        return true;
    }
    if (around->count + around->meets_own > 2 && around->is_soft) {
        return true; // where three inks meet, there may be any colour
    }
    mix best = mix_of_neighbours(inks, shade, around, LOOSE_FIT);
    for (int i = 0; i < around->count && (around->meets_own || around->is_soft); i++) {
        double fit = around->meets_own ? LOOSE_FIT : TIGHT_FIT;
        try_mix(inks, shade, around->inks[i], shade->ink, fit, &best);
    }
    return best.one != GW_NONE;
}

bool gw_examine_pixel(gw_blends *blends, const gw_row_window *window, int x, const gw_shade *shade)
{
    gw_inks *inks = blends->inks;
    surroundings around = {0};
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        walk(inks, window, x, direction, shade, &around);
    }
    gw_suspect suspect = {.at = window->y * blends->map->width + x,
                          .nearest = shade->value,
                          .is_pure = shade->distance <= GW_SAME_COLOR,
                          .is_soft = around.is_soft || around.is_shaded};
    mix pair = mix_of_neighbours(inks, shade, &around, shade->distance + GW_SAME_COLOR);
    suspect.is_blend = pair.one != GW_NONE;
    if (!suspect.is_blend && around.is_soft && shade->could_blend) {
        pair = mix_with_unseen(inks, shade, &around);
        suspect.is_blend = pair.one != GW_NONE && shade->is_far && !around.meets_own;
    }
    if (pair.one != GW_NONE) {
        suspect.other =
            suspect.is_blend ? nearer_value(inks, shade, pair) : inks->items[pair.one].value;
        GW_PUSH(blends->arena, blends->suspects, suspect);
        return true;
    }
    return shade->is_far && is_on_own_edge(inks, shade, &around);
}

// The place of a pixel's neighbour if that has the value; else GW_NONE.
static int neighbour_with(const gw_pixel_map *map, int x, int y, int direction, uint8_t value)
{
    x += directions[direction].x;
    y += directions[direction].y;
    return gw_map_holds(map, x, y) && gw_map_row(map, y)[x] == value ? y * map->width + x : GW_NONE;
}

static bool touches(const gw_pixel_map *map, int at, uint8_t value)
{
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        if (neighbour_with(map, at % map->width, at / map->width, direction, value) != GW_NONE) {
            return true;
        }
    }
    return false;
}

static int find_suspect(const gw_blends *blends, int at)
{
    int low = 0;
    for (int high = blends->suspects.count; high - low > 1;) {
        int middle = low + (high - low) / 2;
        *(blends->suspects.items[middle].at <= at ? &low : &high) = middle;
    }
    return blends->suspects.items[low].at == at ? low : GW_NONE;
}

// A few suspects with nothing surer of their ink beside them are what is left of a hairline.
static void clear_if_speck(gw_blends *blends, int first)
{
    gw_pixel_map *map = blends->map;
    const gw_suspect *suspects = blends->suspects.items;
    int members[LARGEST_SPECK] = {first};
    int count = 1;
    for (int i = 0; i < count; i++) {
        int x = suspects[members[i]].at % map->width;
        int y = suspects[members[i]].at / map->width;
        for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
            int at = neighbour_with(map, x, y, direction, suspects[first].nearest);
            int known = 0;
            while (known < count && suspects[members[known]].at != at) {
                known++;
            }
            if (at == GW_NONE || known < count) {
                continue;
            }
            int member = find_suspect(blends, at);
            if (member == GW_NONE || count == LARGEST_SPECK) {
                return;
            }
            members[count++] = member;
        }
    }
    for (int i = 0; i < count; i++) {
        map->values[suspects[members[i]].at] = suspects[members[i]].other;
    }
}

// Joins the pure suspects that touch and have one ink.
static int *join_lines(gw_blends *blends)
{
    const gw_suspect *suspects = blends->suspects.items;
    int *lines = gw_make_sets(blends->arena, blends->suspects.count);
    for (int i = 0; i < blends->suspects.count; i++) {
        int x = suspects[i].at % blends->map->width;
        int y = suspects[i].at / blends->map->width;
        for (int direction = 0; direction < DIRECTION_COUNT && suspects[i].is_pure; direction++) {
            int at = neighbour_with(blends->map, x, y, direction, suspects[i].nearest);
            int other = at == GW_NONE || at > suspects[i].at ? GW_NONE : find_suspect(blends, at);
            if (other != GW_NONE && suspects[other].is_pure) {
                gw_join_sets(lines, i, other);
            }
        }
    }
    return lines;
}

static bool is_on_border(const gw_pixel_map *map, int at)
{
    int x = at % map->width;
    int y = at / map->width;
    return x == 0 || y == 0 || x == map->width - 1 || y == map->height - 1;
}

// Where an anti-aliased edge passes through the colour of an ink, other shades lie at both ends of
// that run. A run without them was painted so, and is no longer suspect.
static void clear_crisp_lines(gw_blends *blends)
{
    gw_suspect *suspects = blends->suspects.items;
    int count = blends->suspects.count;
    int *lines = join_lines(blends);
    int *lengths = GW_ZEROED(blends->arena, int, count);
    int *soft_counts = GW_ZEROED(blends->arena, int, count);
    bool *runs_off = GW_ZEROED(blends->arena, bool, count); // so one end is out of sight
    int shortest = 1;
    for (int i = 0; i < count; i++) {
        lengths[gw_set_of(lines, i)]++;
        soft_counts[gw_set_of(lines, i)] += suspects[i].is_soft;
        runs_off[gw_set_of(lines, i)] |= is_on_border(blends->map, suspects[i].at);
        shortest = suspects[i].is_pure ? shortest : SHORTEST_LINE;
    }
    blends->suspects.count = 0;
    for (int i = 0; i < count; i++) {
        int line = gw_set_of(lines, i);
        bool is_crisp = suspects[i].is_pure && lengths[line] >= shortest &&
                        soft_counts[line] <= (lengths[line] >= LONG_LINE && !runs_off[line]);
        if (!is_crisp) {
            suspects[blends->suspects.count++] = suspects[i];
        }
    }
}

void gw_settle_blends(gw_blends *blends)
{
    clear_crisp_lines(blends);
    uint8_t *values = blends->map->values;
    gw_suspect *suspects = blends->suspects.items;
    int count = blends->suspects.count;
    for (int i = 0; i < count; i++) {
        values[suspects[i].at] = suspects[i].is_blend ? suspects[i].other : suspects[i].nearest;
    }
    // Where its ink really is beside it, a pixel is the rim or the foot of that.
    for (int i = 0; i < count; i++) {
        suspects[i].is_blend =
            suspects[i].is_blend && !touches(blends->map, suspects[i].at, suspects[i].nearest);
    }
    for (int i = 0; i < count; i++) {
        values[suspects[i].at] = suspects[i].is_blend ? suspects[i].other : suspects[i].nearest;
    }
    for (int i = 0; i < count; i++) {
        if (values[suspects[i].at] == suspects[i].nearest) {
            clear_if_speck(blends, i);
        }
    }
}
