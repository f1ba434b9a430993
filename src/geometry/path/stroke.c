// Strokes a path by sampling its cross sections: the segments, as long as the pen is wide, that lie
// square to it. They are taken at true points and tangents, and so closely that straight lines
// between their ends stay within the tolerance. stroke_outline.c then draws the outline round them.
#include "geometry/path/stroke.h"

#include "geometry/path/dash.h"
#include "geometry/path/path.h"
#include "geometry/path/spacing.h"
#include "geometry/path/stroke_outline.h"
#include "math/trig.h"

// Lengths are in the path's own space.
typedef struct stroker {
    gw_arena *arena;
    double radius;
    double tolerance;
    double steering_radius; // at least the radius, and so large that no step turns a right angle
    double negligible;      // along a curve this short, the pen is taken to turn on the spot
    double step_cosine;     // of the outliner's round step
    const gw_curve *curve;  // the one being spaced
    gw_outliner outliner;
    gw_knot_array knots;
    GW_ARRAY(gw_curve) curves;
    GW_ARRAY(gw_subcurve) parts;
    GW_ARRAY(gw_cross_section) sections;
} stroker;

double gw_pen_reach(const gw_pen *pen)
{
    double reach = pen->cap == GW_CAP_SQUARE ? sqrt(2) : 1;
    if (pen->join == GW_JOIN_MITER) {
        reach = gw_most(reach, pen->miter_limit);
    } else if (pen->join == GW_JOIN_MITER_CLIP) {
        reach = gw_most(sqrt(2), gw_length((gw_vec2){pen->miter_limit, 1}));
    }
    return reach * pen->width / 2;
}

// What a curve does at one value of t.
typedef struct motion {
    gw_vec2 velocity;
    double bend;        // positive in a turn to the left
    double fold_radius; // the radius of curvature, or the pen's if that is less
} motion;

static motion motion_at(const stroker *self, double t)
{
    gw_vec2 velocity = gw_curve_velocity(self->curve, t);
    double speed = gw_length(velocity);
    double cube = speed * speed * speed;
    double bend = gw_cross(velocity, gw_curve_acceleration(self->curve, t));
    return (motion){velocity, bend,
                    cube < fabs(bend) * self->radius ? cube / fabs(bend) : self->radius};
}

// How far the patch between two sections can be from what the pen truly sweeps.
static double sweep_error(const void *context, double low, double high)
{
    const stroker *self = context;
    const gw_curve *curve = self->curve;
    gw_vec2 chord = gw_normalize(gw_sub(gw_curve_point(curve, high), gw_curve_point(curve, low)));
    gw_vec2 leaving = gw_curve_tangent(curve, low);
    gw_vec2 arriving = gw_curve_tangent(curve, high);
    motion first = motion_at(self, low);
    motion half = motion_at(self, (low + high) / 2);
    motion last = motion_at(self, high);

    // The velocity stays among three control points, which so bound its angle to the chord.
    gw_vec2 control = gw_sub(gw_mul(half.velocity, 2), gw_lerp(first.velocity, last.velocity, 0.5));
    double top_speed = gw_most(gw_length(first.velocity), gw_length(last.velocity));
    top_speed = gw_most(top_speed, gw_length(control));
    gw_vec2 between = gw_length(control) > top_speed * 0x1p-30 ? gw_normalize(control) : chord;
    double cosine = gw_least(gw_dot(chord, leaving), gw_dot(chord, arriving));
    cosine = gw_least(cosine, gw_dot(chord, between));
    double error = self->steering_radius * (1 - cosine);
    if (cosine > 0) {
        error += gw_chord_error(curve, low, high);
    }

    // Where the pen folds over, the evolute is an edge too; so is the section at an inflection,
    // where its end swings back.
    double evolute =
        fabs(first.fold_radius - half.fold_radius) + fabs(last.fold_radius - half.fold_radius);
    double turn_in = fabs(gw_cross(leaving, between));
    double turn_out = fabs(gw_cross(between, arriving));
    error = gw_most(error, evolute * (turn_in + turn_out) / 4);
    if (evolute > 0 && first.bend * last.bend < 0) {
        error = gw_most(error, self->radius * gw_least(turn_in, turn_out));
    }
    return gw_least(error, self->tolerance * top_speed * (high - low) / self->negligible);
}

