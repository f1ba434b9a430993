#include "base/report.h"

#include "base/file.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

enum {
    PREFIX_SIZE = 520, // room for all that gw_format_problem puts before the message
    MOST_OTHER_PLACES = 3,
    SUFFIX_SIZE = 400 // room for the count and those places
};

static void add_warning(gw_report *report, gw_place place, const char *message)
{
    gw_arena *arena = report->arena;
    size_t length = strlen(message);
    char *text = gw_alloc(arena, PREFIX_SIZE + length, 1);
    gw_format_problem(text, PREFIX_SIZE + length, place, "warning", message);
    place.file = gw_copy_text(arena, place.file);
    place.object = gw_copy_text(arena, place.object);
    gw_problem *problem = GW_ALLOC(arena, gw_problem, 1);
    *problem = (gw_problem){
        .text = text,
        .file = place.file,
        .line = place.line,
        .object = place.object,
        .message = gw_copy_text(arena, message),
        .located = place.located,
        .position = place.position,
    };
    GW_PUSH(arena, report->warnings, problem);
    GW_PUSH(arena, report->repeats,
            (gw_repeats){.problem = problem, .place = place, .count = 1, .length = length});
}

// Such as "'crate' on line 7", less what the first place says too.
static const char *describe_place(gw_arena *arena, gw_place place, gw_place first)
{
    gw_buffer words = {.arena = arena};
    if (place.object && *place.object && !gw_same_text(place.object, first.object)) {
        gw_append_format(&words, " '%.80s'", place.object);
    }
    if (place.line > 0 && place.line != first.line) {
        gw_append_format(&words, " on line %d", place.line);
    }
    return gw_buffer_text(&words);
}

static void count_repeat(gw_arena *arena, gw_repeats *seen, gw_place place)
{
    size_t capacity = seen->length + SUFFIX_SIZE;
    if (seen->count++ == 1) {
        seen->message = memcpy(gw_alloc(arena, capacity, 1), seen->problem->message, seen->length);
        seen->text = gw_alloc(arena, PREFIX_SIZE + capacity, 1);
        seen->problem->message = seen->message;
        seen->problem->text = seen->text;
        seen->others = "";
    }
    if (seen->count <= 1 + MOST_OTHER_PLACES) {
        const char *other = describe_place(arena, place, seen->place);
        if (*other && !strstr(seen->others, other)) {
            seen->others = gw_format_text(arena, "%s%s%s", seen->others,
                                          *seen->others ? "," : ", also", other);
        }
    }
    bool has_more = *seen->others && seen->count > 1 + MOST_OTHER_PLACES;
    snprintf(seen->message + seen->length, SUFFIX_SIZE, " (%d times%s%s)", seen->count,
             seen->others, has_more ? " and more" : "");
    gw_make_printable(seen->message + seen->length);
    gw_format_problem(seen->text, PREFIX_SIZE + capacity, seen->place, "warning", seen->message);
}

void gw_warn(gw_report *report, gw_place place, const char *format, ...)
{
    gw_arena *scratch = gw_arena_open(report->arena);
    va_list arguments;
    va_start(arguments, format);
    const char *message = gw_format_text_list(scratch, format, arguments);
    va_end(arguments);

    const char *key = gw_format_text(scratch, "%s\n%s", place.file ? place.file : "", message);
    int earlier = gw_table_get(&report->warning_of_message, key);
    if (earlier == GW_NONE) {
        key = gw_copy_text(report->arena, key);
        *gw_table_slot(report->arena, &report->warning_of_message, key) = report->repeats.count;
        add_warning(report, place, message);
    } else {
        count_repeat(report->arena, &report->repeats.items[earlier], place);
    }
    gw_arena_close(scratch);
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
