#include "export/asset_folder.h"

#include "base/file.h"
#include "base/relative_path.h"
#include "base/system.h"
#include "base/text.h"

#include <string.h>

static bool is_relative_file(const char *reference)
{
    return !gw_is_blank(reference) && !gw_starts_with(reference, "data:") &&
           !gw_is_absolute_path(reference);
}

static bool names_assets(const gw_level *level)
{
    bool found = false;
    for (int i = 0; i < level->material_count; i++) {
        found |= is_relative_file(level->materials[i]->texture);
        for (int e = 0; e < level->materials[i]->edge_art_count; e++) {
            found |= is_relative_file(level->materials[i]->edge_art[e]->texture);
        }
    }
    for (int i = 0; i < level->entity_count; i++) {
        const gw_property *model = gw_find_property(level->entities[i]->properties, "model");
        found |= model && model->type == GW_VALUE_TEXT && is_relative_file(model->text);
    }
    for (int i = 0; i < level->image_count; i++) {
        found |= is_relative_file(level->images[i]->source);
    }
    for (int i = 0; i < level->tile_count; i++) {
        found |= is_relative_file(level->tiles[i]->source);
    }
    for (int i = 0; i < level->art_mesh_count; i++) {
        found |= is_relative_file(level->art_meshes[i]->source);
    }
    return found;
}

// A path through a link leads back out by the link's target, so links are followed first.
static const char *file_in_real_folder(gw_arena *arena, const char *file)
{
    char folder[GW_LONGEST_PATH];
    return gw_system_resolve(gw_path_beside(arena, file, "."), folder)
               ? gw_format_text(arena, "%s/_", folder)
               : gw_path_beside(arena, file, "_");
}

const gw_level *gw_level_to_save_at(gw_arena *arena, const gw_level *level, const char *path)
{
    if (!path || level->file_count == 0 || !names_assets(level)) {
        return level;
    }
    const char *among_assets = gw_path_among_assets(arena, level);
    const char *way = gw_relative_path(arena, file_in_real_folder(arena, path),
                                       file_in_real_folder(arena, among_assets));
    gw_level *moved = GW_COPY(arena, gw_level, level, 1);
    moved->asset_folder = gw_copy_slice(arena, way, strlen(way) - 1);
    return moved;
}
