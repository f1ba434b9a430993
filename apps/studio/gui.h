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
void gui_close_menus(void);
bool gui_wants_mouse(void);
bool gui_wants_keys(void);

// Centred on a point of the window.
void gui_label(gw_vec2 at, gw_color background, const char *text);

void gui_banner(const char *text);

// What the panel along the bottom of the window shows.
typedef struct gui_status {
    const char *help, *timings;
    const char *error;     // or empty
    const gw_level *level; // whose warnings are listed; or NULL
} gui_status;

// It grows to list problems. The help and the timings need not be set yet.
int gui_panel_height(const gui_status *status);

void gui_panel(const gui_status *status);

// Calls `add`, unless it is NULL, with each letter's box and its place in the font's texture. Boxes
// are in ems, from the left end of the baseline. Returns the text's width.
typedef void gui_glyph_visitor(void *context, gw_bounds box, gw_bounds uv);
double gui_lay_out_text(const char *text, gui_glyph_visitor *add, void *context);
unsigned gui_font_texture(void);

#ifdef __cplusplus
}
#endif
