#include "patterns.h"

#include <SDL.h>

#define PI 3.141592653589793

// Each gives how much lighter a point of the unit square is, from -1 to 1.
typedef double pattern(double x, double y);

// From 0 to 1, for a point of a lattice that repeats after `period`.
static double lattice(int x, int y, int period, unsigned salt)
{
    unsigned hash = (unsigned)((x + period) % period) * 0x9E3779B1U ^
                    (unsigned)((y + period) % period) * 0x85EBCA77U ^ salt * 0xC2B2AE3DU;
    hash = (hash ^ hash >> 15) * 0x2C1B3C6DU;
    return ((hash ^ hash >> 13) >> 8 & 0xFFFF) / 65535.0;
}

static double eased(double a, double b, double share)
{
    return a + (b - a) * share * share * (3 - 2 * share);
}

static double clouds(double x, double y, int period)
{
    int i = (int)(x *= period);
    int j = (int)(y *= period);
    double top = eased(lattice(i, j, period, 0), lattice(i + 1, j, period, 0), x - i);
    double bottom = eased(lattice(i, j + 1, period, 0), lattice(i + 1, j + 1, period, 0), x - i);
    return 2 * eased(top, bottom, y - j) - 1;
}

// The nearest of some scattered points. Distances are in their spacing.
typedef struct cell {
    double to_center, to_border, tone;
} cell;

static cell cell_at(double x, double y, int period)
{
    double nearest[] = {9, 9};
    double tone = 0;
    for (int k = 0; k < 9; k++) {
        int i = (int)(x * period) + k % 3 - 1;
        int j = (int)(y * period) + k / 3 - 1;
        double dx = i + 0.15 + 0.7 * lattice(i, j, period, 1) - x * period;
        double dy = j + 0.15 + 0.7 * lattice(i, j, period, 2) - y * period;
        double square = dx * dx + dy * dy;
        tone = square < nearest[0] ? 2 * lattice(i, j, period, 3) - 1 : tone;
        nearest[1] = fmin(nearest[1], fmax(square, nearest[0]));
        nearest[0] = fmin(nearest[0], square);
    }
    return (cell){sqrt(nearest[0]), sqrt(nearest[1]) - sqrt(nearest[0]), tone};
}

// 1 below a threshold and 0 above it, with a soft edge.
static double within(double value, double threshold)
{
    return clamped((threshold - value) * 25 + 0.5, 0, 1);
}

static double stones(double x, double y)
{
    cell stone = cell_at(x, y, 6);
    return 0.07 * stone.tone + 0.02 * clouds(x, y, 32) - 0.17 * within(stone.to_border, 0.05);
}

static double soil(double x, double y)
{
    cell pebble = cell_at(x, y, 9);
    double strata = sin(6 * PI * y + 1.4 * clouds(x, y, 3));
    return 0.16 * pebble.tone * within(pebble.to_center, 0.22 * fabs(pebble.tone)) -
           0.06 * within(strata / 3, -0.1) + 0.015 * clouds(x, y, 32);
}

static double planks(double x, double y)
{
    return 0.05 * sin(140 * PI * y + 4 * clouds(x, y, 8)) - 0.2 * within(fmod(y * 16, 1), 0.08);
}

static double glints(double x, double y)
{
    return 0.45 * within(fmod((x + y) * 5, 1), 0.12) +
           0.25 * within(fmod((x + y) * 5 + 0.8, 1), 0.04);
}

static double embers(double x, double y)
{
    cell crust = cell_at(x, y, 10);
    return 0.5 * within(crust.to_border / 3, 0.03) - 0.3 * crust.to_border;
}

static double bubbles(double x, double y)
{
    cell bubble = cell_at(x, y, 14);
    return 0.25 * within(bubble.to_center, 0.22 + 0.08 * bubble.tone) + 0.04 * clouds(x, y, 8);
}

static double plates(double x, double y)
{
    gw_vec2 in_plate = {fabs(fmod(x * 6, 1) - 0.5), fabs(fmod(y * 6, 1) - 0.5)};
    double rivet = within(length_of(minus(in_plate, (gw_vec2){0.36, 0.36})), 0.045);
    return 0.12 + 0.25 * rivet - 0.4 * within(0.5 - fmax(in_plate.x, in_plate.y), 0.025);
}

static bool is_called(const gw_material *material, const char *words)
{
    char name[64] = "";
    for (int i = 0; material->name[i] && i + 1 < COUNT_OF(name); i++) {
        name[i] = (char)SDL_tolower((unsigned char)material->name[i]);
    }
    for (size_t length; *words; words += length + (words[length] == ' ')) {
        length = strcspn(words, " ");
        for (const char *at = name; *at; at++) {
            if (strncmp(at, words, length) == 0) {
                return true;
            }
        }
    }
    return false;
}

static pattern *pattern_of(const gw_material *material)
{
    if (material->deadly || material->indestructible) {
        return material->deadly ? embers : plates;
    }
    if (material->sticky || material->drag > 0 || material->restitution > 0.5) {
        return bubbles;
    }
    if (material->friction < 0.1) {
        return glints;
    }
    if (is_called(material, "wood plank crate")) {
        return planks;
    }
    return is_called(material, "rock stone brick wall") ? stones : soil;
}

// In 127ths. Each pattern is worked out once, so that a reload only has to colour it.
static const int8_t *shades_of(pattern *shade)
{
    static struct {
        pattern *shade;
        int8_t values[PATTERN_SIDE * PATTERN_SIDE];
    } known[8];
    int slot = 0;
    while (slot + 1 < COUNT_OF(known) && known[slot].shade && known[slot].shade != shade) {
        slot++;
    }
    for (int y = 0; y < PATTERN_SIDE && known[slot].shade != shade; y++) {
        for (int x = 0; x < PATTERN_SIDE; x++) {
            double lighter = shade((x + 0.5) / PATTERN_SIDE, (y + 0.5) / PATTERN_SIDE);
            known[slot].values[y * PATTERN_SIDE + x] = (int8_t)(127 * lighter);
        }
    }
    known[slot].shade = shade;
    return known[slot].values;
}

void make_pattern(const gw_material *material, gw_color pixels[PATTERN_SIDE * PATTERN_SIDE])
{
    // Black is the usual key for plain ground, and would show no pattern.
    gw_color base = material->color;
    base = base.r + base.g + base.b < 48 ? rgba(0x6B5340FF) : base;
    base.a = 255;
    gw_color light = material->deadly ? rgba(0xFFF060FF) : WHITE;
    gw_color ramp[256];
    for (int i = 0; i < COUNT_OF(ramp); i++) {
        ramp[i] = mixed(base, i > 128 ? light : INK, abs(i - 128) / 128.0);
    }
    const int8_t *shades = shades_of(pattern_of(material));
    for (int i = 0; i < PATTERN_SIDE * PATTERN_SIDE; i++) {
        pixels[i] = ramp[shades[i] + 128];
    }
}
