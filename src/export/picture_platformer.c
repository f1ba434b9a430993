// Draws occluders, and a platform graph, over a level's bodies.
#include "export/picture_page.h"

#include "navigation/sight/opacity.h"

enum {
    ARC_SEGMENTS = 16
};

void gw_draw_occluders(gw_page *page)
{
    gw_polylines outlines = gw_outline_occluders(page->sketch.arena, page->level);
    for (int i = 0; i < outlines.count; i++) {
        const gw_polyline *line = &outlines.items[i];
        gw_sketch_line(&page->sketch, gw_pen_of(page, GW_OCCLUDER_COLOR, 3),
                       gw_map_line(page, line->points, line->count, line->closed));
    }
}

static void draw_link(gw_page *page, const gw_move *link, double gravity)
{
    bool is_jump = link->kind == GW_MOVE_JUMP;
    gw_vec2 points[ARC_SEGMENTS + 1] = {link->from, {link->to.x, link->from.y}, link->to};
    for (int i = 1; is_jump && i <= ARC_SEGMENTS; i++) {
        double t = link->seconds * i / ARC_SEGMENTS;
        points[i] = gw_mul_add(link->from, t, link->velocity);
        points[i].y += gravity * t * t / 2;
    }
    gw_color color = is_jump ? GW_JUMP_COLOR : GW_DROP_COLOR;
    gw_sketch_line(&page->sketch, gw_pen_of(page, color, 1),
                   gw_map_line(page, points, is_jump ? ARC_SEGMENTS + 1 : 3, false));
    gw_sketch_circle(&page->sketch, gw_filling(color), gw_map_point(page, link->to),
                     2.5 * page->unit);
}

void gw_draw_platform_map(gw_page *page, const gw_platform_map *map)
{
    for (int i = 0; i < map->surface_count; i++) {
        gw_sketch_line(&page->sketch, gw_pen_of(page, GW_SURFACE_COLOR, 3.5),
                       gw_map_line(page, map->surfaces[i].points, map->surfaces[i].count, false));
    }
    for (int i = 0; i < map->link_count; i++) {
        draw_link(page, &map->links[i], map->gravity);
    }
}
