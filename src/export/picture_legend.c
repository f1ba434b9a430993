// Draws what is below the map: a key to all that it shows, and the warnings in full.
#include "base/number.h"
#include "export/picture_page.h"

#include <groundwork/navigation.h>

#include <string.h>

enum {
    ROW_HEIGHT = 26, // units
    LINE_HEIGHT = 19,
    HEADING_WIDTH = 92,
    LONGEST_NAME = 32, // characters
    MOST_ENTRIES = 40, // under one heading
    MOST_MESSAGE_LINES = 8,
};

// Entries flow from left to right, in rows under their headings.
typedef struct legend {
    gw_page *page;
    gw_vec2 at;          // the left end of the next entry, half way up
    const char *heading; // waits for its first entry
} legend;

static void write_text(const legend *self, gw_color color, gw_vec2 at, const char *text)
{
    gw_sketch_text(&self->page->sketch, gw_filling(color), at, GW_TEXT_SIZE * self->page->unit,
                   text);
}

// Writes an entry's text, and returns the box before it, `width` units wide, for its symbol.
static gw_bounds add_entry(legend *self, double width, const char *text)
{
    gw_page *page = self->page;
    double unit = page->unit;
    double indent = width > 0 ? (width + 8) * unit : 0;
    double length = indent + gw_text_width(page, text);
    if (self->heading || self->at.x + length > page->map.max.x - GW_PAGE_MARGIN * unit) {
        self->at =
            (gw_vec2){(GW_PAGE_MARGIN + HEADING_WIDTH) * unit, self->at.y + ROW_HEIGHT * unit};
    }
    if (self->heading) {
        write_text(self, GW_GREY, (gw_vec2){GW_PAGE_MARGIN * unit, self->at.y}, self->heading);
        self->heading = NULL;
    }
    gw_vec2 at = self->at;
    write_text(self, GW_DARK, (gw_vec2){at.x + indent, at.y}, text);
    self->at.x += length + 22 * unit;
    return (gw_bounds){{at.x, at.y - 6 * unit}, {at.x + width * unit, at.y + 6 * unit}};
}

static void add_remainder(legend *self, int count, int most)
{
    if (count > most) {
        add_entry(self, 0, gw_format_text(self->page->sketch.arena, "and %d more", count - most));
    }
}

static const char *counted(const legend *self, const char *name, int count)
{
    gw_arena *arena = self->page->sketch.arena;
    name = gw_shorten(arena, name, LONGEST_NAME);
    return count > 1 ? gw_format_text(arena, "%s (%d)", name, count) : name;
}

static gw_vec2 across(gw_bounds box, double share)
{
    return (gw_vec2){box.min.x + share * (box.max.x - box.min.x), (box.min.y + box.max.y) / 2};
}

// Those in use. One that only overrides another's numbers has its colour, and goes under its name.
static void list_materials(legend *self)
{
    gw_page *page = self->page;
    const gw_level *level = page->level;
    bool *used = GW_ZEROED(page->sketch.arena, bool, level->material_count);
    for (int b = 0; b < level->body_count; b++) {
        const gw_body *body = level->bodies[b];
        for (int i = 0; i < body->region_count; i++) {
            used[level->materials[body->regions[i].material]->base] = true;
        }
        for (int i = 0; i < body->chain_count; i++) {
            used[level->materials[body->chains[i].materials[0]]->base] = true;
        }
    }
    self->heading = "materials";
    int count = 0;
    for (int i = 0; i < level->material_count; i++) {
        if (used[i] && count++ < MOST_ENTRIES) {
            gw_color color = level->materials[i]->color;
            color.a = 255;
            gw_bounds box = add_entry(self, 18, counted(self, level->materials[i]->name, 1));
            gw_sketch_box(&page->sketch, gw_filling(color), box);
            gw_sketch_box(&page->sketch, gw_pen_of(page, GW_GREY, 0.8), box);
        }
    }
    add_remainder(self, count, MOST_ENTRIES);
}

