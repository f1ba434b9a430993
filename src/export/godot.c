// Godot's plane is a level's own: pixels, with y down. A physics material belongs to a whole body
// there, so a body that does not move becomes one for each of its materials.
#include "export/godot.h"

#include "base/sort.h"
#include "export/godot_text.h"
#include "level/refit.h"
#include "math/trig.h"
#include "math/vector.h"

#include <groundwork/export.h>

#define ANY_MATERIAL (-2)
#define TEXT(name, value) ((gw_property){.key = (name), .type = GW_VALUE_TEXT, .text = (value)})
#define FLAG(name, value) ((gw_property){.key = (name), .type = GW_VALUE_BOOL, .number = (value)})
#define NUMBER(name, value)                                                                        \
    ((gw_property){.key = (name), .type = GW_VALUE_NUMBER, .number = (value)})
#define RECORD(name, value)                                                                        \
    ((gw_property){.key = (name), .type = GW_VALUE_RECORD, .members = (value)})

typedef struct scene_writer {
    gw_scene_text scene;
    const gw_level *level;
    int *physics_materials;  // their ids, or GW_NONE
    const char **body_paths; // of a node that a joint can hold
    double *masses;
    double *shares;          // of each material in the body in hand; all 0 between bodies
    GW_ARRAY(gw_keyed) used; // the materials that have one, in order
} scene_writer;

static bool is_of(int wanted, int material)
{
    return wanted == ANY_MATERIAL || wanted == material;
}

static void add_shape_node(scene_writer *writer, const char *parent, const gw_body *body, int shape)
{
    gw_begin_node(&writer->scene, parent, "shape", "CollisionShape2D");
    gw_set_resource(&writer->scene, "shape", shape);
    gw_append(&writer->scene.nodes, body->one_way ? "one_way_collision = true\n" : "");
}

// Lines are all the chains that bound no piece.
static void add_lines(scene_writer *writer, const char *parent, const gw_body *body, int material)
{
    gw_scene_text *scene = &writer->scene;
    for (int c = 0; c < body->chain_count; c++) {
        const gw_chain *chain = &body->chains[c];
        GW_ARRAY(gw_vec2) ends = {0};
        bool is_line =
            chain->two_sided || (body->one_way && (!chain->loop || body->region_count == 0));
        for (int i = 0; is_line && i < chain->count - !chain->loop; i++) {
            if (is_of(material, chain->materials[i])) {
                GW_PUSH(scene->arena, ends, chain->points[i]);
                GW_PUSH(scene->arena, ends, chain->points[gw_after(i, chain->count)]);
            }
        }
        if (ends.count > 0) {
            int shape = gw_begin_resource(scene, "ConcavePolygonShape2D");
            gw_set_points(scene, &scene->resources, "segments", ends.items, ends.count,
                          body->origin);
            add_shape_node(writer, parent, body, shape);
            gw_begin_node(scene, parent, "line", "Line2D");
            gw_set_points(scene, &scene->nodes, "points", ends.items, ends.count, body->origin);
            gw_set_number(&scene->nodes, "width", 2);
            gw_set_color(&scene->nodes, "default_color",
                         writer->level->materials[chain->materials[0]]->color);
        }
    }
}

static void add_shapes(scene_writer *writer, const char *parent, const gw_body *body, int material)
{
    gw_scene_text *scene = &writer->scene;
    if (body->circle.radius > 0) {
        int shape = gw_begin_resource(scene, "CircleShape2D");
        gw_set_number(&scene->resources, "radius", body->circle.radius);
        add_shape_node(writer, parent, body, shape);
        gw_set_vector(&scene->nodes, "position", gw_sub(body->circle.center, body->origin));
        return;
    }
    for (int p = 0; p < body->piece_count; p++) {
        const gw_piece *piece = &body->pieces[p];
        if (is_of(material, piece->material)) {
            int shape = gw_begin_resource(scene, "ConvexPolygonShape2D");
            gw_set_points(scene, &scene->resources, "points", piece->points, piece->count,
                          body->origin);
            add_shape_node(writer, parent, body, shape);
        }
    }
    add_lines(writer, parent, body, material);
}

static void add_polygon(scene_writer *writer, const char *parent, const gw_body *body,
                        const gw_region *region)
{
    gw_scene_text *scene = &writer->scene;
    const gw_material *material = writer->level->materials[region->material];
    GW_ARRAY(gw_vec2) points = {0};
    for (int r = 0; r < region->ring_count; r++) {
        for (int i = 0; i < region->rings[r].count; i++) {
            GW_PUSH(scene->arena, points, region->rings[r].points[i]);
        }
    }
    gw_begin_node(scene, parent, material->name, "Polygon2D");
    gw_set_color(&scene->nodes, "color", material->color);
    gw_set_points(scene, &scene->nodes, "polygon", points.items, points.count, body->origin);
    gw_append(&scene->nodes, "polygons = [");
    for (int t = 0; t < region->triangle_count; t++) {
        const int *corners = region->triangles + 3 * t;
        gw_append_format(&scene->nodes, "%s%s(%d, %d, %d)", t > 0 ? ", " : "",
                         scene->is_godot_3 ? "PoolIntArray" : "PackedInt32Array", corners[0],
                         corners[1], corners[2]);
    }
    gw_append(&scene->nodes, "]\n");
}

