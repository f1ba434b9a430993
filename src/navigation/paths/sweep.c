// What a root can see, a polygon at a time.
//
// An interval is the part of an edge that the root sees. Projecting it through the polygon beyond
// gives intervals on that polygon's far edges, and the corners that its two rays graze. It is held
// as two rays through grid points, and never as points of intersection, so every decision is exact.
//
// Left and right are as the root sees them. An interval always has some width. A path that runs
// along a ray is not lost by that, since the ray belongs to the intervals on both its sides.
#include "navigation/paths/sweep.h"

static double side_of(const gw_sweep *s, gw_vec2 ray, gw_vec2 offset)
{
    return gw_exact_cross(&s->grid, ray, offset);
}

gw_sweep gw_begin_sweep(gw_pathfinder *finder, int root, gw_vec2 goal)
{
    gw_vec2 eye = finder->space->roots[root].at;
    return (gw_sweep){.finder = finder,
                      .grid = finder->navigation->grid,
                      .root = root,
                      .eye = eye,
                      .goal = goal,
                      .end_of_links = finder->link_count,
                      .bounds = {eye, eye}};
}

// The root at a corner, or GW_NONE if it is new and there is no room.
static int root_at(gw_sweep *s, const gw_navmesh_polygon *polygon, int vertex)
{
    gw_pathfinder *finder = s->finder;
    gw_search_space *space = finder->space;
    gw_vec2 at = polygon->edges[vertex].from;
    int slot = (int)(gw_mix_bits(gw_sweep_key(gw_snap(s->grid, at))) >> (64 - space->slot_bits));
    for (;; slot = (slot + 1) & ((1 << space->slot_bits) - 1)) {
        int index = space->root_slots[slot];
        if (index == GW_START || index >= finder->root_count || space->roots[index].slot != slot) {
            break;
        }
        if (gw_same_vec2(space->roots[index].at, at)) {
            space->roots[index].polygon = polygon; // the one that it had may have been replaced
            space->roots[index].vertex = vertex;
            return index;
        }
    }
    if (!gw_has_room(finder, finder->root_count, space->capacity)) {
        return GW_NONE;
    }
    space->roots[finder->root_count] =
        (gw_root){.at = at, .polygon = polygon, .vertex = vertex, .slot = slot};
    space->shadows[finder->root_count][0].revision = 0;
    space->shadows[finder->root_count][1].revision = 0;
    return space->root_slots[slot] = finder->root_count++;
}

static void add_link(gw_sweep *s, const gw_navmesh_polygon *polygon, int vertex, bool turns_left)
{
    gw_search_space *space = s->finder->space;
    int root = root_at(s, polygon, vertex);
    if (root != GW_NONE && gw_has_room(s->finder, s->end_of_links, space->link_capacity)) {
        space->links[s->end_of_links++] =
            (gw_link){gw_distance(s->eye, space->roots[root].at), root, turns_left};
    }
}

static void add_interval(gw_sweep *s, gw_edge_interval interval)
{
    gw_search_space *space = s->finder->space;
    if (gw_has_room(s->finder, s->interval_count, space->open_capacity)) {
        space->swept[s->interval_count++] = interval;
    }
}

// Returns whether the polygon holds the goal.
static bool enter(gw_sweep *s, const gw_navmesh_polygon *polygon)
{
    s->polygon_count++;
    s->bounds = gw_bounds_union(s->bounds, polygon->bounds);
    return gw_bounds_contain(polygon->bounds, (gw_bounds){s->goal, s->goal}) &&
           gw_polygon_holds(s->finder->navigation, polygon, s->goal);
}

// One of an interval's rays enters a polygon at a vertex. That casts a shadow if it is a corner,
// and so may each further vertex while the polygon's border runs along the ray.
static void graze(gw_sweep *s, const gw_edge_interval *interval, int vertex, bool on_left)
{
    const gw_navmesh_polygon *polygon = interval->polygon;
    for (double outwards = 0; outwards == 0;) {
        int next = on_left ? gw_before(vertex, polygon->count) : gw_after(vertex, polygon->count);
        gw_vec2 offset = gw_sub(polygon->edges[next].from, s->eye);
        outwards =
            on_left ? side_of(s, interval->left, offset) : side_of(s, offset, interval->right);
        bool has_shadow =
            outwards > 0 || (outwards == 0 && polygon->edges[on_left ? next : vertex].across);
        if (has_shadow && polygon->edges[vertex].is_corner) {
            add_link(s, polygon, vertex, on_left);
        }
        vertex = next;
    }
}

