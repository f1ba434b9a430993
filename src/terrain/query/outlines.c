// Reads facets and materials from the exact areas of a terrain's chunks.
//
// Faces do not overlap, so the material at a point is the exclusive or of those of all the edges
// to its left: an edge counts when entering its face, and cancels when leaving it.
#include "terrain/query/outlines.h"

#include "terrain/terrain.h"

typedef void chunk_visitor(const gw_terrain *terrain, const gw_chunk *chunk, void *context);

gw_bounds gw_bounds_of_chunks(const gw_terrain *terrain)
{
    if (terrain->ids.count == 0) {
        return GW_NO_BOUNDS;
    }
    gw_cell low = terrain->ids.low, high = terrain->ids.high;
    double size = gw_chunk_size(terrain);
    return (gw_bounds){gw_mul((gw_vec2){low.column, low.row}, size),
                       gw_mul((gw_vec2){high.column + 1.0, high.row + 1.0}, size)};
}

gw_bounds gw_bounds_of_solid(const gw_terrain *terrain)
{
    gw_bounds bounds = GW_NO_BOUNDS;
    for (int id = 0; id < terrain->chunks.count; id++) {
        const gw_chunk *chunk = terrain->chunks.items[id];
        for (int i = 0; chunk && i < chunk->area.points.count; i++) {
            bounds =
                gw_bounds_include(bounds, gw_unsnap(terrain->grid, chunk->area.points.items[i]));
        }
    }
    return bounds;
}

// Visits each chunk whose square holds some of the box, once. A square owns its low sides.
static void visit_chunks(const gw_terrain *terrain, gw_bounds box, chunk_visitor *visit,
                         void *context)
{
    if (!gw_bounds_overlap(box, gw_bounds_of_chunks(terrain))) {
        return;
    }
    double size = gw_chunk_size(terrain);
    int left = (int)gw_most(floor(box.min.x / size), terrain->ids.low.column);
    int top = (int)gw_most(floor(box.min.y / size), terrain->ids.low.row);
    int right = (int)gw_least(floor(box.max.x / size), terrain->ids.high.column);
    int bottom = (int)gw_least(floor(box.max.y / size), terrain->ids.high.row);
    if ((right - left + 1.0) * (bottom - top + 1.0) > terrain->chunks.count) {
        for (int id = 0; id < terrain->chunks.count; id++) {
            const gw_chunk *chunk = terrain->chunks.items[id];
            if (chunk && gw_bounds_overlap(box, chunk->view.bounds)) {
                visit(terrain, chunk, context);
            }
        }
        return;
    }
    for (int row = top; row <= bottom; row++) {
        for (int column = left; column <= right; column++) {
            const gw_chunk *chunk = gw_chunk_at(terrain, (gw_cell){column, row});
            if (chunk) {
                visit(terrain, chunk, context);
            }
        }
    }
}

// A walk over the edges of an area. Set `area`, and leave the rest zero.
typedef struct edge_walk {
    const gw_area *area;
    int face, ring, point; // the next edge; its ring is counted in the face, its point in the ring
    gw_point a, b;
    int material;
} edge_walk;

static inline bool next_edge(edge_walk *walk)
{
    const gw_area *area = walk->area;
    if (walk->face == area->faces.count) {
        return false;
    }
    const gw_face *face = &area->faces.items[walk->face];
    gw_span ring = area->rings.items[face->rings.first + walk->ring];
    walk->a = area->points.items[ring.first + walk->point];
    walk->b = area->points.items[ring.first + gw_after(walk->point, ring.count)];
    walk->material = face->material;
    walk->point = gw_after(walk->point, ring.count);
    if (walk->point == 0) {
        walk->ring = gw_after(walk->ring, face->rings.count);
        walk->face += walk->ring == 0;
    }
    return true;
}

static void offer_facet(const gw_facet_search *search, gw_facet facet)
{
    gw_bounds box = gw_bounds_include((gw_bounds){facet.a, facet.a}, facet.b);
    if (gw_bounds_overlap(box, search->within) && !gw_same_vec2(facet.a, facet.b)) {
        search->visit(search->context, &facet);
    }
}

static void offer_contours(const gw_terrain *terrain, const gw_link *links, gw_span_array spans,
                           bool are_loops, const gw_facet_search *search)
{
    for (int s = 0; s < spans.count; s++) {
        const gw_link *link = links + spans.items[s].first;
        int count = spans.items[s].count;
        for (int i = 0; i < count - !are_loops; i++) {
            offer_facet(search, (gw_facet){gw_unsnap(terrain->grid, link[i].at),
                                           gw_unsnap(terrain->grid, link[gw_after(i, count)].at),
                                           link[i].material, GW_FACET_SOLID});
        }
    }
}

