// Places the pictures of entities, and the backgrounds of levels.
#include "import/ldtk/importer.h"

#include "base/file.h"

typedef struct placer {
    gw_ldtk_importer *importer;
    gw_object image; // all but its place and its crop
    gw_vec2 parallax;
    gw_transform space; // to level space
    int count;
} placer;

static placer placer_of(gw_ldtk_importer *importer, int parent, const char *source)
{
    gw_place place = {.line = importer->drawing.objects.items[parent].line};
    gw_object image =
        gw_new_map_object(importer->arena, &importer->drawing, GW_OBJECT_IMAGE, parent, place);
    image.element = "image";
    image.source = source;
    return (placer){.importer = importer, .image = image, .parallax = {1, 1}};
}

static void place(placer *placing, gw_crop crop, gw_vec2 corner, gw_vec2 size)
{
    gw_arena *arena = placing->importer->arena;
    gw_drawing *drawing = &placing->importer->drawing;
    if (crop.width <= 0 || crop.height <= 0 || size.x <= 0 || size.y <= 0) {
        return;
    }
    gw_image picture = {.order = drawing->objects.count,
                        .crop = crop,
                        .tint = {255, 255, 255, 255},
                        .parallax = placing->parallax,
                        .tile = GW_NONE};
    gw_object image = placing->image;
    image.key = gw_format_text(arena, "%s-image-%d", drawing->objects.items[image.parent].key,
                               ++placing->count);
    image.picture = GW_COPY(arena, gw_image, &picture, 1);
    image.transform = gw_compose(placing->space, gw_translation(corner));
    image.path = gw_box_path(arena, size);
    gw_add_map_object(arena, drawing, &image);
}

// Fills a rectangle with copies of the crop, and cuts the last ones short.
static void repeat(placer *placing, gw_crop crop, gw_vec2 corner, gw_vec2 size)
{
    gw_ldtk_importer *importer = placing->importer;
    if (crop.width <= 0 || crop.height <= 0 || size.x <= 0 || size.y <= 0) {
        return;
    }
    int most = gw_limits_of(importer->arena)->objects;
    if (ceil(size.x / crop.width) * ceil(size.y / crop.height) > most) {
        gw_fail(importer->arena, GW_OVER_LIMIT,
                (gw_place){.file = placing->image.file, .line = placing->image.line},
                "a picture repeats over %d times; use a larger one" GW_OR_RAISE(objects), most);
    }
    for (int y = 0; y < (int)size.y; y += crop.height) {
        for (int x = 0; x < (int)size.x; x += crop.width) {
            gw_crop part = {crop.x, crop.y, gw_min(crop.width, (int)size.x - x),
                            gw_min(crop.height, (int)size.y - y)};
            place(placing, part, gw_add(corner, (gw_vec2){x, y}),
                  (gw_vec2){part.width, part.height});
        }
    }
}

// The corners keep their size, and the sides and the middle repeat.
static void place_nine_slices(placer *placing, gw_crop crop, const gw_ldtk_entity *entity,
                              const gw_ldtk_node *definition)
{
    double borders[4] = {0}; // top, right, bottom and left
    gw_ldtk_numbers(placing->importer->scratch, definition, "nineSliceBorders", borders, 4);
    int top = (int)gw_clamp(borders[0], 0, crop.height);
    int bottom = (int)gw_clamp(borders[2], 0, crop.height - top);
    int left = (int)gw_clamp(borders[3], 0, crop.width);
    int right = (int)gw_clamp(borders[1], 0, crop.width - left);
    int xs[] = {0, left, crop.width - right, crop.width};
    int ys[] = {0, top, crop.height - bottom, crop.height};
    double to_xs[] = {0, left, entity->size.x - right, entity->size.x};
    double to_ys[] = {0, top, entity->size.y - bottom, entity->size.y};
    for (int y = 0; y < 3; y++) {
        for (int x = 0; x < 3; x++) {
            repeat(placing,
                   (gw_crop){crop.x + xs[x], crop.y + ys[y], xs[x + 1] - xs[x], ys[y + 1] - ys[y]},
                   gw_add(entity->corner, (gw_vec2){to_xs[x], to_ys[y]}),
                   (gw_vec2){to_xs[x + 1] - to_xs[x], to_ys[y + 1] - to_ys[y]});
        }
    }
}

