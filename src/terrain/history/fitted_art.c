// Ground that has gone is treated as ground that falls, so it takes the art that is nearer to it
// than to what stays. Ground that has come is treated as a fill.
#include "terrain/history/fitted_art.h"

#include "level/shapes/clips.h"
#include "terrain/art/art_edit.h"
#include "terrain/art/cutting.h"
#include "terrain/art/dilation.h"
#include "terrain/bodies/body_set.h"
#include "terrain/edit/brush.h"

// Snap rounding moves the edges that an edit crosses by under a step, which leaves such faces
// between two states.
static bool is_sliver(const gw_area *area, const gw_face *face)
{
    gw_span outer = area->rings.items[face->rings.first];
    const gw_point *points = area->points.items + outer.first;
    double perimeter = 0;
    for (int i = 0; i < outer.count; i++) {
        perimeter += sqrt((double)gw_square_distance(points[i], points[gw_after(i, outer.count)]));
    }
    return (double)gw_ring_area2(points, outer.count) < 8 * perimeter;
}

// The faces of one area, less those of another, and less slivers. With a material other than
// GW_EMPTY, only faces of that material count in either.
static gw_regions difference(gw_arena *arena, gw_grid grid, const gw_area *whole,
                             const gw_area *less, int material)
{
    gw_overlay_input overlay = {.arena = arena, .grid = grid};
    const gw_area *areas[] = {whole, less};
    for (int i = 0; i < 2; i++) {
        for (int f = 0; f < areas[i]->faces.count; f++) {
            if (material == GW_EMPTY || areas[i]->faces.items[f].material == material) {
                gw_overlay_add_face(&overlay, areas[i], f, i == 0 ? 0 : GW_EMPTY, GW_NONE);
            }
        }
    }
    gw_area area = gw_resolve_overlay(arena, &overlay);
    gw_region *regions = gw_area_regions(arena, &area, grid);
    int count = 0;
    for (int f = 0; f < area.faces.count; f++) {
        if (!is_sliver(&area, &area.faces.items[f])) {
            regions[count++] = regions[f];
        }
    }
    return (gw_regions){regions, count};
}

// One ring that fills the region by the non-zero rule: it goes out to each hole and back.
static gw_ring keyholed(gw_arena *arena, const gw_region *region)
{
    gw_vec2_array points = {0};
    for (int r = 0; r < region->ring_count; r++) {
        gw_ring ring = region->rings[r];
        for (int i = 0; i <= ring.count; i++) {
            GW_PUSH(arena, points, ring.points[i % ring.count]);
        }
        GW_PUSH(arena, points, region->rings[0].points[0]);
    }
    return (gw_ring){points.items, points.count};
}

static bool is_first_of_material(const gw_area *area, int face)
{
    for (int f = 0; f < face; f++) {
        if (area->faces.items[f].material == area->faces.items[face].material) {
            return false;
        }
    }
    return true;
}

static const gw_area *area_before(const gw_staged_chunk *staged)
{
    static const gw_area nothing;
    return staged->old ? &staged->old->area : &nothing;
}

static void paint_new_ground(gw_art_transaction *art, const gw_transaction *ground,
                             const gw_staged_chunk *staged)
{
    const gw_area *area = &staged->chunk.area;
    for (int f = 0; f < area->faces.count; f++) {
        if (!is_first_of_material(area, f)) {
            continue;
        }
        int material = area->faces.items[f].material;
        gw_regions added =
            difference(art->arena, art->terrain->grid, area, area_before(staged), material);
        for (int r = 0; r < added.count; r++) {
            gw_terrain_edit fill = {GW_EDIT_FILL, keyholed(art->arena, &added.items[r]), material};
            gw_edit_art(art, ground, &fill, art->arena, &(gw_edit_report){0});
        }
    }
}

void gw_fit_ground_art(gw_art_transaction *art, const gw_transaction *ground)
{
    for (int i = 0; i < ground->staged.count; i++) {
        const gw_staged_chunk *staged = ground->staged.items[i];
        gw_regions gone = difference(art->arena, art->terrain->grid, area_before(staged),
                                     &staged->chunk.area, GW_EMPTY);
        if (gone.count > 0) {
            gw_body body = {.regions = gone.items, .region_count = gone.count};
            gw_edit_art(art, ground, &(gw_terrain_edit){GW_EDIT_TAKE, {0}, GW_EMPTY}, art->arena,
                        &(gw_edit_report){.body = &body});
        }
    }
    for (int i = 0; i < ground->staged.count; i++) {
        paint_new_ground(art, ground, ground->staged.items[i]);
    }
}

