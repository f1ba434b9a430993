// Chipmunk that was built with its checks on, as Debian's is, prints a banner for the first space.
// NOLINTNEXTLINE(bugprone-reserved-identifier): the name is POSIX's
#define _XOPEN_SOURCE 700

#include <groundwork/chipmunk.h>

#include <fcntl.h>
#include <stdio.h>

#ifdef _WIN32
#include <io.h>
#define NOWHERE "NUL"
#else
#include <unistd.h>
#define NOWHERE "/dev/null"
#endif

cpSpace *gw_chipmunk_new_space(void)
{
    fflush(stdout);
    int output = dup(1);
    int nowhere = output >= 0 ? open(NOWHERE, O_WRONLY) : -1;
    if (nowhere >= 0) {
        dup2(nowhere, 1);
        close(nowhere);
    }
    cpSpace *space = cpSpaceNew();
    fflush(stdout);
    if (output >= 0) {
        dup2(output, 1);
        close(output);
    }
    return space;
}
