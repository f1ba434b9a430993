#include "base/job.h"

#include "base/job_state.h"
#include "base/limits.h"
#include "base/system/heap.h"
#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *gw_version(void)
{
    return GW_VERSION;
}

// With a NULL arena, opens the job's first, which may itself fail.
static bool attempt(gw_job *job, gw_arena *arena, gw_work *work, void *context)
{
    jmp_buf escape;
    jmp_buf *outer = job->escape;
    job->escape = &escape;
    if (setjmp(escape) != 0) {
        job->escape = outer;
        return false;
    }
    work(arena ? arena : gw_job_open_arena(job), context);
    job->escape = outer;
    return true;
}

bool gw_run(const gw_host *host, gw_error *error, gw_work *work, void *context)
{
    gw_job job = {0};
    if (host) {
        job.host = *host;
    }
    if (!job.host.allocator.resize) {
        job.host.allocator.resize = gw_system_resize;
    }
    job.limits = gw_default_limits();
    job.extension = gw_default_host_extension();
    bool done = gw_take_options(&job.extension, job.host.reserved, &job.error) &&
                gw_take_options(&job.limits, job.host.limits, &job.error) &&
                gw_check_limits(&job.limits, &job.error) && attempt(&job, NULL, work, context);
    gw_job_release(&job);
    if (job.host.allocator.resize == gw_system_resize) {
        gw_system_keep_pages(job.taken);
    }
    if (error) {
        *error = job.error;
    }
    return done;
}

bool gw_try(gw_arena *arena, gw_work *work, void *context)
{
    return attempt(gw_job_of(arena), arena, work, context);
}

void gw_rethrow(gw_arena *arena)
{
    longjmp(*gw_job_of(arena)->escape, 1);
}

void gw_pass_on(gw_arena *arena, const gw_error *error)
{
    gw_job_of(arena)->error = *error;
    gw_rethrow(arena);
}

const gw_host *gw_host_of(const gw_arena *arena)
{
    return &gw_job_of(arena)->host;
}

const gw_host_extension *gw_extension_of(const gw_arena *arena)
{
    return &gw_job_of(arena)->extension;
}

void gw_check_cancelled(gw_arena *arena)
{
    gw_canceller canceller = gw_extension_of(arena)->canceller;
    if (canceller.cancelled && canceller.cancelled(canceller.context)) {
        gw_fail(arena, GW_CANCELLED, GW_NOWHERE, "the work was cancelled");
    }
}

gw_host gw_lasting_host(gw_arena *arena)
{
    gw_limits *limits = GW_COPY(arena, gw_limits, gw_limits_of(arena), 1);
    limits->size = sizeof *limits;
    limits->folder = limits->folder ? gw_copy_text(arena, limits->folder) : NULL;
    gw_host_extension *extension = GW_COPY(arena, gw_host_extension, gw_extension_of(arena), 1);
    extension->size = sizeof *extension;
    gw_host host = *gw_host_of(arena);
    host.reserved = extension;
    host.limits = limits;
    return host;
}

void gw_format_problem(char *text, size_t capacity, gw_place place, const char *severity,
                       const char *message)
{
    char origin[400] = "";
    char object[100] = "";
    if (place.file && *place.file && place.line > 0) {
        snprintf(origin, sizeof origin, "%.380s:%d: ", place.file, place.line);
    } else if (place.file && *place.file) {
        snprintf(origin, sizeof origin, "%.380s: ", place.file);
    } else if (place.line > 0) {
        snprintf(origin, sizeof origin, "line %d: ", place.line);
    }
    if (place.object && *place.object) {
        snprintf(object, sizeof object, "'%.80s': ", place.object);
    }
    snprintf(text, capacity, "%s%s: %s%s", origin, severity, object, message);
    gw_make_printable(text);
}

static void set_error(gw_error *error, gw_status status, gw_place place, const char *message)
{
    error->status = status;
    error->line = place.line;
    gw_format_problem(error->text, sizeof error->text, place, "error", message);
}

void gw_set_subject(gw_arena *arena, gw_place place)
{
    gw_job_of(arena)->subject = place;
}

void gw_fail(gw_arena *arena, gw_status status, gw_place place, const char *format, ...)
{
    gw_error *error = &gw_job_of(arena)->error;
    char message[sizeof error->text];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    bool is_placed = place.file || place.line > 0 || place.object || status == GW_BAD_ARGUMENT;
    set_error(error, status, is_placed ? place : gw_job_of(arena)->subject, message);
    gw_rethrow(arena);
}

void gw_job_out_of_memory(gw_job *job)
{
    set_error(&job->error, GW_OUT_OF_MEMORY, GW_NOWHERE, "out of memory");
    longjmp(*job->escape, 1);
}

bool gw_take_options(void *defaults, const void *given, gw_error *error)
{
    if (!given) {
        return true;
    }
    size_t known = *(const size_t *)defaults;
    size_t size = *(const size_t *)given;
    if (size <= sizeof size || size > known) {
        if (error) {
            set_error(error, GW_BAD_ARGUMENT, GW_NOWHERE,
                      "the options have a wrong size; start from their gw_default_ function, and "
                      "link a library no older than its headers");
        }
        return false;
    }
    memcpy(defaults, given, size);
    return true;
}

void gw_give_options(void *options, size_t size, const void *defaults, size_t known)
{
    memset(options, 0, size);
    memcpy(options, defaults, size < known ? size : known);
    if (size >= sizeof size) {
        memcpy(options, &size, sizeof size);
    }
}
