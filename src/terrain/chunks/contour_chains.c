// Makes a chain of each contour. A closed contour gives a loop. An open one gives an open chain
// with a ghost vertex at each end: the neighbouring point of the chain that continues it in another
// chunk, which lets a physics engine slide a body across the join without catching.
//
// A tiny contour, which only clips a corner of its square, is too short to be a chain. It is
// appended to the chain before it instead, so each chain still ends exactly where the next begins.
#include "terrain/chunks/contour_chains.h"

typedef struct open_contour {
    const gw_chunk *chunk; // NULL for no contour
    const gw_link *links;
    int count;
} open_contour;

static open_contour contour_of(const gw_chunk *chunk, int index)
{
    gw_span span = chunk->contours.open.items[index];
    return (open_contour){chunk, chunk->contours.links.items + span.first, span.count};
}

static gw_point end_of(open_contour s)
{
    return s.links[s.count - 1].at;
}

// Finds the chunks whose squares hold the point, four at most, and returns their count.
static int chunks_around(const gw_transaction *transaction, const gw_chunk *known, gw_point at,
                         const gw_chunk *chunks[4])
{
    gw_cell low = gw_cell_of(transaction->terrain, (gw_point){at.x - 1, at.y - 1});
    gw_cell high = gw_cell_of(transaction->terrain, at);
    int count = 0;
    for (int row = low.row; row <= high.row; row++) {
        for (int column = low.column; column <= high.column; column++) {
            bool is_known = column == known->view.column && row == known->view.row;
            chunks[count] =
                is_known ? known : gw_current_chunk(transaction, (gw_cell){column, row});
            count += chunks[count] != NULL;
        }
    }
    return count;
}

// Where several go on from a point, the one that turns furthest left keeps to the same solid.
static open_contour next_among(const gw_chunk *const *chunks, int count, open_contour s)
{
    gw_point from = s.links[s.count - 2].at;
    gw_point at = end_of(s);
    open_contour best = {0};
    for (int c = count - 1; c >= 0; c--) {
        for (int i = 0; i < chunks[c]->contours.open.count; i++) {
            open_contour other = contour_of(chunks[c], i);
            if (gw_same_point(other.links[0].at, at) &&
                (!best.chunk ||
                 gw_turns_further_left(from, at, other.links[1].at, best.links[1].at))) {
                best = other;
            }
        }
    }
    return best;
}

static open_contour next_contour(const gw_transaction *transaction, open_contour s)
{
    const gw_chunk *chunks[4];
    return next_among(chunks, chunks_around(transaction, s.chunk, end_of(s), chunks), s);
}

static open_contour previous_contour(const gw_transaction *transaction, open_contour s)
{
    const gw_chunk *chunks[4];
    int count = chunks_around(transaction, s.chunk, s.links[0].at, chunks);
    for (int c = count - 1; c >= 0; c--) {
        for (int i = 0; i < chunks[c]->contours.open.count; i++) {
            open_contour other = contour_of(chunks[c], i);
            if (gw_same_point(end_of(other), s.links[0].at) &&
                next_among(chunks, count, other).links == s.links) {
                return other;
            }
        }
    }
    return (open_contour){0};
}

// A contour that gets further than three shortest links from its start always makes a valid chain.
// Any other is tiny.
static bool is_tiny(const gw_terrain *terrain, open_contour s)
{
    double reach = 3 * gw_shortest_link(terrain->grid, terrain->pixels_per_meter);
    for (int i = 1; i < s.count; i++) {
        if ((double)gw_square_distance(s.links[0].at, s.links[i].at) > reach * reach) {
            return false;
        }
    }
    return true;
}

typedef open_contour contour_step(const gw_transaction *transaction, open_contour s);

// Steps forwards or backwards past tiny contours. If all the others are tiny, it comes back to
// `from`.
static open_contour nearest_long_contour(const gw_transaction *transaction, open_contour from,
                                         contour_step *step)
{
    open_contour s = step(transaction, from);
    while (s.chunk && s.links != from.links && is_tiny(transaction->terrain, s)) {
        s = step(transaction, s);
    }
    return s;
}

// Appends the chain of a contour that is not tiny, without ghosts. Returns false if it has none.
static bool add_contour_chain(const gw_transaction *transaction, gw_chain_array *chains,
                              open_contour first)
{
    const gw_terrain *terrain = transaction->terrain;
    gw_link_array path = {0};
    GW_RESERVE(transaction->arena, path, first.count + 2);
    gw_link end;
    open_contour s = first;
    do {
        for (int i = 0; i < s.count - 1; i++) {
            GW_PUSH(transaction->arena, path, s.links[i]);
        }
        end = s.links[s.count - 1];
        s = next_contour(transaction, s);
    } while (s.chunk && is_tiny(terrain, s));
    bool loop = s.links == first.links;
    if (!loop) {
        GW_PUSH(transaction->arena, path, end);
    }
    return gw_add_repaired_chain(transaction->arena, chains, path, loop, terrain->grid,
                                 terrain->pixels_per_meter);
}

