// Which objects count: the visible ones, the layers that were asked for, and collision layers.
#include "level/builder.h"

#include "base/encoding.h"
#include "base/text.h"
#include "level/tags/words.h"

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
        const char *wanted = gw_decode_option(builder->scratch, builder->options->layers[asked]);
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

const gw_property *gw_solidity_of(const gw_item *item)
{
    static const char *const keys[] = {"solid", "collides", "obstacle"};
    const gw_property *found = NULL;
    for (int k = 0; k < (item->tile == GW_NONE ? 2 : 3) && item->own_keys; k++) {
        for (int i = item->tags->added.count - 1; i >= 0; i--) {
            const gw_property *property = &item->tags->added.items[i]->property;
            if (gw_same_text_any_case(property->key, keys[k])) {
                found = found && gw_is_truthy(found) ? found : property;
                break;
            }
        }
    }
    return found;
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
            const gw_property *solidity = gw_solidity_of(item);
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

// Which objects show, if a marked group does whatever hides it. Outside those groups, objects show
// only if `others` is true.
static bool *find_shown(gw_builder *builder, const bool *marked, bool others,
                        gw_string_array *hidden)
{
    int count = builder->drawing->objects.count;
    bool *shown = GW_ALLOC(builder->scratch, bool, count);
    bool *displayed = GW_ALLOC(builder->scratch, bool, count);
    bool *revealed = GW_ALLOC(builder->scratch, bool, count); // in a marked group that is invisible
    hidden->count = 0;
    for (int i = 0; i < count; i++) {
        const gw_object *object = gw_object_at(builder, i);
        int parent = object->parent;
        bool reached = parent == GW_NONE ? others : displayed[parent];
        displayed[i] = marked[i] || (reached && !object->hidden);
        revealed[i] = (marked[i] && object->invisible) || (parent != GW_NONE && revealed[parent]);
        shown[i] = displayed[i] && (!object->invisible || revealed[i]);
        if (reached && !shown[i] && (parent == GW_NONE || shown[parent])) {
            GW_PUSH(builder->scratch, *hidden, layer_title(builder, i));
        }
    }
    return shown;
}

static void show_objects(gw_builder *builder, const bool *asked, const bool *colliding)
{
    int count = builder->drawing->objects.count;
    bool all = builder->options->layer_count == 0;
    gw_string_array hidden = {0};
    const bool *seen = find_shown(builder, asked, all, &hidden);
    const bool *shown = all ? find_shown(builder, colliding, true, &hidden) : seen;
    for (int i = 0; i < count; i++) {
        gw_item *item = &builder->items[i];
        int parent = gw_object_at(builder, i)->parent;
        item->seen = seen[i];
        item->shown = shown[i];
        item->in_collision_layer =
            colliding[i] || (parent != GW_NONE && builder->items[parent].in_collision_layer);
    }
    if (hidden.count > 0) {
        gw_note(builder->report, "left out for being hidden: %s",
                gw_list_names(builder->scratch, hidden));
    }
}

void gw_choose_layers(gw_builder *builder)
{
    bool *asked = GW_ZEROED(builder->scratch, bool, builder->drawing->objects.count);
    bool *colliding = GW_ZEROED(builder->scratch, bool, builder->drawing->objects.count);
    bool is_asked = builder->options->layer_count > 0;
    gw_solid mode = builder->options->solid;
    bool guesses = builder->drawing->is_tile_map ? mode == GW_SOLID_AUTO
                                                 : !is_asked && mode != GW_SOLID_PAINTED;
    mark_asked_layers(builder, asked);
    if (guesses) {
        mark_collision_layers(builder, colliding);
    }
    gw_string_array titles = titles_of(builder, is_asked ? asked : colliding);
    const char *list = gw_list_names(builder->scratch, titles);
    builder->has_collision_layers = !is_asked && titles.count > 0;
    if (is_asked) {
        gw_note(builder->report, "layers: only %s, as asked", list);
    } else if (builder->has_collision_layers) {
        gw_note(builder->report, "layers: %s, named or marked for collision; elsewhere only %s",
                list, builder->drawing->is_tile_map ? "what has shapes or tags" : "what is tagged");
    } else {
        gw_note(builder->report, "layers: all that are visible%s",
                guesses ? ", since none is a collision layer" : "");
    }
    show_objects(builder, asked, colliding);
}
