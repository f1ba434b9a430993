// Makes the ids of bodies, joints, entities and images.
#include "level/objects/ids.h"

#include "base/sort.h"
#include "base/text.h"
#include "math/random.h"

#include <inttypes.h>
#include <string.h>

// In bytes. Any number of objects may share a stem, and each one's id is hashed several times.
enum {
    LONGEST_STEM = 256
};

// Then the key is its original's, and need not be looked up.
static bool has_copied_key(const gw_builder *builder, int object)
{
    const gw_object *drawn = gw_object_at(builder, object);
    return drawn->twin && *drawn->key && drawn->key == gw_object_at(builder, drawn->twin)->key;
}

void gw_reserve_ids(gw_builder *builder)
{
    *gw_table_slot(builder->scratch, &builder->uses_of_id, GW_TERRAIN_ID) = 1;
    for (int i = builder->drawing->objects.count - 1; i >= 0; i--) {
        const char *key = gw_object_at(builder, i)->key;
        if (*key && !has_copied_key(builder, i)) {
            *gw_table_slot(builder->scratch, &builder->object_of_key, key) = i;
        }
    }
}

static uint32_t hash_content(const gw_builder *builder, int object)
{
    uint64_t hash = GW_HASH_START;
    for (int i = object; i < builder->items[object].end; i++) {
        const gw_object *drawn = gw_object_at(builder, i);
        hash = gw_hash_text(hash, drawn->label);
        for (int step = 0; step < drawn->path.count; step++) {
            if (drawn->path.steps[step].verb != GW_CLOSE) {
                gw_vec2 point = gw_transform_point(drawn->transform, drawn->path.steps[step].to);
                hash = gw_mix_bits(hash ^ gw_key_of_double(point.x));
                hash = gw_mix_bits(hash ^ gw_key_of_double(point.y));
            }
        }
    }
    return (uint32_t)(hash ^ hash >> 32);
}

// Takes the id, unless it is in use or is kept for another object.
static bool claim(gw_builder *builder, int object, const char *id)
{
    int holder = gw_table_get(&builder->object_of_key, id);
    if ((holder != GW_NONE && holder != object) ||
        gw_table_get(&builder->uses_of_id, id) != GW_NONE) {
        return false;
    }
    *gw_table_slot(builder->scratch, &builder->uses_of_id, id) = 1;
    return true;
}

static const char *find_free_id(gw_builder *builder, int object, const char *noun)
{
    gw_arena *scratch = builder->scratch;
    const char *key = gw_object_at(builder, object)->key;
    const char *id = *key ? key : builder->items[object].name;
    if (*id && !has_copied_key(builder, object) && claim(builder, object, id)) {
        return id;
    }
    gw_item *item = &builder->items[object];
    item->content_hash = item->content_hash ? item->content_hash : hash_content(builder, object);
    const char *stem = *id ? id : noun;
    const char *hashed =
        gw_format_text(scratch, "%s-%08" PRIx32, strlen(stem) > LONGEST_STEM ? "object" : stem,
                       item->content_hash);
    // Only identical objects, and the subpaths of one, are told apart by counting.
    for (id = hashed; !claim(builder, object, id);) {
        int *uses = gw_table_slot(scratch, &builder->uses_of_id, hashed);
        *uses = gw_max(*uses, 1) + 1;
        id = gw_format_text(scratch, "%s-%d", hashed, *uses);
    }
    return id;
}

const char *gw_make_id(gw_builder *builder, int object, const char *noun)
{
    const char *id = gw_copy_text(builder->arena, find_free_id(builder, object, noun));
    gw_item *item = &builder->items[object];
    item->id = item->id ? item->id : id;
    return id;
}

const char *gw_make_part_id(gw_builder *builder, int object, const char *noun)
{
    const char *id = gw_format_text(builder->arena, "%s-%s", builder->items[object].id, noun);
    return claim(builder, object, id) ? id : gw_make_id(builder, object, noun);
}
