// The treap is Seidel and Aragon's, "Randomized search trees" (1996).
#include "geometry/sweep_line.h"

#include "math/random.h"

static uint64_t priority(int slot)
{
    return gw_mix_bits((uint64_t)slot);
}

gw_sweep_line gw_make_sweep_line(gw_arena *arena)
{
    gw_sweep_line line = {.arena = arena};
    GW_PUSH(arena, line.slots, (gw_sweep_slot){.item = GW_NONE});
    return line;
}

// Puts `replacement` in the place of `slot` in the tree.
static void replace_child(gw_sweep_line *line, int slot, int replacement)
{
    gw_sweep_slot *slots = line->slots.items;
    int parent = slots[slot].parent;
    slots[replacement].parent = parent;
    if (parent == GW_SWEEP_END) {
        line->root = replacement;
    } else {
        slots[parent].child[slots[parent].child[1] == slot] = replacement;
    }
}

static void rotate_up(gw_sweep_line *line, int slot)
{
    gw_sweep_slot *slots = line->slots.items;
    int parent = slots[slot].parent;
    int side = slots[parent].child[1] == slot;
    int inner = slots[slot].child[!side];
    replace_child(line, parent, slot);
    slots[parent].child[side] = inner;
    slots[inner].parent = parent;
    slots[slot].child[!side] = parent;
    slots[parent].parent = slot;
}

int gw_sweep_insert(gw_sweep_line *line, int below)
{
    int slot = line->unused;
    if (slot == GW_SWEEP_END) {
        slot = line->slots.count;
        GW_PUSH(line->arena, line->slots, (gw_sweep_slot){0});
    }
    gw_sweep_slot *slots = line->slots.items;
    line->unused = slots[slot].above;

    int above = slots[below].above;
    slots[slot] = (gw_sweep_slot){.below = below, .above = above};
    slots[below].above = slot;
    slots[above].below = slot;

    // Of two neighbours in order, one always has a free branch on the side of the other.
    if (line->root == GW_SWEEP_END) {
        line->root = slot;
    } else if (below != GW_SWEEP_END && slots[below].child[1] == GW_SWEEP_END) {
        slots[below].child[1] = slot;
        slots[slot].parent = below;
    } else {
        slots[above].child[0] = slot;
        slots[slot].parent = above;
    }
    while (slots[slot].parent != GW_SWEEP_END && priority(slot) > priority(slots[slot].parent)) {
        rotate_up(line, slot);
    }
    return slot;
}

void gw_sweep_remove(gw_sweep_line *line, int slot)
{
    gw_sweep_slot *slots = line->slots.items;
    const int *child = slots[slot].child;
    while (child[0] != GW_SWEEP_END && child[1] != GW_SWEEP_END) {
        rotate_up(line, child[priority(child[1]) > priority(child[0])]);
    }
    replace_child(line, slot, child[child[0] == GW_SWEEP_END]);
    slots[slots[slot].below].above = slots[slot].above;
    slots[slots[slot].above].below = slots[slot].below;
    slots[slot].above = line->unused;
    line->unused = slot;
}

int gw_sweep_find(const gw_sweep_line *line, gw_point from, gw_point to)
{
    int found = GW_SWEEP_END;
    for (int slot = line->root; slot != GW_SWEEP_END;) {
        const gw_sweep_slot *here = &line->slots.items[slot];
        int64_t side = gw_orient(here->from, here->to, from);
        bool is_below = (side != 0 ? side : gw_orient(here->from, here->to, to)) > 0;
        found = is_below ? slot : found;
        slot = here->child[is_below];
    }
    return found;
}
