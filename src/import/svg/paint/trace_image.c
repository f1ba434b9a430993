// Outlines the opaque part of an image, just as a PNG level is outlined by its alpha.
#include "import/svg/paint/picture_frame.h"

#include "codec/picture_file.h"
#include "codec/picture_size.h"
#include "codec/png_reader.h"
#include "geometry/raster/trace.h"
#include "import/image/image.h"

// The pixels of a picture: 1 where it is at least half opaque. NULL if it has no alpha that we
// read.
typedef struct silhouette {
    gw_vec2 size;
    const uint8_t *values;
} silhouette;

typedef struct tracer {
    gw_arena *arena;
    gw_report *report;
    const char *path;
    gw_table index_of_source; // a level may place one picture many times
    GW_ARRAY(silhouette) known;
} tracer;

static silhouette read_silhouette(tracer *t, const char *source)
{
    gw_arena *scratch = gw_arena_open(t->arena);
    gw_bytes file = gw_svg_read_picture(scratch, t->report, t->path, source);
    silhouette found = {.size = gw_picture_size(file)};
    if (file.data && gw_looks_like_png(file)) {
        gw_pixels pixels = gw_decode_png(scratch, file, gw_picture_title(source), (gw_color){0});
        size_t count = (size_t)pixels.width * (size_t)pixels.height;
        uint8_t *values = GW_ALLOC(t->arena, uint8_t, count);
        for (size_t i = 0; i < count; i++) {
            values[i] = pixels.bytes[4 * i + 3] >= 128;
        }
        found = (silhouette){{pixels.width, pixels.height}, values};
    }
    gw_arena_close(scratch);
    return found;
}

// `placing` takes the picture's pixels to the image's own space, where only `shown` counts.
static gw_polylines trace_silhouette(gw_arena *arena, silhouette picture, gw_transform placing,
                                     gw_bounds shown, gw_transform to_level, double tolerance)
{
    gw_arena *scratch = gw_arena_open(arena);
    gw_bounds crop = gw_transform_bounds(gw_inverse(placing), shown);
    int width = (int)picture.size.x;
    int height = (int)picture.size.y;
    uint8_t *values = GW_COPY(scratch, uint8_t, picture.values, (size_t)width * (size_t)height);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            gw_vec2 center = {x + 0.5, y + 0.5};
            values[(size_t)y * (size_t)width + (size_t)x] &=
                gw_bounds_overlap(crop, (gw_bounds){center, center});
        }
    }
    gw_transform transform = gw_compose(to_level, placing);
    double smoothing =
        tolerance > 0 ? gw_most(GW_IMAGE_TOLERANCE, tolerance / gw_largest_stretch(transform)) : 0;
    gw_grid grid = gw_choose_grid(scratch, (gw_bounds){{0, 0}, picture.size}, GW_NOWHERE);
    gw_cells cells = {values, width, height, (const int[]){GW_EMPTY, 0}};
    gw_area area = gw_trace_cells(scratch, cells, GW_IDENTITY, grid,
                                  gw_least(smoothing, gw_most(width, height) / 16));

    gw_vec2 *points = GW_ALLOC(arena, gw_vec2, area.points.count);
    for (int i = 0; i < area.points.count; i++) {
        points[i] = gw_transform_point(transform, gw_unsnap(grid, area.points.items[i]));
    }
    gw_polyline *rings = GW_ALLOC(arena, gw_polyline, area.rings.count);
    for (int i = 0; i < area.rings.count; i++) {
        rings[i] =
            (gw_polyline){points + area.rings.items[i].first, area.rings.items[i].count, true};
    }
    gw_arena_close(scratch);
    return (gw_polylines){rings, area.rings.count};
}

static gw_polylines trace_image(void *context, const gw_object *image, double tolerance,
                                gw_place place)
{
    tracer *t = context;
    int *index = gw_table_slot(t->arena, &t->index_of_source, image->source);
    if (*index == GW_NONE) {
        *index = t->known.count;
        silhouette read = read_silhouette(t, image->source);
        GW_PUSH(t->arena, t->known, read);
    }
    silhouette picture = t->known.items[*index];
    if (picture.size.x == 0) {
        gw_warn(t->report, place,
                "the picture '%s' cannot be read, so the body fills the image's frame; correct its "
                "path, or embed it as a PNG",
                gw_picture_title(image->source));
    }
    gw_bounds whole;
    gw_bounds shown;
    if (!gw_svg_lay_picture(image->frame, picture.size, &whole, &shown)) {
        return (gw_polylines){0};
    }
    if (picture.values) {
        gw_vec2 size = gw_sub(whole.max, whole.min);
        gw_transform placing = {
            {size.x / picture.size.x, 0}, {0, size.y / picture.size.y}, whole.min};
        return trace_silhouette(t->arena, picture, placing, shown, image->transform, tolerance);
    }
    gw_vec2 corners[] = {
        shown.min, {shown.max.x, shown.min.y}, shown.max, {shown.min.x, shown.max.y}};
    for (int i = 0; i < 4; i++) {
        corners[i] = gw_transform_point(image->transform, corners[i]);
    }
    gw_polyline box = {GW_COPY(t->arena, gw_vec2, corners, 4), 4, true};
    return (gw_polylines){GW_COPY(t->arena, gw_polyline, &box, 1), 1};
}

gw_image_tracer gw_svg_image_tracer(gw_arena *arena, gw_report *report, const char *path)
{
    tracer t = {arena, report, .path = path};
    return (gw_image_tracer){trace_image, GW_COPY(arena, tracer, &t, 1)};
}
