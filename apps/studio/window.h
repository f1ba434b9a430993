// The window, its frames and its input.
#pragma once

#include "common.h"

#include <SDL.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct window {
    SDL_Window *handle;
    SDL_GLContext context;
    int width, height;     // in the mouse's units
    int frame, last_frame; // with a last frame, each is exactly one step long
    const char *screenshot;
    bool failed; // to write that
    double owed_seconds, frame_started, frame_ms;

    // What has come in since the frame before. Input that a panel takes is left out.
    int steps; // of STEP_SECONDS
    bool wants_to_close;
    SDL_Keycode key;           // that went down, or 0
    SDL_Keycode repeating_key; // the same, and again while it is held
    SDL_Scancode key_place;    // where `key` is on the keyboard, whatever the layout
    bool control, shift;
    gw_vec2 mouse, motion;
    double wheel;
    bool pressed, released; // the left button
    bool left_held, right_held;
} window;

// Complains and returns false if it cannot. `frames` may be 0, and `screenshot` NULL.
bool open_window(window *win, const char *source, int frames, const char *screenshot);
void close_window(window *win);

void begin_frame(window *win);

// Keeps the rest of this frame above a panel, as if the window ended there.
void leave_room_below(window *win, int panel_height);

// Shows the frame. Returns false if it was the last, which it is when `closing`.
bool end_frame(window *win, bool closing);

bool key_held(SDL_Scancode key, SDL_Scancode other);

#ifdef __cplusplus
}
#endif
