// Draws what has no outline of its own: joints, entities and the badges of warnings.
#include "base/table.h"
#include "export/picture_page.h"
#include "math/trig.h"

#define JOINT_COLOR GW_RGB(0xC2188B)

enum {
    MOST_JOINT_POINTS = 128
};

static void draw_spring(gw_page *page, gw_vec2 a, gw_vec2 b)
{
    gw_vec2 points[MOST_JOINT_POINTS];
    int count = (int)gw_clamp(gw_distance(a, b) / (3.5 * page->unit), 7, MOST_JOINT_POINTS);
    gw_vec2 aside = gw_mul(gw_perp(gw_normalize(gw_sub(b, a))), 4 * page->unit);
    for (int i = 0; i < count; i++) {
        double side = i < 2 || i >= count - 2 ? 0 : i % 2 * 2 - 1;
        points[i] = gw_mul_add(gw_lerp(a, b, (double)i / (count - 1)), side, aside);
    }
    gw_sketch_line(&page->sketch, gw_pen_of(page, JOINT_COLOR, 1.4),
                   (gw_polyline){points, count, false});
}

// Dots, like the links of a chain.
static void draw_rope(gw_page *page, gw_vec2 a, gw_vec2 b)
{
    int count = (int)gw_clamp(gw_distance(a, b) / (5 * page->unit), 2, MOST_JOINT_POINTS);
    gw_sketch_segment(&page->sketch, gw_pen_of(page, JOINT_COLOR, 0.8), a, b);
    for (int i = 0; i <= count; i++) {
        gw_vec2 at = gw_lerp(a, b, (double)i / count);
        gw_sketch_segment(&page->sketch, gw_pen_of(page, JOINT_COLOR, 3), at, at);
    }
}

// The axis, with an arrowhead at each end.
static void draw_slider(gw_page *page, gw_vec2 a, gw_vec2 b)
{
    gw_ink pen = gw_pen_of(page, JOINT_COLOR, 1.6);
    gw_sketch_segment(&page->sketch, pen, a, b);
    for (int end = 0; end < 2; end++) {
        gw_vec2 tip = end ? b : a;
        gw_vec2 back = gw_mul(gw_normalize(gw_sub(end ? a : b, tip)), 6 * page->unit);
        gw_vec2 base = gw_add(tip, back);
        const gw_vec2 head[3] = {gw_mul_add(base, 0.7, gw_perp(back)), tip,
                                 gw_mul_add(base, -0.7, gw_perp(back))};
        gw_sketch_line(&page->sketch, pen, (gw_polyline){head, 3, false});
    }
}

static void draw_anchor(gw_page *page, gw_vec2 at, double units)
{
    gw_sketch_circle(&page->sketch, gw_filling(JOINT_COLOR), at, units * page->unit);
    gw_sketch_circle(&page->sketch, gw_filling(GW_WHITE), at, (units - 1.5) * page->unit);
}

void gw_draw_joint(gw_page *page, gw_joint_type type, gw_vec2 a, gw_vec2 b)
{
    gw_vec2 middle = gw_lerp(a, b, 0.5);
    switch (type) {
    case GW_JOINT_HINGE:
        draw_anchor(page, middle, 4.5);
        gw_sketch_circle(&page->sketch, gw_filling(JOINT_COLOR), middle, 1.3 * page->unit);
        return;
    case GW_JOINT_WELD:
        gw_sketch_box(&page->sketch, gw_filling(GW_WHITE), gw_square_about(middle, 5 * page->unit));
        gw_sketch_box(&page->sketch, gw_filling(JOINT_COLOR),
                      gw_square_about(middle, 4 * page->unit));
        return;
    case GW_JOINT_SLIDER:
        draw_slider(page, a, b);
        return;
    case GW_JOINT_WHEEL:
        if (!gw_same_vec2(a, b)) {
            draw_spring(page, a, b);
        }
        gw_draw_joint(page, GW_JOINT_HINGE, b, b);
        return;
    case GW_JOINT_ROD:
        gw_sketch_segment(&page->sketch, gw_pen_of(page, JOINT_COLOR, 2.4), a, b);
        break;
    case GW_JOINT_ROPE:
        draw_rope(page, a, b);
        break;
    case GW_JOINT_SPRING:
        draw_spring(page, a, b);
        break;
    }
    draw_anchor(page, a, 3);
    draw_anchor(page, b, 3);
}

