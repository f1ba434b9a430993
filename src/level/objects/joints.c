// Makes joints of lines and pins that are tagged so, of straight lines that end in a dynamic body,
// and of bodies that are pinned at their own centres.
#include "level/builder.h"

#include "base/text.h"
#include "level/joint_types.h"
#include "level/mass.h"
#include "level/objects/finder.h"
#include "level/objects/ids.h"
#include "level/objects/settings.h"
#include "level/shapes/forms.h"
#include "math/trig.h"

// Of two bodies that differ by less than this in roundness, neither is plainly the wheel.
#define ROUNDNESS_TOLERANCE 0.05

// A line as a joint sees it. A closed shape is a pin through the bodies under its centre.
typedef struct tie {
    gw_vec2 from, middle, to;
    double length; // along the line
    int a, b;
} tie;

static tie tie_of(const gw_body_finder *finder, const gw_part *part)
{
    gw_polyline line = part->lines.items[0];
    if (line.closed || line.count == 1) {
        gw_bounds bounds = finder->builder->items[part->object].bounds;
        bool is_whole = gw_bounds_contain(gw_bounds_grow(part->bounds, finder->tolerance), bounds);
        bounds = is_whole ? bounds : part->bounds;
        gw_vec2 center = gw_lerp(bounds.min, bounds.max, 0.5);
        int top = gw_body_under(finder, center, GW_NONE);
        return (tie){center, center, center, 0, top, gw_body_under(finder, center, top)};
    }
    tie found = {.from = line.points[0], .to = line.points[line.count - 1]};
    found.middle = line.count == 3 ? line.points[1] : gw_lerp(found.from, found.to, 0.5);
    for (int i = 1; i < line.count; i++) {
        found.length += gw_distance(line.points[i - 1], line.points[i]);
    }
    found.a = gw_body_under(finder, found.from, GW_NONE);
    found.b = gw_body_under(finder, found.to, GW_NONE);
    if (found.a == found.b) {
        // One end may reach through to a body below, as from a wheel to its cart.
        int below_from = gw_body_under(finder, found.from, found.a);
        int below_to = gw_body_under(finder, found.to, found.b);
        if (below_to != GW_TERRAIN_BODY) {
            found.b = below_to;
        } else if (below_from != GW_TERRAIN_BODY) {
            found.a = below_from;
        }
    }
    return found;
}

static void set_strength(gw_builder *builder, int object, gw_joint *joint)
{
    const char *key = gw_strength_key(joint->type);
    const char *other = joint->type == GW_JOINT_SLIDER ? "torque" : "force";
    if (gw_joint_has_length(joint->type) || joint->type == GW_JOINT_WELD) {
        return;
    }
    joint->has_strength = gw_amount_setting(builder, object, key, &joint->strength);
    if (!joint->has_strength && joint->has_motor && gw_text_setting(builder, object, other)) {
        gw_warn(builder->report, gw_place_of(builder, object),
                "'%s' does not limit the motor of a %s; write '%s'", other,
                gw_joint_type_name(joint->type), key);
    }
}

static void set_joint_tags(gw_builder *builder, int object, gw_joint *joint)
{
    const gw_tags *tags = builder->items[object].tags;
    joint->stiffness = gw_tag_number(tags, GW_KEY_STIFFNESS, gw_default_stiffness(joint->type));
    joint->damping = gw_tag_number(tags, GW_KEY_DAMPING, gw_default_damping(joint->type));
    joint->motor = gw_tag_number(tags, GW_KEY_MOTOR, 0);
    joint->min = gw_tag_number(tags, GW_KEY_MIN, 0);
    joint->max = gw_tag_number(tags, GW_KEY_MAX, 0);
    joint->has_motor = tags->of[GW_KEY_MOTOR];
    joint->has_min = tags->of[GW_KEY_MIN];
    joint->has_max = tags->of[GW_KEY_MAX];
    joint->collide = tags->of[GW_KEY_COLLIDE];
    set_strength(builder, object, joint);
    gw_amount_setting(builder, object, "break", &joint->break_force);
}

