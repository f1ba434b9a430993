#include "volume/query/cell.h"

#include "volume/cases.h"

// How far outside a triangle a ray may pass, as a share of its size, so that none slips between
// two.
#define RAY_TOLERANCE 1e-7

static void read_corners(const gw_volume *volume, gw_ijk cell, uint8_t density[8])
{
    gw_ijk last = gw_cell_corner(cell, 7);
    bool is_in_one_chunk =
        ((cell.x ^ last.x) | (cell.y ^ last.y) | (cell.z ^ last.z)) >> GW_CHUNK_SHIFT == 0;
    if (is_in_one_chunk && gw_volume_holds(volume, last)) {
        const gw_voxel_chunk *chunk = &volume->chunks[gw_chunk_holding(volume, cell)];
        int first = gw_index_in_chunk(cell);
        for (int corner = 0; corner < 8; corner++) {
            int offset = gw_index_in_chunk(gw_cell_corner((gw_ijk){0, 0, 0}, corner));
            density[corner] = gw_voxel_in_chunk(chunk, first + offset).density;
        }
        return;
    }
    for (int corner = 0; corner < 8; corner++) {
        density[corner] = gw_density_at(volume, gw_cell_corner(cell, corner));
    }
}

int gw_cut_cell(const gw_volume *volume, gw_ijk cell,
                gw_cell_triangle triangles[GW_MOST_CELL_TRIANGLES])
{
    uint8_t density[8];
    int solid = 0;
    read_corners(volume, cell, density);
    for (int corner = 0; corner < 8; corner++) {
        solid |= (density[corner] >= GW_SOLID_DENSITY) << corner;
    }
    const gw_cube_case *pattern = &volume->cases[solid];
    for (int t = 0; t < pattern->triangle_count; t++) {
        gw_xyz *points = triangles[t].corners;
        uint8_t materials[3];
        for (int k = 0; k < 3; k++) {
            int low = gw_edge_corner(pattern->edges[3 * t + k]);
            int axis = gw_edge_axis(pattern->edges[3 * t + k]);
            int high = low | 1 << axis;
            points[k] = gw_widen(gw_crossing_point(gw_cell_corner(cell, low), axis,
                                                   gw_crossing_share(density[low], density[high])));
            materials[k] =
                gw_voxel_at(volume, gw_cell_corner(cell, solid >> low & 1 ? low : high)).material;
        }
        triangles[t].normal =
            gw_unit3(gw_cross3(gw_sub3(points[1], points[0]), gw_sub3(points[2], points[0])),
                     (gw_xyz){0, 1, 0});
        triangles[t].material = gw_commonest_material(materials[0], materials[1], materials[2]);
    }
    return pattern->triangle_count;
}

// Moller and Trumbore (1997).
double gw_share_before_triangle(const gw_cell_triangle *face, gw_xyz from, gw_xyz way)
{
    gw_xyz first = gw_sub3(face->corners[1], face->corners[0]);
    gw_xyz second = gw_sub3(face->corners[2], face->corners[0]);
    gw_xyz offset = gw_sub3(from, face->corners[0]);
    gw_xyz across = gw_cross3(way, second);
    gw_xyz up = gw_cross3(offset, first);
    double whole = gw_dot3(first, across);
    double u = gw_dot3(offset, across);
    double v = gw_dot3(way, up);
    double tolerance = RAY_TOLERANCE * whole;
    bool passes = whole > 0 && u >= -tolerance && v >= -tolerance && u + v <= whole + tolerance;
    return passes && gw_dot3(second, up) >= 0 ? gw_dot3(second, up) / whole : INFINITY;
}

gw_xyz gw_nearest_on_triangle(const gw_cell_triangle *face, gw_xyz point)
{
    gw_xyz height = gw_sub3(point, face->corners[0]);
    gw_xyz nearest = gw_mul_add3(point, -gw_dot3(height, face->normal), face->normal);
    double least = INFINITY;
    for (int k = 0; k < 3; k++) {
        gw_xyz side = gw_sub3(face->corners[gw_after(k, 3)], face->corners[k]);
        gw_xyz offset = gw_sub3(point, face->corners[k]);
        if (gw_dot3(gw_cross3(side, offset), face->normal) < 0) {
            double along = gw_clamp(gw_dot3(offset, side) / gw_dot3(side, side), 0, 1);
            gw_xyz gap = gw_mul_add3(offset, -along, side);
            nearest = gw_dot3(gap, gap) < least ? gw_sub3(point, gap) : nearest;
            least = gw_least(gw_dot3(gap, gap), least);
        }
    }
    return nearest;
}

// The cell's lowest corner is known to be in or out. On the way there, the first triangle that is
// crossed says by its facing which side the point is on.
bool gw_is_in_ground(const gw_volume *volume, gw_xyz point)
{
    if (!(point.x > 0 && point.x < volume->size.x && point.y > 0 && point.y < volume->size.y &&
          point.z > 0 && point.z < volume->size.z)) {
        return false;
    }
    gw_ijk cell = gw_cell_holding(volume, point);
    gw_xyz corner = gw_voxel_center(cell);
    gw_cell_triangle triangles[GW_MOST_CELL_TRIANGLES];
    int count = gw_cut_cell(volume, cell, triangles);
    bool is_inside = gw_density_at(volume, cell) >= GW_SOLID_DENSITY;
    double first = 1;
    for (int i = 0; i < count; i++) {
        double entry = gw_share_before_triangle(&triangles[i], point, gw_sub3(corner, point));
        double exit = 1 - gw_share_before_triangle(&triangles[i], corner, gw_sub3(point, corner));
        double share = exit >= 0 ? exit : entry;
        is_inside = share < first ? exit >= 0 : is_inside;
        first = gw_least(share, first);
    }
    return is_inside;
}

bool gw_clip_to_volume(const gw_volume *volume, gw_xyz from, gw_xyz way, double margin,
                       double *entry, double *end)
{
    const double start[] = {from.x, from.y, from.z};
    const double along[] = {way.x, way.y, way.z};
    const int size[] = {volume->size.x, volume->size.y, volume->size.z};
    for (int i = 0; i < 3; i++) {
        if (along[i] != 0) {
            double low = (-margin - start[i]) / along[i];
            double high = (size[i] + margin - start[i]) / along[i];
            *entry = gw_most(*entry, gw_least(low, high));
            *end = gw_least(*end, gw_most(low, high));
        } else if (start[i] < -margin || start[i] > size[i] + margin) {
            return false;
        }
    }
    return *entry <= *end;
}
