#include "sprites.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

void put_numbers(sprite_writer *w, const char *sizes, const int64_t *numbers)
{
    for (; *sizes; sizes++) {
        uint64_t number = *sizes == '.' ? 0 : (uint64_t)*numbers++;
        for (int i = 0; i < (*sizes == '.' ? 1 : *sizes - '0'); i++) {
            gw_append_char(&w->file, (char)(number >> 8 * i & 255));
        }
    }
}

static void add_at(sprite_writer *w, size_t at, int size, size_t amount)
{
    for (uint8_t *byte = (uint8_t *)w->file.data + at; size > 0; size--, byte++) {
        amount += *byte;
        *byte = (uint8_t)amount;
        amount >>= 8;
    }
}

// Frames and chunks begin with their size.
static void close_block(sprite_writer *w, size_t *start)
{
    if (*start) {
        add_at(w, *start, 4, w->file.size - *start);
    }
    *start = 0;
}

void next_frame(sprite_writer *w)
{
    close_block(w, &w->chunk);
    close_block(w, &w->frame);
    add_at(w, 6, 2, 1);
    w->frame = w->file.size;
    PUT(w, "....2..2......", 0xF1FA, 250);
}

sprite_writer begin_sprite(gw_arena *arena, int width, int height, int pixel_size, int flags)
{
    sprite_writer w = {.file.arena = arena, .pixel_size = pixel_size};
    PUT(&w, "....2..2224", 0xA5E0, width, height, 8 * pixel_size, flags | 1);
    while (w.file.size < 128) {
        gw_append_char(&w.file, 0);
    }
    next_frame(&w);
    return w;
}

gw_bytes finish_sprite(sprite_writer *w)
{
    close_block(w, &w->chunk);
    close_block(w, &w->frame);
    add_at(w, 0, 4, w->file.size);
    return (gw_bytes){w->file.data, w->file.size};
}

void begin_chunk(sprite_writer *w, int type)
{
    close_block(w, &w->chunk);
    add_at(w, w->frame + 12, 4, 1);
    w->chunk = w->file.size;
    PUT(w, "....2", type);
}

void put_string(sprite_writer *w, const char *text)
{
    PUT(w, "2", (int64_t)strlen(text));
    gw_append(&w->file, text);
}

void put_packed(sprite_writer *w, const void *bytes, size_t size)
{
    uLongf room = compressBound((uLong)size);
    if (compress((Bytef *)gw_buffer_reserve(&w->file, room), &room, bytes, (uLong)size) != Z_OK) {
        abort();
    }
    w->file.size += room;
}

void put_layer(sprite_writer *w, layer_form layer)
{
    begin_chunk(w, 0x2004);
    PUT(w, "222....21...", layer.flags | !layer.hidden, layer.type, layer.depth, layer.mode,
        255 - layer.transparency);
    put_string(w, layer.name);
    PUT(w, layer.type == 2 ? "4" : "", 0);
}

void begin_cel(sprite_writer *w, int layer, int x, int y, int type, int z_index)
{
    begin_chunk(w, 0x2005);
    PUT(w, "222122.....", layer, x, y, 255, type, z_index);
}

void put_cel(sprite_writer *w, int layer, gw_crop box, const void *pixels)
{
    begin_cel(w, layer, box.x, box.y, 2, 0);
    PUT(w, "22", box.width, box.height);
    put_packed(w, pixels, (size_t)box.width * (size_t)box.height * (size_t)w->pixel_size);
}

void put_box(sprite_writer *w, int layer, gw_crop box, gw_color color)
{
    gw_color *pixels = GW_ALLOC(w->file.arena, gw_color, box.width * box.height);
    for (int i = 0; i < box.width * box.height; i++) {
        pixels[i] = color;
    }
    put_cel(w, layer, box, pixels);
}
