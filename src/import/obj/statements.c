// Cuts an OBJ or MTL file into statements, and those into words.
#include "import/obj/statements.h"

#include "base/array.h"
#include "base/encoding.h"
#include "base/limits.h"
#include "base/number.h"

#include <math.h>
#include <string.h>

gw_statements gw_open_statements(gw_arena *scratch, gw_bytes raw, const char *file)
{
    gw_bytes text = gw_decode_text(scratch, raw);
    gw_statements in = {.place.file = file, .unread = text.data, .statement.arena = scratch};
    if (strlen(in.unread) != text.size) {
        GW_STATEMENT_FAIL(&in, "this is not a text file; export the model as Wavefront OBJ");
    }
    return in;
}

// Appends a line, less its comment, and returns whether a backslash continues it.
static bool append_line(gw_statements *in)
{
    const char *line = in->unread;
    const char *end = line + strcspn(line, "\r\n");
    in->unread = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
    in->lines_read++;

    size_t length = 0;
    for (const char *c = line; c < end && !(*c == '#' && (c == line || gw_is_space(c[-1]))); c++) {
        length = gw_is_space(*c) ? length : (size_t)(c - line) + 1;
    }
    bool continues = length > 0 && line[length - 1] == '\\';
    gw_append_bytes(&in->statement, line, length - continues);
    gw_append(&in->statement, continues ? " " : "");
    return continues;
}

const char *gw_next_statement(gw_statements *in)
{
    const char *keyword = NULL;
    while (!keyword && *in->unread) {
        in->place.line = in->lines_read + 1;
        in->statement.size = 0;
        while (append_line(in) && *in->unread) {
        }
        in->cursor = gw_buffer_reserve(&in->statement, 0);
        *in->cursor = '\0';
        in->cursor = in->statement.data;
        keyword = gw_statement_word(in);
    }
    return keyword;
}

const char *gw_statement_rest(gw_statements *in)
{
    return gw_skip_space(in->cursor);
}

const char *gw_statement_word(gw_statements *in)
{
    const char *word = gw_skip_space(in->cursor);
    in->cursor += word - in->cursor;
    while (*in->cursor && !gw_is_space(*in->cursor)) {
        in->cursor++;
    }
    if (*in->cursor) {
        *in->cursor++ = '\0';
    }
    return *word ? word : NULL;
}

int gw_statement_numbers(gw_statements *in, double *numbers, int least, int most)
{
    int count = 0;
    for (const char *word; (word = gw_statement_word(in)); count++) {
        double number;
        if (!gw_parse_number(word, &number) || fabs(number) > GW_MOST_COORDINATE) {
            GW_STATEMENT_FAIL(in, "'%.40s' is not a number within %d of 0; export the model again",
                              word, GW_MOST_COORDINATE);
        }
        if (count < most) {
            numbers[count] = number;
        }
    }
    if (count < least) {
        GW_STATEMENT_FAIL(in, "the line has %d of its %d numbers; export the model again", count,
                          least);
    }
    return gw_min(count, most);
}
