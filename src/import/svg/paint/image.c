// Fits an image's picture into its frame, which takes the picture's own size.
#include "import/svg/paint/paint.h"

#include "base/confine.h"
#include "base/file.h"
#include "codec/data_uri.h"
#include "codec/picture_size.h"
#include "import/svg/paint/picture_frame.h"

#include <string.h>

gw_bytes gw_svg_read_picture(gw_arena *arena, gw_report *report, const char *path,
                             const char *source)
{
    gw_bytes content = {0};
    if (gw_starts_with(source, "data:")) {
        content = gw_content_of_data_uri(arena, source);
    } else if (path && *source && !strstr(source, "://")) {
        path = gw_path_beside(arena, path, source);
        if (gw_is_within_confines(arena, path)) {
            gw_read_reported(report, arena, path, &content);
        }
    }
    return content;
}

// 0, 0 if the picture is not to be had. Only its name is needed, so that is no fault.
static gw_vec2 read_size(gw_svg_importer *importer, const char *source)
{
    gw_arena *scratch = gw_arena_open(importer->arena);
    gw_bytes content =
        gw_svg_read_picture(scratch, importer->source.report, importer->options.path, source);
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

const gw_picture_frame *gw_svg_read_frame(gw_svg_importer *importer, const gw_svg_instance *image)
{
    const gw_svg_own_style *own = &image->style.own;
    gw_picture_frame frame = {
        .box = {gw_svg_corner(image),
                {gw_svg_pixels(own->width.length, image->viewport.x),
                 gw_svg_pixels(own->height.length, image->viewport.y)}},
        .has_width = own->width.given,
        .has_height = own->height.given,
        .fit = gw_svg_read_fit(&importer->source, image->element),
    };
    return GW_COPY(importer->arena, gw_picture_frame, &frame, 1);
}

bool gw_svg_lay_picture(const gw_picture_frame *frame, gw_vec2 pixels, gw_bounds *whole,
                        gw_bounds *shown)
{
    gw_svg_box box = frame->box;
    bool is_sized = gw_svg_has_area(pixels);
    if (is_sized && !frame->has_width) {
        box.size.x = frame->has_height ? box.size.y * pixels.x / pixels.y : pixels.x;
    }
    if (is_sized && !frame->has_height) {
        box.size.y = box.size.x * pixels.y / pixels.x;
    }
    if (!gw_svg_has_area(box.size)) {
        return false;
    }
    *whole = gw_svg_box_bounds(box);
    if (is_sized && !frame->fit.stretch) {
        gw_svg_box picture = {.size = pixels};
        *whole = gw_transform_bounds(gw_svg_fit_view_box(picture, box, frame->fit),
                                     gw_svg_box_bounds(picture));
    }
    *shown = gw_bounds_meet(*whole, gw_svg_box_bounds(box));
    return true;
}

void gw_svg_fit_picture(gw_svg_importer *importer, const gw_xml_element *element,
                        const gw_object *image, gw_figure *figure)
{
    const char *source = image->source;
    gw_vec2 pixels = size_of(importer, element, source);
    gw_bounds whole;
    gw_bounds shown;
    if (!gw_svg_lay_picture(image->frame, pixels, &whole, &shown)) {
        return;
    }
    gw_art_brush brush = {.type = GW_BRUSH_PICTURE,
                          .color = {1, 1, 1, 1},
                          .transform = gw_svg_box_space(whole),
                          .source = source,
                          .pixels = pixels};
    gw_step_array steps = {0};
    gw_add_rectangle(importer->arena, &steps, shown, (gw_vec2){0, 0});
    figure->path = (gw_path){steps.items, steps.count};
    figure->fill = gw_svg_collapses(brush.transform)
                       ? NULL
                       : GW_COPY(importer->arena, gw_art_brush, &brush, 1);
}
