// Puts the add-on into the Godot project that a scene is saved in.
#include "export/godot/addon.h"

#include "base/file.h"
#include "base/system.h"
#include "export/godot/syntax.h"

#include <groundwork/export.h>

#include <string.h>

typedef struct addon_call {
    const char *scene_path;
    bool writes;
    bool is_there;
} addon_call;

// The nearest folder above the scene that has a project.godot, ending in a separator.
static const char *find_project(gw_arena *arena, const char *scene_path)
{
    char folder[GW_LONGEST_PATH];
    if (scene_path && gw_system_resolve(gw_path_beside(arena, scene_path, "."), folder)) {
        char *path = gw_format_text(arena, "%s/", folder);
        size_t before_root = strspn(path, "\\"); // on Windows, a server's name follows two
        for (size_t length = strlen(path); length > before_root; path[--length] = '\0') {
            if (!*gw_file_name(path) &&
                gw_system_file_version(gw_format_text(arena, "%sproject.godot", path)).size >= 0) {
                return path;
            }
        }
    }
    gw_fail(arena, GW_BAD_ARGUMENT, (gw_place){.file = scene_path},
            "no folder above the scene has a project.godot, so the add-on has no place; write the "
            "scene into a Godot project");
}

// A file that is up to date is left alone, so that the editor does not reload it.
static void visit_files(gw_arena *arena, void *context)
{
    addon_call *call = context;
    const char *project = find_project(arena, call->scene_path);
    const char *folder = gw_format_text(arena, "%s" GW_ADDON_FOLDER, project);
    if (call->writes) {
        gw_system_make_folder(gw_format_text(arena, "%saddons", project));
        gw_system_make_folder(folder);
    }
    for (const gw_addon_file *file = gw_addon_files; file->name; file++) {
        const char *path = gw_format_text(arena, "%s/%s", folder, file->name);
        gw_bytes found;
        if (!gw_read_file(arena, path, &found) || found.size != file->content.size ||
            memcmp(found.data, file->content.data, found.size) != 0) {
            if (!call->writes) {
                return;
            }
            gw_write_file(arena, path, file->content);
        }
    }
    call->is_there = true;
}

bool gw_has_godot_addon(const char *scene_path)
{
    addon_call call = {.scene_path = scene_path};
    return gw_run(NULL, NULL, visit_files, &call) && call.is_there;
}

bool gw_save_godot_addon(const char *scene_path, gw_error *error)
{
    addon_call call = {.scene_path = scene_path, .writes = true};
    return gw_run(NULL, error, visit_files, &call);
}
