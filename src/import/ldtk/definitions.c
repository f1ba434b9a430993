// Indexes a project's definitions: its layers and their values, its entities and its tilesets.
#include "import/ldtk/importer.h"

#include "base/file.h"
#include "level/roles/solidity.h"

enum {
    MOST_FORM_TAGS = (1 << 12) - 1 // with a cell's value, they fit a gid
};

static void enter(gw_arena *arena, gw_ldtk_index *index, uint64_t number, const gw_ldtk_node *node)
{
    GW_PUSH(arena, index->order, (gw_keyed){number, index->nodes.count});
    GW_PUSH(arena, index->nodes, node);
}

static void sort(gw_arena *arena, gw_ldtk_index *index)
{
    gw_sort_keyed(arena, index->order.items, index->order.count);
}

int gw_ldtk_seek(const gw_ldtk_index *index, uint64_t number)
{
    return gw_find_keyed(index->order.items, index->order.count, number);
}

static int position_of(const gw_ldtk_index *index, uint64_t number)
{
    int at = gw_ldtk_seek(index, number);
    return at < index->order.count && index->order.items[at].key == number
               ? index->order.items[at].index
               : GW_NONE;
}

const gw_ldtk_node *gw_ldtk_find(const gw_ldtk_index *index, uint64_t number)
{
    int position = position_of(index, number);
    return position == GW_NONE ? NULL : index->nodes.items[position];
}

uint64_t gw_ldtk_uid(gw_ldtk_importer *importer, const gw_ldtk_node *node, const char *key)
{
    return gw_ldtk_member(node, key) ? (uint64_t)gw_ldtk_int(importer->scratch, node, key, 0)
                                     : UINT32_MAX;
}

const gw_ldtk_tileset *gw_ldtk_tileset_of(gw_ldtk_importer *importer, const gw_ldtk_node *node,
                                          const char *key)
{
    int position = position_of(&importer->tileset_definitions, gw_ldtk_uid(importer, node, key));
    return position == GW_NONE ? NULL : &importer->tilesets[position];
}

const gw_ldtk_tileset *gw_ldtk_read_crop(gw_ldtk_importer *importer, const gw_ldtk_node *rectangle,
                                         gw_crop *crop)
{
    static const char *const keys[] = {"x", "y", "w", "h"};
    double sides[4];
    for (int i = 0; i < 4; i++) {
        sides[i] = gw_ldtk_number(importer->scratch, rectangle, keys[i], 0);
    }
    gw_ldtk_numbers(importer->scratch, rectangle, "srcRect", sides, 4); // before LDtk 1.0
    *crop = (gw_crop){(int)gw_most(sides[0], 0), (int)gw_most(sides[1], 0),
                      (int)gw_most(sides[2], 0), (int)gw_most(sides[3], 0)};
    return gw_ldtk_tileset_of(importer, rectangle, "tilesetUid");
}

// The tag's index among those that give a form, or GW_NONE.
static int note_form_tag(gw_ldtk_importer *importer, const gw_ldtk_node *tag)
{
    const char *identifier = gw_ldtk_text(importer->scratch, tag, "enumValueId");
    gw_ldtk_meaning meaning = gw_ldtk_read_identifier(importer->arena, identifier, true);
    if (!meaning.form && gw_is_physics_name(meaning.name)) {
        meaning.form = GW_LDTK_BLOCK;
    }
    if (!meaning.form || importer->options->no_tags || importer->options->solid != GW_SOLID_AUTO) {
        return GW_NONE;
    }
    if (importer->form_tags.count == MOST_FORM_TAGS) {
        gw_fail(importer->scratch, GW_OVER_LIMIT, gw_ldtk_place(tag),
                "the tilesets have over %d enum tags that name a shape; use fewer", MOST_FORM_TAGS);
    }
    GW_PUSH(importer->scratch, importer->form_tags, (gw_ldtk_form_tag){identifier, meaning});
    return importer->form_tags.count - 1;
}

