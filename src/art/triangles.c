// Turns the faces of a layering into coloured triangles, and gives their edges a rim that fades.
#include "art/painter.h"

#include "base/sort.h"
#include "geometry/decompose/triangulate.h"

#include <string.h>

enum {
    MOST_BISECTIONS = 24
};

#define INVISIBLE (0.5 / 255) // an alpha that rounds to nothing
#define LONGEST_MITER 2.0     // in widths of the rim

// The face in hand.
typedef struct emitter {
    gw_layering *layering;
    gw_painter *painter;
    gw_art_batch *batch;
    int stack, coat;
    gw_variation variation;
    gw_color color;  // if that is constant
    gw_transform uv; // from level space
} emitter;

static gw_art_batch *batch_of(gw_painter *painter, const gw_coat *coat)
{
    gw_art_batch wanted = {.target = coat->target, .source = coat->brush->source};
    gw_art_batches *batches = &painter->batches;
    const gw_art_batch *last = batches->count > 0 ? &batches->items[batches->count - 1] : NULL;
    if (!last || last->target->batch != coat->target->batch || last->source != wanted.source) {
        GW_PUSH(painter->arena, *batches, wanted);
    }
    return &batches->items[batches->count - 1];
}

static int add_vertex(emitter *e, gw_vec2 point)
{
    gw_art_vertex vertex = {.x = (float)point.x, .y = (float)point.y, .color = e->color};
    if (e->variation != GW_CONSTANT) {
        vertex.color = gw_color_of(gw_stack_color(e->layering, e->stack, point));
    }
    if (e->batch->source) {
        gw_vec2 uv = gw_transform_point(e->uv, point);
        vertex.u = (float)gw_clamp(uv.x, 0, 1);
        vertex.v = (float)gw_clamp(uv.y, 0, 1);
    }
    GW_PUSH(e->painter->arena, e->batch->vertices, vertex);
    return e->batch->vertices.count - 1;
}

static gw_vec2 position_of(const emitter *e, int vertex)
{
    return (gw_vec2){e->batch->vertices.items[vertex].x, e->batch->vertices.items[vertex].y};
}

static void add_triangle(emitter *e, int a, int b, int c)
{
    gw_int_array *indices = &e->batch->indices;
    GW_RESERVE(e->painter->arena, *indices, 3);
    memcpy(indices->items + indices->count, (int[]){a, b, c}, 3 * sizeof(int));
    indices->count += 3;
}

// An edge's length if interpolation along it strays too far at its middle, or else 0. The two
// triangles at an edge decide alike, so they stay joined.
static double length_if_wrong(const emitter *e, int a, int b)
{
    gw_vec2 p = position_of(e, a), q = position_of(e, b);
    double length = gw_distance(p, q);
    if (length <= 2 * e->painter->quality.tolerance) {
        return 0;
    }
    gw_rgba drawn = gw_mix_rgba(gw_stack_color(e->layering, e->stack, p),
                                gw_stack_color(e->layering, e->stack, q), 0.5);
    gw_rgba wanted = gw_stack_color(e->layering, e->stack, gw_mul(gw_add(p, q), 0.5));
    double error = gw_rgba_distance(gw_premultiplied(drawn), gw_premultiplied(wanted));
    return error > e->painter->quality.color_tolerance ? length : 0;
}

// Gradients that show through each other multiply, which is not linear. Such a triangle is bisected
// across its longest wrong edge until it has none.
static void add_refined(emitter *e, const int corners[3], int depth)
{
    int worst = GW_NONE;
    double longest = 0;
    for (int i = 0; i < 3 && depth < MOST_BISECTIONS; i++) {
        double length = length_if_wrong(e, corners[i], corners[gw_after(i, 3)]);
        worst = length > longest ? i : worst;
        longest = gw_most(length, longest);
    }
    if (worst == GW_NONE) {
        add_triangle(e, corners[0], corners[1], corners[2]);
        return;
    }
    gw_spend_on_art(e->painter, 2);
    int a = corners[worst], b = corners[gw_after(worst, 3)], c = corners[gw_before(worst, 3)];
    int middle = add_vertex(e, gw_mul(gw_add(position_of(e, a), position_of(e, b)), 0.5));
    add_refined(e, (int[]){a, middle, c}, depth + 1);
    add_refined(e, (int[]){middle, b, c}, depth + 1);
}

static bool is_visible(const gw_layering *layering, int stack, const gw_point *points, int count)
{
    count = gw_stack_variation(layering, stack) == GW_CONSTANT ? 1 : count;
    gw_vec2 sum = {0, 0};
    for (int i = 0; i < count; i++) {
        gw_vec2 point = gw_unsnap(layering->overlay.grid, points[i]);
        if (gw_stack_color(layering, stack, point).a >= INVISIBLE) {
            return true;
        }
        sum = gw_add(sum, point);
    }
    return gw_stack_color(layering, stack, gw_mul(sum, 1.0 / count)).a >= INVISIBLE;
}

