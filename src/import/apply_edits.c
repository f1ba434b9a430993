#include "import/apply_edits.h"

#include "store/edit_log.h"
#include "terrain/cut.h"

gw_level gw_apply_edits(const gw_level *level, const char *path, gw_report *report)
{
    gw_arena *scratch = gw_arena_open(report->arena);
    gw_edit_log log = gw_read_edits_file(scratch, path, report);
    if (log.count == 0) {
        gw_arena_close(scratch);
        return *level;
    }
    gw_terrain *terrain = gw_begin_terrain(scratch, level, NULL);
    gw_cut_into_chunks(scratch, terrain, level->bodies[0]);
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
            gw_warn(report, (gw_place){.file = path, .line = edit->line},
                    "the level has no material '%s', so it gets default values; declare it in the "
                    "materials file",
                    edit->material);
        }
    }
    gw_note(report, "edits: %d, from %s", log.count, path);
    gw_level damaged = gw_join_chunks(report->arena, level, terrain);
    gw_arena_close(scratch);
    return damaged;
}
