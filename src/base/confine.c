#include "base/confine.h"

#include "base/limits.h"
#include "base/system.h"
#include "base/text.h"

#include <string.h>

// From the root, with a slash after each name, and no "." or "..".
static const char *plain_path(gw_arena *arena, const char *path)
{
    char working[GW_LONGEST_PATH] = "";
    bool is_absolute =
        path[0] == '/' || path[0] == '\\' || (gw_is_letter(path[0]) && path[1] == ':');
    if (!is_absolute && !gw_system_working_folder(working, sizeof working)) {
        working[0] = '\0';
    }
    const char *rest = gw_format_text(arena, "%s/%s", working, path);
    char *plain = gw_alloc_zeroed(arena, strlen(rest) + 2, 1);
    size_t size = 0;
    for (size_t length; *rest; rest += length + (rest[length] != '\0')) {
        length = strcspn(rest, "/\\");
        if (length == 2 && gw_starts_with(rest, "..")) {
            for (size -= size > 0; size > 0 && plain[size - 1] != '/';) {
                size--;
            }
        } else if (length > 1 || (length == 1 && *rest != '.')) {
            memcpy(plain + size, rest, length);
            size += length;
            plain[size++] = '/';
        }
    }
    plain[size] = '\0';
    return plain;
}

static bool lies_in(gw_arena *arena, const char *path, const char *folder)
{
    return gw_starts_with(plain_path(arena, path), plain_path(arena, folder));
}

bool gw_is_within_confines(gw_arena *arena, const char *path)
{
    const char *folder = gw_limits_of(arena)->folder;
    if (!folder) {
        return true;
    }
    gw_arena *scratch = gw_arena_open(arena);
    bool is_within = lies_in(scratch, path, folder);
    char target[GW_LONGEST_PATH];
    char real_folder[GW_LONGEST_PATH];
    if (is_within && !gw_host_of(arena)->reader.read && gw_system_resolve(path, target)) {
        is_within = gw_system_resolve(folder, real_folder) && lies_in(scratch, target, real_folder);
    }
    gw_arena_close(scratch);
    return is_within;
}