static void set_physics_material(scene_writer *writer, int index)
{
    const gw_material *material = writer->level->materials[index];
    if (writer->physics_materials[index] == GW_NONE) {
        writer->physics_materials[index] = gw_begin_resource(&writer->scene, "PhysicsMaterial");
        gw_set_number(&writer->scene.resources, "friction", material->friction);
        gw_set_number(&writer->scene.resources, "bounce", material->restitution);
    }
    gw_set_resource(&writer->scene, "physics_material_override", writer->physics_materials[index]);
}

// Godot 3's KinematicBody2D has no material.
static const char *node_type(const gw_scene_text *scene, const gw_body *body)
{
    static const char *const types[][2] = {
        [GW_BODY_STATIC] = {"StaticBody2D", "StaticBody2D"},
        [GW_BODY_KINEMATIC] = {"AnimatableBody2D", "KinematicBody2D"},
        [GW_BODY_DYNAMIC] = {"RigidBody2D", "RigidBody2D"},
    };
    return body->sensor ? "Area2D" : types[body->type][scene->is_godot_3];
}

static void set_motion(scene_writer *writer, int index)
{
    const gw_body *body = writer->level->bodies[index];
    gw_scene_text *scene = &writer->scene;
    gw_set_number(&scene->nodes, "mass", writer->masses[index]);
    gw_append(&scene->nodes, body->bullet ? "continuous_cd = 2\n" : "");
    if (body->fixed_rotation) {
        gw_append(&scene->nodes, scene->is_godot_3 ? "mode = 2\n" : "lock_rotation = true\n");
    }
    gw_append(&scene->nodes, scene->is_godot_3 ? "" : "center_of_mass_mode = 1\n");
}

// `material` is the one that the node has, and `wanted` the one whose shapes it gets.
static void add_body_node(scene_writer *writer, int index, const char *name, int material,
                          int wanted)
{
    const gw_body *body = writer->level->bodies[index];
    const gw_material *made_of = writer->level->materials[material];
    gw_scene_text *scene = &writer->scene;
    const char *path = gw_begin_node(scene, ".", name, node_type(scene, body));
    writer->body_paths[index] = path;
    gw_set_vector(&scene->nodes, "position", body->origin);
    gw_set_number(&scene->nodes, "collision_layer", (uint32_t)body->category);
    gw_set_number(&scene->nodes, "collision_mask", (uint32_t)body->mask);
    if (!body->sensor && !(scene->is_godot_3 && body->type == GW_BODY_KINEMATIC)) {
        set_physics_material(writer, material);
    }
    if (!body->sensor && body->type == GW_BODY_DYNAMIC) {
        set_motion(writer, index);
    }
    const gw_property metadata[] = {
        TEXT("id", body->id),
        TEXT("name", body->name),
        TEXT("material", made_of->name),
        FLAG("deadly", made_of->deadly),
        FLAG("sticky", made_of->sticky),
        NUMBER("drag", made_of->drag),
        RECORD("properties", body->properties),
    };
    gw_set_metadata(scene, metadata, GW_COUNT_OF(metadata));
    for (int i = 0; i < body->region_count && !body->sensor; i++) {
        if (is_of(wanted, body->regions[i].material)) {
            add_polygon(writer, path, body, &body->regions[i]);
        }
    }
    add_shapes(writer, path, body, wanted);
}

// Call it just before the material's share grows.
static void note_material(scene_writer *writer, int material)
{
    if (writer->shares[material] == 0) {
        GW_PUSH(writer->scene.arena, writer->used, (gw_keyed){(uint64_t)material, material});
    }
}

// How much of the body each material is: its area in square metres, and a little for a line.
static void measure_materials(scene_writer *writer, const gw_body *body)
{
    const gw_level *level = writer->level;
    double *shares = writer->shares;
    writer->used.count = 0;
    for (int r = 0; r < body->region_count; r++) {
        const gw_region *region = &body->regions[r];
        note_material(writer, region->material);
        for (const gw_ring *ring = region->rings; ring < region->rings + region->ring_count;
             ring++) {
            for (int i = 2; i < ring->count; i++) {
                gw_vec2 first = ring->points[0];
                double twice =
                    gw_cross(gw_sub(ring->points[i - 1], first), gw_sub(ring->points[i], first));
                shares[region->material] +=
                    twice / 2 / level->pixels_per_meter / level->pixels_per_meter;
            }
        }
    }
    for (int c = 0; c < body->chain_count; c++) {
        const gw_chain *chain = &body->chains[c];
        for (int i = 0; i < chain->count - !chain->loop; i++) {
            note_material(writer, chain->materials[i]);
            shares[chain->materials[i]] = gw_most(shares[chain->materials[i]], 1e-3);
        }
    }
    gw_sort_keyed(writer->scene.arena, writer->used.items, writer->used.count);
}

