#include "mesh/simplify/thinning.h"

#include "base/table.h"

#include <limits.h>

typedef struct model_use {
    int triangles; // of one copy; at least 1
    int copies, seen;
} model_use;

// If no model may take more triangles than the cap.
static int kept_copies(model_use use, int cap)
{
    return gw_min(use.copies, gw_max(cap / use.triangles, 1));
}

static int triangles_under(const model_use *uses, int count, int cap)
{
    int64_t sum = 0;
    for (int i = 0; i < count; i++) {
        sum += (int64_t)kept_copies(uses[i], cap) * uses[i].triangles;
    }
    return sum < INT_MAX / 2 ? (int)sum : INT_MAX / 2;
}

static int highest_cap(const model_use *uses, int count, int allowance)
{
    int cap = 0;
    for (int bit = 1 << 30; bit > 0; bit /= 2) {
        cap += triangles_under(uses, count, cap + bit) <= allowance ? bit : 0;
    }
    return cap;
}

gw_thinned_scenery gw_thin_scenery(gw_arena *arena, const gw_level *level, const gw_assets *assets,
                                   int allowance)
{
    int count = assets ? assets->model_count : 0;
    model_use *uses = GW_ZEROED(arena, model_use, count);
    gw_table models = {0};
    for (int i = 0; i < count; i++) {
        const gw_model *model = assets->models[i];
        for (int p = 0; p < model->primitive_count; p++) {
            uses[i].triangles += model->primitives[p]->triangle_count;
        }
        *gw_table_slot(arena, &models, model->name) = uses[i].triangles > 0 ? i : GW_NONE;
        uses[i].triangles = gw_max(uses[i].triangles, 1);
    }
    int *model_of = GW_ALLOC(arena, int, level->entity_count);
    for (int i = 0; i < level->entity_count; i++) {
        const gw_property *name = gw_find_property(level->entities[i]->properties, "model");
        model_of[i] =
            name && name->type == GW_VALUE_TEXT ? gw_table_get(&models, name->text) : GW_NONE;
        if (model_of[i] != GW_NONE) {
            uses[model_of[i]].copies++;
        }
    }
    int cap = highest_cap(uses, count, allowance);
    const gw_entity **entities = GW_ALLOC(arena, const gw_entity *, level->entity_count);
    gw_thinned_scenery kept = {entities, 0, triangles_under(uses, count, cap)};
    for (int i = 0; i < level->entity_count; i++) {
        // The copies that stay are spread evenly through the list.
        model_use *use = model_of[i] == GW_NONE ? NULL : &uses[model_of[i]];
        int stay = use ? kept_copies(*use, cap) : 0;
        if (!use || (int64_t)use->seen++ * stay % use->copies < stay) {
            entities[kept.entity_count++] = level->entities[i];
        }
    }
    return kept;
}
