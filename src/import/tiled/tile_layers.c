// Makes a grid of a tile layer, with a prototype for each tile and way of flipping it that it uses.
#include "import/tiled/importer.h"

#include "base/limits.h"
#include "base/text.h"

enum {
    // Turned on its corner, a long strip of staggered cells would need a vast rectangle. So they
    // are cut into blocks of this side.
    STAGGERED_BLOCK = 128
};

static const uint32_t *row_of(const gw_tiled_chunk *chunk, int row)
{
    return chunk->gids + (size_t)row * (size_t)chunk->width;
}

// Numbers the chunk's gids, and returns the bounds of its cells that hold one.
static gw_bounds survey_chunk(const gw_projection *projection, const gw_tiled_chunk *chunk,
                              gw_gid_list *list)
{
    gw_bounds bounds = GW_NO_BOUNDS;
    for (int row = 0; row < chunk->height; row++) {
        const uint32_t *gids = row_of(chunk, row);
        int ends[2] = {GW_NONE, GW_NONE};
        for (int column = 0; column < chunk->width; column++) {
            if (gw_number_of_gid(list, gids[column]) != 0) {
                ends[0] = ends[0] == GW_NONE ? column : ends[0];
                ends[1] = column;
            }
        }
        // Where columns are staggered, one between the ends may reach further up or down.
        for (int column = ends[0]; column != GW_NONE && column <= ends[1]; column++) {
            if (gids[column] != 0) {
                bounds = gw_bounds_union(
                    bounds, gw_bounds_of_cell(projection, chunk->x + column, chunk->y + row));
            }
            if (projection->odd_column.y == 0) {
                column = gw_max(column, ends[1] - 1);
            }
        }
    }
    return bounds;
}

// The rectangle of the lattice that holds a block of cells.
static gw_patch frame_of(const gw_projection *projection, gw_patch block)
{
    gw_cell least = {INT32_MAX, INT32_MAX};
    gw_cell most = {INT32_MIN, INT32_MIN};
    for (int corner = 0; corner < 4; corner++) {
        gw_cell cell = gw_cell_on_lattice(projection, block.x + (corner & 1) * (block.width - 1),
                                          block.y + (corner >> 1) * (block.height - 1));
        least = (gw_cell){gw_min(least.x, cell.x), gw_min(least.y, cell.y)};
        most = (gw_cell){gw_max(most.x, cell.x), gw_max(most.y, cell.y)};
    }
    return (gw_patch){least.x, least.y, most.x - least.x + 1, most.y - least.y + 1, NULL, NULL};
}

// The block is a part of the chunk, in the map's columns and rows.
static gw_patch patch_of(gw_map_importer *importer, const gw_tiled_chunk *chunk, gw_patch block,
                         gw_gid_list *list)
{
    const gw_projection *projection = &importer->projection;
    gw_patch patch = frame_of(projection, block);
    size_t count = (size_t)patch.width * (size_t)patch.height;
    bool is_narrow = list->gids.count <= UINT8_MAX;
    bool is_staggered = gw_is_staggered(projection);
    uint8_t *bytes = is_narrow ? GW_ZEROED(importer->arena, uint8_t, count) : NULL;
    uint32_t *words = is_narrow ? NULL : GW_ZEROED(importer->arena, uint32_t, count);
    for (int y = block.y; y < block.y + block.height; y++) {
        const uint32_t *gids = row_of(chunk, y - chunk->y);
        for (int x = block.x; x < block.x + block.width; x++) {
            uint32_t number = gw_number_of_gid(list, gids[x - chunk->x]);
            gw_cell cell = is_staggered ? gw_cell_on_lattice(projection, x, y) : (gw_cell){x, y};
            size_t at =
                (size_t)(cell.y - patch.y) * (size_t)patch.width + (size_t)(cell.x - patch.x);
            if (is_narrow) {
                bytes[at] = (uint8_t)number;
            } else {
                words[at] = number;
            }
        }
    }
    patch.bytes = bytes;
    patch.words = words;
    return patch;
}

static void add_patches(gw_map_importer *importer, gw_cell_grid *grid, const gw_tiled_chunk *chunk,
                        gw_gid_list *list)
{
    int side = gw_is_staggered(&importer->projection) ? STAGGERED_BLOCK
                                                      : gw_max(chunk->width, chunk->height);
    for (int y = 0; y < chunk->height; y += side) {
        for (int x = 0; x < chunk->width; x += side) {
            gw_patch block = {.x = chunk->x + x,
                              .y = chunk->y + y,
                              .width = gw_min(side, chunk->width - x),
                              .height = gw_min(side, chunk->height - y)};
            gw_patch patch = patch_of(importer, chunk, block, list);
            GW_PUSH(importer->arena, grid->patches, patch);
        }
    }
}

