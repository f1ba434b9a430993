// The public queries. Each comes down to one of two searches: for the facet nearest to a point,
// which is here, or for the first facet on a path, which is in sweep.c.
#include "terrain/pixels/pixels.h"
#include "terrain/query/surface.h"

#include <groundwork/query.h>

gw_contact gw_contact_with(const gw_facet *facet, gw_vec2 center)
{
    gw_vec2 point = gw_nearest_on_segment(center, facet->a, facet->b);
    double distance = gw_distance(point, center);
    gw_vec2 away =
        distance > GW_TOUCHING / 1024 ? gw_normalize(gw_sub(center, point)) : gw_facet_front(facet);
    return (gw_contact){*facet, point, away, distance};
}

bool gw_platform_supports(const gw_contact *contact, double radius)
{
    return contact->distance >= radius - GW_TOUCHING && contact->away.y < 0 &&
           gw_dot(contact->away, gw_facet_front(&contact->facet)) > 0;
}

gw_vec2 gw_contact_normal(const gw_terrain *terrain, const gw_contact *contact, int window)
{
    const gw_material_map *pixels = gw_surface_pixels(terrain);
    if (!pixels) {
        return contact->away;
    }
    // The riser of a step stands almost square to a gentle slope, but nothing faces against it.
    gw_vec2 slope = gw_estimate_normal(pixels, &contact->facet, contact->point, window);
    bool usable = gw_dot(slope, slope) > 0 && gw_dot(slope, contact->away) > -0.25;
    return usable ? slope : contact->away;
}

typedef struct nearest {
    gw_vec2 center;
    bool inside; // the solid, where lines do not count
    bool found;
    gw_contact contact;
} nearest;

static void keep_nearest(void *context, const gw_facet *facet)
{
    nearest *best = context;
    if (facet->kind == GW_FACET_PLATFORM || (best->inside && facet->kind != GW_FACET_SOLID)) {
        return;
    }
    if (!best->found ||
        gw_distance_to_segment(best->center, facet->a, facet->b) < best->contact.distance) {
        best->found = true;
        best->contact = gw_contact_with(facet, best->center);
    }
}

// Looks in ever larger boxes, so that the cost follows the distance to the surface, not the reach.
static bool find_nearest(const gw_terrain *terrain, nearest *best, double reach)
{
    gw_bounds all = gw_surface_bounds(terrain);
    double half = gw_least(reach, gw_surface_stride(terrain));
    for (;;) {
        gw_bounds box = gw_bounds_grow((gw_bounds){best->center, best->center}, half);
        gw_visit_facets(terrain, &(gw_facet_search){box, keep_nearest, best});
        double needed = best->found ? gw_least(best->contact.distance, reach) : reach;
        if (half >= needed || gw_bounds_contain(box, all)) {
            break;
        }
        half = gw_least(2 * half, needed);
    }
    if (best->inside && best->contact.distance > GW_TOUCHING / 1024) {
        best->contact.away = gw_mul(best->contact.away, -1);
    }
    return best->found && best->contact.distance <= reach;
}

static nearest search_from(const gw_terrain *terrain, gw_vec2 center)
{
    return (nearest){.center = center, .inside = gw_material_at(terrain, center) != GW_EMPTY};
}

static double depth_of(const nearest *best, double radius)
{
    return best->inside ? radius + best->contact.distance : radius - best->contact.distance;
}

static gw_hit hit_at(const gw_terrain *terrain, const gw_contact *contact)
{
    return (gw_hit){.point = contact->point,
                    .normal = gw_contact_normal(terrain, contact, GW_NORMAL_WINDOW),
                    .material = contact->facet.material};
}

static bool report_nearest(const gw_terrain *terrain, const nearest *best, double radius,
                           gw_hit *hit)
{
    if (hit) {
        *hit = hit_at(terrain, &best->contact);
        hit->center = gw_mul_add(hit->point, radius, best->contact.away);
        hit->depth = depth_of(best, radius);
    }
    return true;
}

// The way out of the solid is found however far it is.
static bool find_deepest(const gw_terrain *terrain, nearest *best, double radius)
{
    return find_nearest(terrain, best, best->inside ? INFINITY : radius);
}

bool gw_surface_near(const gw_terrain *terrain, gw_vec2 point, double reach, gw_hit *hit)
{
    if (!gw_usable_point(point) || !isfinite(reach) || reach < 0) {
        return false;
    }
    nearest best = search_from(terrain, point);
    return find_nearest(terrain, &best, reach) && report_nearest(terrain, &best, 0, hit);
}

bool gw_overlap_circle(const gw_terrain *terrain, gw_vec2 center, double radius, gw_hit *hit)
{
    if (!gw_usable_point(center) || !gw_usable_length(radius)) {
        return false;
    }
    nearest best = search_from(terrain, center);
    if (!hit && best.inside && radius > GW_TOUCHING) {
        return true;
    }
    return find_deepest(terrain, &best, radius) && depth_of(&best, radius) > GW_TOUCHING &&
           report_nearest(terrain, &best, radius, hit);
}

bool gw_sweep_circle(const gw_terrain *terrain, gw_vec2 from, gw_vec2 to, double radius,
                     gw_hit *hit)
{
    if (!gw_usable_point(from) || !isfinite(to.x) || !isfinite(to.y) || !gw_usable_length(radius)) {
        return false;
    }
    if (gw_overlap_circle(terrain, from, radius, hit)) {
        return true;
    }
    gw_vec2 motion = gw_sub(to, from);
    gw_contact contact;
    double fraction;
    if (!gw_first_contact(terrain, from, motion, radius, &contact, &fraction)) {
        return false;
    }
    if (hit) {
        *hit = hit_at(terrain, &contact);
        hit->center = gw_mul_add(from, fraction, motion);
        hit->fraction = fraction;
        if (gw_dot(hit->normal, motion) >= 0) {
            hit->normal = contact.away; // it ran into a step of a slope that it was leaving
        }
    }
    return true;
}

bool gw_cast_ray(const gw_terrain *terrain, gw_vec2 from, gw_vec2 to, gw_hit *hit)
{
    return gw_sweep_circle(terrain, from, to, 0, hit);
}
