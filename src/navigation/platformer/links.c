// An agent leaves a surface only past one of its ends, and gets onto a higher one only past one of
// that one's ends, or up through it. So links are looked for from those ends alone, and open ground
// costs nothing.
//
// From an end, the columns are scanned outwards. Each surface that they meet gets one jump to it
// and one from it: the shortest that is clear, as low as it can be. The surface that the end's drop
// lands on needs no jump to it.
//
// After a change, the scan goes as it did before until it meets what has changed. So far, an arc
// that keeps clear of the change has the outcome that the earlier links tell.
#include "navigation/platformer/links.h"

#include "navigation/platformer/arcs.h"

#define LONGEST_RUN_OFF 1.5 // in widths: from a brink to the column in which a drop falls

enum {
    COLUMNS_BETWEEN_TRIES = 3,
    COLUMNS_BETWEEN_CLIMBS = 16, // up through a long one-way ledge
    HEIGHTS_TRIED = 3,
    WIDEST_HURDLE = 5, // in widths: a ridge with no firm top, which is jumped from its foot
};

// The jumps in one direction between the anchor and a surface.
typedef struct attempt {
    int next_try; // the column of the scan; INT32_MAX once one is found
    bool is_new;  // the earlier scan may have gone differently by now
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
    const gw_platform_node *anchor;
    int way;
    bool faces_wall;
    const gw_earlier_links *earlier;
    gw_bounds unsettled; // a node outside this is as it was, and so is the surface round it
    gw_platform_links *links;
    gw_move drop; // off the end that lies ahead; its `seconds` are 0 if there is none
} linker;

// How far from a node the surface is followed, to see if there is room to land.
static gw_vec2 surroundings(const gw_agent *agent)
{
    return gw_mul((gw_vec2){agent->spacing, agent->climb}, agent->width / agent->spacing + 1);
}

gw_bounds gw_reach_of_anchor(const gw_agent *agent, gw_vec2 anchor, int way)
{
    gw_vec2 fastest = {agent->speed, sqrt(2 * agent->gravity * agent->jump_height)};
    double spare = agent->margin + gw_length(gw_step_error(agent, fastest));
    double near = 2 * agent->width + spare;
    spare += surroundings(agent).y;
    gw_vec2 low = {near + (way < 0 ? agent->reach : 0), agent->jump_height + agent->height + spare};
    gw_vec2 high = {near + (way > 0 ? agent->reach : 0),
                    gw_most(agent->jump_height, way ? agent->max_drop : 0) + agent->height + spare};
    return (gw_bounds){gw_sub(anchor, low), gw_add(anchor, high)};
}

static bool is_brink(const gw_platform_node *node, int way)
{
    return node->room[way > 0] == 0 && node->falls[way > 0];
}

// It stands a few steps back from an end, or as far back as it firmly can.
static bool is_take_off(const gw_platform_node *node, int way)
{
    int ahead = node->room[way > 0];
    int behind = node->room[way < 0] - (node->falls[way < 0] ? GW_FIRM_STEPS : 0);
    return gw_is_firm(node) && (ahead == GW_FIRM_STEPS || (ahead < GW_FIRM_STEPS && behind == 0));
}

bool gw_is_anchor(const gw_platform_graph *graph, const gw_platform_node *node, int way)
{
    if (way != 0) {
        return is_brink(node, way) || is_take_off(node, way);
    }
    if (!node->is_one_way || !gw_is_firm(node)) {
        return false;
    }
    if (is_take_off(node, -1) || is_take_off(node, 1) ||
        fmod(node->at.x, COLUMNS_BETWEEN_CLIMBS * graph->agent.spacing) == 0) {
        return true;
    }
    // A short ledge that is flush with the ground on both sides has one where it begins.
    const gw_platform_tile *tile = NULL;
    const gw_platform_node *left =
        gw_can_walk(node, 0) ? gw_node_at(graph, gw_place_beside(&graph->agent, node, 0), &tile)
                             : NULL;
    return left && !left->is_one_way;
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
    double apex = rise + error + agent->margin;
    apex = gw_most(apex, gw_least(apex + agent->width / 8, agent->jump_height));
    double seconds = fabs(by.x) / agent->speed;
    double rising = seconds > 0 ? agent->gravity * seconds / 2 - by.y / seconds : 0;
    if (rising > 0 && rising < agent->gravity * seconds) {
        apex = gw_most(apex, rising * rising / (2 * agent->gravity));
    }
    return apex;
}

// Whether the surface goes on for so far to that side, or ends at a wall.
static bool has_room(const linker *l, const gw_platform_node *node, int side, double distance)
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
static bool lands_safely(const linker *l, const gw_arc *arc, const gw_platform_node *end)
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

