// Questions about a level's art meshes, which are answered by drawing them as a GPU would.
#pragma once

#include "art/scene.h"
#include "support/levels.h"

// Loads the content of an svg element with its art, and with any further options.
#define ART_OF(...) ART_WITH(__VA_ARGS__, .invert = false)
#define ART_WITH(content, ...) level_of(arena, content, OPTIONS(.art = true, __VA_ARGS__))

// What all the meshes paint at a point, with straight alpha. The point is nudged off any edge.
gw_rgba painted_at(const gw_level *level, double x, double y);

// The channels run from 0 to 255, and may be off by 3 once they are premultiplied.
#define assert_painted(level, x, y, ...)                                                           \
    check_painted(level, (gw_vec2){x, y}, (gw_rgba){__VA_ARGS__}, __FILE__, __LINE__)
void check_painted(const gw_level *level, gw_vec2 point, gw_rgba wanted, const char *file,
                   int line);

int art_triangle_count(const gw_level *level);

// The sum of the signed areas of all triangles.
double art_area(const gw_level *level);
