// Reads tilesets, embedded or in files of their own, and finds tiles in them.
#include "base/limits.h"
#include "base/sort.h"
#include "base/text.h"
#include "import/tiled/reader.h"

#include <string.h>

enum {
    // Gids left free after a tileset, which may hold more tiles than it says.
    SPARE_GIDS = 1 << 14
};

static const char *embedded_source(gw_tiled_node image, const char *base64)
{
    gw_buffer uri = {.arena = image.file->reader->arena};
    gw_append_format(&uri, "data:image/%s;base64,",
                     gw_tiled_has(image, "format") ? gw_tiled_text(image, "format") : "png");
    for (const char *c = base64; *c; c++) {
        if (!gw_is_space(*c)) {
            gw_append_char(&uri, *c);
        }
    }
    return uri.data;
}

// TMX has an element for what JSON says in its owner's own fields.
gw_tiled_image gw_tiled_read_image(gw_tiled_node owner)
{
    static const struct {
        const char *source, *width, *height, *transparent;
    } spellings[] = {{"image", "imagewidth", "imageheight", "transparentcolor"},
                     {"source", "width", "height", "trans"}};
    gw_tiled_node element = gw_tiled_child(owner, "image");
    bool is_tmx = element.element != NULL;
    gw_tiled_node node = is_tmx ? element : owner;
    gw_tiled_node data = gw_tiled_child(element, "data");
    gw_tiled_image image = {0};
    image.source = data.element ? embedded_source(element, data.element->text)
                                : gw_tiled_path(owner.file->reader->arena, owner.file,
                                                gw_tiled_text(node, spellings[is_tmx].source));
    image.width = gw_max(0, gw_tiled_int(node, spellings[is_tmx].width, -1, 0));
    image.height = gw_max(0, gw_tiled_int(node, spellings[is_tmx].height, -1, 0));
    image.has_transparent = gw_tiled_has(node, spellings[is_tmx].transparent);
    image.transparent = gw_tiled_color(node, spellings[is_tmx].transparent, (gw_color){0});
    return image;
}

// Fills in a size that the file omits. Returns false if the picture does not give it either.
static bool measure_image(gw_tiled_node owner, gw_tiled_image *image)
{
    gw_tiled_reader *reader = owner.file->reader;
    if (*image->source && (image->width == 0 || image->height == 0)) {
        gw_vec2 size = gw_tiled_picture_size(reader->scratch, reader->first_path, image->source,
                                             reader->report);
        image->width = size.x > 0 ? (int)size.x : image->width;
        image->height = size.y > 0 ? (int)size.y : image->height;
    }
    return image->width > 0 && image->height > 0;
}

static int offset_in_atlas(const gw_tiled_tileset *tileset, int index, int tile_size)
{
    int64_t offset = tileset->margin + (int64_t)index * (tile_size + tileset->spacing);
    return offset < GW_MOST_COORDINATE ? (int)offset : GW_MOST_COORDINATE;
}

static gw_tiled_tile plain_tile(const gw_tiled_tileset *tileset, int id)
{
    int columns = gw_max(1, tileset->columns);
    bool is_atlas = *tileset->image.source;
    return (gw_tiled_tile){
        .place = tileset->place,
        .id = id,
        .class_name = "",
        .image = tileset->image,
        .x = is_atlas ? offset_in_atlas(tileset, id % columns, tileset->tile_width) : 0,
        .y = is_atlas ? offset_in_atlas(tileset, id / columns, tileset->tile_height) : 0,
        .width = tileset->tile_width,
        .height = tileset->tile_height,
    };
}

static void read_frames(gw_tiled_node node, gw_tiled_tile *tile)
{
    GW_ARRAY(gw_tiled_frame) frames = {0};
    GW_TILED_EACH (frame, gw_tiled_child(node, "animation"), "frame") {
        int id = gw_tiled_int(frame, "tileid", 0, 0);
        GW_PUSH(node.file->reader->arena, frames,
                (gw_tiled_frame){id, gw_tiled_int(frame, "duration", 0, 0)});
    }
    tile->frames = frames.items;
    tile->frame_count = frames.count;
}

