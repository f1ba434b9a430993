// Writes a level's JSON, with a line for each collider and object so that changes diff well.
#include "store/level_json.h"

#include "base/job.h"
#include "navigation/sight/opacity.h"
#include "store/art_json.h"
#include "store/edge_art_json.h"
#include "store/level_format.h"
#include "store/mirror.h"
#include "store/navigation_json.h"
#include "store/values.h"

#include <groundwork/water.h>

static void put_material(gw_json_writer *out, const gw_level *level, int index)
{
    const gw_material *material = level->materials[index];
    gw_json_begin_object(out, NULL, GW_JSON_ONE_LINE);
    gw_json_put_text(out, "name", material->name);
    if (material->base != index) {
        gw_json_put_text(out, "base", level->materials[material->base]->name);
    }
    gw_put_color(out, "color", material->color);
    if (*material->texture) {
        gw_json_put_text(out, "texture", material->texture);
        gw_put_if_true(out, "texture_spans_level", material->texture_spans_level);
    }
    gw_json_put_number(out, "friction", material->friction);
    gw_json_put_number(out, "restitution", material->restitution);
    gw_json_put_number(out, "density", material->density);
    gw_put_number_if(out, material->drag != 0, "drag", material->drag);
    gw_put_if_true(out, "sticky", material->sticky);
    gw_put_if_true(out, "deadly", material->deadly);
    gw_put_if_true(out, "indestructible", material->indestructible);
    gw_write_edge_art(out, material);
    gw_put_properties(out, "properties", material->properties);
    gw_json_end_object(out);
}

