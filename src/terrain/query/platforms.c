// Keeps the upward facets of one-way platforms in a bounding volume hierarchy.
#include "terrain/query/platforms.h"

#include "base/array.h"
#include "geometry/bvh.h"

struct gw_platforms {
    GW_ARRAY(gw_facet) facets;
    gw_bvh tree;
};

// A link faces up when it runs to the right. A line that is drawn leftwards has a top too.
bool gw_top_of_link(const gw_chain *chain, int link, gw_facet *top)
{
    gw_vec2 a = chain->points[link];
    gw_vec2 b = chain->points[gw_after(link, chain->count)];
    *top =
        (gw_facet){a.x < b.x ? a : b, a.x < b.x ? b : a, chain->materials[link], GW_FACET_PLATFORM};
    return a.x < b.x || (a.x > b.x && !chain->loop);
}

static void add_tops(gw_arena *arena, gw_platforms *platforms, const gw_chain *chain)
{
    for (int i = 0; i < (chain->loop ? chain->count : chain->count - 1); i++) {
        gw_facet top;
        if (gw_top_of_link(chain, i, &top)) {
            GW_PUSH(arena, platforms->facets, top);
        }
    }
}

const gw_platforms *gw_copy_platforms(gw_arena *arena, const gw_level *level)
{
    gw_platforms platforms = {0};
    for (int b = 1; b < level->body_count; b++) {
        const gw_body *body = level->bodies[b];
        for (int c = 0; gw_is_platform(body) && c < body->chain_count; c++) {
            add_tops(arena, &platforms, &body->chains[c]);
        }
    }
    if (platforms.facets.count == 0) {
        return NULL;
    }
    gw_arena *scratch = gw_arena_open(arena);
    gw_bounds *boxes = GW_ALLOC(scratch, gw_bounds, platforms.facets.count);
    for (int i = 0; i < platforms.facets.count; i++) {
        const gw_facet *facet = &platforms.facets.items[i];
        boxes[i] = gw_bounds_include((gw_bounds){facet->a, facet->a}, facet->b);
    }
    platforms.tree = gw_make_bvh(arena, boxes, platforms.facets.count);
    gw_arena_close(scratch);
    return GW_COPY(arena, gw_platforms, &platforms, 1);
}

gw_bounds gw_platform_bounds(const gw_platforms *platforms)
{
    return platforms ? platforms->tree.nodes[1] : GW_NO_BOUNDS;
}

void gw_visit_platforms(const gw_platforms *platforms, const gw_facet_search *search)
{
    if (platforms) {
        gw_bvh_search boxes = {.tree = &platforms->tree, .within = search->within};
        for (int i = gw_next_box(&boxes); i != GW_NONE; i = gw_next_box(&boxes)) {
            search->visit(search->context, &platforms->facets.items[i]);
        }
    }
}
