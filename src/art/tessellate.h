// From a scene to coloured triangles.
//
// The scene is unrolled into a display list of coats, each a fill or a stroke (display_list.c). A
// gradient is cut into cells, in each of which its colour is linear (gradient.c). An overlay cuts
// coats, cells and clips into faces, and knows the stack of cells over each face (stacks.c). The
// faces are triangulated, and each vertex gets its stack's colour (shade.c, triangles.c).
//
// A coat is overlaid alone, unless it is in a group that has opacity or a mask. So what lies under
// it stays whole, and shows when the coat moves or is carved.
#pragma once

#include "art/scene.h"
#include "geometry/area.h"

typedef struct gw_art_quality {
    double tolerance;       // how far an edge may stray; positive
    double color_tolerance; // how far a channel may, out of 1
    double feather;         // the width of the rim that fades each edge out, or 0
} gw_art_quality;

// Where a figure's triangles go.
typedef struct gw_art_target {
    int batch; // GW_NONE leaves the figure out
    // Figures of one plane never move apart, and have nothing between them but other triangles. So
    // a translucent group may leave out what one of them hides of another.
    int plane;
    gw_place place; // for a message
} gw_art_target;

// Triangles that follow one another in painter's order, with one batch and one picture.
typedef struct gw_art_batch {
    const gw_art_target *target; // of the first figure in it
    const char *source;          // or NULL
    GW_ARRAY(gw_art_vertex) vertices;
    gw_int_array indices;
} gw_art_batch;

typedef GW_ARRAY(gw_art_batch) gw_art_batches;

// There is a target for each of the scene's own figures. Fails the job once the scene, with all
// that it repeats, passes the limit on vertices.
gw_art_batches gw_tessellate_scene(gw_arena *arena, const gw_scene *scene, gw_clip_table clips,
                                   const gw_art_target *targets, gw_art_quality quality);

// Where a mask of flat colours is at least half open. Faces of the material GW_EMPTY are closed.
// `work` counts the vertices that it takes, against the limit.
gw_area gw_open_area(gw_arena *arena, const gw_mask *mask, gw_transform transform,
                     gw_clip_table clips, gw_grid grid, double flatness, double *work);
