// What a command line asks for, and the commands that carry it out.
#pragma once

#include <groundwork/groundwork.h>

#ifdef __cplusplus
extern "C" {
#endif

#define MOST_GRAVITY 1000.0 // metres a second, each second

typedef enum exit_status {
    EXIT_DONE,
    EXIT_BAD_INPUT,
    EXIT_BAD_USAGE,
} exit_status;

// The values of an option that may be repeated.
typedef struct word_list {
    const char **items;
    int count;
} word_list;

typedef struct request {
    word_list sources;
    const char *source; // the one in hand
    word_list outputs;
    const char *depfile;
    bool watch;
    int frames;
    const char *screenshot;
    double gravity; // negative unless given
    bool top_down;
    gw_vec2 from, to; // not numbers unless given
    double radius;    // 0 unless given
    bool nearest;
    word_list layers, rules;
    word_list godot_scenes;
    gw_limits limits;
    gw_host host;
    gw_load_options load;
    gw_recipe_options recipe;
    gw_mesh_options mesh; // its tolerance is negative unless given
    gw_export_options output;
    gw_agent_options agent;
    bool jumps;
} request;

// Each command is a bit, so that an option can list those that take it.
enum {
    COMMAND_BUILD = 1 << 0,
    COMMAND_CHECK = 1 << 1,
    COMMAND_PALETTE = 1 << 2,
    COMMAND_PLAY = 1 << 3,
    COMMAND_EDIT = 1 << 4,
    COMMAND_PATH = 1 << 5,
};

typedef struct command {
    const char *name;
    unsigned bit;
    const char *arguments;
    const char *summary;
    const char *details;
    exit_status (*run)(const request *asked);
} command;

exit_status run_build(const request *asked);
exit_status run_check(const request *asked);
exit_status run_palette(const request *asked);
exit_status run_path(const request *asked);
exit_status run_play(const request *asked);
exit_status run_edit(const request *asked);

// They point into the request.
gw_load_options load_options_of(const request *asked);

// Loads the source with the request's options. Returns NULL and an error if that fails.
gw_level *load_source(const request *asked, gw_error *error);

#ifdef __cplusplus
}
#endif
