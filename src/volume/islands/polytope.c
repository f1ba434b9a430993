// A face is a parallelogram in its plane, clipped by the other planes. The arithmetic is exact: the
// determinant of any three axes divides 12, so with offsets that are multiples of 12, any three
// planes meet at whole coordinates.
#include "volume/islands/polytope.h"

#include <assert.h>

enum {
    PLANES = 2 * GW_POLYTOPE_AXES,
    MOST_POINTS = 2 * PLANES - 4,
    OFFSET_STEPS = 16,         // in a voxel
    UNITS = 12 * OFFSET_STEPS, // in a voxel
};

static const int8_t axes[GW_POLYTOPE_AXES][3] = {
    {1, 0, 0}, {0, 1, 0},  {0, 0, 1}, {1, 1, 0},  {1, -1, 0}, {1, 0, 1},  {1, 0, -1},
    {0, 1, 1}, {0, 1, -1}, {1, 1, 1}, {1, 1, -1}, {1, -1, 1}, {1, -1, -1}};

gw_polytope gw_empty_polytope(void)
{
    gw_polytope empty;
    for (int i = 0; i < GW_POLYTOPE_AXES; i++) {
        empty.low[i] = INFINITY;
        empty.high[i] = -INFINITY;
    }
    return empty;
}

static inline void widen(gw_polytope *polytope, const float *low, const float *high)
{
    for (int i = 0; i < GW_POLYTOPE_AXES; i++) {
        polytope->low[i] = low[i] < polytope->low[i] ? low[i] : polytope->low[i];
        polytope->high[i] = high[i] > polytope->high[i] ? high[i] : polytope->high[i];
    }
}

void gw_add_to_polytope(gw_polytope *polytope, const float point[3])
{
    float x = point[0];
    float y = point[1];
    float z = point[2];
    const float products[GW_POLYTOPE_AXES] = {x,         y,         z,        x + y, x - y,
                                              x + z,     x - z,     y + z,    y - z, x + y + z,
                                              x + y - z, x - y + z, x - y - z};
    widen(polytope, products, products);
}

void gw_join_polytopes(gw_polytope *polytope, const gw_polytope *other)
{
    widen(polytope, other->low, other->high);
}

typedef struct plane {
    int normal[3], offset; // the inside is where the product is no greater
} plane;

typedef struct corner {
    int at[3];
} corner;

typedef struct face {
    corner corners[PLANES + 4]; // anticlockwise seen from outside
    int count;
} face;

// Plane 2i faces along axis i, and the next against it.
static void find_planes(const gw_polytope *polytope, plane planes[PLANES])
{
    for (int i = 0; i < PLANES; i++) {
        int sign = i % 2 ? -1 : 1;
        const int8_t *axis = axes[i / 2];
        double reach = i % 2 ? -polytope->low[i / 2] : polytope->high[i / 2];
        planes[i] = (plane){{sign * axis[0], sign * axis[1], sign * axis[2]},
                            ((int)floor(reach * OFFSET_STEPS) + 1) * (UNITS / OFFSET_STEPS)};
    }
}

static int height_over(const plane *side, corner point)
{
    return side->normal[0] * point.at[0] + side->normal[1] * point.at[1] +
           side->normal[2] * point.at[2] - side->offset;
}

static void clip(face *polygon, const plane *side)
{
    int heights[GW_COUNT_OF(polygon->corners)];
    bool is_cut = false;
    for (int i = 0; i < polygon->count; i++) {
        heights[i] = height_over(side, polygon->corners[i]);
        is_cut |= heights[i] > 0;
    }
    if (!is_cut) {
        return;
    }
    corner kept[GW_COUNT_OF(polygon->corners)];
    int count = 0;
    for (int i = 0; i < polygon->count; i++) {
        int next = gw_after(i, polygon->count);
        corner from = polygon->corners[i];
        if (heights[i] <= 0) {
            kept[count++] = from;
        }
        int drop = heights[i] - heights[next];
        if (drop != 0 && (int64_t)heights[i] * heights[next] < 0) {
            for (int k = 0; k < 3; k++) {
                int64_t way = polygon->corners[next].at[k] - from.at[k];
                assert(way * heights[i] % drop == 0);
                from.at[k] += (int)(way * heights[i] / drop);
            }
            kept[count++] = from;
        }
    }
    memcpy(polygon->corners, kept, (size_t)count * sizeof *kept);
    polygon->count = count < 3 ? 0 : count;
}

