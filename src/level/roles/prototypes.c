// Readies the prototypes of grids. One that is a thing of its own in each cell, such as a coin or a
// crate, is copied there, tags and all. The others come to stand for all their cells.
#include "level/builder.h"

#include "base/limits.h"
#include "base/text.h"

typedef struct copier {
    gw_builder *builder;
    gw_drawing *drawing; // the new one
    GW_ARRAY(gw_item) items;
    int *moved_to; // for each old object, its latest copy
} copier;

// A moving layer is one body, unless a rule hands its tag to each thing in the layer.
static bool stands_alone(const gw_builder *builder, int prototype)
{
    for (int i = prototype; i < builder->items[prototype].end; i++) {
        const gw_item *item = &builder->items[i];
        const gw_tag *const *of = item->tags->of;
        const gw_tag *type = of[GW_KEY_BODY];
        bool moves = type && type->choice != GW_BODY_STATIC &&
                     ((item->own_keys & GW_KEY_BIT(GW_KEY_BODY)) ||
                      (type->for_each && type->choice == GW_BODY_DYNAMIC));
        if (item->shown && !of[GW_KEY_IGNORE] &&
            (moves || gw_is_tagged_entity(builder, i) || of[GW_KEY_JOINT])) {
            return true;
        }
    }
    return false;
}

static gw_bounds swept(gw_bounds bounds, gw_bounds shifts)
{
    if (gw_bounds_empty(bounds) || gw_bounds_empty(shifts)) {
        return GW_NO_BOUNDS;
    }
    return (gw_bounds){gw_add(bounds.min, shifts.min), gw_add(bounds.max, shifts.max)};
}

static gw_bounds shifts_of(const gw_cell_grid *grid)
{
    gw_bounds shifts = GW_NO_BOUNDS;
    for (int i = 0; i < grid->patches.count; i++) {
        const gw_patch *patch = &grid->patches.items[i];
        for (int corner = 0; corner < 4; corner++) {
            int x = patch->x + (corner & 1) * (patch->width - 1);
            int y = patch->y + (corner >> 1) * (patch->height - 1);
            shifts = gw_bounds_include(shifts, gw_cell_shift(grid, x, y));
        }
    }
    return shifts;
}

// Appends a copy of the object, whose ancestors have been copied, and returns its index.
static int copy_object(copier *c, int old)
{
    gw_builder *builder = c->builder;
    int index = c->items.count;
    if (index >= gw_limits_of(builder->scratch)->objects) {
        gw_fail(builder->scratch, GW_OVER_LIMIT, gw_place_of(builder, old),
                "with a copy for each cell, there are over %d objects; make fewer tiles entities "
                "or moving bodies" GW_OR_RAISE(objects),
                gw_limits_of(builder->scratch)->objects);
    }
    gw_object object = *gw_object_at(builder, old);
    gw_item item = builder->items[old];
    c->moved_to[old] = index;
    int *links[] = {&object.parent, &item.layer, &item.tile};
    for (int i = 0; i < GW_COUNT_OF(links); i++) {
        *links[i] = *links[i] == GW_NONE ? GW_NONE : c->moved_to[*links[i]];
    }
    item.end = index + 1;
    GW_PUSH(builder->scratch, c->drawing->objects, object);
    GW_PUSH(builder->scratch, c->items, item);
    return index;
}

static void copy_to_cell(copier *c, int grid, int prototype, const gw_cell_walk *cell)
{
    const gw_builder *builder = c->builder;
    gw_vec2 shift = gw_cell_shift(cell->grid, cell->x, cell->y);
    for (int old = prototype; old < builder->items[prototype].end; old++) {
        int index = copy_object(c, old);
        gw_object *object = &c->drawing->objects.items[index];
        gw_item *item = &c->items.items[index];
        object->transform.origin = gw_add(object->transform.origin, shift);
        object->key =
            gw_format_text(builder->scratch, old == prototype ? "%s:%d,%d" : "%s:%d,%d:%d",
                           gw_object_at(builder, grid)->key, cell->x, cell->y, old - prototype);
        item->bounds = swept(item->bounds, (gw_bounds){shift, shift});
        if (old == prototype && gw_body_moves(item->tags)) {
            item->own_keys |= GW_KEY_BIT(GW_KEY_BODY);
        }
    }
}

