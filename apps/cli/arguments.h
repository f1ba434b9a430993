// From the words of a command line to a request.
#pragma once

#include "request.h"

// Runs the command on the words that follow its name, or complains of them.
exit_status run_command(const command *chosen, char *const *words, int count);
