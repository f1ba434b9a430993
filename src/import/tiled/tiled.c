// Walks the maps and their layers, and gives what all objects of the drawing have in common.
#include "import/tiled/importer.h"

#include "base/file.h"
#include "base/text.h"

#include <inttypes.h>

const char *gw_gid_key(gw_arena *arena, uint32_t gid)
{
    return gw_format_text(arena, "%" PRIx32, gid);
}

gw_found_tile gw_find_tile(const gw_map_importer *importer, uint32_t gid)
{
    const gw_tiled_map *map = importer->map;
    const gw_tiled_tileset *tileset = &map->tilesets[gw_tiled_tileset_of(map, gid)];
    gw_tiled_tile tile =
        gw_tiled_tile_of(tileset, (int)((gid & GW_TILED_TILE_BITS) - tileset->first_gid));
    tile.width = tile.width > 0 ? tile.width : map->tile_width;
    tile.height = tile.height > 0 ? tile.height : map->tile_height;
    return (gw_found_tile){tileset, tile};
}

// It recurses as deep as values nest, which their readers limit.
gw_properties gw_map_properties(gw_map_importer *importer, gw_properties properties,
                                const char *from)
{
    gw_arena *arena = importer->arena;
    if (properties.count == 0) {
        return (gw_properties){0};
    }
    gw_property *copies = GW_COPY(arena, gw_property, properties.items, properties.count);
    for (int i = 0; i < properties.count; i++) {
        gw_property *copy = &copies[i];
        copy->key = gw_copy_text(arena, copy->key);
        if (!gw_tiled_is_reference(copy)) {
            copy->text = gw_copy_text(arena, copy->text);
            copy->members = gw_map_properties(importer, copy->members, from);
        } else if (copy->number >= 1 && copy->number <= INT32_MAX) {
            const char *to = gw_format_text(arena, "%s%d", importer->prefix, (int)copy->number);
            *copy = (gw_property){.key = copy->key, .type = GW_VALUE_TEXT, .text = to};
            if (*from) {
                GW_PUSH(arena, importer->drawing->references, (gw_reference){from, copy->key, to});
            }
        } else {
            *copy = (gw_property){.key = copy->key, .type = GW_VALUE_NULL, .text = ""};
        }
    }
    return (gw_properties){copies, properties.count};
}

static uint8_t tinted(uint8_t a, uint8_t b)
{
    return (uint8_t)((a * b + 127) / 255);
}

static gw_layer_state add_layer(gw_map_importer *importer, int index, const gw_layer_state *outer,
                                gw_vec2 resting_view)
{
    const gw_tiled_layer *layer = &importer->map->layers[index];
    gw_layer_state state = {
        .layer = layer,
        .transform = gw_compose(outer->transform, gw_translation(layer->offset)),
        .opacity = gw_clamp(outer->opacity * layer->opacity, 0, 1),
        .tint = {tinted(outer->tint.r, layer->tint.r), tinted(outer->tint.g, layer->tint.g),
                 tinted(outer->tint.b, layer->tint.b), tinted(outer->tint.a, layer->tint.a)},
        .parallax = {outer->parallax.x * layer->parallax.x, outer->parallax.y * layer->parallax.y},
    };
    state.parallax_shift =
        (gw_vec2){resting_view.x * (state.parallax.x - 1), resting_view.y * (state.parallax.y - 1)};
    gw_object group = gw_new_map_object(importer->arena, importer->drawing, GW_OBJECT_GROUP,
                                        outer->object, layer->place);
    group.is_layer = true;
    group.is_declared_layer = layer->type == GW_TILED_OBJECT_LAYER;
    group.label = gw_copy_text(importer->arena, layer->name);
    group.key = gw_format_text(importer->arena, "%slayer-%d", importer->prefix,
                               layer->id > 0 ? layer->id : index + 1);
    group.element = "layer";
    group.classes = gw_copy_text(importer->arena, layer->class_name);
    group.attributes = gw_map_properties(importer, layer->properties, "");
    group.hidden = !layer->visible;
    state.object = gw_add_map_object(importer->arena, importer->drawing, &group);

    if (layer->type == GW_TILED_TILE_LAYER) {
        gw_add_tile_layer(importer, &state);
    } else if (layer->type == GW_TILED_OBJECT_LAYER) {
        gw_add_object_layer(importer, &state);
    } else if (layer->type == GW_TILED_IMAGE_LAYER && importer->options->art) {
        gw_add_image_layer(importer, &state);
    }
    return state;
}

