// Reads a level's JSON: its heading, materials, bodies, joints, entities and art.
#include "store/level_json.h"

#include "base/encoding.h"
#include "base/limits.h"
#include "level/precision.h"
#include "math/vector.h"
#include "store/art_json.h"
#include "store/collider_reader.h"
#include "store/level_format.h"
#include "store/material_fields.h"
#include "store/mechanism_reader.h"
#include "store/mirror.h"
#include "store/navigation_json.h"
#include "store/volume_file.h"

#include <math.h>

// A body, joint, entity or image, for the checks that need the whole level.
typedef struct listed {
    const char **id;
    const char *kind;
    int index;
    gw_place place;
} listed;

typedef struct level_context {
    gw_collider_context colliders; // first, so that a pointer to this is also one to that
    gw_level level;
    GW_ARRAY(listed) objects;
} level_context;

static void list_object(gw_store_reader *reader, const char *kind, int index, const char **id,
                        gw_place place)
{
    level_context *context = reader->context;
    GW_PUSH(reader->json.scratch, context->objects, (listed){id, kind, index, place});
}

typedef struct stored_material {
    gw_material material;
    const char *base;
    gw_place place;
} stored_material;

static void read_material(gw_store_reader *reader, void *target)
{
    stored_material *stored = target;
    const gw_field base = {"base", gw_read_text, &stored->base};
    stored->place = gw_read_material(reader, &stored->material, NULL, &base, 1);
}

static void read_materials(gw_store_reader *reader)
{
    level_context *context = reader->context;
    gw_table *names = &context->colliders.materials;
    int count;
    stored_material *stored = gw_read_list(reader, read_material, sizeof *stored, &count);
    const gw_material **materials = GW_ALLOC(reader->arena, const gw_material *, count);
    for (int i = 0; i < count; i++) {
        int *index = gw_table_slot(reader->json.scratch, names, stored[i].material.name);
        if (*index != GW_NONE) {
            gw_fail(reader->arena, GW_BAD_INPUT, stored[i].place,
                    "two materials have this name; rename or remove one");
        }
        *index = i;
        materials[i] = &stored[i].material;
    }
    for (int i = 0; i < count; i++) {
        int base = stored[i].base ? gw_table_get(names, stored[i].base) : i;
        if (base == GW_NONE || (base != i && stored[base].base)) {
            gw_fail(reader->arena, GW_BAD_INPUT, stored[i].place,
                    "\"base\" cannot be \"%.60s\"; name a material that has no base itself",
                    stored[i].base);
        }
        stored[i].material.base = base;
    }
    context->level.materials = materials;
    context->level.material_count = count;
}

static void read_bits(gw_store_reader *reader, void *target)
{
    *(uint64_t *)target = gw_json_uint64(&reader->json);
}

static void read_body_type(gw_store_reader *reader, void *target)
{
    const char *names[GW_BODY_DYNAMIC + 1];
    for (int i = 0; i < GW_COUNT_OF(names); i++) {
        names[i] = gw_body_type_name((gw_body_type)i);
    }
    *(gw_body_type *)target = (gw_body_type)gw_read_choice(reader, names, GW_COUNT_OF(names));
}

static void read_circle(gw_store_reader *reader, void *target)
{
    gw_circle *circle = target;
    const gw_field fields[] = {
        {"x", gw_read_coordinate, &circle->center.x},
        {"y", gw_read_coordinate, &circle->center.y},
        {"radius", gw_read_positive, &circle->radius},
    };
    gw_read_form(reader, GW_FORM("a circle", fields, 3));
}

