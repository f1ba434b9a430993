// A hash table from strings to ints, such as indices into an array. A zeroed one is empty.
#pragma once

#include "base/arena.h"

#include <stdint.h>

typedef struct gw_table {
    struct gw_table_entry *entries;
    int count, capacity;
} gw_table;

// The key's value, or GW_NONE.
int gw_table_get(const gw_table *table, const char *key);

// The key's value, to be read or written before the table next grows. A new key's is GW_NONE. The
// key is not copied.
int *gw_table_slot(gw_arena *arena, gw_table *table, const char *key);

// FNV-1a, the same on every machine. Start from GW_HASH_START, or go on from an earlier hash.
#define GW_HASH_START UINT64_C(0xCBF29CE484222325)
uint64_t gw_hash_bytes(uint64_t hash, const void *bytes, size_t size);
uint64_t gw_hash_text(uint64_t hash, const char *text);
