// A change first allocates all that it could need, and only then writes voxels, so one that fails
// leaves no trace. The search for islands has to come afterwards, so for that the old rows are
// kept.
#include "volume/change.h"

#include "volume/islands/loose.h"
#include "volume/query.h"
#include "volume/surface/remesh.h"

static bool is_near(gw_ijk_box box, const gw_entity *entity)
{
    const int margin = 2;
    return entity->position.x > box.min.x - margin && entity->position.x < box.max.x + margin &&
           entity->position.y > box.min.y - margin && entity->position.y < box.max.y + margin &&
           entity->z > box.min.z - margin && entity->z < box.max.z + margin;
}

static bool is_grounded(const gw_volume *volume, const gw_entity *entity)
{
    return gw_is_on_surface(volume, (gw_xyz){entity->position.x, entity->position.y, entity->z});
}

static gw_int_array entities_at_risk(gw_arena *arena, const gw_volume *volume, gw_int_array chunks,
                                     gw_ijk_box box)
{
    gw_int_array found = {0};
    for (int k = 0; k < chunks.count; k++) {
        for (int i = volume->first_entity[chunks.items[k]]; i != GW_NONE;
             i = volume->next_entity[i]) {
            const gw_entity *entity = volume->entities[i];
            if (is_near(box, entity) && !volume->fallen[i] && is_grounded(volume, entity)) {
                GW_PUSH(arena, found, i);
            }
        }
    }
    return found;
}

typedef struct kept_row {
    gw_ijk start;
    uint8_t density[GW_CHUNK_SIDE], material[GW_CHUNK_SIDE];
} kept_row;

// A chunk to write into, and those whose blocks hold the voxels that may change in it.
typedef struct target {
    int id;
    gw_ijk_box box;
    gw_int_array watchers;
    kept_row *old_rows; // those in the box that have any density
    int old_row_count;
} target;

typedef struct changing {
    gw_arena *scratch;
    gw_volume *volume;
    GW_ARRAY(target) targets;
    gw_volume_report *report;
} changing;

static target prepare_target(gw_arena *arena, gw_volume *volume, int id, gw_ijk_box box)
{
    box = gw_ijk_box_common(box, gw_chunk_box(volume, id));
    gw_int_array watchers = gw_chunks_near(arena, volume, box, GW_BLOCK_MARGIN);
    gw_open_chunk(arena, volume, id);
    for (int i = 0; i < watchers.count; i++) {
        gw_prepare_marks(arena, volume->mesh, watchers.items[i]);
    }
    return (target){id, box, watchers, NULL, 0};
}

static void keep_rows(gw_arena *arena, const gw_volume *volume, target *chunk)
{
    static const uint8_t air[GW_CHUNK_SIDE];
    const gw_voxels *voxels = volume->chunks[chunk->id].voxels;
    gw_ijk_box box = chunk->box;
    chunk->old_rows = GW_ALLOC(arena, kept_row, (box.max.y - box.min.y) * (box.max.z - box.min.z));
    for (int z = box.min.z; z < box.max.z; z++) {
        for (int y = box.min.y; y < box.max.y; y++) {
            gw_ijk start = {box.min.x & -GW_CHUNK_SIDE, y, z};
            int index = gw_index_in_chunk(start);
            if (memcmp(voxels->density + index, air, sizeof air) != 0) {
                kept_row *row = &chunk->old_rows[chunk->old_row_count++];
                row->start = start;
                memcpy(row->density, voxels->density + index, sizeof row->density);
                memcpy(row->material, voxels->material + index, sizeof row->material);
            }
        }
    }
}

static void put_rows_back(gw_volume *volume, const target *chunk)
{
    gw_voxels *voxels = volume->chunks[chunk->id].voxels;
    for (int i = 0; i < chunk->old_row_count; i++) {
        const kept_row *row = &chunk->old_rows[i];
        memcpy(voxels->density + gw_index_in_chunk(row->start), row->density, sizeof row->density);
        memcpy(voxels->material + gw_index_in_chunk(row->start), row->material,
               sizeof row->material);
    }
}

static int write_target(gw_volume *volume, const target *chunk, const gw_voxel_change *change)
{
    uint32_t changed[GW_CHUNK_ROWS];
    int count = change->write(volume, chunk->id, change->context, changed);
    for (int i = 0; count > 0 && i < chunk->watchers.count; i++) {
        gw_mark_voxels(volume->mesh, chunk->watchers.items[i], chunk->box, changed);
    }
    return count;
}

static void find_islands(gw_arena *arena, void *context)
{
    changing *work = context;
    gw_voxel_run_array removed = {0};
    for (int k = 0; k < work->targets.count; k++) {
        const target *chunk = &work->targets.items[k];
        const uint8_t *densities = work->volume->chunks[chunk->id].voxels->density;
        for (int i = 0; i < chunk->old_row_count; i++) {
            const kept_row *row = &chunk->old_rows[i];
            uint32_t gone = gw_solid_in_row(row->density) &
                            ~gw_solid_in_row(densities + gw_index_in_chunk(row->start));
            for (uint32_t bits; gone; gone &= ~bits) {
                bits = gw_run_round(gone, gone);
                GW_PUSH(work->scratch, removed, (gw_voxel_run){row->start, bits});
            }
        }
    }
    work->report->loose =
        gw_find_loose_islands(arena, work->volume, removed, &work->report->loose_count);
}

gw_volume_report *gw_change_voxels(gw_arena *arena, gw_volume *volume,
                                   const gw_voxel_change *change)
{
    gw_arena *scratch = gw_arena_open(arena);
    changing work = {.scratch = scratch, .volume = volume};
    gw_int_array near = gw_chunks_near(scratch, volume, change->box, GW_BLOCK_MARGIN);
    for (int i = 0; i < near.count; i++) {
        int id = near.items[i];
        if (!gw_ijk_box_empty(gw_ijk_box_common(change->box, gw_chunk_box(volume, id))) &&
            (!change->reaches || change->reaches(volume, id, change->context))) {
            target chunk = prepare_target(scratch, volume, id, change->box);
            if (change->finds_islands) {
                keep_rows(scratch, volume, &chunk);
            }
            GW_PUSH(scratch, work.targets, chunk);
        }
    }
    gw_int_array at_risk = entities_at_risk(scratch, volume, near, change->box);
    const gw_entity **fallen = GW_ALLOC(arena, const gw_entity *, at_risk.count);
    gw_volume_report *report = work.report = gw_alloc_result(arena, sizeof *report);

    for (int i = 0; i < work.targets.count; i++) {
        report->voxel_count += write_target(volume, &work.targets.items[i], change);
    }
    bool has_failed = change->finds_islands && !gw_try(arena, find_islands, &work);
    for (int i = 0; i < work.targets.count; i++) {
        if (has_failed) {
            put_rows_back(volume, &work.targets.items[i]);
        }
        gw_settle_chunk(volume, work.targets.items[i].id);
    }
    if (has_failed) {
        gw_rethrow(arena);
    }
    report->fallen = fallen;
    for (int i = 0; i < at_risk.count; i++) {
        const gw_entity *entity = volume->entities[at_risk.items[i]];
        if (!is_grounded(volume, entity)) {
            volume->fallen[at_risk.items[i]] = true;
            gw_mark_slot(&volume->fallen_history, at_risk.items[i]);
            fallen[report->fallen_count++] = entity;
        }
    }
    gw_arena_close(scratch);
    return report;
}
