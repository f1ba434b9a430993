#include "terrain/art/art_chunks.h"

#include "base/sort.h"
#include "terrain/chunks/chunk_table.h"
#include "terrain/edit/brush.h"

enum {
    MOST_CLIPPED_POINTS = 16 // a triangle within a square has 7, and rounding may add a few
};

const gw_art_chunk *gw_art_chunk_at(const gw_terrain_art *art, gw_cell cell)
{
    int id = gw_cell_map_get(&art->ids, cell);
    return id == GW_NONE ? NULL : art->chunks.items[id];
}

int gw_terrain_art_chunk_count(const gw_terrain *terrain)
{
    return terrain->art ? terrain->art->chunks.count : 0;
}

const gw_art_chunk *gw_get_terrain_art_chunk(const gw_terrain *terrain, int id)
{
    bool exists = id >= 0 && id < gw_terrain_art_chunk_count(terrain);
    return exists ? terrain->art->chunks.items[id] : NULL;
}

gw_art_chunk_list gw_list_art_chunks(gw_arena *arena, const gw_terrain *terrain)
{
    GW_ARRAY(gw_keyed) order = {0};
    for (int id = 0; id < gw_terrain_art_chunk_count(terrain); id++) {
        const gw_art_chunk *chunk = terrain->art->chunks.items[id];
        if (chunk) {
            gw_point corner = gw_snap(terrain->grid, chunk->bounds.min);
            GW_PUSH(arena, order, (gw_keyed){gw_sweep_key(corner), id});
        }
    }
    gw_sort_keyed(arena, order.items, order.count);
    gw_art_chunk_list list = {0};
    for (int i = 0; i < order.count; i++) {
        GW_PUSH(arena, list, terrain->art->chunks.items[order.items[i].index]);
    }
    return list;
}

static gw_bounds bounds_of_square(const gw_terrain *terrain, gw_cell cell)
{
    gw_grid_box square = gw_square_of(terrain, cell);
    return (gw_bounds){gw_unsnap(terrain->grid, square.low), gw_unsnap(terrain->grid, square.high)};
}

gw_growing_meshes *gw_stage_art(gw_art_transaction *transaction, gw_cell cell)
{
    gw_arena *arena = transaction->arena;
    int index = gw_cell_map_get(&transaction->cells, cell);
    if (index == GW_NONE) {
        gw_staged_art staged = {.cell = cell};
        const gw_art_chunk *live = gw_art_chunk_at(transaction->terrain->art, cell);
        for (int i = 0; live && i < live->mesh_count; i++) {
            GW_PUSH(arena, staged.meshes, (gw_growing_mesh){.style = *live->meshes[i]});
            gw_add_art_mesh(arena, &staged.meshes.items[i], live->meshes[i]);
        }
        index = gw_cell_map_add(arena, &transaction->cells, cell);
        GW_PUSH(arena, transaction->staged, staged);
    }
    return &transaction->staged.items[index].meshes;
}

// One step of Sutherland and Hodgman's clipping. A crossing is measured from the edge's inner end,
// so the two triangles beside an edge get the same one.
static int clip_polygon(gw_vec2 points[MOST_CLIPPED_POINTS], int count, gw_vec2 outwards,
                        double limit)
{
    gw_vec2 kept[MOST_CLIPPED_POINTS];
    int kept_count = 0;
    for (int i = 0; i < count; i++) {
        gw_vec2 ends[] = {points[i], points[gw_after(i, count)]};
        double over[] = {gw_dot(ends[0], outwards) - limit, gw_dot(ends[1], outwards) - limit};
        if (over[0] <= 0) {
            kept[kept_count++] = ends[0];
        }
        int in = over[1] < over[0];
        if (over[in] < 0 && over[!in] > 0) {
            kept[kept_count++] = gw_lerp(ends[in], ends[!in], over[in] / (over[in] - over[!in]));
        }
    }
    memcpy(points, kept, (size_t)kept_count * sizeof *kept);
    return kept_count;
}

