// Overlays coats, so that each face knows the stack of cells that show in it.
//
// Equal stacks are one and the same, by hash consing. So the overlay joins neighbouring faces that
// look alike, and an edge that is hidden leaves no trace.
#include "art/painter.h"

#include "math/random.h"

// What it costs to look one cell deeper into a stack, in vertices.
#define LOOKUP_COST (1.0 / 16)

static int *slot_of(const gw_layering *layering, gw_stack stack)
{
    uint64_t hash = gw_mix_bits((uint64_t)(uint32_t)stack.above << 32 | (uint32_t)stack.cell);
    for (;; hash++) {
        int *slot = &layering->slots[hash & (uint64_t)(layering->slot_count - 1)];
        if (*slot == GW_NONE || (layering->stacks.items[*slot].cell == stack.cell &&
                                 layering->stacks.items[*slot].above == stack.above)) {
            return slot;
        }
    }
}

static int stack_under(void *context, int *stack, int cell)
{
    gw_layering *layering = context;
    gw_arena *arena = layering->overlay.arena;
    gw_spend_on_art(layering->painter, LOOKUP_COST);
    if (2 * layering->stacks.count >= layering->slot_count) {
        layering->slot_count = gw_max(16, 4 * layering->slot_count);
        layering->slots = gw_filled_ints(arena, layering->slot_count, GW_NONE);
        for (int i = 0; i < layering->stacks.count; i++) {
            *slot_of(layering, layering->stacks.items[i]) = i;
        }
    }
    gw_stack deeper = {cell, *stack};
    int *slot = slot_of(layering, deeper);
    if (*slot == GW_NONE) {
        *slot = layering->stacks.count;
        GW_PUSH(arena, layering->stacks, deeper);
        gw_spend_on_art(layering->painter, 1);
    }
    *stack = *slot;
    return layering->hidden_shapes.items[cell];
}

static void add_cells(gw_layering *layering, int index)
{
    gw_overlay_input *overlay = &layering->overlay;
    const gw_coat *coat = &layering->painter->coats.items[index];
    gw_art_brush_type type = coat->brush->type;
    if (type == GW_BRUSH_GRADIENT || type == GW_BRUSH_TRIANGLES) {
        gw_overlay_outline(layering->painter, overlay, &coat->outline, GW_MASK_ONLY);
        int mask = gw_overlay_add_mask(overlay, overlay->shapes.count - 1, GW_NONE);
        (type == GW_BRUSH_GRADIENT ? gw_add_gradient_cells : gw_add_triangle_cells)(layering, index,
                                                                                    mask);
    } else {
        gw_overlay_outline(layering->painter, overlay, &coat->outline, layering->cells.count);
        GW_PUSH(
            overlay->arena, layering->cells,
            (gw_color_cell){.coat = index, .from = coat->brush->color, .to = coat->brush->color});
    }
}

// Whether the coat is part of a mask on a group that reaches back before `end`.
static bool masks_before(const gw_painter *painter, int coat, int end)
{
    const gw_group *group = &painter->groups.items[painter->coats.items[coat].group];
    if (!group->in_mask) {
        return false;
    }
    while (group->in_mask) {
        group = &painter->groups.items[group->parent];
    }
    return group->first < end;
}

gw_layering gw_layer_coats(gw_painter *painter, gw_arena *arena, gw_grid grid, int first, int end)
{
    gw_layering layering = {.painter = painter, .overlay = {.arena = arena, .grid = grid}};
    gw_overlay_input *overlay = &layering.overlay;
    painter->overlay_count++;
    int *first_shapes = GW_ALLOC(arena, int, painter->coats.count - first);
    for (int i = first; i < painter->coats.count; i++) {
        first_shapes[i - first] = overlay->shapes.count;
        if (i >= end && !masks_before(painter, i, end)) {
            gw_spend_on_art(painter, LOOKUP_COST / 4);
            continue;
        }
        int point_count = overlay->points.count;
        add_cells(&layering, i);
        gw_spend_on_art(painter, (overlay->points.count - point_count) / 2.0);
        const gw_coat *coat = &painter->coats.items[i];
        int hides_from = gw_max(painter->groups.items[coat->group].hides_from, first);
        // Any cell hides the others of its own coat.
        for (int j = layering.hidden_shapes.count; j < layering.cells.count; j++) {
            const gw_color_cell *cell = &layering.cells.items[j];
            bool is_opaque = cell->from.a >= 1 && cell->to.a >= 1 &&
                             (cell->aside.a >= 1 || gw_length(cell->aside_slope) == 0);
            GW_PUSH(arena, layering.hidden_shapes,
                    first_shapes[(is_opaque ? hides_from : i) - first]);
        }
    }
    overlay->combine = stack_under;
    overlay->context = &layering;
    layering.area = gw_resolve_overlay(arena, overlay);
    overlay->context = NULL;
    return layering;
}
