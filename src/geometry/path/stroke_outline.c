// The outline of a stroke, after Nehab, "Converting stroked primitives to filled primitives".
//
// A stroke is a union of small patches: a quadrilateral from each section to the next, a wedge at
// each join, and the caps. The outline is the sum of their borders, each taken the positive way
// round, so that shared sides vanish and nothing that is covered can be cancelled. Only the right
// edge is ever traced: the left is the right edge of the way back.
#include "geometry/path/stroke_outline.h"

#include "geometry/path/spacing.h"
#include "math/trig.h"

static gw_vec2 right_end(const gw_cross_section *section)
{
    return gw_sub(section->point, section->arm);
}

// Whether b lies on the way from a to c, but for rounding.
static bool is_on_the_way(gw_vec2 a, gw_vec2 b, gw_vec2 c)
{
    gw_vec2 in = gw_sub(b, a);
    gw_vec2 out = gw_sub(c, b);
    return fabs(gw_cross(in, out)) <= gw_dot(in, out) * 0x1p-36;
}

static void add_point(gw_outliner *outliner, gw_outline_points *ring, gw_vec2 point)
{
    int count = ring->count;
    if (count >= 2 && is_on_the_way(ring->items[count - 2], ring->items[count - 1], point)) {
        ring->count--;
    }
    gw_check_vertex_count(outliner->rings.arena, ring->count + 1);
    GW_PUSH(outliner->rings.arena, *ring, point);
}

static void add_to_edge(gw_outliner *outliner, gw_vec2 point)
{
    add_point(outliner, &outliner->edge, point);
}

static void end_ring(gw_outliner *outliner, gw_outline_points *ring)
{
    const gw_vec2 *points = ring->items;
    int first = 0;
    int last = ring->count - 1;
    ring->count = 0;
    if (last - first >= 2 && is_on_the_way(points[last - 1], points[last], points[first])) {
        last--;
    }
    if (last - first >= 2 && is_on_the_way(points[last], points[first], points[first + 1])) {
        first++;
    }
    if (last - first < 2) {
        return;
    }
    for (int i = first; i <= last; i++) {
        gw_extend_polyline(&outliner->rings, gw_transform_point(outliner->transform, points[i]));
    }
    gw_end_polyline(&outliner->rings, true);
}

// The points strictly inside an arc about the section's point, from its right end.
static void add_round(gw_outliner *outliner, const gw_cross_section *section, double angle)
{
    double count = ceil(angle / outliner->round_step);
    gw_check_vertex_count(outliner->rings.arena, count);
    for (int i = 1; i < (int)count; i++) {
        gw_vec2 arm =
            gw_transform_vector(gw_rotation(gw_direction(angle * i / count)), section->arm);
        add_to_edge(outliner, gw_sub(section->point, arm));
    }
}

// The points between the right end of the last section and its left end.
static void add_cap(gw_outliner *outliner, const gw_cross_section *section)
{
    if (outliner->pen->cap == GW_CAP_ROUND) {
        add_round(outliner, section, GW_PI);
    } else if (outliner->pen->cap == GW_CAP_SQUARE) {
        gw_vec2 ahead = gw_mul_add(section->point, outliner->pen->width / 2, section->tangent);
        add_to_edge(outliner, gw_sub(ahead, section->arm));
        add_to_edge(outliner, gw_add(ahead, section->arm));
    }
}

static void add_outer_join(gw_outliner *outliner, const gw_cross_section *in,
                           const gw_cross_section *out)
{
    const gw_pen *pen = outliner->pen;
    double cosine = gw_length(gw_add(in->tangent, out->tangent)) / 2; // of half the turn
    double sine = gw_distance(in->tangent, out->tangent) / 2;
    add_to_edge(outliner, right_end(in));
    if (pen->join == GW_JOIN_ROUND) {
        add_round(outliner, in, 2 * gw_angle((gw_vec2){cosine, sine}));
    } else if (pen->join != GW_JOIN_BEVEL && cosine * pen->miter_limit >= 1) {
        double reach = pen->width / 2 * sine / cosine;
        add_to_edge(outliner, gw_mul_add(right_end(in), reach, in->tangent));
    } else if (pen->join == GW_JOIN_MITER_CLIP) {
        double reach = pen->width / 2 * (gw_most(pen->miter_limit, 1) - cosine) / sine;
        add_to_edge(outliner, gw_mul_add(right_end(in), reach, in->tangent));
        add_to_edge(outliner, gw_mul_add(right_end(out), -reach, out->tangent));
    }
    add_to_edge(outliner, right_end(out));
}

// Whether two sections cross, as they do where the path bends more tightly than the pen reaches.
static bool sections_cross(const gw_cross_section *a, const gw_cross_section *b, gw_vec2 *crossing)
{
    gw_vec2 step = gw_sub(b->point, a->point);
    double turn = gw_cross(a->arm, b->arm);
    double along_a = gw_cross(step, b->arm);
    if (turn == 0 || fabs(along_a) > fabs(turn) || fabs(gw_cross(step, a->arm)) > fabs(turn)) {
        return false;
    }
    *crossing = gw_mul_add(a->point, along_a / turn, a->arm);
    return true;
}

