// A recipe as a tree of values, for an editor, which must keep what it does not understand.
#include "base/encoding.h"
#include "store/fields.h"
#include "store/values.h"

#include <groundwork/recipe.h>

typedef struct tree_call {
    gw_bytes json;
    const char *name;
    gw_properties tree;
    void *result;
} tree_call;

static void read_tree(gw_arena *arena, void *context)
{
    tree_call *call = context;
    gw_arena *scratch = gw_arena_open(arena);
    gw_store_reader reader = {
        .json = gw_json_open(scratch, gw_take_text(scratch, call->json), call->name),
        .arena = arena,
    };
    gw_read_properties(&reader, &call->tree);
    gw_json_finish(&reader.json);
    call->result = gw_publish(arena, &call->tree, sizeof call->tree);
}

gw_properties *gw_read_recipe_tree(gw_bytes json, const char *name, const gw_host *host,
                                   gw_error *error)
{
    tree_call call = {.json = json, .name = name};
    gw_run(host, error, read_tree, &call);
    return call.result;
}

// It has a line for each item if they are objects, as strokes are.
static void put_setting(gw_json_writer *out, const gw_property *setting)
{
    gw_properties items = setting->members;
    if (setting->type != GW_VALUE_LIST || items.count == 0 ||
        items.items[0].type != GW_VALUE_RECORD) {
        gw_put_value(out, setting->key, setting);
        return;
    }
    gw_json_begin_list(out, setting->key, GW_JSON_LINES);
    for (int i = 0; i < items.count; i++) {
        gw_put_value(out, NULL, &items.items[i]);
    }
    gw_json_end_list(out);
}

// A material has a line, and so has each setting of a procedure.
static void put_entry(gw_json_writer *out, const gw_property *entry)
{
    bool is_procedures = gw_same_text(entry->key, "procedures");
    if (entry->type != GW_VALUE_LIST || !(is_procedures || gw_same_text(entry->key, "materials"))) {
        gw_put_value(out, entry->key, entry);
        return;
    }
    gw_json_begin_list(out, entry->key, GW_JSON_LINES);
    for (int i = 0; i < entry->members.count; i++) {
        const gw_property *item = &entry->members.items[i];
        if (!is_procedures || item->type != GW_VALUE_RECORD) {
            gw_put_value(out, NULL, item);
            continue;
        }
        gw_json_begin_object(out, NULL, GW_JSON_LINES);
        for (int k = 0; k < item->members.count; k++) {
            put_setting(out, &item->members.items[k]);
        }
        gw_json_end_object(out);
    }
    gw_json_end_list(out);
}

static void write_tree(gw_arena *arena, void *context)
{
    tree_call *call = context;
    gw_buffer buffer = {.arena = arena};
    gw_json_writer out = {.buffer = &buffer};
    gw_json_begin_object(&out, NULL, GW_JSON_LINES);
    for (int i = 0; i < call->tree.count; i++) {
        put_entry(&out, &call->tree.items[i]);
    }
    gw_json_end_object(&out);
    gw_append_char(&buffer, '\n');
    call->result = gw_publish(arena, &(gw_bytes){buffer.data, buffer.size}, sizeof(gw_bytes));
}

gw_bytes *gw_write_recipe_tree(gw_properties tree, const gw_host *host, gw_error *error)
{
    tree_call call = {.tree = tree};
    gw_run(host, error, write_tree, &call);
    return call.result;
}