static void add_body(scene_writer *writer, int index)
{
    const gw_level *level = writer->level;
    const gw_body *body = level->bodies[index];
    gw_arena *arena = writer->scene.arena;
    double *shares = writer->shares;
    measure_materials(writer, body);
    const char *name = *body->name ? body->name : body->id;
    int largest = GW_NONE;
    for (int i = 0; i < writer->used.count; i++) {
        int m = writer->used.items[i].index;
        writer->masses[index] += shares[m] * level->materials[m]->density;
        largest =
            shares[m] > 0 && (largest == GW_NONE || shares[m] > shares[largest]) ? m : largest;
    }
    writer->masses[index] = writer->masses[index] > 0 ? writer->masses[index] : 1;
    if (largest == GW_NONE) {
        writer->body_paths[index] =
            gw_begin_node(&writer->scene, ".", name, node_type(&writer->scene, body));
    } else if (body->type != GW_BODY_STATIC || body->sensor) {
        add_body_node(writer, index, name, largest, ANY_MATERIAL);
    } else {
        for (int i = 0; i < writer->used.count; i++) {
            int m = writer->used.items[i].index;
            if (shares[m] > 0) {
                const char *part = gw_format_text(arena, "%s %s", name, level->materials[m]->name);
                add_body_node(writer, index, m == largest ? name : part, m, m);
            }
        }
    }
    for (int i = 0; i < writer->used.count; i++) {
        shares[writer->used.items[i].index] = 0;
    }
}

const char *gw_godot_shortfall(const gw_joint *joint)
{
    if (joint->type == GW_JOINT_ROPE) {
        return "Godot has no rope, so the joint is only a marker; make it a spring, or a chain of "
               "hinges";
    }
    if (joint->type == GW_JOINT_ROD || joint->type == GW_JOINT_WELD) {
        return "Godot has no rod or weld, so the joint is only a marker; use a spring, or one body";
    }
    if (joint->type == GW_JOINT_SLIDER) {
        return "Godot's groove lets its body turn, and has no motor; tag the body norotate";
    }
    if (joint->type == GW_JOINT_WHEEL) {
        return "Godot has no wheel joint, so this is a pin with no suspension or motor; drive the "
               "wheel from a script";
    }
    bool has_more = joint->has_min || joint->has_max || joint->has_motor;
    return has_more ? "its limits and motor need a hinge in Godot 4.2 or later; check them there"
                    : NULL;
}

// These joints lie along their node's +y.
static void set_axis(gw_buffer *out, gw_vec2 start, gw_vec2 way)
{
    gw_set_vector(out, "position", start);
    gw_set_number(out, "rotation", gw_angle(way) - GW_PI / 2);
}

static void set_joint(scene_writer *writer, const gw_joint *joint, bool a_moves)
{
    gw_buffer *out = &writer->scene.nodes;
    gw_vec2 way = gw_sub(joint->points[joint->point_count - 1], joint->points[0]);
    if (joint->type == GW_JOINT_SPRING) {
        double rate = 2 * GW_PI * joint->stiffness;
        double mass = writer->masses[a_moves ? joint->a : joint->b];
        set_axis(out, joint->points[a_moves], gw_mul(way, a_moves ? -1 : 1));
        gw_set_number(out, "length", gw_length(way));
        gw_set_number(out, "rest_length", joint->length);
        gw_set_number(out, "stiffness", mass * rate * rate);
        gw_set_number(out, "damping", 2 * mass * joint->damping * rate);
    } else if (joint->type == GW_JOINT_SLIDER) {
        double min = joint->has_min ? joint->min : -1e4;
        set_axis(out, gw_mul_add(joint->points[!a_moves], min, gw_normalize(way)), way);
        gw_set_number(out, "length", (joint->has_max ? joint->max : 1e4) - min);
        gw_set_number(out, "initial_offset", -min);
    } else {
        gw_set_vector(out, "position", joint->points[joint->point_count - 1]);
    }
    if (joint->type == GW_JOINT_HINGE && !writer->scene.is_godot_3) {
        gw_append(out, joint->has_min || joint->has_max ? "angular_limit_enabled = true\n" : "");
        gw_set_number(out, "angular_limit_lower", joint->has_min ? joint->min : -GW_PI);
        gw_set_number(out, "angular_limit_upper", joint->has_max ? joint->max : GW_PI);
        gw_append(out, joint->has_motor ? "motor_enabled = true\n" : "");
        gw_set_number(out, "motor_target_velocity", joint->motor);
    }
}

