#include "store/mechanism_reader.h"

#include "level/joint_types.h"
#include "math/vector.h"
#include "store/collider_reader.h"

static void read_joint_type(gw_store_reader *reader, void *target)
{
    const char *names[GW_JOINT_TYPE_COUNT];
    for (int i = 0; i < GW_COUNT_OF(names); i++) {
        names[i] = gw_joint_type_name((gw_joint_type)i);
    }
    *(gw_joint_type *)target = (gw_joint_type)gw_read_choice(reader, names, GW_COUNT_OF(names));
}

// An axis that is a unit vector already keeps its bits, so that a level reads back exactly.
static gw_vec2 axis_of_wheel(const gw_joint *wheel)
{
    if (fabs(gw_length(wheel->axis) - 1) < 1e-9) {
        return wheel->axis;
    }
    gw_vec2 way =
        gw_length(wheel->axis) > 0 ? wheel->axis : gw_sub(wheel->points[1], wheel->points[0]);
    return gw_length(way) > 0 ? gw_normalize(way) : (gw_vec2){0, 1};
}

static void complete_joint(gw_arena *arena, gw_joint *joint, gw_ring anchors, gw_place place)
{
    int wanted = gw_joint_point_count(joint->type);
    if (anchors.count != wanted) {
        gw_fail(arena, GW_BAD_INPUT, place, "a %s has %d points; give it %d",
                gw_joint_type_name(joint->type), anchors.count, wanted);
    }
    if (joint->min > joint->max) {
        gw_fail(arena, GW_BAD_INPUT, place, "\"min\" is above \"max\"; swap them");
    }
    double span = gw_distance(anchors.points[0], anchors.points[wanted - 1]);
    joint->points = anchors.points;
    joint->point_count = anchors.count;
    joint->length = gw_joint_has_length(joint->type) ? gw_given_or(joint->length, span) : 0;
    joint->stiffness = gw_given_or(joint->stiffness, gw_default_stiffness(joint->type));
    joint->damping = gw_given_or(joint->damping, gw_default_damping(joint->type));
    joint->axis = joint->type == GW_JOINT_WHEEL ? axis_of_wheel(joint) : (gw_vec2){0, 0};
    joint->has_motor = !isnan(joint->motor);
    joint->has_min = !isnan(joint->min);
    joint->has_max = !isnan(joint->max);
    joint->motor = gw_given_or(joint->motor, 0);
    joint->min = gw_given_or(joint->min, 0);
    joint->max = gw_given_or(joint->max, 0);
}

gw_place gw_read_joint(gw_store_reader *reader, gw_joint *joint)
{
    *joint = (gw_joint){.id = "", .name = ""};
    joint->length = joint->stiffness = joint->damping = GW_NOT_GIVEN;
    joint->motor = joint->min = joint->max = GW_NOT_GIVEN;
    double torque = GW_NOT_GIVEN;
    double force = GW_NOT_GIVEN;
    gw_ring anchors = {0};
    const gw_field fields[] = {
        {"type", read_joint_type, &joint->type},
        {"a", gw_read_int, &joint->a},
        {"b", gw_read_int, &joint->b},
        {"points", gw_read_points, &anchors},
        {"id", gw_read_text, &joint->id},
        {"name", gw_read_name, &joint->name},
        {"length", gw_read_not_negative, &joint->length},
        {"stiffness", gw_read_not_negative, &joint->stiffness},
        {"damping", gw_read_not_negative, &joint->damping},
        {"motor", gw_read_number, &joint->motor},
        {"min", gw_read_number, &joint->min},
        {"max", gw_read_number, &joint->max},
        {"axis", gw_read_point, &joint->axis},
        {"torque", gw_read_not_negative, &torque},
        {"force", gw_read_not_negative, &force},
        {"break", gw_read_not_negative, &joint->break_force},
        {"collide", gw_read_flag, &joint->collide},
        {"properties", gw_read_properties, &joint->properties},
    };
    gw_place place = gw_read_form(reader, GW_FORM("a joint", fields, 4));
    complete_joint(reader->arena, joint, anchors, place);
    double strength = joint->type == GW_JOINT_SLIDER ? force : torque;
    joint->has_strength = !isnan(strength);
    joint->strength = gw_given_or(strength, 0);
    return place;
}

void gw_read_body_path(gw_store_reader *reader, void *target)
{
    gw_body_path path = {0};
    gw_ring line = {0};
    const gw_field fields[] = {
        {"points", gw_read_points, &line},          {"speed", gw_read_positive, &path.speed},
        {"start", gw_read_int, &path.start},        {"closed", gw_read_flag, &path.closed},
        {"wait", gw_read_not_negative, &path.wait},
    };
    gw_place place = gw_read_form(reader, GW_FORM("a path", fields, 2));
    bool is_line = line.count >= 2;
    for (int i = 0; is_line && i < line.count - !path.closed; i++) {
        is_line = !gw_same_vec2(line.points[i], line.points[(i + 1) % line.count]);
    }
    if (!is_line) {
        gw_fail(reader->arena, GW_BAD_INPUT, place,
                "a path has too few points, or one twice in a row; give two or more that differ");
    }
    int last_start = path.closed ? 0 : line.count - 2;
    if (path.start < 0 || path.start > last_start) {
        gw_fail(reader->arena, GW_BAD_INPUT, place,
                "the path cannot start at point %d; give one from 0 to %d", path.start, last_start);
    }
    path.points = line.points;
    path.point_count = line.count;
    *(const gw_body_path **)target = GW_COPY(reader->arena, gw_body_path, &path, 1);
}

void gw_read_targets(gw_store_reader *reader, void *target)
{
    gw_body *body = target;
    body->targets = gw_read_list(reader, gw_read_text, sizeof(char *), &body->target_count);
}
