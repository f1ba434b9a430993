// Gives sensors the paths and motors that they run.
#include "level/builder.h"

#include "base/text.h"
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
                         const gw_string_array *runners, gw_string_array *targets)
{
    gw_int_array named = gw_follow_reference(builder, owner, "target", name);
    int count_before = targets->count;
    bool is_for_the_game = false; // as a teleporter's target is
    int next = 0;
    for (int i = 0; i < named.count; i++) {
        const gw_item *item = &builder->items[named.items[i]];
        is_for_the_game |= item->role == GW_ROLE_ENTITY || item->tags->of[GW_KEY_SENSOR];
        for (next = gw_max(next, named.items[i]); next < item->end; next++) {
            for (int j = 0; j < runners[next].count; j++) {
                GW_PUSH(builder->arena, *targets, runners[next].items[j]);
            }
        }
    }
    sensor->targets = targets->items;
    sensor->target_count = targets->count;
    sensor->latch = gw_flag_setting(builder, owner, "latch");
    if (named.count > 0 && targets->count == count_before && !is_for_the_game) {
        gw_warn(builder->report, gw_place_of(builder, owner),
                "its target '%s' has nothing to run; give that a 'path' if it is a kinematic body, "
                "or a 'motor' if it is a joint",
                name);
    }
}

static gw_string_array names_of_targets(gw_builder *builder, int sensor)
{
    gw_properties links = gw_object_at(builder, sensor)->links;
    gw_string_array names = {0};
    for (int i = 0; i < links.count; i++) {
        if (gw_same_text(links.items[i].key, "target")) {
            GW_PUSH(builder->scratch, names, links.items[i].text);
        }
    }
    const char *name = names.count == 0 ? gw_text_setting(builder, sensor, "target") : NULL;
    if (name) {
        GW_PUSH(builder->scratch, names, name);
    }
    return names;
}

void gw_give_targets(gw_builder *builder)
{
    const gw_string_array *runners = NULL;
    for (int i = 1; i < builder->body_builders.count; i++) {
        const gw_body_builder *made = &builder->body_builders.items[i];
        if (!made->finished || !made->body.sensor) {
            continue;
        }
        gw_string_array names = names_of_targets(builder, made->owner);
        gw_string_array targets = {0};
        for (int j = 0; j < names.count; j++) {
            runners = runners ? runners : find_runners(builder);
            give_targets(builder, made->finished, made->owner, names.items[j], runners, &targets);
        }
    }
}
