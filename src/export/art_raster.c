// Coverage by area would show every edge between two triangles, so this takes point samples: 16 a
// pixel, each in a row and a column of its own (n-rooks). A sample on a shared edge belongs to just
// one triangle. The picture is painted in bands, so that only one band's samples are held at once.
#include "export/art_raster.h"

#include "base/array.h"

enum {
    SAMPLES = 16,
    COLUMN_STRIDE = 7, // from one sample's column to the next one's
    BAND_ROWS = 16,
};

// Red, green and blue are premultiplied. Each runs from 0 to 255.
typedef struct rgba {
    double of[4];
} rgba;

// What is interpolated across a triangle: its colour's channels, and then u and v.
enum {
    ALPHA = 3,
    U,
    V,
    VALUE_COUNT,
};

typedef struct triangle {
    gw_vec2 corners[3];         // from the top down
    double values[VALUE_COUNT]; // at the first corner
    gw_vec2 slopes[VALUE_COUNT];
    bool is_flat; // one colour, and no picture
} triangle;

typedef struct band {
    uint8_t *samples; // premultiplied RGBA: a line of them for each sample of each row
    int width, top, bottom;
    gw_transform to_pixels;
} band;

static int wrapped(double index, int size, bool repeats)
{
    return (int)gw_clamp(repeats ? index - size * floor(index / size) : index, 0, size - 1);
}

static void add_texel(rgba *sum, const gw_raster_mesh *from, double x, double y, double weight)
{
    gw_pixels picture = from->picture;
    size_t row = (size_t)wrapped(y, picture.height, from->repeats) * (size_t)picture.width;
    const uint8_t *texel =
        picture.bytes + 4 * (row + (size_t)wrapped(x, picture.width, from->repeats));
    for (int c = 0; c < ALPHA; c++) {
        sum->of[c] += weight * texel[c] * texel[ALPHA] / 255;
    }
    sum->of[ALPHA] += weight * texel[ALPHA];
}

static rgba sample_picture(const gw_raster_mesh *from, double u, double v)
{
    rgba sum = {{0}};
    gw_vec2 at = from->mesh->pixel_uvs
                     ? (gw_vec2){u, v}
                     : (gw_vec2){u * from->picture.width, v * from->picture.height};
    if (from->is_crisp) {
        add_texel(&sum, from, floor(at.x), floor(at.y), 1);
        return sum;
    }
    at = gw_sub(at, (gw_vec2){0.5, 0.5});
    gw_vec2 first = {floor(at.x), floor(at.y)};
    gw_vec2 past = gw_sub(at, first);
    add_texel(&sum, from, first.x, first.y, (1 - past.x) * (1 - past.y));
    add_texel(&sum, from, first.x + 1, first.y, past.x * (1 - past.y));
    add_texel(&sum, from, first.x, first.y + 1, (1 - past.x) * past.y);
    add_texel(&sum, from, first.x + 1, first.y + 1, past.x * past.y);
    return sum;
}

static void shade(const triangle *t, const gw_raster_mesh *from, gw_vec2 point, uint8_t color[4])
{
    gw_vec2 offset = gw_sub(point, t->corners[0]);
    double values[VALUE_COUNT];
    for (int i = 0; i < VALUE_COUNT; i++) {
        values[i] = t->values[i] + gw_dot(t->slopes[i], offset);
    }
    rgba texel = from->picture.bytes ? sample_picture(from, values[U], values[V])
                                     : (rgba){{255, 255, 255, 255}};
    double opacity = values[ALPHA] * (1.0 / 255);
    for (int c = 0; c < 4; c++) {
        double share = c == ALPHA ? opacity : opacity * values[c] * (1.0 / 255);
        color[c] = (uint8_t)gw_clamp(share * texel.of[c] + 0.5, 0, 255);
    }
}

static void blend(uint8_t sample[4], const uint8_t color[4])
{
    if (color[ALPHA] == 255) {
        memcpy(sample, color, 4);
        return;
    }
    for (int c = 0; c < 4; c++) {
        sample[c] = (uint8_t)gw_min(color[c] + (sample[c] * (255 - color[ALPHA]) + 127) / 255, 255);
    }
}

static double x_on_edge(gw_vec2 upper, gw_vec2 lower, double y)
{
    return upper.x + (lower.x - upper.x) * ((y - upper.y) / (lower.y - upper.y));
}

