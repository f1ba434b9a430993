// Douglas and Peucker's splitting (1973), made safe as in Saalfeld, "Topologically consistent line
// simplification with the Douglas-Peucker algorithm" (1999): a chord is split further as long as a
// kept vertex lies between it and the line that it replaces.
#include "geometry/reshape/simplify.h"

#include "base/sort.h"
#include "geometry/point_index.h"
#include "math/vector.h"

// A split this close to an end of a long line is moved to its middle, which bounds the depth.
enum {
    LOPSIDED = 256
};

typedef struct simplifier {
    gw_arena *scratch;
    gw_borders borders;
    bool *is_kept; // for each point
    double tolerance;
    gw_point_array near;
} simplifier;

// Of the points between two others: the best place to split, and whether the chord is close enough.
typedef struct chord_fit {
    int split;
    bool fits;
} chord_fit;

// Distances from it are squared, and multiplied by `unit`.
typedef struct measuring_chord {
    gw_point from;
    gw_vec2 chord;
    double square, unit;
} measuring_chord;

static inline double distance_from(const measuring_chord *line, gw_point point)
{
    gw_vec2 offset = {point.x - line->from.x, point.y - line->from.y};
    double along = gw_dot(offset, line->chord);
    double beyond = along - gw_clamp(along, 0, line->square);
    double side = gw_cross(line->chord, offset);
    return line->square > 0 ? side * side + beyond * beyond : gw_dot(offset, offset);
}

static chord_fit fit_chord(const simplifier *s, int from, int to)
{
    const gw_point *p = s->borders.points.items;
    gw_vec2 chord = {p[to].x - p[from].x, p[to].y - p[from].y};
    double square = gw_dot(chord, chord);
    const measuring_chord line = {p[from], chord, square, square > 0 ? square : 1};
    double furthest = -1;
    int split = GW_NONE;
    for (int i = from + 1; i < to; i++) {
        double distance = distance_from(&line, p[i]);
        split = distance > furthest ? i : split;
        furthest = gw_most(distance, furthest);
    }
    return (chord_fit){split, furthest <= s->tolerance * s->tolerance * line.unit};
}

// Keeps points between the two until every chord fits. With `force`, it keeps one at least.
static void refine(simplifier *s, int from, int to, bool force)
{
    for (; to - from > 1; force = false) {
        chord_fit found = fit_chord(s, from, to);
        if (found.fits && !force) {
            return;
        }
        int split = found.split;
        if (gw_min(split - from, to - split) < (to - from) / LOPSIDED && to - from > 8 * LOPSIDED) {
            split = from + (to - from) / 2;
        }
        s->is_kept[split] = true;
        if (split - from < to - split) {
            refine(s, from, split, false);
            from = split;
        } else {
            refine(s, split, to, false);
            to = split;
        }
    }
}

static int next_kept(const simplifier *s, int from)
{
    int to = from + 1;
    while (!s->is_kept[to]) {
        to++;
    }
    return to;
}

// Whether the point is on the chord, or between it and the line by the even-odd rule.
static bool is_swept_over(const gw_point *line, int count, gw_point point)
{
    bool inside = false;
    for (int i = 0; i < count; i++) {
        gw_point a = line[i];
        gw_point b = line[gw_after(i, count)];
        int64_t side = gw_orient(a, b, point);
        uint64_t key = gw_sweep_key(point);
        if (side == 0 && (gw_sweep_key(a) < key) != (gw_sweep_key(b) < key)) {
            return true;
        }
        inside ^= (a.y > point.y) != (b.y > point.y) && (side > 0) == (b.y > a.y);
    }
    return inside;
}

typedef GW_ARRAY(gw_span) chord_array; // of the points that each replaces, with both its ends

// Splits the chords that sweep over a kept point. Returns whether there were any.
static bool split_sweeping(simplifier *s, gw_arena *scratch, chord_array chords,
                           gw_point_array kept)
{
    gw_point_index index = gw_index_points(scratch, kept.items, kept.count);
    bool any = false;
    for (int c = 0; c < chords.count; c++) {
        gw_span chord = chords.items[c];
        const gw_point *line = s->borders.points.items + chord.first;
        if (chord.count == 2) {
            continue;
        }
        gw_find_points_near(s->scratch, &s->near, &index, line[0], line[chord.count - 1],
                            s->tolerance);
        for (int i = 0; i < s->near.count; i++) {
            if (is_swept_over(line, chord.count, s->near.items[i])) {
                refine(s, chord.first, chord.first + chord.count - 1, true);
                any = true;
                break;
            }
        }
    }
    return any;
}

