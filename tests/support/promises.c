#include "support/promises.h"

#include "base/array.h"
#include "base/text.h"
#include "math/vector.h"

// Box2D 3's limits, in metres.
#define WELD 0.02
#define FLATTEST 0.01
#define SHORTEST_LINK 0.005

static const char *fault_at(gw_arena *arena, gw_vec2 point, const char *fault)
{
    return gw_format_text(arena, "%s at (%.9g, %.9g)", fault, point.x, point.y);
}

static int occurrences(gw_regions regions, gw_vec2 point)
{
    int count = 0;
    for (int r = 0; r < regions.count; r++) {
        for (int k = 0; k < regions.items[r].ring_count; k++) {
            gw_ring ring = regions.items[r].rings[k];
            for (int i = 0; i < ring.count; i++) {
                count += gw_same_vec2(ring.points[i], point);
            }
        }
    }
    return count;
}

static const char *ring_fault(gw_arena *arena, gw_regions regions, gw_ring ring, bool is_outer)
{
    if ((shoelace(ring.points, ring.count) > 0) != is_outer) {
        return fault_at(arena, ring.points[0], "a ring is wound the wrong way");
    }
    for (int i = 0; i < ring.count; i++) {
        gw_vec2 corner[3] = {ring.points[gw_before(i, ring.count)], ring.points[i],
                             ring.points[gw_after(i, ring.count)]};
        if (gw_same_vec2(corner[0], corner[1]) ||
            (shoelace(corner, 3) == 0 && occurrences(regions, corner[1]) == 1)) {
            return fault_at(arena, corner[1], "a vertex is needless");
        }
    }
    return NULL;
}

const char *region_fault(gw_arena *arena, gw_regions regions)
{
    double area = 0;
    for (int r = 0; r < regions.count; r++) {
        const gw_region *region = &regions.items[r];
        figure polygon = polygon_of(arena, region->rings, region->ring_count);
        if (GEOSisValid(polygon) != 1) {
            return fault_at(arena, region->rings[0].points[0], "a region is not valid");
        }
        area += area_of(polygon);
        for (int k = 0; k < region->ring_count; k++) {
            const char *fault = ring_fault(arena, regions, region->rings[k], k == 0);
            if (fault) {
                return fault;
            }
        }
    }
    double covered = area_of(solid_of(arena, regions.items, regions.count, GW_EMPTY));
    return area > covered * (1 + 1e-9) + 1e-9 ? "regions overlap" : NULL;
}

const char *triangle_fault(gw_arena *arena, const gw_region *region, gw_triangles triangles)
{
    GW_ARRAY(gw_vec2) points = {0};
    double area = 0;
    for (int r = 0; r < region->ring_count; r++) {
        area += shoelace(region->rings[r].points, region->rings[r].count);
        for (int i = 0; i < region->rings[r].count; i++) {
            GW_PUSH(arena, points, region->rings[r].points[i]);
        }
    }
    double covered = 0;
    for (int t = 0; t < triangles.count; t++) {
        gw_vec2 corners[3];
        for (int k = 0; k < 3; k++) {
            int index = triangles.indices[3 * t + k];
            require(index >= 0 && index < points.count);
            corners[k] = points.items[index];
        }
        if (shoelace(corners, 3) <= 0) {
            return fault_at(arena, corners[0], "a triangle is flat or flipped");
        }
        covered += shoelace(corners, 3);
    }
    return fabs(covered - area) > 1e-9 * area ? "the triangles do not cover the region" : NULL;
}

// As Box2D sees it: in metres, and in floats.
static const char *box2d_objection(gw_piece piece, double meter)
{
    if (piece.count < 3 || piece.count > 8) {
        return "a piece has too few or too many vertices";
    }
    gw_vec2 p[8];
    for (int i = 0; i < piece.count; i++) {
        p[i] = (gw_vec2){(float)(piece.points[i].x / meter), (float)(piece.points[i].y / meter)};
    }
    for (int i = 0; i < piece.count; i++) {
        gw_vec2 before = p[gw_before(i, piece.count)];
        gw_vec2 after = p[gw_after(i, piece.count)];
        if (2 * shoelace((gw_vec2[]){before, p[i], after}, 3) <=
            FLATTEST * gw_distance(before, after)) {
            return "a piece has a flat or hollow corner";
        }
        for (int j = 0; j < piece.count; j++) {
            if (j != i && gw_distance(p[i], p[j]) <= WELD) {
                return "a piece has vertices that would be welded";
            }
            if (gw_cross(gw_sub(after, p[i]), gw_sub(p[j], p[i])) < 0) {
                return "a piece is not convex";
            }
        }
    }
    return NULL;
}

