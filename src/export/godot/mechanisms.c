// Joints, paths and triggers.
//
// Each joint is the nearest of Godot's three, which holds what it can within Godot's own solver. In
// Godot 4 the add-on's script supplies the rest. A spring of no stiffness stands in where none is
// near, since it still keeps its bodies from colliding and wakes them together.
#include "export/godot/writer.h"

#include "base/sets.h"
#include "math/trig.h"

#include <assert.h>

#define LONGEST_GROOVE 1e4 // pixels each way; a longer one loses its line to rounding

static const char *name_of(const gw_joint *joint)
{
    return *joint->name ? joint->name : joint->id;
}

static gw_vec2 anchor_of(const gw_scene_writer *writer, int body, gw_vec2 offset)
{
    return gw_add(writer->level->bodies[body]->origin, offset);
}

// Grooves and springs lie along their node's +y.
static void set_axis(gw_buffer *out, gw_vec2 start, gw_vec2 way)
{
    gw_set_vector(out, "position", start);
    gw_set_number(out, "rotation", gw_angle(way) - GW_PI / 2);
}

// Godot 3's spring is explicit, and blows up if it is too stiff for the step.
static void set_spring(gw_buffer *out, const gw_physics_joint *joint)
{
    double softening = joint->hertz > GW_STIFFEST_HERTZ ? GW_STIFFEST_HERTZ / joint->hertz : 1;
    gw_set_number(out, "rest_length", joint->length);
    gw_set_number(out, "stiffness", joint->stiffness * softening * softening);
    gw_set_number(out, "damping", joint->damping * softening);
}

static const char *begin_joint(gw_scene_writer *writer, const gw_physics_joint *joint)
{
    gw_scene_text *scene = &writer->scene;
    gw_buffer *out = &scene->nodes;
    const char *name = name_of(writer->level->joints[joint->index]);
    gw_vec2 start = anchor_of(writer, joint->base, joint->on_base);
    gw_vec2 end = anchor_of(writer, joint->mover, joint->on_mover);
    bool is_wheel = joint->type == GW_JOINT_WHEEL;
    const char *path;
    if (joint->type == GW_JOINT_HINGE || joint->type == GW_JOINT_WELD ||
        (is_wheel && scene->is_godot_3)) {
        path = gw_begin_node(scene, ".", name, "PinJoint2D");
        gw_set_vector(out, "position", end);
    } else if (joint->type == GW_JOINT_SLIDER || is_wheel) {
        double min = gw_most(joint->min, -LONGEST_GROOVE);
        double length = gw_most(gw_least(joint->max, LONGEST_GROOVE) - min, 1);
        path = gw_begin_node(scene, ".", name, "GrooveJoint2D");
        set_axis(out, gw_mul_add(end, min, joint->axis), joint->axis);
        gw_set_number(out, "length", length);
        gw_set_number(out, "initial_offset", -min);
    } else {
        path = gw_begin_node(scene, ".", name, "DampedSpringJoint2D");
        set_axis(out, start, gw_sub(end, start));
        gw_set_number(out, "length", gw_distance(start, end));
        set_spring(out, scene->is_godot_3 ? joint : &(gw_physics_joint){0});
    }
    return path;
}

// A level lies in Godot as it was drawn, so the motor's unit is 1.
static void set_script(gw_scene_writer *writer, const gw_physics_joint *joint, bool waits)
{
    gw_buffer *out = &writer->scene.nodes;
    gw_set_script(&writer->scene, "joint");
    gw_set_number(out, "type", joint->type);
    gw_set_vector(out, "on_base", joint->on_base);
    gw_set_vector(out, "on_mover", joint->on_mover);
    gw_set_vector(out, "axis", joint->axis);
    gw_set_number(out, "rest_distance", joint->length);
    gw_set_number(out, "break_force", joint->break_force);
    gw_set_flag(out, "has_limits", joint->has_limits);
    gw_set_number(out, "lower", joint->min);
    gw_set_number(out, "upper", joint->max);
    gw_set_number(out, "spring_stiffness", joint->stiffness);
    gw_set_number(out, "spring_damping", joint->damping);
    gw_set_flag(out, "has_motor", joint->has_motor);
    gw_set_number(out, "motor_speed", writer->level->joints[joint->index]->motor);
    gw_set_number(out, "motor_strength", joint->motor_strength);
    gw_set_flag(out, "waits", waits);
}

