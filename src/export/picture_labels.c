// Places the words and numbers on the map. Each takes the first free spot about its point, the most
// important first, and a name that finds none is left to the legend.
#include "base/sort.h"
#include "base/table.h"
#include "export/font.h"
#include "export/picture_page.h"

enum {
    CELL = 4,           // units along a cell of the map
    LONGEST_LABEL = 24, // characters
    FEW_OF_A_KIND = 3,  // of more than this, only one is named
    MOST_LABELS = 80,
};

const char *gw_shorten(gw_arena *arena, const char *text, int most)
{
    if (gw_count_characters(text) <= most) {
        return text;
    }
    const char *end = text;
    for (int i = 0; i < most - 3; i++) {
        gw_next_utf8(&end);
    }
    return gw_format_text(arena, "%.*s...", (int)(end - text), text);
}

double gw_text_width(const gw_page *page, const char *text)
{
    return gw_count_characters(text) * GW_FONT_ADVANCE * GW_TEXT_SIZE * page->unit;
}

typedef struct labeller {
    gw_page *page;
    double cell;
    int columns;
    bool *taken; // for each cell of the map, whether a label or a symbol is there
    int label_count;
} labeller;

// Takes the box, if it is on the map, and is free or `by_force`.
static bool take(labeller *self, gw_bounds box, bool by_force)
{
    if (!gw_bounds_contain(self->page->map, box)) {
        return false;
    }
    for (int pass = by_force; pass < 2; pass++) {
        for (int y = (int)(box.min.y / self->cell); y <= (int)(box.max.y / self->cell); y++) {
            for (int x = (int)(box.min.x / self->cell); x <= (int)(box.max.x / self->cell); x++) {
                bool *cell = &self->taken[y * self->columns + x];
                if (pass == 0 && *cell) {
                    return false;
                }
                *cell |= pass == 1;
            }
        }
    }
    return true;
}

// Finds room for a box of that half size, `gap` away from a point, and gives its centre.
static bool find_room(labeller *self, gw_vec2 at, gw_vec2 half, gw_vec2 gap, gw_vec2 *center)
{
    static const gw_vec2 ways[] = {{0, -1}, {1, 0},   {-1, 0}, {0, 1},
                                   {1, -1}, {-1, -1}, {1, 1},  {-1, 1}};
    for (int i = 0; i < GW_COUNT_OF(ways); i++) {
        *center =
            (gw_vec2){at.x + ways[i].x * (half.x + gap.x), at.y + ways[i].y * (half.y + gap.y)};
        if (take(self, (gw_bounds){gw_sub(*center, half), gw_add(*center, half)}, false)) {
            return true;
        }
    }
    return false;
}

static bool add_label(labeller *self, const char *text, gw_color color, gw_vec2 at, gw_vec2 gap)
{
    gw_page *page = self->page;
    text = gw_shorten(page->sketch.arena, text, LONGEST_LABEL);
    gw_vec2 half = {gw_text_width(page, text) / 2, GW_TEXT_SIZE * page->unit / 2};
    gw_vec2 center;
    if (!*text || self->label_count == MOST_LABELS || !find_room(self, at, half, gap, &center)) {
        return false;
    }
    self->label_count++;
    center.x -= half.x;
    gw_sketch_text(&page->sketch, gw_pen_of(page, color, 3), center, GW_TEXT_SIZE * page->unit,
                   text);
    return true;
}

