#include "terrain/bodies/parts.h"

#include "base/table.h"
#include "base/text.h"
#include "geometry/overlay/overlay.h"
#include "level/mass.h"
#include "level/shapes/clips.h"
#include "terrain/art/cutting.h"
#include "terrain/art/dilation.h"
#include "terrain/bodies/copy.h"

#define FURTHEST_ORIGIN 64 // from a body, in its own widths

static const gw_body fallen_ground = {.name = "", .category = 1, .mask = UINT64_MAX};

// Around the body's colliders and its art.
static gw_bounds reach_of(const gw_kept_body *kept)
{
    gw_bounds reach = kept->bounds;
    for (int i = 0; i < kept->view.art_count; i++) {
        reach = gw_bounds_union(reach, gw_bounds_of_art(kept->view.art[i]));
    }
    return gw_bounds_grow(reach, 1);
}

static void stage_with_art(gw_body_transaction *transaction, const gw_part_plan *plan, gw_body body)
{
    gw_arena *store = gw_open_body_store(transaction);
    body.id = gw_copy_text(store, plan->id);
    const gw_art_mesh **art = GW_ALLOC(store, const gw_art_mesh *, plan->art.count);
    for (int i = 0; i < plan->art.count; i++) {
        gw_art_mesh *mesh = gw_copy_art_mesh(store, plan->art.items[i]);
        mesh->owner = body.type == GW_BODY_STATIC ? "" : body.id;
        mesh->body = body.id;
        art[i] = mesh;
    }
    gw_terrain_body view = {plan->index, plan->source, GW_COPY(store, gw_body, &body, 1), art,
                            plan->art.count};
    gw_stage_body(transaction, view, plan->pose, plan->parent);
}

void gw_restage_body(gw_body_transaction *transaction, const gw_part_plan *plan)
{
    const gw_terrain *terrain = transaction->terrain;
    gw_arena *store = gw_open_body_store(transaction);
    gw_body body =
        plan->source > 0 ? *terrain->bodies->drawn->bodies[plan->source]->view.body : fallen_ground;
    if (body.type != plan->type) {
        body.type = plan->type;
        body.one_way = false;
        body.path = NULL;
    }
    body.origin = plan->origin;
    body.circle = (gw_circle){{0, 0}, 0};
    gw_colliders colliders =
        gw_make_colliders(store, &plan->area, terrain->grid, terrain->pixels_per_meter, true);
    for (int i = 0; i < plan->lines.count; i++) {
        gw_chain line = plan->lines.items[i];
        line.points = GW_COPY(store, gw_vec2, line.points, line.count);
        line.materials = GW_COPY(store, int, line.materials, line.count - !line.loop);
        line.two_sided |= !body.one_way;
        GW_PUSH(store, colliders.chains, line);
    }
    gw_give_colliders(&body, colliders);
    stage_with_art(transaction, plan, body);
}

// The same cut of the same body gives the same id, whatever else has happened.
static const char *make_id(gw_arena *arena, const char *stem, uint64_t hash)
{
    hash = gw_mix_bits(hash);
    return gw_format_text(arena, "%s-%08x%04x", stem, (unsigned)(hash >> 32),
                          (unsigned)(hash & 0xFFFF));
}

void gw_stage_fallen_ground(gw_body_transaction *transaction, const gw_body *ground,
                            gw_art_mesh_list art)
{
    gw_arena *store = gw_open_body_store(transaction);
    const gw_terrain *terrain = transaction->terrain;
    int index = transaction->bodies.count;
    // The same ground may be filled in and fall again.
    uint64_t hash =
        gw_hash_outlines(ground, terrain) + (uint64_t)(index - terrain->bodies->drawn->body_count);
    gw_part_plan plan = {.index = index,
                         .parent = GW_NO_BODY,
                         .id = make_id(transaction->arena, "ground", hash),
                         .pose = {ground->origin, 0},
                         .art = art};
    stage_with_art(transaction, &plan, *gw_copy_body(store, ground, true));
}

static bool lies_on_crater(const gw_cut *cut, gw_grid grid, gw_vec2 point)
{
    gw_ring brush = cut->cells[0];
    return cut->kind == GW_CUT_CARVE &&
           gw_distance_to_line((gw_polyline){brush.points, brush.count, true}, point) <=
               2 * grid.step;
}

