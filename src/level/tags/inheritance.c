// Adds up an object's own tags and those of the groups around it, and gives it its properties.
#include "level/builder.h"

#include "base/limits.h"
#include "base/table.h"
#include "base/text.h"
#include "level/properties.h"

#include <string.h>

gw_tags *gw_inherit_tags(gw_arena *arena, const gw_tags *outer)
{
    gw_tags *tags = GW_ZEROED(arena, gw_tags, 1);
    tags->outer = outer;
    if (outer) {
        memcpy(tags->of, outer->of, sizeof tags->of);
    }
    return tags;
}

// static=false leaves `dynamic` alone, and start=false a coin.
static bool turns_off(const gw_tag *off, const gw_tag *on)
{
    if (off->key == GW_KEY_ENTITY) {
        return !*off->property.text || gw_same_text_any_case(off->property.text, on->property.text);
    }
    return off->key != GW_KEY_BODY || off->choice == on->choice;
}

void gw_add_tags(gw_arena *arena, gw_tags *tags, gw_tag_array more)
{
    // An entity or a joint among ignored things is meant to count.
    for (int i = 0; i < more.count; i++) {
        gw_key key = more.items[i].key;
        if ((key == GW_KEY_ENTITY || key == GW_KEY_JOINT) && !more.items[i].off) {
            tags->of[GW_KEY_IGNORE] = NULL;
        }
    }
    for (int i = 0; i < more.count; i++) {
        const gw_tag *tag = &more.items[i];
        GW_PUSH(arena, tags->added, tag);
        tags->added_keys |= GW_KEY_BIT(tag->key);
        if (tag->key == GW_KEY_OTHER) {
            continue;
        }
        const gw_tag **slot = &tags->of[tag->key];
        if (!tag->off) {
            *slot = tag;
        } else if (*slot && turns_off(tag, *slot)) {
            *slot = NULL;
        }
        if (tag->off && tag->key == GW_KEY_JOINT) {
            tags->of[GW_KEY_PINNED] = NULL;
        }
    }
}

bool gw_has_any_key(const gw_tags *tags, uint32_t keys)
{
    for (int key = 0; key < GW_KEY_OTHER; key++) {
        if (tags->of[key] && (keys & GW_KEY_BIT(key))) {
            return true;
        }
    }
    return false;
}

void gw_pin_own_body(gw_tags *tags)
{
    const gw_tag *body = tags->of[GW_KEY_BODY];
    const gw_tag *joint = tags->of[GW_KEY_JOINT];
    if (!(tags->added_keys & GW_KEY_BIT(GW_KEY_BODY))) {
        return;
    }
    bool pins = body && body->choice == GW_BODY_DYNAMIC && joint &&
                (joint->choice == GW_JOINT_HINGE || joint->choice == GW_JOINT_WELD ||
                 joint->choice == GW_JOINT_WHEEL || joint->choice == GW_NO_JOINT_TYPE);
    tags->of[GW_KEY_PINNED] = pins && joint->choice != GW_NO_JOINT_TYPE ? joint : NULL;
    tags->of[GW_KEY_JOINT] = pins ? NULL : joint;
}

const gw_tag *gw_find_tag(const gw_tags *tags, const char *word)
{
    for (; tags; tags = tags->outer) {
        for (int i = tags->added.count - 1; i >= 0; i--) {
            if (gw_same_text_any_case(tags->added.items[i]->property.key, word)) {
                return tags->added.items[i];
            }
        }
    }
    return NULL;
}

// In properties: each 64 bytes of text are one.
static double weigh_text(const char *text)
{
    return (double)strlen(text) / 64;
}

static double weigh_property(const gw_property *property)
{
    double weight = 1 + weigh_text(property->key) + weigh_text(property->text);
    for (int i = 0; i < property->members.count; i++) {
        weight += weigh_property(&property->members.items[i]);
    }
    return weight;
}

static double weigh_tags(const gw_tags *tags)
{
    double weight = 0;
    for (; tags; tags = tags->outer) {
        for (int i = 0; i < tags->added.count; i++) {
            weight += weigh_property(&tags->added.items[i]->property);
        }
    }
    return weight;
}

// Each object gets its own copy of what it inherits, so a small file can ask for a great deal.
void gw_count_properties(gw_builder *builder, int object)
{
    const gw_item *item = &builder->items[object];
    const char *layer = item->layer == GW_NONE ? "" : builder->items[item->layer].name;
    builder->property_weight += weigh_tags(item->tags) + weigh_text(item->name) + weigh_text(layer);
    int most = gw_most_values(builder->arena);
    if (builder->property_weight > most) {
        gw_fail(builder->arena, GW_OVER_LIMIT, gw_place_of(builder, object),
                "with what they inherit, the objects have over %d properties, or as much in text; "
                "give their groups fewer and shorter ones" GW_OR_RAISE(objects),
                most);
    }
}

typedef struct gathering {
    gw_arena *scratch;
    const gw_tags *tags;
    uint32_t echoed;
    gw_table index_of_key;
    GW_ARRAY(gw_property) properties;
} gathering;

static void gather(gathering *all, const gw_tags *tags)
{
    if (tags->outer) {
        gather(all, tags->outer);
    }
    for (int i = 0; i < tags->added.count; i++) {
        const gw_tag *tag = tags->added.items[i];
        bool wanted = tag->key == GW_KEY_OTHER ||
                      ((all->echoed & GW_KEY_BIT(tag->key)) && all->tags->of[tag->key] == tag);
        if (!wanted) {
            continue;
        }
        int *index = gw_table_slot(all->scratch, &all->index_of_key, tag->property.key);
        if (*index == GW_NONE) {
            *index = all->properties.count;
            GW_PUSH(all->scratch, all->properties, tag->property);
        } else {
            all->properties.items[*index] = tag->property;
        }
    }
}

gw_properties gw_properties_of(gw_builder *builder, int object, uint32_t echoed)
{
    gw_count_properties(builder, object);
    const gw_tags *tags = builder->items[object].tags;
    gathering all = {.scratch = gw_arena_open(builder->arena), .tags = tags, .echoed = echoed};
    gather(&all, tags);
    gw_properties copy = gw_copy_properties(
        builder->arena, (gw_properties){all.properties.items, all.properties.count});
    gw_arena_close(all.scratch);
    return copy;
}
