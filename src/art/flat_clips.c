// Clips in level space, flattened, and their way into an overlay as masks.
#include "art/painter.h"

#include "geometry/path/flatten.h"

gw_outline gw_make_outline(gw_painter *painter, gw_polylines rings, gw_fill_rule fill_rule,
                           int clip)
{
    gw_outline outline = {rings, fill_rule, GW_NO_BOUNDS, clip};
    for (int i = 0; i < rings.count; i++) {
        gw_polyline ring = rings.items[i];
        gw_spend_on_art(painter, ring.count);
        if (ring.count >= 3) {
            outline.bounds =
                gw_bounds_union(outline.bounds, gw_bounds_of_points(ring.points, ring.count));
        }
    }
    return outline;
}

gw_bounds gw_clipped_bounds(const gw_painter *painter, gw_bounds bounds, int clip)
{
    return clip == GW_NONE ? bounds : gw_bounds_meet(bounds, painter->clips.items[clip].bounds);
}

static bool is_upright_rectangle(const gw_outline *outline)
{
    if (outline->clip != GW_NONE || outline->rings.count != 1 ||
        outline->rings.items[0].count != 4) {
        return false;
    }
    const gw_vec2 *p = outline->rings.items[0].points;
    return (p[0].y == p[1].y && p[1].x == p[2].x && p[2].y == p[3].y && p[3].x == p[0].x) ||
           (p[0].x == p[1].x && p[1].y == p[2].y && p[2].x == p[3].x && p[3].y == p[0].y);
}

static int add_clip(gw_painter *painter, const gw_outline *outlines, int count, int within)
{
    gw_flat_clip clip = {outlines, count, within, GW_NO_BOUNDS, GW_NO_BOUNDS, 0, GW_NONE};
    for (int i = 0; i < count; i++) {
        gw_bounds shown = gw_clipped_bounds(painter, outlines[i].bounds, outlines[i].clip);
        clip.bounds = gw_bounds_empty(shown) ? clip.bounds : gw_bounds_union(clip.bounds, shown);
    }
    if (count == 1 && is_upright_rectangle(outlines)) {
        clip.rectangle = clip.bounds;
    }
    clip.bounds = gw_clipped_bounds(painter, clip.bounds, within);
    GW_PUSH(painter->scratch, painter->clips, clip);
    return painter->clips.count - 1;
}

int gw_clip_to_outline(gw_painter *painter, gw_outline outline)
{
    int within = outline.clip;
    outline.clip = GW_NONE;
    return add_clip(painter, GW_COPY(painter->scratch, gw_outline, &outline, 1), 1, within);
}

int gw_clip_to_window(gw_painter *painter, gw_bounds window, gw_transform transform, int within)
{
    gw_vec2 *corners = GW_ALLOC(painter->scratch, gw_vec2, 4);
    gw_transform_corners(transform, window, corners);
    gw_polyline ring = {corners, 4, true};
    gw_polylines rings = {GW_COPY(painter->scratch, gw_polyline, &ring, 1), 1};
    return gw_clip_to_outline(painter, gw_make_outline(painter, rings, GW_FILL_NONZERO, within));
}

// It recurses as deep as clips nest, which the importer limits.
int gw_flatten_clip(gw_painter *painter, const gw_showing *showing, int index)
{
    if (index == GW_NONE || index == showing->lifted_clip) {
        return showing->clip;
    }
    if (painter->clip_memos[index].showing == showing->number) {
        return painter->clip_memos[index].flat;
    }
    const gw_clip *clip = &painter->table.clips[index];
    int flat = gw_flatten_clip(painter, showing, clip->within);
    if (!clip->mask) {
        gw_outline *outlines = GW_ALLOC(painter->scratch, gw_outline, clip->shapes.count);
        for (int i = 0; i < clip->shapes.count; i++) {
            const gw_clip_shape *shape = &painter->table.shapes[clip->shapes.first + i];
            gw_polylines rings = gw_flatten_path(painter->scratch, shape->path,
                                                 gw_compose(showing->transform, shape->transform),
                                                 painter->flatness);
            int own =
                shape->clip == GW_NONE ? GW_NONE : gw_flatten_clip(painter, showing, shape->clip);
            outlines[i] = gw_make_outline(painter, rings, shape->fill_rule, own);
        }
        flat = add_clip(painter, outlines, clip->shapes.count, flat);
    }
    painter->clip_memos[index] = (gw_clip_memo){showing->number, flat};
    return flat;
}

static void add_shape(gw_overlay_input *overlay, const gw_outline *outline, int material, int mask)
{
    gw_overlay_add_shape(overlay, outline->fill_rule, material, mask);
    for (int i = 0; i < outline->rings.count; i++) {
        gw_overlay_add_ring(overlay, outline->rings.items[i].points, outline->rings.items[i].count);
    }
}

static int mask_of_clip(gw_painter *painter, gw_overlay_input *overlay, int index)
{
    if (index == GW_NONE) {
        return GW_NONE;
    }
    gw_flat_clip *clip = &painter->clips.items[index];
    if (clip->overlay == painter->overlay_count) {
        return clip->mask;
    }
    // A mask's shapes stand together, so all that they depend on goes first.
    int within = mask_of_clip(painter, overlay, clip->within);
    for (int i = 0; i < clip->count; i++) {
        mask_of_clip(painter, overlay, clip->outlines[i].clip);
    }
    int first_shape = overlay->shapes.count;
    for (int i = 0; i < clip->count; i++) {
        const gw_outline *outline = &clip->outlines[i];
        add_shape(overlay, outline, GW_MASK_ONLY, mask_of_clip(painter, overlay, outline->clip));
    }
    clip->overlay = painter->overlay_count;
    clip->mask = gw_overlay_add_mask(overlay, first_shape, within);
    return clip->mask;
}

void gw_overlay_outline(gw_painter *painter, gw_overlay_input *overlay, const gw_outline *outline,
                        int material)
{
    int clip = outline->clip;
    while (clip != GW_NONE &&
           gw_bounds_contain(painter->clips.items[clip].rectangle, outline->bounds)) {
        clip = painter->clips.items[clip].within;
    }
    add_shape(overlay, outline, material, mask_of_clip(painter, overlay, clip));
}
