// An agent leaves a surface only past one of its ends, and gets onto a higher one only past one of
// that one's ends, or up through it. So links are looked for from those ends alone, and open ground
// costs nothing.
//
// From an end, the columns are scanned outwards. Each surface that they meet gets one jump to it
// and one from it: the shortest that is clear, as low as it can be.
#include "navigation/platformer/links.h"

#include "navigation/platformer/arcs.h"

enum {
    COLUMNS_BETWEEN_TRIES = 3,
    COLUMNS_BETWEEN_CLIMBS = 16, // up through a long one-way ledge
    HEIGHTS_TRIED = 3,
    WIDEST_HURDLE = 5, // in widths: a ridge with no firm top, which is jumped from its foot
};

// The jumps in one direction between the anchor and a surface.
typedef struct attempt {
    int next_try; // the column of the scan; INT32_MAX once one is found
    const gw_barrier *suspects[HEIGHTS_TRIED];
} attempt;

// A surface, as far as the scan has followed it.
typedef struct trail {
    double y; // in the next column
    attempt to_it, from_it;
} trail;

typedef GW_ARRAY(trail) trail_array;

typedef struct linker {
    gw_arena *arena;
    const gw_platform_graph *graph;
    const gw_agent *agent;
    const gw_node *anchor;
    int way;
    bool faces_wall;
    gw_platform_links *links;
} linker;

gw_bounds gw_reach_of_anchor(const gw_agent *agent, gw_vec2 anchor, int way)
{
    gw_vec2 fastest = {agent->speed, sqrt(2 * agent->gravity * agent->jump_height)};
    double spare = agent->margin + gw_length(gw_step_error(agent, fastest));
    double near = 2 * agent->width + spare;
    spare += (agent->width / agent->spacing + 1) * agent->climb; // for the room round a landing
    gw_vec2 low = {near + (way < 0 ? agent->reach : 0), agent->jump_height + agent->height + spare};
    gw_vec2 high = {near + (way > 0 ? agent->reach : 0),
                    gw_most(agent->jump_height, way ? agent->max_drop : 0) + agent->height + spare};
    return (gw_bounds){gw_sub(anchor, low), gw_add(anchor, high)};
}

static bool is_brink(const gw_node *node, int way)
{
    return node->room[way > 0] == 0 && node->falls[way > 0];
}

// It stands a few steps back from an end, or as far back as it firmly can.
static bool is_take_off(const gw_node *node, int way)
{
    int ahead = node->room[way > 0];
    int behind = node->room[way < 0] - (node->falls[way < 0] ? GW_FIRM_STEPS : 0);
    return gw_is_firm(node) && (ahead == GW_FIRM_STEPS || (ahead < GW_FIRM_STEPS && behind == 0));
}

bool gw_is_anchor(const gw_platform_graph *graph, const gw_node *node, int way)
{
    if (way != 0) {
        return is_brink(node, way) || is_take_off(node, way);
    }
    if (!node->is_one_way || !gw_is_firm(node)) {
        return false;
    }
    if (fmod(node->at.x, COLUMNS_BETWEEN_CLIMBS * graph->agent.spacing) == 0) {
        return true;
    }
    // A ledge between two walls may be too short for that, so it has one by its left end.
    const gw_platform_tile *tile = NULL;
    const gw_node *left = gw_node_at(graph, gw_place_beside(&graph->agent, node, 0), &tile);
    return left && !(gw_can_walk(left, 0) && left->is_one_way);
}

static void add_link(const linker *l, gw_move move)
{
    GW_PUSH(l->arena, *l->links, (gw_platform_link){move, l->anchor->at, l->way});
}

