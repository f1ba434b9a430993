// What every test includes: cmocka, and a job for the tests of functions that take an arena.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/job.h"

// Defines a cmocka test. Its body has an `arena`, whose job must not fail.
#define TEST(name)                                                                                 \
    static void name##_body(gw_arena *arena);                                                      \
    static void name(void **state)                                                                 \
    {                                                                                              \
        (void)state;                                                                               \
        run_in_job(name##_body);                                                                   \
    }                                                                                              \
    static void name##_body(gw_arena *arena __attribute__((unused)))

void run_in_job(void (*body)(gw_arena *arena));

// Ends the test. Unlike cmocka's own, the compiler and the analyser know that it does not return.
_Noreturn void fail_at(const char *file, int line, const char *format, ...) GW_PRINTF(3);
#define FAIL(...) fail_at(__FILE__, __LINE__, __VA_ARGS__)

// Like assert_true, for a condition that the following lines rely on.
#define require(condition) ((condition) ? (void)0 : FAIL("not so: %s", #condition))

#define assert_near(got, wanted, tolerance) check_near(got, wanted, tolerance, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)
void check_near(double got, double wanted, double tolerance, const char *file, int line);
void check_contains(const char *text, const char *part, const char *file, int line);

// How many rounds a property test tries: so many, or a quarter of them under a sanitizer, which is
// several times slower. The variable ROUNDS overrides both.
int round_count(int usual);

// Ends the test with the error if there is no result. Otherwise it is freed when the arena closes.
void *kept_result(gw_arena *arena, void *result, const gw_error *error);

// A new folder that is removed, with all in it, when the arena closes.
const char *temporary_folder(gw_arena *arena);

// The bytes of a string, without its zero.
gw_bytes bytes_of(const char *text);