// The removal of short links leaves a point alone if both its links are over twice the shortest.
static bool survives_repair(const gw_terrain *terrain, open_contour s, int index)
{
    double reach = 2 * gw_shortest_link(terrain->grid, terrain->pixels_per_meter);
    const gw_link *link = s.links + index;
    return s.count > 2 && (double)gw_square_distance(link[-1].at, link[0].at) > reach * reach &&
           (double)gw_square_distance(link[0].at, link[1].at) > reach * reach;
}

// Finds the second point of the contour's chain, or the second from its end, and returns false if
// it has no chain. `is_own_end` says that no tiny contour extends the chain at that end; the point
// can then mostly be read off without building the chain.
static bool find_ghost(const gw_transaction *transaction, open_contour s, bool from_end,
                       bool is_own_end, gw_vec2 *ghost)
{
    int index = from_end ? s.count - 2 : 1;
    if (is_own_end && survives_repair(transaction->terrain, s, index)) {
        *ghost = gw_unsnap(transaction->terrain->grid, s.links[index].at);
        return true;
    }
    gw_chain_array made = {0};
    if (add_contour_chain(transaction, &made, s)) {
        *ghost = made.items[0].points[from_end ? made.items[0].count - 2 : 1];
    }
    return made.count > 0;
}

static void add_ghosts(const gw_transaction *transaction, gw_chain *chain, open_contour s)
{
    open_contour previous = previous_contour(transaction, s);
    bool is_direct = !previous.chunk || !is_tiny(transaction->terrain, previous);
    open_contour before =
        is_direct ? previous : nearest_long_contour(transaction, s, previous_contour);
    open_contour after = nearest_long_contour(transaction, s, next_contour);
    chain->has_before =
        before.chunk && find_ghost(transaction, before, true, is_direct, &chain->before);
    chain->has_after = after.chunk && find_ghost(transaction, after, false, true, &chain->after);
}

static gw_chain_array make_chains(const gw_transaction *transaction, const gw_chunk *chunk)
{
    const gw_terrain *terrain = transaction->terrain;
    const gw_contours *contours = &chunk->contours;
    gw_chain_array chains = {0};
    for (int i = 0; i < contours->closed.count; i++) {
        gw_span loop = contours->closed.items[i];
        gw_link_array path = {contours->links.items + loop.first, loop.count, 0};
        gw_add_repaired_chain(transaction->arena, &chains, path, true, terrain->grid,
                              terrain->pixels_per_meter);
    }
    for (int i = 0; i < contours->open.count; i++) {
        open_contour s = contour_of(chunk, i);
        if (!is_tiny(terrain, s) && add_contour_chain(transaction, &chains, s) &&
            !chains.items[chains.count - 1].loop) {
            add_ghosts(transaction, &chains.items[chains.count - 1], s);
        }
    }
    return chains;
}

static bool same_chain(const gw_chain *a, const gw_chain *b)
{
    bool same = a->count == b->count && a->loop == b->loop && a->has_before == b->has_before &&
                a->has_after == b->has_after && gw_same_vec2(a->before, b->before) &&
                gw_same_vec2(a->after, b->after);
    for (int i = 0; same && i < a->count; i++) {
        same = gw_same_vec2(a->points[i], b->points[i]) &&
               (i == a->count - !a->loop || a->materials[i] == b->materials[i]);
    }
    return same;
}

// Marks the chunks whose chains take a ghost vertex from the changed contour's chain: the one after
// it, the one before it, and the one before that, since the chain between may end in tiny contours
// of the changed chunk.
static void mark_dependants(gw_transaction *transaction, open_contour changed)
{
    open_contour dependants[3] = {nearest_long_contour(transaction, changed, next_contour),
                                  nearest_long_contour(transaction, changed, previous_contour)};
    if (dependants[1].chunk) {
        dependants[2] = nearest_long_contour(transaction, dependants[1], previous_contour);
    }
    for (int i = 0; i < GW_COUNT_OF(dependants); i++) {
        if (dependants[i].chunk) {
            gw_stage_chunk(transaction, gw_cell_of_chunk(dependants[i].chunk))->needs_chains = true;
        }
    }
}

void gw_update_chains(gw_transaction *transaction)
{
    for (int i = 0; i < transaction->staged.count; i++) {
        gw_staged_chunk *staged = transaction->staged.items[i];
        staged->needs_chains |= staged->needs_contours;
        for (int s = 0; staged->needs_contours && s < staged->chunk.contours.open.count; s++) {
            mark_dependants(transaction, contour_of(&staged->chunk, s));
        }
    }
    for (int i = 0; i < transaction->staged.count; i++) {
        gw_staged_chunk *staged = transaction->staged.items[i];
        if (!staged->needs_chains) {
            continue;
        }
        gw_terrain_chunk *view = &staged->chunk.view;
        gw_chain_array chains = make_chains(transaction, &staged->chunk);
        bool same = chains.count == view->chain_count;
        for (int c = 0; same && c < chains.count; c++) {
            same = same_chain(&chains.items[c], &view->chains[c]);
        }
        staged->chains_changed |= !same;
        view->chains = chains.items;
        view->chain_count = chains.count;
    }
}
