// The colour of a stack at a point: its cells composited through their groups, by Porter and Duff's
// "over" ("Compositing Digital Images", 1984).
#include "art/painter.h"

// Nothing is taken for quite transparent, so that a vertex that fades out still has the right hue.
#define FAINTEST 1e-5

// Reads a stack from the bottom up, which is painter's order. Its colours are premultiplied.
typedef struct reader {
    const gw_layering *layering;
    int stack;
    gw_vec2 point;
} reader;

static const gw_color_cell *cell_of(const gw_layering *layering, int stack)
{
    return &layering->cells.items[layering->stacks.items[stack].cell];
}

static gw_rgba scaled(gw_rgba color, double factor)
{
    return (gw_rgba){color.r * factor, color.g * factor, color.b * factor, color.a * factor};
}

static gw_rgba over(gw_rgba upper, gw_rgba lower)
{
    lower = scaled(lower, 1 - upper.a);
    return (gw_rgba){upper.r + lower.r, upper.g + lower.g, upper.b + lower.b, upper.a + lower.a};
}

static gw_rgba read_cell(reader *r)
{
    const gw_color_cell *cell = cell_of(r->layering, r->stack);
    r->stack = r->layering->stacks.items[r->stack].above;
    double t = gw_clamp(gw_dot(gw_sub(r->point, cell->origin), cell->slope), 0, 1);
    double u = gw_clamp(gw_dot(gw_sub(r->point, cell->origin), cell->aside_slope), 0, 1);
    gw_rgba color = gw_mix_rgba(cell->from, cell->to, u < 1 ? gw_least(t / (1 - u), 1) : 0);
    color = gw_mix_rgba(color, cell->aside, u);
    return scaled((gw_rgba){color.r, color.g, color.b, 1}, gw_most(color.a, FAINTEST));
}

// The colour that comes nearest to a blend mode when it is simply laid over its backdrop.
static gw_rgba imitate(gw_rgba color, gw_art_blend blend)
{
    if (blend == GW_BLEND_MULTIPLY) {
        double least = gw_least(gw_least(color.r, color.g), color.b);
        return (gw_rgba){(color.r - least) / 2, (color.g - least) / 2, (color.b - least) / 2,
                         color.a - least};
    }
    if (blend == GW_BLEND_SCREEN) {
        double most = gw_most(gw_most(color.r, color.g), color.b);
        return (gw_rgba){(color.r + most) / 2, (color.g + most) / 2, (color.b + most) / 2, most};
    }
    return color;
}

static double openness(gw_rgba color, gw_group_role role)
{
    return role == GW_GROUP_MASKS_BY_ALPHA ? color.a
                                           : 0.2125 * color.r + 0.7154 * color.g + 0.0721 * color.b;
}

// Reads all the cells that are in the group.
static gw_rgba read_group(reader *r, int index)
{
    const gw_painter *painter = r->layering->painter;
    const gw_group *groups = painter->groups.items;
    gw_rgba color = {0, 0, 0, 0};
    double open = groups[index].is_masked ? 0 : 1;
    while (r->stack != GW_EMPTY && cell_of(r->layering, r->stack)->coat < groups[index].end) {
        int child = painter->coats.items[cell_of(r->layering, r->stack)->coat].group;
        if (child == index) {
            color = over(read_cell(r), color);
            continue;
        }
        while (groups[child].parent != index) {
            child = groups[child].parent;
        }
        if (groups[child].role == GW_GROUP_PAINTS) {
            color = over(read_group(r, child), color);
        } else {
            open = openness(read_group(r, child), groups[child].role);
        }
    }
    return scaled(imitate(color, groups[index].blend),
                  groups[index].opacity * gw_most(open, FAINTEST));
}

gw_rgba gw_stack_color(const gw_layering *layering, int stack, gw_vec2 point)
{
    reader r = {layering, stack, point};
    return gw_straight(read_group(&r, 0));
}

double gw_mask_openness(const gw_layering *layering, int stack)
{
    enum {
        MASK = 2 // it follows the outermost group and the one that it masks
    };
    reader r = {layering, stack, {0, 0}};
    return openness(read_group(&r, MASK), layering->painter->groups.items[MASK].role);
}

int gw_top_coat(const gw_layering *layering, int stack)
{
    const gw_painter *painter = layering->painter;
    int top = GW_NONE;
    for (; stack != GW_EMPTY; stack = layering->stacks.items[stack].above) {
        int coat = cell_of(layering, stack)->coat;
        top = painter->groups.items[painter->coats.items[coat].group].in_mask ? top : coat;
    }
    return top;
}

gw_variation gw_stack_variation(const gw_layering *layering, int stack)
{
    int count = 0;
    bool varies = false;
    for (; stack != GW_EMPTY; stack = layering->stacks.items[stack].above, count++) {
        const gw_color_cell *cell = cell_of(layering, stack);
        varies = varies || gw_rgba_distance(cell->from, cell->to) > 0 ||
                 gw_length(cell->aside_slope) > 0;
    }
    return !varies ? GW_CONSTANT : count == 1 ? GW_LINEAR : GW_CURVED;
}
