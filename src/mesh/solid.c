// Materials, a grid of squares and the bevel's contours are laid over one another in one
// arrangement, and only then is each face triangulated. All parts take their points from the
// vertices of that arrangement, so they meet without cracks or T-junctions.
#include "mesh/solid.h"

#include "base/number.h"
#include "geometry/decompose/triangulate.h"
#include "geometry/overlay/faces.h"

// The weights that add up to a face's label. Neighbouring squares need only differ.
enum {
    BAND_BITS = 15,
    ODD_COLUMN = 16,
    ODD_ROW = 32,
    MATERIAL = 64,
};

enum {
    MOST_CHUNKS = 1 << 20,
    MOST_DICED_SQUARES = 1 << 16,
};

// In metres. Light is refined by halving edges, and a fan of long slivers, each of which crosses
// every shadow, would need a number of halvings that grows as the square of its length.
#define DICED_SIDE 16.0

// The cosine at which a smooth normal is too far from its triangle's own, and gives way to that.
#define LEAST_AGREEMENT 0.15

typedef struct extruder {
    gw_mesh_builder *builder;
    gw_arena *scratch;
    const gw_solid_form *form;
    gw_arrangement graph;
    gw_relief relief;
    int *front_points, *back_points; // for each vertex of the graph; GW_NONE until it is used
    int first_point;                 // of this body, in the builder
    int first_vertex;
    gw_int_array latest_vertex;  // for each of its points
    gw_int_array earlier_vertex; // for each of its vertices, another at the same point
    int node, material, band;    // of the face in hand
} extruder;

static gw_bounds bounds_of(const gw_area *area, gw_span points)
{
    gw_bounds bounds = GW_NO_BOUNDS;
    for (int i = points.first; i < points.first + points.count; i++) {
        bounds = gw_bounds_include(bounds, gw_as_vector(area->points.items[i]));
    }
    return bounds;
}

static void add_weighted_box(gw_weighted_rings *weighted, gw_vec2 min, gw_vec2 max, int weight)
{
    gw_point low = gw_snap((gw_grid){1, 1}, min);
    gw_point high = gw_snap((gw_grid){1, 1}, max);
    gw_point ring[4] = {low, {high.x, low.y}, high, {low.x, high.y}};
    gw_add_weighted_ring(weighted, ring, 4, weight);
}

static gw_vec2 count_squares(gw_bounds all, double side)
{
    return (gw_vec2){floor(all.max.x / side) - floor(all.min.x / side) + 1,
                     floor(all.max.y / side) - floor(all.min.y / side) + 1};
}

// The side of the squares that the body is cut into, in grid steps, or 0. Dicing halves chunks, so
// that their borders stay among the cuts.
static double choose_squares(const gw_mesh_builder *builder, const gw_solid_form *form,
                             gw_bounds all)
{
    double side = form->node == GW_NONE ? builder->chunk * form->grid.scale : 0;
    gw_vec2 count = side > 0 ? count_squares(all, side) : (gw_vec2){1, 1};
    if (count.x * count.y > MOST_CHUNKS) {
        gw_fail(builder->arena, GW_OVER_LIMIT, GW_NOWHERE,
                "chunks of %s pixels would cut the terrain into over %d squares; make them larger",
                gw_number_text(builder->arena, builder->chunk), MOST_CHUNKS);
    }
    gw_vec2 size = gw_sub(all.max, all.min);
    double longest = gw_most(DICED_SIDE * form->pixels_per_meter * form->grid.scale,
                             gw_most(2 * sqrt(size.x * size.y / MOST_DICED_SQUARES),
                                     2 * (size.x + size.y) / MOST_DICED_SQUARES));
    longest = ceil(gw_most(longest, 64));
    if (!form->is_diced || gw_most(size.x, size.y) <= longest) {
        return side;
    }
    side = side > 0 ? side : longest;
    while (side > longest) {
        side /= 2;
    }
    return side;
}

// Adds every other column and every other row. Their ends lie on the bounds, clear of the area.
static void weigh_squares(gw_weighted_rings *weighted, gw_bounds all, double side)
{
    gw_vec2 first = {floor(all.min.x / side), floor(all.min.y / side)};
    gw_vec2 count = count_squares(all, side);
    for (int column = 1; column < (int)count.x; column += 2) {
        double x = (first.x + column) * side;
        add_weighted_box(weighted, (gw_vec2){x, all.min.y},
                         (gw_vec2){gw_least(x + side, all.max.x), all.max.y}, ODD_COLUMN);
    }
    for (int row = 1; row < (int)count.y; row += 2) {
        double y = (first.y + row) * side;
        add_weighted_box(weighted, (gw_vec2){all.min.x, y},
                         (gw_vec2){all.max.x, gw_least(y + side, all.max.y)}, ODD_ROW);
    }
}

