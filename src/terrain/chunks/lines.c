// A line is split into parts wherever it crosses a side of a square or changes material, and each
// part keeps its neighbours' points as ghost vertices. Carving clips the parts against the brush.
// Joining matches the end of each part with the start of another.
#include "terrain/chunks/lines.h"

#include "base/sort.h"
#include "geometry/overlay/overlay.h"
#include "level/shapes/clips.h"

// The least fraction of the way from `from` to `to`, over `after`, at which a multiple of `size` is
// crossed.
static double next_crossing(double from, double to, double size, double after)
{
    if (from == to) {
        return 1;
    }
    double step = from < to ? size : -size;
    double side = floor((from + after * (to - from)) / size) * size - step;
    while ((side - from) / (to - from) <= after) {
        side += step;
    }
    return (side - from) / (to - from);
}

// Appends a link's start, and the points at which it crosses sides. A crossing that would leave a
// short link is passed over, so a link may reach a little beyond its square.
static void add_link(const gw_transaction *transaction, gw_link_array *path, gw_vec2 from,
                     gw_vec2 to, int material)
{
    const gw_terrain *terrain = transaction->terrain;
    double size = gw_chunk_size(terrain);
    double shortest = gw_shortest_link(terrain->grid, terrain->pixels_per_meter);
    gw_point latest = gw_snap(terrain->grid, from);
    GW_PUSH(transaction->arena, *path, (gw_link){latest, material});
    for (double t = 0;;) {
        t = gw_least(next_crossing(from.x, to.x, size, t), next_crossing(from.y, to.y, size, t));
        if (t >= 1) {
            return;
        }
        gw_point at = gw_snap(terrain->grid, gw_lerp(from, to, t));
        if ((double)gw_square_distance(latest, at) > shortest * shortest &&
            (double)gw_square_distance(at, gw_snap(terrain->grid, to)) > shortest * shortest) {
            GW_PUSH(transaction->arena, *path, (gw_link){at, material});
            latest = at;
        }
    }
}

// An open chain along `count` links of a path, which may wrap round.
static gw_chain chain_along(gw_arena *arena, gw_grid grid, gw_link_array path, int first, int count)
{
    gw_vec2 *points = GW_ALLOC(arena, gw_vec2, count + 1);
    int *materials = GW_ALLOC(arena, int, count + 1);
    for (int i = 0; i <= count; i++) {
        points[i] = gw_unsnap(grid, path.items[(first + i) % path.count].at);
        materials[i] = path.items[(first + i) % path.count].material;
    }
    return (gw_chain){points, materials, count + 1, .two_sided = true};
}

static gw_cell cell_of_link(const gw_terrain *terrain, gw_link_array path, int link)
{
    return gw_cell_of(terrain,
                      gw_halfway(path.items[link].at, path.items[gw_after(link, path.count)].at));
}

// A part has one square and one material.
static bool starts_part(const gw_terrain *terrain, gw_link_array path, int link)
{
    int before = gw_before(link, path.count);
    gw_cell a = cell_of_link(terrain, path, before);
    gw_cell b = cell_of_link(terrain, path, link);
    return a.column != b.column || a.row != b.row ||
           path.items[before].material != path.items[link].material;
}

typedef GW_ARRAY(gw_chain_array) chains_by_chunk;

static void give_part(gw_transaction *transaction, chains_by_chunk *lines, gw_cell cell,
                      gw_chain part)
{
    gw_staged_chunk *staged = gw_stage_chunk(transaction, cell);
    int index = gw_cell_map_get(&transaction->cells, cell);
    while (lines->count == 0 || lines->count <= index) {
        GW_PUSH(transaction->arena, *lines, (gw_chain_array){0});
    }
    GW_PUSH(transaction->arena, lines->items[index], part);
    staged->chunk.lines = lines->items[index].items;
    staged->chunk.line_count = lines->items[index].count;
    staged->chains_changed = true;
}

