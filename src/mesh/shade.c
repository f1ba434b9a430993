// Light for a side view. A level's face is a cut through its rock, which true light would leave all
// one tone. So here light soaks a little way into rock, fading with the length that it has crossed.
// That one rule gives bright rims, cool depths and soft shadows. Lengths are in metres.
#include "mesh/shade.h"

#include "base/color.h"
#include "math/srgb.h"
#include "math/trig.h"
#include "mesh/settings.h"

#define NEAR_REACH 3.0
#define SKY_REACH 24.0
#define SUN_REACH 96.0
#define CONTACT_REACH 0.6
#define WALL_SOAK 0.5   // the rock that stops all light on its way to a floor or a wall
#define FACE_SOAK 3.0   // and to the face
#define SUN_ON_FACE 0.2 // well under what a floor takes, so that the two can be told apart
#define LAMP_ON_FACE 0.7

static const gw_xyz sun_color = {1.05, 0.90, 0.60};
static const gw_xyz sky_color = {0.08, 0.11, 0.14};
static const gw_xyz air_color = {0.42, 0.38, 0.31};
static const gw_xyz depth_color = {0.39, 0.38, 0.44}; // reaches everything

typedef struct gw_lamp {
    gw_xyz position, color;
    double radius;
} lamp;

static lamp lamp_of(const gw_level *level, const gw_entity *entity, gw_report *report)
{
    gw_color color = {255, 230, 190, 255};
    const gw_property *given = gw_find_property(entity->properties, "color");
    if (given &&
        !(given->type == GW_VALUE_TEXT && (!*given->text || gw_parse_color(given->text, &color)))) {
        gw_warn(report, gw_entity_place(level, entity),
                "its color is ignored; give one such as #ffcc88");
    }
    double meter = level->pixels_per_meter;
    double half_size = gw_most(entity->width, entity->height) / 2;
    double radius =
        gw_entity_number(level, entity, "radius", 0, gw_most(half_size, 6 * meter), report);
    double intensity = gw_entity_number(level, entity, "intensity", 0, 1, report);
    double z = gw_entity_number(level, entity, "z", -1e6, 0, report);
    return (lamp){gw_mul3((gw_xyz){entity->position.x, -entity->position.y, z}, 1 / meter),
                  gw_mul3(gw_linear_of_color(color), 2.5 * intensity), radius / meter};
}

gw_lighting gw_set_up_lighting(gw_arena *arena, const gw_mesh_builder *builder,
                               const gw_level *level, gw_xyz sun, gw_report *report)
{
    gw_lighting lighting = {.sun = gw_unit3(sun, (gw_xyz){0, 1, 0})};
    lighting.rock = gw_make_rock(arena, gw_outline_rock(arena, level));
    lighting.occluders = gw_gather_occluders(arena, builder);
    GW_ARRAY(gw_bounds) boxes = {0};
    for (int i = 0; i < level->entity_count; i++) {
        if (gw_same_text_any_case(level->entities[i]->kind, "light")) {
            lamp light = lamp_of(level, level->entities[i], report);
            gw_vec2 center = gw_xy(light.position);
            GW_PUSH(arena, lighting.lamps, light);
            GW_PUSH(arena, boxes, gw_bounds_grow((gw_bounds){center, center}, light.radius));
        }
    }
    lighting.lamp_tree = gw_make_bvh(arena, boxes.items, boxes.count);
    lighting.near_rays = gw_make_fan(NEAR_REACH);
    for (int i = 0; i < GW_SKY_RAYS; i++) {
        lighting.sky_rays[i] = gw_direction_degrees(30 + (i + 0.5) * 120 / GW_SKY_RAYS);
    }
    return lighting;
}

typedef struct probe {
    const gw_lighting *lighting;
    gw_xyz at, normal;
    gw_ray_origin origin;
    double frontal; // 1 on the face, 0 on floors and walls
} probe;

// The share of light that comes through the rock on the way.
static double through_rock(const probe *here, gw_vec2 way)
{
    double soak = WALL_SOAK + (FACE_SOAK - WALL_SOAK) * here->frontal;
    double soaks = gw_length(way) / soak;
    double enough = soaks > 1 ? 1 / soaks : 1;
    double left = 1 - soaks * gw_rock_along(&here->lighting->rock, here->origin, way, enough);
    return left * left;
}

