// The public face of the kernel: checks what the caller gave, and runs each call as a job.
#include <groundwork/geometry.h>

#include "base/limits.h"
#include "geometry/decompose/chains.h"
#include "geometry/decompose/convex.h"
#include "geometry/overlay/overlay.h"
#include "geometry/path/flatten.h"
#include "geometry/path/path.h"
#include "geometry/path/stroke.h"
#include "geometry/raster/trace.h"
#include "geometry/reshape/offset.h"

// The arguments of any of the calls.
typedef struct request {
    gw_geometry_options options;
    gw_path path;
    const gw_pen *pen;
    const gw_shape *shapes;
    const gw_region *regions;
    int count;
    gw_cells cells;
    gw_offset_style offset;
    void (*answer)(gw_arena *result, gw_arena *scratch, struct request *r);
    void *result;
} request;

static void require(gw_arena *arena, bool condition, const char *rule)
{
    if (!condition) {
        gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE, "%s", rule);
    }
}

static bool is_length(double value)
{
    return isfinite(value) && value >= 0;
}

static void check_point(gw_arena *arena, gw_vec2 point)
{
    require(arena, isfinite(point.x) && isfinite(point.y), "coordinates must be finite");
}

static void serve(gw_arena *arena, void *context)
{
    request *r = context;
    require(arena, is_length(r->options.tolerance), "the tolerance must be 0 or more");
    require(arena, is_length(r->options.pixels_per_meter) && r->options.pixels_per_meter > 0,
            "pixels_per_meter must be more than 0");
    r->answer(arena, gw_arena_open(arena), r);
}

static void *call(request r, const gw_geometry_options *options, gw_error *error)
{
    r.options = gw_default_geometry_options();
    if (gw_take_options(&r.options, options, error)) {
        gw_run(r.options.host, error, serve, &r);
    }
    return r.result;
}

static gw_grid grid_for_path(gw_arena *arena, gw_path path, double margin)
{
    require(arena, path.count <= 0 || path.steps[0].verb == GW_MOVE, "a path starts with GW_MOVE");
    for (int i = 0; i < path.count; i++) {
        const gw_step *step = &path.steps[i];
        require(arena, (unsigned)step->verb <= GW_CLOSE, "a step's verb must be a gw_verb");
        if (step->verb != GW_CLOSE) {
            check_point(arena, step->to);
        }
        if (step->verb >= GW_QUADRATIC && step->verb <= GW_ARC) {
            check_point(arena, step->a);
            check_point(arena, step->verb == GW_QUADRATIC ? step->a : step->b);
        }
        require(arena, step->verb != GW_ARC || (step->sweep >= 0 && step->sweep < 6.3),
                "an arc's sweep must be from 0 to 2 pi");
    }
    gw_bounds bounds = gw_bounds_grow(gw_path_bounds(path, GW_IDENTITY), margin);
    return gw_choose_grid(arena, bounds, GW_NOWHERE);
}

static gw_bounds include_rings(gw_arena *arena, gw_bounds bounds, const gw_ring *rings, int count)
{
    for (int r = 0; r < count; r++) {
        for (int i = 0; i < rings[r].count; i++) {
            check_point(arena, rings[r].points[i]);
            bounds = gw_bounds_include(bounds, rings[r].points[i]);
        }
    }
    return bounds;
}

static void add_shape(gw_overlay_input *overlay, const gw_shape *shape, int material, int mask)
{
    gw_overlay_add_shape(overlay, shape->fill_rule, material, mask);
    for (int r = 0; r < shape->ring_count; r++) {
        gw_overlay_add_ring(overlay, shape->rings[r].points, shape->rings[r].count);
    }
}

static gw_overlay_input overlay_of_shapes(gw_arena *arena, const gw_shape *shapes, int count)
{
    gw_bounds bounds = GW_NO_BOUNDS;
    for (int s = 0; s < count; s++) {
        require(arena, shapes[s].operation != GW_UNION || shapes[s].material >= 0,
                "a material must be 0 or more");
        bounds = include_rings(arena, bounds, shapes[s].rings, shapes[s].ring_count);
    }
    gw_overlay_input overlay = {.arena = arena, .grid = gw_choose_grid(arena, bounds, GW_NOWHERE)};

    // Each shape is masked by all the intersections that come after it.
    int *masks = GW_ALLOC(arena, int, gw_max(count, 0));
    for (int s = count - 1, mask = GW_NONE; s >= 0; s--) {
        masks[s] = mask;
        if (shapes[s].operation == GW_INTERSECTION) {
            add_shape(&overlay, &shapes[s], GW_MASK_ONLY, GW_NONE);
            mask = gw_overlay_add_mask(&overlay, overlay.shapes.count - 1, mask);
            require(arena, mask < GW_MOST_NESTING, "at most 256 shapes may intersect");
        }
    }
    for (int s = 0; s < count; s++) {
        if (shapes[s].operation != GW_INTERSECTION) {
            int material = shapes[s].operation == GW_UNION ? shapes[s].material : GW_EMPTY;
            add_shape(&overlay, &shapes[s], material, masks[s]);
        }
    }
    return overlay;
}

