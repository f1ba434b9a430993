#include "base/table.h"

#include "base/array.h"

#include <string.h>

typedef struct gw_table_entry {
    const char *key; // NULL where the entry is free
    uint32_t hash;
    int value;
} gw_table_entry;

uint64_t gw_hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * UINT64_C(0x100000001B3);
    }
    return hash;
}

uint64_t gw_hash_text(uint64_t hash, const char *text)
{
    return gw_hash_bytes(hash, text, strlen(text) + 1);
}

static uint32_t hash_of(const char *key)
{
    uint64_t hash = gw_hash_text(GW_HASH_START, key);
    return (uint32_t)(hash ^ hash >> 32);
}

// The key's entry, or the free one where it belongs. At least half of the entries are free.
static gw_table_entry *probe(const gw_table *table, const char *key, uint32_t hash)
{
    for (uint32_t i = hash;; i++) {
        gw_table_entry *entry = &table->entries[i & (uint32_t)(table->capacity - 1)];
        if (!entry->key || (entry->hash == hash && strcmp(entry->key, key) == 0)) {
            return entry;
        }
    }
}

static void grow(gw_arena *arena, gw_table *table)
{
    gw_table old = *table;
    table->capacity = gw_max(2 * old.capacity, 16);
    table->entries = GW_ZEROED(arena, gw_table_entry, table->capacity);
    for (int i = 0; i < old.capacity; i++) {
        if (old.entries[i].key) {
            *probe(table, old.entries[i].key, old.entries[i].hash) = old.entries[i];
        }
    }
}

int gw_table_get(const gw_table *table, const char *key)
{
    const gw_table_entry *entry = table->count > 0 ? probe(table, key, hash_of(key)) : NULL;
    return entry && entry->key ? entry->value : GW_NONE;
}

int *gw_table_slot(gw_arena *arena, gw_table *table, const char *key)
{
    if (2 * table->count >= table->capacity) {
        grow(arena, table);
    }
    uint32_t hash = hash_of(key);
    gw_table_entry *entry = probe(table, key, hash);
    if (!entry->key) {
        *entry = (gw_table_entry){key, hash, GW_NONE};
        table->count++;
    }
    return &entry->value;
}
