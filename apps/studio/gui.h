// Dear ImGui, and the text that lies over a game. Text is only ever shown, never interpreted.
#pragma once

#include "common.h"

#include <SDL.h>

#ifdef __cplusplus
extern "C" {
#endif

void gui_open(SDL_Window *handle, SDL_GLContext context);
void gui_close(void);
void gui_take_event(const SDL_Event *event);
void gui_begin_frame(void);
void gui_end_frame(void);
bool gui_wants_mouse(void);
bool gui_wants_keys(void);

// Centred on a point of the window.
void gui_label(gw_vec2 at, gw_color background, const char *text);

// A bar along the bottom, and a line at the top right.
void gui_help(const char *help);
void gui_timings(const char *timings);

void gui_banner(const char *text);

// Lists the error, unless it is empty, and the warnings of the level, which may be NULL. `left` is
// where the list begins.
void gui_problems(float left, const char *error, const gw_level *level);

#ifdef __cplusplus
}
#endif
