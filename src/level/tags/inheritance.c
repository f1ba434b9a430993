// Gives an object its properties: its own tags, and those of the groups around it.
#include "level/builder.h"

#include "base/limits.h"
#include "base/table.h"
#include "level/properties.h"

#include <string.h>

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
static void count_against_limit(gw_builder *builder, int object)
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
    count_against_limit(builder, object);
    const gw_tags *tags = builder->items[object].tags;
    gathering all = {.scratch = gw_arena_open(builder->arena), .tags = tags, .echoed = echoed};
    gather(&all, tags);
    gw_properties copy = gw_copy_properties(
        builder->arena, (gw_properties){all.properties.items, all.properties.count});
    gw_arena_close(all.scratch);
    return copy;
}
