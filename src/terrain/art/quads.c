#include "terrain/art/quads.h"

// In the picture's pixels: a crop's UVs lie this far within it, so that rounding never reaches the
// next tile of a sheet.
#define CROP_INSET (1.0 / 64)

static gw_bounds uvs_of_crop(gw_crop crop)
{
    if (crop.width == 0) {
        return (gw_bounds){{0, 0}, {1, 1}};
    }
    gw_vec2 corner = {crop.x, crop.y};
    return gw_bounds_grow((gw_bounds){corner, gw_add(corner, (gw_vec2){crop.width, crop.height})},
                          -CROP_INSET);
}

// `frame` takes the unit square to the quad.
static void set_corners(gw_quad *quad, gw_transform frame, gw_bounds uvs, gw_color tint,
                        double opacity)
{
    static const gw_vec2 square[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    tint.a = (uint8_t)(tint.a * gw_clamp(opacity, 0, 1) + 0.5);
    for (int i = 0; i < 4; i++) {
        gw_vec2 uv = {square[i].x > 0 ? uvs.max.x : uvs.min.x,
                      square[i].y > 0 ? uvs.max.y : uvs.min.y};
        quad->corners[i] = gw_make_art_vertex(gw_transform_point(frame, square[i]), tint, uv);
    }
}

gw_quad gw_quad_of_image(const gw_image *image, gw_bounds view)
{
    gw_quad quad = {.style = gw_plain_style(image->order)};
    quad.style.layer = image->layer;
    quad.style.owner = image->owner;
    quad.style.body = image->body;
    quad.style.parallax = image->parallax;
    quad.style.source = image->source;
    quad.style.transparent = image->transparent;
    bool repeats_x = image->repeat_x && image->across.x > 0;
    bool repeats_y = image->repeat_y && image->down.y > 0;
    gw_crop crop = repeats_x || repeats_y ? (gw_crop){0} : image->crop;
    quad.style.pixel_uvs = crop.width != 0;

    gw_transform frame = {image->across, image->down, image->origin};
    gw_bounds uvs = uvs_of_crop(crop);
    if (repeats_x) {
        uvs.min.x = (view.min.x - frame.origin.x) / frame.x.x;
        uvs.max.x = (view.max.x - frame.origin.x) / frame.x.x;
        frame.origin.x = view.min.x;
        frame.x.x = view.max.x - view.min.x;
    }
    if (repeats_y) {
        uvs.min.y = (view.min.y - frame.origin.y) / frame.y.y;
        uvs.max.y = (view.max.y - frame.origin.y) / frame.y.y;
        frame.origin.y = view.min.y;
        frame.y.y = view.max.y - view.min.y;
    }
    set_corners(&quad, frame, uvs, image->tint, image->opacity);
    return quad;
}

gw_quad gw_quad_of_tile(const gw_tile_layer *layer, const gw_tile *tile, const gw_tile *shown,
                        int column, int row)
{
    gw_quad quad = {.style = gw_plain_style(layer->order)};
    quad.style.layer = layer->name;
    quad.style.parallax = layer->parallax;
    quad.style.source = shown->source;
    quad.style.transparent = shown->transparent;
    quad.style.pixel_uvs = shown->crop.width != 0;
    gw_vec2 origin = gw_add(gw_cell_position(layer, column, row), tile->origin);
    set_corners(&quad, (gw_transform){tile->across, tile->down, origin}, uvs_of_crop(shown->crop),
                layer->tint, layer->opacity);
    return quad;
}

gw_art_mesh gw_mesh_of_quad(const gw_quad *quad)
{
    static const int triangles[] = {0, 1, 2, 0, 2, 3};
    gw_art_mesh mesh = quad->style;
    mesh.vertices = quad->corners;
    mesh.vertex_count = 4;
    mesh.triangles = triangles;
    mesh.triangle_count = 2;
    return mesh;
}

gw_bounds gw_reach_of_tiles(const gw_tile *const *tiles, int count)
{
    gw_bounds reach = count > 0 ? GW_NO_BOUNDS : (gw_bounds){0};
    for (int i = 0; i < count; i++) {
        gw_vec2 origin = tiles[i]->origin;
        gw_vec2 right = gw_add(origin, tiles[i]->across);
        gw_vec2 corners[] = {origin, right, gw_add(origin, tiles[i]->down),
                             gw_add(right, tiles[i]->down)};
        reach = gw_bounds_union(reach, gw_bounds_of_points(corners, 4));
    }
    return reach;
}

gw_crop gw_cells_within(const gw_tile_layer *layer, const gw_tile_block *block, gw_bounds bounds)
{
    gw_crop all = {block->column, block->row, block->width, block->height};
    double cell_area = gw_cross(layer->across, layer->down);
    if (cell_area == 0) {
        return all;
    }
    bounds = gw_bounds_grow(bounds, gw_length(layer->odd_column) + gw_length(layer->odd_row));
    gw_bounds cells = GW_NO_BOUNDS;
    for (int i = 0; i < 4; i++) {
        gw_vec2 corner = {i & 1 ? bounds.max.x : bounds.min.x, i & 2 ? bounds.max.y : bounds.min.y};
        corner = gw_sub(corner, layer->origin);
        cells = gw_bounds_include(cells, (gw_vec2){gw_cross(corner, layer->down) / cell_area,
                                                   gw_cross(layer->across, corner) / cell_area});
    }
    int x = (int)gw_clamp(floor(cells.min.x), all.x, all.x + all.width);
    int y = (int)gw_clamp(floor(cells.min.y), all.y, all.y + all.height);
    return (gw_crop){x, y, (int)gw_clamp(floor(cells.max.x) + 1, x, all.x + all.width) - x,
                     (int)gw_clamp(floor(cells.max.y) + 1, y, all.y + all.height) - y};
}
