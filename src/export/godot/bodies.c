// Bodies and their colliders. A physics material belongs to a whole body in Godot, so a body that
// does not move becomes one for each of its materials.
#include "export/godot/writer.h"

#include "base/sort.h"

#define ANY_MATERIAL (-2)
#define LINE_WIDTH 2

typedef struct body_writer {
    gw_scene_writer *writer;
    const gw_body *source;
    const gw_physics_body *body;
    gw_scene_object *object;
    int *physics_materials;  // their ids, or GW_NONE
    double *shares;          // of each material in the body; all 0 between bodies
    GW_ARRAY(gw_keyed) used; // the materials that have one, in order
} body_writer;

static bool is_of(int wanted, int material)
{
    return wanted == ANY_MATERIAL || wanted == material;
}

// Godot has no chains, only unconnected segments.
static int add_segments(gw_scene_text *scene, const gw_physics_shape *chain)
{
    int count = 2 * (chain->count - 1);
    gw_vec2 *ends = GW_ALLOC(scene->arena, gw_vec2, count);
    for (int i = 0; i < count; i++) {
        ends[i] = chain->points[(i + 1) / 2];
    }
    int id = gw_begin_resource(scene, "ConcavePolygonShape2D");
    gw_set_points(scene, &scene->resources, "segments", ends, count, (gw_vec2){0, 0});
    return id;
}

static void add_shape(const body_writer *work, const char *parent, const gw_physics_shape *shape)
{
    gw_scene_text *scene = &work->writer->scene;
    gw_begin_node(scene, parent, "shape", "CollisionShape2D");
    gw_set_flag(&scene->nodes, "one_way_collision", work->body->one_way);
    if (shape->type == GW_PHYSICS_CIRCLE) {
        gw_set_resource(scene, "shape", gw_begin_resource(scene, "CircleShape2D"));
        gw_set_number(&scene->resources, "radius", shape->radius);
        gw_set_vector(&scene->nodes, "position", shape->points[0]);
    } else if (shape->type == GW_PHYSICS_POLYGON) {
        gw_set_resource(scene, "shape", gw_begin_resource(scene, "ConvexPolygonShape2D"));
        gw_set_points(scene, &scene->resources, "points", shape->points, shape->count,
                      (gw_vec2){0, 0});
    } else {
        gw_set_resource(scene, "shape", add_segments(scene, shape));
    }
}

