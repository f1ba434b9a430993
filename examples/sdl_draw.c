// Draws a level's vector art with SDL_RenderGeometry. A click blasts a crater, and a key quits.
//
//   sdl_draw LEVEL
#include <SDL.h>
#include <groundwork/groundwork.h>

int main(int argc, char **argv)
{
    gw_error error = {.text = "usage: sdl_draw LEVEL"};
    gw_load_options options = gw_default_load_options();
    options.art = true;
    gw_level *level = argc == 2 ? gw_load_level(argv[1], &options, &error) : NULL;
    gw_terrain *terrain = level ? gw_make_terrain(level, NULL, &error) : NULL;
    SDL_Window *window;
    SDL_Renderer *renderer;
    if (!terrain || SDL_CreateWindowAndRenderer(1280, 720, 0, &window, &renderer) != 0) {
        SDL_Log("%s", terrain ? SDL_GetError() : error.text);
        return 1;
    }
    for (SDL_Event event;
         SDL_WaitEvent(&event) && event.type != SDL_QUIT && event.type != SDL_KEYDOWN;) {
        if (event.type == SDL_MOUSEBUTTONDOWN) {
            gw_free(gw_carve(terrain, (gw_brush){&(gw_vec2){event.button.x, event.button.y}, 1, 40},
                             NULL));
        }
        SDL_RenderClear(renderer);
        gw_draw_list *list = gw_make_draw_list(level, terrain, NULL, NULL);
        for (int i = 0; list && i < list->mesh_count; i++) {
            const gw_art_mesh *mesh = list->meshes[i]; // pass the texture of its `source`, if any
            SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
            SDL_RenderGeometry(renderer, NULL, (const SDL_Vertex *)mesh->vertices,
                               mesh->vertex_count, mesh->triangles, 3 * mesh->triangle_count);
        }
        gw_free(list);
        SDL_RenderPresent(renderer);
    }
    gw_free(terrain);
    gw_free(level);
    return 0;
}