static void offer_facets(const gw_terrain *terrain, const gw_chunk *chunk, void *search)
{
    const gw_contours *contours = &chunk->contours;
    offer_contours(terrain, contours->links.items, contours->closed, true, search);
    offer_contours(terrain, contours->links.items, contours->open, false, search);
    for (int line = 0; line < chunk->line_count; line++) {
        const gw_chain *chain = &chunk->lines[line];
        for (int i = 0; i < chain->count - !chain->loop; i++) {
            offer_facet(search,
                        (gw_facet){chain->points[i], chain->points[gw_after(i, chain->count)],
                                   chain->materials[i], GW_FACET_LINE});
        }
    }
}

void gw_visit_outline_facets(const gw_terrain *terrain, const gw_facet_search *search)
{
    double overhang = 0.02 * terrain->pixels_per_meter; // of a chunk's lines, beyond its square
    gw_facet_search copy = *search;
    visit_chunks(terrain, gw_bounds_grow(search->within, overhang), offer_facets, &copy);
}

// An edge with its top end first, so that both its faces compute the same crossings.
typedef struct falling_edge {
    gw_vec2 top, bottom;
} falling_edge;

static falling_edge falling(const gw_terrain *terrain, const edge_walk *edge)
{
    gw_vec2 a = gw_unsnap(terrain->grid, edge->a);
    gw_vec2 b = gw_unsnap(terrain->grid, edge->b);
    return a.y < b.y ? (falling_edge){a, b} : (falling_edge){b, a};
}

static double crossing(falling_edge edge, double y)
{
    return edge.top.x +
           (edge.bottom.x - edge.top.x) * (y - edge.top.y) / (edge.bottom.y - edge.top.y);
}

typedef struct probe {
    gw_vec2 point;
    unsigned number; // the material plus 1
} probe;

static void probe_chunk(const gw_terrain *terrain, const gw_chunk *chunk, void *context)
{
    probe *p = context;
    for (edge_walk walk = {.area = &chunk->area}; next_edge(&walk);) {
        falling_edge edge = falling(terrain, &walk);
        if (edge.top.y <= p->point.y && p->point.y < edge.bottom.y &&
            crossing(edge, p->point.y) <= p->point.x) {
            p->number ^= (unsigned)walk.material + 1;
        }
    }
}

int gw_outline_material_at(const gw_terrain *terrain, gw_vec2 point)
{
    probe p = {point, 0};
    visit_chunks(terrain, (gw_bounds){point, point}, probe_chunk, &p);
    return (int)p.number - 1;
}

typedef struct samples {
    gw_vec2 first;
    int width, height;
    uint8_t *bytes;
} samples;

// Marks, in each row, the first sample that is not left of each edge.
static void mark_crossings(const gw_terrain *terrain, const gw_chunk *chunk, void *context)
{
    const samples *s = context;
    for (edge_walk walk = {.area = &chunk->area}; next_edge(&walk);) {
        falling_edge edge = falling(terrain, &walk);
        int end = (int)gw_clamp(ceil(edge.bottom.y - s->first.y), 0, s->height);
        for (int row = (int)gw_clamp(ceil(edge.top.y - s->first.y), 0, end); row < end; row++) {
            double x = crossing(edge, s->first.y + row);
            int column = (int)gw_clamp(floor(x - s->first.x), 0, s->width);
            column += s->first.x + column < x;
            if (column < s->width) {
                s->bytes[row * s->width + column] ^= (uint8_t)(walk.material + 1);
            }
        }
    }
}

void gw_sample_outlines(const gw_terrain *terrain, gw_vec2 first, int width, int height,
                        uint8_t *bytes)
{
    memset(bytes, 0, (size_t)width * (size_t)height);
    samples s = {first, width, height, bytes};
    gw_vec2 last = gw_add(first, (gw_vec2){width - 1, height - 1});
    visit_chunks(terrain, (gw_bounds){first, last}, mark_crossings, &s);
    for (int row = 0; row < height; row++) {
        uint8_t number = 0;
        for (int column = 0; column < width; column++) {
            number ^= bytes[row * width + column];
            bytes[row * width + column] = number;
        }
    }
}
