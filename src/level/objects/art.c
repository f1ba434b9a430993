// Places what the option `art` keeps: images and tile layers, in one order from back to front.
#include "level/builder.h"

#include "base/sort.h"
#include "base/text.h"
#include "geometry/path/path.h"
#include "level/objects/ids.h"

static int next_order(const gw_builder *builder)
{
    return builder->images.count + builder->tile_layers.count;
}

static void add_image(gw_builder *builder, int index)
{
    gw_arena *arena = builder->arena;
    const gw_item *item = &builder->items[index];
    const gw_object *object = gw_object_at(builder, index);
    gw_bounds frame = gw_path_bounds(object->path, GW_IDENTITY);
    if (!(frame.min.x < frame.max.x && frame.min.y < frame.max.y) && !object->picture) {
        gw_warn(builder->report, gw_place_of(builder, index),
                "the image has no size, so it is left out; give it a width and a height");
        return;
    }
    gw_image image = {.tint = {255, 255, 255, 255}, .parallax = {1, 1}, .tile = GW_NONE};
    image = object->picture ? *object->picture : image;
    image.origin = gw_transform_point(object->transform, frame.min);
    image.across = gw_mul(object->transform.x, frame.max.x - frame.min.x);
    image.down = gw_mul(object->transform.y, frame.max.y - frame.min.y);
    image.opacity = object->opacity;
    image.order = next_order(builder);
    image.id = gw_make_id(builder, index, "image");
    image.layer = gw_layer_name(builder, index);
    image.source = gw_copy_text(arena, object->source);

    const gw_item *shown = item->tile == GW_NONE ? item : &builder->items[item->tile];
    image.name = gw_copy_text(arena, shown->name);
    image.owner = shown != item && shown->id ? shown->id : "";
    image.body = "";
    image.properties = gw_properties_of(builder, index, 0);
    GW_PUSH(arena, builder->images, GW_COPY(arena, gw_image, &image, 1));
}

static void add_tile_layer(gw_builder *builder, int index)
{
    gw_arena *arena = builder->arena;
    const gw_object *object = gw_object_at(builder, index);
    gw_tile_layer *layer = GW_COPY(arena, gw_tile_layer, object->tiles, 1);
    layer->order = next_order(builder);
    layer->id = gw_make_id(builder, index, "layer");
    layer->name = gw_layer_name(builder, index);
    layer->properties = gw_properties_of(builder, index, 0);
    GW_PUSH(arena, builder->tile_layers, layer);
}

void gw_place_art(gw_builder *builder)
{
    // A map's images are ordered within their layer; all else is in the drawing's order.
    GW_ARRAY(gw_keyed) order = {0};
    for (int i = 0; i < builder->drawing->objects.count; i++) {
        const gw_item *item = &builder->items[i];
        const gw_object *object = gw_object_at(builder, i);
        if (item->role == GW_ROLE_IMAGE || (item->seen && object->tiles)) {
            uint64_t major = (uint64_t)(object->picture ? item->layer : i);
            uint64_t minor = (uint64_t)(object->picture ? object->picture->order : 0);
            GW_PUSH(builder->scratch, order, (gw_keyed){major << 32 | minor, i});
        }
    }
    gw_sort_keyed(builder->scratch, order.items, order.count);
    for (int i = 0; i < order.count; i++) {
        if (gw_object_at(builder, order.items[i].index)->tiles) {
            add_tile_layer(builder, order.items[i].index);
        } else {
            add_image(builder, order.items[i].index);
        }
    }
}
