#include "engine.h"

#include <groundwork/box2d.h>

#include <vector>

struct engine : b2ContactListener {
    b2World world{{0, 0}};
    std::vector<gw_box2d_level *> levels;
    b2Body *taken = nullptr;

    void PreSolve(b2Contact *contact, const b2Manifold *old_manifold) override
    {
        for (const gw_box2d_level *level : levels) {
            gw_box2d_pre_solve(level, contact, old_manifold);
        }
    }

    b2Body *body(int index) const
    {
        return index == GW_TAKEN_GROUND ? taken : gw_box2d_body(levels.back(), index);
    }
};

const bool engine_uses_floats = true;

void expect_fast_bodies(engine * /*world*/)
{
}

engine *open_engine(gw_vec2 gravity)
{
    auto *made = new engine;
    made->world.SetGravity({static_cast<float>(gravity.x), static_cast<float>(gravity.y)});
    made->world.SetContactListener(made);
    return made;
}

int close_engine(engine *world)
{
    for (gw_box2d_level *level : world->levels) {
        gw_box2d_remove_level(level);
    }
    int left =
        world->world.GetBodyCount() + world->world.GetProxyCount() + world->world.GetJointCount();
    delete world;
    return left;
}

bool add_level(engine *world, const gw_level *level, const gw_physics_options *options,
               gw_error *error)
{
    world->levels.push_back(gw_box2d_add_level(&world->world, level, options, error));
    return world->levels.back() != nullptr;
}

void simulate(engine *world, double seconds)
{
    for (long step = lround(seconds * 60); step > 0; step--) {
        note_events(gw_box2d_step_mechanisms(world->levels.back(), 1.0 / 60));
        world->world.Step(1.0F / 60, 8, 3);
    }
}

void resume(engine *world)
{
    auto earlier = world->levels.end() - 2;
    gw_box2d_resume(world->levels.back(), *earlier);
    gw_box2d_remove_level(*earlier);
    world->levels.erase(earlier);
}

void apply_edit(engine *world, const gw_edit_report *report)
{
    world->taken = gw_box2d_apply_edit(world->levels.back(), report);
}

motion motion_of(engine *world, int body)
{
    const b2Body *found = world->body(body);
    return {{found->GetPosition().x, found->GetPosition().y},
            {found->GetLinearVelocity().x, found->GetLinearVelocity().y},
            found->GetAngle(),
            found->GetAngularVelocity(),
            found->GetMass()};
}

void set_velocity(engine *world, int body, gw_vec2 velocity)
{
    world->body(body)->SetLinearVelocity(
        {static_cast<float>(velocity.x), static_cast<float>(velocity.y)});
}

const gw_shape_source *touched_by(engine *world, int body)
{
    for (b2ContactEdge *edge = world->body(body)->GetContactList(); edge; edge = edge->next) {
        b2Fixture *a = edge->contact->GetFixtureA();
        if (edge->contact->IsTouching()) {
            return gw_box2d_source(world->levels.back(),
                                   a->GetBody() == edge->other ? a : edge->contact->GetFixtureB());
        }
    }
    return nullptr;
}

gw_mechanisms *mechanisms_of(engine *world)
{
    return gw_box2d_mechanisms(world->levels.back());
}

gw_vec2 level_point(engine *world, gw_vec2 point)
{
    return gw_box2d_level_point(world->levels.back(),
                                {static_cast<float>(point.x), static_cast<float>(point.y)});
}

bool has_joint(engine *world, int index)
{
    return gw_box2d_joint(world->levels.back(), index) != nullptr;
}

void remove_body(engine *world, int body)
{
    gw_box2d_remove_body(world->levels.back(), world->body(body));
}

gw_edit_report *blast(engine *world, gw_brush brush, gw_error *error)
{
    return gw_box2d_blast(world->levels.back(), brush, error);
}

void track_bodies(engine *world)
{
    gw_box2d_track_bodies(world->levels.back());
}

bool has_body(engine *world, int index)
{
    return world->body(index) != nullptr;
}

void set_spin(engine *world, int body, double spin)
{
    world->body(body)->SetAngularVelocity(static_cast<float>(spin));
}
