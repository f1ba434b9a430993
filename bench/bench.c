#include "bench.h"

#include "base/text.h"

#include <fcntl.h>
#include <glob.h>
#include <math.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

extern char **environ;

const gw_host one_thread = {.threads = 1};

double now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

double thread_ms(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

timing race(contender *ours, contender *peer, void *context, int rounds)
{
    timing best = {.ours_ms = INFINITY, .peer_ms = INFINITY};
    double ratios[64];
    rounds = rounds < GW_COUNT_OF(ratios) ? rounds : GW_COUNT_OF(ratios);
    for (int round = 0; round < rounds; round++) {
        double start = now_ms();
        best.our_answer = ours(context);
        double middle = now_ms();
        best.peer_answer = peer(context);
        double end = now_ms();
        best.peer_ms = fmin(best.peer_ms, end - middle);
        best.ours_ms = fmin(best.ours_ms, middle - start);
        ratios[round] = (end - middle) / (middle - start);
    }
    best.low_ratio = percentile(ratios, rounds, 0.25);
    best.high_ratio = percentile(ratios, rounds, 0.75);
    return best;
}

void check_agreement(gw_arena *arena, const char *job, timing result, double share)
{
    if (!(fabs(result.our_answer - result.peer_answer) <= share * fabs(result.peer_answer))) {
        gw_fail(arena, GW_BAD_INPUT, (gw_place){.object = job}, "we answer %g and the peer %g",
                result.our_answer, result.peer_answer);
    }
}

void print_row(const char *job, const char *peer, timing result, const char *remark, ...)
{
    printf("%s\t%.3f\t%s\t%.3f\t%.2f\t", job, result.ours_ms, peer, result.peer_ms,
           result.peer_ms / result.ours_ms);
    if (result.high_ratio > 0) {
        printf("%.2f-%.2f", result.low_ratio, result.high_ratio);
    }
    putchar('\t');
    va_list arguments;
    va_start(arguments, remark);
    vprintf(remark, arguments);
    va_end(arguments);
    putchar('\n');
    fflush(stdout);
}

double run_program(const char *const *arguments)
{
    posix_spawn_file_actions_t quiet;
    posix_spawn_file_actions_init(&quiet);
    posix_spawn_file_actions_addopen(&quiet, 1, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&quiet, 1, 2);
    pid_t child;
    int status = 0;
    struct rusage usage;
    if (posix_spawnp(&child, arguments[0], &quiet, NULL, (char *const *)arguments, environ) != 0 ||
        wait4(child, &status, 0, &usage) < 0 || status != 0) {
        fprintf(stderr, "%s %s failed\n", arguments[0], arguments[1]);
        exit(1);
    }
    posix_spawn_file_actions_destroy(&quiet);
    return (double)usage.ru_maxrss / 1024;
}

static void *metered_resize(void *context, void *block, size_t old_size, size_t new_size)
{
    memory_meter *meter = context;
    meter->held += new_size - old_size;
    meter->peak = meter->held > meter->peak ? meter->held : meter->peak;
    if (new_size == 0) {
        free(block);
        return NULL;
    }
    return realloc(block, new_size);
}

gw_allocator metered(memory_meter *meter)
{
    return (gw_allocator){metered_resize, meter};
}

static void say_skipped(const char *path)
{
    fprintf(stderr, "skipped: %s, which is not there\n", path);
}

bool has_input(const char *path)
{
    bool is_there = access(path, R_OK) == 0;
    if (!is_there) {
        say_skipped(path);
    }
    return is_there;
}

gw_string_array files_matching(gw_arena *arena, const char *pattern)
{
    gw_string_array paths = {0};
    glob_t found;
    if (glob(pattern, 0, NULL, &found) == 0) {
        for (size_t i = 0; i < found.gl_pathc; i++) {
            GW_PUSH(arena, paths, gw_copy_text(arena, found.gl_pathv[i]));
        }
        globfree(&found);
    } else {
        say_skipped(pattern);
    }
    return paths;
}

void *required(void *result, const gw_error *error)
{
    if (!result) {
        fprintf(stderr, "%s\n", error->text);
        exit(1);
    }
    return result;
}

static int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double percentile(double *times, int count, double share)
{
    qsort(times, (size_t)count, sizeof *times, compare_times);
    return times[(int)ceil(share * count) - 1];
}
