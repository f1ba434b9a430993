// Runs a level in Box2D 2.4, and puts it there anew each time that it is saved.
//
//     box2d_reload examples/levels/meadow.svg [SECONDS]
#include <groundwork/box2d.h>
#include <groundwork/watch.h>

#include <cstdio>
#include <cstdlib>
#include <thread>

struct game : b2ContactListener {
    b2World world{{0, -10}};
    gw_box2d_level *placed = nullptr;

    void PreSolve(b2Contact *contact, const b2Manifold *old_manifold) override
    {
        gw_box2d_pre_solve(placed, contact, old_manifold); // for one-way platforms
    }
};

int main(int argc, char **argv)
{
    gw_error error;
    gw_watcher *watcher = gw_watch_level(argc > 1 ? argv[1] : "meadow.svg", nullptr, &error);
    if (!watcher) {
        fprintf(stderr, "%s\n", error.text);
        return 1;
    }
    game playing;
    playing.world.SetContactListener(&playing);

    for (long frames = 60 * (argc > 2 ? strtol(argv[2], nullptr, 10) : 3600); frames > 0;
         frames--) {
        gw_watch_event event = gw_poll_watcher(watcher, &error);
        if (event == GW_WATCH_LOADED) {
            gw_box2d_remove_level(playing.placed);
            playing.placed =
                gw_box2d_add_level(&playing.world, gw_watched_level(watcher), nullptr, &error);
            printf("%d bodies and %d joints are in the world\n", playing.world.GetBodyCount(),
                   playing.world.GetJointCount());
            fflush(stdout);
        } else if (event == GW_WATCH_FAILED) {
            fprintf(stderr, "%s\n", error.text); // the last good level plays on
        }
        playing.world.Step(1.0F / 60, 8, 3);
        std::this_thread::sleep_for(
            std::chrono::microseconds(1000000 / 60)); // a game would draw here
    }
    int status = playing.placed ? 0 : 1;
    gw_box2d_remove_level(playing.placed);
    gw_free(watcher);
    return status;
}
