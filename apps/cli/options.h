// The table of options, from which both the parser and the help work.
#pragma once

#include "request.h"

typedef struct option option;

// Checks the value, which is NULL for a flag, and stores it. Complains and returns false if it is
// wrong.
typedef bool option_parser(const option *row, const char *value, void *target);

struct option {
    const char *name;  // without its dashes
    const char *value; // what the help calls it; NULL for a flag
    const char *help;
    option_parser *parse;
    size_t offset;      // of its target in a request
    unsigned commands;  // those that take it
    char letter;        // its short form, or 0
    double least, most; // of a number
};

extern const option option_table[];
extern const int option_count;

void add_word(word_list *list, const char *word);
