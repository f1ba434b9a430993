// Shortest paths at any angle, after Cui, Harabor and Grastien, "Compromise-free Pathfinding on a
// Navigation Mesh" (Polyanya, 2017).
//
// It is A* over intervals: the part of an edge that can be seen from a root, which is the start or
// the corner where the path last bent. Expanding an interval projects it through the polygon beyond
// onto that polygon's far edges. A corner that one of its rays grazes becomes a root in turn.
//
// This differs from the paper in two ways. An interval is held as two rays through grid points, and
// never as points of intersection, so every decision about what can be seen is exact; only lengths
// are rounded. And a corner waits in the open list as a node of its own, and then sees all of its
// shadow at once. So each corner is expanded once, however many paths of equal length lead to it.
//
// Left and right are as the root sees them. An interval always has some width. A path that runs
// along a ray is not lost by that, since the ray belongs to the intervals on both its sides.
#include "navigation/paths/pathfinder.h"

#include <assert.h>

typedef struct search {
    gw_pathfinder *finder;
    const gw_navigation *navigation;
    gw_grid grid;
    gw_search_space space;
    int root_count, interval_count, open_count;
    int unused_interval; // the first of a list, or GW_NONE
    gw_vec2 goal;
    double best_length; // of the paths to the goal that are known
    int best_root;      // the last root of the shortest
} search;

static double side_of(const search *s, gw_vec2 ray, gw_vec2 offset)
{
    return gw_exact_cross(&s->grid, ray, offset);
}

static bool has_room(search *s, int count)
{
    s->finder->overflowed |= count == s->space.capacity;
    return count < s->space.capacity;
}

static void sift_up(gw_open_node *heap, int hole, gw_open_node node)
{
    for (; hole > 0 && node.estimate < heap[(hole - 1) / 2].estimate; hole = (hole - 1) / 2) {
        heap[hole] = heap[(hole - 1) / 2];
    }
    heap[hole] = node;
}

static void push(search *s, double estimate, int index)
{
    if (has_room(s, s->open_count)) {
        sift_up(s->space.open, s->open_count++, (gw_open_node){estimate, index});
    }
}

// The hole sinks all the way before the last node fills it, which takes fewer branches.
static int pop(search *s)
{
    gw_open_node *heap = s->space.open;
    int top = heap[0].index;
    int count = --s->open_count;
    int hole = 0;
    for (int child = 1; child < count; child = 2 * hole + 1) {
        child += heap[child + 1].estimate < heap[child].estimate;
        heap[hole] = heap[child];
        hole = child;
    }
    sift_up(heap, hole, heap[count]);
    return top;
}

// The root at a point. One that is new has an infinite cost. NULL if there is no room.
static gw_root *root_at(search *s, gw_vec2 at)
{
    gw_point cell = {(int32_t)(at.x * s->grid.scale), (int32_t)(at.y * s->grid.scale)};
    int slot = (int)(gw_mix_bits(gw_sweep_key(cell)) >> (64 - s->space.slot_bits));
    for (;; slot = (slot + 1) & ((1 << s->space.slot_bits) - 1)) {
        int index = s->space.root_slots[slot];
        if (index >= s->root_count || s->space.roots[index].slot != slot) {
            break;
        }
        if (gw_same_vec2(s->space.roots[index].at, at)) {
            return &s->space.roots[index];
        }
    }
    if (!has_room(s, s->root_count)) {
        return NULL;
    }
    s->space.root_slots[slot] = s->root_count;
    gw_root *root = &s->space.roots[s->root_count++];
    *root = (gw_root){.at = at, .cost = INFINITY, .slot = slot};
    return root;
}

// Root-level pruning: only the shortest way to a corner goes on round it.
static void reach_corner(search *s, int parent, const gw_navmesh_polygon *polygon, int vertex,
                         bool turns_left)
{
    const gw_root *from = &s->space.roots[parent];
    gw_vec2 at = polygon->edges[vertex].from;
    double cost = from->cost + gw_distance(from->at, at);
    gw_root *root = root_at(s, at);
    if (root && cost < root->cost && !root->expanded) {
        *root = (gw_root){at, cost, polygon, vertex, parent, root->slot, turns_left, false};
        push(s, cost + gw_distance(at, s->goal), ~(int)(root - s->space.roots));
    }
}

static void reach_goal(search *s, int root)
{
    double length = s->space.roots[root].cost + gw_distance(s->space.roots[root].at, s->goal);
    if (length < s->best_length) {
        s->best_length = length;
        s->best_root = root;
    }
}

