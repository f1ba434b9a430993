// Writes a level's JSON, with a line for each collider and object so that changes diff well.
#include "store/level_json.h"

#include "base/color.h"
#include "base/json_writer.h"
#include "store/level_format.h"
#include "store/mirror.h"

static void put_if_true(gw_json_writer *out, const char *key, bool value)
{
    if (value) {
        gw_json_put_bool(out, key, true);
    }
}

static void put_number_if(gw_json_writer *out, bool wanted, const char *key, double value)
{
    if (wanted) {
        gw_json_put_number(out, key, value);
    }
}

static void put_point(gw_json_writer *out, const char *key, gw_vec2 point)
{
    gw_json_begin_list(out, key, GW_JSON_ONE_LINE);
    gw_json_put_number(out, NULL, point.x);
    gw_json_put_number(out, NULL, point.y);
    gw_json_end_list(out);
}

static void put_points(gw_json_writer *out, const char *key, const gw_vec2 *points, int count)
{
    gw_json_begin_list(out, key, GW_JSON_ONE_LINE);
    for (int i = 0; i < count; i++) {
        put_point(out, NULL, points[i]);
    }
    gw_json_end_list(out);
}

static void put_properties(gw_json_writer *out, const char *key, gw_properties properties);

static void put_value(gw_json_writer *out, const char *key, const gw_property *value)
{
    switch (value->type) {
    case GW_VALUE_NULL:
        gw_json_put_null(out, key);
        break;
    case GW_VALUE_BOOL:
        gw_json_put_bool(out, key, value->number != 0);
        break;
    case GW_VALUE_NUMBER:
        gw_json_put_number(out, key, value->number);
        break;
    case GW_VALUE_TEXT:
        gw_json_put_text(out, key, value->text);
        break;
    case GW_VALUE_LIST:
        gw_json_begin_list(out, key, GW_JSON_ONE_LINE);
        for (int i = 0; i < value->members.count; i++) {
            put_value(out, NULL, &value->members.items[i]);
        }
        gw_json_end_list(out);
        break;
    case GW_VALUE_RECORD:
        put_properties(out, key, value->members);
        break;
    }
}

static void put_properties(gw_json_writer *out, const char *key, gw_properties properties)
{
    gw_json_begin_object(out, key, GW_JSON_ONE_LINE);
    for (int i = 0; i < properties.count; i++) {
        put_value(out, properties.items[i].key, &properties.items[i]);
    }
    gw_json_end_object(out);
}

static void put_material(gw_json_writer *out, const gw_level *level, int index, gw_arena *scratch)
{
    const gw_material *material = level->materials[index];
    gw_buffer color = {.arena = scratch};
    gw_append_color(&color, material->color);
    gw_json_begin_object(out, NULL, GW_JSON_ONE_LINE);
    gw_json_put_text(out, "name", material->name);
    if (material->base != index) {
        gw_json_put_text(out, "base", level->materials[material->base]->name);
    }
    gw_json_put_text(out, "color", gw_buffer_text(&color));
    if (*material->texture) {
        gw_json_put_text(out, "texture", material->texture);
    }
    gw_json_put_number(out, "friction", material->friction);
    gw_json_put_number(out, "restitution", material->restitution);
    gw_json_put_number(out, "density", material->density);
    put_number_if(out, material->drag != 0, "drag", material->drag);
    put_if_true(out, "sticky", material->sticky);
    put_if_true(out, "deadly", material->deadly);
    put_if_true(out, "indestructible", material->indestructible);
    put_properties(out, "properties", material->properties);
    gw_json_end_object(out);
}

static void put_region(gw_json_writer *out, const gw_level *level, const gw_region *region)
{
    gw_json_begin_object(out, NULL, GW_JSON_ONE_LINE);
    gw_json_put_text(out, "material", level->materials[region->material]->name);
    put_points(out, "outer", region->rings[0].points, region->rings[0].count);
    gw_json_begin_list(out, "holes", GW_JSON_ONE_LINE);
    for (int i = 1; i < region->ring_count; i++) {
        put_points(out, NULL, region->rings[i].points, region->rings[i].count);
    }
    gw_json_end_list(out);
    if (region->triangle_count > 0) {
        gw_json_begin_list(out, "triangles", GW_JSON_ONE_LINE);
        for (int i = 0; i < 3 * region->triangle_count; i++) {
            gw_json_put_number(out, NULL, region->triangles[i]);
        }
        gw_json_end_list(out);
    }
    gw_json_end_object(out);
}

