// Flood fills by runs, over the map as it will be once a carve is made. The map itself is only
// read, so running out of memory here changes nothing.
//
// Most craters leave the ground round them in one piece, which a fill within their own box shows.
// Only ground that falls apart within the box is followed beyond it, on a budget that grows until
// the outcome is plain. So the work is in proportion to what broke off, and not to what remains.
#include "terrain/pixels/loose_pixels.h"

#include "base/sets.h"
#include "geometry/raster/trace.h"
#include "level/mass.h"
#include "terrain/pixels/map.h"
#include "terrain/pixels/pixel_edit.h"
#include "terrain/pixels/pixels.h"

#define FIRST_BUDGET 2048    // pixels
#define TRACE_TOLERANCE 0.75 // of a pixel, which smooths the steps away

typedef struct flood {
    gw_arena *arena;
    const gw_terrain *terrain;
    gw_crop within; // no fill leaves this
    double budget;  // of pixels for each fill, which then also stops once it is anchored; or 0
    gw_crop box;
    const bool *is_carved; // for each pixel of the box
    gw_cell_map starts;    // the first pixel of each run that has been reached
    gw_int_array owners;   // the lump of each of those
    gw_lumps lumps;
} flood;

static bool holds(gw_crop crop, int x, int y)
{
    return x >= crop.x && y >= crop.y && x < crop.x + crop.width && y < crop.y + crop.height;
}

static size_t place_in(gw_crop crop, int x, int y)
{
    return (size_t)(y - crop.y) * (size_t)crop.width + (size_t)(x - crop.x);
}

static bool is_solid(const flood *f, int x, int y)
{
    return holds(f->within, x, y) && gw_map_byte(&f->terrain->map->view, x, y) != 0 &&
           !(holds(f->box, x, y) && f->is_carved[place_in(f->box, x, y)]);
}

static gw_crop run_at(const flood *f, int x, int y)
{
    int end = x + 1;
    while (is_solid(f, x - 1, y)) {
        x--;
    }
    while (is_solid(f, end, y)) {
        end++;
    }
    return (gw_crop){x, y, end - x, 1};
}

static int owner_of(const flood *f, gw_crop run)
{
    int index = gw_cell_map_get(&f->starts, (gw_cell){run.x, run.y});
    int owner = index == GW_NONE ? GW_NONE : f->owners.items[index];
    return owner != GW_NONE && f->lumps.items[owner].met != GW_NONE ? f->lumps.items[owner].met
                                                                    : owner;
}

// Gives the run to the latest lump. Only a fill that stopped early can own it already.
static void claim(flood *f, gw_crop run)
{
    int index = f->lumps.count - 1;
    gw_lump *lump = &f->lumps.items[index];
    int owner = owner_of(f, run);
    if (owner != GW_NONE) {
        lump->met = lump->met == GW_NONE && owner != index ? owner : lump->met;
        return;
    }
    gw_cell_map_add(f->arena, &f->starts, (gw_cell){run.x, run.y});
    GW_PUSH(f->arena, f->owners, index);
    GW_PUSH(f->arena, lump->runs, run);
    lump->area += run.width;
    lump->bounds =
        gw_bounds_union(lump->bounds, (gw_bounds){{run.x, run.y}, {run.x + run.width, run.y + 1}});
    const gw_material_map *map = &f->terrain->map->view;
    lump->anchored |=
        run.x == 0 || run.y == 0 || run.x + run.width == map->width || run.y + 1 == map->height;
    for (int x = run.x; f->budget > 0 && !lump->anchored && x < run.x + run.width; x++) {
        lump->anchored = gw_is_indestructible_pixel(f->terrain, x, run.y);
    }
}

