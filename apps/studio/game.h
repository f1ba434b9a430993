// What `play` asks of each kind of level.
#pragma once

#include "request.h"
#include "window.h"

typedef struct game_type {
    void *(*open)(const request *asked);
    void (*close)(void *game);
    // The level lasts until the call for the next one returns.
    void (*set_level)(void *game, const gw_level *level);
    // Takes the input, moves on by so many steps, and draws. It may add to the line of timings.
    void (*frame)(void *game, const window *win, int steps, char *timings, size_t capacity);
    const char *help;
} game_type;

extern const game_type flat_game, volume_game;