// The shortest way from the root through the interval to the goal, if there were no walls.
static double estimate_of(const search *s, const gw_interval *interval)
{
    const gw_root *root = &s->space.roots[interval->root];
    const gw_navmesh_polygon *polygon = interval->polygon;
    gw_vec2 left_end = polygon->edges[interval->edge].from;
    gw_vec2 along = gw_sub(polygon->edges[gw_after(interval->edge, polygon->count)].from, left_end);
    gw_vec2 goal = gw_sub(s->goal, root->at);
    double beyond = gw_cross(along, gw_sub(s->goal, left_end));
    if (beyond < 0) { // the way back is as long as the way on to the goal's mirror image
        goal = gw_mul_add(goal, -2 * beyond / gw_dot(along, along), gw_perp(along));
    }
    bool past_right = gw_cross(interval->right, goal) < 0;
    if (!past_right && gw_cross(interval->left, goal) <= 0) {
        return root->cost + gw_length(goal);
    }
    gw_vec2 ray = past_right ? interval->right : interval->left;
    double depth = side_of(s, along, gw_sub(left_end, root->at));
    gw_vec2 end = gw_mul(ray, depth / side_of(s, along, ray));
    return root->cost + gw_length(end) + gw_distance(end, goal);
}

static void open_interval(search *s, const gw_interval *interval)
{
    int index = s->unused_interval;
    if (index != GW_NONE) {
        s->unused_interval = s->space.intervals[index].root;
    } else if (has_room(s, s->interval_count)) {
        index = s->interval_count++;
    } else {
        return;
    }
    s->space.intervals[index] = *interval;
    push(s, estimate_of(s, interval), index);
}

// One of an interval's rays enters a polygon at a vertex. That casts a shadow if it is a corner,
// and so may each further vertex while the polygon's border runs along the ray.
static void graze(search *s, const gw_interval *interval, int vertex, bool on_left)
{
    const gw_navmesh_polygon *polygon = interval->polygon;
    gw_vec2 root = s->space.roots[interval->root].at;
    for (double outwards = 0; outwards == 0;) {
        int next = on_left ? gw_before(vertex, polygon->count) : gw_after(vertex, polygon->count);
        gw_vec2 offset = gw_sub(polygon->edges[next].from, root);
        outwards =
            on_left ? side_of(s, interval->left, offset) : side_of(s, offset, interval->right);
        bool has_shadow =
            outwards > 0 || (outwards == 0 && polygon->edges[on_left ? next : vertex].across);
        if (has_shadow && polygon->edges[vertex].is_corner) {
            reach_corner(s, interval->root, polygon, vertex, on_left);
        }
        vertex = next;
    }
}

// Projects an interval through its polygon. If it has just one successor, that replaces it and the
// answer is true.
static bool project(search *s, gw_interval *interval)
{
    const gw_navmesh_polygon *polygon = interval->polygon;
    const gw_navmesh_edge *edges = polygon->edges;
    gw_vec2 root = s->space.roots[interval->root].at;
    gw_vec2 right = interval->right;
    gw_vec2 left = interval->left;
    if (gw_bounds_contain(polygon->bounds, (gw_bounds){s->goal, s->goal}) &&
        gw_polygon_holds(s->navigation, polygon, s->goal) &&
        side_of(s, right, gw_sub(s->goal, root)) >= 0 &&
        side_of(s, left, gw_sub(s->goal, root)) <= 0) {
        reach_goal(s, interval->root);
        return false;
    }
    int i = gw_after(interval->edge, polygon->count);
    if (side_of(s, right, gw_sub(edges[i].from, root)) == 0) {
        graze(s, interval, i, false);
    }
    if (side_of(s, left, gw_sub(edges[interval->edge].from, root)) == 0) {
        graze(s, interval, interval->edge, true);
    }

    int next = gw_after(i, polygon->count);
    while (side_of(s, right, gw_sub(edges[next].from, root)) <= 0) {
        i = next;
        next = gw_after(i, polygon->count);
    }
    int successors = 0;
    for (bool last = false; !last; i = next, next = gw_after(i, polygon->count)) {
        gw_vec2 end = gw_sub(edges[next].from, root);
        last = side_of(s, left, end) >= 0;
        if (edges[i].across) {
            if (successors++ > 0) {
                open_interval(s, interval);
            }
            *interval = (gw_interval){right, last ? left : end, edges[i].across, edges[i].twin,
                                      interval->root};
        }
        right = end;
    }
    if (successors > 1) {
        open_interval(s, interval);
    }
    return successors == 1;
}

