// Cuts a gradient into convex cells, in each of which its colour is a linear function of position.
//
// The gradient's parameter t is first cut into bands at its stops. A band of a linear gradient is
// one cell, and exact. In a radial gradient each value of t is a circle, whose centre and radius
// both move in step with t. With regular polygons in place of the circles, a band is a ring of
// trapezoids, and t is linear across each. Where circles overlap, the greater t wins, so the cells
// are added in the order of t.
#include "art/painter.h"

#include "math/trig.h"

enum {
    FEWEST_SIDES = 12,
    MOST_SIDES = 2048,
    MOST_CORNERS = 12, // of a quadrilateral that four lines have cut
};

// Where the focus is on the edge, t has no bound. It is followed as if the circles grew past the
// focus by this share of their speed.
#define LEAST_GROWTH 0.002

typedef struct band {
    double from, to; // values of t
    gw_rgba from_color, to_color;
} band;

typedef struct cutter {
    gw_layering *layering;
    const gw_gradient *gradient;
    int coat, mask;
    gw_transform transform; // from the gradient's space to level space
    gw_bounds box;          // in level space; it holds the coat, and the cells are cut to it
    GW_ARRAY(band) bands;
} cutter;

// Keeps the part of a convex polygon where `sign` times a coordinate is at most `sign` times the
// limit. An edge is cut at the same point whichever way it runs, so neighbours stay joined.
static int cut_polygon(const gw_vec2 *points, int count, bool on_y, double sign, double limit,
                       gw_vec2 *kept)
{
    int kept_count = 0;
    for (int i = 0; i < count && kept_count < MOST_CORNERS - 1; i++) {
        gw_vec2 a = points[i], b = points[gw_after(i, count)];
        double past_a = sign * ((on_y ? a.y : a.x) - limit);
        double past_b = sign * ((on_y ? b.y : b.x) - limit);
        if (past_a <= 0) {
            kept[kept_count++] = a;
        }
        if (past_a <= 0 && past_b > 0) {
            kept[kept_count++] = gw_lerp(a, b, past_a / (past_a - past_b));
        } else if (past_b <= 0 && past_a > 0) {
            kept[kept_count++] = gw_lerp(b, a, past_b / (past_b - past_a));
        }
    }
    return kept_count;
}

static int add_cell(cutter *c, gw_color_cell cell)
{
    gw_layering *layering = c->layering;
    double opacity = layering->painter->coats.items[c->coat].brush->color.a;
    cell.coat = c->coat;
    cell.from.a *= opacity;
    cell.to.a *= opacity;
    GW_PUSH(layering->overlay.arena, layering->cells, cell);
    return layering->cells.count - 1;
}

// A band of one colour is one cell, however many polygons make it up. Otherwise GW_NONE.
static int flat_cell(cutter *c, const band *b)
{
    bool is_flat = gw_rgba_distance(b->from_color, b->to_color) == 0;
    return is_flat ? add_cell(c, (gw_color_cell){.from = b->from_color, .to = b->to_color})
                   : GW_NONE;
}

// The band starts along the side from the first corner to the second, and ends along the opposite
// one. Both run along `side`. All are in the gradient's space.
static void add_trapezoid(cutter *c, const band *b, int cell, const gw_vec2 corners[4],
                          gw_vec2 side)
{
    gw_vec2 points[MOST_CORNERS], other[MOST_CORNERS];
    for (int i = 0; i < 4; i++) {
        points[i] = gw_transform_point(c->transform, corners[i]);
    }
    gw_vec2 origin = points[0];
    gw_vec2 normal = gw_perp(gw_transform_vector(c->transform, side));
    double depth = gw_dot(gw_sub(points[3], origin), normal);
    int count = cut_polygon(points, 4, false, -1, c->box.min.x, other);
    count = cut_polygon(other, count, false, 1, c->box.max.x, points);
    count = cut_polygon(points, count, true, -1, c->box.min.y, other);
    count = cut_polygon(other, count, true, 1, c->box.max.y, points);
    if (count < 3 || depth == 0) {
        return;
    }
    if (cell == GW_NONE) {
        cell = add_cell(c, (gw_color_cell){.from = b->from_color,
                                           .to = b->to_color,
                                           .origin = origin,
                                           .slope = gw_mul(normal, 1 / depth)});
    }
    gw_overlay_add_shape(&c->layering->overlay, GW_FILL_NONZERO, cell, c->mask);
    gw_overlay_add_ring(&c->layering->overlay, points, count);
}

