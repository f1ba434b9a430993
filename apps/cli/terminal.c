#include "terminal.h"

#include "flags.h"

#include <stdarg.h>
#include <stdlib.h>

enum {
    LONGEST_LINE = 4096
};

// The bytes in the character at `c`, or 0 if it is malformed or a control character.
static int printable_length(const unsigned char *c)
{
    static const uint32_t least[] = {0, 0, 0xA0, 0x800, 0x10000};
    if (c[0] < 0xC0 || c[0] > 0xF4) {
        return c[0] >= ' ' && c[0] < 0x7F;
    }
    int length = 2 + (c[0] >= 0xE0) + (c[0] >= 0xF0);
    uint32_t code_point = c[0] & (0x7FU >> length);
    for (int i = 1; i < length; i++) {
        if ((c[i] & 0xC0) != 0x80) {
            return 0;
        }
        code_point = code_point << 6 | (c[i] & 0x3FU);
    }
    bool is_surrogate = code_point >= 0xD800 && code_point <= 0xDFFF;
    return code_point >= least[length] && code_point <= 0x10FFFF && !is_surrogate ? length : 0;
}

static void print_formatted(FILE *stream, const char *prefix, const char *format, va_list arguments)
{
    char line[LONGEST_LINE];
    vsnprintf(line, sizeof line, format, arguments);
    spell_as_flags(line);
    for (char *c = line; *c;) {
        int length = printable_length((const unsigned char *)c);
        if (length == 0) {
            *c++ = '?';
        }
        c += length;
    }
    fprintf(stream, "%s%s\n", prefix, line);
}

void print_line(FILE *stream, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_formatted(stream, "", format, arguments);
    va_end(arguments);
}

exit_status complain(exit_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_formatted(stderr, "groundwork: error: ", format, arguments);
    va_end(arguments);
    return status;
}

exit_status report_error(const gw_error *error)
{
    print_line(stderr, "%s", error->text);
    return error->status == GW_BAD_ARGUMENT ? EXIT_BAD_USAGE : EXIT_BAD_INPUT;
}

void print_warnings(const gw_problem *const *warnings, int count)
{
    for (int i = 0; i < count; i++) {
        print_line(stderr, "%s", warnings[i]->text);
    }
}

void *must_have(void *memory)
{
    if (!memory) {
        exit((int)complain(EXIT_BAD_INPUT, "out of memory"));
    }
    return memory;
}
