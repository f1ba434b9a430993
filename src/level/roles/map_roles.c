// What the tiles and objects of a map are for, in each of its three modes.
#include "level/builder.h"

#include "base/number.h"
#include "level/objects/materials.h"

// The tags that make something solid outside the collision layers.
#define SOLID_KEYS                                                                                 \
    (GW_KEYS_FROM(GW_KEY_MATERIAL, GW_KEY_CUT) | GW_KEY_BIT(GW_KEY_FRICTION) |                     \
     GW_KEY_BIT(GW_KEY_RESTITUTION))

typedef enum yield {
    YIELDS_NOTHING,
    YIELDS_SHAPES,
    YIELDS_CELL,
} yield;

static bool has_extent(const gw_object *object)
{
    return object->type == GW_OBJECT_SHAPE && object->path.count > 1;
}

static bool says_solid(const gw_item *item)
{
    const gw_property *solidity = gw_solidity_of(item);
    return solidity && gw_is_truthy(solidity);
}

static bool is_tile_object(const gw_builder *builder, int tile)
{
    return !gw_object_at(builder, gw_object_at(builder, tile)->parent)->cells;
}

static bool has_shapes(const gw_builder *builder, int tile)
{
    for (int i = tile + 1; i < builder->items[tile].end; i++) {
        const gw_object *object = gw_object_at(builder, i);
        if (has_extent(object) && !gw_is_cell(builder, i) && builder->items[i].shown &&
            !builder->items[i].tags->of[GW_KEY_ENTITY]) {
            return true;
        }
    }
    return false;
}

static yield yield_of(const gw_builder *builder, int tile, gw_solid mode)
{
    const gw_item *item = &builder->items[tile];
    bool is_meant = item->in_collision_layer || gw_has_any_key(item->tags, SOLID_KEYS);
    if (gw_is_tagged_entity(builder, tile) ||
        (is_tile_object(builder, tile) && (mode != GW_SOLID_AUTO || !is_meant))) {
        return YIELDS_NOTHING;
    }
    if (mode == GW_SOLID_CELLS) {
        return YIELDS_CELL;
    }
    if (has_shapes(builder, tile)) {
        return YIELDS_SHAPES;
    }
    return mode == GW_SOLID_AUTO && (is_meant || says_solid(item)) ? YIELDS_CELL : YIELDS_NOTHING;
}

static gw_role solid_role(const gw_builder *builder, int index)
{
    const gw_tag *const *of = builder->items[index].tags->of;
    const gw_swatch *swatch = gw_swatch_of(builder, index);
    if (of[GW_KEY_JOINT]) {
        return GW_ROLE_JOINT;
    }
    return of[GW_KEY_CUT] || (swatch && swatch->empty) ? GW_ROLE_CUT : GW_ROLE_GEOMETRY;
}

// A tile object that merges into another body stays an entity, so that the game still knows of it.
static gw_role role_of_tile(const gw_builder *builder, int tile, yield gives)
{
    const gw_item *item = &builder->items[tile];
    bool is_body = gives != YIELDS_NOTHING && item->owner == tile;
    return gw_is_tagged_entity(builder, tile) || (is_tile_object(builder, tile) && !is_body)
               ? GW_ROLE_ENTITY
               : GW_ROLE_NONE;
}

static gw_role role_in_tile(const gw_builder *builder, int index, yield gives)
{
    const gw_object *object = gw_object_at(builder, index);
    if (gw_is_tagged_entity(builder, builder->items[index].tile)) {
        return GW_ROLE_NONE;
    }
    if (gw_is_tagged_entity(builder, index)) {
        return GW_ROLE_ENTITY;
    }
    bool counts =
        has_extent(object) && gives == (gw_is_cell(builder, index) ? YIELDS_CELL : YIELDS_SHAPES);
    return counts ? solid_role(builder, index) : GW_ROLE_NONE;
}

static gw_role role_of_object(const gw_builder *builder, int index, gw_solid mode)
{
    const gw_item *item = &builder->items[index];
    const gw_object *object = gw_object_at(builder, index);
    if (mode != GW_SOLID_AUTO || object->type != GW_OBJECT_SHAPE ||
        gw_is_tagged_entity(builder, index)) {
        return GW_ROLE_ENTITY;
    }
    bool is_meant =
        item->in_collision_layer || gw_has_any_key(item->tags, SOLID_KEYS) || says_solid(item);
    return item->tags->of[GW_KEY_JOINT] || (is_meant && has_extent(object))
               ? solid_role(builder, index)
               : GW_ROLE_ENTITY;
}

