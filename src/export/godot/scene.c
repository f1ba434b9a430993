// Godot's plane is a level's own: pixels, with y down. The root's children are the art that stands
// still, the bodies, the joints and paths, and the entities.
#include "export/godot/scene.h"

#include "export/godot/writer.h"
#include "level/refit.h"
#include "math/trig.h"

#include <string.h>

typedef struct scene_option {
    const char *kind;
    const char *file;
} scene_option;

static scene_option read_scene_option(gw_arena *arena, const gw_export_options *options, int index)
{
    const char *given = options->godot_scenes ? options->godot_scenes[index] : NULL;
    const char *pair = given ? given : "";
    const char *equals = strchr(pair, '=');
    if (!equals || gw_is_blank(equals + 1)) {
        gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE,
                "'%s' does not name a kind and its scene; write one like coin=res://coin.tscn",
                pair);
    }
    size_t length = (size_t)(equals - pair);
    while (length > 0 && gw_is_space(pair[length - 1])) {
        length--;
    }
    return (scene_option){gw_copy_slice(arena, pair, length), gw_skip_space(equals + 1)};
}

const char *gw_scene_of_kind(gw_arena *arena, const gw_export_options *options, const char *kind)
{
    const char *file = NULL;
    for (int i = 0; i < options->godot_scene_count; i++) {
        scene_option option = read_scene_option(arena, options, i);
        file = gw_same_text_any_case(option.kind, kind) ? option.file : file;
    }
    return file;
}

const char *gw_begin_entity(gw_scene_text *scene, const gw_export_options *options,
                            const gw_entity *entity, const char *marker)
{
    const char *name = *entity->name ? entity->name : *entity->kind ? entity->kind : entity->id;
    const char *file = gw_scene_of_kind(scene->arena, options, entity->kind);
    const char *path =
        file ? gw_begin_instance(scene, name, file) : gw_begin_node(scene, ".", name, marker);
    const gw_property metadata[] = {
        GW_TEXT_ENTRY("id", entity->id),
        GW_TEXT_ENTRY("name", entity->name),
        GW_TEXT_ENTRY("kind", entity->kind),
        GW_TEXT_ENTRY("layer", entity->layer),
        GW_NUMBER_ENTRY("width", entity->width),
        GW_NUMBER_ENTRY("height", entity->height),
        GW_RECORD_ENTRY("properties", entity->properties),
    };
    gw_set_metadata(scene, metadata, GW_COUNT_OF(metadata));
    return path;
}

// Its points are given twice: a Line2D's are the easier to read, and a Path2D can be followed.
static void add_entity_points(gw_scene_text *scene, const gw_entity *entity,
                              const gw_scene_object *object)
{
    gw_transform unturned = gw_compose(gw_inverse(object->frame), gw_translation(entity->position));
    gw_begin_node(scene, object->path, "points", "Line2D");
    gw_append(&scene->nodes, "visible = false\n");
    gw_set_transform(&scene->nodes, unturned);
    gw_set_points(scene, &scene->nodes, "points", entity->points, entity->point_count,
                  entity->position);
    gw_begin_node(scene, object->path, "path", "Path2D");
    gw_set_transform(&scene->nodes, unturned);
    gw_set_curve(scene, entity->points, entity->point_count, entity->closed, entity->position);
}

static void add_entity(gw_scene_writer *writer, const gw_entity *entity, gw_scene_object *object)
{
    gw_scene_text *scene = &writer->scene;
    object->path = gw_begin_entity(scene, writer->options, entity,
                                   scene->is_godot_3 ? "Position2D" : "Marker2D");
    object->is_instance = gw_scene_of_kind(scene->arena, writer->options, entity->kind) != NULL;
    object->frame = gw_rotation(gw_direction(entity->angle));
    object->frame.origin = entity->position;
    gw_set_vector(&scene->nodes, "position", entity->position);
    gw_set_number(&scene->nodes, "rotation", entity->angle);
    if (entity->flip_x || entity->flip_y) {
        gw_vec2 scale = {entity->flip_x ? -1 : 1, entity->flip_y ? -1 : 1};
        gw_set_vector(&scene->nodes, "scale", scale);
        object->frame = gw_compose(object->frame, gw_scaling(scale.x, scale.y));
    }
    if (entity->point_count > 0) {
        add_entity_points(scene, entity, object);
    }
}

