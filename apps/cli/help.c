#include "help.h"

#include "options.h"

enum {
    HELP_COLUMN = 26,
    PAGE_WIDTH = 80,
};

// Prints the label, and beside it the help, broken into lines between words.
static void print_entry(FILE *stream, const char *label, const char *help)
{
    int column = fprintf(stream, "  %-*s", HELP_COLUMN - 3, label);
    while (*help) {
        int length = (int)strcspn(help, " ");
        if (column + 1 + length > PAGE_WIDTH) {
            column = fprintf(stream, "\n%*s", HELP_COLUMN - 1, "") - 1;
        }
        column += fprintf(stream, " %.*s", length, help);
        help += length + (help[length] == ' ');
    }
    fputc('\n', stream);
}

static void print_options(FILE *stream, unsigned commands)
{
    fputs("\nOptions:\n", stream);
    for (const option *row = option_table; row < option_table + option_count; row++) {
        if (row->commands & commands) {
            char short_form[] = {'-', row->letter, ',', ' ', '\0'};
            char label[64];
            snprintf(label, sizeof label, "%s--%s %s", row->letter ? short_form : "", row->name,
                     row->value ? row->value : "");
            print_entry(stream, label, row->help);
        }
    }
    print_entry(stream, "-h, --help", "show this help");
    print_entry(stream, "--version", "show the version");
    fputs("\nExit status: 0 done, 1 bad input, 2 bad command line.\n", stream);
}

void print_overview(FILE *stream, const command *commands, int count)
{
    fputs("Groundwork turns the file that a level designer saved into colliders, joints\n"
          "and entities.\n\n",
          stream);
    for (int i = 0; i < count; i++) {
        fprintf(stream, "%-6s groundwork %s %s\n", i == 0 ? "Usage:" : "", commands[i].name,
                commands[i].arguments);
    }
    fputs("\nA SOURCE is an SVG drawing (.svgz too), a Tiled map or world, a PNG, a voxel\n"
          "recipe, a saved volume or a level's JSON. Its content decides which.\n"
          "groundwork COMMAND --help has examples.\n\nCommands:\n",
          stream);
    for (int i = 0; i < count; i++) {
        print_entry(stream, commands[i].name, commands[i].summary);
    }
    print_options(stream, ~0U);
}

void print_command_help(FILE *stream, const command *chosen)
{
    fprintf(stream, "Usage: groundwork %s %s\n\n%s", chosen->name, chosen->arguments,
            chosen->details);
    print_options(stream, chosen->bit);
}
