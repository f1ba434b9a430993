// The first stage: each object's name, and the tags that it has from groups, rules and itself.
#include "level/builder.h"

#include "base/encoding.h"
#include "base/limits.h"
#include "geometry/path/path.h"
#include "level/tags/rules.h"

typedef struct rule_book {
    GW_ARRAY(gw_rule) rules; // a later one wins
    bool *matched;
    bool has_conjunctions;
} rule_book;

static rule_book read_rules(gw_builder *builder)
{
    gw_arena *scratch = builder->scratch;
    rule_book book = {0};
    for (int i = 0; i < builder->palette->rules.count; i++) {
        gw_rule rule = gw_parse_rule(scratch, builder->palette->rules.items[i], builder->report);
        GW_PUSH(scratch, book.rules, rule);
    }
    for (int i = 0; i < builder->options->rule_count; i++) {
        const char *option = gw_decode_option(scratch, builder->options->rules[i]);
        gw_rule rule = gw_parse_rule(scratch, gw_split_rule(scratch, option), builder->report);
        GW_PUSH(scratch, book.rules, rule);
    }
    for (int i = 0; i < book.rules.count; i++) {
        book.has_conjunctions |= book.rules.items[i].conditions.count > 1;
    }
    book.matched = GW_ZEROED(scratch, bool, book.rules.count);
    return book;
}

void gw_measure_groups(gw_builder *builder)
{
    gw_item *items = builder->items;
    for (int i = builder->drawing->objects.count - 1; i >= 0; i--) {
        int parent = gw_object_at(builder, i)->parent;
        if (parent != GW_NONE) {
            items[parent].end = gw_max(items[parent].end, items[i].end);
            items[parent].bounds = gw_bounds_union(items[parent].bounds, items[i].bounds);
        }
    }
}

static void measure_tree(gw_builder *builder)
{
    int count = builder->drawing->objects.count;
    gw_item *items = builder->items = GW_ALLOC(builder->scratch, gw_item, count);
    for (int i = 0; i < count; i++) {
        const gw_object *object = gw_object_at(builder, i);
        int parent = object->parent;
        bool is_group = gw_holds_objects(object);
        int outer_tile = parent == GW_NONE ? GW_NONE : items[parent].tile;
        items[i] = (gw_item){
            .bounds = is_group ? GW_NO_BOUNDS : gw_path_bounds(object->path, object->transform),
            .end = i + 1,
            .layer = parent == GW_NONE || items[parent].is_layer ? parent : items[parent].layer,
            .tile = object->type == GW_OBJECT_TILE ? i : outer_tile,
            .grid = GW_NONE,
            .is_layer = is_group && object->is_layer,
            .owner = GW_NONE,
            .entity = GW_NONE,
            .path = GW_NONE,
            .clip = object->clip,
        };
    }
    gw_measure_groups(builder);
}

static gw_candidate candidate_of(const gw_builder *builder, int index, const char *name,
                                 gw_tag_array tags)
{
    const gw_item *item = &builder->items[index];
    return (gw_candidate){
        gw_object_at(builder, index), name, item->is_layer, tags, index, item->end};
}

// The label is read last, and so wins: it is what the designer sees.
static gw_candidate read_own_tags(gw_builder *builder, int index)
{
    const gw_object *object = gw_object_at(builder, index);
    gw_tag_reader reader = {
        .arena = builder->scratch,
        .report = builder->report,
        .place = gw_place_of(builder, index),
        .inert = builder->options->no_tags,
        .is_typed = object->is_typed,
        .has_kind = object->is_typed && *object->classes && !object->is_layer,
    };
    int tile = builder->items[index].tile;
    if (tile != GW_NONE && gw_object_at(builder, gw_object_at(builder, tile)->parent)->cells) {
        reader.place.located = false; // it lies in many cells
    }
    gw_read_description(&reader, object->description);
    gw_read_attributes(&reader, object->attributes);
    const char *name = gw_read_label(&reader, object->label);
    return candidate_of(builder, index, name, reader.tags);
}

// All that is said of an object itself: by each rule that matches, and last by its own tags.
typedef struct sayings {
    const char *name;
    gw_tag_array own;
    GW_ARRAY(gw_tag_array) lists;
} sayings;

