// Edge collapse by quadric error (Garland and Heckbert, "Surface Simplification Using Quadric Error
// Metrics", 1997). The new vertex is placed so that the enclosed volume stays as it was (Lindstrom
// and Turk, "Fast and Memory Efficient Polygonal Simplification", 1998).
//
// In place of a priority queue there are passes. Each sorts the edges roughly by cost, and
// collapses the cheapest that share no vertex, which is faster since it goes through memory in
// order.
#include "mesh/simplify/collapse.h"

#include "mesh/simplify/quadric.h"

#include <assert.h>
#include <string.h>

// A border between materials is held as firmly as a strip of surface this wide, in metres.
#define BORDER_WEIGHT 0.25

// Sliding along the surface costs this share of leaving it. That keeps the triangles of flat ground
// even, and every quadric's matrix invertible.
#define SLIDING_WEIGHT 0x1p-15

// A triangle weighs as much as its area, but at least this, or a spike's fine tip would be lost.
#define LEAST_AREA 0.25

// Cosines: a collapse turns no triangle further than the first, and folds no two past the second.
#define MOST_TURN 0.1
#define MOST_FOLD (-0.85)

enum {
    BORDER_REACH = 2,  // edges each way, over which a border's direction is taken
    MOST_VALENCE = 32, // of a vertex that a collapse makes
    PASS_SHARE = 3,    // a pass tries one edge in so many
    COST_BITS = 10,    // a float's exponent, and two bits more
};

typedef struct collapser {
    gw_half_edge_mesh *mesh;
    gw_box box;
    gw_quadric *quadrics; // for each point
    int *changed_in;      // for each point, the last pass that moved it
    int *marks;           // for each point, the last trial that had it as a neighbour
    uint16_t *costs;      // for each listed half-edge; good until one of its ends moves
    int pass, trial;      // each counts from 1
    int of_material[256]; // how many triangles remain
} collapser;

static gw_xyz point_at(const gw_half_edge_mesh *mesh, int edge)
{
    return gw_widen(mesh->points[mesh->origins[edge]]);
}

static bool is_border(const gw_half_edge_mesh *mesh, int edge)
{
    int twin = mesh->twins[edge];
    return twin == GW_NONE || mesh->materials[twin / 3] != mesh->materials[edge / 3];
}

// The next or the previous half-edge round the same patch of one material.
static int along_border(const gw_half_edge_mesh *mesh, int edge, bool forwards)
{
    for (;; edge = mesh->twins[edge]) {
        edge = forwards ? gw_next_half_edge(edge) : gw_previous_half_edge(edge);
        if (is_border(mesh, edge)) {
            return edge;
        }
    }
}

// Adds a plane that stands on the surface along the border. It follows a chord over several edges,
// since planes along the teeth of a jagged border would keep its vertices from sliding along it.
static void hold_border(const collapser *c, int edge, gw_xyz normal)
{
    const gw_half_edge_mesh *mesh = c->mesh;
    int first = edge;
    int last = edge;
    for (int i = 0; i < BORDER_REACH; i++) {
        first = along_border(mesh, first, false);
        last = along_border(mesh, last, true);
    }
    gw_xyz chord = gw_sub3(point_at(mesh, gw_next_half_edge(last)), point_at(mesh, first));
    gw_xyz half =
        gw_mul3(gw_sub3(point_at(mesh, gw_next_half_edge(edge)), point_at(mesh, edge)), 0.5);
    gw_quadric plane = gw_quadric_of_plane(gw_unit3(gw_cross3(chord, normal), normal),
                                           BORDER_WEIGHT * gw_length3(half) / 2);
    gw_quadric at_start = gw_quadric_about(&plane, gw_mul3(half, -1));
    gw_quadric at_end = gw_quadric_about(&plane, half);
    gw_add_quadric(&c->quadrics[mesh->origins[edge]], &at_start);
    gw_add_quadric(&c->quadrics[gw_end_of_half_edge(mesh, edge)], &at_end);
}

static void find_quadrics(collapser *c)
{
    const gw_half_edge_mesh *mesh = c->mesh;
    for (int t = 0; t < mesh->triangle_count; t++) {
        gw_xyz corner = point_at(mesh, 3 * t);
        gw_xyz across = gw_cross3(gw_sub3(point_at(mesh, 3 * t + 1), corner),
                                  gw_sub3(point_at(mesh, 3 * t + 2), corner));
        gw_xyz normal = gw_unit3(across, (gw_xyz){0, 1, 0});
        double share = gw_most(gw_dot3(across, normal) / 2, LEAST_AREA) / 3;
        gw_quadric plane = gw_quadric_of_plane(normal, share);
        plane.a.xx += SLIDING_WEIGHT * share;
        plane.a.yy += SLIDING_WEIGHT * share;
        plane.a.zz += SLIDING_WEIGHT * share;
        for (int edge = 3 * t; edge < 3 * t + 3; edge++) {
            gw_add_quadric(&c->quadrics[mesh->origins[edge]], &plane);
            if (is_border(mesh, edge)) {
                hold_border(c, edge, normal);
            }
        }
        c->of_material[mesh->materials[t]]++;
    }
}

