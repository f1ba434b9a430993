// The level's physics description, in the units of love.physics: pixels, with y down.
#include "export/lua.h"

#include "physics/description.h"

// As text, since Lua 5.1 has no numbers of 64 bits.
static void put_hash(gw_lua_table *out, uint64_t hash)
{
    char text[17] = {0};
    for (int i = 0; i < 16; i++) {
        text[i] = "0123456789abcdef"[hash >> (60 - 4 * i) & 15];
    }
    gw_lua_put_text(out, "hash", text);
}

static void put_shape(gw_lua_table *list, const gw_physics_shape *shape)
{
    static const char *const types[] = {[GW_PHYSICS_CIRCLE] = "circle",
                                        [GW_PHYSICS_POLYGON] = "polygon",
                                        [GW_PHYSICS_CHAIN] = "chain"};
    gw_lua_table out = gw_lua_begin(list, NULL);
    gw_lua_put_text(&out, "type", types[shape->type]);
    gw_lua_put_index(&out, "material", shape->material);
    gw_lua_put_points(&out, "points", shape->points, shape->count);
    if (shape->type == GW_PHYSICS_CIRCLE) {
        gw_lua_put_number(&out, "radius", shape->radius);
    }
    gw_lua_put_flag(&out, "two_sided", shape->two_sided);
    gw_lua_put_flag(&out, "has_before", shape->has_before);
    gw_lua_put_flag(&out, "has_after", shape->has_after);
    if (shape->has_before) {
        gw_lua_put_point(&out, "before", shape->before);
    }
    if (shape->has_after) {
        gw_lua_put_point(&out, "after", shape->after);
    }
    gw_lua_end(&out);
}

static void put_body(gw_lua_table *list, const gw_body *source, const gw_physics_body *body,
                     uint64_t hash)
{
    gw_lua_table out = gw_lua_begin(list, NULL);
    gw_lua_put_text(&out, "id", source->id);
    gw_lua_put_text(&out, "name", source->name);
    gw_lua_put_text(&out, "type", gw_body_type_name(body->type));
    gw_lua_put_flag(&out, "sensor", body->sensor);
    gw_lua_put_flag(&out, "one_way", body->one_way);
    gw_lua_put_flag(&out, "bullet", body->bullet);
    gw_lua_put_flag(&out, "fixed_rotation", body->fixed_rotation);
    gw_lua_put_flag(&out, "too_far", body->too_far);
    gw_lua_put_number(&out, "group", body->group);
    gw_lua_put_number(&out, "category", (uint32_t)body->category);
    gw_lua_put_number(&out, "mask", (uint32_t)body->mask);
    gw_lua_put_point(&out, "position", body->position);
    gw_lua_put_number(&out, "mass", body->mass);
    gw_lua_put_number(&out, "inertia", body->inertia);
    gw_lua_put_point(&out, "center", body->center);
    put_hash(&out, hash);
    gw_lua_put_properties(&out, source->properties);
    gw_lua_table shapes = gw_lua_begin_lines(&out, "shapes");
    for (int i = 0; i < body->shape_count; i++) {
        put_shape(&shapes, body->shapes[i]);
    }
    gw_lua_end(&shapes);
    gw_lua_end(&out);
}

static void put_joint(gw_lua_table *list, const gw_joint *source, const gw_physics_joint *joint,
                      uint64_t hash)
{
    gw_lua_table out = gw_lua_begin(list, NULL);
    gw_lua_put_text(&out, "id", source->id);
    gw_lua_put_text(&out, "name", source->name);
    gw_lua_put_text(&out, "type", gw_joint_type_name(joint->type));
    gw_lua_put_index(&out, "base", joint->base);
    gw_lua_put_index(&out, "mover", joint->mover);
    gw_lua_put_point(&out, "on_base", joint->on_base);
    gw_lua_put_point(&out, "on_mover", joint->on_mover);
    gw_lua_put_point(&out, "axis", joint->axis);
    gw_lua_put_number(&out, "length", joint->length);
    gw_lua_put_flag(&out, "collide", joint->collide);
    gw_lua_put_flag(&out, "has_limits", joint->has_limits);
    gw_lua_put_number(&out, "min", joint->min);
    gw_lua_put_number(&out, "max", joint->max);
    gw_lua_put_number(&out, "hertz", joint->hertz);
    gw_lua_put_number(&out, "damping_ratio", joint->damping_ratio);
    gw_lua_put_flag(&out, "has_motor", joint->has_motor);
    gw_lua_put_number(&out, "motor_speed", joint->motor_speed);
    gw_lua_put_number(&out, "motor_strength", joint->motor_strength);
    gw_lua_put_number(&out, "motor_unit", joint->motor_unit);
    gw_lua_put_number(&out, "break_force", joint->break_force);
    put_hash(&out, hash);
    gw_lua_put_properties(&out, source->properties);
    gw_lua_end(&out);
}

static void put_mechanisms(gw_lua_table *file, const gw_physics *physics)
{
    gw_lua_table list = gw_lua_begin_lines(file, "paths");
    for (int i = 0; i < physics->path_count; i++) {
        const gw_physics_path *path = physics->paths[i];
        gw_lua_table out = gw_lua_begin(&list, NULL);
        gw_lua_put_index(&out, "body", path->body);
        gw_lua_put_points(&out, "points", path->points, path->count);
        gw_lua_put_index(&out, "start", path->start);
        gw_lua_put_flag(&out, "closed", path->closed);
        gw_lua_put_number(&out, "speed", path->speed);
        gw_lua_put_number(&out, "wait", path->wait);
        gw_lua_end(&out);
    }
    gw_lua_end(&list);
    list = gw_lua_begin_lines(file, "triggers");
    for (int i = 0; i < physics->trigger_count; i++) {
        const gw_physics_trigger *trigger = physics->triggers[i];
        gw_lua_table out = gw_lua_begin(&list, NULL);
        gw_lua_put_index(&out, "sensor", trigger->sensor);
        gw_lua_put_index(&out, "path", trigger->path);
        gw_lua_put_index(&out, "joint", trigger->joint);
        gw_lua_put_number(&out, "motor_speed", trigger->motor_speed);
        gw_lua_put_flag(&out, "latch", trigger->latch);
        gw_lua_end(&out);
    }
    gw_lua_end(&list);
}

void gw_put_lua_physics(gw_lua_table *file, const gw_level *level)
{
    gw_arena *scratch = gw_arena_open(file->buffer->arena);
    gw_physics_options options = gw_default_physics_options();
    options.y_down = true;
    options.units_per_meter = level->pixels_per_meter;
    options.host = gw_host_of(scratch);
    gw_error error;
    gw_physics *physics = gw_describe_physics(level, &options, &error);
    if (!physics) {
        gw_pass_on(scratch, &error);
    }
    gw_arena_defer(scratch, gw_free, physics);
    const gw_description *made = gw_description_of(physics);

    gw_lua_table list = gw_lua_begin_lines(file, "bodies");
    for (int i = 0; i < physics->body_count; i++) {
        put_body(&list, level->bodies[i], physics->bodies[i], made->body_hashes[i]);
    }
    gw_lua_end(&list);
    list = gw_lua_begin_lines(file, "joints");
    for (int i = 0; i < physics->joint_count; i++) {
        put_joint(&list, level->joints[i], physics->joints[i], made->joint_hashes[i]);
    }
    gw_lua_end(&list);
    put_mechanisms(file, physics);
    gw_arena_close(scratch);
}
