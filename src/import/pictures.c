#include "import/pictures.h"

#include "base/confine.h"
#include "base/file.h"
#include "base/relative_path.h"
#include "codec/data_uri.h"
#include "import/aseprite/render.h"

#include <groundwork/load.h>

const char *gw_base_of_asset(gw_arena *arena, const gw_level *level, const char *name)
{
    const char *among_assets = gw_path_among_assets(arena, level);
    if (gw_is_blank(level->asset_folder)) {
        return among_assets;
    }
    gw_arena *scratch = gw_arena_open(arena);
    const char *path = gw_path_beside(scratch, among_assets, name);
    gw_bytes content;
    bool is_there = gw_is_within_confines(scratch, path) && gw_read_file(scratch, path, &content);
    gw_arena_close(scratch);
    return is_there ? among_assets : level->file_count > 0 ? level->files[0] : "";
}

bool gw_read_picture(gw_report *report, const gw_level *level, const char *name, gw_bytes *content)
{
    gw_arena *arena = report->arena;
    if (gw_starts_with(name, "data:")) {
        *content = gw_content_of_data_uri(arena, name);
        return true;
    }
    const char *path = gw_path_beside(arena, gw_base_of_asset(arena, level, name), name);
    if (!gw_read_reported(report, arena, path, content)) {
        return false;
    }
    if (gw_looks_like_aseprite(*content)) {
        gw_arena *scratch = gw_arena_open(arena);
        gw_buffer png = {.arena = arena};
        gw_append_png(&png, gw_flatten_sprite(scratch, *content, path));
        *content = (gw_bytes){png.data, png.size};
        gw_arena_close(scratch);
    }
    return true;
}

typedef struct picture_call {
    const gw_level *level;
    const char *source;
    gw_bytes *result;
} picture_call;

static void load_picture(gw_arena *arena, void *context)
{
    picture_call *call = context;
    if (gw_is_blank(call->source)) {
        gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE, "the picture has no source; give its path");
    }
    const gw_level none = {0};
    const gw_level *level = call->level ? call->level : &none;
    gw_report report = {.arena = arena};
    gw_bytes content;
    if (!gw_read_picture(&report, level, call->source, &content)) {
        const char *path = gw_path_beside(arena, gw_path_among_assets(arena, level), call->source);
        gw_fail(arena, GW_FILE_ERROR, (gw_place){.file = path},
                "there is no such picture; check its path");
    }
    call->result = gw_publish(arena, &content, sizeof content);
}

gw_bytes *gw_load_picture(const gw_level *level, const char *source, const gw_host *host,
                          gw_error *error)
{
    picture_call call = {level, source, NULL};
    gw_run(host, error, load_picture, &call);
    return call.result;
}