static void put_piece(gw_json_writer *out, const gw_level *level, const gw_piece *piece)
{
    gw_json_begin_object(out, NULL, GW_JSON_ONE_LINE);
    gw_json_put_text(out, "material", level->materials[piece->material]->name);
    put_points(out, "points", piece->points, piece->count);
    gw_json_end_object(out);
}

static void put_chain(gw_json_writer *out, const gw_level *level, const gw_chain *chain)
{
    gw_json_begin_object(out, NULL, GW_JSON_ONE_LINE);
    gw_json_put_bool(out, "loop", chain->loop);
    gw_json_put_bool(out, "two_sided", chain->two_sided);
    put_points(out, "points", chain->points, chain->count);
    if (chain->has_before) {
        put_point(out, "before", chain->before);
    }
    if (chain->has_after) {
        put_point(out, "after", chain->after);
    }
    gw_json_begin_list(out, "materials", GW_JSON_ONE_LINE);
    for (int i = 0; i < chain->count - !chain->loop; i++) {
        gw_json_put_text(out, NULL, level->materials[chain->materials[i]]->name);
    }
    gw_json_end_list(out);
    gw_json_end_object(out);
}

static void put_colliders(gw_json_writer *out, const gw_level *level, const gw_body *body)
{
    gw_json_begin_list(out, "regions", GW_JSON_LINES);
    for (int i = 0; i < body->region_count; i++) {
        put_region(out, level, &body->regions[i]);
    }
    gw_json_end_list(out);
    gw_json_begin_list(out, "pieces", GW_JSON_LINES);
    for (int i = 0; i < body->piece_count; i++) {
        put_piece(out, level, &body->pieces[i]);
    }
    gw_json_end_list(out);
    gw_json_begin_list(out, "chains", GW_JSON_LINES);
    for (int i = 0; i < body->chain_count; i++) {
        put_chain(out, level, &body->chains[i]);
    }
    gw_json_end_list(out);
}

static void put_body(gw_json_writer *out, const gw_level *level, const gw_body *body)
{
    gw_json_begin_object(out, NULL, GW_JSON_LINES);
    gw_json_put_text(out, "id", body->id);
    gw_json_put_text(out, "name", body->name);
    gw_json_put_text(out, "type", gw_body_type_name(body->type));
    gw_json_put_bool(out, "sensor", body->sensor);
    gw_json_put_bool(out, "one_way", body->one_way);
    put_if_true(out, "bullet", body->bullet);
    put_if_true(out, "fixed_rotation", body->fixed_rotation);
    put_number_if(out, body->group != 0, "group", body->group);
    if (body->category != 1) {
        gw_json_put_uint64(out, "category", body->category);
    }
    if (body->mask != UINT64_MAX) {
        gw_json_put_uint64(out, "mask", body->mask);
    }
    put_point(out, "origin", body->origin);
    if (body->circle.radius != 0) {
        gw_json_begin_object(out, "circle", GW_JSON_ONE_LINE);
        gw_json_put_number(out, "x", body->circle.center.x);
        gw_json_put_number(out, "y", body->circle.center.y);
        gw_json_put_number(out, "radius", body->circle.radius);
        gw_json_end_object(out);
    }
    put_properties(out, "properties", body->properties);
    put_colliders(out, level, body);
    gw_json_end_object(out);
}

static void put_joint(gw_json_writer *out, const gw_joint *joint)
{
    bool is_spring = joint->type == GW_JOINT_SPRING;
    gw_json_begin_object(out, NULL, GW_JSON_ONE_LINE);
    gw_json_put_text(out, "id", joint->id);
    gw_json_put_text(out, "name", joint->name);
    gw_json_put_text(out, "type", gw_joint_type_name(joint->type));
    gw_json_put_number(out, "a", joint->a);
    gw_json_put_number(out, "b", joint->b);
    put_points(out, "points", joint->points, joint->point_count);
    put_number_if(out, gw_joint_has_length(joint->type), "length", joint->length);
    put_number_if(out, is_spring || joint->stiffness != 0, "stiffness", joint->stiffness);
    put_number_if(out, is_spring || joint->damping != 0, "damping", joint->damping);
    put_number_if(out, joint->has_motor, "motor", joint->motor);
    put_number_if(out, joint->has_min, "min", joint->min);
    put_number_if(out, joint->has_max, "max", joint->max);
    put_if_true(out, "collide", joint->collide);
    put_properties(out, "properties", joint->properties);
    gw_json_end_object(out);
}