// No art overhangs a crater's edge, which has most of the points, so only the runs between count.
static void add_dilated_ring(gw_overlay_input *overlay, const gw_cut *cut, gw_ring ring,
                             double margin, gw_bounds reach)
{
    gw_vec2_array run = {0};
    for (int i = 0; i <= ring.count; i++) {
        gw_vec2 point = ring.points[i % ring.count];
        gw_vec2 middle = gw_lerp(point, ring.points[(i + 1) % ring.count], 0.5);
        GW_PUSH(overlay->arena, run, point);
        if (i == ring.count || lies_on_crater(cut, overlay->grid, middle)) {
            gw_add_dilated_line(overlay, (gw_polyline){run.items, run.count, false}, margin, reach);
            run.count = 0;
        }
    }
}

static void add_dilated_part(gw_overlay_input *overlay, const gw_cut *cut, const gw_body *part,
                             int material, double margin, gw_bounds reach)
{
    gw_overlay_add_shape(overlay, GW_FILL_NONZERO, material, GW_NONE);
    for (int i = 0; i < part->region_count; i++) {
        for (int r = 0; r < part->regions[i].ring_count; r++) {
            add_dilated_ring(overlay, cut, part->regions[i].rings[r], margin, reach);
        }
    }
    for (int l = 0; l < part->chain_count; l++) {
        const gw_chain *line = &part->chains[l];
        gw_add_dilated_line(overlay, (gw_polyline){line->points, line->count, line->loop}, margin,
                            reach);
    }
}

// Art overhangs its solid. Ever smaller margins round the parts come near to their Voronoi cells.
static void share_by_nearness(gw_overlay_input *overlay, double margin, gw_bounds reach,
                              const gw_cut *cut, const gw_fragments *fragments)
{
    gw_add_box(overlay, reach, 0, GW_NONE);
    for (int round = 0; fragments->parts.count > 1 && round < 3; round++) {
        for (int p = 0; p < fragments->parts.count; p++) {
            add_dilated_part(overlay, cut, &fragments->parts.items[p].outlines, p, margin, reach);
        }
        margin /= 3;
    }
}

// Shards are too many for that, but most have a cell to themselves, which runs on through the art.
static void share_by_cells(gw_overlay_input *overlay, double margin, gw_bounds reach,
                           const gw_cut *cut, const gw_fragments *fragments)
{
    gw_add_box(overlay, reach, fragments->owners[0] == GW_NONE ? GW_EMPTY : fragments->owners[0],
               GW_NONE);
    for (int i = 0; i < cut->cell_count; i++) {
        int owner = fragments->owners[i + 1];
        gw_overlay_add_shape(overlay, GW_FILL_NONZERO, owner == GW_NONE ? GW_EMPTY : owner,
                             GW_NONE);
        gw_overlay_add_ring(overlay, cut->cells[i].points, cut->cells[i].count);
    }
    for (int p = 0; p < fragments->parts.count; p++) {
        const gw_fragment *part = &fragments->parts.items[p];
        if (!part->is_in_own_cells || part->lines.count > 0) {
            add_dilated_part(overlay, cut, &part->outlines, p, margin / 3, reach);
        }
    }
}

// Paints the plane with the index of the part that gets the art there.
static gw_area paint_shares(gw_arena *arena, const gw_terrain *terrain, gw_bounds reach,
                            const gw_cut *cut, const gw_fragments *fragments)
{
    const gw_fragment *parts = fragments->parts.items;
    int count = fragments->parts.count;
    gw_overlay_input overlay = {.arena = arena, .grid = terrain->grid};
    double margin = GW_WIDEST_OVERHANG_METERS * terrain->pixels_per_meter;
    if (cut->kind == GW_CUT_SHATTER) {
        share_by_cells(&overlay, margin, reach, cut, fragments);
    } else {
        share_by_nearness(&overlay, margin, reach, cut, fragments);
    }
    if (cut->kind == GW_CUT_CARVE) {
        gw_overlay_add_shape(&overlay, GW_FILL_NONZERO, GW_EMPTY, GW_NONE);
        gw_overlay_add_ring(&overlay, cut->cells[0].points, cut->cells[0].count);
    }
    for (int i = 0; i < fragments->specks.count; i++) {
        gw_add_box(&overlay, gw_bounds_grow(fragments->specks.items[i], terrain->tolerance),
                   GW_EMPTY, GW_NONE);
    }
    for (int p = 0; p < count; p++) {
        for (int f = 0; f < parts[p].area.faces.count; f++) {
            gw_overlay_add_face(&overlay, &parts[p].area, f, p, GW_NONE);
        }
    }
    return gw_resolve_overlay(arena, &overlay);
}

