#include "store/fields.h"

#include "base/color.h"
#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "geometry/grid.h"

#include <float.h>
#include <limits.h>
#include <math.h>
#include <string.h>

// Properties on their way in.
typedef struct property_set {
    GW_ARRAY(gw_property) all;
    gw_table keys;
} property_set;

static _Noreturn void fail_repeated(const gw_json *json, const char *key)
{
    GW_JSON_FAIL(json, "\"%.60s\" is given twice; remove one", key);
}

static void count_value(gw_store_reader *reader)
{
    int most = gw_most_values(reader->arena);
    if (++reader->value_count > most) {
        gw_fail(reader->arena, GW_OVER_LIMIT, reader->json.place,
                "the file has over %d objects and properties; use fewer" GW_OR_RAISE(objects),
                most);
    }
}

static void add_property(gw_store_reader *reader, property_set *set, gw_property property)
{
    int *index = gw_table_slot(reader->json.scratch, &set->keys, property.key);
    if (*index != GW_NONE) {
        fail_repeated(&reader->json, property.key);
    }
    *index = set->all.count;
    GW_PUSH(reader->arena, set->all, property);
}

static void read_value(gw_store_reader *reader, void *target)
{
    gw_property *value = target;
    count_value(reader);
    *value = (gw_property){.key = "", .type = GW_VALUE_NULL, .text = ""};
    switch (gw_json_peek(&reader->json)) {
    case GW_JSON_NULL:
        gw_json_skip(&reader->json);
        break;
    case GW_JSON_BOOL:
        value->type = GW_VALUE_BOOL;
        value->number = gw_json_bool(&reader->json);
        break;
    case GW_JSON_NUMBER:
        value->type = GW_VALUE_NUMBER;
        value->number = gw_json_number(&reader->json);
        break;
    case GW_JSON_TEXT:
        value->type = GW_VALUE_TEXT;
        value->text = gw_json_text(&reader->json, reader->arena);
        break;
    case GW_JSON_LIST:
        value->type = GW_VALUE_LIST;
        value->members.items =
            gw_read_list(reader, read_value, sizeof *value, &value->members.count);
        break;
    case GW_JSON_OBJECT:
        value->type = GW_VALUE_RECORD;
        gw_read_properties(reader, &value->members);
        break;
    }
}

static void read_property(gw_store_reader *reader, property_set *set, const char *key)
{
    gw_property property;
    read_value(reader, &property);
    property.key = gw_copy_text(reader->arena, key);
    add_property(reader, set, property);
}

void gw_read_properties(gw_store_reader *reader, void *target)
{
    property_set set = {0};
    gw_json_enter_object(&reader->json);
    for (const char *key; (key = gw_json_next_key(&reader->json));) {
        read_property(reader, &set, key);
    }
    *(gw_properties *)target = (gw_properties){set.all.items, set.all.count};
}

// The form's key that `key` is probably meant to be, or NULL.
static const char *intended_key(gw_form form, const char *key)
{
    const char *keys[GW_MOST_FIELDS];
    for (int i = 0; i < form.count; i++) {
        keys[i] = form.fields[i].key;
    }
    int nearest = gw_nearest_word(key, keys, form.count);
    return nearest == GW_NONE ? NULL : form.fields[nearest].key;
}

static void keep_unknown(gw_store_reader *reader, gw_form form, property_set *set, const char *key)
{
    const char *intended = intended_key(form, key);
    if (intended) {
        gw_warn(reader->report, reader->json.place,
                "\"%.60s\" is not a key of %s, so it is only a property; did you mean \"%s\"?", key,
                form.what, intended);
    }
    read_property(reader, set, key);
}

static void ignore_unknown(gw_store_reader *reader, gw_form form, const char *key)
{
    gw_arena *scratch = reader->json.scratch;
    int *warned = gw_table_slot(scratch, &reader->ignored_keys, key);
    if (*warned == GW_NONE && !gw_same_text(key, "$schema")) {
        const char *intended = intended_key(form, key);
        if (intended && form.refuses_typos) {
            GW_JSON_FAIL(&reader->json, "\"%.60s\" is not a key of %s; did you mean \"%s\"?", key,
                         form.what, intended);
        }
        gw_warn(reader->report, reader->json.place,
                "\"%.60s\" is not a key of %s and is ignored; %s", key, form.what,
                intended ? gw_format_text(scratch, "did you mean \"%s\"?", intended) : "remove it");
    }
    *warned = 1;
    gw_json_skip(&reader->json);
}

static int field_of(gw_form form, const char *key)
{
    for (int i = 0; i < form.count; i++) {
        if (gw_same_text(form.fields[i].key, key)) {
            return i;
        }
    }
    return GW_NONE;
}

void gw_check_format(const gw_json *json, const char *what, const char *format, int version)
{
    gw_json value;
    if (format && gw_json_find(json, "format", &value)) {
        const char *named = gw_json_text(&value, json->scratch);
        if (!gw_same_text(named, format)) {
            GW_JSON_FAIL(&value, "the format is \"%.60s\", not \"%s\"; give a %s", named, format,
                         what);
        }
    }
    int given = gw_json_find(json, "version", &value) ? gw_json_int(&value, 1, INT_MAX) : 0;
    if (given > version) {
        GW_JSON_FAIL(&value,
                     "the %s is of version %d, and Groundwork " GW_VERSION
                     " reads version %d; update Groundwork",
                     what, given, version);
    }
}

