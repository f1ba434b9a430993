// groundwork play: follows the source, and hands each level to the game of its kind.
#include "game.h"
#include "gui.h"
#include "terminal.h"

typedef struct session {
    const request *asked;
    gw_watcher *watcher;
    const game_type *type;
    void *game;
    gw_error error; // of the last save, if it was broken
    double load_ms;
    bool is_paused;
} session;

static void take_level(session *s, const gw_level *level, double start)
{
    const game_type *type = level->volume ? &volume_game : &flat_game;
    if (type != s->type) {
        if (s->type) {
            s->type->close(s->game);
        }
        double opening = now_ms();
        s->type = type;
        s->game = type->open(s->asked);
        start += now_ms() - opening;
    }
    type->set_level(s->game, level);
    s->load_ms = now_ms() - start;
    s->error.text[0] = '\0';
    print_warnings(level->warnings, level->warning_count);
    say("loaded %s", s->asked->source);
}

static void follow_source(session *s)
{
    double start = now_ms();
    gw_error error;
    gw_watch_event event = gw_poll_watcher(s->watcher, &error);
    if (event == GW_WATCH_LOADED) {
        take_level(s, gw_watched_level(s->watcher), start);
    } else if (event == GW_WATCH_FAILED) {
        report_error(&error);
        s->error = error;
    }
}

static void run_frame(session *s, window *win)
{
    follow_source(s);
    char timings[200];
    gui_status status = {s->type->help, timings, s->error.text, gw_watched_level(s->watcher)};
    leave_room_below(win, gui_panel_height(&status));
    bool takes_a_step = win->repeating_key == SDLK_n;
    s->is_paused = takes_a_step || s->is_paused != (win->key == SDLK_p);
    if (win->key == SDLK_p) {
        say(s->is_paused ? "paused" : "resumed");
    }
    char own[100] = "";
    s->type->frame(s->game, win, s->is_paused ? takes_a_step : win->steps, own, sizeof own);
    snprintf(timings, sizeof timings, "%s%s   load %.1f ms   frame %.1f ms",
             s->is_paused ? "Paused   " : "", own, s->load_ms, win->frame_ms);
    gui_panel(&status);
}

exit_status run_play(const request *asked)
{
    session s = {.asked = asked};
    gw_load_options options = load_options_of(asked);
    options.triangles = options.art = true;
    s.watcher = required(gw_watch_level(asked->source, &options, &s.error), &s.error);
    double start = now_ms();
    exit_status status = EXIT_BAD_INPUT;
    window win;
    if (gw_poll_watcher(s.watcher, &s.error) != GW_WATCH_LOADED) {
        status = report_error(&s.error);
    } else {
        double loading = now_ms() - start;
        if (open_window(&win, asked->source, asked->frames, asked->screenshot)) {
            take_level(&s, gw_watched_level(s.watcher), now_ms() - loading);
            do {
                begin_frame(&win);
                run_frame(&s, &win);
            } while (end_frame(&win, win.wants_to_close || win.key == SDLK_ESCAPE));
            s.type->close(s.game);
            close_window(&win);
            status = win.failed ? EXIT_BAD_INPUT : EXIT_DONE;
        }
    }
    gw_free(s.watcher);
    return status;
}
