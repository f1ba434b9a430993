// Keeps a live volume's triangles up to date. Edits mark what they change, and gw_remesh_volume
// works only on the chunks that have such marks, in parallel.
//
// A plain chunk in full detail is marched, and marked sample by sample. Any other is patched, and
// its mark is a box.
#include "volume/surface/remesh.h"

#include "base/bits.h"
#include "base/tasks.h"
#include "volume/cases.h"
#include "volume/query/collider.h"

typedef struct meshed_chunk {
    gw_surface surface;
    bool is_waiting;
    bool is_all_stale;
    gw_dirty_samples *marks; // on the heap, or NULL
    gw_ijk_box stale;        // the samples whose cells need a patch
} meshed_chunk;

struct gw_volume_mesh {
    const gw_volume *volume;
    gw_surface_style style;
    meshed_chunk *chunks;
    uint8_t *lods;
    int *waiting; // has room for all
    int waiting_count;
    gw_surface_scratch buffers; // the first task's, so that a frame's few chunks allocate none
};

static bool is_patched(const gw_volume_mesh *mesh, int id)
{
    return mesh->style.smooth_borders || mesh->style.occlusion || mesh->lods[id] > 0;
}

static bool is_out_of_date(const meshed_chunk *chunk)
{
    return chunk->is_all_stale || !gw_ijk_box_empty(chunk->stale) ||
           (chunk->marks && chunk->marks->box.max_y > 0);
}

static meshed_chunk *wait_for_remesh(gw_volume_mesh *mesh, int id)
{
    meshed_chunk *chunk = &mesh->chunks[id];
    if (!chunk->is_waiting) {
        chunk->is_waiting = true;
        mesh->waiting[mesh->waiting_count++] = id;
    }
    return chunk;
}

void gw_coarsen_marks(gw_volume_mesh *mesh)
{
    int kept = 0;
    for (int i = 0; i < mesh->waiting_count; i++) {
        meshed_chunk *chunk = &mesh->chunks[mesh->waiting[i]];
        chunk->is_waiting = chunk->is_all_stale = is_out_of_date(chunk);
        chunk->stale = (gw_ijk_box){0};
        mesh->waiting[kept] = mesh->waiting[i];
        kept += chunk->is_waiting;
        gw_heap_free(&mesh->volume->host.allocator, chunk->marks);
        chunk->marks = NULL;
    }
    mesh->waiting_count = kept;
}

static void release(void *resource)
{
    gw_volume_mesh *mesh = resource;
    gw_coarsen_marks(mesh);
    for (int id = 0; id < mesh->volume->chunk_count; id++) {
        gw_heap_free(&mesh->volume->host.allocator, mesh->chunks[id].surface.vertices);
    }
}

static gw_box bounds_of_chunk(const gw_volume *volume, int id)
{
    gw_ijk_box box = gw_chunk_box(volume, id);
    gw_xyz min = {box.min.x, box.min.y, box.min.z};
    return (gw_box){gw_narrow(min), gw_narrow(gw_voxel_center(box.max))};
}

gw_surface_scratch gw_make_surface_scratch(gw_arena *arena)
{
    return (gw_surface_scratch){gw_make_march_scratch(arena), gw_make_patch_scratch(arena)};
}

gw_volume_mesh *gw_begin_volume_mesh(gw_arena *arena, const gw_volume *volume,
                                     gw_surface_style style)
{
    gw_volume_mesh *mesh = GW_ZEROED(arena, gw_volume_mesh, 1);
    mesh->volume = volume;
    mesh->style = style;
    mesh->chunks = GW_ZEROED(arena, meshed_chunk, volume->chunk_count);
    mesh->lods = GW_ZEROED(arena, uint8_t, volume->chunk_count);
    mesh->waiting = GW_ALLOC(arena, int, volume->chunk_count);
    mesh->buffers = gw_make_surface_scratch(arena);
    for (int id = 0; id < volume->chunk_count; id++) {
        meshed_chunk *chunk = wait_for_remesh(mesh, id);
        chunk->surface.view = (gw_volume_chunk){.id = id, .bounds = bounds_of_chunk(volume, id)};
        chunk->is_all_stale = true;
    }
    gw_arena_defer(arena, release, mesh);
    return mesh;
}