static const gw_move *earlier_jump(const linker *l, gw_vec2 from, gw_vec2 to)
{
    for (int i = 0; i < l->earlier->links.count; i++) {
        const gw_move *move = &l->earlier->links.items[i].move;
        if (gw_same_vec2(move->from, from) && gw_same_vec2(move->to, to)) {
            return move;
        }
    }
    return NULL;
}

// Whether any arc between those could pass the change.
static bool spans_change(const linker *l, double from, double to)
{
    const gw_agent *agent = l->agent;
    double spare = agent->width / 2 + agent->margin + agent->speed * agent->time_step;
    return gw_least(from, to) - spare <= l->earlier->changed.max.x &&
           gw_most(from, to) + spare >= l->earlier->changed.min.x;
}

static gw_arc jump_over(const gw_agent *agent, gw_vec2 from, gw_vec2 to, double apex)
{
    double up = sqrt(2 * agent->gravity * apex);
    double seconds = (up + sqrt(2 * agent->gravity * (apex + to.y - from.y))) / agent->gravity;
    gw_vec2 velocity = {gw_clamp((to.x - from.x) / seconds, -agent->speed, agent->speed), -up};
    return (gw_arc){from, to, velocity, seconds, true};
}

// Tries ever higher arcs, from one that peaks at `lowest`.
static bool try_jump(const linker *l, attempt *tried, const gw_platform_node *start,
                     const gw_platform_node *end, double lowest)
{
    const gw_agent *agent = l->agent;
    const gw_move *was = tried->is_new ? NULL : earlier_jump(l, start->at, end->at);
    if (!tried->is_new && !was && !spans_change(l, start->at.x, end->at.x)) {
        return false;
    }
    for (int i = 0; i < (lowest < agent->jump_height ? HEIGHTS_TRIED : 1); i++) {
        double share = (double)i / (HEIGHTS_TRIED - 1);
        gw_arc arc = jump_over(agent, start->at, end->at,
                               lowest + (agent->jump_height - lowest) * share * share);
        bool is_known = !tried->is_new && !gw_arc_passes(agent, &arc, l->earlier->changed);
        bool is_same = was && was->velocity.y == arc.velocity.y;
        if (is_known ? is_same
                     : lands_safely(l, &arc, end) &&
                           gw_is_arc_clear(l->graph, &arc, &tried->suspects[i])) {
            add_link(l, (gw_move){GW_MOVE_JUMP, arc.from, arc.to, arc.velocity, arc.seconds});
            return true;
        }
        tried->is_new |= is_same;
    }
    return false;
}

static void attempt_jump(const linker *l, attempt *tried, int column, const gw_platform_node *from,
                         const gw_platform_node *to)
{
    double lowest =
        column >= tried->next_try ? lowest_apex(l->agent, gw_sub(to->at, from->at)) : INFINITY;
    if (lowest <= l->agent->jump_height) {
        bool is_found = try_jump(l, tried, from, to, lowest);
        tried->next_try = is_found ? INT32_MAX : column + COLUMNS_BETWEEN_TRIES;
    }
}

static bool is_unsettled(const linker *l, const gw_platform_node *node)
{
    return gw_bounds_overlap(l->unsettled, (gw_bounds){node->at, node->at});
}

static bool may_end_drop(const linker *l, const gw_platform_node *node)
{
    double furthest = GW_FIRM_STEPS * l->agent->spacing + LONGEST_RUN_OFF * l->agent->width;
    return !l->faces_wall && fabs(node->at.x - l->anchor->at.x) <= furthest;
}

