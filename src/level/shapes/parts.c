// Chooses the level's grid, and flattens each shape into solids and lines as the mode asks.
#include "level/builder.h"

#include "base/limits.h"
#include "base/text.h"
#include "geometry/path/flatten.h"
#include "geometry/path/stroke.h"
#include "level/shapes/clips.h"
#include "level/shapes/forms.h"
#include "level/shapes/grid_lines.h"

// An open path that is thinner than this share of its size is a line whose points were rounded.
#define THINNEST_FILL 1e-4

static bool gives_geometry(const gw_item *item)
{
    return item->role == GW_ROLE_GEOMETRY || item->role == GW_ROLE_CUT;
}

static bool has_stroke(const gw_builder *builder, const gw_object *object)
{
    return builder->options->solid == GW_SOLID_PAINTED && object->stroke.painted &&
           object->pen.width > 0;
}

// A transform that overflows leaves bounds that are infinite or not numbers at all.
static bool is_in_range(gw_bounds bounds)
{
    gw_vec2 limit = {GW_MOST_COORDINATE, GW_MOST_COORDINATE};
    return gw_bounds_contain((gw_bounds){gw_mul(limit, -1), limit}, bounds);
}

static void check_range(gw_builder *builder, gw_bounds bounds, gw_place place)
{
    if (!is_in_range(bounds)) {
        gw_choose_grid(builder->scratch, (gw_bounds){{0, 0}, {INFINITY, INFINITY}}, place);
    }
}

// The bounds of all that must lie on the grid for the object's sake.
static gw_bounds reach_of_geometry(gw_builder *builder, int index)
{
    gw_item *item = &builder->items[index];
    const gw_object *object = gw_object_at(builder, index);
    gw_bounds bounds = item->bounds;
    if (has_stroke(builder, object) && !gw_bounds_empty(bounds)) {
        bounds = gw_bounds_grow(bounds,
                                gw_pen_reach(&object->pen) * gw_largest_stretch(object->transform));
    }
    check_range(builder, bounds, gw_place_of(builder, index));
    item->clip = gw_needed_clip(builder, item->clip, bounds);
    if (item->clip != GW_NONE) {
        check_range(builder, builder->clips[item->clip].reach, gw_place_of(builder, index));
        bounds = gw_bounds_union(bounds, builder->clips[item->clip].reach);
    }
    return bounds;
}

static void choose_grid(gw_builder *builder)
{
    gw_bounds all = builder->drawing->bounds;
    for (int i = 0; i < builder->drawing->objects.count; i++) {
        const gw_item *item = &builder->items[i];
        if (gives_geometry(item)) {
            all = gw_bounds_union(all, reach_of_geometry(builder, i));
        } else if (item->role != GW_ROLE_NONE && item->role != GW_ROLE_DECORATION) {
            check_range(builder, item->bounds, gw_place_of(builder, i));
        }
    }
    gw_place canvas = {.file = builder->drawing->file, .object = "the canvas"};
    check_range(builder, builder->drawing->bounds, canvas);
    all = gw_bounds_grow(all, builder->options->roughen);
    builder->grid = gw_choose_grid(builder->scratch, all, canvas);
    builder->flatness = gw_flattening_tolerance(builder->grid, builder->options->tolerance);
}

static gw_part part_of(int object, gw_polylines lines, gw_fill_rule fill_rule)
{
    gw_part part = {
        .object = object, .lines = lines, .bounds = GW_NO_BOUNDS, .fill_rule = fill_rule};
    for (int i = 0; i < lines.count; i++) {
        gw_bounds bounds = gw_bounds_of_points(lines.items[i].points, lines.items[i].count);
        part.bounds = gw_bounds_union(part.bounds, bounds);
    }
    return part;
}

void gw_add_line(gw_builder *builder, int object, gw_polyline line, bool straight)
{
    gw_polylines lines = {GW_COPY(builder->scratch, gw_polyline, &line, 1), 1};
    gw_part part = part_of(object, lines, GW_FILL_NONZERO);
    part.straight = straight;
    GW_PUSH(builder->scratch, builder->lines, part);
}

