#include "level/shapes/grid_lines.h"

#include "base/sort.h"
#include "level/objects/materials.h"
#include "level/shapes/painting.h"

// A prototype's line in one cell. Its ends are numbered 2 * index and 2 * index + 1.
typedef struct stroke {
    const gw_part *part;
    gw_vec2 shift;
    int material;
    bool used;
} stroke;

typedef struct joiner {
    gw_builder *builder;
    GW_ARRAY(stroke) strokes;
    int *partner; // for each end, the one that it is joined to, or GW_NONE
} joiner;

// The point that lies so many steps into the stroke from one of its ends.
static gw_vec2 point_from(const joiner *j, int end, int steps)
{
    const stroke *s = &j->strokes.items[end / 2];
    gw_polyline line = s->part->lines.items[0];
    return gw_add(line.points[end % 2 ? line.count - 1 - steps : steps], s->shift);
}

static bool may_join(const joiner *j, int end, int other)
{
    const stroke *a = &j->strokes.items[end / 2];
    const stroke *b = &j->strokes.items[other / 2];
    const gw_item *items = j->builder->items;
    return !a->part->lines.items[0].closed && !b->part->lines.items[0].closed &&
           a->material == b->material &&
           items[a->part->object].owner == items[b->part->object].owner;
}

// Ends are joined where just two meet.
static void pair_ends(joiner *j, gw_arena *work)
{
    gw_grid grid = j->builder->grid;
    int count = 2 * j->strokes.count;
    gw_keyed *ends = GW_ALLOC(work, gw_keyed, count);
    for (int i = 0; i < count; i++) {
        ends[i] = (gw_keyed){gw_sweep_key(gw_snap(grid, point_from(j, i, 0))), i};
    }
    gw_sort_keyed(work, ends, count);
    j->partner = gw_filled_ints(work, count, GW_NONE);
    for (int i = 0, next = 0; i < count; i = next) {
        while (next < count && ends[next].key == ends[i].key) {
            next++;
        }
        if (next == i + 2 && may_join(j, ends[i].index, ends[i + 1].index)) {
            j->partner[ends[i].index] = ends[i + 1].index;
            j->partner[ends[i + 1].index] = ends[i].index;
        }
    }
}

// Leaves out a point that the line would only run straight through.
static void extend(gw_builder *builder, gw_vec2_array *points, gw_vec2 point)
{
    if (points->count >= 2) {
        gw_vec2 last = points->items[points->count - 1];
        gw_vec2 before = gw_sub(last, points->items[points->count - 2]);
        gw_vec2 after = gw_sub(point, last);
        points->count -= gw_cross(before, after) == 0 && gw_dot(before, after) > 0;
    }
    GW_PUSH(builder->scratch, *points, point);
}

static void follow(joiner *j, int end)
{
    const gw_part *first = j->strokes.items[end / 2].part;
    gw_vec2_array points = {0};
    extend(j->builder, &points, point_from(j, end, 0));
    for (; end != GW_NONE && !j->strokes.items[end / 2].used; end = j->partner[end ^ 1]) {
        stroke *s = &j->strokes.items[end / 2];
        s->used = true;
        for (int i = 1; i < s->part->lines.items[0].count; i++) {
            extend(j->builder, &points, point_from(j, end, i));
        }
    }
    bool returns = end != GW_NONE && points.count > 3;
    gw_polyline line = {points.items, points.count - returns,
                        returns || first->lines.items[0].closed};
    gw_add_line(j->builder, first->object, line, false);
}

static void prototype_lines(gw_builder *builder, const gw_cell_grid *grid, int first)
{
    gw_arena *work = gw_arena_open(builder->scratch);
    int count = builder->lines.count - first;
    const gw_part *parts = GW_COPY(work, gw_part, builder->lines.items + first, count);
    builder->lines.count = first;
    gw_span *of_prototype = GW_ZEROED(work, gw_span, grid->prototype_count);
    int *materials = GW_ALLOC(work, int, count);
    for (int i = 0; i < count; i++) {
        gw_span *span = &of_prototype[builder->items[parts[i].object].prototype];
        span->first = span->count++ == 0 ? i : span->first;
        materials[i] = gw_use_material(builder, parts[i].object);
    }
    joiner j = {.builder = builder};
    double point_count = 0;
    for (gw_cell_walk cell = {.grid = grid}; gw_next_cell(&cell);) {
        gw_span span = of_prototype[cell.prototype];
        for (int i = span.first; i < span.first + span.count; i++) {
            point_count += parts[i].lines.items[0].count;
            gw_check_vertex_count(work, point_count);
            GW_PUSH(work, j.strokes,
                    (stroke){&parts[i], gw_cell_shift(grid, cell.x, cell.y), materials[i], false});
        }
    }
    pair_ends(&j, work);
    // Free ends come first; what they do not reach is a loop.
    for (int pass = 0; pass < 2; pass++) {
        for (int end = 0; end < 2 * j.strokes.count; end++) {
            if (!j.strokes.items[end / 2].used && (pass == 1 || j.partner[end] == GW_NONE)) {
                follow(&j, end);
            }
        }
    }
    gw_arena_close(work);
}

static bool is_outlined(const gw_builder *builder, int solid)
{
    const gw_item *item = &builder->items[builder->solids.items[solid].object];
    return item->role == GW_ROLE_GEOMETRY && item->tags->of[GW_KEY_OUTLINE];
}

// The rings take the material and the body of the first outlined prototype.
static void outline_cells(gw_builder *builder, int first)
{
    gw_arena *work = gw_arena_open(builder->scratch);
    gw_int_array outlined = {0};
    for (int i = first; i < builder->solids.count; i++) {
        if (is_outlined(builder, i)) {
            GW_PUSH(work, outlined, i);
        }
    }
    if (outlined.count > 0) {
        gw_area area = gw_paint_solids(builder, work, outlined, true);
        gw_add_outlines(builder, builder->solids.items[outlined.items[0]].object, &area);
        int kept = first;
        for (int i = first; i < builder->solids.count; i++) {
            if (!is_outlined(builder, i)) {
                builder->solids.items[kept++] = builder->solids.items[i];
            }
        }
        builder->solids.count = kept;
    }
    gw_arena_close(work);
}

void gw_make_grid_lines(gw_builder *builder, const gw_cell_grid *grid, int first_solid,
                        int first_line)
{
    if (builder->lines.count > first_line) {
        prototype_lines(builder, grid, first_line);
    }
    outline_cells(builder, first_solid);
}
