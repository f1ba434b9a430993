// The command of the npm package, where Node answers for the system.
#include "system.h"

#ifdef GW_SYSTEM_JS

#define FROM_JS(name) __attribute__((import_module("system"), import_name(#name)))

FROM_JS(isTaken) bool js_is_taken(const char *path);
FROM_JS(errorsGoToTerminal) bool js_errors_go_to_terminal(void);
FROM_JS(sleep) void js_sleep(int milliseconds);
FROM_JS(become) void js_become(const char *name);

bool is_taken(const char *path)
{
    return js_is_taken(path);
}

bool errors_go_to_terminal(void)
{
    return js_errors_go_to_terminal();
}

void sleep_briefly(void)
{
    js_sleep(10);
}

// Node still has the arguments.
void become_program(const char *name, char **arguments)
{
    (void)arguments;
    js_become(name);
}

#endif
