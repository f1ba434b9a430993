// Circles, polygons and chains, and the way back from a shape to where it came from.
#include "placed.h"

#include <stdlib.h>

#define CAP_LENGTH 0.007 // metres

// One body's or chunk's shapes, on their way into the world.
typedef struct shaper {
    gw_box2d3_level *placed;
    const gw_physics_body *source;
    placed_part *part;
    b2ShapeDef definition;
    int material;
    bool ok;
} shaper;

bool gw_box2d3_reserve(table *array, int count, size_t item_size)
{
    if (count > array->capacity) {
        char *items = realloc(array->items, 2 * (size_t)count * item_size);
        if (!items) {
            return false;
        }
        size_t used = (size_t)array->capacity * item_size;
        memset(items + used, 0, 2 * (size_t)count * item_size - used);
        *array = (table){items, 2 * count};
    }
    return true;
}

static void record_source(shaper *work, b2ShapeId id)
{
    gw_box2d3_level *placed = work->placed;
    work->ok = work->ok && gw_box2d3_reserve(&placed->shapes, id.index1 + 1, sizeof(placed_shape));
    if (work->ok) {
        gw_shape_source source = {placed, work->source->index, work->material,
                                  work->source->one_way};
        ((placed_shape *)placed->shapes.items)[id.index1] = (placed_shape){source, id};
    }
}

static void add_shape(shaper *work, b2ShapeId id)
{
    work->part->colliders[work->part->collider_count++] = (placed_collider){.shape = id};
    record_source(work, id);
}

static void add_polygon(shaper *work, const gw_physics_shape *shape)
{
    b2Vec2 points[GW_MAX_PIECE_POINTS];
    for (int i = 0; i < shape->count; i++) {
        points[i] = to_box2d(shape->points[i]);
    }
    b2Hull hull = b2ComputeHull(points, shape->count);
    if (hull.count > 0) { // a piece always has one, but a level's JSON may be written by hand
        b2Polygon polygon = b2MakePolygon(&hull, 0);
        add_shape(work, b2CreatePolygonShape(work->part->body, &work->definition, &polygon));
    }
}

// Lists the chain's points between its ghosts, in room for four more than it has, and returns how
// many. Box2D 3 finds no contact between a box's face and a lone link that points straight at it,
// so a free end of a line gets one more link, very short and at a right angle, as a thin plank has.
static int list_points(b2Vec2 *points, const gw_physics_shape *shape, bool reversed, float cap)
{
    bool has_before = reversed ? shape->has_after : shape->has_before;
    bool has_after = reversed ? shape->has_before : shape->has_after;
    int count = 0;
    points[count++] = to_box2d(reversed ? shape->after : shape->before);
    if (shape->two_sided && !has_before) {
        b2Vec2 tip = to_box2d(shape->points[reversed ? shape->count - 1 : 0]);
        b2Vec2 inwards = b2Normalize(b2Sub(points[0], tip));
        points[count++] = b2MulAdd(tip, cap, b2LeftPerp(inwards));
        points[0] = b2MulAdd(points[1], cap, inwards);
    }
    for (int i = 0; i < shape->count; i++) {
        points[count++] = to_box2d(shape->points[reversed ? shape->count - 1 - i : i]);
    }
    points[count] = to_box2d(reversed ? shape->before : shape->after);
    if (shape->two_sided && !has_after) {
        b2Vec2 inwards = b2Normalize(b2Sub(points[count], points[count - 1]));
        points[count] = b2MulAdd(points[count - 1], cap, b2RightPerp(inwards));
        points[count + 1] = b2MulAdd(points[count], cap, inwards);
        count++;
    }
    return count + 1;
}

