// How a 2D world is drawn. Each part is a file of its own.
#pragma once

#include "gallery.h"
#include "world.h"

typedef struct scene {
    batch *batch;
    const world *world;
    gw_bounds view; // in level space
    double pixel;   // the size of one of the window's, in level space

    gallery pictures;
    paint *paints; // for each material
    GLuint *patterns;
    int material_count;
    struct art_owner *owners; // by id
    int owner_count;
    bool has_art, has_tiles;      // that can be shown
    struct painted_look *painted; // NULL unless the level is a PNG
} scene;

// After the world has its level.
void open_scene(scene *s, batch *b, world *w);
void close_scene(scene *s);

static inline bool is_in_view(const scene *s, gw_bounds box)
{
    return box.min.x <= s->view.max.x && box.max.x >= s->view.min.x && box.min.y <= s->view.max.y &&
           box.max.y >= s->view.min.y;
}

static inline gw_vec2 in_window(const scene *s, gw_vec2 point)
{
    return times(minus(point, s->view.min), 1 / s->pixel);
}

// Calls `visit` for the terrain's chunks that are in view, each as a body; or for the other bodies
// and their parts, with the batch's stance set.
typedef void body_visitor(scene *s, const gw_body *body, const void *context);
void visit_chunks(scene *s, body_visitor *visit, const void *context);
void visit_bodies(scene *s, body_visitor *visit, const void *context);

// The edges of a region's triangles.
void outline_triangles(scene *s, const gw_region *region, double width, gw_color color);

// ground.c
void draw_hills(scene *s);
void draw_generated_mesh(scene *s, const gw_art_mesh *mesh);
void draw_bare_bodies(scene *s); // those that the source has no art for

// painted.c
void open_painted_look(scene *s, gw_terrain *terrain);
void close_painted_look(scene *s);
void draw_painted_terrain(scene *s);

// art.c
void open_art(scene *s);
bool has_art(const scene *s, const char *id); // of a body or an entity
void draw_art_mesh(scene *s, const gw_art_mesh *mesh);
void draw_level_art(scene *s, bool generated);

// markers.c
void draw_paths_and_zones(scene *s, bool with_art);
void label_entities(scene *s);
void label_vehicle(scene *s);

// figures.c
void draw_joints(scene *s, bool as_overlay);
void draw_entities(scene *s, bool with_art);
void draw_player(scene *s);
void draw_ball(scene *s, const gw_vec2 *fling); // the velocity that is being aimed, or NULL

// overlays.c
enum {
    OVERLAY_PIECES = 1 << 0,
    OVERLAY_CHAINS = 1 << 1,
    OVERLAY_TRIANGLES = 1 << 2,
    OVERLAY_CHUNKS = 1 << 3,
    OVERLAY_JOINTS = 1 << 4,
    OVERLAY_NORMAL = 1 << 5,
    OVERLAY_NAVIGATION = 1 << 6,
    OVERLAY_SIGHT = 1 << 7,
};

void draw_overlays(scene *s, unsigned overlays, gw_vec2 cursor);
void mark_problems(scene *s);

// chase_overlays.c
void draw_navigation(scene *s);
void draw_sight(scene *s, gw_vec2 cursor); // each enemy's, or with none the cursor's
