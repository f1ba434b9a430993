// Sweeps a capsule against each triangle near its way, by conservative advancement (Mirtich, 1996).
// The distance between two convex shapes is a convex function of the travel, so a step to where its
// tangent reaches zero can never pass the contact, however long the way is.
#include "volume/query/sweep.h"

#include "base/limits.h"

#include <groundwork/character.h>

#define TOUCHING 1e-6 // metres: a gap that counts as none

enum {
    MOST_ADVANCES = 64 // a face takes one. A graze halves what is left each time
};

static const gw_touch no_touch = {.normal = {0, 1, 0}, .fraction = 1, .material = GW_EMPTY};

// A point of a triangle, and the way from it to a segment.
typedef struct separation {
    gw_xyz point, gap;
} separation;

static void keep_nearer(separation *best, gw_xyz point, gw_xyz on_axis)
{
    gw_xyz gap = gw_sub3(on_axis, point);
    if (gw_dot3(gap, gap) < gw_dot3(best->gap, best->gap)) {
        *best = (separation){point, gap};
    }
}

// Offers the nearest pair that has its point on the axis between the ends, which are tried apart.
static void offer_edge(separation *best, gw_xyz corner, gw_xyz side, gw_xyz base, gw_xyz axis)
{
    gw_xyz offset = gw_sub3(base, corner);
    gw_xyz across = gw_cross3(side, axis);
    double square = gw_dot3(across, across);
    double along = square > 0 ? gw_dot3(gw_cross3(offset, axis), across) / square : 0;
    gw_xyz point = gw_mul_add3(corner, gw_clamp(along, 0, 1), side);
    double up = gw_dot3(gw_sub3(point, base), axis) / gw_dot3(axis, axis);
    keep_nearer(best, point, gw_mul_add3(base, gw_clamp(up, 0, 1), axis));
}

static separation separate(const gw_cell_triangle *face, gw_xyz base, gw_xyz axis)
{
    gw_xyz point = gw_nearest_on_triangle(face, base);
    separation best = {point, gw_sub3(base, point)};
    if (gw_dot3(axis, axis) == 0) {
        return best;
    }
    gw_xyz tip = gw_add3(base, axis);
    keep_nearer(&best, gw_nearest_on_triangle(face, tip), tip);
    for (int k = 0; k < 3; k++) {
        gw_xyz side = gw_sub3(face->corners[gw_after(k, 3)], face->corners[k]);
        offer_edge(&best, face->corners[k], side, base, axis);
    }
    double height = gw_dot3(gw_sub3(base, face->corners[0]), face->normal);
    double rise = gw_dot3(axis, face->normal);
    if (height * (height + rise) < 0) {
        gw_xyz in_plane = gw_mul_add3(base, -height / rise, axis);
        keep_nearer(&best, gw_nearest_on_triangle(face, in_plane), in_plane);
    }
    return best;
}

static gw_touch touch_of(const gw_cell_triangle *face, gw_swept_shape shape)
{
    separation apart = separate(face, shape.base, shape.axis);
    double distance = gw_length3(apart.gap);
    gw_xyz normal = distance > TOUCHING / 4 ? gw_mul3(apart.gap, 1 / distance) : face->normal;
    return (gw_touch){apart.point, normal, shape.radius - distance, 0, face->material};
}

// Whether the shape stays to one side of the triangle's plane all the way.
static bool stays_clear(const gw_cell_triangle *face, gw_swept_shape shape, gw_xyz way)
{
    double height = gw_dot3(gw_sub3(shape.base, face->corners[0]), face->normal);
    double rise = gw_dot3(shape.axis, face->normal);
    double travel = gw_dot3(way, face->normal);
    double middle = height + (rise + travel) / 2;
    return fabs(middle) - (fabs(rise) + fabs(travel)) / 2 > shape.radius + TOUCHING;
}

