// The list of a build's sources, as a rule for make and ninja.
#pragma once

#include "request.h"

// Complains unless every path can stand in a depfile.
exit_status check_depfile_names(word_list paths);

// Writes the rule that makes the outputs depend on the files, the source first, whole or not at
// all.
exit_status write_depfile(const char *path, word_list outputs, word_list files);