static void list_bodies(legend *self)
{
    static const char *const names[GW_LOOK_COUNT] = {"static", "dynamic", "kinematic", "one-way",
                                                     "sensor"};
    gw_page *page = self->page;
    int counts[GW_LOOK_COUNT] = {0};
    int two_sided = 0;
    for (int b = 0; b < page->level->body_count; b++) {
        const gw_body *body = page->level->bodies[b];
        counts[gw_look_of(body)] += body->region_count > 0 || body->chain_count > 0;
        for (int i = 0; i < body->chain_count; i++) {
            two_sided += body->chains[i].two_sided;
        }
    }
    self->heading = "bodies";
    page->ticks_left = 100; // even if the map used up its own
    for (int look = 0; look < GW_LOOK_COUNT; look++) {
        if (counts[look] > 0) {
            gw_bounds box = add_entry(self, 27, counted(self, names[look], counts[look]));
            double y = box.max.y - 3 * page->unit;
            const gw_vec2 ends[2] = {{box.min.x, y}, {box.max.x, y}};
            gw_draw_edge(page, (gw_body_look)look, (gw_polyline){ends, 2, false});
        }
    }
    if (two_sided > 0) {
        gw_bounds box = add_entry(self, 27, counted(self, "two-sided line", two_sided));
        const gw_vec2 ends[2] = {across(box, 0), across(box, 1)};
        gw_draw_two_sided(page, GW_LOOK_STATIC, GW_WHITE, (gw_polyline){ends, 2, false});
    }
}

static void list_joints(legend *self)
{
    const gw_level *level = self->page->level;
    self->heading = "joints";
    for (gw_joint_type type = GW_JOINT_ROD; type <= GW_JOINT_WHEEL; type++) {
        int count = 0;
        for (int i = 0; i < level->joint_count; i++) {
            count += level->joints[i]->type == type;
        }
        if (count > 0) {
            double width = type == GW_JOINT_HINGE || type == GW_JOINT_WELD ? 12 : 36;
            gw_bounds box = add_entry(self, width, counted(self, gw_joint_type_name(type), count));
            gw_draw_joint(self->page, type, across(box, 0.05), across(box, 0.95));
        }
    }
}

static void list_entities(legend *self)
{
    gw_page *page = self->page;
    self->heading = "entities";
    for (int i = 0; i < gw_min(page->kinds.count, MOST_ENTRIES); i++) {
        gw_entity_kind kind = page->kinds.items[i];
        gw_bounds box =
            add_entry(self, 12, counted(self, *kind.name ? kind.name : "no kind", kind.count));
        gw_draw_pin(page, kind.color, across(box, 0.5));
    }
    add_remainder(self, page->kinds.count, MOST_ENTRIES);
}

static void describe_navigation(legend *self, const gw_navigation_mesh *mesh)
{
    gw_page *page = self->page;
    gw_arena *arena = page->sketch.arena;
    self->heading = "navigation";
    const char *text =
        gw_format_text(arena, "%d polygon%s, for a radius of %s px", mesh->polygon_count,
                       mesh->polygon_count == 1 ? "" : "s", gw_number_text(arena, mesh->radius));
    gw_bounds box = add_entry(self, 18, text);
    gw_sketch_box(&page->sketch, gw_filling(GW_FREE_SPACE_COLOR), box);
    gw_sketch_box(&page->sketch, gw_pen_of(page, GW_FREE_EDGE_COLOR, 1.1), box);
}

static void describe_line(legend *self, gw_color color, double units, const char *text)
{
    gw_bounds box = add_entry(self, 18, text);
    double y = (box.min.y + box.max.y) / 2;
    gw_sketch_segment(&self->page->sketch, gw_pen_of(self->page, color, units),
                      (gw_vec2){box.min.x, y}, (gw_vec2){box.max.x, y});
}

static void describe_overlays(legend *self, const gw_export_options *options)
{
    if (options->platform_map) {
        self->heading = "agent";
        describe_line(self, GW_SURFACE_COLOR, 3.5, "stands");
        describe_line(self, GW_JUMP_COLOR, 1.5, "jumps, to the dot");
        describe_line(self, GW_DROP_COLOR, 1.5, "drops");
    }
    if (options->occluders) {
        self->heading = "light";
        describe_line(self, GW_OCCLUDER_COLOR, 3, "casts a shadow");
    }
}