static gw_tiled_tile read_tile(gw_tiled_node node, const gw_tiled_tileset *tileset)
{
    gw_tiled_tile tile = plain_tile(tileset, gw_tiled_int(node, "id", 0, 0));
    tile.place.line = node.element->line;
    tile.class_name = gw_tiled_class(node);
    // Before Tiled 1.1, a tile's properties could also be set on the layer of its shapes.
    gw_tiled_node shapes = gw_tiled_child(node, "objectgroup");
    gw_properties of_shapes = gw_tiled_read_properties(shapes);
    tile.own_properties = gw_tiled_overlay(node, of_shapes, gw_tiled_read_properties(node));
    tile.properties =
        gw_tiled_over_defaults(node, GW_TILED_FOR_TILE, tile.class_name, tile.own_properties);
    gw_tiled_image image = gw_tiled_read_image(node);
    if (*image.source || image.width > 0) {
        bool is_cropped = gw_tiled_has(node, "width") && gw_tiled_has(node, "height");
        if (!is_cropped && !measure_image(node, &image)) {
            gw_warn(node.file->reader->report, tile.place,
                    "neither a tile nor a PNG gives its picture's size, so it takes the tileset's; "
                    "put the picture where the tileset looks for it");
        }
        tile.image = image;
        tile.x = gw_tiled_int(node, "x", 0, 0);
        tile.y = gw_tiled_int(node, "y", 0, 0);
        tile.width = gw_tiled_int(node, "width", 0, image.width ? image.width : tile.width);
        tile.height = gw_tiled_int(node, "height", 0, image.height ? image.height : tile.height);
    }
    tile.shapes = gw_tiled_read_objects(shapes, true, &tile.shape_count);
    read_frames(node, &tile);
    gw_tiled_count_values(node, 1 + tile.frame_count);
    return tile;
}

// The children of that name, in the order of a number that each has.
static gw_tiled_node *sorted_children(gw_tiled_node parent, const char *name, const char *key,
                                      int *count)
{
    gw_arena *scratch = parent.file->reader->scratch;
    GW_ARRAY(gw_tiled_node) nodes = {0};
    GW_ARRAY(gw_keyed) order = {0};
    GW_TILED_EACH (child, parent, name) {
        GW_PUSH(scratch, order, (gw_keyed){(uint64_t)gw_tiled_int(child, key, 0, 0), nodes.count});
        GW_PUSH(scratch, nodes, child);
    }
    gw_sort_keyed(scratch, order.items, order.count);
    gw_tiled_node *sorted = GW_ALLOC(scratch, gw_tiled_node, nodes.count);
    for (int i = 0; i < nodes.count; i++) {
        sorted[i] = nodes.items[order.items[i].index];
    }
    *count = nodes.count;
    return sorted;
}

static void read_tiles(gw_tiled_node node, gw_tiled_tileset *tileset)
{
    int count;
    const gw_tiled_node *nodes = sorted_children(node, "tile", "id", &count);
    gw_tiled_tile *tiles = GW_ALLOC(node.file->reader->arena, gw_tiled_tile, count);
    for (int i = 0; i < count; i++) {
        tiles[i] = read_tile(nodes[i], tileset);
    }
    tileset->tiles = tiles;
    tileset->described_count = count;
}

static int tiles_across(const gw_tiled_tileset *tileset, int image_size, int tile_size)
{
    int room = image_size - tileset->margin + tileset->spacing;
    return tile_size > 0 && room > 0 ? room / (tile_size + tileset->spacing) : 0;
}

