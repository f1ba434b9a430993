// Members keep the names that they have in the public headers, as they do in the LuaJIT binding.
#include "export/lua.h"

#include "navigation/sight/opacity.h"

#include <groundwork/navigation.h>

static void put_material(gw_lua_table *list, const gw_material *material)
{
    gw_lua_table out = gw_lua_begin(list, NULL);
    gw_lua_put_text(&out, "name", material->name);
    gw_lua_put_index(&out, "base", material->base);
    gw_lua_put_color(&out, "color", material->color);
    gw_lua_put_text(&out, "texture", material->texture);
    gw_lua_put_number(&out, "friction", material->friction);
    gw_lua_put_number(&out, "restitution", material->restitution);
    gw_lua_put_number(&out, "density", material->density);
    gw_lua_put_number(&out, "drag", material->drag);
    gw_lua_put_flag(&out, "sticky", material->sticky);
    gw_lua_put_flag(&out, "deadly", material->deadly);
    gw_lua_put_flag(&out, "indestructible", material->indestructible);
    gw_lua_put_properties(&out, material->properties);
    gw_lua_end(&out);
}

static void put_entity(gw_lua_table *list, const gw_entity *entity)
{
    gw_lua_table out = gw_lua_begin(list, NULL);
    gw_lua_put_text(&out, "id", entity->id);
    gw_lua_put_text(&out, "name", entity->name);
    gw_lua_put_text(&out, "kind", entity->kind);
    gw_lua_put_text(&out, "layer", entity->layer);
    gw_lua_put_point(&out, "position", entity->position);
    gw_lua_put_number(&out, "angle", entity->angle);
    gw_lua_put_number(&out, "width", entity->width);
    gw_lua_put_number(&out, "height", entity->height);
    gw_lua_put_points(&out, "points", entity->points, entity->point_count);
    gw_lua_put_flag(&out, "closed", entity->closed);
    gw_lua_put_flag(&out, "flip_x", entity->flip_x);
    gw_lua_put_flag(&out, "flip_y", entity->flip_y);
    gw_lua_put_properties(&out, entity->properties);
    gw_lua_end(&out);
}

// A wall's neighbour is 0, which is no polygon's index in Lua.
static void put_navigation(gw_lua_table *file, const gw_navigation_mesh *mesh)
{
    gw_lua_table out = gw_lua_begin_lines(file, "navigation");
    gw_lua_put_number(&out, "radius", mesh->radius);
    gw_lua_table list = gw_lua_begin_lines(&out, "polygons");
    for (int p = 0; p < mesh->polygon_count; p++) {
        const gw_navigation_polygon *polygon = &mesh->polygons[p];
        gw_lua_table entry = gw_lua_begin(&list, NULL);
        gw_lua_put_points(&entry, "points", polygon->points, polygon->count);
        gw_lua_table neighbors = gw_lua_begin(&entry, "neighbors");
        for (int i = 0; i < polygon->count; i++) {
            gw_lua_put_number(&neighbors, NULL, polygon->neighbors[i] + 1);
        }
        gw_lua_end(&neighbors);
        gw_lua_end(&entry);
    }
    gw_lua_end(&list);
    gw_lua_end(&out);
}

static void put_occluders(gw_lua_table *file, gw_polylines outlines)
{
    gw_lua_table list = gw_lua_begin_lines(file, "occluders");
    for (int i = 0; i < outlines.count; i++) {
        const gw_polyline *line = &outlines.items[i];
        gw_lua_table entry = gw_lua_begin(&list, NULL);
        gw_lua_put_flag(&entry, "closed", line->closed);
        gw_lua_put_points(&entry, "points", line->points, line->count);
        gw_lua_end(&entry);
    }
    gw_lua_end(&list);
}

void gw_write_lua_level(gw_buffer *buffer, const gw_level *level, const gw_assets *assets,
                        bool occluders)
{
    gw_append(buffer, "-- A level, written by Groundwork. Change its source, and not this file.\n");
    gw_lua_table file = gw_lua_begin_file(buffer);
    gw_lua_put_text(&file, "format", "groundwork-lua");
    gw_lua_put_number(&file, "version", 1);
    gw_lua_table bounds = gw_lua_begin(&file, "bounds");
    gw_lua_put_point(&bounds, "min", level->bounds.min);
    gw_lua_put_point(&bounds, "max", level->bounds.max);
    gw_lua_end(&bounds);
    gw_lua_put_number(&file, "pixels_per_meter", level->pixels_per_meter);
    gw_lua_put_properties(&file, level->properties);

    gw_lua_table list = gw_lua_begin_lines(&file, "materials");
    for (int i = 0; i < level->material_count; i++) {
        put_material(&list, level->materials[i]);
    }
    gw_lua_end(&list);
    list = gw_lua_begin_lines(&file, "entities");
    for (int i = 0; i < level->entity_count; i++) {
        put_entity(&list, level->entities[i]);
    }
    gw_lua_end(&list);

    if (level->navigation) {
        put_navigation(&file, level->navigation);
    }
    if (occluders) {
        put_occluders(&file, gw_outline_occluders(buffer->arena, level));
    }
    gw_put_lua_physics(&file, level);
    gw_put_lua_art(&file, level, assets);
    gw_lua_end_file(&file);
}
