// What the command asks of the file system, beyond what the library does for it.
#pragma once

#include "request.h"

// Whether both paths lead to one file, through whatever links. The file need not exist yet.
bool same_file(const char *a, const char *b);

// Why no file could be written at the path, as "what is wrong; what to do"; or NULL.
const char *obstacle_to_writing(const char *path);

// Writes a file that does not exist yet, or else complains and leaves none.
exit_status write_new_file(const char *path, gw_bytes content);

// Writes the rule that makes the outputs depend on the files, the source first, whole or not at
// all.
exit_status write_depfile(const char *path, word_list outputs, word_list files);