// It has no corners if the plane only touches the polytope, or misses it.
static void find_face(const plane planes[PLANES], int index, face *polygon)
{
    const plane *own = &planes[index];
    int w = own->normal[0] ? 0 : own->normal[1] ? 1 : 2;
    int u = (w + (own->normal[w] > 0 ? 1 : 2)) % 3;
    int v = 3 - u - w;
    polygon->count = 4;
    for (int i = 0; i < 4; i++) {
        corner point = {{0, 0, 0}};
        point.at[u] = i == 1 || i == 2 ? planes[2 * u].offset : -planes[2 * u + 1].offset;
        point.at[v] = i >= 2 ? planes[2 * v].offset : -planes[2 * v + 1].offset;
        point.at[w] = -height_over(own, point) * own->normal[w];
        polygon->corners[i] = point;
    }
    for (int i = 0; i < PLANES; i++) {
        clip(polygon, &planes[i]);
    }
}

static gw_xyz in_voxels(corner point)
{
    return gw_mul3((gw_xyz){point.at[0], point.at[1], point.at[2]}, 1.0 / UNITS);
}

double gw_polytope_volume(const gw_polytope *polytope)
{
    plane planes[PLANES];
    find_planes(polytope, planes);
    double sum = 0;
    for (int i = 0; i < PLANES; i++) {
        face polygon;
        find_face(planes, i, &polygon);
        for (int k = 2; k < polygon.count; k++) {
            sum +=
                gw_dot3(in_voxels(polygon.corners[0]), gw_cross3(in_voxels(polygon.corners[k - 1]),
                                                                 in_voxels(polygon.corners[k])));
        }
    }
    return sum / 6;
}

const gw_hull *gw_hull_of_polytope(gw_arena *arena, const gw_polytope *polytope, gw_xyz origin)
{
    plane planes[PLANES];
    find_planes(polytope, planes);
    corner corners[MOST_POINTS];
    gw_vec3 points[MOST_POINTS];
    uint32_t indices[3 * (2 * MOST_POINTS - 4)];
    gw_hull hull = {0};
    for (int i = 0; i < PLANES; i++) {
        face polygon;
        find_face(planes, i, &polygon);
        uint32_t ring[GW_COUNT_OF(polygon.corners)];
        for (int k = 0; k < polygon.count; k++) {
            int found = 0;
            while (found < hull.point_count &&
                   memcmp(&corners[found], &polygon.corners[k], sizeof(corner)) != 0) {
                found++;
            }
            assert(found < MOST_POINTS); // by Euler's formula
            hull.point_count = gw_max(hull.point_count, found + 1);
            corners[found] = polygon.corners[k];
            points[found] = gw_narrow(gw_sub3(in_voxels(corners[found]), origin));
            ring[k] = (uint32_t)found;
        }
        for (int k = 2; k < polygon.count; k++) {
            const uint32_t triangle[] = {ring[0], ring[k - 1], ring[k]};
            memcpy(indices + 3 * hull.triangle_count++, triangle, sizeof triangle);
        }
    }
    hull.points = GW_COPY(arena, gw_vec3, points, hull.point_count);
    hull.indices = GW_COPY(arena, uint32_t, indices, 3 * hull.triangle_count);
    return GW_COPY(arena, gw_hull, &hull, 1);
}
