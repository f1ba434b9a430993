// What a load has to tell its caller besides the level: warnings, choices made, and files read.
#pragma once

#include "base/array.h"
#include "base/job.h"
#include "base/table.h"

#include <groundwork/level.h>

// How often a warning has been given, and its text to be rewritten when that changes.
typedef struct gw_repeats {
    gw_problem *problem;
    gw_place place;     // the first
    const char *others; // the next few places, in words
    int count;
    char *message, *text; // the problem's, once it has been repeated
    size_t length;        // of the message before its count
} gw_repeats;

// All of it is copied into `arena`, which is the level's own.
typedef struct gw_report {
    gw_arena *arena;
    GW_ARRAY(const gw_problem *) warnings;
    GW_ARRAY(gw_repeats) repeats; // one for each warning
    gw_table warning_of_message;
    gw_string_array notes;
    gw_string_array files;
} gw_report;

// The message reads "what is wrong; what to do". One that was given before, of the same file, is
// only counted there. It names an option as "the option 'layers'" or "the option 'solid' set to
// 'cells'", which the command prints as its flag.
void gw_warn(gw_report *report, gw_place place, const char *format, ...) GW_PRINTF(3);

// Says what was chosen on the designer's behalf, and why.
void gw_note(gw_report *report, const char *format, ...) GW_PRINTF(2);

// gw_read_file, which also lists the file among those that the level depends on.
bool gw_read_reported(gw_report *report, gw_arena *arena, const char *path, gw_bytes *content);

// Gives the level the report's warnings, notes and files.
void gw_attach_report(gw_level *level, const gw_report *report);

// Adds the warnings and files of a level that was loaded on this one's behalf.
void gw_absorb_report(gw_report *report, const gw_level *other);