// Adds what lies between `low` and `high`. Neighbours of one colour are joined.
static void add_band(cutter *c, band b, double low, double high)
{
    double from = gw_most(b.from, low), to = gw_least(b.to, high);
    if (!(from < to)) {
        return;
    }
    band part = {from, to, gw_mix_rgba(b.from_color, b.to_color, (from - b.from) / (b.to - b.from)),
                 gw_mix_rgba(b.to_color, b.from_color, (b.to - to) / (b.to - b.from))};
    band *last = c->bands.count > 0 ? &c->bands.items[c->bands.count - 1] : NULL;
    if (last && gw_rgba_distance(last->from_color, last->to_color) == 0 &&
        gw_rgba_distance(last->to_color, part.from_color) == 0 &&
        gw_rgba_distance(part.from_color, part.to_color) == 0) {
        last->to = to;
    } else {
        GW_PUSH(c->layering->overlay.arena, c->bands, part);
    }
}

static gw_rgba mean_color(const gw_gradient *gradient)
{
    gw_rgba mean = gradient->stops[0].color;
    for (int i = 1; i < gradient->stop_count; i++) {
        gw_stop a = gradient->stops[i - 1], b = gradient->stops[i];
        if (b.offset > a.offset) {
            mean = gw_mix_rgba(mean, gw_mix_rgba(a.color, b.color, 0.5), 1 - a.offset / b.offset);
        }
    }
    return mean;
}

// `period` is the most that a unit of t measures in level space.
static void cut_bands(cutter *c, double low, double high, double period)
{
    const gw_stop *stops = c->gradient->stops;
    int last = c->gradient->stop_count - 1;
    bool pads = c->gradient->spread == GW_SPREAD_PAD;
    if (!pads && period < c->layering->painter->quality.tolerance) {
        gw_rgba mean = mean_color(c->gradient);
        add_band(c, (band){low, high, mean, mean}, low, high);
        return;
    }
    double first_turn = pads ? 0 : floor(low);
    double turns = pads ? 1 : ceil(high) - first_turn;
    gw_spend_on_art(c->layering->painter, pads ? last / 8.0 : fabs(turns) * last * 4);
    if (pads) {
        add_band(c, (band){low, 0, stops[0].color, stops[0].color}, low, high);
    }
    for (int i = 0; i < turns; i++) {
        double turn = first_turn + i;
        bool runs_back = c->gradient->spread == GW_SPREAD_REFLECT && floor(turn / 2) * 2 != turn;
        for (int j = 0; j < last; j++) {
            gw_stop a = stops[runs_back ? last - j : j],
                    b = stops[runs_back ? last - j - 1 : j + 1];
            add_band(c,
                     (band){turn + (runs_back ? 1 - a.offset : a.offset),
                            turn + (runs_back ? 1 - b.offset : b.offset), a.color, b.color},
                     low, high);
        }
    }
    if (pads) {
        add_band(c, (band){1, high, stops[last].color, stops[last].color}, low, high);
    }
}

static void add_linear_cells(cutter *c)
{
    // From here on, the gradient's space is the one in which t is x.
    gw_vec2 along = gw_sub(c->gradient->to, c->gradient->from);
    c->transform =
        gw_compose(c->transform, (gw_transform){along, gw_perp(along), c->gradient->from});
    gw_bounds reach = gw_transform_bounds(gw_inverse(c->transform), c->box);
    cut_bands(c, reach.min.x, reach.max.x, gw_length(c->transform.x));
    for (int i = 0; i < c->bands.count; i++) {
        const band *b = &c->bands.items[i];
        gw_vec2 corners[] = {{b->from, reach.min.y},
                             {b->from, reach.max.y},
                             {b->to, reach.max.y},
                             {b->to, reach.min.y}};
        add_trapezoid(c, b, flat_cell(c, b), corners, (gw_vec2){0, 1});
    }
}

static double radius_at(const gw_gradient *gradient, double t)
{
    return gw_most(gradient->from_radius + t * (gradient->to_radius - gradient->from_radius), 0);
}

