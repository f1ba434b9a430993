// The man page, from the same tables as the help. The build installs what --man prints.
#include "help.h"
#include "options.h"

static void print_roff(FILE *stream, const char *text, const char *ending)
{
    for (; *text; text++) {
        fprintf(stream, "%s%c", *text == '-' ? "\\" : "", *text);
    }
    fputs(ending, stream);
}

void print_man_page(FILE *stream, const command *commands, int count)
{
    fputs(".TH GROUNDWORK 1 \"\" \"Groundwork\" \"User Commands\"\n"
          ".SH NAME\n"
          "groundwork \\- colliders, meshes and terrain from the files that level designers save\n"
          ".SH SYNOPSIS\n",
          stream);
    for (int i = 0; i < count; i++) {
        fprintf(stream, ".TP\n\\fBgroundwork %s\\fR ", commands[i].name);
        print_roff(stream, commands[i].arguments, "\n");
        print_roff(stream, commands[i].summary, "\n");
    }
    fputs(".SH DESCRIPTION\n"
          "A\n"
          ".I SOURCE\n"
          "is an SVG drawing, a Tiled map or world, a PNG, a voxel recipe, a saved volume or a "
          "level's JSON.\n"
          "Its content decides which, not its name.\n"
          "An output's extension picks its format.\n"
          "An output appears whole or not at all, and never replaces a source.\n"
          "Problems go to standard error, as\n"
          ".IR \"file:line: warning: 'object': what is wrong; what to do\" .\n"
          ".SH OPTIONS\n"
          ".B groundwork\n"
          ".I COMMAND\n"
          ".B \\-\\-help\n"
          "lists those that each command takes.\n",
          stream);
    for (const option *row = option_table; row < option_table + option_count; row++) {
        fputs(".TP\n\\fB", stream);
        if (row->letter) {
            fprintf(stream, "\\-%c, ", row->letter);
        }
        fputs("\\-\\-", stream);
        print_roff(stream, row->name, "\\fR \\fI");
        print_roff(stream, row->value ? row->value : "", "\\fR\n");
        print_roff(stream, row->help, "\n");
    }
    fputs(".SH EXIT STATUS\n"
          "0 when done, with or without warnings; 1 for bad input; 2 for a bad command line.\n"
          ".SH EXAMPLES\n"
          ".nf\n"
          "groundwork build meadow.svg \\-o meadow.json \\-o colliders.png\n"
          "groundwork build levels/*.tmx \\-o out/%.tscn \\-\\-watch\n"
          "groundwork play meadow.svg\n"
          ".fi\n"
          ".SH SEE ALSO\n"
          "The manual, in share/doc/groundwork under the installation's prefix.\n",
          stream);
}
