#include "store/recipe_reader.h"

#include "base/encoding.h"
#include "base/limits.h"
#include "base/number.h"
#include "level/palette.h"
#include "store/material_fields.h"

#define RECIPE_FORMAT "groundwork-recipe"

enum {
    RECIPE_VERSION = 1,
    MOST_MEMBERS = 32, // of any setting, and "type"
};

typedef struct recipe_reader {
    gw_store_reader store; // first, so that a pointer to it is also one to this
    gw_recipe recipe;
    gw_recipe_file_loader *load;
    void *context;
} recipe_reader;

static void read_setting(recipe_reader *reader, const gw_setting *setting, gw_value *value);

static int names_of_members(const gw_setting *setting, const char *names[MOST_MEMBERS])
{
    for (int i = 0; i < setting->member_count; i++) {
        names[i] = setting->members[i]->name;
    }
    return setting->member_count;
}

static double read_number(gw_json *json, const gw_setting *setting)
{
    double number = gw_json_number(json);
    bool is_count = setting->type == GW_SETTING_COUNT;
    if (number < setting->least || number > setting->most ||
        (is_count && number != floor(number))) {
        GW_JSON_FAIL(json, "\"%s\" cannot be %s; give a %snumber from %s to %s", setting->name,
                     gw_number_text(json->scratch, number), is_count ? "whole " : "",
                     gw_number_text(json->scratch, setting->least),
                     gw_number_text(json->scratch, setting->most));
    }
    return number;
}

static void read_range(gw_json *json, const gw_setting *setting, gw_value *value)
{
    double ends[2] = {0, 0};
    int count = 0;
    if (gw_json_peek(json) == GW_JSON_LIST) {
        for (gw_json_enter_list(json); count <= 2 && gw_json_next_item(json); count++) {
            ends[count % 2] = read_number(json, setting);
        }
    } else {
        ends[0] = ends[1] = read_number(json, setting);
        count = setting->type == GW_SETTING_INTERVAL ? 1 : 2;
    }
    if (count != 2 || ends[0] > ends[1]) {
        GW_JSON_FAIL(json, "\"%s\" is not a range; write [low, high]", setting->name);
    }
    value->low = ends[0];
    value->high = ends[1];
}

static void read_vector(gw_json *json, const gw_setting *setting, gw_value *value)
{
    gw_value *parts = GW_ZEROED(json->scratch, gw_value, 3);
    value->members = parts;
    if (gw_json_peek(json) != GW_JSON_LIST && setting->type == GW_SETTING_VECTOR) {
        read_range(json, setting, parts);
        parts[2] = parts[1] = parts[0];
        value->count = 3;
        return;
    }
    for (gw_json_enter_list(json); value->count <= 3 && gw_json_next_item(json); value->count++) {
        read_range(json, setting, &parts[value->count % 3]);
    }
    if (value->count != 3) {
        GW_JSON_FAIL(json, "\"%s\" needs three parts; write [x, y, z], each a number or a range",
                     setting->name);
    }
}

// A misspelt key is an error, since the default in its place could be far from what was meant.
static void skip_unknown(recipe_reader *reader, const gw_setting *group, const char *key)
{
    gw_json *json = &reader->store.json;
    const char *names[MOST_MEMBERS];
    int nearest = gw_nearest_word(key, names, names_of_members(group, names));
    if (nearest != GW_NONE) {
        GW_JSON_FAIL(json, "\"%.60s\" is not a key of %s; did you mean \"%s\"?", key, group->name,
                     names[nearest]);
    }
    gw_warn(reader->store.report, json->place,
            "\"%.60s\" is not a key of %s, so it is kept but does nothing; %s", key, group->name,
            gw_advise_on_word(json->scratch, key, names, group->member_count));
    gw_json_skip(json);
}

static void fill_in_default(recipe_reader *reader, const gw_setting *setting, gw_value *value)
{
    gw_json json = reader->store.json;
    bool is_file = setting->type == GW_SETTING_DRAWING || setting->type == GW_SETTING_MODEL ||
                   setting->type == GW_SETTING_HEIGHTS;
    if (is_file && !setting->fallback) {
        GW_JSON_FAIL(&json, "the shape has no \"%s\"; add it", setting->name);
    }
    if (setting->fallback) {
        gw_bytes text = {setting->fallback, strlen(setting->fallback)};
        reader->store.json = gw_json_open(json.scratch, text, json.place.file);
        read_setting(reader, setting, value);
        reader->store.json = json;
    }
}

static void read_group(recipe_reader *reader, const gw_setting *group, gw_value *value)
{
    gw_json *json = &reader->store.json;
    gw_value *members = GW_ZEROED(json->scratch, gw_value, group->member_count);
    gw_json_enter_object(json);
    for (const char *key; (key = gw_json_next_key(json));) {
        int i = 0;
        while (i < group->member_count && !gw_same_text(key, group->members[i]->name)) {
            i++;
        }
        if (value->variant && gw_same_text(key, "type")) {
            gw_json_skip(json);
        } else if (i == group->member_count) {
            skip_unknown(reader, group, key);
        } else if (members[i].given) {
            GW_JSON_FAIL(json, "\"%s\" is given twice; remove one", key);
        } else {
            read_setting(reader, group->members[i], &members[i]);
            members[i].given = true;
        }
    }
    for (int i = 0; i < group->member_count; i++) {
        if (!members[i].given) {
            fill_in_default(reader, group->members[i], &members[i]);
        }
    }
    value->members = members;
    value->count = group->member_count;
}