static sayings match_rules(gw_arena *scratch, gw_candidate candidate, rule_book *book)
{
    sayings said = {.name = candidate.name, .own = candidate.tags};
    for (int i = 0; i < book->rules.count; i++) {
        if (gw_rule_matches(scratch, &book->rules.items[i], &candidate)) {
            book->matched[i] = true;
            GW_PUSH(scratch, said.lists, book->rules.items[i].tags);
        }
    }
    if (candidate.tags.count > 0) {
        GW_PUSH(scratch, said.lists, candidate.tags);
    }
    return said;
}

static sayings read_sayings(gw_builder *builder, int index, const sayings *earlier, rule_book *book)
{
    const gw_object *object = gw_object_at(builder, index);
    if (gw_is_cell(builder, index)) {
        return (sayings){.name = ""};
    }
    if (!object->twin) {
        return match_rules(builder->scratch, read_own_tags(builder, index), book);
    }
    // A tile's twins differ only in their layers, which only a conjunction asks a tile about.
    // Others may be painted in different colours.
    const sayings *twin = &earlier[object->twin];
    if (builder->items[index].tile != GW_NONE && !book->has_conjunctions) {
        return *twin;
    }
    gw_candidate copy = candidate_of(builder, index, twin->name, twin->own);
    return match_rules(builder->scratch, copy, book);
}

// Whether it has no inside, so that it can be a joint but no body.
static bool is_open_line(const gw_object *object)
{
    gw_subpath first = {0};
    if (object->type != GW_OBJECT_SHAPE || !gw_next_subpath(object->path, &first)) {
        return false;
    }
    return object->is_hollow || (!first.closed && (!object->fill.painted || first.count < 2));
}

// Returns how many tags the object adds to those that it inherits.
static int tag_object(gw_builder *builder, int index, const gw_tags *outer, const sayings *said)
{
    gw_item *item = &builder->items[index];
    item->name = said->name;
    item->tags = outer;
    if (said->lists.count == 0) {
        return 0;
    }
    gw_tags *tags = gw_inherit_tags(builder->scratch, outer);
    for (int i = 0; i < said->lists.count; i++) {
        gw_add_tags(builder->scratch, tags, said->lists.items[i]);
    }
    if (!is_open_line(gw_object_at(builder, index))) {
        gw_pin_own_body(tags);
    }
    item->tags = tags;
    item->own_keys = tags->added_keys;
    return tags->added.count;
}

// Copies and rules give the same tags to many objects, so a small file can ask for a great many.
static void check_tag_count(gw_builder *builder, int index, int count)
{
    int most = gw_most_values(builder->arena);
    if (count > most) {
        gw_fail(builder->arena, GW_OVER_LIMIT, gw_place_of(builder, index),
                "with their copies and rules, the objects have over %d tags; use fewer" GW_OR_RAISE(
                    objects),
                most);
    }
}

// The folder's materials file serves other levels too, so a rule of its may well be idle in this
// one.
static void report_unused_rules(gw_builder *builder, const rule_book *book)
{
    gw_string_array idle = {0};
    for (int i = 0; i < book->rules.count; i++) {
        gw_rule_text text = book->rules.items[i].text;
        if (book->matched[i]) {
            continue;
        }
        if (builder->palette->is_shared && i < builder->palette->rules.count) {
            GW_PUSH(builder->scratch, idle, text.match);
            continue;
        }
        text.place.file = text.place.file ? text.place.file : builder->drawing->file;
        gw_warn(builder->report, text.place,
                "the rule '%s -> %s' matches nothing; check its spelling, or use * as a wildcard",
                text.match, text.tags);
    }
    if (idle.count > 0) {
        gw_note(builder->report, "shared rules that match nothing in this level: %s",
                gw_list_names(builder->scratch, idle));
    }
}

void gw_tag_objects(gw_builder *builder)
{
    measure_tree(builder);
    rule_book book = read_rules(builder);
    const gw_tags *none = gw_inherit_tags(builder->scratch, NULL);
    sayings *said = GW_ALLOC(builder->scratch, sayings, builder->drawing->objects.count);
    int tag_count = 0;
    for (int i = 0; i < builder->drawing->objects.count; i++) {
        int parent = gw_object_at(builder, i)->parent;
        said[i] = read_sayings(builder, i, said, &book);
        const gw_tags *outer = parent == GW_NONE ? none : builder->items[parent].tags;
        tag_count += tag_object(builder, i, outer, &said[i]);
        check_tag_count(builder, i, tag_count);
    }
    report_unused_rules(builder, &book);
}