// The share that the body fills of the circle which it sweeps as it turns: 1 for a disc, and 0 for
// what cannot turn.
static double roundness(const gw_builder *builder, int index)
{
    const gw_body *body = &builder->body_builders.items[index].body;
    if (body->type != GW_BODY_DYNAMIC || body->piece_count == 0) {
        return 0;
    }
    gw_vec2 center = gw_center_of_mass(body, builder->materials.items);
    double twice_area = 0;
    double reach = 0;
    for (int i = 0; i < body->piece_count; i++) {
        twice_area += gw_shoelace(body->pieces[i].points, body->pieces[i].count);
        for (int j = 0; j < body->pieces[i].count; j++) {
            reach = gw_most(reach, gw_distance(center, body->pieces[i].points[j]));
        }
    }
    return twice_area / (2 * GW_PI * reach * reach);
}

// Puts the wheel and its axle last, whichever way the line was drawn and whichever body is on top.
static tie ending_at_wheel(const gw_builder *builder, tie drawn)
{
    bool is_pin = gw_same_vec2(drawn.from, drawn.to);
    double lead = roundness(builder, drawn.a) - roundness(builder, drawn.b);
    if (lead > (is_pin ? -ROUNDNESS_TOLERANCE : ROUNDNESS_TOLERANCE) &&
        gw_is_dynamic(builder, drawn.a)) {
        drawn = (tie){drawn.to, drawn.middle, drawn.from, drawn.length, drawn.b, drawn.a};
    }
    const gw_body *wheel = &builder->body_builders.items[drawn.b].body;
    gw_vec2 center = gw_center_of_mass(wheel, builder->materials.items);
    if (gw_distance(drawn.from, center) < gw_distance(drawn.to, center)) {
        drawn = (tie){drawn.to, drawn.middle, drawn.from, drawn.length, drawn.a, drawn.b};
    }
    return drawn;
}

static void add_joint(gw_builder *builder, int object, gw_joint_type type, tie drawn,
                      gw_joint_form form)
{
    gw_arena *arena = builder->arena;
    const gw_item *item = &builder->items[object];
    gw_vec2 ends[] = {gw_joint_point_count(type) == 1 ? drawn.middle : drawn.from, drawn.to};
    gw_joint joint = {.type = type, .a = drawn.a, .b = drawn.b};
    joint.id = form == GW_FORM_OWN_CENTER
                   ? gw_make_part_id(builder, object, gw_joint_type_name(type))
                   : gw_make_id(builder, object, "joint");
    joint.name = gw_copy_text(arena, item->name);
    joint.point_count = gw_joint_point_count(type);
    joint.points = GW_COPY(arena, gw_vec2, ends, joint.point_count);
    if (type == GW_JOINT_ROPE) {
        joint.length = drawn.length;
    } else if (type == GW_JOINT_ROD || type == GW_JOINT_SPRING) {
        joint.length = gw_distance(drawn.from, drawn.to);
    } else if (type == GW_JOINT_WHEEL) {
        gw_vec2 way = gw_sub(drawn.to, drawn.from);
        joint.axis = gw_length(way) > 0 ? gw_normalize(way) : (gw_vec2){0, 1};
    }
    set_joint_tags(builder, object, &joint);
    joint.properties = gw_properties_of(builder, object, GW_JOINT_KEYS);

    gw_place place = gw_place_at(builder, object, drawn.middle);
    if (joint.has_min && joint.has_max && joint.min > joint.max) {
        gw_warn(builder->report, place, "its min is above its max, so they are swapped; swap them");
        joint.min = joint.max;
        joint.max = gw_tag_number(item->tags, GW_KEY_MIN, 0);
    }
    if (!gw_is_dynamic(builder, drawn.a) && !gw_is_dynamic(builder, drawn.b)) {
        gw_warn(builder->report, place,
                "neither of the joint's bodies is dynamic, so it does nothing; tag one 'dynamic'");
    }
    GW_PUSH(arena, builder->joints, GW_COPY(arena, gw_joint, &joint, 1));
    GW_PUSH(builder->scratch, builder->joint_sources, (gw_joint_source){object, form});
}

