// The geometry kernel: curves to lines, any shapes to valid regions, and regions to triangles,
// convex pieces and chains. It knows nothing of levels or files.
//
// Each function returns a result to be freed with gw_free, or NULL and an error. Options may be
// NULL. Coordinates must be finite and within 2^27 of the origin. All but gw_flatten snap them to a
// power-of-two grid chosen from their extent, which holds whole and half numbers exactly.
#ifndef GROUNDWORK_GEOMETRY_H
#define GROUNDWORK_GEOMETRY_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

// In place of a material: nothing is there.
#define GW_EMPTY (-1)

// The most vertices that a convex piece has.
#define GW_MAX_PIECE_POINTS 8

typedef enum gw_verb {
    GW_MOVE,      // start a subpath at `to`
    GW_LINE,      // go straight to `to`
    GW_QUADRATIC, // a Bezier curve with the control point `a`
    GW_CUBIC,     // a Bezier curve with the control points `a` and `b`
    GW_ARC,       // part of an ellipse; see gw_step
    GW_CLOSE,     // go straight back to the subpath's start, and join there; `to` is not read
} gw_verb;

// One step of a path. It starts where the step before it ended.
//
// An arc from p is a + (p - a) cos t + (b - a) sin t, for t from 0 to `sweep`: `a` is the centre,
// and `b` is where a quarter turn leads. In this form, transforming the points transforms the arc.
typedef struct gw_step {
    gw_verb verb;
    gw_vec2 to;
    gw_vec2 a, b;
    double sweep; // radians, from 0 to 2 pi
} gw_step;

// Subpaths, each begun by GW_MOVE. A step that follows GW_CLOSE begins another at the same start.
typedef struct gw_path {
    const gw_step *steps;
    int count;
} gw_path;

// Straight segments. A closed one does not repeat its first point.
typedef struct gw_polyline {
    const gw_vec2 *points;
    int count;
    bool closed;
} gw_polyline;

// A closed outline that does not repeat its first point.
typedef struct gw_ring {
    const gw_vec2 *points;
    int count;
} gw_ring;

typedef enum gw_cap {
    GW_CAP_BUTT,
    GW_CAP_ROUND,
    GW_CAP_SQUARE,
} gw_cap;

typedef enum gw_join {
    GW_JOIN_MITER,      // a bevel where it would pass the miter limit
    GW_JOIN_MITER_CLIP, // cut off at the miter limit
    GW_JOIN_ROUND,
    GW_JOIN_BEVEL,
} gw_join;

// How a path is stroked, with SVG's meanings.
typedef struct gw_pen {
    double width;
    gw_cap cap;
    gw_join join;
    double miter_limit;   // in widths, at least 1
    const double *dashes; // lengths drawn and skipped in turn, none negative
    int dash_count;       // 0 for a solid stroke; an odd list is gone through twice
    double dash_offset;
} gw_pen;

typedef enum gw_fill_rule {
    GW_FILL_NONZERO,
    GW_FILL_EVEN_ODD,
} gw_fill_rule;

// What a shape does to the shapes before it.
typedef enum gw_operation {
    GW_UNION,        // covers them with its own material
    GW_DIFFERENCE,   // erases them
    GW_INTERSECTION, // erases all of them that lies outside it
} gw_operation;

// An input of gw_overlay. Its rings may cross, touch, repeat points and wind either way.
typedef struct gw_shape {
    const gw_ring *rings;
    int ring_count;
    gw_fill_rule fill_rule;
    gw_operation operation;
    int material; // any number from 0 up
} gw_shape;

// A connected area of one material: a valid polygon in the OGC sense. No vertex is in line with its
// neighbours, except where rings meet.
typedef struct gw_region {
    const gw_ring *rings; // the outer ring, of positive shoelace area; then holes, of negative area
    int ring_count;
    int material;
    const int *triangles; // three indices each, into the rings' points in turn; NULL unless asked
    int triangle_count;
} gw_region;

// A convex polygon of positive area that Box2D takes unchanged: 3 to 8 points, no two within 0.02 m
// of each other, and each over 0.01 m off the line through its neighbours.
typedef struct gw_piece {
    const gw_vec2 *points;
    int count;
    int material;
} gw_piece;