// Of points, or of groups.
static void read_items(recipe_reader *reader, const gw_setting *setting, gw_value *value)
{
    gw_json *json = &reader->store.json;
    GW_ARRAY(gw_value) items = {0};
    for (gw_json_enter_list(json); gw_json_next_item(json);) {
        if (items.count == GW_MOST_POINTS) {
            gw_fail(json->scratch, GW_OVER_LIMIT, json->place,
                    "the list is over the limit of %d %s; give fewer", GW_MOST_POINTS,
                    setting->name);
        }
        GW_PUSH(json->scratch, items, (gw_value){0});
        if (setting->type == GW_SETTING_POINTS) {
            read_vector(json, setting, &items.items[items.count - 1]);
        } else {
            read_group(reader, setting, &items.items[items.count - 1]);
        }
    }
    value->members = items.items;
    value->count = items.count;
}

static void read_variant(recipe_reader *reader, const gw_setting *setting, gw_value *value)
{
    gw_store_reader ahead = reader->store;
    const char *names[MOST_MEMBERS];
    int count = names_of_members(setting, names);
    gw_json_peek(&reader->store.json);
    if (!gw_json_find(&reader->store.json, "type", &ahead.json)) {
        GW_JSON_FAIL(&reader->store.json, "the %s has no \"type\"; %s", setting->name,
                     gw_advise_on_word(ahead.json.scratch, "", names, count));
    }
    value->variant = setting->members[gw_read_choice(&ahead, names, count)];
    read_group(reader, value->variant, value);
}

static void read_file(recipe_reader *reader, const gw_setting *setting, gw_value *value)
{
    gw_json *json = &reader->store.json;
    gw_read_path(&reader->store, &value->text);
    if (!*value->text && setting->fallback) {
        return;
    }
    if (!*value->text) {
        GW_JSON_FAIL(json, "\"%s\" is empty; give a file's path", setting->name);
    }
    if (!reader->load) {
        GW_JSON_FAIL(json, "a file in a recipe needs the importers; load the recipe with "
                           "gw_load_level, or ship a saved volume");
    }
    reader->load(reader->context, setting->type, value, json->place);
}

static void read_setting(recipe_reader *reader, const gw_setting *setting, gw_value *value)
{
    gw_json *json = &reader->store.json;
    const char *names[MOST_MEMBERS];
    switch (setting->type) {
    case GW_SETTING_FLAG:
        value->low = gw_json_bool(json);
        break;
    case GW_SETTING_NUMBER:
    case GW_SETTING_COUNT:
    case GW_SETTING_INTERVAL:
        read_range(json, setting, value);
        break;
    case GW_SETTING_VECTOR:
        read_vector(json, setting, value);
        break;
    case GW_SETTING_POINTS:
    case GW_SETTING_LIST:
        read_items(reader, setting, value);
        break;
    case GW_SETTING_TEXT:
        value->text = gw_json_text(json, json->scratch);
        break;
    case GW_SETTING_MATERIAL:
        value->text = gw_json_text(json, json->scratch);
        value->index = gw_material_named(json->scratch, reader->recipe.materials,
                                         reader->recipe.material_count, value->text, json->place);
        break;
    case GW_SETTING_DRAWING:
    case GW_SETTING_MODEL:
    case GW_SETTING_HEIGHTS:
        read_file(reader, setting, value);
        break;
    case GW_SETTING_RECORD:
        gw_read_properties(&reader->store, &value->record);
        break;
    case GW_SETTING_CHOICE:
        value->index = gw_read_choice(&reader->store, names, names_of_members(setting, names));
        break;
    case GW_SETTING_GROUP:
        read_group(reader, setting, value);
        break;
    case GW_SETTING_VARIANT:
        read_variant(reader, setting, value);
        break;
    }
}

static void read_procedure(gw_store_reader *store, void *target)
{
    recipe_reader *reader = (recipe_reader *)store;
    gw_procedure *procedure = target;
    gw_json *json = &store->json;
    int number = reader->recipe.procedure_count + 1;
    if (number > GW_MOST_PROCEDURES) {
        gw_fail(json->scratch, GW_OVER_LIMIT, json->place,
                "the recipe is over the limit of %d procedures; use fewer", GW_MOST_PROCEDURES);
    }
    gw_json name;
    json->place.object = gw_format_text(json->scratch, "procedure %d", number);
    if (gw_json_find(json, "name", &name)) {
        json->place.object = gw_format_text(json->scratch, "procedure %d, %s", number,
                                            gw_json_text(&name, json->scratch));
    }
    gw_json_peek(json);
    procedure->place = json->place;
    read_setting(reader, gw_procedure_settings(), &procedure->value);
    json->place.object = NULL;
}

