// Looks for the materials file, and makes its paths start from the level's folder.
#include "import/find_materials.h"

#include "base/encoding.h"
#include "base/file.h"
#include "base/system.h"
#include "base/text.h"
#include "store/materials_file.h"

#include <string.h>

enum {
    LONGEST_FOLDER = 4096
};

static bool is_absolute(const char *path)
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
    if (is_absolute(from_file) != is_absolute(to_file) ||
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
    return is_absolute(path) ? path : gw_format_text(arena, "%s/%s", folder, path);
}

static const char *rebased(gw_arena *arena, const char *texture, const char *file,
                           const char *source)
{
    if (!*texture || gw_same_text(texture, "source") || gw_starts_with(texture, "data:")) {
        return texture;
    }
    const char *path = gw_path_beside(arena, file, texture);
    if (!source || is_absolute(texture)) {
        return path;
    }
    const char *way = way_between(arena, source, path);
    char folder[LONGEST_FOLDER];
    if (!way && gw_system_working_folder(folder, sizeof folder)) {
        source = from_root(arena, folder, source);
        way = way_between(arena, source, from_root(arena, folder, path));
    }
    return way ? way : path;
}

// Returns the path of the file that was read, or NULL.
static const char *read_beside(gw_arena *arena, const char *source, gw_report *report,
                               gw_bytes *content)
{
    int stem_length = (int)(gw_file_extension(source) - source);
    const char *own = gw_format_text(arena, "%.*s.materials.json", stem_length, source);
    if (gw_read_reported(report, arena, own, content)) {
        return own;
    }
    const char *shared = gw_path_beside(arena, source, "materials.json");
    return gw_read_reported(report, arena, shared, content) ? shared : NULL;
}

gw_palette gw_find_materials(gw_arena *arena, const char *source, const char *named,
                             gw_report *report)
{
    gw_bytes content = {0};
    const char *file = named;
    if (named && !gw_read_reported(report, arena, named, &content)) {
        gw_fail(arena, GW_FILE_ERROR, (gw_place){.file = named},
                "there is no such materials file; check its path");
    }
    if (!named && source) {
        file = read_beside(arena, source, report, &content);
    }
    if (!file) {
        return (gw_palette){0};
    }
    gw_note(report, "materials: %s, %s", file, named ? "as asked" : "found beside the source");
    gw_palette palette =
        gw_read_materials_file(arena, gw_decode_text(arena, content), file, report);
    palette.is_shared = !named && gw_same_text(gw_file_name(file), "materials.json");
    for (int i = 0; i < palette.swatches.count; i++) {
        gw_material *material = &palette.swatches.items[i].material;
        material->texture = rebased(arena, material->texture, file, source);
        for (int e = 0; e < material->edge_art_count; e++) {
            gw_edge_art *art = (gw_edge_art *)material->edge_art[e]; // it was read just now
            art->texture = rebased(arena, art->texture, file, source);
        }
    }
    return palette;
}
