#include "depfile.h"

#include "terminal.h"

#include <stdlib.h>

// With these, make would read part of a name as a command or a variable, and no escape suits both
// it and ninja.
exit_status check_depfile_names(word_list paths)
{
    for (int i = 0; i < paths.count; i++) {
        if (strpbrk(paths.items[i], ";=|\t\n\r")) {
            print_line(stderr,
                       "%s: error: a depfile cannot name this file; rename it without ; = | or "
                       "line breaks",
                       paths.items[i]);
            return EXIT_BAD_INPUT;
        }
    }
    return EXIT_DONE;
}

// As both make and ninja read it. Backslashes count double only before a character that is escaped.
// It takes at most twice the path's length, and the ending.
static char *put_escaped(char *out, const char *path, const char *ending)
{
    for (const char *c = path; *c; c++) {
        char after_backslashes = c[strspn(c, "\\")];
        if (*c == '$') {
            *out++ = '$';
        } else if (after_backslashes && strchr(" #:", after_backslashes)) {
            *out++ = '\\';
        }
        *out++ = *c;
    }
    return out + sprintf(out, "%s", ending);
}

static size_t room_for(word_list paths)
{
    size_t room = 1;
    for (int i = 0; i < paths.count; i++) {
        room += 2 * strlen(paths.items[i]) + 2;
    }
    return room;
}

exit_status write_depfile(const char *path, word_list outputs, word_list files)
{
    char *text = malloc(room_for(outputs) + 2 * room_for(files));
    if (!text) {
        return complain(EXIT_BAD_INPUT, "out of memory");
    }
    char *out = text;
    for (int i = 0; i < outputs.count; i++) {
        out = put_escaped(out, outputs.items[i], i + 1 < outputs.count ? " " : ": ");
    }
    for (int i = 0; i < files.count; i++) {
        out = put_escaped(out, files.items[i], i + 1 < files.count ? " " : "\n");
    }
    // An empty rule lets make go on after the file has been deleted. With a %, it would be a
    // pattern.
    for (int i = 1; i < files.count; i++) {
        out = strchr(files.items[i], '%') ? out : put_escaped(out, files.items[i], ":\n");
    }
    gw_error error;
    bool is_written = gw_save_bytes((gw_bytes){text, (size_t)(out - text)}, path, &error);
    free(text);
    return is_written ? EXIT_DONE : report_error(&error);
}
