// What the engine sees, drawn over what the player sees.
#include "gui.h"
#include "scene.h"

static void outline(scene *s, const gw_vec2 *points, int count, uint32_t color)
{
    for (int i = 0; i < count; i++) {
        add_line(s->batch, points[i], points[(i + 1) % count], s->pixel, rgba(color));
    }
}

static void draw_chain(scene *s, const gw_chain *chain)
{
    gw_color color = rgba(0x00F0FFFF);
    for (int i = 0; i < chain->count - !chain->loop; i++) {
        gw_vec2 from = chain->points[i];
        gw_vec2 to = chain->points[(i + 1) % chain->count];
        gw_vec2 middle = times(plus(from, 1, to), 0.5);
        gw_vec2 tick = times(normal_of(from, to), 5 * s->pixel);
        add_line(s->batch, from, to, 2 * s->pixel, color);
        add_line(s->batch, plus(middle, -chain->two_sided, tick), plus(middle, 1, tick), s->pixel,
                 color);
    }
}

static void draw_colliders(scene *s, const gw_body *body, const void *context)
{
    unsigned overlays = *(const unsigned *)context;
    for (int i = 0; overlays & OVERLAY_TRIANGLES && i < body->region_count; i++) {
        outline_triangles(s, &body->regions[i], s->pixel, rgba(0x101020A0));
    }
    for (int i = 0; overlays & OVERLAY_PIECES && i < body->piece_count; i++) {
        outline(s, body->pieces[i].points, body->pieces[i].count, 0xFFF060FF);
    }
    for (int i = 0; overlays & OVERLAY_CHAINS && i < body->chain_count; i++) {
        draw_chain(s, &body->chains[i]);
    }
}

static void draw_chunks(scene *s)
{
    for (int id = 0; id < gw_terrain_chunk_count(s->world->terrain); id++) {
        const gw_terrain_chunk *chunk = gw_get_terrain_chunk(s->world->terrain, id);
        if (chunk && is_in_view(s, chunk->bounds)) {
            gw_vec2 min = chunk->bounds.min;
            gw_vec2 max = chunk->bounds.max;
            outline(s, (gw_vec2[]){min, {max.x, min.y}, max, {min.x, max.y}}, 4, 0xFFFFFFB0);
        }
    }
}

static void draw_normal(scene *s, gw_vec2 cursor)
{
    gw_hit hit;
    if (gw_surface_near(s->world->terrain, cursor, 200 * s->pixel, &hit)) {
        gw_color color = rgba(0xFF2050FF);
        gw_vec2 tip = plus(hit.point, 40 * s->pixel, hit.normal);
        gw_vec2 side = times(normal_of(hit.point, tip), 5 * s->pixel);
        add_line(s->batch, hit.point, tip, 2 * s->pixel, color);
        add_triangle(s->batch, plus(tip, 1, side), minus(tip, side),
                     plus(tip, 10 * s->pixel, hit.normal), color);
        char text[120];
        snprintf(text, sizeof text, "%s  %.2f, %.2f",
                 s->world->level->materials[hit.material]->name, hit.normal.x, hit.normal.y);
        gui_label(in_window(s, plus(tip, 30 * s->pixel, hit.normal)), rgba(0x141620C0), text);
    }
}

void draw_overlays(scene *s, unsigned overlays, gw_vec2 cursor)
{
    use_paint(s->batch, PLAIN);
    if (overlays & OVERLAY_SIGHT) {
        draw_sight(s, cursor);
    }
    if (overlays & OVERLAY_NAVIGATION) {
        draw_navigation(s);
    }
    if (overlays & (OVERLAY_PIECES | OVERLAY_CHAINS | OVERLAY_TRIANGLES)) {
        visit_chunks(s, draw_colliders, &overlays);
        visit_bodies(s, draw_colliders, &overlays);
    }
    if (overlays & OVERLAY_CHUNKS) {
        draw_chunks(s);
    }
    if (overlays & OVERLAY_JOINTS) {
        draw_joints(s, true);
    }
    if (overlays & OVERLAY_NORMAL) {
        draw_normal(s, cursor);
    }
}

void mark_problems(scene *s)
{
    const gw_level *level = s->world->level;
    for (int i = 0; i < level->warning_count; i++) {
        if (level->warnings[i]->located) {
            char number[16];
            snprintf(number, sizeof number, "! %d", i + 1);
            gui_label(in_window(s, level->warnings[i]->position), rgba(0xD9480FF0), number);
        }
    }
}
