// Heights and normals come from the contours as they were drawn, not from the triangles. So neither
// a seam nor a chunk's border shows in the shading.
#include "mesh/relief.h"

#include "geometry/reshape/inset.h"
#include "math/trig.h"

#define SMOOTH_COSINE 0.76 // a turn of over 40 degrees is a corner
#define DETAIL 0.02        // of the bevel's width: how far an inner contour may stray
#define NEIGHBOURHOOD 1.5  // of a band's width: how far the contours around a vertex are sought

typedef struct gw_contour_segment {
    gw_point from, to;
    gw_vec2 out_from, out_to; // the outward unit normals at its ends
    int contour;              // 0 is the outline
} segment;

// A segment's way out of a vertex of the graph.
typedef struct gw_spoke {
    int segment;
    int sign; // 1 if the segment leads away from the vertex, else -1
    int next; // at the same vertex
} spoke;

// Where on the quarter circle a contour lies: x falls from 1 at the outline, and y rises to 1.
static gw_vec2 profile(gw_bevel bevel, double contour)
{
    return gw_direction_degrees(90 * contour / bevel.bands);
}

// The bevel stops just short of its width, so that a tile twice that wide still has a full ridge.
static double band_width(gw_bevel bevel, int band)
{
    double share = profile(bevel, band).x - profile(bevel, band + 1).x;
    return bevel.width * (1 - DETAIL) * share;
}

static double contour_drop(gw_bevel bevel, int contour)
{
    return bevel.height * (1 - profile(bevel, contour).y);
}

// The rim leans a little to the front, so that it is not edge-on to the viewer.
static gw_facing contour_facing(gw_bevel bevel, int contour, gw_vec2 out)
{
    gw_vec2 at = profile(bevel, gw_most(contour, 0.25));
    gw_vec2 slope = gw_normalize((gw_vec2){at.x * bevel.height, at.y * bevel.width});
    return (gw_facing){gw_mul(out, slope.x), slope.y};
}

static gw_vec2 way(gw_point from, gw_point to)
{
    return gw_sub(gw_as_vector(to), gw_as_vector(from));
}

// The normal of an edge where it meets its neighbour. The longer has more say, so that a straight
// side stays flat up to the curve that follows it.
static gw_vec2 outward(gw_vec2 edge, gw_vec2 neighbour)
{
    bool smooth = gw_dot(edge, neighbour) > SMOOTH_COSINE * gw_length(edge) * gw_length(neighbour);
    return gw_normalize(gw_perp(gw_mul(smooth ? gw_add(edge, neighbour) : edge, -1)));
}

static void add_segments(gw_relief *relief, const gw_area *area, int contour)
{
    GW_RESERVE(relief->arena, relief->segments, area->points.count);
    for (int r = 0; r < area->rings.count; r++) {
        const gw_point *p = area->points.items + area->rings.items[r].first;
        int count = area->rings.items[r].count;
        for (int i = 0; i < count; i++) {
            int j = gw_after(i, count);
            gw_vec2 edge = way(p[i], p[j]);
            GW_PUSH(relief->arena, relief->segments,
                    (segment){p[i], p[j], outward(edge, way(p[gw_before(i, count)], p[i])),
                              outward(edge, way(p[j], p[gw_after(j, count)])), contour});
        }
    }
}

gw_relief gw_draw_relief(gw_weighted_rings *weighted, const gw_area *area, gw_bevel bevel)
{
    gw_relief relief = {.arena = weighted->arena, .bevel = bevel};
    gw_arena *scratch = gw_arena_open(weighted->arena);
    gw_area line = *area;
    if (gw_has_seams(area)) {
        line = gw_silhouette(scratch, area);
        gw_add_weighted_rings(weighted, &line, (gw_span){0, line.rings.count}, 0);
    }
    relief.first_segment = weighted->points.count - line.points.count;
    add_segments(&relief, &line, 0);
    for (int band = 0; band < bevel.bands; band++) {
        line = gw_inset_area(scratch, &line, band_width(bevel, band), DETAIL * bevel.width);
        gw_add_weighted_rings(weighted, &line, (gw_span){0, line.rings.count}, 1);
        add_segments(&relief, &line, band + 1);
    }
    gw_arena_close(scratch);
    return relief;
}

static void add_spoke(gw_relief *relief, int vertex, int index, int sign)
{
    GW_PUSH(relief->arena, relief->spokes, (spoke){index, sign, relief->first_spoke[vertex]});
    relief->first_spoke[vertex] = relief->spokes.count - 1;
}

void gw_survey_relief(gw_relief *relief, const gw_arrangement *graph)
{
    relief->graph = graph;
    relief->first_spoke = gw_filled_ints(relief->arena, graph->vertex_count, GW_NONE);
    for (int e = 0; e < graph->edge_count; e++) {
        const gw_edge *edge = &graph->edges[e];
        for (int u = edge->first_use; u < edge[1].first_use; u++) {
            int index = graph->uses[u].segment - relief->first_segment;
            if (index >= 0 && index < relief->segments.count) {
                add_spoke(relief, edge->from, index, graph->uses[u].winding);
                add_spoke(relief, edge->to, index, -graph->uses[u].winding);
            }
        }
    }
}

