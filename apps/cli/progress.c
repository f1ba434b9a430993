#include "progress.h"

#include "system.h"

#include <stdio.h>

#define PATIENCE (CLOCKS_PER_SEC / 3) // of work, before the bar is worth showing

static const char full[] = "##############################";

progress_bar begin_progress(void)
{
    return (progress_bar){.start = clock()};
}

bool show_progress(void *context, int done, int total)
{
    progress_bar *bar = context;
    if (total > 0 && clock() - bar->start > PATIENCE && errors_go_to_terminal()) {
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