static void read_procedures(gw_store_reader *store, void *target)
{
    gw_recipe *recipe = target;
    recipe->procedures =
        gw_read_list(store, read_procedure, sizeof(gw_procedure), &recipe->procedure_count);
}

static void read_material(gw_store_reader *store, void *target)
{
    gw_material *material = target;
    gw_place place = gw_read_material(store, material, NULL, NULL, 0);
    material->base = ((recipe_reader *)store)->recipe.material_count;
    if (material->base == GW_MOST_VOLUME_MATERIALS) {
        gw_fail(store->arena, GW_OVER_LIMIT, place,
                "the recipe is over the limit of %d materials; use fewer",
                GW_MOST_VOLUME_MATERIALS);
    }
    for (const gw_material *other = material - material->base; other < material; other++) {
        if (gw_same_text(other->name, material->name)) {
            gw_fail(store->arena, GW_BAD_INPUT, place,
                    "two materials have this name; rename or remove one");
        }
    }
}

// Procedures name materials, so those are read first.
static void read_materials(recipe_reader *reader)
{
    gw_json start = reader->store.json;
    gw_recipe *recipe = &reader->recipe;
    gw_material ground = gw_default_material("ground");
    const gw_material *read = NULL;
    if (gw_json_find(&start, "materials", &reader->store.json)) {
        read = gw_read_list(&reader->store, read_material, sizeof *read, &recipe->material_count);
    }
    reader->store.json = start;
    recipe->material_count = gw_max(recipe->material_count, 1);
    gw_arena *arena = reader->store.report->arena;
    const gw_material **materials = GW_ALLOC(arena, const gw_material *, recipe->material_count);
    for (int i = 0; i < recipe->material_count; i++) {
        materials[i] = gw_copy_material(arena, read ? &read[i] : &ground);
    }
    recipe->materials = materials;
}

static void read_size(gw_store_reader *store, void *target)
{
    int count;
    const double *sides = gw_read_list(store, gw_read_number, sizeof *sides, &count);
    gw_xyz size = count == 3 ? (gw_xyz){sides[0], sides[1], sides[2]} : (gw_xyz){0, 0, 0};
    *(gw_ijk *)target = gw_checked_volume_size(store->arena, size, store->json.place);
}

static void read_seed(gw_store_reader *store, void *target)
{
    // An editor holds numbers as doubles, and must not round this one.
    uint64_t seed = *(uint64_t *)target = gw_json_uint64(&store->json);
    if (seed >> 53 != 0) {
        GW_JSON_FAIL(&store->json, "\"seed\" is too large; give a whole number below 2^53");
    }
}

bool gw_is_recipe(gw_arena *scratch, gw_bytes text, const char *file)
{
    gw_json json = gw_json_open(scratch, text, file);
    for (gw_json_enter_object(&json); gw_json_next_key(&json); gw_json_skip(&json)) {
        if (gw_same_text(json.key, "procedures")) {
            return true;
        }
        if (gw_same_text(json.key, "format")) {
            return gw_json_peek(&json) == GW_JSON_TEXT &&
                   gw_same_text(gw_json_text(&json, scratch), RECIPE_FORMAT);
        }
    }
    return false;
}

gw_recipe gw_read_recipe(gw_arena *scratch, gw_bytes text, const char *file,
                         gw_recipe_file_loader *load, void *context, gw_report *report)
{
    recipe_reader reader = {
        .store = {.json = gw_json_open(scratch, text, file), .arena = scratch, .report = report},
        .load = load,
        .context = context,
    };
    gw_check_format(&reader.store.json, "recipe", RECIPE_FORMAT, RECIPE_VERSION);
    read_materials(&reader);
    const gw_field fields[] = {
        {"size", read_size, &reader.recipe.size}, {"format", gw_read_nothing, NULL},
        {"version", gw_read_nothing, NULL},       {"seed", read_seed, &reader.recipe.seed},
        {"materials", gw_read_nothing, NULL},     {"procedures", read_procedures, &reader.recipe},
    };
    gw_form form = GW_FORM("the recipe", fields, 1);
    form.refuses_typos = true;
    gw_read_form(&reader.store, form);
    gw_json_finish(&reader.store.json);
    return reader.recipe;
}

typedef struct run_call {
    gw_bytes json;
    const gw_recipe_options *options;
    gw_level *result;
} run_call;

static void run_recipe(gw_arena *arena, void *context)
{
    run_call *call = context;
    gw_arena *scratch = gw_arena_open(arena);
    gw_report report = {.arena = arena};
    gw_recipe recipe =
        gw_read_recipe(scratch, gw_take_text(scratch, call->json), "", NULL, NULL, &report);
    gw_level level = gw_follow_recipe(&recipe, call->options, &report);
    gw_attach_report(&level, &report);
    call->result = gw_publish(arena, &level, sizeof level);
}

gw_level *gw_run_recipe(gw_bytes json, const gw_recipe_options *options, const gw_host *host,
                        gw_error *error)
{
    run_call call = {json, options, NULL};
    gw_run(host, error, run_recipe, &call);
    return call.result;
}
