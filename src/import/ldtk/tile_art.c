// Makes tile layers of a layer's tiles, in the level's own arena.
//
// LDtk lets tiles pile up in a cell, stand off the grid and be translucent, but a tile layer has
// one tile a cell and one opacity. So the tiles are dealt into passes, each a tile layer, and a
// tile goes into the first pass of its opacity that is drawn after all the tiles that it overlaps.
#include "import/ldtk/importer.h"

#include "base/number.h"

#include <assert.h>

enum {
    MOST_PASSES = 1 << 10,
};

typedef struct pass {
    double alpha;
    int least_column, least_row, most_column, most_row;
    int *cells;
} pass;

typedef GW_ARRAY(pass) pass_array;

gw_transform gw_ldtk_art_space(gw_ldtk_importer *importer, const gw_ldtk_layer *layer,
                               gw_vec2 *parallax)
{
    gw_vec2 factor =
        gw_ldtk_pair(importer->scratch, layer->definition, "parallaxFactorX", "parallaxFactorY");
    bool shrinks = gw_ldtk_flag(importer->scratch, layer->definition, "parallaxScaling", true);
    double size = shrinks ? gw_most(0.01, 1 - factor.x) : 1;
    // The editor moves a layer by its factor times the view's distance from this point.
    gw_vec2 rest = gw_mul_add(layer->level->position, shrinks ? 0 : 0.5, layer->level->size);
    rest = gw_mul(rest, importer->options->scale);
    *parallax = (gw_vec2){1 - factor.x, 1 - factor.y};
    gw_vec2 corner = gw_mul(layer->level->position, importer->options->scale);
    gw_transform space = gw_compose(layer->transform, gw_scaling(size, size));
    space.origin = gw_lerp(corner, space.origin, size);
    space.origin = gw_sub(space.origin, (gw_vec2){factor.x * rest.x, factor.y * rest.y});
    return space;
}

static gw_properties properties_of(gw_ldtk_importer *importer, const gw_ldtk_tileset *tileset,
                                   int tile)
{
    gw_arena *arena = importer->report->arena;
    gw_ldtk_property_array tags = {0};
    const gw_ldtk_index *index = &tileset->tags;
    for (int i = gw_ldtk_seek(index, (uint64_t)tile);
         i < index->order.count && index->order.items[i].key == (uint64_t)tile; i++) {
        const char *tag =
            gw_ldtk_text(arena, index->nodes.items[index->order.items[i].index], "enumValueId");
        GW_PUSH(arena, tags,
                (gw_property){.key = "", .type = GW_VALUE_TEXT, .text = gw_copy_text(arena, tag)});
    }
    gw_ldtk_property_array properties = {0};
    if (tags.count > 0) {
        GW_PUSH(arena, properties,
                (gw_property){"tags", GW_VALUE_LIST, 0, "", {tags.items, tags.count}});
    }
    const char *data = gw_ldtk_text(arena, gw_ldtk_find(&tileset->data, (uint64_t)tile), "data");
    if (*data) {
        GW_PUSH(
            arena, properties,
            (gw_property){.key = "data", .type = GW_VALUE_TEXT, .text = gw_copy_text(arena, data)});
    }
    return (gw_properties){properties.items, properties.count};
}

// How a layer draws its tiles.
typedef struct painter {
    gw_ldtk_importer *importer;
    const gw_ldtk_layer *layer;
    double scale;
    gw_vec2 inset;     // of a tile in its cell, where their sizes differ
    const char *style; // all that, as text
    struct {
        gw_ldtk_tile tile; // its position is that within its cell
        int number;        // its index, plus 1
    } recent[256];         // spares most tiles the table
} painter;

