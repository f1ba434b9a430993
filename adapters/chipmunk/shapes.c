// Circles, polygons, and a segment for each link of a chain.
#include "placed.h"

#include <stdlib.h>

// One body's shapes, on their way into the space.
typedef struct shaper {
    gw_chipmunk_level *placed;
    const gw_physics_body *source;
    cpBody *body;
    placed_shape **list;
    bool ok;
} shaper;

static void add_shape(shaper *work, const gw_physics_shape *collider, cpShape *shape)
{
    const gw_physics_body *body = work->source;
    placed_shape *record = malloc(sizeof *record);
    if (!record) {
        cpShapeFree(shape);
        work->ok = false;
        return;
    }
    *record = (placed_shape){
        {work->placed, body->index, collider->material, body->one_way}, shape, *work->list};
    *work->list = record;
    cpShapeSetUserData(shape, record);
    cpShapeSetCollisionType(shape, GW_CHIPMUNK_TYPE);
    cpShapeSetFriction(shape, collider->friction);
    cpShapeSetElasticity(shape, collider->restitution);
    cpShapeSetSensor(shape, body->sensor);
    cpGroup group = body->group < 0 ? (cpGroup)(0 - (int64_t)body->group) : CP_NO_GROUP;
    cpShapeSetFilter(shape,
                     cpShapeFilterNew(group, (cpBitmask)body->category, (cpBitmask)body->mask));
    cpSpaceAddShape(work->placed->space, shape);
    if (body->type == GW_BODY_DYNAMIC && collider->density > 0) {
        cpShapeSetDensity(shape, collider->density); // for when the game adds a shape of its own
    }
}

static void add_polygon(shaper *work, const gw_physics_shape *polygon)
{
    cpVect points[GW_MAX_PIECE_POINTS];
    for (int i = 0; i < polygon->count; i++) {
        points[i] = to_chipmunk(polygon->points[i]);
    }
    add_shape(work, polygon, cpPolyShapeNewRaw(work->body, polygon->count, points, 0));
}

// From a point of the chain to the one before it or after it; zero at a free end.
static cpVect to_neighbour(const gw_physics_shape *chain, int index, int step)
{
    int other = index + step;
    gw_vec2 neighbour = other < 0              ? chain->before
                        : other < chain->count ? chain->points[other]
                                               : chain->after;
    bool exists = other < 0 ? chain->has_before : other < chain->count || chain->has_after;
    return exists ? cpvsub(to_chipmunk(neighbour), to_chipmunk(chain->points[index])) : cpvzero;
}

// A point of a solid's outline, moved in by a segment's radius, so that the surface is where it was
// drawn.
static cpVect sunk_point(const gw_physics_shape *chain, int index, double radius)
{
    cpVect along = cpvsub(cpvnormalize(to_neighbour(chain, index, 1)),
                          cpvnormalize(to_neighbour(chain, index, -1)));
    bool is_end =
        (index == 0 && !chain->has_before) || (index == chain->count - 1 && !chain->has_after);
    double depth = is_end ? radius : 2 * radius / fmax(cpvlengthsq(along), 1);
    return cpvadd(to_chipmunk(chain->points[index]),
                  cpvmult(cpvperp(along), chain->two_sided ? 0 : depth));
}

// Chipmunk ignores a contact with an end that faces a neighbour, but only where the segment's core
// is outside the other shape. So every segment has a radius, and a free end has no neighbour.
static void add_chain(shaper *work, const gw_physics_shape *chain)
{
    const gw_physics *physics = work->placed->physics;
    double radius = GW_LINE_RADIUS * physics->meter;
    for (int i = 0; i + 1 < chain->count; i++) {
        // A segment has two sides, so something could land on the inside of a platform's bottom.
        cpVect normal = cpvrperp(to_neighbour(chain, i, 1));
        if (work->source->one_way && !chain->two_sided &&
            cpvdot(normal, to_chipmunk(physics->up)) <= 0) {
            continue;
        }
        cpVect from = sunk_point(chain, i, radius);
        cpVect to = sunk_point(chain, i + 1, radius);
        cpShape *link = cpSegmentShapeNew(work->body, from, to, radius);
        cpSegmentShapeSetNeighbors(link, cpvadd(from, to_neighbour(chain, i, -1)),
                                   cpvadd(to, to_neighbour(chain, i + 1, 1)));
        add_shape(work, chain, link);
    }
}

bool gw_chipmunk_add_shapes(gw_chipmunk_level *placed, const gw_physics_body *source, cpBody *body,
                            placed_shape **list)
{
    shaper work = {placed, source, body, list, true};
    for (int i = 0; work.ok && i < source->shape_count; i++) {
        const gw_physics_shape *shape = source->shapes[i];
        if (shape->type == GW_PHYSICS_CIRCLE) {
            add_shape(&work, shape,
                      cpCircleShapeNew(body, shape->radius, to_chipmunk(shape->points[0])));
        } else if (shape->type == GW_PHYSICS_POLYGON) {
            add_polygon(&work, shape);
        } else {
            add_chain(&work, shape);
        }
    }
    return work.ok;
}

void gw_chipmunk_remove_shapes(cpSpace *space, placed_shape **list)
{
    while (*list) {
        placed_shape *record = *list;
        *list = record->next;
        cpSpaceRemoveShape(space, record->shape);
        cpShapeFree(record->shape);
        free(record);
    }
}

const gw_shape_source *gw_chipmunk_source(const cpShape *shape)
{
    return cpShapeGetCollisionType(shape) == GW_CHIPMUNK_TYPE ? cpShapeGetUserData(shape) : NULL;
}