static gw_grid grid_for_regions(gw_arena *arena, const gw_region *regions, int count, double margin)
{
    gw_bounds bounds = GW_NO_BOUNDS;
    for (int i = 0; i < count; i++) {
        require(arena, regions && regions[i].ring_count > 0, "a region needs an outer ring");
        require(arena, regions[i].material >= 0, "a material must be 0 or more");
        for (int r = 0; r < regions[i].ring_count; r++) {
            require(arena, regions[i].rings[r].count >= 3, "a region's rings need 3 points each");
        }
        bounds = include_rings(arena, bounds, regions[i].rings, regions[i].ring_count);
    }
    return gw_choose_grid(arena, gw_bounds_grow(bounds, margin), GW_NOWHERE);
}

static void *publish_regions(gw_arena *result, const gw_overlay_input *overlay)
{
    gw_area area = gw_resolve_overlay(overlay->arena, overlay);
    gw_regions regions = {gw_area_regions(result, &area, overlay->grid), area.faces.count};
    return gw_publish(result, &regions, sizeof regions);
}

static void answer_flatten(gw_arena *result, gw_arena *scratch, request *r)
{
    double tolerance = gw_most(r->options.tolerance, grid_for_path(scratch, r->path, 0).step);
    gw_polylines lines = gw_flatten_path(result, r->path, GW_IDENTITY, tolerance);
    r->result = gw_publish(result, &lines, sizeof lines);
}

gw_polylines *gw_flatten(gw_path path, const gw_geometry_options *options, gw_error *error)
{
    return call((request){.answer = answer_flatten, .path = path}, options, error);
}

static void answer_stroke(gw_arena *result, gw_arena *scratch, request *r)
{
    const gw_pen *pen = r->pen;
    require(scratch, pen && is_length(pen->width), "the pen's width must be 0 or more");
    require(scratch, pen->join >= GW_JOIN_ROUND || is_length(pen->miter_limit - 1),
            "the miter limit must be 1 or more");
    require(scratch, isfinite(pen->dash_offset), "the dash offset must be finite");
    for (int i = 0; i < pen->dash_count; i++) {
        require(scratch, is_length(pen->dashes[i]), "a dash's length must be 0 or more");
    }
    gw_overlay_input overlay = {.arena = scratch,
                                .grid = grid_for_path(scratch, r->path, gw_pen_reach(pen))};
    gw_polylines outline =
        gw_stroke_path(scratch, r->path, pen, GW_IDENTITY,
                       gw_flattening_tolerance(overlay.grid, r->options.tolerance));
    gw_overlay_add_shape(&overlay, GW_FILL_NONZERO, 0, GW_NONE);
    for (int i = 0; i < outline.count; i++) {
        gw_overlay_add_ring(&overlay, outline.items[i].points, outline.items[i].count);
    }
    r->result = publish_regions(result, &overlay);
}

gw_regions *gw_stroke(gw_path path, const gw_pen *pen, const gw_geometry_options *options,
                      gw_error *error)
{
    return call((request){.answer = answer_stroke, .path = path, .pen = pen}, options, error);
}

static void answer_overlay(gw_arena *result, gw_arena *scratch, request *r)
{
    gw_overlay_input overlay = overlay_of_shapes(scratch, r->shapes, r->count);
    r->result = publish_regions(result, &overlay);
}

gw_regions *gw_overlay(const gw_shape *shapes, int count, const gw_geometry_options *options,
                       gw_error *error)
{
    return call((request){.answer = answer_overlay, .shapes = shapes, .count = count}, options,
                error);
}

