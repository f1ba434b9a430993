// A shape's occluder is a disc that lies well inside it. Where a run of another shape's vertices
// lies in that disc, a chord from the first to the last changes that shape only within the disc,
// where the union is solid anyway. Only a larger occluder may cut a shape, so of all those over a
// point, the shape of the largest still covers it.
//
// Snap rounding is local, and edges that leave the disc keep their ends. So no border moves at all.
#include "geometry/overlay/occlusion.h"

enum {
    FEWEST_POINTS = 512, // with fewer, culling does not pay
    MARGIN = 4,          // in grid steps, between an occluder and its shape's edges
    POINTS_PER_CELL = 2,
};

typedef struct occluder {
    gw_point center;
    int32_t radius; // 0 if the shape has none
} occluder;

// A coarse grid. Each cell names the largest occluder that holds its centre, or one of radius 0.
typedef struct occlusion_buffer {
    gw_point origin;
    int shift; // a cell's side is two to this power
    int columns, rows;
    occluder *cells;
} occlusion_buffer;

static bool is_union(const gw_overlay_input *overlay)
{
    bool alike = overlay->shapes.count > 1 && !overlay->combine && overlay->masks.count == 0;
    for (int s = 1; alike && s < overlay->shapes.count; s++) {
        alike = overlay->shapes.items[s].material == overlay->shapes.items[0].material;
    }
    return alike;
}

static bool hides(occluder disc, gw_point point)
{
    return gw_square_distance(disc.center, point) < (int64_t)disc.radius * disc.radius;
}

static gw_grid_box box_of(const gw_point *points, int count)
{
    gw_grid_box box = {points[0], points[0]};
    for (int i = 1; i < count; i++) {
        box.low = (gw_point){gw_min(box.low.x, points[i].x), gw_min(box.low.y, points[i].y)};
        box.high = (gw_point){gw_max(box.high.x, points[i].x), gw_max(box.high.y, points[i].y)};
    }
    return box;
}

// A ring that goes once round its centre, and never turns back, holds the disc that reaches to the
// nearest of its edges' lines.
static occluder occluder_of_ring(const gw_point *points, int count)
{
    gw_grid_box box = box_of(points, count);
    gw_point center = gw_halfway(box.low, box.high);
    gw_point a = points[count - 1];
    bool anticlockwise = gw_orient(points[0], points[1], center) > 0;
    double nearest = INFINITY; // squared
    int turns = 0;
    for (int i = 0; i < count; a = points[i++]) {
        gw_point b = points[i];
        if (gw_same_point(a, b)) {
            continue;
        }
        double side = (double)gw_orient(a, b, center);
        if (!(anticlockwise ? side > 0 : side < 0)) {
            return (occluder){0};
        }
        nearest = gw_least(nearest, side * side / (double)gw_square_distance(a, b));
        turns += (a.y <= center.y) & (b.y > center.y);
    }
    return (occluder){center, turns == 1 ? gw_max((int32_t)sqrt(nearest) - MARGIN, 0) : 0};
}

// Cells are so large that making the buffer and drawing the occluders take linear time.
static occlusion_buffer make_buffer(gw_arena *arena, gw_point_array points, double occluders_area)
{
    gw_grid_box box = box_of(points.items, points.count);
    occlusion_buffer buffer = {.origin = box.low};
    for (;; buffer.shift++) {
        buffer.columns = ((box.high.x - box.low.x) >> buffer.shift) + 1;
        buffer.rows = ((box.high.y - box.low.y) >> buffer.shift) + 1;
        double side = 1 << buffer.shift;
        double work = gw_most((double)buffer.columns * buffer.rows, occluders_area / (side * side));
        if (work * POINTS_PER_CELL <= points.count) {
            break;
        }
    }
    buffer.cells = GW_ZEROED(arena, occluder, buffer.columns * buffer.rows);
    return buffer;
}

static gw_point cell_at(const occlusion_buffer *buffer, int32_t x, int32_t y)
{
    return (gw_point){(x - buffer->origin.x) >> buffer->shift,
                      (y - buffer->origin.y) >> buffer->shift};
}

static void draw(occlusion_buffer *buffer, occluder disc)
{
    gw_point low = cell_at(buffer, disc.center.x - disc.radius, disc.center.y - disc.radius);
    gw_point high = cell_at(buffer, disc.center.x + disc.radius, disc.center.y + disc.radius);
    int side = 1 << buffer->shift;
    for (int row = low.y; row <= high.y; row++) {
        for (int column = low.x; column <= high.x; column++) {
            gw_point middle = {buffer->origin.x + column * side + side / 2,
                               buffer->origin.y + row * side + side / 2};
            occluder *cell = &buffer->cells[row * buffer->columns + column];
            if (disc.radius > cell->radius && hides(disc, middle)) {
                *cell = disc;
            }
        }
    }
}

// Copies the ring but for the inner vertices of each hidden run, and returns how many are left.
static int cull_ring(gw_point *kept, const gw_point *points, int count,
                     const occlusion_buffer *buffer, int32_t own_radius)
{
    int kept_count = 0;
    for (int i = 0; i < count;) {
        gw_point start = kept[kept_count++] = points[i++];
        gw_point cell = cell_at(buffer, start.x, start.y);
        occluder disc = buffer->cells[cell.y * buffer->columns + cell.x];
        if (disc.radius > own_radius && i < count && hides(disc, start) && hides(disc, points[i])) {
            while (i + 1 < count && hides(disc, points[i + 1])) {
                i++;
            }
        }
    }
    return kept_count >= 3 ? kept_count : 0;
}

gw_overlay_input gw_cull_hidden_vertices(gw_arena *arena, const gw_overlay_input *overlay)
{
    gw_overlay_input culled = *overlay;
    if (overlay->points.count < FEWEST_POINTS || !is_union(overlay)) {
        return culled;
    }
    gw_arena *scratch = gw_arena_open(arena);
    occluder *discs = GW_ZEROED(scratch, occluder, overlay->rings.count);
    double area = 0; // of the squares round the discs
    for (int s = 0; s < overlay->shapes.count; s++) {
        gw_span rings = overlay->shapes.items[s].rings;
        if (rings.count == 1) {
            gw_span ring = overlay->rings.items[rings.first];
            discs[rings.first] = occluder_of_ring(overlay->points.items + ring.first, ring.count);
            area += 4.0 * discs[rings.first].radius * discs[rings.first].radius;
        }
    }
    if (area > 0) {
        occlusion_buffer buffer = make_buffer(scratch, overlay->points, area);
        for (int r = 0; r < overlay->rings.count; r++) {
            if (discs[r].radius > 0) {
                draw(&buffer, discs[r]);
            }
        }
        culled.points = (gw_point_array){0};
        culled.rings = (gw_span_array){0};
        GW_RESERVE(arena, culled.points, overlay->points.count);
        GW_RESERVE(arena, culled.rings, overlay->rings.count);
        for (int r = 0; r < overlay->rings.count; r++) {
            gw_span ring = overlay->rings.items[r];
            int count =
                cull_ring(culled.points.items + culled.points.count,
                          overlay->points.items + ring.first, ring.count, &buffer, discs[r].radius);
            GW_PUSH(arena, culled.rings, (gw_span){culled.points.count, count});
            culled.points.count += count;
        }
    }
    gw_arena_close(scratch);
    return culled;
}
