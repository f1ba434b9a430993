// The default allocator: malloc, with two hints that save page faults where the system takes them.
#pragma once

#include <stddef.h>
#include <stdint.h>

// As the `resize` of a gw_allocator.
void *gw_system_resize(void *context, void *block, size_t old_size, size_t new_size);

// Says that about this many bytes were just freed, and are likely to be wanted again soon.
void gw_system_keep_pages(uint64_t size);
