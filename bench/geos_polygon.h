// Rings as GEOS's polygons, for the jobs in which it is the peer.
#pragma once

#include <groundwork/geometry.h>

#include <geos_c.h>

// The caller destroys it. GEOS must have been started.
static inline GEOSGeometry *geos_polygon(gw_ring ring)
{
    GEOSCoordSequence *points = GEOSCoordSeq_create((unsigned)ring.count + 1, 2);
    for (int i = 0; i <= ring.count; i++) {
        gw_vec2 point = ring.points[i < ring.count ? i : 0];
        GEOSCoordSeq_setXY(points, (unsigned)i, point.x, point.y);
    }
    return GEOSGeom_createPolygon(GEOSGeom_createLinearRing(points), NULL, 0);
}
