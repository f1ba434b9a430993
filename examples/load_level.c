// Loads a level and walks its colliders:  load_level examples/levels/meadow.svg
#include <groundwork/groundwork.h>

#include <stdio.h>

int main(int argc, char **argv)
{
    gw_error error;
    gw_level *level = gw_load_level(argc > 1 ? argv[1] : "meadow.svg", NULL, &error);
    if (!level) {
        fprintf(stderr, "%s\n", error.text);
        return 1;
    }
    for (int b = 0; b < level->body_count; b++) {
        const gw_body *body = level->bodies[b];
        for (int p = 0; p < body->piece_count; p++) {
            const gw_piece *piece = &body->pieces[p]; // convex, and ready for a physics engine
            printf("%s: %d points of %s\n", body->name, piece->count,
                   level->materials[piece->material]->name);
        }
    }
    gw_free(level);
    return 0;
}
