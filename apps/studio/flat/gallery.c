#include "gallery.h"

#include "terminal.h"

#include <stb_image.h>

const char *file_name_of(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\') {
        name--;
    }
    return name;
}

static gw_color *decode(const gw_level *level, const char *name, picture *into)
{
    gw_error error;
    gw_bytes *file = gw_load_picture(level, name, NULL, &error);
    uint8_t *pixels = file ? stbi_load_from_memory(file->data, (int)file->size, &into->width,
                                                   &into->height, NULL, 4)
                           : NULL;
    if (!pixels) {
        print_line(stderr, "%s: warning: the picture '%.60s' is not shown: %s", level->files[0],
                   name, file ? stbi_failure_reason() : error.text);
    }
    gw_free(file);
    return (gw_color *)pixels;
}

// Filtering mixes in the colour of clear pixels, so each takes that of a visible neighbour.
static void bleed_colors(picture image)
{
    for (int y = 0; y < image.height; y++) {
        for (int x = 0; x < image.width; x++) {
            gw_color *pixel = &image.pixels[y * image.width + x];
            for (int n = 0; n < 9 && pixel->a == 0; n++) {
                int column = x + n % 3 - 1;
                int row = y + n / 3 - 1;
                bool is_within =
                    column >= 0 && row >= 0 && column < image.width && row < image.height;
                if (is_within && image.pixels[row * image.width + column].a > 0) {
                    memcpy(pixel, &image.pixels[row * image.width + column], 3);
                }
            }
        }
    }
}

picture find_picture(gallery *pictures, const char *name, gw_color transparent)
{
    for (int i = 0; i < pictures->count; i++) {
        const picture *known = &pictures->items[i];
        if (memcmp(&known->transparent, &transparent, sizeof transparent) == 0 &&
            (known->name == name || strcmp(known->name, name) == 0)) {
            return *known;
        }
    }
    picture found = {.name = name, .transparent = transparent};
    if (*name) {
        found.pixels = decode(pictures->level, name, &found);
    }
    if (found.pixels) {
        for (int i = 0; transparent.a > 0 && i < found.width * found.height; i++) {
            found.pixels[i].a =
                memcmp(&found.pixels[i], &transparent, 3) == 0 ? 0 : found.pixels[i].a;
        }
        bleed_colors(found);
        found.texture = make_texture(found.width, found.height, found.pixels);
    }
    APPEND(pictures->items, pictures->count, found);
    return found;
}

void close_gallery(gallery *pictures)
{
    for (int i = 0; i < pictures->count; i++) {
        stbi_image_free(pictures->items[i].pixels);
        glDeleteTextures(1, &pictures->items[i].texture);
    }
    free(pictures->items);
    *pictures = (gallery){0};
}
