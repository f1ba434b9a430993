// Unrolls a scene into coats and groups: markers, the tiles of patterns and masks are all written
// out, and every outline is flattened in level space.
#include "art/painter.h"

#include "base/limits.h"
#include "geometry/path/flatten.h"
#include "geometry/path/stroke.h"

// What it costs to visit a figure, in vertices.
#define FIGURE_COST 4

void gw_open_group(gw_painter *painter, gw_group group)
{
    const gw_group *parent = &painter->groups.items[painter->group];
    bool is_plain = group.opacity == 1 && !group.is_masked && group.blend == GW_BLEND_NORMAL &&
                    group.role == GW_GROUP_PAINTS;
    group.parent = painter->group;
    group.first = painter->coats.count;
    group.hides_from = is_plain ? parent->hides_from : group.first;
    group.in_mask = parent->in_mask || group.role != GW_GROUP_PAINTS;
    group.is_faded = parent->is_faded || group.opacity < 1;
    painter->group = painter->groups.count;
    GW_PUSH(painter->scratch, painter->groups, group);
}

void gw_close_group(gw_painter *painter)
{
    gw_group *group = &painter->groups.items[painter->group];
    group->end = painter->coats.count;
    painter->group = group->parent;
    gw_flush_coats(painter);
}

// Adds some of the figures of a view. `transform` leads to level space from its window's space.
static void list_view(gw_painter *painter, const gw_view *view, gw_transform transform, int clip,
                      int first, int end)
{
    if (++painter->depth > gw_limits_of(painter->scratch)->nesting) {
        gw_fail(painter->scratch, GW_OVER_LIMIT,
                painter->target ? painter->target->place : GW_NOWHERE,
                "patterns, markers and masks are nested over %d deep, the limit 'nesting'; convert "
                "some of them to plain shapes",
                gw_limits_of(painter->scratch)->nesting);
    }
    gw_spend_on_art(painter, FIGURE_COST);
    if (!gw_bounds_empty(view->window)) {
        clip = gw_clip_to_window(painter, view->window, transform, clip);
    }
    gw_showing showing = {view->scene, NULL,    gw_compose(transform, view->content),
                          clip,        GW_NONE, ++painter->showing_count};
    gw_list_figures(painter, &showing, first, end);
    painter->depth--;
}

static void list_whole_view(gw_painter *painter, const gw_view *view, gw_transform outer, int clip)
{
    list_view(painter, view, gw_compose(outer, view->transform), clip, 0, view->scene->count);
}

void gw_list_mask(gw_painter *painter, const gw_mask *mask, gw_transform transform)
{
    gw_group_role role = mask->is_alpha ? GW_GROUP_MASKS_BY_ALPHA : GW_GROUP_MASKS_BY_LUMINANCE;
    gw_open_group(painter, (gw_group){.opacity = 1, .role = role, .is_masked = mask->mask != NULL});
    list_whole_view(painter, &mask->view, transform, GW_NONE);
    if (mask->mask) {
        gw_list_mask(painter, mask->mask, transform);
    }
    gw_close_group(painter);
}

// Tiles never overlap, so each figure is laid in all of them before the next. That keeps the copies
// of a picture together, in one mesh.
static void list_pattern(gw_painter *painter, const gw_coat *coat, gw_transform outer)
{
    const gw_view *tile = coat->brush->tile;
    gw_transform transform = gw_compose(outer, tile->transform);
    gw_vec2 size = tile->window.max;
    gw_transform to_tiles = gw_compose(gw_scaling(1 / size.x, 1 / size.y), gw_inverse(transform));
    gw_bounds reach = gw_transform_bounds(to_tiles, coat->shown);
    gw_vec2 first = {floor(reach.min.x), floor(reach.min.y)};
    gw_vec2 counts = {ceil(reach.max.x) - first.x, ceil(reach.max.y) - first.y};
    gw_spend_on_art(painter, (counts.x + 1) * (counts.y + 1) * tile->scene->count * FIGURE_COST);

    int clip = gw_clip_to_outline(painter, coat->outline);
    gw_open_group(painter, (gw_group){.opacity = coat->brush->color.a});
    for (int i = 0; i < tile->scene->count; i = tile->scene->figures[i].end) {
        for (int row = 0; row < counts.y; row++) {
            for (int column = 0; column < counts.x; column++) {
                gw_vec2 corner = {(first.x + column) * size.x, (first.y + row) * size.y};
                list_view(painter, tile, gw_compose(transform, gw_translation(corner)), clip, i,
                          tile->scene->figures[i].end);
            }
        }
    }
    gw_close_group(painter);
}