void gw_draw_pin(gw_page *page, gw_color color, gw_vec2 at)
{
    double reach = 5.5 * page->unit;
    const gw_vec2 corners[4] = {
        {at.x, at.y - reach}, {at.x + reach, at.y}, {at.x, at.y + reach}, {at.x - reach, at.y}};
    gw_polyline diamond = {corners, 4, true};
    gw_sketch_line(&page->sketch, gw_filling(color), diamond);
    gw_sketch_line(&page->sketch, gw_pen_of(page, GW_DARK, 1), diamond);
}

void gw_draw_warning_badge(gw_page *page, int number, gw_vec2 at)
{
    double radius = GW_BADGE_RADIUS * page->unit;
    gw_sketch_circle(&page->sketch, gw_filling(GW_WHITE), at, radius + page->unit);
    gw_sketch_circle(&page->sketch, gw_filling(GW_WARNING_COLOR), at, radius);
    const char *text = gw_format_text(page->sketch.arena, "%d", number);
    at.x -= gw_text_width(page, text) / 2;
    gw_sketch_text(&page->sketch, gw_filling(GW_WHITE), at, GW_TEXT_SIZE * page->unit, text);
}

static void gather_kinds(gw_page *page)
{
    static const int colors[] = {0xF5B400, 0x12B5CB, 0xA855F7, 0xFF7A1A,
                                 0x3B6CF6, 0xF062A8, 0x9BC220, 0x9A6A45};
    const gw_level *level = page->level;
    gw_arena *arena = page->sketch.arena;
    gw_table indices = {0};
    int colors_used = 0;
    page->kind_of_entity = GW_ALLOC(arena, int, level->entity_count);
    for (int i = 0; i < level->entity_count; i++) {
        const char *name = level->entities[i]->kind;
        int *index = gw_table_slot(arena, &indices, name);
        if (*index == GW_NONE) {
            int hex = gw_same_text(name, "start")  ? 0x1DB954
                      : gw_same_text(name, "goal") ? 0xF03E5A
                                                   : colors[colors_used++ % GW_COUNT_OF(colors)];
            *index = page->kinds.count;
            GW_PUSH(arena, page->kinds, (gw_entity_kind){name, GW_RGB(hex), 0, false});
        }
        page->kind_of_entity[i] = *index;
        page->kinds.items[*index].count++;
    }
}

// Its path, or else its box, if that would show from under its pin.
static void draw_entity_shape(gw_page *page, const gw_entity *entity, gw_color color)
{
    gw_ink pen = gw_pen_of(page, color, 1.3);
    if (entity->point_count > 1) {
        gw_sketch_line(&page->sketch, pen,
                       gw_map_line(page, entity->points, entity->point_count, false));
    } else if (gw_most(entity->width, entity->height) * page->scale > 16 * page->unit) {
        gw_transform frame = gw_rotation(gw_direction(entity->angle));
        frame.origin = entity->position;
        gw_vec2 half = {entity->width / 2, entity->height / 2};
        gw_vec2 corners[4] = {{-half.x, -half.y}, {half.x, -half.y}, half, {-half.x, half.y}};
        for (int i = 0; i < 4; i++) {
            corners[i] = gw_transform_point(frame, corners[i]);
        }
        gw_sketch_line(&page->sketch, pen, gw_map_line(page, corners, 4, true));
    }
}

void gw_draw_entities(gw_page *page)
{
    const gw_level *level = page->level;
    gather_kinds(page);
    for (int i = 0; i < level->entity_count; i++) {
        draw_entity_shape(page, level->entities[i],
                          page->kinds.items[page->kind_of_entity[i]].color);
    }
    for (int i = 0; i < level->entity_count; i++) {
        gw_draw_pin(page, page->kinds.items[page->kind_of_entity[i]].color,
                    gw_map_point(page, level->entities[i]->position));
    }
}
