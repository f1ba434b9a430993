// One overlay cuts all the ground at once. The chunk grid is coloured like a chessboard, and
// material m is painted as 2m on the white squares and as 2m + 1 on the black ones. No face can
// then cross a side, so each belongs to one chunk.
//
// Joining is one overlay of all the chunks' faces, in which the borders between chunks vanish.
#include "terrain/cut.h"

#include "geometry/overlay/overlay.h"
#include "level/mass.h"
#include "level/palette.h"
#include "level/shapes/clips.h"
#include "terrain/art/source_art.h"
#include "terrain/bodies/broken_level.h"
#include "terrain/chunks/ground.h"
#include "terrain/chunks/lines.h"

#define MOST_SQUARES 0x1p21

static void add_strip(gw_overlay_input *overlay, gw_point low, gw_point high)
{
    gw_vec2 a = gw_unsnap(overlay->grid, low);
    gw_vec2 b = gw_unsnap(overlay->grid, high);
    gw_overlay_add_ring(overlay, (gw_vec2[]){a, {b.x, a.y}, b, {a.x, b.y}}, 4);
}

// Every second column and every second row, by the even-odd rule. Returns the mask.
static int add_chessboard(gw_overlay_input *overlay, const gw_terrain *terrain, gw_bounds bounds)
{
    gw_cell low = gw_cell_of(terrain, gw_snap(overlay->grid, bounds.min));
    gw_cell high = gw_cell_of(terrain, gw_snap(overlay->grid, bounds.max));
    if ((high.column - low.column + 1.0) * (high.row - low.row + 1.0) > MOST_SQUARES) {
        gw_fail(overlay->arena, GW_OVER_LIMIT, GW_NOWHERE,
                "the terrain would be cut into over %d squares; give a larger chunk size",
                (int)MOST_SQUARES);
    }
    gw_grid_box all = {gw_square_of(terrain, low).low, gw_square_of(terrain, high).high};
    int side = 1 << terrain->chunk_shift;
    gw_overlay_add_shape(overlay, GW_FILL_EVEN_ODD, GW_MASK_ONLY, GW_NONE);
    for (int x = all.low.x; x < all.high.x; x += 2 * side) {
        add_strip(overlay, (gw_point){x, all.low.y}, (gw_point){x + side, all.high.y});
    }
    for (int y = all.low.y; y < all.high.y; y += 2 * side) {
        add_strip(overlay, (gw_point){all.low.x, y}, (gw_point){all.high.x, y + side});
    }
    return gw_overlay_add_mask(overlay, 0, GW_NONE);
}

static gw_area cut_along_sides(gw_arena *arena, const gw_terrain *terrain, const gw_body *body)
{
    gw_bounds bounds = GW_NO_BOUNDS;
    for (int i = 0; i < body->region_count; i++) {
        gw_ring outer = body->regions[i].rings[0];
        bounds = gw_bounds_union(bounds, gw_bounds_of_points(outer.points, outer.count));
    }
    gw_overlay_input overlay = {.arena = gw_arena_open(arena), .grid = terrain->grid};
    int black = add_chessboard(&overlay, terrain, bounds);
    for (int i = 0; i < body->region_count; i++) {
        gw_add_region(&overlay, &body->regions[i], 2 * body->regions[i].material);
        gw_add_region(&overlay, &body->regions[i], 2 * body->regions[i].material + 1);
        overlay.shapes.items[overlay.shapes.count - 1].mask = black;
    }
    gw_area area = gw_resolve_overlay(arena, &overlay);
    gw_arena_close(overlay.arena);
    return area;
}

static gw_cell cell_of_face(const gw_terrain *terrain, const gw_area *area, int face)
{
    gw_span outer = area->rings.items[area->faces.items[face].rings.first];
    gw_point low = area->points.items[outer.first];
    for (int i = outer.first; i < outer.first + outer.count; i++) {
        low = (gw_point){gw_min(low.x, area->points.items[i].x),
                         gw_min(low.y, area->points.items[i].y)};
    }
    return gw_cell_of(terrain, low);
}