// Whether the point lies in the half of the patch from `near` to `far` that is next to `near`.
// `way` is 1 if `far` comes later along the path, else -1.
static bool near_half_holds(const gw_cross_section *near, const gw_cross_section *far, double way,
                            gw_vec2 point)
{
    gw_vec2 crossing;
    if (sections_cross(near, far, &crossing)) {
        return false;
    }
    gw_vec2 middle = gw_lerp(near->point, far->point, 0.5);
    gw_vec2 arm = gw_lerp(near->arm, far->arm, 0.5);
    const gw_vec2 corners[4] = {right_end(near), gw_sub(middle, arm), gw_add(middle, arm),
                                gw_add(near->point, near->arm)};
    for (int i = 0; i < 4; i++) {
        gw_vec2 side = gw_sub(corners[gw_after(i, 4)], corners[i]);
        if (way * gw_cross(side, gw_sub(point, corners[i])) < -gw_dot(side, side) * 0x1p-40) {
            return false;
        }
    }
    return true;
}

// Inside a corner the edge goes by way of the path, in a small loop. It may cut the loop off where
// both patches cover it, and the loops at their other ends cannot reach.
static void add_inner_join(gw_outliner *outliner, const gw_cross_section *before,
                           const gw_cross_section *in, const gw_cross_section *out,
                           const gw_cross_section *after)
{
    gw_vec2 back = gw_sub(right_end(before), right_end(in));
    gw_vec2 on = gw_sub(right_end(after), right_end(out));
    gw_vec2 gap = gw_sub(right_end(out), right_end(in));
    double turn = gw_cross(back, on);
    double share_back = turn != 0 ? gw_cross(gap, on) / turn : -1;
    double share_on = turn != 0 ? gw_cross(gap, back) / turn : -1;
    if (gw_least(share_back, share_on) >= 0 && gw_most(share_back, share_on) <= 0.5 &&
        near_half_holds(in, before, -1, right_end(out)) &&
        near_half_holds(out, after, 1, right_end(in))) {
        add_to_edge(outliner, gw_mul_add(right_end(in), share_back, back));
        return;
    }
    add_to_edge(outliner, right_end(in));
    add_to_edge(outliner, in->point);
    add_to_edge(outliner, right_end(out));
}

// Whether the right end of the pen moves backwards, about the crossing of the sections.
static bool folds(const gw_cross_section *a, const gw_cross_section *b, gw_vec2 *crossing)
{
    return !a->corner && gw_cross(a->arm, b->arm) < 0 && sections_cross(a, b, crossing);
}

// Through a fold the edge follows the crossings, which trace the evolute, and what lies beyond
// them is a ring of its own. Returns the section at which the fold ends.
static int add_fold(gw_outliner *outliner, const gw_cross_section *sections, int count, int first,
                    int links)
{
    int last = first;
    gw_vec2 crossing;
    while (last < links && folds(&sections[last], &sections[gw_after(last, count)], &crossing)) {
        add_to_edge(outliner, crossing);
        add_point(outliner, &outliner->fold, crossing);
        last++;
    }
    for (int i = last; i >= first; i--) {
        add_point(outliner, &outliner->fold, right_end(&sections[i % count]));
    }
    end_ring(outliner, &outliner->fold);
    return last;
}

// Next to a cusp the whole pen may slip backwards, so that the outline winds about the patch the
// wrong way. Each edge adds it once the right way.
static void repair_reversal(gw_outliner *outliner, const gw_cross_section *a,
                            const gw_cross_section *b)
{
    gw_vec2 crossing;
    if (gw_cross(gw_sub(b->point, a->point), gw_add(a->arm, b->arm)) >= 0 ||
        sections_cross(a, b, &crossing)) {
        return;
    }
    add_point(outliner, &outliner->fold, right_end(b));
    add_point(outliner, &outliner->fold, right_end(a));
    add_point(outliner, &outliner->fold, gw_add(a->point, a->arm));
    add_point(outliner, &outliner->fold, gw_add(b->point, b->arm));
    end_ring(outliner, &outliner->fold);
}

static void add_right_edge(gw_outliner *outliner, const gw_cross_section *sections, int count,
                           bool closed)
{
    int links = closed ? count : count - 1;
    for (int i = 0; i < links;) {
        int next = gw_after(i, count);
        const gw_cross_section *before = &sections[gw_before(i, count)];
        gw_vec2 crossing;
        if (!sections[i].corner && !before->corner) {
            add_to_edge(outliner, right_end(&sections[i]));
        }
        if (folds(&sections[i], &sections[next], &crossing)) {
            i = add_fold(outliner, sections, count, i, links);
            continue;
        }
        if (!sections[i].corner) {
            repair_reversal(outliner, &sections[i], &sections[next]);
        } else if (gw_cross(sections[i].tangent, sections[next].tangent) >= 0) {
            add_outer_join(outliner, &sections[i], &sections[next]);
        } else {
            add_inner_join(outliner, before, &sections[i], &sections[next],
                           &sections[gw_after(next, count)]);
        }
        i++;
    }
    if (closed) {
        end_ring(outliner, &outliner->edge);
    } else {
        add_to_edge(outliner, right_end(&sections[count - 1]));
        add_cap(outliner, &sections[count - 1]);
    }
}

static void turn_back(gw_cross_section *sections, int count)
{
    for (int i = 0, j = count - 1; i < j; i++, j--) {
        gw_cross_section swapped = sections[i];
        sections[i] = sections[j];
        sections[j] = swapped;
    }
    bool closing_corner = sections[0].corner;
    for (int i = 0; i < count; i++) {
        sections[i].tangent = gw_mul(sections[i].tangent, -1);
        sections[i].arm = gw_mul(sections[i].arm, -1);
        sections[i].corner = i + 1 < count ? sections[i + 1].corner : closing_corner;
    }
}

void gw_outline_sections(gw_outliner *outliner, gw_cross_section *sections, int count, bool closed)
{
    add_right_edge(outliner, sections, count, closed);
    turn_back(sections, count);
    add_right_edge(outliner, sections, count, closed);
    end_ring(outliner, &outliner->edge);
}
