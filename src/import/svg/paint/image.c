// Fits an image's picture into its frame, which takes the picture's own size.
#include "import/svg/paint/paint.h"

#include "base/confine.h"
#include "base/file.h"
#include "codec/data_uri.h"
#include "codec/picture_size.h"

#include <string.h>

// 0, 0 if the picture is not to be had. Only its name is needed, so that is no fault.
static gw_vec2 read_size(gw_svg_importer *importer, const char *source)
{
    gw_arena *scratch = gw_arena_open(importer->arena);
    gw_bytes content = {0};
    if (gw_starts_with(source, "data:")) {
        content = gw_content_of_data_uri(scratch, source);
    } else if (importer->options.path && *source && !strstr(source, "://")) {
        const char *path =
            gw_path_beside(scratch, importer->options.path, gw_svg_unescaped(scratch, source));
        if (gw_is_within_confines(scratch, path)) {
            gw_read_reported(importer->source.report, scratch, path, &content);
        }
    }
    gw_vec2 size = gw_picture_size(content);
    gw_arena_close(scratch);
    return size;
}

// A level may place one picture many times.
static gw_vec2 size_of(gw_svg_importer *importer, const gw_xml_element *element, const char *source)
{
    gw_arena *arena = importer->source.arena;
    gw_svg_spend(&importer->source, element, strlen(source) / 8);
    int *slot = gw_table_slot(arena, &importer->picture_of_source, source);
    if (*slot == GW_NONE) {
        *slot = importer->picture_sizes.count;
        gw_vec2 size = read_size(importer, source);
        GW_PUSH(arena, importer->picture_sizes, size);
    }
    return importer->picture_sizes.items[*slot];
}

void gw_svg_fit_picture(gw_svg_importer *importer, const gw_svg_instance *image, const char *source,
                        gw_figure *figure)
{
    const gw_svg_own_style *own = &image->style.own;
    gw_vec2 pixels = size_of(importer, image->element, source);
    gw_svg_box frame = {gw_svg_corner(image),
                        {gw_svg_pixels(own->width.length, image->viewport.x),
                         gw_svg_pixels(own->height.length, image->viewport.y)}};
    bool is_sized = gw_svg_has_area(pixels);
    if (is_sized && !own->width.given) {
        frame.size.x = own->height.given ? frame.size.y * pixels.x / pixels.y : pixels.x;
    }
    if (is_sized && !own->height.given) {
        frame.size.y = frame.size.x * pixels.y / pixels.x;
    }
    if (!gw_svg_has_area(frame.size)) {
        return;
    }
    gw_bounds whole = gw_svg_box_bounds(frame);
    gw_svg_fit fit = gw_svg_read_fit(&importer->source, image->element);
    if (is_sized && !fit.stretch) {
        gw_svg_box picture = {.size = pixels};
        whole = gw_transform_bounds(gw_svg_fit_view_box(picture, frame, fit),
                                    gw_svg_box_bounds(picture));
    }
    gw_art_brush brush = {.type = GW_BRUSH_PICTURE,
                          .color = {1, 1, 1, 1},
                          .transform = gw_svg_box_space(whole),
                          .source = source,
                          .pixels = pixels};
    gw_step_array steps = {0};
    gw_add_rectangle(importer->arena, &steps, gw_bounds_meet(whole, gw_svg_box_bounds(frame)),
                     (gw_vec2){0, 0});
    figure->path = (gw_path){steps.items, steps.count};
    figure->fill = gw_svg_collapses(brush.transform)
                       ? NULL
                       : GW_COPY(importer->arena, gw_art_brush, &brush, 1);
}
