// What arena.c, job.c and tasks.c share. Nothing else needs to see inside a job.
#pragma once

#include "base/job.h"

#include <setjmp.h>

typedef struct gw_job {
    gw_host host;
    gw_host_extension extension;
    gw_limits limits;
    gw_error error;
    gw_place subject;           // of failures that name no file
    jmp_buf *escape;            // where gw_fail lands
    gw_arena *arenas;           // all that are open, the newest first
    struct gw_block *spares[2]; // blocks of the two standard sizes, kept for the next arenas
    int64_t in_use[2];          // how many of each it has taken and not had back
    uint64_t taken;             // bytes of all the blocks that the allocator has given
    uint64_t held;              // bytes in the open arenas
} gw_job;

gw_arena *gw_job_open_arena(gw_job *job);
gw_job *gw_job_of(const gw_arena *arena);

_Noreturn void gw_job_out_of_memory(gw_job *job);

// Closes the job's arenas and returns its spare blocks.
void gw_job_release(gw_job *job);

// Takes an arena out of its job, which will no longer close it.
void gw_arena_detach(gw_arena *arena);

bool gw_arena_is_unused(const gw_arena *arena);

// Moves all the memory of a detached arena into another one.
void gw_arena_absorb(gw_arena *arena, gw_arena *detached);
