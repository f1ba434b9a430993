#include "base/relative_path.h"

#include "base/file.h"
#include "base/system.h"
#include "base/text.h"

#include <string.h>

bool gw_is_absolute_path(const char *path)
{
    return path[0] == '/' || path[0] == '\\' || (gw_is_letter(path[0]) && path[1] == ':');
}

// The names along a path, with "." left out and ".." only at the start.
static gw_string_array steps_of(gw_arena *arena, const char *path)
{
    gw_string_array steps = {0};
    while (*path) {
        size_t length = strcspn(path, "/\\");
        const char *step = gw_copy_slice(arena, path, length);
        path += length + (path[length] != '\0');
        if (gw_same_text(step, "..") && steps.count > 0 &&
            !gw_same_text(steps.items[steps.count - 1], "..")) {
            steps.count--;
        } else if (*step && !gw_same_text(step, ".")) {
            GW_PUSH(arena, steps, step);
        }
    }
    return steps;
}

// The way from one file's folder to another file, or NULL if the paths alone do not tell it.
static const char *way_between(gw_arena *arena, const char *from_file, const char *to_file)
{
    gw_string_array from = steps_of(arena, from_file);
    gw_string_array to = steps_of(arena, to_file);
    int shared = 0;
    while (shared + 1 < from.count && shared + 1 < to.count &&
           gw_same_text(from.items[shared], to.items[shared])) {
        shared++;
    }
    bool changes_drive = shared == 0 && gw_is_absolute_path(to_file) && gw_is_letter(to_file[0]);
    if (gw_is_absolute_path(from_file) != gw_is_absolute_path(to_file) || changes_drive ||
        (shared < from.count && gw_same_text(from.items[shared], ".."))) {
        return NULL;
    }
    gw_buffer way = {.arena = arena};
    for (int i = shared; i < from.count - 1; i++) {
        gw_append(&way, "../");
    }
    for (int i = shared; i < to.count; i++) {
        gw_append_format(&way, "%s%s", i > shared ? "/" : "", to.items[i]);
    }
    return gw_buffer_text(&way);
}

static const char *from_root(gw_arena *arena, const char *folder, const char *path)
{
    return gw_is_absolute_path(path) ? path : gw_format_text(arena, "%s/%s", folder, path);
}

const char *gw_relative_path(gw_arena *arena, const char *from_file, const char *to_file)
{
    const char *way = way_between(arena, from_file, to_file);
    char folder[GW_LONGEST_PATH];
    if (!way && gw_system_working_folder(folder, sizeof folder)) {
        to_file = from_root(arena, folder, to_file);
        way = way_between(arena, from_root(arena, folder, from_file), to_file);
    }
    return way ? way : to_file;
}

const char *gw_path_among_assets(gw_arena *arena, const gw_level *level)
{
    const char *path = level->file_count > 0 ? level->files[0] : "";
    if (gw_is_blank(level->asset_folder)) {
        return path;
    }
    const char *folder = level->asset_folder;
    const char *slash = *gw_file_name(folder) ? "/" : "";
    return gw_path_beside(arena, path,
                          gw_format_text(arena, "%s%s%s", folder, slash, gw_file_name(path)));
}
