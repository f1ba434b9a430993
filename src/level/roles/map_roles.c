// What the tiles and objects of a map are for, in each of its three modes.
#include "level/builder.h"

#include "base/number.h"
#include "base/text.h"
#include "level/objects/materials.h"
#include "level/roles/map_advice.h"
#include "level/roles/solidity.h"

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

static bool says_solid(const gw_builder *builder, int index)
{
    return gw_solidity_of(&builder->items[index]) == GW_SOLIDITY_TRUE ||
           (!builder->drawing->has_value_grids &&
            gw_is_collision_name(gw_object_at(builder, index)->classes));
}

// A sensor blocks nothing, so to say that it is not solid takes nothing from it.
static bool is_ruled_out(const gw_item *item, gw_solid mode)
{
    return mode == GW_SOLID_AUTO && item->is_passable && !item->tags->of[GW_KEY_SENSOR];
}

static bool is_tile_object(const gw_builder *builder, int tile)
{
    return !gw_object_at(builder, gw_object_at(builder, tile)->parent)->cells;
}

static bool has_shapes(const gw_builder *builder, int tile, gw_solid mode)
{
    for (int i = tile + 1; i < builder->items[tile].end; i++) {
        const gw_object *object = gw_object_at(builder, i);
        if (has_extent(object) && !gw_is_cell(builder, i) && builder->items[i].shown &&
            !is_ruled_out(&builder->items[i], mode) && !builder->items[i].tags->of[GW_KEY_ENTITY]) {
            return true;
        }
    }
    return false;
}

static yield yield_of(const gw_builder *builder, int tile, gw_solid mode)
{
    const gw_item *item = &builder->items[tile];
    const gw_cell_grid *grid = gw_object_at(builder, gw_object_at(builder, tile)->parent)->cells;
    // Where values make the ground, an entity's `material` is the game's own business.
    uint32_t keys = builder->drawing->has_value_grids && !grid
                        ? GW_KEYS_FROM(GW_KEY_BODY, GW_KEY_CUT)
                        : SOLID_KEYS;
    bool is_meant =
        item->in_collision_layer || gw_has_any_key(item->tags, keys) || says_solid(builder, tile);
    if (gw_is_tagged_entity(builder, tile) || is_ruled_out(item, mode) ||
        (!grid && (mode != GW_SOLID_AUTO || !is_meant)) ||
        (grid && grid->holds_values && !is_meant)) {
        return YIELDS_NOTHING;
    }
    if (mode == GW_SOLID_CELLS) {
        return YIELDS_CELL;
    }
    if (has_shapes(builder, tile, mode)) {
        return YIELDS_SHAPES;
    }
    return mode == GW_SOLID_AUTO && is_meant ? YIELDS_CELL : YIELDS_NOTHING;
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
// So does a body whose class is not just its tile's, which is that of its cell.
static gw_role role_of_tile(const gw_builder *builder, int tile, yield gives)
{
    const gw_item *item = &builder->items[tile];
    bool is_body = gives != YIELDS_NOTHING && item->owner == tile &&
                   gw_same_text(gw_object_at(builder, tile)->classes,
                                gw_object_at(builder, tile + 1)->classes);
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
    bool is_meant = !is_ruled_out(item, mode) &&
                    (item->in_collision_layer || gw_has_any_key(item->tags, SOLID_KEYS) ||
                     says_solid(builder, index));
    return item->tags->of[GW_KEY_JOINT] || (is_meant && has_extent(object))
               ? solid_role(builder, index)
               : GW_ROLE_ENTITY;
}

static void mark_passable(gw_builder *builder)
{
    for (int i = 0; i < builder->drawing->objects.count; i++) {
        int parent = gw_object_at(builder, i)->parent;
        builder->items[i].is_passable = gw_solidity_of(&builder->items[i]) == GW_SOLIDITY_FALSE ||
                                        (parent != GW_NONE && builder->items[parent].is_passable);
    }
}

// Returns whether anything is solid.
static bool assign(gw_builder *builder, gw_solid mode)
{
    mark_passable(builder);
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
            item->role =
                role_in_tile(builder, i, is_ruled_out(item, mode) ? YIELDS_NOTHING : gives);
        } else if (object->type != GW_OBJECT_GROUP) {
            item->role = role_of_object(builder, i, mode);
        }
        bool keeps_class =
            item->role == GW_ROLE_GEOMETRY && item->tile == GW_NONE && *object->classes;
        item->entity = item->role == GW_ROLE_ENTITY || keeps_class ? i : GW_NONE;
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

// A material that the materials file has in another letter case is that one.
static gw_property as_declared(const gw_builder *builder, gw_property implied)
{
    for (int i = builder->palette->swatches.count - 1; *implied.text && i >= 0; i--) {
        const char *declared = builder->palette->swatches.items[i].material.name;
        if (gw_table_get(&builder->swatch_of_name, implied.text) == GW_NONE &&
            gw_same_text_any_case(declared, implied.text)) {
            implied.text = declared;
        }
    }
    return implied;
}

void gw_imply_tags(gw_builder *builder)
{
    for (int i = 0; i < builder->drawing->objects.count; i++) {
        gw_item *item = &builder->items[i];
        gw_properties implied = gw_object_at(builder, i)->implied;
        if (implied.count == 0 || gw_is_tagged_entity(builder, i) ||
            yield_of(builder, i, GW_SOLID_AUTO) == YIELDS_NOTHING) {
            continue;
        }
        gw_tag_reader reader = {
            .arena = builder->scratch, .report = builder->report, .is_typed = true};
        for (int j = 0; j < implied.count; j++) {
            gw_property property = as_declared(builder, implied.items[j]);
            bool is_a_body = item->tags->of[GW_KEY_BODY] && gw_same_text(property.key, "sensor");
            if (!gw_find_tag(item->tags, property.key) && !is_a_body) {
                gw_read_attributes(&reader, (gw_properties){&property, 1});
            }
        }
        // The tile and its shapes share one set of tags, which is now added to.
        const gw_tags *before = item->tags;
        gw_tags *tags = item->own_keys ? GW_COPY(builder->scratch, gw_tags, before, 1)
                                       : gw_inherit_tags(builder->scratch, before);
        gw_add_tags(builder->scratch, tags, reader.tags);
        item->own_keys = tags->added_keys;
        for (int j = i; j < item->end; j++) {
            builder->items[j].tags =
                builder->items[j].tags == before ? tags : builder->items[j].tags;
        }
    }
}

bool gw_map_has_solids(gw_builder *builder)
{
    return assign(builder, GW_SOLID_AUTO);
}

// The last resort of the mode `auto`.
static void make_every_cell_solid(gw_builder *builder)
{
    assign(builder, GW_SOLID_CELLS);
    for (int i = 0; i < builder->drawing->objects.count; i++) {
        gw_item *item = &builder->items[i];
        if (item->role == GW_ROLE_GEOMETRY && item->is_passable) {
            item->role = GW_ROLE_NONE;
        }
    }
}

void gw_assign_map_roles(gw_builder *builder)
{
    gw_solid mode = builder->options->solid;
    bool any = assign(builder, mode);
    if (mode == GW_SOLID_AUTO && any) {
        gw_explain_map_roles(builder);
    } else if (mode == GW_SOLID_AUTO && !builder->drawing->has_value_grids) {
        make_every_cell_solid(builder);
        gw_explain_solid_everywhere(builder);
    }
    share_bodies(builder);
}
