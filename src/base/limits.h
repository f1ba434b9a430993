// The most that an input may ask for. Each lies far above real levels, and past it a job fails with
// GW_OVER_LIMIT.
#pragma once

enum {
    GW_MOST_FILE_BYTES = 1 << 29,     // as read, and as unpacked
    GW_MOST_NESTING = 256,            // of elements, references and JSON values
    GW_MOST_OBJECTS = 1 << 20,        // in a drawing, with every reference expanded
    GW_MOST_DASHES = 1 << 20,         // along one path
    GW_MOST_VERTICES = 1 << 24,       // in one overlay, crossings included
    GW_MOST_COORDINATE = 1 << 27,     // pixels from the origin
    GW_MOST_CELLS = 1 << 26,          // in all the tile layers of a map or a world
    GW_MOST_MAP_VALUES = 1 << 22,     // objects, points and properties, with templates filled in
    GW_MOST_PIXELS = 1 << 28,         // in an image
    GW_MOST_IMAGE_SIDE = 1 << 20,     // pixels
    GW_MOST_MAPS = 1 << 12,           // in a world
    GW_MOST_VOXELS = 1 << 28,         // in a volume, with its sides rounded up to whole chunks
    GW_MOST_VOLUME_SIDE = 1 << 12,    // so that floats keep a vertex apart from its samples
    GW_MOST_PROCEDURES = 1 << 10,     // in a recipe
    GW_MOST_POINTS = 1 << 18,         // of one sampler
    GW_MOST_STAMPED_VOXELS = 1 << 30, // in the boxes of one procedure's stamps
};
