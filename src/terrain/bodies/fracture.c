// One overlay lays the body's regions over the cut's cells, so that each face knows its region and
// its cell. Union-find over the seams between faces then gives two partitions: the islands that the
// body had, across all seams, and the components that it has now, across those that were not cut.
//
// A body may have been drawn as several islands, and a bite out of one must not scatter the rest.
// So the largest component of each island stays in the body, and only the others come away.
#include "terrain/bodies/fracture.h"

#include "base/sets.h"
#include "geometry/overlay/overlay.h"
#include "level/mass.h"
#include "level/shapes/clips.h"
#include "terrain/chunks/ground.h"

// A face. The first face of a component or an island also holds the sums for all of it.
typedef struct face_note {
    int region, cell;
    bool is_removed;

    double area; // of the component, in any unit
    gw_bounds bounds;
    bool indestructible;
    int part; // GW_NONE for a speck

    bool is_cut; // the island
    int heir;    // its largest component, or GW_NONE
} face_note;

typedef struct fracture {
    gw_arena *arena;
    const gw_terrain *terrain;
    const gw_body *body;
    const gw_cut *cut;
    gw_area area;
    face_note *faces;
    int *islands, *components; // sets of faces
    gw_fragments result;
} fracture;

static bool is_indestructible(const fracture *f, int region)
{
    return f->terrain->materials.items[f->body->regions[region].material]->indestructible;
}

// The cells are the lowest shapes, and each shape's material is its index. A face's is its region
// times one more than the count of cells, plus 0 outside the cells or else the cell's number
// from 1.
static int label_face(void *context, int *label, int shape)
{
    const fracture *f = context;
    int cell_count = f->cut->cell_count;
    if (shape >= cell_count) {
        *label = (shape - cell_count) * (cell_count + 1);
        return is_indestructible(f, shape - cell_count) ? 0 : cell_count;
    }
    *label += *label == GW_EMPTY ? 0 : shape + 1;
    return 0;
}

static void overlay_cells(fracture *f)
{
    const gw_cut *cut = f->cut;
    gw_overlay_input overlay = {
        .arena = f->arena, .grid = f->terrain->grid, .combine = label_face, .context = f};
    for (int i = 0; i < cut->cell_count; i++) {
        gw_overlay_add_shape(&overlay, GW_FILL_NONZERO, i, GW_NONE);
        gw_overlay_add_ring(&overlay, cut->cells[i].points, cut->cells[i].count);
    }
    for (int i = 0; i < f->body->region_count; i++) {
        gw_add_region(&overlay, &f->body->regions[i], cut->cell_count + i);
    }
    f->area = gw_resolve_overlay(f->arena, &overlay);
    f->faces = GW_ALLOC(f->arena, face_note, f->area.faces.count);
    for (int i = 0; i < f->area.faces.count; i++) {
        int label = f->area.faces.items[i].material;
        int cell = label % (cut->cell_count + 1);
        f->faces[i] = (face_note){.region = label / (cut->cell_count + 1),
                                  .cell = cell,
                                  .is_removed = cut->kind == GW_CUT_CARVE && cell > 0,
                                  .bounds = GW_NO_BOUNDS,
                                  .part = GW_NONE,
                                  .heir = GW_NONE};
    }
}

static bool is_on_blade(const fracture *f, int point)
{
    gw_vec2 at = gw_unsnap(f->terrain->grid, f->area.points.items[point]);
    return gw_distance_to_segment(at, f->cut->from, f->cut->to) <= 2 * f->terrain->grid.step;
}

// An edge and its twin each start at one end of their seam.
static bool holds_together(const fracture *f, const face_note *a, const face_note *b, int edge,
                           int twin)
{
    if (a->is_removed || b->is_removed) {
        return false;
    }
    return a->cell == b->cell || is_indestructible(f, a->region) ||
           is_indestructible(f, b->region) ||
           (f->cut->kind == GW_CUT_SLICE && !(is_on_blade(f, edge) && is_on_blade(f, twin)));
}

static void join_faces(fracture *f)
{
    f->islands = gw_make_sets(f->arena, f->area.faces.count);
    f->components = gw_make_sets(f->arena, f->area.faces.count);
    const int *twins = gw_twin_edges(f->arena, &f->area);
    int *face_of = GW_ALLOC(f->arena, int, f->area.points.count);
    for (int face = 0; face < f->area.faces.count; face++) {
        gw_span points = gw_face_points(&f->area, &f->area.faces.items[face]);
        for (int e = points.first; e < points.first + points.count; e++) {
            face_of[e] = face;
            if (twins[e] == GW_NONE || twins[e] > e) {
                continue;
            }
            int other = face_of[twins[e]];
            gw_join_sets(f->islands, face, other);
            if (holds_together(f, &f->faces[face], &f->faces[other], e, twins[e])) {
                gw_join_sets(f->components, face, other);
            }
        }
    }
}

