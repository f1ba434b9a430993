#include "navigation/changes.h"

#include "terrain/terrain.h"

gw_bounds_array gw_touched_boxes(gw_arena *arena, const gw_terrain *terrain,
                                 const gw_edit_report *report)
{
    gw_bounds_array boxes = {0};
    double overhang = GW_WELD_METERS * terrain->pixels_per_meter; // of lines beyond their squares
    for (int i = 0; i < report->change_count; i++) {
        // `came` may have gone since. If its square is empty again, a later report says so.
        const gw_chunk_change *change = report->changes[i];
        const gw_terrain_chunk *chunk =
            change->went ? change->went : gw_get_terrain_chunk(terrain, change->id);
        if (chunk) {
            GW_PUSH(arena, boxes, gw_bounds_grow(chunk->bounds, overhang));
        }
    }
    if (report->changed_pixels.min.x < report->changed_pixels.max.x) {
        GW_PUSH(arena, boxes, report->changed_pixels);
    }
    return boxes;
}