// Copies what is in the grid: its prototypes, and after them those that stand alone, cell by cell.
static void copy_prototypes(copier *c, int grid)
{
    const gw_builder *builder = c->builder;
    const gw_cell_grid *cells = gw_object_at(builder, grid)->cells;
    gw_bounds shifts = shifts_of(cells);
    int *alone = gw_filled_ints(builder->scratch, cells->prototype_count, GW_NONE);
    bool any_alone = false;
    for (int n = 0, prototype = grid + 1; n < cells->prototype_count; n++) {
        alone[n] = stands_alone(builder, prototype) ? prototype : GW_NONE;
        any_alone |= alone[n] != GW_NONE;
        for (int end = builder->items[prototype].end; prototype < end; prototype++) {
            int index = copy_object(c, prototype);
            gw_item *item = &c->items.items[index];
            item->grid = c->moved_to[grid];
            item->prototype = n;
            item->bounds = swept(item->bounds, shifts);
            item->is_copied = alone[n] != GW_NONE;
        }
    }
    gw_item *layer = &c->items.items[c->moved_to[grid]];
    layer->bounds = swept(layer->bounds, shifts);
    for (gw_cell_walk cell = {.grid = cells}; any_alone && gw_next_cell(&cell);) {
        if (alone[cell.prototype] != GW_NONE) {
            copy_to_cell(c, grid, alone[cell.prototype], &cell);
        }
    }
}

void gw_ready_prototypes(gw_builder *builder)
{
    int count = builder->drawing->objects.count;
    bool has_grids = false;
    for (int i = 0; i < count; i++) {
        has_grids |= gw_object_at(builder, i)->cells != NULL;
    }
    if (!has_grids) {
        return;
    }
    copier c = {.builder = builder, .moved_to = GW_ALLOC(builder->scratch, int, count)};
    c.drawing = GW_COPY(builder->scratch, gw_drawing, builder->drawing, 1);
    c.drawing->objects = (gw_object_array){0};
    for (int i = 0; i < count; i++) {
        copy_object(&c, i);
        if (gw_object_at(builder, i)->cells) {
            copy_prototypes(&c, i);
            i = builder->items[i].end - 1;
        }
    }
    builder->drawing = c.drawing;
    builder->items = c.items.items;
    gw_measure_groups(builder);
}

static int count_marked_cells(const gw_cell_grid *grid, const bool *marked)
{
    int count = 0;
    for (int p = 0; p < grid->patches.count; p++) {
        const gw_patch *patch = &grid->patches.items[p];
        for (size_t i = 0; i < (size_t)patch->width * (size_t)patch->height; i++) {
            count += marked[patch->bytes ? patch->bytes[i] : patch->words[i]];
        }
    }
    return count;
}

int gw_count_solid_tiles(const gw_builder *builder)
{
    int count = 0;
    for (int i = 0, end; i < builder->solids.count; i = end) {
        int grid = builder->items[builder->solids.items[i].object].grid;
        const gw_cell_grid *cells = grid == GW_NONE ? NULL : gw_object_at(builder, grid)->cells;
        end = i + 1;
        if (!cells || cells->is_picture) {
            continue;
        }
        bool *is_solid = GW_ZEROED(builder->scratch, bool, cells->prototype_count + 1);
        for (end = i; end < builder->solids.count; end++) {
            const gw_item *item = &builder->items[builder->solids.items[end].object];
            if (item->grid != grid) {
                break;
            }
            is_solid[item->prototype + 1] |= item->role == GW_ROLE_GEOMETRY;
        }
        count += count_marked_cells(cells, is_solid);
    }
    return count;
}
