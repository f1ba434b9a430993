// Inside a level that has been placed in a Box2D world.
#pragma once

#include <groundwork/box2d.h>

#include <map>
#include <memory>
#include <vector>

struct result_deleter {
    void operator()(void *made) const
    {
        gw_free(made);
    }
};

template <typename type> using result = std::unique_ptr<type, result_deleter>;

// Both are null once it has gone.
struct placed_joint {
    b2Joint *joint;
    b2Joint *spring; // a hinge's, which is a soft weld beside it
};

struct gw_box2d_level {
    b2World *world;
    result<gw_physics> physics;
    result<gw_mechanisms> mechanisms;
    std::vector<b2Body *> bodies; // by index; null once removed
    std::vector<b2Body *> taken;  // ground that gw_take_ground took
    std::vector<b2Body *> chunks; // by id; null where the square is empty
    std::vector<placed_joint> joints;
    std::map<std::pair<int, int>, gw_shape_source> sources; // by body and material
    std::map<uintptr_t, const gw_shape_source *> by_address;
    double last_step; // in seconds; what turns the joints' impulses into forces
};

inline float to_box2d(double number)
{
    return static_cast<float>(number);
}

inline b2Vec2 to_box2d(gw_vec2 v)
{
    return {to_box2d(v.x), to_box2d(v.y)};
}

placed_joint make_box2d_joint(const gw_box2d_level &placed, const gw_physics_joint &joint);
void remove_box2d_joint(gw_box2d_level &placed, int index);