static void warn_of_unused_scenes(const gw_scene_writer *writer)
{
    gw_arena *arena = writer->scene.arena;
    int count = writer->level->entity_count;
    const char **kinds = GW_ALLOC(arena, const char *, count);
    for (int i = 0; i < count; i++) {
        kinds[i] = writer->level->entities[i]->kind;
    }
    for (int i = 0; i < writer->options->godot_scene_count; i++) {
        const char *kind = read_scene_option(arena, writer->options, i).kind;
        bool is_used = false;
        for (int e = 0; e < count; e++) {
            is_used |= gw_same_text_any_case(kinds[e], kind);
        }
        int meant = is_used ? GW_NONE : gw_nearest_word(kind, kinds, count);
        if (meant != GW_NONE) {
            gw_warn_in_scene(
                writer, kind, "",
                gw_format_text(
                    arena, "a scene is given for this kind, but no entity has it; did you mean %s?",
                    kinds[meant]));
        }
    }
}

static const gw_physics *describe_physics(gw_arena *arena, const gw_level *level)
{
    gw_physics_options options = gw_default_physics_options();
    options.units_per_meter = level->pixels_per_meter;
    options.y_down = options.pieces = true;
    options.host = gw_host_of(arena);
    gw_error error;
    gw_physics *physics = gw_describe_physics(level, &options, &error);
    if (!physics) {
        gw_pass_on(arena, &error);
    }
    gw_arena_defer(arena, gw_free, physics);
    return physics;
}

bool gw_write_godot_scene(gw_buffer *buffer, const gw_level *level,
                          const gw_export_options *options, gw_report *report)
{
    gw_arena *scratch = gw_arena_open(buffer->arena);
    gw_level whole = *level;
    gw_add_missing_triangles(scratch, &whole);
    gw_scene_writer writer = {
        .scene = gw_begin_scene(scratch, options->godot == 3),
        .level = &whole,
        .options = options,
        .report = report,
        .physics = describe_physics(scratch, level),
        .has_art = options->art && options->godot != 3,
        .objects = GW_ZEROED(scratch, gw_scene_object, level->body_count + level->entity_count),
    };
    gw_begin_node(&writer.scene, NULL, "Level", "Node2D");
    const gw_property metadata[] = {GW_NUMBER_ENTRY("pixels_per_meter", level->pixels_per_meter),
                                    GW_RECORD_ENTRY("properties", level->properties)};
    gw_set_metadata(&writer.scene, metadata, GW_COUNT_OF(metadata));
    if (!writer.scene.is_godot_3) {
        gw_vec2 size = gw_sub(level->bounds.max, level->bounds.min);
        gw_set_numbers(&writer.scene.nodes, "metadata/bounds", "Rect2",
                       (double[]){level->bounds.min.x, level->bounds.min.y, size.x, size.y}, 4);
    }
    const char *art = writer.has_art ? gw_begin_node(&writer.scene, ".", "Art", "Node2D") : NULL;
    if (level->navigation) {
        gw_add_scene_navigation(&writer.scene, level->navigation);
    }
    if (options->occluders) {
        gw_add_scene_occluders(&writer.scene, level);
    }
    gw_add_scene_bodies(&writer);
    gw_add_scene_mechanisms(&writer);
    for (int i = 0; i < level->entity_count; i++) {
        add_entity(&writer, level->entities[i], &writer.objects[level->body_count + i]);
    }
    if (art) {
        gw_add_scene_art(&writer, art);
    }
    if (options->godot_addon && !writer.scene.is_godot_3) {
        gw_begin_node(&writer.scene, ".", "Seams", "Node");
        gw_set_script(&writer.scene, "seams");
    }
    warn_of_unused_scenes(&writer);
    gw_warn_of_losses(&writer);
    gw_append_scene(buffer, &writer.scene);
    gw_arena_close(scratch);
    return writer.scene.needs_addon;
}
