// Growing and filling the hash table of cells. Cells are never removed.
#include "terrain/chunks/cell_map.h"

#include <string.h>

int gw_cell_map_capacity(const gw_cell_map *map, int extra)
{
    int capacity = gw_max(map->capacity, 32);
    while (capacity < 2 * (map->count + extra)) {
        capacity *= 2;
    }
    return capacity;
}

void gw_cell_map_move(gw_cell_map *map, gw_cell_entry *entries, int capacity)
{
    gw_cell_map old = *map;
    map->entries = memset(entries, 0, (size_t)capacity * sizeof *entries);
    map->capacity = capacity;
    for (int i = 0; i < old.capacity; i++) {
        if (old.entries[i].number != 0) {
            *gw_cell_map_entry(map, old.entries[i].cell) = old.entries[i];
        }
    }
}

void gw_cell_map_reach(gw_cell_map *map, gw_cell cell)
{
    map->low = (gw_cell){gw_min(map->low.column, cell.column), gw_min(map->low.row, cell.row)};
    map->high = (gw_cell){gw_max(map->high.column, cell.column), gw_max(map->high.row, cell.row)};
}

int gw_cell_map_put(gw_cell_map *map, gw_cell cell)
{
    if (map->count == 0) {
        map->low = map->high = cell;
    }
    gw_cell_map_reach(map, cell);
    *gw_cell_map_entry(map, cell) = (gw_cell_entry){cell, map->count + 1};
    return map->count++;
}

int gw_cell_map_add(gw_arena *arena, gw_cell_map *map, gw_cell cell)
{
    int capacity = gw_cell_map_capacity(map, 1);
    if (capacity > map->capacity) {
        gw_cell_map_move(map, GW_ALLOC(arena, gw_cell_entry, capacity), capacity);
    }
    return gw_cell_map_put(map, cell);
}
