// The points that a sampler may choose from: the sites that `where` allows, or all of space.
#pragma once

#include "volume/where.h"

typedef struct gw_domain {
    const gw_volume *volume;
    uint64_t stream;
    bool in_space;   // and not on or in the ground
    gw_xyz min, max; // of the space
    gw_interval height;
    gw_site_array sites;
    int *by_column; // indices of the sites
    int *shuffled;  // indices into that
} gw_domain;

gw_domain gw_make_domain(gw_arena *arena, const gw_volume *volume, const gw_where *where,
                         uint64_t stream);

// About how many points a voxel apart it holds.
double gw_domain_size(const gw_domain *domain);

// One of an endless row of random points. The domain must not be empty.
gw_site gw_random_site(const gw_domain *domain, int index);

// On the ground: the nearest site among the columns within `reach` of a point, however far above or
// below. In space: the point itself, if its height is allowed.
bool gw_site_near(const gw_domain *domain, gw_xyz point, int reach, gw_site *site);

// Sites lie on the voxels' grid. This moves one by up to half a voxel along the surface.
gw_site gw_jitter_site(const gw_domain *domain, gw_site site, gw_random *random);
