// What the enemies know: where they can go, the paths that they take, and what they can see.
#include "scene.h"

#define SIGHT_RANGE 12.0 // metres
#define SPACE_COLOR rgba(0x20E0A0FF)
#define PATH_COLOR rgba(0xFF2050FF)

enum {
    ARC_SEGMENTS = 12,
};

static void draw_mesh(scene *s)
{
    gw_error error;
    gw_navigation_mesh *mesh =
        required(gw_copy_navigation_mesh(s->world->chase.navigation, &s->view, &error), &error);
    for (int i = 0; i < mesh->polygon_count; i++) {
        gw_navigation_polygon polygon = mesh->polygons[i];
        const gw_vec2 *points = polygon.points;
        for (int k = 2; k < polygon.count; k++) {
            add_triangle(s->batch, points[0], points[k - 1], points[k], rgba(0x20E0A030));
        }
        for (int k = 0; k < polygon.count; k++) {
            if (polygon.neighbors[k] < i) {
                add_line(s->batch, points[k], points[(k + 1) % polygon.count], s->pixel,
                         polygon.neighbors[k] < 0 ? SPACE_COLOR : rgba(0x20E0A070));
            }
        }
    }
    gw_free(mesh);
}

static void draw_move(scene *s, gw_move move, double width, gw_color color)
{
    gw_vec2 last = move.from;
    for (int i = 1; move.kind == GW_MOVE_JUMP && i < ARC_SEGMENTS; i++) {
        double t = move.seconds * i / ARC_SEGMENTS;
        gw_vec2 next = plus(move.from, t, move.velocity);
        next.y += s->world->gravity * s->world->meter * t * t / 2;
        add_line(s->batch, last, next, width * s->pixel, color);
        last = next;
    }
    if (move.kind == GW_MOVE_DROP) {
        last.x = move.to.x;
        add_line(s->batch, move.from, last, width * s->pixel, color);
    }
    add_line(s->batch, last, move.to, width * s->pixel, color);
}

static void draw_platforms(scene *s)
{
    gw_error error;
    gw_platform_map *map =
        required(gw_copy_platform_map(s->world->chase.graph, &s->view, &error), &error);
    for (int i = 0; i < map->link_count; i++) {
        bool is_jump = map->links[i].kind == GW_MOVE_JUMP;
        draw_move(s, map->links[i], 1, rgba(is_jump ? 0xFF9820C0 : 0x3080FFE0));
    }
    for (int i = 0; i < map->surface_count; i++) {
        const gw_vec2 *points = map->surfaces[i].points;
        for (int k = 1; k < map->surfaces[i].count; k++) {
            add_line(s->batch, points[k - 1], points[k], 4 * s->pixel, SPACE_COLOR);
        }
    }
    gw_free(map);
}

static void draw_path(scene *s, const enemy *e)
{
    const world *w = s->world;
    if (w->chase.pathfinder) {
        const gw_route *route =
            gw_find_path_towards(w->chase.pathfinder, enemy_position(w, e), player_position(w));
        for (int i = 1; i < route->point_count; i++) {
            add_line(s->batch, route->points[i - 1], route->points[i], 3 * s->pixel, PATH_COLOR);
        }
    } else if (w->chase.platform_pathfinder) {
        gw_vec2 from = e->steering.in_flight ? e->steering.move.to : enemy_feet(w, e);
        if (e->steering.in_flight) {
            draw_move(s, e->steering.move, 3, PATH_COLOR);
        }
        const gw_platform_route *route =
            gw_find_platform_path(w->chase.platform_pathfinder, from, player_position(w));
        for (int i = 0; i < route->move_count; i++) {
            // A walk has only its ends, and follows the surface that is drawn already.
            if (route->moves[i].kind != GW_MOVE_WALK) {
                draw_move(s, route->moves[i], 3, PATH_COLOR);
            }
            add_ellipse(s->batch, route->moves[i].to, 4 * s->pixel, 4 * s->pixel, PATH_COLOR);
        }
    }
}

void draw_navigation(scene *s)
{
    const chase *c = &s->world->chase;
    if (c->navigation) {
        draw_mesh(s);
    } else if (c->graph) {
        draw_platforms(s);
    }
    for (int i = 0; i < c->enemy_count; i++) {
        draw_path(s, &c->enemies[i]);
    }
}

static void draw_view_from(scene *s, gw_vec2 eye)
{
    const world *w = s->world;
    double range = SIGHT_RANGE * w->meter;
    gw_vec2 player_at = player_position(w);
    bool sees_player = length_of(minus(player_at, eye)) < range &&
                       gw_line_of_sight(w->chase.occluders, eye, player_at);
    const gw_visibility *seen = gw_find_visibility(w->chase.viewer, eye, range);
    for (int i = 0; i < seen->point_count; i++) {
        add_triangle(s->batch, seen->eye, seen->points[i],
                     seen->points[(i + 1) % seen->point_count],
                     rgba(sees_player ? 0xFF403050 : 0xFFF06050));
    }
}

void draw_sight(scene *s, gw_vec2 cursor)
{
    const chase *c = &s->world->chase;
    for (int i = 0; c->viewer && i < c->enemy_count; i++) {
        draw_view_from(s, enemy_position(s->world, &c->enemies[i]));
    }
    if (c->viewer && c->enemy_count == 0) {
        draw_view_from(s, cursor);
    }
}