// The least height above the take-off at which a jump may peak. It must get well over both ends,
// and stay up for long enough to cover the distance.
static double lowest_apex(const gw_agent *agent, gw_vec2 by)
{
    double rise = gw_most(-by.y, 0);
    double error = sqrt(2 * agent->gravity * rise) * agent->time_step / 2;
    double apex = rise + error + agent->width / 8 + agent->margin;
    double seconds = fabs(by.x) / agent->speed;
    double rising = seconds > 0 ? agent->gravity * seconds / 2 - by.y / seconds : 0;
    if (rising > 0 && rising < agent->gravity * seconds) {
        apex = gw_most(apex, rising * rising / (2 * agent->gravity));
    }
    return apex;
}

// Whether the surface goes on for so far to that side, or ends at a wall.
static bool has_room(const linker *l, const gw_node *node, int side, double distance)
{
    const gw_platform_tile *tile = NULL;
    for (int steps = (int)ceil(distance / l->agent->spacing); steps > node->room[side]; steps--) {
        if (node->room[side] <= GW_FIRM_STEPS) {
            return !node->falls[side];
        }
        node = gw_node_at(l->graph, gw_place_beside(l->agent, node, side), &tile);
    }
    return true;
}

// An engine's steps put the whole arc a little too low or too high, and the flatter it comes down,
// the further that moves its end.
static bool lands_safely(const linker *l, const gw_arc *arc, const gw_node *end)
{
    const gw_agent *agent = l->agent;
    gw_vec2 error = gw_step_error(agent, arc->velocity);
    double down = arc->velocity.y + agent->gravity * arc->seconds;
    double square = down * down - 2 * agent->gravity * (error.y + agent->margin / 2);
    if (square <= 0) {
        return false;
    }
    double miss = error.x + fabs(arc->velocity.x) * (down - sqrt(square)) / agent->gravity;
    return miss <= agent->width && has_room(l, end, 0, miss) && has_room(l, end, 1, miss);
}

static bool try_jump(const linker *l, const gw_node *start, const gw_node *end,
                     const gw_barrier **suspects)
{
    const gw_agent *agent = l->agent;
    gw_vec2 from = start->at, to = end->at, by = gw_sub(to, from);
    double lowest = lowest_apex(agent, by);
    for (int i = 0; i < HEIGHTS_TRIED && lowest <= agent->jump_height; i++) {
        double share = (double)i / (HEIGHTS_TRIED - 1);
        double apex = lowest + (agent->jump_height - lowest) * share * share;
        double up = sqrt(2 * apex / agent->gravity);
        double seconds = up + sqrt(2 * (apex + by.y) / agent->gravity);
        gw_vec2 velocity = {gw_clamp(by.x / seconds, -agent->speed, agent->speed),
                            -agent->gravity * up};
        gw_arc arc = {from, to, velocity, seconds, true};
        if (lands_safely(l, &arc, end) && gw_is_arc_clear(l->graph, &arc, &suspects[i])) {
            add_link(l, (gw_move){GW_MOVE_JUMP, from, to, velocity, seconds});
            return true;
        }
    }
    return false;
}

static void attempt_jump(const linker *l, attempt *tried, int column, const gw_node *from,
                         const gw_node *to)
{
    if (column >= tried->next_try &&
        lowest_apex(l->agent, gw_sub(to->at, from->at)) <= l->agent->jump_height) {
        bool is_found = try_jump(l, from, to, tried->suspects);
        tried->next_try = is_found ? INT32_MAX : column + COLUMNS_BETWEEN_TRIES;
    }
}

static trail visit_node(const linker *l, const gw_node *node, int column, trail_array trails)
{
    // Behind a wall, a surface that begins with a brink finds the same jumps by itself.
    trail followed = {.to_it.next_try = l->faces_wall && node->falls[l->way < 0] ? INT32_MAX : 0};
    for (int i = 0; i < trails.count; i++) {
        if (trails.items[i].y == node->at.y) {
            followed = trails.items[i];
        }
    }
    if (gw_is_firm(node)) {
        if (node->at.y <= l->anchor->at.y + l->agent->max_drop) {
            attempt_jump(l, &followed.to_it, column, l->anchor, node);
        }
        // A higher surface has an end of its own to leave by.
        if (node->at.y > l->anchor->at.y && !l->faces_wall) {
            attempt_jump(l, &followed.from_it, column, node, l->anchor);
        }
    }
    followed.y = node->beside[l->way > 0];
    return followed;
}

