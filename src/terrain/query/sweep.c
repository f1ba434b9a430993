// Finds the first facet that a moving circle or point runs into, by solving for the moment of
// contact. The path is searched a section at a time, so a cast costs only as far as it gets.
#include "terrain/query/surface.h"

// A path must reach further than this into a facet to hit it. So what slides along level ground
// does not catch on the ends of the facets ahead.
#define GRAZE 0x1p-26

// A cast stops this much short, so that rounding never leaves it on the far side of a line.
#define CLEARANCE 0x1p-20

typedef struct sweep {
    gw_vec2 from, direction;
    double length, radius;
    bool found;
    double travel; // to the earliest contact so far, or else `length`
    gw_contact contact;
} sweep;

static void offer(sweep *s, const gw_facet *facet, double travel, gw_vec2 point, gw_vec2 away)
{
    bool earlier = s->found ? travel < s->travel : travel <= s->travel;
    if (earlier && (facet->kind != GW_FACET_PLATFORM || away.y < 0)) {
        s->found = true;
        s->travel = travel;
        s->contact = (gw_contact){*facet, point, away, s->radius};
    }
}

// Facets that share an end agree on which side of the ray it lies, so no ray passes between them.
static void meet_with_point(sweep *s, const gw_facet *facet, gw_vec2 normal)
{
    double side_a = gw_cross(s->direction, gw_sub(facet->a, s->from));
    double side_b = gw_cross(s->direction, gw_sub(facet->b, s->from));
    if (gw_least(side_a, side_b) > 0 || gw_most(side_a, side_b) < 0 || side_a == side_b) {
        return;
    }
    gw_vec2 point = gw_lerp(facet->a, facet->b, side_a / (side_a - side_b));
    double travel = gw_dot(gw_sub(point, s->from), s->direction);
    if (travel >= (facet->kind == GW_FACET_LINE ? 0 : -GW_TOUCHING)) {
        offer(s, facet, gw_most(travel, 0), point, normal);
    }
}

static void meet_face(sweep *s, const gw_facet *facet, gw_vec2 normal)
{
    double height = gw_dot(gw_sub(s->from, facet->a), normal);
    double approach = -gw_dot(s->direction, normal);
    double gap = gw_most(height - s->radius, 0);
    if (height < 0 || approach * s->length <= gap + GRAZE) {
        return;
    }
    double travel = gap / approach;
    gw_vec2 along = gw_sub(facet->b, facet->a);
    gw_vec2 center = gw_mul_add(s->from, travel, s->direction);
    double share = gw_dot(gw_sub(center, facet->a), along) / gw_dot(along, along);
    if (share >= 0 && share <= 1) {
        offer(s, facet, travel, gw_mul_add(facet->a, share, along), normal);
    }
}

static void meet_end(sweep *s, const gw_facet *facet, gw_vec2 end)
{
    gw_vec2 offset = gw_sub(end, s->from);
    double ahead = gw_dot(offset, s->direction);
    double aside = fabs(gw_cross(s->direction, offset));
    if (ahead > 0 && aside < gw_least(s->radius, gw_length(offset)) - GRAZE) {
        double travel = gw_most(ahead - sqrt((s->radius - aside) * (s->radius + aside)), 0);
        offer(s, facet, travel, end, gw_normalize(gw_sub(gw_mul(s->direction, travel), offset)));
    }
}

static void meet_facet(void *context, const gw_facet *facet)
{
    sweep *s = context;
    if (facet->kind == GW_FACET_PLATFORM && s->radius > 0) {
        gw_contact start = gw_contact_with(facet, s->from);
        if (start.distance < s->radius - GW_TOUCHING) {
            return;
        }
    }
    gw_vec2 normal = gw_facet_front(facet);
    double approach = -gw_dot(normal, s->direction);
    if (facet->kind == GW_FACET_LINE && approach < 0) {
        normal = gw_mul(normal, -1);
        approach = -approach;
    }
    if (s->radius == 0) {
        if (approach > 0) {
            meet_with_point(s, facet, normal);
        }
        return;
    }
    meet_face(s, facet, normal);
    if (facet->kind != GW_FACET_PLATFORM || approach > 0) {
        meet_end(s, facet, facet->a);
        meet_end(s, facet, facet->b);
    }
}

// Narrows a range of travel to where one coordinate lies between `low` and `high`.
static void clip_travel(double from, double direction, double low, double high, double range[2])
{
    if (direction != 0) {
        double at_low = (low - from) / direction;
        double at_high = (high - from) / direction;
        range[0] = gw_most(range[0], gw_least(at_low, at_high));
        range[1] = gw_least(range[1], gw_most(at_low, at_high));
    } else if (from < low || from > high) {
        range[1] = -1;
    }
}

bool gw_first_contact(const gw_terrain *terrain, gw_vec2 from, gw_vec2 motion, double radius,
                      gw_contact *contact, double *fraction)
{
    double longest = gw_most(fabs(motion.x), fabs(motion.y));
    gw_bounds all = gw_surface_bounds(terrain);
    if (longest == 0 || gw_bounds_empty(all)) {
        return false;
    }
    gw_vec2 scaled = {motion.x / longest, motion.y / longest}; // so that no square overflows
    double length = longest * gw_length(scaled);
    sweep s = {.from = from,
               .direction = gw_normalize(scaled),
               .length = length,
               .radius = radius > 2 * GW_TOUCHING ? radius : 0,
               .travel = length};

    all = gw_bounds_grow(all, radius + 1);
    double range[2] = {0, length};
    clip_travel(from.x, s.direction.x, all.min.x, all.max.x, range);
    clip_travel(from.y, s.direction.y, all.min.y, all.max.y, range);
    double stride = gw_most(gw_surface_stride(terrain), 2 * radius);
    for (int64_t i = 0; range[0] + (double)i * stride <= gw_least(range[1], s.travel); i++) {
        double start = range[0] + (double)i * stride;
        gw_vec2 ends[2] = {gw_mul_add(from, start, s.direction),
                           gw_mul_add(from, gw_least(start + stride, s.travel), s.direction)};
        gw_bounds box = gw_bounds_grow(gw_bounds_of_points(ends, 2), radius + GW_TOUCHING);
        gw_visit_facets(terrain, &(gw_facet_search){box, meet_facet, &s});
    }
    *contact = s.contact;
    *fraction = gw_most(s.travel - CLEARANCE, 0) / length;
    return s.found;
}
