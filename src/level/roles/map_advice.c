// Says what is solid in a map and why, and warns where that was a guess.
#include "level/roles/map_advice.h"

#include "level/roles/solidity.h"

#include <string.h>

typedef enum reason {
    IN_COLLISION_LAYER,
    BY_TILE_SHAPES,
    BY_TILE_TAGS,
    BY_OBJECT_TAGS,
    REASON_COUNT,
} reason;

static reason reason_of(const gw_builder *builder, int index)
{
    const gw_item *item = &builder->items[index];
    if (item->in_collision_layer) {
        return IN_COLLISION_LAYER;
    }
    if (!gw_object_at(builder, item->layer)->cells) {
        return BY_OBJECT_TAGS;
    }
    return gw_is_cell(builder, index) ? BY_TILE_TAGS : BY_TILE_SHAPES;
}

static void explain_choices(gw_builder *builder)
{
    static const char *const reasons[REASON_COUNT] = {
        "all tiles and shapes, since it is a collision layer",
        "the collision shapes that are drawn on tiles",
        "the cells of tiles that have a material or are marked as solid",
        "objects that are tagged as bodies, have a material or are marked as solid",
    };
    gw_string_array layers[REASON_COUNT] = {{0}};
    for (int i = 0; i < builder->drawing->objects.count; i++) {
        const gw_item *item = &builder->items[i];
        if (item->role == GW_ROLE_GEOMETRY && item->layer != GW_NONE) {
            gw_string_array *list = &layers[reason_of(builder, i)];
            GW_PUSH(builder->scratch, *list, gw_title_of(builder, item->layer));
        }
    }
    for (int i = 0; i < REASON_COUNT; i++) {
        if (layers[i].count > 0) {
            gw_note(builder->report, "solid in %s: %s", gw_list_names(builder->scratch, layers[i]),
                    reasons[i]);
        }
    }
}

typedef struct layer_list {
    gw_string_array names;
    gw_place place; // the first one's file and line
} layer_list;

static layer_list list_grids(gw_builder *builder, bool (*fits)(const gw_builder *builder, int grid))
{
    layer_list list = {0};
    for (int i = 0; i < builder->drawing->objects.count; i++) {
        if (gw_object_at(builder, i)->cells && fits(builder, i)) {
            gw_place place = gw_place_of(builder, i);
            if (list.names.count == 0) {
                list.place = (gw_place){.file = place.file, .line = place.line};
            }
            GW_PUSH(builder->scratch, list.names, gw_title_of(builder, i));
        }
    }
    return list;
}

// Whether the layer has tiles that could be solid, and gives nothing at all.
static bool is_left_out(const gw_builder *builder, int grid)
{
    bool has_tiles = false;
    for (int i = grid + 1; i < builder->items[grid].end; i++) {
        const gw_item *item = &builder->items[i];
        if (item->role != GW_ROLE_NONE) {
            return false;
        }
        has_tiles |= item->shown && !item->is_passable && !item->tags->of[GW_KEY_IGNORE];
    }
    return has_tiles;
}

static void tell_of_idle_layers(gw_builder *builder)
{
    layer_list idle = list_grids(builder, is_left_out);
    if (idle.names.count == 0) {
        return;
    }
    const char *names = gw_list_names(builder->scratch, idle.names);
    if (builder->drawing->has_value_grids) {
        gw_warn(builder->report, idle.place,
                "there is a collision layer, so the values of %s are left out; end such a layer's "
                "name in _ignore to say so, or in _sensor, or choose with the option 'layers'",
                names);
    } else if (gw_has_clear_collision_layer(builder)) {
        gw_note(builder->report, "left out as decoration: the tiles of %s", names);
    } else {
        gw_warn(builder->report, idle.place,
                "the tiles of %s are left out as decoration, since something else in the map is "
                "named or marked as solid; tag such a layer 'ignore' to say so, give it a true "
                "'solid' property, "
                "or choose with the option 'solid' set to 'cells' and the option 'layers'",
                names);
    }
}

// Games name their objects freely, and one word alone may not be meant as a tag.
static void warn_of_chance_tags(gw_builder *builder)
{
    for (int i = 0; i < builder->drawing->objects.count; i++) {
        const gw_item *item = &builder->items[i];
        const gw_object *object = gw_object_at(builder, i);
        bool acts = item->role == GW_ROLE_GEOMETRY || item->role == GW_ROLE_CUT ||
                    (object->type == GW_OBJECT_TILE && item->owner == i);
        if (acts && !item->in_collision_layer && item->grid == GW_NONE && *object->label &&
            !*item->name && !strpbrk(object->label, " =:,;") &&
            !gw_find_property(object->attributes, object->label) &&
            !builder->drawing->has_value_grids) {
            gw_warn(builder->report, gw_place_of(builder, i),
                    "its whole name is a tag, so it gives geometry; rename it if that is not "
                    "meant, or say so with a true property of that name");
        }
    }
}

void gw_explain_map_roles(gw_builder *builder)
{
    explain_choices(builder);
    tell_of_idle_layers(builder);
    warn_of_chance_tags(builder);
}

static bool gives_geometry(const gw_builder *builder, int grid)
{
    for (int i = grid + 1; i < builder->items[grid].end; i++) {
        if (builder->items[i].role == GW_ROLE_GEOMETRY) {
            return true;
        }
    }
    return false;
}

void gw_explain_solid_everywhere(gw_builder *builder)
{
    layer_list solid = list_grids(builder, gives_geometry);
    if (solid.names.count == 0) {
        return;
    }
    const char *names = gw_list_names(builder->scratch, solid.names);
    gw_note(builder->report, "solid in %s: every visible cell", names);
    if (builder->options->layer_count == 0) {
        gw_warn(builder->report, solid.place,
                "nothing is marked as solid, so every cell of %s is; name the layer that blocks "
                "'Solid', give its tiles a true 'solid' property, or choose it with the option "
                "'layers'",
                names);
    }
}