// The faces, with their labels in place of materials. Bits that are `ignored` part none.
static gw_area gather(const extruder *b, gw_arena *arena, gw_sides *sides, int ignored)
{
    for (int e = 0; e < b->graph.edge_count; e++) {
        sides[e].below = sides[e].below >= MATERIAL ? sides[e].below & ~ignored : GW_EMPTY;
        sides[e].above = sides[e].above >= MATERIAL ? sides[e].above & ~ignored : GW_EMPTY;
    }
    return gw_gather_faces(arena, &b->graph, sides);
}

static int find_vertex(const gw_arrangement *graph, gw_point point)
{
    uint64_t key = gw_sweep_key(point);
    int low = 0;
    for (int count = graph->vertex_count; count > 1; count -= count / 2) {
        low += gw_sweep_key(graph->vertices[low + count / 2]) <= key ? count / 2 : 0;
    }
    return low;
}

// Makes it the face in hand, and returns the graph's vertex for each of its points.
static const int *take_face(extruder *b, gw_arena *arena, const gw_area *area, const gw_face *face)
{
    gw_span span = gw_face_points(area, face);
    b->material = face->material / MATERIAL - 1;
    b->band = face->material & BAND_BITS;
    b->node = b->form->node;
    if (b->node == GW_NONE) {
        gw_bounds bounds = bounds_of(area, area->rings.items[face->rings.first]);
        gw_vec2 middle = gw_mul(gw_add(bounds.min, bounds.max), b->form->grid.step / 2);
        b->node = gw_builder_node_at(b->builder, GW_NODE_CHUNK, middle);
    }
    int *vertices = GW_ALLOC(arena, int, span.count);
    for (int i = 0; i < span.count; i++) {
        vertices[i] = find_vertex(&b->graph, area->points.items[span.first + i]);
    }
    return vertices;
}

// Level space, in metres.
static gw_vec2 place_of(const extruder *b, int vertex)
{
    gw_vec2 at = gw_unsnap(b->form->grid, b->graph.vertices[vertex]);
    return (gw_vec2){at.x / b->form->pixels_per_meter, at.y / b->form->pixels_per_meter};
}

static int add_point(extruder *b, int vertex, double z)
{
    const gw_solid_form *form = b->form;
    gw_vec2 at = gw_unsnap(form->grid, b->graph.vertices[vertex]);
    GW_PUSH(b->builder->arena, b->builder->points,
            (gw_vec3){(float)((at.x - form->origin.x) / form->pixels_per_meter),
                      (float)((form->origin.y - at.y) / form->pixels_per_meter), (float)z});
    GW_PUSH(b->scratch, b->latest_vertex, GW_NONE);
    return b->builder->points.count - 1;
}

static int front_point(extruder *b, int vertex)
{
    if (b->front_points[vertex] == GW_NONE) {
        double drop = gw_relief_drop(&b->relief, vertex, b->band) * b->form->grid.step;
        b->front_points[vertex] =
            add_point(b, vertex, b->builder->front - drop / b->form->pixels_per_meter);
    }
    return b->front_points[vertex];
}

static int back_point(extruder *b, int vertex)
{
    if (b->back_points[vertex] == GW_NONE) {
        b->back_points[vertex] = add_point(b, vertex, b->builder->back);
    }
    return b->back_points[vertex];
}

static bool same_vec3(gw_vec3 a, gw_vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static double facing_dot(gw_facing a, gw_facing b)
{
    return gw_dot(a.out, b.out) + a.up * b.up;
}

// The builder's vertex, which is new only if the point has none like it.
static int vertex_at(extruder *b, int point, gw_facing facing, gw_vec2 texture)
{
    double length = sqrt(facing_dot(facing, facing));
    gw_vec3 normal = {(float)(facing.out.x / length + 0.0), (float)(0.0 - facing.out.y / length),
                      (float)(facing.up / length)};
    gw_uv uv = {(float)texture.x, (float)texture.y};
    int *latest = &b->latest_vertex.items[point - b->first_point];
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): every point has been given an item
    for (int v = *latest; v != GW_NONE; v = b->earlier_vertex.items[v - b->first_vertex]) {
        const gw_builder_vertex *known = &b->builder->vertices.items[v];
        if (same_vec3(known->normal, normal) && known->uv.u == uv.u && known->uv.v == uv.v) {
            return v;
        }
    }
    GW_PUSH(b->scratch, b->earlier_vertex, *latest);
    *latest = b->builder->vertices.count;
    GW_PUSH(b->builder->arena, b->builder->vertices,
            (gw_builder_vertex){.point = point, .normal = normal, .uv = uv});
    return *latest;
}

