#include "agent_body.h"

#include <groundwork/box2d.h>

struct agent_body final : b2ContactListener {
    b2World world{b2Vec2(0, 0)};
    gw_box2d_level *placed = nullptr;
    b2Body *body = nullptr;
    double meter = 0;

    void PreSolve(b2Contact *contact, const b2Manifold *old_manifold) override
    {
        gw_box2d_pre_solve(placed, contact, old_manifold);
    }

    b2Vec2 to_world(gw_vec2 v) const
    {
        return {static_cast<float>(v.x / meter), static_cast<float>(v.y / meter)};
    }

    gw_vec2 to_level(b2Vec2 v) const
    {
        return {v.x * meter, v.y * meter};
    }

    void add(const b2Shape &shape) const
    {
        b2FixtureDef fixture;
        fixture.shape = &shape;
        fixture.density = 1;
        fixture.friction = 0;
        body->CreateFixture(&fixture);
    }
};

// A capsule is two circles and a box between them, which is narrower by Box2D's skin.
agent_body *open_agent_body(const gw_level *level, const gw_agent_options *agent)
{
    auto *self = new agent_body;
    self->meter = level->pixels_per_meter;
    self->world.SetGravity(self->to_world({0, agent->gravity}));
    gw_physics_options options = gw_default_physics_options();
    options.y_down = true;
    self->placed = gw_box2d_add_level(&self->world, level, &options, nullptr);
    self->world.SetContactListener(self);
    for (int i = 1; i < level->body_count; i++) {
        if (level->bodies[i]->type != GW_BODY_STATIC) {
            gw_box2d_remove_body(self->placed, gw_box2d_body(self->placed, i));
        }
    }
    b2BodyDef definition;
    definition.type = b2_dynamicBody;
    definition.fixedRotation = true;
    definition.allowSleep = false;
    self->body = self->world.CreateBody(&definition);

    const double radius = agent->corner_radius;
    const b2Vec2 half = self->to_world({agent->width / 2, agent->height / 2 - radius});
    b2PolygonShape box;
    box.SetAsBox(half.x - b2_polygonRadius, half.y - b2_polygonRadius,
                 self->to_world({0, -agent->height / 2}), 0);
    self->add(box);
    for (int end = 0; radius > 0 && end < 2; end++) {
        b2CircleShape circle;
        circle.m_radius = half.x;
        circle.m_p = self->to_world({0, end == 0 ? -radius : radius - agent->height});
        self->add(circle);
    }
    return self;
}

void close_agent_body(agent_body *body)
{
    gw_box2d_remove_level(body->placed);
    delete body;
}

// Disabling it ends its contacts, which remember the ledges that it is passing through.
void put_feet(agent_body *body, gw_vec2 feet)
{
    body->body->SetEnabled(false);
    body->body->SetTransform(body->to_world(feet), 0);
    body->body->SetLinearVelocity(b2Vec2(0, 0));
    body->body->SetEnabled(true);
}

gw_vec2 feet_of(const agent_body *body)
{
    return body->to_level(body->body->GetPosition());
}

gw_vec2 velocity_of(const agent_body *body)
{
    return body->to_level(body->body->GetLinearVelocity());
}

void step_with(agent_body *body, gw_vec2 velocity, double seconds)
{
    body->body->SetLinearVelocity(body->to_world(velocity));
    body->world.Step(static_cast<float>(seconds), 8, 3);
}