// A joint exempts only its own two nodes from colliding, so each other part of the base gets one
// that does nothing else.
static void add_exceptions(gw_scene_writer *writer, const gw_physics_joint *joint,
                           const char *parent)
{
    gw_scene_text *scene = &writer->scene;
    gw_string_array parts = writer->objects[joint->base].parts;
    for (int i = 0; !joint->collide && i < parts.count; i++) {
        const char *path = gw_begin_node(scene, parent, "exception", "DampedSpringJoint2D");
        gw_set_node_path(scene, "node_a", path, parts.items[i]);
        gw_set_node_path(scene, "node_b", path, writer->objects[joint->mover].path);
        gw_append(&scene->nodes, "visible = false\nstiffness = 0\ndamping = 0\n");
    }
}

static const char *add_joint(gw_scene_writer *writer, const gw_physics_joint *joint,
                             bool is_scripted, bool waits)
{
    gw_scene_text *scene = &writer->scene;
    const gw_joint *source = writer->level->joints[joint->index];
    const char *path = begin_joint(writer, joint);
    // Godot cannot solve a joint between two bodies that have no mass.
    if (writer->physics->bodies[joint->mover]->type == GW_BODY_DYNAMIC) {
        gw_set_node_path(scene, "node_a", path, writer->objects[joint->base].path);
        gw_set_node_path(scene, "node_b", path, writer->objects[joint->mover].path);
    }
    gw_append(&scene->nodes, joint->collide ? "disable_collision = false\n" : "");
    if (is_scripted) {
        set_script(writer, joint, waits);
    }
    const gw_property metadata[] = {
        GW_TEXT_ENTRY("id", source->id),
        GW_TEXT_ENTRY("name", source->name),
        GW_TEXT_ENTRY("type", gw_joint_type_name(source->type)),
        GW_TEXT_ENTRY("a", writer->objects[source->a].path),
        GW_TEXT_ENTRY("b", writer->objects[source->b].path),
        GW_NUMBER_ENTRY("length", source->length),
        GW_RECORD_ENTRY("properties", source->properties),
    };
    gw_set_metadata(scene, metadata, GW_COUNT_OF(metadata));
    add_exceptions(writer, joint, path);
    return path;
}

static bool is_plain_hinge(const gw_physics_joint *joint)
{
    return joint->type == GW_JOINT_HINGE && !joint->has_limits && !joint->has_motor &&
           joint->stiffness == 0 && joint->break_force == 0;
}

// Which joints the add-on solves: all that Godot lacks, and the plain hinges that are connected to
// one of those through dynamic bodies, since they share its load.
static bool *find_scripted_joints(const gw_scene_writer *writer)
{
    const gw_physics *physics = writer->physics;
    gw_arena *arena = writer->scene.arena;
    int *sets = gw_make_sets(arena, physics->body_count);
    for (int i = 0; i < physics->joint_count; i++) {
        const gw_physics_joint *joint = physics->joints[i];
        if (physics->bodies[joint->base]->type == GW_BODY_DYNAMIC) {
            gw_join_sets(sets, joint->base, joint->mover);
        }
    }
    bool *needs_script = GW_ZEROED(arena, bool, physics->body_count);
    for (int i = 0; i < physics->joint_count; i++) {
        needs_script[gw_set_of(sets, physics->joints[i]->mover)] |=
            !is_plain_hinge(physics->joints[i]);
    }
    bool *is_scripted = GW_ZEROED(arena, bool, physics->joint_count);
    for (int i = 0; i < physics->joint_count && !writer->scene.is_godot_3; i++) {
        int mover = physics->joints[i]->mover;
        is_scripted[i] =
            physics->bodies[mover]->type == GW_BODY_DYNAMIC && needs_script[gw_set_of(sets, mover)];
    }
    return is_scripted;
}

