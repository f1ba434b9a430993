// Makes collision chains of an area's outlines. A ring with no seam is a loop as it stands. Any
// other is cut into runs of edges that have empty space beyond them, and the runs of neighbouring
// faces are stitched into loops, so that no chain follows a seam.
//
// Every chain is then repaired to meet Box2D's limits: short links are dropped, and a loop that is
// left with three points gains a fourth.
#include "geometry/decompose/chains.h"

#include "base/sort.h"
#include "math/vector.h"

enum {
    FEWEST_LOOP_POINTS = 4
};

typedef struct chain_builder {
    gw_arena *arena, *scratch;
    gw_chain_array *chains;
    gw_grid grid;
    double shortest;    // links are longer than this, in grid steps
    gw_link_array path; // the chain at hand, as it was drawn
    gw_link_array kept; // and as it is repaired
} chain_builder;

// Edges of one ring, in a row, that have nothing solid beyond them.
typedef struct open_run {
    gw_span ring;
    int first, count; // within the ring
    int material;
    bool used;
} open_run;

typedef GW_ARRAY(open_run) run_array;

static chain_builder start_chains(gw_arena *arena, gw_chain_array *chains, gw_grid grid,
                                  double pixels_per_meter)
{
    return (chain_builder){.arena = arena,
                           .scratch = gw_arena_open(arena),
                           .chains = chains,
                           .grid = grid,
                           .shortest = gw_shortest_link(grid, pixels_per_meter)};
}

static bool is_short(const chain_builder *m, gw_point a, gw_point b)
{
    return (double)gw_square_distance(a, b) <= m->shortest * m->shortest;
}

// A point that is too close to the last one is dropped, and that one takes over its link.
static inline void keep(chain_builder *m, gw_link next)
{
    if (m->kept.count > 0 && is_short(m, m->kept.items[m->kept.count - 1].at, next.at)) {
        m->kept.items[m->kept.count - 1].material = next.material;
    } else {
        GW_PUSH(m->scratch, m->kept, next);
    }
}

// Drops points until no link is short. With `halve`, links first gain their middles, so that a wall
// too thin for its ends to be links still keeps both its sides.
static void drop_short_links(chain_builder *m, bool loop, bool halve)
{
    m->kept.count = 0;
    GW_RESERVE(m->scratch, m->kept, m->path.count);
    const gw_link *path = m->path.items;
    for (int i = 0; i < m->path.count; i++) {
        keep(m, path[i]);
        if (halve) {
            keep(m, (gw_link){gw_halfway(path[i].at, path[gw_after(i, m->path.count)].at),
                              path[i].material});
        }
    }
    if (m->kept.count < 2) {
        return;
    }
    // The end stays where it was drawn, and the points just before it give way.
    gw_link end = path[loop ? 0 : m->path.count - 1];
    while (m->kept.count > 1 && is_short(m, m->kept.items[m->kept.count - 1].at, end.at)) {
        m->kept.count--;
    }
    if (!loop) {
        keep(m, end);
    }
}

static void halve_longest_link(chain_builder *m)
{
    int longest = 0;
    int64_t most = 0;
    for (int i = 0; i < m->kept.count; i++) {
        int64_t square =
            gw_square_distance(m->kept.items[i].at, m->kept.items[gw_after(i, m->kept.count)].at);
        longest = square > most ? i : longest;
        most = square > most ? square : most;
    }
    gw_link from = m->kept.items[longest];
    gw_point to = m->kept.items[gw_after(longest, m->kept.count)].at;
    gw_link middle = {gw_halfway(from.at, to), from.material};
    if (!is_short(m, from.at, middle.at) && !is_short(m, middle.at, to)) {
        GW_PUSH(m->scratch, m->kept, middle);
        for (int i = m->kept.count - 1; i > longest + 1; i--) {
            m->kept.items[i] = m->kept.items[i - 1];
        }
        m->kept.items[longest + 1] = middle;
    }
}

static int winding_of(gw_link_array links)
{
    uint64_t area = 0;
    for (int i = 2; i < links.count; i++) {
        area += (uint64_t)gw_orient(links.items[0].at, links.items[i - 1].at, links.items[i].at);
    }
    return ((int64_t)area > 0) - ((int64_t)area < 0);
}

static bool repair_loop(chain_builder *m, bool keep_winding)
{
    for (int halve = 0; halve < 2; halve++) {
        drop_short_links(m, true, halve);
        if (m->kept.count == FEWEST_LOOP_POINTS - 1) {
            halve_longest_link(m);
        }
        if (m->kept.count >= FEWEST_LOOP_POINTS &&
            (!keep_winding || winding_of(m->kept) == winding_of(m->path))) {
            return true;
        }
    }
    return false;
}

// Appends what was kept. `points` may be NULL, or hold the same points already.
static void emit(chain_builder *m, gw_chain chain, const gw_vec2 *points)
{
    int count = m->kept.count;
    if (!points) {
        gw_vec2 *own = GW_ALLOC(m->arena, gw_vec2, count);
        for (int i = 0; i < count; i++) {
            own[i] = gw_unsnap(m->grid, m->kept.items[i].at);
        }
        points = own;
    }
    int *materials = GW_ALLOC(m->arena, int, count);
    for (int i = 0; i < count; i++) {
        materials[i] = m->kept.items[i].material;
    }
    chain.points = points;
    chain.materials = materials;
    chain.count = count;
    GW_PUSH(m->arena, *m->chains, chain);
}

