// The public calls that write a level: they check their arguments and choose the format's writer.
#include <groundwork/export.h>

#include "base/file.h"
#include "base/system.h"
#include "export/picture.h"
#include "store/level_json.h"

enum {
    SMALLEST_PICTURE = 64,
    LARGEST_PICTURE = 8192,
};

typedef struct export_call {
    const gw_level *level;
    gw_format format;
    const char *path;
    gw_export_options options;
    gw_bytes *result;
} export_call;

gw_format gw_format_of_path(const char *path)
{
    static const char *const extensions[] = {
        [GW_FORMAT_JSON] = ".json",
        [GW_FORMAT_SVG] = ".svg",
        [GW_FORMAT_PNG] = ".png",
    };
    for (int i = GW_FORMAT_JSON; path && i < GW_COUNT_OF(extensions); i++) {
        if (gw_same_text_any_case(gw_file_extension(path), extensions[i])) {
            return (gw_format)i;
        }
    }
    return GW_FORMAT_UNKNOWN;
}

static void check_call(gw_arena *arena, const export_call *call)
{
    if (!call->level) {
        gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE, "the level is NULL; check that it loaded");
    }
    int size = call->options.picture_size;
    if (size < SMALLEST_PICTURE || size > LARGEST_PICTURE) {
        gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE, "the picture size is %d; give %d to %d pixels",
                size, SMALLEST_PICTURE, LARGEST_PICTURE);
    }
}

static gw_bytes write_level(gw_arena *arena, const export_call *call)
{
    gw_buffer buffer = {.arena = arena};
    switch (call->format) {
    case GW_FORMAT_JSON:
        gw_write_level_json(&buffer, call->level, call->options.y_up);
        break;
    case GW_FORMAT_SVG:
        gw_write_svg_picture(&buffer, call->level, call->options.picture_size);
        break;
    case GW_FORMAT_PNG:
        gw_write_png_picture(&buffer, call->level, call->options.picture_size);
        break;
    default:
        gw_fail(arena, GW_BAD_ARGUMENT, (gw_place){.file = call->path},
                "the format is unknown; choose .json, .svg or .png");
    }
    *gw_buffer_reserve(&buffer, 0) = '\0';
    return (gw_bytes){buffer.data, buffer.size};
}

static void export_level(gw_arena *arena, void *context)
{
    export_call *call = context;
    check_call(arena, call);
    gw_bytes bytes = write_level(arena, call);
    call->result = gw_publish(arena, &bytes, sizeof bytes);
}

static void save_level(gw_arena *arena, void *context)
{
    const export_call *call = context;
    check_call(arena, call);
    for (int i = 0; call->path && i < call->level->file_count; i++) {
        if (gw_system_same_file(call->path, call->level->files[i])) {
            gw_fail(arena, GW_BAD_ARGUMENT, (gw_place){.file = call->path},
                    "the level was loaded from this file; choose another name for the output");
        }
    }
    gw_write_file(arena, call->path, write_level(arena, call));
}

static bool run(export_call *call, gw_work *work, const gw_export_options *options, gw_error *error)
{
    call->options = gw_default_export_options();
    return gw_take_options(&call->options, options, error) &&
           gw_run(call->options.host, error, work, call);
}

gw_bytes *gw_export_level(const gw_level *level, gw_format format, const gw_export_options *options,
                          gw_error *error)
{
    export_call call = {.level = level, .format = format};
    run(&call, export_level, options, error);
    return call.result;
}

bool gw_save_level(const gw_level *level, const char *path, const gw_export_options *options,
                   gw_error *error)
{
    export_call call = {.level = level, .format = gw_format_of_path(path), .path = path};
    return run(&call, save_level, options, error);
}