// What a part may have been cut from.
typedef struct donor {
    gw_overlay_input overlay; // which its solid is erased from
    gw_art_mesh_list meshes;
} donor;

static void add_to_donor(donor *d, gw_regions solid, const gw_art_mesh *const *meshes, int count)
{
    for (int i = 0; i < solid.count; i++) {
        gw_add_region(&d->overlay, &solid.items[i], GW_EMPTY);
    }
    for (int i = 0; i < count; i++) {
        GW_PUSH(d->overlay.arena, d->meshes, meshes[i]);
    }
}

static void add_body(donor *d, const gw_terrain_body *view)
{
    gw_regions solid = {view->body->regions, view->body->region_count};
    add_to_donor(d, solid, view->art, view->art_count);
}

// Fallen ground came from the terrain, or from ground that had fallen already.
static void add_ground(donor *d, const gw_terrain *terrain, gw_bounds reach)
{
    gw_vec2 corners[] = {
        reach.min, {reach.max.x, reach.min.y}, reach.max, {reach.min.x, reach.max.y}};
    gw_cell_array cells = gw_cells_under(d->overlay.arena, terrain, (gw_ring){corners, 4}, 0);
    for (int i = 0; terrain->art && i < cells.count; i++) {
        const gw_chunk *chunk = gw_chunk_at(terrain, cells.items[i]);
        const gw_art_chunk *art = gw_art_chunk_at(terrain->art, cells.items[i]);
        gw_regions solid = {chunk ? chunk->view.regions : NULL,
                            chunk ? chunk->view.region_count : 0};
        add_to_donor(d, solid, art ? art->meshes : NULL, art ? art->mesh_count : 0);
    }
    for (int i = 1; i < terrain->bodies->body_count; i++) {
        const gw_kept_body *kept = terrain->bodies->bodies[i];
        if (kept && kept->view.source == 0 && gw_bounds_overlap(kept->bounds, reach)) {
            add_body(d, &kept->view);
        }
    }
}

// The part keeps the art on its own solid, and what overhangs it outside the donor's.
gw_art_mesh_list gw_fit_body_art(gw_arena *arena, const gw_terrain *terrain, int source,
                                 const gw_area *part)
{
    gw_art_mesh_list fitted = {0};
    const gw_terrain_body *drawn =
        source > 0 ? &terrain->bodies->drawn->bodies[source]->view : NULL;
    if (drawn ? drawn->art_count == 0 : !terrain->art) {
        return fitted;
    }
    gw_body body = {.regions = gw_area_regions(arena, part, terrain->grid),
                    .region_count = part->faces.count};
    double margin = GW_WIDEST_OVERHANG_METERS * terrain->pixels_per_meter / 3;
    gw_bounds reach = gw_bounds_grow(gw_body_bounds(&body), 2 * margin);
    donor d = {.overlay = {.arena = arena, .grid = terrain->grid}};
    gw_overlay_add_shape(&d.overlay, GW_FILL_NONZERO, 0, GW_NONE);
    for (int i = 0; i < body.region_count; i++) {
        gw_ring outer = body.regions[i].rings[0];
        gw_add_dilated_line(&d.overlay, (gw_polyline){outer.points, outer.count, true}, margin,
                            reach);
    }
    if (drawn) {
        add_body(&d, drawn);
    } else if (body.region_count > 0) {
        add_ground(&d, terrain, reach);
    }
    for (int f = 0; f < part->faces.count; f++) {
        gw_overlay_add_face(&d.overlay, part, f, 0, GW_NONE);
    }
    gw_area kept = gw_resolve_overlay(arena, &d.overlay);
    gw_regions area = {gw_area_regions(arena, &kept, terrain->grid), kept.faces.count};
    gw_growing_meshes meshes = {0};
    for (int i = 0; i < d.meshes.count; i++) {
        const gw_art_mesh *mesh = d.meshes.items[i];
        gw_cut_art_mesh(arena, terrain->grid, mesh, area, NULL,
                        gw_mesh_of_style(arena, &meshes, mesh));
    }
    gw_finish_meshes(arena, &fitted, meshes);
    return fitted;
}
