#include "level/objects/references.h"

#include "base/limits.h"
#include "base/text.h"
#include "level/tags/words.h"

#include <string.h>

enum {
    MOST_SPELLING_SEARCHES = 100 // each reads every name, and a hint is not worth quadratic time
};

// Every name and id in the drawing, with the objects that have it.
typedef struct gw_directory {
    gw_table entry_of_name;    // by the folded name
    gw_string_array spellings; // for each entry, as its first object has it
    GW_ARRAY(gw_int_array) objects;
    int search_count;
    double link_count; // how many objects have been named so far, with all that is in them
} gw_directory;

static void enter(gw_arena *arena, gw_directory *directory, const char *name, int object)
{
    if (!*name) {
        return;
    }
    int *entry = gw_table_slot(arena, &directory->entry_of_name, gw_fold_name(arena, name));
    if (*entry == GW_NONE) {
        *entry = directory->objects.count;
        GW_PUSH(arena, directory->spellings, name);
        GW_PUSH(arena, directory->objects, (gw_int_array){0});
    }
    gw_int_array *objects = &directory->objects.items[*entry];
    if (objects->count == 0 || objects->items[objects->count - 1] != object) {
        GW_PUSH(arena, *objects, object);
    }
}

static gw_directory *directory_of(gw_builder *builder)
{
    if (!builder->directory) {
        builder->directory = GW_ZEROED(builder->scratch, gw_directory, 1);
        for (int i = 0; i < builder->drawing->objects.count; i++) {
            enter(builder->scratch, builder->directory, builder->items[i].name, i);
            enter(builder->scratch, builder->directory, gw_object_at(builder, i)->key, i);
        }
    }
    return builder->directory;
}

static void warn_of_wrong_name(gw_builder *builder, int object, const char *key, const char *name)
{
    gw_directory *directory = builder->directory;
    gw_string_array spellings = directory->spellings;
    bool is_worth_a_hint =
        !gw_is_digit(*name) && directory->search_count++ < MOST_SPELLING_SEARCHES;
    int nearest =
        is_worth_a_hint ? gw_nearest_word(name, spellings.items, spellings.count) : GW_NONE;
    gw_warn(builder->report, gw_place_of(builder, object), "its %s '%s' names nothing; %s", key,
            name,
            nearest == GW_NONE
                ? "give an object's name or id, in quotes if it has spaces"
                : gw_format_text(builder->scratch, "did you mean '%s'?", spellings.items[nearest]));
}

static int entry_of(gw_builder *builder, const char *name)
{
    return gw_table_get(&directory_of(builder)->entry_of_name,
                        gw_fold_name(builder->scratch, name));
}

bool gw_names_something(gw_builder *builder, const char *name)
{
    return entry_of(builder, name) != GW_NONE;
}

gw_int_array gw_follow_reference(gw_builder *builder, int object, const char *key, const char *name)
{
    gw_arena *scratch = builder->scratch;
    gw_directory *directory = directory_of(builder);
    int entry = entry_of(builder, name);
    if (entry == GW_NONE) {
        // In a description, more of the sentence may follow.
        const char *word = gw_first_word(scratch, name, GW_WORD_KEY);
        bool ends_clause = name[strlen(word)] == '.' || name[strlen(word)] == ',';
        entry = ends_clause ? entry_of(builder, word) : GW_NONE;
    }
    if (entry == GW_NONE) {
        warn_of_wrong_name(builder, object, key, name);
        return (gw_int_array){0};
    }
    gw_int_array named = directory->objects.items[entry];
    for (int i = 0; i < named.count; i++) {
        directory->link_count += builder->items[named.items[i]].end - named.items[i];
    }
    int most = gw_most_values(scratch);
    if (directory->link_count > most) {
        gw_fail(scratch, GW_OVER_LIMIT, gw_place_of(builder, object),
                "paths and targets name over %d objects in all; give those names that "
                "differ" GW_OR_RAISE(objects),
                most);
    }
    return named;
}
