// Which objects count: the visible ones, the layers that were asked for, and collision layers.
#include "level/builder.h"

#include "base/text.h"
#include "level/words.h"

#include <string.h>

static const char *layer_title(const gw_builder *builder, int object)
{
    const char *name = builder->items[object].name;
    return *name ? name : gw_title_of(builder, object);
}

static gw_string_array titles_of(gw_builder *builder, const bool *marked)
{
    gw_string_array titles = {0};
    for (int i = 0; i < builder->drawing->objects.count; i++) {
        if (marked[i]) {
            GW_PUSH(builder->scratch, titles, layer_title(builder, i));
        }
    }
    return titles;
}

static _Noreturn void refuse_layer(gw_builder *builder, const char *wanted)
{
    gw_string_array layers = {0};
    gw_string_array groups = {0};
    for (int i = 0; i < builder->drawing->objects.count; i++) {
        const gw_object *object = gw_object_at(builder, i);
        if (object->type != GW_OBJECT_GROUP || (!*object->label && !*object->key)) {
            continue;
        }
        gw_string_array *list = builder->items[i].is_layer ? &layers : &groups;
        GW_PUSH(builder->scratch, *list, layer_title(builder, i));
    }
    gw_buffer advice = {.arena = builder->scratch};
    if (layers.count > 0) {
        gw_append_format(&advice, "choose among the layers %s",
                         gw_list_names(builder->scratch, layers));
    }
    if (groups.count > 0) {
        gw_append_format(&advice, "%s the groups %s", layers.count > 0 ? ", or" : "choose among",
                         gw_list_names(builder->scratch, groups));
    }
    gw_fail(builder->scratch, GW_BAD_INPUT, (gw_place){.file = builder->drawing->file},
            "there is no layer or group named '%s'; %s", wanted,
            advice.size > 0 ? advice.data : "the file names none, so leave the option out");
}

static void mark_asked_layers(gw_builder *builder, bool *marked)
{
    for (int asked = 0; asked < builder->options->layer_count; asked++) {
        const char *wanted = builder->options->layers[asked];
        bool found = false;
        for (int i = 0; i < builder->drawing->objects.count; i++) {
            const gw_object *object = gw_object_at(builder, i);
            if (object->type == GW_OBJECT_GROUP && *wanted &&
                (gw_fits_pattern(wanted, builder->items[i].name) ||
                 gw_fits_pattern(wanted, object->label) || gw_same_text(wanted, object->key))) {
                marked[i] = found = true;
            }
        }
        if (!found) {
            refuse_layer(builder, wanted);
        }
    }
}

// Whether the name is the word or its plural.
static bool is_named(const char *name, const char *word)
{
    while (*word && gw_lower(*name) == *word) {
        name++;
        word++;
    }
    return !*word && (!*name || gw_same_text_any_case(name, "s"));
}

static bool is_named_any(const char *name, const char *const *words, int count)
{
    for (int i = 0; i < count; i++) {
        if (is_named(name, words[i])) {
            return true;
        }
    }
    return false;
}

// The object's own `solid` or `collides`, or NULL.
static const gw_property *solidity_of(const gw_item *item)
{
    for (int i = item->own_keys ? item->tags->added.count - 1 : -1; i >= 0; i--) {
        const gw_property *property = &item->tags->added.items[i]->property;
        if (gw_same_text_any_case(property->key, "solid") ||
            gw_same_text_any_case(property->key, "collides")) {
            return property;
        }
    }
    return NULL;
}

static bool holds_geometry(const gw_builder *builder, int layer)
{
    uint32_t without_geometry =
        GW_KEY_BIT(GW_KEY_IGNORE) | GW_KEY_BIT(GW_KEY_ENTITY) | GW_KEY_BIT(GW_KEY_JOINT);
    for (int i = layer + 1; i < builder->items[layer].end; i++) {
        const gw_object *object = gw_object_at(builder, i);
        const gw_item *item = &builder->items[i];
        if (object->hidden) {
            i = item->end - 1;
        } else if (object->type == GW_OBJECT_SHAPE && object->path.count > 1 &&
                   !gw_has_any_key(item->tags, without_geometry)) {
            return true;
        }
    }
    return false;
}

