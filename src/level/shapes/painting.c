// Grids that follow one another on the same lattice are painted onto one canvas of bytes, which is
// traced. If that is all there is, its area is the answer, and the overlay never runs.
#include "level/shapes/painting.h"

#include "geometry/raster/trace.h"
#include "level/objects/materials.h"
#include "level/shapes/clips.h"

#include <string.h>

enum {
    INK_COUNT = 256,       // the values of a byte; 0 leaves a cell as it is
    ERASER = 1 << 30,      // while it is traced, the material of cells that cut what lies below
    RUN = 32,              // so many equal cells are painted at once
    SPARE_CELLS = 1 << 20, // a canvas may be this much larger than
    MOST_SPARSENESS = 8,   // so many times its patches; else they are traced one by one
};

// A grid that waits to be traced.
typedef struct sheet {
    const gw_cell_grid *grid;
    const uint8_t *inks; // for each value of a cell
} sheet;

typedef struct painter {
    gw_builder *builder;
    gw_arena *arena; // for the result
    gw_overlay_input overlay;
    bool plain;
    GW_ARRAY(sheet) sheets; // all on one lattice
    int materials[INK_COUNT];
    int ink_count;
} painter;

static int material_of(painter *p, const gw_part *part)
{
    if (p->builder->items[part->object].role == GW_ROLE_CUT) {
        return GW_EMPTY;
    }
    return p->plain ? 0 : gw_use_material(p->builder, part->object);
}

static bool is_on_grid(gw_grid grid, gw_vec2 v)
{
    return gw_same_vec2(gw_unsnap(grid, gw_snap(grid, v)), v);
}

// Whether an area that is traced on the lattice is still valid once it is snapped to the grid.
static bool keeps_areas_valid(gw_transform lattice, gw_grid grid)
{
    bool is_upright = lattice.x.y == 0 && lattice.y.x == 0 && lattice.x.x >= 2 * grid.step &&
                      lattice.y.y >= 2 * grid.step;
    return is_upright || (is_on_grid(grid, lattice.x) && is_on_grid(grid, lattice.y) &&
                          is_on_grid(grid, lattice.origin));
}

static void draw_bytes(uint8_t *to, const uint8_t *from, int count, const uint8_t *inks)
{
    for (int i = 0; i < count; i += RUN) {
        if (count - i <= RUN || memcmp(from + i, from + i + 1, RUN) != 0) {
            for (int k = i; k < gw_min(i + RUN, count); k++) {
                to[k] = inks[from[k]] ? inks[from[k]] : to[k];
            }
        } else if (inks[from[i]]) {
            memset(to + i, inks[from[i]], RUN);
        }
    }
}

static void draw_patch(uint8_t *canvas, gw_patch frame, const gw_patch *patch, const uint8_t *inks)
{
    for (int row = 0; row < patch->height; row++) {
        size_t from = (size_t)row * (size_t)patch->width;
        uint8_t *to = canvas + (size_t)(patch->y - frame.y + row) * (size_t)frame.width +
                      (patch->x - frame.x);
        if (patch->bytes) {
            draw_bytes(to, patch->bytes + from, patch->width, inks);
            continue;
        }
        for (size_t i = 0; i < (size_t)patch->width; i++) {
            uint8_t ink = inks[patch->words[from + i]];
            to[i] = ink ? ink : to[i];
        }
    }
}

// Traces one patch of a sheet; or, with no sheet, all the sheets within the frame.
static gw_area trace(painter *p, gw_arena *arena, gw_patch frame, const sheet *only)
{
    gw_arena *scratch = gw_arena_open(arena);
    size_t size = (size_t)frame.width * (size_t)frame.height;
    uint8_t *canvas = GW_ZEROED(scratch, uint8_t, size);
    if (only) {
        draw_patch(canvas, frame, &frame, only->inks);
    }
    for (int s = 0; s < p->sheets.count && !only; s++) {
        const gw_cell_grid *grid = p->sheets.items[s].grid;
        for (int i = 0; i < grid->patches.count; i++) {
            draw_patch(canvas, frame, &grid->patches.items[i], p->sheets.items[s].inks);
        }
    }
    int materials[INK_COUNT] = {GW_EMPTY};
    bool covers_others = only || p->overlay.shapes.count > 0;
    for (int ink = 1; ink < p->ink_count; ink++) {
        materials[ink] = p->materials[ink] == GW_EMPTY ? ERASER : p->materials[ink];
        for (size_t i = 0; materials[ink] == ERASER && !covers_others && i < size; i++) {
            canvas[i] = canvas[i] == ink ? 0 : canvas[i];
        }
    }
    const gw_cell_grid *grid = p->sheets.items[0].grid;
    gw_grid fine = p->builder->grid;
    bool is_smoothed = grid->is_picture && !only && keeps_areas_valid(grid->lattice, fine);
    gw_area area =
        gw_trace_cells(arena, (gw_cells){canvas, frame.width, frame.height, materials},
                       gw_compose(grid->lattice, gw_translation((gw_vec2){frame.x, frame.y})), fine,
                       is_smoothed ? p->builder->options->tolerance : 0);
    gw_arena_close(scratch);
    return area;
}

