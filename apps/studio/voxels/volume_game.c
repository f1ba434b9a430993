// Playing a recipe: shells that blast its voxels.
#include "debris.h"
#include "game.h"
#include "walker.h"

#include <stdio.h>

#define SHELL_SPEED 220.0F // voxels a second
#define SHELL_SCATTER 0.025F
#define SHELL_GRAVITY 10.0F
#define LEAST_DETAIL_DISTANCE 96.0F
#define MOST_DETAIL_DISTANCE 256.0F
#define BLAST_RADIUS 4.0F

enum {
    MOST_SHELLS = 512,
    MOST_REWINDS = 1000,
};

typedef struct game {
    const request *asked;
    volume_view *view;
    const gw_level *level;
    gw_volume *volume;
    gw_assets *assets;
    gw_vec3 shells[MOST_SHELLS], velocities[MOST_SHELLS];
    int shell_count;
    debris loose;
    // A ring of the volumes before the last blasts. Empty slots are NULL.
    gw_volume_snapshot *history[MOST_REWINDS];
    int newest;
    uint32_t scatter;
    bool is_all_detailed;
    walker walker;
    bool is_on_foot;
    bool is_fired; // by a click that no step has seen yet
    int blasts;    // since the last shell was spent
    double blast_ms;
    int uploaded;
} game;

static void *open_game(const request *asked)
{
    game *g = new_zeroed(1, sizeof *g);
    g->asked = asked;
    g->view = open_volume_view();
    return g;
}

static void free_volume(game *g)
{
    for (int i = 0; i < MOST_REWINDS; i++) {
        gw_free(g->history[i]);
        g->history[i] = NULL;
    }
    clear_debris(&g->loose);
    gw_free(g->volume);
    gw_free(g->assets);
}

static void close_game(void *context)
{
    game *g = context;
    close_volume_view(g->view);
    free_volume(g);
    free(g);
}

static void set_level(void *context, const gw_level *level)
{
    game *g = context;
    free_volume(g);
    gw_error error;
    gw_volume_options options = gw_default_volume_options();
    options.smooth = g->asked->mesh.smooth;
    options.smooth_borders = options.occlusion = true;
    options.host = &g->asked->host;
    g->level = level;
    g->volume = required(gw_make_volume(level, &options, &error), &error);
    g->assets = gw_load_assets(level, options.host, &error);
    if (!g->assets) {
        say("%s", error.text);
    }
    show_volume(g->view, level, g->volume, g->assets);
}

static gw_vec3 moved(gw_vec3 from, float factor, gw_vec3 way)
{
    return (gw_vec3){from.x + factor * way.x, from.y + factor * way.y, from.z + factor * way.z};
}

static float scatter(game *g)
{
    g->scatter = g->scatter * 1664525 + 1013904223;
    return (float)(g->scatter >> 8) / (1 << 23) - 1;
}

// A shell starts part of the way there, so that it does not fill the view.
static void fire(game *g, const window *win)
{
    gw_vec3 way;
    gw_vec3 eye = ray_through(g->view, win, win->mouse, &way);
    way = moved(way, SHELL_SCATTER, (gw_vec3){scatter(g), scatter(g), scatter(g)});
    gw_volume_hit hit = {.fraction = 1};
    gw_cast_volume_ray(g->volume, eye, moved(eye, 120, way), &hit);
    g->shells[g->shell_count] = moved(eye, 60 * hit.fraction, way);
    g->velocities[g->shell_count++] = moved((gw_vec3){0, 3, 0}, SHELL_SPEED, way);
}

// Returns whether it is still flying.
static bool fly(game *g, int shell)
{
    gw_vec3 from = g->shells[shell];
    g->velocities[shell].y -= SHELL_GRAVITY * (float)STEP_SECONDS;
    gw_vec3 to = g->shells[shell] = moved(from, (float)STEP_SECONDS, g->velocities[shell]);
    gw_volume_hit hit;
    if (!gw_cast_volume_ray(g->volume, from, to, &hit)) {
        return fabsf(g->velocities[shell].y) < 2 * SHELL_SPEED && (to.y > -20 || to.y > from.y);
    }
    g->newest = (g->newest + 1) % MOST_REWINDS;
    gw_free(g->history[g->newest]);
    g->history[g->newest] = gw_snapshot_volume(g->volume, NULL);
    gw_volume_report *report =
        gw_carve_volume(g->volume, (gw_capsule){hit.point, hit.point, BLAST_RADIUS}, NULL);
    if (report) {
        follow_entities(g->view, report);
        free_islands(&g->loose, g->volume, g->view, report, hit.point);
        gw_free(report);
        g->blasts++;
    }
    return false;
}

