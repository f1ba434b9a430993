// Makes joints of lines that are tagged so, and of straight lines that end in a dynamic body.
#include "level/builder.h"

#include "base/text.h"
#include "geometry/bvh.h"
#include "level/objects/ids.h"

#define SPRING_HERTZ 4.0
#define SPRING_DAMPING 0.5

enum {
    TERRAIN = 0
};

typedef struct held_piece {
    const gw_piece *piece;
    int body;
} held_piece;

// The pieces of all the bodies that a joint can hold on to, besides the terrain.
typedef struct body_finder {
    const gw_builder *builder;
    GW_ARRAY(held_piece) pieces;
    gw_bvh tree;
    double slack; // an end that was snapped to a curve may lie this far outside its pieces
} body_finder;

static body_finder make_finder(gw_builder *builder)
{
    gw_arena *scratch = builder->scratch;
    body_finder finder = {.builder = builder, .slack = builder->flatness + 2 * builder->grid.step};
    GW_ARRAY(gw_bounds) boxes = {0};
    for (int i = TERRAIN + 1; i < builder->body_builders.count; i++) {
        const gw_body *body = &builder->body_builders.items[i].body;
        for (int j = 0; j < body->piece_count && !(body->sensor && body->type == GW_BODY_STATIC);
             j++) {
            const gw_piece *piece = &body->pieces[j];
            GW_PUSH(scratch, finder.pieces, (held_piece){piece, i});
            GW_PUSH(scratch, boxes, gw_bounds_of_points(piece->points, piece->count));
        }
    }
    finder.tree = gw_make_bvh(scratch, boxes.items, boxes.count);
    return finder;
}

static bool is_dynamic(const gw_builder *builder, int body)
{
    return builder->body_builders.items[body].body.type == GW_BODY_DYNAMIC;
}

static double distance_to_piece(const gw_piece *piece, gw_vec2 point)
{
    bool inside = true;
    double distance = INFINITY;
    for (int i = 0; i < piece->count; i++) {
        gw_vec2 a = piece->points[i];
        gw_vec2 b = piece->points[gw_after(i, piece->count)];
        inside = inside && gw_cross(gw_sub(b, a), gw_sub(point, a)) >= 0;
        distance = gw_least(distance, gw_distance_to_segment(point, a, b));
    }
    return inside ? 0 : distance;
}

// The body under the point, other than `except`; or the terrain. A dynamic body goes before any
// other, then one that holds the point before one that is only near it, then the topmost.
static int body_under(const body_finder *finder, gw_vec2 point, int except)
{
    gw_bvh_search search = {.tree = &finder->tree,
                            .within = gw_bounds_grow((gw_bounds){point, point}, finder->slack)};
    int best = TERRAIN;
    int best_rank = -1;
    for (int i = gw_next_box(&search); i != GW_NONE; i = gw_next_box(&search)) {
        held_piece held = finder->pieces.items[i];
        double distance = distance_to_piece(held.piece, point);
        int rank = 2 * is_dynamic(finder->builder, held.body) + (distance == 0);
        if (held.body != except && distance <= finder->slack &&
            (rank > best_rank || (rank == best_rank && held.body > best))) {
            best = held.body;
            best_rank = rank;
        }
    }
    return best;
}

// A line as a joint sees it. A closed shape is a pin through the bodies under its centre.
typedef struct tie {
    gw_vec2 from, middle, to;
    double length; // along the line
    int a, b;
} tie;

static tie tie_of(const body_finder *finder, const gw_part *part)
{
    gw_polyline line = part->lines.items[0];
    if (line.closed || line.count == 1) {
        gw_bounds bounds = finder->builder->items[part->object].bounds;
        bool is_whole = gw_bounds_contain(gw_bounds_grow(part->bounds, finder->slack), bounds);
        bounds = is_whole ? bounds : part->bounds;
        gw_vec2 center = gw_lerp(bounds.min, bounds.max, 0.5);
        int top = body_under(finder, center, GW_NONE);
        return (tie){center, center, center, 0, top, body_under(finder, center, top)};
    }
    tie found = {.from = line.points[0], .to = line.points[line.count - 1]};
    found.middle = line.count == 3 ? line.points[1] : gw_lerp(found.from, found.to, 0.5);
    for (int i = 1; i < line.count; i++) {
        found.length += gw_distance(line.points[i - 1], line.points[i]);
    }
    found.a = body_under(finder, found.from, GW_NONE);
    found.b = body_under(finder, found.to, GW_NONE);
    if (found.a == found.b) {
        // One end may reach through to a body below, as from a wheel to its cart.
        int below_from = body_under(finder, found.from, found.a);
        int below_to = body_under(finder, found.to, found.b);
        if (below_to != TERRAIN) {
            found.b = below_to;
        } else if (below_from != TERRAIN) {
            found.a = below_from;
        }
    }
    return found;
}

