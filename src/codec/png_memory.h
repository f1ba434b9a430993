// Gives libpng the memory of an arena, which is its `mem_ptr`. A failure may then jump straight out
// of libpng, and nothing needs destroying.
#pragma once

#include "base/job.h"

#include <png.h>

static inline png_voidp gw_png_allocate(png_structp png, png_alloc_size_t size)
{
    return gw_alloc(png_get_mem_ptr(png), size, 1);
}

static inline void gw_png_leave_to_arena(png_structp png, png_voidp memory)
{
    (void)png;
    (void)memory;
}

// The arena never returns NULL, so that leaves one cause for a struct that was not created.
static inline void gw_png_check_created(gw_arena *arena, png_const_structp png)
{
    if (!png) {
        gw_fail(arena, GW_FILE_ERROR, GW_NOWHERE,
                "libpng is not the version that Groundwork was built with; build it again");
    }
}
