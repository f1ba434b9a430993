// Looking things up in a level.
#include "base/array.h"
#include "base/text.h"
#include "math/vector.h"

#include <groundwork/level.h>

const gw_property *gw_find_property(gw_properties properties, const char *key)
{
    for (int i = 0; key && i < properties.count; i++) {
        if (gw_same_text(properties.items[i].key, key)) {
            return &properties.items[i];
        }
    }
    return NULL;
}

const gw_entity *gw_find_entity(const gw_level *level, const char *kind)
{
    for (int i = 0; level && kind && i < level->entity_count; i++) {
        if (gw_same_text(level->entities[i]->kind, kind)) {
            return level->entities[i];
        }
    }
    return NULL;
}

const char *gw_body_type_name(gw_body_type type)
{
    static const char *const names[] = {"static", "kinematic", "dynamic"};
    return (unsigned)type < (unsigned)GW_COUNT_OF(names) ? names[type] : "";
}

const char *gw_joint_type_name(gw_joint_type type)
{
    static const char *const names[] = {"rod",  "hinge",  "rope", "spring",
                                        "weld", "slider", "wheel"};
    return (unsigned)type < (unsigned)GW_COUNT_OF(names) ? names[type] : "";
}

gw_vec2 gw_cell_position(const gw_tile_layer *layer, int column, int row)
{
    gw_vec2 position =
        gw_mul_add(gw_mul_add(layer->origin, column, layer->across), row, layer->down);
    position = gw_mul_add(position, column % 2 != 0, layer->odd_column);
    return gw_mul_add(position, row % 2 != 0, layer->odd_row);
}
