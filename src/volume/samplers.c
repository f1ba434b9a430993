// A sampler is its settings, a function, and a row of the table at the end.
#include "volume/samplers.h"

#include "base/limits.h"

#define ANY_COUNT (0, GW_MOST_POINTS)
#define ANY_SPACING (0.5, GW_FARTHEST)

typedef struct sampler {
    gw_setting setting;
    void (*sample)(gw_sampling *work);
} sampler;

static void keep(gw_sampling *work, gw_site site)
{
    if (work->sites.count == GW_MOST_POINTS) {
        gw_fail(work->arena, GW_OVER_LIMIT, GW_NOWHERE,
                "the sampler is over the limit of %d points; ask for fewer", GW_MOST_POINTS);
    }
    GW_PUSH(work->arena, work->sites, site);
}

static void keep_jittered(gw_sampling *work, gw_site site)
{
    keep(work, gw_jitter_site(work->domain, site, &work->random));
}

static double distance_between(gw_site a, gw_site b)
{
    return gw_length3(gw_sub3(gw_widen(a.at), gw_widen(b.at)));
}

// --- points

static const gw_setting *const points_settings[] = {
    GW_ROW(POINTS, "points", "[]", (0, 128), GW_ANY_PLACE,
           "each moves up or down to the nearest ground, if `where` names any"),
};

static void sample_points(gw_sampling *work)
{
    work->wanted = work->values->count;
    for (int i = 0; i < work->wanted; i++) {
        gw_xyz point = gw_draw_vector(&work->values->members[i], &work->random);
        gw_site site = {0};
        if (gw_site_near(work->domain, point, 0, &site) ||
            gw_site_near(work->domain, point, 2, &site)) {
            keep(work, site);
        }
    }
}

static const sampler points = {GW_GROUP("points", points_settings, "the points that are listed"),
                               sample_points};

// --- random

static const gw_setting *const random_settings[] = {
    GW_ROW(COUNT, "count", "10", (0, 200), ANY_COUNT, "how many points"),
};

static void sample_random(gw_sampling *work)
{
    work->wanted = gw_draw_count(work->values, &work->random);
    for (int i = 0; i < work->wanted && gw_domain_size(work->domain) > 0; i++) {
        keep_jittered(work, gw_random_site(work->domain, i));
    }
}

static const sampler scattered = {GW_GROUP("random", random_settings, "anywhere, by chance"),
                                  sample_random};

// --- clusters

enum {
    MEMBER_COUNT,
    CLUSTER_COUNT,
    CLUSTER_RADIUS
};

static const gw_setting *const clusters_settings[] = {
    [MEMBER_COUNT] = GW_ROW(COUNT, "count", "40", (0, 400), ANY_COUNT, "how many points in all"),
    [CLUSTER_COUNT] =
        GW_ROW(COUNT, "clusters", "5", (1, 40), (1, GW_MOST_POINTS), "how many clusters"),
    [CLUSTER_RADIUS] = GW_ROW(NUMBER, "radius", "8", (1, 32), GW_ANY_LENGTH, "of a cluster"),
};

static gw_site site_around(gw_sampling *work, gw_site center, double radius)
{
    const gw_value spread = {.low = -radius, .high = radius};
    const gw_value cube = {.members = (gw_value[]){spread, spread, spread}};
    for (int attempt = 0; attempt < 32; attempt++) {
        gw_xyz point = gw_add3(gw_widen(center.at), gw_draw_vector(&cube, &work->random));
        gw_site site = center;
        if (gw_site_near(work->domain, point, 1, &site) &&
            distance_between(site, center) <= radius) {
            return site;
        }
    }
    return center;
}

static void sample_clusters(gw_sampling *work)
{
    work->wanted = gw_draw_count(&work->values[MEMBER_COUNT], &work->random);
    int groups = gw_draw_count(&work->values[CLUSTER_COUNT], &work->random);
    uint64_t stream = gw_random_bits(&work->random);
    for (int i = 0; i < work->wanted && gw_domain_size(work->domain) > 0; i++) {
        gw_random own = gw_stream_of(stream, i % groups);
        double radius = gw_draw(&work->values[CLUSTER_RADIUS], &own);
        keep_jittered(work, site_around(work, gw_random_site(work->domain, i % groups), radius));
    }
}

static const sampler clusters = {GW_GROUP("clusters", clusters_settings, "in random groups"),
                                 sample_clusters};

// --- spaced

enum {
    SPACED_COUNT,
    SPACED_GAP
};

static const gw_setting *const spaced_settings[] = {
    [SPACED_COUNT] =
        GW_ROW(COUNT, "count", NULL, (0, 200), ANY_COUNT, "how many points; else as many as fit"),
    [SPACED_GAP] = GW_ROW(NUMBER, "spacing", NULL, (1, 64), ANY_SPACING,
                          "the least distance between two; else what the count allows, or 16"),
};

// The points so far, hashed by cubes that are twice the spacing wide.
typedef struct spatial_hash {
    double spacing;
    int *first; // in each bucket
    int bucket_count;
    gw_int_array next;
} spatial_hash;

static int *bucket_at(const spatial_hash *all, gw_vec3 at, int corner, double reach)
{
    const double place[] = {at.x, at.y, at.z};
    uint64_t key = 0;
    for (int i = 0; i < 3; i++) {
        double side = place[i] + (corner >> i & 1 ? reach : -reach);
        key = key << 21 ^ (uint64_t)(int64_t)floor(side / (2 * all->spacing));
    }
    return &all->first[gw_mix_bits(key) % (uint64_t)all->bucket_count];
}

static void add_to_hash(gw_sampling *work, spatial_hash *all, int index)
{
    int *bucket = bucket_at(all, work->sites.items[index].at, 0, 0);
    GW_PUSH(work->arena, all->next, *bucket);
    *bucket = index;
}

