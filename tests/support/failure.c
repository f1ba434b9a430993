#include "support/failure.h"

#include "base/text.h"
#include "support/testing.h"

#include <stdlib.h>
#include <string.h>

gw_error failure_of(gw_work *work, const void *context)
{
    gw_error error;
    if (gw_run(NULL, &error, work, (void *)context)) {
        FAIL("the job was meant to fail");
    }
    return error;
}

const char *replaced(gw_arena *arena, const char *text, const char *old, const char *replacement)
{
    const char *start = strstr(text, old);
    if (!start) {
        FAIL("\"%s\" is not in \"%s\"", old, text);
    }
    return gw_format_text(arena, "%.*s%s%s", (int)(start - text), text, replacement,
                          start + strlen(old));
}

const char *double_quoted(gw_arena *arena, const char *text)
{
    char *copy = gw_copy_text(arena, text);
    for (char *c = strchr(copy, '\''); c; c = strchr(c, '\'')) {
        *c = '"';
    }
    return copy;
}

static void *resize(void *context, void *block, size_t old_size, size_t new_size)
{
    rationed_memory *memory = context;
    if (new_size > 0 && ++memory->requests == memory->refused_request) {
        return NULL;
    }
    memory->bytes_held += (long)new_size - (long)old_size;
    if (new_size == 0) {
        free(block);
        return NULL;
    }
    return realloc(block, new_size);
}

gw_allocator rationed_allocator(rationed_memory *memory)
{
    return (gw_allocator){resize, memory};
}
