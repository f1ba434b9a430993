#include "store/collider_reader.h"

#include "base/limits.h"
#include "base/number.h"
#include "geometry/grid.h"
#include "math/vector.h"

#include <limits.h>
#include <math.h>

// A fattened piece, or the diagonal of an entity, may pass the limit that the source kept to.
#define FURTHEST (4.0 * GW_MOST_COORDINATE)

typedef struct int_list {
    const int *items;
    int count;
} int_list;

void gw_read_coordinate(gw_store_reader *reader, void *target)
{
    double value = gw_json_number(&reader->json);
    if (fabs(value) > FURTHEST) {
        gw_fail(reader->arena, GW_OVER_LIMIT, reader->json.place,
                "a point lies over %d pixels from the origin; move it closer", GW_MOST_COORDINATE);
    }
    *(double *)target = value;
}

void gw_read_point(gw_store_reader *reader, void *target)
{
    gw_vec2 *point = target;
    int count = 0;
    for (gw_json_enter_list(&reader->json); gw_json_next_item(&reader->json); count++) {
        gw_read_coordinate(reader, count == 0 ? &point->x : &point->y);
    }
    if (count != 2) {
        GW_JSON_FAIL(&reader->json, "a point has %d numbers; write [x, y], with decimal points",
                     count);
    }
}

void gw_read_points(gw_store_reader *reader, void *target)
{
    gw_ring *ring = target;
    ring->points = gw_read_list(reader, gw_read_point, sizeof(gw_vec2), &ring->count);
}

static void read_material_name(gw_store_reader *reader, void *target)
{
    const gw_collider_context *context = reader->context;
    const char *name = gw_json_text(&reader->json, reader->json.scratch);
    int index = gw_table_get(&context->materials, name);
    if (index == GW_NONE) {
        GW_JSON_FAIL(&reader->json, "there is no material \"%.60s\"; add it to \"materials\"",
                     name);
    }
    *(int *)target = index;
}

static void read_material_names(gw_store_reader *reader, void *target)
{
    int_list *list = target;
    list->items = gw_read_list(reader, read_material_name, sizeof(int), &list->count);
}

static void read_index(gw_store_reader *reader, void *target)
{
    *(int *)target = gw_json_int(&reader->json, 0, INT_MAX);
}

static void read_indices(gw_store_reader *reader, void *target)
{
    int_list *list = target;
    list->items = gw_read_list(reader, read_index, sizeof(int), &list->count);
}

static gw_ring read_ring(gw_store_reader *reader, bool is_hole)
{
    gw_collider_context *context = reader->context;
    gw_json_peek(&reader->json);
    gw_stored_ring ring = {.is_hole = is_hole, .place = reader->json.place};
    ring.points = gw_read_list(reader, gw_read_point, sizeof(gw_vec2), &ring.count);
    if (ring.count < 3) {
        GW_JSON_FAIL(&reader->json, "a ring has %d points; give it at least 3", ring.count);
    }
    GW_PUSH(reader->json.scratch, context->rings, ring);
    return (gw_ring){ring.points, ring.count};
}

typedef GW_ARRAY(gw_ring) ring_array;

// The first ring is kept for the outer one, wherever that stands in the text.
static void read_outer(gw_store_reader *reader, void *target)
{
    ((ring_array *)target)->items[0] = read_ring(reader, false);
}

static void read_holes(gw_store_reader *reader, void *target)
{
    ring_array *rings = target;
    for (gw_json_enter_list(&reader->json); gw_json_next_item(&reader->json);) {
        gw_ring hole = read_ring(reader, true);
        GW_PUSH(reader->arena, *rings, hole);
    }
}

static void read_region(gw_store_reader *reader, void *target)
{
    gw_region *region = target;
    ring_array rings = {GW_ZEROED(reader->arena, gw_ring, 1), 1, 1};
    int_list corners = {0};
    const gw_field fields[] = {
        {"material", read_material_name, &region->material},
        {"outer", read_outer, &rings},
        {"holes", read_holes, &rings},
        {"triangles", read_indices, &corners},
    };
    gw_place place = gw_read_form(reader, GW_FORM("a region", fields, 2));

    int point_count = 0;
    for (int i = 0; i < rings.count; i++) {
        point_count += rings.items[i].count;
    }
    if (corners.count % 3 != 0) {
        gw_fail(reader->arena, GW_BAD_INPUT, place,
                "\"triangles\" has %d indices; give three for each triangle", corners.count);
    }
    for (int i = 0; i < corners.count; i++) {
        if (corners.items[i] >= point_count) {
            gw_fail(reader->arena, GW_BAD_INPUT, place,
                    "a triangle uses point %d of a region that has %d; count them from 0",
                    corners.items[i], point_count);
        }
    }
    region->rings = rings.items;
    region->ring_count = rings.count;
    region->triangles = corners.items;
    region->triangle_count = corners.count / 3;
}

// Whether every point is strictly on the inner side of every edge that it is not an end of.
static bool is_convex(gw_ring ring)
{
    for (int i = 0; i < ring.count; i++) {
        gw_vec2 start = ring.points[i];
        gw_vec2 edge = gw_sub(ring.points[gw_after(i, ring.count)], start);
        for (int j = 2; j < ring.count; j++) {
            if (gw_cross(edge, gw_sub(ring.points[(i + j) % ring.count], start)) <= 0) {
                return false;
            }
        }
    }
    return true;
}