// A line to slide along. Links are over 0.005 m long. A loop has at least 4 points, and the winding
// of the ring that it follows. An open chain has at least 2, all of them real.
typedef struct gw_chain {
    const gw_vec2 *points;
    const int *materials; // one for each link: `count` in a loop, else `count - 1`
    int count;
    bool loop;
    bool two_sided;  // otherwise a link (dx, dy) blocks what comes from the side of (dy, -dx)
    bool has_before; // the surface goes on in another chain, from `before` to the first point
    bool has_after;  // and likewise from the last point to `after`
    gw_vec2 before, after;
} gw_chain;

typedef struct gw_polylines {
    const gw_polyline *items;
    int count;
} gw_polylines;

typedef struct gw_regions {
    const gw_region *items;
    int count;
} gw_regions;

typedef struct gw_triangles {
    const int *indices; // three for each triangle
    int count;
} gw_triangles;

typedef struct gw_pieces {
    const gw_piece *items;
    int count;
} gw_pieces;

typedef struct gw_chains {
    const gw_chain *items;
    int count;
} gw_chains;

typedef struct gw_geometry_options {
    size_t size;             // set by gw_default_geometry_options
    double tolerance;        // how far a line may stray from its curve; 0.2. 0 is the grid's step
    double pixels_per_meter; // units in a metre, for the limits of pieces and chains; 32
    const gw_host *host;     // NULL for the system's services
} gw_geometry_options;

GW_API void gw_init_geometry_options(gw_geometry_options *options, size_t size);

static inline gw_geometry_options gw_default_geometry_options(void)
{
    gw_geometry_options options;
    gw_init_geometry_options(&options, sizeof options);
    return options;
}

// The step for an arc as SVG gives it: by its ends, its radii, the turn of its x axis in radians,
// and two flags that choose among the four arcs. Radii that are too small grow; a zero radius gives
// a line.
GW_API gw_step gw_arc_step(gw_vec2 from, gw_vec2 to, gw_vec2 radii, double rotation, bool large,
                           bool positive_sweep);

// One polyline for each subpath. Every point of a curve is within the tolerance of it.
GW_API gw_polylines *gw_flatten(gw_path path, const gw_geometry_options *options, gw_error *error);

// The area that the pen paints along the path, as regions of material 0.
GW_API gw_regions *gw_stroke(gw_path path, const gw_pen *pen, const gw_geometry_options *options,
                             gw_error *error);

// Lays the shapes down in order. The regions do not overlap, and share their borders exactly.
GW_API gw_regions *gw_overlay(const gw_shape *shapes, int count, const gw_geometry_options *options,
                              gw_error *error);

// The outlines of a picture that has a byte for each pixel, in rows from the top: 0 is empty, and
// anything else is a material plus 1. They stay within the tolerance of the pixels' edges, never
// cross, and keep square corners. 0.75 smooths the steps away; under 0.5, as the default is, keeps
// them.
GW_API gw_regions *gw_trace(const uint8_t *pixels, int width, int height,
                            const gw_geometry_options *options, gw_error *error);

// The next four take regions as gw_overlay gives them. Pass any other polygons through it first.

// Grows the regions by `distance`, or shrinks them if that is negative. They count as one shape, of
// the first one's material: parts that meet are joined, and those that are too narrow vanish. The
// join shapes the corners that open out. A miter reaches at most `miter_limit` times the distance,
// which is at least 1; the other joins do not read that. A round corner lies outside its true arc.
GW_API gw_regions *gw_offset(const gw_region *regions, int count, double distance, gw_join join,
                             double miter_limit, const gw_geometry_options *options,
                             gw_error *error);

// The constrained Delaunay triangles of a region, all of positive area, on its own points.
// To bound its time it stops short of Delaunay where single curves have many thousands of points.
GW_API gw_triangles *gw_triangulate(const gw_region *region, const gw_geometry_options *options,
                                    gw_error *error);

// Convex pieces that match the regions to within 0.02 m and leave no crack. Slivers are merged or
// fattened, so pieces may overlap a little. Specks under 0.04 m across get none.
GW_API gw_pieces *gw_convex_pieces(const gw_region *regions, int count,
                                   const gw_geometry_options *options, gw_error *error);

// Loops around the outside of the regions, never along a seam between two of them.
GW_API gw_chains *gw_outline_chains(const gw_region *regions, int count,
                                    const gw_geometry_options *options, gw_error *error);

#ifdef __cplusplus
}
#endif

#endif
