// An image's frame, and what the importer does with the picture in it.
#pragma once

#include "import/svg/importer.h"

// What an `image` element says of where its picture goes, in its own space.
typedef struct gw_picture_frame {
    gw_svg_box box;
    bool has_width, has_height; // otherwise the picture's own size gives it
    gw_svg_fit fit;
} gw_picture_frame;

// It lies in the drawing's arena.
const gw_picture_frame *gw_svg_read_frame(gw_svg_importer *importer, const gw_svg_instance *image);

// Where all of a picture of so many pixels lies, and the part that shows. Its size may be unknown,
// as 0, 0. Returns false if that leaves the frame with none.
bool gw_svg_lay_picture(const gw_picture_frame *frame, gw_vec2 pixels, gw_bounds *whole,
                        gw_bounds *shown);

// The file, with no data if it is not to be had. `path` is the drawing's, or NULL.
gw_bytes gw_svg_read_picture(gw_arena *arena, gw_report *report, const char *path,
                             const char *source);

// Lets the drawing's images be traced. `path` must outlive the drawing.
gw_image_tracer gw_svg_image_tracer(gw_arena *arena, gw_report *report, const char *path);
