// Shared libraries that are used where they are installed, and done without elsewhere.
#pragma once

// Opens version 0 of a shared library such as "deflate", or returns NULL.
void *gw_system_open_library(const char *name);
void gw_system_close_library(void *library);

// One of its functions, to be cast to its true type; or NULL.
typedef void gw_any_function(void);
gw_any_function *gw_system_function(void *library, const char *name);
