// Gives sensors the paths and motors that they run.
#include "level/builder.h"

#include "level/objects/references.h"
#include "level/objects/settings.h"

// For each object, the ids of what it has that can run: a body with a path, joints with motors.
static gw_string_array *find_runners(gw_builder *builder)
{
    gw_arena *scratch = builder->scratch;
    gw_string_array *ids = GW_ZEROED(scratch, gw_string_array, builder->drawing->objects.count);
    for (int i = 1; i < builder->body_builders.count; i++) {
        const gw_body_builder *made = &builder->body_builders.items[i];
        if (made->finished && made->finished->path) {
            GW_PUSH(scratch, ids[made->owner], made->finished->id);
        }
    }
    for (int i = 0; i < builder->joints.count; i++) {
        if (builder->joints.items[i]->has_motor) {
            GW_PUSH(scratch, ids[builder->joint_sources.items[i].object],
                    builder->joints.items[i]->id);
        }
    }
    return ids;
}

// A group stands for all that is in it.
static void give_targets(gw_builder *builder, gw_body *sensor, int owner, const char *name,
                         const gw_string_array *runners)
{
    gw_int_array named = gw_follow_reference(builder, owner, "target", name);
    gw_string_array targets = {0};
    bool is_for_the_game = false; // as a teleporter's target is
    int next = 0;
    for (int i = 0; i < named.count; i++) {
        const gw_item *item = &builder->items[named.items[i]];
        is_for_the_game |= item->role == GW_ROLE_ENTITY || item->tags->of[GW_KEY_SENSOR];
        for (next = gw_max(next, named.items[i]); next < item->end; next++) {
            for (int j = 0; j < runners[next].count; j++) {
                GW_PUSH(builder->arena, targets, runners[next].items[j]);
            }
        }
    }
    sensor->targets = targets.items;
    sensor->target_count = targets.count;
    sensor->latch = gw_flag_setting(builder, owner, "latch");
    if (named.count > 0 && targets.count == 0 && !is_for_the_game) {
        gw_warn(builder->report, gw_place_of(builder, owner),
                "its target '%s' has nothing to run; give that a 'path' if it is a kinematic body, "
                "or a 'motor' if it is a joint",
                name);
    }
}

void gw_give_targets(gw_builder *builder)
{
    const gw_string_array *runners = NULL;
    for (int i = 1; i < builder->body_builders.count; i++) {
        const gw_body_builder *made = &builder->body_builders.items[i];
        const char *name = made->finished && made->body.sensor
                               ? gw_text_setting(builder, made->owner, "target")
                               : NULL;
        if (name) {
            runners = runners ? runners : find_runners(builder);
            give_targets(builder, made->finished, made->owner, name, runners);
        }
    }
}
