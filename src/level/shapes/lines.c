// Makes chains of the lines and outlines, less what cuts and clips take from them.
#include "level/builder.h"

#include "geometry/bvh.h"
#include "level/objects/materials.h"
#include "level/shapes/clips.h"
#include "level/shapes/forms.h"

// Lines that lose the same parts, and so go through one overlay together.
typedef struct batch {
    int body, clip, material;
    int next_cut; // the first cut that is above them
    GW_ARRAY(gw_polyline) lines;
    gw_bounds bounds;
    gw_int_array cuts;
} batch;

typedef struct liner {
    gw_builder *builder;
    GW_ARRAY(const gw_part *) cuts; // in painter's order
    gw_bvh cut_tree;
    bool *in_batch; // for each cut
    batch batch;
} liner;

static void find_cuts(liner *state)
{
    gw_builder *builder = state->builder;
    GW_ARRAY(gw_bounds) boxes = {0};
    for (int i = 0; i < builder->solids.count; i++) {
        const gw_part *part = &builder->solids.items[i];
        const gw_item *item = &builder->items[part->object];
        if (item->role == GW_ROLE_CUT && item->grid == GW_NONE) {
            GW_PUSH(builder->scratch, state->cuts, part);
            GW_PUSH(builder->scratch, boxes, part->bounds);
        }
    }
    state->cut_tree = gw_make_bvh(builder->scratch, boxes.items, boxes.count);
    state->in_batch = GW_ZEROED(builder->scratch, bool, boxes.count);
}

// One-way chains block from above: a line runs rightwards, and a loop has its outside blocked.
static gw_polyline facing_up(gw_arena *arena, gw_polyline line)
{
    bool backwards = line.closed ? gw_shoelace(line.points, line.count) < 0
                                 : line.points[line.count - 1].x < line.points[0].x;
    if (backwards) {
        gw_vec2 *points = GW_ALLOC(arena, gw_vec2, line.count);
        for (int i = 0; i < line.count; i++) {
            points[i] = line.points[line.count - 1 - i];
        }
        line.points = points;
    }
    return line;
}

static bool add_chain(gw_builder *builder, gw_body_builder *body_builder, gw_polyline line,
                      int material)
{
    if (!gw_add_line_chain(builder->arena, &body_builder->chains, line, material, builder->grid,
                           builder->options->pixels_per_meter)) {
        return false;
    }
    body_builder->chains.items[body_builder->chains.count - 1].two_sided =
        !body_builder->body.one_way;
    return true;
}

static void flush_batch(liner *state)
{
    gw_builder *builder = state->builder;
    batch *pending = &state->batch;
    if (pending->lines.count == 0) {
        return;
    }
    gw_arena *work = gw_arena_open(builder->scratch);
    gw_overlay_input overlay = gw_begin_overlay(builder, work);
    int mask = gw_mask_of_clip(builder, &overlay, pending->clip);
    gw_add_box(&overlay, gw_bounds_grow(pending->bounds, 4 * builder->grid.step), 0, mask);
    for (int i = 0; i < pending->cuts.count; i++) {
        gw_add_part(builder, &overlay, state->cuts.items[pending->cuts.items[i]], GW_EMPTY);
        state->in_batch[pending->cuts.items[i]] = false;
    }
    gw_polylines left =
        gw_clip_lines(work, &overlay, (gw_polylines){pending->lines.items, pending->lines.count});
    for (int i = 0; i < left.count; i++) {
        add_chain(builder, &builder->body_builders.items[pending->body], left.items[i],
                  pending->material);
    }
    gw_arena_close(work);
    pending->lines.count = pending->cuts.count = 0;
    pending->bounds = GW_NO_BOUNDS;
}

// Adds to the batch the cuts that may touch a line. Returns whether there are any.
static bool gather_cuts(liner *state, gw_bounds bounds)
{
    batch *pending = &state->batch;
    bool any = false;
    gw_bvh_search search = {.tree = &state->cut_tree, .within = bounds};
    for (int cut = gw_next_box(&search); cut != GW_NONE; cut = gw_next_box(&search)) {
        if (cut < pending->next_cut ||
            gw_body_index_of(state->builder, state->cuts.items[cut]->object) != pending->body) {
            continue;
        }
        any = true;
        if (!state->in_batch[cut]) {
            state->in_batch[cut] = true;
            GW_PUSH(state->builder->scratch, pending->cuts, cut);
        }
    }
    return any;
}

static void take_line(liner *state, const gw_part *part, int next_cut)
{
    gw_builder *builder = state->builder;
    batch *pending = &state->batch;
    int body_index = gw_body_index_of(builder, part->object);
    int clip = gw_needed_clip(builder, builder->items[part->object].clip, part->bounds);
    int material = gw_use_material(builder, part->object);
    if (body_index != pending->body || clip != pending->clip || material != pending->material ||
        next_cut != pending->next_cut) {
        flush_batch(state);
        pending->body = body_index;
        pending->clip = clip;
        pending->material = material;
        pending->next_cut = next_cut;
    }
    gw_body_builder *body_builder = &builder->body_builders.items[body_index];
    body_builder->has_lines = true;
    gw_polyline line = part->lines.items[0];
    line = body_builder->body.one_way ? facing_up(builder->scratch, line) : line;
    if (gather_cuts(state, part->bounds) || clip != GW_NONE) {
        GW_PUSH(builder->scratch, pending->lines, line);
        pending->bounds = gw_bounds_union(pending->bounds, part->bounds);
    } else if (!add_chain(builder, body_builder, line, material)) {
        gw_warn(builder->report, gw_place_at(builder, part->object, line.points[0]),
                "the line is too short for a physics engine, and is left out; lengthen it, or "
                "enlarge the level with the option 'scale'");
    }
}

void gw_make_lines(gw_builder *builder)
{
    liner state = {.builder = builder, .batch.bounds = GW_NO_BOUNDS};
    find_cuts(&state);
    int next_cut = 0;
    for (int i = 0; i < builder->lines.count; i++) {
        const gw_part *part = &builder->lines.items[i];
        gw_role role = builder->items[part->object].role;
        while (next_cut < state.cuts.count && state.cuts.items[next_cut]->object < part->object) {
            next_cut++;
        }
        if (role == GW_ROLE_CUT) {
            gw_warn(builder->report,
                    gw_place_at(builder, part->object, part->lines.items[0].points[0]),
                    "an open line has no inside, and so cuts nothing; close it");
        } else if (role == GW_ROLE_GEOMETRY && !part->taken) {
            take_line(&state, part, next_cut);
        }
    }
    flush_batch(&state);
}
