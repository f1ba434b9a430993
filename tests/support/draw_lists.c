#include "support/draw_lists.h"

#include "terrain/art/growing_mesh.h"

sight look(const gw_art_mesh *const *meshes, int count, gw_vec2 point)
{
    sight seen = {0};
    for (int m = 0; m < count; m++) {
        for (int t = 0; t < meshes[m]->triangle_count; t++) {
            gw_art_vertex corners[3];
            gw_get_art_triangle(meshes[m], t, corners);
            int sides = 0;
            for (int i = 0; i < 3; i++) {
                double turn = gw_cross(gw_sub(gw_position_of(corners[i]), point),
                                       gw_sub(gw_position_of(corners[(i + 1) % 3]), point));
                sides |= (turn > 0) | (turn < 0) << 1;
            }
            if (sides == 1 || sides == 2) {
                seen = (sight){meshes[m], gw_art_vertex_at(corners, point)};
            }
        }
    }
    return seen;
}

const gw_draw_list *listed(gw_arena *arena, const gw_level *level, const gw_terrain *terrain)
{
    gw_draw_list *list = gw_make_draw_list(level, terrain, NULL, NULL);
    require(list);
    gw_arena_defer(arena, gw_free, list);
    return list;
}

sight look_at(const gw_draw_list *list, double x, double y)
{
    return look(list->meshes, list->mesh_count, (gw_vec2){x, y});
}
