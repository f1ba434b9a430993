// One overlay of all the opaque regions, as one material, takes their seams away.
#include "navigation/sight/opacity.h"

#include "base/text.h"
#include "geometry/overlay/overlay.h"
#include "level/properties.h"
#include "navigation/live_tiles.h"

bool gw_is_opaque(gw_opacity opacity, const gw_material *const *materials, int material)
{
    const char *base = materials[materials[material]->base]->name;
    for (int i = 0; i < opacity.transparent_count; i++) {
        if (gw_same_text(opacity.transparent[i], base) ||
            gw_same_text(opacity.transparent[i], materials[material]->name)) {
            return false;
        }
    }
    return !gw_has_flag(materials[material]->properties, "transparent");
}

bool gw_occludes_by_default(const gw_body *body)
{
    return body->type == GW_BODY_STATIC && !body->sensor &&
           !gw_has_flag(body->properties, "transparent");
}

void gw_outline_line(gw_outliner *outliner, const gw_chain *line)
{
    if (!gw_bounds_overlap(gw_bounds_of_points(line->points, line->count), outliner->within)) {
        return;
    }
    int link_count = line->count - !line->loop;
    bool is_begun = false;
    for (int i = 0; i <= link_count; i++) {
        bool is_opaque = i < link_count &&
                         gw_is_opaque(outliner->opacity, outliner->materials, line->materials[i]);
        if (is_opaque || is_begun) {
            gw_extend_polyline(&outliner->lines, line->points[i % line->count]);
        }
        if (!is_opaque && is_begun) {
            gw_end_polyline(&outliner->lines, false);
        }
        is_begun = is_opaque;
    }
}

void gw_outline_body(gw_outliner *outliner, const gw_body *body)
{
    for (int i = 0; i < body->region_count; i++) {
        const gw_region *region = &body->regions[i];
        gw_bounds box = gw_bounds_of_points(region->rings[0].points, region->rings[0].count);
        if (gw_bounds_overlap(box, outliner->within) &&
            gw_is_opaque(outliner->opacity, outliner->materials, region->material)) {
            GW_PUSH(outliner->lines.arena, outliner->regions, *region);
        }
    }
    for (int i = 0; i < body->chain_count; i++) {
        if (gw_is_line(body, &body->chains[i])) {
            gw_outline_line(outliner, &body->chains[i]);
        }
    }
}

gw_polylines gw_finish_outlines(gw_arena *arena, gw_outliner *outliner, gw_grid grid)
{
    gw_overlay_input overlay = {.arena = outliner->lines.arena, .grid = grid};
    for (int i = 0; i < outliner->regions.count; i++) {
        const gw_region *region = &outliner->regions.items[i];
        gw_overlay_add_shape(&overlay, GW_FILL_NONZERO, 0, GW_NONE);
        for (int r = 0; r < region->ring_count; r++) {
            gw_overlay_add_ring(&overlay, region->rings[r].points, region->rings[r].count);
        }
    }
    gw_area area = gw_resolve_overlay(overlay.arena, &overlay);
    for (int r = 0; r < area.rings.count; r++) {
        gw_span ring = area.rings.items[r];
        for (int i = ring.first; i < ring.first + ring.count; i++) {
            gw_extend_polyline(&outliner->lines, gw_unsnap(grid, area.points.items[i]));
        }
        gw_end_polyline(&outliner->lines, true);
    }
    return gw_copy_polylines(arena, &outliner->lines);
}

gw_polylines gw_outline_occluders(gw_arena *arena, const gw_level *level)
{
    gw_outliner outliner = {.materials = level->materials,
                            .within = GW_EVERYWHERE,
                            .lines.arena = gw_arena_open(arena)};
    for (int i = 0; i < level->body_count; i++) {
        if (gw_occludes_by_default(level->bodies[i])) {
            gw_outline_body(&outliner, level->bodies[i]);
        }
    }
    gw_polylines outlines =
        gw_finish_outlines(arena, &outliner, (gw_grid){level->grid, 1 / level->grid});
    gw_arena_close(outliner.lines.arena);
    return outlines;
}
