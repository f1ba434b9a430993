// Adds entities to the drawing.
#include "import/ldtk/importer.h"

// The tags of its definition are listed, and those that are flags act, unless a field overrules.
static gw_properties attributes_of(gw_ldtk_importer *importer, const gw_ldtk_entity *entity,
                                   const gw_ldtk_node *definition)
{
    gw_arena *arena = importer->arena;
    gw_ldtk_property_array attributes = {0};
    gw_ldtk_property_array tags = {0};
    const gw_ldtk_node *tag = gw_ldtk_items(importer->scratch, definition, "tags", GW_JSON_TEXT);
    for (; tag; tag = tag->next) {
        const char *word = gw_copy_text(arena, tag->text);
        GW_PUSH(arena, tags, (gw_property){.key = "", .type = GW_VALUE_TEXT, .text = word});
        if (gw_same_text_any_case(word, "solid") || gw_ldtk_is_flag(importer->scratch, word)) {
            GW_PUSH(arena, attributes,
                    (gw_property){.key = word, .type = GW_VALUE_BOOL, .number = 1, .text = ""});
        }
    }
    gw_ldtk_property_array fields = gw_ldtk_fields(importer, entity->node, entity->layer);
    for (int i = 0; i < fields.count; i++) {
        GW_PUSH(arena, attributes, fields.items[i]);
    }
    if (tags.count > 0) {
        GW_PUSH(arena, attributes,
                (gw_property){"__tags", GW_VALUE_LIST, 0, "", {tags.items, tags.count}});
    }
    // Each instance has its definition's tags again, so a small file can ask for a great many.
    importer->reader.value_count += tags.count;
    if (importer->reader.value_count > gw_most_values(arena)) {
        gw_fail(arena, GW_OVER_LIMIT, gw_ldtk_place(entity->node),
                "the entities have over %d tags and values; use fewer" GW_OR_RAISE(objects),
                gw_most_values(arena));
    }
    return (gw_properties){attributes.items, attributes.count};
}

static gw_path outline_of(gw_arena *arena, gw_vec2 size, bool is_round)
{
    if (!is_round || size.x * size.y == 0) {
        return gw_box_path(arena, size);
    }
    gw_step_array steps = {0};
    gw_add_ellipse(arena, &steps, gw_mul(size, 0.5), gw_mul(size, 0.5));
    return (gw_path){steps.items, steps.count};
}

// An entity is a tile that stands alone: its box is the cell, and its pictures follow.
static void add_entity(gw_ldtk_importer *importer, const gw_ldtk_layer *layer,
                       const gw_ldtk_node *node)
{
    gw_arena *arena = importer->arena;
    gw_arena *scratch = importer->scratch;
    gw_drawing *drawing = &importer->drawing;
    const gw_ldtk_node *definition =
        gw_ldtk_find(&importer->entity_definitions, gw_ldtk_uid(importer, node, "defUid"));
    double anchor[2];
    double pivot[2] = {0, 0};
    if (!gw_ldtk_numbers(scratch, node, "px", anchor, 2)) {
        gw_fail(scratch, GW_BAD_INPUT, gw_ldtk_place(node),
                "the entity has no \"px\" to place it; save the project again from LDtk");
    }
    gw_ldtk_numbers(scratch, node, "__pivot", pivot, 2);
    gw_ldtk_entity entity = {.node = node, .layer = layer, .pivot = {pivot[0], pivot[1]}};
    entity.size.x = gw_ldtk_int(scratch, node, "width", 0);
    entity.size.y = gw_ldtk_int(scratch, node, "height", 0);
    entity.corner =
        (gw_vec2){anchor[0] - pivot[0] * entity.size.x, anchor[1] - pivot[1] * entity.size.y};

    gw_object tile =
        gw_new_map_object(arena, drawing, GW_OBJECT_TILE, layer->object, gw_ldtk_place(node));
    bool is_round = gw_same_text(gw_ldtk_text(scratch, definition, "renderMode"), "Ellipse");
    tile.element = is_round ? "ellipse" : "rect";
    tile.label = tile.classes = gw_copy_text(arena, gw_ldtk_text(scratch, node, "__identifier"));
    tile.key = gw_copy_text(arena, gw_ldtk_text(scratch, node, "iid"));
    if (!*tile.key) { // before LDtk 1.0
        tile.key = gw_format_text(arena, "%s:%s:%d,%d", drawing->objects.items[layer->object].key,
                                  tile.label, (int)anchor[0], (int)anchor[1]);
    }
    tile.transform = gw_compose(layer->transform, gw_translation(entity.corner));
    tile.attributes = attributes_of(importer, &entity, definition);
    entity.object = gw_add_map_object(arena, drawing, &tile);

    gw_object box = gw_new_map_object(arena, drawing, GW_OBJECT_SHAPE, entity.object,
                                      (gw_place){.line = node->line});
    box.element = tile.element;
    box.classes = tile.classes; // a body is named for its kind, and need not stay an entity
    box.transform = tile.transform;
    box.path = outline_of(arena, entity.size, is_round);
    gw_add_map_object(arena, drawing, &box);
    if (importer->options->art) {
        gw_ldtk_add_entity_images(importer, &entity);
    }
    GW_PUSH(scratch, importer->entities, entity);
}

void gw_ldtk_add_entities(gw_ldtk_importer *importer, const gw_ldtk_layer *layer)
{
    GW_LDTK_EACH (node, importer->scratch, layer->node, "entityInstances") {
        add_entity(importer, layer, node);
    }
}