void gw_add_outlines(gw_builder *builder, int object, const gw_area *area)
{
    const gw_region *regions = gw_area_regions(builder->scratch, area, builder->grid);
    for (int i = 0; i < area->faces.count; i++) {
        for (int j = 0; j < regions[i].ring_count; j++) {
            gw_ring ring = regions[i].rings[j];
            gw_add_line(builder, object, (gw_polyline){ring.points, ring.count, true}, false);
        }
    }
}

static bool is_outline(const gw_builder *builder, const gw_item *item)
{
    // One-way platforms are terrain to the designer, though they are bodies apart.
    uint32_t own_body = GW_KEY_BIT(GW_KEY_BODY) | GW_KEY_BIT(GW_KEY_SENSOR);
    bool by_mode =
        builder->options->solid == GW_SOLID_OUTLINES && !gw_has_any_key(item->tags, own_body);
    return item->role == GW_ROLE_GEOMETRY && item->grid == GW_NONE &&
           (by_mode || item->tags->of[GW_KEY_OUTLINE]);
}

static bool is_solid_form(const gw_builder *builder, const gw_object *object, gw_polyline line)
{
    gw_bounds bounds = gw_bounds_of_points(line.points, line.count);
    double tolerance =
        gw_most(builder->grid.step, THINNEST_FILL * gw_distance(bounds.min, bounds.max));
    return line.closed || (object->fill.painted && gw_has_area(line, tolerance));
}

// A path that comes back to its start is closed, whether or not it says so.
static gw_polyline closed_if_it_returns(gw_polyline line)
{
    if (!line.closed && line.count > 3 &&
        gw_same_vec2(line.points[0], line.points[line.count - 1])) {
        line.count--;
        line.closed = true;
    }
    return line;
}

static void take_by_form(gw_builder *builder, int index)
{
    const gw_item *item = &builder->items[index];
    const gw_object *object = gw_object_at(builder, index);
    gw_polylines lines = gw_flatten_object(builder, object);
    GW_ARRAY(gw_polyline) rings = {0};
    int lines_before = builder->lines.count;
    gw_subpath subpath = {0};
    for (int i = 0; i < lines.count && gw_next_subpath(object->path, &subpath); i++) {
        gw_polyline line = closed_if_it_returns(lines.items[i]);
        if (item->role == GW_ROLE_JOINT) {
            if (subpath.count > 0 || object->is_anchored) {
                gw_add_line(builder, index, line, gw_is_straight(subpath));
            }
        } else if (!is_solid_form(builder, object, line)) {
            if (line.count > 1) {
                gw_add_line(builder, index, line, gw_is_straight(subpath));
            }
        } else if ((is_outline(builder, item) || object->is_hollow) && line.count > 1) {
            line.closed = line.count > 2;
            gw_add_line(builder, index, line, false);
        } else if (gw_has_area(line, 0)) {
            GW_PUSH(builder->scratch, rings, line);
        }
    }
    if (rings.count > 0) {
        gw_part part = part_of(index, (gw_polylines){rings.items, rings.count}, object->fill_rule);
        GW_PUSH(builder->scratch, builder->solids, part);
    } else if (builder->lines.count == lines_before) {
        gw_warn(builder->report, gw_place_of(builder, index),
                "it is too small or too flat to give anything; enlarge it, delete it, or tag it "
                "'ignore'");
    }
}

// Of decoration, only what could be a joint is flattened.
static void take_straight_lines(gw_builder *builder, int index)
{
    const gw_object *object = gw_object_at(builder, index);
    gw_subpath subpath = {0};
    if (!is_in_range(builder->items[index].bounds) || !gw_next_subpath(object->path, &subpath) ||
        subpath.closed || !gw_is_straight(subpath) || gw_next_subpath(object->path, &subpath)) {
        return;
    }
    gw_polylines lines = gw_flatten_object(builder, object);
    gw_polyline line = closed_if_it_returns(lines.items[0]);
    if (line.count > 1 && !is_solid_form(builder, object, line)) {
        gw_add_line(builder, index, line, true);
    }
}

