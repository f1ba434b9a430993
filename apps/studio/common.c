#include "common.h"

#include "terminal.h"

#include <SDL.h>
#include <stdarg.h>

void *new_zeroed(int count, size_t size)
{
    return must_have(calloc((size_t)count + 1, size));
}

void *resized(void *memory, int count, size_t size)
{
    return must_have(realloc(memory, ((size_t)count + 1) * size));
}

void *required(void *result, const gw_error *error)
{
    if (!result) {
        exit((int)report_error(error));
    }
    return result;
}

void say(const char *format, ...)
{
    char line[1200];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    print_line(stdout, "%s", line);
    fflush(stdout);
}

double now_ms(void)
{
    return 1000.0 * (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}
