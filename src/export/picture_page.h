// What the parts of a level's picture share. From the top down, the page holds the map, the legend
// and the warnings. Points are the page's pixels, unless they are said to be the level's.
#pragma once

#include "export/sketch.h"
#include "math/vector.h"

#include <groundwork/export.h>

#define GW_RGB(hex)                                                                                \
    ((gw_color){(uint8_t)((hex) >> 16), (uint8_t)((hex) >> 8 & 255), (uint8_t)((hex)&255), 255})
#define GW_DARK GW_RGB(0x1F2A3A)
#define GW_GREY GW_RGB(0x66748A)
#define GW_WHITE GW_RGB(0xFFFFFF)
#define GW_FREE_SPACE_COLOR GW_RGB(0xD3EEF8)
#define GW_FREE_EDGE_COLOR GW_RGB(0x2389B5)
#define GW_OCCLUDER_COLOR GW_RGB(0x4A1D86)
#define GW_SURFACE_COLOR GW_RGB(0x00A878)
#define GW_JUMP_COLOR GW_RGB(0xE8590C)
#define GW_DROP_COLOR GW_RGB(0x1C64E0)
#define GW_WARNING_COLOR GW_RGB(0xD91E2A)

// In units.
enum {
    GW_TEXT_SIZE = 14,
    GW_PAGE_MARGIN = 18,
    GW_BADGE_RADIUS = 11
};

// Bodies that are drawn alike.
typedef enum gw_body_look {
    GW_LOOK_STATIC,
    GW_LOOK_DYNAMIC,
    GW_LOOK_KINEMATIC,
    GW_LOOK_ONE_WAY,
    GW_LOOK_SENSOR,
    GW_LOOK_COUNT,
} gw_body_look;

// The entities of one kind.
typedef struct gw_entity_kind {
    const char *name;
    gw_color color;
    int count;
    bool labelled;
} gw_entity_kind;

typedef struct gw_page {
    const gw_level *level;
    const gw_export_options *options;
    gw_sketch sketch;
    double unit; // the pixels in which symbols, pens and text are measured
    gw_bounds map;
    double scale;       // from the level to the map,
    gw_vec2 shift;      // and then this
    bool cropped;       // something lies too far from the canvas to be shown
    double grid_meters; // the side of a square of the canvas
    int ticks_left;
    GW_ARRAY(gw_vec2) points; // what gw_map_line last gave
    GW_ARRAY(gw_entity_kind) kinds;
    int *kind_of_entity;
} gw_page;

static inline gw_vec2 gw_map_point(const gw_page *page, gw_vec2 level_point)
{
    return gw_mul_add(page->shift, page->scale, level_point);
}

static inline gw_ink gw_pen_of(const gw_page *page, gw_color color, double units)
{
    return (gw_ink){color, units * page->unit};
}

static inline gw_bounds gw_square_about(gw_vec2 center, double reach)
{
    return gw_bounds_grow((gw_bounds){center, center}, reach);
}

// picture_bodies.c

// The level's points on the map, until the next call.
gw_polyline gw_map_line(gw_page *page, const gw_vec2 *points, int count, bool closed);
gw_body_look gw_look_of(const gw_body *body);
void gw_draw_body(gw_page *page, const gw_body *body);
// The edge of a solid, with ticks on the side from which it blocks.
void gw_draw_edge(gw_page *page, gw_body_look look, gw_polyline line);
void gw_draw_two_sided(gw_page *page, gw_body_look look, gw_color color, gw_polyline line);

// picture_navigation.c

void gw_draw_navigation(gw_page *page, const struct gw_navigation_mesh *mesh);

// picture_platformer.c

void gw_draw_occluders(gw_page *page);
void gw_draw_platform_map(gw_page *page, const gw_platform_map *map);

// picture_symbols.c

void gw_draw_joint(gw_page *page, gw_joint_type type, gw_vec2 a, gw_vec2 b);
void gw_draw_pin(gw_page *page, gw_color color, gw_vec2 at);
void gw_draw_warning_badge(gw_page *page, int number, gw_vec2 at);
// Also gathers the page's kinds.
void gw_draw_entities(gw_page *page);

// picture_labels.c

// Past this many, a warning has neither its number on the map nor its message below.
enum {
    GW_MOST_NUMBERED_WARNINGS = 40
};

// Marks the warnings, and names entities and bodies wherever there is room.
void gw_draw_labels(gw_page *page);
// The text, or its start and "...", in at most that many characters.
const char *gw_shorten(gw_arena *arena, const char *text, int most);
double gw_text_width(const gw_page *page, const char *text);

// picture_legend.c

// Draws all that is below the map, and sets the sketch's height.
void gw_draw_legend(gw_page *page);