static void advance(gw_touch *first, const gw_cell_triangle *face, gw_swept_shape shape, gw_xyz way)
{
    gw_xyz start = shape.base;
    double fraction = 0;
    for (int i = 0; fraction < first->fraction; i++) {
        shape.base = gw_mul_add3(start, fraction, way);
        gw_touch touch = touch_of(face, shape);
        double closing = -gw_dot3(way, touch.normal);
        if (closing <= TOUCHING) {
            return;
        }
        if (touch.depth >= -TOUCHING || i == MOST_ADVANCES) {
            *first = touch;
            first->fraction = fraction;
            return;
        }
        // It aims a little short, so that a shape with no radius keeps a direction to the triangle.
        fraction += (-touch.depth - TOUCHING / 2) / closing;
    }
}

// The cells that the shape can reach on the way.
static gw_ijk_box cells_near(const gw_volume *volume, gw_swept_shape shape, gw_xyz way)
{
    gw_xyz middle = gw_mul_add3(shape.base, 0.5, gw_add3(shape.axis, way));
    double reach = shape.radius + TOUCHING;
    gw_xyz half = {(fabs(shape.axis.x) + fabs(way.x)) / 2 + reach,
                   (fabs(shape.axis.y) + fabs(way.y)) / 2 + reach,
                   (fabs(shape.axis.z) + fabs(way.z)) / 2 + reach};
    gw_ijk last = gw_cell_holding(volume, gw_add3(middle, half));
    return (gw_ijk_box){gw_cell_holding(volume, gw_sub3(middle, half)),
                        {last.x + 1, last.y + 1, last.z + 1}};
}

static void sweep_cells(gw_touch *first, const gw_volume *volume, gw_swept_shape shape, gw_xyz way,
                        gw_ijk_box cells, gw_ijk_box done)
{
    for (int z = cells.min.z; z < cells.max.z; z++) {
        for (int y = cells.min.y; y < cells.max.y; y++) {
            bool meets_done =
                z >= done.min.z && z < done.max.z && y >= done.min.y && y < done.max.y;
            for (int x = cells.min.x; x < cells.max.x; x++) {
                if (meets_done && x >= done.min.x && x < done.max.x) {
                    continue;
                }
                gw_cell_triangle triangles[GW_MOST_CELL_TRIANGLES];
                int count = gw_cut_cell(volume, (gw_ijk){x, y, z}, triangles);
                for (int i = 0; i < count; i++) {
                    if (!stays_clear(&triangles[i], shape, gw_mul3(way, first->fraction))) {
                        advance(first, &triangles[i], shape, way);
                    }
                }
            }
        }
    }
}

gw_touch gw_first_touch(const gw_volume *volume, gw_swept_shape shape, gw_xyz way)
{
    double reach = shape.radius + gw_length3(shape.axis) + 1;
    double entry = 0;
    double end = 1;
    if (!gw_clip_to_volume(volume, shape.base, way, reach, &entry, &end)) {
        return no_touch;
    }
    shape.base = gw_mul_add3(shape.base, entry, way);
    way = gw_mul3(way, end - entry);

    // The way is taken in stretches of about the shape's size, so the work stops with the first
    // contact. From very far away, rounding could make the part within the volume seem longer.
    double longest = gw_length3(gw_widen(gw_volume_size(volume))) + 4 * reach;
    int count = 1 + (int)(gw_least(gw_length3(way), longest) / (1 + shape.radius));
    double stride = 1.0 / count;
    gw_touch first = no_touch;
    gw_ijk_box done = {{0, 0, 0}, {0, 0, 0}};
    for (int i = 0; i < count && i * stride < first.fraction; i++) {
        gw_swept_shape moved = shape;
        moved.base = gw_mul_add3(shape.base, i * stride, way);
        gw_ijk_box cells = cells_near(volume, moved, gw_mul3(way, stride));
        sweep_cells(&first, volume, shape, way, cells, done);
        done = cells;
    }
    first.fraction = first.material == GW_EMPTY ? 1 : entry + first.fraction * (end - entry);
    return first;
}

