// What the option `art` keeps of a map: its tiles, its tile layers and its placed pictures. They
// are made in the level's own arena.
#include "import/tiled/importer.h"

#include "base/text.h"
#include "level/properties.h"

static gw_color transparent_of(const gw_tiled_image *image)
{
    gw_color color = image->transparent;
    return image->has_transparent ? (gw_color){color.r, color.g, color.b, 255} : (gw_color){0};
}

static gw_tile tile_of(gw_map_importer *importer, uint32_t gid)
{
    gw_arena *arena = importer->report->arena;
    gw_found_tile found = gw_find_tile(importer, gid);
    const gw_tiled_tile *tile = &found.tile;
    double scale = importer->options->scale;
    gw_transform placement = gw_compose(
        gw_scaling(scale, scale), gw_tile_in_cell(&importer->projection, found.tileset, tile, gid));
    gw_tile art = {
        .number = tile->id,
        .crop = {tile->x, tile->y, tile->width, tile->height},
        .transparent = transparent_of(&tile->image),
        .origin = placement.origin,
        .across = gw_mul(placement.x, tile->width),
        .down = gw_mul(placement.y, tile->height),
        .flip_x = gid & GW_TILED_FLIP_X,
        .flip_y = gid & GW_TILED_FLIP_Y,
        .flip_diagonal = gid & GW_TILED_FLIP_DIAGONAL,
        .turn_120 = gid & GW_TILED_TURN_120,
    };
    art.tileset = gw_copy_text(arena, found.tileset->name);
    art.kind = gw_copy_text(arena, tile->class_name);
    art.source = gw_copy_text(arena, tile->image.source);
    art.properties = gw_copy_properties(arena, gw_map_properties(importer, tile->properties, ""));
    return art;
}

// A tile that is listed, and whose frames are still to be.
typedef struct fresh_tile {
    gw_tile *tile;
    uint32_t gid;
} fresh_tile;

typedef GW_ARRAY(fresh_tile) fresh_tiles;

static int list_tile(gw_map_importer *importer, uint32_t gid, fresh_tiles *fresh)
{
    gw_arena *arena = importer->report->arena;
    gw_arena *scratch = importer->scratch;
    int *index = gw_table_slot(scratch, &importer->art_of_gid, gw_gid_key(scratch, gid));
    if (*index == GW_NONE) {
        gw_tile *tile = GW_ALLOC(arena, gw_tile, 1);
        *tile = tile_of(importer, gid);
        *index = importer->drawing->tiles.count;
        GW_PUSH(arena, importer->drawing->tiles, tile);
        GW_PUSH(scratch, *fresh, (fresh_tile){tile, gid});
    }
    return *index;
}

// The gid's index among the level's tiles. A new one brings its frames, flipped as it is.
static int use_tile(gw_map_importer *importer, uint32_t gid)
{
    fresh_tiles fresh = {0};
    int index = list_tile(importer, gid, &fresh);
    for (int i = 0; i < fresh.count; i++) {
        fresh_tile next = fresh.items[i];
        gw_tiled_tile tile = gw_find_tile(importer, next.gid).tile;
        if (tile.frame_count == 0) {
            continue;
        }
        gw_frame *frames = GW_ALLOC(importer->report->arena, gw_frame, tile.frame_count);
        for (int j = 0; j < tile.frame_count; j++) {
            uint32_t shown = next.gid - (uint32_t)tile.id + (uint32_t)tile.frames[j].tile;
            bool exists = gw_tiled_tileset_of(importer->map, shown) ==
                          gw_tiled_tileset_of(importer->map, next.gid);
            frames[j].tile = list_tile(importer, exists ? shown : next.gid, &fresh);
            frames[j].seconds = tile.frames[j].milliseconds / 1000.0;
        }
        next.tile->frames = frames;
        next.tile->frame_count = tile.frame_count;
    }
    return index;
}