static void find_jumps(const linker *l)
{
    const gw_agent *agent = l->agent;
    gw_arena *scratch = gw_arena_open(l->arena);
    trail_array trails[2] = {{0}};
    double reach =
        l->faces_wall ? gw_least(agent->reach, WIDEST_HURDLE * agent->width) : agent->reach;
    double top = l->anchor->at.y - agent->jump_height;
    double bottom = l->anchor->at.y + gw_most(agent->max_drop, agent->jump_height);
    for (int column = GW_FIRM_STEPS + 1; column * agent->spacing <= reach; column++) {
        double x = l->anchor->at.x + l->way * column * agent->spacing;
        trail_array *next = &trails[column % 2];
        next->count = 0;
        gw_cell_range strip = gw_tiles_within(&l->graph->tiles, (gw_bounds){{x, top}, {x, bottom}});
        GW_EACH_CELL (cell, strip) {
            const gw_platform_tile *tile = gw_platform_tile_at(l->graph, cell);
            gw_span nodes = tile ? gw_column_of(agent, tile, x) : (gw_span){0};
            for (int i = nodes.first; i < nodes.first + nodes.count; i++) {
                const gw_node *node = &tile->nodes[i];
                if (node->at.y >= top && node->at.y <= bottom) {
                    trail followed = visit_node(l, node, column, trails[1 - column % 2]);
                    GW_PUSH(scratch, *next, followed);
                }
            }
        }
    }
    gw_arena_close(scratch);
}

// The agent goes on from the end to the first column in which it can fall, with its margin.
static void find_drop(const linker *l)
{
    const gw_agent *agent = l->agent;
    const gw_barrier *suspect = NULL;
    for (int column = 1; column * agent->spacing <= agent->width + agent->margin; column++) {
        double run = column * agent->spacing;
        gw_vec2 over = {l->anchor->at.x + l->way * run, l->anchor->at.y};
        if (run > 1.5 * agent->width || !gw_agent_fits(l->graph, over, GW_SKIN * agent->width)) {
            return;
        }
        const gw_node *below = gw_highest_node(l->graph, over.x, over.y, over.y + agent->max_drop);
        if (below && below->at.y > over.y && !is_brink(below, -1) && !is_brink(below, 1)) {
            double fall = sqrt(2 * (below->at.y - over.y) / agent->gravity);
            if (gw_is_arc_clear(l->graph, &(gw_arc){over, below->at, {0, 0}, fall, false},
                                &suspect)) {
                add_link(l, (gw_move){GW_MOVE_DROP,
                                      l->anchor->at,
                                      below->at,
                                      {l->way * agent->speed, 0},
                                      run / agent->speed + fall});
                return;
            }
        }
    }
}

// Straight up through the ledge, from the first firm node below it.
static void find_climb(const linker *l)
{
    const gw_barrier *suspects[HEIGHTS_TRIED] = {0};
    double bottom = l->anchor->at.y + l->agent->jump_height;
    const gw_node *below = NULL;
    for (double y = l->anchor->at.y;; y = below->at.y) {
        below = gw_highest_node(l->graph, l->anchor->at.x, y + l->agent->spacing / 4, bottom);
        if (!below || (gw_is_firm(below) && try_jump(l, below, l->anchor, suspects))) {
            return;
        }
    }
}

void gw_find_links(gw_arena *arena, const gw_platform_graph *graph, const gw_node *anchor, int way,
                   gw_platform_links *links)
{
    linker l = {arena, graph, &graph->agent, anchor, way, way != 0 && !anchor->falls[way > 0],
                links};
    if (way == 0) {
        find_climb(&l);
    } else if (is_brink(anchor, way)) {
        find_drop(&l);
    } else if (graph->agent.jump_height > 0) {
        find_jumps(&l);
    }
}