static void read_body(gw_store_reader *reader, void *target)
{
    const level_context *context = reader->context;
    gw_body *body = GW_ALLOC(reader->arena, gw_body, 1);
    *body = (gw_body){.id = "", .name = "", .category = 1, .mask = UINT64_MAX};
    const gw_field fields[] = {
        {"id", gw_read_text, &body->id},
        {"name", gw_read_name, &body->name},
        {"type", read_body_type, &body->type},
        {"sensor", gw_read_flag, &body->sensor},
        {"one_way", gw_read_flag, &body->one_way},
        {"bullet", gw_read_flag, &body->bullet},
        {"fixed_rotation", gw_read_flag, &body->fixed_rotation},
        {"group", gw_read_int, &body->group},
        {"category", read_bits, &body->category},
        {"mask", read_bits, &body->mask},
        {"origin", gw_read_point, &body->origin},
        {"circle", read_circle, &body->circle},
        {"properties", gw_read_properties, &body->properties},
        {"path", gw_read_body_path, &body->path},
        {"targets", gw_read_targets, body},
        {"latch", gw_read_flag, &body->latch},
        {"regions", gw_read_regions, body},
        {"pieces", gw_read_pieces, body},
        {"chains", gw_read_chains, body},
    };
    gw_place place = gw_read_form(reader, GW_FORM("a body", fields, 0));
    if (context->level.body_count == 0 && body->type != GW_BODY_STATIC) {
        gw_fail(reader->arena, GW_BAD_INPUT, place,
                "the first body is the terrain, which cannot move; put a static body before it");
    }
    if (body->path && body->type != GW_BODY_KINEMATIC) {
        gw_fail(reader->arena, GW_BAD_INPUT, place,
                "only a kinematic body follows a path; change its \"type\", or remove \"path\"");
    }
    list_object(reader, "body", context->level.body_count, &body->id, place);
    *(const gw_body **)target = body;
}

static void read_joint(gw_store_reader *reader, void *target)
{
    const level_context *context = reader->context;
    gw_joint *joint = GW_ALLOC(reader->arena, gw_joint, 1);
    gw_place place = gw_read_joint(reader, joint);
    list_object(reader, "joint", context->level.joint_count, &joint->id, place);
    *(const gw_joint **)target = joint;
}

static void read_normal(gw_store_reader *reader, void *target)
{
    int count;
    const double *parts = gw_read_list(reader, gw_read_number, sizeof *parts, &count);
    if (count != 3) {
        GW_JSON_FAIL(&reader->json, "\"normal\" is not a direction; write [x, y, z]");
    }
    *(gw_vec3 *)target = (gw_vec3){(float)parts[0], (float)parts[1], (float)parts[2]};
}

static void read_entity(gw_store_reader *reader, void *target)
{
    const level_context *context = reader->context;
    gw_entity *entity = GW_ALLOC(reader->arena, gw_entity, 1);
    *entity =
        (gw_entity){.id = "", .name = "", .kind = "", .layer = "", .z = GW_NOT_GIVEN, .scale = 1};
    gw_ring path = {0};
    const gw_field fields[] = {
        {"x", gw_read_coordinate, &entity->position.x},
        {"y", gw_read_coordinate, &entity->position.y},
        {"id", gw_read_text, &entity->id},
        {"name", gw_read_name, &entity->name},
        {"kind", gw_read_text, &entity->kind},
        {"layer", gw_read_text, &entity->layer},
        {"angle", gw_read_number, &entity->angle},
        {"width", gw_read_not_negative, &entity->width},
        {"height", gw_read_not_negative, &entity->height},
        {"points", gw_read_points, &path},
        {"closed", gw_read_flag, &entity->closed},
        {"flip_x", gw_read_flag, &entity->flip_x},
        {"flip_y", gw_read_flag, &entity->flip_y},
        {"z", gw_read_coordinate, &entity->z},
        {"scale", gw_read_positive, &entity->scale},
        {"normal", read_normal, &entity->normal},
        {"properties", gw_read_properties, &entity->properties},
    };
    gw_place place = gw_read_form(reader, GW_FORM("an entity", fields, 2));
    entity->has_z = !isnan(entity->z);
    entity->z = gw_given_or(entity->z, 0);
    entity->scale = entity->has_z ? entity->scale : 0;
    entity->points = path.points;
    entity->point_count = path.count;
    list_object(reader, "entity", context->level.entity_count, &entity->id, place);
    *(const gw_entity **)target = entity;
}

static void read_image(gw_store_reader *reader, void *target)
{
    const level_context *context = reader->context;
    gw_image *image = GW_ALLOC(reader->arena, gw_image, 1);
    gw_place place = gw_read_image(reader, image);
    list_object(reader, "image", context->level.image_count, &image->id, place);
    *(const gw_image **)target = image;
}