gw_place gw_read_form(gw_store_reader *reader, gw_form form)
{
    gw_json *json = &reader->json;
    gw_json_enter_object(json);
    count_value(reader);
    gw_place start = json->place;
    bool seen[GW_MOST_FIELDS] = {false};
    property_set others = {0};
    for (const char *key; (key = gw_json_next_key(json));) {
        int index = field_of(form, key);
        if (index == GW_NONE && form.others) {
            keep_unknown(reader, form, &others, key);
        } else if (index == GW_NONE) {
            ignore_unknown(reader, form, key);
        } else if (seen[index]) {
            fail_repeated(json, key);
        } else {
            seen[index] = true;
            form.fields[index].read(reader, form.fields[index].target);
        }
    }

    gw_place place = {.file = start.file, .line = start.line, .object = json->place.object};
    for (int i = 0; i < form.required; i++) {
        if (!seen[i]) {
            gw_fail(reader->arena, GW_BAD_INPUT, place,
                    "%s has no \"%s\"; add it, or check its spelling", form.what,
                    form.fields[i].key);
        }
    }
    if (others.all.count > 0) {
        for (int i = 0; i < form.others->count; i++) {
            add_property(reader, &others, form.others->items[i]);
        }
        *form.others = (gw_properties){others.all.items, others.all.count};
    }
    json->place.object = start.object;
    return place;
}

void *gw_read_list(gw_store_reader *reader, gw_field_reader *read, size_t size, int *count)
{
    char *items = NULL;
    int capacity = 0;
    *count = 0;
    for (gw_json_enter_list(&reader->json); gw_json_next_item(&reader->json); ++*count) {
        if (*count == capacity) {
            gw_check_vertex_count(reader->arena, *count / 3.0); // a triangle has three indices
            items = gw_array_grow(reader->arena, items, &capacity, (size_t)capacity + 1, size);
        }
        read(reader, memset(items + (size_t)*count * size, 0, size));
    }
    return items;
}

int gw_read_choice(gw_store_reader *reader, const char *const *words, int count)
{
    gw_json *json = &reader->json;
    const char *word = gw_json_text(json, json->scratch);
    for (int i = 0; i < count; i++) {
        if (gw_same_text_any_case(word, words[i])) {
            return i;
        }
    }
    GW_JSON_FAIL(json, "\"%s\" cannot be \"%.60s\"; %s", json->key, word,
                 gw_advise_on_word(json->scratch, word, words, count));
}

void gw_read_nothing(gw_store_reader *reader, void *target)
{
    (void)target;
    gw_json_skip(&reader->json);
}

void gw_read_flag(gw_store_reader *reader, void *target)
{
    *(bool *)target = gw_json_bool(&reader->json);
}

void gw_read_int(gw_store_reader *reader, void *target)
{
    *(int *)target = gw_json_int(&reader->json, INT_MIN, INT_MAX);
}

// Engines compute in floats, so a number that is finite only as a double is of no use to them.
void gw_read_number(gw_store_reader *reader, void *target)
{
    double value = gw_json_number(&reader->json);
    if (fabs(value) > FLT_MAX) {
        GW_JSON_FAIL(&reader->json, "\"%s\" is too large for a 32-bit float; give a smaller number",
                     reader->json.key);
    }
    *(double *)target = value;
}

void gw_read_not_negative(gw_store_reader *reader, void *target)
{
    gw_read_number(reader, target);
    if (*(double *)target < 0) {
        GW_JSON_FAIL(&reader->json, "\"%s\" is negative; give 0 or more", reader->json.key);
    }
}

void gw_read_positive(gw_store_reader *reader, void *target)
{
    gw_read_number(reader, target);
    if (*(double *)target < FLT_MIN) {
        GW_JSON_FAIL(&reader->json, "\"%s\" is %s; give a number above 0", reader->json.key,
                     gw_number_text(reader->json.scratch, *(double *)target));
    }
}

void gw_read_text(gw_store_reader *reader, void *target)
{
    *(const char **)target = gw_json_text(&reader->json, reader->arena);
}

// In "art\rock.png" JSON sees a carriage return, and no path was ever meant to hold one.
void gw_read_path(gw_store_reader *reader, void *target)
{
    gw_read_text(reader, target);
    if (strpbrk(*(const char **)target, "\b\f\n\r\t")) {
        GW_JSON_FAIL(&reader->json, "a backslash in the path was read as an escape; use / instead");
    }
}

void gw_read_name(gw_store_reader *reader, void *target)
{
    gw_read_text(reader, target);
    reader->json.place.object = *(const char **)target;
}

void gw_read_color(gw_store_reader *reader, void *target)
{
    const char *text = gw_json_text(&reader->json, reader->json.scratch);
    if (!gw_parse_color(text, target)) {
        GW_JSON_FAIL(&reader->json, "\"%.60s\" is not a colour; write one like \"#ff8000\"", text);
    }
}