static gw_cross_section section_at(const stroker *self, gw_vec2 point, gw_vec2 tangent)
{
    return (gw_cross_section){point, tangent, gw_mul(gw_perp(tangent), self->radius), false};
}

// Adds a section. At a cusp the pen first spins to it where it stands.
static void sweep_to(stroker *self, gw_vec2 point, gw_vec2 tangent)
{
    gw_cross_section last = self->sections.items[self->sections.count - 1];
    gw_vec2 turn = {gw_dot(last.tangent, tangent), gw_cross(last.tangent, tangent)};
    if (turn.x < self->step_cosine && gw_distance(last.point, point) <= self->negligible) {
        double angle = gw_angle(turn);
        double count = ceil(fabs(angle) / self->outliner.round_step);
        gw_check_vertex_count(self->arena, self->sections.count + count);
        for (int i = 1; i < (int)count; i++) {
            gw_transform spin = gw_rotation(gw_direction(angle * i / count));
            GW_PUSH(self->arena, self->sections,
                    section_at(self, last.point, gw_transform_vector(spin, last.tangent)));
        }
    }
    gw_check_vertex_count(self->arena, self->sections.count + 1);
    GW_PUSH(self->arena, self->sections, section_at(self, point, tangent));
}

static void sweep_along(stroker *self, gw_subcurve part)
{
    const gw_curve *curve = part.curve;
    if (curve->verb == GW_LINE) {
        sweep_to(self, gw_curve_point(curve, part.high), gw_curve_tangent(curve, 0));
        return;
    }
    double size = gw_curve_top_acceleration(curve) + 8 * self->radius;
    gw_check_vertex_count(self->arena, 2 * sqrt(size / self->tolerance));
    self->curve = curve;
    double safe_step = gw_most(self->negligible / gw_curve_top_speed(curve), 0x1p-32);
    gw_spacing spacing = {sweep_error, NULL, self, self->tolerance, safe_step};
    gw_space_knots(self->arena, &spacing, part.low, part.high, &self->knots);
    for (int i = 0; i < self->knots.count; i++) {
        double t = self->knots.items[i];
        sweep_to(self, gw_curve_point(curve, t), gw_curve_tangent(curve, t));
    }
}

// Where the path goes on so nearly straight that all joins look alike, makes `section` serve for
// `other` too, as a miter.
static bool merge_sections(const stroker *self, gw_cross_section *section,
                           const gw_cross_section *other)
{
    double turn = gw_distance(section->tangent, other->tangent);
    if (turn * self->steering_radius > self->tolerance / 5) {
        return false;
    }
    if (turn > 0) {
        gw_vec2 sum = gw_add(section->tangent, other->tangent);
        section->tangent = gw_normalize(sum);
        section->arm = gw_mul(gw_perp(sum), 2 * self->radius / gw_dot(sum, sum));
    }
    return true;
}

static void stroke_polycurve(void *context, gw_polycurve polycurve)
{
    stroker *self = context;
    self->sections.count = 0;
    for (int i = 0; i < polycurve.count; i++) {
        gw_subcurve part = polycurve.parts[i];
        gw_cross_section first = section_at(self, gw_curve_point(part.curve, part.low),
                                            gw_curve_tangent(part.curve, part.low));
        if (i == 0) {
            GW_PUSH(self->arena, self->sections, first);
        } else if (!merge_sections(self, &self->sections.items[self->sections.count - 1], &first)) {
            self->sections.items[self->sections.count - 1].corner = true;
            GW_PUSH(self->arena, self->sections, first);
        }
        sweep_along(self, part);
    }
    if (polycurve.closed) {
        gw_cross_section *last = &self->sections.items[self->sections.count - 1];
        if (merge_sections(self, &self->sections.items[0], last)) {
            self->sections.count--;
        } else {
            last->corner = true;
        }
    }
    gw_outline_sections(&self->outliner, self->sections.items, self->sections.count,
                        polycurve.closed);
}

