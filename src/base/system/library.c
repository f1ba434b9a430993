#include "base/system/library.h"

#include <stdio.h>
#include <string.h>

// From this version on, the C library has dlopen itself, and so no program need link more.
#if defined(__GLIBC__) && (__GLIBC__ > 2 || __GLIBC_MINOR__ >= 34)

#include <dlfcn.h>

void *gw_system_open_library(const char *name)
{
    char file[64];
    snprintf(file, sizeof file, "lib%s.so.0", name);
    return dlopen(file, RTLD_NOW | RTLD_LOCAL);
}

void gw_system_close_library(void *library)
{
    dlclose(library);
}

gw_any_function *gw_system_function(void *library, const char *name)
{
    void *symbol = dlsym(library, name);
    gw_any_function *function;
    memcpy(&function, &symbol, sizeof function);
    return function;
}

#else

void *gw_system_open_library(const char *name)
{
    (void)name;
    return NULL;
}

void gw_system_close_library(void *library)
{
    (void)library;
}

gw_any_function *gw_system_function(void *library, const char *name)
{
    (void)library;
    (void)name;
    return NULL;
}

#endif