static void answer_trace(gw_arena *result, gw_arena *scratch, request *r)
{
    gw_cells cells = r->cells;
    require(scratch,
            cells.values && gw_min(cells.width, cells.height) > 0 &&
                gw_max(cells.width, cells.height) <= GW_MOST_IMAGE_SIDE,
            "there must be pixels, and at most 2^20 along a side");
    if ((int64_t)cells.width * cells.height > gw_limits_of(scratch)->pixels) {
        gw_fail(scratch, GW_OVER_LIMIT, GW_NOWHERE,
                "the picture has over %d pixels; make it smaller" GW_OR_RAISE(pixels),
                gw_limits_of(scratch)->pixels);
    }
    int materials[256];
    for (int value = 0; value < GW_COUNT_OF(materials); value++) {
        materials[value] = value - 1;
    }
    cells.materials = materials;
    gw_grid grid =
        gw_choose_grid(scratch, (gw_bounds){{0, 0}, {cells.width, cells.height}}, GW_NOWHERE);
    gw_area area = gw_trace_cells(scratch, cells, GW_IDENTITY, grid, r->options.tolerance);
    gw_regions regions = {gw_area_regions(result, &area, grid), area.faces.count};
    r->result = gw_publish(result, &regions, sizeof regions);
}

gw_regions *gw_trace(const uint8_t *pixels, int width, int height,
                     const gw_geometry_options *options, gw_error *error)
{
    return call((request){.answer = answer_trace, .cells = {pixels, width, height, NULL}}, options,
                error);
}

static void answer_offset(gw_arena *result, gw_arena *scratch, request *r)
{
    gw_offset_style style = r->offset;
    require(scratch, isfinite(style.distance), "the distance must be finite");
    require(scratch, (unsigned)style.join <= GW_JOIN_BEVEL, "the join must be a gw_join");
    require(scratch, style.join >= GW_JOIN_ROUND || is_length(style.miter_limit - 1),
            "the miter limit must be 1 or more");
    double reach = fabs(style.distance) * (style.join >= GW_JOIN_ROUND ? 1.5 : style.miter_limit);
    gw_grid grid = grid_for_regions(scratch, r->regions, r->count, reach);
    gw_area area = gw_area_of_regions(scratch, (gw_regions){r->regions, r->count}, grid);
    style.distance *= grid.scale;
    area = gw_offset_area(scratch, &area, style, r->options.tolerance * grid.scale);
    for (int f = 0; f < area.faces.count; f++) {
        area.faces.items[f].material = r->regions[0].material;
    }
    gw_regions regions = {gw_area_regions(result, &area, grid), area.faces.count};
    r->result = gw_publish(result, &regions, sizeof regions);
}

gw_regions *gw_offset(const gw_region *regions, int count, double distance, gw_join join,
                      double miter_limit, const gw_geometry_options *options, gw_error *error)
{
    gw_offset_style style = {.distance = distance, .join = join, .miter_limit = miter_limit};
    return call(
        (request){.answer = answer_offset, .regions = regions, .count = count, .offset = style},
        options, error);
}

static void answer_triangulate(gw_arena *result, gw_arena *scratch, request *r)
{
    gw_grid grid = grid_for_regions(scratch, r->regions, 1, 0);
    gw_triangles triangles = gw_triangulate_region(result, r->regions, grid);
    r->result = gw_publish(result, &triangles, sizeof triangles);
}

gw_triangles *gw_triangulate(const gw_region *region, const gw_geometry_options *options,
                             gw_error *error)
{
    return call((request){.answer = answer_triangulate, .regions = region}, options, error);
}

static void answer_pieces(gw_arena *result, gw_arena *scratch, request *r)
{
    gw_grid grid = grid_for_regions(scratch, r->regions, r->count, 0);
    gw_area area = gw_area_of_regions(scratch, (gw_regions){r->regions, r->count}, grid);
    gw_piece_array made = gw_area_pieces(result, &area, grid, r->options.pixels_per_meter, NULL);
    r->result = gw_publish(result, &(gw_pieces){made.items, made.count}, sizeof(gw_pieces));
}

gw_pieces *gw_convex_pieces(const gw_region *regions, int count, const gw_geometry_options *options,
                            gw_error *error)
{
    return call((request){.answer = answer_pieces, .regions = regions, .count = count}, options,
                error);
}

static void answer_chains(gw_arena *result, gw_arena *scratch, request *r)
{
    gw_grid grid = grid_for_regions(scratch, r->regions, r->count, 0);
    gw_area area = gw_area_of_regions(scratch, (gw_regions){r->regions, r->count}, grid);
    gw_chain_array made = {0};
    gw_add_area_loops(result, &made, &area, gw_area_regions(result, &area, grid), grid,
                      r->options.pixels_per_meter);
    r->result = gw_publish(result, &(gw_chains){made.items, made.count}, sizeof(gw_chains));
}

gw_chains *gw_outline_chains(const gw_region *regions, int count,
                             const gw_geometry_options *options, gw_error *error)
{
    return call((request){.answer = answer_chains, .regions = regions, .count = count}, options,
                error);
}
