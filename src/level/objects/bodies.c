// Finishes the bodies: names, centres of mass and circles. Those with nothing in them go.
#include "level/builder.h"

#include "base/number.h"
#include "level/mass.h"
#include "level/objects/ids.h"
#include "level/shapes/forms.h"

// The circle that the body's largest shape was drawn as. Flattened, a small one is any polygon.
static gw_circle drawn_circle(gw_builder *builder, const gw_body_builder *body_builder)
{
    int largest = GW_NONE;
    double largest_radius = -1;
    for (int i = 0; i < body_builder->solids.count; i++) {
        const gw_part *part = &builder->solids.items[body_builder->solids.items[i]];
        double radius = gw_circle_in_bounds(part->bounds).radius;
        if (builder->items[part->object].role == GW_ROLE_GEOMETRY && radius > largest_radius) {
            largest = part->object;
            largest_radius = radius;
        }
    }
    if (builder->items[largest].grid != GW_NONE) {
        return (gw_circle){0}; // a prototype is not drawn where it lies
    }
    const gw_object *object = gw_object_at(builder, largest);
    gw_arena *work = gw_arena_open(builder->scratch);
    gw_circle circle = gw_circle_of_path(work, object->path, object->transform);
    gw_arena_close(work);
    if (circle.radius > 0 && builder->options->solid == GW_SOLID_PAINTED &&
        object->stroke.painted) {
        circle.radius += object->pen.width / 2 * gw_largest_stretch(object->transform);
    }
    return circle;
}

// The body is a circle if its only chain is a loop that follows one.
static gw_circle circle_of(gw_builder *builder, const gw_body_builder *body_builder)
{
    if (body_builder->has_lines || body_builder->chains.count != 1) {
        return (gw_circle){0};
    }
    gw_ring loop = {body_builder->chains.items[0].points, body_builder->chains.items[0].count};
    double shortest_link = GW_SHORTEST_LINK_METERS * builder->options->pixels_per_meter;
    double tolerance = builder->flatness + 2 * builder->grid.step + shortest_link;
    gw_circle circle = drawn_circle(builder, body_builder);
    if (circle.radius == 0 || !gw_follows_circle(loop, circle, tolerance)) {
        // Several shapes may add up to a circle, as two halves do.
        circle = gw_circle_in_bounds(gw_bounds_of_points(loop.points, loop.count));
        if (!gw_follows_circle(loop, circle, 0)) {
            return (gw_circle){0};
        }
    }
    circle.center = gw_unsnap(builder->grid, gw_snap(builder->grid, circle.center));
    circle.radius = gw_snap_coordinate(builder->grid, circle.radius) * builder->grid.step;
    return circle;
}

static void check_moving_body(gw_builder *builder, const gw_body_builder *body_builder)
{
    const gw_body *body = &body_builder->body;
    bool needs_pieces = body->type == GW_BODY_DYNAMIC || body->chain_count == 0;
    if (body->piece_count == 0 && body->circle.radius == 0) {
        gw_warn(builder->report, gw_place_of(builder, body_builder->owner),
                "the body moves but has no convex pieces, so it %s; draw it as a closed shape, "
                "over %s pixels across",
                needs_pieces ? "has no mass and may hit nothing" : "blocks only as chains",
                gw_number_text(builder->scratch,
                               2 * GW_WELD_METERS * builder->options->pixels_per_meter));
    }
}

static void finish_body(gw_builder *builder, gw_body_builder *body_builder)
{
    gw_body *body = &body_builder->body;
    body->chains = body_builder->chains.items;
    body->chain_count = body_builder->chains.count;
    if (body_builder->owner == GW_NONE) {
        body->id = body->name = gw_copy_text(builder->arena, GW_TERRAIN_ID);
        return;
    }
    const gw_item *item = &builder->items[body_builder->owner];
    body->id = gw_make_id(builder, body_builder->owner, "body");
    body->name = gw_copy_text(builder->arena, item->name);
    body->properties =
        gw_properties_of(builder, body_builder->owner, GW_SURFACE_KEYS | GW_JOINT_KEYS);
    if (body->type != GW_BODY_STATIC) {
        body->circle = circle_of(builder, body_builder);
        body->origin = body->circle.radius > 0 ? body->circle.center
                                               : gw_center_of_mass(body, builder->materials.items);
        check_moving_body(builder, body_builder);
    }
}

void gw_finish_bodies(gw_builder *builder)
{
    for (int i = 0; i < builder->body_builders.count; i++) {
        gw_body_builder *body_builder = &builder->body_builders.items[i];
        body_builder->index = builder->bodies.count;
        if (body_builder->owner == GW_NONE || body_builder->body.region_count > 0 ||
            body_builder->chains.count > 0) {
            finish_body(builder, body_builder);
            body_builder->finished = GW_COPY(builder->arena, gw_body, &body_builder->body, 1);
            GW_PUSH(builder->arena, builder->bodies, body_builder->finished);
        } else if (body_builder->solids.count > 0 || body_builder->has_lines) {
            gw_warn(builder->report, gw_place_of(builder, body_builder->owner),
                    "nothing is left of the body, so it is left out; check its size, and what cuts "
                    "or clips it");
        }
    }
}
