// Inside a level that has been placed in a Box2D world.
#pragma once

#include "../pose.h"

#include <groundwork/box2d.h>

#include <map>
#include <vector>

struct gw_box2d_level {
    b2World *world;
    pose at;
    gw_body terrain;              // only its flags and its filter are read
    std::vector<b2Body *> bodies; // the level's, null once removed; and then ground that was taken
    size_t level_body_count;
    std::vector<b2Body *> chunks;                           // by id; null where the square is empty
    std::map<std::pair<int, int>, gw_shape_source> sources; // by body and material
    std::map<uintptr_t, const gw_shape_source *> by_address;
};

inline b2Vec2 to_box2d(gw_vec2 v)
{
    return {static_cast<float>(v.x), static_cast<float>(v.y)};
}

void add_box2d_joint(const gw_box2d_level &placed, const gw_level &level, const gw_joint &joint);
