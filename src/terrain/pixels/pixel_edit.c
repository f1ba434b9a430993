// Edits a terrain that is only pixels: a scanline fill of the brush by the non-zero rule, and then
// a small flood fill round the crater to remove specks. It allocates nothing, and so cannot fail
// half way.
#include "terrain/pixels/pixel_edit.h"

#include "terrain/pixels/map.h"
#include "terrain/pixels/pixels.h"

enum {
    BLOCK_WIDTH = 512, // of the part of a row whose windings are kept at once
    WIDEST_SPECK = 16, // in pixels, whatever the terrain's options say
};

typedef void pixel_action(const gw_terrain *terrain, const gw_terrain_edit *edit, int x, int y);

void gw_wind_pixels(const gw_material_map *map, gw_ring ring, gw_crop block, int *turns)
{
    memset(turns, 0, (size_t)block.width * sizeof *turns);
    double y = map->origin.y + (block.y + 0.5) * map->pixel_size;
    for (int i = 0; i < ring.count; i++) {
        gw_vec2 a = ring.points[i];
        gw_vec2 b = ring.points[gw_after(i, ring.count)];
        if ((a.y <= y) != (b.y <= y)) {
            double x = a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
            double column = ceil((x - map->origin.x) / map->pixel_size - 0.5) - block.x;
            if (column < block.width) {
                turns[(int)gw_most(column, 0)] += a.y < b.y ? 1 : -1;
            }
        }
    }
}

static void under_brush(const gw_terrain *terrain, const gw_terrain_edit *edit, pixel_action *act)
{
    const gw_material_map *map = &terrain->map->view;
    gw_crop all =
        gw_pixels_under(map, gw_bounds_of_points(edit->outline.points, edit->outline.count));
    int turns[BLOCK_WIDTH];
    for (int y = all.y; y < all.y + all.height; y++) {
        for (int x = all.x; x < all.x + all.width; x += BLOCK_WIDTH) {
            gw_crop block = {x, y, gw_min(BLOCK_WIDTH, all.x + all.width - x), 1};
            gw_wind_pixels(map, edit->outline, block, turns);
            for (int i = 0, winding = 0; i < block.width; i++) {
                winding += turns[i];
                if (winding != 0) {
                    act(terrain, edit, x + i, y);
                }
            }
        }
    }
}

bool gw_is_indestructible_pixel(const gw_terrain *terrain, int x, int y)
{
    int byte = gw_map_byte(&terrain->map->view, x, y);
    return byte != 0 && terrain->materials.items[byte - 1]->indestructible;
}

static void paint(const gw_terrain *terrain, const gw_terrain_edit *edit, int x, int y)
{
    if (!gw_is_indestructible_pixel(terrain, x, y)) {
        gw_set_map_pixel(terrain->map, x, y, (uint8_t)(edit->material + 1));
    }
}

// The solid pixels that are joined to one, by sides or by corners, while they fit a speck's square.
typedef struct blob {
    gw_point pixels[WIDEST_SPECK * WIDEST_SPECK];
    int count;
    gw_point low, high;
} blob;

// Returns false if the pixel shows that the blob is no speck.
static bool add_to_blob(const gw_terrain *terrain, blob *s, gw_point pixel, int widest)
{
    if (gw_map_byte(&terrain->map->view, pixel.x, pixel.y) == 0) {
        return true;
    }
    for (int i = 0; i < s->count; i++) {
        if (gw_same_point(s->pixels[i], pixel)) {
            return true;
        }
    }
    s->low = (gw_point){gw_min(s->low.x, pixel.x), gw_min(s->low.y, pixel.y)};
    s->high = (gw_point){gw_max(s->high.x, pixel.x), gw_max(s->high.y, pixel.y)};
    if (s->high.x - s->low.x >= widest || s->high.y - s->low.y >= widest ||
        gw_is_indestructible_pixel(terrain, pixel.x, pixel.y)) {
        return false;
    }
    s->pixels[s->count++] = pixel;
    return true;
}

int gw_widest_pixel_speck(const gw_terrain *terrain)
{
    return (int)gw_least(terrain->speck_size / terrain->map->view.pixel_size, WIDEST_SPECK);
}

static void remove_if_speck(const gw_terrain *terrain, gw_point start)
{
    int widest = gw_widest_pixel_speck(terrain);
    blob s;
    s.count = 0;
    s.low = s.high = start;
    bool small = add_to_blob(terrain, &s, start, widest);
    for (int i = 0; small && i < s.count; i++) {
        for (int n = 0; small && n < 9; n++) {
            gw_point beside = {s.pixels[i].x + n % 3 - 1, s.pixels[i].y + n / 3 - 1};
            small = add_to_blob(terrain, &s, beside, widest);
        }
    }
    for (int i = 0; small && i < s.count; i++) {
        gw_set_map_pixel(terrain->map, s.pixels[i].x, s.pixels[i].y, 0);
    }
}

static void remove_specks_beside(const gw_terrain *terrain, const gw_terrain_edit *edit, int x,
                                 int y)
{
    (void)edit;
    for (int n = 0; n < 9; n++) {
        gw_point beside = {x + n % 3 - 1, y + n / 3 - 1};
        if (gw_map_byte(&terrain->map->view, beside.x, beside.y) != 0) {
            remove_if_speck(terrain, beside);
        }
    }
}

void gw_edit_pixels(const gw_terrain *terrain, const gw_terrain_edit *edit)
{
    under_brush(terrain, edit, paint);
    if (edit->op == GW_EDIT_CARVE && terrain->map->edited.width > 0) {
        under_brush(terrain, edit, remove_specks_beside);
    }
}