static void read_piece(gw_store_reader *reader, void *target)
{
    gw_piece *piece = target;
    gw_ring outline = {0};
    const gw_field fields[] = {
        {"material", read_material_name, &piece->material},
        {"points", gw_read_points, &outline},
    };
    gw_place place = gw_read_form(reader, GW_FORM("a piece", fields, 2));
    if (outline.count < 3 || outline.count > GW_MAX_PIECE_POINTS) {
        gw_fail(reader->arena, GW_BAD_INPUT, place, "a piece has %d points; give it 3 to %d",
                outline.count, GW_MAX_PIECE_POINTS);
    }
    if (!is_convex(outline)) {
        gw_fail(reader->arena, GW_BAD_INPUT, place,
                "a piece is not convex with a positive area; reverse its points, or split it");
    }
    piece->points = outline.points;
    piece->count = outline.count;
}

static void read_before(gw_store_reader *reader, void *target)
{
    gw_chain *chain = target;
    chain->has_before = true;
    gw_read_point(reader, &chain->before);
}

static void read_after(gw_store_reader *reader, void *target)
{
    gw_chain *chain = target;
    chain->has_after = true;
    gw_read_point(reader, &chain->after);
}

static void read_chain(gw_store_reader *reader, void *target)
{
    gw_chain *chain = target;
    gw_ring line = {0};
    int_list materials = {0};
    const gw_field fields[] = {
        {"points", gw_read_points, &line},    {"materials", read_material_names, &materials},
        {"loop", gw_read_flag, &chain->loop}, {"two_sided", gw_read_flag, &chain->two_sided},
        {"before", read_before, chain},       {"after", read_after, chain},
    };
    gw_place place = gw_read_form(reader, GW_FORM("a chain", fields, 2));
    int link_count = line.count - !chain->loop;
    if (line.count < (chain->loop ? 4 : 2)) {
        gw_fail(reader->arena, GW_BAD_INPUT, place,
                "a chain has %d points; give a loop at least 4, and an open chain 2", line.count);
    }
    if (materials.count != link_count) {
        gw_fail(reader->arena, GW_BAD_INPUT, place,
                "a chain has %d links and %d materials; give one for each link", link_count,
                materials.count);
    }
    for (int i = 0; i < link_count; i++) {
        if (gw_same_vec2(line.points[i], line.points[gw_after(i, line.count)])) {
            gw_fail(reader->arena, GW_BAD_INPUT, place, "a chain repeats its point %d; remove one",
                    i);
        }
    }
    chain->points = line.points;
    chain->count = line.count;
    chain->materials = materials.items;
}

void gw_read_regions(gw_store_reader *reader, void *target)
{
    gw_body *body = target;
    body->regions = gw_read_list(reader, read_region, sizeof(gw_region), &body->region_count);
}

void gw_read_pieces(gw_store_reader *reader, void *target)
{
    gw_body *body = target;
    body->pieces = gw_read_list(reader, read_piece, sizeof(gw_piece), &body->piece_count);
}

void gw_read_chains(gw_store_reader *reader, void *target)
{
    gw_body *body = target;
    body->chains = gw_read_list(reader, read_chain, sizeof(gw_chain), &body->chain_count);
}

static void check_ring(gw_arena *arena, const gw_stored_ring *ring, const gw_point *snapped)
{
    for (int i = 0; i < ring->count; i++) {
        if (gw_same_point(snapped[i], snapped[gw_after(i, ring->count)])) {
            gw_fail(arena, GW_BAD_INPUT, ring->place, "a ring repeats its point %d; remove one", i);
        }
    }
    int64_t area = gw_ring_area2(snapped, ring->count);
    if (ring->is_hole ? area >= 0 : area <= 0) {
        gw_fail(arena, GW_BAD_INPUT, ring->place, "%s; reverse its points",
                ring->is_hole ? "a hole does not have a negative area"
                              : "an outer ring does not have a positive area");
    }
}

void gw_settle_grid(gw_store_reader *reader, gw_level *level, gw_place place)
{
    const gw_collider_context *context = reader->context;
    gw_arena *scratch = reader->json.scratch;
    bool was_given = level->grid > 0;
    if (!was_given) {
        gw_bounds extent = level->bounds;
        for (int i = 0; i < context->rings.count; i++) {
            const gw_stored_ring *ring = &context->rings.items[i];
            extent = gw_bounds_union(extent, gw_bounds_of_points(ring->points, ring->count));
        }
        level->grid = gw_choose_grid(scratch, extent, place).step;
    }

    gw_grid grid = {level->grid, 1 / level->grid};
    gw_point_array snapped = {0};
    for (int r = 0; r < context->rings.count; r++) {
        const gw_stored_ring *ring = &context->rings.items[r];
        GW_RESERVE(scratch, snapped, ring->count);
        for (int i = 0; i < ring->count; i++) {
            snapped.items[i] = gw_snap(grid, ring->points[i]);
            gw_vec2 point = gw_unsnap(grid, snapped.items[i]);
            if (was_given && !gw_same_vec2(point, ring->points[i])) {
                gw_fail(scratch, GW_BAD_INPUT, ring->place,
                        "the point (%s, %s) is not on the level's grid; remove \"grid\" to have "
                        "one chosen and the points moved onto it",
                        gw_number_text(scratch, ring->points[i].x),
                        gw_number_text(scratch, ring->points[i].y));
            }
            ring->points[i] = point;
        }
        check_ring(scratch, ring, snapped.items);
    }
}
