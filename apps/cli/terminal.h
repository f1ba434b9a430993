// Printing. Names come from other people's files, so nothing that could steer a terminal passes.
#pragma once

#include "request.h"

#include <stdio.h>

#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_LIKE(index) __attribute__((format(gnu_printf, index, (index) + 1)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(index) __attribute__((format(printf, index, (index) + 1)))
#else
#define PRINTF_LIKE(index)
#endif

// Prints one line, with a question mark for each control character or byte that is not UTF-8.
void print_line(FILE *stream, const char *format, ...) PRINTF_LIKE(2);

// Reports a fault on standard error, and returns the status.
exit_status complain(exit_status status, const char *format, ...) PRINTF_LIKE(2);
exit_status report_error(const gw_error *error);
void print_warnings(const gw_problem *const *warnings, int count);

// Ends the program if there is no memory.
void *must_have(void *memory);

// The ending of a regular noun, for that count.
static inline const char *plural(long long count)
{
    return count == 1 ? "" : "s";
}