// A control point that only rounding parts from an end would swing the pen about there.
static gw_vec2 settle_handle(const stroker *self, gw_vec2 handle, gw_vec2 from, gw_vec2 to)
{
    if (gw_distance(handle, from) <= self->negligible / 4) {
        return from;
    }
    return gw_distance(handle, to) <= self->negligible / 4 ? to : handle;
}

// The curves of a subpath, but for those too short to have a direction that anybody meant.
static gw_polycurve gather_curves(stroker *self, gw_subpath subpath)
{
    gw_step closing = {.verb = GW_LINE, .to = subpath.start};
    gw_vec2 at = subpath.start;
    self->curves.count = 0;
    for (int i = 0; i < subpath.count + subpath.closed; i++) {
        gw_step step = i < subpath.count ? subpath.steps[i] : closing;
        if (step.verb == GW_QUADRATIC || step.verb == GW_CUBIC) {
            step.a = settle_handle(self, step.a, at, step.to);
            step.b = settle_handle(self, step.b, at, step.to);
        }
        gw_curve curve = gw_curve_of_step(at, &step, GW_IDENTITY);
        double speed = gw_curve_top_speed(&curve);
        gw_check_vertex_count(self->arena, isfinite(speed) ? self->curves.count : speed);
        if (speed > self->negligible / 128) {
            GW_PUSH(self->arena, self->curves, curve);
            at = curve.to;
        }
    }
    double high = 1;
    if (self->curves.count == 0) {
        // A subpath of no length still has caps, which face along x.
        GW_PUSH(self->arena, self->curves,
                (gw_curve){.verb = GW_LINE, .from = at, .to = at, .u = {1, 0}});
        high = 0;
    }
    self->parts.count = 0;
    for (int i = 0; i < self->curves.count; i++) {
        GW_PUSH(self->arena, self->parts, (gw_subcurve){&self->curves.items[i], 0, high});
    }
    return (gw_polycurve){self->parts.items, self->parts.count, subpath.closed && high > 0};
}

gw_polylines gw_stroke_path(gw_arena *arena, gw_path path, const gw_pen *pen,
                            gw_transform transform, double tolerance)
{
    double stretch = gw_largest_stretch(transform);
    if (!(pen->width > 0 && stretch > 0)) {
        return (gw_polylines){0};
    }
    // A tenth of the tolerance is kept for negligible curves and merged sections.
    stroker self = {.arena = gw_arena_open(arena),
                    .radius = pen->width / 2,
                    .tolerance = 0.9 * tolerance / stretch};
    self.steering_radius = gw_most(self.radius, 4 * self.tolerance);
    self.negligible = gw_least(self.tolerance / 10, self.radius / 4);
    self.outliner = (gw_outliner){.pen = pen,
                                  .round_step = gw_widest_arc(self.steering_radius, self.tolerance),
                                  .transform = transform,
                                  .rings = {.arena = self.arena}};
    gw_check_vertex_count(arena, 1 / self.outliner.round_step);
    self.step_cosine = gw_direction(self.outliner.round_step).x;

    gw_dasher *dasher = gw_new_dasher(self.arena, pen);
    for (gw_subpath subpath = {0}; gw_next_subpath(path, &subpath);) {
        if (subpath.count == 0 && !subpath.closed) {
            continue;
        }
        gw_polycurve whole = gather_curves(&self, subpath);
        if (dasher) {
            gw_visit_dashes(dasher, whole, stroke_polycurve, &self);
        } else {
            stroke_polycurve(&self, whole);
        }
    }
    gw_polylines rings = gw_copy_polylines(arena, &self.outliner.rings);
    gw_arena_close(self.arena);
    return rings;
}