// Projects an interval through its polygon. If it has just one successor, that replaces it and the
// answer is true.
static bool project(gw_sweep *s, gw_edge_interval *interval)
{
    const gw_navmesh_polygon *polygon = interval->polygon;
    const gw_navmesh_edge *edges = polygon->edges;
    gw_vec2 root = s->eye;
    gw_vec2 right = interval->right;
    gw_vec2 left = interval->left;
    if (enter(s, polygon) && side_of(s, right, gw_sub(s->goal, root)) >= 0 &&
        side_of(s, left, gw_sub(s->goal, root)) <= 0) {
        s->sees_goal = true;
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
                add_interval(s, *interval);
            }
            *interval = (gw_edge_interval){right, last ? left : end, edges[i].across, edges[i].twin,
                                           interval->root};
        }
        right = end;
    }
    if (successors > 1) {
        add_interval(s, *interval);
    }
    return successors == 1;
}

// Intermediate pruning: an interval that does not split goes straight on.
void gw_sweep_interval(gw_sweep *s, gw_edge_interval interval)
{
    while (project(s, &interval)) {
    }
}

// Finds the edges of a polygon that holds the root. With a `ray`, only what is to the left of it,
// or else to the right.
static void look_around(gw_sweep *s, const gw_navmesh_polygon *polygon, const gw_vec2 *ray,
                        bool to_left)
{
    if (enter(s, polygon)) {
        s->sees_goal = true;
        return;
    }
    for (int i = 0; i < polygon->count; i++) {
        const gw_navmesh_edge *edge = &polygon->edges[i];
        if (!edge->across) {
            continue;
        }
        int next = gw_after(i, polygon->count);
        gw_edge_interval seen = {gw_sub(edge->from, s->eye),
                                 gw_sub(polygon->edges[next].from, s->eye), edge->across,
                                 edge->twin, s->root};
        if (side_of(s, seen.right, seen.left) == 0) {
            // An edge that is seen end on: what lies across it is in the shadow of its nearer end.
            double overlap = gw_dot(seen.right, seen.left);
            bool on_left = overlap < gw_dot(seen.right, seen.right);
            int nearer = on_left ? next : i;
            if (overlap > 0 && polygon->edges[nearer].is_corner) {
                add_link(s, polygon, nearer, on_left);
            }
            continue;
        }
        if (ray) {
            double sign = to_left ? 1 : -1;
            gw_vec2 *inner = to_left ? &seen.right : &seen.left;
            if (sign * side_of(s, *ray, to_left ? seen.left : seen.right) <= 0) {
                continue;
            }
            *inner = sign * side_of(s, *ray, *inner) < 0 ? *ray : *inner;
        }
        add_interval(s, seen);
    }
}

void gw_sweep_polygon(gw_sweep *s, const gw_navmesh_polygon *polygon)
{
    look_around(s, polygon, NULL, false);
}

// A polygon's vertex, on a walk round it.
typedef struct fan {
    const gw_navmesh_polygon *polygon;
    int vertex;
} fan;

static gw_vec2 far_end(fan at, bool to_left)
{
    int count = at.polygon->count;
    return at.polygon->edges[to_left ? gw_before(at.vertex, count) : gw_after(at.vertex, count)]
        .from;
}

// Steps to the next polygon on the left or the right, unless there is a wall.
static bool turn(fan *at, bool to_left)
{
    const gw_navmesh_edge *edge =
        &at->polygon->edges[to_left ? gw_before(at->vertex, at->polygon->count) : at->vertex];
    if (edge->across) {
        *at = (fan){edge->across, to_left ? edge->twin : gw_after(edge->twin, edge->across->count)};
    }
    return edge->across;
}

static fan turn_to_wall(const gw_root *corner, bool to_left)
{
    fan at = {corner->polygon, corner->vertex};
    while (turn(&at, to_left)) {
    }
    return at;
}

gw_vec2 gw_wall_of_corner(const gw_root *corner, bool on_left)
{
    return gw_sub(far_end(turn_to_wall(corner, on_left), on_left), corner->at);
}

// It goes from the wall back to the ray.
void gw_sweep_shadow(gw_sweep *s, gw_vec2 ray, bool turns_left)
{
    fan at = turn_to_wall(&s->finder->space->roots[s->root], turns_left);
    double sign = turns_left ? 1 : -1;
    while (sign * side_of(s, ray, gw_sub(far_end(at, !turns_left), s->eye)) > 0) {
        look_around(s, at.polygon, NULL, turns_left);
        turn(&at, !turns_left);
    }
    look_around(s, at.polygon, &ray, turns_left);
}