// `points` may be NULL, or hold the path's.
static void add_solid_loop(chain_builder *m, const gw_vec2 *points)
{
    if (repair_loop(m, true)) {
        bool unchanged = m->kept.count == m->path.count;
        for (int i = 0; unchanged && i < m->kept.count; i++) {
            unchanged = gw_same_point(m->kept.items[i].at, m->path.items[i].at);
        }
        emit(m, (gw_chain){.loop = true}, unchanged ? points : NULL);
    }
    m->path.count = 0;
}

// The run's point of that index. The last, `run->count`, is where its last edge ends.
static gw_point run_point(const gw_area *area, const open_run *run, int index)
{
    index += run->first;
    index -= index >= run->ring.count ? run->ring.count : 0;
    return area->points.items[run->ring.first + index];
}

static void follow_run(chain_builder *m, const gw_area *area, const open_run *run)
{
    for (int i = 0; i < run->count; i++) {
        GW_PUSH(m->scratch, m->path, (gw_link){run_point(area, run, i), run->material});
    }
}

// Appends the ring's runs, unless it has no seam at all. Returns whether it has one.
static bool find_runs(gw_arena *arena, run_array *runs, const gw_area *area, gw_span ring,
                      int material)
{
    const int *across = area->across.items + ring.first;
    bool has_seam = false;
    for (int i = 0; i < ring.count; i++) {
        has_seam = has_seam || across[i] != GW_EMPTY;
        if (across[i] == GW_EMPTY && across[gw_before(i, ring.count)] != GW_EMPTY) {
            open_run run = {ring, i, 0, material, false};
            for (int j = i; across[j] == GW_EMPTY; j = gw_after(j, ring.count)) {
                run.count++;
            }
            GW_PUSH(arena, *runs, run);
        }
    }
    return has_seam;
}

// The unused run that goes on from where this one ends, or NULL. `starts` is sorted.
static open_run *next_run(const gw_area *area, run_array runs, const gw_keyed *starts,
                          const open_run *run)
{
    gw_point from = run_point(area, run, run->count - 1);
    gw_point at = run_point(area, run, run->count);
    open_run *best = NULL;
    for (int i = gw_find_keyed(starts, runs.count, gw_sweep_key(at));
         i < runs.count && starts[i].key == gw_sweep_key(at); i++) {
        open_run *other = &runs.items[starts[i].index];
        if (!other->used && (!best || gw_turns_further_left(from, at, run_point(area, other, 1),
                                                            run_point(area, best, 1)))) {
            best = other;
        }
    }
    return best;
}

// As many runs start at a point as end there, so following them always leads back to the first.
static void stitch_runs(chain_builder *m, const gw_area *area, run_array runs)
{
    gw_keyed *starts = GW_ALLOC(m->scratch, gw_keyed, runs.count);
    for (int r = 0; r < runs.count; r++) {
        starts[r] = (gw_keyed){gw_sweep_key(run_point(area, &runs.items[r], 0)), r};
    }
    gw_sort_keyed(m->scratch, starts, runs.count);
    for (int r = 0; r < runs.count; r++) {
        open_run *first = &runs.items[starts[r].index];
        if (first->used) {
            continue;
        }
        follow_run(m, area, first);
        for (open_run *run = next_run(area, runs, starts, first); run && run != first;
             run = next_run(area, runs, starts, run)) {
            run->used = true;
            follow_run(m, area, run);
        }
        first->used = true;
        add_solid_loop(m, NULL);
    }
}

void gw_add_area_loops(gw_arena *arena, gw_chain_array *chains, const gw_area *area,
                       const gw_region *regions, gw_grid grid, double pixels_per_meter)
{
    chain_builder m = start_chains(arena, chains, grid, pixels_per_meter);
    run_array runs = {0};
    for (int f = 0; f < area->faces.count; f++) {
        const gw_face *face = &area->faces.items[f];
        for (int r = 0; r < face->rings.count; r++) {
            gw_span ring = area->rings.items[face->rings.first + r];
            if (!find_runs(m.scratch, &runs, area, ring, face->material)) {
                follow_run(&m, area, &(open_run){ring, 0, ring.count, face->material, true});
                add_solid_loop(&m, regions[f].rings[r].points);
            }
        }
    }
    stitch_runs(&m, area, runs);
    gw_arena_close(m.scratch);
}

bool gw_add_line_chain(gw_arena *arena, gw_chain_array *chains, gw_polyline line, int material,
                       gw_grid grid, double pixels_per_meter)
{
    chain_builder m = start_chains(arena, chains, grid, pixels_per_meter);
    for (int i = 0; i < line.count; i++) {
        GW_PUSH(m.scratch, m.path, (gw_link){gw_snap(grid, line.points[i]), material});
    }
    bool loop = line.closed && line.count > 2 && repair_loop(&m, false);
    if (!loop) {
        drop_short_links(&m, false, false);
    }
    bool is_chain = m.kept.count >= 2;
    if (is_chain) {
        emit(&m, (gw_chain){.loop = loop, .two_sided = true}, NULL);
    }
    gw_arena_close(m.scratch);
    return is_chain;
}

bool gw_add_repaired_chain(gw_arena *arena, gw_chain_array *chains, gw_link_array path, bool loop,
                           gw_grid grid, double pixels_per_meter)
{
    chain_builder m = start_chains(arena, chains, grid, pixels_per_meter);
    m.path = path;
    if (!loop) {
        drop_short_links(&m, false, false);
    }
    bool is_chain = loop ? repair_loop(&m, true) : m.kept.count >= 2;
    if (is_chain) {
        emit(&m, (gw_chain){.loop = loop}, NULL);
    }
    gw_arena_close(m.scratch);
    return is_chain;
}