static void put_region(gw_json_writer *out, const gw_level *level, const gw_region *region)
{
    gw_json_begin_object(out, NULL, GW_JSON_ONE_LINE);
    gw_json_put_text(out, "material", level->materials[region->material]->name);
    gw_put_points(out, "outer", region->rings[0].points, region->rings[0].count);
    gw_json_begin_list(out, "holes", GW_JSON_ONE_LINE);
    for (int i = 1; i < region->ring_count; i++) {
        gw_put_points(out, NULL, region->rings[i].points, region->rings[i].count);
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
    gw_put_points(out, "points", piece->points, piece->count);
    gw_json_end_object(out);
}

static void put_chain(gw_json_writer *out, const gw_level *level, const gw_chain *chain)
{
    gw_json_begin_object(out, NULL, GW_JSON_ONE_LINE);
    gw_json_put_bool(out, "loop", chain->loop);
    gw_json_put_bool(out, "two_sided", chain->two_sided);
    gw_put_points(out, "points", chain->points, chain->count);
    if (chain->has_before) {
        gw_put_point(out, "before", chain->before);
    }
    if (chain->has_after) {
        gw_put_point(out, "after", chain->after);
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

static void put_mechanism(gw_json_writer *out, const gw_body *body)
{
    const gw_body_path *path = body->path;
    if (path) {
        gw_json_begin_object(out, "path", GW_JSON_ONE_LINE);
        gw_put_points(out, "points", path->points, path->point_count);
        gw_put_number_if(out, path->start != 0, "start", path->start);
        gw_json_put_bool(out, "closed", path->closed);
        gw_json_put_number(out, "speed", path->speed);
        gw_json_put_number(out, "wait", path->wait);
        gw_json_end_object(out);
    }
    if (body->target_count > 0) {
        gw_json_begin_list(out, "targets", GW_JSON_ONE_LINE);
        for (int i = 0; i < body->target_count; i++) {
            gw_json_put_text(out, NULL, body->targets[i]);
        }
        gw_json_end_list(out);
    }
    gw_put_if_true(out, "latch", body->latch);
}

static void put_body(gw_json_writer *out, const gw_level *level, const gw_body *body)
{
    gw_json_begin_object(out, NULL, GW_JSON_LINES);
    gw_json_put_text(out, "id", body->id);
    gw_json_put_text(out, "name", body->name);
    gw_json_put_text(out, "type", gw_body_type_name(body->type));
    gw_json_put_bool(out, "sensor", body->sensor);
    gw_json_put_bool(out, "one_way", body->one_way);
    gw_put_if_true(out, "bullet", body->bullet);
    gw_put_if_true(out, "fixed_rotation", body->fixed_rotation);
    gw_put_number_if(out, body->group != 0, "group", body->group);
    if (body->category != 1) {
        gw_json_put_uint64(out, "category", body->category);
    }
    if (body->mask != UINT64_MAX) {
        gw_json_put_uint64(out, "mask", body->mask);
    }
    gw_put_point(out, "origin", body->origin);
    if (body->circle.radius != 0) {
        gw_json_begin_object(out, "circle", GW_JSON_ONE_LINE);
        gw_json_put_number(out, "x", body->circle.center.x);
        gw_json_put_number(out, "y", body->circle.center.y);
        gw_json_put_number(out, "radius", body->circle.radius);
        gw_json_end_object(out);
    }
    put_mechanism(out, body);
    gw_put_properties(out, "properties", body->properties);
    put_colliders(out, level, body);
    gw_json_end_object(out);
}

static void put_joint(gw_json_writer *out, const gw_joint *joint)
{
    bool is_spring = gw_default_stiffness(joint->type) > 0;
    gw_json_begin_object(out, NULL, GW_JSON_ONE_LINE);
    gw_json_put_text(out, "id", joint->id);
    gw_json_put_text(out, "name", joint->name);
    gw_json_put_text(out, "type", gw_joint_type_name(joint->type));
    gw_json_put_number(out, "a", joint->a);
    gw_json_put_number(out, "b", joint->b);
    gw_put_points(out, "points", joint->points, joint->point_count);
    if (joint->type == GW_JOINT_WHEEL) {
        gw_put_point(out, "axis", joint->axis);
    }
    gw_put_number_if(out, gw_joint_has_length(joint->type), "length", joint->length);
    gw_put_number_if(out, is_spring || joint->stiffness != 0, "stiffness", joint->stiffness);
    gw_put_number_if(out, is_spring || joint->damping != 0, "damping", joint->damping);
    gw_put_number_if(out, joint->has_motor, "motor", joint->motor);
    gw_put_number_if(out, joint->has_min, "min", joint->min);
    gw_put_number_if(out, joint->has_max, "max", joint->max);
    gw_put_number_if(out, joint->has_strength, gw_strength_key(joint->type), joint->strength);
    gw_put_number_if(out, joint->break_force > 0, "break", joint->break_force);
    gw_put_if_true(out, "collide", joint->collide);
    gw_put_properties(out, "properties", joint->properties);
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
    gw_put_number_if(out, entity->has_z, "z", entity->z);
    gw_json_put_number(out, "angle", entity->angle);
    gw_put_stance(out, entity);
    gw_json_put_number(out, "width", entity->width);
    gw_json_put_number(out, "height", entity->height);
    gw_put_points(out, "points", entity->points, entity->point_count);
    gw_put_if_true(out, "closed", entity->closed);
    gw_put_if_true(out, "flip_x", entity->flip_x);
    gw_put_if_true(out, "flip_y", entity->flip_y);
    gw_put_properties(out, "properties", entity->properties);
    gw_json_end_object(out);
}

static void put_heading(gw_json_writer *out, const gw_level *level, bool y_up)
{
    gw_json_put_text(out, "format", GW_LEVEL_FORMAT);
    gw_json_put_number(out, "version", GW_LEVEL_VERSION);
    gw_put_if_true(out, "y_up", y_up);
    gw_json_begin_list(out, "bounds", GW_JSON_ONE_LINE);
    gw_json_put_number(out, NULL, level->bounds.min.x);
    gw_json_put_number(out, NULL, level->bounds.min.y);
    gw_json_put_number(out, NULL, level->bounds.max.x);
    gw_json_put_number(out, NULL, level->bounds.max.y);
    gw_json_end_list(out);
    gw_json_put_number(out, "pixels_per_meter", level->pixels_per_meter);
    gw_json_put_number(out, "grid", level->grid);
    gw_json_put_number(out, "tolerance", level->tolerance);
    if (!gw_is_blank(level->asset_folder)) {
        gw_json_put_text(out, "asset_folder", level->asset_folder);
    }
    if (level->properties.count > 0) {
        gw_put_properties(out, "properties", level->properties);
    }
}

static void put_lists(gw_json_writer *out, const gw_level *level)
{
    gw_json_begin_list(out, "materials", GW_JSON_LINES);
    for (int i = 0; i < level->material_count; i++) {
        put_material(out, level, i);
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
    gw_write_navigation(out, level->navigation);
    gw_write_art(out, level);
}

static void put_occluders(gw_json_writer *out, gw_polylines outlines)
{
    gw_json_begin_list(out, "occluders", GW_JSON_LINES);
    for (int i = 0; i < outlines.count; i++) {
        const gw_polyline *line = &outlines.items[i];
        gw_json_begin_object(out, NULL, GW_JSON_ONE_LINE);
        gw_json_put_bool(out, "closed", line->closed);
        gw_put_points(out, "points", line->points, line->count);
        gw_json_end_object(out);
    }
    gw_json_end_list(out);
}

static void put_corner(gw_json_writer *out, const char *key, gw_vec3 corner)
{
    gw_json_begin_list(out, key, GW_JSON_ONE_LINE);
    gw_json_put_number(out, NULL, corner.x);
    gw_json_put_number(out, NULL, corner.y);
    gw_json_put_number(out, NULL, corner.z);
    gw_json_end_list(out);
}

static void put_water(gw_json_writer *out, const gw_level *level)
{
    gw_json_begin_list(out, "water", GW_JSON_LINES);
    for (int i = 0; i < gw_water_count(level->volume); i++) {
        const gw_water *water = gw_get_water(level->volume, i);
        gw_json_begin_object(out, NULL, GW_JSON_ONE_LINE);
        gw_json_put_text(out, "material", level->materials[water->material]->name);
        put_corner(out, "min", water->bounds.min);
        put_corner(out, "max", water->bounds.max);
        gw_json_end_object(out);
    }
    gw_json_end_list(out);
}

void gw_export_level_json(gw_buffer *buffer, const gw_level *level, bool y_up, bool occluders)
{
    gw_arena *scratch = gw_arena_open(buffer->arena);
    y_up = y_up && !level->volume;
    gw_level written = y_up ? gw_mirror_level(scratch, level) : *level;
    gw_json_writer out = {.buffer = buffer};
    gw_json_begin_object(&out, NULL, GW_JSON_LINES);
    put_heading(&out, &written, y_up);
    put_lists(&out, &written);
    if (level->volume && gw_water_count(level->volume) > 0) {
        put_water(&out, level);
    }
    if (occluders && !level->volume) {
        put_occluders(&out, gw_outline_occluders(scratch, &written));
    }
    gw_json_end_object(&out);
    gw_append_char(buffer, '\n');
    gw_arena_close(scratch);
}

void gw_write_level_json(gw_buffer *buffer, const gw_level *level, bool y_up)
{
    gw_export_level_json(buffer, level, y_up, false);
}

typedef struct write_call {
    const gw_level *level;
    gw_bytes *result;
} write_call;

static void write_level(gw_arena *arena, void *context)
{
    write_call *call = context;
    if (!call->level) {
        gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE, "the level is NULL; give one");
    }
    gw_buffer buffer = {.arena = arena};
    gw_write_level_json(&buffer, call->level, false);
    call->result = gw_publish(arena, &(gw_bytes){buffer.data, buffer.size}, sizeof(gw_bytes));
}

gw_bytes *gw_write_level(const gw_level *level, const gw_host *host, gw_error *error)
{
    write_call call = {level, NULL};
    gw_run(host, error, write_level, &call);
    return call.result;
}
