#include "support/testing.h"

#include "base/text.h"

#include <ftw.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void call_body(gw_arena *arena, void *context)
{
    void (**body)(gw_arena *) = context;
    (*body)(arena);
}

void run_in_job(void (*body)(gw_arena *arena))
{
    gw_error error;
    if (!gw_run(NULL, &error, call_body, &body)) {
        FAIL("%s", error.text);
    }
}

void fail_at(const char *file, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    _fail(file, line);
    abort();
}

void check_near(double got, double wanted, double tolerance, const char *file, int line)
{
    if (!(fabs(got - wanted) <= tolerance)) {
        fail_at(file, line, "%.17g is not within %g of %.17g", got, tolerance, wanted);
    }
}

void check_contains(const char *text, const char *part, const char *file, int line)
{
    if (!strstr(text, part)) {
        fail_at(file, line, "\"%s\" is not in \"%s\"", part, text);
    }
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status;
    (void)type;
    (void)walk;
    return remove(path);
}

static void remove_folder(void *path)
{
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *temporary_folder(gw_arena *arena)
{
    const char *root = getenv("TMPDIR");
    char *path = gw_format_text(arena, "%s/groundwork-XXXXXX", root ? root : "/tmp");
    require(mkdtemp(path));
    gw_arena_defer(arena, remove_folder, path);
    return path;
}

int round_count(int usual)
{
#ifdef GW_SANITIZE
    usual = (usual + 3) / 4;
#endif
    const char *asked = getenv("ROUNDS");
    return asked ? (int)strtol(asked, NULL, 10) : usual;
}

gw_bytes bytes_of(const char *text)
{
    return (gw_bytes){text, strlen(text)};
}

void *kept_result(gw_arena *arena, void *result, const gw_error *error)
{
    if (!result) {
        FAIL("%s", error->text);
    }
    gw_arena_defer(arena, gw_free, result);
    return result;
}
