// Places what the option `art` keeps: meshes, text, images and tile layers, in one order from back
// to front.
#include "level/builder.h"

#include "base/sort.h"
#include "base/text.h"
#include "geometry/path/path.h"
#include "level/objects/ids.h"
#include "level/objects/vector_art.h"

static int next_order(const gw_builder *builder)
{
    return builder->images.count + builder->tile_layers.count + builder->art_meshes.count +
           builder->text_runs.count;
}

static void add_image(gw_builder *builder, int index)
{
    gw_arena *arena = builder->arena;
    const gw_item *item = &builder->items[index];
    const gw_object *object = gw_object_at(builder, index);
    gw_bounds frame = gw_path_bounds(object->path, GW_IDENTITY);
    const gw_figure *figure = gw_figure_of(builder, index);
    bool has_size = frame.min.x < frame.max.x && frame.min.y < frame.max.y;
    if (figure ? !figure->fill : !has_size && !object->picture) {
        gw_warn(builder->report, gw_place_of(builder, index),
                "the image has no size, or no picture, so it is left out; give it a width, a "
                "height and a file");
        return;
    }
    gw_image image = {.tint = {255, 255, 255, 255}, .parallax = {1, 1}, .tile = GW_NONE};
    image = object->picture ? *object->picture : image;
    image.origin = gw_transform_point(object->transform, frame.min);
    image.across = gw_mul(object->transform.x, frame.max.x - frame.min.x);
    image.down = gw_mul(object->transform.y, frame.max.y - frame.min.y);
    if (figure && !gw_frame_image(builder, index, &image)) {
        return;
    }
    image.opacity = object->opacity;
    image.order = next_order(builder);
    image.id = gw_make_id(builder, index, "image");
    image.layer = gw_layer_name(builder, index);
    image.source = gw_copy_text(arena, object->source);

    const gw_item *shown = item->tile == GW_NONE ? item : &builder->items[item->tile];
    image.name = gw_copy_text(arena, shown->name);
    image.owner = shown != item && shown->id ? shown->id : "";
    image.body = "";
    if (!builder->drawing->is_tile_map) {
        gw_art_mesh belonging = gw_belonging_of(builder, index);
        image.owner = belonging.owner;
        image.body = object->paints_terrain ? GW_TERRAIN_ID : belonging.body;
        image.parallax = belonging.parallax;
    }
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

static void add_text_runs(gw_builder *builder, int index)
{
    gw_arena *arena = builder->arena;
    const gw_figure *figure = gw_figure_of(builder, index);
    gw_art_mesh belonging = gw_belonging_of(builder, index);
    const char *layer = gw_layer_name(builder, index);
    for (int i = 0; i < figure->run_count; i++) {
        gw_text_run *run = GW_COPY(arena, gw_text_run, &figure->runs[i], 1);
        run->order = next_order(builder);
        run->layer = layer;
        run->owner = belonging.owner;
        run->parallax = belonging.parallax;
        run->text = gw_copy_text(arena, run->text);
        run->font = gw_copy_text(arena, run->font);
        run->color = gw_color_of(gw_rgba_of(run->color, gw_object_at(builder, index)->opacity));
        run->origin = gw_transform_point(figure->transform, run->origin);
        run->across = figure->transform.x;
        run->down = figure->transform.y;
        GW_PUSH(arena, builder->text_runs, run);
    }
}

// Whether the object is art of its own, and no part of a mesh.
static bool is_placed(const gw_builder *builder, int index)
{
    const gw_item *item = &builder->items[index];
    const gw_object *object = gw_object_at(builder, index);
    if (gw_figure_of(builder, index)) {
        return (object->type == GW_OBJECT_IMAGE || object->type == GW_OBJECT_TEXT) &&
               gw_is_art(builder, index);
    }
    return item->role == GW_ROLE_IMAGE || (item->seen && object->tiles);
}

// Adds the meshes from the next one on that start before the object.
static void add_meshes_before(gw_builder *builder, gw_placed_meshes meshes, int object)
{
    for (int i = builder->art_meshes.count; i < meshes.count && meshes.items[i].object < object;
         i++) {
        meshes.items[i].mesh->order = next_order(builder);
        GW_PUSH(builder->arena, builder->art_meshes, meshes.items[i].mesh);
    }
}

void gw_place_art(gw_builder *builder)
{
    // A map's images are ordered within their layer; all else is in the drawing's order.
    GW_ARRAY(gw_keyed) order = {0};
    for (int i = 0; i < builder->drawing->objects.count; i++) {
        const gw_item *item = &builder->items[i];
        const gw_object *object = gw_object_at(builder, i);
        if (is_placed(builder, i)) {
            uint64_t major = (uint64_t)(object->picture ? item->layer : i);
            uint64_t minor = (uint64_t)(object->picture ? object->picture->order : 0);
            GW_PUSH(builder->scratch, order, (gw_keyed){major << 32 | minor, i});
        }
    }
    gw_sort_keyed(builder->scratch, order.items, order.count);
    gw_placed_meshes meshes = gw_make_art_meshes(builder);
    for (int i = 0; i < order.count; i++) {
        int index = order.items[i].index;
        add_meshes_before(builder, meshes, index);
        if (gw_object_at(builder, index)->tiles) {
            add_tile_layer(builder, index);
        } else if (gw_object_at(builder, index)->type == GW_OBJECT_TEXT) {
            add_text_runs(builder, index);
        } else {
            add_image(builder, index);
        }
    }
    add_meshes_before(builder, meshes, builder->drawing->objects.count);
}
