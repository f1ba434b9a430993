// Art overhangs the ground that it paints: a stroke does by half its width, and a tile by its
// blades of grass. So a crater takes all art under the brush, and falling ground takes the art that
// is nearer to it than to the ground that stays. A picture is the exception, because it may show
// the sky too: it loses only what lies on the ground.
#include "terrain/art/art_edit.h"

#include "geometry/overlay/overlay.h"
#include "level/objects/ids.h"
#include "level/shapes/clips.h"
#include "terrain/art/cutting.h"
#include "terrain/art/dilation.h"
#include "terrain/art/generated.h"
#include "terrain/art/quads.h"
#include "terrain/edit/brush.h"
#include "terrain/query/outlines.h"

enum {
    TAKEN = 0,       // the material that an area is painted in
    TILE_SAMPLES = 8 // along each side of a tile, to find ground under it
};

typedef struct art_editor {
    gw_arena *arena; // scratch
    gw_art_transaction *art;
    const gw_transaction *ground;
    const gw_terrain *terrain;
    const gw_terrain_edit *edit;
    const gw_body *body; // that falls, or NULL
    gw_cell_array cells; // all that the edit can reach, and no square twice
    gw_bounds reach;     // the same, more closely
    gw_regions area;     // that loses its art
    gw_regions picture_area;
    bool has_picture_area;

    gw_arena *report_arena;
    gw_growing_meshes carried;
    GW_ARRAY(gw_broken_tile) broken;
    int broken_before; // how many tiles the transaction had broken already
} art_editor;

// Adds a shape that is the region dilated by about `margin`.
static void add_dilated(const art_editor *e, gw_overlay_input *overlay, const gw_region *region,
                        double margin, int material)
{
    gw_ring outer = region->rings[0];
    gw_bounds near = gw_bounds_grow(e->reach, 1.5 * margin);
    if (!gw_bounds_overlap(near, gw_bounds_of_points(outer.points, outer.count))) {
        return;
    }
    gw_add_region(overlay, region, material);
    gw_overlay_add_shape(overlay, GW_FILL_NONZERO, material, GW_NONE);
    for (int r = 0; r < region->ring_count; r++) {
        gw_ring ring = region->rings[r];
        gw_add_dilated_line(overlay, (gw_polyline){ring.points, ring.count, true}, margin,
                            e->reach);
    }
}

static gw_overlay_input begin_area(const art_editor *e)
{
    return (gw_overlay_input){.arena = gw_arena_open(e->arena), .grid = e->terrain->grid};
}

static gw_regions finish_area(const art_editor *e, const gw_overlay_input *overlay)
{
    gw_area area = gw_resolve_overlay(overlay->arena, overlay);
    gw_regions regions = {gw_area_regions(e->arena, &area, overlay->grid), area.faces.count};
    gw_arena_close(overlay->arena);
    return regions;
}

// The brush and the specks that it left, less what is indestructible.
static gw_regions brushed_area(const art_editor *e, bool on_ground_only)
{
    const gw_terrain *terrain = e->terrain;
    double fringe = terrain->art->fringe;
    gw_overlay_input overlay = begin_area(e);
    for (int i = 0; on_ground_only && i < e->cells.count; i++) {
        const gw_chunk *chunk = gw_chunk_at(terrain, e->cells.items[i]);
        for (int r = 0; chunk && r < chunk->view.region_count; r++) {
            add_dilated(e, &overlay, &chunk->view.regions[r], fringe, GW_MASK_ONLY);
        }
    }
    int mask = on_ground_only ? gw_overlay_add_mask(&overlay, 0, GW_NONE) : GW_NONE;
    gw_overlay_add_shape(&overlay, GW_FILL_NONZERO, TAKEN, mask);
    gw_overlay_add_ring(&overlay, e->edit->outline.points, e->edit->outline.count);
    for (int i = 0; i < e->ground->removed.count; i++) {
        gw_add_box(&overlay, gw_bounds_grow(e->ground->removed.items[i], terrain->tolerance), TAKEN,
                   GW_NONE);
    }
    for (int i = 0; i < e->cells.count; i++) {
        const gw_chunk *chunk = gw_chunk_at(terrain, e->cells.items[i]);
        for (int r = 0; chunk && r < chunk->view.region_count; r++) {
            if (terrain->materials.items[chunk->view.regions[r].material]->indestructible) {
                gw_add_region(&overlay, &chunk->view.regions[r], GW_EMPTY);
            }
        }
    }
    return finish_area(e, &overlay);
}

