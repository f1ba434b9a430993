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

static uint8_t *decode_data_uri(const char *uri, picture *into)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t *bytes = new_zeroed((int)strlen(uri), 1);
    int size = 0;
    unsigned bits = 0;
    int bit_count = 0;
    for (const char *c = uri + strcspn(uri, ","); *c; c++) {
        const char *digit = strchr(digits, *c);
        bits = digit ? bits << 6 | (unsigned)(digit - digits) : bits;
        bit_count += digit ? 6 : 0;
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes[size++] = (uint8_t)(bits >> bit_count);
        }
    }
    uint8_t *pixels = stbi_load_from_memory(bytes, size, &into->width, &into->height, NULL, 4);
    free(bytes);
    return pixels;
}

static uint8_t *decode_file(const char *level_path, const char *name, picture *into)
{
    char path[4096];
    int folder = name[0] == '/' ? 0 : (int)(file_name_of(level_path) - level_path);
    snprintf(path, sizeof path, "%.*s%s", folder, level_path, name);
    uint8_t *pixels = stbi_load(path, &into->width, &into->height, NULL, 4);
    if (!pixels) {
        print_line(stderr, "%s: warning: the picture is not shown: %s; check its path and format",
                   path, stbi_failure_reason());
    }
    return pixels;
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
        found.pixels = (gw_color *)(strncmp(name, "data:", 5) == 0
                                        ? decode_data_uri(name, &found)
                                        : decode_file(pictures->level_path, name, &found));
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
