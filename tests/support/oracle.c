#include "support/oracle.h"

#include "base/array.h"
#include "math/vector.h"

// GEOS rounds to this in its overlays. With no rounding they can fail on nearly coincident edges.
#define PRECISION 0x1p-30

static void stop_oracle(void *unused)
{
    (void)unused;
    finishGEOS();
}

void start_oracle(gw_arena *arena)
{
    initGEOS(NULL, print_error);
    gw_arena_defer(arena, stop_oracle, NULL);
}

static void destroy(void *geometry)
{
    GEOSGeom_destroy(geometry);
}

figure own(gw_arena *arena, GEOSGeometry *geometry)
{
    require(geometry);
    gw_arena_defer(arena, destroy, geometry);
    return geometry;
}

static GEOSCoordSequence *closed_sequence(gw_ring ring)
{
    GEOSCoordSequence *sequence = GEOSCoordSeq_create((unsigned)ring.count + 1, 2);
    for (int i = 0; i <= ring.count; i++) {
        gw_vec2 point = ring.points[i < ring.count ? i : 0];
        GEOSCoordSeq_setXY(sequence, (unsigned)i, point.x, point.y);
    }
    return sequence;
}

figure polygon_of(gw_arena *arena, const gw_ring *rings, int count)
{
    GEOSGeometry **parts = GW_ALLOC(arena, GEOSGeometry *, count);
    for (int r = 0; r < count; r++) {
        require(rings[r].count >= 3);
        parts[r] = GEOSGeom_createLinearRing(closed_sequence(rings[r]));
    }
    return own(arena, GEOSGeom_createPolygon(parts[0], parts + 1, (unsigned)count - 1));
}

figure union_of(gw_arena *arena, const figure *figures, int count)
{
    GEOSGeometry **copies = GW_ALLOC(arena, GEOSGeometry *, count);
    for (int i = 0; i < count; i++) {
        copies[i] = GEOSGeom_clone(figures[i]);
    }
    if (count == 0) {
        return own(arena, GEOSGeom_createEmptyPolygon());
    }
    figure all =
        own(arena, GEOSGeom_createCollection(GEOS_GEOMETRYCOLLECTION, copies, (unsigned)count));
    return own(arena, GEOSUnaryUnionPrec(all, PRECISION));
}

figure solid_of(gw_arena *arena, const gw_region *regions, int count, int material)
{
    GW_ARRAY(figure) polygons = {0};
    for (int r = 0; r < count; r++) {
        if (material == GW_EMPTY || regions[r].material == material) {
            GW_PUSH(arena, polygons, polygon_of(arena, regions[r].rings, regions[r].ring_count));
        }
    }
    return union_of(arena, polygons.items, polygons.count);
}

static bool fills(const gw_shape *shape, gw_vec2 point)
{
    int winding = 0;
    for (int r = 0; r < shape->ring_count; r++) {
        gw_ring ring = shape->rings[r];
        for (int i = 0; i < ring.count; i++) {
            gw_vec2 a = gw_sub(ring.points[i], point);
            gw_vec2 b = gw_sub(ring.points[gw_after(i, ring.count)], point);
            winding += a.y <= 0 && b.y > 0 && gw_cross(a, b) > 0;
            winding -= b.y <= 0 && a.y > 0 && gw_cross(a, b) < 0;
        }
    }
    return (shape->fill_rule == GW_FILL_EVEN_ODD ? winding % 2 : winding) != 0;
}

figure filled_by(gw_arena *arena, const gw_shape *shape)
{
    GW_ARRAY(figure) parts = {0};
    for (int r = 0; r < shape->ring_count; r++) {
        GW_PUSH(arena, parts,
                own(arena, GEOSGeom_createLineString(closed_sequence(shape->rings[r]))));
    }
    figure lines = union_of(arena, parts.items, parts.count);
    figure faces = own(arena, GEOSPolygonize(&lines, 1));
    parts.count = 0;
    for (int f = 0; f < GEOSGetNumGeometries(faces); f++) {
        figure face = GEOSGetGeometryN(faces, f);
        figure inside = own(arena, GEOSPointOnSurface(face));
        gw_vec2 point;
        GEOSGeomGetX(inside, &point.x);
        GEOSGeomGetY(inside, &point.y);
        if (fills(shape, point)) {
            GW_PUSH(arena, parts, face);
        }
    }
    return union_of(arena, parts.items, parts.count);
}

figure grown(gw_arena *arena, figure f, double distance)
{
    return own(arena, GEOSBuffer(f, distance, 8));
}

// An overlay may leave lines and points among its polygons, which the next one would refuse.
static figure polygons_in(gw_arena *arena, figure f)
{
    if (GEOSGeomTypeId(f) == GEOS_POLYGON || GEOSGeomTypeId(f) == GEOS_MULTIPOLYGON) {
        return f;
    }
    GW_ARRAY(figure) parts = {0};
    for (int i = 0; i < GEOSGetNumGeometries(f); i++) {
        if (GEOSGeomTypeId(GEOSGetGeometryN(f, i)) == GEOS_POLYGON) {
            GW_PUSH(arena, parts, GEOSGetGeometryN(f, i));
        }
    }
    return union_of(arena, parts.items, parts.count);
}

figure less(gw_arena *arena, figure f, figure removed)
{
    f = polygons_in(arena, f);
    removed = polygons_in(arena, removed);
    return own(arena, GEOSDifferencePrec(f, removed, PRECISION));
}

double area_of(figure f)
{
    double area = 0;
    require(GEOSArea(f, &area));
    return area;
}

double length_of(figure f)
{
    double length = 0;
    require(GEOSLength(f, &length));
    return length;
}

double disagreement(gw_arena *arena, figure a, figure b)
{
    return area_of(less(arena, a, b)) + area_of(less(arena, b, a));
}

double shoelace(const gw_vec2 *points, int count)
{
    double area = 0;
    for (int i = 2; i < count; i++) {
        area += gw_cross(gw_sub(points[i - 1], points[0]), gw_sub(points[i], points[0])) / 2;
    }
    return area;
}
