// A body's colliders as an engine's shapes: in its frame, wound for the world, one material each.
#include "physics/description.h"

#include "level/mass.h"

#include <assert.h>

// In metres. Floats up to FLOAT_REACH are 0.5 mm apart, which a piece's margin allows for.
#define FLOAT_REACH 8192.0
#define SHORTEST_LINK 0.005

typedef struct shaper {
    gw_arena *arena;
    const gw_placement *at;
    const gw_level *level;
    const gw_body *source;
    double meter;       // in the world
    double drawn_meter; // what one of the level's own comes to there, with the options' scale
    GW_ARRAY(const gw_physics_shape *) shapes;
} shaper;

static gw_vec2 local(const shaper *work, gw_vec2 point)
{
    return gw_local_point(work->at, work->source->origin, point);
}

static void add_shape(shaper *work, gw_physics_shape shape, const gw_vec2 *points, int index)
{
    const gw_terrain *terrain = work->at->options.terrain;
    const gw_material *material =
        terrain ? gw_get_terrain_material(terrain, index) : work->level->materials[index];
    assert(material);
    shape.points = points;
    shape.material = index;
    shape.friction = material->friction;
    shape.restitution = material->restitution;
    shape.density = material->density / (work->meter * work->meter);
    GW_PUSH(work->arena, work->shapes, GW_COPY(work->arena, gw_physics_shape, &shape, 1));
}

static void add_circle(shaper *work, gw_circle circle, int material)
{
    gw_vec2 center = local(work, circle.center);
    gw_physics_shape shape = {
        .type = GW_PHYSICS_CIRCLE, .count = 1, .radius = gw_world_length(work->at, circle.radius)};
    add_shape(work, shape, GW_COPY(work->arena, gw_vec2, &center, 1), material);
}

static void add_piece(shaper *work, const gw_piece *piece)
{
    gw_vec2 *points = GW_ALLOC(work->arena, gw_vec2, piece->count);
    for (int i = 0; i < piece->count; i++) {
        points[i] = local(work, piece->points[gw_is_mirrored(work->at) ? piece->count - 1 - i : i]);
    }
    add_shape(work, (gw_physics_shape){.type = GW_PHYSICS_POLYGON, .count = piece->count}, points,
              piece->material);
}

static int link_count(const gw_chain *chain)
{
    return chain->loop ? chain->count : chain->count - 1;
}

// Whether an index is of a point of the chain, or of one just before or after it where it goes on.
static bool has_point(const gw_chain *chain, int index)
{
    return chain->loop ||
           (index < 0 ? chain->has_before : index < chain->count || chain->has_after);
}

static gw_vec2 chain_point(const gw_chain *chain, int index)
{
    assert(has_point(chain, index));
    if (chain->loop || (index >= 0 && index < chain->count)) {
        return chain->points[(index + chain->count) % chain->count];
    }
    return index < 0 ? chain->before : chain->after;
}

// Chains have no mass and pass through each other, so a line that moves is a box for each link.
// None is shorter than it is thick, since Box2D would weld its corners.
static void add_moving_line(shaper *work, const gw_chain *chain)
{
    double radius = GW_LINE_RADIUS * work->meter;
    for (int i = 0; i < link_count(chain); i++) {
        gw_vec2 from = local(work, chain_point(chain, i));
        gw_vec2 to = local(work, chain_point(chain, i + 1));
        gw_vec2 way = gw_same_vec2(from, to) ? (gw_vec2){1, 0} : gw_normalize(gw_sub(to, from));
        gw_vec2 along = gw_mul(way, gw_most(gw_distance(from, to) / 2, radius));
        gw_vec2 across = gw_mul(gw_perp(way), radius);
        gw_vec2 back = gw_sub(gw_lerp(from, to, 0.5), along);
        gw_vec2 front = gw_mul_add(back, 2, along);
        gw_vec2 corners[] = {gw_sub(back, across), gw_sub(front, across), gw_add(front, across),
                             gw_add(back, across)};
        add_shape(work, (gw_physics_shape){.type = GW_PHYSICS_POLYGON, .count = 4},
                  GW_COPY(work->arena, gw_vec2, corners, 4), chain->materials[i]);
    }
}

// A link that only just keeps Box2D's least length may lose it when its ends are rounded to floats.
static bool is_too_short(const shaper *work, gw_vec2 a, gw_vec2 b)
{
    gw_vec2 link = {(double)(float)b.x - (float)a.x, (double)(float)b.y - (float)a.y};
    return gw_length(link) <= SHORTEST_LINK * (1 + 1e-5) * work->drawn_meter;
}