static trail visit_node(const linker *l, const gw_platform_node *node, int column,
                        trail_array trails)
{
    // Behind a wall, a surface that begins with a brink finds the same jumps by itself.
    trail followed = {.to_it.next_try = l->faces_wall && node->falls[l->way < 0] ? INT32_MAX : 0};
    for (int i = 0; i < trails.count; i++) {
        if (trails.items[i].y == node->at.y) {
            followed = trails.items[i];
        }
    }
    if (is_unsettled(l, node)) {
        followed.to_it.is_new = followed.from_it.is_new = true;
    }
    if (may_end_drop(l, node)) {
        followed.to_it.is_new |= l->earlier && spans_change(l, l->anchor->at.x, node->at.x);
        if (l->drop.seconds > 0 && gw_same_vec2(node->at, l->drop.to)) {
            followed.to_it.next_try = INT32_MAX;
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
    GW_ARRAY(const gw_platform_tile *) tiles = {0}; // that the column runs through
    for (int column = GW_FIRM_STEPS + 1, tile_column = INT32_MAX; column * agent->spacing <= reach;
         column++) {
        double x = l->anchor->at.x + l->way * column * agent->spacing;
        gw_cell_range strip = gw_tiles_within(&l->graph->tiles, (gw_bounds){{x, top}, {x, bottom}});
        if (strip.low.column != tile_column || strip.high.column != tile_column) {
            tile_column = strip.low.column == strip.high.column ? strip.low.column : INT32_MAX;
            tiles.count = 0;
            GW_EACH_CELL (cell, strip) {
                const gw_platform_tile *tile = gw_platform_tile_at(l->graph, cell);
                if (gw_node_count(tile) > 0) {
                    GW_PUSH(scratch, tiles, tile);
                }
            }
        }
        trail_array *next = &trails[column % 2];
        next->count = 0;
        for (int t = 0; t < tiles.count; t++) {
            gw_span nodes = gw_column_of(agent, tiles.items[t], x);
            for (int i = nodes.first; i < nodes.first + nodes.count; i++) {
                const gw_platform_node *node = &tiles.items[t]->nodes[i];
                if (node->at.y >= top && node->at.y <= bottom) {
                    trail followed = visit_node(l, node, column, trails[1 - column % 2]);
                    GW_PUSH(scratch, *next, followed);
                }
            }
        }
    }
    gw_arena_close(scratch);
}

// The agent goes on from the brink to the first column in which it can fall, with its margin.
// Returns a move that takes no time if there is none.
static gw_move drop_from(const linker *l, gw_vec2 brink)
{
    const gw_agent *agent = l->agent;
    const gw_barrier *suspect = NULL;
    double longest = gw_least(agent->width + agent->margin, LONGEST_RUN_OFF * agent->width);
    for (int column = 1; column * agent->spacing <= longest; column++) {
        double run = column * agent->spacing;
        gw_vec2 over = {brink.x + l->way * run, brink.y};
        if (!gw_agent_fits(l->graph, over, GW_SKIN * agent->width)) {
            break;
        }
        const gw_platform_node *below =
            gw_highest_node(l->graph, over.x, over.y, over.y + agent->max_drop);
        if (below && below->at.y > over.y && !is_brink(below, -1) && !is_brink(below, 1)) {
            double fall = sqrt(2 * (below->at.y - over.y) / agent->gravity);
            if (gw_is_arc_clear(l->graph, &(gw_arc){over, below->at, {0, 0}, fall, false},
                                &suspect)) {
                gw_vec2 velocity = {l->way * agent->speed, 0};
                return (gw_move){GW_MOVE_DROP, brink, below->at, velocity,
                                 run / agent->speed + fall};
            }
        }
    }
    return (gw_move){0};
}

// Where the anchor's surface ends, a few steps ahead.
static gw_vec2 end_ahead(const linker *l)
{
    const gw_platform_tile *tile = NULL;
    const gw_platform_node *node = l->anchor;
    while (gw_can_walk(node, l->way > 0)) {
        node = gw_node_at(l->graph, gw_place_beside(l->agent, node, l->way > 0), &tile);
    }
    return node->at;
}

// Straight up through the ledge, from the first firm node below it.
static void find_climb(const linker *l)
{
    attempt climb = {.is_new = true};
    double bottom = l->anchor->at.y + l->agent->jump_height;
    for (const gw_platform_node *below = l->anchor; below && climb.next_try != INT32_MAX;) {
        below = gw_highest_node(l->graph, below->at.x, below->at.y + l->agent->spacing / 4, bottom);
        if (below && gw_is_firm(below)) {
            attempt_jump(l, &climb, climb.next_try, below, l->anchor);
        }
    }
}

void gw_find_links(gw_arena *arena, const gw_platform_graph *graph, const gw_platform_node *anchor,
                   int way, const gw_earlier_links *earlier, gw_platform_links *links)
{
    linker l = {.arena = arena,
                .graph = graph,
                .agent = &graph->agent,
                .anchor = anchor,
                .way = way,
                .faces_wall = way != 0 && !anchor->falls[way > 0],
                .earlier = earlier,
                .unsettled = GW_EVERYWHERE,
                .links = links};
    if (earlier) {
        l.unsettled = (gw_bounds){gw_sub(earlier->changed.min, surroundings(l.agent)),
                                  gw_add(earlier->changed.max, surroundings(l.agent))};
        l.unsettled = is_unsettled(&l, anchor) ? GW_EVERYWHERE : l.unsettled;
    }
    if (way != 0 && !l.faces_wall) {
        l.drop = drop_from(&l, end_ahead(&l));
    }
    if (way == 0) {
        find_climb(&l);
    } else if (is_brink(anchor, way)) {
        if (l.drop.seconds > 0) {
            add_link(&l, l.drop);
        }
    } else if (graph->agent.jump_height > 0) {
        find_jumps(&l);
    }
}
