// Fits the joints to the finished bodies: centres axles, chooses what collides, and checks pins.
#include "level/builder.h"

#include "level/joint_types.h"
#include "level/objects/finder.h"

// A line drawn by hand ends near a wheel's centre. Within this share of the radius, it is meant to
// end there: an axle that is even a pixel off makes a car hop.
#define AXLE_TOLERANCE 0.25

// A pin this near the terrain is meant for it, as on a plank that rests on a fulcrum.
#define PIN_REACH_METERS 0.25

typedef struct fitter {
    gw_builder *builder;
    gw_body_finder terrain, bodies; // made when they are first needed
    int *overlaps_terrain;          // for each body: 0, 1, or GW_NONE until it is known
} fitter;

static const gw_body_finder *terrain_finder(fitter *self)
{
    self->terrain = self->terrain.builder ? self->terrain : gw_make_terrain_finder(self->builder);
    return &self->terrain;
}

static void center_axle(gw_builder *builder, gw_joint *joint)
{
    gw_circle wheel = builder->body_builders.items[joint->b].body.circle;
    if (gw_distance(joint->points[1], wheel.center) < AXLE_TOLERANCE * wheel.radius) {
        bool is_pin = gw_same_vec2(joint->points[0], joint->points[1]);
        const gw_vec2 ends[] = {is_pin ? wheel.center : joint->points[0], wheel.center};
        joint->points = GW_COPY(builder->arena, gw_vec2, ends, 2);
    }
}

// A body that is drawn sunk into the terrain would be thrown out of it.
static bool is_clear_of_terrain(fitter *self, int index)
{
    const gw_builder *builder = self->builder;
    if (self->overlaps_terrain[index] == GW_NONE) {
        double depth = GW_WELD_METERS * builder->options->pixels_per_meter + builder->flatness;
        self->overlaps_terrain[index] = gw_overlaps_bodies(
            terrain_finder(self), &builder->body_builders.items[index].body, depth);
    }
    return !self->overlaps_terrain[index];
}

static bool is_in_empty_air(fitter *self, gw_vec2 point, int body)
{
    double reach = PIN_REACH_METERS * self->builder->options->pixels_per_meter;
    double to_terrain = gw_distance_to_bodies(terrain_finder(self), point, reach, GW_NONE);
    self->bodies = self->bodies.builder ? self->bodies : gw_make_body_finder(self->builder);
    return gw_distance_to_bodies(&self->bodies, point, reach, body) <= to_terrain;
}

static void fit_to_terrain(fitter *self, gw_joint *joint, gw_joint_source source)
{
    gw_builder *builder = self->builder;
    const gw_item *item = &builder->items[source.object];
    int body = gw_max(joint->a, joint->b);
    if (gw_joint_has_length(joint->type) && !gw_find_tag(item->tags, "collide")) {
        joint->collide = is_clear_of_terrain(self, body);
    }
    const gw_tag *type = item->tags->of[GW_KEY_BODY];
    bool seeks_body = source.form == GW_FORM_PIN ||
                      (source.form == GW_FORM_OWN_CENTER && joint->type == GW_JOINT_WHEEL);
    if (seeks_body && !(type && type->choice == GW_BODY_STATIC) && gw_is_dynamic(builder, body) &&
        is_in_empty_air(self, joint->points[0], body)) {
        gw_warn(builder->report, gw_place_at(builder, source.object, joint->points[0]),
                "the pin goes through '%s' alone, and so fixes it in empty air; move it onto a "
                "second body, or tag the pin 'static' if that is meant",
                gw_title_of(builder, builder->body_builders.items[body].owner));
    }
}

void gw_fit_joints(gw_builder *builder)
{
    fitter self = {
        .builder = builder,
        .overlaps_terrain = gw_filled_ints(builder->scratch, builder->body_builders.count, GW_NONE),
    };
    for (int i = 0; i < builder->joints.count; i++) {
        gw_joint *joint = builder->joints.items[i];
        if (joint->type == GW_JOINT_WHEEL) {
            center_axle(builder, joint);
        }
        if (joint->a == GW_TERRAIN_BODY || joint->b == GW_TERRAIN_BODY) {
            fit_to_terrain(&self, joint, builder->joint_sources.items[i]);
        }
        joint->a = builder->body_builders.items[joint->a].index;
        joint->b = builder->body_builders.items[joint->b].index;
    }
}
