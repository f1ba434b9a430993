// Turns text into meshes and decodes the pictures, so that all is ready to paint.
#include "export/art_png.h"

#include "base/table.h"
#include "codec/picture_file.h"
#include "codec/png_reader.h"
#include "export/art_pictures.h"
#include "export/art_raster.h"
#include "export/font.h"
#include "geometry/decompose/triangulate.h"
#include "geometry/overlay/overlay.h"
#include "geometry/path/stroke.h"
#include "terrain/art/growing_mesh.h"

// Letters are outlined at this size, on a grid of their own, and then put in place.
#define EM 64.0
#define LETTER_GRID ((gw_grid){1.0 / 64, 64})
#define LETTER_TOLERANCE 0.1
#define NARROWING 0.85 // towards the mean width of a proportional font's letters
#define ITALIC_SLANT 0.2

enum {
    BOLD_WEIGHT = 600,
    LONGEST_RUN = 4096, // characters; the grid holds no more
};

static double width_of_run(const gw_text_run *run)
{
    return gw_count_characters(run->text) * GW_FONT_ADVANCE * NARROWING * run->size;
}

static void add_letters(gw_arena *arena, gw_growing_mesh *mesh, const gw_text_run *run,
                        gw_transform place)
{
    gw_overlay_input overlay = {.arena = gw_arena_open(arena), .grid = LETTER_GRID};
    gw_step_array steps = {0};
    gw_add_lettering(overlay.arena, &steps, run->text, (gw_vec2){0, 0}, EM);
    gw_pen pen = {.width = EM * GW_FONT_PEN_WIDTH * (run->weight >= BOLD_WEIGHT ? 1.5 : 1),
                  .cap = GW_CAP_ROUND,
                  .join = GW_JOIN_ROUND};
    gw_polylines rings = gw_stroke_path(overlay.arena, (gw_path){steps.items, steps.count}, &pen,
                                        GW_IDENTITY, LETTER_TOLERANCE);
    gw_overlay_add_shape(&overlay, GW_FILL_NONZERO, 0, GW_NONE);
    for (int i = 0; i < rings.count; i++) {
        gw_overlay_add_ring(&overlay, rings.items[i].points, rings.items[i].count);
    }
    gw_area area = gw_resolve_overlay(overlay.arena, &overlay);
    for (int f = 0; f < area.faces.count; f++) {
        gw_triangulation face = gw_triangulate_face(overlay.arena, &area, &area.faces.items[f]);
        for (int i = 0; i < 3 * face.triangle_count; i++) {
            gw_vec2 point =
                gw_transform_point(place, gw_unsnap(LETTER_GRID, face.points[face.origin[i]]));
            GW_PUSH(arena, mesh->triangles, mesh->vertices.count);
            GW_PUSH(arena, mesh->vertices, gw_make_art_vertex(point, run->color, (gw_vec2){0}));
        }
    }
    gw_arena_close(overlay.arena);
}

static void add_text(gw_arena *arena, gw_art_mesh_list *list, const gw_level *level)
{
    gw_growing_meshes meshes = {0};
    gw_vec2 pen = {0, 0};
    for (int i = 0; i < level->text_run_count; i++) {
        const gw_text_run *run = level->text_runs[i];
        if (!run->continues) {
            double line = width_of_run(run);
            for (int j = i + 1; j < level->text_run_count && level->text_runs[j]->continues; j++) {
                line += width_of_run(level->text_runs[j]);
            }
            double share = run->anchor == GW_ANCHOR_END      ? 1
                           : run->anchor == GW_ANCHOR_MIDDLE ? 0.5
                                                             : 0;
            pen = gw_mul_add(run->origin, -share * line, run->across);
        }
        double scale = run->size / EM;
        gw_transform shape = {
            {scale * NARROWING, 0}, {run->italic ? -ITALIC_SLANT * scale : 0, scale}, {0, 0}};
        gw_art_mesh style = gw_plain_style(run->order);
        if (gw_count_characters(run->text) <= LONGEST_RUN) {
            add_letters(arena, gw_mesh_of_style(arena, &meshes, &style), run,
                        gw_compose((gw_transform){run->across, run->down, pen}, shape));
        }
        pen = gw_mul_add(pen, width_of_run(run), run->across);
    }
    gw_finish_meshes(arena, list, meshes);
}

// One that is missing, or is no PNG, shows as a grey veil.
static gw_pixels decode_picture(gw_arena *arena, const gw_assets *assets, const gw_art_mesh *mesh)
{
    gw_bytes file = gw_find_picture(assets, mesh->source);
    if (file.data && gw_looks_like_png(file)) {
        return gw_decode_png(arena, file, gw_picture_title(mesh->source), mesh->transparent);
    }
    static const uint8_t grey[] = {128, 128, 128, 128};
    return (gw_pixels){GW_COPY(arena, uint8_t, grey, 4), 1, 1, 4};
}

// A map or a sprite, which has no vector art, is taken for pixel art.
static gw_raster_mesh *with_pictures(gw_arena *arena, const gw_level *level, gw_art_mesh_list list,
                                     const gw_assets *assets)
{
    gw_raster_mesh *meshes = GW_ZEROED(arena, gw_raster_mesh, list.count);
    gw_table last_user = {0}; // of each source
    for (int i = 0; i < list.count; i++) {
        const gw_art_mesh *mesh = meshes[i].mesh = list.items[i];
        if (*mesh->source) {
            int *user = gw_table_slot(arena, &last_user, mesh->source);
            bool is_known = *user != GW_NONE && memcmp(&meshes[*user].mesh->transparent,
                                                       &mesh->transparent, sizeof(gw_color)) == 0;
            meshes[i].picture =
                is_known ? meshes[*user].picture : decode_picture(arena, assets, mesh);
            meshes[i].repeats = gw_picture_repeats(mesh);
            meshes[i].is_crisp =
                mesh->pixel_uvs || (level->art_mesh_count == 0 && level->text_run_count == 0);
            *user = i;
        }
    }
    return meshes;
}

void gw_write_art_png(gw_buffer *buffer, const gw_level *level, const gw_assets *assets, int size)
{
    gw_arena *scratch = gw_arena_open(buffer->arena);
    gw_draw_list art = gw_art_to_export(scratch, level);
    gw_art_mesh_list list = {0};
    for (int i = 0; i < art.mesh_count; i++) {
        GW_PUSH(scratch, list, art.meshes[i]);
    }
    add_text(scratch, &list, level);
    gw_sort_art_meshes(scratch, list);

    gw_vec2 extent = gw_sub(level->bounds.max, level->bounds.min);
    double scale = size / gw_most(gw_most(extent.x, extent.y), level->grid);
    gw_pixels pixels = {.width = (int)gw_clamp(extent.x * scale + 0.5, 1, size),
                        .height = (int)gw_clamp(extent.y * scale + 0.5, 1, size),
                        .channels = 4};
    pixels.bytes = gw_alloc(scratch, (size_t)pixels.width * (size_t)pixels.height, 4);
    // The canvas fills the pixels exactly, so that no row along a side is half clear.
    gw_transform fit = gw_scaling(extent.x > 0 ? pixels.width / extent.x : scale,
                                  extent.y > 0 ? pixels.height / extent.y : scale);
    gw_paint_art(scratch, pixels, gw_compose(fit, gw_translation(gw_mul(level->bounds.min, -1))),
                 level->background, with_pictures(scratch, level, list, assets), list.count);
    gw_append_png(buffer, pixels);
    gw_arena_close(scratch);
}