// An edge has a rim if what lies across it is not drawn, or is drawn earlier and is opaque. Over a
// translucent face the two alphas would add up, and show as a seam.
static bool has_rim(const emitter *e, gw_span ring, int edge)
{
    const gw_area *area = &e->layering->area;
    int across = area->across.items[ring.first + edge];
    gw_point ends[] = {area->points.items[ring.first + edge],
                       area->points.items[ring.first + gw_after(edge, ring.count)]};
    if (across == GW_EMPTY || !is_visible(e->layering, across, ends, 2)) {
        return true;
    }
    gw_vec2 start = gw_unsnap(e->layering->overlay.grid, ends[0]);
    return gw_top_coat(e->layering, across) < e->coat &&
           gw_stack_color(e->layering, across, start).a > 1 - INVISIBLE;
}

static gw_vec2 outward_normal(const emitter *e, int from, int to)
{
    return gw_perp(gw_normalize(gw_sub(position_of(e, from), position_of(e, to))));
}

// `normal` and `other` are those of the two edges at the vertex.
static int add_rim_vertex(emitter *e, int inner, gw_vec2 normal, gw_vec2 other)
{
    double stretch = 1 / gw_most(1 + gw_dot(normal, other), 2 / (LONGEST_MITER * LONGEST_MITER));
    gw_vec2 point = gw_mul_add(position_of(e, inner), e->painter->quality.feather * stretch,
                               gw_add(normal, other));
    gw_art_vertex vertex = e->batch->vertices.items[inner];
    vertex.x = (float)point.x;
    vertex.y = (float)point.y;
    vertex.color.a = 0;
    GW_PUSH(e->painter->arena, e->batch->vertices, vertex);
    return e->batch->vertices.count - 1;
}

// The ring's vertices start at `first`.
static void add_rim(emitter *e, gw_span ring, int first)
{
    int outer = GW_NONE; // where the rim of the edge before ended
    for (int i = 0; i < ring.count; i++) {
        if (!has_rim(e, ring, i)) {
            outer = GW_NONE;
            continue;
        }
        int before = gw_before(i, ring.count), next = gw_after(i, ring.count);
        gw_vec2 normal = outward_normal(e, first + i, first + next);
        if (outer == GW_NONE) {
            bool joins = has_rim(e, ring, before);
            outer = add_rim_vertex(e, first + i, normal,
                                   joins ? outward_normal(e, first + before, first + i) : normal);
        }
        gw_vec2 following =
            has_rim(e, ring, next)
                ? outward_normal(e, first + next, first + gw_after(next, ring.count))
                : normal;
        int next_outer = add_rim_vertex(e, first + next, normal, following);
        add_triangle(e, first + i, outer, next_outer);
        add_triangle(e, first + i, next_outer, first + next);
        outer = next_outer;
    }
}

static void add_face(gw_layering *layering, const gw_face *face, int coat)
{
    const gw_area *area = &layering->area;
    gw_painter *painter = layering->painter;
    gw_span points = gw_face_points(area, face);
    emitter e = {
        .layering = layering,
        .painter = painter,
        .batch = batch_of(painter, &painter->coats.items[coat]),
        .stack = face->material,
        .coat = coat,
        .variation = gw_stack_variation(layering, face->material),
        .color = gw_color_of(gw_stack_color(layering, face->material, (gw_vec2){0, 0})),
    };
    e.uv = e.batch->source ? gw_inverse(painter->coats.items[coat].transform) : GW_IDENTITY;
    gw_spend_on_art(painter, points.count / 2.0);
    int first = e.batch->vertices.count;
    for (int i = 0; i < points.count; i++) {
        add_vertex(&e, gw_unsnap(layering->overlay.grid, area->points.items[points.first + i]));
    }
    gw_triangulation mesh = gw_triangulate_face(layering->overlay.arena, area, face);
    for (int i = 0; i < 3 * mesh.triangle_count; i += 3) {
        int corners[] = {first + mesh.origin[i], first + mesh.origin[i + 1],
                         first + mesh.origin[i + 2]};
        add_refined(&e, corners, e.variation == GW_CURVED ? 0 : MOST_BISECTIONS);
    }
    for (int i = 0; i < face->rings.count && painter->quality.feather > 0; i++) {
        gw_span ring = area->rings.items[face->rings.first + i];
        add_rim(&e, ring, first + ring.first - points.first);
    }
}

// Faces go in the order of their topmost coats, so that a rim lies over what is beside it.
void gw_emit_triangles(gw_layering *layering)
{
    const gw_area *area = &layering->area;
    gw_keyed *order = GW_ALLOC(layering->overlay.arena, gw_keyed, area->faces.count);
    int count = 0;
    for (int i = 0; i < area->faces.count; i++) {
        const gw_face *face = &area->faces.items[i];
        gw_span points = gw_face_points(area, face);
        int coat = gw_top_coat(layering, face->material);
        if (coat != GW_NONE &&
            is_visible(layering, face->material, area->points.items + points.first, points.count)) {
            order[count++] = (gw_keyed){(uint64_t)coat, i};
        }
    }
    gw_sort_keyed(layering->overlay.arena, order, count);
    for (int i = 0; i < count; i++) {
        add_face(layering, &area->faces.items[order[i].index], (int)order[i].key);
    }
}
