// Makes the objects of a tile map's drawing, and numbers the tiles of its grids.
#include "import/tile_map.h"

#include "base/limits.h"
#include "base/text.h"

gw_object gw_new_map_object(gw_arena *arena, const gw_drawing *drawing, gw_object_type type,
                            int parent, gw_place place)
{
    const char *file = parent == GW_NONE ? drawing->file : drawing->objects.items[parent].file;
    if (place.file && !gw_same_text(place.file, file)) {
        file = gw_copy_text(arena, place.file);
    }
    return (gw_object){
        .type = type,
        .parent = parent,
        .is_typed = true,
        .file = file,
        .line = place.line,
        .label = "",
        .key = "",
        .element = "",
        .classes = "",
        .description = "",
        .clip = GW_NONE,
        .transform = GW_IDENTITY,
        .fill_rule = GW_FILL_EVEN_ODD,
        .source = "",
        .opacity = 1,
    };
}

int gw_add_map_object(gw_arena *arena, gw_drawing *drawing, const gw_object *object)
{
    if (drawing->objects.count >= gw_limits_of(arena)->objects) {
        gw_fail(arena, GW_OVER_LIMIT, (gw_place){.file = object->file, .line = object->line},
                "the map has over %d objects and different tiles; split it" GW_OR_RAISE(objects),
                gw_limits_of(arena)->objects);
    }
    GW_PUSH(arena, drawing->objects, *object);
    return drawing->objects.count - 1;
}

gw_path gw_path_through(gw_arena *arena, const gw_vec2 *points, int count, bool closed)
{
    gw_step *steps = GW_ALLOC(arena, gw_step, count + closed);
    for (int i = 0; i < count; i++) {
        steps[i] = (gw_step){.verb = i == 0 ? GW_MOVE : GW_LINE, .to = points[i]};
    }
    if (closed) {
        steps[count] = (gw_step){.verb = GW_CLOSE};
    }
    return (gw_path){steps, count + closed};
}

gw_path gw_box_path(gw_arena *arena, gw_vec2 size)
{
    gw_vec2 corners[] = {{0, 0}, {size.x, 0}, size, {0, size.y}};
    return gw_path_through(arena, corners, GW_COUNT_OF(corners), true);
}

uint32_t gw_number_of_gid(gw_gid_list *list, uint32_t gid)
{
    uint32_t hash = (gid * UINT32_C(0x9E3779B1)) >> 22;
    if (list->recent[hash].gid == gid) {
        return list->recent[hash].number;
    }
    if ((gid & GW_GID_TILE_BITS) == 0) {
        return 0;
    }
    char key[9] = {0};
    for (int i = 0; i < 8; i++) {
        key[i] = (char)('a' + (gid >> 4 * i & 15));
    }
    int number = gw_table_get(&list->number_of_gid, key);
    if (number == GW_NONE) {
        GW_PUSH(list->arena, list->gids, gid);
        number = list->gids.count;
        *gw_table_slot(list->arena, &list->number_of_gid, gw_copy_text(list->arena, key)) = number;
    }
    list->recent[hash].gid = gid;
    list->recent[hash].number = (uint32_t)number;
    return (uint32_t)number;
}
