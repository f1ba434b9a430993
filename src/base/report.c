#include "base/report.h"

#include "base/file.h"
#include "base/text.h"

#include <string.h>

// Room for all that gw_format_problem puts before the message.
enum {
    PREFIX_SIZE = 520
};

void gw_warn(gw_report *report, gw_place place, const char *format, ...)
{
    gw_arena *arena = report->arena;
    va_list arguments;
    va_start(arguments, format);
    const char *message = gw_format_text_list(arena, format, arguments);
    va_end(arguments);

    size_t capacity = PREFIX_SIZE + strlen(message);
    char *text = gw_alloc(arena, capacity, 1);
    gw_format_problem(text, capacity, place, "warning", message);
    gw_problem problem = {
        .text = text,
        .file = gw_copy_text(arena, place.file),
        .line = place.line,
        .object = gw_copy_text(arena, place.object),
        .message = message,
        .located = place.located,
        .position = place.position,
    };
    GW_PUSH(arena, report->warnings, GW_COPY(arena, gw_problem, &problem, 1));
}

void gw_note(gw_report *report, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = gw_format_text_list(report->arena, format, arguments);
    va_end(arguments);
    gw_make_printable(text);
    GW_PUSH(report->arena, report->notes, text);
}

static void list_file(gw_report *report, const char *path)
{
    for (int i = 0; i < report->files.count; i++) {
        if (gw_same_text(report->files.items[i], path)) {
            return;
        }
    }
    GW_PUSH(report->arena, report->files, gw_copy_text(report->arena, path));
}

bool gw_read_reported(gw_report *report, gw_arena *arena, const char *path, gw_bytes *content)
{
    bool exists = gw_read_file(arena, path, content);
    if (exists) {
        list_file(report, path);
    }
    return exists;
}

void gw_attach_report(gw_level *level, const gw_report *report)
{
    level->warnings = report->warnings.items;
    level->warning_count = report->warnings.count;
    level->notes = report->notes.items;
    level->note_count = report->notes.count;
    level->files = report->files.items;
    level->file_count = report->files.count;
}

void gw_absorb_report(gw_report *report, const gw_level *other)
{
    for (int i = 0; i < other->warning_count; i++) {
        const gw_problem *problem = other->warnings[i];
        gw_place place = {.file = problem->file, .line = problem->line, .object = problem->object};
        gw_warn(report, place, "%s", problem->message);
    }
    for (int i = 0; i < other->file_count; i++) {
        list_file(report, other->files[i]);
    }
}
