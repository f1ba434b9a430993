// Runs a level in Chipmunk, and puts it there anew each time that it is saved.
//
//     chipmunk_reload examples/levels/meadow.svg [SECONDS]
#include <groundwork/chipmunk.h>
#include <groundwork/watch.h>

#include <stdio.h>
#include <stdlib.h>
#include <threads.h>

int main(int argc, char **argv)
{
    gw_error error;
    gw_watcher *watcher = gw_watch_level(argc > 1 ? argv[1] : "meadow.svg", NULL, &error);
    if (!watcher) {
        fprintf(stderr, "%s\n", error.text);
        return 1;
    }
    cpSpace *space = gw_chipmunk_new_space();
    cpSpaceSetGravity(space, cpv(0, -10));
    cpSpaceSetCollisionSlop(space, 0.005); // Chipmunk's default is meant for pixels
    gw_chipmunk_level *placed = NULL;

    for (long frames = 60 * (argc > 2 ? strtol(argv[2], NULL, 10) : 3600); frames > 0; frames--) {
        gw_watch_event event = gw_poll_watcher(watcher, &error);
        if (event == GW_WATCH_LOADED) {
            const gw_level *level = gw_watched_level(watcher);
            gw_chipmunk_remove_level(placed);
            placed = gw_chipmunk_add_level(space, level, NULL, &error);
            printf("%d bodies and %d joints are in the space\n", level->body_count,
                   level->joint_count);
            fflush(stdout);
        } else if (event == GW_WATCH_FAILED) {
            fprintf(stderr, "%s\n", error.text); // the last good level plays on
        }
        cpSpaceStep(space, 1.0 / 60);
        thrd_sleep(&(struct timespec){.tv_nsec = 1000000000 / 60}, NULL); // a game would draw here
    }
    int status = placed ? 0 : 1;
    gw_chipmunk_remove_level(placed);
    cpSpaceFree(space);
    gw_free(watcher);
    return status;
}
