#include "window.h"

#include "gui.h"
#include "terminal.h"

#include <epoxy/gl.h>
#include <stb_image_write.h>

#define COMMAND_KEYS (KMOD_CTRL | KMOD_GUI)

enum {
    MOST_STEPS = 6 // in a frame; past this, the game slows down
};

// SDL's defaults suit a game that has the screen to itself. This window stays open beside an
// editor.
static void share_the_desktop(void)
{
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
}

// Without a display, SDL falls back on drivers that show nothing. SDL_GetError says why it failed.
static bool open_display(void)
{
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return false;
    }
    const char *driver = SDL_GetCurrentVideoDriver();
    bool shows_nothing = strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0;
    if (shows_nothing && !SDL_getenv("SDL_VIDEODRIVER")) {
        SDL_SetError("SDL found only its %s driver", driver);
        return false;
    }
    return true;
}

// Attributes that cannot be had fail the window on some systems, and the context on others.
static bool make_window(window *win, const char *title, int samples)
{
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    SDL_GL_SetAttribute(SDL_GL_MULTISAMPLEBUFFERS, samples > 0);
    SDL_GL_SetAttribute(SDL_GL_MULTISAMPLESAMPLES, samples);
    win->handle =
        SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 1280, 720,
                         SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    win->context = win->handle ? SDL_GL_CreateContext(win->handle) : NULL;
    if (win->handle && !win->context) {
        SDL_DestroyWindow(win->handle);
    }
    return win->context != NULL;
}

// As in a virtual machine, or on a remote desktop.
static bool renders_in_software(void)
{
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    return renderer && (strstr(renderer, "llvmpipe") || strstr(renderer, "softpipe"));
}

// Multisampling makes a software renderer's frames several times as long, which only a screenshot
// is worth.
static bool make_best_window(window *win, const char *title)
{
    if (make_window(win, title, 4)) {
        if (win->screenshot || !renders_in_software()) {
            return true;
        }
        SDL_GL_DeleteContext(win->context);
        SDL_DestroyWindow(win->handle);
    }
    return make_window(win, title, 0);
}

static bool give_up(const char *fault)
{
    complain(EXIT_BAD_INPUT, "%s (%s); for a picture, run groundwork build SOURCE -o FILE.png",
             fault, SDL_GetError());
    SDL_Quit();
    return false;
}

bool open_window(window *win, const char *source, int frames, const char *screenshot)
{
    *win = (window){.last_frame = frames, .screenshot = screenshot};
    char title[300];
    snprintf(title, sizeof title, "%s - Groundwork", source);
    share_the_desktop();
    if (!open_display()) {
        return give_up("there is no display to open a window on");
    }
    if (!make_best_window(win, title)) {
        return give_up("cannot open a window with OpenGL 3.3");
    }
    SDL_GL_SetSwapInterval(frames == 0);
    gui_open(win->handle, win->context);
    win->frame_started = now_ms();
    return true;
}

void close_window(window *win)
{
    gui_close();
    SDL_GL_DeleteContext(win->context);
    SDL_DestroyWindow(win->handle);
    SDL_Quit();
}

static void take_key(window *win, const SDL_KeyboardEvent *event)
{
    SDL_Keysym key = gui_wants_keys() ? (SDL_Keysym){0} : event->keysym;
    win->repeating_key = key.sym;
    if (!event->repeat) {
        win->key = key.sym;
        win->key_place = key.scancode;
    }
    win->control = key.mod & COMMAND_KEYS;
    win->shift = key.mod & KMOD_SHIFT;
}

static void set_button(window *win, int button, bool is_down)
{
    if (button == SDL_BUTTON_LEFT) {
        win->pressed = is_down;
        win->released = !is_down && win->left_held;
        win->left_held = is_down;
    } else if (button == SDL_BUTTON_RIGHT) {
        win->right_held = is_down;
    }
}

