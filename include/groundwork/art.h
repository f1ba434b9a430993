// What a drawing paints, as coloured triangles and runs of text. A level has them if it was loaded
// with the option `art`.
//
// Meshes, text runs, images and tile layers share one `order`, from back to front. To draw any of
// them with parallax, move it on each axis by (1 - parallax) times the view's centre, measured
// from the level's `parallax_origin`. Art that has an `owner` lies where it was drawn: move it as
// its owner has moved since.
#ifndef GROUNDWORK_ART_H
#define GROUNDWORK_ART_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

// Laid out as SDL 2's SDL_Vertex is, and ready for a vertex buffer.
typedef struct gw_art_vertex {
    float x, y;     // in level space
    gw_color color; // sRGB with straight alpha, to be interpolated as it stands
    float u, v;     // in the mesh's picture, from 0, 0 at its top left to 1, 1; else 0, 0
} gw_art_vertex;

// One draw call. Draw the triangles in turn, each blended over the last, and cull none.
typedef struct gw_art_mesh {
    int order;
    const char *layer;
    const char *owner; // the id of the moving body or the entity that it goes with, or empty
    // The id of the body whose solid it paints, such as "terrain": a carve of that body takes this
    // art too. Empty for decoration, which carves spare.
    const char *body;
    gw_vec2 parallax;
    const char *source; // a picture that the colours multiply, as in gw_image; or empty
    const gw_art_vertex *vertices;
    int vertex_count;
    const int *triangles; // three indices each
    int triangle_count;
    bool pixel_uvs;       // u and v count the picture's pixels instead, as those of tiles do
    gw_color transparent; // the picture's colour that stands for no colour, unless its alpha is 0
} gw_art_mesh;

typedef enum gw_text_anchor {
    GW_ANCHOR_START,
    GW_ANCHOR_MIDDLE,
    GW_ANCHOR_END,
} gw_text_anchor;

// Words in one style, on one line, for the game to draw with its own fonts.
typedef struct gw_text_run {
    int order;
    const char *layer;
    const char *owner; // as in gw_art_mesh
    gw_vec2 parallax;
    const char *text; // UTF-8
    const char *font; // a list of families, as CSS writes it; or empty
    double size;      // of an em, in the text's own units
    int weight;       // 400 is normal, and 700 bold
    bool italic;
    gw_color color;
    gw_vec2 origin;        // a point on the baseline
    gw_vec2 across, down;  // one of the text's own units along the baseline, and below it
    gw_text_anchor anchor; // which part of the line lies at `origin`
    bool continues;        // it is on the line of the run before it, and starts where that ends
} gw_text_run;

#ifdef __cplusplus
}
#endif

#endif