// Lays the body, grown by one margin, under the ground that stays, grown by another.
static void contest(const art_editor *e, gw_overlay_input *overlay, double body_margin,
                    double ground_margin)
{
    for (int r = 0; r < e->body->region_count; r++) {
        add_dilated(e, overlay, &e->body->regions[r], body_margin, TAKEN);
    }
    for (int i = 0; i < e->cells.count; i++) {
        const gw_chunk *chunk = gw_current_chunk(e->ground, e->cells.items[i]);
        for (int r = 0; chunk && r < chunk->view.region_count; r++) {
            if (ground_margin > 0) {
                add_dilated(e, overlay, &chunk->view.regions[r], ground_margin, GW_EMPTY);
            } else {
                gw_add_region(overlay, &chunk->view.regions[r], GW_EMPTY);
            }
        }
    }
}

// Ever smaller margins come near to the Voronoi cell of the body.
static gw_regions falling_area(const art_editor *e, bool on_ground_only)
{
    gw_overlay_input overlay = begin_area(e);
    double widest = GW_WIDEST_OVERHANG_METERS * e->terrain->pixels_per_meter;
    if (!on_ground_only) {
        contest(e, &overlay, widest, widest);
        contest(e, &overlay, widest / 3, widest / 3);
    }
    contest(e, &overlay, e->terrain->art->fringe, 0);
    return finish_area(e, &overlay);
}

static gw_regions area_for(art_editor *e, const gw_art_mesh *mesh)
{
    if (!*mesh->source || mesh->pixel_uvs || e->edit->op == GW_EDIT_FILL) {
        return e->area;
    }
    if (!e->has_picture_area) {
        e->picture_area = (e->body ? falling_area : brushed_area)(e, true);
        e->has_picture_area = true;
    }
    return e->picture_area;
}

static void find_cells(art_editor *e)
{
    const gw_terrain *terrain = e->terrain;
    double margin = terrain->art->fringe + terrain->speck_size;
    if (!e->body) {
        e->reach = gw_bounds_of_points(e->edit->outline.points, e->edit->outline.count);
        e->cells = gw_cells_under(e->arena, terrain, e->edit->outline, margin);
        return;
    }
    // The corner of a rectangle lies 1.5 times its margin away, and two such margins may meet.
    double overhang = 1.5 * gw_most(GW_WIDEST_OVERHANG_METERS * terrain->pixels_per_meter, margin);
    e->reach = gw_bounds_grow(gw_body_bounds(e->body), overhang);
    margin = 2 * overhang;
    gw_cell_map seen = {0};
    for (int r = 0; r < e->body->region_count; r++) {
        gw_cell_array under =
            gw_cells_under(e->arena, terrain, e->body->regions[r].rings[0], margin);
        for (int i = 0; i < under.count; i++) {
            if (gw_cell_map_get(&seen, under.items[i]) == GW_NONE) {
                gw_cell_map_add(e->arena, &seen, under.items[i]);
                GW_PUSH(e->arena, e->cells, under.items[i]);
            }
        }
    }
}

// A tile with no ground under it, such as a flower or a one-way platform, is not the terrain's.
static bool lies_on_ground(const gw_terrain *terrain, const gw_quad *quad)
{
    gw_vec2 origin = gw_position_of(quad->corners[0]);
    gw_transform frame = {gw_sub(gw_position_of(quad->corners[1]), origin),
                          gw_sub(gw_position_of(quad->corners[3]), origin), origin};
    for (int y = 0; y < TILE_SAMPLES; y++) {
        for (int x = 0; x < TILE_SAMPLES; x++) {
            gw_vec2 share = gw_mul((gw_vec2){x + 0.5, y + 0.5}, 1.0 / TILE_SAMPLES);
            if (gw_outline_material_at(terrain, gw_transform_point(frame, share)) != GW_EMPTY) {
                return true;
            }
        }
    }
    return false;
}

// A blast cuts the art once for its crater, and again for each part that falls.
static bool has_broken(const art_editor *e, const int *cell)
{
    for (int i = 0; i < e->broken_before; i++) {
        if (e->art->breaks.items[i].cell == cell) {
            return true;
        }
    }
    return false;
}

