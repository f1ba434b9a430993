// A cast is taken back from each body's pose to where the body was drawn. There the body stands in
// as a terrain of its own, so the same queries answer for both.
#include "terrain/query/bodies.h"

#include "terrain/bodies/body_set.h"
#include "terrain/chunks/ground.h"
#include "terrain/query/platforms.h"
#include "terrain/query/surface.h"

int gw_body_material_at(const gw_body *body, gw_vec2 point)
{
    for (int i = 0; !body->one_way && i < body->region_count; i++) {
        if (gw_region_holds(&body->regions[i], point)) {
            return body->regions[i].material;
        }
    }
    return GW_EMPTY;
}

void gw_visit_body_facets(const gw_body *body, const gw_facet_search *search)
{
    for (int c = 0; c < body->chain_count; c++) {
        const gw_chain *chain = &body->chains[c];
        for (int i = 0; i < chain->count - !chain->loop; i++) {
            gw_facet facet = {chain->points[i], chain->points[gw_after(i, chain->count)],
                              chain->materials[i],
                              chain->two_sided ? GW_FACET_LINE : GW_FACET_SOLID};
            if (!body->one_way || gw_top_of_link(chain, i, &facet)) {
                search->visit(search->context, &facet);
            }
        }
    }
}

static bool sweep_body(const gw_kept_body *kept, gw_transform placing, gw_vec2 from, gw_vec2 to,
                       double radius, gw_hit *hit)
{
    gw_transform to_drawn = gw_inverse(placing);
    gw_vec2 ends[] = {gw_transform_point(to_drawn, from), gw_transform_point(to_drawn, to)};
    if (!gw_bounds_overlap(gw_bounds_grow(gw_bounds_of_points(ends, 2), radius), kept->bounds)) {
        return false;
    }
    gw_terrain alone = {.lone_body = kept->view.body, .bounds = kept->bounds};
    if (!gw_sweep_circle(&alone, ends[0], ends[1], radius, hit)) {
        return false;
    }
    hit->point = gw_transform_point(placing, hit->point);
    hit->center = gw_transform_point(placing, hit->center);
    hit->normal = gw_transform_vector(placing, hit->normal);
    return true;
}

int gw_sweep_with_bodies(const gw_terrain *terrain, gw_vec2 from, gw_vec2 to, double radius,
                         int ignored, gw_hit *hit)
{
    gw_terrain ground = *terrain;
    ground.platforms = NULL; // they answer as bodies
    gw_hit first;
    int found = ignored != 0 && gw_sweep_circle(&ground, from, to, radius, &first) ? 0 : GW_NO_BODY;
    for (int i = 1; i < terrain->bodies->body_count; i++) {
        const gw_kept_body *kept = terrain->bodies->bodies[i];
        const gw_posture *posture = &terrain->postures.items[i];
        gw_hit next;
        if (kept && i != ignored && posture->is_present && !kept->view.body->sensor &&
            sweep_body(kept, gw_placing_of(kept->view.body, posture), from, to, radius, &next) &&
            (found == GW_NO_BODY || next.fraction < first.fraction ||
             (next.fraction == first.fraction && next.depth > first.depth))) {
            found = i;
            first = next;
        }
    }
    if (hit && found != GW_NO_BODY) {
        *hit = first;
    }
    return found;
}
