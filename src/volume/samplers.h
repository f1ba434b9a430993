// Samplers choose the points at which a procedure stamps or places.
#pragma once

#include "volume/domain.h"
#include "volume/procedure.h"

extern const gw_setting gw_sampler_setting;

typedef struct gw_sampling {
    gw_arena *arena;
    const gw_domain *domain;
    const gw_value *values; // the sampler's own
    gw_random random;
    gw_site_array sites;
    int wanted; // how many were asked for, if that was said
} gw_sampling;

gw_sampling gw_sample(gw_arena *arena, const gw_volume *volume, const gw_where *where,
                      const gw_value *chosen, uint64_t stream);

// Whether the sampler is given its points, and does not choose them.
bool gw_lists_its_points(const gw_value *chosen);

static inline gw_outcome gw_outcome_of_sampling(const gw_sampling *work)
{
    bool has_nowhere = gw_domain_size(work->domain) == 0 && work->sites.count == 0;
    return (gw_outcome){gw_max(work->wanted, has_nowhere), work->sites.count};
}