// Has the cells that touch the box made anew, in the chunks that are at least that coarse.
static void mark_patches(gw_volume_mesh *mesh, gw_ijk_box box, int least_lod)
{
    const gw_volume *volume = mesh->volume;
    gw_ijk_box cells = {{box.min.x - 1, box.min.y - 1, box.min.z - 1}, box.max};
    cells = gw_ijk_box_common(cells, (gw_ijk_box){{0, 0, 0}, volume->size});
    for (int z = cells.min.z & -GW_CHUNK_SIDE; z < cells.max.z; z += GW_CHUNK_SIDE) {
        for (int y = cells.min.y & -GW_CHUNK_SIDE; y < cells.max.y; y += GW_CHUNK_SIDE) {
            for (int x = cells.min.x & -GW_CHUNK_SIDE; x < cells.max.x; x += GW_CHUNK_SIDE) {
                int id = gw_chunk_holding(volume, (gw_ijk){x, y, z});
                if (is_patched(mesh, id) && mesh->lods[id] >= least_lod) {
                    meshed_chunk *chunk = wait_for_remesh(mesh, id);
                    chunk->stale = gw_ijk_box_round(chunk->stale, box);
                }
            }
        }
    }
}

void gw_set_volume_chunk_lod(gw_volume *volume, int id, int lod)
{
    gw_volume_mesh *mesh = volume->mesh;
    lod = gw_max(0, gw_min(lod, GW_COARSEST_LOD));
    if (!gw_get_volume_chunk(volume, id) || lod == mesh->lods[id]) {
        return;
    }
    // Only a neighbour that is coarser has transition cells towards this chunk.
    gw_ijk_box samples = gw_chunk_box(volume, id);
    samples.max = gw_cell_corner(samples.max, 7);
    mark_patches(mesh, samples, gw_min(lod, mesh->lods[id]) + 1);
    meshed_chunk *chunk = wait_for_remesh(mesh, id);
    chunk->is_all_stale = true;
    chunk->surface.view.lod = lod;
    mesh->lods[id] = (uint8_t)lod;
}

void gw_prepare_marks(gw_arena *arena, gw_volume_mesh *mesh, int id)
{
    meshed_chunk *chunk = &mesh->chunks[id];
    if (!chunk->marks && !chunk->is_all_stale && !is_patched(mesh, id)) {
        chunk->marks = gw_heap_alloc(arena, sizeof *chunk->marks);
        *chunk->marks = (gw_dirty_samples){.box = {GW_BLOCK_SIDE, GW_BLOCK_SIDE, 0, 0}};
        wait_for_remesh(mesh, id);
    }
}

// The least box round the voxels that changed.
static gw_ijk_box box_of_changes(gw_ijk_box box, const uint32_t *changed)
{
    gw_ijk_box found = {0};
    int left = box.min.x & -GW_CHUNK_SIDE;
    for (int z = box.min.z; z < box.max.z; z++) {
        for (int y = box.min.y; y < box.max.y; y++) {
            uint32_t bits = changed[gw_index_in_chunk((gw_ijk){0, y, z}) / GW_CHUNK_SIDE];
            if (bits) {
                gw_ijk_box row = {{left + gw_lowest_bit(bits), y, z},
                                  {left + gw_highest_bit(bits) + 1, y + 1, z + 1}};
                found = gw_ijk_box_round(found, row);
            }
        }
    }
    return found;
}

static void mark_patches_near(gw_volume_mesh *mesh, gw_ijk_box box)
{
    if (!gw_ijk_box_empty(box)) {
        mark_patches(mesh, gw_ijk_box_widened(box, gw_patch_reach(mesh->style)), 0);
    }
}

void gw_mark_voxels(gw_volume_mesh *mesh, int id, gw_ijk_box box, const uint32_t *changed)
{
    gw_mark_collider(mesh->volume, id, box, changed);
    if (!gw_ijk_box_empty(box) && id == gw_chunk_holding(mesh->volume, box.min)) {
        mark_patches_near(mesh, box_of_changes(box, changed));
    }
    gw_dirty_samples *marks = mesh->chunks[id].marks;
    gw_ijk origin = gw_block_origin(gw_chunk_box(mesh->volume, id).min);
    gw_ijk end = {origin.x + GW_ROW_LENGTH, origin.y + GW_BLOCK_SIDE, origin.z + GW_BLOCK_SIDE};
    int shift = (box.min.x & -GW_CHUNK_SIDE) - origin.x;
    box = gw_ijk_box_common(box, (gw_ijk_box){origin, end});
    if (!marks || gw_ijk_box_empty(box)) {
        return;
    }
    uint64_t that_count = gw_bits_between(GW_ROW_MARGIN - GW_BLOCK_MARGIN,
                                          GW_ROW_MARGIN + GW_CHUNK_SIDE + GW_BLOCK_MARGIN);
    for (int z = box.min.z - origin.z; z < box.max.z - origin.z; z++) {
        for (int y = box.min.y - origin.y; y < box.max.y - origin.y; y++) {
            uint64_t bits =
                changed[gw_index_in_chunk((gw_ijk){0, origin.y + y, origin.z + z}) / GW_CHUNK_SIDE];
            bits = that_count & (shift < 0 ? bits >> -shift : bits << shift);
            if (bits) {
                gw_row_box old = marks->box;
                marks->rows[z * GW_BLOCK_SIDE + y] |= bits;
                marks->box = (gw_row_box){gw_min(old.min_y, y), gw_min(old.min_z, z),
                                          gw_max(old.max_y, y + 1), gw_max(old.max_z, z + 1)};
            }
        }
    }
}

