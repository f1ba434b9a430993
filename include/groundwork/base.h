// What every part of Groundwork shares: points, errors, the host's services, and freeing results.
//
// The library has no global state, never prints or exits, and ignores the locale. Calls may run on
// any number of threads at once. All text is UTF-8.
//
// A struct that begins with `size` may gain members at its end. C and C++ get one from its
// gw_default_ function. Other languages call its gw_init_ function with their own size of the
// struct, and that many bytes are filled with the defaults.
#ifndef GROUNDWORK_BASE_H
#define GROUNDWORK_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define GW_VERSION "0.1.0"

// Only the build of the DLLs defines GW_BUILDING_DLL. A program defines nothing, whether it links a
// DLL's import library or a static library.
#if defined(_WIN32) && defined(GW_BUILDING_DLL)
#define GW_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define GW_API __attribute__((visibility("default")))
#else
#define GW_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

// A point or a direction. In a level the unit is the pixel, and y points down.
typedef struct gw_vec2 {
    double x, y;
} gw_vec2;

// A rectangle along the axes.
typedef struct gw_bounds {
    gw_vec2 min, max;
} gw_bounds;

// A point or a direction in space. The unit is the metre, and y points up.
typedef struct gw_vec3 {
    float x, y, z;
} gw_vec3;

// A box along the axes.
typedef struct gw_box {
    gw_vec3 min, max;
} gw_box;

// An sRGB colour. Alpha is 255 where it is opaque.
typedef struct gw_color {
    uint8_t r, g, b, a;
} gw_color;

// A run of bytes that somebody else owns.
typedef struct gw_bytes {
    const void *data;
    size_t size;
} gw_bytes;

typedef enum gw_status {
    GW_OK,
    GW_BAD_INPUT,     // the content of a file or a shape cannot be used
    GW_BAD_ARGUMENT,  // an option or an argument is out of range
    GW_FILE_ERROR,    // a file cannot be read or written
    GW_OVER_LIMIT,    // the input is larger than a stated limit
    GW_OUT_OF_MEMORY, // the allocator refused
    GW_CANCELLED,     // the caller asked for that
} gw_status;

// Why a call failed. Every call that takes one also accepts NULL.
typedef struct gw_error {
    gw_status status;
    int line;        // from 1; 0 where the fault has no line
    char text[1024]; // "file:line: error: 'object': what is wrong; what to do"
} gw_error;

// Where memory comes from. `resize` allocates when `block` is NULL, frees when `new_size` is 0, and
// returns NULL to refuse, which leaves the block as it was. Blocks are aligned as malloc's are.
// Unless the host has one thread, it is called from several at once. The XML parser uses malloc.
typedef struct gw_allocator {
    void *(*resize)(void *context, void *block, size_t old_size, size_t new_size);
    void *context;
} gw_allocator;

// Where files come from. `read` returns false if there is no such file. The library copies what it
// was given and then calls `release`, which may be NULL.
typedef struct gw_reader {
    bool (*read)(void *context, const char *path, gw_bytes *content);
    void (*release)(void *context, gw_bytes content);
    void *context;
} gw_reader;

// Where parallel work runs. `run` calls `task(data, i)` once for each i below `count`, in any order
// and on any threads, and returns when all have finished.
typedef struct gw_runner {
    void (*run)(void *context, int count, void (*task)(void *data, int index), void *data);
    void *context;
} gw_runner;

// Is told of each file just before it is read, or looked for in vain, on the caller's thread.
typedef struct gw_observer {
    void (*opening)(void *context, const char *path);
    void *context;
} gw_observer;

// What lies in the folders of a gw_reader. `list` calls `add(names, name)` for each file and folder
// directly in `path`, in any order, and returns false if there is no such folder. A name has no
// slash, and is copied. A Tiled project, and a world's patterns, are found only in this way.
typedef struct gw_lister {
    bool (*list)(void *context, const char *path, void (*add)(void *names, const char *name),
                 void *names);
    void *context;
} gw_lister;

// Stops work that is no longer wanted. Once `cancelled` returns true, a call that is under way soon
// fails with GW_CANCELLED, and leaves things as running out of memory would. It is asked often, so
// it should only read a flag. Unless the host has one thread, it is asked from several at once.
typedef struct gw_canceller {
    bool (*cancelled)(void *context);
    void *context;
} gw_canceller;

// The most that an input may ask for. Past a limit a call fails with GW_OVER_LIMIT, and names it.
// Each is at least 1, and at most its ceiling, which is given here.
typedef struct gw_limits {
    size_t size;        // set by gw_default_limits
    const char *folder; // if it is not NULL, no file is read that lies outside it, or links out
    int file_bytes;     // of each file; 2^30
    int unpacked_bytes; // of each compressed file or layer; 2^30
    int nesting;        // of elements, references and JSON values; 256
    int objects;        // in a level, with each `use` and template expanded; 2^24
    int dashes;         // along one path; 2^24
    int vertices;       // in a level's outlines, or on a volume's surface; 2^24
    int crossings;      // among one body's outlines; 2^24
    int pixels;         // in an image; 2^28
    int cells;          // in all the tile layers of a map or a world; 2^26
    int voxels;         // in a volume. One procedure's stamps may cover four times as many; 2^30
    int coordinate;     // pixels from the origin; 2^27
    int megabytes;      // that one call holds at once, apart from voxels and live chunks; 2^20
} gw_limits;

GW_API void gw_init_limits(gw_limits *limits, size_t size);

static inline gw_limits gw_default_limits(void)
{
    gw_limits limits;
    gw_init_limits(&limits, sizeof limits);
    return limits;
}

// More services, for gw_host's `reserved` to point to. Each may be left zero.
typedef struct gw_host_extension {
    size_t size; // set by gw_default_host_extension
    gw_lister lister;
    gw_canceller canceller;
} gw_host_extension;

GW_API void gw_init_host_extension(gw_host_extension *extension, size_t size);

static inline gw_host_extension gw_default_host_extension(void)
{
    gw_host_extension extension;
    gw_init_host_extension(&extension, sizeof extension);
    return extension;
}

// The services that a call may use. Each one that is left zero is the system's own.
typedef struct gw_host {
    gw_allocator allocator;
    gw_reader reader;
    gw_runner runner;
    gw_observer observer;
    int threads; // the most tasks at once; 0 is one for each core. Results never depend on it
    const gw_limits *limits; // NULL for the defaults
    const void *reserved;    // NULL, or a gw_host_extension
} gw_host;

// The version of the library that is linked, such as "0.1.0".
GW_API const char *gw_version(void);

// Frees any result that a gw_ function returned through a pointer to non-const, and all that it
// points to. NULL is allowed. What the engines' adapters return is not for this: they have their
// own calls.
GW_API void gw_free(void *result);

#ifdef __cplusplus
}
#endif

#endif