// The least error of any point on the edge, as the leading bits of a float.
static uint16_t cost_of(const collapser *c, int from, int to)
{
    const gw_quadric *p = &c->quadrics[from];
    const gw_quadric *q = &c->quadrics[to];
    gw_xyz step = gw_sub3(gw_widen(c->mesh->points[to]), gw_widen(c->mesh->points[from]));
    double p_bend = gw_dot3(step, gw_apply_symmetric(&p->a, step));
    double q_bend = gw_dot3(step, gw_apply_symmetric(&q->a, step));
    double q_slope = gw_dot3(q->b, step);
    double slope = gw_dot3(p->b, step) + q_slope - q_bend;
    double at_start = p->c + q->c + q_bend - 2 * q_slope;
    float cost = (float)(at_start - slope * slope / gw_most(p_bend + q_bend, 1e-100));
    uint32_t bits;
    memcpy(&bits, &cost, sizeof bits);
    return cost > 0 ? (uint16_t)(bits >> (31 - COST_BITS)) : 0;
}

// Lists one half of each edge that may collapse, the cheapest first. Returns their count.
static int sort_edges(const collapser *c, int *unsorted, int *sorted)
{
    const gw_half_edge_mesh *mesh = c->mesh;
    int starts[(1 << COST_BITS) + 1] = {0};
    int count = 0;
    for (int t = 0; t < mesh->triangle_count; t++) {
        const int *corners = &mesh->origins[3 * t];
        for (int k = 0; k < 3 && corners[0] != GW_NONE; k++) {
            int from = corners[k];
            int to = corners[gw_after(k, 3)];
            if (from < to && !mesh->locked[from] && !mesh->locked[to]) {
                if (gw_max(c->changed_in[from], c->changed_in[to]) == c->pass - 1) {
                    c->costs[3 * t + k] = cost_of(c, from, to);
                }
                starts[c->costs[3 * t + k] + 1]++;
                unsorted[count++] = 3 * t + k;
            }
        }
    }
    for (int cost = 0; cost < 1 << COST_BITS; cost++) {
        starts[cost + 1] += starts[cost];
    }
    for (int i = 0; i < count; i++) {
        sorted[starts[c->costs[unsorted[i]]]++] = unsorted[i];
    }
    return count;
}

// The triangles that outlast a collapse, anticlockwise round the edge. Triangle i has the corners
// rim[i] and rim[i + 1], and one end of the edge. Positions are from the edge's start.
typedef struct fan {
    int edges[MOST_VALENCE]; // from that end to rim[i]
    gw_xyz rim[MOST_VALENCE + 1];
    int count;
    int count_at_start; // these come first
    gw_xyz start, step; // where the edge begins, and from there to its end
} fan;

// False if the ends have a neighbour in common besides the two across the edge, since the collapse
// would then pinch the surface (the link condition).
static bool gather_fan(collapser *c, int edge, fan *f)
{
    const gw_half_edge_mesh *mesh = c->mesh;
    f->start = point_at(mesh, edge);
    f->step = gw_sub3(point_at(mesh, mesh->twins[edge]), f->start);
    f->count = 0;
    c->trial++;
    for (int side = 0; side < 2; side++, edge = mesh->twins[edge]) {
        f->count_at_start = f->count;
        int last = gw_next_half_edge(mesh->twins[edge]);
        for (int spoke = gw_turn_about_origin(mesh, edge); spoke != last;
             spoke = gw_turn_about_origin(mesh, spoke)) {
            int neighbor = gw_end_of_half_edge(mesh, spoke);
            if (f->count == MOST_VALENCE || c->marks[neighbor] == c->trial) {
                return false;
            }
            c->marks[neighbor] = c->trial;
            f->edges[f->count] = spoke;
            f->rim[f->count++] = gw_sub3(gw_widen(mesh->points[neighbor]), f->start);
        }
    }
    if (f->count < 3) {
        return false;
    }
    f->rim[f->count] = f->rim[0];
    return true;
}

// The point of least error on the plane of those that keep the volume. Where the fan is so nearly
// closed that this plane lies far off, the volume gives way.
static gw_xyz best_point(const fan *f, const gw_quadric *error)
{
    gw_xyz gradient = {0, 0, 0};
    double volume = 0;
    for (int i = 0; i < f->count; i++) {
        gw_xyz across = gw_cross3(f->rim[i], f->rim[i + 1]);
        gradient = gw_add3(gradient, across);
        volume += i < f->count_at_start ? 0 : gw_dot3(across, f->step);
    }
    gw_symmetric_matrix inverse = gw_invert_symmetric(&error->a);
    gw_xyz best = gw_mul3(gw_apply_symmetric(&inverse, error->b), -1);
    gw_xyz way = gw_apply_symmetric(&inverse, gradient);
    gw_xyz shift =
        gw_mul3(way, (volume - gw_dot3(gradient, best)) / gw_most(gw_dot3(gradient, way), 1e-100));
    return gw_dot3(shift, shift) < gw_dot3(f->step, f->step) / 4 ? gw_add3(best, shift) : best;
}

