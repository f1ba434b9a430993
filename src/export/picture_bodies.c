// Draws bodies: their regions, convex pieces, chains and circles.
#include "export/picture_page.h"

// In units.
#define TICK_SPACING 9.0
#define TICK_LENGTH 4.0

static const int look_colors[GW_LOOK_COUNT] = {
    [GW_LOOK_STATIC] = 0x1F2A3A,  [GW_LOOK_DYNAMIC] = 0xE8500A, [GW_LOOK_KINEMATIC] = 0x8B3FE0,
    [GW_LOOK_ONE_WAY] = 0x1668DC, [GW_LOOK_SENSOR] = 0x0A9488,
};

static gw_ink look_pen(const gw_page *page, gw_body_look look, double units)
{
    int hex = look_colors[look];
    return gw_pen_of(page, GW_RGB(hex), units);
}

gw_body_look gw_look_of(const gw_body *body)
{
    if (body->sensor || body->one_way) {
        return body->sensor ? GW_LOOK_SENSOR : GW_LOOK_ONE_WAY;
    }
    if (body->type == GW_BODY_STATIC) {
        return GW_LOOK_STATIC;
    }
    return body->type == GW_BODY_DYNAMIC ? GW_LOOK_DYNAMIC : GW_LOOK_KINEMATIC;
}

gw_polyline gw_map_line(gw_page *page, const gw_vec2 *points, int count, bool closed)
{
    page->points.count = 0;
    for (int i = 0; i < count; i++) {
        GW_PUSH(page->sketch.arena, page->points, gw_map_point(page, points[i]));
    }
    return (gw_polyline){page->points.items, count, closed};
}

static bool is_smaller_than(const gw_page *page, gw_polyline line, double units)
{
    gw_bounds bounds = gw_bounds_of_points(line.points, line.count);
    return gw_distance(bounds.min, bounds.max) < units * page->unit;
}

// A sensor's ticks lie along its edge, as dashes. A one-way body's are arrows, on its top only.
static void draw_tick(gw_page *page, gw_body_look look, gw_vec2 at, gw_vec2 along)
{
    gw_sketch *sketch = &page->sketch;
    double length = TICK_LENGTH * page->unit;
    if (look == GW_LOOK_SENSOR) {
        gw_sketch_segment(sketch, look_pen(page, look, 2), gw_mul_add(at, -length / 2, along),
                          gw_mul_add(at, length / 2, along));
    } else if (look != GW_LOOK_ONE_WAY) {
        gw_sketch_segment(sketch, look_pen(page, look, 0.9), at,
                          gw_mul_add(at, -length, gw_perp(along)));
    } else if (along.x > 0.5) {
        const gw_vec2 arrow[3] = {{at.x - 0.6 * length, at.y - 0.9 * length},
                                  {at.x, at.y - 1.6 * length},
                                  {at.x + 0.6 * length, at.y - 0.9 * length}};
        gw_sketch_line(sketch, look_pen(page, look, 1.2), (gw_polyline){arrow, 3, false});
    }
}

void gw_draw_edge(gw_page *page, gw_body_look look, gw_polyline line)
{
    bool small = is_smaller_than(page, line, 1.5 * TICK_SPACING);
    double width = look == GW_LOOK_SENSOR ? 0.5 : small ? 1 : 1.7;
    gw_sketch_line(&page->sketch, look_pen(page, look, width), line);
    double spacing = TICK_SPACING * page->unit;
    double next = spacing / 2;
    for (int i = 0; i < line.count - !line.closed && !small; i++) {
        gw_vec2 from = line.points[i];
        gw_vec2 link = gw_sub(line.points[gw_after(i, line.count)], from);
        double length = gw_length(link);
        if (length > 2 * gw_length(page->map.max)) {
            continue; // it leads to an outlier, far off the map
        }
        for (; next < length && page->ticks_left > 0; page->ticks_left--) {
            draw_tick(page, look, gw_mul_add(from, next / length, link), gw_normalize(link));
            next += spacing;
        }
        next -= length;
    }
}

