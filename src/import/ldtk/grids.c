// Makes a grid of an IntGrid layer, or of a tile layer whose tiles are tagged with forms.
//
// A cell's gid is its value, the form tag of the tile that lies on it, and that tile's flips.
#include "import/ldtk/importer.h"

#include "base/color.h"

enum {
    TAG_SHIFT = 16,
    FLIP_SHIFT = 28,
};

// The index of the tile's form tag, or GW_NONE.
static int form_tag_of(const gw_ldtk_tileset *tileset, int tile)
{
    int at = gw_find_keyed(tileset->forms.items, tileset->forms.count, 2 * (uint64_t)tile);
    bool is_found = at < tileset->forms.count && tileset->forms.items[at].key / 2 == (uint64_t)tile;
    return is_found ? tileset->forms.items[at].index : GW_NONE;
}

// Gives cells the forms of the tiles that lie on them. Beside values, `solid` says nothing new.
static void mark_forms(const gw_ldtk_importer *importer, const gw_ldtk_layer *layer,
                       const gw_ldtk_layer *from, bool has_values, uint32_t *gids)
{
    for (int i = 0; from->tileset && from->tileset->forms.count > 0 && i < from->tile_count; i++) {
        gw_ldtk_tile tile = from->tiles[i];
        int tag = form_tag_of(from->tileset, tile.id);
        int x = tile.x + layer->side / 2;
        int y = tile.y + layer->side / 2;
        if (tag == GW_NONE || x < 0 || y < 0 || x / layer->side >= layer->columns ||
            y / layer->side >= layer->rows ||
            (has_values && importer->form_tags.items[tag].meaning.form == GW_LDTK_BLOCK)) {
            continue;
        }
        uint32_t *gid =
            &gids[(size_t)(y / layer->side) * (size_t)layer->columns + (size_t)(x / layer->side)];
        *gid = (*gid & GW_LDTK_MOST_VALUE) | (uint32_t)(tag + 1) << TAG_SHIFT |
               (uint32_t)tile.flips << FLIP_SHIFT;
    }
}

// A value with no identifier goes by its group's.
static const char *identifier_of(gw_ldtk_importer *importer, uint64_t layer_uid,
                                 const gw_ldtk_node *value)
{
    const char *identifier = gw_ldtk_text(importer->scratch, value, "identifier");
    uint64_t group = gw_ldtk_value_key(layer_uid, gw_ldtk_uid(importer, value, "groupUid"));
    return *identifier ? identifier
                       : gw_ldtk_text(importer->scratch,
                                      gw_ldtk_find(&importer->value_groups, group), "identifier");
}

// A name is that of a material, unless it only says that the cell blocks.
static gw_properties implied_by(gw_ldtk_importer *importer, const gw_ldtk_layer *layer,
                                gw_ldtk_meaning meaning)
{
    gw_ldtk_property_array implied = {0};
    if (*meaning.name && meaning.form != GW_LDTK_BLOCK) {
        GW_PUSH(importer->arena, implied,
                (gw_property){.key = "material", .type = GW_VALUE_TEXT, .text = meaning.name});
    } else if (!*meaning.name) {
        const char *layer_name = gw_ldtk_text(importer->scratch, layer->node, "__identifier");
        meaning = gw_ldtk_read_identifier(importer->scratch, layer_name, false);
    }
    if (meaning.is_passable) {
        GW_PUSH(importer->arena, implied,
                (gw_property){.key = "sensor", .type = GW_VALUE_BOOL, .number = 1, .text = ""});
    }
    return (gw_properties){implied.items, implied.count};
}

