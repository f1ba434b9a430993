// The tutorial's game: a crate lands on a hill, and then the hill is blasted from under it.
#include <groundwork/chipmunk.h>
#include <groundwork/groundwork.h>

#include <stdio.h>

static void run_two_seconds(cpSpace *space, gw_chipmunk_level *placed, int crate)
{
    for (int step = 0; step < 120; step++) {
        gw_chipmunk_step_mechanisms(placed, 1.0 / 60);
        cpSpaceStep(space, 1.0 / 60);
    }
    cpVect position = cpBodyGetPosition(gw_chipmunk_body(placed, crate));
    printf("the crate is at y = %.0f\n", gw_chipmunk_level_point(placed, position).y);
}

int main(void)
{
    gw_error error;
    gw_level *level = gw_load_level("examples/tutorial/hill.svg", NULL, &error);
    gw_terrain *terrain = level ? gw_make_terrain(level, NULL, &error) : NULL;

    cpSpace *space = gw_chipmunk_new_space();
    cpSpaceSetGravity(space, cpv(0, -10));
    cpSpaceSetCollisionSlop(space, 0.005);
    gw_physics_options options = gw_default_physics_options();
    options.terrain = terrain; // so that it can be blasted
    options.pieces = true;     // ground with an inside, which a corner cannot sink into
    gw_chipmunk_level *placed =
        terrain ? gw_chipmunk_add_level(space, level, &options, &error) : NULL;
    if (!placed) {
        fprintf(stderr, "%s\n", error.text);
        return 1;
    }
    int crate = gw_body_index(level, "crate");
    run_two_seconds(space, placed, crate);

    gw_vec2 center = {330, 220};
    gw_edit_report *report = gw_carve(terrain, (gw_brush){&center, 1, 60}, &error);
    if (report) {
        gw_chipmunk_apply_edit(placed, report, NULL, &error);
        gw_free(report);
    }
    run_two_seconds(space, placed, crate);

    gw_chipmunk_remove_level(placed);
    cpSpaceFree(space);
    gw_free(terrain);
    gw_free(level);
    return 0;
}
