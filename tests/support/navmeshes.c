#include "support/navmeshes.h"

#include "base/array.h"
#include "math/vector.h"

gw_navigation *navmesh_of_level(gw_arena *arena, const gw_level *level, double radius,
                                const gw_navigation_options *options)
{
    gw_error error;
    return kept_result(arena, gw_make_navigation(level, radius, options, &error), &error);
}

gw_navigation *navmesh_of_terrain(gw_arena *arena, const gw_terrain *terrain, double radius,
                                  const gw_navigation_options *options)
{
    gw_error error;
    return kept_result(arena, gw_make_terrain_navigation(terrain, radius, options, &error), &error);
}

const gw_navigation_mesh *polygons_of(gw_arena *arena, const gw_navigation *navigation)
{
    gw_error error;
    return kept_result(arena, gw_copy_navigation_mesh(navigation, NULL, &error), &error);
}

void check_same_polygons(const gw_navigation_mesh *a, const gw_navigation_mesh *b)
{
    require(a->radius == b->radius && a->polygon_count == b->polygon_count);
    for (int p = 0; p < a->polygon_count; p++) {
        require(a->polygons[p].count == b->polygons[p].count);
        for (int i = 0; i < a->polygons[p].count; i++) {
            require(gw_same_vec2(a->polygons[p].points[i], b->polygons[p].points[i]));
            require(a->polygons[p].neighbors[i] == b->polygons[p].neighbors[i]);
        }
    }
}

static bool has_edge(const gw_navigation_polygon *polygon, gw_vec2 from, gw_vec2 to, int neighbor)
{
    for (int i = 0; i < polygon->count; i++) {
        if (gw_same_vec2(polygon->points[i], from) && polygon->neighbors[i] == neighbor &&
            gw_same_vec2(polygon->points[gw_after(i, polygon->count)], to)) {
            return true;
        }
    }
    return false;
}

figure checked_free_space(gw_arena *arena, const gw_navigation_mesh *mesh)
{
    figure *parts = GW_ALLOC(arena, figure, mesh->polygon_count);
    double area = 0;
    double walls = 0;
    for (int p = 0; p < mesh->polygon_count; p++) {
        const gw_navigation_polygon *polygon = &mesh->polygons[p];
        for (int i = 0; i < polygon->count; i++) {
            gw_vec2 at = polygon->points[i];
            gw_vec2 to = polygon->points[gw_after(i, polygon->count)];
            gw_vec2 from = polygon->points[gw_before(i, polygon->count)];
            require(!gw_same_vec2(at, to) && gw_cross(gw_sub(at, from), gw_sub(to, at)) >= 0);
            int beyond = polygon->neighbors[i];
            require(beyond == -1 || has_edge(&mesh->polygons[beyond], to, at, p));
            walls += beyond == -1 ? gw_distance(at, to) : 0;
        }
        require(shoelace(polygon->points, polygon->count) > 0);
        area += shoelace(polygon->points, polygon->count);
        parts[p] = polygon_of(arena, &(gw_ring){polygon->points, polygon->count}, 1);
    }
    figure space = union_of(arena, parts, mesh->polygon_count);
    assert_near(area_of(space), area, 0.01);
    assert_near(length_of(space), walls, 0.01);
    return space;
}

static figure line_of(gw_arena *arena, const gw_chain *chain)
{
    unsigned count = (unsigned)(chain->count + chain->loop);
    GEOSCoordSequence *points = GEOSCoordSeq_create(count, 2);
    for (unsigned i = 0; i < count; i++) {
        gw_vec2 point = chain->points[(int)i % chain->count];
        GEOSCoordSeq_setXY(points, i, point.x, point.y);
    }
    return own(arena, GEOSGeom_createLineString(points));
}

static figure true_free_space(gw_arena *arena, const gw_level *level, double radius)
{
    GW_ARRAY(figure) parts = {0};
    for (int b = 0; b < level->body_count; b++) {
        const gw_body *body = level->bodies[b];
        if (body->type != GW_BODY_STATIC || body->sensor) {
            continue;
        }
        for (int r = 0; r < body->region_count; r++) {
            figure solid = polygon_of(arena, body->regions[r].rings, body->regions[r].ring_count);
            GW_PUSH(arena, parts, own(arena, GEOSBuffer(solid, radius, 24)));
        }
        for (int c = 0; c < body->chain_count; c++) {
            const gw_chain *chain = &body->chains[c];
            if (chain->two_sided || body->one_way) {
                GW_PUSH(arena, parts, own(arena, GEOSBuffer(line_of(arena, chain), radius, 24)));
            }
        }
    }
    gw_bounds box = level->bounds;
    figure canvas =
        own(arena, GEOSGeom_createRectangle(box.min.x, box.min.y, box.max.x, box.max.y));
    return less(arena, grown(arena, canvas, -radius), union_of(arena, parts.items, parts.count));
}

void check_against_level(gw_arena *arena, const gw_navigation_mesh *mesh, const gw_level *level,
                         double nearer, double further)
{
    figure ours = checked_free_space(arena, mesh);
    figure most = true_free_space(arena, level, mesh->radius - nearer);
    figure least = true_free_space(arena, level, mesh->radius + further);
    assert_near(area_of(less(arena, ours, most)), 0, 0.05);
    assert_near(area_of(less(arena, least, ours)), 0, 0.05);
}
