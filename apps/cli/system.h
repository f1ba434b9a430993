// What the command asks of the operating system, beyond what the library does for it.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Whether anything has that name, even a link that leads nowhere.
bool is_taken(const char *path);

bool errors_go_to_terminal(void);
void sleep_briefly(void);

// Becomes the program of that name that lies beside this one, or else on the search path. Returns
// only if there is none.
void become_program(const char *name, char **arguments);

#ifdef _WIN32
// Makes the standard streams carry UTF-8 unchanged, as they do elsewhere. Returns the arguments in
// UTF-8, or NULL if there is no memory.
char **start_on_windows(int count, wchar_t **arguments);
#endif