// Returns whether any island was cut.
static bool measure_components(fracture *f)
{
    bool is_cut = false;
    for (int i = 0; i < f->area.faces.count; i++) {
        int island = gw_set_of(f->islands, i);
        int leader = gw_set_of(f->components, i);
        face_note *component = &f->faces[leader];
        f->faces[island].is_cut |= f->faces[i].is_removed || leader != island;
        is_cut |= f->faces[island].is_cut;
        component->indestructible |= is_indestructible(f, f->faces[i].region);
        gw_span rings = f->area.faces.items[i].rings;
        for (int r = rings.first; r < rings.first + rings.count; r++) {
            gw_span ring = f->area.rings.items[r];
            const gw_point *points = f->area.points.items + ring.first;
            component->area += (double)gw_ring_area2(points, ring.count);
            for (int k = 0; k < ring.count; k++) {
                component->bounds =
                    gw_bounds_include(component->bounds, gw_unsnap(f->terrain->grid, points[k]));
            }
        }
    }
    return is_cut;
}

// What is too small for a piece is a speck, whatever it is made of.
static bool is_speck(fracture *f, int component)
{
    const face_note *note = &f->faces[component];
    gw_vec2 extent = gw_sub(note->bounds.max, note->bounds.min);
    double least = 2 * GW_WELD_METERS * f->terrain->pixels_per_meter;
    return f->faces[gw_set_of(f->islands, component)].is_cut &&
           gw_most(extent.x, extent.y) <=
               (note->indestructible ? least : gw_most(least, f->terrain->speck_size));
}

// When it shatters, the whole body counts as one island.
static int *heir_of(fracture *f, int component)
{
    return &f->faces[f->cut->kind == GW_CUT_SHATTER ? 0 : gw_set_of(f->islands, component)].heir;
}

static bool stays_in_body(fracture *f, int component)
{
    gw_body_type type = f->body->type;
    bool is_heir = *heir_of(f, component) == component;
    if (f->cut->kind == GW_CUT_CARVE) {
        return is_heir || type == GW_BODY_STATIC;
    }
    if (type == GW_BODY_DYNAMIC) {
        return is_heir;
    }
    return f->faces[component].indestructible || (is_heir && f->cut->kind == GW_CUT_SLICE);
}

static int add_part(fracture *f)
{
    GW_PUSH(f->arena, f->result.parts, (gw_fragment){.is_in_own_cells = true});
    return f->result.parts.count - 1;
}

static void share_out_components(fracture *f)
{
    gw_int_array kept = {0};
    for (int i = 0; i < f->area.faces.count; i++) {
        if (f->components[i] != i || f->faces[i].is_removed) {
            continue;
        }
        if (is_speck(f, i)) {
            GW_PUSH(f->arena, f->result.specks, f->faces[i].bounds);
            continue;
        }
        int *heir = heir_of(f, i);
        *heir = *heir == GW_NONE || f->faces[i].area > f->faces[*heir].area ? i : *heir;
        GW_PUSH(f->arena, kept, i);
    }
    add_part(f);
    for (int i = 0; i < kept.count; i++) {
        f->faces[kept.items[i]].part = stays_in_body(f, kept.items[i]) ? 0 : add_part(f);
    }
}

// What is indestructible takes no notice of the cells, so it owns none.
static void share_out_cells(fracture *f)
{
    int *owners = gw_filled_ints(f->arena, f->cut->cell_count + 1, GW_NONE);
    for (int i = 0; i < f->area.faces.count; i++) {
        int part = f->faces[gw_set_of(f->components, i)].part;
        if (part != GW_NONE) {
            int *owner = &owners[f->faces[i].cell];
            bool may_own = !is_indestructible(f, f->faces[i].region);
            *owner = *owner == GW_NONE && may_own ? part : *owner;
            f->result.parts.items[part].is_in_own_cells &= may_own && *owner == part;
        }
    }
    f->result.owners = owners;
}

// One more overlay for each part merges its faces, under their true materials.
static void gather_solids(fracture *f)
{
    gw_grid grid = f->terrain->grid;
    for (int p = 0; p < f->result.parts.count; p++) {
        gw_overlay_input overlay = {.arena = f->arena, .grid = grid};
        for (int i = 0; i < f->area.faces.count; i++) {
            if (f->faces[gw_set_of(f->components, i)].part == p) {
                gw_overlay_add_face(&overlay, &f->area, i,
                                    f->body->regions[f->faces[i].region].material, GW_NONE);
            }
        }
        gw_fragment *part = &f->result.parts.items[p];
        part->area = gw_resolve_overlay(f->arena, &overlay);
        part->outlines.regions = gw_area_regions(f->arena, &part->area, grid);
        part->outlines.region_count = part->area.faces.count;
    }
}

static double length_of(const gw_vec2 *points, int count, bool closed)
{
    double length = 0;
    for (int i = 0; i < count - !closed; i++) {
        length += gw_distance(points[i], points[gw_after(i, count)]);
    }
    return length;
}

