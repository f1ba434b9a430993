// Playing a 2D level: the keys, the mouse and the camera.
#include "craters.h"
#include "game.h"
#include "gui.h"
#include "relief.h"

#define CLICK_SLOP 3      // a body that was dragged no further than this was clicked
#define BLAST_RADIUS 1.25 // metres
#define SLING_STRENGTH 7  // speed for each length of pull

typedef struct game {
    const request *asked;
    batch batch;
    solid_renderer solids;
    world world;
    scene scene;
    relief relief;
    gw_vec2 center;
    gw_vec2 pressed_at; // in the window
    double zoom;        // the window's pixels for each of the level's; 0 until there is a level
    enum {
        FOLLOW_PLAYER,
        FOLLOW_BALL,
        FOLLOW_NOTHING
    } follow;
    unsigned overlays;
    bool shows_relief, hides_art, is_aiming, jump_tapped;
    double physics_ms;
} game;

static void *open_game(const request *asked)
{
    game *g = new_zeroed(1, sizeof *g);
    g->asked = asked;
    g->shows_relief = asked->mesh.depth > 0 || asked->mesh.light;
    open_batch(&g->batch);
    open_solid_renderer(&g->solids);
    open_world(&g->world);
    return g;
}

static void close_game(void *context)
{
    game *g = context;
    close_relief(&g->relief);
    close_scene(&g->scene);
    close_world(&g->world);
    close_solid_renderer(&g->solids);
    close_batch(&g->batch);
    free(g);
}

static void change_level(void *context, const gw_level *level)
{
    game *g = context;
    close_relief(&g->relief);
    close_scene(&g->scene);
    set_level(&g->world, level, g->asked);
    open_scene(&g->scene, &g->batch, &g->world);
}

// `choose` is fmin to show all of the level, and fmax to fill the window with it.
static double zoom_to_fit(const game *g, const window *win, double (*choose)(double, double))
{
    gw_vec2 size = minus(g->world.level->bounds.max, g->world.level->bounds.min);
    return choose(win->width / fmax(size.x, 1), win->height / fmax(size.y, 1));
}

static void take_key(game *g, const window *win)
{
    const gw_level *level = g->world.level;
    if (win->key >= SDLK_1 && win->key <= SDLK_8) {
        g->overlays ^= 1U << (win->key - SDLK_1);
    } else if (win->key == SDLK_TAB) {
        g->shows_relief = !g->shows_relief;
        close_relief(&g->relief);
    } else if (win->repeating_key == SDLK_BACKSPACE) {
        rewind_blast(&g->world);
        close_relief(&g->relief);
    } else if (win->key == SDLK_t) {
        g->hides_art = !g->hides_art;
    } else if (win->key == SDLK_r) {
        change_level(g, level);
        g->follow = FOLLOW_PLAYER;
    } else if (win->key == SDLK_f) {
        g->zoom = zoom_to_fit(g, win, fmin);
        g->center = times(plus(level->bounds.min, 1, level->bounds.max), 0.5);
        g->follow = FOLLOW_NOTHING;
    }
    if (g->overlays & (OVERLAY_NAVIGATION | OVERLAY_SIGHT)) {
        prepare_chase(&g->world);
    }
    g->jump_tapped |= win->key_place == SDL_SCANCODE_SPACE || win->key_place == SDL_SCANCODE_UP ||
                      win->key_place == SDL_SCANCODE_W;
}

static gw_vec2 fling_towards(const game *g, gw_vec2 cursor)
{
    gw_vec2 pull = minus(g->world.ball.position, cursor);
    return times(pull, fmin(SLING_STRENGTH, 40 * g->world.meter / fmax(length_of(pull), 1e-9)));
}

static void take_mouse(game *g, const window *win, gw_vec2 cursor)
{
    world *w = &g->world;
    if (win->pressed && !g->shows_relief) {
        g->pressed_at = win->mouse;
        g->is_aiming = length_of(minus(cursor, w->ball.position)) < w->ball.radius + 12 / g->zoom;
        if (!g->is_aiming && !grab(w, cursor)) {
            blast(w, cursor, BLAST_RADIUS * w->meter);
        }
    }
    drag(w, cursor);
    if (win->released && g->is_aiming) {
        w->ball.velocity = fling_towards(g, cursor);
        g->is_aiming = false;
        g->follow = FOLLOW_BALL;
        say("ball flung");
    } else if (win->released && w->grip &&
               length_of(minus(win->mouse, g->pressed_at)) < CLICK_SLOP) {
        blast(w, cursor, BLAST_RADIUS * w->meter);
    } else if (win->released) {
        let_go(w);
    }
}

// A view that is smaller than the level stays within it.
static double within_level(double center, double half_view, double low, double high)
{
    return high - low <= 2 * half_view ? (low + high) / 2
                                       : clamped(center, low + half_view, high - half_view);
}