// That of an infinite map is what its cells cover, if it has any.
static gw_bounds canvas_of(const gw_map_importer *importer, gw_transform transform)
{
    const gw_tiled_map *map = importer->map;
    if (map->infinite && !gw_bounds_empty(importer->used_cells)) {
        return importer->used_cells;
    }
    // On a staggered grid, the cells next to the corners may reach further than those in them.
    int columns[] = {0, map->width > 1, gw_max(map->width - 2, 0), gw_max(map->width - 1, 0)};
    int rows[] = {0, map->height > 1, gw_max(map->height - 2, 0), gw_max(map->height - 1, 0)};
    gw_bounds bounds = {{0, 0}, {0, 0}};
    for (int i = 0; i < 16; i++) {
        bounds = gw_bounds_union(
            bounds, gw_bounds_of_cell(&importer->projection, columns[i % 4], rows[i / 4]));
    }
    return (gw_bounds){gw_transform_point(transform, bounds.min),
                       gw_transform_point(transform, bounds.max)};
}

static void add_map(gw_map_importer *importer, gw_vec2 position, int parent)
{
    const gw_tiled_map *map = importer->map;
    double scale = importer->options->scale;
    gw_layer_state top = {
        .object = parent,
        .transform = gw_compose(gw_scaling(scale, scale), gw_translation(position)),
        .opacity = 1,
        .tint = {255, 255, 255, 255},
        .parallax = {1, 1},
    };
    importer->projection = gw_project_map(importer->arena, map);
    // Tiled's editor adds the origin to the view's centre, although its manual says that it takes
    // it away. So layers rest where the view is at the origin's negative.
    gw_vec2 resting_view = gw_transform_point(top.transform, gw_mul(map->parallax_origin, -1));
    gw_layer_state *states = GW_ALLOC(importer->scratch, gw_layer_state, map->layer_count);
    for (int i = 0; i < map->layer_count; i++) {
        int outer = map->layers[i].parent;
        states[i] = add_layer(importer, i, outer == GW_NONE ? &top : &states[outer], resting_view);
    }
    gw_drawing *drawing = importer->drawing;
    drawing->bounds = gw_bounds_union(drawing->bounds, canvas_of(importer, top.transform));
}

gw_drawing gw_import_tiled(gw_arena *arena, gw_tiled_world world, bool is_world, const char *file,
                           const gw_load_options *options, gw_report *report)
{
    gw_drawing drawing = {.file = file, .bounds = GW_NO_BOUNDS, .is_tile_map = true};
    GW_ARRAY(gw_property) of_maps = {0};
    gw_table uses_of_name = {0};
    for (int i = 0; i < world.map_count; i++) {
        const gw_tiled_map *map = world.maps[i].map;
        gw_map_importer importer = {.arena = arena,
                                    .scratch = gw_arena_open(arena),
                                    .report = report,
                                    .drawing = &drawing,
                                    .options = options,
                                    .map = map,
                                    .prefix = "",
                                    .used_cells = GW_NO_BOUNDS};
        gw_object group = gw_new_map_object(importer.arena, importer.drawing, GW_OBJECT_GROUP,
                                            GW_NONE, map->place);
        group.element = "map";
        if (is_world) {
            group.key = gw_copy_text(arena, gw_file_name(group.file));
            int *uses = gw_table_slot(arena, &uses_of_name, group.key);
            *uses = gw_max(*uses, 0) + 1;
            group.key = *uses > 1 ? gw_format_text(arena, "%s#%d", group.key, *uses) : group.key;
            importer.prefix = gw_format_text(arena, "%s:", group.key);
        }
        add_map(&importer, world.maps[i].position,
                gw_add_map_object(importer.arena, importer.drawing, &group));
        drawing.properties = gw_map_properties(&importer, map->properties, "");
        if (drawing.properties.count > 0) {
            GW_PUSH(arena, of_maps,
                    (gw_property){group.key, GW_VALUE_RECORD, 0, "", drawing.properties});
        }
        drawing.background = i == 0 && options->art ? map->background : drawing.background;
        gw_arena_close(importer.scratch);
    }
    if (is_world) {
        drawing.properties = (gw_properties){of_maps.items, of_maps.count};
    }
    return drawing;
}
