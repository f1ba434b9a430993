// Looks for the materials file, and makes its paths start from the level's folder.
#include "import/find_materials.h"

#include "base/encoding.h"
#include "base/file.h"
#include "base/relative_path.h"
#include "base/text.h"
#include "store/materials_file.h"

static const char *rebased(gw_arena *arena, const char *texture, const char *file,
                           const char *source)
{
    if (!*texture || gw_same_text(texture, "source") || gw_starts_with(texture, "data:")) {
        return texture;
    }
    const char *path = gw_path_beside(arena, file, texture);
    return !source || gw_is_absolute_path(texture) ? path : gw_relative_path(arena, source, path);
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