// Each chunk's faces go through the overlay once more, alone. That takes out the vertices which
// only its neighbours needed, and leaves it just as an edit would.
static void distribute_faces(gw_transaction *transaction, const gw_area *area)
{
    gw_arena *arena = transaction->arena;
    gw_cell_map cells = {0};
    gw_int_array first_face = {0};
    int *next_face = GW_ALLOC(arena, int, area->faces.count);
    for (int f = 0; f < area->faces.count; f++) {
        gw_cell cell = cell_of_face(transaction->terrain, area, f);
        int index = gw_cell_map_get(&cells, cell);
        if (index == GW_NONE) {
            index = gw_cell_map_add(arena, &cells, cell);
            GW_PUSH(arena, first_face, GW_NONE);
        }
        next_face[f] = first_face.items[index];
        first_face.items[index] = f;
    }
    for (int i = 0; i < first_face.count; i++) {
        gw_overlay_input overlay = {.arena = gw_arena_open(arena),
                                    .grid = transaction->terrain->grid};
        for (int f = first_face.items[i]; f != GW_NONE; f = next_face[f]) {
            gw_overlay_add_face(&overlay, area, f, area->faces.items[f].material / 2, GW_NONE);
        }
        gw_set_ground(transaction, cell_of_face(transaction->terrain, area, first_face.items[i]),
                      gw_resolve_overlay(arena, &overlay));
        gw_arena_close(overlay.arena);
    }
}

void gw_cut_into_chunks(gw_arena *arena, gw_terrain *terrain, const gw_body *body)
{
    gw_transaction transaction = {.arena = gw_arena_open(arena), .terrain = terrain};
    if (body->region_count > 0) {
        gw_area area = cut_along_sides(transaction.arena, terrain, body);
        distribute_faces(&transaction, &area);
    }
    gw_cut_lines(&transaction, body);
    gw_edit_report unused;
    gw_commit_transaction(&transaction, transaction.arena, &unused);
    gw_arena_close(transaction.arena);
}

gw_level gw_join_chunks(gw_arena *arena, const gw_level *level, const gw_terrain *terrain)
{
    gw_overlay_input overlay = {.arena = gw_arena_open(arena), .grid = terrain->grid};
    for (int id = 0; id < terrain->chunks.count; id++) {
        if (terrain->chunks.items[id]) {
            gw_overlay_add_area(&overlay, &terrain->chunks.items[id]->area, GW_NONE);
        }
    }
    gw_area area = gw_resolve_overlay(overlay.arena, &overlay);
    gw_body body = *level->bodies[0];
    bool with_triangles = body.region_count > 0 && body.regions[0].triangle_count > 0;
    gw_colliders colliders =
        gw_make_colliders(arena, &area, terrain->grid, terrain->pixels_per_meter, with_triangles);
    gw_arena_close(overlay.arena);
    gw_join_lines(arena, &colliders.chains, terrain);
    gw_give_colliders(&body, colliders);

    gw_level joined = *level;
    const gw_body **bodies = GW_COPY(arena, const gw_body *, level->bodies, level->body_count);
    bodies[0] = GW_COPY(arena, gw_body, &body, 1);
    const gw_material **materials = GW_ALLOC(arena, const gw_material *, terrain->materials.count);
    for (int i = 0; i < terrain->materials.count; i++) {
        materials[i] = gw_copy_material(arena, terrain->materials.items[i]);
    }
    joined.bodies = bodies;
    joined.navigation = NULL;
    joined.materials = materials;
    joined.material_count = terrain->materials.count;
    gw_join_art(arena, &joined, terrain);
    gw_join_bodies(arena, &joined, terrain, true);
    return joined;
}

typedef struct join_call {
    const gw_level *level;
    const gw_terrain *terrain;
    gw_level *result;
} join_call;

static void join(gw_arena *arena, void *context)
{
    join_call *call = context;
    if (call->terrain->pixels_only) {
        gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE,
                "the terrain is only pixels, and has no outlines; keep its material map instead");
    }
    if (!call->level || call->level->material_count > call->terrain->materials.count ||
        call->level->grid != call->terrain->grid.step) {
        gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE,
                "the terrain was not made of this level; pass the one that it was");
    }
    gw_level level = gw_join_chunks(arena, call->level, call->terrain);
    call->result = gw_publish(arena, &level, sizeof level);
}

gw_level *gw_level_of_terrain(const gw_level *level, const gw_terrain *terrain, gw_error *error)
{
    join_call call = {level, terrain, NULL};
    gw_run(&terrain->host, error, join, &call);
    return call.result;
}
