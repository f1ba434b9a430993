// Sends each question to the terrain's pixels or outlines, or to the body that stands in for it.
#include "terrain/query/surface.h"

#include "terrain/pixels/map.h"
#include "terrain/pixels/pixels.h"
#include "terrain/query/bodies.h"
#include "terrain/query/outlines.h"
#include "terrain/query/platforms.h"

#include <groundwork/query.h>

enum {
    PIXEL_STRIDE = 8
};

const gw_material_map *gw_surface_pixels(const gw_terrain *terrain)
{
    return terrain->pixels_only ? &terrain->map->view : NULL;
}

gw_bounds gw_surface_bounds(const gw_terrain *terrain)
{
    if (terrain->lone_body) {
        return terrain->bounds;
    }
    const gw_material_map *pixels = gw_surface_pixels(terrain);
    return pixels ? gw_bounds_of_map(pixels)
                  : gw_bounds_union(gw_bounds_of_chunks(terrain),
                                    gw_platform_bounds(terrain->platforms));
}

double gw_surface_stride(const gw_terrain *terrain)
{
    if (terrain->lone_body) {
        return 4 + 2 * gw_distance(terrain->bounds.min, terrain->bounds.max); // all at once
    }
    const gw_material_map *pixels = gw_surface_pixels(terrain);
    return pixels ? PIXEL_STRIDE * pixels->pixel_size : gw_chunk_size(terrain);
}

void gw_visit_facets(const gw_terrain *terrain, const gw_facet_search *search)
{
    const gw_material_map *pixels = gw_surface_pixels(terrain);
    if (pixels) {
        gw_visit_pixel_facets(pixels, search);
    } else if (terrain->lone_body) {
        gw_visit_body_facets(terrain->lone_body, search);
    } else {
        gw_visit_outline_facets(terrain, search);
        gw_visit_platforms(terrain->platforms, search);
    }
}

int gw_material_at(const gw_terrain *terrain, gw_vec2 point)
{
    if (!gw_usable_point(point)) {
        return GW_EMPTY;
    }
    if (terrain->lone_body) {
        return gw_body_material_at(terrain->lone_body, point);
    }
    const gw_material_map *pixels = gw_surface_pixels(terrain);
    return pixels ? gw_pixel_material_at(pixels, point) : gw_outline_material_at(terrain, point);
}