// A polygon of n sides falls short of its circle by a share of about pi^2 / (2 n^2). That may move
// a colour within the tolerance for edges, or else change it within that for colours. `growth` is
// the least distance between the circles of t and t + 1.
static int sides_needed(const cutter *c, double growth)
{
    gw_art_quality quality = c->layering->painter->quality;
    double stretch = gw_largest_stretch(c->transform);
    double shortfall = 1;
    for (int i = 0; i < c->bands.count; i++) {
        const band *b = &c->bands.items[i];
        double change = gw_rgba_distance(b->from_color, b->to_color);
        double radius = gw_most(radius_at(c->gradient, b->from), radius_at(c->gradient, b->to));
        if (change > 0) {
            double by_color = quality.color_tolerance / change * (b->to - b->from) * growth;
            shortfall =
                gw_least(shortfall, gw_most(quality.tolerance / stretch, by_color) / radius);
        }
        if (i > 0 && gw_rgba_distance(b[-1].to_color, b->from_color) > quality.color_tolerance) {
            shortfall =
                gw_least(shortfall, quality.tolerance / stretch / radius_at(c->gradient, b->from));
        }
    }
    // A multiple of four has the circle's own symmetry about both axes.
    return 4 * (int)ceil(gw_clamp(GW_PI / sqrt(2 * shortfall), FEWEST_SIDES, MOST_SIDES) / 4);
}

static gw_vec2 point_at(const gw_gradient *gradient, double t, gw_vec2 direction)
{
    return gw_mul_add(gw_lerp(gradient->from, gradient->to, t), radius_at(gradient, t), direction);
}

static void add_radial_cells(cutter *c)
{
    const gw_gradient *gradient = c->gradient;
    gw_vec2 corners[4];
    gw_transform_corners(gw_inverse(c->transform), c->box, corners);
    double farthest = 0;
    for (int i = 0; i < 4; i++) {
        farthest = gw_most(farthest, gw_distance(corners[i], gradient->from));
    }
    // Beyond this t, a circle either holds all of the box or misses it, and so does its polygon.
    double swell = gradient->to_radius - gradient->from_radius;
    double drift = gw_distance(gradient->from, gradient->to);
    double growth = gw_most(fabs(fabs(swell) - drift), LEAST_GROWTH * drift);
    double reach = 1.25 * (farthest + gradient->from_radius) / growth;
    double vanishing = swell == 0 ? 0 : -gradient->from_radius / swell;
    cut_bands(c, swell > 0 ? gw_most(vanishing, -reach) : -reach,
              swell < 0 ? gw_least(vanishing, reach) : reach,
              (fabs(swell) + drift) * gw_largest_stretch(c->transform));

    int sides = sides_needed(c, growth);
    bool is_cone = drift > 0.9 * fabs(swell);
    sides = is_cone ? gw_max(sides, 8 * FEWEST_SIDES) : sides;
    gw_spend_on_art(c->layering->painter, (double)sides * c->bands.count);
    // A corner points at the focus, where the circles lie closest together.
    gw_transform turn =
        drift > 0 ? gw_rotation(gw_normalize(gw_sub(gradient->to, gradient->from))) : GW_IDENTITY;
    gw_vec2 *rays = GW_ALLOC(c->layering->overlay.arena, gw_vec2, sides);
    for (int k = 0; k < sides; k++) {
        rays[k] = gw_transform_vector(turn, gw_direction_degrees(360.0 * k / sides));
    }
    for (int i = 0; i < c->bands.count; i++) {
        const band *b = &c->bands.items[i];
        int cell = flat_cell(c, b);
        // The back of a circle passes a point after its front does, so it goes on top.
        for (int j = 0; j < sides; j++) {
            int k = j % 2 ? sides - 1 - j / 2 : j / 2;
            gw_vec2 p = rays[k], q = rays[gw_after(k, sides)];
            gw_vec2 trapezoid[] = {point_at(gradient, b->from, p), point_at(gradient, b->from, q),
                                   point_at(gradient, b->to, q), point_at(gradient, b->to, p)};
            add_trapezoid(c, b, cell, trapezoid, gw_sub(q, p));
        }
    }
}

void gw_add_gradient_cells(gw_layering *layering, int coat, int mask)
{
    const gw_coat *painted = &layering->painter->coats.items[coat];
    cutter c = {.layering = layering,
                .gradient = painted->brush->gradient,
                .coat = coat,
                .mask = mask,
                .transform = painted->transform,
                .box = gw_bounds_grow(painted->shown, 8 * layering->overlay.grid.step)};
    if (c.gradient->is_radial) {
        add_radial_cells(&c);
    } else {
        add_linear_cells(&c);
    }
}
