// An approximate convex decomposition, after Mamou's V-HACD (2016): the piece whose hull holds the
// most air is cut in two by the best of a few planes along the axes, until little air is left.
//
// The planes pass through samples, so they cut no cell. Within a cell the solid lies among its
// solid corners and its vertices, so a hull round those points holds all of it.
#include "volume/cases.h"
#include "volume/islands/polytope.h"

enum {
    MOST_HULLS = 16,
    SLABS = 4, // between the planes that are tried along one axis
};

// The hulls may hold this share more than the solid, and then some cubic metres for a crumb's sake.
#define AIR_SHARE 0.3
#define AIR_VOLUME 4.0

typedef struct point {
    float at[3];
    float volume; // that it stands for: none for a vertex, and half for a sample on a cut
} point;

typedef GW_ARRAY(point) point_array;

typedef struct piece {
    point_array points;
    gw_polytope polytope;
    double air; // in its hull. Negative if it cannot be cut
} piece;

typedef struct cut {
    int axis;
    float at;
    double cost;
    gw_polytope halves[2];
    double volumes[2];
} cut;

static point_array gather_points(gw_arena *arena, const gw_island_grid *grid)
{
    point_array points = {0};
    for (int z = 1; z < grid->size.z - 1; z++) {
        for (int y = 1; y < grid->size.y - 1; y++) {
            for (int x = 1; x < grid->size.x - 1; x++) {
                const uint8_t *own = grid->density + gw_island_grid_index(grid, (gw_ijk){x, y, z});
                if (*own < GW_SOLID_DENSITY) {
                    continue;
                }
                point sample = {{(float)x + 0.5F, (float)y + 0.5F, (float)z + 0.5F}, 1};
                GW_PUSH(arena, points, sample);
                for (int side = 0; side < 6; side++) {
                    int sign = side < 3 ? 1 : -1;
                    int other = own[sign * gw_island_grid_stride(grid, side % 3)];
                    if (other < GW_SOLID_DENSITY) {
                        point vertex = sample;
                        vertex.at[side % 3] += (float)sign * gw_crossing_share(*own, other);
                        vertex.volume = 0;
                        GW_PUSH(arena, points, vertex);
                    }
                }
            }
        }
    }
    return points;
}

static double solid_volume(point_array points)
{
    double sum = 0;
    for (int i = 0; i < points.count; i++) {
        sum += points.items[i].volume;
    }
    return sum;
}

// Replaces `best` with any cut across the axis that is better.
static void try_axis(const piece *whole, int axis, cut *best)
{
    float low = whole->polytope.low[axis];
    float high = whole->polytope.high[axis];
    float planes[SLABS - 1];
    int count = 0;
    for (int i = 1; i < SLABS; i++) {
        float at = floorf(low + (high - low) * (float)i / SLABS) + 0.5F;
        if (at >= low + 1 && at <= high - 1 && (count == 0 || at > planes[count - 1])) {
            planes[count++] = at;
        }
    }
    // The slabs and the planes between them, by turns.
    gw_polytope layers[2 * SLABS - 1];
    for (int i = 0; i < GW_COUNT_OF(layers); i++) {
        layers[i] = gw_empty_polytope();
    }
    for (int i = 0; count > 0 && i < whole->points.count; i++) {
        const float *at = whole->points.items[i].at;
        int layer = 0;
        for (int k = 0; k < count; k++) {
            layer += (at[axis] >= planes[k]) + (at[axis] > planes[k]);
        }
        gw_add_to_polytope(&layers[layer], at);
    }
    for (int k = 0; k < count; k++) {
        cut tried = {axis, planes[k], .halves = {layers[2 * k + 1], layers[2 * k + 1]}};
        for (int i = 0; i <= 2 * count; i++) {
            gw_join_polytopes(&tried.halves[i > 2 * k], &layers[i]);
        }
        tried.volumes[0] = gw_polytope_volume(&tried.halves[0]);
        tried.volumes[1] = gw_polytope_volume(&tried.halves[1]);
        // A ring or a bowl gains nothing by its first cut, and is best cut in halves.
        tried.cost =
            tried.volumes[0] + tried.volumes[1] + 0.05 * fabs(tried.volumes[0] - tried.volumes[1]);
        *best = tried.cost < best->cost ? tried : *best;
    }
}

static piece half_of(gw_arena *arena, const piece *whole, const cut *by, int side)
{
    piece half = {.polytope = by->halves[side]};
    for (int i = 0; i < whole->points.count; i++) {
        point kept = whole->points.items[i];
        bool is_on_cut = kept.at[by->axis] == by->at;
        if (is_on_cut || (kept.at[by->axis] > by->at) == side) {
            kept.volume /= is_on_cut ? 2 : 1;
            GW_PUSH(arena, half.points, kept);
        }
    }
    half.air = by->volumes[side] - solid_volume(half.points);
    return half;
}

// GW_NONE if the pieces are good enough.
static int worst_piece(const piece *pieces, int count, double allowed_air)
{
    int worst = 0;
    double air = 0;
    for (int i = 0; i < count; i++) {
        air += gw_most(pieces[i].air, 0);
        worst = pieces[i].air > pieces[worst].air ? i : worst;
    }
    return air > allowed_air && pieces[worst].air > AIR_VOLUME ? worst : GW_NONE;
}

const gw_hull *const *gw_cover_with_hulls(gw_arena *arena, const gw_island_grid *grid, int *count)
{
    gw_arena *scratch = gw_arena_open(arena);
    piece pieces[MOST_HULLS] = {{gather_points(scratch, grid), gw_empty_polytope(), 0}};
    for (int i = 0; i < pieces->points.count; i++) {
        gw_add_to_polytope(&pieces->polytope, pieces->points.items[i].at);
    }
    double solid = solid_volume(pieces->points);
    pieces->air = gw_polytope_volume(&pieces->polytope) - solid;
    for (*count = 1; *count < MOST_HULLS;) {
        int worst = worst_piece(pieces, *count, AIR_SHARE * solid + AIR_VOLUME);
        if (worst == GW_NONE) {
            break;
        }
        cut best = {.cost = INFINITY};
        for (int axis = 0; axis < 3; axis++) {
            try_axis(&pieces[worst], axis, &best);
        }
        if (best.cost < INFINITY) {
            pieces[(*count)++] = half_of(scratch, &pieces[worst], &best, 1);
            pieces[worst] = half_of(scratch, &pieces[worst], &best, 0);
        } else {
            pieces[worst].air = -1;
        }
    }
    const gw_hull **hulls = GW_ALLOC(arena, const gw_hull *, *count);
    for (int i = 0; i < *count; i++) {
        hulls[i] = gw_hull_of_polytope(arena, &pieces[i].polytope, grid->center);
    }
    gw_arena_close(scratch);
    return hulls;
}