// Moves the block's tiles that the area touches into the art chunks.
static void break_tiles(art_editor *e, int layer_index, const gw_tile_block *block, gw_bounds reach)
{
    const gw_terrain_art *art = e->terrain->art;
    const gw_tile_layer *layer = art->layers[layer_index];
    gw_crop near = gw_cells_within(layer, block, gw_positions_reaching(reach, art->tile_reach));
    for (int row = near.y; row < near.y + near.height; row++) {
        for (int column = near.x; column < near.x + near.width; column++) {
            int *cell = (int *)&block->cells[gw_cell_index(block, column, row)];
            if (*cell < 0 || !*art->tiles[*cell]->source) {
                continue;
            }
            gw_quad quad =
                gw_quad_of_tile(layer, art->tiles[*cell], art->tiles[*cell], column, row);
            quad.style.body = GW_TERRAIN_ID;
            gw_art_mesh mesh = gw_mesh_of_quad(&quad);
            if (gw_cut_art_mesh(e->arena, e->terrain->grid, &mesh, e->area, NULL, NULL) &&
                lies_on_ground(e->terrain, &quad) && !has_broken(e, cell)) {
                gw_add_terrain_art(e->art, &mesh);
                gw_broken_tile place = {layer_index, column, row};
                GW_PUSH(e->arena, e->art->breaks, (gw_tile_break){place, cell, *cell});
                GW_PUSH(e->report_arena, e->broken, place);
            }
        }
    }
}

static bool hits_live_art(art_editor *e, gw_cell cell)
{
    const gw_art_chunk *live = gw_art_chunk_at(e->terrain->art, cell);
    for (int i = 0; live && i < live->mesh_count; i++) {
        const gw_art_mesh *mesh = live->meshes[i];
        if (gw_cut_art_mesh(e->arena, e->terrain->grid, mesh, area_for(e, mesh), NULL, NULL)) {
            return true;
        }
    }
    return false;
}

static void cut_square(art_editor *e, gw_cell cell)
{
    if (gw_cell_map_get(&e->art->cells, cell) == GW_NONE && !hits_live_art(e, cell)) {
        return;
    }
    gw_growing_meshes *meshes = gw_stage_art(e->art, cell);
    for (int i = 0; i < meshes->count; i++) {
        gw_art_mesh whole = gw_mesh_so_far(&meshes->items[i]);
        gw_growing_mesh kept = {.style = whole};
        gw_growing_mesh taken = {.style = whole};
        if (!gw_cut_art_mesh(e->arena, e->terrain->grid, &whole, area_for(e, &whole), &kept,
                             e->body ? &taken : NULL)) {
            continue;
        }
        meshes->items[i] = kept;
        if (e->body) {
            gw_art_mesh part = gw_mesh_so_far(&taken);
            part.body = "";
            gw_add_art_mesh(e->report_arena, gw_mesh_of_style(e->report_arena, &e->carried, &part),
                            &part);
        }
    }
}

// The source has no art for new ground, so it gets its material's.
static void paint_fill(art_editor *e)
{
    gw_art_generator generator = gw_generator_of_terrain(e->arena, e->terrain);
    for (int i = 0; i < e->area.count; i++) {
        gw_region region = e->area.items[i];
        region.material = e->edit->material;
        gw_generate_fill(&generator, &region);
    }
    for (int i = 0; i < generator.meshes.count; i++) {
        gw_art_mesh mesh = gw_mesh_so_far(&generator.meshes.items[i]);
        mesh.order = e->terrain->art->fill_order;
        gw_add_terrain_art(e->art, &mesh);
    }
}

void gw_edit_art(gw_art_transaction *art, const gw_transaction *ground, const gw_terrain_edit *edit,
                 gw_arena *arena, gw_edit_report *report)
{
    art_editor e = {art->arena,
                    art,
                    ground,
                    art->terrain,
                    edit,
                    report->body,
                    .report_arena = arena,
                    .broken_before = art->breaks.count};
    if (!e.body && edit->outline.count == 0) {
        return;
    }
    find_cells(&e);
    e.area = (e.body ? falling_area : brushed_area)(&e, false);
    gw_bounds reach = GW_NO_BOUNDS;
    for (int i = 0; i < e.area.count; i++) {
        gw_ring outer = e.area.items[i].rings[0];
        reach = gw_bounds_union(reach, gw_bounds_of_points(outer.points, outer.count));
    }
    for (int i = 0; e.area.count > 0 && i < e.terrain->art->layer_count; i++) {
        const gw_tile_layer *layer = e.terrain->art->layers[i];
        for (int b = 0; layer && b < layer->block_count; b++) {
            break_tiles(&e, i, &layer->blocks[b], reach);
        }
    }
    for (int i = 0; i < e.cells.count; i++) {
        cut_square(&e, e.cells.items[i]);
    }
    if (edit->op == GW_EDIT_FILL) {
        paint_fill(&e);
    }
    gw_art_mesh_list carried = {0};
    gw_finish_meshes(arena, &carried, e.carried);
    report->body_art = carried.items;
    report->body_art_count = carried.count;
    report->broken_tiles = e.broken.items;
    report->broken_tile_count = e.broken.count;
}