static const char *add_path(gw_scene_writer *writer, const gw_physics_path *route, bool waits)
{
    gw_scene_text *scene = &writer->scene;
    const char *body = writer->objects[route->body].path;
    const char *path =
        gw_begin_node(scene, ".", gw_format_text(scene->arena, "%s path", body), "Path2D");
    gw_set_curve(scene, route->points, route->count, false, (gw_vec2){0, 0});
    if (!scene->is_godot_3) {
        gw_set_script(scene, "path");
        gw_set_node_path(scene, "body", path, body);
        gw_set_number(&scene->nodes, "speed", route->speed);
        gw_set_number(&scene->nodes, "wait", route->wait);
        gw_set_flag(&scene->nodes, "closed", route->closed);
        gw_set_number(&scene->nodes, "start", route->start);
        gw_set_flag(&scene->nodes, "waits", waits);
    }
    return path;
}

// Joints and paths are numbered together, the joints first.
static int target_of(const gw_physics *physics, const gw_physics_trigger *trigger)
{
    return trigger->path == GW_NONE ? trigger->joint : physics->joint_count + trigger->path;
}

// The sensors were written before their targets had names, so each list goes into the gap that was
// left for it. A sensor's triggers stand together, and in the order of the bodies.
static void insert_targets(gw_scene_writer *writer, const char *const *targets)
{
    const gw_physics *physics = writer->physics;
    gw_scene_text *scene = &writer->scene;
    gw_buffer written = scene->nodes;
    size_t copied = 0;
    scene->nodes = (gw_buffer){.arena = scene->arena};
    for (int i = 0; i < physics->trigger_count;) {
        int body = physics->triggers[i]->sensor;
        const gw_scene_object *sensor = &writer->objects[body];
        assert(sensor->targets_at > copied);
        gw_append_bytes(&scene->nodes, written.data + copied, sensor->targets_at - copied);
        copied = sensor->targets_at;
        for (int first = i; i < physics->trigger_count && physics->triggers[i]->sensor == body;
             i++) {
            gw_append(&scene->nodes, i == first ? "targets = Array[NodePath]([" : ", ");
            gw_append_node_path(scene, sensor->sensor,
                                targets[target_of(physics, physics->triggers[i])]);
        }
        gw_append(&scene->nodes, "])\n");
    }
    gw_append_bytes(&scene->nodes, written.data + copied, written.size - copied);
}

void gw_add_scene_mechanisms(gw_scene_writer *writer)
{
    const gw_physics *physics = writer->physics;
    gw_scene_text *scene = &writer->scene;
    int count = physics->joint_count + physics->path_count;
    const char **targets = GW_ALLOC(scene->arena, const char *, count);
    bool *waits = GW_ZEROED(scene->arena, bool, count);
    for (int i = 0; i < physics->trigger_count; i++) {
        waits[target_of(physics, physics->triggers[i])] = true;
    }
    const bool *is_scripted = find_scripted_joints(writer);
    bool needs_solver = gw_has_filters(writer->level);
    for (int i = 0; i < physics->joint_count; i++) {
        targets[i] = add_joint(writer, physics->joints[i], is_scripted[i], waits[i]);
        needs_solver |= is_scripted[i];
    }
    for (int i = physics->joint_count; i < count; i++) {
        targets[i] = add_path(writer, physics->paths[i - physics->joint_count], waits[i]);
    }
    if (!scene->is_godot_3 && physics->trigger_count > 0) {
        insert_targets(writer, targets);
    }
    if (!scene->is_godot_3 && needs_solver) {
        gw_begin_node(scene, ".", "Mechanisms", "Node");
        gw_set_script(scene, "mechanisms");
    }
}
