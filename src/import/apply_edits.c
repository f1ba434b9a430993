#include "import/apply_edits.h"

#include "store/edit_log.h"
#include "terrain/art/source_art.h"
#include "terrain/cut.h"
#include "volume/edit.h"
#include "volume/surface/remesh.h"

static gw_level edit_volume(gw_arena *scratch, const gw_level *level, gw_edit_log log,
                            gw_report *report)
{
    gw_volume *volume = gw_begin_live_volume(report->arena, level, (gw_surface_style){0});
    for (int i = 0; i < log.count; i++) {
        gw_error error;
        gw_volume_report *done = gw_replay_voxels(volume, log.edits[i], &error);
        if (!done) {
            gw_pass_on(scratch, &error);
        }
        gw_free(done);
    }
    return gw_bare_level_of_volume(report->arena, volume);
}

static gw_level edit_terrain(gw_arena *scratch, const gw_level *level, gw_edit_log log,
                             gw_report *report)
{
    gw_terrain *terrain = gw_begin_terrain(scratch, level, NULL);
    terrain->without_colliders = true; // the joined level makes its own
    gw_cut_into_chunks(scratch, terrain, level->bodies[0]);
    gw_take_source_art(scratch, terrain, level);
    for (int i = 0; i < log.count; i++) {
        const gw_edit *edit = log.edits[i];
        int known = terrain->materials.count;
        gw_error error;
        gw_edit_report *done = gw_replay_edit(terrain, edit, &error);
        if (!done) {
            gw_pass_on(scratch, &error);
        }
        gw_free(done);
        if (terrain->materials.count > known && *edit->material) {
            gw_warn(report, (gw_place){.file = edit->file, .line = edit->line},
                    "the level has no material '%s', so it gets default values; declare it in the "
                    "materials file",
                    edit->material);
        }
    }
    return gw_join_chunks(report->arena, level, terrain);
}

gw_level gw_apply_edits(const gw_level *level, const char *path, gw_report *report)
{
    gw_arena *scratch = gw_arena_open(report->arena);
    gw_edit_log log = gw_read_edits_file(scratch, path, report);
    gw_level damaged = *level;
    if (log.count > 0) {
        damaged = (level->volume ? edit_volume : edit_terrain)(scratch, level, log, report);
        damaged.asset_folder = level->asset_folder;
        gw_note(report, "edits: %d, from %s", log.count, path);
    }
    gw_arena_close(scratch);
    return damaged;
}
