// Shortest paths at any angle, after Cui, Harabor and Grastien, "Compromise-free Pathfinding on a
// Navigation Mesh" (Polyanya, 2017). It is A* over the intervals that are seen from a root, which
// is the start or the corner where the path last bent.
//
// Unlike in the paper, a corner waits in the open list as a node of its own, so each is expanded
// once. And the pathfinder keeps the corners that it finds in each corner's shadow, which builds a
// reduced visibility graph as far as searches have needed it. Only the start, the corners whose
// shadow may hold the goal, and those that look out over a great many polygons, open intervals.
// None of that depends on what was kept already, so neither does the path.
#include "navigation/paths/sweep.h"

#include <assert.h>

enum {
    LARGEST_SHADOW = 512, // polygons entered; a short search must not pay for sweeping a wide plain
};

typedef struct search {
    gw_pathfinder *finder;
    gw_grid grid;
    gw_search_space space;
    int interval_count, open_count;
    int unused_interval; // the first of a list, or GW_NONE
    gw_vec2 goal;
    double best_length; // of the paths to the goal that are known
    int best_root;      // the last root of the shortest
} search;

static double side_of(const search *s, gw_vec2 ray, gw_vec2 offset)
{
    return gw_exact_cross(&s->grid, ray, offset);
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
    if (gw_has_room(s->finder, s->open_count, s->space.open_capacity)) {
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

// Root-level pruning: only the shortest way to a corner goes on round it.
static void follow_links(search *s, int parent, int first, int end)
{
    for (const gw_link *link = s->space.links + first; link < s->space.links + end; link++) {
        gw_root *root = &s->space.roots[link->root];
        double cost = s->space.roots[parent].cost + link->length;
        if (root->search != s->finder->search_count || (cost < root->cost && !root->expanded)) {
            root->search = s->finder->search_count;
            root->cost = cost;
            root->parent = parent;
            root->turns_left = link->turns_left;
            root->expanded = false;
            push(s, cost + gw_distance(root->at, s->goal), ~link->root);
        }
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
static double estimate_of(const search *s, const gw_edge_interval *interval)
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

static void open_interval(search *s, const gw_edge_interval *interval)
{
    int index = s->unused_interval;
    if (index != GW_NONE) {
        s->unused_interval = s->space.intervals[index].root;
    } else if (gw_has_room(s->finder, s->interval_count, s->space.open_capacity)) {
        index = s->interval_count++;
    } else {
        return;
    }
    s->space.intervals[index] = *interval;
    push(s, estimate_of(s, interval), index);
}

static void open_successors(search *s, const gw_sweep *sweep)
{
    if (sweep->sees_goal) {
        reach_goal(s, sweep->root);
    }
    follow_links(s, sweep->root, s->finder->link_count, sweep->end_of_links);
    for (int i = 0; i < sweep->interval_count; i++) {
        open_interval(s, &s->space.swept[i]);
    }
}

static void expand_interval(search *s, int index)
{
    gw_edge_interval *interval = &s->space.intervals[index];
    gw_sweep sweep = gw_begin_sweep(s->finder, interval->root, s->goal);
    gw_sweep_interval(&sweep, *interval);
    interval->root = s->unused_interval;
    s->unused_interval = index;
    open_successors(s, &sweep);
}

// The widest shadow on one side, which is that of a path that came along the other wall.
static gw_shadow sweep_whole_shadow(search *s, int index, bool turns_left)
{
    gw_sweep sweep = gw_begin_sweep(s->finder, index, (gw_vec2){INFINITY, INFINITY});
    gw_sweep_shadow(&sweep, gw_mul(gw_wall_of_corner(&s->space.roots[index], !turns_left), -1),
                    turns_left);
    while (sweep.interval_count > 0 && sweep.polygon_count <= LARGEST_SHADOW) {
        gw_sweep_interval(&sweep, s->space.swept[--sweep.interval_count]);
    }
    gw_shadow shadow = {.revision = s->finder->revision,
                        .range = INFINITY,
                        .tiles = gw_tiles_meeting(s->finder->navigation, sweep.bounds)};
    if (sweep.interval_count == 0) {
        gw_vec2 low = gw_sub(sweep.eye, sweep.bounds.min);
        gw_vec2 high = gw_sub(sweep.bounds.max, sweep.eye);
        shadow.range = gw_length((gw_vec2){gw_most(low.x, high.x), gw_most(low.y, high.y)});
        shadow.first_link = s->finder->link_count;
        shadow.end_of_links = s->finder->link_count = sweep.end_of_links;
    }
    return shadow;
}

static bool still_holds(const gw_shadow *shadow, const gw_navigation *navigation)
{
    if (shadow->revision == 0) {
        return false;
    }
    gw_tile_range tiles = shadow->tiles;
    for (int row = tiles.first_row; row <= tiles.last_row; row++) {
        for (int column = tiles.first_column; column <= tiles.last_column; column++) {
            if (navigation->tiles[row * navigation->columns + column]->revision >
                shadow->revision) {
                return false;
            }
        }
    }
    return true;
}

// The links of one that is swept again lie unused until the pathfinder is full, and is cleared.
static const gw_shadow *shadow_of(search *s, int index, bool turns_left)
{
    gw_shadow *shadow = &s->space.shadows[index][turns_left];
    if (shadow->revision != s->finder->revision && !still_holds(shadow, s->finder->navigation)) {
        *shadow = sweep_whole_shadow(s, index, turns_left);
    }
    shadow->revision = s->finder->revision;
    return shadow;
}

static bool may_hold_goal(const search *s, const gw_root *root, double range, gw_vec2 ray)
{
    gw_vec2 goal = gw_sub(s->goal, root->at);
    double sign = root->turns_left ? 1 : -1;
    return gw_length(goal) <= range && sign * side_of(s, ray, goal) >= 0 &&
           sign * side_of(s, gw_wall_of_corner(root, root->turns_left), goal) <= 0;
}

static void expand_corner(search *s, int index)
{
    gw_root *root = &s->space.roots[index];
    if (root->expanded) {
        return;
    }
    root->expanded = true;
    const gw_shadow *shadow = shadow_of(s, index, root->turns_left);
    gw_vec2 ray = gw_sub(root->at, s->space.roots[root->parent].at);
    if (shadow->range == INFINITY || may_hold_goal(s, root, shadow->range, ray)) {
        gw_sweep sweep = gw_begin_sweep(s->finder, index, s->goal);
        gw_sweep_shadow(&sweep, ray, root->turns_left);
        open_successors(s, &sweep);
    } else {
        follow_links(s, index, shadow->first_link, shadow->end_of_links);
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
                .grid = finder->navigation->grid,
                .space = *finder->space,
                .unused_interval = GW_NONE,
                .goal = goal->point,
                .best_length = INFINITY,
                .best_root = GW_NONE};
    finder->search_count++;
    s.space.roots[GW_START] = (gw_root){.at = start->point, .parent = GW_NONE};
    gw_sweep sweep = gw_begin_sweep(finder, GW_START, s.goal);
    gw_polygon_cursor others = start->others;
    for (const gw_navmesh_polygon *at = start->polygon; at; at = gw_next_polygon(&others)) {
        gw_sweep_polygon(&sweep, at);
    }
    open_successors(&s, &sweep);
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
