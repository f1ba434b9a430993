// Blurs and shadows. What is filtered is first drawn apart. The triangles that come of that are
// then listed as a coat like any other, so that clips, masks and opacity act on them.
#include "art/painter.h"

#include "base/limits.h"

gw_bounds gw_bounds_of_corners(gw_corner_array corners)
{
    gw_bounds bounds = GW_NO_BOUNDS;
    for (int i = 0; i < corners.count; i++) {
        bounds = gw_bounds_include(bounds, corners.items[i].point);
    }
    return bounds;
}

// The figure's content, without its own clips, since those act after the filter.
static gw_art_batches draw_apart(gw_painter *painter, gw_showing showing, int index,
                                 gw_arena *arena)
{
    gw_painter outer = *painter;
    painter->arena = arena;
    painter->batches = (gw_art_batches){0};
    painter->coats = (gw_coat_array){0};
    painter->groups = (gw_group_array){0};
    painter->group = 0;
    painter->quality.feather = 0;
    painter->in_shadow |= showing.scene->figures[index].filter->is_shadow;
    gw_begin_list(painter);

    showing.clip = GW_NONE;
    showing.number = ++painter->showing_count;
    showing.lifted_clip = showing.scene->figures[index].clip;
    gw_list_content(painter, &showing, index);
    gw_art_batches drawn = painter->batches;
    gw_arena_close(painter->passing);

    outer.work = painter->work;
    outer.clips = painter->clips;
    outer.showing_count = painter->showing_count;
    outer.overlay_count = painter->overlay_count;
    *painter = outer;
    return drawn;
}

static gw_corner_array corners_of(gw_arena *arena, const gw_art_batch *batch,
                                  const gw_filter *filter, gw_vec2 offset)
{
    gw_corner_array corners = {0};
    for (int i = 0; i < batch->indices.count; i++) {
        gw_art_vertex vertex = batch->vertices.items[batch->indices.items[i]];
        gw_rgba color = filter->is_tinted ? filter->color : gw_rgba_of(vertex.color, 1);
        color.a *= filter->is_tinted ? vertex.color.a / 255.0 : 1;
        GW_PUSH(arena, corners, (gw_corner){{vertex.x + offset.x, vertex.y + offset.y}, color});
    }
    return corners;
}

// Returns false if it would be the same as the content itself.
static bool list_batch(gw_painter *painter, const gw_art_batch *batch, const gw_filter *filter,
                       gw_transform transform, int clip)
{
    static const gw_art_brush brush = {.type = GW_BRUSH_TRIANGLES, .color = {1, 1, 1, 1}};
    gw_corner_array corners =
        corners_of(painter->passing, batch, filter, gw_transform_vector(transform, filter->offset));
    double deviation = filter->deviation * sqrt(fabs(gw_cross(transform.x, transform.y)));
    bool is_blurred = gw_blur_triangles(painter, &corners, deviation);
    gw_spend_on_art(painter, corners.count / 3.0);
    gw_bounds bounds = gw_bounds_of_corners(corners);
    int box = gw_clip_to_window(painter, gw_bounds_grow(bounds, deviation + 1), GW_IDENTITY, clip);
    gw_coat coat = {.outline = painter->clips.items[box].outlines[0],
                    .shown = gw_clipped_bounds(painter, bounds, clip),
                    .brush = &brush,
                    .triangles = corners,
                    .group = painter->group,
                    .target = batch->target};
    coat.outline.clip = clip;
    if (!gw_bounds_empty(coat.shown)) {
        GW_PUSH(painter->scratch, painter->coats, coat);
    }
    return is_blurred;
}

bool gw_list_filtered(gw_painter *painter, const gw_showing *showing, int index)
{
    // A filter is not worth a refusal, and never shapes geometry.
    if (painter->holds_back || painter->work > gw_limits_of(painter->scratch)->vertices / 2.0) {
        return false;
    }
    // A shadow casts none of its own, or each one within another would double the work.
    const gw_figure *figure = &showing->scene->figures[index];
    if (painter->in_shadow && figure->filter->is_shadow) {
        return false;
    }
    gw_arena *arena = gw_arena_open(painter->scratch);
    gw_art_batches drawn = draw_apart(painter, *showing, index, arena);
    int first_coat = painter->coats.count;
    bool is_blurred = false, has_picture = false;
    for (int i = 0; i < drawn.count; i++) {
        has_picture = has_picture || drawn.items[i].source;
        if (!drawn.items[i].source) {
            is_blurred |= list_batch(painter, &drawn.items[i], figure->filter,
                                     gw_compose(showing->transform, figure->transform),
                                     gw_flatten_clip(painter, showing, figure->clip));
        }
    }
    gw_arena_close(arena);
    bool replaces = !figure->filter->is_shadow && is_blurred && !has_picture;
    if (!replaces && !figure->filter->is_shadow) {
        painter->coats.count = first_coat;
    }
    gw_flush_coats(painter);
    return replaces;
}

// A run of triangles of one flat colour is one cell.
void gw_add_triangle_cells(gw_layering *layering, int coat, int mask)
{
    gw_corner_array corners = layering->painter->coats.items[coat].triangles;
    const gw_rgba *flat = NULL; // the colour of the last cell, if it has only one
    for (int i = 0; i < corners.count; i += 3) {
        const gw_corner *c = &corners.items[i];
        gw_vec2 along = gw_sub(c[1].point, c[0].point), aside = gw_sub(c[2].point, c[0].point);
        if (gw_cross(along, aside) == 0) {
            continue;
        }
        bool is_flat = gw_rgba_distance(c[0].color, c[1].color) < 1e-4 &&
                       gw_rgba_distance(c[0].color, c[2].color) < 1e-4;
        if (!is_flat || !flat || gw_rgba_distance(*flat, c[0].color) >= 1e-4) {
            gw_transform back = gw_inverse((gw_transform){along, aside, {0, 0}});
            gw_color_cell cell = {
                .coat = coat,
                .from = c[0].color,
                .to = c[is_flat ? 0 : 1].color,
                .origin = c[0].point,
                .slope = {back.x.x, back.y.x},
                .aside = c[2].color,
                .aside_slope = is_flat ? (gw_vec2){0, 0} : (gw_vec2){back.x.y, back.y.y},
            };
            GW_PUSH(layering->overlay.arena, layering->cells, cell);
            flat = is_flat ? &c[0].color : NULL;
        }
        gw_overlay_add_shape(&layering->overlay, GW_FILL_NONZERO, layering->cells.count - 1, mask);
        gw_overlay_add_ring(&layering->overlay, (gw_vec2[]){c[0].point, c[1].point, c[2].point}, 3);
    }
}
