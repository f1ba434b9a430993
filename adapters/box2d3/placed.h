// Inside a level that has been placed in a Box2D 3 world.
#pragma once

#include <groundwork/box2d3.h>

// One shape, or else one chain with all its segments.
typedef struct placed_collider {
    b2ShapeId shape;
    b2ChainId chain;
} placed_collider;

// A body, or one of the terrain's chunks, whose colliders are on the terrain's body.
typedef struct placed_part {
    b2BodyId body; // null once it is removed
    placed_collider *colliders;
    int collider_count;
} placed_part;

typedef struct placed_shape {
    gw_shape_source source;
    b2ShapeId id; // Box2D reuses an index, so the generation tells whether this is still ours
} placed_shape;

// An array that only grows, with zeros in what is new.
typedef struct table {
    void *items;
    int capacity;
} table;

struct gw_box2d3_level {
    b2WorldId world;
    gw_physics *physics;
    gw_mechanisms *mechanisms;
    table bodies; // of placed_part, by index
    table taken;  // of placed_part: ground that gw_take_ground took
    int taken_count;
    table chunks;  // of placed_part, by id
    table shapes;  // of placed_shape, by the index of a shape's id
    table scratch; // of b2ShapeId
    b2JointId joints[];
};

static inline b2Vec2 to_box2d(gw_vec2 v)
{
    return (b2Vec2){(float)v.x, (float)v.y};
}

static inline placed_part *part_at(const table *parts, int index)
{
    return (placed_part *)parts->items + index;
}

// These two return false if memory ran out. What was added by then is in the part.
bool gw_box2d3_reserve(table *array, int count, size_t item_size);
bool gw_box2d3_add_shapes(gw_box2d3_level *placed, const gw_physics_body *source,
                          placed_part *part);

void gw_box2d3_remove_shapes(placed_part *part);

// Adds, reshapes or removes the body. Returns false if memory ran out.
bool gw_box2d3_set_body(gw_box2d3_level *placed, const gw_physics_body *source);
void gw_box2d3_clear_body(placed_part *part);

void gw_box2d3_remove_joint(gw_box2d3_level *placed, int index);
b2JointId gw_box2d3_make_joint(const gw_box2d3_level *placed, const gw_physics_joint *joint);
