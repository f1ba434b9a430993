// Which objects are art, and what each belongs to: a layer, a body, an entity.
#include "level/objects/vector_art.h"

#include "base/limits.h"
#include "base/text.h"

const gw_figure *gw_figure_of(const gw_builder *builder, int object)
{
    const gw_drawing *drawing = builder->drawing;
    int extra = drawing->scene.count - drawing->objects.count;
    return drawing->scene.count > 0 ? &drawing->scene.figures[extra + object] : NULL;
}

static bool is_in_guide_layer(const gw_builder *builder, int object)
{
    static const char *const names[] = {"collision", "collisions", "collider", "colliders",
                                        "physics"};
    for (int i = builder->items[object].layer; i != GW_NONE; i = builder->items[i].layer) {
        for (int j = 0; j < GW_COUNT_OF(names); j++) {
            if (gw_same_text_any_case(builder->items[i].name, names[j])) {
                return true;
            }
        }
    }
    return false;
}

bool gw_is_art(const gw_builder *builder, int object)
{
    const gw_item *item = &builder->items[object];
    bool is_guide = item->role == GW_ROLE_JOINT || item->role == GW_ROLE_PATH || item->has_joints ||
                    is_in_guide_layer(builder, object);
    return item->seen && (builder->options->no_tags || !is_guide);
}

// The nearest of the object's own and inherited properties with that key, or NULL.
static const gw_property *inherited(const gw_tags *tags, const char *key)
{
    for (; tags; tags = tags->outer) {
        for (int i = tags->added.count - 1; i >= 0; i--) {
            if (gw_same_text_any_case(tags->added.items[i]->property.key, key)) {
                return &tags->added.items[i]->property;
            }
        }
    }
    return NULL;
}

static double parallax_on(gw_builder *builder, int object, const char *key, double otherwise)
{
    const gw_property *given = inherited(builder->items[object].tags, key);
    if (given && (given->type != GW_VALUE_NUMBER || fabs(given->number) > GW_MOST_COORDINATE)) {
        gw_warn(builder->report, gw_place_of(builder, object),
                "its %s is not a number in range, and is ignored; write one such as %s=0.5", key,
                key);
        return otherwise;
    }
    return given ? given->number : otherwise;
}

static gw_vec2 parallax_of(gw_builder *builder, int object)
{
    gw_vec2 parallax = {1, 1};
    if (builder->options->no_tags) {
        return parallax;
    }
    double both = parallax_on(builder, object, "parallax", 1);
    parallax.x = parallax_on(builder, object, "parallax_x", both);
    parallax.y = parallax_on(builder, object, "parallax_y", both);
    if (builder->items[object].role == GW_ROLE_GEOMETRY && (parallax.x != 1 || parallax.y != 1)) {
        gw_warn(builder->report, gw_place_of(builder, object),
                "it is solid, but has parallax, so its art drifts away from its colliders; tag its "
                "layer 'ignore' too");
    }
    builder->has_parallax_tags |= parallax.x != 1 || parallax.y != 1;
    return parallax;
}

// NULL if nothing was left of the object's body.
static const gw_body *body_of(const gw_builder *builder, int object)
{
    int index = gw_body_index_of(builder, object);
    const gw_body *body = index == GW_NONE ? NULL : &builder->body_builders.items[index].body;
    return body && body->id ? body : NULL;
}

gw_art_mesh gw_belonging_of(gw_builder *builder, int object)
{
    const gw_item *item = &builder->items[object];
    gw_art_mesh mesh = {
        .layer = item->layer == GW_NONE ? "" : builder->items[item->layer].name,
        .owner = "",
        .body = "",
        .parallax = parallax_of(builder, object),
        .source = "",
    };
    int entity = item->role == GW_ROLE_ENTITY ? object : item->entity;
    const gw_body *body = body_of(builder, object);
    if (entity != GW_NONE && builder->items[entity].id) {
        mesh.owner = builder->items[entity].id;
    } else if (body) {
        mesh.owner = body->type == GW_BODY_STATIC ? "" : body->id;
        // An image gives no geometry, but in a body of its own it is the picture of that solid.
        bool is_picture = gw_object_at(builder, object)->type == GW_OBJECT_IMAGE &&
                          item->owner != GW_NONE && !item->tags->of[GW_KEY_IGNORE];
        bool is_in_place = gw_same_vec2(mesh.parallax, (gw_vec2){1, 1});
        mesh.body = (item->role == GW_ROLE_GEOMETRY || is_picture) && is_in_place ? body->id : "";
    }
    return mesh;
}