static void add_prototype(gw_map_importer *importer, const gw_layer_state *state, uint32_t gid,
                          gw_path outline)
{
    gw_arena *arena = importer->arena;
    const gw_projection *projection = &importer->projection;
    gw_found_tile found = gw_find_tile(importer, gid);
    gw_object tile = gw_new_map_object(importer->arena, importer->drawing, GW_OBJECT_TILE,
                                       state->object, found.tile.place);
    tile.element = "tile";
    tile.key =
        gw_format_text(arena, "%s:%s:%d", importer->drawing->objects.items[state->object].key,
                       found.tileset->name, found.tile.id);
    tile.classes = gw_copy_text(arena, found.tile.class_name);
    tile.transform = gw_compose(state->transform, gw_translation(projection->origin));
    int *twin = gw_table_slot(importer->scratch, &importer->twin_of_tile,
                              gw_gid_key(importer->scratch, gid & GW_TILED_TILE_BITS));
    if (*twin == GW_NONE) {
        *twin = importer->drawing->objects.count;
        tile.attributes = gw_map_properties(importer, found.tile.properties, "");
    } else {
        tile.twin = *twin;
    }
    int group = gw_add_map_object(importer->arena, importer->drawing, &tile);

    gw_object cell = gw_new_map_object(importer->arena, importer->drawing, GW_OBJECT_SHAPE, group,
                                       found.tile.place);
    cell.element = "tile";
    cell.classes = tile.classes;
    cell.path = outline;
    cell.transform = tile.transform;
    gw_add_map_object(importer->arena, importer->drawing, &cell);
    gw_add_tile_shapes(
        importer, group, &found,
        gw_compose(tile.transform, gw_tile_in_cell(projection, found.tileset, &found.tile, gid)));
}

static void check_reach(gw_map_importer *importer, const gw_tiled_layer *layer,
                        const gw_tiled_chunk *chunk)
{
    double reach =
        gw_most(fabs((double)chunk->x) + chunk->width, fabs((double)chunk->y) + chunk->height);
    if (reach > GW_MOST_COORDINATE) {
        gw_fail(importer->arena, GW_OVER_LIMIT, layer->place,
                "it has cells over %d cells from the origin; move them nearer", GW_MOST_COORDINATE);
    }
}

void gw_add_tile_layer(gw_map_importer *importer, const gw_layer_state *state)
{
    const gw_tiled_layer *layer = state->layer;
    const gw_projection *projection = &importer->projection;
    gw_arena *work = gw_arena_open(importer->scratch);
    gw_gid_list *list = GW_ZEROED(work, gw_gid_list, 1);
    list->arena = work;
    bool *is_used = GW_ALLOC(work, bool, layer->chunk_count);
    for (int i = 0; i < layer->chunk_count; i++) {
        check_reach(importer, layer, &layer->chunks[i]);
        gw_bounds used = survey_chunk(projection, &layer->chunks[i], list);
        is_used[i] = !gw_bounds_empty(used);
        if (is_used[i]) {
            used = (gw_bounds){gw_transform_point(state->transform, used.min),
                               gw_transform_point(state->transform, used.max)};
            importer->used_cells = gw_bounds_union(importer->used_cells, used);
        }
    }
    gw_cell_grid *grid = GW_ZEROED(importer->arena, gw_cell_grid, 1);
    grid->lattice = gw_compose(state->transform, projection->lattice);
    grid->prototype_count = list->gids.count;
    for (int i = 0; i < layer->chunk_count; i++) {
        if (is_used[i]) {
            add_patches(importer, grid, &layer->chunks[i], list);
        }
    }
    gw_path outline =
        gw_path_through(importer->arena, projection->outline, projection->outline_count, true);
    for (int i = 0; i < list->gids.count; i++) {
        add_prototype(importer, state, list->gids.items[i], outline);
    }
    gw_object *group = &importer->drawing->objects.items[state->object];
    group->cells = grid;
    group->tiles = importer->options->art ? gw_art_of_layer(importer, state, list) : NULL;
    gw_arena_close(work);
}
