// Finding a level's objects by id or name, and where a body lies.
#include "base/text.h"
#include "math/vector.h"

#include <groundwork/level.h>

// The worst first.
typedef enum match {
    MATCH_NONE,
    MATCH_ANY_CASE,
    MATCH_NAME,
    MATCH_ID,
} match;

typedef struct search {
    const char *wanted;
    match best;
    int index;
} search;

static void consider(search *s, int index, const char *id, const char *name)
{
    if (!s->wanted || !*s->wanted) {
        return;
    }
    match found = gw_same_text(id, s->wanted)              ? MATCH_ID
                  : gw_same_text(name, s->wanted)          ? MATCH_NAME
                  : gw_same_text_any_case(name, s->wanted) ? MATCH_ANY_CASE
                                                           : MATCH_NONE;
    if (found > s->best) {
        s->best = found;
        s->index = index;
    }
}

int gw_body_index(const gw_level *level, const char *id_or_name)
{
    search s = {id_or_name, MATCH_NONE, -1};
    for (int i = 0; level && i < level->body_count; i++) {
        consider(&s, i, level->bodies[i]->id, level->bodies[i]->name);
    }
    return s.index;
}

int gw_joint_index(const gw_level *level, const char *id_or_name)
{
    search s = {id_or_name, MATCH_NONE, -1};
    for (int i = 0; level && i < level->joint_count; i++) {
        consider(&s, i, level->joints[i]->id, level->joints[i]->name);
    }
    return s.index;
}

int gw_entity_index(const gw_level *level, const char *id_or_name)
{
    search s = {id_or_name, MATCH_NONE, -1};
    for (int i = 0; level && i < level->entity_count; i++) {
        consider(&s, i, level->entities[i]->id, level->entities[i]->name);
    }
    return s.index;
}

gw_bounds gw_body_bounds(const gw_body *body)
{
    gw_bounds bounds = GW_NO_BOUNDS;
    for (int i = 0; body && i < body->region_count; i++) {
        const gw_ring *outer = body->regions[i].rings;
        bounds = gw_bounds_union(bounds, gw_bounds_of_points(outer->points, outer->count));
    }
    for (int i = 0; body && i < body->chain_count; i++) {
        const gw_chain *chain = &body->chains[i];
        bounds = gw_bounds_union(bounds, gw_bounds_of_points(chain->points, chain->count));
    }
    if (body && body->circle.radius > 0) {
        gw_bounds center = {body->circle.center, body->circle.center};
        bounds = gw_bounds_union(bounds, gw_bounds_grow(center, body->circle.radius));
    }
    return gw_bounds_empty(bounds) ? (gw_bounds){{0, 0}, {0, 0}} : bounds;
}