// A dot where each warning lies, or at the nearest edge of the map, and a line to its number.
static void mark_warnings(labeller *self)
{
    gw_page *page = self->page;
    gw_bounds inside = gw_bounds_grow(page->map, -4 * page->unit);
    gw_vec2 half = gw_mul((gw_vec2){1, 1}, GW_BADGE_RADIUS * page->unit);
    gw_vec2 badges[GW_MOST_NUMBERED_WARNINGS];
    bool placed[GW_MOST_NUMBERED_WARNINGS] = {false};
    for (int i = 0; i < page->level->warning_count; i++) {
        if (!page->level->warnings[i]->located) {
            continue;
        }
        gw_vec2 at = gw_map_point(page, page->level->warnings[i]->position);
        at = (gw_vec2){gw_clamp(at.x, inside.min.x, inside.max.x),
                       gw_clamp(at.y, inside.min.y, inside.max.y)};
        for (int ring = 0; ring < 8 && i < GW_MOST_NUMBERED_WARNINGS && !placed[i]; ring++) {
            placed[i] = find_room(self, at, half, gw_mul(half, 1 + 1.5 * ring), &badges[i]);
            if (placed[i]) {
                gw_sketch_segment(&page->sketch, gw_pen_of(page, GW_WARNING_COLOR, 1.4), at,
                                  badges[i]);
            }
        }
        gw_sketch_circle(&page->sketch, gw_filling(GW_WHITE), at, 4 * page->unit);
        gw_sketch_circle(&page->sketch, gw_filling(GW_WARNING_COLOR), at, 3 * page->unit);
    }
    for (int i = 0; i < GW_MOST_NUMBERED_WARNINGS; i++) {
        if (placed[i]) {
            gw_draw_warning_badge(page, i + 1, badges[i]);
        }
    }
}

// The rarest kinds go first.
static void label_entities(labeller *self)
{
    gw_page *page = self->page;
    int count = page->level->entity_count;
    gw_keyed *order = GW_ALLOC(page->sketch.arena, gw_keyed, count);
    for (int i = 0; i < count; i++) {
        order[i] = (gw_keyed){(uint64_t)page->kinds.items[page->kind_of_entity[i]].count, i};
        gw_vec2 at = gw_map_point(page, page->level->entities[i]->position);
        take(self, gw_square_about(at, 4 * page->unit), true);
    }
    gw_sort_keyed(page->sketch.arena, order, count);
    for (int i = 0; i < count; i++) {
        const gw_entity *entity = page->level->entities[order[i].index];
        gw_entity_kind *kind = &page->kinds.items[page->kind_of_entity[order[i].index]];
        if (!kind->labelled || kind->count <= FEW_OF_A_KIND || !*kind->name) {
            double height =
                gw_clamp(entity->height * page->scale / 2, 4 * page->unit, 24 * page->unit);
            gw_vec2 gap = {9 * page->unit, height + 5 * page->unit};
            kind->labelled |= add_label(self, *kind->name ? kind->name : entity->name, GW_DARK,
                                        gw_map_point(page, entity->position), gap);
        }
    }
}

// Where a body's first chain lies on the map. Its other parts may be far apart.
static gw_bounds box_of_body(gw_page *page, const gw_body *body)
{
    if (body->chain_count == 0) {
        return GW_NO_BOUNDS;
    }
    gw_polyline line = gw_map_line(page, body->chains[0].points, body->chains[0].count, false);
    return gw_bounds_of_points(line.points, line.count);
}

// Of bodies that share a name, one is labelled. One that is tiny on the map is not, and one that is
// small is not written over.
static void label_bodies(labeller *self)
{
    gw_page *page = self->page;
    const gw_level *level = page->level;
    for (int b = 1; b < level->body_count; b++) {
        gw_bounds box = box_of_body(page, level->bodies[b]);
        if (gw_distance(box.min, box.max) < 100 * page->unit) {
            take(self, box, true);
        }
    }
    gw_table labelled = {0};
    for (int b = 1; b < level->body_count; b++) {
        gw_bounds box = box_of_body(page, level->bodies[b]);
        gw_vec2 half = gw_mul(gw_sub(box.max, box.min), 0.5);
        int *done = gw_table_slot(page->sketch.arena, &labelled, level->bodies[b]->name);
        if (*done == GW_NONE && gw_most(half.x, half.y) > 6 * page->unit &&
            add_label(self, level->bodies[b]->name, GW_GREY, gw_add(box.min, half),
                      gw_mul_add(half, 9 * page->unit, (gw_vec2){1, 1}))) {
            *done = b;
        }
    }
}

void gw_draw_labels(gw_page *page)
{
    labeller self = {.page = page, .cell = CELL * page->unit};
    self.columns = (int)(page->map.max.x / self.cell) + 1;
    int rows = (int)(page->map.max.y / self.cell) + 1;
    self.taken = GW_ZEROED(page->sketch.arena, bool, self.columns *rows);
    mark_warnings(&self);
    label_entities(&self);
    label_bodies(&self);
}
