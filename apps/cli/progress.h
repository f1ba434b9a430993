// A progress bar on standard error, which shows only on a terminal and only when work takes long.
#pragma once

#include <stdbool.h>
#include <time.h>

typedef struct progress_bar {
    clock_t start; // in seconds
    bool is_shown;
} progress_bar;

progress_bar begin_progress(void);

// The context is a bar. Always returns true, to go on.
bool show_progress(void *context, int done, int total);

// Wipes the bar, if it was shown.
void end_progress(progress_bar *bar);
