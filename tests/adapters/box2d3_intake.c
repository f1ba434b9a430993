// Checks that Box2D 3 takes every shape of some levels with no vertex lost, and then runs each for
// a moment. Its own assertions check the rest. Files that are not levels are only counted.
//
//     box2d3_intake FILE...
#include <groundwork/box2d3.h>
#include <groundwork/load.h>

#include <stdio.h>
#include <stdlib.h>

typedef struct totals {
    long corners, links;
} totals;

static totals described(const gw_physics *physics)
{
    totals sum = {0};
    for (int b = 0; b < physics->body_count; b++) {
        const gw_physics_body *body = physics->bodies[b];
        for (int i = 0; i < body->shape_count; i++) {
            const gw_physics_shape *shape = body->shapes[i];
            sum.corners += shape->type == GW_PHYSICS_POLYGON ? shape->count : 0;
            if (shape->type == GW_PHYSICS_CHAIN && !body->sensor) {
                sum.links += (shape->count - 1L) * (1 + shape->two_sided);
                sum.links +=
                    shape->two_sided ? 2L * (!shape->has_before + !shape->has_after) : 0; // caps
            }
        }
    }
    return sum;
}

static totals taken(const gw_box2d3_level *placed)
{
    totals sum = {0};
    for (int b = 0; b < gw_box2d3_physics(placed)->body_count; b++) {
        b2BodyId body = gw_box2d3_body(placed, b);
        int count = b2Body_GetShapeCount(body);
        b2ShapeId *shapes = calloc((size_t)count + 1, sizeof *shapes);
        b2Body_GetShapes(body, shapes, count);
        for (int i = 0; shapes && i < count; i++) {
            b2ShapeType type = b2Shape_GetType(shapes[i]);
            sum.corners += type == b2_polygonShape ? b2Shape_GetPolygon(shapes[i]).count : 0;
            sum.links += type == b2_chainSegmentShape;
        }
        free(shapes);
    }
    return sum;
}

// Returns whether nothing was lost. A refusal is printed, and is no loss.
static bool try_level(const char *path, const gw_level *level, bool pieces, totals *all)
{
    b2WorldDef definition = b2DefaultWorldDef();
    b2WorldId world = b2CreateWorld(&definition);
    gw_physics_options options = gw_default_physics_options();
    options.pieces = pieces;
    gw_error error;
    gw_box2d3_level *placed = gw_box2d3_add_level(world, level, &options, &error);
    totals wanted = placed ? described(gw_box2d3_physics(placed)) : (totals){0};
    totals got = placed ? taken(placed) : (totals){0};
    bool is_whole = got.corners == wanted.corners && got.links == wanted.links;
    if (!placed) {
        printf("%s: %s\n", path, error.text);
    } else if (!is_whole) {
        printf("%s: %ld of %ld corners, and %ld of %ld links\n", path, got.corners, wanted.corners,
               got.links, wanted.links);
    }
    b2World_SetPreSolveCallback(world, gw_box2d3_pre_solve, placed);
    for (int step = 0; placed && step < 30; step++) {
        gw_box2d3_step_mechanisms(placed, 1.0 / 60);
        b2World_Step(world, 1.0F / 60, 4);
    }
    *all = (totals){all->corners + got.corners, all->links + got.links};
    gw_box2d3_remove_level(placed);
    b2DestroyWorld(world);
    return is_whole;
}

int main(int argc, char **argv)
{
    totals all = {0};
    int levels = 0;
    int failures = 0;
    for (int i = 1; i < argc; i++) {
        gw_level *level = gw_load_level(argv[i], NULL, NULL);
        if (level && !level->volume) {
            failures +=
                !try_level(argv[i], level, false, &all) || !try_level(argv[i], level, true, &all);
            levels++;
        }
        gw_free(level);
    }
    printf("%d levels of %d files: %ld corners, %ld links, %d levels with losses\n", levels,
           argc - 1, all.corners, all.links, failures);
    return failures > 0 || levels == 0;
}
