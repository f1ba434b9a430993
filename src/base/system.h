// All that Groundwork asks of the operating system beyond standard C.
#pragma once

#include <groundwork/base.h>

#include <stdio.h>

enum {
    GW_LONGEST_PATH = 4096
};

int gw_system_core_count(void);

// Calls `task(data, i)` for each i below `count`, on at most `threads` threads, this one included.
void gw_system_run_tasks(int threads, int count, void (*task)(void *data, int index), void *data);

// Opens a file for reading, or sets errno and returns NULL. A folder or a device is refused.
FILE *gw_system_open(const char *path);

// What tells one version of a file from another, without reading it.
typedef struct gw_file_version {
    int64_t size; // -1 if there is no such file
    uint64_t identity;
    double seconds; // when it last changed, on the clock of gw_system_time
} gw_file_version;

gw_file_version gw_system_file_version(const char *path);

// Seconds: by the calendar, and on a clock that never jumps.
double gw_system_time(void);
double gw_system_seconds(void);

// Lists a folder on disk, as a gw_lister does.
bool gw_system_list_folder(const char *path, void (*add)(void *names, const char *name),
                           void *names);

// Writes the path of the working folder. Returns false if it is unknown, or does not fit.
bool gw_system_working_folder(char *path, size_t capacity);

// The path from the root, through every link. Returns false if there is no such file or folder.
bool gw_system_resolve(const char *path, char resolved[GW_LONGEST_PATH]);

// Makes a folder, if it can and there is none. Writing into it then tells what is wrong.
void gw_system_make_folder(const char *path);

// Whether both paths lead to one existing file, through whatever links.
bool gw_system_same_file(const char *a, const char *b);

// Returns 0, or the errno with which replacing the file at the path, in that folder, would fail.
int gw_system_check_writable(const char *path, const char *folder);

// Puts the bytes at the path in one step, so that no reader sees a part of them. Returns 0 or an
// errno, in which case nothing has changed.
//
// The bytes go first into a temporary file, which its writer keeps locked. One that is not locked
// was left by a writer that was killed, and the next writer takes its place, so they never pile up.
int gw_system_replace_file(const char *path, gw_bytes content);

// From the path and a number, which is above 0 only while others are writing to the same path.
#define GW_TEMPORARY_NAME "%s.groundwork-%d.tmp"