static void move_camera(game *g, const window *win)
{
    const world *w = &g->world;
    double ease = 1 - pow(0.9, win->steps);
    if (g->zoom == 0) {
        g->zoom = clamped(zoom_to_fit(g, win, fmax), 28 / w->meter, 128 / w->meter);
        ease = 1;
    }
    g->zoom = clamped(g->zoom * pow(1.15, win->wheel), 1e-4, 1e4);
    gw_vec2 half = times((gw_vec2){win->width, win->height}, 0.5 / g->zoom);
    if (win->right_held) {
        g->center = plus(g->center, -1 / g->zoom, win->motion);
        g->follow = FOLLOW_NOTHING;
    } else if (g->follow != FOLLOW_NOTHING && !win->left_held) {
        gw_vec2 followed = g->follow == FOLLOW_BALL ? w->ball.position : player_position(w);
        gw_bounds box = w->level->bounds;
        gw_vec2 wanted = {within_level(followed.x, half.x, fmin(box.min.x, followed.x),
                                       fmax(box.max.x, followed.x)),
                          within_level(followed.y, half.y, fmin(box.min.y, followed.y), box.max.y)};
        g->center = plus(g->center, ease, minus(wanted, g->center));
    }
    g->scene.view = (gw_bounds){minus(g->center, half), plus(g->center, 1, half)};
    g->scene.pixel = 1 / g->zoom;
}

static void draw_flat(game *g, gw_vec2 cursor)
{
    scene *s = &g->scene;
    mat4 matrix;
    glm_ortho((float)s->view.min.x, (float)s->view.max.x, (float)s->view.max.y,
              (float)s->view.min.y, -1, 1, matrix);
    begin_batch(&g->batch, matrix);
    bool with_art = !g->hides_art && s->has_art;
    if (g->world.level->background.a == 0 && (!with_art || g->world.level->art_mesh_count == 0)) {
        draw_hills(s);
    }
    if (with_art && s->painted) {
        draw_painted_terrain(s);
    } else {
        draw_level_art(s, !with_art);
    }
    if (with_art) {
        draw_bare_bodies(s);
    }
    draw_paths_and_zones(s, with_art);
    draw_entities(s, with_art);
    draw_joints(s, false);
    draw_player(s);
    gw_vec2 fling = fling_towards(g, cursor);
    draw_ball(s, g->is_aiming ? &fling : NULL);
    draw_overlays(s, g->overlays, cursor);
    flush_batch(&g->batch);
    label_entities(s);
    label_vehicle(s);
    mark_problems(s);
}

static void run_frame(void *context, const window *win, int steps, char *timings, size_t capacity)
{
    game *g = context;
    take_key(g, win);
    move_camera(g, win);
    gw_vec2 cursor = plus(g->scene.view.min, g->scene.pixel, win->mouse);
    take_mouse(g, win, cursor);
    controls wanted = {
        key_held(SDL_SCANCODE_D, SDL_SCANCODE_RIGHT) - key_held(SDL_SCANCODE_A, SDL_SCANCODE_LEFT),
        key_held(SDL_SCANCODE_S, SDL_SCANCODE_DOWN) - key_held(SDL_SCANCODE_W, SDL_SCANCODE_UP),
        key_held(SDL_SCANCODE_W, SDL_SCANCODE_UP) ||
            key_held(SDL_SCANCODE_SPACE, SDL_SCANCODE_SPACE) || g->jump_tapped};
    g->follow = wanted.run != 0 || wanted.down != 0 || wanted.jump ? FOLLOW_PLAYER : g->follow;
    for (int i = 0; i < steps; i++) {
        double start = now_ms();
        step_world(&g->world, wanted);
        g->physics_ms += (now_ms() - start - g->physics_ms) / 8;
        g->jump_tapped = false;
    }

    gw_color background = g->world.level->background;
    draw_sky(&g->batch, background.a ? background : rgba(0x74B4EAFF),
             background.a ? background : rgba(0xE2F2F8FF));
    if (g->shows_relief) {
        gw_mesh_options options = g->asked->mesh;
        options.host = &g->asked->host;
        draw_relief(&g->relief, &g->scene, &g->solids, options);
        snprintf(timings, capacity, "%d of %d chunks   step %.2f ms", g->relief.chunks_drawn,
                 g->relief.chunk_count, g->physics_ms);
    } else {
        draw_flat(g, cursor);
        snprintf(timings, capacity, "step %.2f ms", g->physics_ms);
    }
    if (g->world.player.won_at >= 0 && g->world.seconds < g->world.player.won_at + 4) {
        gui_banner("Goal!");
    }
}

const game_type flat_game = {
    open_game,
    close_game,
    change_level,
    run_frame,
    "Arrows run, Space jumps   Click blasts, drags a body or pulls the ball   Backspace rewinds   "
    "Tab 3D   T generated art   1-8 overlays   F fit   R restart   P pause   N step",
};
