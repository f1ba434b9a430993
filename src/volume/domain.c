// A site's place in the random order is a hash of its column, and not of its place in a list. So
// when an earlier procedure changes the ground here, the points elsewhere stay where they were.
#include "volume/domain.h"

#include "base/bits.h"

enum {
    MOST_INNER_SITES = 1 << 18
};

static gw_site site_in_space(gw_xyz at)
{
    return (gw_site){.at = gw_narrow(at), .normal = {0, 1, 0}, .material = GW_EMPTY};
}

// A fair sample of the voxels, where there are too many to list.
static gw_site_array inner_sites(gw_arena *arena, const gw_volume *volume, const gw_where *where)
{
    const uint32_t *zone = gw_find_ground(arena, volume, where);
    uint64_t one_in = 1;
    for (int word = 0, count = 0; word < gw_zone_size(volume); word++) {
        count += gw_count_bits(zone[word]);
        one_in *= (uint64_t)count > one_in * MOST_INNER_SITES ? 2 : 1;
    }
    gw_site_array sites = {0};
    for (int word = 0; word < gw_zone_size(volume); word++) {
        for (uint32_t bits = zone[word]; bits; bits &= bits - 1) {
            int x = gw_lowest_bit(bits);
            if ((gw_mix_bits((uint64_t)word * GW_CHUNK_SIDE + (uint64_t)x) & (one_in - 1)) == 0) {
                gw_ijk at = gw_start_of_zone_word(volume, word);
                at.x += x;
                gw_site site = site_in_space(gw_voxel_center(at));
                site.material = gw_voxel_at(volume, at).material;
                GW_PUSH(arena, sites, site);
            }
        }
    }
    return sites;
}

static uint64_t column_key(int x, int z)
{
    return (uint64_t)z << 16 | (uint64_t)x;
}

static void index_sites(gw_arena *arena, gw_domain *domain)
{
    int count = domain->sites.count;
    gw_keyed *columns = domain->by_column = GW_ALLOC(arena, gw_keyed, count);
    for (int i = 0; i < count; i++) {
        gw_vec3 at = domain->sites.items[i].at;
        columns[i] = (gw_keyed){column_key((int)at.x, (int)at.z), i};
    }
    gw_sort_keyed(arena, columns, count);
    domain->shuffled = GW_ALLOC(arena, gw_keyed, count);
    for (int i = 0, first = 0; i < count; i++) {
        first = columns[i].key == columns[first].key ? first : i;
        uint64_t place = columns[i].key | (uint64_t)(i - first) << 32;
        domain->shuffled[i] =
            (gw_keyed){gw_mix_bits(domain->stream + gw_mix_bits(place)) >> 32, columns[i].index};
    }
    gw_sort_keyed(arena, domain->shuffled, count);
}

gw_domain gw_make_domain(gw_arena *arena, const gw_volume *volume, const gw_where *where,
                         uint64_t stream)
{
    gw_domain domain = {
        .volume = volume,
        .stream = stream,
        .in_space = !where->names_ground,
        .min = {0, gw_most(where->height.low, 0), 0},
        .max = {volume->size.x, gw_least(where->height.high, volume->size.y), volume->size.z},
        .height = where->height,
    };
    if (!domain.in_space) {
        domain.sites = where->side == GW_INSIDE ? inner_sites(arena, volume, where)
                                                : gw_find_sites(arena, volume, where, false);
        index_sites(arena, &domain);
    }
    return domain;
}

double gw_domain_size(const gw_domain *domain)
{
    gw_xyz extent = gw_sub3(domain->max, domain->min);
    if (domain->in_space) {
        return extent.y < 0 ? 0 : extent.x * gw_most(extent.y, 1) * extent.z;
    }
    return domain->sites.count;
}

gw_site gw_random_site(const gw_domain *domain, int index)
{
    if (!domain->in_space) {
        return domain->sites.items[domain->shuffled[index % domain->sites.count].index];
    }
    gw_random random = gw_stream_of(domain->stream, index);
    double x = gw_random_between(&random, domain->min.x, domain->max.x);
    double y = gw_random_between(&random, domain->min.y, domain->max.y);
    return site_in_space((gw_xyz){x, y, gw_random_between(&random, domain->min.z, domain->max.z)});
}

bool gw_site_near(const gw_domain *domain, gw_xyz point, int reach, gw_site *site)
{
    if (domain->in_space) {
        *site = site_in_space(point);
        return point.y >= domain->height.low && point.y <= domain->height.high;
    }
    int x = (int)floor(point.x);
    int z = (int)floor(point.z);
    int count = domain->sites.count;
    double least = INFINITY;
    for (int row = gw_max(z - reach, 0); row <= z + reach && x + reach >= 0; row++) {
        uint64_t first = column_key(gw_max(0, gw_min(x - reach, UINT16_MAX)), row);
        uint64_t last = column_key(gw_min(x + reach, UINT16_MAX), row);
        for (int i = gw_find_keyed(domain->by_column, count, first);
             i < count && domain->by_column[i].key <= last; i++) {
            gw_site other = domain->sites.items[domain->by_column[i].index];
            double distance = gw_length3(gw_sub3(gw_widen(other.at), point));
            *site = distance < least ? other : *site;
            least = gw_least(distance, least);
        }
    }
    return least < INFINITY;
}

gw_site gw_jitter_site(const gw_domain *domain, gw_site site, gw_random *random)
{
    double from[] = {site.at.x, site.at.y, site.at.z};
    for (int i = 0; i < 3; i++) {
        double shift = gw_random_between(random, -0.45, 0.45);
        from[i] += i == site.axis ? site.outward : shift;
    }
    gw_xyz start = {from[0], from[1], from[2]};
    from[site.axis] -= 2 * site.outward;
    gw_volume_hit hit;
    if (site.outward &&
        gw_cast_volume_ray(domain->volume, gw_narrow(start),
                           gw_narrow((gw_xyz){from[0], from[1], from[2]}), &hit) &&
        hit.material == site.material && hit.point.y >= domain->height.low &&
        hit.point.y <= domain->height.high) {
        site.at = hit.point;
    }
    return site;
}