const gw_tile_layer *gw_art_of_layer(gw_map_importer *importer, const gw_layer_state *state,
                                     gw_gid_list *list)
{
    gw_arena *arena = importer->report->arena;
    const gw_tiled_layer *layer = state->layer;
    int *tile_of_number = gw_filled_ints(list->arena, list->gids.count + 1, GW_NONE);
    for (int i = 0; i < list->gids.count; i++) {
        tile_of_number[i + 1] = use_tile(importer, list->gids.items[i]);
    }
    gw_tile_block *blocks = GW_ALLOC(arena, gw_tile_block, layer->chunk_count);
    for (int i = 0; i < layer->chunk_count; i++) {
        const gw_tiled_chunk *chunk = &layer->chunks[i];
        size_t count = (size_t)chunk->width * (size_t)chunk->height;
        int *cells = GW_ALLOC(arena, int, count);
        for (size_t j = 0; j < count; j++) {
            cells[j] = tile_of_number[gw_number_of_gid(list, chunk->gids[j])];
        }
        blocks[i] = (gw_tile_block){chunk->x, chunk->y, chunk->width, chunk->height, cells};
    }
    const gw_projection *projection = &importer->projection;
    gw_transform transform = state->transform;
    bool has_order = projection->orientation == GW_TILED_ORTHOGONAL ||
                     projection->orientation == GW_TILED_OBLIQUE;
    gw_tile_layer art = {
        .origin = gw_add(gw_transform_point(transform, projection->origin), state->parallax_shift),
        .across = gw_transform_vector(transform, projection->across),
        .down = gw_transform_vector(transform, projection->down),
        .odd_column = gw_transform_vector(transform, projection->odd_column),
        .odd_row = gw_transform_vector(transform, projection->odd_row),
        .leftwards = has_order && importer->map->draws_leftwards,
        .upwards = has_order && importer->map->draws_upwards,
        .blocks = blocks,
        .block_count = layer->chunk_count,
        .opacity = state->opacity,
        .tint = state->tint,
        .parallax = state->parallax,
    };
    return GW_COPY(importer->arena, gw_tile_layer, &art, 1);
}

// `picture` gains what the layer says of it.
static gw_object image_of(gw_map_importer *importer, const gw_layer_state *state, int parent,
                          gw_image picture, gw_transform placement)
{
    const gw_object *outer = &importer->drawing->objects.items[parent];
    gw_object image = gw_new_map_object(importer->arena, importer->drawing, GW_OBJECT_IMAGE, parent,
                                        (gw_place){.file = outer->file, .line = outer->line});
    image.element = "image";
    image.key = *outer->key ? gw_format_text(importer->arena, "%s-image", outer->key) : "";
    image.transform = gw_compose(gw_translation(state->parallax_shift), placement);
    image.opacity = state->opacity;
    picture.tint = state->tint;
    picture.parallax = state->parallax;
    image.picture = GW_COPY(importer->arena, gw_image, &picture, 1);
    return image;
}

void gw_add_tile_picture(gw_map_importer *importer, const gw_layer_state *state, int group,
                         const gw_tiled_object *object, gw_transform placement, int rank)
{
    int index = use_tile(importer, object->gid);
    const gw_tile *tile = importer->drawing->tiles.items[index];
    gw_image picture = {
        .order = rank, .crop = tile->crop, .transparent = tile->transparent, .tile = index};
    gw_object image = image_of(importer, state, group, picture, placement);
    image.source = tile->source;
    image.opacity *= gw_clamp(object->opacity, 0, 1);
    image.path = gw_box_path(importer->arena, (gw_vec2){tile->crop.width, tile->crop.height});
    gw_add_map_object(importer->arena, importer->drawing, &image);
}

void gw_add_image_layer(gw_map_importer *importer, const gw_layer_state *state)
{
    const gw_tiled_layer *layer = state->layer;
    if (!*layer->image.source) {
        return;
    }
    gw_vec2 size = {layer->image.width, layer->image.height};
    if (size.x <= 0 || size.y <= 0) {
        size = gw_tiled_picture_size(importer->scratch, importer->drawing->file,
                                     layer->image.source, importer->report);
    }
    if (size.x <= 0 || size.y <= 0) {
        gw_warn(importer->report, layer->place,
                "neither the map nor '%s' gives the picture's size, so its edges have no length; "
                "save the map with a newer Tiled, or put a PNG there",
                layer->image.source);
    }
    gw_image picture = {.transparent = transparent_of(&layer->image),
                        .repeat_x = layer->repeats_x,
                        .repeat_y = layer->repeats_y,
                        .tile = GW_NONE};
    gw_object image = image_of(importer, state, state->object, picture, state->transform);
    image.source = gw_copy_text(importer->arena, layer->image.source);
    image.path = gw_box_path(importer->arena, size);
    gw_add_map_object(importer->arena, importer->drawing, &image);
}
