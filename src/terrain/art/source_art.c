#include "terrain/art/source_art.h"

#include "base/text.h"
#include "level/objects/ids.h"
#include "terrain/art/art_chunks.h"
#include "terrain/art/quads.h"
#include "terrain/query/outlines.h"

#define FRINGE_METERS (1.0 / 32) // for a picture's soft edge

enum {
    COVER_SAMPLES = 48 // along each side of a block of tiles
};

bool gw_paints_terrain(const char *body)
{
    return gw_same_text(body, GW_TERRAIN_ID);
}

// The shares of a layer's cells that hold a tile: of those in the air, and of those in the ground.
typedef struct cover {
    double air, ground;
} cover;

static cover cover_of(const gw_terrain *terrain, const gw_tile_layer *layer)
{
    gw_vec2 to_center = {(fabs(layer->across.x) + fabs(layer->down.x)) / 2,
                         (fabs(layer->across.y) + fabs(layer->down.y)) / 2};
    double cells[2] = {0};
    double tiles[2] = {0};
    for (int b = 0; b < layer->block_count; b++) {
        const gw_tile_block *block = &layer->blocks[b];
        for (int row = block->row; row < block->row + block->height;
             row += 1 + block->height / COVER_SAMPLES) {
            for (int column = block->column; column < block->column + block->width;
                 column += 1 + block->width / COVER_SAMPLES) {
                gw_vec2 center = gw_add(gw_cell_position(layer, column, row), to_center);
                bool is_ground = gw_outline_material_at(terrain, center) != GW_EMPTY;
                cells[is_ground]++;
                tiles[is_ground] += block->cells[gw_cell_index(block, column, row)] >= 0;
            }
        }
    }
    return (cover){tiles[0] / gw_most(cells[0], 1), tiles[1] / gw_most(cells[1], 1)};
}

// The copy shares the layer's strings and properties.
static gw_tile_layer *copy_cells(gw_arena *arena, const gw_tile_layer *layer)
{
    gw_tile_layer *copy = GW_COPY(arena, gw_tile_layer, layer, 1);
    gw_tile_block *blocks = GW_COPY(arena, gw_tile_block, layer->blocks, layer->block_count);
    for (int i = 0; i < layer->block_count; i++) {
        gw_tile_block *block = &blocks[i];
        block->cells =
            GW_COPY(arena, int, block->cells, (size_t)block->width *(size_t)block->height);
    }
    copy->blocks = blocks;
    return copy;
}

// A map's solid often comes from a hidden layer, so which layers picture it is told by where their
// tiles lie. A background fills most of the air, behind layers that cover most of the ground.
static void take_tile_layers(gw_arena *arena, const gw_terrain *terrain, const gw_level *level)
{
    gw_terrain_art *art = terrain->art;
    art->layer_count = level->tile_layer_count;
    art->layers = GW_ZEROED(arena, gw_tile_layer *, art->layer_count);
    double ground_covered = 0;
    for (int i = art->layer_count - 1; i >= 0; i--) {
        const gw_tile_layer *layer = level->tile_layers[i];
        if (!gw_same_vec2(layer->parallax, (gw_vec2){1, 1})) {
            continue;
        }
        cover covers = cover_of(terrain, layer);
        if (covers.air <= 0.5 || ground_covered <= 0.5) {
            art->layers[i] = copy_cells(arena, layer);
            art->layers[i]->id = "";
            art->layers[i]->name = gw_copy_text(arena, layer->name);
            art->layers[i]->properties = (gw_properties){0};
            art->fill_order = gw_max(art->fill_order, layer->order);
            ground_covered += covers.ground;
        }
    }
}

static void take_tiles(gw_arena *arena, gw_terrain_art *art, const gw_level *level)
{
    art->tiles = GW_ALLOC(arena, const gw_tile *, level->tile_count);
    for (int i = 0; i < level->tile_count; i++) {
        const gw_tile *tile = level->tiles[i];
        bool is_same_sheet = i > 0 && gw_same_text(tile->source, art->tiles[i - 1]->source);
        gw_tile copy = {
            .source = is_same_sheet ? art->tiles[i - 1]->source : gw_copy_text(arena, tile->source),
            .crop = tile->crop,
            .transparent = tile->transparent,
            .origin = tile->origin,
            .across = tile->across,
            .down = tile->down,
        };
        art->tiles[i] = GW_COPY(arena, gw_tile, &copy, 1);
    }
    art->tile_reach = gw_reach_of_tiles(level->tiles, level->tile_count);
}

