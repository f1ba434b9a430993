// A painted level's terrain, drawn by shaders/terrain.frag from its material map.
#include "patterns.h"
#include "scene.h"
#include "shaders.h"

#include <stdio.h>

typedef struct painted_look {
    gw_terrain *terrain;
    const gw_material_map *map;
    GLuint program, map_texture, layers, art;
} painted_look;

static bool is_png(const char *path)
{
    char signature[4] = "";
    FILE *file = fopen(path, "rb");
    bool is_read = file && fread(signature, 1, 4, file) == 4;
    if (file) {
        fclose(file);
    }
    return is_read && memcmp(signature, "\x89PNG", 4) == 0;
}

// A mask has a few colours, and a painting many.
static bool is_painting(picture image)
{
    bool seen[4096] = {false};
    int colors = 0;
    for (int i = 0; i < image.width * image.height; i += 7) {
        gw_color pixel = image.pixels[i];
        bool *slot = &seen[pixel.r >> 4 << 8 | pixel.g >> 4 << 4 | pixel.b >> 4];
        colors += pixel.a == 255 && !*slot;
        *slot |= pixel.a == 255;
    }
    return colors > 24;
}

// A layer that is left transparent shows the level's own pixels.
static void fill_layer(scene *s, const gw_material *material, gw_color *pixels)
{
    picture texture = find_picture(&s->pictures, material->texture, rgba(0));
    if (!texture.pixels) {
        make_pattern(material, pixels);
    }
    for (int i = 0;
         texture.pixels && !material->texture_spans_level && i < PATTERN_SIDE * PATTERN_SIDE; i++) {
        int x = i * PATTERN_METERS % PATTERN_SIDE * texture.width / PATTERN_SIDE;
        int y = i / PATTERN_SIDE * PATTERN_METERS % PATTERN_SIDE * texture.height / PATTERN_SIDE;
        pixels[i] = texture.pixels[y * texture.width + x];
        pixels[i].a = 255;
    }
}

static void make_layers(scene *s, painted_look *look)
{
    const gw_level *level = s->world->level;
    picture own = find_picture(&s->pictures, file_name_of(level->files[0]), rgba(0));
    bool shows_own = level->material_count == 1 && !*level->materials[0]->texture && own.pixels &&
                     is_painting(own);
    gw_color *pixels =
        new_zeroed(level->material_count * PATTERN_SIDE * PATTERN_SIDE, sizeof *pixels);
    for (int i = 0; i < level->material_count && !shows_own; i++) {
        fill_layer(s, level->materials[i], pixels + i * PATTERN_SIDE * PATTERN_SIDE);
    }
    if (shows_own) {
        s->paints[0] = (paint){own.texture, level->bounds.min,
                               minus(level->bounds.max, level->bounds.min), SAMPLE_CLAMPED};
    }
    look->art = own.texture;
    glGenTextures(1, &look->layers);
    glBindTexture(GL_TEXTURE_2D_ARRAY, look->layers);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, PATTERN_SIDE, PATTERN_SIDE,
                 level->material_count, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    free(pixels);
}

void open_painted_look(scene *s, gw_terrain *terrain)
{
    GLint largest;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    const gw_material_map *map =
        is_png(s->world->level->files[0]) ? gw_get_material_map(terrain, NULL) : NULL;
    if (!map || map->width > largest || map->height > largest) {
        return;
    }
    painted_look *look = s->painted = new_zeroed(1, sizeof *look);
    *look = (painted_look){
        .terrain = terrain, .map = map, .program = make_program(flat_vert, terrain_frag)};
    make_layers(s, look);
    glGenTextures(1, &look->map_texture);
    glBindTexture(GL_TEXTURE_2D, look->map_texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, map->width, map->height, 0, GL_RED, GL_UNSIGNED_BYTE,
                 NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void close_painted_look(scene *s)
{
    if (s->painted) {
        glDeleteProgram(s->painted->program);
        glDeleteTextures(1, &s->painted->map_texture);
        glDeleteTextures(1, &s->painted->layers);
        free(s->painted);
    }
}

static void upload_dirty_pixels(const painted_look *look)
{
    gw_crop dirty = gw_take_dirty_pixels(look->terrain);
    glBindTexture(GL_TEXTURE_2D, look->map_texture);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, look->map->width);
    glTexSubImage2D(GL_TEXTURE_2D, 0, dirty.x, dirty.y, dirty.width, dirty.height, GL_RED,
                    GL_UNSIGNED_BYTE, look->map->bytes + dirty.y * look->map->width + dirty.x);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

void draw_painted_terrain(scene *s)
{
    const painted_look *look = s->painted;
    const gw_material_map *map = look->map;
    flush_batch(s->batch);
    upload_dirty_pixels(look);
    glUseProgram(s->batch->program = look->program);
    bind_texture(look->program, "u_map", 1, GL_TEXTURE_2D, look->map_texture);
    bind_texture(look->program, "u_textures", 2, GL_TEXTURE_2D_ARRAY, look->layers);
    bind_texture(look->program, "u_art", 3, GL_TEXTURE_2D, look->art);
    glUniform1f(glGetUniformLocation(look->program, "u_texture_size"),
                (float)(PATTERN_METERS * s->world->meter / map->pixel_size));
    add_picture(s->batch, map->origin, (gw_vec2){map->width * map->pixel_size, 0},
                (gw_vec2){0, map->height * map->pixel_size}, (gw_bounds){{0, 0}, {1, 1}}, WHITE);
    flush_batch(s->batch);
    s->batch->program = s->batch->flat_program;
}