static gw_tile *new_tile(const painter *paint, gw_ldtk_tile tile)
{
    const gw_ldtk_tileset *tileset = paint->layer->tileset;
    bool flip_x = tile.flips & GW_LDTK_FLIP_X;
    bool flip_y = tile.flips & GW_LDTK_FLIP_Y;
    gw_vec2 origin = {tile.x + (flip_x ? paint->layer->side - paint->inset.x : paint->inset.x),
                      tile.y + (flip_y ? paint->layer->side - paint->inset.y : paint->inset.y)};
    double side = paint->scale * tileset->side;
    gw_tile art = {
        .tileset = tileset->name,
        .number = tile.id,
        .kind = "",
        .source = tileset->source,
        .crop = {gw_max(tile.source_x, 0), gw_max(tile.source_y, 0), tileset->side, tileset->side},
        .origin = gw_mul(origin, paint->scale),
        .across = {flip_x ? -side : side, 0},
        .down = {0, flip_y ? -side : side},
        .flip_x = flip_x,
        .flip_y = flip_y,
        .properties = properties_of(paint->importer, tileset, tile.id),
    };
    return GW_COPY(paint->importer->report->arena, gw_tile, &art, 1);
}

// The index among the level's tiles of one whose position is that within its cell.
static int use_tile(painter *paint, gw_ldtk_tile tile)
{
    gw_ldtk_importer *importer = paint->importer;
    unsigned slot = (unsigned)(tile.id + 61 * tile.flips) % (unsigned)GW_COUNT_OF(paint->recent);
    gw_ldtk_tile last = paint->recent[slot].tile;
    if (paint->recent[slot].number == 0 || last.id != tile.id || last.flips != tile.flips ||
        last.x != tile.x || last.y != tile.y) {
        const char *key = gw_format_text(importer->scratch, "%s %d %d %d %d", paint->style, tile.id,
                                         tile.flips, tile.x, tile.y);
        int *index = gw_table_slot(importer->scratch, &importer->art_of_tile, key);
        if (*index == GW_NONE) {
            *index = importer->drawing.tiles.count;
            GW_PUSH(importer->report->arena, importer->drawing.tiles, new_tile(paint, tile));
        }
        paint->recent[slot].tile = tile;
        paint->recent[slot].number = *index + 1;
    }
    return paint->recent[slot].number - 1;
}

// The cell that holds a pixel, or the nearest one.
static int cell_at(double pixel, int side, int count)
{
    return (int)gw_clamp(pixel / side, 0, count - 1);
}

// `heights` has for each cell the first pass that is drawn after all its tiles so far.
static int deal_tile(const painter *paint, gw_ldtk_tile tile, uint16_t *heights, pass_array *passes)
{
    const gw_ldtk_layer *layer = paint->layer;
    gw_arena *scratch = paint->importer->scratch;
    int column = cell_at(tile.x, layer->side, layer->columns);
    int row = cell_at(tile.y, layer->side, layer->rows);
    // A tile that is larger than its cell is taken to reach into the cells all round.
    int reach = gw_min(gw_max(layer->tileset->side - layer->side, 0), layer->side) + layer->side;
    int left = cell_at(tile.x + layer->side - reach, layer->side, layer->columns);
    int top = cell_at(tile.y + layer->side - reach, layer->side, layer->rows);
    int right = cell_at(tile.x + reach - 1, layer->side, layer->columns);
    int bottom = cell_at(tile.y + reach - 1, layer->side, layer->rows);
    int chosen = 0;
    for (int y = top; y <= bottom; y++) {
        for (int x = left; x <= right; x++) {
            chosen = gw_max(chosen, heights[y * layer->columns + x]);
        }
    }
    while (chosen < passes->count && passes->items[chosen].alpha != tile.alpha) {
        chosen++;
    }
    if (chosen == MOST_PASSES) {
        gw_fail(scratch, GW_OVER_LIMIT, gw_ldtk_place(layer->node),
                "its tiles pile up over %d deep; use fewer rules", MOST_PASSES);
    }
    if (chosen == passes->count) {
        GW_PUSH(scratch, *passes, (pass){tile.alpha, column, row, column, row, NULL});
    }
    for (int y = top; y <= bottom; y++) {
        for (int x = left; x <= right; x++) {
            heights[y * layer->columns + x] = (uint16_t)(chosen + 1);
        }
    }
    assert(passes->items && chosen < passes->count);
    pass *into = &passes->items[chosen];
    *into = (pass){into->alpha,
                   gw_min(into->least_column, column),
                   gw_min(into->least_row, row),
                   gw_max(into->most_column, column),
                   gw_max(into->most_row, row),
                   NULL};
    return chosen;
}