void gw_draw_two_sided(gw_page *page, gw_body_look look, gw_color color, gw_polyline line)
{
    gw_sketch_line(&page->sketch, look_pen(page, look, 4), line);
    gw_sketch_line(&page->sketch, gw_pen_of(page, color, 1.8), line);
}

static gw_color color_of(const gw_page *page, const gw_body *body, int material)
{
    gw_color color = page->level->materials[material]->color;
    color.a = body->sensor ? 90 : 255;
    return color;
}

// A little darker than a light colour, and lighter than a dark one.
static gw_color seam_color(gw_color color)
{
    bool light = 299 * color.r + 587 * color.g + 114 * color.b > 125000;
    int lift = light ? 0 : 72;
    return (gw_color){(uint8_t)(color.r * 0.72 + lift), (uint8_t)(color.g * 0.72 + lift),
                      (uint8_t)(color.b * 0.72 + lift), color.a};
}

static void draw_solid(gw_page *page, const gw_body *body)
{
    for (int r = 0; r < body->region_count; r++) {
        const gw_region *region = &body->regions[r];
        gw_ink ink = gw_filling(color_of(page, body, region->material));
        for (int i = 0; i < region->ring_count; i++) {
            gw_sketch_line(
                &page->sketch, ink,
                gw_map_line(page, region->rings[i].points, region->rings[i].count, true));
        }
    }
    for (int i = 0; i < body->piece_count; i++) {
        const gw_piece *piece = &body->pieces[i];
        gw_polyline line = gw_map_line(page, piece->points, piece->count, true);
        if (!is_smaller_than(page, line, 3)) {
            gw_color color = seam_color(color_of(page, body, piece->material));
            gw_sketch_line(&page->sketch, gw_pen_of(page, color, 0.6), line);
        }
    }
}

static void draw_chain(gw_page *page, const gw_body *body, const gw_chain *chain)
{
    gw_polyline line = gw_map_line(page, chain->points, chain->count, chain->loop);
    if (chain->two_sided) {
        gw_draw_two_sided(page, gw_look_of(body), color_of(page, body, chain->materials[0]), line);
    } else {
        gw_draw_edge(page, gw_look_of(body), line);
    }
}

// A true circle has a spoke in place of pieces.
static void draw_circle(gw_page *page, const gw_body *body)
{
    gw_vec2 center = gw_map_point(page, body->circle.center);
    double radius = body->circle.radius * page->scale;
    if (body->region_count > 0) {
        gw_color color = color_of(page, body, body->regions[0].material);
        gw_sketch_circle(&page->sketch, gw_filling(color), center, radius);
    }
    gw_ink pen = look_pen(page, gw_look_of(body), 1.7);
    gw_sketch_circle(&page->sketch, pen, center, radius);
    gw_sketch_segment(&page->sketch, pen, center, (gw_vec2){center.x + radius, center.y});
}

// Where the body's centre will go.
static void draw_path(gw_page *page, const gw_body *body)
{
    const gw_body_path *path = body->path;
    gw_vec2 offset = gw_sub(body->origin, path->points[path->start]);
    gw_polyline line = gw_map_line(page, path->points, path->point_count, path->closed);
    for (int i = 0; i < line.count; i++) {
        page->points.items[i] = gw_mul_add(line.points[i], page->scale, offset);
    }
    gw_sketch_line(&page->sketch, look_pen(page, GW_LOOK_KINEMATIC, 0.9), line);
}

void gw_draw_body(gw_page *page, const gw_body *body)
{
    if (body->circle.radius > 0) {
        draw_circle(page, body);
    } else {
        draw_solid(page, body);
        for (int i = 0; i < body->chain_count; i++) {
            draw_chain(page, body, &body->chains[i]);
        }
    }
    if (body->path) {
        draw_path(page, body);
    }
    if (body->type != GW_BODY_STATIC) {
        gw_body_look look = body->type == GW_BODY_DYNAMIC ? GW_LOOK_DYNAMIC : GW_LOOK_KINEMATIC;
        gw_sketch_circle(&page->sketch, look_pen(page, look, 0), gw_map_point(page, body->origin),
                         2 * page->unit);
    }
}
