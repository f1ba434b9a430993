// What casts shadows in a level, as a LightOccluder2D for each outline.
#include "export/godot/writer.h"

#include "navigation/sight/opacity.h"

void gw_add_scene_occluders(gw_scene_text *scene, const gw_level *level)
{
    gw_polylines outlines = gw_outline_occluders(scene->arena, level);
    const char *parent = gw_begin_node(scene, ".", "Occluders", "Node2D");
    for (int i = 0; i < outlines.count; i++) {
        const gw_polyline *line = &outlines.items[i];
        int id = gw_begin_resource(scene, "OccluderPolygon2D");
        if (!line->closed) {
            gw_append(&scene->resources, "closed = false\n");
        }
        gw_set_points(scene, &scene->resources, "polygon", line->points, line->count,
                      (gw_vec2){0, 0});
        gw_begin_node(scene, parent, line->closed ? "solid" : "line", "LightOccluder2D");
        gw_set_resource(scene, "occluder", id);
    }
}