static gw_ldtk_tileset read_tileset(gw_ldtk_importer *importer, const gw_ldtk_node *node)
{
    gw_arena *scratch = importer->scratch;
    gw_ldtk_tileset tileset = {.side = gw_ldtk_int(scratch, node, "tileGridSize", 1)};
    gw_arena *arena = importer->options->art ? importer->report->arena : importer->arena;
    tileset.name = gw_copy_text(arena, gw_ldtk_text(scratch, node, "identifier"));
    tileset.source =
        gw_copy_text(arena, gw_path_beside(scratch, "", gw_ldtk_text(scratch, node, "relPath")));
    GW_LDTK_EACH (tag, scratch, node, "enumTags") {
        int form = note_form_tag(importer, tag);
        const gw_ldtk_node *id = gw_ldtk_items(scratch, tag, "tileIds", GW_JSON_NUMBER);
        for (; id; id = id->next) {
            uint64_t tile = (uint64_t)gw_clamp(id->number, 0, GW_MOST_COORDINATE);
            enter(scratch, &tileset.tags, tile, tag);
            if (form != GW_NONE) {
                // A tile that is tagged both as solid and as a slope is the slope.
                bool is_block = importer->form_tags.items[form].meaning.form == GW_LDTK_BLOCK;
                GW_PUSH(scratch, tileset.forms, (gw_keyed){2 * tile + is_block, form});
            }
        }
    }
    GW_LDTK_EACH (data, scratch, node, "customData") {
        enter(scratch, &tileset.data, gw_ldtk_uid(importer, data, "tileId"), data);
    }
    sort(scratch, &tileset.tags);
    sort(scratch, &tileset.data);
    gw_sort_keyed(scratch, tileset.forms.items, tileset.forms.count);
    return tileset;
}

static void index_values(gw_ldtk_importer *importer, const gw_ldtk_node *layer)
{
    gw_arena *scratch = importer->scratch;
    uint64_t uid = gw_ldtk_uid(importer, layer, "uid");
    uint64_t position = 0;
    GW_LDTK_EACH (value, scratch, layer, "intGridValues") {
        position++;
        uint64_t number =
            gw_ldtk_member(value, "value") ? gw_ldtk_uid(importer, value, "value") : position;
        enter(scratch, &importer->values, gw_ldtk_value_key(uid, number), value);
    }
    GW_LDTK_EACH (group, scratch, layer, "intGridValuesGroups") {
        enter(scratch, &importer->value_groups,
              gw_ldtk_value_key(uid, gw_ldtk_uid(importer, group, "uid")), group);
    }
}

static gw_ldtk_index index_by_uid(gw_arena *scratch, const gw_ldtk_node *definitions,
                                  const char *key)
{
    gw_ldtk_index index = {0};
    GW_LDTK_EACH (node, scratch, definitions, key) {
        enter(scratch, &index, (uint64_t)gw_ldtk_int(scratch, node, "uid", 0), node);
    }
    sort(scratch, &index);
    return index;
}

void gw_ldtk_read_definitions(gw_ldtk_importer *importer, const gw_ldtk_node *project)
{
    gw_arena *scratch = importer->scratch;
    const gw_ldtk_node *definitions = gw_ldtk_typed(scratch, project, "defs", GW_JSON_OBJECT);
    importer->layer_definitions = index_by_uid(scratch, definitions, "layers");
    importer->entity_definitions = index_by_uid(scratch, definitions, "entities");
    importer->tileset_definitions = index_by_uid(scratch, definitions, "tilesets");
    for (int i = 0; i < importer->layer_definitions.nodes.count; i++) {
        index_values(importer, importer->layer_definitions.nodes.items[i]);
    }
    sort(scratch, &importer->values);
    sort(scratch, &importer->value_groups);
    int count = importer->tileset_definitions.nodes.count;
    importer->tilesets = GW_ALLOC(scratch, gw_ldtk_tileset, count);
    for (int i = 0; i < count; i++) {
        importer->tilesets[i] =
            read_tileset(importer, importer->tileset_definitions.nodes.items[i]);
    }
}
