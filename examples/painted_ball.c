// A destructible painted level with no physics engine: a ball is thrown from the start, and blows a
// crater wherever it lands hard.
//
//     painted_ball examples/levels/island.png
#include <groundwork/groundwork.h>

#include <stdio.h>

int main(int argc, char **argv)
{
    gw_error error;
    const gw_level *level;
    gw_terrain *terrain =
        gw_load_pixel_terrain(argc > 1 ? argv[1] : "island.png", NULL, &level, &error);
    if (!terrain || !gw_get_material_map(terrain, &error)) {
        fprintf(stderr, "%s\n", error.text);
        gw_free(terrain);
        return 1;
    }
    gw_take_dirty_pixels(terrain); // a game uploads the whole map here

    const gw_entity *start = gw_find_entity(level, "start");
    gw_ball ball = gw_default_ball(start ? start->position : level->bounds.min, 6);
    ball.velocity = (gw_vec2){90, -260};
    for (int frame = 0; frame < 3600 && !ball.resting && !ball.dead; frame++) {
        gw_step_ball(terrain, &ball, 1.0 / 60);
        if (ball.impact > 150) {
            gw_free(gw_carve(terrain, (gw_brush){&ball.position, 1, 24}, &error));
            gw_crop dirty = gw_take_dirty_pixels(terrain);
            printf("a crater in %s: upload %d x %d pixels\n", level->materials[ball.material]->name,
                   dirty.width, dirty.height);
        }
    }
    printf("the ball is %s at %.0f, %.0f\n",
           ball.dead      ? "lost"
           : ball.resting ? "at rest"
                          : "still moving",
           ball.position.x, ball.position.y);
    gw_free(terrain);
    return 0;
}