static void read_tile_layer(gw_store_reader *reader, void *target)
{
    const level_context *context = reader->context;
    gw_tile_layer *layer = GW_ALLOC(reader->arena, gw_tile_layer, 1);
    gw_place place = gw_read_tile_layer(reader, layer);
    list_object(reader, "layer", context->level.tile_layer_count, &layer->id, place);
    *(const gw_tile_layer **)target = layer;
}

static void read_bodies(gw_store_reader *reader, void *target)
{
    gw_level *level = target;
    level->bodies = gw_read_list(reader, read_body, sizeof(gw_body *), &level->body_count);
    if (level->body_count == 0) {
        GW_JSON_FAIL(&reader->json, "\"bodies\" is empty; give the terrain, if only as {}");
    }
}

static void read_joints(gw_store_reader *reader, void *target)
{
    gw_level *level = target;
    level->joints = gw_read_list(reader, read_joint, sizeof(gw_joint *), &level->joint_count);
}

static void read_entities(gw_store_reader *reader, void *target)
{
    gw_level *level = target;
    level->entities = gw_read_list(reader, read_entity, sizeof(gw_entity *), &level->entity_count);
}

static void read_images(gw_store_reader *reader, void *target)
{
    gw_level *level = target;
    level->images = gw_read_list(reader, read_image, sizeof(gw_image *), &level->image_count);
}

static void read_tile_layers(gw_store_reader *reader, void *target)
{
    gw_level *level = target;
    level->tile_layers =
        gw_read_list(reader, read_tile_layer, sizeof(gw_tile_layer *), &level->tile_layer_count);
}

static void read_bounds(gw_store_reader *reader, void *target)
{
    int count;
    const double *sides = gw_read_list(reader, gw_read_coordinate, sizeof(double), &count);
    if (count != 4 || sides[0] > sides[2] || sides[1] > sides[3]) {
        GW_JSON_FAIL(&reader->json,
                     "\"bounds\" is not a rectangle; write [min x, min y, max x, max y]");
    }
    *(gw_bounds *)target = (gw_bounds){{sides[0], sides[1]}, {sides[2], sides[3]}};
}

static void read_grid(gw_store_reader *reader, void *target)
{
    gw_read_positive(reader, target);
    int exponent;
    if (frexp(*(double *)target, &exponent) != 0.5 || exponent > 1) {
        GW_JSON_FAIL(&reader->json,
                     "\"grid\" is not a power of two up to 1; remove it to have one chosen");
    }
}

static void check_format(gw_json *json)
{
    gw_json value;
    if (gw_json_at_end(json) || gw_json_peek(json) != GW_JSON_OBJECT ||
        !gw_json_find(json, "format", &value)) {
        GW_JSON_FAIL(json, "this is not a level's JSON, which has \"format\": \"" GW_LEVEL_FORMAT
                           "\"; make one with groundwork build");
    }
    gw_check_format(json, "level", GW_LEVEL_FORMAT, GW_LEVEL_VERSION);
}

// A wrong index means that the others may be wrong too, and so is an error. But where the terrain
// is the only body, nothing can be joined by mistake, and the level is sound without its joints.
static void settle_joints(gw_store_reader *reader, gw_level *level, const listed *objects,
                          int count)
{
    for (int i = 0; i < count; i++) {
        if (!gw_same_text(objects[i].kind, "joint")) {
            continue;
        }
        const gw_joint *joint = level->joints[objects[i].index];
        if (level->body_count == 1) {
            gw_warn(reader->report, objects[i].place,
                    "the terrain is the only body, so the joint is left out; add the body that it "
                    "holds, or remove it");
            level->joint_count = 0;
        } else if (gw_min(joint->a, joint->b) < 0 ||
                   gw_max(joint->a, joint->b) >= level->body_count || joint->a == joint->b) {
            gw_fail(reader->arena, GW_BAD_INPUT, objects[i].place,
                    "a joint joins bodies %d and %d; give two different ones from 0 to %d",
                    joint->a, joint->b, level->body_count - 1);
        }
    }
}

