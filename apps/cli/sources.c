// groundwork build, for any number of sources: each gets a request of its own.
#include "build.h"
#include "system.h"
#include "terminal.h"

#include <stdlib.h>

typedef struct job {
    request asked;
    exit_status status;
    gw_watcher *watcher;
    bool is_blocked; // the level waits for an output that could not be written
} job;

static const char *file_name(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\') {
        name--;
    }
    return name;
}

// A copy of the path, with the source's name, less its folder and extension, for the first %.
static const char *path_for(const char *pattern, const char *source)
{
    const char *name = file_name(source);
    const char *dot = strrchr(name, '.');
    int before = (int)strcspn(pattern, "%");
    int stem = !pattern[before] ? 0 : dot ? (int)(dot - name) : (int)strlen(name);
    size_t size = strlen(pattern) + (size_t)stem + 1;
    char *path = must_have(malloc(size));
    snprintf(path, size, "%.*s%.*s%s", before, pattern, stem, name,
             pattern + before + (pattern[before] != 0));
    return path;
}

static request request_for(const request *asked, const char *source)
{
    request own = *asked;
    own.source = source;
    own.depfile = asked->depfile ? path_for(asked->depfile, source) : NULL;
    own.outputs.items = must_have(calloc((size_t)own.outputs.count + 1, sizeof *own.outputs.items));
    for (int i = 0; i < own.outputs.count; i++) {
        own.outputs.items[i] = path_for(asked->outputs.items[i], source);
    }
    own.host.threads = asked->sources.count > 1 ? 1 : asked->host.threads;
    return own;
}

static void free_job(job *done)
{
    for (int i = 0; i < done->asked.outputs.count; i++) {
        free((void *)done->asked.outputs.items[i]);
    }
    free(done->asked.outputs.items);
    free((void *)done->asked.depfile);
}

static exit_status check_patterns(const request *asked)
{
    bool is_pattern = asked->outputs.count > 0 && (!asked->depfile || strchr(asked->depfile, '%'));
    for (int i = 0; i < asked->outputs.count; i++) {
        is_pattern = is_pattern && strchr(asked->outputs.items[i], '%');
    }
    if (asked->sources.count > 1 && !is_pattern) {
        return complain(EXIT_BAD_USAGE,
                        "'%s' would be a second source; put -o before an output, quote what has "
                        "spaces in it, or give several sources outputs like -o out/%%.json",
                        asked->sources.items[1]);
    }
    if (asked->watch && asked->outputs.count == 0) {
        return complain(EXIT_BAD_USAGE, "--watch has no output to keep up to date; add -o FILE");
    }
    return EXIT_DONE;
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(((const job *)a)->asked.outputs.items[0],
                  ((const job *)b)->asked.outputs.items[0]);
}

// Two outputs can be one only if their sources have one name, and an output can be another source
// only if that is already there.
static exit_status check_clashes(const request *asked, job *jobs)
{
    int count = asked->sources.count;
    qsort(jobs, (size_t)count, sizeof *jobs, compare_paths);
    for (int i = 0; i < count; i++) {
        const request *own = &jobs[i].asked;
        if (i > 0 && compare_paths(&jobs[i - 1], &jobs[i]) == 0) {
            return complain(EXIT_BAD_USAGE,
                            "'%s' and '%s' would both be written to '%s'; build them apart",
                            jobs[i - 1].asked.source, own->source, own->outputs.items[0]);
        }
        for (int k = 0; k < own->outputs.count * count; k++) {
            const char *output = own->outputs.items[k / count];
            const char *source = asked->sources.items[k % count];
            if (strstr(source, file_name(output)) && would_replace(output, source)) {
                return complain(EXIT_BAD_USAGE,
                                "writing '%s' would replace a source; choose another name", output);
            }
        }
    }
    return EXIT_DONE;
}

static void build_one(void *jobs, int index)
{
    job *own = (job *)jobs + index;
    gw_error error;
    gw_level *level = load_source(&own->asked, &error);
    own->status = level ? write_level(&own->asked, level) : report_error(&error);
    gw_free(level);
}

static bool can_write_all(const request *asked)
{
    bool can = !asked->depfile || gw_check_destination(asked->depfile, NULL, 0, NULL);
    for (int i = 0; can && i < asked->outputs.count; i++) {
        can = gw_check_destination(asked->outputs.items[i], NULL, 0, NULL);
    }
    return can;
}

// On Windows, an output cannot be replaced while a game holds it open. It is written once it can
// be.
static void follow(job *own)
{
    gw_error error;
    gw_watch_event event = gw_poll_watcher(own->watcher, &error);
    if (event == GW_WATCH_FAILED) {
        report_error(&error);
    } else if (event == GW_WATCH_LOADED || (own->is_blocked && can_write_all(&own->asked))) {
        bool was_free = can_write_all(&own->asked);
        bool is_written = write_level(&own->asked, gw_watched_level(own->watcher)) == EXIT_DONE;
        own->is_blocked = !is_written && !(was_free && can_write_all(&own->asked));
        if (is_written) {
            print_line(stderr, "Built %s.", own->asked.source);
        }
    }
}

static _Noreturn void watch(job *jobs, int count)
{
    for (int i = 0; i < count; i++) {
        gw_load_options options = load_options_of(&jobs[i].asked);
        jobs[i].watcher = must_have(gw_watch_level(jobs[i].asked.source, &options, NULL));
    }
    for (;; sleep_briefly()) {
        for (int i = 0; i < count; i++) {
            follow(&jobs[i]);
        }
    }
}

exit_status run_build(const request *asked)
{
    int count = asked->sources.count;
    exit_status status = check_patterns(asked);
    job *jobs = must_have(calloc((size_t)count, sizeof *jobs));
    for (int i = 0; i < count; i++) {
        jobs[i].asked = request_for(asked, asked->sources.items[i]);
        status = status == EXIT_DONE ? check_outputs(&jobs[i].asked) : status;
    }
    status = status == EXIT_DONE && count > 1 ? check_clashes(asked, jobs) : status;
    if (status == EXIT_DONE && asked->watch) {
        watch(jobs, count);
    }
    if (status == EXIT_DONE) {
        gw_run_in_parallel(&asked->host, count, build_one, jobs);
    }
    for (int i = 0; i < count; i++) {
        status = jobs[i].status > status ? jobs[i].status : status;
        free_job(&jobs[i]);
    }
    free(jobs);
    return status;
}
