// The pictures that a level names, as textures. Each is decoded once.
#pragma once

#include "graphics.h"

typedef struct picture {
    const char *name;     // the level's own string
    gw_color transparent; // as in gw_image
    int width, height;
    gw_color *pixels;
    GLuint texture; // 0 if the picture cannot be read
} picture;

// It must not outlive its level.
typedef struct gallery {
    const gw_level *level;
    picture *items;
    int count;
} gallery;

const char *file_name_of(const char *path);

// `name` is a path from the level's folder, or a data: URI.
picture find_picture(gallery *pictures, const char *name, gw_color transparent);

void close_gallery(gallery *pictures);
