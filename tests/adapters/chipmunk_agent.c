#include "agent_body.h"

#include <groundwork/chipmunk.h>

#include <stdlib.h>

struct agent_body {
    cpSpace *space;
    gw_chipmunk_level *placed;
    cpBody *body;
    cpShape *shape;
};

agent_body *open_agent_body(const gw_level *level, const gw_agent_options *agent)
{
    agent_body *self = calloc(1, sizeof *self);
    gw_physics_options options = gw_default_physics_options();
    options.units_per_meter = level->pixels_per_meter;
    options.y_down = true;
    self->space = gw_chipmunk_new_space();
    cpSpaceSetGravity(self->space, cpv(0, agent->gravity));
    self->placed = gw_chipmunk_add_level(self->space, level, &options, NULL);
    for (int i = 1; i < level->body_count; i++) {
        if (level->bodies[i]->type != GW_BODY_STATIC) {
            gw_chipmunk_remove_body(self->placed, gw_chipmunk_body(self->placed, i));
        }
    }
    double radius = agent->corner_radius, half = agent->width / 2 - radius;
    self->body = cpSpaceAddBody(self->space, cpBodyNew(1, INFINITY));
    self->shape =
        half > 0 ? cpBoxShapeNew2(self->body, cpBBNew(-half, radius - agent->height, half, -radius),
                                  radius)
                 : cpSegmentShapeNew(self->body, cpv(0, radius - agent->height), cpv(0, -radius),
                                     radius);
    cpSpaceAddShape(self->space, self->shape);
    return self;
}

void close_agent_body(agent_body *body)
{
    cpSpaceRemoveShape(body->space, body->shape);
    cpSpaceRemoveBody(body->space, body->body);
    cpShapeFree(body->shape);
    cpBodyFree(body->body);
    gw_chipmunk_remove_level(body->placed);
    cpSpaceFree(body->space);
    free(body);
}

// Taking the shape out ends its contacts, which remember the ledges that it is passing through.
void put_feet(agent_body *body, gw_vec2 feet)
{
    cpSpaceRemoveShape(body->space, body->shape);
    cpBodyUpdatePosition(body->body, 0); // forgets the push out of what it overlapped
    cpBodySetPosition(body->body, cpv(feet.x, feet.y));
    cpBodySetVelocity(body->body, cpvzero);
    cpSpaceAddShape(body->space, body->shape);
}

gw_vec2 feet_of(const agent_body *body)
{
    cpVect at = cpBodyGetPosition(body->body);
    return (gw_vec2){at.x, at.y};
}

gw_vec2 velocity_of(const agent_body *body)
{
    cpVect velocity = cpBodyGetVelocity(body->body);
    return (gw_vec2){velocity.x, velocity.y};
}

void step_with(agent_body *body, gw_vec2 velocity, double seconds)
{
    cpBodySetVelocity(body->body, cpv(velocity.x, velocity.y));
    cpSpaceStep(body->space, seconds);
}