static void describe_canvas(legend *self)
{
    const gw_level *level = self->page->level;
    gw_arena *arena = self->page->sketch.arena;
    gw_vec2 sides = gw_sub(level->bounds.max, level->bounds.min);
    int pieces = 0;
    int chains = 0;
    for (int i = 0; i < level->body_count; i++) {
        pieces += level->bodies[i]->piece_count;
        chains += level->bodies[i]->chain_count;
    }
    self->heading = "level";
    add_entry(self, 0,
              gw_format_text(arena, "%s x %s px", gw_number_text(arena, sides.x),
                             gw_number_text(arena, sides.y)));
    add_entry(
        self, 0,
        gw_format_text(arena, "squares of %s m", gw_number_text(arena, self->page->grid_meters)));
    add_entry(self, 0, gw_format_text(arena, "%d convex piece%s", pieces, pieces == 1 ? "" : "s"));
    add_entry(self, 0, gw_format_text(arena, "%d chain%s", chains, chains == 1 ? "" : "s"));
    if (self->page->cropped) {
        add_entry(self, 0, "more lies far outside this view");
    }
}

// The file goes without its folder, so that the picture is the same wherever it was made.
static const char *describe_warning(gw_arena *arena, const gw_problem *warning)
{
    gw_buffer text = {.arena = arena};
    const char *file = warning->file + strlen(warning->file);
    while (file > warning->file && file[-1] != '/' && file[-1] != '\\') {
        file--;
    }
    gw_append(&text, file);
    if (warning->line > 0) {
        gw_append_format(&text, *file ? ":%d" : "line %d", warning->line);
    }
    gw_append(&text, text.size > 0 ? ": " : "");
    if (*warning->object) {
        gw_append_format(&text, "'%s': ", gw_shorten(arena, warning->object, 2 * LONGEST_NAME));
    }
    gw_append(&text, warning->message);
    return gw_buffer_text(&text);
}

// Where a line of at most that many characters ends: at a space, if it has one.
static const char *end_of_line(const char *text, int columns)
{
    const char *space = NULL;
    for (int i = 0; i < columns && *text; i++) {
        gw_next_utf8(&text);
        space = *text == ' ' ? text : space;
    }
    return *text && space ? space : text;
}

static void list_warnings(legend *self)
{
    gw_page *page = self->page;
    gw_arena *arena = page->sketch.arena;
    double left = (GW_PAGE_MARGIN + 2 * GW_BADGE_RADIUS + 10) * page->unit;
    int columns =
        (int)((page->map.max.x - GW_PAGE_MARGIN * page->unit - left) / gw_text_width(page, "x"));
    int count = page->level->warning_count;
    for (int i = 0; i < gw_min(count, GW_MOST_NUMBERED_WARNINGS); i++) {
        self->at.y += (ROW_HEIGHT + (i == 0 ? 8 : 0)) * page->unit;
        gw_draw_warning_badge(
            page, i + 1, (gw_vec2){(GW_PAGE_MARGIN + GW_BADGE_RADIUS) * page->unit, self->at.y});
        const char *text = describe_warning(arena, page->level->warnings[i]);
        for (text = gw_shorten(arena, text, columns * MOST_MESSAGE_LINES); *text;) {
            const char *end = end_of_line(text, columns);
            write_text(self, GW_DARK, (gw_vec2){left, self->at.y},
                       gw_copy_slice(arena, text, (size_t)(end - text)));
            text = gw_skip_space(end);
            self->at.y += *text ? LINE_HEIGHT * page->unit : 0;
        }
    }
    self->heading = "warnings";
    add_remainder(self, count, GW_MOST_NUMBERED_WARNINGS);
}

void gw_draw_legend(gw_page *page)
{
    // The panel hides whatever runs off the map. Its height is not yet known, and may overshoot.
    gw_bounds panel = {{0, page->map.max.y},
                       {page->map.max.x, page->map.max.y + 16384 * page->unit}};
    gw_sketch_box(&page->sketch, gw_filling(GW_WHITE), panel);
    legend self = {page, {0, panel.min.y - 4 * page->unit}, NULL};
    list_materials(&self);
    list_bodies(&self);
    list_joints(&self);
    list_entities(&self);
    if (page->level->navigation) {
        describe_navigation(&self, page->level->navigation);
    }
    describe_overlays(&self, page->options);
    describe_canvas(&self);
    list_warnings(&self);
    page->sketch.height = (int)ceil(self.at.y + (GW_PAGE_MARGIN + 4) * page->unit);
}