// Returns whether anything is solid.
static bool assign(gw_builder *builder, gw_solid mode)
{
    bool any = false;
    yield gives = YIELDS_NOTHING; // the latest tile
    for (int i = 0; i < builder->drawing->objects.count; i++) {
        gw_item *item = &builder->items[i];
        const gw_object *object = gw_object_at(builder, i);
        gives = object->type == GW_OBJECT_TILE ? yield_of(builder, i, mode) : gives;
        if (object->type == GW_OBJECT_IMAGE) {
            item->role = item->seen && builder->options->art ? GW_ROLE_IMAGE : GW_ROLE_NONE;
        } else if (!item->shown || item->is_copied || item->tags->of[GW_KEY_IGNORE]) {
            item->role = GW_ROLE_NONE;
        } else if (object->type == GW_OBJECT_TILE) {
            item->role = role_of_tile(builder, i, gives);
        } else if (item->tile != GW_NONE) {
            item->role = role_in_tile(builder, i, gives);
        } else if (object->type != GW_OBJECT_GROUP) {
            item->role = role_of_object(builder, i, mode);
        }
        item->entity = item->role == GW_ROLE_ENTITY ? i : GW_NONE;
        if (gw_is_cell(builder, i) && builder->items[item->tile].role == GW_ROLE_ENTITY) {
            item->entity = item->tile; // which has the size of its cell
        }
        any |= item->role == GW_ROLE_GEOMETRY;
    }
    return any;
}

// What tells one body of tiles from another. Plain one-way tiles are all alike.
static const char *body_signature(gw_builder *builder, int owner)
{
    const gw_item *item = &builder->items[owner];
    bool is_asked_for = item->own_keys & GW_BODY_KEYS;
    gw_buffer text = {.arena = builder->scratch};
    gw_append_format(&text, "%d %s", item->grid,
                     is_asked_for ? gw_object_at(builder, owner)->classes : "");
    for (int key = 0; key < GW_KEY_OTHER; key++) {
        const gw_tag *tag = item->tags->of[key];
        if (tag &&
            (GW_KEY_BIT(key) & (GW_BODY_KEYS | GW_KEY_BIT(GW_KEY_ONEWAY) | GW_FILTER_KEYS))) {
            gw_append_format(&text, "\n%d %llu %s", key, (unsigned long long)tag->choice,
                             gw_number_text(builder->scratch, tag->property.number));
        }
    }
    for (int i = 0; is_asked_for && i < item->tags->added.count; i++) {
        const gw_tag *tag = item->tags->added.items[i];
        if (tag->key == GW_KEY_OTHER) {
            gw_append_format(&text, "\n%s %s ", tag->property.key, tag->property.text);
            gw_append_number(&text, tag->property.number);
        }
    }
    return gw_buffer_text(&text);
}

// The tiles of a layer that ask for the same sort of body share one, so that it has no seams.
static void share_bodies(gw_builder *builder)
{
    gw_table owner_of_signature = {0};
    for (int i = 0; i < builder->drawing->objects.count; i++) {
        gw_item *item = &builder->items[i];
        if (item->owner == GW_NONE || builder->items[item->owner].grid == GW_NONE ||
            (item->role != GW_ROLE_GEOMETRY && item->role != GW_ROLE_CUT)) {
            continue;
        }
        int *owner = gw_table_slot(builder->scratch, &owner_of_signature,
                                   body_signature(builder, item->owner));
        if (*owner == GW_NONE) {
            *owner = item->owner;
            gw_item *first = &builder->items[*owner];
            const char *classes = gw_object_at(builder, *owner)->classes;
            if (!*first->name) {
                first->name = *classes ? classes : builder->items[first->grid].name;
            }
        }
        item->owner = *owner;
    }
}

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
    if (item->tile == GW_NONE || is_tile_object(builder, item->tile)) {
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
        "objects that are tagged as bodies or with a material",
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

// Whether the layer has tiles that could be solid, and gives nothing at all.
static bool is_left_out(const gw_builder *builder, int grid)
{
    bool has_tiles = false;
    for (int i = grid + 1; i < builder->items[grid].end; i++) {
        const gw_item *item = &builder->items[i];
        if (item->role != GW_ROLE_NONE) {
            return false;
        }
        has_tiles |= item->shown && !item->tags->of[GW_KEY_IGNORE];
    }
    return has_tiles;
}

static void warn_of_idle_layers(gw_builder *builder)
{
    gw_string_array names = {0};
    gw_place place = {0};
    for (int i = 0; i < builder->drawing->objects.count; i++) {
        if (gw_object_at(builder, i)->cells && is_left_out(builder, i)) {
            place = names.count == 0 ? gw_place_of(builder, i) : place;
            GW_PUSH(builder->scratch, names, gw_title_of(builder, i));
        }
    }
    if (names.count > 0) {
        gw_warn(builder->report, (gw_place){.file = place.file, .line = place.line},
                "other things are marked as solid, so the tiles of %s are left out as decoration; "
                "tag such a layer 'ignore' to say so, give it a true 'solid' property, or choose "
                "with --solid cells and --layer",
                gw_list_names(builder->scratch, names));
    }
}

void gw_assign_map_roles(gw_builder *builder)
{
    gw_solid mode = builder->options->solid;
    bool any = assign(builder, mode);
    if (mode == GW_SOLID_AUTO && any) {
        explain_choices(builder);
        warn_of_idle_layers(builder);
    } else if (mode == GW_SOLID_AUTO) {
        gw_note(builder->report,
                "solid everywhere: every visible cell, since there is no collision "
                "layer, and no tile or object has shapes, a material or a mark");
        assign(builder, GW_SOLID_CELLS);
    }
    share_bodies(builder);
}
