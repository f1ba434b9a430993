// The groundwork command: picks the subcommand and runs it.
#include "arguments.h"
#include "build.h"
#include "help.h"
#include "system.h"
#include "terminal.h"

#include <errno.h>

// The window is a program of its own, so that this one needs no graphics. It is given the same
// words.
static exit_status check_window(const request *asked)
{
    if (!asked->screenshot) {
        return EXIT_DONE;
    }
    if (gw_format_of_path(asked->screenshot) != GW_FORMAT_PNG ||
        would_replace(asked->screenshot, asked->source)) {
        return complain(EXIT_BAD_USAGE,
                        "--screenshot cannot be '%s'; name a .png that is not the source",
                        asked->screenshot);
    }
    return EXIT_DONE;
}

static const command commands[] = {
    {
        .name = "build",
        .bit = COMMAND_BUILD,
        .arguments = "SOURCE... [-o FILE]... [options]",
        .summary = "write the level as JSON, a 3D mesh, a Godot scene or a picture",
        .details = "Builds a level and writes it to each FILE, in the format of its extension.\n"
                   "With no -o, the JSON goes to standard output. Warnings go to standard error.\n"
                   "An output appears whole or not at all, and never replaces a source.\n\n"
                   "Examples:\n"
                   "  groundwork build meadow.svg -o meadow.json -o colliders.png\n"
                   "  groundwork build cave.svg --invert --tag 'class=gem -> entity=gem'\n"
                   "  groundwork build levels/*.tmx -o out/%.json --watch\n",
        .run = run_build,
    },
    {
        .name = "check",
        .bit = COMMAND_CHECK,
        .arguments = "SOURCE [options]",
        .summary = "show what the level holds, and each problem with its place",
        .details = "Builds a level and says how the source was read and what came of it. Each\n"
                   "problem goes to standard error, with its line and its place in the level.\n"
                   "No file is written.\n\n"
                   "Examples:\n"
                   "  groundwork check meadow.svg\n"
                   "  groundwork check track.svg --layer Walls --solid outlines\n",
        .run = run_check,
    },
    {
        .name = "play",
        .bit = COMMAND_PLAY,
        .arguments = "SOURCE [options]",
        .summary = "play the level in a window, and reload it on every save",
        .details =
            "Opens a window in which to run, jump, fling a ball and blast the terrain, or to\n"
            "shell a recipe. A save shows at once. The keys are listed in the window.\n\n"
            "Examples:\n"
            "  groundwork play meadow.svg\n"
            "  groundwork play hills.json --smooth --frames 1 --screenshot hills.png\n",
        .run = check_window,
    },
    {
        .name = "edit",
        .bit = COMMAND_EDIT,
        .arguments = "RECIPE [options]",
        .summary = "edit a voxel recipe in a window, and see it as it changes",
        .details = "Opens the biome editor. A path that does not exist starts a new recipe.\n\n"
                   "Example:\n"
                   "  groundwork edit hills.json\n",
        .run = check_window,
    },
    {
        .name = "path",
        .bit = COMMAND_PATH,
        .arguments = "SOURCE --from X,Y --to X,Y --radius R [options]",
        .summary = "print the shortest path of a round agent, seen from above",
        .details = "Prints the path's points and its length as JSON, in pixels. Where there is no\n"
                   "path the points are empty, and a warning on standard error says why.\n\n"
                   "Example:\n"
                   "  groundwork path meadow.svg --from 40,40 --to 900,300 --radius 12\n",
        .run = run_path,
    },
    {
        .name = "palette",
        .bit = COMMAND_PALETTE,
        .arguments = "IMAGE [-o FILE]",
        .summary = "write a first materials file from a PNG's main colours",
        .details = "Finds the main colours of a painted level, and writes a material for each to\n"
                   "FILE, or else to NAME.materials.json beside the image, where build finds it.\n"
                   "It never replaces a file. With -o -, the JSON goes to standard output.\n\n"
                   "Example:\n"
                   "  groundwork palette island.png\n",
        .run = run_palette,
    },
};

static const int command_count = (int)(sizeof commands / sizeof commands[0]);

static const command *find_command(const char *name)
{
    for (int i = 0; i < command_count; i++) {
        if (strcmp(name, commands[i].name) == 0) {
            return &commands[i];
        }
    }
    return NULL;
}

static exit_status complain_of_command(const char *word)
{
    const char *names[sizeof commands / sizeof commands[0]];
    for (int i = 0; i < command_count; i++) {
        names[i] = commands[i].name;
    }
    const char *meant = gw_suggest_word(word, names, command_count);
    if (meant) {
        return complain(EXIT_BAD_USAGE, "there is no command '%s'; did you mean %s?", word, meant);
    }
    return complain(EXIT_BAD_USAGE,
                    "there is no command '%s'; begin with one, as in groundwork build SOURCE, or "
                    "see groundwork --help",
                    word);
}

static bool has_option(char *const *words, int count, const char *name)
{
    for (int i = 0; i < count && strcmp(words[i], "--") != 0; i++) {
        if (strcmp(words[i], name) == 0) {
            return true;
        }
    }
    return false;
}

static exit_status dispatch(char **arguments, int count)
{
    char *const *words = arguments + 1;
    if (count <= 0) {
        print_overview(stderr, commands, command_count);
        return EXIT_BAD_USAGE;
    }
    bool says_help = strcmp(words[0], "help") == 0;
    const command *chosen = find_command(words[says_help && count > 1]);
    if (says_help || has_option(words, count, "--help") || has_option(words, count, "-h")) {
        if (chosen) {
            print_command_help(stdout, chosen);
        } else {
            print_overview(stdout, commands, command_count);
        }
        return EXIT_DONE;
    }
    if (has_option(words, count, "--version")) {
        printf("groundwork %s\n", gw_version());
        return EXIT_DONE;
    }
    if (strcmp(words[0], "--man") == 0) {
        print_man_page(stdout, commands, command_count);
        return EXIT_DONE;
    }
    if (!chosen) {
        return complain_of_command(words[0]);
    }

    exit_status status = run_command(chosen, words + 1, count - 1);
    if (status == EXIT_DONE && chosen->run == check_window) {
        become_program("groundwork-studio", arguments);
        return complain(
            EXIT_BAD_INPUT,
            "the window, groundwork-studio, is not installed; build it with 'make studio', or "
            "for a picture, run groundwork build SOURCE -o FILE.png");
    }
    return status;
}

static int run(int argc, char **argv)
{
    exit_status status = dispatch(argv, argc - 1);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        status =
            complain(EXIT_BAD_INPUT, "cannot write to standard output: %s; check where it leads",
                     strerror(errno));
    }
    return (int)status;
}

#ifdef _WIN32
int wmain(int argc, wchar_t **argv);

int wmain(int argc, wchar_t **argv)
{
    return run(argc, must_have(start_on_windows(argc, argv)));
}
#else
int main(int argc, char **argv)
{
    return run(argc, argv);
}
#endif
