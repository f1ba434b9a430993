// A site's place in the random order is a hash of its column, and not of its place in a list. So
// when an earlier procedure changes the ground here, the points elsewhere stay where they were.
#include "volume/domain.h"

#include "base/bits.h"
#include "base/sort.h"

enum {
    MOST_INNER_SITES = 1 << 18,
    BUCKET_BITS = 6,
    BUCKET_COUNT = 1 << BUCKET_BITS,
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

static uint32_t column_key(int x, int z)
{
    return (uint32_t)z << 16 | (uint32_t)x;
}

static uint32_t column_of(gw_site site)
{
    return column_key((int)site.at.x, (int)site.at.z);
}

static gw_site site_by_column(const gw_domain *domain, int rank)
{
    return domain->sites.items[domain->by_column[rank]];
}

// The indices of the keys, sorted stably. There can be millions, so they are first dealt into
// buckets, and only one bucket at a time takes the room of a keyed sort.
static int *order_of(gw_arena *arena, const uint32_t *keys, int count)
{
    uint32_t any = BUCKET_COUNT - 1;
    for (int i = 0; i < count; i++) {
        any |= keys[i];
    }
    int shift = gw_highest_bit(any) + 1 - BUCKET_BITS;
    int cursor[BUCKET_COUNT + 1] = {0};
    for (int i = 0; i < count; i++) {
        cursor[(keys[i] >> shift) + 1]++;
    }
    for (int b = 1; b < BUCKET_COUNT; b++) {
        cursor[b] += cursor[b - 1];
    }
    int *order = GW_ALLOC(arena, int, count);
    for (int i = 0; i < count; i++) {
        order[cursor[keys[i] >> shift]++] = i;
    }
    gw_arena *scratch = gw_arena_open(arena);
    GW_ARRAY(gw_keyed) bucket = {0};
    for (int b = 0, first = 0; b < BUCKET_COUNT; first = cursor[b++]) {
        bucket.count = 0;
        for (int i = first; i < cursor[b]; i++) {
            GW_PUSH(scratch, bucket, (gw_keyed){keys[order[i]], order[i]});
        }
        gw_sort_keyed(scratch, bucket.items, bucket.count);
        for (int i = 0; i < bucket.count; i++) {
            order[first + i] = bucket.items[i].index;
        }
    }
    gw_arena_close(scratch);
    return order;
}

static void index_sites(gw_arena *arena, gw_domain *domain)
{
    int count = domain->sites.count;
    gw_arena *scratch = gw_arena_open(arena);
    uint32_t *keys = GW_ALLOC(scratch, uint32_t, count);
    for (int i = 0; i < count; i++) {
        keys[i] = column_of(domain->sites.items[i]);
    }
    domain->by_column = order_of(arena, keys, count);
    for (int i = 0, first = 0; i < count; i++) {
        uint32_t column = column_of(site_by_column(domain, i));
        first = column == column_of(site_by_column(domain, first)) ? first : i;
        uint64_t place = column | (uint64_t)(i - first) << 32;
        keys[i] = (uint32_t)(gw_mix_bits(domain->stream + gw_mix_bits(place)) >> 32);
    }
    domain->shuffled = order_of(arena, keys, count);
    gw_arena_close(scratch);
}

// The rank of the first site in that column or a later one.
static int find_column(const gw_domain *domain, uint32_t column)
{
    int low = 0;
    for (int high = domain->sites.count; low < high;) {
        int middle = low + (high - low) / 2;
        if (column_of(site_by_column(domain, middle)) < column) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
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
        return site_by_column(domain, domain->shuffled[index % domain->sites.count]);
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
    for (int row = gw_max(z - reach, 0); row <= gw_min(z + reach, UINT16_MAX) && x + reach >= 0;
         row++) {
        uint32_t first = column_key(gw_max(0, gw_min(x - reach, UINT16_MAX)), row);
        uint32_t last = column_key(gw_min(x + reach, UINT16_MAX), row);
        for (int i = find_column(domain, first);
             i < count && column_of(site_by_column(domain, i)) <= last; i++) {
            gw_site other = site_by_column(domain, i);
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
