// Tags decide which layers are blended, so they must be known before any pixel is. The level
// builder's first two stages are run on a drawing that has only the layers and the slices.
#include "import/aseprite/importer.h"

#include "import/image/image.h"
#include "level/objects/vector_art.h"

static const gw_bounds one_pixel = {{0, 0}, {1, 1}};

static gw_object named(gw_object object, const char *name, const gw_user_data *user_data)
{
    object.label = name;
    object.description = user_data->text;
    object.attributes = user_data->properties;
    return object;
}

gw_object gw_object_of_layer(const gw_sprite_importer *importer, int layer, int parent)
{
    const gw_sprite_layer *own = &importer->sprite.layers.items[layer];
    gw_object group = gw_plain_image_object(GW_OBJECT_GROUP, parent, importer->options.scale);
    group.element = "layer";
    group.is_layer = true;
    group.hidden = !own->is_visible;
    return named(group, own->name, &own->user_data);
}

gw_object gw_object_of_slice(const gw_sprite_importer *importer, int slice, int parent,
                             gw_bounds bounds)
{
    const gw_slice *own = &importer->sprite.slices.items[slice];
    gw_object box = gw_painted_box(importer->arena, parent, importer->options.scale, bounds, NULL);
    box.is_slice = true;
    box.classes = importer->slice_names ? importer->slice_names[slice] : "";
    return named(box, own->name, &own->user_data);
}

gw_properties gw_with_user_data(gw_arena *arena, gw_properties properties, const char *key,
                                gw_user_data user_data)
{
    if (user_data.properties.count == 0) {
        return properties;
    }
    gw_property *all = GW_ALLOC(arena, gw_property, properties.count + 1);
    for (int i = 0; i < properties.count; i++) {
        all[i] = properties.items[i];
    }
    all[properties.count] = (gw_property){
        .key = key, .type = GW_VALUE_RECORD, .text = "", .members = user_data.properties};
    return (gw_properties){all, properties.count + 1};
}

// Sets `objects` to the index of each layer's group. The slices come last.
static gw_drawing draw_outline(const gw_sprite_importer *importer, int *objects)
{
    gw_arena *arena = importer->arena;
    const gw_sprite *sprite = &importer->sprite;
    gw_drawing drawing = {.file = sprite->file};
    for (int i = 0; i < sprite->layers.count; i++) {
        const gw_sprite_layer *layer = &sprite->layers.items[i];
        objects[i] = drawing.objects.count;
        int parent = layer->parent == GW_NONE ? GW_NONE : objects[layer->parent];
        GW_PUSH(arena, drawing.objects, gw_object_of_layer(importer, i, parent));
        if (layer->has_cels) {
            GW_PUSH(arena, drawing.objects, gw_painted_box(arena, objects[i], 1, one_pixel, NULL));
        }
    }
    for (int i = 0; i < sprite->slices.count; i++) {
        GW_PUSH(arena, drawing.objects, gw_object_of_slice(importer, i, GW_NONE, one_pixel));
    }
    return drawing;
}

static gw_layer_use use_of(const gw_builder *builder, const gw_item *item)
{
    const gw_tags *tags = item->tags;
    const gw_tag *body = tags->of[GW_KEY_BODY] ? tags->of[GW_KEY_BODY] : tags->of[GW_KEY_SENSOR];
    if (!item->shown || tags->of[GW_KEY_IGNORE]) {
        return GW_LAYER_UNUSED;
    }
    if (tags->of[GW_KEY_ENTITY]) {
        return GW_LAYER_ENTITIES;
    }
    if (tags->of[GW_KEY_OUTLINE] || tags->of[GW_KEY_JOINT] || (body && body->for_each)) {
        return GW_LAYER_SHAPES;
    }
    if (gw_has_any_key(tags, GW_BODY_KEYS | GW_KEY_BIT(GW_KEY_ONEWAY) | GW_FILTER_KEYS)) {
        return GW_LAYER_BODY;
    }
    if (gw_has_any_key(tags,
                       GW_KEY_BIT(GW_KEY_MATERIAL) | GW_KEY_BIT(GW_KEY_CUT) | GW_SURFACE_KEYS)) {
        return GW_LAYER_TERRAIN;
    }
    return builder->has_collision_layers && !item->in_collision_layer ? GW_LAYER_UNUSED
                                                                      : GW_LAYER_BLENDED;
}

void gw_find_layer_roles(gw_sprite_importer *importer)
{
    gw_arena *arena = importer->arena;
    const gw_sprite *sprite = &importer->sprite;
    int *objects = GW_ALLOC(arena, int, sprite->layers.count);
    gw_drawing drawing = draw_outline(importer, objects);
    gw_report unheard = {.arena = arena}; // the real build says it all again
    gw_builder builder = {.arena = arena,
                          .scratch = arena,
                          .drawing = &drawing,
                          .palette = &importer->palette,
                          .options = &importer->options,
                          .report = &unheard};
    gw_tag_objects(&builder);
    gw_choose_layers(&builder);

    importer->roles = GW_ALLOC(arena, gw_layer_role, sprite->layers.count);
    for (int i = 0; i < sprite->layers.count; i++) {
        const gw_sprite_layer *layer = &sprite->layers.items[i];
        const gw_item *item = &builder.items[objects[i]];
        importer->roles[i] = (gw_layer_role){
            .name = item->name,
            .use = layer->has_cels ? use_of(&builder, item) : GW_LAYER_UNUSED,
            .has_art =
                importer->options.art && layer->has_cels && gw_is_art(&builder, objects[i] + 1),
            .is_collision_layer = item->in_collision_layer,
            .has_material = item->tags->of[GW_KEY_MATERIAL] || item->tags->of[GW_KEY_CUT],
            .inherits_entity =
                item->tags->of[GW_KEY_ENTITY] && !(item->own_keys & GW_KEY_BIT(GW_KEY_ENTITY)),
        };
    }
    importer->slice_names = GW_ALLOC(arena, const char *, sprite->slices.count);
    for (int i = 0; i < sprite->slices.count; i++) {
        importer->slice_names[i] =
            builder.items[drawing.objects.count - sprite->slices.count + i].name;
    }
}
