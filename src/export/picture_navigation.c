// Draws a level's navigation mesh, which lies under its bodies.
#include "export/picture_page.h"

#include <groundwork/navigation.h>

// The walls, or else each edge between two polygons, once.
static void draw_edges(gw_page *page, const gw_navigation_mesh *mesh, gw_ink pen, bool walls)
{
    for (int p = 0; p < mesh->polygon_count; p++) {
        const gw_navigation_polygon *polygon = &mesh->polygons[p];
        for (int i = 0; i < polygon->count; i++) {
            if (walls ? polygon->neighbors[i] == GW_NONE : polygon->neighbors[i] > p) {
                gw_sketch_segment(&page->sketch, pen, gw_map_point(page, polygon->points[i]),
                                  gw_map_point(page, polygon->points[gw_after(i, polygon->count)]));
            }
        }
    }
}

void gw_draw_navigation(gw_page *page, const gw_navigation_mesh *mesh)
{
    for (int p = 0; p < mesh->polygon_count; p++) {
        gw_sketch_line(&page->sketch, gw_filling(GW_FREE_SPACE_COLOR),
                       gw_map_line(page, mesh->polygons[p].points, mesh->polygons[p].count, true));
    }
    draw_edges(page, mesh, gw_pen_of(page, GW_RGB(0x8FC7DE), 0.7), false);
    draw_edges(page, mesh, gw_pen_of(page, GW_FREE_EDGE_COLOR, 1.1), true);
}
