// Runs the stages: lists the coats, and draws them as soon as no group is open.
#include "art/painter.h"

#include "base/limits.h"

// What it costs to set an overlay up, however small it is, in vertices.
#define OVERLAY_COST 16
// Snapping takes this share of the tolerance, but thin lines keep their width however coarse that
// is.
#define STEP_SHARE (1.0 / 16)
#define COARSEST_STEP 0x1p-6

void gw_spend_on_art(gw_painter *painter, double vertices)
{
    painter->work += vertices;
    int most = gw_limits_of(painter->scratch)->vertices;
    if (!(painter->work <= most)) {
        gw_fail(painter->scratch, GW_OVER_LIMIT,
                painter->target ? painter->target->place : GW_NOWHERE,
                "with its patterns, markers, gradients and masks, the art needs more than %d "
                "vertices; make what repeats larger, loosen the tolerance" GW_OR_RAISE(vertices),
                most);
    }
}

void gw_begin_list(gw_painter *painter)
{
    painter->passing = gw_arena_open(painter->scratch);
    painter->coats.count = painter->groups.count = 0;
    GW_PUSH(painter->scratch, painter->groups, (gw_group){.parent = GW_NONE, .opacity = 1});
}

static gw_painter make_painter(gw_arena *arena, gw_clip_table clips)
{
    gw_painter painter = {.arena = arena, .scratch = gw_arena_open(arena), .table = clips};
    painter.clip_memos = GW_ZEROED(painter.scratch, gw_clip_memo, clips.count);
    gw_begin_list(&painter);
    return painter;
}

static bool is_in_mask(const gw_painter *painter, int coat)
{
    return painter->groups.items[painter->coats.items[coat].group].in_mask;
}

// Two coats share an overlay only if it does no harm that the upper replaces what it hides. Where
// they have opacity as a group, it has to.
static bool can_share_overlay(const gw_painter *painter, const gw_coat *a, const gw_coat *b)
{
    if (a->brush->type == GW_BRUSH_PICTURE || b->brush->type == GW_BRUSH_PICTURE) {
        return a->brush == b->brush && a->group == b->group && a->group != 0;
    }
    bool are_faded =
        painter->groups.items[a->group].is_faded && painter->groups.items[b->group].is_faded;
    return a->target->batch == b->target->batch ||
           (are_faded && a->target->plane == b->target->plane);
}

static void draw_coats(gw_painter *painter, int first, int end)
{
    gw_bounds bounds = GW_NO_BOUNDS;
    for (int i = first; i < end; i++) {
        bounds = gw_bounds_union(bounds, painter->coats.items[i].outline.bounds);
    }
    gw_spend_on_art(painter, OVERLAY_COST);
    gw_arena *arena = gw_arena_open(painter->scratch);
    gw_grid grid = gw_choose_grid(arena, bounds, painter->coats.items[first].target->place);
    grid.step = gw_most(grid.step, painter->grid_step);
    grid.scale = 1 / grid.step;
    gw_layering layering = gw_layer_coats(painter, arena, grid, first, end);
    gw_emit_triangles(&layering);
    gw_arena_close(arena);
}

void gw_flush_coats(gw_painter *painter)
{
    if (painter->group != 0 || painter->holds_back) {
        return;
    }
    const gw_coat *coats = painter->coats.items;
    painter->groups.items[0].end = painter->coats.count;
    int first = GW_NONE, last = GW_NONE;
    for (int i = 0; i < painter->coats.count; i++) {
        if (is_in_mask(painter, i)) {
            continue;
        }
        if (last != GW_NONE && !can_share_overlay(painter, &coats[last], &coats[i])) {
            draw_coats(painter, first, last + 1);
            first = GW_NONE;
        }
        first = first == GW_NONE ? i : first;
        last = i;
    }
    if (last != GW_NONE) {
        draw_coats(painter, first, last + 1);
    }
    gw_arena_close(painter->passing);
    gw_begin_list(painter);
}

static void close_painter(gw_painter *painter)
{
    gw_arena_close(painter->passing);
    gw_arena_close(painter->scratch);
}

gw_art_batches gw_tessellate_scene(gw_arena *arena, const gw_scene *scene, gw_clip_table clips,
                                   const gw_art_target *targets, gw_art_quality quality)
{
    gw_painter painter = make_painter(arena, clips);
    painter.quality = quality;
    painter.grid_step = COARSEST_STEP;
    while (painter.grid_step > quality.tolerance * STEP_SHARE) {
        painter.grid_step /= 2;
    }
    gw_grid grid = {painter.grid_step, 1 / painter.grid_step};
    painter.flatness = gw_flattening_tolerance(grid, quality.tolerance);
    gw_showing whole = {scene, targets, GW_IDENTITY, GW_NONE, GW_NONE, ++painter.showing_count};
    gw_list_figures(&painter, &whole, 0, scene->count);
    close_painter(&painter);
    return painter.batches;
}

gw_area gw_open_area(gw_arena *arena, const gw_mask *mask, gw_transform transform,
                     gw_clip_table clips, gw_grid grid, double flatness, double *work)
{
    gw_painter painter = make_painter(arena, clips);
    painter.flatness = painter.quality.tolerance = flatness;
    painter.work = *work;
    painter.holds_back = true;
    gw_spend_on_art(&painter, OVERLAY_COST + clips.count / 256.0);
    gw_open_group(&painter, (gw_group){.opacity = 1, .is_masked = true});
    gw_list_mask(&painter, mask, transform);
    gw_close_group(&painter);
    painter.groups.items[0].end = painter.coats.count;

    gw_layering layering = gw_layer_coats(&painter, arena, grid, 0, painter.coats.count);
    for (int i = 0; i < layering.area.faces.count; i++) {
        gw_face *face = &layering.area.faces.items[i];
        // Rounding must not close what is half open.
        face->material = gw_mask_openness(&layering, face->material) > 0.4999 ? 0 : GW_EMPTY;
    }
    *work = painter.work;
    close_painter(&painter);
    return layering.area;
}