// Whether the cosine of the angle between two vectors is over a bound; never if one has no length.
static bool is_within(gw_xyz a, gw_xyz b, double cosine)
{
    double dot = gw_dot3(a, b);
    return dot * fabs(dot) > cosine * fabs(cosine) * gw_dot3(a, a) * gw_dot3(b, b);
}

static bool stays_unfolded(const fan *f, gw_xyz point)
{
    gw_xyz before = gw_cross3(gw_sub3(f->rim[f->count - 1], point), gw_sub3(f->rim[0], point));
    for (int i = 0; i < f->count; i++) {
        gw_xyz side = gw_sub3(f->rim[i + 1], f->rim[i]);
        gw_xyz old =
            gw_cross3(i < f->count_at_start ? f->rim[i] : gw_sub3(f->rim[i], f->step), side);
        gw_xyz now = gw_cross3(gw_sub3(f->rim[i], point), side);
        if (!is_within(old, now, MOST_TURN) || !is_within(before, now, MOST_FOLD)) {
            return false;
        }
        before = now;
    }
    return true;
}

static void remove_triangle(collapser *c, int edge)
{
    gw_half_edge_mesh *mesh = c->mesh;
    int left = mesh->twins[gw_previous_half_edge(edge)];
    int right = mesh->twins[gw_next_half_edge(edge)];
    assert(left != GW_NONE && right != GW_NONE);
    mesh->twins[left] = right;
    mesh->twins[right] = left;
    int *corners = &mesh->origins[edge - edge % 3];
    corners[0] = corners[1] = corners[2] = GW_NONE;
    c->of_material[mesh->materials[edge / 3]]--;
    mesh->remaining--;
}

static bool try_collapse(collapser *c, int edge)
{
    gw_half_edge_mesh *mesh = c->mesh;
    int twin = mesh->twins[edge];
    int kept = mesh->origins[edge];
    fan f;
    if (c->of_material[mesh->materials[edge / 3]] <= 2 ||
        c->of_material[mesh->materials[twin / 3]] <= 2 || !gather_fan(c, edge, &f)) {
        return false;
    }
    gw_quadric error = gw_quadric_about(&c->quadrics[mesh->origins[twin]], gw_mul3(f.step, -1));
    gw_add_quadric(&error, &c->quadrics[kept]);
    gw_xyz best = gw_add3(f.start, best_point(&f, &error));
    gw_vec3 point = gw_narrow((gw_xyz){gw_clamp(best.x, c->box.min.x, c->box.max.x),
                                       gw_clamp(best.y, c->box.min.y, c->box.max.y),
                                       gw_clamp(best.z, c->box.min.z, c->box.max.z)});
    gw_xyz moved = gw_sub3(gw_widen(point), f.start);
    if (!stays_unfolded(&f, moved)) {
        return false;
    }
    mesh->points[kept] = point;
    mesh->normals = NULL;
    c->quadrics[kept] = gw_quadric_about(&error, moved);
    c->changed_in[kept] = c->pass;
    for (int i = f.count_at_start; i < f.count; i++) {
        mesh->origins[f.edges[i]] = kept;
    }
    remove_triangle(c, edge);
    remove_triangle(c, twin);
    return true;
}

// An edge that cannot collapse does not count towards the pass's share, or enough cheap ones would
// hold up all the rest.
static void run_pass(collapser *c, const int *edges, int count, int target)
{
    const gw_half_edge_mesh *mesh = c->mesh;
    int share = count / PASS_SHARE + 1;
    for (int i = 0; i < count && share > 0 && mesh->remaining > target; i++) {
        int from = mesh->origins[edges[i]];
        bool is_stale = from == GW_NONE || c->changed_in[from] == c->pass ||
                        c->changed_in[gw_end_of_half_edge(mesh, edges[i])] == c->pass;
        share -= is_stale || try_collapse(c, edges[i]);
    }
}

void gw_collapse_edges(gw_arena *arena, gw_half_edge_mesh *mesh, gw_box box, int target)
{
    if (mesh->remaining <= target) {
        return;
    }
    gw_arena *scratch = gw_arena_open(arena);
    int most_edges = 3 * mesh->triangle_count / 2;
    collapser c = {.mesh = mesh,
                   .box = box,
                   .quadrics = GW_ZEROED(scratch, gw_quadric, mesh->point_count),
                   .changed_in = GW_ZEROED(scratch, int, mesh->point_count),
                   .marks = GW_ZEROED(scratch, int, mesh->point_count),
                   .costs = GW_ALLOC(scratch, uint16_t, 3 * mesh->triangle_count)};
    int *unsorted = GW_ALLOC(scratch, int, most_edges);
    int *sorted = GW_ALLOC(scratch, int, most_edges);
    find_quadrics(&c);
    for (int before = GW_NONE; mesh->remaining > target && mesh->remaining != before;) {
        before = mesh->remaining;
        c.pass++;
        run_pass(&c, sorted, sort_edges(&c, unsorted, sorted), target);
    }
    gw_arena_close(scratch);
}
