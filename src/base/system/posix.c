// Strict C11 hides POSIX, and strict POSIX hides flock and the count of cores.
// NOLINTBEGIN(bugprone-reserved-identifier): the names are the systems'
#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE
// NOLINTEND(bugprone-reserved-identifier)

#include "base/system.h"

#if !defined(_WIN32) && !defined(GW_SYSTEM_JS)

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    MOST_THREADS = 64,
    MOST_TEMPORARY_NAMES = 1000,
};

int gw_system_core_count(void)
{
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores > 0 ? (int)cores : 1;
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
    for (int i = atomic_fetch_add(&queue->next, 1); i < queue->count;
         i = atomic_fetch_add(&queue->next, 1)) {
        queue->task(queue->data, i);
    }
    return NULL;
}

void gw_system_run_tasks(int threads, int count, void (*task)(void *data, int index), void *data)
{
    task_queue queue = {task, data, count, 0};
    pthread_t helpers[MOST_THREADS];
    int started = 0;
    while (started + 1 < threads && started + 1 < count && started < MOST_THREADS &&
           pthread_create(&helpers[started], NULL, drain, &queue) == 0) {
        started++;
    }
    drain(&queue);
    for (int i = 0; i < started; i++) {
        pthread_join(helpers[i], NULL);
    }
}

// It is opened without waiting, so that a pipe that nobody writes to is only empty.
FILE *gw_system_open(const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISFIFO(status.st_mode)) {
        errno = S_ISDIR(status.st_mode) ? EISDIR : ENODEV;
        return NULL;
    }
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    FILE *file =
        descriptor >= 0 && fcntl(descriptor, F_SETFL, 0) == 0 ? fdopen(descriptor, "rb") : NULL;
    if (!file && descriptor >= 0) {
        close(descriptor);
    }
    return file;
}

static double seconds_of(struct timespec time)
{
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

// The time of the last change of status, which unlike that of modification no program can set back.
gw_file_version gw_system_file_version(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) {
        return (gw_file_version){.size = -1};
    }
#ifdef __APPLE__
    struct timespec changed = status.st_ctimespec;
#else
    struct timespec changed = status.st_ctim;
#endif
    return (gw_file_version){status.st_size, status.st_ino, seconds_of(changed)};
}

double gw_system_time(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return seconds_of(now);
}

double gw_system_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return seconds_of(now);
}

bool gw_system_list_folder(const char *path, void (*add)(void *names, const char *name),
                           void *names)
{
    DIR *folder = opendir(path);
    if (!folder) {
        return false;
    }
    for (const struct dirent *entry; (entry = readdir(folder));) {
        add(names, entry->d_name);
    }
    closedir(folder);
    return true;
}

bool gw_system_working_folder(char *path, size_t capacity)
{
    return getcwd(path, capacity) != NULL;
}

bool gw_system_resolve(const char *path, char resolved[GW_LONGEST_PATH])
{
    _Static_assert(PATH_MAX <= GW_LONGEST_PATH, "realpath may write this much");
    return realpath(path, resolved) != NULL;
}

static bool are_one(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

void gw_system_make_folder(const char *path)
{
    mkdir(path, 0777);
}

bool gw_system_same_file(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && are_one(&first, &second);
}

int gw_system_check_writable(const char *path, const char *folder)
{
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        return S_ISDIR(status.st_mode) ? EISDIR : 0;
    }
    return access(folder, W_OK) == 0 ? 0 : errno;
}

static bool is_still_named(int file, const char *name)
{
    struct stat opened;
    struct stat named;
    return fstat(file, &opened) == 0 && lstat(name, &named) == 0 && are_one(&opened, &named);
}

static void remove_if_abandoned(const char *name)
{
    int file = open(name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (file >= 0) {
        if (flock(file, LOCK_EX | LOCK_NB) == 0 && is_still_named(file, name)) {
            unlink(name);
        }
        close(file);
    }
}

// Returns a new and locked file, or -1 and an errno. Until it is locked, another writer may take it
// for abandoned. Where the file system has no locks, nobody does.
static int create_temporary(const char *name, mode_t mode)
{
    remove_if_abandoned(name);
    int file = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (file >= 0 && flock(file, LOCK_EX) == 0 && !is_still_named(file, name)) {
        close(file);
        errno = EEXIST;
        return -1;
    }
    return file;
}

static int write_and_close(int file, gw_bytes content)
{
    int failure = 0;
    for (size_t done = 0; done < content.size && failure == 0;) {
        ssize_t written = write(file, (const char *)content.data + done, content.size - done);
        if (written >= 0) {
            done += (size_t)written;
        } else if (errno != EINTR) {
            failure = errno;
        }
    }
    return close(file) != 0 && failure == 0 ? errno : failure;
}

int gw_system_replace_file(const char *path, gw_bytes content)
{
    // A link keeps pointing where it did, and a pipe or a device is written to, not replaced.
    char resolved[PATH_MAX];
    const char *target = realpath(path, resolved) ? resolved : path;
    struct stat old;
    bool exists = stat(target, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        int file = open(target, O_WRONLY);
        return file < 0 ? errno : write_and_close(file, content);
    }

    char temporary[PATH_MAX + 32];
    int file = -1;
    for (int i = 0; file < 0; i++) {
        snprintf(temporary, sizeof temporary, GW_TEMPORARY_NAME, target, i);
        file = create_temporary(temporary, exists ? old.st_mode & 0777 : 0666);
        if (file < 0 && (errno != EEXIST || i == MOST_TEMPORARY_NAMES)) {
            return errno;
        }
    }
    // Closing reports the last faults of a write, but the lock must last until the rename.
    int copy = fcntl(file, F_DUPFD_CLOEXEC, 0);
    int failure = copy < 0 ? errno : write_and_close(copy, content);
    if (failure == 0 && rename(temporary, target) != 0) {
        failure = errno;
    }
    if (failure != 0) {
        unlink(temporary);
    }
    close(file);
    return failure;
}

#endif
