#include "export/art_pictures.h"

#include "base/text.h"
#include "terrain/art/draw_list.h"

#define UV_TOLERANCE 1e-3F // for rounding

gw_draw_list gw_art_to_export(gw_arena *arena, const gw_level *level)
{
    gw_draw_options options = gw_default_draw_options();
    gw_draw_list list = gw_list_art(arena, level, NULL, &options);
    options.generated = true;
    return list.mesh_count + level->text_run_count > 0 ? list
                                                       : gw_list_art(arena, level, NULL, &options);
}

gw_bytes gw_find_picture(const gw_assets *assets, const char *source)
{
    for (int i = 0; assets && i < assets->texture_count; i++) {
        if (gw_same_text(assets->textures[i]->name, source)) {
            return assets->textures[i]->content;
        }
    }
    return (gw_bytes){0};
}

bool gw_picture_repeats(const gw_art_mesh *mesh)
{
    for (int i = 0; !mesh->pixel_uvs && i < mesh->vertex_count; i++) {
        gw_art_vertex vertex = mesh->vertices[i];
        if (vertex.u < -UV_TOLERANCE || vertex.u > 1 + UV_TOLERANCE || vertex.v < -UV_TOLERANCE ||
            vertex.v > 1 + UV_TOLERANCE) {
            return true;
        }
    }
    return false;
}