static void add_within_square(gw_art_transaction *transaction, const gw_art_mesh *style,
                              const gw_art_vertex corners[3], gw_cell cell)
{
    gw_grid grid = transaction->terrain->grid;
    gw_bounds square = bounds_of_square(transaction->terrain, cell);
    gw_vec2 points[MOST_CLIPPED_POINTS] = {gw_position_of(corners[0]), gw_position_of(corners[1]),
                                           gw_position_of(corners[2])};
    int count = clip_polygon(points, 3, (gw_vec2){1, 0}, square.max.x);
    count = clip_polygon(points, count, (gw_vec2){-1, 0}, -square.min.x);
    count = clip_polygon(points, count, (gw_vec2){0, 1}, square.max.y);
    count = clip_polygon(points, count, (gw_vec2){0, -1}, -square.min.y);
    if (count < 3) {
        return;
    }
    gw_art_vertex vertices[MOST_CLIPPED_POINTS];
    for (int i = 0; i < count; i++) {
        vertices[i] = gw_art_vertex_at(corners, gw_unsnap(grid, gw_snap(grid, points[i])));
    }
    gw_arena *arena = transaction->arena;
    gw_add_art_polygon(arena, gw_mesh_of_style(arena, gw_stage_art(transaction, cell), style),
                       vertices, count);
}

void gw_add_terrain_art(gw_art_transaction *transaction, const gw_art_mesh *mesh)
{
    const gw_terrain *terrain = transaction->terrain;
    gw_arena *scratch = gw_arena_open(transaction->arena);
    for (int t = 0; t < mesh->triangle_count; t++) {
        gw_art_vertex corners[3];
        gw_get_art_triangle(mesh, t, corners);
        gw_vec2 points[3];
        for (int i = 0; i < 3; i++) {
            gw_point snapped = gw_snap(terrain->grid, gw_position_of(corners[i]));
            points[i] = gw_unsnap(terrain->grid, snapped);
        }
        gw_cell_array cells = gw_cells_under(scratch, terrain, (gw_ring){points, 3}, 0);
        for (int i = 0; i < cells.count; i++) {
            add_within_square(transaction, mesh, corners, cells.items[i]);
        }
    }
    gw_arena_close(scratch);
}

// One allocation holds the chunk, its list, its meshes and then their arrays. NULL if it is empty.
static gw_art_chunk *pack_art(gw_arena *arena, const gw_terrain *terrain, gw_staged_art staged)
{
    int count = 0;
    size_t array_bytes = 0;
    for (int i = 0; i < staged.meshes.count; i++) {
        const gw_growing_mesh *mesh = &staged.meshes.items[i];
        count += mesh->triangles.count > 0;
        array_bytes += (size_t)mesh->vertices.count * sizeof(gw_art_vertex) +
                       (size_t)mesh->triangles.count * sizeof(int);
    }
    if (count == 0) {
        return NULL;
    }
    size_t each = sizeof(gw_art_mesh) + sizeof(gw_art_mesh *);
    gw_art_chunk *chunk = gw_heap_alloc(arena, sizeof *chunk + (size_t)count * each + array_bytes);
    gw_art_mesh *meshes = (gw_art_mesh *)(chunk + 1);
    const gw_art_mesh **list = (const gw_art_mesh **)(meshes + count);
    char *free_bytes = (char *)(list + count);
    *chunk = (gw_art_chunk){.bounds = bounds_of_square(terrain, staged.cell), .meshes = list};
    for (int i = 0; i < staged.meshes.count; i++) {
        gw_art_mesh mesh = gw_mesh_so_far(&staged.meshes.items[i]);
        if (mesh.triangle_count > 0) {
            size_t vertex_bytes = (size_t)mesh.vertex_count * sizeof(gw_art_vertex);
            size_t index_bytes = 3 * (size_t)mesh.triangle_count * sizeof(int);
            mesh.vertices = memcpy(free_bytes, mesh.vertices, vertex_bytes);
            mesh.triangles = memcpy(free_bytes + vertex_bytes, mesh.triangles, index_bytes);
            free_bytes += vertex_bytes + index_bytes;
            *meshes = mesh;
            list[chunk->mesh_count++] = meshes++;
        }
    }
    return chunk;
}