static void trace_into_overlay(painter *p, gw_patch frame, const sheet *only)
{
    gw_arena *scratch = gw_arena_open(p->arena);
    gw_area area = trace(p, scratch, frame, only);
    for (int i = 0; i < area.faces.count; i++) {
        int *material = &area.faces.items[i].material;
        *material = *material == ERASER ? GW_EMPTY : *material;
    }
    gw_overlay_add_area(&p->overlay, &area, GW_NONE);
    gw_arena_close(scratch);
}

// Finds the rectangle that holds all the sheets. Returns false if it would be mostly empty.
static bool find_frame(const painter *p, gw_patch *frame)
{
    gw_bounds all = GW_NO_BOUNDS;
    double cell_count = 0;
    for (int s = 0; s < p->sheets.count; s++) {
        const gw_cell_grid *grid = p->sheets.items[s].grid;
        for (int i = 0; i < grid->patches.count; i++) {
            const gw_patch *patch = &grid->patches.items[i];
            gw_vec2 corner = {patch->x, patch->y};
            gw_vec2 size = {patch->width, patch->height};
            all = gw_bounds_union(all, (gw_bounds){corner, gw_add(corner, size)});
            cell_count += size.x * size.y;
        }
    }
    gw_vec2 size = gw_sub(all.max, all.min);
    if (cell_count == 0 || gw_most(size.x, size.y) > GW_GRID_LIMIT ||
        size.x * size.y > MOST_SPARSENESS * cell_count + SPARE_CELLS) {
        return false;
    }
    *frame = (gw_patch){(int)all.min.x, (int)all.min.y, (int)size.x, (int)size.y, NULL, NULL};
    return true;
}

static void flush_sheets(painter *p)
{
    gw_patch frame;
    if (p->sheets.count > 0 && find_frame(p, &frame)) {
        trace_into_overlay(p, frame, NULL);
    } else {
        for (int s = 0; s < p->sheets.count; s++) {
            const sheet *one = &p->sheets.items[s];
            for (int i = 0; i < one->grid->patches.count; i++) {
                trace_into_overlay(p, one->grid->patches.items[i], one);
            }
        }
    }
    p->sheets.count = 0;
    p->ink_count = 1;
}

// Returns 0 if all inks are taken.
static uint8_t ink_of(painter *p, int material)
{
    int ink = 1;
    while (ink < p->ink_count && p->materials[ink] != material) {
        ink++;
    }
    if (ink == INK_COUNT) {
        return 0;
    }
    p->materials[ink] = material;
    p->ink_count = gw_max(p->ink_count, ink + 1);
    return (uint8_t)ink;
}

