// The watcher, a terrain and a physics engine together. It runs a level in Chipmunk and blasts the
// ground at the given points, one a second. When the level is saved, play goes on in the new one,
// with the craters kept and the bodies where they were.
//
//     chipmunk_blast examples/levels/canyon.svg SECONDS [X Y]...
#include <groundwork/chipmunk.h>
#include <groundwork/watch.h>

#include <stdio.h>
#include <stdlib.h>
#include <threads.h>

#define STEP (1.0 / 60)
#define MOST_CRATERS 16

typedef struct game {
    cpSpace *space;
    gw_terrain *terrain;
    gw_chipmunk_level *placed;
    double craters[MOST_CRATERS][2];
    int crater_count;
} game;

static gw_edit_report *carve(gw_terrain *terrain, const double *at, gw_error *error)
{
    gw_edit edit = {GW_EDIT_CARVE, 2, at, 1, 48, "", "", 0};
    return gw_replay_edit(terrain, &edit, error);
}

static void blast(game *play, double x, double y)
{
    double *at = play->craters[play->crater_count++];
    at[0] = x;
    at[1] = y;
    gw_edit_report *report = carve(play->terrain, at, NULL);
    if (report) {
        gw_chipmunk_apply_edit(play->placed, report, NULL, NULL); // replaces only what changed
        gw_free(report);
    }
}

// Puts the level in place of the last one, if there was one.
static bool take_level(game *play, const gw_level *level, gw_error *error)
{
    gw_terrain *terrain = gw_make_terrain(level, NULL, error);
    for (int i = 0; terrain && i < play->crater_count; i++) {
        gw_free(carve(terrain, play->craters[i], NULL));
    }
    gw_physics_options options = gw_default_physics_options();
    options.terrain = terrain;
    gw_chipmunk_level *placed =
        terrain ? gw_chipmunk_add_level(play->space, level, &options, error) : NULL;
    if (!placed) {
        gw_free(terrain);
        return false;
    }
    if (play->placed) {
        gw_chipmunk_resume(placed, play->placed);
    }
    gw_chipmunk_remove_level(play->placed);
    gw_free(play->terrain);
    play->placed = placed;
    play->terrain = terrain;
    return true;
}

// A game would draw them.
static void print_bodies(const game *play, const gw_level *level, const char *when)
{
    for (int i = 0; i < level->body_count; i++) {
        if (level->bodies[i]->type != GW_BODY_STATIC) {
            cpVect position = cpBodyGetPosition(gw_chipmunk_body(play->placed, i));
            gw_vec2 at = gw_chipmunk_level_point(play->placed, position);
            printf("%s: %s at %.0f, %.0f\n", when, level->bodies[i]->name, at.x, at.y);
        }
    }
    fflush(stdout);
}

int main(int argc, char **argv)
{
    gw_error error = {.text = "usage: chipmunk_blast LEVEL SECONDS [X Y]..."};
    gw_watcher *watcher = argc > 2 ? gw_watch_level(argv[1], NULL, &error) : NULL;
    if (!watcher) {
        fprintf(stderr, "%s\n", error.text);
        return 1;
    }
    game play = {.space = gw_chipmunk_new_space()};
    cpSpaceSetGravity(play.space, cpv(0, -10));
    cpSpaceSetCollisionSlop(play.space, 0.005); // Chipmunk's default is meant for pixels

    bool ok = true;
    for (long frame = 1; frame <= 60 * strtol(argv[2], NULL, 10); frame++) {
        gw_watch_event event = gw_poll_watcher(watcher, &error);
        const gw_level *level = gw_watched_level(watcher);
        ok = event == GW_WATCH_LOADED ? take_level(&play, level, &error) : level != NULL;
        if (event == GW_WATCH_FAILED || !ok) {
            fprintf(stderr, "%s\n",
                    error.text); // after a broken save, the last good level plays on
        }
        if (!ok) {
            break;
        }
        if (event == GW_WATCH_LOADED || frame % 60 == 0) {
            print_bodies(&play, level, event == GW_WATCH_LOADED ? "loaded" : "running");
        }
        int next = 3 + 2 * play.crater_count;
        if (frame % 60 == 1 && next + 1 < argc && play.crater_count < MOST_CRATERS) {
            blast(&play, strtod(argv[next], NULL), strtod(argv[next + 1], NULL));
        }
        gw_chipmunk_step_mechanisms(play.placed, STEP);
        cpSpaceStep(play.space, STEP);
        thrd_sleep(&(struct timespec){.tv_nsec = 1000000000 / 60}, NULL);
    }
    gw_chipmunk_remove_level(play.placed);
    gw_free(play.terrain);
    cpSpaceFree(play.space);
    gw_free(watcher);
    return ok ? 0 : 1;
}
