// Inside a platform graph. Space is sampled in columns, as Recast's heightfield is, but heights are
// exact: a node is a place in a column where the agent's shape rests on something. Walks join nodes
// in neighbouring columns, and links are the drops and jumps at the ends of surfaces.
//
// Square tiles hold it all. Nodes refer to each other by their positions, never by index, so one
// tile is replaced without touching another.
#pragma once

#include "navigation/platformer/agent.h"

enum {
    GW_TILE_COLUMNS = 32,
    GW_FIRM_STEPS = 2, // how many columns a jump's ends keep from where a surface falls away
};

// Sides are 0 for the left and 1 for the right.
static inline int gw_way_of(int side)
{
    return 2 * side - 1;
}

typedef struct gw_platform_node {
    gw_vec2 at;
    double beside[2]; // the y that a walk reaches in the next column; infinite where it cannot go
    uint8_t room[2];  // the steps to the surface's end, up to GW_FIRM_STEPS + 1
    bool falls[2];    // that end is so near, and is a brink or a hazard rather than a wall
    bool is_one_way;  // it rests on a ledge
    gw_span links;    // of its tile: those that leave it
} gw_platform_node;

// A link is found from a node at or near one of its ends, its anchor, and lasts until something
// changes within that anchor's reach.
typedef struct gw_platform_link {
    gw_move move;
    gw_vec2 anchor;
    int way; // in which the anchor looked: -1, 1, or 0 for straight down
} gw_platform_link;

typedef GW_ARRAY(gw_platform_link) gw_platform_links;

// One heap allocation.
typedef struct gw_platform_tile {
    gw_cell cell;
    const gw_barrier *barriers; // all that meet the square
    int barrier_count;
    gw_platform_node *nodes;             // column after column, from the top down
    int first_node[GW_TILE_COLUMNS + 1]; // of each column; the last is their count
    gw_platform_link *links;             // in the order of their nodes. Two may have the same move
    int link_count;
} gw_platform_tile;

struct gw_platform_graph {
    gw_live_tiles tiles;
    gw_agent agent;
    int node_count;
    uint32_t revision; // from 1
};

static inline const gw_platform_tile *gw_platform_tile_at(const gw_platform_graph *graph,
                                                          gw_cell cell)
{
    return gw_tile_in(&graph->tiles, cell);
}

// The tile may be NULL.
static inline int gw_node_count(const gw_platform_tile *tile)
{
    return tile ? tile->first_node[GW_TILE_COLUMNS] : 0;
}

static inline bool gw_can_walk(const gw_platform_node *node, int side)
{
    return node->beside[side] < INFINITY;
}

// Whether a jump may start or end there.
static inline bool gw_is_firm(const gw_platform_node *node)
{
    return (node->room[0] >= GW_FIRM_STEPS || !node->falls[0]) &&
           (node->room[1] >= GW_FIRM_STEPS || !node->falls[1]);
}

// The nodes of a tile that lie in the column at x.
static inline gw_span gw_column_of(const gw_agent *agent, const gw_platform_tile *tile, double x)
{
    int column = (int)(x / agent->spacing - (double)tile->cell.column * GW_TILE_COLUMNS);
    return (gw_span){tile->first_node[column],
                     tile->first_node[column + 1] - tile->first_node[column]};
}

// Where a walk to that side leads.
static inline gw_vec2 gw_place_beside(const gw_agent *agent, const gw_platform_node *node, int side)
{
    return (gw_vec2){node->at.x + gw_way_of(side) * agent->spacing, node->beside[side]};
}

// The node at exactly that place, or NULL. `*tile` is a guess or NULL, and becomes the node's tile.
const gw_platform_node *gw_node_at(const gw_platform_graph *graph, gw_vec2 at,
                                   const gw_platform_tile **tile);

// The highest node of the column at x whose y is from `top` to `bottom`; or NULL.
const gw_platform_node *gw_highest_node(const gw_platform_graph *graph, double x, double top,
                                        double bottom);

// The node that feet at that point stand on, or NULL.
const gw_platform_node *gw_node_under_feet(const gw_platform_graph *graph, gw_vec2 feet);

// The first node at or below a point, or NULL.
const gw_platform_node *gw_node_below(const gw_platform_graph *graph, gw_vec2 point);

// Whether the point is inside a solid or a hazard.
bool gw_is_in_solid(const gw_platform_graph *graph, gw_vec2 point);

// The y of the node's surface at some x nearby, or of its end if it does not get there.
double gw_surface_height(const gw_platform_graph *graph, const gw_platform_node *node, double x);

// A copy in one heap allocation.
gw_platform_tile *gw_pack_platform_tile(gw_arena *arena, const gw_platform_tile *tile);