// Enlarges the crop evenly, and lays its pivot on the entity's. It may be cut to the entity's box.
static void place_on_pivot(placer *placing, gw_crop crop, const gw_ldtk_entity *entity,
                           double scale, bool is_cut)
{
    gw_vec2 pivot = {gw_clamp(entity->pivot.x, 0, 1), gw_clamp(entity->pivot.y, 0, 1)};
    gw_vec2 size = {scale * crop.width, scale * crop.height};
    if (is_cut && scale > 0) {
        size = (gw_vec2){gw_least(size.x, entity->size.x), gw_least(size.y, entity->size.y)};
        int width = (int)(size.x / scale + 0.5);
        int height = (int)(size.y / scale + 0.5);
        crop = (gw_crop){crop.x + (int)(pivot.x * (crop.width - width)),
                         crop.y + (int)(pivot.y * (crop.height - height)), width, height};
    }
    gw_vec2 spare = gw_sub(entity->size, size);
    place(placing, crop, gw_add(entity->corner, (gw_vec2){pivot.x * spare.x, pivot.y * spare.y}),
          size);
}

void gw_ldtk_add_entity_images(gw_ldtk_importer *importer, const gw_ldtk_entity *entity)
{
    gw_arena *scratch = importer->scratch;
    gw_crop crop;
    const gw_ldtk_tileset *tileset = gw_ldtk_read_crop(
        importer, gw_ldtk_typed(scratch, entity->node, "__tile", GW_JSON_OBJECT), &crop);
    if (!tileset || !*tileset->source || crop.width == 0 || crop.height == 0) {
        return;
    }
    const gw_ldtk_node *definition =
        gw_ldtk_find(&importer->entity_definitions, gw_ldtk_uid(importer, entity->node, "defUid"));
    placer placing = placer_of(importer, entity->object, tileset->source);
    placing.space = gw_ldtk_art_space(importer, entity->layer, &placing.parallax);
    placing.image.opacity =
        gw_clamp(gw_ldtk_number(scratch, entity->layer->node, "__opacity", 1), 0, 1);
    placing.image.opacity *= gw_clamp(gw_ldtk_number(scratch, definition, "tileOpacity", 1), 0, 1);
    const char *mode = gw_ldtk_text(scratch, definition, "tileRenderMode");
    gw_vec2 stretch = {entity->size.x / crop.width, entity->size.y / crop.height};
    if (gw_same_text(mode, "NineSlice")) {
        place_nine_slices(&placing, crop, entity, definition);
    } else if (gw_same_text(mode, "Repeat")) {
        repeat(&placing, crop, entity->corner, entity->size);
    } else if (gw_same_text(mode, "FitInside")) {
        place_on_pivot(&placing, crop, entity, gw_least(stretch.x, stretch.y), false);
    } else if (gw_same_text(mode, "Cover")) {
        place_on_pivot(&placing, crop, entity, gw_most(stretch.x, stretch.y), true);
    } else if (gw_starts_with(mode, "FullSize")) {
        place_on_pivot(&placing, crop, entity, 1, gw_same_text(mode, "FullSizeCropped"));
    } else {
        place(&placing, crop, entity->corner, entity->size);
    }
}

void gw_ldtk_add_background(gw_ldtk_importer *importer, const gw_ldtk_level *level, int parent)
{
    gw_arena *arena = importer->arena;
    gw_arena *scratch = importer->scratch;
    const char *source = gw_ldtk_text(scratch, level->node, "bgRelPath");
    const gw_ldtk_node *position = gw_ldtk_typed(scratch, level->node, "__bgPos", GW_JSON_OBJECT);
    double part[4];
    double stretch[2] = {1, 1};
    double corner[2] = {0, 0};
    if (!*source || !gw_ldtk_numbers(scratch, position, "cropRect", part, 4)) {
        return;
    }
    gw_ldtk_numbers(scratch, position, "scale", stretch, 2);
    gw_ldtk_numbers(scratch, position, "topLeftPx", corner, 2);
    gw_object layer = gw_new_map_object(arena, &importer->drawing, GW_OBJECT_GROUP, parent,
                                        gw_ldtk_place(level->node));
    layer.is_layer = true;
    layer.element = "layer";
    layer.label = "background";
    layer.key = gw_format_text(arena, "%s:background", importer->drawing.objects.items[parent].key);
    placer placing = placer_of(importer, gw_add_map_object(arena, &importer->drawing, &layer),
                               gw_copy_text(arena, gw_path_beside(scratch, "", source)));
    double scale = importer->options->scale;
    placing.space = gw_compose(gw_scaling(scale, scale), gw_translation(level->position));
    gw_crop crop = {(int)gw_most(part[0], 0), (int)gw_most(part[1], 0), (int)(part[2] + 0.5),
                    (int)(part[3] + 0.5)};
    if (gw_same_text(gw_ldtk_text(scratch, level->node, "bgPos"), "Repeat")) {
        repeat(&placing, crop, (gw_vec2){0, 0}, level->size);
    } else {
        place(&placing, crop, (gw_vec2){corner[0], corner[1]},
              (gw_vec2){part[2] * stretch[0], part[3] * stretch[1]});
    }
}