// The links from `first` up to `end`, between their ghosts.
static void add_run(shaper *work, const gw_chain *chain, int first, int end)
{
    int step = gw_is_mirrored(work->at) ? -1 : 1;
    int from = step > 0 ? first : end;
    int to = step > 0 ? end : first;
    gw_vec2 *points = GW_ALLOC(work->arena, gw_vec2, end - first + 1);
    int count = 0;
    for (int i = from; i != to + step; i += step) {
        gw_vec2 point = local(work, chain_point(chain, i));
        while (i == to && count > 1 && is_too_short(work, points[count - 1], point)) {
            count--; // the ends stay, since other chains meet them
        }
        if (count == 0 || !is_too_short(work, points[count - 1], point)) {
            points[count++] = point;
        }
    }
    if (count < 2) {
        return;
    }
    gw_physics_shape shape = {.type = GW_PHYSICS_CHAIN,
                              .count = count,
                              .has_before = has_point(chain, from - step),
                              .has_after = has_point(chain, to + step),
                              .two_sided = chain->two_sided};
    shape.before = shape.has_before ? local(work, chain_point(chain, from - step)) : points[1];
    shape.after = shape.has_after ? local(work, chain_point(chain, to + step)) : points[count - 2];
    add_shape(work, shape, points, chain->materials[first]);
}

static void add_chain(shaper *work, const gw_chain *chain)
{
    for (int first = 0, end = 0; first < link_count(chain); first = end) {
        while (end < link_count(chain) && chain->materials[end] == chain->materials[first]) {
            end++;
        }
        add_run(work, chain, first, end);
    }
}

static void add_colliders(shaper *work)
{
    const gw_body *body = work->source;
    if (body->circle.radius > 0 && body->region_count > 0) {
        add_circle(work, body->circle, body->regions[0].material);
        return;
    }
    // Chains never snag, but only what has an inside has mass, or can be sensed from within.
    bool is_dynamic = body->type == GW_BODY_DYNAMIC;
    bool has_inside = is_dynamic || body->sensor || work->at->options.pieces;
    for (int i = 0; has_inside && i < body->piece_count; i++) {
        add_piece(work, &body->pieces[i]);
    }
    for (int i = 0; i < body->chain_count; i++) {
        if (has_inside && !gw_is_line(body, &body->chains[i])) {
            continue;
        }
        if (is_dynamic) {
            add_moving_line(work, &body->chains[i]);
        } else {
            add_chain(work, &body->chains[i]);
        }
    }
}

static bool is_beyond(gw_vec2 point, double reach)
{
    return fabs(point.x) > reach || fabs(point.y) > reach;
}

static bool is_too_far(const shaper *work, const gw_physics_body *body)
{
    double reach = FLOAT_REACH * work->drawn_meter;
    gw_transform to_world = gw_rotation(work->at->rotation);
    to_world.origin = body->position;
    bool too_far = is_beyond(body->position, 4 * reach); // its own origin may lie outside it
    for (int i = 0; i < body->shape_count; i++) {
        const gw_physics_shape *shape = body->shapes[i];
        for (int k = 0; k < shape->count; k++) {
            too_far |= is_beyond(shape->points[k], reach) ||
                       is_beyond(gw_transform_point(to_world, shape->points[k]), reach);
        }
    }
    return too_far;
}

gw_physics_body *gw_describe_body(gw_arena *arena, const gw_placement *at, const gw_level *level,
                                  const gw_body *source, int index)
{
    double meter = at->options.units_per_meter;
    shaper work = {arena, at, level, source, meter, meter * at->options.scale, {0}};
    add_colliders(&work);
    gw_physics_body body = {.index = index,
                            .chunk = GW_NONE,
                            .type = source->type,
                            .sensor = source->sensor,
                            .one_way = source->one_way,
                            .bullet = source->bullet,
                            .fixed_rotation = source->fixed_rotation,
                            .group = source->group,
                            .category = source->category,
                            .mask = source->mask,
                            .origin = source->origin,
                            .position = gw_world_point(at, source->origin),
                            .angle = at->options.angle,
                            .shapes = work.shapes.items,
                            .shape_count = work.shapes.count,
                            .source = gw_max(index, 0),
                            .parent = GW_NO_BODY};
    body.too_far = is_too_far(&work, &body);
    if (body.type == GW_BODY_DYNAMIC) {
        gw_weigh_body(&body, meter);
    }
    return GW_COPY(arena, gw_physics_body, &body, 1);
}
