// Copies the models of entities into the scenery node of the chunk in which each stands. Models are
// often open, so they stay out of the chunks themselves, which are closed.
#include "base/limits.h"
#include "base/text.h"
#include "math/trig.h"
#include "math/vector3.h"
#include "mesh/settings.h"
#include "mesh/stages.h"

#include <groundwork/assets.h>

typedef struct placement {
    gw_xyz foot;
    double scale;
    gw_axes axes;
    int node;
} placement;

static placement placement_in_volume(gw_mesh_builder *builder, const gw_entity *entity)
{
    const gw_property *align = gw_find_property(entity->properties, "align");
    gw_xyz up = {0, 1, 0};
    up = align && align->number != 0 ? gw_unit3(gw_widen(entity->normal), up) : up;
    return (placement){
        {entity->position.x, entity->position.y, entity->z},
        entity->scale,
        gw_axes_along(up, gw_direction(entity->angle)),
        gw_builder_node_at(builder, GW_NODE_SCENERY, (gw_vec2){entity->position.x, entity->z})};
}

static placement placement_of(gw_mesh_builder *builder, const gw_level *level,
                              const gw_entity *entity, gw_report *report)
{
    gw_vec2 across = gw_direction(entity->angle);
    gw_vec2 foot = gw_mul_add(entity->position, entity->height / 2, gw_perp(across));
    double z = gw_entity_number(level, entity, "z", -1e6, 0, report);
    placement place;
    place.foot = gw_mul3((gw_xyz){foot.x, -foot.y, z}, 1 / level->pixels_per_meter);
    place.scale = gw_entity_number(level, entity, "scale", 0.001, 1, report);
    gw_vec2 turn = gw_direction_degrees(gw_entity_number(level, entity, "turn", -1e6, 0, report));
    gw_axes tilt = {{across.x, -across.y, 0}, {across.y, across.x, 0}, {0, 0, 1}};
    place.axes = gw_turned_axes(&tilt, turn);
    place.node = gw_builder_node_at(builder, GW_NODE_SCENERY, foot);
    return place;
}

// Materials that are alike in name, colour and texture are one, whichever models have them.
static int shared_material(gw_mesh_builder *builder, gw_table *known,
                           const gw_mesh_material *material)
{
    gw_color color = material->color;
    const char *key = gw_format_text(builder->arena, "%d %d %d %d %s\n%s", color.r, color.g,
                                     color.b, color.a, material->name, material->texture);
    int *slot = gw_table_slot(builder->arena, known, key);
    if (*slot == GW_NONE) {
        *slot = builder->materials.count;
        GW_PUSH(builder->arena, builder->materials, *material);
    }
    return *slot;
}

static void add_primitive(gw_mesh_builder *builder, const gw_primitive *primitive,
                          const placement *place, int material)
{
    int first = builder->vertices.count;
    if (primitive->vertex_count > gw_limits_of(builder->arena)->vertices - first ||
        primitive->triangle_count >
            gw_limits_of(builder->arena)->vertices - builder->triangles.count) {
        gw_fail(builder->arena, GW_OVER_LIMIT, GW_NOWHERE,
                "the scenery has over %d vertices or triangles; use fewer or simpler "
                "models" GW_OR_RAISE(vertices),
                gw_limits_of(builder->arena)->vertices);
    }
    for (int i = 0; i < primitive->vertex_count; i++) {
        gw_builder_vertex vertex = {
            .point = builder->points.count,
            .normal = gw_narrow(gw_from_axes(&place->axes, gw_widen(primitive->normals[i]))),
            .uv = primitive->uvs ? primitive->uvs[i] : (gw_uv){0, 0},
            .color = primitive->colors ? primitive->colors[i] : (gw_vec3){1, 1, 1},
        };
        gw_xyz at = gw_mul_add3(place->foot, place->scale,
                                gw_from_axes(&place->axes, gw_widen(primitive->positions[i])));
        GW_PUSH(builder->arena, builder->points, gw_narrow(at));
        GW_PUSH(builder->arena, builder->vertices, vertex);
    }
    for (int i = 0; i < primitive->triangle_count; i++) {
        gw_builder_triangle triangle = {.node = place->node, .material = material};
        for (int k = 0; k < 3; k++) {
            triangle.vertices[k] = first + (int)primitive->indices[3 * i + k];
        }
        GW_PUSH(builder->arena, builder->triangles, triangle);
    }
}

void gw_place_scenery(gw_mesh_builder *builder, const gw_level *level,
                      const gw_mesh_options *options, gw_report *report)
{
    const gw_assets *assets = options->assets;
    gw_table models = {0};
    gw_table materials = {0};
    for (int i = 0; assets && i < assets->model_count; i++) {
        *gw_table_slot(builder->arena, &models, assets->models[i]->name) = i;
    }
    for (int i = 0; i < level->entity_count; i++) {
        const gw_entity *entity = level->entities[i];
        const gw_property *name = gw_find_property(entity->properties, "model");
        if (!name || (name->type == GW_VALUE_TEXT && !*name->text)) {
            continue;
        }
        int index = name->type == GW_VALUE_TEXT ? gw_table_get(&models, name->text) : GW_NONE;
        if (!assets || index == GW_NONE) {
            gw_warn(report, gw_entity_place(level, entity), "its model is left out; %s",
                    name->type == GW_VALUE_TEXT ? "pass the result of gw_load_assets in the options"
                                                : "give the path of an OBJ file");
            continue;
        }
        const gw_model *model = assets->models[index];
        placement place = entity->has_z ? placement_in_volume(builder, entity)
                                        : placement_of(builder, level, entity, report);
        for (int p = 0; p < model->primitive_count; p++) {
            const gw_primitive *primitive = model->primitives[p];
            add_primitive(
                builder, primitive, &place,
                shared_material(builder, &materials, model->materials[primitive->material]));
        }
    }
}
