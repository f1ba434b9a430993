// Reads the objects of our own JSON formats, each by a table of its fields.
#pragma once

#include "base/json_reader.h"
#include "base/report.h"
#include "base/table.h"

#include <math.h>

typedef struct gw_store_reader {
    gw_json json;
    gw_arena *arena; // for what is read
    gw_report *report;
    gw_table ignored_keys; // each is warned of once
    int value_count;       // of objects and properties so far
    void *context;         // for the format's own field readers
} gw_store_reader;

// Reads the next value into `target`.
typedef void gw_field_reader(gw_store_reader *reader, void *target);

typedef struct gw_field {
    const char *key;
    gw_field_reader *read;
    void *target;
} gw_field;

enum {
    GW_MOST_FIELDS = 32
};

typedef struct gw_form {
    const char *what; // such as "a joint"
    const gw_field *fields;
    int count;
    int required; // so many of the first fields must be there
    // If this is set, unknown keys are added to it. Otherwise they are ignored, with a warning.
    gw_properties *others;
    bool refuses_typos; // an unknown key that is nearly a field's is an error
} gw_form;

#define GW_FORM(what, fields, required)                                                            \
    ((gw_form){what, fields, GW_COUNT_OF(fields), required, NULL, false})

// Looks ahead in a file's outermost object, and fails unless any "format" and "version" in it are
// these or older. This comes before all else, since a later version may mean other things by the
// same keys. `what` is such as "level", and `format` may be NULL.
void gw_check_format(const gw_json *json, const char *what, const char *format, int version);

// Reads an object, whose keys may come in any order but not twice. Returns its place.
gw_place gw_read_form(gw_store_reader *reader, gw_form form);

// Reads a list into an array of items of `size` bytes. Each starts zeroed.
void *gw_read_list(gw_store_reader *reader, gw_field_reader *read, size_t size, int *count);

// Reads one of the words, and returns its index.
int gw_read_choice(gw_store_reader *reader, const char *const *words, int count);

// In a number that is optional: it was not given. No number in JSON reads as this.
#define GW_NOT_GIVEN NAN

static inline double gw_given_or(double value, double otherwise)
{
    return isnan(value) ? otherwise : value;
}

// Field readers, with the type of their target.
gw_field_reader gw_read_nothing;      // none: the value is skipped
gw_field_reader gw_read_flag;         // bool
gw_field_reader gw_read_int;          // int
gw_field_reader gw_read_number;       // double
gw_field_reader gw_read_not_negative; // double
gw_field_reader gw_read_positive;     // double
gw_field_reader gw_read_text;         // const char *
gw_field_reader gw_read_path;         // const char *
gw_field_reader gw_read_name;         // const char *, by which messages then call the object
gw_field_reader gw_read_color;        // gw_color
gw_field_reader gw_read_properties;   // gw_properties
