// The system of the npm package, where JavaScript answers: with Node's files, or with none in a
// browser. There is one thread.
// NOLINTNEXTLINE(bugprone-reserved-identifier): the name is the C library's
#define _GNU_SOURCE

#include "base/system.h"

#ifdef GW_SYSTEM_JS

#include <errno.h>

#define FROM_JS(name) __attribute__((import_module("system"), import_name(#name)))

// Those that can fail return a negated errno.
FROM_JS(open) int js_open(const char *path);
FROM_JS(read) int js_read(int file, char *bytes, size_t capacity);
FROM_JS(close) int js_close(int file);
FROM_JS(stat) bool js_stat(const char *path, double size_identity_seconds[3]);
FROM_JS(time) double js_time(void);
FROM_JS(seconds) double js_seconds(void);
FROM_JS(list) bool js_list(const char *path, void (*add)(void *, const char *), void *names);
FROM_JS(resolve) bool js_resolve(const char *path, char *resolved, size_t capacity);
FROM_JS(isSameFile) bool js_is_same_file(const char *a, const char *b);
FROM_JS(makeFolder) int js_make_folder(const char *path);
FROM_JS(checkWritable) int js_check_writable(const char *path, const char *folder);
FROM_JS(replace) int js_replace(const char *path, const void *bytes, size_t size);

int gw_system_core_count(void)
{
    return 1;
}

void gw_system_run_tasks(int threads, int count, void (*task)(void *data, int index), void *data)
{
    (void)threads;
    for (int i = 0; i < count; i++) {
        task(data, i);
    }
}

static int or_errno(int result)
{
    if (result < 0) {
        errno = -result;
        return -1;
    }
    return result;
}

static ssize_t read_cookie(void *file, char *bytes, size_t capacity)
{
    return or_errno(js_read((int)(intptr_t)file, bytes, capacity));
}

static int close_cookie(void *file)
{
    return or_errno(js_close((int)(intptr_t)file));
}

FILE *gw_system_open(const char *path)
{
    int descriptor = or_errno(js_open(path));
    if (descriptor < 0) {
        return NULL;
    }
    cookie_io_functions_t functions = {.read = read_cookie, .close = close_cookie};
    FILE *file = fopencookie((void *)(intptr_t)descriptor, "rb", functions);
    if (!file) {
        js_close(descriptor);
    }
    return file;
}

gw_file_version gw_system_file_version(const char *path)
{
    double facts[3];
    return js_stat(path, facts) ? (gw_file_version){(int64_t)facts[0], (uint64_t)facts[1], facts[2]}
                                : (gw_file_version){.size = -1};
}

double gw_system_time(void)
{
    return js_time();
}

double gw_system_seconds(void)
{
    return js_seconds();
}

bool gw_system_list_folder(const char *path, void (*add)(void *names, const char *name),
                           void *names)
{
    return js_list(path, add, names);
}

bool gw_system_working_folder(char *path, size_t capacity)
{
    return js_resolve(".", path, capacity);
}

bool gw_system_resolve(const char *path, char resolved[GW_LONGEST_PATH])
{
    return js_resolve(path, resolved, GW_LONGEST_PATH);
}

void gw_system_make_folder(const char *path)
{
    js_make_folder(path);
}

bool gw_system_same_file(const char *a, const char *b)
{
    return js_is_same_file(a, b);
}

int gw_system_check_writable(const char *path, const char *folder)
{
    return -js_check_writable(path, folder);
}

int gw_system_replace_file(const char *path, gw_bytes content)
{
    return -js_replace(path, content.data, content.size);
}

#endif