static void read_atlas(gw_tiled_node node, gw_tiled_tileset *tileset)
{
    tileset->spacing = gw_tiled_int(node, "spacing", 0, 0);
    tileset->margin = gw_tiled_int(node, "margin", 0, 0);
    tileset->image = gw_tiled_read_image(node);
    if (!gw_tiled_has(node, "columns")) {
        measure_image(node, &tileset->image);
    }
    int columns = tiles_across(tileset, tileset->image.width, tileset->tile_width);
    int64_t count =
        (int64_t)columns * tiles_across(tileset, tileset->image.height, tileset->tile_height);
    int stated_columns = gw_tiled_int(node, "columns", -1, 0);
    int stated_count = gw_tiled_int(node, "tilecount", -1, 0);
    tileset->columns = stated_columns > 0 ? stated_columns : columns;
    tileset->tile_count =
        stated_count > 0 || count > GW_MOST_COORDINATE ? gw_max(0, stated_count) : (int)count;
}

static void read_placement(gw_tiled_node node, gw_tiled_tileset *tileset)
{
    static const char *const alignments[] = {
        "unspecified", "topleft", "top",        "topright", "left",
        "center",      "right",   "bottomleft", "bottom",   "bottomright",
    };
    int corner = gw_tiled_choice(node, "objectalignment", alignments, GW_COUNT_OF(alignments)) - 1;
    int row = corner / 3;
    tileset->has_alignment = corner >= 0;
    tileset->alignment = corner >= 0 ? (gw_vec2){corner % 3 * 0.5, row * 0.5} : (gw_vec2){0, 1};
    tileset->tile_offset = gw_tiled_pair(gw_tiled_child(node, "tileoffset"), "x", "y", 0);
    tileset->fits_grid = gw_tiled_is(node, "tilerendersize", "grid");
    tileset->keeps_aspect = gw_tiled_is(node, "fillmode", "preserve-aspect-fit");
    gw_tiled_node grid = gw_tiled_child(node, "grid");
    tileset->has_isometric_grid = gw_tiled_is(grid, "orientation", "isometric");
    tileset->grid_width = gw_tiled_int(grid, "width", 0, tileset->tile_width);
    tileset->grid_height = gw_tiled_int(grid, "height", 0, tileset->tile_height);
}

static void append_tileset(gw_tiled_reader *reader, gw_tiled_tileset tileset)
{
    GW_PUSH(reader->arena, reader->tilesets, tileset);
    reader->map.tilesets = reader->tilesets.items;
    reader->map.tileset_count = reader->tilesets.count;
}

static void add_tileset(gw_tiled_node node, uint32_t first_gid)
{
    gw_tiled_reader *reader = node.file->reader;
    gw_tiled_tileset tileset = {.place = gw_tiled_kept_place(node), .first_gid = first_gid};
    tileset.name = tileset.place.object;
    tileset.tile_width = gw_tiled_int(node, "tilewidth", 0, reader->map.tile_width);
    tileset.tile_height = gw_tiled_int(node, "tileheight", 0, reader->map.tile_height);
    read_atlas(node, &tileset);
    read_placement(node, &tileset);
    read_tiles(node, &tileset);
    gw_tiled_count_values(node, 1);
    append_tileset(reader, tileset);
    if (!node.element->parent) {
        *gw_table_slot(reader->scratch, &reader->first_gid_of_path, node.file->relative) =
            (int)first_gid;
    }
}

// The tileset that an entry in a map or a template stands for.
static gw_tiled_node tileset_at(gw_tiled_node entry)
{
    const char *source = gw_tiled_text(entry, "source");
    return *source ? gw_tiled_open_part(entry, source, "tileset") : entry;
}

static uint32_t first_gid_of(gw_tiled_node entry)
{
    return (uint32_t)gw_max(1, gw_tiled_int(entry, "firstgid", 0, 1));
}

// Its tiles fill their cells, and have no picture, shape or property.
static gw_tiled_tileset blank_tileset(const gw_tiled_map *map, uint32_t first_gid)
{
    return (gw_tiled_tileset){
        .place = map->place,
        .name = "",
        .first_gid = first_gid,
        .tile_width = map->tile_width,
        .tile_height = map->tile_height,
        .image.source = "",
    };
}