static void add_prototype(gw_ldtk_importer *importer, const gw_ldtk_layer *layer, uint32_t gid)
{
    gw_arena *arena = importer->arena;
    gw_drawing *drawing = &importer->drawing;
    uint32_t number = gid & GW_LDTK_MOST_VALUE;
    int tag = (int)((gid & GW_GID_TILE_BITS) >> TAG_SHIFT) - 1;
    uint64_t layer_uid = gw_ldtk_uid(importer, layer->node, "layerDefUid");
    const gw_ldtk_node *value =
        gw_ldtk_find(&importer->values, gw_ldtk_value_key(layer_uid, number));
    const char *identifier = number > 0 ? identifier_of(importer, layer_uid, value)
                                        : importer->form_tags.items[tag].identifier;
    gw_ldtk_meaning meaning = number > 0 ? gw_ldtk_read_identifier(arena, identifier, true)
                                         : importer->form_tags.items[tag].meaning;
    if (tag != GW_NONE) {
        meaning.form = importer->form_tags.items[tag].meaning.form;
        meaning.flips = importer->form_tags.items[tag].meaning.flips ^ (int)(gid >> FLIP_SHIFT);
    }
    bool has_tags = !importer->options->no_tags;
    gw_object tile = gw_new_map_object(arena, drawing, GW_OBJECT_TILE, layer->object,
                                       gw_ldtk_place(value ? value : layer->node));
    tile.element = "tile";
    tile.classes = gw_copy_text(arena, identifier);
    tile.label = has_tags ? meaning.label : tile.classes;
    tile.key =
        gw_format_text(arena, "%s:%u", drawing->objects.items[layer->object].key, (unsigned)gid);
    tile.transform = layer->transform;
    tile.implied = has_tags ? implied_by(importer, layer, meaning) : (gw_properties){0};
    tile.is_typed = false; // so that a value named `start` is one, although it has a class
    if (number > 0) {
        gw_property own = {.key = "value", .type = GW_VALUE_NUMBER, .number = number, .text = ""};
        tile.attributes = (gw_properties){GW_COPY(arena, gw_property, &own, 1), 1};
    }
    int group = gw_add_map_object(arena, drawing, &tile);

    gw_object shape =
        gw_new_map_object(arena, drawing, GW_OBJECT_SHAPE, group, (gw_place){.line = tile.line});
    shape.element = "tile";
    shape.transform = tile.transform;
    shape.fill.painted = shape.fill.has_color =
        gw_parse_color(gw_ldtk_text(importer->scratch, value, "color"), &shape.fill.color);
    shape.path = gw_box_path(arena, (gw_vec2){layer->side, layer->side});
    gw_add_map_object(arena, drawing, &shape);
    if (meaning.form && has_tags) {
        shape.path = gw_ldtk_form_path(arena, meaning.form, meaning.flips, layer->side);
        gw_add_map_object(arena, drawing, &shape);
    }
}

// Each cell's value, or 0 where the layer has none.
static uint32_t *values_of(gw_ldtk_importer *importer, const gw_ldtk_layer *layer, bool has_values)
{
    int64_t count = (int64_t)layer->columns * layer->rows;
    const gw_ldtk_node *cells =
        has_values ? gw_ldtk_typed(importer->scratch, layer->node, "intGridCsv", GW_JSON_LIST)
                   : NULL;
    if (!has_values) {
        gw_ldtk_count_cells(&importer->reader, gw_ldtk_place(layer->node), count);
    } else if (!cells || cells->count != count) {
        gw_fail(importer->scratch, GW_BAD_INPUT, gw_ldtk_place(layer->node),
                "the layer is %d by %d cells, but its \"intGridCsv\" has %d; save the project "
                "again from LDtk 0.9 or later",
                layer->columns, layer->rows, cells ? cells->count : 0);
    }
    uint32_t *gids = GW_ZEROED(importer->arena, uint32_t, (size_t)count);
    for (int i = 0; cells && i < cells->count; i++) {
        gids[i] = cells->cells[i];
    }
    return gids;
}

void gw_ldtk_add_grid(gw_ldtk_importer *importer, const gw_ldtk_layer *layer,
                      const gw_ldtk_layer *layers, int count)
{
    const char *type = gw_ldtk_text(importer->scratch, layer->node, "__type");
    bool has_values = gw_same_text(type, "IntGrid");
    if (!has_values &&
        !(gw_same_text(type, "Tiles") && layer->tileset && layer->tileset->forms.count > 0)) {
        return;
    }
    uint32_t *gids = values_of(importer, layer, has_values);
    mark_forms(importer, layer, layer, has_values, gids);
    for (int i = 0; has_values && importer->form_tags.count > 0 && i < count; i++) {
        const char *source = "autoSourceLayerDefUid";
        if (gw_ldtk_member(layers[i].definition, source) &&
            gw_ldtk_uid(importer, layers[i].definition, source) ==
                gw_ldtk_uid(importer, layer->node, "layerDefUid")) {
            mark_forms(importer, layer, &layers[i], true, gids);
        }
    }
    gw_arena *work = gw_arena_open(importer->scratch);
    gw_gid_list *list = GW_ZEROED(work, gw_gid_list, 1);
    list->arena = work;
    for (size_t i = 0; i < (size_t)layer->columns * (size_t)layer->rows; i++) {
        gids[i] = gw_number_of_gid(list, gids[i]);
    }
    for (int i = 0; i < list->gids.count; i++) {
        add_prototype(importer, layer, list->gids.items[i]);
    }
    gw_cell_grid *grid = GW_ZEROED(importer->arena, gw_cell_grid, 1);
    grid->lattice = gw_compose(layer->transform, gw_scaling(layer->side, layer->side));
    grid->prototype_count = list->gids.count;
    grid->holds_values = has_values;
    if (list->gids.count > 0) {
        GW_PUSH(importer->arena, grid->patches,
                (gw_patch){0, 0, layer->columns, layer->rows, NULL, gids});
    }
    importer->drawing.objects.items[layer->object].cells = grid;
    gw_arena_close(work);
}
