// A hash table from grid cells to consecutive indices, with linear probing. A zeroed table is
// empty.
#pragma once

#include "base/array.h"

#include <stdint.h>

typedef struct gw_cell {
    int column, row;
} gw_cell;

typedef struct gw_cell_entry {
    gw_cell cell;
    int number; // the index plus 1, or 0 in a free entry
} gw_cell_entry;

typedef struct gw_cell_map {
    gw_cell_entry *entries;
    int count, capacity; // the capacity is a power of two, and at least twice the count
    gw_cell low, high;   // the least and greatest columns and rows, unless the count is 0
} gw_cell_map;

// The cell's entry, or the free one where it would go.
static inline gw_cell_entry *gw_cell_map_entry(const gw_cell_map *map, gw_cell cell)
{
    uint32_t hash = (uint32_t)cell.column * 0x9E3779B1U + (uint32_t)cell.row * 0x85EBCA77U;
    for (hash ^= hash >> 15;; hash++) {
        gw_cell_entry *entry = &map->entries[hash & (uint32_t)(map->capacity - 1)];
        if (entry->number == 0 ||
            (entry->cell.column == cell.column && entry->cell.row == cell.row)) {
            return entry;
        }
    }
}

// The cell's index, or GW_NONE.
static inline int gw_cell_map_get(const gw_cell_map *map, gw_cell cell)
{
    return map->count > 0 ? gw_cell_map_entry(map, cell)->number - 1 : GW_NONE;
}

// The capacity that `extra` more cells need.
int gw_cell_map_capacity(const gw_cell_map *map, int extra);

// Moves the map to larger memory, which need not be zeroed.
void gw_cell_map_move(gw_cell_map *map, gw_cell_entry *entries, int capacity);

// Widens `low` and `high` to take in the cell.
void gw_cell_map_reach(gw_cell_map *map, gw_cell cell);

// Gives a new cell the next index, which is the count so far. There must be room.
int gw_cell_map_put(gw_cell_map *map, gw_cell cell);

// The same for a map that grows in an arena.
int gw_cell_map_add(gw_arena *arena, gw_cell_map *map, gw_cell cell);