// The site's own cube comes first, since what crowds it is most often there.
static bool has_room(const gw_sampling *work, const spatial_hash *all, gw_site site)
{
    for (int corner = GW_NONE; corner < 8; corner++) {
        double reach = corner == GW_NONE ? 0 : all->spacing;
        for (int i = *bucket_at(all, site.at, gw_max(corner, 0), reach); i != GW_NONE;
             i = all->next.items[i]) {
            if (distance_between(work->sites.items[i], site) < all->spacing) {
                return false;
            }
        }
    }
    return true;
}

// Dart throwing: takes each random point that has room. On the ground it tries every site.
static void throw_darts(gw_sampling *work, double spacing, int most)
{
    double size = gw_domain_size(work->domain);
    gw_xyz extent = gw_sub3(work->domain->max, work->domain->min);
    double cubes = (extent.x / spacing + 1) * (extent.y / spacing + 1) * (extent.z / spacing + 1);
    bool is_open = work->domain->in_space && size > 0;
    int darts = (int)(is_open ? gw_least(30 * cubes, 30.0 * GW_MOST_POINTS) : size);
    spatial_hash all = {.spacing = spacing,
                        .bucket_count = gw_min(gw_min(darts, most), 1 << 18) + 64};
    GW_RESERVE(work->arena, all.next, 64);
    all.first = gw_filled_ints(work->arena, all.bucket_count, GW_NONE);
    for (int i = 0; i < work->sites.count; i++) {
        add_to_hash(work, &all, i);
    }
    for (int i = 0; i < darts && work->sites.count < most; i++) {
        gw_site site = gw_random_site(work->domain, i);
        if (has_room(work, &all, site)) {
            keep(work, site);
            add_to_hash(work, &all, work->sites.count - 1);
        }
    }
}

static void sample_spaced(gw_sampling *work)
{
    const gw_value *count = &work->values[SPACED_COUNT];
    const gw_value *gap = &work->values[SPACED_GAP];
    work->wanted = gw_draw_count(count, &work->random);
    if (gap->given || !count->given) {
        throw_darts(work, gap->given ? gw_draw(gap, &work->random) : 16,
                    count->given ? work->wanted : GW_MOST_POINTS + 1);
        return;
    }
    // Begin too wide, and fill the gaps ever more closely.
    double spacing = sqrt(gw_domain_size(work->domain) / gw_max(work->wanted, 1));
    while (work->sites.count < work->wanted && spacing > 0.25) {
        throw_darts(work, spacing, work->wanted);
        spacing *= 0.85;
    }
}

static const sampler spaced = {
    GW_GROUP("spaced", spaced_settings, "by chance, but none near another"), sample_spaced};

// --- grid

enum {
    GRID_STEP,
    GRID_JITTER
};

static const gw_setting *const grid_settings[] = {
    [GRID_STEP] = GW_ROW(NUMBER, "spacing", "16", (2, 64), ANY_SPACING, "between neighbours"),
    [GRID_JITTER] =
        GW_ROW(NUMBER, "jitter", "0", (0, 16), GW_ANY_LENGTH, "how far each may stray sideways"),
};

// The first of a row of points that is centred between two ends.
static double grid_line(double low, double high, double step, int *count)
{
    *count = high < low ? 0 : gw_max(1, (int)((high - low) / step));
    return (low + high - (*count - 1) * step) / 2;
}

static void sample_grid(gw_sampling *work)
{
    const gw_domain *domain = work->domain;
    double step = gw_draw(&work->values[GRID_STEP], &work->random);
    double jitter = gw_draw(&work->values[GRID_JITTER], &work->random);
    gw_ijk counts;
    gw_xyz first = {grid_line(domain->min.x, domain->max.x, step, &counts.x),
                    grid_line(domain->min.y, domain->max.y, step, &counts.y),
                    grid_line(domain->min.z, domain->max.z, step, &counts.z)};
    if (!domain->in_space) {
        first.y = domain->max.y;
        counts.y = 1;
    }
    for (int z = 0; z < counts.z; z++) {
        for (int i = 0; i < counts.x * counts.y; i++) {
            gw_ijk node = {i % counts.x, i / counts.x, z};
            gw_xyz point = gw_mul_add3(first, step, (gw_xyz){node.x, node.y, node.z});
            point.x += gw_random_between(&work->random, -jitter, jitter);
            point.z += gw_random_between(&work->random, -jitter, jitter);
            gw_site site = {0};
            if (gw_site_near(domain, point, 0, &site)) {
                keep(work, site);
            }
        }
    }
}

static const sampler grid = {
    GW_GROUP("grid", grid_settings, "in rows; on the ground, the highest under each point"),
    sample_grid};

static const gw_setting *const samplers[] = {
    &points.setting, &scattered.setting, &clusters.setting, &spaced.setting, &grid.setting,
};

const gw_setting gw_sampler_setting =
    GW_PARENT(VARIANT, "sampler", "{\"type\": \"random\"}", samplers, "chooses the points");

gw_sampling gw_sample(gw_arena *arena, const gw_volume *volume, const gw_where *where,
                      const gw_value *chosen, uint64_t stream)
{
    gw_domain *domain = GW_ALLOC(arena, gw_domain, 1);
    *domain = gw_make_domain(arena, volume, where, stream);
    gw_sampling work = {.arena = arena, .domain = domain, .values = chosen->members};
    work.random = gw_stream_of(stream, -1);
    ((const sampler *)chosen->variant)->sample(&work);
    return work;
}

bool gw_lists_its_points(const gw_value *chosen)
{
    return chosen->variant == &points.setting;
}
