#include "arguments.h"

#include "options.h"
#include "terminal.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

// The option that the word names, as --name, --name=value, -x or -xvalue; or NULL. `attached` is
// then the value that the word itself holds, or NULL.
static const option *find_option(const char *word, const char **attached)
{
    size_t length = strcspn(word, "=");
    for (const option *row = option_table; row < option_table + option_count; row++) {
        if (strncmp(word, "--", 2) == 0 && length == 2 + strlen(row->name) &&
            strncmp(word + 2, row->name, length - 2) == 0) {
            *attached = word[length] ? word + length + 1 : NULL;
            return row;
        }
        if (row->letter && word[0] == '-' && word[1] == row->letter) {
            *attached = word[2] ? word + 2 + (word[2] == '=') : NULL;
            return row;
        }
    }
    return NULL;
}

static void complain_of_unknown(const command *chosen, const char *word)
{
    char name[64];
    const char *start = word + strspn(word, "-");
    snprintf(name, sizeof name, "%.*s", (int)strcspn(start, "="), start);
    word_list names = {0};
    add_word(&names, "help");
    for (int i = 0; i < option_count; i++) {
        if (option_table[i].commands & chosen->bit) {
            add_word(&names, option_table[i].name);
        }
    }
    const char *meant = gw_suggest_word(name, names.items, names.count);
    free(names.items);
    if (meant) {
        complain(EXIT_BAD_USAGE, "there is no option %s; did you mean --%s?", word, meant);
    } else {
        complain(EXIT_BAD_USAGE, "there is no option %s; see groundwork %s --help", word,
                 chosen->name);
    }
}

// Returns how many words the option took, or 0 if it is wrong.
static int take_option(const command *chosen, char *const *words, int count, request *asked)
{
    const char *value = NULL;
    const option *row = find_option(words[0], &value);
    if (!row) {
        complain_of_unknown(chosen, words[0]);
        return 0;
    }
    if (!(row->commands & chosen->bit)) {
        complain(EXIT_BAD_USAGE, "%s does not take %s; see groundwork %s --help", chosen->name,
                 words[0], chosen->name);
        return 0;
    }
    if (!row->value && value) {
        complain(EXIT_BAD_USAGE, "--%s takes no value; give it alone, or leave it out", row->name);
        return 0;
    }
    const char *unused;
    bool takes_next = row->value && !value && count > 1 && !find_option(words[1], &unused);
    value = takes_next ? words[1] : value;
    if (row->value && (!value || !*value)) {
        complain(EXIT_BAD_USAGE, "%s needs a value; write --%s %s", words[0], row->name,
                 row->value);
        return 0;
    }
    return row->parse(row, value, (char *)asked + row->offset) ? 1 + takes_next : 0;
}

static bool take_source(const command *chosen, const char *word, request *asked)
{
    if (asked->source && chosen->bit != COMMAND_BUILD) {
        complain(EXIT_BAD_USAGE,
                 "'%s' would be a second source after '%s'; give one, put -o before an output, and "
                 "quote what has spaces in it",
                 word, asked->source);
        return false;
    }
    add_word(&asked->sources, word);
    asked->source = asked->sources.items[0];
    return true;
}

static bool parse_arguments(const command *chosen, char *const *words, int count, request *asked)
{
    *asked = (request){.load = gw_default_load_options(),
                       .recipe = gw_default_recipe_options(),
                       .output = gw_default_export_options(),
                       .agent = gw_default_agent_options()};
    asked->mesh = gw_default_mesh_options();
    asked->mesh.tolerance = asked->gravity = -1;
    asked->from.x = asked->to.x = NAN;
    asked->limits = gw_default_limits();
    asked->host.limits = &asked->limits;
    bool options_ended = false;
    for (int i = 0, taken; i < count; i += taken) {
        if (options_ended || words[i][0] != '-') {
            taken = take_source(chosen, words[i], asked);
        } else if (strcmp(words[i], "--") == 0) {
            options_ended = true;
            taken = 1;
        } else {
            taken = take_option(chosen, words + i, count - i, asked);
        }
        if (taken == 0) {
            return false;
        }
    }
    // Art is made as the level loads. There 0 stands for the colliders' tolerance, not the finest.
    asked->load.art_tolerance = asked->mesh.tolerance < 0 ? 0 : asked->mesh.tolerance + DBL_MIN;
    asked->load.max_art_triangles = asked->mesh.max_triangles;
    if (!asked->source || !*asked->source) {
        complain(EXIT_BAD_USAGE, "no source is named; write groundwork %s %s", chosen->name,
                 chosen->arguments);
        return false;
    }
    return true;
}

exit_status run_command(const command *chosen, char *const *words, int count)
{
    request asked;
    exit_status status =
        parse_arguments(chosen, words, count, &asked) ? chosen->run(&asked) : EXIT_BAD_USAGE;
    free(asked.sources.items);
    free(asked.outputs.items);
    free(asked.layers.items);
    free(asked.rules.items);
    free(asked.godot_scenes.items);
    return status;
}