static void put_entity(gw_json_writer *out, const gw_entity *entity)
{
    gw_json_begin_object(out, NULL, GW_JSON_ONE_LINE);
    gw_json_put_text(out, "id", entity->id);
    gw_json_put_text(out, "name", entity->name);
    gw_json_put_text(out, "kind", entity->kind);
    gw_json_put_text(out, "layer", entity->layer);
    gw_json_put_number(out, "x", entity->position.x);
    gw_json_put_number(out, "y", entity->position.y);
    gw_json_put_number(out, "angle", entity->angle);
    gw_json_put_number(out, "width", entity->width);
    gw_json_put_number(out, "height", entity->height);
    put_points(out, "points", entity->points, entity->point_count);
    put_properties(out, "properties", entity->properties);
    gw_json_end_object(out);
}

static void put_image(gw_json_writer *out, const gw_image *image)
{
    gw_json_begin_object(out, NULL, GW_JSON_ONE_LINE);
    gw_json_put_text(out, "id", image->id);
    gw_json_put_text(out, "name", image->name);
    gw_json_put_text(out, "layer", image->layer);
    put_point(out, "origin", image->origin);
    put_point(out, "across", image->across);
    put_point(out, "down", image->down);
    put_number_if(out, image->opacity != 1, "opacity", image->opacity);
    gw_json_put_text(out, "source", image->source);
    gw_json_end_object(out);
}

static void put_heading(gw_json_writer *out, const gw_level *level, bool y_up)
{
    gw_json_put_text(out, "format", GW_LEVEL_FORMAT);
    gw_json_put_number(out, "version", GW_LEVEL_VERSION);
    put_if_true(out, "y_up", y_up);
    gw_json_begin_list(out, "bounds", GW_JSON_ONE_LINE);
    gw_json_put_number(out, NULL, level->bounds.min.x);
    gw_json_put_number(out, NULL, level->bounds.min.y);
    gw_json_put_number(out, NULL, level->bounds.max.x);
    gw_json_put_number(out, NULL, level->bounds.max.y);
    gw_json_end_list(out);
    gw_json_put_number(out, "pixels_per_meter", level->pixels_per_meter);
    gw_json_put_number(out, "grid", level->grid);
    gw_json_put_number(out, "tolerance", level->tolerance);
}

static void put_lists(gw_json_writer *out, const gw_level *level, gw_arena *scratch)
{
    gw_json_begin_list(out, "materials", GW_JSON_LINES);
    for (int i = 0; i < level->material_count; i++) {
        put_material(out, level, i, scratch);
    }
    gw_json_end_list(out);
    gw_json_begin_list(out, "bodies", GW_JSON_LINES);
    for (int i = 0; i < level->body_count; i++) {
        put_body(out, level, level->bodies[i]);
    }
    gw_json_end_list(out);
    gw_json_begin_list(out, "joints", GW_JSON_LINES);
    for (int i = 0; i < level->joint_count; i++) {
        put_joint(out, level->joints[i]);
    }
    gw_json_end_list(out);
    gw_json_begin_list(out, "entities", GW_JSON_LINES);
    for (int i = 0; i < level->entity_count; i++) {
        put_entity(out, level->entities[i]);
    }
    gw_json_end_list(out);
    if (level->image_count > 0) {
        gw_json_begin_list(out, "images", GW_JSON_LINES);
        for (int i = 0; i < level->image_count; i++) {
            put_image(out, level->images[i]);
        }
        gw_json_end_list(out);
    }
}

void gw_write_level_json(gw_buffer *buffer, const gw_level *level, bool y_up)
{
    gw_arena *scratch = gw_arena_open(buffer->arena);
    gw_level written = y_up ? gw_mirror_level(scratch, level) : *level;
    gw_json_writer out = {.buffer = buffer};
    gw_json_begin_object(&out, NULL, GW_JSON_LINES);
    put_heading(&out, &written, y_up);
    put_lists(&out, &written, scratch);
    gw_json_end_object(&out);
    gw_append_char(buffer, '\n');
    gw_arena_close(scratch);
}