// The share of a source's light that arrives. The face takes `on_face` of it from any direction.
static double direct_light(const probe *here, gw_xyz way, double on_face)
{
    double slant = gw_dot3(here->normal, gw_unit3(way, here->normal)) * 0.85 + 0.15;
    double facing = gw_most(slant * (1 - here->frontal / 2), on_face * here->frontal);
    double share = facing > 0 ? facing * through_rock(here, gw_xy(way)) : 0;
    bool is_shaded = share > 0 && gw_scenery_blocks(&here->lighting->occluders, here->at, way);
    return is_shaded ? share * 0.25 : share;
}

// From 0 deep in rock to 1 in the open.
static double nearby_air(const probe *here)
{
    float shares[GW_FAN_RAYS];
    gw_rock_around(&here->lighting->rock, here->origin, &here->lighting->near_rays, shares);
    double air = 0;
    for (int i = 0; i < GW_FAN_RAYS; i++) {
        air += (1 - shares[i]) * (1 - shares[i]);
    }
    return air / GW_FAN_RAYS;
}

// The share of short rays that scenery does not stop. It gives models their contact shadows.
static double uncovered_share(const probe *here)
{
    const gw_lighting *lighting = here->lighting;
    if (!gw_scenery_is_near(&lighting->occluders, gw_xy(here->at), 2 * CONTACT_REACH)) {
        return 1;
    }
    int uncovered = 0;
    for (int i = 0; i < GW_FAN_RAYS; i++) {
        double spread = i < GW_FAN_LINES ? 0.8 : -0.8;
        gw_xyz aside = {spread * lighting->near_rays.x[i % GW_FAN_LINES],
                        spread * lighting->near_rays.y[i % GW_FAN_LINES], i % 3 * 0.6 - 0.6};
        gw_xyz way = gw_mul3(gw_add3(here->normal, aside), CONTACT_REACH);
        uncovered += !gw_scenery_blocks(&lighting->occluders, here->at, way);
    }
    return (double)uncovered / GW_FAN_RAYS;
}

static gw_xyz ambient_light(const probe *here)
{
    const gw_lighting *lighting = here->lighting;
    double sky = 0;
    for (int i = 0; i < GW_SKY_RAYS; i++) {
        gw_vec2 way = gw_mul(lighting->sky_rays[i], SKY_REACH);
        sky += through_rock(here, way) / GW_SKY_RAYS;
    }
    gw_xyz light = gw_mul3(air_color, nearby_air(here) * (1 + 0.6 * here->normal.y));
    light = gw_mul_add3(light, sky * (0.7 + 0.3 * here->normal.y), sky_color);
    return gw_mul3(gw_add3(depth_color, light), 0.35 + 0.65 * uncovered_share(here));
}

// Unchanged up to a knee, and then ever closer to 1, so that bright pools keep their shape.
static double compress(double light)
{
    const double knee = 0.8;
    return light <= knee ? light : 1 - (1 - knee) * (1 - knee) / (light + 1 - 2 * knee);
}

gw_xyz gw_shade(const gw_lighting *lighting, gw_xyz position, gw_xyz normal)
{
    // Off the surface, and off the round coordinates on which outlines lie.
    gw_xyz at = gw_add3(gw_mul_add3(position, 0.01, normal), (gw_xyz){1.37e-4, 0.71e-4, 0});
    probe here = {lighting, at, normal, gw_locate_in_rock(&lighting->rock, gw_xy(at)),
                  fabs(normal.z)};
    gw_xyz light = ambient_light(&here);
    light = gw_mul_add3(light, direct_light(&here, gw_mul3(lighting->sun, SUN_REACH), SUN_ON_FACE),
                        sun_color);

    gw_bvh_search search = {.tree = &lighting->lamp_tree, .within = {gw_xy(at), gw_xy(at)}};
    for (int i; (i = gw_next_box(&search)) != GW_NONE;) {
        const lamp *source = &lighting->lamps.items[i];
        gw_xyz way = gw_sub3(source->position, at);
        double distance = gw_length(gw_xy(way));
        if (distance < source->radius) {
            double left = 1 - distance * distance / (source->radius * source->radius);
            light = gw_mul_add3(light, left * left * direct_light(&here, way, LAMP_ON_FACE),
                                source->color);
        }
    }
    return (gw_xyz){compress(light.x), compress(light.y), compress(light.z)};
}
