#include "volume/height_image.h"

#include "math/vector3.h"

// The first of `from` pixels whose centre lies in pixel `index` of `to`.
static int first_covered(int index, int from, int to)
{
    return (int)((2 * (int64_t)index * from + to - 1) / (2 * (int64_t)to));
}

static uint16_t mean_of(const gw_height_image *image, int left, int right, int top, int bottom)
{
    int64_t sum = 0;
    for (int y = top; y < bottom; y++) {
        for (int x = left; x < right; x++) {
            sum += image->samples[y * image->columns + x];
        }
    }
    int count = (right - left) * (bottom - top);
    return (uint16_t)((sum + count / 2) / count);
}

gw_height_image gw_shrink_heights(gw_arena *arena, gw_height_image image, int columns, int rows)
{
    if (image.columns <= columns && image.rows <= rows) {
        return image;
    }
    columns = gw_min(columns, image.columns);
    rows = gw_min(rows, image.rows);
    uint16_t *samples = GW_ALLOC(arena, uint16_t, columns * rows);
    for (int y = 0; y < rows; y++) {
        int top = first_covered(y, image.rows, rows);
        int bottom = first_covered(y + 1, image.rows, rows);
        for (int x = 0; x < columns; x++) {
            samples[y * columns + x] =
                mean_of(&image, first_covered(x, image.columns, columns),
                        first_covered(x + 1, image.columns, columns), top, bottom);
        }
    }
    return (gw_height_image){columns, rows, samples};
}

double gw_height_in_image(const gw_height_image *image, gw_vec2 at)
{
    double x = gw_clamp(at.x * image->columns - 0.5, 0, image->columns - 1);
    double y = gw_clamp(at.y * image->rows - 0.5, 0, image->rows - 1);
    int left = (int)x;
    int right = gw_min(left + 1, image->columns - 1);
    const uint16_t *above = image->samples + (int)y * image->columns;
    const uint16_t *below = (int)y + 1 < image->rows ? above + image->columns : above;
    gw_vec2 across = gw_lerp((gw_vec2){above[left], below[left]},
                             (gw_vec2){above[right], below[right]}, x - left);
    return (across.x + (across.y - across.x) * (y - (int)y)) / UINT16_MAX;
}