// Whether the part goes once round the lattice's first square, either way and from any corner.
static bool fills_cell(const gw_part *part, gw_transform lattice, double tolerance)
{
    static const gw_vec2 square[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    gw_polyline ring = part->lines.items[0];
    for (int way = 0; way < 8 && part->lines.count == 1 && ring.count == 4; way++) {
        bool fits = true;
        for (int i = 0; i < 4; i++) {
            gw_vec2 corner = square[(way + (way < 4 ? i : 4 - i)) % 4];
            fits = fits &&
                   gw_distance(ring.points[i], gw_transform_point(lattice, corner)) <= tolerance;
        }
        if (fits) {
            return true;
        }
    }
    return false;
}

static bool same_lattice(const gw_cell_grid *a, const gw_cell_grid *b)
{
    return gw_same_vec2(a->lattice.x, b->lattice.x) && gw_same_vec2(a->lattice.y, b->lattice.y) &&
           gw_same_vec2(a->lattice.origin, b->lattice.origin) && a->is_picture == b->is_picture;
}

// Adds the prototypes' other parts to the overlay, cell by cell. The spans are of `solids`.
static void prototype_parts(painter *p, const gw_cell_grid *grid, const int *solids,
                            const gw_span *of_prototype, const int *materials)
{
    gw_vec2_array moved = {0};
    for (gw_cell_walk cell = {.grid = grid}; gw_next_cell(&cell);) {
        gw_span span = of_prototype[cell.prototype];
        for (int i = span.first; i < span.first + span.count; i++) {
            const gw_part *part = &p->builder->solids.items[solids[i]];
            gw_vec2 shift = gw_cell_shift(grid, cell.x, cell.y);
            gw_overlay_add_shape(&p->overlay, part->fill_rule, materials[i], GW_NONE);
            for (int r = 0; r < part->lines.count; r++) {
                gw_polyline ring = part->lines.items[r];
                moved.count = 0;
                for (int k = 0; k < ring.count; k++) {
                    GW_PUSH(p->overlay.arena, moved, gw_add(ring.points[k], shift));
                }
                gw_overlay_add_ring(&p->overlay, moved.items, moved.count);
            }
        }
    }
}

// The solids are all of one grid's prototypes. A prototype's lowest part is traced if it fills the
// cell.
static void paint_grid(painter *p, const gw_cell_grid *grid, const int *solids, int count)
{
    gw_arena *scratch = p->overlay.arena;
    if (p->sheets.count > 0 && !same_lattice(p->sheets.items[0].grid, grid)) {
        flush_sheets(p);
    }
    uint8_t *inks = GW_ZEROED(scratch, uint8_t, grid->prototype_count + 1);
    gw_span *others = GW_ZEROED(scratch, gw_span, grid->prototype_count);
    int *materials = GW_ALLOC(scratch, int, count);
    int traced_count = 0;
    for (int i = 0; i < count; i++) {
        const gw_part *part = &p->builder->solids.items[solids[i]];
        int prototype = p->builder->items[part->object].prototype;
        materials[i] = material_of(p, part);
        if (others[prototype].count == 0 &&
            fills_cell(part, grid->lattice, p->builder->grid.step / 4)) {
            uint8_t ink = ink_of(p, materials[i]);
            if (ink) {
                inks[prototype + 1] = ink;
                traced_count++;
                continue;
            }
        }
        others[prototype].first = others[prototype].count++ == 0 ? i : others[prototype].first;
    }
    if (traced_count > 0) {
        GW_PUSH(scratch, p->sheets, (sheet){grid, inks});
    }
    if (traced_count < count) {
        flush_sheets(p);
        prototype_parts(p, grid, solids, others, materials);
    }
}

static int grid_of(const gw_builder *builder, int solid)
{
    return builder->items[builder->solids.items[solid].object].grid;
}

gw_area gw_paint_solids(gw_builder *builder, gw_arena *arena, gw_int_array solids, bool plain)
{
    painter p = {.builder = builder, .arena = arena, .plain = plain, .ink_count = 1};
    p.overlay = gw_begin_overlay(builder, gw_arena_open(arena));
    for (int i = 0, end; i < solids.count; i = end) {
        int grid = grid_of(builder, solids.items[i]);
        end = i + 1;
        if (grid == GW_NONE) {
            const gw_part *part = &builder->solids.items[solids.items[i]];
            flush_sheets(&p);
            gw_add_part(builder, &p.overlay, part, material_of(&p, part));
            continue;
        }
        while (end < solids.count && grid_of(builder, solids.items[end]) == grid) {
            end++;
        }
        paint_grid(&p, gw_object_at(builder, grid)->cells, solids.items + i, end - i);
    }
    gw_area area;
    gw_patch frame;
    if (p.overlay.shapes.count == 0 && p.sheets.count > 0 && find_frame(&p, &frame) &&
        keeps_areas_valid(p.sheets.items[0].grid->lattice, builder->grid)) {
        area = trace(&p, arena, frame, NULL);
    } else {
        flush_sheets(&p);
        area = gw_resolve_overlay(arena, &p.overlay);
    }
    gw_arena_close(p.overlay.arena);
    return area;
}
