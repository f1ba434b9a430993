// A gamut is taken to be wide if its red or its green lies well outside sRGB's. Of the chunks that
// may say so, the PNG specification puts cICP first, and then iCCP, sRGB and cHRM.
#include "codec/png_profile.h"

#include "base/array.h"
#include "base/encoding.h"
#include "base/text.h"
#include "codec/inflate.h"
#include "codec/png_chunks.h"

#include <string.h>

enum {
    ICC_TAG_TABLE = 128,
    ICC_TAG_SIZE = 12,
    MOST_PROFILE_BYTES = 1 << 16, // a display's primaries come before its long tables
};

// Its data is NULL if there is no such chunk.
static gw_bytes find_chunk(gw_bytes file, const char *type)
{
    for (gw_png_chunk chunk = {0}; gw_next_png_chunk(file, &chunk);) {
        if (memcmp(chunk.type, type, 4) == 0) {
            return chunk.content;
        }
    }
    return (gw_bytes){NULL, 0};
}

// The x or y chromaticity, by `axis`, of the primary that an ICC profile's tag holds; or 0.
static double chromaticity(gw_bytes profile, const char *tag, int axis)
{
    uint32_t wanted = gw_big_endian_at((gw_bytes){tag, 4}, 0);
    uint64_t at = ICC_TAG_TABLE + 4;
    for (uint32_t left = gw_big_endian_at(profile, ICC_TAG_TABLE); left > 0 && at < profile.size;
         left--) {
        if (gw_big_endian_at(profile, at) == wanted) {
            uint64_t xyz = (uint64_t)gw_big_endian_at(profile, at + 4) + 8;
            double values[3];
            for (int i = 0; i < 3; i++) {
                values[i] = (int32_t)gw_big_endian_at(profile, xyz + 4 * (uint64_t)i);
            }
            double sum = values[0] + values[1] + values[2];
            return sum > 0 ? values[axis] / sum : 0;
        }
        at += ICC_TAG_SIZE;
    }
    return 0;
}

// sRGB has 0.64 and 0.6, and Display P3 has 0.68 and 0.69.
static bool is_wide(double red_x, double green_y)
{
    return red_x > 0.665 || green_y > 0.64;
}

static const char *wide_profile(gw_arena *arena, gw_bytes chunk)
{
    static const char *const names[] = {"P3", "Adobe", "2020", "ProPhoto", "Wide"};
    const char *name = gw_copy_slice(arena, chunk.data, chunk.size < 80 ? chunk.size : 80);
    size_t start = strlen(name) + 2;
    start = start < chunk.size ? start : chunk.size;
    gw_bytes profile =
        gw_inflate_start(arena, (gw_bytes){(const char *)chunk.data + start, chunk.size - start},
                         MOST_PROFILE_BYTES);
    double red_x = chromaticity(profile, "rXYZ", 0);
    bool wide = is_wide(red_x, chromaticity(profile, "gXYZ", 1));
    // A profile that is made of tables has no primaries, and only its name to go by.
    for (int i = 0; i < GW_COUNT_OF(names) && red_x == 0; i++) {
        wide |= strstr(name, names[i]) != NULL;
    }
    return wide ? gw_decode_option(arena, name) : NULL;
}

const char *gw_wide_gamut_of_png(gw_arena *arena, gw_bytes content)
{
    gw_bytes code_points = find_chunk(content, "cICP");
    if (code_points.size > 0) {
        int primaries = *(const uint8_t *)code_points.data; // as H.273 numbers them
        return primaries == 9 ? "Rec. 2020" : primaries == 11 || primaries == 12 ? "P3" : NULL;
    }
    gw_bytes profile = find_chunk(content, "iCCP");
    if (profile.data) {
        return wide_profile(arena, profile);
    }
    gw_bytes primaries = find_chunk(content, "cHRM");
    bool wide =
        is_wide(gw_big_endian_at(primaries, 8) / 1e5, gw_big_endian_at(primaries, 20) / 1e5);
    return wide && !find_chunk(content, "sRGB").data ? "cHRM" : NULL;
}
