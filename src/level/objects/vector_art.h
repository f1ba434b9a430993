// What a drawing's scene paints, and whose that is.
#pragma once

#include "level/builder.h"

// The object's figure, or NULL if the drawing has no scene.
const gw_figure *gw_figure_of(const gw_builder *builder, int object);

// Whether the object shows in the game: it is visible, and no guide.
bool gw_is_art(const gw_builder *builder, int object);

// An empty mesh with the object's layer, owner, body and parallax. Bodies and entities have their
// ids by now. The layer's name is not yet in the level's arena.
gw_art_mesh gw_belonging_of(gw_builder *builder, int object);

// Sets an image's rectangle, and its crop, from its figure. Returns false if a clip or a mask
// leaves a shape that only a mesh can show.
bool gw_frame_image(const gw_builder *builder, int object, gw_image *image);

typedef struct gw_placed_mesh {
    gw_art_mesh *mesh; // in the level's arena, and without its order
    int object;        // the first that may be in it
} gw_placed_mesh;

typedef GW_ARRAY(gw_placed_mesh) gw_placed_meshes;

// From back to front. No image or text lies among the objects of one mesh.
gw_placed_meshes gw_make_art_meshes(gw_builder *builder);
