// Each edge is moved sideways, and the gaps at the corners are closed, however the curve then
// crosses itself. What the curves wind about positively is the offset, as in Chen and McMains,
// "Polygon offsetting by computing winding numbers" (2005).
//
// A round join is a polygon that touches its arc from outside. So a slight corner stays a single
// vertex, and whatever lies within the distance of the outline is covered.
#include "geometry/reshape/offset.h"

#include "geometry/overlay/winding_sum.h"
#include "geometry/path/curve.h"
#include "geometry/reshape/inset.h"
#include "math/trig.h"

#include <assert.h>

// An edge's direction and length.
typedef struct heading {
    gw_vec2 unit;
    double length;
} heading;

typedef struct corner {
    gw_vec2 at, in, out;
    gw_vec2 end, start;  // of the two edges, once they have moved
    double sine, cosine; // of the turn; the sine is positive if the moved edges leave a gap
} corner;

gw_offset_style gw_round_offset(double distance, double tolerance)
{
    double step = gw_least(gw_widest_arc(fabs(distance) + tolerance, tolerance), GW_PI / 2);
    return (gw_offset_style){distance, GW_JOIN_ROUND, 1, step, gw_direction(step).x};
}

static heading heading_of(gw_vec2 from, gw_vec2 to)
{
    gw_vec2 along = gw_sub(to, from);
    double length = gw_length(along);
    return (heading){{along.x / length, along.y / length}, length};
}

// Where the lines of the two moved edges meet. The corner must not turn straight back.
static gw_vec2 miter_of(const corner *c, double reach)
{
    return gw_mul_add(c->end, reach * c->sine / (1 + c->cosine), c->in);
}

static void add_round_join(gw_arena *arena, gw_vec2_array *curve, const corner *c,
                           const gw_offset_style *style)
{
    double angle = gw_angle((gw_vec2){c->cosine, fabs(c->sine)});
    double steps = ceil(angle / style->round_step);
    gw_check_vertex_count(arena, curve->count + steps);
    gw_vec2 turn = gw_direction(angle / steps);
    double tangent = fabs(style->distance) * turn.y / (1 + turn.x);
    gw_transform rotation = gw_rotation((gw_vec2){turn.x, style->distance > 0 ? turn.y : -turn.y});
    gw_vec2 spoke = gw_mul_add(gw_sub(c->end, c->at), tangent, c->in);
    for (int i = 1; i < steps; i++) {
        GW_PUSH(arena, *curve, gw_add(c->at, spoke));
        spoke = gw_transform_vector(rotation, spoke);
    }
    GW_PUSH(arena, *curve, gw_mul_add(c->start, -tangent, c->out));
}

static void add_join(gw_arena *arena, gw_vec2_array *curve, const corner *c,
                     const gw_offset_style *style)
{
    double reach = fabs(style->distance);
    double limit = style->miter_limit;
    bool is_mitered = style->join == GW_JOIN_ROUND
                          ? c->cosine >= style->round_cosine
                          : style->join != GW_JOIN_BEVEL && (1 + c->cosine) * limit * limit >= 2;
    if (is_mitered) {
        GW_PUSH(arena, *curve, miter_of(c, reach));
    } else if (style->join == GW_JOIN_ROUND) {
        add_round_join(arena, curve, c, style);
    } else {
        double beyond = 0; // how far each edge goes on, up to the cut
        if (style->join == GW_JOIN_MITER_CLIP && c->cosine < 1) {
            double half_cosine = sqrt(gw_most(1 + c->cosine, 0) / 2);
            beyond = reach * (limit - half_cosine) / sqrt((1 - c->cosine) / 2);
        }
        GW_PUSH(arena, *curve, gw_mul_add(c->end, beyond, c->in));
        GW_PUSH(arena, *curve, gw_mul_add(c->start, -beyond, c->out));
    }
}

void gw_raw_offset(gw_arena *arena, gw_vec2_array *curve, gw_ring ring,
                   const gw_offset_style *style)
{
    double reach = fabs(style->distance);
    assert(ring.count >= 2);
    curve->count = 0;
    GW_RESERVE(arena, *curve, 3 * ring.count);
    heading in = heading_of(ring.points[ring.count - 1], ring.points[0]);
    for (int i = 0; i < ring.count; i++) {
        gw_vec2 at = ring.points[i];
        heading out = heading_of(at, ring.points[gw_after(i, ring.count)]);
        double sine = gw_cross(in.unit, out.unit);
        corner c = {at,
                    in.unit,
                    out.unit,
                    gw_mul_add(at, -style->distance, gw_perp(in.unit)),
                    gw_mul_add(at, -style->distance, gw_perp(out.unit)),
                    style->distance > 0 ? sine : -sine,
                    gw_dot(in.unit, out.unit)};
        // Rounding must not hide that an edge turns straight back, as at the end of a line.
        if (c.sine >= (c.cosine < 0 ? -0x1p-50 : 0)) {
            add_join(arena, curve, &c, style);
        } else if (-2 * reach * c.sine < gw_least(in.length, out.length) * (1 + c.cosine)) {
            // The moved edges cross, and both are long enough to end there.
            GW_PUSH(arena, *curve, miter_of(&c, reach));
        } else {
            GW_PUSH(arena, *curve, c.end);
            GW_PUSH(arena, *curve, at);
            GW_PUSH(arena, *curve, c.start);
        }
        in = out;
    }
}

static gw_area offset_at_once(gw_arena *arena, const gw_area *area, const gw_offset_style *style)
{
    gw_weighted_rings weighted = {.arena = gw_arena_open(arena)};
    gw_vec2_array ring = {0};
    gw_vec2_array curve = {0};
    gw_point_array snapped = {0};
    for (int r = 0; r < area->rings.count; r++) {
        gw_span span = area->rings.items[r];
        ring.count = snapped.count = 0;
        for (int i = span.first; i < span.first + span.count; i++) {
            GW_PUSH(weighted.arena, ring, gw_as_vector(area->points.items[i]));
        }
        gw_raw_offset(weighted.arena, &curve, (gw_ring){ring.items, ring.count}, style);
        for (int i = 0; i < curve.count; i++) {
            GW_PUSH(weighted.arena, snapped, gw_snap((gw_grid){1, 1}, curve.items[i]));
        }
        gw_add_weighted_ring(&weighted, snapped.items, snapped.count, 1);
    }
    gw_area moved = gw_positive_area(arena, &weighted);
    gw_arena_close(weighted.arena);
    return moved;
}

// Edges that move many times their length would each cross many others. Round offsets add up, so
// those go a long way in strides that double. All take the round step of the whole distance, and
// together stray no further than one would, but for snapping.
gw_area gw_offset_area(gw_arena *arena, const gw_area *area, gw_offset_style style,
                       double tolerance)
{
    double whole = fabs(style.distance);
    double sense = style.distance < 0 ? -1 : 1;
    if (style.join == GW_JOIN_ROUND) {
        style = gw_round_offset(style.distance, gw_most(tolerance - 8, gw_most(tolerance / 2, 1)));
    }
    gw_area moved = gw_silhouette(arena, area);
    for (double gone = 0; gone < whole && moved.points.count > 0;) {
        double stride = whole - gone;
        if (style.join == GW_JOIN_ROUND) {
            double longest = gw_most(gw_most(16 * gw_typical_edge(&moved), tolerance), gone);
            stride = gw_least(stride, longest);
        }
        style.distance = sense * stride;
        moved = offset_at_once(arena, &moved, &style);
        gone = stride < whole - gone ? gone + stride : whole;
    }
    return moved;
}