static gw_art_mesh_list share_of_art(gw_arena *arena, gw_grid grid, const gw_terrain_body *whole,
                                     gw_regions shares, int part)
{
    GW_ARRAY(gw_region) own = {0};
    for (int i = 0; i < shares.count; i++) {
        if (shares.items[i].material == part) {
            GW_PUSH(arena, own, shares.items[i]);
        }
    }
    gw_art_mesh_list art = {0};
    for (int i = 0; i < whole->art_count; i++) {
        gw_growing_mesh inside = {.style = *whole->art[i]};
        gw_cut_art_mesh(arena, grid, whole->art[i], (gw_regions){own.items, own.count}, NULL,
                        &inside);
        gw_art_mesh mesh = gw_mesh_so_far(&inside);
        if (mesh.triangle_count > 0) {
            GW_PUSH(arena, art, GW_COPY(arena, gw_art_mesh, &mesh, 1));
        }
    }
    return art;
}

// A kinematic part keeps its parent's origin, so that one place on their path serves both.
static void plan_new_body(gw_body_transaction *transaction, const gw_terrain_body *whole,
                          gw_cut_kind kind, const gw_body *outlines, gw_part_plan *plan)
{
    const gw_terrain *terrain = transaction->terrain;
    const gw_kept_body *source = terrain->bodies->drawn->bodies[whole->source];
    plan->index = transaction->bodies.count;
    plan->id = make_id(transaction->arena, source ? source->view.body->id : "ground",
                       gw_hash_text(gw_hash_outlines(outlines, terrain), whole->body->id));
    if (whole->body->type != GW_BODY_KINEMATIC || kind == GW_CUT_SHATTER) {
        gw_transform placing = gw_placing_of(whole->body, &terrain->postures.items[whole->index]);
        plan->type = GW_BODY_DYNAMIC;
        plan->origin = gw_center_of_mass(outlines, terrain->materials.items);
        plan->pose.position = gw_transform_point(placing, plan->origin);
    }
}

// An engine finds a body's inertia from that about its origin, in 32-bit floats. So a scrap that is
// all that is left, far from there, becomes a body of its own.
static bool has_strayed(const gw_body *whole, const gw_body *part)
{
    gw_bounds bounds = gw_body_bounds(part);
    return whole->type == GW_BODY_DYNAMIC &&
           gw_distance(whole->origin, bounds.min) >
               FURTHEST_ORIGIN * gw_distance(bounds.min, bounds.max);
}

void gw_cut_body(gw_body_transaction *transaction, int index, const gw_cut *cut)
{
    const gw_terrain *terrain = transaction->terrain;
    const gw_kept_body *kept = terrain->bodies->bodies[index];
    const gw_terrain_body *whole = &kept->view;
    gw_arena *arena = gw_arena_open(transaction->arena);
    gw_fragments fragments = gw_fracture(arena, terrain, whole->body, cut);
    gw_regions shares = {0};
    if (fragments.parts.count > 0 && whole->art_count > 0) {
        gw_area area = paint_shares(arena, terrain, reach_of(kept), cut, &fragments);
        shares = (gw_regions){gw_area_regions(arena, &area, terrain->grid), area.faces.count};
    }
    for (int p = 0; p < fragments.parts.count; p++) {
        const gw_fragment *part = &fragments.parts.items[p];
        gw_part_plan plan = {.index = index,
                             .source = whole->source,
                             .parent = index,
                             .id = whole->body->id,
                             .type = whole->body->type,
                             .origin = whole->body->origin,
                             .pose = terrain->postures.items[index].pose,
                             .area = part->area,
                             .lines = part->lines};
        bool is_empty = gw_is_empty_body(&part->outlines);
        bool is_new = p > 0 || has_strayed(whole->body, &part->outlines);
        if (p == 0 && (is_empty || is_new)) {
            gw_stage_body(transaction, (gw_terrain_body){.index = index}, plan.pose, GW_NO_BODY);
        }
        if (is_empty) {
            continue;
        }
        if (is_new) {
            plan_new_body(transaction, whole, cut->kind, &part->outlines, &plan);
        }
        plan.art = share_of_art(arena, terrain->grid, whole, shares, p);
        gw_restage_body(transaction, &plan);
    }
    gw_arena_close(arena);
}