static gw_tile_block block_of(const pass *from)
{
    return (gw_tile_block){from->least_column, from->least_row,
                           from->most_column - from->least_column + 1,
                           from->most_row - from->least_row + 1, from->cells};
}

static pass_array fill_passes(painter *paint)
{
    gw_ldtk_importer *importer = paint->importer;
    const gw_ldtk_layer *layer = paint->layer;
    gw_place place = gw_ldtk_place(layer->node);
    gw_ldtk_count_cells(&importer->reader, place, (int64_t)layer->columns * layer->rows);
    gw_arena *work = gw_arena_open(importer->scratch);
    uint16_t *heights = GW_ZEROED(work, uint16_t, layer->columns * layer->rows);
    int *pass_of_tile = GW_ALLOC(work, int, layer->tile_count);
    pass_array passes = {0};
    for (int i = 0; i < layer->tile_count; i++) {
        pass_of_tile[i] = deal_tile(paint, layer->tiles[i], heights, &passes);
    }
    for (int i = 0; i < passes.count; i++) {
        gw_tile_block block = block_of(&passes.items[i]);
        gw_ldtk_count_cells(&importer->reader, place, (int64_t)block.width * block.height);
        passes.items[i].cells =
            gw_filled_ints(importer->report->arena, block.width * block.height, GW_NONE);
    }
    for (int i = 0; i < layer->tile_count; i++) {
        gw_ldtk_tile tile = layer->tiles[i];
        int column = cell_at(tile.x, layer->side, layer->columns);
        int row = cell_at(tile.y, layer->side, layer->rows);
        tile.x -= column * layer->side;
        tile.y -= row * layer->side;
        const pass *into = &passes.items[pass_of_tile[i]];
        assert(into->cells);
        gw_tile_block block = block_of(into);
        into->cells[(row - block.row) * block.width + column - block.column] =
            use_tile(paint, tile);
    }
    gw_arena_close(work);
    return passes;
}

void gw_ldtk_add_tiles(gw_ldtk_importer *importer, const gw_ldtk_layer *layer)
{
    gw_arena *scratch = importer->scratch;
    if (layer->tile_count == 0 || layer->columns == 0 || layer->rows == 0) {
        return;
    }
    if (!layer->tileset || !*layer->tileset->source) {
        gw_warn(importer->report, gw_ldtk_place(layer->node),
                "its tileset has no file, as LDtk's own icons have none, so it gives no art; "
                "choose a tileset with a picture");
        return;
    }
    gw_tile_layer art = {.tint = {255, 255, 255, 255}, .block_count = 1};
    gw_transform space = gw_ldtk_art_space(importer, layer, &art.parallax);
    art.origin = space.origin;
    art.across = gw_mul(space.x, layer->side);
    art.down = gw_mul(space.y, layer->side);
    painter *paint = GW_ZEROED(scratch, painter, 1);
    paint->importer = importer;
    paint->layer = layer;
    paint->scale = space.x.x;
    paint->inset = gw_mul(gw_ldtk_pair(scratch, layer->definition, "tilePivotX", "tilePivotY"),
                          layer->side - layer->tileset->side);
    paint->style = gw_format_text(
        scratch, "%d %d %s %s %s", (int)(layer->tileset - importer->tilesets), layer->side,
        gw_number_text(scratch, paint->scale), gw_number_text(scratch, paint->inset.x),
        gw_number_text(scratch, paint->inset.y));
    pass_array passes = fill_passes(paint);
    for (int i = 0; i < passes.count; i++) {
        gw_tile_block block = block_of(&passes.items[i]);
        art.blocks = GW_COPY(importer->report->arena, gw_tile_block, &block, 1);
        art.opacity = gw_clamp(gw_ldtk_number(scratch, layer->node, "__opacity", 1), 0, 1) *
                      passes.items[i].alpha;
        int object = layer->object;
        if (i > 0) {
            gw_object another = importer->drawing.objects.items[object];
            another.cells = NULL;
            another.key = gw_format_text(importer->arena, "%s-%d", another.key, i + 1);
            object = gw_add_map_object(importer->arena, &importer->drawing, &another);
        }
        importer->drawing.objects.items[object].tiles =
            GW_COPY(importer->arena, gw_tile_layer, &art, 1);
    }
}