static figure without_specks(gw_arena *arena, figure solid, double size)
{
    GW_ARRAY(figure) parts = {0};
    for (int i = 0; i < GEOSGetNumGeometries(solid) && !GEOSisEmpty(solid); i++) {
        figure part = GEOSGetGeometryN(solid, i);
        gw_bounds b;
        GEOSGeom_getXMin(part, &b.min.x);
        GEOSGeom_getYMin(part, &b.min.y);
        GEOSGeom_getXMax(part, &b.max.x);
        GEOSGeom_getYMax(part, &b.max.y);
        if (gw_distance(b.min, b.max) >= size) {
            GW_PUSH(arena, parts, part);
        }
    }
    return union_of(arena, parts.items, parts.count);
}

const char *piece_fault(gw_arena *arena, gw_regions regions, gw_pieces pieces, double meter)
{
    figure *polygons = GW_ALLOC(arena, figure, pieces.count);
    double total = 0;
    for (int i = 0; i < pieces.count; i++) {
        gw_piece piece = pieces.items[i];
        const char *objection = box2d_objection(piece, meter);
        if (objection) {
            return fault_at(arena, piece.points[0], objection);
        }
        polygons[i] = polygon_of(arena, &(gw_ring){piece.points, piece.count}, 1);
        total += area_of(polygons[i]);
    }
    // GEOS's buffers are polygons, and fall short of the distance by up to a hundredth.
    double weld = 1.015 * WELD * meter;
    double nothing = 1e-6 * weld * weld;
    figure covered = union_of(arena, polygons, pieces.count);
    figure solid = solid_of(arena, regions.items, regions.count, GW_EMPTY);
    figure cracks = less(arena, grown(arena, solid, -weld), covered);
    if (area_of(cracks) > nothing && area_of(grown(arena, cracks, -1e-3 * weld)) > 0) {
        return "the pieces leave a crack";
    }
    if (area_of(less(arena, covered, grown(arena, solid, weld))) > nothing) {
        return "the pieces stick out";
    }
    figure blocking = without_specks(arena, solid, 2 * WELD * meter);
    if (area_of(less(arena, blocking, grown(arena, covered, weld))) > nothing) {
        return "a thin part has no piece";
    }
    if (total - area_of(covered) > 0.02 * area_of(solid) + weld * length_of(solid)) {
        return "the pieces overlap more than a little";
    }
    return NULL;
}

const char *chain_fault(gw_arena *arena, gw_regions regions, gw_chains chains, double meter)
{
    double area = 0;
    double length = 0;
    for (int c = 0; c < chains.count; c++) {
        gw_chain chain = chains.items[c];
        if (chain.count < (chain.loop ? 4 : 2)) {
            return "a chain has too few points";
        }
        bool bounds_solid = chain.loop && !chain.two_sided;
        for (int i = 0; i < chain.count - !chain.loop; i++) {
            double link = gw_distance(chain.points[i], chain.points[gw_after(i, chain.count)]);
            if (link <= SHORTEST_LINK * meter) {
                return fault_at(arena, chain.points[i], "a link is too short");
            }
            length += bounds_solid ? link : 0;
        }
        area += bounds_solid ? shoelace(chain.points, chain.count) : 0;
    }
    figure solid = solid_of(arena, regions.items, regions.count, GW_EMPTY);
    if (fabs(area - area_of(solid)) > SHORTEST_LINK * meter * length_of(solid)) {
        return "the loops do not enclose the solid";
    }
    return length > 1.001 * length_of(solid) ? "a loop runs along a seam" : NULL;
}

const char *level_fault(gw_arena *arena, const gw_level *level)
{
    const char *fault = NULL;
    double meter = level->pixels_per_meter;
    for (int b = 0; b < level->body_count && !fault; b++) {
        const gw_body *body = level->bodies[b];
        gw_regions regions = {body->regions, body->region_count};
        fault = region_fault(arena, regions);
        for (int r = 0; r < regions.count && !fault && regions.items[r].triangles; r++) {
            const gw_region *region = &regions.items[r];
            fault = triangle_fault(arena, region,
                                   (gw_triangles){region->triangles, region->triangle_count});
        }
        gw_pieces pieces = {body->pieces, body->piece_count};
        gw_chains chains = {body->chains, body->chain_count};
        fault = fault ? fault : piece_fault(arena, regions, pieces, meter);
        fault = fault ? fault : chain_fault(arena, regions, chains, meter);
    }
    return fault;
}