// Marks the layers with geometry that say that they are solid, or have one of these names.
static void mark_named_layers(const gw_builder *builder, const char *const *names, int name_count,
                              bool *marked)
{
    for (int i = 0; i < builder->drawing->objects.count; i++) {
        const gw_item *item = &builder->items[i];
        if (item->is_layer && !marked[i]) {
            const gw_property *solidity = solidity_of(item);
            bool claims =
                solidity ? gw_is_truthy(solidity) : is_named_any(item->name, names, name_count);
            marked[i] = claims && holds_geometry(builder, i);
        }
    }
}

static void mark_collision_layers(const gw_builder *builder, bool *marked)
{
    static const char *const anywhere[] = {"collision", "collider", "physics", "solid",
                                           "wall",      "platform", "obstacle"};
    static const char *const beside_platforms[] = {"ground", "floor", "terrain"};
    mark_named_layers(builder, anywhere, GW_COUNT_OF(anywhere), marked);
    for (int i = 0; i < builder->drawing->objects.count; i++) {
        if (marked[i] && is_named(builder->items[i].name, "platform")) {
            mark_named_layers(builder, beside_platforms, GW_COUNT_OF(beside_platforms), marked);
            return;
        }
    }
}

// A marked group is shown whatever hides it. Outside those, objects are shown if `others` is true.
static void show_objects(gw_builder *builder, const bool *marked, bool others)
{
    int count = builder->drawing->objects.count;
    bool *displayed = GW_ALLOC(builder->scratch, bool, count);
    bool *revealed = GW_ALLOC(builder->scratch, bool, count); // in a marked group that is invisible
    gw_string_array hidden = {0};
    for (int i = 0; i < count; i++) {
        const gw_object *object = gw_object_at(builder, i);
        int parent = object->parent;
        bool reached = parent == GW_NONE ? others : displayed[parent];
        displayed[i] = marked[i] || (reached && !object->hidden);
        revealed[i] = (marked[i] && object->invisible) || (parent != GW_NONE && revealed[parent]);

        gw_item *item = &builder->items[i];
        item->shown = displayed[i] && (!object->invisible || revealed[i]);
        item->in_collision_layer =
            others &&
            (marked[i] || (parent != GW_NONE && builder->items[parent].in_collision_layer));
        if (reached && !item->shown && (parent == GW_NONE || builder->items[parent].shown)) {
            GW_PUSH(builder->scratch, hidden, layer_title(builder, i));
        }
    }
    if (hidden.count > 0) {
        gw_note(builder->report, "left out for being hidden: %s",
                gw_list_names(builder->scratch, hidden));
    }
}

void gw_choose_layers(gw_builder *builder)
{
    bool *marked = GW_ZEROED(builder->scratch, bool, builder->drawing->objects.count);
    bool asked = builder->options->layer_count > 0;
    if (asked) {
        mark_asked_layers(builder, marked);
    } else if (builder->options->solid != GW_SOLID_PAINTED) {
        mark_collision_layers(builder, marked);
    }
    gw_string_array titles = titles_of(builder, marked);
    const char *list = gw_list_names(builder->scratch, titles);
    builder->has_collision_layers = !asked && titles.count > 0;
    if (asked) {
        gw_note(builder->report, "layers: only %s, as asked", list);
    } else if (builder->has_collision_layers) {
        gw_note(builder->report,
                "layers: %s, named or marked for collision; elsewhere only what is tagged", list);
    } else {
        gw_note(builder->report, "layers: all that are visible%s",
                builder->options->solid == GW_SOLID_PAINTED ? ""
                                                            : ", since none is a collision layer");
    }
    show_objects(builder, marked, !asked);
}
