// The peer for tracing.
#pragma once

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// findContours with holes, and approxPolyDP. Returns the area within, and counts the points.
double opencv_traced_area(const uint8_t *mask, int width, int height, double tolerance,
                          int *points);

#ifdef __cplusplus
}
#endif
