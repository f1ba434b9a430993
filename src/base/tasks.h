// Work in parallel, with the host's runner or our own threads.
#pragma once

#include "base/job.h"

typedef void gw_task(gw_arena *arena, void *context, int index);

// Calls `task` for each index below `count`. What a task leaves in the arena that it is given then
// belongs to `arena`, but must not be grown there. If tasks fail, so does the caller's job, with
// the error of the lowest index. How work is cut into tasks must not depend on the number of
// threads.
void gw_run_tasks(gw_arena *arena, int count, gw_task *task, void *context);