// Returns whether it was a press or a release, of which a frame takes only one, so none is missed.
// A held key's repeats do not count, or they would pile up behind slow frames.
static bool take_event(window *win, const SDL_Event *event)
{
    bool is_ours = !gui_wants_mouse();
    switch (event->type) {
    case SDL_QUIT:
        win->wants_to_close = true;
        return true;
    case SDL_KEYDOWN:
        take_key(win, &event->key);
        return !event->key.repeat;
    case SDL_WINDOWEVENT:
        // The mouse is no longer captured, so its release may go to another window.
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
            set_button(win, SDL_BUTTON_LEFT, false);
            set_button(win, SDL_BUTTON_RIGHT, false);
            return true;
        }
        return false;
    case SDL_MOUSEMOTION:
        win->mouse = (gw_vec2){event->motion.x, event->motion.y};
        win->motion = plus(win->motion, 1, (gw_vec2){event->motion.xrel, event->motion.yrel});
        return false;
    case SDL_MOUSEWHEEL:
        win->wheel += is_ours ? event->wheel.preciseY : 0;
        return false;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        win->mouse = (gw_vec2){event->button.x, event->button.y};
        set_button(win, event->button.button, event->type == SDL_MOUSEBUTTONDOWN && is_ours);
        return true;
    default:
        return false;
    }
}

void begin_frame(window *win)
{
    win->wants_to_close = win->pressed = win->released = false;
    win->key = win->repeating_key = 0;
    win->key_place = SDL_SCANCODE_UNKNOWN;
    win->wheel = 0;
    win->motion = (gw_vec2){0, 0};
    SDL_Event event;
    for (bool enough = false; !enough && SDL_PollEvent(&event);) {
        gui_take_event(&event);
        enough = take_event(win, &event);
    }
    double now = now_ms();
    win->owed_seconds += (now - win->frame_started) / 1000;
    win->frame_started = now;
    win->steps = (int)(win->owed_seconds / STEP_SECONDS + 0.25);
    win->owed_seconds -= win->steps * STEP_SECONDS;
    win->steps = win->last_frame > 0 ? 1 : SDL_min(win->steps, MOST_STEPS);

    int width;
    int height;
    SDL_GL_GetDrawableSize(win->handle, &width, &height);
    SDL_GetWindowSize(win->handle, &win->width, &win->height);
    glViewport(0, 0, width, height);
    glClearColor(0.16F, 0.18F, 0.23F, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    gui_begin_frame();
}

void leave_room_below(window *win, int panel_height)
{
    int width;
    int height;
    SDL_GL_GetDrawableSize(win->handle, &width, &height);
    panel_height = SDL_max(SDL_min(panel_height, win->height - 1), 0);
    int covered = panel_height * height / SDL_max(win->height, 1);
    glViewport(0, covered, width, height - covered);
    win->height -= panel_height;
}

static void save_png(void *context, void *data, int size)
{
    window *win = context;
    gw_error error;
    win->failed = !gw_save_bytes((gw_bytes){data, (size_t)size}, win->screenshot, &error);
    if (win->failed) {
        report_error(&error);
    }
}

static void take_screenshot(window *win)
{
    int width;
    int height;
    SDL_GL_GetDrawableSize(win->handle, &width, &height);
    uint8_t *pixels = new_zeroed(width * height, 3);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    stbi_flip_vertically_on_write(1);
    win->failed = true;
    stbi_write_png_to_func(save_png, win, width, height, 3, pixels, 3 * width);
    free(pixels);
}

bool end_frame(window *win, bool closing)
{
    gui_end_frame();
    closing = closing || ++win->frame == win->last_frame;
    if (closing && win->screenshot) {
        take_screenshot(win);
    }
    win->frame_ms += (now_ms() - win->frame_started - win->frame_ms) / 8;
    SDL_GL_SwapWindow(win->handle);
    if (win->last_frame == 0 && now_ms() - win->frame_started < 4) {
        SDL_Delay(4); // there is no vertical sync, or the window is hidden
    }
    return !closing;
}

bool key_held(SDL_Scancode key, SDL_Scancode other)
{
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    return (keys[key] || keys[other]) && !gui_wants_keys() && !(SDL_GetModState() & COMMAND_KEYS);
}
