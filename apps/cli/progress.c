// NOLINTNEXTLINE(bugprone-reserved-identifier): the name is POSIX's
#define _XOPEN_SOURCE 700

#include "progress.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

#define PATIENCE 0.3 // seconds

static const char full[] = "##############################";

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

progress_bar begin_progress(void)
{
    return (progress_bar){.start = now()};
}

bool show_progress(void *context, int done, int total)
{
    progress_bar *bar = context;
    if (total > 0 && now() - bar->start > PATIENCE && isatty(STDERR_FILENO)) {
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