// The index of the lump that has the run, which is filled if it is new.
static int fill_from(flood *f, gw_crop start)
{
    if (owner_of(f, start) != GW_NONE) {
        return owner_of(f, start);
    }
    GW_PUSH(f->arena, f->lumps, (gw_lump){.bounds = GW_NO_BOUNDS, .met = GW_NONE});
    gw_lump *lump = &f->lumps.items[f->lumps.count - 1];
    claim(f, start);
    for (int i = 0; i < lump->runs.count && lump->met == GW_NONE; i++) {
        if (f->budget > 0 && (lump->anchored || lump->area > f->budget)) {
            lump->is_unfinished = true;
            break;
        }
        gw_crop run = lump->runs.items[i];
        for (int y = run.y - 1; y <= run.y + 1; y += 2) {
            for (int x = run.x - 1; x <= run.x + run.width; x++) {
                if (is_solid(f, x, y)) {
                    gw_crop next = run_at(f, x, y);
                    claim(f, next);
                    x = next.x + next.width;
                }
            }
        }
    }
    if (lump->met != GW_NONE) {
        f->lumps.items[lump->met].anchored |= lump->anchored;
    }
    return owner_of(f, start);
}

static void fill_all(flood *f)
{
    for (int y = f->within.y; y < f->within.y + f->within.height; y++) {
        for (int x = f->within.x; x < f->within.x + f->within.width; x++) {
            if (is_solid(f, x, y)) {
                gw_crop run = run_at(f, x, y);
                fill_from(f, run);
                x = run.x + run.width;
            }
        }
    }
}

// NULL if the carve takes nothing.
static const bool *mark_carved(gw_arena *arena, const gw_terrain *terrain, gw_ring outline,
                               gw_crop box)
{
    const gw_material_map *map = &terrain->map->view;
    bool *is_carved = GW_ALLOC(arena, bool, (size_t)box.width *(size_t)box.height);
    int *turns = GW_ALLOC(arena, int, box.width);
    bool any = false;
    for (int y = box.y; y < box.y + box.height; y++) {
        gw_wind_pixels(map, outline, (gw_crop){box.x, y, box.width, 1}, turns);
        for (int x = box.x, winding = 0; x < box.x + box.width; x++) {
            winding += turns[x - box.x];
            any |= is_carved[place_in(box, x, y)] = winding != 0 && gw_map_byte(map, x, y) != 0 &&
                                                    !gw_is_indestructible_pixel(terrain, x, y);
        }
    }
    return any ? is_carved : NULL;
}

static bool is_speck(const gw_terrain *terrain, const gw_lump *lump)
{
    gw_vec2 extent = gw_sub(lump->bounds.max, lump->bounds.min);
    return gw_most(extent.x, extent.y) <= gw_widest_pixel_speck(terrain);
}

// Of the lumps that were one before the carve, the anchored ones stay, or else the largest.
// `families` are sets of lumps. Returns false if an unfinished one might not stay.
static bool pick_loose(const flood *f, int *families, gw_lumps *loose)
{
    const gw_lump *lumps = f->lumps.items;
    int *staying = gw_filled_ints(f->arena, f->lumps.count, GW_NONE);
    for (int i = 0; i < f->lumps.count; i++) {
        int *best = &staying[gw_set_of(families, i)];
        if (lumps[i].met == GW_NONE &&
            (*best == GW_NONE || lumps[i].anchored ||
             (!lumps[*best].anchored && lumps[i].area > lumps[*best].area))) {
            *best = i;
        }
    }
    *loose = (gw_lumps){0};
    for (int i = 0; i < f->lumps.count; i++) {
        if (lumps[i].met != GW_NONE || lumps[i].anchored || staying[gw_set_of(families, i)] == i) {
            continue;
        }
        if (lumps[i].is_unfinished) {
            return false;
        }
        if (!is_speck(f->terrain, &lumps[i])) {
            GW_PUSH(f->arena, *loose, lumps[i]);
        }
    }
    return true;
}

static flood flood_of_map(gw_arena *arena, const gw_terrain *terrain)
{
    const gw_material_map *map = &terrain->map->view;
    return (flood){arena, terrain, .within = {0, 0, map->width, map->height}};
}