static void take_mesh(gw_arena *arena, gw_art_transaction *transaction, gw_art_mesh mesh)
{
    gw_terrain_art *art = transaction->terrain->art;
    mesh.layer = gw_copy_text(arena, mesh.layer);
    mesh.source = gw_copy_text(arena, mesh.source);
    mesh.owner = "";
    mesh.body = GW_TERRAIN_ID;
    art->fill_order = gw_max(art->fill_order, mesh.order);
    gw_add_terrain_art(transaction, &mesh);
}

void gw_take_source_art(gw_arena *arena, gw_terrain *terrain, const gw_level *level)
{
    if (level->art_mesh_count + level->image_count + level->tile_layer_count == 0) {
        return;
    }
    gw_terrain_art *art = terrain->art = GW_ZEROED(arena, gw_terrain_art, 1);
    art->fill_order = GW_NONE;
    art->fringe = FRINGE_METERS * level->pixels_per_meter + 2 * level->tolerance;
    take_tiles(arena, art, level);
    take_tile_layers(arena, terrain, level);

    gw_art_transaction transaction = {.arena = gw_arena_open(arena), .terrain = terrain};
    int last_order = 0;
    for (int i = 0; i < level->art_mesh_count; i++) {
        last_order = gw_max(last_order, level->art_meshes[i]->order);
        if (gw_paints_terrain(level->art_meshes[i]->body)) {
            take_mesh(arena, &transaction, *level->art_meshes[i]);
        }
    }
    for (int i = 0; i < level->image_count; i++) {
        last_order = gw_max(last_order, level->images[i]->order);
        if (gw_paints_terrain(level->images[i]->body)) {
            gw_quad quad = gw_quad_of_image(level->images[i], level->bounds);
            take_mesh(arena, &transaction, gw_mesh_of_quad(&quad));
        }
    }
    art->fill_order = art->fill_order == GW_NONE ? last_order : art->fill_order;
    gw_prepare_art_commit(&transaction, transaction.arena);
    gw_commit_art(&transaction, NULL);
    gw_arena_close(transaction.arena);
}

static void join_meshes(gw_arena *arena, gw_level *level, const gw_terrain *terrain)
{
    gw_art_mesh_list list = {0};
    for (int i = 0; i < level->art_mesh_count; i++) {
        if (!gw_paints_terrain(level->art_meshes[i]->body)) {
            GW_PUSH(arena, list, level->art_meshes[i]);
        }
    }
    gw_growing_meshes joined = {0};
    gw_art_chunk_list chunks = gw_list_art_chunks(arena, terrain);
    for (int n = 0; n < chunks.count; n++) {
        const gw_art_chunk *chunk = chunks.items[n];
        for (int i = 0; i < chunk->mesh_count; i++) {
            gw_add_art_mesh(arena, gw_mesh_of_style(arena, &joined, chunk->meshes[i]),
                            chunk->meshes[i]);
        }
    }
    gw_finish_meshes(arena, &list, joined);
    gw_sort_art_meshes(arena, list);
    level->art_meshes = list.items;
    level->art_mesh_count = list.count;
}

void gw_join_art(gw_arena *arena, gw_level *level, const gw_terrain *terrain)
{
    const gw_terrain_art *art = terrain->art;
    if (!art || !art->is_edited) {
        return;
    }
    join_meshes(arena, level, terrain);

    GW_ARRAY(const gw_image *) images = {0};
    for (int i = 0; i < level->image_count; i++) {
        if (!gw_paints_terrain(level->images[i]->body)) {
            GW_PUSH(arena, images, level->images[i]);
        }
    }
    level->images = images.items;
    level->image_count = images.count;

    const gw_tile_layer **layers = GW_ALLOC(arena, const gw_tile_layer *, level->tile_layer_count);
    for (int i = 0; i < level->tile_layer_count; i++) {
        gw_tile_layer layer = gw_live_tile_layer(terrain, level, i);
        layers[i] = layer.blocks == level->tile_layers[i]->blocks ? level->tile_layers[i]
                                                                  : copy_cells(arena, &layer);
    }
    level->tile_layers = layers;
}

gw_tile_layer gw_live_tile_layer(const gw_terrain *terrain, const gw_level *level, int index)
{
    gw_tile_layer layer = *level->tile_layers[index];
    const gw_terrain_art *art = terrain ? terrain->art : NULL;
    if (art && index < art->layer_count && art->layers[index]) {
        layer.blocks = art->layers[index]->blocks;
        layer.block_count = art->layers[index]->block_count;
    }
    return layer;
}