static void cut_line(gw_transaction *transaction, chains_by_chunk *lines, const gw_chain *line)
{
    const gw_terrain *terrain = transaction->terrain;
    gw_link_array path = {0};
    for (int i = 0; i < line->count; i++) {
        bool is_end = !line->loop && i == line->count - 1;
        add_link(transaction, &path, line->points[i],
                 line->points[is_end ? i : gw_after(i, line->count)], line->materials[i - is_end]);
    }
    if (path.count < 2) {
        return;
    }
    int link_count = path.count - !line->loop;
    int start = 0;
    while (line->loop && start < link_count && !starts_part(terrain, path, start)) {
        start++;
    }
    if (start == link_count) {
        give_part(transaction, lines, cell_of_link(terrain, path, 0), *line);
        return;
    }
    for (int done = 0, count; done < link_count; done += count) {
        int first = (start + done) % path.count;
        count = 1;
        while (done + count < link_count &&
               !starts_part(terrain, path, (first + count) % path.count)) {
            count++;
        }
        gw_chain part = chain_along(transaction->arena, terrain->grid, path, first, count);
        part.has_before = line->loop || done > 0;
        part.has_after = line->loop || done + count < link_count;
        if (part.has_before) {
            part.before = gw_unsnap(terrain->grid, path.items[gw_before(first, path.count)].at);
        }
        if (part.has_after) {
            part.after = gw_unsnap(terrain->grid, path.items[(first + count + 1) % path.count].at);
        }
        give_part(transaction, lines, cell_of_link(terrain, path, first), part);
    }
}

void gw_cut_lines(gw_transaction *transaction, const gw_body *body)
{
    chains_by_chunk lines = {0};
    for (int i = 0; i < body->chain_count; i++) {
        if (body->chains[i].two_sided) {
            cut_line(transaction, &lines, &body->chains[i]);
        }
    }
}

// Appends what is left of a line. Returns false if that is all of it.
static bool add_remains(const gw_transaction *transaction, gw_chain_array *remains,
                        const gw_chain *line, const gw_overlay_input *spared)
{
    const gw_terrain *terrain = transaction->terrain;
    gw_polyline whole = {line->points, line->count, line->loop};
    gw_polylines parts = gw_clip_lines(spared->arena, spared, (gw_polylines){&whole, 1});
    if (parts.count == 1 && parts.items[0].count == whole.count &&
        parts.items[0].closed == whole.closed &&
        gw_same_vec2(parts.items[0].points[0], whole.points[0]) &&
        gw_same_vec2(parts.items[0].points[whole.count - 1], whole.points[whole.count - 1])) {
        return false;
    }
    for (int i = 0; i < parts.count; i++) {
        if (!gw_add_line_chain(transaction->arena, remains, parts.items[i], line->materials[0],
                               terrain->grid, terrain->pixels_per_meter)) {
            continue;
        }
        gw_chain *part = &remains->items[remains->count - 1];
        part->has_before = line->has_before && gw_same_vec2(part->points[0], whole.points[0]);
        part->has_after = line->has_after && gw_same_vec2(part->points[part->count - 1],
                                                          whole.points[whole.count - 1]);
        part->before = part->has_before ? line->before : part->before;
        part->after = part->has_after ? line->after : part->after;
    }
    return true;
}

void gw_carve_lines(gw_transaction *transaction, gw_cell cell, gw_ring outline)
{
    const gw_terrain *terrain = transaction->terrain;
    const gw_chunk *chunk = gw_current_chunk(transaction, cell);
    if (!chunk || chunk->line_count == 0) {
        return;
    }
    gw_overlay_input spared = {.arena = gw_arena_open(transaction->arena), .grid = terrain->grid};
    gw_add_box(&spared, gw_bounds_grow(chunk->view.bounds, gw_chunk_size(terrain)), 0, GW_NONE);
    gw_overlay_add_shape(&spared, GW_FILL_NONZERO, GW_EMPTY, GW_NONE);
    gw_overlay_add_ring(&spared, outline.points, outline.count);
    gw_bounds reach = gw_bounds_of_points(outline.points, outline.count);

    gw_chain_array remains = {0};
    bool changed = false;
    for (int n = 0; n < chunk->line_count; n++) {
        const gw_chain *line = &chunk->lines[n];
        if (!terrain->materials.items[line->materials[0]]->indestructible &&
            gw_bounds_overlap(reach, gw_bounds_of_points(line->points, line->count)) &&
            add_remains(transaction, &remains, line, &spared)) {
            changed = true;
        } else {
            GW_PUSH(transaction->arena, remains, *line);
        }
    }
    gw_arena_close(spared.arena);
    if (changed) {
        gw_staged_chunk *staged = gw_stage_chunk(transaction, cell);
        staged->chunk.lines = remains.items;
        staged->chunk.line_count = remains.count;
        staged->chains_changed = true;
    }
}

