// Pixels to a PNG file, through libpng.
#include "codec/png_writer.h"

#include "codec/png_memory.h"

#include <zlib.h>

static void fail(png_structp png, png_const_charp message)
{
    gw_fail(png_get_error_ptr(png), GW_OVER_LIMIT, GW_NOWHERE,
            "libpng cannot write the picture (%s); try a smaller one", message);
}

static void keep_quiet(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

static void append(png_structp png, png_bytep bytes, size_t size)
{
    gw_append_bytes(png_get_io_ptr(png), bytes, size);
}

static void flush_nothing(png_structp png)
{
    (void)png;
}

static void append_png(gw_buffer *buffer, gw_pixels pixels, int effort)
{
    gw_arena *scratch = gw_arena_open(buffer->arena);
    png_structp png = png_create_write_struct_2(PNG_LIBPNG_VER_STRING, scratch, fail, keep_quiet,
                                                scratch, gw_png_allocate, gw_png_leave_to_arena);
    gw_png_check_created(scratch, png);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, buffer, append, flush_nothing);
    png_set_IHDR(png, info, (png_uint_32)pixels.width, (png_uint_32)pixels.height, 8,
                 pixels.channels == 4 ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
#ifdef PNG_WRITE_FILTER_SUPPORTED
    // Flat colours pack best as they are.
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
#endif
    // A libpng that is built without filters would pick another, and give other bytes.
    png_set_compression_strategy(png, Z_DEFAULT_STRATEGY);
    png_set_compression_level(png, effort);
    png_write_info(png, info);
    size_t stride = (size_t)pixels.width * (size_t)pixels.channels;
    for (int y = 0; y < pixels.height; y++) {
        png_write_row(png, pixels.bytes + stride * (size_t)y);
    }
    png_write_end(png, NULL);
    gw_arena_close(scratch);
}

void gw_append_png(gw_buffer *buffer, gw_pixels pixels)
{
    append_png(buffer, pixels, Z_DEFAULT_COMPRESSION);
}

void gw_append_png_quickly(gw_buffer *buffer, gw_pixels pixels)
{
    append_png(buffer, pixels, Z_BEST_SPEED);
}
