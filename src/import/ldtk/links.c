// Follows the points and references in `path` and `target` fields, which make mechanisms.
#include "import/ldtk/importer.h"

#include "geometry/grid.h"

typedef struct linker {
    gw_ldtk_importer *importer;
    gw_table entity_of_iid;
    int64_t steps; // of searches, and along lines that may be shared
} linker;

static void take_step(linker *links, const gw_ldtk_entity *entity)
{
    gw_arena *scratch = links->importer->scratch;
    if (++links->steps > gw_most_values(scratch)) {
        gw_fail(
            scratch, GW_OVER_LIMIT, gw_ldtk_place(entity->node),
            "following the entities' paths and targets takes over %d steps; use fewer" GW_OR_RAISE(
                objects),
            gw_most_values(scratch));
    }
}

static gw_bounds box_of(const gw_ldtk_entity *entity)
{
    gw_transform transform = entity->layer->transform;
    return (gw_bounds){gw_transform_point(transform, entity->corner),
                       gw_transform_point(transform, gw_add(entity->corner, entity->size))};
}

static gw_vec2 center_of(const gw_ldtk_entity *entity)
{
    return gw_lerp(box_of(entity).min, box_of(entity).max, 0.5);
}

static const gw_ldtk_entity *referent_of(const linker *links, const gw_ldtk_node *value)
{
    const gw_ldtk_node *iid = gw_ldtk_member(value, "entityIid");
    int index = iid ? gw_table_get(&links->entity_of_iid, iid->text) : GW_NONE;
    return index == GW_NONE ? NULL : &links->importer->entities.items[index];
}

// The first of the field's values, whether or not it is an array.
static const gw_ldtk_node *first_value(const gw_ldtk_node *field)
{
    const gw_ldtk_node *value = gw_ldtk_member(field, "__value");
    return value && value->type == GW_JSON_LIST ? value->first : value;
}

static const gw_ldtk_node *next_value(const gw_ldtk_node *value)
{
    return *value->key ? NULL : value->next;
}

// Points mark where the entity's own cell goes, so its centre keeps its distance from that.
static void follow_points(linker *links, const gw_ldtk_entity *entity, const gw_ldtk_node *field,
                          gw_vec2_array *line)
{
    gw_ldtk_importer *importer = links->importer;
    const gw_ldtk_layer *layer = entity->layer;
    double cell[2] = {0, 0};
    gw_vec2 home = center_of(entity);
    if (gw_ldtk_numbers(importer->scratch, entity->node, "__grid", cell, 2)) {
        home = gw_transform_point(layer->transform,
                                  gw_mul((gw_vec2){cell[0] + 0.5, cell[1] + 0.5}, layer->side));
    }
    for (const gw_ldtk_node *value = first_value(field); value; value = next_value(value)) {
        take_step(links, entity);
        const gw_ldtk_entity *other = referent_of(links, value);
        if (other) {
            GW_PUSH(importer->scratch, *line, center_of(other));
        } else if (gw_ldtk_member(value, "cx")) {
            gw_vec2 shift = gw_sub(gw_ldtk_point(importer, layer, value), home);
            GW_PUSH(importer->scratch, *line, gw_add(center_of(entity), shift));
        }
    }
}

// A lone reference to an entity that has points of its own takes that entity's line.
static gw_vec2_array line_of(linker *links, const gw_ldtk_entity *entity, const gw_ldtk_node *field)
{
    gw_arena *scratch = links->importer->scratch;
    const gw_ldtk_node *value = first_value(field);
    const gw_ldtk_entity *other = value && !next_value(value) ? referent_of(links, value) : NULL;
    GW_LDTK_EACH (its_field, scratch, other ? other->node : NULL, "fieldInstances") {
        take_step(links, entity);
        if (other && gw_ldtk_member(first_value(its_field), "cx")) {
            entity = other;
            field = its_field;
            break;
        }
    }
    gw_vec2_array line = {0};
    GW_PUSH(scratch, line, center_of(entity));
    follow_points(links, entity, field, &line);
    return line;
}

static void add_link(gw_arena *arena, gw_ldtk_property_array *list, const char *setting,
                     const char *key)
{
    GW_PUSH(arena, *list, (gw_property){.key = setting, .type = GW_VALUE_TEXT, .text = key});
}

static void link_path(linker *links, const gw_ldtk_entity *entity, const gw_ldtk_node *field,
                      gw_ldtk_property_array *list)
{
    static const gw_property ignored = {
        .key = "ignore", .type = GW_VALUE_BOOL, .number = 1, .text = ""};
    gw_arena *arena = links->importer->arena;
    gw_drawing *drawing = &links->importer->drawing;
    gw_vec2_array points = line_of(links, entity, field);
    if (points.count < 2) {
        return;
    }
    gw_object line =
        gw_new_map_object(arena, drawing, GW_OBJECT_SHAPE, GW_NONE, gw_ldtk_place(field));
    line.element = "polyline";
    line.key = gw_format_text(arena, "%s:path", drawing->objects.items[entity->object].key);
    line.attributes = (gw_properties){&ignored, 1};
    line.path = gw_path_through(arena, points.items, points.count, false);
    gw_add_map_object(arena, drawing, &line);
    add_link(arena, list, "path", line.key);
}

// A point stands for the entities that cover it, among those of the same level.
static void link_targets(linker *links, const gw_ldtk_entity *entity, const gw_ldtk_node *field,
                         gw_ldtk_property_array *list)
{
    gw_ldtk_importer *importer = links->importer;
    const gw_object *objects = importer->drawing.objects.items;
    const gw_ldtk_entity *all = importer->entities.items;
    for (const gw_ldtk_node *value = first_value(field); value; value = next_value(value)) {
        const gw_ldtk_entity *other = referent_of(links, value);
        if (other) {
            add_link(importer->arena, list, "target", objects[other->object].key);
        }
        if (!gw_ldtk_member(value, "cx")) {
            continue;
        }
        gw_vec2 point = gw_ldtk_point(importer, entity->layer, value);
        for (other = entity; other > all && other[-1].layer->level == entity->layer->level;) {
            other--;
        }
        for (;
             other < all + importer->entities.count && other->layer->level == entity->layer->level;
             other++) {
            take_step(links, entity);
            if (other != entity && gw_bounds_contain(box_of(other), (gw_bounds){point, point})) {
                add_link(importer->arena, list, "target", objects[other->object].key);
            }
        }
    }
}

void gw_ldtk_link_entities(gw_ldtk_importer *importer)
{
    gw_arena *scratch = importer->scratch;
    linker links = {.importer = importer};
    for (int i = 0; i < importer->entities.count; i++) {
        const char *key = importer->drawing.objects.items[importer->entities.items[i].object].key;
        *gw_table_slot(scratch, &links.entity_of_iid, key) = i;
    }
    for (int i = 0; i < importer->entities.count; i++) {
        const gw_ldtk_entity *entity = &importer->entities.items[i];
        gw_ldtk_property_array list = {0};
        GW_LDTK_EACH (field, scratch, entity->node, "fieldInstances") {
            const char *name = gw_ldtk_text(scratch, field, "__identifier");
            if (gw_same_text_any_case(name, "path")) {
                link_path(&links, entity, field, &list);
            } else if (gw_same_text_any_case(name, "target") ||
                       gw_same_text_any_case(name, "targets")) {
                link_targets(&links, entity, field, &list);
            }
        }
        importer->drawing.objects.items[entity->object].links =
            (gw_properties){list.items, list.count};
    }
}