// All the parts, sorted by their first points so that the order of chunks does not show.
typedef struct joiner {
    gw_arena *scratch;
    gw_grid grid;
    GW_ARRAY(const gw_chain *) parts;
    GW_ARRAY(gw_keyed) starts;
    int *next;             // the part that continues each, or GW_NONE
    bool *has_predecessor; // it continues another
    bool *is_followed;     // it is in a chain already
} joiner;

static uint64_t key_of(const joiner *j, gw_vec2 point)
{
    return gw_sweep_key(gw_snap(j->grid, point));
}

// The part that continues this one, or GW_NONE. Where several start at one point, the ghost vertex
// tells which it is.
static int find_successor(const joiner *j, const gw_chain *part)
{
    uint64_t key = key_of(j, part->points[part->count - 1]);
    int best = GW_NONE;
    for (int i = gw_find_keyed(j->starts.items, j->starts.count, key);
         part->has_after && i < j->starts.count && j->starts.items[i].key == key; i++) {
        int index = j->starts.items[i].index;
        const gw_chain *other = j->parts.items[index];
        if (other->has_before && !j->has_predecessor[index] &&
            (best == GW_NONE || gw_same_vec2(other->points[1], part->after))) {
            best = index;
        }
    }
    return best;
}

// Whether the point lies on the straight way between its neighbours, with no change of material.
static bool is_redundant(gw_link before, gw_link at, gw_point after)
{
    return before.material == at.material && gw_orient(before.at, at.at, after) == 0 &&
           (gw_sweep_key(before.at) < gw_sweep_key(at.at)) ==
               (gw_sweep_key(at.at) < gw_sweep_key(after));
}

static gw_chain follow_parts(gw_arena *arena, joiner *j, int first)
{
    gw_link_array path = {0};
    int index = first;
    const gw_chain *part = j->parts.items[first];
    for (; index != GW_NONE && !j->is_followed[index]; index = j->next[index]) {
        part = j->parts.items[index];
        j->is_followed[index] = true;
        for (int i = 0; i < part->count - !part->loop; i++) {
            gw_link link = {gw_snap(j->grid, part->points[i]), part->materials[i]};
            if (i > 0 || index == first ||
                !is_redundant(path.items[path.count - 1], link,
                              gw_snap(j->grid, part->points[1]))) {
                GW_PUSH(j->scratch, path, link);
            }
        }
    }
    bool loop = part->loop || (index == first && path.count >= 4);
    if (!loop) {
        GW_PUSH(j->scratch, path, (gw_link){gw_snap(j->grid, part->points[part->count - 1]), 0});
    }
    gw_chain chain = chain_along(arena, j->grid, path, 0, path.count - 1);
    chain.loop = loop;
    return chain;
}

void gw_join_lines(gw_arena *arena, gw_chain_array *chains, const gw_terrain *terrain)
{
    joiner j = {.scratch = gw_arena_open(arena), .grid = terrain->grid};
    for (int id = 0; id < terrain->chunks.count; id++) {
        const gw_chunk *chunk = terrain->chunks.items[id];
        for (int i = 0; chunk && i < chunk->line_count; i++) {
            GW_PUSH(j.scratch, j.starts,
                    (gw_keyed){key_of(&j, chunk->lines[i].points[0]), j.parts.count});
            GW_PUSH(j.scratch, j.parts, &chunk->lines[i]);
        }
    }
    int count = j.parts.count;
    gw_sort_keyed(j.scratch, j.starts.items, count);
    j.next = GW_ALLOC(j.scratch, int, count);
    j.has_predecessor = GW_ZEROED(j.scratch, bool, count);
    j.is_followed = GW_ZEROED(j.scratch, bool, count);
    for (int i = 0; i < count; i++) {
        int index = j.starts.items[i].index;
        j.next[index] = find_successor(&j, j.parts.items[index]);
        if (j.next[index] != GW_NONE) {
            j.has_predecessor[j.next[index]] = true;
        }
    }
    for (int loops = 0; loops < 2; loops++) {
        for (int i = 0; i < count; i++) {
            int index = j.starts.items[i].index;
            if (!j.is_followed[index] && (loops || !j.has_predecessor[index])) {
                gw_chain chain = follow_parts(arena, &j, index);
                GW_PUSH(arena, *chains, chain);
            }
        }
    }
    gw_arena_close(j.scratch);
}