static void list_coat(gw_painter *painter, const gw_showing *showing, const gw_figure *figure,
                      bool is_stroke)
{
    const gw_art_brush *brush = is_stroke ? figure->stroke : figure->fill;
    if (!brush || brush->color.a <= 0) {
        return;
    }
    gw_transform own = gw_compose(showing->transform, figure->transform);
    gw_transform transform = gw_compose(showing->transform, figure->path_transform);
    gw_polylines rings =
        is_stroke ? gw_stroke_path(painter->passing, figure->path, &figure->pen, transform,
                                   painter->flatness)
                  : gw_flatten_path(painter->passing, figure->path, transform, painter->flatness);
    gw_coat coat = {
        .outline = gw_make_outline(painter, rings, is_stroke ? GW_FILL_NONZERO : figure->fill_rule,
                                   gw_flatten_clip(painter, showing, figure->clip)),
        .brush = brush,
        .transform = gw_compose(own, brush->transform),
        .group = painter->group,
        .target = painter->target,
    };
    coat.shown = gw_clipped_bounds(painter, coat.outline.bounds, coat.outline.clip);
    if (!(coat.shown.min.x < coat.shown.max.x && coat.shown.min.y < coat.shown.max.y)) {
        return;
    }
    if (brush->type == GW_BRUSH_PATTERN) {
        list_pattern(painter, &coat, own);
    } else {
        GW_PUSH(painter->scratch, painter->coats, coat);
        gw_flush_coats(painter);
    }
}

static void list_paint(gw_painter *painter, const gw_showing *showing, const gw_figure *figure)
{
    for (int i = 0; i < GW_PAINT_STEPS; i++) {
        if (figure->paint_order[i] != GW_PAINT_MARKERS) {
            list_coat(painter, showing, figure, figure->paint_order[i] == GW_PAINT_STROKE);
            continue;
        }
        for (int j = 0; j < figure->marker_count; j++) {
            list_whole_view(painter, &figure->markers[j],
                            gw_compose(showing->transform, figure->transform),
                            gw_flatten_clip(painter, showing, figure->clip));
        }
    }
}

void gw_list_content(gw_painter *painter, const gw_showing *showing, int index)
{
    const gw_figure *figure = &showing->scene->figures[index];
    list_paint(painter, showing, figure);
    painter->depth++;
    gw_list_figures(painter, showing, index + 1, figure->end);
    painter->depth--;
}

static void list_figure(gw_painter *painter, const gw_showing *showing, int index)
{
    const gw_figure *figure = &showing->scene->figures[index];
    bool is_leaf = figure->end == index + 1;
    if (showing->targets) {
        painter->target = &showing->targets[index];
        gw_set_subject(painter->scratch, painter->target->place);
    }
    if (figure->opacity <= 0 ||
        (showing->targets && is_leaf && painter->target->batch == GW_NONE)) {
        return;
    }
    gw_spend_on_art(painter, FIGURE_COST);
    bool is_group = figure->opacity < 1 || figure->mask || figure->blend != GW_BLEND_NORMAL;
    if (is_group) {
        gw_open_group(painter, (gw_group){.opacity = figure->opacity,
                                          .blend = figure->blend,
                                          .is_masked = figure->mask != NULL});
    }
    if (!figure->filter || !gw_list_filtered(painter, showing, index)) {
        gw_list_content(painter, showing, index);
    }
    if (figure->mask && painter->coats.count > painter->groups.items[painter->group].first) {
        gw_list_mask(painter, figure->mask, gw_compose(showing->transform, figure->transform));
    }
    if (is_group) {
        gw_close_group(painter);
    }
}

void gw_list_figures(gw_painter *painter, const gw_showing *showing, int first, int end)
{
    for (int i = first; i < end; i = showing->scene->figures[i].end) {
        list_figure(painter, showing, i);
    }
}