// Splits the chords that have shrunk to a point, or have the same ends as another.
static bool split_collapsed(simplifier *s, gw_arena *scratch, chord_array chords)
{
    const gw_point *p = s->borders.points.items;
    gw_keyed *order = GW_ALLOC(scratch, gw_keyed, chords.count);
    for (int c = 0; c < chords.count; c++) {
        gw_span chord = chords.items[c];
        order[c] = (gw_keyed){gw_edge_key(p[chord.first], p[chord.first + chord.count - 1]), c};
    }
    gw_sort_keyed(scratch, order, chords.count);
    bool any = false;
    for (int i = 0; i < chords.count; i++) {
        gw_span chord = chords.items[order[i].index];
        int last = chord.first + chord.count - 1;
        bool is_double = (i > 0 && order[i - 1].key == order[i].key) ||
                         (i + 1 < chords.count && order[i + 1].key == order[i].key);
        if (chord.count > 2 && (is_double || gw_same_point(p[chord.first], p[last]))) {
            refine(s, chord.first, last, true);
            any = true;
        }
    }
    return any;
}

static bool resolve_conflicts(simplifier *s)
{
    gw_arena *scratch = gw_arena_open(s->scratch);
    chord_array chords = {0};
    gw_point_array kept = {0};
    for (int l = 0; l < s->borders.lines.count; l++) {
        gw_span line = s->borders.lines.items[l];
        GW_PUSH(scratch, kept, s->borders.points.items[line.first]);
        for (int from = line.first, to; from < line.first + line.count - 1; from = to) {
            to = next_kept(s, from);
            GW_PUSH(scratch, chords, (gw_span){from, to - from + 1});
            GW_PUSH(scratch, kept, s->borders.points.items[to]);
        }
    }
    bool any = split_collapsed(s, scratch, chords) || split_sweeping(s, scratch, chords, kept);
    gw_arena_close(scratch);
    return any;
}

static void drop_the_rest(simplifier *s)
{
    int count = 0;
    for (int l = 0; l < s->borders.lines.count; l++) {
        gw_span *line = &s->borders.lines.items[l];
        int first = count;
        int last = line->first + line->count - 1;
        for (int i = line->first; i < last; i = next_kept(s, i)) {
            s->borders.points.items[count++] = s->borders.points.items[i];
        }
        s->borders.points.items[count++] = s->borders.points.items[last];
        *line = (gw_span){first, count - first};
    }
    s->borders.points.count = count;
}

void gw_simplify_borders(gw_arena *arena, gw_borders *borders, double tolerance,
                         const bool *must_stay)
{
    simplifier s = {.scratch = gw_arena_open(arena), .borders = *borders, .tolerance = tolerance};
    s.is_kept = must_stay ? GW_COPY(s.scratch, bool, must_stay, borders->points.count)
                          : GW_ZEROED(s.scratch, bool, borders->points.count);
    for (int l = 0; l < borders->lines.count; l++) {
        gw_span line = borders->lines.items[l];
        int last = line.first + line.count - 1;
        s.is_kept[line.first] = s.is_kept[last] = true;
        for (int from = line.first, to; from < last; from = to) {
            to = next_kept(&s, from);
            refine(&s, from, to, false);
        }
    }
    while (resolve_conflicts(&s)) {
    }
    drop_the_rest(&s);
    *borders = s.borders;
    gw_arena_close(s.scratch);
}

gw_area gw_simplify_area(gw_arena *arena, const gw_area *area, double tolerance)
{
    gw_arena *scratch = gw_arena_open(arena);
    gw_borders borders = gw_find_borders(scratch, area);
    gw_simplify_borders(scratch, &borders, tolerance, NULL);
    gw_area simple = gw_area_along_borders(arena, &borders);
    gw_arena_close(scratch);
    return simple;
}
