#include "base/tasks.h"

#include "base/job_state.h"

#include <groundwork/tools.h>

// Each task is a job of its own, since neither arenas nor jumps may cross between threads.
typedef struct task_run {
    const gw_host *host;
    gw_task *task;
    void *context;
    int index;
    uint64_t held; // these two are those of the job that waits for it
    gw_place subject;
    gw_arena *output; // detached; NULL if the task failed, or put nothing there
    gw_error error;
} task_run;

static void perform(gw_arena *arena, void *context)
{
    task_run *run = context;
    gw_job_of(arena)->held += run->held;
    gw_set_subject(arena, run->subject);
    gw_check_cancelled(arena);
    run->task(arena, run->context, run->index);
    if (!gw_arena_is_unused(arena)) {
        gw_arena_detach(arena);
        run->output = arena;
    }
}

static void start(void *runs, int index)
{
    task_run *run = (task_run *)runs + index;
    gw_run(run->host, &run->error, perform, run);
}

void gw_run_tasks(gw_arena *arena, int count, gw_task *task, void *context)
{
    const gw_host *host = gw_host_of(arena);
    if (count <= 1 || host->threads == 1) {
        for (int i = 0; i < count; i++) {
            gw_check_cancelled(arena);
            task(arena, context, i);
        }
        return;
    }

    const gw_job *job = gw_job_of(arena);
    gw_host alone = *host;
    alone.threads = 1;
    gw_arena *scratch = gw_arena_open(arena);
    task_run *runs = GW_ALLOC(scratch, task_run, count);
    for (int i = 0; i < count; i++) {
        runs[i] =
            (task_run){&alone, task, context, i, job->held, job->subject, NULL, {GW_OK, 0, ""}};
    }
    gw_run_in_parallel(host, count, start, runs);

    const gw_error *failure = NULL;
    for (int i = count - 1; i >= 0; i--) {
        if (runs[i].output) {
            gw_arena_absorb(arena, runs[i].output);
        } else if (runs[i].error.status != GW_OK) {
            failure = &runs[i].error;
        }
    }
    if (failure) {
        gw_pass_on(arena, failure);
    }
    gw_arena_close(scratch);
}
