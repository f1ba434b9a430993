// Builds the BVH bottom up from the sorted boxes. A search needs no stack, since a node's number
// tells which comes next.
#include "geometry/bvh.h"

#include "base/array.h"
#include "base/sort.h"

enum {
    MORTON_BITS = 24
};

static uint64_t morton_key(gw_bounds box, gw_bounds all)
{
    double size = gw_most(all.max.x - all.min.x, all.max.y - all.min.y);
    if (gw_bounds_empty(box) || size <= 0) {
        return 0;
    }
    gw_vec2 center = gw_sub(gw_lerp(box.min, box.max, 0.5), all.min);
    uint64_t x = (uint64_t)(center.x / size * ((1 << MORTON_BITS) - 1));
    uint64_t y = (uint64_t)(center.y / size * ((1 << MORTON_BITS) - 1));
    uint64_t key = 0;
    for (int bit = MORTON_BITS - 1; bit >= 0; bit--) {
        key = key << 2 | (x >> bit & 1) << 1 | (y >> bit & 1);
    }
    return key;
}

gw_bvh gw_make_bvh(gw_arena *arena, const gw_bounds *boxes, int count)
{
    gw_bounds all = GW_NO_BOUNDS;
    for (int i = 0; i < count; i++) {
        all = gw_bounds_union(all, boxes[i]);
    }
    gw_keyed *order = GW_ALLOC(arena, gw_keyed, count);
    for (int i = 0; i < count; i++) {
        order[i] = (gw_keyed){morton_key(boxes[i], all), i};
    }
    gw_sort_keyed(arena, order, count);

    gw_bvh tree = {.leaf_count = 1};
    while (tree.leaf_count < count) {
        tree.leaf_count *= 2;
    }
    tree.nodes = GW_ALLOC(arena, gw_bounds, 2 * (size_t)tree.leaf_count);
    tree.boxes = GW_ALLOC(arena, int, tree.leaf_count);
    for (int i = 0; i < tree.leaf_count; i++) {
        tree.boxes[i] = i < count ? order[i].index : GW_NONE;
        tree.nodes[tree.leaf_count + i] = i < count ? boxes[order[i].index] : GW_NO_BOUNDS;
    }
    for (int node = tree.leaf_count - 1; node > 0; node--) {
        tree.nodes[node] = gw_bounds_union(tree.nodes[2 * node], tree.nodes[2 * node + 1]);
    }
    return tree;
}

// The node that follows all those under this one, or 0.
static int node_after(int node)
{
    while (node & 1) {
        node /= 2;
    }
    return node > 0 ? node + 1 : 0;
}

int gw_next_box(gw_bvh_search *search)
{
    const gw_bvh *tree = search->tree;
    int node = search->node > 0 ? node_after(search->node) : 1;
    while (node > 0) {
        if (!gw_bounds_overlap(tree->nodes[node], search->within)) {
            node = node_after(node);
        } else if (node < tree->leaf_count) {
            node *= 2;
        } else {
            search->node = node;
            return tree->boxes[node - tree->leaf_count];
        }
    }
    return GW_NONE;
}