gw_touch gw_deepest_touch(const gw_volume *volume, gw_swept_shape shape)
{
    const gw_xyz still = {0, 0, 0};
    gw_ijk_box cells = cells_near(volume, shape, still);
    gw_touch deepest = no_touch;
    for (int z = cells.min.z; z < cells.max.z; z++) {
        for (int y = cells.min.y; y < cells.max.y; y++) {
            for (int x = cells.min.x; x < cells.max.x; x++) {
                gw_cell_triangle triangles[GW_MOST_CELL_TRIANGLES];
                int count = gw_cut_cell(volume, (gw_ijk){x, y, z}, triangles);
                for (int i = 0; i < count; i++) {
                    if (!stays_clear(&triangles[i], shape, still)) {
                        gw_touch touch = touch_of(&triangles[i], shape);
                        double least = deepest.material == GW_EMPTY ? -TOUCHING : deepest.depth;
                        deepest = touch.depth > least ? touch : deepest;
                    }
                }
            }
        }
    }
    return deepest;
}

bool gw_is_buried(const gw_volume *volume, gw_swept_shape shape, gw_touch deepest)
{
    bool is_crossed = deepest.material != GW_EMPTY && deepest.depth > shape.radius - TOUCHING / 4;
    return is_crossed || gw_is_in_ground(volume, shape.base);
}

static bool take_capsule(gw_swept_shape *shape, gw_capsule capsule)
{
    gw_xyz base = gw_widen(capsule.from);
    *shape = (gw_swept_shape){base, gw_sub3(gw_widen(capsule.to), base), capsule.radius};
    return gw_is_finite3(capsule.from) && gw_is_finite3(capsule.to) && capsule.radius >= 0 &&
           capsule.radius + gw_length3(shape->axis) <= GW_MOST_VOLUME_SIDE;
}

static bool report_touch(gw_touch touch, gw_volume_hit *hit)
{
    if (touch.material != GW_EMPTY && hit) {
        *hit =
            (gw_volume_hit){gw_narrow(touch.point), gw_narrow(touch.normal),
                            (float)gw_most(touch.depth, 0), (float)touch.fraction, touch.material};
    }
    return touch.material != GW_EMPTY;
}

// A buried shape has no one way out, so it is told to go up.
static gw_touch buried_touch(const gw_volume *volume, gw_swept_shape shape, gw_touch deepest)
{
    if (deepest.material == GW_EMPTY) {
        // Every corner of an uncut cell is solid. Otherwise the surface is within a cell's
        // diagonal.
        gw_swept_shape around = {shape.base, {0, 0, 0}, 2};
        deepest.material = gw_volume_material_at(volume, gw_narrow(shape.base));
        deepest = deepest.material == GW_EMPTY ? gw_deepest_touch(volume, around) : deepest;
        deepest.point = shape.base;
    }
    return (gw_touch){deepest.point, {0, 1, 0}, shape.radius, 0, deepest.material};
}

bool gw_overlap_capsule(const gw_volume *volume, gw_capsule capsule, gw_volume_hit *hit)
{
    gw_swept_shape shape;
    if (!take_capsule(&shape, capsule)) {
        return false;
    }
    gw_touch deepest = gw_deepest_touch(volume, shape);
    bool is_buried = gw_is_buried(volume, shape, deepest);
    return report_touch(is_buried ? buried_touch(volume, shape, deepest) : deepest, hit);
}

static bool sweep(const gw_volume *volume, gw_capsule capsule, gw_xyz way, gw_volume_hit *hit)
{
    gw_swept_shape shape;
    if (!take_capsule(&shape, capsule) || !isfinite(gw_length3(way))) {
        return false;
    }
    gw_swept_shape axis = {shape.base, shape.axis, 0};
    gw_touch crossing = gw_deepest_touch(volume, axis);
    return report_touch(gw_is_buried(volume, axis, crossing) ? buried_touch(volume, shape, crossing)
                                                             : gw_first_touch(volume, shape, way),
                        hit);
}

bool gw_sweep_capsule(const gw_volume *volume, gw_capsule capsule, gw_vec3 translation,
                      gw_volume_hit *hit)
{
    return sweep(volume, capsule, gw_widen(translation), hit);
}

bool gw_sweep_sphere(const gw_volume *volume, gw_vec3 from, gw_vec3 to, float radius,
                     gw_volume_hit *hit)
{
    return sweep(volume, (gw_capsule){from, from, radius}, gw_sub3(gw_widen(to), gw_widen(from)),
                 hit);
}