static void add_polygon(gw_scene_writer *writer, const char *parent, const gw_body *body,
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

static void add_line(gw_scene_writer *writer, const char *parent, const gw_body *body,
                     const gw_chain *chain)
{
    gw_scene_text *scene = &writer->scene;
    gw_vec2 *points = GW_ALLOC(scene->arena, gw_vec2, chain->count + 1);
    for (int i = 0; i <= chain->count; i++) {
        points[i] = chain->points[i % chain->count];
    }
    gw_begin_node(scene, parent, "line", "Line2D");
    gw_set_points(scene, &scene->nodes, "points", points, chain->count + chain->loop, body->origin);
    gw_set_number(&scene->nodes, "width", LINE_WIDTH);
    gw_set_color(&scene->nodes, "default_color",
                 writer->level->materials[chain->materials[0]]->color);
}

// In place of art.
static void add_plain_colors(const body_writer *work, const char *parent, int wanted)
{
    const gw_body *body = work->source;
    for (int i = 0; i < body->region_count; i++) {
        if (is_of(wanted, body->regions[i].material)) {
            add_polygon(work->writer, parent, body, &body->regions[i]);
        }
    }
    for (int c = 0; c < body->chain_count; c++) {
        const gw_chain *chain = &body->chains[c];
        bool is_line =
            chain->two_sided || (body->one_way && (!chain->loop || body->region_count == 0));
        if (is_line && is_of(wanted, chain->materials[0])) {
            add_line(work->writer, parent, body, chain);
        }
    }
}

static void set_physics_material(const body_writer *work, int index)
{
    gw_scene_text *scene = &work->writer->scene;
    const gw_material *material = work->writer->level->materials[index];
    if (work->physics_materials[index] == GW_NONE) {
        work->physics_materials[index] = gw_begin_resource(scene, "PhysicsMaterial");
        gw_set_number(&scene->resources, "friction", material->friction);
        gw_set_number(&scene->resources, "bounce", material->restitution);
    }
    gw_set_resource(scene, "physics_material_override", work->physics_materials[index]);
}

// Godot's own inertia is wrong for a body of several shapes, and its bodies are damped unless they
// say otherwise. Of its two kinds of continuous collision, only the ray stops a bullet.
static void set_motion(gw_scene_text *scene, const gw_physics_body *body)
{
    gw_buffer *out = &scene->nodes;
    gw_set_number(out, "mass", body->mass);
    gw_set_number(out, "inertia", body->inertia);
    gw_append(out, body->bullet ? "continuous_cd = 1\n" : "");
    if (scene->is_godot_3) {
        gw_append(out, body->fixed_rotation ? "mode = 2\n" : "");
        return;
    }
    gw_set_flag(out, "lock_rotation", body->fixed_rotation);
    gw_append(out, "center_of_mass_mode = 1\nlinear_damp_mode = 1\nangular_damp_mode = 1\n");
    gw_set_vector(out, "center_of_mass", body->center);
}

// Begins a node of the physics body's own type.
static const char *begin_body(const body_writer *work, const char *name)
{
    static const char *const types[][2] = {
        [GW_BODY_STATIC] = {"StaticBody2D", "StaticBody2D"},
        [GW_BODY_KINEMATIC] = {"AnimatableBody2D", "KinematicBody2D"},
        [GW_BODY_DYNAMIC] = {"RigidBody2D", "RigidBody2D"},
    };
    gw_scene_text *scene = &work->writer->scene;
    const char *path = gw_begin_node(scene, ".", name, types[work->body->type][scene->is_godot_3]);
    gw_set_vector(&scene->nodes, "position", work->source->origin);
    if (work->body->type == GW_BODY_DYNAMIC) {
        set_motion(scene, work->body);
    }
    return path;
}

static void set_metadata(const body_writer *work, int material)
{
    const gw_material *made_of =
        material == GW_NONE ? &(gw_material){.name = ""} : work->writer->level->materials[material];
    const gw_property metadata[] = {
        GW_TEXT_ENTRY("id", work->source->id),
        GW_TEXT_ENTRY("name", work->source->name),
        GW_TEXT_ENTRY("material", made_of->name),
        GW_FLAG_ENTRY("deadly", made_of->deadly),
        GW_FLAG_ENTRY("sticky", made_of->sticky),
        GW_NUMBER_ENTRY("drag", made_of->drag),
        GW_NUMBER_ENTRY("group", work->body->group),
        GW_RECORD_ENTRY("properties", work->source->properties),
    };
    gw_set_metadata(&work->writer->scene, metadata, GW_COUNT_OF(metadata));
}

// Ends the properties of a node, and gives it the shapes of the material that is `wanted`.
static void fill_node(const body_writer *work, const char *path, int material, int wanted)
{
    gw_buffer *out = &work->writer->scene.nodes;
    gw_set_number(out, "collision_layer", (uint32_t)work->body->category);
    gw_set_number(out, "collision_mask", (uint32_t)work->body->mask);
    set_metadata(work, material);
    for (int i = 0; i < work->body->shape_count; i++) {
        if (is_of(wanted, work->body->shapes[i]->material)) {
            add_shape(work, path, work->body->shapes[i]);
        }
    }
}

// Godot 3's KinematicBody2D has no material.
static const char *add_solid(const body_writer *work, const char *name, int material, int wanted)
{
    const char *path = begin_body(work, name);
    if (material != GW_NONE &&
        !(work->writer->scene.is_godot_3 && work->body->type == GW_BODY_KINEMATIC)) {
        set_physics_material(work, material);
    }
    fill_node(work, path, material, wanted);
    if (!work->writer->has_art) {
        add_plain_colors(work, path, wanted);
    }
    return path;
}

// An Area2D neither falls nor takes a joint, so one that must rides on a body without shapes.
static void add_sensor(const body_writer *work, const char *name, int material)
{
    gw_scene_text *scene = &work->writer->scene;
    gw_scene_object *object = work->object;
    if (work->body->type == GW_BODY_DYNAMIC || object->is_jointed) {
        object->path = begin_body(work, name);
        set_metadata(work, material);
        object->sensor = gw_begin_node(scene, object->path, "sensor", "Area2D");
    } else {
        object->path = object->sensor = gw_begin_node(scene, ".", name, "Area2D");
        gw_set_vector(&scene->nodes, "position", work->source->origin);
    }
    if (work->source->target_count > 0 && !scene->is_godot_3) {
        gw_set_script(scene, "sensor");
        gw_set_flag(&scene->nodes, "latch", work->source->latch);
        object->targets_at = scene->nodes.size;
    }
    fill_node(work, object->sensor, material, ANY_MATERIAL);
}

// A line counts for next to nothing.
static double share_of(const gw_physics_shape *shape)
{
    double twice_area = 0;
    for (int i = 2; shape->type == GW_PHYSICS_POLYGON && i < shape->count; i++) {
        gw_vec2 first = shape->points[0];
        twice_area +=
            gw_cross(gw_sub(shape->points[i - 1], first), gw_sub(shape->points[i], first));
    }
    return gw_most(twice_area, 1e-9);
}

// Lists the body's materials, and returns that of which it has most; or GW_NONE.
static int measure_materials(body_writer *work)
{
    gw_arena *arena = work->writer->scene.arena;
    int largest = GW_NONE;
    work->used.count = 0;
    for (int i = 0; i < work->body->shape_count; i++) {
        int material = work->body->shapes[i]->material;
        if (work->shares[material] == 0) {
            GW_PUSH(arena, work->used, (gw_keyed){(uint64_t)material, material});
        }
        work->shares[material] += share_of(work->body->shapes[i]);
        largest = largest == GW_NONE || work->shares[material] > work->shares[largest] ? material
                                                                                       : largest;
    }
    gw_sort_keyed(arena, work->used.items, work->used.count);
    return largest;
}

static bool feel_alike(const gw_material *a, const gw_material *b)
{
    return a->friction == b->friction && a->restitution == b->restitution &&
           a->deadly == b->deadly && a->sticky == b->sticky && a->drag == b->drag;
}

static void add_body(body_writer *work)
{
    const gw_material *const *materials = work->writer->level->materials;
    gw_arena *arena = work->writer->scene.arena;
    const gw_body *body = work->source;
    const char *name = *body->name ? body->name : body->id;
    int largest = measure_materials(work);
    bool splits = body->type == GW_BODY_STATIC && !body->sensor;
    if (body->sensor) {
        add_sensor(work, name, largest);
    } else {
        work->object->path = add_solid(work, name, largest, splits ? largest : ANY_MATERIAL);
    }
    bool is_uniform = true;
    for (int i = 0; i < work->used.count; i++) {
        int material = work->used.items[i].index;
        work->shares[material] = 0;
        is_uniform &= feel_alike(materials[material], materials[largest]);
        if (splits && material != largest) {
            const char *part = gw_format_text(arena, "%s %s", name, materials[material]->name);
            GW_PUSH(arena, work->object->parts, add_solid(work, part, material, material));
        }
    }
    if (!splits && !is_uniform) {
        gw_warn_in_scene(work->writer, body->name, body->id,
                         "in Godot a sensor or a moving body has one material, so all of it is "
                         "like its largest part; make each part a body of its own");
    }
}

void gw_add_scene_bodies(gw_scene_writer *writer)
{
    const gw_level *level = writer->level;
    body_writer work = {
        .writer = writer,
        .physics_materials = gw_filled_ints(writer->scene.arena, level->material_count, GW_NONE),
        .shares = GW_ZEROED(writer->scene.arena, double, level->material_count),
    };
    for (int i = 0; i < level->joint_count; i++) {
        writer->objects[level->joints[i]->a].is_jointed = true;
        writer->objects[level->joints[i]->b].is_jointed = true;
    }
    for (int i = 0; i < level->body_count; i++) {
        work.source = level->bodies[i];
        work.body = writer->physics->bodies[i];
        work.object = &writer->objects[i];
        work.object->frame = gw_translation(work.source->origin);
        add_body(&work);
    }
}
