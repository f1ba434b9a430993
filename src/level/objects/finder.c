#include "level/objects/finder.h"

static void add_pieces(gw_builder *builder, gw_body_finder *finder, int index)
{
    const gw_body *body = &builder->body_builders.items[index].body;
    for (int i = 0; i < body->piece_count; i++) {
        GW_PUSH(builder->scratch, finder->pieces, (gw_held_piece){body->pieces[i], index});
    }
}

static void finish_finder(gw_builder *builder, gw_body_finder *finder)
{
    gw_bounds *boxes = GW_ALLOC(builder->scratch, gw_bounds, finder->pieces.count);
    for (int i = 0; i < finder->pieces.count; i++) {
        const gw_piece *piece = &finder->pieces.items[i].piece;
        boxes[i] = gw_bounds_of_points(piece->points, piece->count);
    }
    finder->builder = builder;
    finder->tree = gw_make_bvh(builder->scratch, boxes, finder->pieces.count);
    finder->tolerance = builder->flatness + 2 * builder->grid.step;
}

gw_body_finder gw_make_body_finder(gw_builder *builder)
{
    gw_body_finder finder = {0};
    for (int i = GW_TERRAIN_BODY + 1; i < builder->body_builders.count; i++) {
        const gw_body *body = &builder->body_builders.items[i].body;
        if (!body->sensor || body->type != GW_BODY_STATIC) {
            add_pieces(builder, &finder, i);
        }
    }
    finish_finder(builder, &finder);
    return finder;
}

gw_body_finder gw_make_terrain_finder(gw_builder *builder)
{
    gw_body_finder finder = {0};
    add_pieces(builder, &finder, GW_TERRAIN_BODY);
    gw_chain_array chains = builder->body_builders.items[GW_TERRAIN_BODY].chains;
    for (int i = 0; i < chains.count; i++) {
        const gw_chain *chain = &chains.items[i];
        for (int j = 0; chain->two_sided && j < chain->count - !chain->loop; j++) {
            const gw_vec2 ends[] = {chain->points[j], chain->points[gw_after(j, chain->count)]};
            gw_piece link = {.points = GW_COPY(builder->scratch, gw_vec2, ends, 2), .count = 2};
            GW_PUSH(builder->scratch, finder.pieces, (gw_held_piece){link, GW_TERRAIN_BODY});
        }
    }
    finish_finder(builder, &finder);
    return finder;
}

static double distance_to_piece(const gw_piece *piece, gw_vec2 point)
{
    bool inside = piece->count > 2;
    double distance = INFINITY;
    for (int i = 0; i < piece->count; i++) {
        gw_vec2 a = piece->points[i];
        gw_vec2 b = piece->points[gw_after(i, piece->count)];
        inside = inside && gw_cross(gw_sub(b, a), gw_sub(point, a)) >= 0;
        distance = gw_least(distance, gw_distance_to_segment(point, a, b));
    }
    return inside ? 0 : distance;
}

int gw_body_under(const gw_body_finder *finder, gw_vec2 point, int except)
{
    gw_bvh_search search = {.tree = &finder->tree,
                            .within = gw_bounds_grow((gw_bounds){point, point}, finder->tolerance)};
    int best = GW_TERRAIN_BODY;
    int best_rank = -1;
    for (int i = gw_next_box(&search); i != GW_NONE; i = gw_next_box(&search)) {
        gw_held_piece held = finder->pieces.items[i];
        double distance = distance_to_piece(&held.piece, point);
        int rank = 2 * gw_is_dynamic(finder->builder, held.body) + (distance == 0);
        if (held.body != except && distance <= finder->tolerance &&
            (rank > best_rank || (rank == best_rank && held.body > best))) {
            best = held.body;
            best_rank = rank;
        }
    }
    return best;
}

double gw_distance_to_bodies(const gw_body_finder *finder, gw_vec2 point, double reach, int except)
{
    gw_bvh_search search = {.tree = &finder->tree,
                            .within = gw_bounds_grow((gw_bounds){point, point}, reach)};
    double nearest = INFINITY;
    for (int i = gw_next_box(&search); i != GW_NONE; i = gw_next_box(&search)) {
        const gw_held_piece *held = &finder->pieces.items[i];
        if (held->body != except) {
            nearest = gw_least(nearest, distance_to_piece(&held->piece, point));
        }
    }
    return nearest <= reach ? nearest : INFINITY;
}

// The separating axis test: whether all of `b` lies outside an edge of `a`, but for `depth`.
static bool has_separating_edge(const gw_piece *a, const gw_piece *b, double depth)
{
    for (int i = 0; i < a->count; i++) {
        gw_vec2 along = gw_normalize(gw_sub(a->points[gw_after(i, a->count)], a->points[i]));
        double deepest = -INFINITY;
        for (int j = 0; j < b->count; j++) {
            deepest = gw_most(deepest, gw_cross(along, gw_sub(b->points[j], a->points[i])));
        }
        if (deepest <= depth) {
            return true;
        }
    }
    return false;
}

bool gw_overlaps_bodies(const gw_body_finder *finder, const gw_body *body, double depth)
{
    for (int piece = 0; piece < body->piece_count; piece++) {
        const gw_piece *own = &body->pieces[piece];
        gw_bvh_search search = {.tree = &finder->tree,
                                .within = gw_bounds_of_points(own->points, own->count)};
        for (int i = gw_next_box(&search); i != GW_NONE; i = gw_next_box(&search)) {
            const gw_piece *other = &finder->pieces.items[i].piece;
            if (!has_separating_edge(own, other, depth) &&
                !has_separating_edge(other, own, depth)) {
                return true;
            }
        }
    }
    return false;
}