// Replaces the solids from `first` on with the rings of their union.
static void outline_solids(gw_builder *builder, int index, int first)
{
    gw_arena *work = gw_arena_open(builder->scratch);
    gw_overlay_input overlay = gw_begin_overlay(builder, work);
    for (int i = first; i < builder->solids.count; i++) {
        gw_add_part(builder, &overlay, &builder->solids.items[i], 0);
    }
    builder->solids.count = first;
    builder->items[index].clip = GW_NONE;
    gw_area area = gw_resolve_overlay(work, &overlay);
    gw_add_outlines(builder, index, &area);
    gw_arena_close(work);
}

static void add_paint(gw_builder *builder, int index, gw_polylines rings, gw_fill_rule fill_rule)
{
    for (int i = 0; i < rings.count; i++) {
        if (gw_has_area(rings.items[i], 0)) {
            GW_PUSH(builder->scratch, builder->solids, part_of(index, rings, fill_rule));
            return;
        }
    }
}

// Returns false if the shape paints nothing.
static bool take_paint(gw_builder *builder, int index)
{
    gw_arena *scratch = builder->scratch;
    const gw_object *object = gw_object_at(builder, index);
    int first = builder->solids.count;
    if (object->fill.painted) {
        add_paint(builder, index, gw_flatten_object(builder, object), object->fill_rule);
    }
    if (has_stroke(builder, object)) {
        add_paint(builder, index,
                  gw_counted_lines(builder, gw_stroke_path(scratch, object->path, &object->pen,
                                                           object->transform, builder->flatness)),
                  GW_FILL_NONZERO);
    }
    bool paints = builder->solids.count > first;
    if (paints && is_outline(builder, &builder->items[index])) {
        outline_solids(builder, index, first);
    }
    return paints;
}

// Returns the object after the grid's prototypes.
static int take_prototypes(gw_builder *builder, int grid)
{
    int first_solid = builder->solids.count;
    int first_line = builder->lines.count;
    int i = grid + 1;
    for (; i < builder->items[grid].end && builder->items[i].grid == grid; i++) {
        if (gives_geometry(&builder->items[i])) {
            take_by_form(builder, i);
        }
    }
    gw_make_grid_lines(builder, gw_object_at(builder, grid)->cells, first_solid, first_line);
    return i;
}

void gw_make_parts(gw_builder *builder)
{
    gw_study_clips(builder);
    choose_grid(builder);
    bool by_paint = builder->options->solid == GW_SOLID_PAINTED;
    int unpainted_count = 0;
    int first_unpainted = GW_NONE;
    for (int i = 0; i < builder->drawing->objects.count; i++) {
        const gw_item *item = &builder->items[i];
        gw_set_subject(builder->arena, gw_place_of(builder, i));
        if (gw_object_at(builder, i)->cells) {
            i = take_prototypes(builder, i) - 1;
        } else if (item->traced) {
            add_paint(builder, i, gw_counted_lines(builder, *item->traced), GW_FILL_NONZERO);
        } else if (item->role == GW_ROLE_DECORATION) {
            take_straight_lines(builder, i);
        } else if (item->role == GW_ROLE_JOINT || (gives_geometry(item) && !by_paint)) {
            take_by_form(builder, i);
        } else if (gives_geometry(item) && !take_paint(builder, i)) {
            first_unpainted = unpainted_count++ == 0 ? i : first_unpainted;
        }
    }
    gw_set_subject(builder->arena, (gw_place){.file = builder->drawing->file});
    if (unpainted_count > 0) {
        gw_warn(builder->report, gw_place_of(builder, first_unpainted),
                "it paints nothing, and so gives nothing%s; give it a fill or a stroke, tag it "
                "'ignore', or use the option 'solid' set to 'shapes'",
                unpainted_count > 1
                    ? gw_format_text(builder->scratch, " (like %d more)", unpainted_count - 1)
                    : "");
    }
}

gw_polylines gw_counted_lines(gw_builder *builder, gw_polylines lines)
{
    for (int i = 0; i < lines.count; i++) {
        builder->vertex_count += lines.items[i].count;
    }
    gw_check_vertex_count(builder->scratch, builder->vertex_count);
    return lines;
}

gw_polylines gw_flatten_object(gw_builder *builder, const gw_object *object)
{
    return gw_counted_lines(builder, gw_flatten_path(builder->scratch, object->path,
                                                     object->transform, builder->flatness));
}
