#include "flags.h"

#include "options.h"

#include <string.h>

#define BEFORE_NAME "the option '"
#define BEFORE_VALUE " set to '"

// The flag of the option whose name, up to its closing quote, the text begins with; or NULL.
static const char *flag_of(const char *name)
{
    static const char *const renamed[][2] = {{"layers'", "layer"}, {"rules'", "tag"}};
    for (size_t i = 0; i < sizeof renamed / sizeof renamed[0]; i++) {
        if (strncmp(name, renamed[i][0], strlen(renamed[i][0])) == 0) {
            return renamed[i][1];
        }
    }
    for (int i = 0; i < option_count; i++) {
        const char *flag = option_table[i].name;
        size_t same = 0;
        while (flag[same] && name[same] == (flag[same] == '-' ? '_' : flag[same])) {
            same++;
        }
        if (!flag[same] && name[same] == '\'') {
            return flag;
        }
    }
    return NULL;
}

static char *put(char *to, const char *from, size_t length)
{
    return (char *)memmove(to, from, length) + length;
}

// A flag is shorter than the words that it replaces, so writing never overtakes reading.
void spell_as_flags(char *message)
{
    char *to = message;
    for (const char *from = message; *from;) {
        bool is_option = strncmp(from, BEFORE_NAME, strlen(BEFORE_NAME)) == 0;
        const char *flag = is_option ? flag_of(from + strlen(BEFORE_NAME)) : NULL;
        if (!flag) {
            *to++ = *from++;
            continue;
        }
        from = strchr(from + strlen(BEFORE_NAME), '\'') + 1;
        to = put(put(to, "--", 2), flag, strlen(flag));
        if (strncmp(from, BEFORE_VALUE, strlen(BEFORE_VALUE)) == 0) {
            from += strlen(BEFORE_VALUE);
            size_t length = strcspn(from, "'");
            to = put(put(to, " ", 1), from, length);
            from += length + (from[length] == '\'');
        }
    }
    *to = '\0';
}