static void set_joint_tags(gw_joint *joint, const gw_tags *tags)
{
    bool is_spring = joint->type == GW_JOINT_SPRING;
    joint->stiffness = gw_tag_number(tags, GW_KEY_STIFFNESS, is_spring ? SPRING_HERTZ : 0);
    joint->damping = gw_tag_number(tags, GW_KEY_DAMPING, is_spring ? SPRING_DAMPING : 0);
    joint->motor = gw_tag_number(tags, GW_KEY_MOTOR, 0);
    joint->min = gw_tag_number(tags, GW_KEY_MIN, 0);
    joint->max = gw_tag_number(tags, GW_KEY_MAX, 0);
    joint->has_motor = tags->of[GW_KEY_MOTOR];
    joint->has_min = tags->of[GW_KEY_MIN];
    joint->has_max = tags->of[GW_KEY_MAX];
    joint->collide = tags->of[GW_KEY_COLLIDE];
}

static bool has_one_point(gw_joint_type type)
{
    return type == GW_JOINT_HINGE || type == GW_JOINT_WELD;
}

static void add_joint(gw_builder *builder, int object, gw_joint_type type, tie drawn)
{
    gw_arena *arena = builder->arena;
    const gw_item *item = &builder->items[object];
    gw_vec2 ends[] = {has_one_point(type) ? drawn.middle : drawn.from, drawn.to};
    gw_joint joint = {.type = type, .a = drawn.a, .b = drawn.b};
    joint.id = gw_make_id(builder, object, "joint");
    joint.name = gw_copy_text(arena, item->name);
    joint.point_count = has_one_point(type) ? 1 : 2;
    joint.points = GW_COPY(arena, gw_vec2, ends, joint.point_count);
    if (type == GW_JOINT_ROPE) {
        joint.length = drawn.length;
    } else if (type == GW_JOINT_ROD || type == GW_JOINT_SPRING) {
        joint.length = gw_distance(drawn.from, drawn.to);
    }
    set_joint_tags(&joint, item->tags);
    joint.properties = gw_properties_of(builder, object, GW_JOINT_KEYS);

    gw_place place = gw_place_at(builder, object, drawn.middle);
    if (joint.has_min && joint.has_max && joint.min > joint.max) {
        gw_warn(builder->report, place, "its min is above its max, so they are swapped; swap them");
        joint.min = joint.max;
        joint.max = gw_tag_number(item->tags, GW_KEY_MIN, 0);
    }
    if (!is_dynamic(builder, drawn.a) && !is_dynamic(builder, drawn.b)) {
        gw_warn(builder->report, place,
                "neither of the joint's bodies is dynamic, so it does nothing; tag one 'dynamic'");
    }
    GW_PUSH(arena, builder->joints, GW_COPY(arena, gw_joint, &joint, 1));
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
static bool try_joint(gw_builder *builder, const body_finder *finder, const gw_part *part)
{
    const gw_tag *tag = builder->items[part->object].tags->of[GW_KEY_JOINT];
    if (!tag && !may_be_joint(builder, part)) {
        return false;
    }
    tie drawn = tie_of(finder, part);
    if (!tag && !is_dynamic(builder, drawn.a) && !is_dynamic(builder, drawn.b)) {
        return false;
    }
    gw_joint_type type = tag ? (gw_joint_type)tag->choice : type_by_form(part);
    gw_place place = gw_place_at(builder, part->object, drawn.middle);
    if (!has_one_point(type) && gw_same_vec2(drawn.from, drawn.to)) {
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
        add_joint(builder, part->object, type, drawn);
    }
    return true;
}

void gw_make_joints(gw_builder *builder)
{
    if (builder->lines.count == 0) {
        return;
    }
    body_finder finder = make_finder(builder);
    for (int i = 0; i < builder->lines.count; i++) {
        gw_part *part = &builder->lines.items[i];
        part->taken = try_joint(builder, &finder, part);
        builder->items[part->object].has_joints |= part->taken;
    }
}
