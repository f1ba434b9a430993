// Whole files, read through the host's reader, and the paths between them.
#pragma once

#include "base/array.h"
#include "base/job.h"

// Reads a file into the arena, with a zero byte after it. Returns false if there is no such file,
// and fails the job if there is one that cannot be read.
bool gw_read_file(gw_arena *arena, const char *path, gw_bytes *content);

// The names in a folder, in the order of their bytes. Returns false if it cannot be listed, which
// is always so where the host has a reader but no lister.
bool gw_list_folder(gw_arena *arena, const char *path, gw_string_array *names);

// Fails the job if it can be seen already that gw_write_file would.
void gw_check_writable(gw_arena *arena, const char *path);

// Writes a file whole, or fails the job and leaves the path as it was.
void gw_write_file(gw_arena *arena, const char *path, gw_bytes content);

// The part after the last slash or backslash.
const char *gw_file_name(const char *path);

// The file name's last dot and what follows it; or the path's empty end.
const char *gw_file_extension(const char *path);

// The path of what `reference` names when it stands in the file at `path`. Its backslashes become
// slashes.
const char *gw_path_beside(gw_arena *arena, const char *path, const char *reference);