// Checks that ids are unique, and makes up those that are missing.
static void settle_ids(gw_store_reader *reader, const listed *objects, int count)
{
    gw_table owners = {0};
    for (int i = 0; i < count; i++) {
        int *owner = gw_table_slot(reader->json.scratch, &owners, *objects[i].id);
        if (*owner != GW_NONE && **objects[i].id) {
            gw_fail(reader->arena, GW_BAD_INPUT, objects[i].place,
                    "the id \"%.60s\" is already used on line %d; change or remove one",
                    *objects[i].id, objects[*owner].place.line);
        }
        *owner = i;
    }
    for (int i = 0; i < count; i++) {
        for (int attempt = 1; !**objects[i].id; attempt++) {
            const char *id = gw_format_text(reader->arena, attempt > 1 ? "%s-%d-%d" : "%s-%d",
                                            objects[i].kind, objects[i].index, attempt);
            *objects[i].id = gw_table_get(&owners, id) == GW_NONE ? id : "";
        }
    }
}

gw_level gw_read_level_json(gw_arena *arena, gw_bytes text, const char *file, gw_report *report)
{
    gw_arena *scratch = gw_arena_open(arena);
    gw_geometry_options defaults = gw_default_geometry_options();
    level_context context = {
        .level = {.pixels_per_meter = defaults.pixels_per_meter,
                  .tolerance = defaults.tolerance,
                  .asset_folder = ""},
    };
    gw_store_reader reader = {
        .json = gw_json_open(scratch, text, file),
        .arena = arena,
        .report = report,
        .context = &context,
    };
    check_format(&reader.json);

    // Colliders name their materials, so those are read first.
    gw_json start = reader.json;
    if (gw_json_find(&start, "materials", &reader.json)) {
        read_materials(&reader);
    }
    reader.json = start;

    gw_level *level = &context.level;
    bool y_up = false;
    gw_navigation_mesh *navigation = NULL;
    const gw_field fields[] = {
        {"format", gw_read_nothing, NULL},
        {"version", gw_read_nothing, NULL},
        {"bounds", read_bounds, &level->bounds},
        {"bodies", read_bodies, level},
        {"y_up", gw_read_flag, &y_up},
        {"pixels_per_meter", gw_read_positive, &level->pixels_per_meter},
        {"grid", read_grid, &level->grid},
        {"tolerance", gw_read_not_negative, &level->tolerance},
        {"materials", gw_read_nothing, NULL},
        {"joints", read_joints, level},
        {"entities", read_entities, level},
        {"navigation", gw_read_navigation, &navigation},
        {"occluders", gw_read_nothing, NULL},
        {"water", gw_read_nothing, NULL},
        {"images", read_images, level},
        {"tiles", gw_read_tiles, level},
        {"tile_layers", read_tile_layers, level},
        {"art_meshes", gw_read_art_meshes, level},
        {"text_runs", gw_read_text_runs, level},
        {"asset_folder", gw_read_text, &level->asset_folder},
        {"background", gw_read_color, &level->background},
        {"parallax_origin", gw_read_point, &level->parallax_origin},
        {"properties", gw_read_properties, &level->properties},
    };
    gw_place place = gw_read_form(&reader, GW_FORM("the level", fields, 4));
    gw_json_finish(&reader.json);

    gw_settle_grid(&reader, level, place);
    if (navigation) {
        gw_link_navigation(arena, navigation, level->grid);
        level->navigation = navigation;
    }
    gw_check_art(arena, level, place);
    settle_ids(&reader, context.objects.items, context.objects.count);
    settle_joints(&reader, level, context.objects.items, context.objects.count);
    gw_arena_close(scratch);
    return y_up ? gw_mirror_level(arena, level) : *level;
}

typedef struct read_call {
    gw_bytes content;
    gw_level *level;
} read_call;

static void read_level(gw_arena *arena, void *context)
{
    read_call *call = context;
    gw_report report = {.arena = arena};
    gw_level level =
        gw_is_saved_volume(call->content)
            ? gw_read_saved_volume(call->content, "", &report)
            : gw_read_level_json(arena, gw_take_text(gw_arena_open(arena), call->content), "",
                                 &report);
    gw_check_precision(&report, &level, "");
    gw_attach_report(&level, &report);
    call->level = gw_publish(arena, &level, sizeof level);
}

gw_level *gw_read_level(gw_bytes content, const gw_host *host, gw_error *error)
{
    read_call call = {content, NULL};
    gw_run(host, error, read_level, &call);
    return call.level;
}
