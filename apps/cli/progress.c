#include "progress.h"

#include "system.h"

#include <stdio.h>

#define PATIENCE 0.3 // seconds

static const char full[] = "##############################";

progress_bar begin_progress(void)
{
    return (progress_bar){.start = seconds_now()};
}

bool show_progress(void *context, int done, int total)
{
    progress_bar *bar = context;
    if (total > 0 && seconds_now() - bar->start > PATIENCE && errors_go_to_terminal()) {
        int width = (int)sizeof full - 1;
        fprintf(stderr, "\r[%-*.*s] %d of %d procedures", width, width * done / total, full, done,
                total);
        bar->is_shown = true;
    }
    return true;
}

void end_progress(progress_bar *bar)
{
    if (bar->is_shown) {
        fprintf(stderr, "\r%60s\r", "");
    }
}