static void rewind_blast(game *g)
{
    gw_volume_snapshot *before = g->history[g->newest];
    gw_volume_report *report = before ? gw_restore_volume(g->volume, before, NULL) : NULL;
    if (report) {
        follow_entities(g->view, report);
        gw_free(report);
        gw_free(before);
        rewind_debris(&g->loose);
        g->history[g->newest] = NULL;
        g->newest = (g->newest + MOST_REWINDS - 1) % MOST_REWINDS;
        say("rewound a blast");
    }
}

static void step(game *g, const window *win)
{
    if ((win->left_held || g->is_fired) && g->shell_count < MOST_SHELLS) {
        fire(g, win);
    }
    g->is_fired = false;
    for (int i = g->shell_count - 1; i >= 0; i--) {
        if (!fly(g, i)) {
            g->shells[i] = g->shells[--g->shell_count];
            g->velocities[i] = g->velocities[g->shell_count];
        }
    }
}

// From high above, no ground is near, so full detail can reach further.
static void choose_detail(game *g)
{
    gw_vec3 eye = camera_eye(g->view);
    float distance = SDL_clamp(2 * eye.y, LEAST_DETAIL_DISTANCE, MOST_DETAIL_DISTANCE);
    gw_set_volume_viewer(g->volume, eye, g->is_all_detailed ? INFINITY : distance);
}

static int triangle_count(const gw_volume *volume)
{
    int count = 0;
    for (int id = 0; id < gw_volume_chunk_count(volume); id++) {
        count += gw_get_volume_chunk(volume, id)->triangle_count;
    }
    return count;
}

static void steer(game *g, const window *win, int steps)
{
    g->is_on_foot ^= win->key == SDLK_f;
    if (win->key == SDLK_f || win->key == SDLK_r) {
        g->walker = walker_at(g->volume, start_in(g->level, g->volume));
    }
    if (g->is_on_foot) {
        steer_walker(&g->walker, g->level, g->volume, win, steps);
        show_walker(&g->walker, g->level, g->volume, g->view, win);
    } else {
        steer_camera(g->view, win, win->right_held);
    }
}

static void run_frame(void *context, const window *win, int steps, char *timings, size_t capacity)
{
    game *g = context;
    if (win->key == SDLK_r) {
        set_level(g, g->level);
    } else if (win->repeating_key == SDLK_BACKSPACE) {
        rewind_blast(g);
    } else if (win->key == SDLK_l) {
        g->is_all_detailed = !g->is_all_detailed;
    }
    steer(g, win, steps);
    g->is_fired |= win->pressed;
    int blasts = g->blasts;
    double start = now_ms();
    for (int i = 0; i < steps; i++) {
        step(g, win);
    }
    double before_debris = now_ms();
    run_debris(&g->loose, g->level, g->volume, g->view, steps);
    start += now_ms() - before_debris;
    gw_error error;
    choose_detail(g);
    gw_volume_uploads *uploads = required(gw_remesh_volume(g->volume, &error), &error);
    if (g->blasts > blasts) {
        g->blast_ms = (now_ms() - start) / (g->blasts - blasts);
    }
    int uploaded = upload_changes(g->view, uploads);
    g->uploaded = uploaded > 0 ? uploaded : g->uploaded;
    gw_free(uploads);
    if (win->key == SDLK_l) {
        say("detail %s: %d triangles", g->is_all_detailed ? "everywhere" : "by distance",
            triangle_count(g->volume));
    }
    if (g->blasts > 0 && g->shell_count == 0) {
        say("blast: %d shells landed", g->blasts);
        g->blasts = 0;
    }
    draw_volume(g->view, g->shells, g->shell_count);
    snprintf(timings, capacity, "%d triangles   blast %.2f ms   upload %d kB",
             triangle_count(g->volume), g->blast_ms, g->uploaded / 1000);
}

const game_type volume_game = {
    open_game,
    close_game,
    set_level,
    run_frame,
    "Left button fires   Backspace rewinds   Right button orbits   Wheel zooms   W A S D Q E fly   "
    "F walks, Space jumps   L all detail   R restart   P pause   N step",
};