// The segment's normal, where it comes nearest to the point.
static gw_vec2 normal_along(const segment *s, gw_point point)
{
    if (gw_same_point(point, s->from) || gw_same_point(point, s->to)) {
        return gw_same_point(point, s->from) ? s->out_from : s->out_to;
    }
    gw_vec2 edge = way(s->from, s->to);
    double t = gw_dot(way(s->from, point), edge) / gw_dot(edge, edge);
    return gw_normalize(gw_lerp(s->out_from, s->out_to, gw_clamp(t, 0, 1)));
}

// Of the segments at the vertex, the one that leaves it most nearly in that direction; or NULL.
static const segment *segment_towards(const gw_relief *relief, int vertex, gw_vec2 towards)
{
    const segment *best = NULL;
    double closest = -INFINITY;
    for (int i = relief->first_spoke[vertex]; i != GW_NONE; i = relief->spokes.items[i].next) {
        const segment *s = &relief->segments.items[relief->spokes.items[i].segment];
        gw_vec2 edge = way(s->from, s->to);
        double closeness = relief->spokes.items[i].sign * gw_dot(edge, towards) / gw_length(edge);
        if (closeness > closest) {
            closest = closeness;
            best = s;
        }
    }
    return best;
}

static void index_segments(gw_relief *relief)
{
    gw_bounds *boxes = GW_ALLOC(relief->arena, gw_bounds, relief->segments.count);
    for (int i = 0; i < relief->segments.count; i++) {
        const segment *s = &relief->segments.items[i];
        gw_vec2 ends[2] = {gw_as_vector(s->from), gw_as_vector(s->to)};
        boxes[i] = gw_bounds_of_points(ends, 2);
    }
    relief->tree = gw_make_bvh(relief->arena, boxes, relief->segments.count);
}

typedef struct sample {
    double drop;
    gw_facing facing;
} sample;

// A vertex within a band, such as a chunk's corner, takes after the contours on either side.
static sample sample_between(gw_relief *relief, int vertex, int band)
{
    if (!relief->tree.nodes) {
        index_segments(relief);
    }
    gw_point point = relief->graph->vertices[vertex];
    gw_vec2 at = gw_as_vector(point);
    double width = band_width(relief->bevel, band);
    double nearest[2] = {width, width};
    gw_facing sum = {{0, 0}, 0};
    gw_bvh_search search = {.tree = &relief->tree,
                            .within = gw_bounds_grow((gw_bounds){at, at}, NEIGHBOURHOOD * width)};
    for (int i = gw_next_box(&search); i != GW_NONE; i = gw_next_box(&search)) {
        const segment *s = &relief->segments.items[i];
        double distance = gw_distance_to_segment(at, gw_as_vector(s->from), gw_as_vector(s->to));
        if ((s->contour == band || s->contour == band + 1) && distance < NEIGHBOURHOOD * width) {
            gw_facing facing = contour_facing(relief->bevel, s->contour, normal_along(s, point));
            double weight = (NEIGHBOURHOOD * width - distance) / (distance + 1);
            sum = (gw_facing){gw_mul_add(sum.out, weight, facing.out), sum.up + weight * facing.up};
            nearest[s->contour - band] = gw_least(nearest[s->contour - band], distance);
        }
    }
    double low = contour_drop(relief->bevel, band);
    double high = contour_drop(relief->bevel, band + 1);
    return (sample){low + (high - low) * nearest[0] / gw_most(nearest[0] + nearest[1], 1), sum};
}

double gw_relief_drop(gw_relief *relief, int vertex, int band)
{
    if (band >= relief->bevel.bands) {
        return 0;
    }
    const segment *s = segment_towards(relief, vertex, (gw_vec2){1, 0});
    return s ? contour_drop(relief->bevel, s->contour) : sample_between(relief, vertex, band).drop;
}

gw_facing gw_relief_facing(gw_relief *relief, int vertex, int band, gw_vec2 towards)
{
    if (band >= relief->bevel.bands) {
        return (gw_facing){{0, 0}, 1};
    }
    const segment *s = segment_towards(relief, vertex, towards);
    if (!s) {
        return sample_between(relief, vertex, band).facing;
    }
    return contour_facing(relief->bevel, s->contour,
                          normal_along(s, relief->graph->vertices[vertex]));
}

gw_vec2 gw_wall_facing(const gw_relief *relief, int vertex, gw_vec2 towards)
{
    const segment *s = segment_towards(relief, vertex, towards);
    return s ? normal_along(s, relief->graph->vertices[vertex]) : (gw_vec2){0, 0};
}
