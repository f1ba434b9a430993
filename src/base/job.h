// A job is one public call: its host, its arenas, and its way out when something goes wrong.
//
// gw_fail jumps straight back to gw_run, which closes every arena. So the code in between neither
// checks nor forwards errors, and must hold nothing but arena memory and deferred resources.
#pragma once

#include "base/arena.h"

#include <groundwork/base.h>

#if defined(__MINGW32__) && !defined(__clang__) // whose "printf" is Microsoft's, from before C99
#define GW_PRINTF(index) __attribute__((format(gnu_printf, index, (index) + 1)))
#elif defined(__GNUC__)
#define GW_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define GW_PRINTF(format_index)
#endif

// Where something lies, for a message. Any part may be zero.
typedef struct gw_place {
    const char *file;
    int line;
    const char *object;
    bool located; // whether `position`, in level space, is known
    gw_vec2 position;
} gw_place;

#define GW_NOWHERE ((gw_place){0})

typedef void gw_work(gw_arena *arena, void *context);

// Does the work as a new job, with an arena that closes afterwards unless it is published. Returns
// false if the work failed. `host` and `error` may be NULL.
bool gw_run(const gw_host *host, gw_error *error, gw_work *work, void *context);

// Ends the arena's job. The message reads "what is wrong; what to do". Give it numbers with a
// fraction through gw_number_text, since printf's own follow the locale.
_Noreturn void gw_fail(gw_arena *arena, gw_status status, gw_place place, const char *format, ...)
    GW_PRINTF(4);

// Says what the job is working on, for the failures of code that knows no file, such as the kernel.
// The place's strings must last until it is replaced.
void gw_set_subject(gw_arena *arena, gw_place place);

// Does the work within the arena's job, and returns false instead of letting a failure jump past
// the caller. This is for callbacks from other libraries; gw_rethrow sends the failure on its way.
bool gw_try(gw_arena *arena, gw_work *work, void *context);
_Noreturn void gw_rethrow(gw_arena *arena);

// Ends the arena's job with the error of a public call that it made.
_Noreturn void gw_pass_on(gw_arena *arena, const gw_error *error);

// The host of the arena's job.
const gw_host *gw_host_of(const gw_arena *arena);

// The same for a result that runs jobs of its own later. Its limits and its extension are copied
// into the arena.
gw_host gw_lasting_host(gw_arena *arena);

// The further services of the arena's job. Those that the caller did not give are zero.
const gw_host_extension *gw_extension_of(const gw_arena *arena);

// Fails with GW_CANCELLED if the caller has asked for that. Starting a task, opening an arena and
// taking a block of memory all ask, so only a long loop that does none of those needs to.
void gw_check_cancelled(gw_arena *arena);

// Writes "file:line: severity: 'object': message" as one line that is safe for a terminal.
void gw_format_problem(char *text, size_t capacity, gw_place place, const char *severity,
                       const char *message);

// Copies the caller's options, which may be NULL or of an earlier and shorter version, over the
// defaults. Both begin with their size. Returns false and an error if that size is impossible.
bool gw_take_options(void *defaults, const void *given, gw_error *error);

// The body of a gw_init_ function: fills the caller's `size` bytes from the `known` bytes of the
// defaults, and records that size at their start.
void gw_give_options(void *options, size_t size, const void *defaults, size_t known);