// Appends what a carve leaves of a line, and returns whether that is less than all of it.
static bool carve_line(const fracture *f, const gw_chain *line, gw_chain_array *left)
{
    const gw_terrain *terrain = f->terrain;
    gw_bounds bounds = gw_bounds_of_points(line->points, line->count);
    gw_ring brush = f->cut->cells[0];
    if (f->cut->kind == GW_CUT_CARVE &&
        !terrain->materials.items[line->materials[0]]->indestructible &&
        gw_bounds_overlap(bounds, gw_bounds_of_points(brush.points, brush.count))) {
        gw_overlay_input overlay = {.arena = f->arena, .grid = terrain->grid};
        gw_add_box(&overlay, gw_bounds_grow(bounds, 1), 0, GW_NONE);
        gw_overlay_add_shape(&overlay, GW_FILL_NONZERO, GW_EMPTY, GW_NONE);
        gw_overlay_add_ring(&overlay, brush.points, brush.count);
        gw_polyline whole = {line->points, line->count, line->loop};
        gw_polylines runs = gw_clip_lines(f->arena, &overlay, (gw_polylines){&whole, 1});
        double lost = length_of(whole.points, whole.count, whole.closed);
        for (int i = 0; i < runs.count; i++) {
            const gw_polyline *run = &runs.items[i];
            lost -= length_of(run->points, run->count, run->closed);
        }
        for (int i = 0; lost > terrain->grid.step && i < runs.count; i++) {
            gw_polyline run = runs.items[i];
            if (length_of(run.points, run.count, run.closed) > terrain->speck_size &&
                gw_add_line_chain(f->arena, left, run, line->materials[0], terrain->grid,
                                  terrain->pixels_per_meter)) {
                left->items[left->count - 1].two_sided = line->two_sided;
            }
        }
        if (lost > terrain->grid.step) {
            return true;
        }
    }
    GW_PUSH(f->arena, *left, *line);
    return false;
}

// The first part whose solid the line touches, or GW_NONE.
static int part_under(const fracture *f, const gw_chain *line)
{
    double reach = GW_WELD_METERS * f->terrain->pixels_per_meter;
    for (int p = 0; p < f->result.parts.count; p++) {
        for (int i = 0; i < line->count; i++) {
            if (gw_distance_to_body(&f->result.parts.items[p].outlines, line->points[i]) <= reach) {
                return p;
            }
        }
    }
    return GW_NONE;
}

// A run goes with the solid that it touches. Else a line's first stays, and the others come away.
static void share_out_lines(fracture *f, gw_chain_array runs, const int *is_first)
{
    for (int i = 0; i < runs.count; i++) {
        int part = part_under(f, &runs.items[i]);
        if (part == GW_NONE) {
            part = is_first[i] || f->body->type == GW_BODY_STATIC ? 0 : add_part(f);
        }
        GW_PUSH(f->arena, f->result.parts.items[part].lines, runs.items[i]);
    }
    for (int p = 0; p < f->result.parts.count; p++) {
        gw_fragment *part = &f->result.parts.items[p];
        part->outlines.chains = part->lines.items;
        part->outlines.chain_count = part->lines.count;
    }
}

gw_fragments gw_fracture(gw_arena *arena, const gw_terrain *terrain, const gw_body *body,
                         const gw_cut *cut)
{
    fracture f = {arena, terrain, body, cut, .faces = NULL};
    overlay_cells(&f);
    join_faces(&f);
    bool is_cut = measure_components(&f);
    gw_chain_array runs = {0};
    gw_int_array is_first = {0};
    for (int i = 0; i < body->chain_count; i++) {
        int first = runs.count;
        is_cut |= gw_is_line(body, &body->chains[i]) && carve_line(&f, &body->chains[i], &runs);
        while (is_first.count < runs.count) {
            GW_PUSH(arena, is_first, is_first.count == first);
        }
    }
    if (is_cut) {
        share_out_components(&f);
        share_out_cells(&f);
        gather_solids(&f);
        share_out_lines(&f, runs, is_first.items);
    }
    return f.result;
}

double gw_distance_to_line(gw_polyline line, gw_vec2 point)
{
    double least = INFINITY;
    for (int i = 0; i < line.count - !line.closed; i++) {
        gw_vec2 next = line.points[gw_after(i, line.count)];
        least = gw_least(least, gw_distance_to_segment(point, line.points[i], next));
    }
    return least;
}

double gw_distance_to_body(const gw_body *body, gw_vec2 point)
{
    double least = INFINITY;
    for (int i = 0; i < body->region_count; i++) {
        const gw_region *region = &body->regions[i];
        if (gw_region_holds(region, point)) {
            return 0;
        }
        for (int r = 0; r < region->ring_count; r++) {
            gw_ring ring = region->rings[r];
            least = gw_least(
                least, gw_distance_to_line((gw_polyline){ring.points, ring.count, true}, point));
        }
    }
    for (int i = 0; i < body->chain_count; i++) {
        const gw_chain *chain = &body->chains[i];
        if (gw_is_line(body, chain)) {
            gw_polyline line = {chain->points, chain->count, chain->loop};
            least = gw_least(least, gw_distance_to_line(line, point));
        }
    }
    return least;
}