// Tags that speak of a surface, or of the line as a body, say that it is no joint.
static bool may_be_joint(const gw_builder *builder, const gw_part *part)
{
    const gw_item *item = &builder->items[part->object];
    uint32_t surface = GW_KEY_BIT(GW_KEY_ONEWAY) | GW_KEY_BIT(GW_KEY_OUTLINE);
    uint32_t body = GW_KEY_BIT(GW_KEY_BODY) | GW_KEY_BIT(GW_KEY_SENSOR);
    return part->straight && item->role != GW_ROLE_CUT && !gw_has_any_key(item->tags, surface) &&
           !(item->own_keys & body);
}

static gw_joint_type type_by_form(const gw_part *part)
{
    int count = part->lines.items[0].count;
    if (count > 3) {
        return GW_JOINT_ROPE;
    }
    return count == 3 ? GW_JOINT_HINGE : GW_JOINT_ROD;
}

// Returns whether the line was meant as a joint.
static bool try_joint(gw_builder *builder, const gw_body_finder *finder, const gw_part *part)
{
    const gw_tag *tag = builder->items[part->object].tags->of[GW_KEY_JOINT];
    if (!tag && !may_be_joint(builder, part)) {
        return false;
    }
    if (tag && tag->choice == GW_NO_JOINT_TYPE) {
        return true;
    }
    tie drawn = tie_of(finder, part);
    if (!tag && !gw_is_dynamic(builder, drawn.a) && !gw_is_dynamic(builder, drawn.b)) {
        return false;
    }
    gw_joint_type type = tag ? (gw_joint_type)tag->choice : type_by_form(part);
    gw_place place = gw_place_at(builder, part->object, drawn.middle);
    bool is_pin = gw_same_vec2(drawn.from, drawn.to);
    if (is_pin && gw_joint_point_count(type) == 2 && type != GW_JOINT_WHEEL) {
        gw_warn(builder->report, place,
                "a %s needs two ends, so this is left out; draw it as an open line",
                gw_joint_type_name(type));
    } else if (drawn.a == drawn.b) {
        int owner = builder->body_builders.items[drawn.a].owner;
        gw_warn(builder->report, place,
                "both ends of the joint are in one body, '%s', so it is left out; move an end, or "
                "tag the line 'ignore'",
                owner == GW_NONE ? GW_TERRAIN_ID : gw_title_of(builder, owner));
    } else {
        drawn = type == GW_JOINT_WHEEL ? ending_at_wheel(builder, drawn) : drawn;
        add_joint(builder, part->object, type, drawn, is_pin ? GW_FORM_PIN : GW_FORM_LINE);
    }
    return true;
}

void gw_make_joints(gw_builder *builder)
{
    if (builder->lines.count == 0) {
        return;
    }
    gw_body_finder finder = gw_make_body_finder(builder);
    for (int i = 0; i < builder->lines.count; i++) {
        gw_part *part = &builder->lines.items[i];
        part->taken = try_joint(builder, &finder, part);
        builder->items[part->object].has_joints |= part->taken;
    }
}

void gw_pin_bodies(gw_builder *builder)
{
    gw_body_finder finder = {0};
    for (int i = GW_TERRAIN_BODY + 1; i < builder->body_builders.count; i++) {
        const gw_body_builder *made = &builder->body_builders.items[i];
        const gw_tag *tag = builder->items[made->owner].tags->of[GW_KEY_PINNED];
        if (!tag || !made->finished) {
            continue;
        }
        gw_vec2 center = made->body.origin;
        tie pin = {center, center, center, 0, i, GW_TERRAIN_BODY};
        if (tag->choice == GW_JOINT_WHEEL) {
            finder = finder.builder ? finder : gw_make_body_finder(builder);
            pin.a = gw_body_under(&finder, center, i);
            pin.b = i;
        }
        add_joint(builder, made->owner, (gw_joint_type)tag->choice, pin, GW_FORM_OWN_CENTER);
    }
}
