// Reads the names and properties by which designers say that something is solid.
#include "level/roles/solidity.h"

#include "base/text.h"

static gw_solidity own_flag(const gw_item *item, const char *key)
{
    for (int i = item->own_keys ? item->tags->added.count - 1 : -1; i >= 0; i--) {
        const gw_property *property = &item->tags->added.items[i]->property;
        if (gw_same_text_any_case(property->key, key) && property->type != GW_VALUE_NULL) {
            return gw_is_truthy(property) ? GW_SOLIDITY_TRUE : GW_SOLIDITY_FALSE;
        }
    }
    return GW_SOLIDITY_UNSAID;
}

gw_solidity gw_solidity_of(const gw_item *item)
{
    gw_solidity solid = own_flag(item, "solid");
    gw_solidity collides = own_flag(item, "collides");
    if (solid == GW_SOLIDITY_FALSE || collides == GW_SOLIDITY_FALSE) {
        return GW_SOLIDITY_FALSE;
    }
    bool is_obstacle = item->tile != GW_NONE && own_flag(item, "obstacle") == GW_SOLIDITY_TRUE;
    return solid == GW_SOLIDITY_TRUE || collides == GW_SOLIDITY_TRUE || is_obstacle
               ? GW_SOLIDITY_TRUE
               : own_flag(item, "collidable");
}

static bool is_named(const char *name, const char *word)
{
    while (*word && gw_lower(*name) == *word) {
        name++;
        word++;
    }
    return !*word && (!*name || gw_same_text_any_case(name, "s"));
}

bool gw_is_physics_name(const char *name)
{
    return is_named(name, "collision") || is_named(name, "collider") || is_named(name, "physics") ||
           is_named(name, "solid");
}

bool gw_is_platform_name(const char *name)
{
    return is_named(name, "platform");
}

bool gw_is_collision_name(const char *name)
{
    return gw_is_physics_name(name) || gw_is_platform_name(name) || is_named(name, "wall") ||
           is_named(name, "obstacle");
}

bool gw_is_ground_name(const char *name)
{
    return is_named(name, "ground") || is_named(name, "floor") || is_named(name, "terrain");
}

bool gw_has_clear_collision_layer(const gw_builder *builder)
{
    for (int i = 0; i < builder->drawing->objects.count; i++) {
        const gw_item *item = &builder->items[i];
        if (item->is_layer && item->in_collision_layer &&
            (gw_is_physics_name(item->name) || gw_solidity_of(item) == GW_SOLIDITY_TRUE)) {
            return true;
        }
    }
    return false;
}