gw_lumps gw_find_loose_pixels(gw_arena *arena, const gw_terrain *terrain, gw_ring outline)
{
    const gw_material_map *map = &terrain->map->view;
    gw_bounds reach = gw_bounds_of_points(outline.points, outline.count);
    gw_crop box = gw_pixels_under(map, gw_bounds_grow(reach, 1.5 * map->pixel_size));
    const bool *is_carved = box.width > 0 ? mark_carved(arena, terrain, outline, box) : NULL;
    flood after = {arena, terrain, box, .box = box, .is_carved = is_carved};
    if (is_carved) {
        fill_all(&after);
    }
    if (after.lumps.count < 2) {
        return (gw_lumps){0};
    }
    flood before = {arena, terrain, .within = box};
    gw_lumps loose = {0};
    bool is_plain = false;
    for (int64_t budget = FIRST_BUDGET; !is_plain; budget *= 4) {
        flood whole = flood_of_map(arena, terrain);
        whole.budget = (double)budget;
        whole.box = box;
        whole.is_carved = is_carved;
        int *families = gw_make_sets(arena, after.lumps.count);
        int *first_child = gw_filled_ints(arena, after.lumps.count, GW_NONE);
        for (int i = 0; i < after.lumps.count; i++) {
            gw_crop seed = after.lumps.items[i].runs.items[0];
            int child = fill_from(&whole, run_at(&whole, seed.x, seed.y));
            int *first = &first_child[fill_from(&before, run_at(&before, seed.x, seed.y))];
            *first = *first == GW_NONE ? child : *first;
            gw_join_sets(families, *first, child);
        }
        is_plain = pick_loose(&whole, families, &loose);
    }
    return loose;
}

gw_lumps gw_find_pixels_at(gw_arena *arena, const gw_terrain *terrain, gw_vec2 point)
{
    const gw_material_map *map = &terrain->map->view;
    flood whole = flood_of_map(arena, terrain);
    if (gw_pixel_material_at(map, point) != GW_EMPTY) {
        gw_crop pixel = gw_pixels_under(map, (gw_bounds){point, point});
        fill_from(&whole, run_at(&whole, pixel.x, pixel.y));
    }
    return whole.lumps;
}

static gw_transform to_level(const gw_material_map *map)
{
    return gw_compose(gw_translation(map->origin), gw_scaling(map->pixel_size, map->pixel_size));
}

gw_loose_ground gw_describe_lump(const gw_terrain *terrain, const gw_lump *lump)
{
    const gw_material_map *map = &terrain->map->view;
    gw_vec2 first = {lump->runs.items[0].x + 0.5, lump->runs.items[0].y + 0.5};
    return (gw_loose_ground){gw_transform_point(to_level(map), first),
                             gw_transform_bounds(to_level(map), lump->bounds),
                             lump->area * map->pixel_size * map->pixel_size};
}

gw_body *gw_body_of_lump(gw_arena *arena, const gw_terrain *terrain, const gw_lump *lump)
{
    const gw_material_map *map = &terrain->map->view;
    gw_arena *scratch = gw_arena_open(arena);
    gw_vec2 extent = gw_sub(lump->bounds.max, lump->bounds.min);
    gw_crop box = {(int)lump->bounds.min.x, (int)lump->bounds.min.y, (int)extent.x, (int)extent.y};
    uint8_t *values = GW_ZEROED(scratch, uint8_t, (size_t)box.width * (size_t)box.height);
    gw_crop all = {0, 0, map->width, map->height};
    for (int i = 0; i < lump->runs.count; i++) {
        const gw_crop *run = &lump->runs.items[i];
        memcpy(values + place_in(box, run->x, run->y), map->bytes + place_in(all, run->x, run->y),
               (size_t)run->width);
    }
    int materials[UINT8_MAX + 1];
    for (int value = 0; value < GW_COUNT_OF(materials); value++) {
        materials[value] = value - 1;
    }
    gw_area area = gw_trace_cells(scratch, (gw_cells){values, box.width, box.height, materials},
                                  gw_compose(to_level(map), gw_translation(lump->bounds.min)),
                                  terrain->grid, TRACE_TOLERANCE * map->pixel_size);
    gw_body *body = gw_make_loose_body(arena, &area, terrain->grid, terrain->pixels_per_meter,
                                       terrain->materials.items);
    gw_arena_close(scratch);
    return body;
}

void gw_erase_lumps(const gw_terrain *terrain, gw_lumps lumps)
{
    for (int l = 0; l < lumps.count; l++) {
        const gw_lump *lump = &lumps.items[l];
        for (int i = 0; i < lump->runs.count; i++) {
            gw_crop run = lump->runs.items[i];
            for (int x = run.x; x < run.x + run.width; x++) {
                gw_set_map_pixel(terrain->map, x, run.y, 0);
            }
        }
    }
}
