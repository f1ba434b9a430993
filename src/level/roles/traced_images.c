// An image that is a body, and has no shapes drawn for it, is solid where its picture is opaque.
#include "level/builder.h"

// A `static` or `sensor` on a whole layer says nothing of the backdrops in it.
static bool asks_for_body(const gw_item *item)
{
    const gw_tag *type = item->tags->of[GW_KEY_BODY];
    bool moves = type && type->choice != GW_BODY_STATIC;
    return item->shown && !item->is_copied && !item->tags->of[GW_KEY_IGNORE] &&
           item->entity == GW_NONE && item->owner != GW_NONE &&
           (moves || (item->own_keys & GW_BODY_KEYS));
}

void gw_trace_images(gw_builder *builder)
{
    const gw_drawing *drawing = builder->drawing;
    int count = drawing->objects.count;
    if (!drawing->tracer.trace) {
        return;
    }
    bool *has_shapes = GW_ZEROED(builder->scratch, bool, count);
    for (int i = 0; i < count; i++) {
        if (builder->items[i].role == GW_ROLE_GEOMETRY && builder->items[i].owner != GW_NONE) {
            has_shapes[builder->items[i].owner] = true;
        }
    }
    for (int i = 0; i < count; i++) {
        gw_item *item = &builder->items[i];
        const gw_object *object = gw_object_at(builder, i);
        if (!object->frame || !asks_for_body(item) || has_shapes[item->owner]) {
            continue;
        }
        gw_polylines rings = drawing->tracer.trace(
            drawing->tracer.context, object, builder->options->tolerance, gw_place_of(builder, i));
        if (rings.count == 0) {
            gw_warn(
                builder->report, gw_place_of(builder, i),
                "the image has no size or nothing opaque, so it gives no body; check its picture");
            continue;
        }
        item->role = GW_ROLE_GEOMETRY;
        item->traced = GW_COPY(builder->scratch, gw_polylines, &rings, 1);
        for (int r = 0; r < rings.count; r++) {
            item->bounds = gw_bounds_union(
                item->bounds, gw_bounds_of_points(rings.items[r].points, rings.items[r].count));
        }
    }
}