// Intermediate pruning: an interval that does not split goes on without waiting in the open list.
static void expand_interval(search *s, int index)
{
    gw_interval interval = s->space.intervals[index];
    s->space.intervals[index].root = s->unused_interval;
    s->unused_interval = index;
    while (project(s, &interval)) {
    }
}

// Opens the edges of a polygon that holds the root. With a `ray`, only what is on the side of it to
// which the root turns.
static void look_around(search *s, int index, const gw_navmesh_polygon *polygon, const gw_vec2 *ray)
{
    const gw_root *root = &s->space.roots[index];
    if (gw_polygon_holds(s->navigation, polygon, s->goal)) {
        reach_goal(s, index);
        return;
    }
    for (int i = 0; i < polygon->count; i++) {
        const gw_navmesh_edge *edge = &polygon->edges[i];
        if (!edge->across) {
            continue;
        }
        int next = gw_after(i, polygon->count);
        gw_interval seen = {gw_sub(edge->from, root->at),
                            gw_sub(polygon->edges[next].from, root->at), edge->across, edge->twin,
                            index};
        if (side_of(s, seen.right, seen.left) == 0) {
            // An edge that is seen end on: what lies across it is in the shadow of its nearer end.
            double overlap = gw_dot(seen.right, seen.left);
            bool on_left = overlap < gw_dot(seen.right, seen.right);
            int nearer = on_left ? next : i;
            if (overlap > 0 && polygon->edges[nearer].is_corner) {
                reach_corner(s, index, polygon, nearer, on_left);
            }
            continue;
        }
        if (ray) {
            double sign = root->turns_left ? 1 : -1;
            gw_vec2 *inner = root->turns_left ? &seen.right : &seen.left;
            if (sign * side_of(s, *ray, root->turns_left ? seen.left : seen.right) <= 0) {
                continue;
            }
            *inner = sign * side_of(s, *ray, *inner) < 0 ? *ray : *inner;
        }
        open_interval(s, &seen);
    }
}

// Looks into the corner's shadow: from the way that the path came, round to the wall.
static void expand_corner(search *s, int index)
{
    gw_root *root = &s->space.roots[index];
    if (root->expanded) {
        return;
    }
    root->expanded = true;
    gw_vec2 ray = gw_sub(root->at, s->space.roots[root->parent].at);
    const gw_navmesh_polygon *polygon = root->polygon;
    int vertex = root->vertex;
    look_around(s, index, polygon, &ray);
    for (;;) {
        const gw_navmesh_edge *edge =
            &polygon->edges[root->turns_left ? gw_before(vertex, polygon->count) : vertex];
        polygon = edge->across;
        if (!polygon) {
            return;
        }
        vertex = root->turns_left ? edge->twin : gw_after(edge->twin, polygon->count);
        look_around(s, index, polygon, NULL);
    }
}

// Lists the path, less the corners that it passes in a straight line.
static int trace_back(const search *s)
{
    gw_vec2 *points = s->space.points;
    int count = 0;
    points[count++] = s->goal;
    for (int i = s->best_root; i != GW_NONE; i = s->space.roots[i].parent) {
        gw_vec2 at = s->space.roots[i].at;
        count -= count > 1 &&
                 side_of(s, gw_sub(points[count - 1], at), gw_sub(points[count - 2], at)) == 0;
        points[count++] = at;
    }
    for (int i = 0; i < count / 2; i++) {
        gw_vec2 swapped = points[i];
        points[i] = points[count - 1 - i];
        points[count - 1 - i] = swapped;
    }
    return count;
}

int gw_shortest_path(gw_pathfinder *finder, const gw_location *start, const gw_location *goal)
{
    search s = {.finder = finder,
                .navigation = finder->navigation,
                .grid = finder->navigation->grid,
                .space = *finder->space,
                .unused_interval = GW_NONE,
                .goal = goal->point,
                .best_length = INFINITY,
                .best_root = GW_NONE};
    // The start is in no slot, so that it never stands for a corner at the same point.
    s.space.roots[s.root_count++] =
        (gw_root){.at = start->point, .parent = GW_NONE, .slot = GW_NONE, .expanded = true};
    gw_polygon_cursor others = start->others;
    for (const gw_navmesh_polygon *at = start->polygon; at; at = gw_next_polygon(&others)) {
        look_around(&s, 0, at, NULL);
    }
    while (s.open_count > 0 && s.space.open[0].estimate < s.best_length && !finder->overflowed) {
        int index = pop(&s);
        if (index < 0) {
            expand_corner(&s, ~index);
        } else {
            expand_interval(&s, index);
        }
    }
    assert(s.best_root != GW_NONE || finder->overflowed);
    return s.best_root == GW_NONE ? 0 : trace_back(&s);
}