typedef struct remesh_call {
    gw_volume_mesh *mesh;
    gw_int_array ids;
    const gw_volume_upload **uploads; // for each of those; NULL where nothing changed
    gw_volume_uploads *result;
} remesh_call;

static gw_volume_upload remesh_chunk(gw_arena *arena, gw_volume_mesh *mesh,
                                     gw_surface_scratch buffers, int id)
{
    meshed_chunk *chunk = &mesh->chunks[id];
    if (is_patched(mesh, id)) {
        return gw_patch_surface(arena, buffers.patch, mesh->volume, &chunk->surface,
                                chunk->is_all_stale ? NULL : &chunk->stale, mesh->style,
                                mesh->lods);
    }
    return gw_march(arena, buffers.march, mesh->volume, &chunk->surface,
                    chunk->is_all_stale ? NULL : chunk->marks, mesh->style.smooth);
}

static void remesh_some(gw_arena *arena, void *context, int task)
{
    remesh_call *call = context;
    gw_volume_mesh *mesh = call->mesh;
    gw_arena *scratch = gw_arena_open(arena);
    gw_surface_scratch buffers = task == 0 ? mesh->buffers : gw_make_surface_scratch(scratch);
    int end = gw_min((task + 1) * GW_CHUNKS_PER_TASK, call->ids.count);
    for (int i = task * GW_CHUNKS_PER_TASK; i < end; i++) {
        meshed_chunk *chunk = &mesh->chunks[call->ids.items[i]];
        int old_count = chunk->surface.view.triangle_count;
        gw_volume_upload upload = remesh_chunk(arena, mesh, buffers, call->ids.items[i]);
        bool differs = upload.vertex_range_count + upload.index_range_count > 0 ||
                       upload.chunk->triangle_count != old_count ||
                       (chunk->is_all_stale && chunk->surface.vertices);
        call->uploads[i] = differs ? GW_COPY(arena, gw_volume_upload, &upload, 1) : NULL;
    }
    gw_arena_close(scratch);
}

static void remesh(gw_arena *arena, void *context)
{
    remesh_call *call = context;
    gw_volume_mesh *mesh = call->mesh;
    for (int i = 0; i < mesh->waiting_count; i++) {
        int id = mesh->waiting[i];
        const meshed_chunk *chunk = &mesh->chunks[id];
        if (is_out_of_date(chunk) &&
            (chunk->surface.vertices || gw_chunk_may_have_surface(mesh->volume, id))) {
            GW_PUSH(arena, call->ids, id);
        }
    }
    call->uploads = GW_ALLOC(arena, const gw_volume_upload *, call->ids.count);
    gw_run_tasks(arena, (call->ids.count + GW_CHUNKS_PER_TASK - 1) / GW_CHUNKS_PER_TASK,
                 remesh_some, call);
    gw_volume_uploads uploads = {call->uploads, 0};
    for (int i = 0; i < call->ids.count; i++) {
        if (call->uploads[i]) {
            call->uploads[uploads.count++] = call->uploads[i];
        }
    }
    call->result = gw_publish(arena, &uploads, sizeof uploads);
}

gw_volume_uploads *gw_remesh_volume(gw_volume *volume, gw_error *error)
{
    gw_volume_mesh *mesh = volume->mesh;
    remesh_call call = {.mesh = mesh};
    gw_run(&volume->host, error, remesh, &call);
    gw_coarsen_marks(mesh);
    while (call.result && mesh->waiting_count > 0) {
        meshed_chunk *chunk = &mesh->chunks[mesh->waiting[--mesh->waiting_count]];
        chunk->is_waiting = chunk->is_all_stale = false;
    }
    return call.result;
}

int gw_volume_chunk_count(const gw_volume *volume)
{
    return volume->mesh ? volume->chunk_count : 0;
}

const gw_volume_chunk *gw_get_volume_chunk(const gw_volume *volume, int id)
{
    bool exists = id >= 0 && id < gw_volume_chunk_count(volume);
    return exists ? &volume->mesh->chunks[id].surface.view : NULL;
}
