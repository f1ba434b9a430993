// Places the entities.
#include "level/builder.h"

#include "base/text.h"
#include "geometry/path/path.h"
#include "level/objects/ids.h"
#include "level/objects/materials.h"
#include "math/trig.h"

// Where the object's x axis points. A mirror image is turned as little as it can be.
static gw_vec2 heading_of(gw_transform transform)
{
    gw_vec2 heading = gw_normalize(transform.x);
    if (gw_cross(transform.x, transform.y) < 0 && heading.x < 0) {
        heading = gw_sub((gw_vec2){0, 0}, heading);
    }
    return gw_length(heading) > 0 ? heading : (gw_vec2){1, 0};
}

// A tile's flips are in the transform of its box, which comes first in it.
static void set_flips(const gw_builder *builder, int index, gw_vec2 heading, gw_entity *entity)
{
    const gw_object *object = gw_object_at(builder, index);
    bool has_box = object->type == GW_OBJECT_TILE && builder->items[index].end > index + 1;
    gw_transform transform = object[has_box].transform;
    entity->flip_x = gw_dot(transform.x, heading) < 0;
    entity->flip_y = gw_cross(heading, transform.y) < 0;
}

// The bounds of all that the entity is drawn with, in a frame that is turned with it.
static gw_bounds turned_bounds(const gw_builder *builder, int entity, gw_vec2 heading)
{
    gw_transform unturn = gw_rotation((gw_vec2){heading.x, -heading.y});
    gw_bounds bounds = GW_NO_BOUNDS;
    for (int i = entity; i < builder->items[entity].end; i++) {
        const gw_object *object = gw_object_at(builder, i);
        const gw_item *item = &builder->items[i];
        bool belongs = item->entity == entity && item->shown && !item->tags->of[GW_KEY_IGNORE];
        if (!gw_holds_objects(object) && (i == entity || belongs)) {
            gw_transform transform = gw_compose(unturn, object->transform);
            bounds = gw_bounds_union(bounds, gw_path_bounds(object->path, transform));
        }
    }
    return bounds;
}

static bool is_drawn_by_points(const gw_object *object)
{
    bool is_box = gw_same_text(object->element, "rect") ||
                  gw_same_text(object->element, "circle") ||
                  gw_same_text(object->element, "ellipse");
    return object->type == GW_OBJECT_SHAPE && !object->is_anchored &&
           (!is_box || object->is_skewed);
}

static void set_points(gw_builder *builder, const gw_object *object, gw_entity *entity)
{
    gw_polylines lines = gw_flatten_object(builder, object);
    gw_vec2_array points = {0};
    entity->closed = lines.count > 0;
    for (int i = 0; i < lines.count; i++) {
        gw_polyline line = lines.items[i];
        bool returns = line.count > 3 && gw_same_vec2(line.points[0], line.points[line.count - 1]);
        entity->closed = entity->closed && (line.closed || returns);
        for (int j = 0; j < lines.items[i].count; j++) {
            GW_PUSH(builder->scratch, points, lines.items[i].points[j]);
        }
    }
    entity->points = GW_COPY(builder->arena, gw_vec2, points.items, points.count);
    entity->point_count = points.count;
}

static const char *kind_of(const gw_builder *builder, int index)
{
    const gw_tag *tag = builder->items[index].tags->of[GW_KEY_ENTITY];
    const gw_swatch *swatch = gw_swatch_of(builder, index);
    if (tag && *tag->property.text) {
        return tag->property.text;
    }
    return swatch && swatch->entity ? swatch->material.name : gw_object_at(builder, index)->classes;
}

// An entity that is a text, or a group with text in it, has its words as the property `text`.
static void add_words(gw_builder *builder, int index, gw_properties *properties)
{
    gw_buffer words = {.arena = builder->arena};
    for (int i = index; i < builder->items[index].end; i++) {
        const char *own = gw_object_at(builder, i)->words;
        if (own && *own && builder->items[i].entity == index && builder->items[i].shown) {
            gw_append(&words, words.size > 0 ? "\n" : "");
            gw_append(&words, own);
        }
    }
    if (words.size == 0 || gw_find_property(*properties, "text")) {
        return;
    }
    gw_property *items = GW_ALLOC(builder->arena, gw_property, properties->count + 1);
    for (int i = 0; i < properties->count; i++) {
        items[i] = properties->items[i];
    }
    items[properties->count] =
        (gw_property){.key = "text", .type = GW_VALUE_TEXT, .text = words.data};
    *properties = (gw_properties){items, properties->count + 1};
}

static void add_entity(gw_builder *builder, int index)
{
    gw_arena *arena = builder->arena;
    const gw_item *item = &builder->items[index];
    const gw_object *object = gw_object_at(builder, index);
    gw_vec2 heading = heading_of(object->transform);
    gw_bounds bounds = turned_bounds(builder, index, heading);
    if (gw_bounds_empty(bounds)) {
        gw_warn(builder->report, gw_place_of(builder, index),
                "the entity has nothing visible in it to give it a place, so it is left out; draw "
                "a shape for it");
        return;
    }
    gw_entity entity = {
        .position = gw_transform_point(gw_rotation(heading), gw_lerp(bounds.min, bounds.max, 0.5)),
        .angle = gw_angle(heading),
        .width = bounds.max.x - bounds.min.x,
        .height = bounds.max.y - bounds.min.y,
    };
    entity.position = object->is_anchored ? object->transform.origin : entity.position;
    set_flips(builder, index, heading, &entity);
    entity.kind = gw_copy_text(arena, kind_of(builder, index));
    // An object that is a body as well has given that body its id.
    entity.id = item->owner == index && item->id
                    ? gw_format_text(arena, "%s:entity", item->id)
                    : gw_make_id(builder, index, *entity.kind ? entity.kind : "entity");
    entity.name = gw_copy_text(arena, item->name);
    entity.layer = gw_layer_name(builder, index);
    // No other tag acts on an entity, so the game is told of them all.
    entity.properties = gw_properties_of(builder, index, ~GW_KEY_BIT(GW_KEY_ENTITY));
    add_words(builder, index, &entity.properties);
    if (is_drawn_by_points(object)) {
        set_points(builder, object, &entity);
    }
    GW_PUSH(arena, builder->entities, GW_COPY(arena, gw_entity, &entity, 1));
}

void gw_place_entities(gw_builder *builder)
{
    for (int i = 0; i < builder->drawing->objects.count; i++) {
        const gw_item *item = &builder->items[i];
        if (item->role == GW_ROLE_ENTITY || (item->role == GW_ROLE_GEOMETRY && item->entity == i)) {
            add_entity(builder, i);
        }
    }
}