static const char *marker_type(const gw_scene_text *scene)
{
    return scene->is_godot_3 ? "Position2D" : "Marker2D";
}

static void add_joint(scene_writer *writer, const gw_joint *joint)
{
    static const char *const types[GW_JOINT_WHEEL + 1] = {
        [GW_JOINT_HINGE] = "PinJoint2D",
        [GW_JOINT_SPRING] = "DampedSpringJoint2D",
        [GW_JOINT_SLIDER] = "GrooveJoint2D",
        [GW_JOINT_WHEEL] = "PinJoint2D",
    };
    gw_scene_text *scene = &writer->scene;
    const char *type = types[joint->type];
    bool a_moves = writer->level->bodies[joint->a]->type == GW_BODY_DYNAMIC;
    gw_begin_node(scene, ".", *joint->name ? joint->name : joint->id,
                  type ? type : marker_type(scene));
    set_joint(writer, joint, a_moves);
    if (type) {
        gw_set_node_path(scene, "node_a", writer->body_paths[a_moves ? joint->b : joint->a]);
        gw_set_node_path(scene, "node_b", writer->body_paths[a_moves ? joint->a : joint->b]);
        gw_append(&scene->nodes, joint->collide ? "disable_collision = false\n" : "");
    }
    const gw_property metadata[] = {
        TEXT("id", joint->id),
        TEXT("type", gw_joint_type_name(joint->type)),
        TEXT("a", writer->body_paths[joint->a]),
        TEXT("b", writer->body_paths[joint->b]),
        NUMBER("length", joint->length),
        RECORD("properties", joint->properties),
    };
    gw_set_metadata(scene, metadata, GW_COUNT_OF(metadata));
}

static void add_entity(gw_scene_text *scene, const gw_entity *entity)
{
    const char *name = *entity->name ? entity->name : *entity->kind ? entity->kind : entity->id;
    const char *path = gw_begin_node(scene, ".", name, marker_type(scene));
    gw_set_vector(&scene->nodes, "position", entity->position);
    gw_set_number(&scene->nodes, "rotation", entity->angle);
    const gw_property metadata[] = {
        TEXT("id", entity->id),
        TEXT("name", entity->name),
        TEXT("kind", entity->kind),
        TEXT("layer", entity->layer),
        NUMBER("width", entity->width),
        NUMBER("height", entity->height),
        RECORD("properties", entity->properties),
    };
    gw_set_metadata(scene, metadata, GW_COUNT_OF(metadata));
    if (entity->point_count > 0) {
        gw_begin_node(scene, path, "points", "Line2D");
        gw_append(&scene->nodes, "visible = false\n");
        gw_set_number(&scene->nodes, "rotation", -entity->angle);
        gw_set_points(scene, &scene->nodes, "points", entity->points, entity->point_count,
                      entity->position);
    }
}

void gw_write_godot_scene(gw_buffer *buffer, const gw_level *level, int version)
{
    gw_arena *scratch = gw_arena_open(buffer->arena);
    gw_level whole = *level;
    gw_add_missing_triangles(scratch, &whole);
    scene_writer writer = {
        .scene = {scratch, version == 3, {.arena = scratch}, {.arena = scratch}, 0, {0}},
        .level = &whole,
        .physics_materials = gw_filled_ints(scratch, level->material_count, GW_NONE),
        .body_paths = GW_ZEROED(scratch, const char *, level->body_count),
        .masses = GW_ZEROED(scratch, double, level->body_count),
        .shares = GW_ZEROED(scratch, double, level->material_count),
    };
    gw_begin_node(&writer.scene, NULL, "Level", "Node2D");
    const gw_property metadata[] = {NUMBER("pixels_per_meter", level->pixels_per_meter),
                                    RECORD("properties", level->properties)};
    gw_set_metadata(&writer.scene, metadata, GW_COUNT_OF(metadata));
    for (int i = 0; i < level->body_count; i++) {
        add_body(&writer, i);
    }
    for (int i = 0; i < level->joint_count; i++) {
        add_joint(&writer, level->joints[i]);
    }
    for (int i = 0; i < level->entity_count; i++) {
        add_entity(&writer.scene, level->entities[i]);
    }
    gw_append_format(buffer, "[gd_scene load_steps=%d format=%d]\n",
                     writer.scene.resource_count + 1, version - 1);
    gw_append(buffer, gw_buffer_text(&writer.scene.resources));
    gw_append(buffer, gw_buffer_text(&writer.scene.nodes));
    gw_arena_close(scratch);
}
