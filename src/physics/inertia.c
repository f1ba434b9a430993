// Mass, centre of mass and moment of inertia, of the very shapes that an engine is given.
#include "physics/description.h"

#include "math/trig.h"

// The zeroth, first and second moments of mass, about the body's origin.
typedef struct moments {
    double mass;
    gw_vec2 first;
    double second;
} moments;

static void add_circle(moments *sum, const gw_physics_shape *circle)
{
    gw_vec2 center = circle->points[0];
    double square = circle->radius * circle->radius;
    double mass = circle->density * GW_PI * square;
    sum->mass += mass;
    sum->first = gw_mul_add(sum->first, mass, center);
    sum->second += mass * (square / 2 + gw_dot(center, center));
}

// As the signed triangles from the origin to each edge.
static void add_polygon(moments *sum, const gw_physics_shape *polygon)
{
    for (int i = 0; i < polygon->count; i++) {
        gw_vec2 a = polygon->points[i];
        gw_vec2 b = polygon->points[gw_after(i, polygon->count)];
        double mass = polygon->density * gw_cross(a, b) / 2;
        sum->mass += mass;
        sum->first = gw_mul_add(sum->first, mass / 3, gw_add(a, b));
        sum->second += mass * (gw_dot(a, a) + gw_dot(a, b) + gw_dot(b, b)) / 6;
    }
}

void gw_weigh_body(gw_physics_body *body, double meter)
{
    moments sum = {0};
    for (int i = 0; i < body->shape_count; i++) {
        if (body->shapes[i]->type == GW_PHYSICS_CIRCLE) {
            add_circle(&sum, body->shapes[i]);
        } else {
            add_polygon(&sum, body->shapes[i]);
        }
    }
    gw_vec2 center = sum.mass > 0 ? gw_mul(sum.first, 1 / sum.mass) : (gw_vec2){0, 0};
    double inertia = sum.second - sum.mass * gw_dot(center, center);
    bool has_mass = sum.mass > 0 && inertia > 0;
    body->mass = has_mass ? sum.mass : 1;
    body->inertia = has_mass ? inertia : meter * meter;
    body->center = has_mass ? center : (gw_vec2){0, 0};
}