static void paint_triangle(const band *b, const triangle *t, const gw_raster_mesh *from)
{
    const gw_vec2 *corners = t->corners;
    int first_line = b->top * SAMPLES;
    int end = (int)gw_clamp(ceil(corners[2].y * SAMPLES - 0.5), first_line, b->bottom * SAMPLES);
    uint8_t color[4];
    shade(t, from, corners[0], color);
    for (int line = (int)gw_clamp(ceil(corners[0].y * SAMPLES - 0.5), first_line, end); line < end;
         line++) {
        double y = (line + 0.5) / SAMPLES;
        double offset = (line % SAMPLES * COLUMN_STRIDE % SAMPLES + 0.5) / SAMPLES;
        int upper = y >= corners[1].y;
        double sides[] = {x_on_edge(corners[0], corners[2], y) - offset,
                          x_on_edge(corners[upper], corners[upper + 1], y) - offset};
        int left = (int)gw_clamp(ceil(gw_least(sides[0], sides[1])), 0, b->width);
        int right = (int)gw_clamp(ceil(gw_most(sides[0], sides[1])), 0, b->width);
        uint8_t *samples = b->samples + 4 * (size_t)(line - first_line) * (size_t)b->width;
        for (int x = left; x < right; x++) {
            if (!t->is_flat) {
                shade(t, from, (gw_vec2){x + offset, y}, color);
            }
            blend(samples + 4 * x, color);
        }
    }
}

static void values_of(gw_art_vertex vertex, double values[VALUE_COUNT])
{
    gw_color color = vertex.color;
    memcpy(values, (double[]){color.r, color.g, color.b, color.a, vertex.u, vertex.v},
           VALUE_COUNT * sizeof *values);
}

// Returns false if the triangle paints nothing in the band.
static bool set_up(const band *b, const gw_raster_mesh *from, int index, triangle *t)
{
    gw_art_vertex vertices[3];
    for (int i = 0; i < 3; i++) {
        gw_art_vertex vertex = from->mesh->vertices[from->mesh->triangles[3 * index + i]];
        gw_vec2 corner = gw_transform_point(b->to_pixels, (gw_vec2){vertex.x, vertex.y});
        int place = i;
        for (; place > 0 && t->corners[place - 1].y > corner.y; place--) {
            t->corners[place] = t->corners[place - 1];
            vertices[place] = vertices[place - 1];
        }
        t->corners[place] = corner;
        vertices[place] = vertex;
    }
    gw_vec2 first = gw_sub(t->corners[1], t->corners[0]);
    gw_vec2 second = gw_sub(t->corners[2], t->corners[0]);
    double area = gw_cross(first, second);
    if (t->corners[2].y <= b->top || t->corners[0].y >= b->bottom || area == 0) {
        return false;
    }
    double others[2][VALUE_COUNT];
    values_of(vertices[0], t->values);
    values_of(vertices[1], others[0]);
    values_of(vertices[2], others[1]);
    t->is_flat = !from->picture.bytes;
    for (int i = 0; i < VALUE_COUNT; i++) {
        double rises[] = {others[0][i] - t->values[i], others[1][i] - t->values[i]};
        t->slopes[i] =
            gw_mul(gw_perp(gw_mul_add(gw_mul(first, rises[1]), -rises[0], second)), 1 / area);
        t->is_flat = t->is_flat && (i > ALPHA || (rises[0] == 0 && rises[1] == 0));
    }
    return true;
}

// Averages each pixel's samples, and takes their alpha back out of their colour.
static void resolve(const band *b, gw_pixels pixels)
{
    size_t line_size = 4 * (size_t)b->width;
    for (int y = b->top; y < b->bottom; y++) {
        const uint8_t *samples = b->samples + (size_t)(y - b->top) * SAMPLES * line_size;
        uint8_t *pixel = pixels.bytes + (size_t)y * line_size;
        for (int x = 0; x < b->width; x++, pixel += 4, samples += 4) {
            int sums[4] = {0};
            for (size_t s = 0; s < SAMPLES; s++) {
                for (size_t c = 0; c < 4; c++) {
                    sums[c] += samples[s * line_size + c];
                }
            }
            for (int c = 0; c < ALPHA; c++) {
                pixel[c] = (uint8_t)gw_min(
                    (255 * sums[c] + sums[ALPHA] / 2) / gw_max(sums[ALPHA], 1), 255);
            }
            pixel[ALPHA] = (uint8_t)((sums[ALPHA] + SAMPLES / 2) / SAMPLES);
        }
    }
}

void gw_paint_art(gw_arena *arena, gw_pixels pixels, gw_transform to_pixels, gw_color background,
                  const gw_raster_mesh *meshes, int count)
{
    size_t sample_count = (size_t)pixels.width * BAND_ROWS * SAMPLES;
    band b = {gw_alloc(arena, sample_count, 4), pixels.width, .to_pixels = to_pixels};
    const uint8_t blank[] = {(uint8_t)(background.r * background.a / 255),
                             (uint8_t)(background.g * background.a / 255),
                             (uint8_t)(background.b * background.a / 255), background.a};
    for (; b.top < pixels.height; b.top = b.bottom) {
        gw_check_cancelled(arena);
        b.bottom = gw_min(b.top + BAND_ROWS, pixels.height);
        for (size_t i = 0; i < sample_count; i++) {
            memcpy(b.samples + 4 * i, blank, 4);
        }
        for (int f = 0; f < count; f++) {
            const gw_raster_mesh *from = &meshes[f];
            for (int i = 0; i < from->mesh->triangle_count; i++) {
                triangle t;
                if (set_up(&b, from, i, &t)) {
                    paint_triangle(&b, &t, from);
                }
            }
        }
        resolve(&b, pixels);
    }
}
