// NOLINTNEXTLINE(bugprone-reserved-identifier): the name is POSIX's
#define _XOPEN_SOURCE 700

#include "system.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    LONGEST_PATH = 4096,
    MOST_THREADS = 64,
};

#ifdef _WIN32
#include <windows.h>

#define SEPARATORS "/\\"

static bool same_existing_file(const char *a, const char *b)
{
    char first[LONGEST_PATH];
    char second[LONGEST_PATH];
    return _fullpath(first, a, sizeof first) && _fullpath(second, b, sizeof second) &&
           _stricmp(first, second) == 0;
}

static int core_count(void)
{
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return (int)system.dwNumberOfProcessors;
}

static bool find_own_path(char path[LONGEST_PATH])
{
    return GetModuleFileNameA(NULL, path, LONGEST_PATH) > 0;
}
#else
#define SEPARATORS "/"

static bool same_existing_file(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static int core_count(void)
{
    return (int)sysconf(_SC_NPROCESSORS_ONLN);
}

static bool find_own_path(char path[LONGEST_PATH])
{
    ssize_t length = readlink("/proc/self/exe", path, LONGEST_PATH - 1);
    path[length > 0 ? length : 0] = '\0';
    return length > 0;
}
#endif

// Copies the path's folder, and returns the file's own name.
static const char *split_path(const char *path, char folder[LONGEST_PATH])
{
    const char *name = path + strlen(path);
    while (name > path && !strchr(SEPARATORS, name[-1])) {
        name--;
    }
    snprintf(folder, LONGEST_PATH, "%.*s.", (int)(name - path), path);
    return name;
}

bool same_file(const char *a, const char *b)
{
    char a_folder[LONGEST_PATH];
    char b_folder[LONGEST_PATH];
    bool same_name = strcmp(split_path(a, a_folder), split_path(b, b_folder)) == 0;
    return same_existing_file(a, b) || (same_name && same_existing_file(a_folder, b_folder));
}

const char *obstacle_to_writing(const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        return S_ISDIR(status.st_mode) ? "it is a folder; name a file" : NULL;
    }
    char folder[LONGEST_PATH];
    split_path(path, folder);
    if (access(folder, F_OK) != 0) {
        return "its folder does not exist; make the folder first";
    }
    return access(folder, W_OK) != 0 ? "permission denied; check its folder's permissions" : NULL;
}

bool errors_go_to_terminal(void)
{
    return isatty(STDERR_FILENO);
}

double seconds_now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

void sleep_briefly(void)
{
    nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
}

typedef struct task_queue {
    void (*task)(void *data, int index);
    void *data;
    int count;
    atomic_int next;
} task_queue;

static void *drain(void *context)
{
    task_queue *queue = context;
    for (int i; (i = atomic_fetch_add(&queue->next, 1)) < queue->count;) {
        queue->task(queue->data, i);
    }
    return NULL;
}

void run_in_parallel(int threads, int count, void (*task)(void *data, int index), void *data)
{
    task_queue queue = {task, data, count, 0};
    pthread_t helpers[MOST_THREADS];
    int wanted = (threads > 0 ? threads : core_count()) - 1;
    int started = 0;
    while (started < wanted && started < count - 1 && started < MOST_THREADS &&
           pthread_create(&helpers[started], NULL, drain, &queue) == 0) {
        started++;
    }
    drain(&queue);
    while (started > 0) {
        pthread_join(helpers[--started], NULL);
    }
}

void become_program(const char *name, char **arguments)
{
    char own[LONGEST_PATH];
    char folder[LONGEST_PATH];
    char path[2 * LONGEST_PATH];
    split_path(find_own_path(own) ? own : arguments[0], folder);
    snprintf(path, sizeof path, "%s/%s", folder, name);
    if (strcmp(folder, ".") != 0) {
        execv(path, arguments);
    }
    execvp(name, arguments);
}