// If rounding to floats has joined two corners, the other two edges are each other's twins, and the
// mesh is closed without the triangle.
static void add_triangle(extruder *b, int first, int second, int third)
{
    gw_mesh_builder *builder = b->builder;
    gw_vec3 p = builder->points.items[builder->vertices.items[first].point];
    gw_vec3 q = builder->points.items[builder->vertices.items[second].point];
    gw_vec3 r = builder->points.items[builder->vertices.items[third].point];
    if (!same_vec3(p, q) && !same_vec3(q, r) && !same_vec3(r, p)) {
        GW_PUSH(builder->arena, builder->triangles,
                (gw_builder_triangle){{first, second, third}, b->node, b->material});
    }
}

// Where a cut passes beside a corner, a vertex may lie on the contour of the other side. Its normal
// then keeps its tilt, but turns the way that the triangle slopes.
static gw_facing agreeing(gw_facing smooth, gw_facing own)
{
    double tilt = gw_length(smooth.out);
    if (gw_dot(smooth.out, own.out) < tilt * gw_length(own.out) / 2) {
        smooth.out = gw_mul(gw_normalize(own.out), tilt);
    }
    double lengths = sqrt(facing_dot(smooth, smooth) * facing_dot(own, own));
    return facing_dot(smooth, own) > LEAST_AGREEMENT * lengths ? smooth : own;
}

// The corners are vertices of the graph. Since y is mirrored, their order is reversed.
static void add_front_triangle(extruder *b, const int corners[3])
{
    int points[3];
    gw_vec2 at[3];
    double z[3];
    for (int k = 0; k < 3; k++) {
        points[k] = front_point(b, corners[k]);
        at[k] = gw_as_vector(b->graph.vertices[corners[k]]);
        z[k] = b->builder->points.items[points[k]].z * b->form->pixels_per_meter;
    }
    gw_vec2 slope = gw_sub(gw_mul(gw_sub(at[1], at[0]), z[2] - z[0]),
                           gw_mul(gw_sub(at[2], at[0]), z[1] - z[0]));
    const gw_point *p = b->graph.vertices;
    gw_facing own = {gw_mul(gw_perp(slope), -b->form->grid.scale),
                     (double)gw_orient(p[corners[0]], p[corners[1]], p[corners[2]])};
    bool level = z[0] == z[1] && z[1] == z[2]; // on the top, or on the lower ridge of a thin part
    int vertices[3];
    for (int k = 0; k < 3; k++) {
        gw_vec2 inwards = gw_add(gw_normalize(gw_sub(at[gw_after(k, 3)], at[k])),
                                 gw_normalize(gw_sub(at[gw_before(k, 3)], at[k])));
        gw_facing smooth = level ? own : gw_relief_facing(&b->relief, corners[k], b->band, inwards);
        vertices[k] = vertex_at(b, points[k], agreeing(smooth, own), place_of(b, corners[k]));
    }
    add_triangle(b, vertices[0], vertices[2], vertices[1]);
}

static void add_back_triangle(extruder *b, const int corners[3])
{
    int vertices[3];
    for (int k = 0; k < 3; k++) {
        vertices[k] = vertex_at(b, back_point(b, corners[k]), (gw_facing){{0, 0}, -1},
                                place_of(b, corners[k]));
    }
    add_triangle(b, vertices[0], vertices[1], vertices[2]);
}

