// Which objects count: the visible ones, the layers that were asked for, and collision layers.
#include "level/builder.h"

#include "base/encoding.h"
#include "base/text.h"
#include "level/roles/solidity.h"
#include "level/tags/words.h"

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
                 gw_fits_pattern(wanted, object->label) || gw_same_text(wanted, object->key) ||
                 (builder->drawing->has_value_grids && gw_fits_pattern(wanted, object->classes)))) {
                marked[i] = found = true;
            }
        }
        if (!found) {
            refuse_layer(builder, wanted);
        }
    }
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

static bool holds_values(const gw_builder *builder, int object)
{
    const gw_cell_grid *cells = gw_object_at(builder, object)->cells;
    return cells && cells->holds_values;
}

// Marks the layers with geometry that say that they are solid, or have such a name. Returns whether
// any is new.
static bool mark_named_layers(const gw_builder *builder, bool (*fits)(const char *name),
                              bool *marked)
{
    bool any = false;
    for (int i = 0; i < builder->drawing->objects.count; i++) {
        const gw_item *item = &builder->items[i];
        if (item->is_layer && !marked[i] &&
            (!builder->drawing->has_value_grids || holds_values(builder, i))) {
            gw_solidity said = gw_solidity_of(item);
            bool claims = said == GW_SOLIDITY_UNSAID ? fits(item->name) : said == GW_SOLIDITY_TRUE;
            marked[i] = claims && holds_geometry(builder, i);
            any |= marked[i];
        }
    }
    return any;
}

static bool mark_collision_layers(const gw_builder *builder, bool *marked)
{
    bool any = mark_named_layers(builder, gw_is_collision_name, marked);
    for (int i = 0; i < builder->drawing->objects.count; i++) {
        if (marked[i] && gw_is_platform_name(builder->items[i].name)) {
            mark_named_layers(builder, gw_is_ground_name, marked);
            break;
        }
    }
    return any;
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

// Returns the titles of what is left out for being hidden.
static gw_string_array show_objects(gw_builder *builder, const bool *asked, const bool *colliding)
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
    return hidden;
}

// Returns why the marked layers are collision layers, or NULL if they were not singled out.
static const char *choose_in_map(gw_builder *builder, const bool *asked, bool *colliding)
{
    const char *named = "named or marked for collision; elsewhere only what has shapes or tags";
    int count = builder->drawing->objects.count;
    bool guesses = builder->options->solid == GW_SOLID_AUTO;
    if (builder->drawing->has_value_grids) {
        if (guesses && builder->options->layer_count == 0 &&
            mark_collision_layers(builder, colliding)) {
            return named;
        }
        for (int i = 0; i < count; i++) {
            colliding[i] = holds_values(builder, i) && holds_geometry(builder, i);
        }
        return "which are all the IntGrid layers";
    }
    if (!guesses) {
        return NULL;
    }
    mark_collision_layers(builder, colliding);
    for (int i = 0; i < count; i++) {
        colliding[i] |= asked[i] && gw_object_at(builder, i)->is_declared_layer;
    }
    show_objects(builder, asked, colliding);
    if (gw_map_has_solids(builder)) {
        return named;
    }
    mark_named_layers(builder, gw_is_ground_name, colliding);
    return "taken for the ground, since nothing is marked as solid";
}

void gw_choose_layers(gw_builder *builder)
{
    bool *asked = GW_ZEROED(builder->scratch, bool, builder->drawing->objects.count);
    bool *colliding = GW_ZEROED(builder->scratch, bool, builder->drawing->objects.count);
    bool is_asked = builder->options->layer_count > 0;
    const char *why = NULL;
    mark_asked_layers(builder, asked);
    if (builder->drawing->is_tile_map) {
        why = choose_in_map(builder, asked, colliding);
    } else if (!is_asked && builder->options->solid != GW_SOLID_PAINTED) {
        mark_collision_layers(builder, colliding);
        why = "named or marked for collision; elsewhere only what is tagged";
    }
    gw_string_array titles = titles_of(builder, is_asked ? asked : colliding);
    const char *list = gw_list_names(builder->scratch, titles);
    builder->has_collision_layers = !is_asked && titles.count > 0;
    if (is_asked) {
        gw_note(builder->report, "layers: only %s, as asked", list);
    } else if (builder->has_collision_layers) {
        gw_note(builder->report, "layers: %s, %s", list, why);
    } else {
        gw_note(builder->report, "layers: all that are visible%s",
                why ? ", since none is a collision layer" : "");
    }
    gw_string_array hidden = show_objects(builder, asked, colliding);
    if (hidden.count > 0) {
        gw_note(builder->report, "left out for being hidden: %s",
                gw_list_names(builder->scratch, hidden));
    }
}
