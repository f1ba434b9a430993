// For tests of what goes wrong: a job's error, spoilt input, and an allocator that runs out.
#pragma once

#include "base/job.h"

#include <stdatomic.h>

// Does the work as a job of its own, which must fail.
gw_error failure_of(gw_work *work, const void *context);

// The text with the first `old`, which must be there, replaced.
const char *replaced(gw_arena *arena, const char *text, const char *old, const char *replacement);

// The text with a double quote for each single one, so that JSON in a test needs no backslashes.
const char *double_quoted(gw_arena *arena, const char *text);

typedef struct rationed_memory {
    long refused_request; // counted from 1; 0 refuses none
    atomic_long requests;
    atomic_long bytes_held;
} rationed_memory;

gw_allocator rationed_allocator(rationed_memory *memory);
