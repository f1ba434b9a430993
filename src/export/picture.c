// Lays out the picture of a level, and draws its parts in order.
#include "export/picture.h"

#include "export/picture_page.h"

enum {
    USUAL_SIZE = 1400,   // at which a unit is a pixel
    LEAST_WIDTH = 520,   // in units, so that the legend has room
    MOST_TICKS = 100000, // more would only be a blur
};

// Where the level's points lie, near the canvas and in all.
typedef struct extent {
    gw_bounds vicinity;
    gw_bounds near, all;
    int64_t near_majority;
} extent;

static void include_points(extent *found, const gw_vec2 *points, int count)
{
    for (int i = 0; i < count; i++) {
        bool near = gw_bounds_contain(found->vicinity, (gw_bounds){points[i], points[i]});
        found->near_majority += near ? 1 : -1;
        found->all = gw_bounds_include(found->all, points[i]);
        if (near) {
            found->near = gw_bounds_include(found->near, points[i]);
        }
    }
}

static double longer_side(gw_bounds bounds)
{
    return gw_most(bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y);
}

// The canvas and all about it, but not a few outliers that would shrink the rest to a dot.
static gw_bounds choose_view(gw_page *page)
{
    const gw_level *level = page->level;
    extent found = {gw_bounds_grow(level->bounds, 2 * longer_side(level->bounds)), level->bounds,
                    level->bounds, 0};
    for (int b = 0; b < level->body_count; b++) {
        const gw_body *body = level->bodies[b];
        for (int i = 0; i < body->region_count; i++) {
            include_points(&found, body->regions[i].rings[0].points,
                           body->regions[i].rings[0].count);
        }
        for (int i = 0; i < body->chain_count; i++) {
            include_points(&found, body->chains[i].points, body->chains[i].count);
        }
    }
    for (int i = 0; i < level->joint_count; i++) {
        include_points(&found, level->joints[i]->points, level->joints[i]->point_count);
    }
    for (int i = 0; i < level->entity_count; i++) {
        include_points(&found, &level->entities[i]->position, 1);
        include_points(&found, level->entities[i]->points, level->entities[i]->point_count);
    }
    page->cropped = found.near_majority > 0 && longer_side(found.all) > 8 * longer_side(found.near);
    gw_bounds view = page->cropped ? found.near : found.all;
    return longer_side(view) > 1e-6 ? view : gw_square_about(view.min, 1);
}

static void lay_out(gw_page *page, int size)
{
    gw_bounds view = choose_view(page);
    page->unit = gw_most((double)size / USUAL_SIZE, 0.85);
    page->scale = size / longer_side(view);
    gw_vec2 sides = gw_mul(gw_sub(view.max, view.min), page->scale);
    double margin = ceil(GW_PAGE_MARGIN * page->unit);
    double width = floor(gw_most(sides.x + 2 * margin, LEAST_WIDTH * page->unit) + 0.5);
    page->map = (gw_bounds){{0, 0}, {width, floor(sides.y + 2 * margin + 0.5)}};
    gw_vec2 corner = {floor((width - sides.x) / 2 + 0.5), margin};
    page->shift = gw_mul_add(corner, -page->scale, view.min);
    page->sketch.width = (int)width;
}

static void draw_canvas(gw_page *page)
{
    gw_sketch *sketch = &page->sketch;
    gw_bounds canvas = {gw_map_point(page, page->level->bounds.min),
                        gw_map_point(page, page->level->bounds.max)};
    gw_sketch_box(sketch, gw_filling(GW_RGB(0xDDE3EB)), page->map);
    gw_sketch_box(sketch, gw_filling(GW_RGB(0xF8FBFE)), canvas);
    gw_ink rule = gw_pen_of(page, GW_RGB(0xE8EEF6), 1);
    double step = page->grid_meters * page->level->pixels_per_meter * page->scale;
    for (int i = 1; canvas.min.x + i * step < canvas.max.x; i++) {
        double x = floor(canvas.min.x + i * step) + 0.5;
        gw_sketch_segment(sketch, rule, (gw_vec2){x, canvas.min.y}, (gw_vec2){x, canvas.max.y});
    }
    for (int i = 1; canvas.min.y + i * step < canvas.max.y; i++) {
        double y = floor(canvas.min.y + i * step) + 0.5;
        gw_sketch_segment(sketch, rule, (gw_vec2){canvas.min.x, y}, (gw_vec2){canvas.max.x, y});
    }
}

// The least of 1, 2, 5, 10 and so on, or of their tenths, whose squares are not crowded.
static double choose_grid(const gw_page *page)
{
    static const double factors[3] = {2, 2.5, 2};
    double least = 20 * page->unit / (page->level->pixels_per_meter * page->scale);
    double meters = 0.001;
    for (int i = 0; meters < least; i++) {
        meters *= factors[i % 3];
    }
    return meters;
}

static void write_picture(gw_buffer *buffer, const gw_level *level,
                          const gw_export_options *options,
                          void (*append)(gw_buffer *buffer, const gw_sketch *sketch))
{
    gw_page page = {.level = level,
                    .options = options,
                    .sketch = {.arena = gw_arena_open(buffer->arena)},
                    .ticks_left = MOST_TICKS};
    lay_out(&page, options->picture_size);
    page.grid_meters = choose_grid(&page);
    draw_canvas(&page);
    if (level->navigation) {
        gw_draw_navigation(&page, level->navigation);
    }
    for (int i = 0; i < level->body_count; i++) {
        gw_draw_body(&page, level->bodies[i]);
    }
    if (options->occluders) {
        gw_draw_occluders(&page);
    }
    if (options->platform_map) {
        gw_draw_platform_map(&page, options->platform_map);
    }
    // The canvas's edge shows through whatever crosses it.
    gw_bounds canvas = {gw_map_point(&page, level->bounds.min),
                        gw_map_point(&page, level->bounds.max)};
    gw_sketch_box(&page.sketch, gw_pen_of(&page, (gw_color){120, 135, 160, 170}, 1), canvas);
    for (int i = 0; i < level->joint_count; i++) {
        const gw_joint *joint = level->joints[i];
        if (joint->point_count > 0) {
            gw_draw_joint(&page, joint->type, gw_map_point(&page, joint->points[0]),
                          gw_map_point(&page, joint->points[joint->point_count - 1]));
        }
    }
    gw_draw_entities(&page);
    gw_draw_labels(&page);
    gw_draw_legend(&page);
    append(buffer, &page.sketch);
    gw_arena_close(page.sketch.arena);
}

void gw_write_svg_picture(gw_buffer *buffer, const gw_level *level,
                          const gw_export_options *options)
{
    write_picture(buffer, level, options, gw_append_sketch_svg);
}

void gw_write_png_picture(gw_buffer *buffer, const gw_level *level,
                          const gw_export_options *options)
{
    write_picture(buffer, level, options, gw_append_sketch_png);
}