// Such as the markers of automapping rules. It lies inside Tiled's own program, and in no file.
static bool is_built_in(const char *source)
{
    return gw_starts_with(source, ":/") || gw_starts_with(source, "qrc:/");
}

void gw_tiled_read_tilesets(gw_tiled_node map)
{
    int count;
    const gw_tiled_node *entries = sorted_children(map, "tileset", "firstgid", &count);
    for (int i = 0; i < count; i++) {
        if (is_built_in(gw_tiled_text(entries[i], "source"))) {
            append_tileset(map.file->reader,
                           blank_tileset(&map.file->reader->map, first_gid_of(entries[i])));
        } else {
            add_tileset(tileset_at(entries[i]), first_gid_of(entries[i]));
        }
    }
}

void gw_tiled_require_tileset(gw_tiled_node user, uint32_t gid)
{
    gw_tiled_reader *reader = user.file->reader;
    const gw_tiled_map *map = &reader->map;
    if (gw_tiled_tileset_of(map, gid) != GW_NONE) {
        return;
    }
    gw_warn(reader->report, gw_tiled_place(user),
            "tile %d is in none of the map's tilesets, so it has no picture, shape or property; "
            "add its tileset to the map",
            (int)(gid & GW_TILED_TILE_BITS));
    gw_tiled_tileset blank = blank_tileset(map, 1);
    append_tileset(reader, blank);
    gw_tiled_tileset *all = reader->tilesets.items;
    memmove(all + 1, all, (size_t)(map->tileset_count - 1) * sizeof *all);
    all[0] = blank;
}

static uint32_t free_gid(const gw_tiled_map *map)
{
    if (map->tileset_count == 0) {
        return 1;
    }
    const gw_tiled_tileset *last = &map->tilesets[map->tileset_count - 1];
    int described = last->described_count > 0 ? last->tiles[last->described_count - 1].id + 1 : 0;
    return last->first_gid + (uint32_t)gw_max(last->tile_count, described) + SPARE_GIDS;
}

uint32_t gw_tiled_adopt_gid(gw_tiled_node template_root, uint32_t gid)
{
    gw_tiled_reader *reader = template_root.file->reader;
    gw_tiled_node entry = gw_tiled_child(template_root, "tileset");
    if (!gw_tiled_has(entry, "source") || (gid & GW_TILED_TILE_BITS) < first_gid_of(entry)) {
        GW_TILED_FAIL(template_root, "the template's tile is in no tileset file that it names; "
                                     "save the template again from Tiled");
    }
    gw_tiled_node tileset = tileset_at(entry);
    int known = gw_table_get(&reader->first_gid_of_path, tileset.file->relative);
    uint32_t first_gid = known == GW_NONE ? free_gid(&reader->map) : (uint32_t)known;
    uint32_t adopted = first_gid + (gid & GW_TILED_TILE_BITS) - first_gid_of(entry);
    if (adopted > GW_TILED_TILE_BITS) {
        GW_TILED_FAIL(entry, "the map has no numbers left for this tileset's tiles; use fewer");
    }
    if (known == GW_NONE) {
        add_tileset(tileset, first_gid);
    }
    return adopted | (gid & ~GW_TILED_TILE_BITS);
}

int gw_tiled_tileset_of(const gw_tiled_map *map, uint32_t gid)
{
    int low = 0;
    for (int high = map->tileset_count; low < high;) {
        int middle = low + (high - low) / 2;
        if (map->tilesets[middle].first_gid <= (gid & GW_TILED_TILE_BITS)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low > 0 ? low - 1 : GW_NONE;
}

gw_tiled_tile gw_tiled_tile_of(const gw_tiled_tileset *tileset, int id)
{
    for (int low = 0, high = tileset->described_count; low < high;) {
        int middle = low + (high - low) / 2;
        if (tileset->tiles[middle].id == id) {
            return tileset->tiles[middle];
        }
        if (tileset->tiles[middle].id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return plain_tile(tileset, id);
}
