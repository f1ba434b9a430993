// The tops of a level's static one-way platforms, which casts land on.
#pragma once

#include "base/arena.h"
#include "terrain/query/facet.h"

#include <groundwork/level.h>

typedef struct gw_platforms gw_platforms;

static inline bool gw_is_platform(const gw_body *body)
{
    return body->one_way && body->type == GW_BODY_STATIC && !body->sensor;
}

// Whether a link of a one-way chain has a top, and that as a facet.
bool gw_top_of_link(const gw_chain *chain, int link, gw_facet *top);

// A copy in the arena, or NULL if there are none. The functions below take either.
const gw_platforms *gw_copy_platforms(gw_arena *arena, const gw_level *level);

gw_bounds gw_platform_bounds(const gw_platforms *platforms);
void gw_visit_platforms(const gw_platforms *platforms, const gw_facet_search *search);