// The texture runs on from the front over the rim, along the axis that the wall faces most.
static void add_wall(extruder *b, int from, int to)
{
    gw_vec2 edge =
        gw_sub(gw_as_vector(b->graph.vertices[to]), gw_as_vector(b->graph.vertices[from]));
    gw_facing own = {{edge.y, -edge.x}, 0};
    gw_vec2 axis = fabs(own.out.x) > fabs(own.out.y) ? (gw_vec2){own.out.x > 0 ? 1 : -1, 0}
                                                     : (gw_vec2){0, own.out.y > 0 ? 1 : -1};
    int rim[2];
    int back[2];
    for (int k = 0; k < 2; k++) {
        int vertex = k == 0 ? from : to;
        gw_vec2 out = gw_wall_facing(&b->relief, vertex, gw_mul(edge, k == 0 ? 1 : -1));
        gw_facing facing = agreeing((gw_facing){out, 0}, own);
        int point = front_point(b, vertex);
        double height = b->builder->points.items[point].z - b->builder->back;
        gw_vec2 place = place_of(b, vertex);
        rim[k] = vertex_at(b, point, facing, place);
        back[k] = vertex_at(b, back_point(b, vertex), facing, gw_mul_add(place, height, axis));
    }
    add_triangle(b, rim[0], rim[1], back[1]);
    add_triangle(b, rim[0], back[1], back[0]);
}

static void add_walls(extruder *b, const gw_area *area, const gw_face *face, const int *vertices)
{
    for (int r = 0; r < face->rings.count; r++) {
        gw_span ring = area->rings.items[face->rings.first + r];
        for (int i = 0; i < ring.count; i++) {
            if (area->across.items[ring.first + i] == GW_EMPTY) {
                add_wall(b, vertices[i], vertices[gw_after(i, ring.count)]);
            }
        }
        vertices += ring.count;
    }
}

typedef enum part {
    FRONT = 1,
    WALLS_AND_BACK = 2,
} part;

static void add_faces(extruder *b, gw_sides *sides, int parts)
{
    gw_arena *arena = gw_arena_open(b->scratch);
    gw_area area = gather(b, arena, sides, parts & FRONT ? 0 : BAND_BITS);
    for (int f = 0; f < area.faces.count; f++) {
        gw_arena *scratch = gw_arena_open(arena);
        const gw_face *face = &area.faces.items[f];
        const int *vertices = take_face(b, scratch, &area, face);
        gw_triangulation mesh = gw_triangulate_face(scratch, &area, face);
        for (int h = 0; h < 3 * mesh.triangle_count; h += 3) {
            int corners[3] = {vertices[mesh.origin[h]], vertices[mesh.origin[h + 1]],
                              vertices[mesh.origin[h + 2]]};
            if (parts & FRONT) {
                add_front_triangle(b, corners);
            }
            if (parts & WALLS_AND_BACK) {
                add_back_triangle(b, corners);
            }
        }
        if (parts & WALLS_AND_BACK) {
            add_walls(b, &area, face, vertices);
        }
        gw_arena_close(scratch);
    }
    gw_arena_close(arena);
}

void gw_add_solid(gw_mesh_builder *builder, const gw_area *area, const gw_solid_form *form)
{
    extruder b = {.builder = builder,
                  .scratch = gw_arena_open(builder->arena),
                  .form = form,
                  .first_point = builder->points.count,
                  .first_vertex = builder->vertices.count};
    gw_weighted_rings weighted = {.arena = b.scratch};
    gw_bounds all = gw_bounds_grow(bounds_of(area, (gw_span){0, area->points.count}), 4);
    double side = area->points.count > 0 ? choose_squares(builder, form, all) : 0;
    if (side > 0) {
        weigh_squares(&weighted, all, side);
    }
    for (int f = 0; f < area->faces.count; f++) {
        const gw_face *face = &area->faces.items[f];
        gw_add_weighted_rings(&weighted, area, face->rings, (face->material + 1) * MATERIAL);
    }
    b.relief = gw_draw_relief(&weighted, area, form->bevel);
    b.graph = gw_arrange(b.scratch, weighted.points, weighted.rings);
    gw_survey_relief(&b.relief, &b.graph);
    b.front_points = gw_filled_ints(b.scratch, b.graph.vertex_count, GW_NONE);
    b.back_points = gw_filled_ints(b.scratch, b.graph.vertex_count, GW_NONE);

    // The contours keep clear of the outline, so it has the same vertices with and without them.
    gw_sides *sides = gw_sum_windings(b.scratch, &weighted, &b.graph);
    if (builder->front == builder->back) {
        add_faces(&b, sides, FRONT);
    } else if (form->bevel.bands == 0) {
        add_faces(&b, sides, FRONT | WALLS_AND_BACK);
    } else {
        add_faces(&b, sides, FRONT);
        add_faces(&b, sides, WALLS_AND_BACK);
    }
    gw_arena_close(b.scratch);
}