static void prepare_breaks(gw_art_transaction *transaction, gw_arena *arena)
{
    gw_terrain_art *art = transaction->terrain->art;
    int count = transaction->breaks.count;
    if (art->breaks.count + count > art->breaks.capacity) {
        int capacity = 2 * (art->breaks.count + count);
        gw_tile_break **grown = gw_heap_alloc(arena, (size_t)capacity * sizeof *grown);
        for (int i = 0; i < art->breaks.count; i++) {
            grown[i] = art->breaks.items[i];
        }
        gw_heap_free(&gw_host_of(arena)->allocator, art->breaks.items);
        art->breaks.items = grown;
        art->breaks.capacity = capacity;
    }
    transaction->kept_breaks = gw_hold_chunks(arena, count);
    for (int i = 0; i < count; i++) {
        gw_tile_break *kept = transaction->kept_breaks[i] = gw_heap_alloc(arena, sizeof *kept);
        *kept = transaction->breaks.items[i];
    }
}

void gw_prepare_art_commit(gw_art_transaction *transaction, gw_arena *arena)
{
    const gw_terrain *terrain = transaction->terrain;
    gw_terrain_art *art = terrain->art;
    int count = transaction->staged.count;
    art->chunks.items =
        gw_reserve_squares(arena, &art->ids, art->chunks.items, &art->chunks.capacity, count);
    transaction->changed_ids = GW_ALLOC(arena, int, count);
    transaction->packed = gw_hold_chunks(arena, count);
    for (int i = 0; i < count; i++) {
        transaction->packed[i] = pack_art(arena, terrain, transaction->staged.items[i]);
    }
    prepare_breaks(transaction, arena);
}

void gw_commit_art(gw_art_transaction *transaction, gw_edit_report *report)
{
    gw_terrain_art *art = transaction->terrain->art;
    for (int i = 0; i < transaction->staged.count; i++) {
        gw_cell cell = transaction->staged.items[i].cell;
        int id = gw_cell_map_get(&art->ids, cell);
        if (id == GW_NONE) {
            id = gw_cell_map_put(&art->ids, cell);
            art->chunks.items[art->chunks.count++] = NULL;
        }
        gw_art_chunk *came = transaction->packed[i];
        transaction->packed[i] = art->chunks.items[id];
        art->chunks.items[id] = came;
        transaction->changed_ids[i] = id;
        gw_mark_slot(&art->chunk_history, id);
        if (came) {
            came->id = id;
        }
    }
    for (int i = 0; i < transaction->breaks.count; i++) {
        *transaction->breaks.items[i].cell = GW_NONE;
        gw_mark_slot(&art->tile_history, art->breaks.count);
        art->breaks.items[art->breaks.count++] = gw_heap_share(transaction->kept_breaks[i]);
    }
    if (report) {
        art->is_edited = art->is_edited || transaction->staged.count > 0;
        report->art_changes = transaction->changed_ids;
        report->art_change_count = transaction->staged.count;
    }
}

void gw_free_terrain_art(const gw_terrain *terrain)
{
    const gw_allocator *allocator = &terrain->host.allocator;
    gw_terrain_art *art = terrain->art;
    if (!art) {
        return;
    }
    for (int i = 0; i < art->chunks.count; i++) {
        gw_heap_free(allocator, art->chunks.items[i]);
    }
    for (int i = 0; i < art->breaks.count; i++) {
        gw_heap_free(allocator, art->breaks.items[i]);
    }
    gw_heap_free(allocator, art->chunks.items);
    gw_heap_free(allocator, art->breaks.items);
    gw_heap_free(allocator, art->ids.entries);
    gw_free_page_table(allocator, &art->chunk_history);
    gw_free_page_table(allocator, &art->tile_history);
}
