// Queries cut the cells that they pass as they go, so they need no mesh, and agree with it exactly.
// A ray steps from cell to cell by Amanatides and Woo's method (1987).
#include "volume/query.h"

#include "volume/query/cell.h"

int gw_volume_material_at(const gw_volume *volume, gw_vec3 point)
{
    gw_vec3 size = gw_volume_size(volume);
    if (!(point.x >= 0 && point.x < size.x && point.y >= 0 && point.y < size.y && point.z >= 0 &&
          point.z < size.z)) {
        return GW_EMPTY;
    }
    gw_voxel voxel = gw_voxel_at(volume, (gw_ijk){(int)point.x, (int)point.y, (int)point.z});
    return voxel.density >= GW_SOLID_DENSITY ? voxel.material : GW_EMPTY;
}

typedef struct ray_walk {
    int cell[3], step[3];
    double next[3], stride[3]; // shares of the way: to the next side of a cell, and across one
    double end;
} ray_walk;

// Returns false if the ray misses the volume.
static bool begin_walk(ray_walk *walk, const gw_volume *volume, gw_xyz from, gw_xyz way)
{
    const double start[] = {from.x, from.y, from.z};
    const double along[] = {way.x, way.y, way.z};
    const int size[] = {volume->size.x, volume->size.y, volume->size.z};
    double entry = 0;
    walk->end = 1;
    if (!gw_clip_to_volume(volume, from, way, 0.25, &entry, &walk->end)) {
        return false;
    }
    for (int i = 0; i < 3; i++) {
        walk->cell[i] = gw_cell_along(start[i] + entry * along[i], size[i]);
        walk->step[i] = along[i] < 0 ? -1 : 1;
        double side = walk->cell[i] + 1 + walk->step[i] / 2.0;
        walk->next[i] = along[i] != 0 ? (side - start[i]) / along[i] : INFINITY;
        walk->stride[i] = along[i] != 0 ? 1 / fabs(along[i]) : 0;
    }
    return true;
}

static bool walk_on(ray_walk *walk)
{
    int axis = walk->next[1] < walk->next[0];
    axis = walk->next[2] < walk->next[axis] ? 2 : axis;
    bool goes_on = walk->next[axis] <= walk->end;
    walk->cell[axis] += walk->step[axis];
    walk->next[axis] += walk->stride[axis];
    return goes_on;
}

bool gw_cast_volume_ray(const gw_volume *volume, gw_vec3 from, gw_vec3 to, gw_volume_hit *hit)
{
    gw_xyz start = gw_widen(from);
    gw_xyz way = gw_sub3(gw_widen(to), start);
    ray_walk walk;
    if (!gw_is_finite3(from) || !gw_is_finite3(to) || !begin_walk(&walk, volume, start, way)) {
        return false;
    }
    // From very far away, rounding could keep the walk from ever reaching its end.
    int steps_left = volume->size.x + volume->size.y + volume->size.z + 3;
    do {
        gw_cell_triangle triangles[GW_MOST_CELL_TRIANGLES];
        int count =
            gw_cut_cell(volume, (gw_ijk){walk.cell[0], walk.cell[1], walk.cell[2]}, triangles);
        const gw_cell_triangle *first = NULL;
        double least = 1;
        for (int i = 0; i < count; i++) {
            double share = gw_share_before_triangle(&triangles[i], start, way);
            first = share <= least ? &triangles[i] : first;
            least = gw_least(share, least);
        }
        if (first && hit) {
            *hit = (gw_volume_hit){gw_narrow(gw_mul_add3(start, least, way)),
                                   gw_narrow(first->normal), 0, (float)least, first->material};
        }
        if (first) {
            return true;
        }
    } while (walk_on(&walk) && steps_left-- > 0);
    return false;
}

typedef struct contact {
    gw_xyz point, normal; // the triangle's own normal
    double distance;
    double height; // above the triangle's plane
    int material;  // GW_EMPTY if nothing is in reach
} contact;

// At an edge or a corner several triangles are as near. The one that faces the point most squarely
// says which side it is on.
static void offer_triangle(contact *best, const gw_cell_triangle *face, gw_xyz point)
{
    const double tie = 1e-6;
    gw_xyz nearest = gw_nearest_on_triangle(face, point);
    double distance = gw_length3(gw_sub3(point, nearest));
    double height = gw_dot3(gw_sub3(point, nearest), face->normal);
    if (distance < best->distance - tie ||
        (distance < best->distance + tie && fabs(height) > fabs(best->height))) {
        *best = (contact){nearest, face->normal, distance, height, face->material};
    }
}

static contact nearest_surface(const gw_volume *volume, gw_xyz point, double reach)
{
    contact best = {.distance = reach, .height = reach, .material = GW_EMPTY};
    gw_ijk min = gw_cell_holding(volume, gw_sub3(point, (gw_xyz){reach, reach, reach}));
    gw_ijk max = gw_cell_holding(volume, gw_add3(point, (gw_xyz){reach, reach, reach}));
    for (int z = min.z; z <= max.z; z++) {
        for (int y = min.y; y <= max.y; y++) {
            for (int x = min.x; x <= max.x; x++) {
                gw_cell_triangle triangles[GW_MOST_CELL_TRIANGLES];
                int count = gw_cut_cell(volume, (gw_ijk){x, y, z}, triangles);
                for (int i = 0; i < count; i++) {
                    offer_triangle(&best, &triangles[i], point);
                }
            }
        }
    }
    return best;
}

bool gw_is_on_surface(const gw_volume *volume, gw_xyz point)
{
    return nearest_surface(volume, point, 0.5).material != GW_EMPTY;
}

bool gw_overlap_sphere(const gw_volume *volume, gw_vec3 center, float radius, gw_volume_hit *hit)
{
    if (!gw_is_finite3(center) || !isfinite(radius) || radius < 0) {
        return false;
    }
    // Further than a voxel from the surface, the voxel itself says which side a point is on.
    gw_xyz at = gw_widen(center);
    contact near = nearest_surface(volume, at, gw_most(radius, 1));
    gw_volume_hit found = {center, {0, 1, 0}, radius, 0, gw_volume_material_at(volume, center)};
    if (near.material != GW_EMPTY) {
        double side = near.height < 0 ? -1 : 1;
        gw_xyz out = near.distance > 1e-6 ? gw_mul3(gw_sub3(at, near.point), side / near.distance)
                                          : near.normal;
        found = (gw_volume_hit){gw_narrow(near.point), gw_narrow(out),
                                (float)(radius - side * near.distance), 0, near.material};
    }
    bool overlaps = found.material != GW_EMPTY && found.depth >= 0;
    if (overlaps && hit) {
        *hit = found;
    }
    return overlaps;
}
