// NOLINTNEXTLINE(bugprone-reserved-identifier): the name is POSIX's
#define _XOPEN_SOURCE 700

#include "system.h"

#if !defined(_WIN32) && !defined(GW_SYSTEM_JS)

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

enum {
    LONGEST_PATH = 4096
};

bool is_taken(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0;
}

bool errors_go_to_terminal(void)
{
    return isatty(STDERR_FILENO);
}

void sleep_briefly(void)
{
    nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
}

static bool find_own_path(char path[LONGEST_PATH])
{
#ifdef __APPLE__
    char link[LONGEST_PATH];
    uint32_t size = sizeof link;
    return _NSGetExecutablePath(link, &size) == 0 && realpath(link, path);
#else
    return realpath("/proc/self/exe", path);
#endif
}

void become_program(const char *name, char **arguments)
{
    char found[LONGEST_PATH];
    const char *own = find_own_path(found) ? found : arguments[0];
    const char *slash = strrchr(own, '/');
    if (slash) {
        char beside[2 * LONGEST_PATH];
        snprintf(beside, sizeof beside, "%.*s/%s", (int)(slash - own), own, name);
        execv(beside, arguments);
    }
    execvp(name, arguments);
}

#endif
