// Replaces the stair steps of traced pixels with straight chords. Each chord goes as far as it can,
// by Sklansky and Gonzalez's cone (1980): every corner that it passes narrows the directions in
// which it may leave. It ends in the middle of a stair step, where the edge that was painted most
// likely ran, or at a corner that is no part of a step.
//
// No chord needs checking against its neighbours. All between a chord and its stairs is within the
// tolerance of them, and any other outline is a whole pixel away. Two chords with the same ends
// could only enclose a single pixel, so tiny borders stay as they are.
#include "geometry/raster/stairs.h"

#include <stdlib.h>
#include <string.h>

// Where a chord may end, at a corner.
enum {
    NOTHING = 0, // a step leads to it
    STEP = 1,    // the middle of the step that leaves it
    ITSELF = 2,
    STOP = 4, // no chord may pass its end: a square corner, or the end of the border
};

enum {
    LOOK_AHEAD = 4, // corners, to guess a chord's direction
    PATIENCE = 16,  // with no end for so many more corners than its last took, a chord gives up
};

// One border.
typedef struct stairs {
    const gw_point *corners;
    const uint8_t *end_kinds; // for each corner
    double tolerance;
} stairs;

// Whether the line stays on the pixels that touch its start.
static bool is_tiny(const gw_point *p, int last)
{
    bool tiny = true;
    for (int i = 1; i <= last && tiny; i++) {
        tiny = abs(p[i].x - p[0].x) <= 1 && abs(p[i].y - p[0].y) <= 1;
    }
    return tiny;
}

// A step is one pixel long, and the edges before and after it go the same way.
static inline int is_step(const int *run)
{
    return (abs(run[0]) == 1) & (run[-1] != 0) & (run[1] != 0) & ((run[-1] ^ run[1]) >= 0);
}

// An edge goes along one axis, so this is its length, with its sense as the sign.
static inline int run_between(gw_point from, gw_point to)
{
    return to.x - from.x + to.y - from.y;
}

// Such a loop starts in the middle of that step, or a notch would be left there.
static bool closes_with_step(const gw_point *p, int last)
{
    int runs[] = {run_between(p[last - 2], p[last - 1]), run_between(p[last - 1], p[0]),
                  run_between(p[0], p[1])};
    return is_step(runs + 1);
}

// `runs` has a place before its first. Without branches, compilers make vector code of this.
static void classify_corners(const gw_point *p, int last, bool starts_in_step, int *restrict runs,
                             uint8_t *restrict end_kinds)
{
    for (int i = 0; i < last; i++) {
        runs[i] = run_between(p[i], p[i + 1]);
    }
    runs[-1] = starts_in_step ? runs[last - 1] : 0;
    runs[last] = starts_in_step ? runs[0] : 0;
    for (int i = 1; i < last; i++) {
        int leaves_by_step = is_step(runs + i);
        int is_clear = !(leaves_by_step | is_step(runs + i - 1));
        int is_square = (abs(runs[i - 1]) > 1) & (abs(runs[i]) > 1);
        end_kinds[i] = (uint8_t)(leaves_by_step * STEP + is_clear * (is_square ? STOP : ITSELF));
    }
    end_kinds[0] = end_kinds[last] = starts_in_step ? STOP | STEP : STOP;
}

// In half pixels.
static inline gw_point end_at(const stairs *s, int i)
{
    gw_point a = s->corners[i];
    gw_point b = s->corners[i + (s->end_kinds[i] & STEP)];
    return (gw_point){a.x + b.x, a.y + b.y};
}

// x runs along the axis, and y to its left.
static inline gw_vec2 seen_from(gw_point origin, gw_vec2 axis, gw_point point)
{
    gw_vec2 offset = {point.x - origin.x, point.y - origin.y};
    return (gw_vec2){gw_dot(axis, offset), gw_cross(axis, offset)};
}

static gw_vec2 guess_axis(const stairs *s, int start, gw_point from)
{
    int ahead = start + 1;
    for (int i = 1; i < LOOK_AHEAD; i++) {
        ahead += !(s->end_kinds[ahead] & STOP);
    }
    return gw_sub(gw_as_vector(end_at(s, ahead)), gw_as_vector(from));
}

// Directions are slopes against a guessed axis, and a corner's distance is taken across that axis,
// which errs on the safe side. The very next end always fits, since it is half a pixel off at most.
static int furthest_end(const stairs *s, int start)
{
    int best = start + 1 + (s->end_kinds[start + 1] == NOTHING);
    if (s->end_kinds[best] & STOP) {
        return best;
    }
    gw_point from = end_at(s, start);
    gw_vec2 axis = guess_axis(s, start, from);
    double half_width = 2 * s->tolerance * gw_length(axis);
    double least = -INFINITY;
    double most = INFINITY;
    double furthest = 0;
    for (int i = start + 1 + (s->end_kinds[start] & STEP); i - best <= best - start + PATIENCE;
         i++) {
        gw_point at = s->corners[i];
        gw_vec2 corner = seen_from(from, axis, (gw_point){2 * at.x, 2 * at.y});
        if (corner.x <= 0) {
            break;
        }
        double scale = 1 / corner.x;
        least = gw_most(least, (corner.y - half_width) * scale);
        most = gw_least(most, (corner.y + half_width) * scale);
        gw_vec2 end = seen_from(from, axis, end_at(s, i));
        int fits = (s->end_kinds[i] != NOTHING) & (end.x >= furthest) & (least * end.x <= end.y) &
                   (end.y <= most * end.x);
        best += (i - best) & -fits;
        furthest = gw_most(furthest, corner.x);
        if ((s->end_kinds[i] & STOP) || least > most) {
            break;
        }
    }
    return best;
}

const bool *gw_smooth_stairs(gw_arena *arena, gw_borders *borders, double tolerance)
{
    int longest = 0;
    for (int l = 0; l < borders->lines.count; l++) {
        longest = gw_max(longest, borders->lines.items[l].count);
    }
    gw_point *turned = GW_ALLOC(arena, gw_point, longest + 1);
    uint8_t *end_kinds = GW_ALLOC(arena, uint8_t, longest);
    int *runs = GW_ALLOC(arena, int, longest + 1) + 1;
    bool *is_square = GW_ALLOC(arena, bool, borders->points.count);
    gw_point_array smooth = {0};
    for (int l = 0; l < borders->lines.count; l++) {
        gw_span *line = &borders->lines.items[l];
        stairs s = {borders->points.items + line->first, end_kinds, tolerance};
        int last = line->count - 1;
        bool starts_in_step = borders->is_loop.items[l] && closes_with_step(s.corners, last);
        if (starts_in_step) {
            turned[0] = s.corners[last - 1];
            memcpy(turned + 1, s.corners, (size_t)line->count * sizeof *turned);
            s.corners = turned;
        }
        if (!starts_in_step && is_tiny(s.corners, last)) {
            memset(end_kinds, STOP, (size_t)line->count);
        } else {
            classify_corners(s.corners, last, starts_in_step, runs, end_kinds);
        }
        int first = smooth.count;
        for (int i = 0; i <= last; i = i < last ? furthest_end(&s, i) : i + 1) {
            is_square[smooth.count] = end_kinds[i] == STOP;
            GW_PUSH(arena, smooth, end_at(&s, i));
        }
        *line = (gw_span){first, smooth.count - first};
    }
    borders->points = smooth;
    return is_square;
}