static void add_chain(shaper *work, const gw_physics_shape *shape, bool reversed)
{
    const gw_physics *physics = work->placed->physics;
    int count = shape->count + 4;
    b2Vec2 *points = malloc((size_t)count * sizeof *points);
    work->ok =
        work->ok && points && gw_box2d3_reserve(&work->placed->scratch, count, sizeof(b2ShapeId));
    if (work->ok) {
        float cap = (float)(CAP_LENGTH * physics->scale * physics->meter);
        b2ChainDef definition = b2DefaultChainDef();
        definition.points = points;
        definition.count = list_points(points, shape, reversed, cap);
        definition.materials = &work->definition.material;
        definition.materialCount = 1;
        definition.filter = work->definition.filter;
        definition.enableSensorEvents = work->definition.enableSensorEvents;
        b2ChainId chain = b2CreateChain(work->part->body, &definition);
        work->part->colliders[work->part->collider_count++] = (placed_collider){.chain = chain};

        // A chain's definition cannot ask for pre-solve events.
        b2ShapeId *segments = work->placed->scratch.items;
        for (int i = b2Chain_GetSegments(chain, segments, count) - 1; i >= 0; i--) {
            b2Shape_EnablePreSolveEvents(segments[i], work->source->one_way);
            record_source(work, segments[i]);
        }
    }
    free(points);
}

// A chain cannot be a sensor, but segments can.
static void add_segments(shaper *work, const gw_physics_shape *shape)
{
    for (int i = 0; i + 1 < shape->count; i++) {
        b2Segment segment = {to_box2d(shape->points[i]), to_box2d(shape->points[i + 1])};
        add_shape(work, b2CreateSegmentShape(work->part->body, &work->definition, &segment));
    }
}

static void add_collider(shaper *work, const gw_physics_shape *shape)
{
    work->material = shape->material;
    work->definition.material.friction = (float)shape->friction;
    work->definition.material.restitution = (float)shape->restitution;
    work->definition.density = (float)shape->density;
    if (shape->type == GW_PHYSICS_CIRCLE) {
        b2Circle circle = {to_box2d(shape->points[0]), (float)shape->radius};
        add_shape(work, b2CreateCircleShape(work->part->body, &work->definition, &circle));
    } else if (shape->type == GW_PHYSICS_POLYGON) {
        add_polygon(work, shape);
    } else if (work->source->sensor) {
        add_segments(work, shape);
    } else {
        add_chain(work, shape, false);
        if (shape->two_sided) {
            add_chain(work, shape, true);
        }
    }
}

bool gw_box2d3_add_shapes(gw_box2d3_level *placed, const gw_physics_body *source, placed_part *part)
{
    size_t most = 1;
    for (int i = 0; i < source->shape_count; i++) {
        most += source->sensor ? (size_t)source->shapes[i]->count : 2;
    }
    part->colliders = malloc(most * sizeof *part->colliders);
    shaper work = {placed, source, part, b2DefaultShapeDef(), 0, part->colliders != NULL};
    work.definition.filter = (b2Filter){source->category, source->mask, source->group};
    work.definition.isSensor = source->sensor;
    // A sensor and its visitor both need this. The ground is no visitor.
    work.definition.enableSensorEvents = source->sensor || source->type != GW_BODY_STATIC;
    work.definition.enablePreSolveEvents = source->one_way;
    work.definition.updateBodyMass = false;
    for (int i = 0; work.ok && i < source->shape_count; i++) {
        add_collider(&work, source->shapes[i]);
    }
    return work.ok;
}

void gw_box2d3_remove_shapes(placed_part *part)
{
    for (int i = 0; i < part->collider_count; i++) {
        if (B2_IS_NULL(part->colliders[i].chain)) {
            b2DestroyShape(part->colliders[i].shape, false);
        } else {
            b2DestroyChain(part->colliders[i].chain);
        }
    }
    free(part->colliders);
    part->colliders = NULL;
    part->collider_count = 0;
}

const gw_shape_source *gw_box2d3_source(const gw_box2d3_level *placed, b2ShapeId shape)
{
    if (shape.index1 <= 0 || shape.index1 >= placed->shapes.capacity) {
        return NULL;
    }
    const placed_shape *record = (const placed_shape *)placed->shapes.items + shape.index1;
    return B2_ID_EQUALS(record->id, shape) ? &record->source : NULL;
}
